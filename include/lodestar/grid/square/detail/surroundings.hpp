// Picks the steps that a search needs on a square world that has no tables, from the nine cells around it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/detail/step_filter.hpp>
#include <lodestar/grid/square/moves.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <array>
#include <cstdint>

namespace lodestar::detail {

/// What a cell's neighbors cost to enter, by direction, and last the cell itself.
using surroundings = std::array<ticks, 9>;

template <class Visit>
LODESTAR_INLINE inline void each_surrounding(bool corners, Visit visit) {
    const auto beside = [&](unsigned to) LODESTAR_INLINE { visit(to, directions[to]); };
    visit(8U, cell{}), beside(0), beside(2), beside(4), beside(6);
    if (corners) beside(1), beside(3), beside(5), beside(7);
}

/// Fills in `costs` from `entry(offset)`. False if one of them is a fault or a packed priced wall.
template <class Entry>
LODESTAR_INLINE inline bool read_surroundings(bool corners, Entry entry, surroundings& costs) {
    ticks faults = 0;
    each_surrounding(corners, [&](unsigned to, cell offset) LODESTAR_INLINE { faults |= costs[to] = entry(offset); });
    return faults >= 0;
}

/// Takes the marks off the priced walls among `costs`, and says in which directions they lie. Bit 8 is the cell itself.
LODESTAR_INLINE inline unsigned unmark_priced_walls(surroundings& costs) {
    unsigned walls = 0;
    for (unsigned to = 0; to < costs.size(); ++to) {
        const passage each = passage::unpacked(costs[to]);
        costs[to] = each.cost;
        walls |= unsigned{each.is_wall} << to;
    }
    return walls;
}

/// What a step costs, which decides how many can be left out.
enum class step_pricing : std::uint8_t { plain, by_cell, by_cell_and_more };

/// Calls `visit(to, cost)` for enough of the steps out of the search's cell to find every shortest cost.
/// `read(corners, costs)` works as `read_surroundings` does.
template <step_pricing Pricing, class World, class Search, class Read, class Visit>
LODESTAR_INLINE inline void each_useful_step(const World& world, const Search& search, Read read, Visit visit) {
    constexpr bool plain = Pricing == step_pricing::plain;
    constexpr bool whole = Pricing != step_pricing::by_cell_and_more;
    const cell at = search.at;
    const moves rules = world.lattice().rules();
    // Over costs, 4-way moves gain less from the canonical rule than the corners cost to read.
    const bool corners = plain || Search::counts_steps || rules.diagonals != diagonals::never;
    surroundings costs{};
    const bool sound = read(corners, costs);
    const unsigned priced_walls = plain || LODESTAR_USUALLY(sound) ? 0 : unmark_priced_walls(costs);
    direction_set open = 0;
    each_surrounding(corners, [&](unsigned to, cell) LODESTAR_INLINE {
        open |= static_cast<direction_set>(unsigned{costs[to] != 0} << to);
    });
    const auto is_even = [&] {
        bool even = corners && whole;
        for (unsigned to = 0; to < 8 && even; ++to) even = costs[to] == costs[8] || costs[to] == 0;
        return even;
    };
    unsigned chosen = legal_steps(rules, open, static_cast<direction_set>(open & ~priced_walls));
    // The canonical rule takes for granted that a cell which can be entered has no corners.
    if (priced_walls == 0 && (plain || Search::counts_steps || is_even())) {
        const cell parent = search.parent();
        const unsigned arrival = direction_of(at - parent);
        if (parent != at) chosen &= canonical_steps(rules, arrival, parent_exits(rules, arrival, open));
    } else if constexpr (indexed_graph<World>) {
        if (!Search::counts_steps)
            chosen &= improving_steps<false, whole>(world, search, [&](unsigned to) { return costs[to]; });
    }
    each_direction(rules, chosen, [&](unsigned to) LODESTAR_INLINE {
        const ticks cost = plain ? ticks_per_step : costs[to];
        visit(at + directions[to], LODESTAR_USUALLY(sound || cost > 0) ? world.lattice().step_cost(to, cost) : cost);
    });
}

}  // namespace lodestar::detail
