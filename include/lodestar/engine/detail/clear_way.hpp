// The canonical way between two cells of a grid, when nothing stands in it.
#pragma once

#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/grid.hpp>

namespace lodestar::detail {

inline bool is_clear_line(const grid& map, cell from, cell to, ticks ground) {
    const cell along = step_towards(from, to);
    const unsigned direction = direction_of(along);
    for (auto left = static_cast<int>(longest_gap(from, to)); left > 0;) {
        stop_planes::run run{0, has(map.exits(from), direction)};
        if (direction % 2 == 0) run = map.stops().run_from(from, direction, left);
        if (run.passed < left && run.open == 0) return false;
        // A run stops before the cost can change, so its last cell speaks for all of it.
        from = from + along * smaller(run.passed + 1, left);
        if (map.cells().cost(map.index_of(from)) != ground) return false;
        left -= run.passed + 1;
    }
    return true;
}

/// Whether the canonical way is open, and all of the same ground as its end. On the cheapest ground no path is shorter.
inline bool is_clear_way(const grid& map, cell from, cell to) {
    const cell bend = bend_between(map.moves(), from, to);
    const ticks ground = map.entry(to);
    return is_clear_line(map, from, bend, ground) && is_clear_line(map, bend, to, ground);
}

}  // namespace lodestar::detail
