// Between cells and positions in the user's world, in the user's own vector types.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/tiles.hpp>
#include <lodestar/grid/hex.hpp>
#include <lodestar/grid/voxel.hpp>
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

/// Where a grid of squares or voxels lies in the world.
struct world_space {
    point origin{};  ///< The outer corner of cell (0, 0).
    double cell_size = 1;
    bool flip_y = false;  ///< Whether rows run towards lower y.
    double yaw = 0;       ///< Radians from the world's x axis to the grid's, towards y.
    double origin_z = 0;  ///< For voxels.

    lodestar::error error() const {
        if (detail::cost_error(cell_size) != errc::none || cell_size == 0) return errc::bad_cell_size;
        return detail::is_finite(yaw) && detail::is_finite(origin_z) ? detail::position_error(origin)
                                                                     : errc::bad_position;
    }

    /// A position measured in cells.
    template <class Vector = point>
    point to_point(const Vector& at) const {
        const point away = turned({static_cast<double>(at.x) - origin.x, static_cast<double>(at.y) - origin.y}, -yaw);
        return {away.x / cell_size - 0.5, (flip_y ? -away.y : away.y) / cell_size - 0.5};
    }

    /// The cell under a position. For NaN, or a space with an `error()`, it is outside every map.
    template <class Vector = point>
    cell cell_at(const Vector& at) const {
        return error() ? cell{detail::nowhere, detail::nowhere} : lodestar::cell_at(to_point(at));
    }

    template <class Vector>
    voxel voxel_at(const Vector& at) const {
        const cell below = cell_at(at);
        return {below.x, below.y, detail::nearest_whole((static_cast<double>(at.z) - origin_z) / cell_size - 0.5)};
    }

    template <class Vector = point>
    Vector to_world(point at) const {
        const point away = turned({(at.x + 0.5) * cell_size, (at.y + 0.5) * (flip_y ? -cell_size : cell_size)}, yaw);
        return detail::make_vector<Vector>({origin.x + away.x, origin.y + away.y});
    }

    /// The centre of a cell.
    template <class Vector = point>
    Vector centre_of(cell at) const {
        return to_world<Vector>(lodestar::centre_of(at));
    }

    template <class Vector>
    Vector centre_of(voxel at) const {
        auto made = centre_of<Vector>(cell{at.x, at.y});
        detail::set_coordinate(made.z, origin_z + (at.z + 0.5) * cell_size);
        return made;
    }

    /// @cond What `find_world_path` asks of a space.
    double step_length() const { return cell_size; }

    template <class Node, class Vector>
    Node node_at(const Vector& at) const {
        static_assert(!std::is_same_v<Node, hex>, "lodestar: a hex map needs a hex_space");
        if constexpr (Node::dimensions == 3) {
            return voxel_at(at);
        } else {
            return cell_at(at);
        }
    }
    /// @endcond

private:
    static point turned(point at, double angle) {
        if (angle == 0) return at;
        return {at.x * std::cos(angle) - at.y * std::sin(angle), at.x * std::sin(angle) + at.y * std::cos(angle)};
    }
};

/// Where a map of regular hexagons lies in the world.
struct hex_space {
    hex_layout layout = hex_layout::odd_r;  ///< Only whether it is pointy or flat matters here.
    point origin{};                         ///< The centre of hex (0, 0).
    double radius = 1;                      ///< From a hex's centre to its corners.
    bool flip_y = false;                    ///< Whether rows run towards lower y.

    lodestar::error error() const { return world_space{origin, radius}.error(); }

    /// The hex under a position. For NaN, or a space with an `error()`, it is outside every map.
    template <class Vector = point>
    hex hex_at(const Vector& at) const {
        const double x = (static_cast<double>(at.x) - origin.x) / radius;
        const double y = (static_cast<double>(at.y) - origin.y) / (flip_y ? -radius : radius);
        const bool pointy = is_pointy(layout);
        const double across = (pointy ? y : x) / 1.5;
        const double along = (pointy ? x : y) / root_three - across / 2;
        hex found{detail::nearest_whole(along), detail::nearest_whole(across)};
        if (error() || !detail::is_in_range(found)) return {detail::nowhere, detail::nowhere};
        // Rounding each axis finds the right rhombus; two of its corners belong to neighbours.
        const double q = along - found.q;
        const double r = across - found.r;
        if (std::abs(q) >= std::abs(r)) {
            found.q += detail::nearest_whole(q + r / 2);
        } else {
            found.r += detail::nearest_whole(r + q / 2);
        }
        return pointy ? found : hex{found.r, found.q};
    }

    template <class Vector = point>
    Vector centre_of(hex at) const {
        const bool pointy = is_pointy(layout);
        const double across = pointy ? at.r : at.q;
        const double along = ((pointy ? at.q : at.r) + across / 2) * root_three;
        return detail::make_vector<Vector>({origin.x + (pointy ? along : across * 1.5) * radius,
                                            origin.y + (pointy ? across * 1.5 : along) * (flip_y ? -radius : radius)});
    }

    /// @cond What `find_world_path` asks of a space.
    double step_length() const { return root_three * radius; }

    template <class Node, class Vector>
    hex node_at(const Vector& at) const {
        return hex_at(at);
    }
    /// @endcond

private:
    static constexpr double root_three = 1.7320508075688772;
};

}  // namespace lodestar
