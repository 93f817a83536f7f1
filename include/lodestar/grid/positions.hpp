// Between cells, points and the user's own vector types.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/tiles.hpp>
#include <lodestar/search/heuristics.hpp>

#include <cmath>
#include <limits>
#include <type_traits>

namespace lodestar {
namespace detail {

/// Outside every map.
inline constexpr int nowhere = (std::numeric_limits<int>::min)();

/// The whole number nearest to `value`, halves upwards; `nowhere` if it is NaN or too far out.
inline int nearest_whole(double value) {
    return is_finite(value) && std::abs(value) <= max_coordinate ? static_cast<int>(std::floor(value + 0.5)) : nowhere;
}

template <class Vector>
error position_error(const Vector& at) {
    static_assert(has_x_and_y<Vector>, "lodestar: a position is any type with x and y");
    bool finite = is_finite(static_cast<double>(at.x)) && is_finite(static_cast<double>(at.y));
    if constexpr (requires { at.z; }) finite = finite && is_finite(static_cast<double>(at.z));
    return finite ? errc::none : errc::bad_position;
}

template <class Number>
void set_coordinate(Number& coordinate, double value) {
    coordinate = static_cast<Number>(std::is_integral_v<Number> ? std::floor(value) : value);
}

template <class Vector>
Vector make_vector(point at) {
    Vector made{};
    set_coordinate(made.x, at.x);
    set_coordinate(made.y, at.y);
    return made;
}

}  // namespace detail

/// The cell under a point. For NaN it is a cell outside every map.
inline cell cell_at(point at) { return {detail::nearest_whole(at.x), detail::nearest_whole(at.y)}; }

/// The centre of a cell.
constexpr point centre_of(cell at) { return {static_cast<double>(at.x), static_cast<double>(at.y)}; }

}  // namespace lodestar
