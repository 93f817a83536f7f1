// Picks, without a branch, those of a cell's eight steps that a search needs to take.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/moves.hpp>

#include <array>
#include <bit>
#include <cstddef>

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

/// The steps from the cell at `index`, reached for `g`, that beat their end's `label(index)`. It reads all eight
/// neighbours, so the cell must not be at the very top or bottom. `cost(from, to)` prices a straight step.
/// With `DropDoomed` it also drops a diagonal whose end is reached more cheaply from a cell at its side, which on
/// terrain saves queueing most cells twice.
template <bool DropDoomed, class Label, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(ticks diagonal_excess, std::ptrdiff_t index, std::ptrdiff_t width,
                                                ticks g, Label label, Cost cost) {
    const std::array<std::ptrdiff_t, 4> sides{index + 1, index + width, index - 1, index - width};
    const std::array<ticks, 4> known{label(sides[0]), label(sides[1]), label(sides[2]), label(sides[3])};
    const auto quadrant = [&](std::size_t a) LODESTAR_INLINE {
        const std::size_t b = (a + 1) % 4;
        const std::ptrdiff_t corner = sides[a] + sides[b] - index;
        ticks to_beat = label(corner);
        if constexpr (DropDoomed) {
            const ticks by_side = smaller(known[a] + cost(sides[a], corner), known[b] + cost(sides[b], corner));
            to_beat = smaller(to_beat, by_side + 1);
        }
        const bool straight = g + cost(index, sides[a]) < known[a];
        const bool diagonal = g + times_one_plus(cost(index, corner), diagonal_excess) < to_beat;
        return (unsigned{straight} + 2 * unsigned{diagonal}) << 2 * a;
    };
    return quadrant(0) | quadrant(1) | quadrant(2) | quadrant(3);
}

}  // namespace lodestar::detail
