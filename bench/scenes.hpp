// Inputs that nothing was tuned on: other maps, moves, sizes and kinds of ground.
#pragma once

#include "suite.hpp"

#include <string>
#include <vector>

namespace bench {

std::vector<std::string> scene_names();

/// A map and queries that connect on it, with their lengths. A name is a map and then any of `4-way`, `cut`, `king`,
/// `expensive` (one cell), `cheap` (one cell), `swamps`, `terrain`, `short` (20 steps) and `cold`.
level load_scene(const std::string& name);

/// The same walls under other moves.
ls::grid with_moves(const ls::grid& map, ls::moves rules);

/// Queries of about 20 steps each, all over the map.
std::vector<query> short_queries(const ls::grid& map);

}  // namespace bench
