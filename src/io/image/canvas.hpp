// What the image decoders share: a canvas that reduces each pixel to 8 bits of grey and alpha, as nav2's decoder does.
#pragma once

#include "../refusal.hpp"

#include <lodestar/io/image.hpp>

#include <streambuf>

namespace lodestar::io::detail {

/// Takes memory as rows arrive, so a file that only claims to be large costs little.
struct canvas {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::int8_t> grey;  ///< The bytes are signed so that they can become a ROS map's cells in place.
    std::vector<std::uint8_t> alpha;

    /// Refuses an image that is empty or too large, blaming `line`.
    canvas(std::uint64_t columns, std::uint64_t rows, std::size_t line = 0)
        : width(static_cast<std::size_t>(columns)), height(static_cast<std::size_t>(rows)) {
        if (columns == 0 || rows == 0) refuse(line, "the image is empty: ", columns, " x ", rows);
        if (columns > max_image_side || rows > max_image_side || columns * rows > max_image_pixels) {
            refuse(line, columns, " x ", rows, " is past the limit of ", max_image_side, " a side and ",
                   max_image_pixels, " pixels");
        }
    }

    /// Fills every `step`th pixel of row `y`, from `first` on. The channels are grey or RGB, and then any alpha.
    template <class Sample>
    void put(std::size_t y, const Sample* samples, std::size_t channels, std::size_t first = 0, std::size_t step = 1) {
        const auto fill = [&](auto& plane, auto reduce) {
            plane.reserve(width * height);
            if (plane.size() <= y * width) plane.resize((y + 1) * width);
            auto* const row = reinterpret_cast<std::uint8_t*>(plane.data()) + y * width;
            const Sample* pixel = samples;
            if (sizeof(Sample) == 1 && channels == 1 && step == 1) return void(std::copy_n(pixel, width, row));
            for (std::size_t x = first, end = width, size = channels, by = step; x < end; x += by, pixel += size)
                row[x] = static_cast<std::uint8_t>(reduce(pixel));
        };
        const auto last = [at = channels - 1](const Sample* pixel) {
            return pixel[at] / (sizeof(Sample) == 2 ? 257 : 1);
        };
        if (channels % 2 == 0) fill(alpha, last);
        if (channels < 3)
            return fill(grey, [](const Sample* pixel) { return *pixel / (sizeof(Sample) == 2 ? 257 : 1); });
        fill(grey, [](const Sample* pixel) {  // Rec. 601 luma, rounded to 16 bits and then cut to 8.
            const std::uint32_t sum = 299U * pixel[0] + 587U * pixel[1] + 114U * pixel[2];
            return sizeof(Sample) == 2 ? (sum + 500) / 257000 : (sum + 1) / 1000;
        });
    }
};

// Each decoder is given the whole file, or a stream of `size` bytes that stands at its start.
canvas decode_png(std::string_view bytes);
canvas decode_jpeg(std::string_view bytes);
canvas decode_bmp(std::string_view bytes);
canvas decode_netpbm(std::streambuf& in, std::uint64_t size);

canvas decode_image(std::string_view bytes);
canvas decode_image_file(const std::filesystem::path& path);

}  // namespace lodestar::io::detail
