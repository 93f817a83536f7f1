// The gaps between walls that a body cannot pass.
#pragma once

#include <lodestar/shape/detail/clearance.hpp>

#include <cstddef>

namespace lodestar::detail {

/// Calls `visit(point)` for the corners of tiles along a wall's outline.
template <class Visit>
void each_corner(const tile_side& wall, Visit visit) {
    visit(wall.one), visit(wall.other);
}

template <class Visit>
void each_corner(const box& wall, Visit visit) {
    const cell size = cell_at(wall.high - wall.low);
    for (int x = 0; x <= size.x; ++x) visit(wall.low + centre_of({x, 0})), visit(wall.low + centre_of({x, size.y}));
    for (int y = 1; y < size.y; ++y) visit(wall.low + centre_of({0, y})), visit(wall.low + centre_of({size.x, y}));
}

/// Lists the narrow gaps that come within `range` of a place, as lines between corners that lie within `reach` of it.
/// A body can get from one place where it fits to another just if a point can that crosses no such line. Among
/// squares and hexes, two walls are always nearest at their corners.
template <class Wall>
vector<tile_side> narrow_gaps(const vector<Wall>& walls, body shape, point place, double range, double reach) {
    vector<deferred<point, Wall>> corners;
    for (const Wall& wall : walls) {
        each_corner(wall.grown(shape.half_side), [&](point corner) {
            const auto is_same = [&](point known) { return squared_distance(known, corner) < 0.01; };
            if (squared_distance(corner, place) <= reach * reach && first_where(corners, is_same) == corners.size())
                corners.push_back(corner);
        });
    }
    vector<deferred<tile_side, Wall>> gaps;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const tile_side gap{corners[i], corners[j], {}};
            if (squared_distance(gap.one, gap.other) < 4 * shape.rounding * shape.rounding &&
                squared_distance(place, gap.nearest_to(place)) <= range * range)
                gaps.push_back(gap);
        }
    }
    return gaps;
}

}  // namespace lodestar::detail
