// Reads PNG, PGM, PPM, BMP and JPEG images, as grey and alpha pixels or as a grid whose dark pixels are walls.
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/file.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// The largest image that is read: 32,768 a side, and 134 million pixels in all (about 11,500 x 11,500).
inline constexpr std::size_t max_image_side = 32768;
inline constexpr std::size_t max_image_pixels = std::size_t{1} << 27;

/// The largest PNG or JPEG file that is read, since all of it is held in memory.
inline constexpr std::size_t max_png_file_size = std::size_t{128} << 20;

/// A byte a pixel, top row first. Colour is reduced to Rec. 601 luma, and other depths are scaled to 0..255.
struct image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> grey;   ///< 0 is black.
    std::vector<std::uint8_t> alpha;  ///< 0 is transparent. Empty if the file has no transparency.
};

/// Decodes the bytes of an image file, whose content tells its format; `name` stands for the file in errors.
result<image> parse_image(std::string_view bytes, std::string_view name = "<image>");

/// Reads an image file, whatever its extension.
result<image> read_image(const std::filesystem::path& path);

/// Reads a black-and-white image as a grid, with row 0 at the top. A pixel whose grey or alpha is below 128 is a wall.
result<grid> read_image_grid(const std::filesystem::path& path, moves rules = {});

}  // namespace lodestar::io
