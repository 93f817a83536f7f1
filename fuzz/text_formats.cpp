// The text parsers: Moving AI, DIMACS, and ASCII and CSV grids. Whatever parses is searched too.
#include <lodestar/engine/find_path.hpp>
#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/movingai.hpp>
#include <lodestar/io/text_grid.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace ls = lodestar;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    const auto search = [](const ls::grid& map) {
        if (map.error() ||
            ls::find_path(map, {0, 0}, {map.width() - 1, map.height() - 1}).status() == ls::status::invalid_cost)
            std::abort();
    };
    if (const auto map = ls::io::parse_movingai_map(text)) {
        search(map->land);
        if (const auto scaled = ls::io::scale_movingai_map(*map, 7, 19)) search(scaled->land);
    }
    static_cast<void>(ls::io::parse_movingai_scenario(text));
    for (const auto numbers : {ls::io::grid_numbers::automatic, ls::io::grid_numbers::costs}) {
        if (const auto map = ls::io::parse_text_grid(text, {numbers})) search(*map);
    }
    // The length of the input picks the options that are otherwise worked out from the text.
    const ls::io::text_grid_options given{.numbers = static_cast<ls::io::grid_numbers>(size % 3),
                                          .header = static_cast<ls::io::grid_header>(size % 5),
                                          .separator = "\0,; \t|."[size % 7],
                                          .decimal_mark = size % 2 == 0 ? '.' : ','};
    if (const auto map = ls::io::parse_text_grid(text, given)) search(*map);
    static_cast<void>(ls::io::parse_dimacs_coordinates(text, 5));
    if (const auto roads = ls::io::parse_dimacs(text)) {
        if (ls::find_path(*roads, 1, roads->last_node()).status() == ls::status::invalid_map) std::abort();
    }
    return 0;
}
