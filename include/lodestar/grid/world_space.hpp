// Between squares or voxels and positions in the user's world, in the user's own vector types.
#pragma once

#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/hex/hex.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/grid/voxel/voxel.hpp>

#include <limits>
#include <type_traits>

namespace lodestar {

/// Describes where a grid of squares or voxels lies in the world. On `plane::xz`, read the world's z for y throughout.
struct world_space {
    point origin{};  ///< The outer corner of cell (0, 0).
    double cell_size = 1;
    bool flip_y = false;  ///< Whether rows run towards lower y.
    double yaw = 0;       ///< Radians from the world's x axis to the grid's, towards y.
    double origin_z = 0;  ///< The height of the bottom of the lowest voxels.

    /// The plane that rows and columns lie in. Voxels stack along the other axis, which is z unless this says `xz`.
    plane ground = plane::unnamed;

    lodestar::error error() const {
        if (detail::cost_error(cell_size) != errc::none || cell_size == 0) return errc::bad_cell_size;
        return detail::is_finite(yaw) && detail::is_finite(origin_z) ? detail::position_error(origin)
                                                                     : errc::bad_position;
    }

    /// Measures a position in cells. The result is NaN if the position has a `z` other than 0 and `ground` is unnamed.
    template <class Vector = point>
    point to_point(const Vector& at) const {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        return detail::position_error(at, ground) ? point{nan, nan} : in_cells(at);
    }

    /// Returns the cell under a position. For NaN, a `z` with no `ground`, or an `error()`, it is outside every map.
    template <class Vector = point>
    cell cell_at(const Vector& at) const {
        if (error() || detail::position_error(at, ground)) return {detail::nowhere, detail::nowhere};
        return lodestar::cell_at(in_cells(at));
    }

    template <class Vector>
    voxel voxel_at(const Vector& at) const {
        static_assert(detail::has_z<Vector>, "lodestar: a position among voxels needs x, y and z");
        return node_at<voxel>(at);
    }

    /// Converts a point from cells to the world. A type with a `z` also gets the height.
    template <class Vector = point>
    Vector to_world(point at, double height = 0) const {
        const point away = turned({(at.x + 0.5) * cell_size, (at.y + 0.5) * (flip_y ? -cell_size : cell_size)}, yaw);
        return detail::make_vector<Vector>({origin.x + away.x, origin.y + away.y}, ground, height);
    }

    /// Returns the centre of a cell, in the world.
    template <class Vector = point>
    Vector centre_of(cell at) const {
        return to_world<Vector>(lodestar::centre_of(at));
    }

    template <class Vector>
    Vector centre_of(voxel at) const {
        static_assert(detail::has_z<Vector>, "lodestar: a position among voxels needs x, y and z");
        return to_world<Vector>(lodestar::centre_of({at.x, at.y}), origin_z + (at.z + 0.5) * cell_size);
    }

    /// Returns the distance between the centres of two cells that share a side.
    double step_length() const { return cell_size; }

    /// This is `cell_at` or `voxel_at` under the name that `find_world_path` calls on every kind of space.
    template <class Node, class Vector>
    Node node_at(const Vector& at) const {
        static_assert(!std::is_same_v<Node, hex>, "lodestar: a hex map needs a hex_space");
        if constexpr (Node::dimensions == 3) {
            const double height = detail::height_of(at, ground);
            const double slack = rounding<Vector>(std::abs(height), std::abs(origin_z));
            const cell below = error() ? cell{detail::nowhere, detail::nowhere} : lodestar::cell_at(in_cells(at));
            return {below.x, below.y,
                    detail::nearest_whole(detail::snapped_to_half((height - origin_z) / cell_size - 0.5, slack))};
        } else {
            return cell_at(at);
        }
    }

private:
    static point turned(point at, double angle) {
        if (angle == 0) return at;
        return {at.x * detail::math::cos(angle) - at.y * detail::math::sin(angle),
                at.x * detail::math::sin(angle) + at.y * detail::math::cos(angle)};
    }

    template <class Vector>
    double rounding(double position, double from_origin) const {
        using number = std::remove_cvref_t<decltype(std::declval<Vector>().x)>;
        const auto own = static_cast<double>(std::numeric_limits<number>::epsilon());
        return (0.5 * own * position + 1e-15 * (position + from_origin)) / cell_size;
    }

    /// A point that was on a cell's border when it went into the world comes back exactly onto it.
    template <class Vector>
    point in_cells(const Vector& given) const {
        const point at = detail::on_ground(given, ground);
        const point away = turned({at.x - origin.x, at.y - origin.y}, -yaw);
        const double slack = rounding<Vector>(std::abs(at.x) + std::abs(at.y), std::abs(origin.x) + std::abs(origin.y));
        return {detail::snapped_to_half(away.x / cell_size - 0.5, slack),
                detail::snapped_to_half((flip_y ? -away.y : away.y) / cell_size - 0.5, slack)};
    }
};

}  // namespace lodestar
