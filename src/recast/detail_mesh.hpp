// Adds one of Recast's polygons to a surface, with the heights of its detail triangles.
#pragma once

#include <lodestar/recast/surface.hpp>

#include <span>
#include <vector>

namespace lodestar::recast::detail {

/// A convex polygon in the form that Recast and Detour share. Height is y.
struct detailed_polygon {
    std::vector<mesh_point> vertices;  ///< Its corners in order, then the samples of its height.
    std::size_t corners = 0;
    std::span<const unsigned char> triangles;  ///< Three vertices and a byte of flags for each.
    terrain_kind kind;
};

/// Appends triangles that cover the polygon exactly once, or nothing if it has no area.
void append(detailed_polygon& polygon, surface& out);

}  // namespace lodestar::recast::detail
