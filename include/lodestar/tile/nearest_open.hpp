// The nearest place where a unit can stand.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/tile/tiles.hpp>

#include <optional>

namespace lodestar {

/// Returns the cell nearest to `at` where the unit can stand, or nothing if none is within `radius` or the options are
/// invalid. As for a snapped start, no wall lies in between but one that `at` is in. `at` may be outside the map, which
/// counts as part of the walls along its edge.
template <tile_graph World>
[[nodiscard]] std::optional<node_t<World>> nearest_open(const World& world, node_t<World> at, double radius,
                                                        options_for<World> options = {}) {
    options.snap_within = radius;
    if (detail::check_query(world, options).refused()) return std::nullopt;
    if (!detail::standing_error(world, options, at)) return at;
    detail::vector<node_t<World>> places{at};
    detail::snapper<node_t<World>> snaps;
    if (snaps.place_starts(world, options, places, detail::map_edge::part_of_walls)) return std::nullopt;
    return places.front();
}

}  // namespace lodestar
