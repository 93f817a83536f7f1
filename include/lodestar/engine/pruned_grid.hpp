// A grid that skips the steps which the direction of arrival makes pointless.
#pragma once

#include <bit>

#include <lodestar/engine/grid_adaptor.hpp>
#include <lodestar/grid/grid.hpp>

namespace lodestar::detail {

/// The steps worth taking on uniform ground after arriving in `direction` from a cell with `parent_exits`.
/// Of equally short ways only the one that goes diagonally first (4-way: vertically first) is kept.
/// After Sturtevant and Rabin, "Canonical Orderings on Grids" (2016).
constexpr direction_set canonical_steps(bool four_way, unsigned direction, direction_set parent_exits) {
    const unsigned parent = std::rotr(parent_exits, static_cast<int>(direction));
    unsigned skipped = 0b0011'1000;  // turns of more than a right angle
    if (four_way) {
        skipped |= direction % 4 == 0 ? parent & 0b0100'0100 : 0;
    } else {
        const unsigned forward = parent & 0b1000'0010;
        skipped |= (forward << 1 | forward >> 1) & 0b0100'0100;
        skipped |= direction % 2 == 0 ? forward : 0;
    }
    return std::rotl(static_cast<direction_set>(~skipped), static_cast<int>(direction));
}

/// Exact for every kind of move and terrain, and reaches every cell.
class pruned_grid : public grid_adaptor {
public:
    static constexpr bool unit_steps = true;

    using grid_adaptor::grid_adaptor;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        const grid& world = map();
        const bool four_way = world.moves().diagonals == diagonals::never;
        unsigned ways = world.exits(search.at);
        if (!world.is_uniform() || (!four_way && world.moves().diagonal_cost == diagonal_cost::one)) {
            ways &= world.promising_steps<true>(search);
        } else if (const cell parent = search.parent(); parent != search.at) {
            ways &= canonical_steps(four_way, direction_of(search.at - parent), world.exits(parent));
        }
        world.each_step(search.at, ways, visit);
    }
};

}  // namespace lodestar::detail
