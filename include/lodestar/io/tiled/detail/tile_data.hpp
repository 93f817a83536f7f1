// Turns the data of a tile layer or chunk into tiles, trusting neither its declared size nor its compression.
#pragma once

#include <lodestar/io/text.hpp>
#include <lodestar/io/tiled/detail/buffers.hpp>
#include <lodestar/io/tiled/detail/codecs.hpp>
#include <lodestar/io/tiled/detail/document.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io::tiled::detail {

/// The undecoded tiles of one chunk.
struct tile_data {
    node content;  ///< The element or value that holds them.
    std::string_view layer_name;
    std::string_view encoding;
    std::string_view compression;
    int width = 0;
    int height = 0;

    std::size_t count() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    bool compressed() const { return encoding == "base64" && !compression.empty(); }

    /// Fails unless compressed data inflates to its declared size. Keeps none of it.
    void prove() const {
        std::vector<unsigned char> window((std::min)(count() * sizeof(gid), std::size_t{1} << 17));
        expect(unpack(window), sizeof(gid));
    }

    std::vector<gid> decode() const {
        std::vector<gid> tiles;
        if (content.is(json_kind::tiles)) {
            tiles = content.take_tiles();
            expect({tiles.size(), {}}, 1);
        } else if (content.is_json() && !content.is(json_kind::scalar)) {
            fail("its data must hold only tile numbers, from 0 to 4294967295");
        } else if (encoding == "base64") {
            tiles = decode_words();
        } else if (encoding == "csv") {
            const std::string_view csv = content.body();
            tiles = make_buffer<std::vector<gid>>((std::min)(count(), csv.size() / 2 + 1));
            expect(decode_csv(csv, tiles), 1);
        } else if (encoding.empty()) {
            content.each([&](const node& item) {
                if (item.name() == "tile") tiles.push_back({item.number<std::uint32_t>("gid", 0)});
            });
            expect({tiles.size(), {}}, 1);
        } else {
            fail("unknown encoding ", text::quote(encoding));
        }
        return tiles;
    }

private:
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        content.fail("layer ", text::quote(layer_name), ": ", parts...);
    }

    /// Fails unless `got` is `unit` for each declared tile.
    void expect(const decoded& got, std::size_t unit) const {
        if (!got.problem.empty()) fail(got.problem);
        if (got.size > count() * unit) {
            fail(compressed() ? "its data inflates" : "its data runs", " past the declared ", width, " x ", height,
                 " tiles");
        }
        if (got.size < count() * unit) {
            fail("its data holds only ", got.size / unit, " of the declared ", width, " x ", height, " tiles");
        }
    }

    decoded unpack(std::span<unsigned char> out) const {
        const bool zstd = compression == "zstd";
        if (!zstd && compression != "zlib" && compression != "gzip") {
            fail("unknown compression ", text::quote(compression));
        }
        const std::string_view code = content.body();
        std::vector<unsigned char> packed(code.size() / 4 * 3 + 3);
        decoded got = decode_base64(code, packed);
        if (!got.problem.empty()) return got;
        return (zstd ? inflate_zstd : inflate_zlib)({packed.data(), got.size}, out, count() * sizeof(gid));
    }

    std::vector<gid> decode_words() const {
        static_assert(sizeof(gid) == 4);
        const std::string_view code = compressed() ? std::string_view() : content.body();
        auto tiles =
            make_buffer<std::vector<gid>>(compressed() ? count() : (std::min)(count(), code.size() / 16 * 3 + 3));
        const std::span bytes(reinterpret_cast<unsigned char*>(tiles.data()), tiles.size() * sizeof(gid));
        expect(compressed() ? unpack(bytes) : decode_base64(code, bytes), sizeof(gid));
        if constexpr (std::endian::native == std::endian::big) {
            for (gid& each : tiles) {
                each.raw = each.raw >> 24 | (each.raw >> 8 & 0xFF00) | (each.raw & 0xFF00) << 8 | each.raw << 24;
            }
        }
        return tiles;
    }
};

}  // namespace lodestar::io::tiled::detail
