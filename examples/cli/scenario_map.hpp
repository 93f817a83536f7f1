// Finds and reads the map of a Moving AI scenario.
#pragma once

#include <lodestar/io/movingai.hpp>

#include <filesystem>
#include <string>
#include <utility>

namespace ls = lodestar;

namespace cli {

struct scenario_map {
    ls::io::movingai_map cells;
    std::filesystem::path file;
    std::string summary;  ///< Its name and size, and whether it was scaled.
};

/// Returns the map that `row` refers to, at the size it states. If `file` is empty, it looks beside the scenario.
inline ls::io::result<scenario_map> load_scenario_map(const std::string& scenario, const ls::io::movingai_query& row,
                                                      std::filesystem::path file) {
    using ls::io::text::join;
    if (file.empty()) {
        const auto found = ls::io::find_movingai_map(scenario, row);
        if (!found) return ls::io::error{found.error().file, row.line, found.error().cause + "; give it with --map"};
        file = *found;
    }
    auto map = ls::io::read_movingai_map(file);
    if (!map) return map.error();

    const std::string name = ls::io::display_name(file);
    const std::string size = join(map->land.width(), " x ", map->land.height());
    if (map->land.width() == row.map_width && map->land.height() == row.map_height)
        return scenario_map{std::move(*map), file, join(name, ": ", size)};
    auto scaled = ls::io::scale_movingai_map(*map, row.map_width, row.map_height, name);
    if (!scaled) return ls::io::error{scenario, row.line, scaled.error().message()};
    return scenario_map{
        std::move(*scaled), file,
        join(name, ": scaled from ", size, " to ", row.map_width, " x ", row.map_height, ", the scenario's size")};
}

}  // namespace cli
