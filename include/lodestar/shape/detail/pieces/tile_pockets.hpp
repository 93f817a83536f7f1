// Divides a tile into the pockets within which a body can move.
#pragma once

#include <lodestar/shape/detail/searching/fine_lattice.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// Where the body must fit for two neighboring nodes to be joined. The first also finds the gaps that only a curve gets
/// through, but now and then a gap that nothing does.
enum class fit_test : bool { at_nodes, along_edges };

/// A pocket is a connected set of the nodes of the `fine_lattice` that lie in a tile or on its sides. Pockets are
/// numbered from 1. Most tiles have one, or none; a gap that is too narrow may leave one on each side of it.
template <bool IsHex>
class tile_pockets {
    using lattice = fine_lattice<IsHex>;
    using wall_type = std::conditional_t<IsHex, tile_side, box>;

public:
    template <class World>
    tile_pockets(const ground<World>& land, cell tile, body shape, fit_test test) {
        const lattice nodes{tile};
        const point centre = nodes.position_of({});
        const body snug = shape.shrunk_to(shape.extent() - tolerance_at(centre));
        const body anywhere{snug.half_side, snug.rounding + lattice::tile_radius};
        vector<wall_type> walls;
        each_wall_near(land, centre, centre, anywhere, [&](const wall_type& wall) {
            if (touches(centre, centre, anywhere, wall)) walls.push_back(wall);
            return true;
        });
        const auto fits = [&](cell from, cell to) {
            return first_where(walls, [&](const wall_type& wall) {
                       return touches(nodes.position_of(from), nodes.position_of(to), snug, wall);
                   }) == walls.size();
        };

        constexpr std::uint8_t unnumbered = 255;
        each_node([&](cell node) {
            const bool is_inside = distance(nodes.position_of(node), centre) < lattice::tile_radius;
            if (is_inside && fits(node, node)) pockets_[index_of(node)] = walls.empty() ? 1 : unnumbered;
        });
        std::uint8_t count = 0;
        each_node([&](cell seed) {
            if (at(seed) != unnumbered) return;
            pockets_[index_of(seed)] = ++count;
            std::array<cell, node_count> waiting{seed};
            for (std::size_t left = 1; left > 0;) {
                const cell from = waiting[--left];
                lattice::each_edge([&](cell edge) {
                    if (at(from + edge) != unnumbered || (test == fit_test::along_edges && !fits(from, from + edge)))
                        return;
                    pockets_[index_of(waiting[left++] = from + edge)] = count;
                });
            }
        });
    }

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
        return static_cast<std::size_t>((node.y + reach) * side + node.x + reach);
    }

    template <class Visit>
    static void each_node(Visit visit) {
        each_offset<cell>(-reach, reach, false, [&](cell node) { return visit(node), true; });
    }

    std::array<std::uint8_t, node_count> pockets_{};
};

}  // namespace lodestar::detail
