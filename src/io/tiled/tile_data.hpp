// Turns the data of a tile layer or chunk into tiles. Memory is touched only as the data proves to hold tiles.
#pragma once

#include "document.hpp"

#include <yaml-cpp/binary.h>
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <span>

namespace lodestar::io::tiled {

/// The undecoded tiles of one chunk.
struct tile_data {
    node content;  ///< This element or value holds them.
    std::string layer_name;
    std::string encoding;
    std::string compression;

    void decode(chunk& part) const {
        const std::size_t count = static_cast<std::size_t>(part.width) * static_cast<std::size_t>(part.height);
        part.tiles.reserve((std::min)(count, std::size_t{1} << 24));
        const auto require_room = [&](std::size_t more) {
            if (part.tiles.size() + more <= count) return;
            fail("its data ", compression.empty() ? "runs" : "inflates", " past the declared ", part.width, " x ",
                 part.height, " tiles");
        };
        const auto add = [&](std::uint32_t raw) { require_room(1), part.tiles.push_back({raw}); };
        const auto add_words = [&](std::span<const unsigned char> bytes) {
            require_room((bytes.size() + 3) / 4);
            part.tiles.resize(part.tiles.size() + bytes.size() / 4);
            const unsigned char* word = bytes.data();
            for (gid& each : std::span{part.tiles}.last(bytes.size() / 4)) {
                each.raw =
                    word[0] | std::uint32_t{word[1]} << 8 | std::uint32_t{word[2]} << 16 | std::uint32_t{word[3]} << 24;
                word += 4;
            }
        };
        if (content.is_json() && !content.is_scalar()) {
            for (const json& item : *content.value) {
                if (!item.is_number_unsigned() || item.get<std::uint64_t>() > 0xFFFFFFFF)
                    fail("its data must hold only tile numbers, from 0 to 4294967295");
                add(item.get<std::uint32_t>());
            }
        } else if (encoding == "base64") {
            std::vector<unsigned char> bytes = from_base64();
            compression.empty() ? add_words(bytes) : unpack(bytes, add_words);
        } else if (encoding == "csv") {
            each_csv_value(add);
        } else if (encoding.empty()) {
            for (const pugi::xml_node item : content.xml.children("tile"))
                add(node{content.file, item}.number<std::uint32_t>("gid", 0));
        } else {
            fail("unknown encoding ", text::quote(encoding));
        }
        if (part.tiles.size() < count)
            fail("its data holds only ", part.tiles.size(), " of the declared ", part.width, " x ", part.height,
                 " tiles");
    }

private:
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        content.fail("layer ", text::quote(layer_name), ": ", parts...);
    }

    template <class Add>
    void each_csv_value(const Add& add) const {
        const std::string_view csv = text::trim(content.body());
        const char* const end = csv.data() + csv.size();
        std::size_t count = 1;
        for (const char* at = csv.data(); at != end; ++count) {
            while (text::is_space(*at)) ++at;
            std::uint32_t raw = 0;
            auto [stop, code] = std::from_chars(at, end, raw);
            while (stop != end && text::is_space(*stop)) ++stop;
            if (code != std::errc{} || (stop != end && *stop++ != ','))
                fail("CSV value ", count, " is not a tile number and a comma: ", text::quote({at, end}));
            add(raw);
            at = stop;
        }
    }

    std::vector<unsigned char> from_base64() const {
        const std::string_view code = content.body();
        // yaml-cpp 0.7 must not be given bytes outside ASCII. The added padding counts only where the file has none.
        const bool is_ascii = std::ranges::none_of(code, [](char c) { return (c & 0x80) != 0; });
        std::vector<unsigned char> bytes = YAML::DecodeBase64(is_ascii ? text::join(code, "==") : "");
        const auto odd =
            !bytes.empty()
                ? code.npos
                : code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n");
        if (odd != code.npos) fail(text::quote(code.substr(odd, 1)), " is not base64");
        return bytes;
    }

    /// Gives `add` the inflated bytes, a window at a time. Only the last window can be less than full.
    template <class Add>
    void unpack(std::vector<unsigned char>& packed, const Add& add) const {
        unsigned char window[1 << 15];
        if (compression == "zstd") {
            const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(), &ZSTD_freeDCtx);
            if (!stream) throw std::bad_alloc();
            ZSTD_inBuffer from{packed.data(), packed.size(), 0};
            for (std::size_t status = 1; status != 0 || from.pos < from.size;) {
                ZSTD_outBuffer to{window, sizeof window, 0};
                status = ZSTD_decompressStream(stream.get(), &to, &from);
                if (ZSTD_isError(status) != 0) fail("the compressed data is corrupt: ", ZSTD_getErrorName(status));
                if (status != 0 && from.pos == from.size && to.pos < to.size) fail("the compressed data is truncated");
                add({window, to.pos});
            }
            return;
        }
        if (compression != "zlib" && compression != "gzip") fail("unknown compression ", text::quote(compression));
        z_stream stream{};
        if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) throw std::bad_alloc();
        const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, &inflateEnd);
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        for (int status = Z_OK; status != Z_STREAM_END; add({window, stream.next_out})) {
            stream.next_out = window;
            stream.avail_out = sizeof window;
            status = inflate(&stream, Z_NO_FLUSH);
            if (status == Z_BUF_ERROR || (status == Z_OK && stream.avail_out != 0))
                fail("the compressed data is truncated");
            if (status != Z_OK && status != Z_STREAM_END) fail("the compressed data is corrupt: ", zError(status));
        }
    }
};

}  // namespace lodestar::io::tiled
