// Between cells, points and the user's own vector types.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace lodestar {

/// A plane says which two coordinates of a position with `x`, `y` and `z` lie along the ground. The third is its
/// height.
enum class plane : std::uint8_t {
    unnamed,  ///< For positions with no `z`, or one of 0. Any other gives `errc::no_ground_plane`.
    xy,       ///< Height is z, as in ROS, Unreal and Blender.
    xz,       ///< Height is y, as in Godot and Unity.
};

namespace detail {

/// Outside every map.
inline constexpr int nowhere = (std::numeric_limits<int>::min)();

/// The whole number nearest to `value`, halves upwards; `nowhere` if it is NaN or too far out.
inline int nearest_whole(double value) {
    if (!is_finite(value) || std::abs(value) > max_coordinate) return nowhere;
    // Adding a half first would round 0.49999999999999994 up.
    const double below = detail::math::floor(value);
    return static_cast<int>(below) + (value - below >= 0.5);
}

template <class Vector>
concept has_z = requires(const Vector& at) {
    static_cast<double>(at.z);
};

template <class Vector>
error position_error(const Vector& at, plane ground = plane::unnamed) {
    static_assert(has_x_and_y<Vector>, "lodestar: a position is any type with x and y");
    if (!is_finite(static_cast<double>(at.x)) || !is_finite(static_cast<double>(at.y))) return errc::bad_position;
    if constexpr (has_z<Vector>) {
        if (!is_finite(static_cast<double>(at.z))) return errc::bad_position;
        if (ground == plane::unnamed && static_cast<double>(at.z) != 0) return errc::no_ground_plane;
    }
    return {};
}

/// The two coordinates along the ground. A type with no `z` has only those.
template <class Vector>
point on_ground(const Vector& at, plane ground) {
    if constexpr (has_z<Vector>) {
        if (ground == plane::xz) return {static_cast<double>(at.x), static_cast<double>(at.z)};
    }
    return {static_cast<double>(at.x), static_cast<double>(at.y)};
}

template <class Vector>
double height_of(const Vector& at, plane ground) {
    if constexpr (has_z<Vector>) return ground == plane::xz ? static_cast<double>(at.y) : static_cast<double>(at.z);
    return 0;
}

/// Moves a value that rounding has left within `slack` of a multiple of a half onto it.
inline double snapped_to_half(double value, double slack) {
    const double half = detail::math::floor(2 * value + 0.5) / 2;
    return std::abs(value - half) <= slack ? half : value;
}

/// A radius in cells. One that is meant to be a whole or half cell stays so even if the cell size was a `float`, so
/// that a body fits a door of its own width.
inline double radius_in_cells(double radius, double cell_size) {
    return is_finite(radius / cell_size) ? snapped_to_half(radius / cell_size, 2e-7 * radius / cell_size)
                                         : radius / cell_size;
}

template <class Number>
void set_coordinate(Number& coordinate, double value) {
    coordinate = static_cast<Number>(std::is_integral_v<Number> ? detail::math::floor(value) : value);
}

template <class Vector>
Vector make_vector(point at, plane ground = plane::unnamed, double height = 0) {
    Vector made{};
    set_coordinate(made.x, at.x);
    set_coordinate(made.y, at.y);
    if constexpr (has_z<Vector>) {
        set_coordinate(made.z, ground == plane::xz ? at.y : height);
        if (ground == plane::xz) set_coordinate(made.y, height);
    }
    return made;
}

}  // namespace detail

/// Returns the cell under a point. For NaN it is a cell outside every map.
inline cell cell_at(point at) { return {detail::nearest_whole(at.x), detail::nearest_whole(at.y)}; }

/// Returns the centre of a cell.
constexpr point centre_of(cell at) { return {static_cast<double>(at.x), static_cast<double>(at.y)}; }

}  // namespace lodestar
