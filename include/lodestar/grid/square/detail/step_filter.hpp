// Picks, without a branch, those of a cell's eight steps that a search needs to take.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <bit>
#include <cstddef>

namespace lodestar::detail {

/// What a step adds to the index of a cell, where a row has `row` cells.
LODESTAR_INLINE constexpr std::ptrdiff_t index_offset(unsigned direction, std::ptrdiff_t row) {
    return directions[direction].y * row + directions[direction].x;
}

/// The steps out of the search's cell that beat the label at their end. `cost(direction)` is what a neighbor costs
/// to enter, and `cost(8)` the cell itself. If those are the whole of each step's cost, it also drops a diagonal whose
/// end is reached more cheaply from a cell at its side, which on terrain saves queueing most cells twice.
template <bool Backward, bool WholeCosts = true, class World, class Search, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(const World& world, const Search& search, Cost cost) {
    const std::ptrdiff_t row = world.width();
    const auto id = static_cast<std::ptrdiff_t>(search.id);
    const auto margin = static_cast<node_id>(row);
    if (LODESTAR_RARELY(search.id <= margin || search.id + margin + 1 >= world.node_count())) return 0xFF;
    const auto& lattice = world.lattice();
    const bool corners = lattice.rules().diagonals != diagonals::never;
    const auto& nodes = search.nodes;
    plain_array<ticks, 8> labels;
    if (LODESTAR_USUALLY(nodes.is_flat())) {
        LODESTAR_UNROLL
        for (unsigned to = 0; to < 8; ++to) labels[to] = nodes.flat_cost(id + index_offset(to, row));
    } else {
        for (unsigned to = 0; to < 8; to += corners ? 1 : 2)
            labels[to] = nodes.hashed_cost(search.id + static_cast<node_id>(index_offset(to, row)));
    }
    unsigned improving = 0;
    LODESTAR_UNROLL
    for (unsigned to = 0; to < 8; to += 2) improving += unsigned{search.g + cost(Backward ? 8 : to) < labels[to]} << to;
    if (!corners) return improving;
    LODESTAR_UNROLL
    for (unsigned to = 1; to < 8; to += 2) {
        const unsigned next = (to + 1) % 8;
        const ticks step = cost(Backward ? 8 : to);
        const ticks by_side = Backward ? smaller(labels[next] + cost(next), labels[to - 1] + cost(to - 1))
                                       : smaller(labels[to - 1], labels[next]) + step;
        const ticks to_beat = WholeCosts ? smaller(labels[to], by_side + 1) : labels[to];
        improving += unsigned{search.g + lattice.step_cost(1, step) < to_beat} << to;
    }
    return improving;
}

/// Enough of a grid cell's exits for a search to find every shortest cost.
template <bool Backward, class Grid, class Search>
LODESTAR_INLINE inline unsigned useful_steps(const Grid& map, const Search& search) {
    const unsigned all = map.exits(search.id);
    if (!Search::counts_steps && map.tables().is_seam(search.id)) {
        const auto* const costs = map.cells().costs() + search.id;
        const std::ptrdiff_t row = map.width();
        return all & improving_steps<Backward>(map, search, [=](unsigned to) LODESTAR_INLINE {
                   return to == 8 ? *costs : costs[index_offset(to, row)];
               });
    }
    const cell parent = search.parent();
    if (parent == search.at) return all;
    return all & canonical_steps(map.moves(), direction_of(search.at - parent), map.exits(parent));
}

/// Labels up to `count` cells in a line from the search's cell while they improve, and perhaps queues the last.
template <class Search>
LODESTAR_INLINE inline void label_run(const Search& search, cell along, int count, ticks step, bool queues_last) {
    const node_id stride = search.nodes.id_of(search.world, search.at + along) - search.id;
    node_id id = search.id;
    cell at = search.at;
    for (ticks g = search.g; count > 0 && search.loop.admits(g, step); --count) {
        id += stride, at = at + along, g += step;
        if (!search.nodes.improves(id, g)) return;
        if (count == 1 && queues_last) return search.loop.reach({id, at, g}, id - stride, at - along, search.goal);
        search.nodes.set(id, at, g, id - stride, at - along);
    }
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
        const auto [passed, open] = map.stops().run_from(search.at, direction, longest);
        label_run(search, directions[direction], smaller(passed + static_cast<int>(open), longest),
                  map.cells().cost(search.id), open != 0 || passed >= longest);
    }
    return chosen & ~runs;
}

}  // namespace lodestar::detail
