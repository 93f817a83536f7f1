// Between squares or voxels and positions in the user's world, in the user's own vector types.
#pragma once

#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/hex.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/grid/voxel.hpp>

#include <cmath>
#include <type_traits>

namespace lodestar {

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

}  // namespace lodestar
