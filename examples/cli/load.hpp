// Opens a map file of any format, chosen by its extension.
#pragma once

#include "map_options.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/tiled/level.hpp>
#include <lodestar/lodestar.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <variant>

namespace ls = lodestar;

namespace cli {

using json = nlohmann::ordered_json;
using road_graph = ls::adjacency_graph<std::int64_t>;

/// Whichever of these the format has.
struct loaded_map {
    json facts;  ///< What `info` prints.
    std::optional<ls::grid> squares;
    std::optional<ls::grid> water;
    std::optional<ls::grid> uninflated;  ///< A ROS map with its walls where they are, if `squares` allows for a robot.
    std::optional<ls::world_space> space;
    std::optional<ls::io::tiled_level> level;
    std::optional<ls::io::road_network> roads;
    std::variant<std::monostate, ls::baked<ls::grid>, ls::baked<ls::hex_grid>, ls::baked<road_graph>> baked;

    /// The map if it is of squares, else null.
    const ls::grid* cells() const {
        if (level) return level->is_hexagonal() ? nullptr : &level->squares;
        return squares ? &*squares : baked_map<ls::grid>();
    }

    const ls::hex_grid* hexes() const {
        return level && level->is_hexagonal() ? &level->hexes : baked_map<ls::hex_grid>();
    }

    template <class Map>
    const Map* baked_map() const {
        const auto* const found = std::get_if<ls::baked<Map>>(&baked);
        return found != nullptr ? &found->map() : nullptr;
    }
};

/// A file can be described even if it holds no world to search.
enum class purpose : std::uint8_t { search, describe };

ls::io::result<loaded_map> load(const map_options& options, purpose use = purpose::search);

/// Returns an error if an option was given that belongs to another format than this.
std::optional<ls::io::error> foreign_option(const map_options& options, const std::string& format);

/// Adds the baked form of `map` from a file. Returns what went wrong, or nothing.
std::string attach_baked(loaded_map& map, const std::string& file);

/// One line of JSON. Bytes that are not UTF-8 are replaced.
inline std::string to_text(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

}  // namespace cli
