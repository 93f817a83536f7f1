// An engine's triangles or polygons, copied out of its own types.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/navmesh/mesh_point.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// Nothing in it has been validated.
struct polygon_soup {
    vector<mesh_point> vertices;
    vector<std::int64_t> corners;  ///< The indices of the vertices of each polygon in turn.
    vector<std::size_t> ends;      ///< For each polygon, the place in `corners` that is one past its last.
};

}  // namespace lodestar::detail::exact
