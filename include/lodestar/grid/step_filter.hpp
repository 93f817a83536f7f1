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

/// The steps out of the search's cell that beat the label at their end. `cost(direction)` is what a neighbour costs
/// to enter, and `cost(8)` the cell itself. It also drops a diagonal whose end is reached more cheaply from a cell at
/// its side, which on terrain saves queueing most cells twice.
template <bool Backward, class World, class Search, class Cost>
LODESTAR_INLINE inline unsigned improving_steps(const World& world, const Search& search, Cost cost) {
    const std::ptrdiff_t row = world.width();
    const auto index = static_cast<std::ptrdiff_t>(search.id);
    if (!LODESTAR_USUALLY(index > row && search.id + static_cast<std::size_t>(row) + 1 < world.node_count()))
        return 0xFF;
    const auto filter = [&](auto read) LODESTAR_INLINE {
        const auto label = [&](unsigned to)
                               LODESTAR_INLINE { return read(index + directions[to].y * row + directions[to].x); };
        const auto step = [&](unsigned from, unsigned to)
                              LODESTAR_INLINE -> ticks { return cost(Backward ? from : to); };
        const std::array<ticks, 4> known{label(0), label(2), label(4), label(6)};
        const auto straight = [&](unsigned to)
                                  LODESTAR_INLINE { return unsigned{search.g + step(8, to) < known[to / 2]} << to; };
        const auto diagonal = [&](unsigned to) LODESTAR_INLINE {
            const unsigned next = (to + 1) % 8;
            const ticks by_side = smaller(known[to / 2] + step(to - 1, to), known[next / 2] + step(next, to));
            return unsigned{search.g + world.lattice().step_cost(1, step(8, to)) < smaller(label(to), by_side + 1)}
                   << to;
        };
        const unsigned straights = straight(0) | straight(2) | straight(4) | straight(6);
        if (world.lattice().rules().diagonals == diagonals::never) return straights;
        return straights | diagonal(1) | diagonal(3) | diagonal(5) | diagonal(7);
    };
    if (LODESTAR_USUALLY(search.nodes.is_flat()))
        return filter([&](std::ptrdiff_t id) { return search.nodes.flat_cost(id); });
    // Which ties are kept must not depend on the store.
    return filter([&](std::ptrdiff_t id) LODESTAR_NOINLINE { return search.nodes.cost(static_cast<node_id>(id)); });
}

/// Enough of a grid cell's exits for a search to find every shortest cost.
template <bool Backward, class Grid, class Search>
LODESTAR_INLINE inline unsigned useful_steps(const Grid& map, const Search& search) {
    const unsigned all = map.exits(search.id);
    if (map.tables().is_seam(search.id)) {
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

/// What a cell's neighbours cost to enter, by direction, and last the cell itself.
using surroundings = std::array<ticks, 9>;

/// Calls `visit(place, cell)` for each of a cell's `surroundings`, leaving out the corners unless they are wanted.
template <class Visit>
LODESTAR_INLINE inline void each_surrounding(cell at, bool corners, Visit visit) {
    const auto beside = [&](unsigned to) LODESTAR_INLINE { visit(to, at + directions[to]); };
    visit(8U, at), beside(0), beside(2), beside(4), beside(6);
    if (corners) beside(1), beside(3), beside(5), beside(7);
}

/// The same for any square world: calls `visit(to, cost)` for each. `read(corners, costs)` fills in the surroundings
/// and is false if one of them is a fault.
template <bool WallsOnly, class World, class Search, class Read, class Visit>
LODESTAR_INLINE inline void each_useful_step(const World& world, const Search& search, Read read, Visit visit) {
    const cell at = search.at;
    const moves rules = world.lattice().rules();
    // Over costs, 4-way moves gain less from the canonical rule than the corners cost to read.
    const bool corners = WallsOnly || rules.diagonals != diagonals::never;
    surroundings costs{};
    const bool sound = read(corners, costs);
    unsigned open = 0;
    each_surrounding(at, corners, [&](unsigned to, cell) LODESTAR_INLINE { open |= unsigned{costs[to] != 0} << to; });
    const auto is_even = [&] {
        bool even = corners;
        for (unsigned to = 0; to < 8 && even; ++to) even = costs[to] == costs[8] || costs[to] == 0;
        return even;
    };
    unsigned chosen = legal_steps(rules, static_cast<direction_set>(open));
    if (WallsOnly || is_even()) {
        const cell parent = search.parent();
        const unsigned arrival = direction_of(at - parent);
        if (parent != at)
            chosen &= canonical_steps(rules, arrival, parent_exits(rules, arrival, static_cast<direction_set>(open)));
    } else if constexpr (requires { search.nodes.is_flat(); }) {
        if (sound) chosen &= improving_steps<false>(world, search, [&](unsigned to) { return costs[to]; });
    }
    each_direction(rules, chosen, [&](unsigned to) LODESTAR_INLINE {
        const ticks cost = WallsOnly ? ticks_per_step : costs[to];
        visit(at + directions[to], LODESTAR_USUALLY(sound || cost > 0) ? world.lattice().step_cost(to, cost) : cost);
    });
}

/// A `read` for `each_useful_step`, one `entry(cell)` at a time.
template <class Entry>
LODESTAR_INLINE inline bool read_surroundings(cell at, bool corners, Entry entry, surroundings& costs) {
    ticks faults = 0;
    each_surrounding(at, corners, [&](unsigned to, cell other) LODESTAR_INLINE { faults |= costs[to] = entry(other); });
    return faults >= 0;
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
