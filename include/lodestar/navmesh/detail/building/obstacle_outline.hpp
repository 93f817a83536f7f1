// Checks an obstacle's outline and puts it on a mesh's lattice.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/navmesh/detail/geometry/frame.hpp>

#include <cstddef>
#include <utility>

namespace lodestar {

/// An obstacle may have this many points.
inline constexpr std::size_t max_obstacle_points = 8192;

namespace detail::exact {

inline errc coordinate_error(double value) {
    if (!is_finite(value)) return errc::bad_position;
    return larger(value, -value) > max_mesh_coordinate ? errc::out_of_range : errc::none;
}

/// Adds a point to a closed outline, unless it repeats the last.
template <class Point>
void extend_ring(vector<Point>& ring, Point at) {
    if (ring.empty() || ring.back() != at) ring.push_back(at);
}

template <class Point>
void close_ring(vector<Point>& ring) {
    while (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
}

/// Returns 1, 0 or -1 as `c` is to the left of, on or to the right of a line. The points may be far off the lattice.
inline int side_of(offset a, offset b, offset c) {
    const wide turn = product((b - a).x, (c - a).y) + product(-(b - a).y, (c - a).x);
    return int{wide{0} < turn} - int{turn < wide{0}};
}

inline errc shape_error(const vector<offset>& ring) {
    const std::size_t count = ring.size();
    if (count < 3 || first_where(ring, [&](offset at) { return side_of(ring[0], ring[1], at) != 0; }) == count)
        return errc::degenerate_polygon;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t after = (i + 1) % count;
        const offset a = ring[i];
        const offset b = ring[after];
        const auto spans = [&](offset c, offset d) {
            return smaller(a.x, b.x) <= larger(c.x, d.x) && smaller(c.x, d.x) <= larger(a.x, b.x) &&
                   smaller(a.y, b.y) <= larger(c.y, d.y) && smaller(c.y, d.y) <= larger(a.y, b.y);
        };
        for (std::size_t j = 0; j < count; ++j) {
            const offset c = ring[j];
            const offset d = ring[j + 1 == count ? 0 : j + 1];
            if (!spans(c, d)) continue;
            const bool touches = j != i && j != after && spans(c, c) && side_of(a, b, c) == 0;
            if (touches || (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0))
                return errc::self_crossing;
        }
    }
    return errc::none;
}

/// A simple outline is convex at its least point.
inline bool is_clockwise(const vector<offset>& ring) {
    std::size_t least = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        if (std::pair{ring[i].x, ring[i].y} < std::pair{ring[least].x, ring[least].y}) least = i;
    }
    return side_of(ring[(least + ring.size() - 1) % ring.size()], ring[least], ring[(least + 1) % ring.size()]) < 0;
}

/// Cuts an outline down to the lattice (Sutherland and Hodgman, 1974). What is cut off is well clear of the mesh.
inline vector<site> clipped(vector<offset> ring) {
    for (int side = 0; side < 4; ++side) {
        vector<offset> kept;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const offset a = ring[i];
            const offset b = ring[(i + 1) % ring.size()];
            if (a.x <= obstacle_extent) kept.push_back(left_of(a));
            if ((a.x <= obstacle_extent) != (b.x <= obstacle_extent)) {
                const number rise = scaled(b.y - a.y, magnitude(obstacle_extent - a.x), magnitude(b.x - a.x));
                kept.push_back(left_of({obstacle_extent, a.y + rise}));
            }
        }
        ring = std::move(kept);
    }
    vector<site> sites;
    for (const offset at : ring) extend_ring(sites, site{0, 0} + at);
    close_ring(sites);
    return sites;
}

/// Gives the outline anticlockwise. It is empty if the obstacle is far off the mesh.
template <class Points>
errc make_obstacle_outline(const Points& points, const frame& lattice, vector<site>& ring) {
    vector<offset> whole;
    for (const point at : points) {
        for (const double value : {at.x, at.y}) {
            if (const errc fault = coordinate_error(value); fault != errc::none) return fault;
        }
        extend_ring(whole, lattice.snapped_towards(at));
    }
    close_ring(whole);
    if (const errc fault = shape_error(whole); fault != errc::none) return fault;
    const bool is_reversed = is_clockwise(whole);
    ring = clipped(std::move(whole));
    if (is_reversed) reverse_items(ring);
    return errc::none;
}

}  // namespace detail::exact
}  // namespace lodestar
