// Offers every option of the file readers as an option of the command.
#pragma once

#include "map_options.hpp"

#include <lodestar/io/text.hpp>

#include <CLI/CLI.hpp>

namespace cli {

/// Adds options under the heading of one format, and notes which were given so that other formats can refuse them.
struct format_flags {
    CLI::App& command;
    map_options& map;
    std::string format;

    CLI::Option* noted(CLI::Option* option) const {
        return option->group(format)->each([&given = map.formats_of_options, name = option->get_name(),
                                            of = format](const std::string& /*value*/) { given[name] = of; });
    }

    template <class Value>
    CLI::Option* value(const char* name, Value& into, const char* help) const {
        return noted(command.add_option(name, into, help)->allow_extra_args(false));
    }

    void flag(const char* name, bool& into, bool value, const char* help) const {
        noted(command.add_flag_callback(
            name, [&into, value] { into = value; }, help));
    }

    template <class Value>
    void choice(const char* name, Value& into, const std::map<std::string, Value>& values, const char* help) const {
        const auto choose = [&into, values](const std::string& word) { into = values.at(word); };
        noted(command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(values)));
    }

    /// Adds an option that may be repeated, and whose value is `NAME=COST` or `NAME=wall`.
    void costs(const char* name, const std::function<void(const std::string&, double)>& set, const char* help) const {
        const auto read = [name, set](const std::vector<std::string>& entries) {
            for (const std::string& entry : entries) {
                const std::size_t equals = entry.rfind('=');
                const std::string word = equals == std::string::npos ? "" : entry.substr(equals + 1);
                const auto cost = word == "wall" ? lodestar::wall : lodestar::io::text::to_number<double>(word);
                if (!cost)
                    throw CLI::ValidationError(name, "expected NAME=COST or NAME=wall, not " +
                                                         lodestar::io::text::quote(entry));
                set(entry.substr(0, equals), *cost);
            }
        };
        noted(command.add_option_function<std::vector<std::string>>(name, read, help)
                  ->allow_extra_args(false)
                  ->type_name("NAME=COST"));
    }
};

inline void add_tiled_flags(const format_flags& add, lodestar::io::level_options& level) {
    namespace io = lodestar::io;
    add.value("--wall-layer", level.wall_layers, "A layer or group of walls, in place of those guessed by layer name");
    add.value("--ignore-layer", level.ignored_layers, "A layer or group that adds no walls or costs");
    add.costs(
        "--layer-cost", [&](const std::string& name, double cost) { level.layer_costs[name] = cost; },
        "The cost of a layer or group; it may be 'wall'");
    add.costs(
        "--class-cost", [&](const std::string& name, double cost) { level.class_costs[name] = cost; },
        "The same for a class");
    const auto price_tile = [&](const std::string& name, double cost) {
        const auto id = io::text::to_number<std::uint32_t>(name);
        if (!id) throw CLI::ValidationError("--tile-cost", io::text::quote(name) + " is not a tile's number");
        level.tile_cost = [id, cost, others = level.tile_cost](const auto& layer, io::tiled::gid number,
                                                               const auto* tile) {
            return number.id() == id ? cost : others ? others(layer, number, tile) : std::nullopt;
        };
    };
    add.costs("--tile-cost", price_tile, "The same for a tile in tile layers, by its number in the map (its gid)");
    add.value("--wall-property", level.wall_properties, "A property that marks walls, in place of the usual ones");
    add.value("--open-property", level.open_properties, "A property that marks walls where it is false, likewise");
    add.value("--cost-property", level.cost_properties, "A property that gives a cost, likewise");
    add.value("--overhang", level.overhang, "The share of a cell's width that a shape may overhang (default: 0.2)")
        ->check(CLI::Range(0.0, 0.5));
    add.flag("--no-collision-shapes", level.collision_shapes, false, "Do not take tiles' collision shapes as walls");
    add.flag("--no-guesses", level.guess_from_names, false, "Guess no walls, markers or items from names and classes");
    add.flag("--empty-is-wall", level.empty_is_wall, true, "A cell with no tile is a wall");
    // Every other format accepts an open map anyway, so none refuses this.
    add.command.add_flag("--allow-open", level.allow_open, "Accept a map that marks no walls")->group(add.format);
}

inline void add_text_flags(const format_flags& add, lodestar::io::text_grid_options& text) {
    using numbers = lodestar::io::grid_numbers;
    using header = lodestar::io::grid_header;
    add.choice("--numbers", text.numbers,
               {{"auto", numbers::automatic}, {"walls", numbers::walls}, {"costs", numbers::costs}},
               "What the numbers are");
    add.value("--open-number", text.open_number, "The number that is open; all others are walls");
    add.choice("--header", text.header,
               {{"auto", header::automatic},
                {"none", header::none},
                {"row", header::row},
                {"column", header::column},
                {"both", header::both}},
               "Which of the first row and column hold labels");
    add.choice("--separator", text.separator,
               {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"bar", '|'}, {"space", ' '}, {"none", '\0'}},
               "What stands between cells");
    add.choice("--decimal-mark", text.decimal_mark, {{"point", '.'}, {"comma", ','}},
               "The other one separates thousands");
}

inline void add_level_flags(const format_flags& add, lodestar::recast::level_options& level) {
    add.choice("--up", level.ground, {{"y", lodestar::plane::xz}, {"z", lodestar::plane::xy}},
               "The axis that points up (default: y)");
    add.value("--agent-height", level.agent_height, "The headroom that the agent needs (default: 2)");
    add.value("--agent-climb", level.agent_climb, "The highest step that it takes (default: 0.9)");
    add.value("--agent-slope", level.agent_slope, "The steepest ground that it walks on, in degrees (default: 45)");
    add.value("--erosion", level.erosion, "Shrink the ground by this distance (default: 0)");
    add.value("--cell-size", level.cell_size,
              "The width of a voxel (default: about a sixteenth of the agent's height)");
    add.value("--cell-height", level.cell_height, "The height of a voxel (default: half its width)");
    add.value("--max-columns", level.max_columns,
              "Refuse a level that covers more columns of voxels (default: 100000000)");
    add.flag("--two-sided", level.two_sided, true, "Triangles that face down are ground too");
}

inline void add_reader_flags(CLI::App& command, map_options& map) {
    add_tiled_flags({command, map, "Tiled"}, map.tiled);
    add_text_flags({command, map, "Text and CSV"}, map.text);
    add_level_flags({command, map, "OBJ"}, map.level);
    const format_flags ros{command, map, "ROS"};
    ros.value("--robot-radius", map.ros.robot_radius, "Inflate walls by this many metres")->check(CLI::Range(0.0, 1e6));
    ros.value("--wall-from", map.ros.wall_from, "Occupancy from this up is a wall (default: 50)")
        ->check(CLI::Range(1, 101));
    ros.value("--unknown-cost", map.ros.unknown_cost, "Open unknown space, at this cost")
        ->check(CLI::Range(0.01, 10000.0));
    ros.value("--occupancy-cost", map.ros.occupancy_cost, "A cell costs 1 + this * occupancy / 100 (default: 2)")
        ->check(CLI::Range(0.0, 9999.0));
    format_flags{command, map, "DIMACS"}.value("--coordinates", map.coordinates,
                                               "The .co file (default: the one beside FILE, if any)");
}

}  // namespace cli
