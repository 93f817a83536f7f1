// Crosses the even ground of a map of bytes without queueing each cell.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/detail/step_filter.hpp>

#include <cstddef>

namespace lodestar::detail {

/// Whether a byte and those at `side` either way from it are all `value`.
LODESTAR_INLINE inline bool three_are(unsigned char value, const unsigned char* middle, std::ptrdiff_t side) {
    return ((middle[-side] ^ value) | (*middle ^ value) | (middle[side] ^ value)) == 0;
}

/// Whether a byte equals its eight neighbors.
LODESTAR_INLINE inline bool is_even_around(const unsigned char* middle, std::ptrdiff_t row) {
    return three_are(*middle, middle, 1) && three_are(*middle, middle - row, 1) && three_are(*middle, middle + row, 1);
}

/// Expands the search's cell, whose byte `here` is even all around and costs `step`. A cell that is entered by a
/// straight step and is even all around has one canonical way on, so it is labelled and passed at once. A run ends at
/// other ground or at the goal, and is kept short because it gets ahead of the search and may be overwritten.
template <class Search, class Visit>
LODESTAR_INLINE inline void expand_even_cell(const Search& search, const unsigned char* here, ticks step, Visit visit) {
    constexpr int longest = 8;
    const auto& world = search.world;
    const cell at = search.at;
    const cell parent = search.parent();
    const unsigned chosen = parent == at ? 0xFF : canonical_steps(moves{}, direction_of(at - parent), 0xFF);
    each_direction(moves{}, chosen, [&](unsigned to) LODESTAR_INLINE {
        const cell along = directions[to];
        if (to % 2 != 0) return visit(at + along, world.lattice().step_cost(to, step));
        const std::ptrdiff_t row = world.width();
        const std::ptrdiff_t ahead = along.y * row + along.x;
        const std::ptrdiff_t side = along.x == 0 ? 1 : row;
        int count = 1;
        while (count < longest && world.contains(at + along * (count + 1)) &&
               !search.goal.is_goal(at + along * count) && three_are(*here, here + ahead * (count + 1), side))
            ++count;
        label_run(search, along, count, step, true);
    });
}

}  // namespace lodestar::detail
