// The points at which searches among hexes and thin walls try a body.
#pragma once

#include <lodestar/shape/detail/pushed_ends.hpp>

#include <optional>
#include <utility>

namespace lodestar::detail {

/// It holds the centre and corners of every tile, and the middle of every gap between two corners. It is the tiling
/// itself with its axes swapped, and half a side between neighbors.
template <bool IsHex>
class fine_lattice {
    using tiles = tiling<IsHex>;

public:
    /// The distance from a tile's centre to its corners, rounded up.
    static constexpr double tile_radius = IsHex ? 0.578 : 0.708;

    /// Node (0, 0) is the centre of this tile.
    explicit fine_lattice(cell tile = {}) : origin_(tiles::centre(tile)) {}

    point position_of(cell node) const {
        const point at = tiles::centre(node) * tiles::half_side;
        return origin_ + point{at.y, at.x};
    }
    cell node_near(point at) const {
        return tiles::at(point{at.y - origin_.y, at.x - origin_.x} * (1 / tiles::half_side));
    }

    /// Calls `visit(offset)` for each edge out of a node. They run along and across every side of a tile.
    template <class Visit>
    static void each_edge(Visit visit) {
        cell last = tiles::sides.back();
        for (const cell side : tiles::sides) {
            visit(side);
            visit(side + std::exchange(last, side));
        }
    }

    /// The nodes that the body can go straight to from an end.
    template <class World>
    vector<cell> entrances_of(const line_end<World>& end) const {
        return end.entrances(node_near(end.position()), tiles::half_side * (IsHex ? tiling<true>::row_height : 1),
                             [&](cell node) { return std::optional{position_of(node)}; });
    }

private:
    point origin_;
};

}  // namespace lodestar::detail
