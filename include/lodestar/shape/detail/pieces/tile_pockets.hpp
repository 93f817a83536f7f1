// Divides a tile into the pockets within which a body can move.
#pragma once

#include <lodestar/shape/detail/pieces/narrow_gaps.hpp>
#include <lodestar/shape/detail/searching/fine_lattice.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// What joins two neighboring nodes.
enum class passage_test : bool {
    no_narrow_gap,  ///< No gap between them is too narrow. This finds every way, even one that only a curve can take.
    straight_line,  ///< The body fits along the line between them, so that a `corridor_search` can follow the way.
};

/// A pocket is a connected set of the nodes of the `fine_lattice` that lie in a tile or on its sides. Pockets are
/// numbered from 1. Most tiles have one, or none; a gap that is too narrow may leave one on each side of it.
template <bool IsHex>
class tile_pockets {
    using lattice = fine_lattice<IsHex>;
    using wall_type = std::conditional_t<IsHex, tile_side, box>;

public:
    template <class World>
    tile_pockets(const ground<World>& land, cell tile, body shape, passage_test test) {
        const lattice nodes{tile};
        const point centre = nodes.position_of({});
        const body snug = shape.shrunk_to(shape.extent() - tolerance_at(centre));
        // A way for the body passes near nodes that may lack this much of its room, but no more.
        const double slack = test == passage_test::no_narrow_gap ? smaller(snug.rounding, IsHex ? 0.17 : 0.36) : 0;
        const body at_nodes{snug.half_side, snug.rounding - slack + (slack > 0 ? 1e-6 : 0)};
        const body anywhere{snug.half_side, snug.rounding + lattice::tile_radius + 2 * slack};
        vector<wall_type> walls;
        each_wall_near(land, centre, centre, anywhere, [&](const wall_type& wall) {
            if (touches(centre, centre, anywhere, wall)) walls.push_back(wall);
            return true;
        });
        const auto misses = [&](const auto& obstacles, cell from, cell to, body own) {
            return first_where(obstacles, [&](const auto& each) {
                       return touches(nodes.position_of(from), nodes.position_of(to), own, each);
                   }) == obstacles.size();
        };
        fits_at_centre_ = misses(walls, {}, {}, snug);

        constexpr std::uint8_t unnumbered = 255;
        each_node([&](cell node) {
            const bool is_inside = distance(nodes.position_of(node), centre) < lattice::tile_radius;
            if (is_inside && misses(walls, node, node, at_nodes)) pockets_[index_of(node)] = unnumbered;
        });
        if (!includes(pockets_, unnumbered)) return;
        const vector<tile_side> gaps =
            slack > 0 ? narrow_gaps(walls, snug, centre, lattice::tile_radius, anywhere.rounding) : vector<tile_side>{};
        const auto are_joined = [&](cell from, cell to) {
            return slack > 0 ? misses(gaps, from, to, {0, 1e-6}) : misses(walls, from, to, snug);
        };
        std::uint8_t count = 0;
        each_node([&](cell seed) {
            if (at(seed) != unnumbered) return;
            pockets_[index_of(seed)] = ++count;
            std::array<cell, node_count> waiting{seed};
            for (std::size_t left = 1; left > 0;) {
                const cell from = waiting[--left];
                lattice::each_edge([&](cell edge) {
                    if (at(from + edge) != unnumbered || !are_joined(from, from + edge)) return;
                    pockets_[index_of(waiting[left++] = from + edge)] = count;
                });
            }
        });
    }

    bool fits_at_centre() const { return fits_at_centre_; }

    /// The pocket of a node, counted from the tile's centre. It is 0 if the node is outside, or has no room.
    int at(cell node) const { return longest_gap(node, cell{}) <= reach ? pockets_[index_of(node)] : 0; }

    /// Calls `visit(pocket)` once for each pocket of the tile a step away that shares a node with one of this tile's.
    template <class Visit>
    void each_touching(int pocket, cell step, const tile_pockets& other, Visit visit) const {
        const cell apart = lattice{}.node_near(tiling<IsHex>::centre(step));
        std::uint32_t seen = 1;
        for (int y = larger(0, apart.y) - reach; y <= smaller(0, apart.y) + reach; ++y) {
            for (int x = larger(0, apart.x) - reach; x <= smaller(0, apart.x) + reach; ++x) {
                const int beyond = at({x, y}) == pocket ? other.at(cell{x, y} - apart) : 0;
                if ((seen >> beyond & 1) == 0) visit(beyond);
                seen |= 1U << beyond;
            }
        }
    }

private:
    static constexpr int reach = IsHex ? 2 : 1;
    static constexpr int side = 2 * reach + 1;
    static constexpr std::size_t node_count = side * side;

    static std::size_t index_of(cell node) {
        const int index = (node.y + reach) * side + node.x + reach;
        return static_cast<std::size_t>(index);
    }

    template <class Visit>
    static void each_node(Visit visit) {
        each_offset<cell>(-reach, reach, false, [&](cell node) { return visit(node), true; });
    }

    std::array<std::uint8_t, node_count> pockets_{};
    bool fits_at_centre_ = false;
};

}  // namespace lodestar::detail
