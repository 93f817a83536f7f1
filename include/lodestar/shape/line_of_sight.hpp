// Whether a straight line is clear of walls.
#pragma once

#include <lodestar/shape/detail/line_maker.hpp>

#include <concepts>

namespace lodestar {

/// Returns whether a unit of `radius` can go straight from one point to the other. Outside the map counts as wall. At
/// radius 0 the line may not even touch a wall, except at a corner that the map's diagonal steps may also graze. An
/// occupancy view's robot keeps at least its own radius. The answer is false for a NaN position, and for a radius that
/// is negative, NaN or above `max_radius`.
template <class World>
[[nodiscard]] bool line_of_sight(const World& world, point from, point to, double radius = 0) {
    return detail::with_maker<bool>(world, radius, nullptr, [&](const auto& maker) {
        return detail::body_fits(maker.land, from, to, maker.shape);
    });
}

/// Does the same between the centres of two cells.
template <class World, std::same_as<cell> Cell>
[[nodiscard]] bool line_of_sight(const World& world, Cell from, Cell to, double radius = 0) {
    return line_of_sight(world, centre_of(from), centre_of(to), radius);
}

}  // namespace lodestar
