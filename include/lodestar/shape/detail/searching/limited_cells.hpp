// Searches for the path of cells under a line whose own cost is limited.
#pragma once

#include <lodestar/shape/detail/ground.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Steps may be sqrt(2) times as long as the line that they follow. This rounds that up.
inline constexpr double steps_over_line = 1.5;

/// Steps also run on to the centres of the end cells.
inline double limit_for_cells(double limit, ticks at_ends) {
    return steps_over_line * limit + 2 * ticks_to_steps(at_ends);
}

/// Follows a search that ended in `cost_limit`. On terrain a line may only graze cells that steps pay for in full, so
/// the cost of steps rules no line out. Its length does, so this searches all the cells that a line within the limit
/// could reach on the cheapest ground. `unit` has the line's limit.
template <class Finder, class Land, class Node, class Options, class Path>
void search_past_limit(Finder& finder, const Land& land, Node start, Node goal, const Options& unit, Path& path) {
    if (path.status() != status::cost_limit || land.is_uniform()) return;
    const auto& world = true_map(finder.map());
    // Estimates are at the map's lowest cost, and a unit's prices may be lower still.
    const double step = ticks_to_steps(world.cheapest_step());
    const double longest =
        steps_over_line * *unit.max_cost * larger(1.0, step / ticks_to_steps(land.cheapest())) + 2 * step;
    if (!world.contains(start) || !world.contains(goal) || ticks_to_steps(world.estimate(start, goal)) > longest)
        return;

    const double reach = longest + step * 8 * (land.unit_size() + 1);  // allows for the cells beside the line
    Options in_reach = unit;
    in_reach.max_cost.reset();
    in_reach.closest = false;
    in_reach.can_enter = [&](Node at) {
        return ticks_to_steps(world.estimate(start, at)) + ticks_to_steps(world.estimate(at, goal)) <= reach &&
               (!unit.can_enter || unit.can_enter(at));
    };
    // One very cheap cell puts the whole map in reach, and a limit on cost must still limit the work. So allow a few
    // times the first search, and a few visits to each cell of a square as wide as the line may be long.
    const double side = smaller(*unit.max_cost / larger(1.0, step) + 16, 4096.0);
    const std::size_t most_work = 8 * finder.stats().work + static_cast<std::size_t>(8 * side * side);
    in_reach.max_work = smaller(most_work, unit.max_work.value_or(most_work));

    Path wider;
    finder.find(start, goal, wider, in_reach);
    // Leaving cells out must not change where an end snaps to.
    const bool is_whole = wider && wider.front() == start && wider.back() == goal;
    if (is_whole || wider.status() == status::cancelled) path = std::move(wider);
}

}  // namespace lodestar::detail
