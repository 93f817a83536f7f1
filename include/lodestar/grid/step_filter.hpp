// Picks, without a branch, those of a cell's eight steps that a search needs to take.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/canonical.hpp>
#include <lodestar/grid/moves.hpp>
#include <lodestar/grid/stop_planes.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// The steps from the cell at `index`, reached for `g`, that beat their end's `label(index)`. It reads all eight
/// neighbours, so the cell must not be at the very top or bottom. `cost(from, to)` prices a straight step.
/// With `DropDoomed` it also drops a diagonal whose end is reached more cheaply from a cell at its side, which on
/// terrain saves queueing most cells twice.
template <bool DropDoomed, class Label, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(const square_lattice& lattice, std::ptrdiff_t index,
                                                std::ptrdiff_t width, ticks g, Label label, Cost cost) {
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
        const bool diagonal = g + lattice.step_cost(1, cost(index, corner)) < to_beat;
        return (unsigned{straight} + 2 * unsigned{diagonal}) << 2 * a;
    };
    return quadrant(0) | quadrant(1) | quadrant(2) | quadrant(3);
}

/// All the steps that can improve a search's labels on a grid, and perhaps more.
template <bool DropDoomed, bool Backward, class Grid, class Search>
LODESTAR_INLINE inline unsigned promising_steps(const Grid& map, const Search& search) {
    const auto row = static_cast<node_id>(map.width());
    if (!LODESTAR_USUALLY(search.id > row && search.id + row + 1 < map.cells().size())) return 0xFF;
    const auto filter = [&](auto label, auto price) LODESTAR_INLINE {
        const auto step = [&](std::ptrdiff_t from, std::ptrdiff_t to) -> ticks { return price(Backward ? from : to); };
        return improving_steps<DropDoomed>(map.lattice(), static_cast<std::ptrdiff_t>(search.id), map.width(), search.g,
                                           label, step);
    };
    const auto flat = [&](std::ptrdiff_t index) { return search.nodes.flat_cost(index); };
    if (LODESTAR_USUALLY(search.nodes.is_flat() && map.cells().has_costs())) {
        return filter(flat, [costs = map.cells().costs()](std::ptrdiff_t index) { return costs[index]; });
    }
    if constexpr (DropDoomed) {
        // Which ties are kept must not depend on the store.
        return filter([&](std::ptrdiff_t index)
                          LODESTAR_NOINLINE { return search.nodes.cost(static_cast<node_id>(index)); },
                      [&](std::ptrdiff_t index) { return map.cells().cost(static_cast<node_id>(index)); });
    } else {
        return search.nodes.is_flat() ? filter(flat, [](std::ptrdiff_t) { return ticks_per_step; }) : 0xFF;
    }
}

/// Enough of a cell's exits for a search to find every shortest cost.
template <bool Backward, class Grid, class Search>
LODESTAR_INLINE inline unsigned useful_steps(const Grid& map, const Search& search) {
    const unsigned all = map.exits(search.id);
    if (map.tables().is_seam(search.id)) return all & promising_steps<true, Backward>(map, search);
    const cell parent = search.parent();
    if (parent == search.at) return all;
    return all & canonical_steps(map.moves(), direction_of(search.at - parent), map.exits(parent));
}

/// For a search that only labels cells: over even ground a straight run has one way on until it stops, so its cells
/// are labelled here and only its end is queued. Returns the steps of `chosen` that are left to take.
template <class Grid, class Search>
LODESTAR_INLINE inline unsigned label_straight_runs(const Grid& map, const Search& search, unsigned chosen) {
    // Runs get ahead of the search and may be overwritten, so they are kept short.
    constexpr int longest = 33;
    if (map.tables().is_seam(search.id)) return chosen;
    const unsigned runs = chosen & (map.moves().diagonals == diagonals::never ? 0b0001'0001 : straight_directions);
    for (unsigned rest = runs; rest != 0; rest &= rest - 1) {
        const auto direction = static_cast<unsigned>(std::countr_zero(rest));
        const auto run = stop_planes::scanner{map.stops()}(map.stops().plane(direction).bit(search.at), longest);
        const bool goes_on = run.open || run.steps > longest;
        search.label_run(directions[direction], smaller(run.steps - !run.open, longest), map.cells().cost(search.id),
                         goes_on);
    }
    return chosen & ~runs;
}

}  // namespace lodestar::detail
