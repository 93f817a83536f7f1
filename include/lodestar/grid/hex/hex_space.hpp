// Between hexes and positions in the user's world, in the user's own vector types.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/grid/hex/hex.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/grid/world_space.hpp>

namespace lodestar {

/// Describes where a map of regular hexagons lies in the world.
struct hex_space {
    hex_layout layout = hex_layout::odd_r;  ///< Only whether it is pointy or flat matters here.
    point origin{};                         ///< The centre of hex (0, 0).
    double radius = 1;                      ///< From a hex's centre to its corners.
    bool flip_y = false;                    ///< Whether rows run towards lower y.
    plane ground = plane::unnamed;          ///< As for a `world_space`.

    lodestar::error error() const { return world_space{origin, radius}.error(); }

    /// Returns the hex under a position. For NaN, a `z` with no `ground`, or an `error()`, it is outside every map.
    template <class Vector = point>
    hex hex_at(const Vector& at) const {
        const double x = (detail::on_ground(at, ground).x - origin.x) / radius;
        const double y = (detail::on_ground(at, ground).y - origin.y) / (flip_y ? -radius : radius);
        const bool pointy = is_pointy(layout);
        const double across = (pointy ? y : x) / 1.5;
        const double along = (pointy ? x : y) / root_three - across / 2;
        hex found{detail::nearest_whole(along), detail::nearest_whole(across)};
        if (error() || detail::position_error(at, ground) || !detail::is_in_range(found))
            return {detail::nowhere, detail::nowhere};
        // Rounding each axis finds the right rhombus; two of its corners belong to neighbors.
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
                                            origin.y + (pointy ? across * 1.5 : along) * (flip_y ? -radius : radius)},
                                           ground);
    }

    /// Returns the distance between the centres of two neighbors.
    double step_length() const { return root_three * radius; }

    /// This is `hex_at` under the name that `find_world_path` calls on every kind of space.
    template <class Node, class Vector>
    hex node_at(const Vector& at) const {
        return hex_at(at);
    }

private:
    static constexpr double root_three = 1.7320508075688772;
};

}  // namespace lodestar
