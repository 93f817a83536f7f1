// Reads the .map files of the Moving AI benchmarks (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).
#pragma once

#include <lodestar/grid/square/grid.hpp>
#include <lodestar/io/file.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/text.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io {

/// A map with the benchmarks' moves: 8-way, no corner cutting. Water connects only to water, so it is a grid apart.
struct movingai_map {
    grid land;                  ///< Open on `.`, `G` and `S`.
    std::optional<grid> water;  ///< Open on `W`; absent if the map has none.

    /// Whether a path from `start` runs through `water` rather than `land`.
    [[nodiscard]] bool is_water(cell start) const { return water && water->contains(start) && water->is_open(start); }

    /// The grid to search for a path from `start`.
    [[nodiscard]] const grid& grid_for(cell start) const& { return is_water(start) ? *water : land; }
    const grid& grid_for(cell start) const&& = delete;
};

namespace detail {

enum class movingai_tile { land, water, blocked, unknown };

constexpr movingai_tile classify_movingai_tile(char letter) noexcept {
    switch (text::to_lower(letter)) {
    case '.':
    case 'g':
    case 's': return movingai_tile::land;
    case 'w': return movingai_tile::water;
    case '@':
    case 'o':
    case 't': return movingai_tile::blocked;
    default: return movingai_tile::unknown;
    }
}

constexpr bool fits_grid(std::int64_t width, std::int64_t height) noexcept {
    constexpr auto side = static_cast<std::int64_t>(grid::max_side);
    return width >= 1 && height >= 1 && width <= side && height <= side &&
           width * height <= static_cast<std::int64_t>(grid::max_cells);
}

struct movingai_size {
    int width = 0;
    int height = 0;
};

// Reads up to and including the line "map". The keys may come in any order.
inline result<movingai_size> parse_movingai_header(text::line_reader& lines) {
    movingai_size size;
    while (const auto line = lines.next()) {
        std::string_view value = *line;
        const std::string_view key = text::take_word(value);
        const auto key_is = [key](std::string_view name) { return text::equal_ignoring_case(key, name); };

        if (key_is("type")) {
            if (!text::equal_ignoring_case(value, "octile"))
                return lines.fail("map type ", text::quote(value), " is not supported, only 'octile'");
        } else if (key_is("width") || key_is("height")) {
            int& side = key_is("width") ? size.width : size.height;
            if (side != 0) return lines.fail(key, " is given twice");
            side = text::to_number<int>(value).value_or(0);
            if (!fits_grid(side, 1))
                return lines.fail(key, " must be a whole number from 1 to ", grid::max_side, ", not ",
                                  text::quote(value));
        } else if (key_is("map") && value.empty()) {
            if (size.width == 0) return lines.fail("the header gives no width");
            if (size.height == 0) return lines.fail("the header gives no height");
            if (!fits_grid(size.width, size.height))
                return lines.fail(size.width, " x ", size.height, " is past the limit of ", grid::max_cells, " cells");
            return size;
        } else {
            return lines.fail("expected 'type', 'height', 'width' or 'map', found ", text::quote(*line));
        }
    }
    return lines.fail(lines.number() == 0 ? "the file is empty" : "the file ends before the line 'map'");
}

}  // namespace detail

/// Parses the text of a .map file; `name` stands for the file in errors. Takes time and memory in proportion to the
/// text, whatever size its header claims.
inline result<movingai_map> parse_movingai_map(std::string_view content, std::string_view name = "<map>") {
    using tile = detail::movingai_tile;
    text::line_reader lines{content, name};
    const auto size = detail::parse_movingai_header(lines);
    if (!size) return size.error();
    const auto width = static_cast<std::size_t>(size->width);
    const auto height = static_cast<std::size_t>(size->height);

    std::vector<std::string_view> rows;
    bool has_water = false;
    while (const auto row = lines.next()) {
        if (rows.size() == height) return lines.fail("there are more rows than the height, ", height);
        for (std::size_t x = 0; x < row->size(); ++x) {
            const tile kind = detail::classify_movingai_tile((*row)[x]);
            if (kind == tile::unknown)
                return lines.fail("unknown terrain ", text::quote(row->substr(x, 1)), " at x = ", x,
                                  "; expected one of . G S W @ O T");
            has_water |= kind == tile::water;
        }
        if (row->size() != width) return lines.fail("this row has ", row->size(), " cells, but the width is ", width);
        rows.push_back(*row);
    }
    if (rows.size() < height) return lines.fail("the file ends after ", rows.size(), " of ", height, " rows");

    const auto open_on = [&](tile kind) {
        return grid::from_function(size->width, size->height, [&](cell c) {
            const char letter = rows[static_cast<std::size_t>(c.y)][static_cast<std::size_t>(c.x)];
            return detail::classify_movingai_tile(letter) == kind;
        });
    };
    movingai_map map{open_on(tile::land), std::nullopt};
    if (has_water) map.water = open_on(tile::water);
    return map;
}

/// Reads a .map file.
inline result<movingai_map> read_movingai_map(const std::filesystem::path& path) {
    const auto content = read_file(path);
    if (!content) return content.error();
    return parse_movingai_map(*content, display_name(path));
}

/// The most cells that `scale_movingai_map` enlarges a map to, since one line of a scenario can ask for any size.
inline constexpr std::int64_t max_scaled_cells = std::int64_t{4096} * 4096;

/// The map resampled to the size a scenario states, as the format asks when the two differ. Each new cell copies the
/// old one under its centre. `name` stands for the map in errors.
inline result<movingai_map> scale_movingai_map(const movingai_map& map, int width, int height,
                                               std::string_view name = "<map>") {
    const std::int64_t old_width = map.land.width();
    const std::int64_t old_height = map.land.height();
    const std::int64_t cells = std::int64_t{width} * height;
    if (!detail::fits_grid(width, height) || !detail::fits_grid(old_width, old_height) ||
        (cells > max_scaled_cells && cells > old_width * old_height))
        return error{std::string(name), 0,
                     text::join("cannot scale it from ", old_width, " x ", old_height, " to ", width, " x ", height,
                                "; a scaled map has from 1 to ", max_scaled_cells, " cells")};

    const auto source = [](std::int64_t i, std::int64_t from, std::int64_t to) {
        return static_cast<int>((2 * i + 1) * from / (2 * to));
    };
    const auto resample = [&](const grid& old) {
        return grid::from_function(width, height, [&](cell c) {
            return old.is_open(cell{source(c.x, old_width, width), source(c.y, old_height, height)});
        });
    };
    movingai_map scaled{resample(map.land), std::nullopt};
    if (map.water) scaled.water = resample(*map.water);
    return scaled;
}

}  // namespace lodestar::io
