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
inline void extend_ring(vector<site>& ring, site at) {
    if (ring.empty() || ring.back() != at) ring.push_back(at);
}

inline void close_ring(vector<site>& ring) {
    while (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
}

/// Returns twice the area, which is negative for a clockwise outline.
inline wide twice_area(const vector<site>& ring) {
    wide sum{0};
    for (std::size_t i = 2; i < ring.size(); ++i) sum = sum + wide{orient(ring[0], ring[i - 1], ring[i])};
    return sum;
}

inline errc shape_error(const vector<site>& ring) {
    const std::size_t count = ring.size();
    if (count < 3 || first_where(ring, [&](site at) { return orient(ring[0], ring[1], at) != 0; }) == count)
        return errc::degenerate_polygon;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t after = (i + 1) % count;
        const site a = ring[i];
        const site b = ring[after];
        for (std::size_t j = 0; j < count; ++j) {
            const bool touches =
                j != i && j != after && orient(a, b, ring[j]) == 0 && dot(ring[j] - a, ring[j] - b) <= 0;
            if (touches || (j < i && crosses(a, b, ring[j], ring[j + 1]))) return errc::self_crossing;
        }
    }
    return errc::none;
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
    if (points.size() > max_obstacle_points) return errc::too_large;
    point low{max_mesh_coordinate, max_mesh_coordinate};
    point high{-max_mesh_coordinate, -max_mesh_coordinate};
    bool fits = true;
    for (const point at : points) {
        for (const double value : {at.x, at.y}) {
            if (const errc fault = coordinate_error(value); fault != errc::none) return fault;
        }
        low = {smaller(low.x, at.x), smaller(low.y, at.y)};
        high = {larger(high.x, at.x), larger(high.y, at.y)};
        fits = fits && larger(magnitude(lattice.snapped(at).x), magnitude(lattice.snapped(at).y)) <= obstacle_extent;
    }
    // One that is too large for the mesh's lattice is checked on its own.
    const frame own = fits ? lattice : frame::round(low, high);
    ring.clear();
    for (const point at : points) extend_ring(ring, own.site_of(at));
    close_ring(ring);
    if (const errc fault = shape_error(ring); fault != errc::none) return fault;
    const bool is_clockwise = twice_area(ring) < wide{0};
    if (!fits) {
        vector<offset> whole;
        for (const point at : points) whole.push_back(lattice.snapped(at));
        ring = clipped(std::move(whole));
    }
    if (is_clockwise) reverse_items(ring);
    return errc::none;
}

}  // namespace detail::exact
}  // namespace lodestar
