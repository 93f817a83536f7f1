// A position on a navigation mesh, as callers give and get it.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/grid/positions.hpp>

#include <type_traits>

namespace lodestar {

/// Any type with `x` and `y`, or with `x`, `y` and `z`, converts to this. With three coordinates the mesh's `ground()`
/// says which is the height. Two coordinates are a position in plan view, which is enough wherever there is one floor.
struct mesh_point {
    double x = 0;
    double y = 0;
    double z = 0;
    bool has_z = false;

    constexpr mesh_point() = default;
    constexpr mesh_point(detail::number auto first, detail::number auto second)
        : x(static_cast<double>(first)), y(static_cast<double>(second)) {}
    constexpr mesh_point(detail::number auto first, detail::number auto second, detail::number auto third)
        : x(static_cast<double>(first)), y(static_cast<double>(second)), z(static_cast<double>(third)), has_z(true) {}

    template <class Vector>
    requires(detail::has_x_and_y<Vector> && !std::is_same_v<Vector, mesh_point>) constexpr mesh_point(const Vector& at)
        : mesh_point(at.x, at.y) {
        if constexpr (detail::has_z<Vector>) z = static_cast<double>(at.z), has_z = true;
    }

    /// Converts it to your own type of vector.
    template <class Vector>
    Vector as() const {
        return detail::make_vector<Vector>({x, y}, plane::xy, z);
    }

    friend constexpr bool operator==(const mesh_point&, const mesh_point&) = default;
};

namespace detail {

inline point in_plan(const mesh_point& at, plane ground) { return on_ground(at, at.has_z ? ground : plane::xy); }

/// Says what is wrong with a position that is given to a mesh which has been built.
inline error mesh_position_error(const mesh_point& at, plane ground) {
    const error fault = position_error(at, ground);
    return fault == errc::no_ground_plane ? errc::flat_mesh : fault;
}

/// A mesh with no ground plane is flat, and its points have two coordinates.
inline mesh_point with_height(point at, double height, plane ground) {
    if (ground == plane::unnamed) return {at.x, at.y};
    return ground == plane::xz ? mesh_point{at.x, height, at.y} : mesh_point{at.x, at.y, height};
}

}  // namespace detail
}  // namespace lodestar
