// Vets a PNG before it is decoded: stb_image trusts the sizes that a file claims, and ignores its checksums.
#pragma once

#include <lodestar/io/image/detail/rows.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lodestar::io::detail {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

struct png_layout {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t pixel_bits = 0;     ///< In the file.
    std::size_t decoded_bytes = 0;  ///< Of a pixel in stb_image's buffers, at most.
    bool interlaced = false;

    /// Calls `visit(rows, bytes a row)` for each pass of the inflated data. A row opens with its filter byte.
    template <class Visit>
    void each_pass(Visit visit) const {
        const auto pass = [&](std::size_t x, std::size_t y, std::size_t dx, std::size_t dy) {
            const std::size_t columns = (width + dx - 1 - x) / dx;
            if (columns != 0) visit((height + dy - 1 - y) / dy, 1 + (columns * pixel_bits + 7) / 8);
        };
        pass(0, 0, interlaced ? 8 : 1, interlaced ? 8 : 1);
        for (std::size_t step = 8; interlaced && step > 1; step /= 2) {
            pass(step / 2, 0, step, step);
            pass(0, step / 2, step / 2, step);
        }
    }

    std::size_t inflated_size() const {
        std::size_t size = 0;
        each_pass([&](std::size_t rows, std::size_t stride) { size += rows * stride; });
        return size;
    }

    std::string too_much_data() const {
        return text::join("the PNG data inflates past its declared size of ", width, " x ", height);
    }
    std::string too_little_data() const {
        return text::join("the PNG data is too short for its declared size of ", width, " x ", height);
    }
};

inline std::uint32_t png_word(std::string_view bytes) {
    std::uint32_t word = 0;
    for (const char byte : bytes.substr(0, 4)) word = word << 8 | static_cast<std::uint8_t>(byte);
    return word;
}

struct png_chunk {
    std::string_view type;
    std::string_view data;
    std::uint32_t checksum;

    bool is_intact() const {
        return crc32(0, reinterpret_cast<const Bytef*>(type.data()), static_cast<uInt>(4 + data.size())) == checksum;
    }
};

/// Removes the first chunk from `rest`; nothing if it is cut short.
inline std::optional<png_chunk> take_png_chunk(std::string_view& rest) {
    const std::size_t length = png_word(rest);
    if (rest.size() < 12 || length > rest.size() - 12) return std::nullopt;
    const png_chunk chunk{rest.substr(4, 4), rest.substr(8, length), png_word(rest.substr(8 + length))};
    rest.remove_prefix(12 + length);
    return chunk;
}

inline result<png_layout> read_png_layout(std::string_view bytes, std::string_view name) {
    const auto fail = [&](const auto&... parts) { return error{std::string(name), 0, text::join(parts...)}; };
    const char* const truncated = "the file is truncated: the PNG has no end";
    if (!bytes.starts_with(png_signature)) return fail("the PNG signature is damaged or cut short");
    std::string_view rest = bytes.substr(png_signature.size());

    auto chunk = take_png_chunk(rest);
    if (!chunk) return fail(truncated);
    if (chunk->type != "IHDR" || chunk->data.size() != 13) return fail("the PNG does not start with its header");
    png_layout layout{png_word(chunk->data), png_word(chunk->data.substr(4))};
    if (const auto fault = image_size_fault(layout.width, layout.height)) return fail(*fault);

    const std::size_t depth = static_cast<std::uint8_t>(chunk->data[8]);
    const std::size_t colour = static_cast<std::uint8_t>(chunk->data[9]);
    const bool palette = colour == 3;
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    const bool allowed = depth == 8 || (depth == 16 && !palette) || (packed && (colour == 0 || palette));
    if (!allowed || colour == 1 || colour == 5 || colour > 6)
        return fail("PNG has no colour type ", colour, " with ", depth, " bits");
    const std::size_t channels = palette ? 1 : 1 + (colour & 2) + colour / 4;
    layout.pixel_bits = channels * depth;
    layout.decoded_bytes = palette ? 5 : channels * (depth == 16 ? 2 : 1);
    layout.interlaced = chunk->data[12] != 0;

    std::uint64_t deflated = 0;
    for (; chunk && chunk->type != "IEND"; chunk = take_png_chunk(rest)) {
        const bool optional = (chunk->type[0] & 0x20) != 0 && chunk->type != "tRNS";
        if (optional) continue;
        if (!chunk->is_intact()) return fail("the PNG is damaged: wrong checksum in chunk ", text::quote(chunk->type));
        if (chunk->type == "IDAT") {
            deflated += chunk->data.size();
        } else if (chunk->type == "tRNS") {
            layout.decoded_bytes = palette ? 5 : (channels + 1) * (depth == 16 ? 2 : 1);
        } else if (chunk->type != "IHDR" && chunk->type != "PLTE") {
            return fail("the PNG needs the unknown chunk ", text::quote(chunk->type));
        }
    }
    if (!chunk) return fail(truncated);
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (deflated * best_deflate_ratio < layout.inflated_size()) return fail(layout.too_little_data());
    return layout;
}

/// Inflates the data of a vetted PNG through one row of memory, and says what is wrong with it, if anything.
inline std::optional<std::string> png_data_fault(std::string_view bytes, const png_layout& layout) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) return "out of memory";
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    std::string_view rest = bytes.substr(png_signature.size());
    std::vector<Bytef> row;
    int state = Z_OK;

    const auto fill_row = [&](std::size_t size) {
        row.resize(size);
        stream.next_out = row.data();
        stream.avail_out = static_cast<uInt>(size);
        while (stream.avail_out != 0 && state == Z_OK) {
            while (stream.avail_in == 0) {
                const auto chunk = take_png_chunk(rest);
                if (!chunk || chunk->type == "IEND") rest = {};
                if (rest.empty()) break;
                if (chunk->type != "IDAT") continue;
                stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(chunk->data.data()));
                stream.avail_in = static_cast<uInt>(chunk->data.size());
            }
            state = inflate(&stream, Z_NO_FLUSH);
        }
        return stream.avail_out == 0;
    };

    bool complete = true;
    bool filters_known = true;
    layout.each_pass([&](std::size_t rows, std::size_t stride) {
        for (; rows != 0 && complete && filters_known; --rows) {
            complete = fill_row(stride);
            filters_known = !complete || row[0] <= 4;
        }
    });
    if (!filters_known) return "the PNG is damaged: invalid filter";
    if (complete && fill_row(1)) return layout.too_much_data();
    if (state == Z_DATA_ERROR && stream.msg != nullptr) return text::join("the PNG is damaged: ", stream.msg);
    if (!complete || state != Z_STREAM_END) return layout.too_little_data();
    return std::nullopt;
}

}  // namespace lodestar::io::detail
