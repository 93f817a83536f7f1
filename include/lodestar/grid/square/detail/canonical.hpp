// Of the equally short ways over even ground, the one that searches keep: diagonally first (4-way: vertically first).
// After Sturtevant and Rabin, "Canonical Orderings on Grids" (2016).
//
// A step is dropped only if a way from the parent that stays among the cell's neighbors is shorter, or as short and
// ends in a straight (4-way: horizontal) step. So the rule holds at any cell whose open neighbors cost what it does.
#pragma once

#include <lodestar/grid/square/moves.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <bit>

namespace lodestar::detail {

/// The steps worth taking after arriving in `direction` from a cell with `parent_exits`.
LODESTAR_INLINE constexpr direction_set canonical_steps(moves rules, unsigned direction, direction_set parent_exits) {
    const unsigned parent = turned(parent_exits, 0 - direction);
    unsigned skipped = 0b0011'1000;  // turns of more than a right angle
    if (rules.diagonals == diagonals::never) {
        skipped |= direction % 4 == 0 ? parent & 0b0100'0100 : 0;
    } else {
        const unsigned forward = parent & 0b1000'0010;
        skipped |= (forward << 1 | forward >> 1) & 0b0100'0100;
        skipped |= direction % 2 == 0 ? forward : 0;
    }
    return turned(static_cast<direction_set>(~skipped), direction);
}

/// Those exits of the parent that `canonical_steps` looks at, from which of the cell's own neighbors are open.
constexpr direction_set parent_exits(moves rules, unsigned direction, direction_set open) {
    const unsigned own = turned(open, 0 - direction);
    const unsigned beside_parent = (own >> 2 & 0b0000'0010) | (own << 2 & 0b1000'0000);
    const unsigned beside = (own >> 1 & 0b0000'0010) | (own << 1 & 0b1000'0000);
    unsigned exits = direction % 2 != 0 ? beside_parent : cuts_corners(rules) ? beside : beside & beside_parent;
    if (rules.diagonals == diagonals::never) exits = (own >> 1 & 0b0000'0100) | (own << 1 & 0b0100'0000);
    return turned(static_cast<direction_set>(exits), direction);
}

/// The straight directions of arrival after which `canonical_steps` keeps a turn, given which neighbors are open.
constexpr direction_set forced_turns(moves rules, direction_set open) {
    const auto seen = [](direction_set set, int turn) -> unsigned { return turned(set, static_cast<unsigned>(-turn)); };
    const direction_set legal = legal_steps(rules, open);
    // Round a corner that may be cut the turn comes beside the wall; otherwise just past it.
    const unsigned turns = cuts_corners(rules) ? (seen(legal, 1) & ~seen(open, 2)) | (seen(legal, -1) & ~seen(open, -2))
                                               : (seen(open, 2) & ~seen(open, 3)) | (seen(open, -2) & ~seen(open, -3));
    return static_cast<direction_set>(straight_directions & seen(open, 4) & turns);
}

/// Calls `visit(direction)` for each of a set, last those that canonical ways take first. Open sets take the last of
/// equal entries first, so a search then follows a canonical way and not each of its side branches in turn.
template <class Visit>
LODESTAR_INLINE inline void each_direction(moves rules, unsigned set, Visit visit) {
    const unsigned sideways = set & (rules.diagonals == diagonals::never ? 0b0001'0001 : straight_directions);
    for (unsigned rest = sideways | (set ^ sideways) << 8; rest != 0; rest &= rest - 1)
        visit(static_cast<unsigned>(std::countr_zero(rest)) % 8);
}

constexpr cell bend_between(moves rules, cell from, cell to) {
    if (rules.diagonals == diagonals::never) return {from.x, to.y};
    return from + step_towards(from, to) * static_cast<int>(gaps_between(from, to).middle);
}

}  // namespace lodestar::detail
