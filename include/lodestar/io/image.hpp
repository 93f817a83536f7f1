// Reads PGM and PNG images, as grey and alpha pixels or as a grid whose dark pixels are walls.
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/image/detail/source.hpp>
#include <lodestar/io/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io {

/// A byte a pixel, top row first. Colour is reduced to Rec. 601 luma, and other depths are scaled to 0..255.
struct image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> grey;   ///< 0 is black.
    std::vector<std::uint8_t> alpha;  ///< 0 is transparent. Empty if the file has no transparency.
};

namespace detail {

struct image_sink {
    image made;

    void start(std::size_t width, std::size_t height) {
        made.width = static_cast<int>(width);
        made.height = static_cast<int>(height);
        made.grey.reserve(width * height);
    }

    void row(std::size_t y, const std::uint8_t* grey, const std::uint8_t* alpha) {
        made.grey.insert(made.grey.end(), grey, grey + made.width);
        if (alpha == nullptr) return;
        if (y == 0) made.alpha.reserve(made.grey.capacity());
        made.alpha.insert(made.alpha.end(), alpha, alpha + made.width);
    }
};

}  // namespace detail

/// Decodes the bytes of a PGM (P2 or P5) or PNG file; `name` stands for the file in errors.
inline result<image> parse_image(std::string_view bytes, std::string_view name = "<image>") {
    detail::image_sink sink;
    if (auto failure = detail::decode_image(bytes, name, sink)) return std::move(*failure);
    return std::move(sink.made);
}

/// Reads a PGM or PNG file, told apart by content.
inline result<image> read_image(const std::filesystem::path& path) {
    detail::image_sink sink;
    if (auto failure = detail::decode_image_file(path, sink)) return std::move(*failure);
    return std::move(sink.made);
}

/// Reads a black-and-white image as a grid, with row 0 at the top. A pixel whose grey or alpha is below 128 is a wall.
inline result<grid> read_image_grid(const std::filesystem::path& path, moves rules = {}) {
    detail::cell_rules open{.opaque_from = 128};
    for (std::size_t grey = 128; grey < 256; ++grey) open.of_grey[grey] = 1;
    detail::cell_sink sink{open};
    if (auto failure = detail::decode_image_file(path, sink)) return std::move(*failure);
    const auto is_open = [cells = sink.cells.data(), width = sink.width](cell at) {
        return cells[static_cast<std::size_t>(at.y) * width + static_cast<std::size_t>(at.x)] != 0;
    };
    return grid::from_function(sink.width, sink.height, is_open, rules);
}

}  // namespace lodestar::io
