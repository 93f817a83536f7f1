// Picks, without a branch, those of a cell's eight steps that can improve on what a search already knows.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/moves.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// The steps from the cell at `index`, reached for `g`, that beat their end's `label(index)`. It reads all eight
/// neighbours, so the cell must not be at the very top or bottom. `cost(from, to)` prices a straight step.
/// With `DropDoomed` it also drops a diagonal whose end is reached more cheaply from a cell at its side, which on
/// terrain saves queueing most cells twice.
template <bool DropDoomed, class Label, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(moves rules, std::ptrdiff_t index, std::ptrdiff_t width, ticks g,
                                                Label label, Cost cost) {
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
        const bool diagonal = g + diagonal_ticks(rules, cost(index, corner)) < to_beat;
        return (unsigned{straight} + 2 * unsigned{diagonal}) << 2 * a;
    };
    return quadrant(0) | quadrant(1) | quadrant(2) | quadrant(3);
}

}  // namespace lodestar::detail
