// Opens a map file of any format, chosen by its extension.
#pragma once

#include "map_options.hpp"

#include <lodestar/io/dimacs.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/tiled_level.hpp>
#include <lodestar/lodestar.hpp>

#include <nlohmann/json.hpp>

#include <optional>

namespace ls = lodestar;

namespace cli {

using json = nlohmann::ordered_json;

/// Whichever of these the format has.
struct loaded_map {
    json facts;                                 ///< What `info` prints.
    std::optional<ls::io::error> unsearchable;  ///< Why there is no world, though the file could be read.
    std::optional<ls::grid> squares;
    std::optional<ls::grid> water;
    std::optional<ls::world_space> space;
    std::optional<ls::io::tiled_level> level;
    std::optional<ls::io::road_network> roads;
};

ls::io::result<loaded_map> load(const map_options& options);

/// One line of JSON. Bytes that are not UTF-8 are replaced.
inline std::string to_text(const json& value) { return value.dump(-1, ' ', false, json::error_handler_t::replace); }

}  // namespace cli
