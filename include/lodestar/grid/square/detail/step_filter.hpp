// Picks, without a branch, those of a cell's eight steps that a search needs to take.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <bit>
#include <cstddef>

namespace lodestar::detail {

/// The steps out of the search's cell that beat the label at their end. `cost(direction)` is what a neighbor costs
/// to enter, and `cost(8)` the cell itself. If those are the whole of each step's cost, it also drops a diagonal whose
/// end is reached more cheaply from a cell at its side, which on terrain saves queueing most cells twice.
template <bool Backward, bool WholeCosts = true, class World, class Search, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(const World& world, const Search& search, Cost cost) {
    const auto row = static_cast<node_id>(world.width());
    if (LODESTAR_RARELY(search.id <= row || search.id + row + 1 >= world.node_count())) return 0xFF;
    const bool corners = world.lattice().rules().diagonals != diagonals::never;
    const auto offset = [&](unsigned to) LODESTAR_INLINE {
        return directions[to].y * std::ptrdiff_t{world.width()} + directions[to].x;
    };
    scratch_array<ticks, 8> labels;
    if (LODESTAR_USUALLY(search.nodes.is_flat())) {
        const auto read = [&](auto... to) LODESTAR_INLINE {
            ((labels[to] = search.nodes.flat_cost(static_cast<std::ptrdiff_t>(search.id) + offset(to))), ...);
        };
        read(0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U);
    } else {
        for (unsigned to = 0; to < 8; to += corners ? 1 : 2)
            labels[to] = search.nodes.hashed_cost(search.id + static_cast<node_id>(offset(to)));
    }
    const auto step = [&](unsigned from, unsigned to) LODESTAR_INLINE -> ticks { return cost(Backward ? from : to); };
    const auto straight = [&](unsigned to)
                              LODESTAR_INLINE { return unsigned{search.g + step(8, to) < labels[to]} << to; };
    const auto diagonal = [&](unsigned to) LODESTAR_INLINE {
        const unsigned next = (to + 1) % 8;
        const ticks by_side = smaller(labels[to - 1] + step(to - 1, to), labels[next] + step(next, to));
        const ticks to_beat = WholeCosts ? smaller(labels[to], by_side + 1) : labels[to];
        return unsigned{search.g + world.lattice().step_cost(1, step(8, to)) < to_beat} << to;
    };
    const unsigned straights = straight(0) | straight(2) | straight(4) | straight(6);
    return corners ? straights | diagonal(1) | diagonal(3) | diagonal(5) | diagonal(7) : straights;
}

/// Enough of a grid cell's exits for a search to find every shortest cost.
template <bool Backward, class Grid, class Search>
LODESTAR_INLINE inline unsigned useful_steps(const Grid& map, const Search& search) {
    const unsigned all = map.exits(search.id);
    if (!Search::counts_steps && map.tables().is_seam(search.id)) {
        const auto* const costs = map.cells().costs() + search.id;
        const std::ptrdiff_t row = map.width();
        return all & improving_steps<Backward>(map, search, [&](unsigned to) LODESTAR_INLINE {
                   return to == 8 ? *costs : costs[directions[to].y * row + directions[to].x];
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
