// The nearest place where a unit can stand.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/search/query.hpp>

#include <optional>

namespace lodestar {

/// The cell nearest to `at`, and within `radius` of it, where the unit can stand. `at` may be outside the map.
template <tile_graph World>
[[nodiscard]] std::optional<node_t<World>> nearest_open(const World& world, node_t<World> at, double radius,
                                                        options_for<World> options = {}) {
    options.snap_within = radius;
    if (detail::check_world(world, options).refused() || detail::place_end(world, options, at)) return std::nullopt;
    return at;
}

}  // namespace lodestar
