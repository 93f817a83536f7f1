// Geometry that every tile world shares.
//
// A tile world is a graph over lattice nodes that also has:
//   entry(at)                         ticks to enter a cell; 0 for a wall or outside; negative for a fault
//   steps<Backward>(at, entry, visit) its edges out of (or into) `at`, were `entry` to give the cells' costs
//   cheapest_step(), estimate(a, b)   a consistent heuristic
//   measure<Formula>(a, b)            a named heuristic, scaled to the cheapest step
//   stored_precision()                how finely it keeps costs; and in 3D, has_floors()
// Each of these traits adds members:
//   is_hex       separation, covers
//   wraps        separation, wrapped_to_map, offset_between
//   has_kinds    kind
//   has_stored_map  stored_map
//   is_inflated  is_solid, each_closed_by
//   has_links    unobstructed_cost, each_adjacent, splits, large_unit_steps, each_linked_position, has_shortcuts,
//                estimate_version, links
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/heuristics.hpp>

#include <cstdint>

namespace lodestar {

/// A tile graph is a world of squares, hexes or voxels.
template <class Graph>
concept tile_graph = traits_of<Graph>
.is_tiled;

namespace detail {

/// No cell of any world lies further out, which leaves room to step and measure without overflow.
inline constexpr int max_coordinate = 1'000'000'000;

template <lattice_node Node>
constexpr bool is_in_range(Node at) {
    return longest_gap(at, Node{}) <= max_coordinate;
}

/// Distances that differ by less than this are equal, even where one of them has x87's extra precision.
inline constexpr double distance_margin = 1e-9;

template <lattice_node Node>
LODESTAR_INLINE constexpr gaps<ticks> gaps_between(Node a, Node b) {
    if constexpr (Node::dimensions == 2) {
        const auto& [a0, a1] = a;
        const auto& [b0, b1] = b;
        return sorted_gaps(gap(a0, b0), gap(a1, b1));
    } else {
        return sorted_gaps(gap(a[0], b[0]), gap(a[1], b[1]), gap(a[2], b[2]));
    }
}

/// What `entry` may give to `steps` in place of plain ticks, for a unit that can enter walls at a price.
struct passage {
    ticks cost = 0;
    bool is_wall = false;  ///< Whether it keeps its corners, though it can be entered.

    constexpr operator ticks() const { return cost; }

    /// As one number, for a cache of entries. A priced wall is negative, and far below every fault.
    constexpr ticks packed() const { return is_wall ? -cost : cost; }
    static constexpr passage unpacked(ticks number) {
        return number < -rounded_ticks(min_terrain_cost / 2) ? passage{-number, true} : passage{number, false};
    }
};

/// Whether a diagonal step may pass beside a cell.
constexpr bool has_no_corners(ticks cell_entry) { return cell_entry != 0; }
constexpr bool has_no_corners(passage cell_entry) { return cell_entry.cost != 0 && !cell_entry.is_wall; }

/// Whether a cost is a whole number of 64ths of a step, which ticks hold exactly, and its diagonal too.
constexpr bool is_exact_cost(ticks cost) { return cost % (ticks_per_step / 64) == 0; }

enum class cost_precision : std::uint8_t { exact, nearest_tick, twelve_bits };

/// Whether a cell is a wall in itself. A cell that is closed only because a robot's radius reaches a wall is not.
template <tile_graph World>
bool is_solid(const World& world, node_t<World> at) {
    if constexpr (traits_of<World>.is_inflated) {
        return world.is_solid(at);
    } else {
        return world.entry(at) == 0;
    }
}

/// Calls `visit(cell)` for each cell that a wall at `at` closes: itself, and any from which a robot's radius reaches
/// it.
template <class World, class Visit>
void each_closed_by(const World& world, const node_t<World>& at, Visit visit) {
    if constexpr (traits_of<World>.is_inflated) {
        world.each_closed_by(at, visit);
    } else {
        visit(at);
    }
}

/// Whether each z of a voxel world is a floor of its own, which no body, range or snap reaches out of.
template <tile_graph World>
bool has_floors(const World& world) {
    if constexpr (node_t<World>::dimensions == 3) {
        return world.has_floors();
    } else {
        return false;
    }
}

template <tile_graph World>
int spanned_axes(const World& world) {
    return detail::has_floors(world) ? 2 : node_t<World>::dimensions;
}

template <tile_graph World>
std::int64_t floors_between(const World& world, node_t<World> a, node_t<World> b) {
    constexpr int last = node_t<World>::dimensions - 1;
    return detail::has_floors(world) ? gap(a[last], b[last]) : 0;
}

/// Returns the straight-line distance in cells; on hexes, the number of steps.
template <tile_graph World>
double separation(const World& world, node_t<World> a, node_t<World> b) {
    if constexpr (traits_of<World>.is_hex || traits_of<World>.wraps) {
        return world.separation(a, b);
    } else {
        return straight_line(a, b);
    }
}

/// Returns the cost of the path on an empty map. Unlike `estimate`, it takes no links.
template <tile_graph World>
ticks unobstructed_cost(const World& world, node_t<World> from, node_t<World> to) {
    if constexpr (traits_of<World>.has_links) {
        return world.unobstructed_cost(from, to);
    } else {
        return world.estimate(from, to);
    }
}

template <tile_graph World>
node_t<World> shifted(const World& world, node_t<World> at, node_t<World> offset) {
    if constexpr (traits_of<World>.wraps) {
        return world.wrapped_to_map(at + offset);
    } else {
        return at + offset;
    }
}

template <tile_graph World>
node_t<World> offset_between(const World& world, node_t<World> from, node_t<World> to) {
    if constexpr (traits_of<World>.wraps) {
        return world.offset_between(from, to);
    } else {
        return to - from;
    }
}

/// Calls `visit(offset)` over the box from `low` to `high` on the first `axes` axes; with `shell_only`, over its
/// surface. Stops and returns false as soon as `visit` does.
template <lattice_node Node, class Visit>
bool each_offset(int low, int high, bool shell_only, Visit visit, int axes = Node::dimensions) {
    Node offset;
    for (int axis = 0; axis < axes; ++axis) offset[axis] = low;
    while (visit(offset)) {
        bool inside = shell_only && offset[0] == low && low < high;
        for (int axis = 1; axis < axes; ++axis) inside = inside && offset[axis] > low && offset[axis] < high;
        if (inside) offset[0] = high - 1;
        int axis = 0;
        while (axis < axes && offset[axis] == high) offset[axis++] = low;
        if (axis == axes) return true;
        ++offset[axis];
    }
    return false;
}

/// Does the same for the offset of each cell of a unit from its position.
template <tile_graph World, class Visit>
bool each_part(const World& world, int size, Visit visit) {
    const auto part = [&](node_t<World> offset) {
        if constexpr (traits_of<World>.is_hex) {
            if (!world.covers(offset, size)) return true;
        }
        return visit(offset);
    };
    return each_offset<node_t<World>>(traits_of<World>.is_hex ? 1 - size : 0, size - 1, false, part,
                                      spanned_axes(world));
}

/// Does the same for the cells that a unit at `at` covers (`sign` 1), or the positions that cover `at` (`sign` -1).
template <tile_graph World, class Visit>
bool each_covered(const World& world, node_t<World> at, int size, int sign, Visit visit) {
    return each_part(world, size,
                     [&](node_t<World> offset) { return visit(detail::shifted(world, at, offset * sign)); });
}

/// No estimate between a unit's position and one of its cells is over this.
template <tile_graph World>
ticks body_span(const World& world, int size) {
    return (size - 1) * (traits_of<World>.is_hex ? 1 : spanned_axes(world)) * world.cheapest_step();
}

/// No estimate to a cell from a unit within `range` of it is over this, where a straight step costs `step`.
template <tile_graph World>
ticks range_span(const World& world, double range, int size, ticks step) {
    // No estimate is over the Manhattan distance, nor that over sqrt(dimensions) times the straight line.
    const ticks body = body_span(world, size) / world.cheapest_step() * step;
    return clamp_cost<ticks>(range * static_cast<double>(step) * (node_t<World>::dimensions == 2 ? 1.42 : 1.74) +
                             static_cast<double>(body));
}

template <bool Backward, tile_graph World, class Entry, class Visit>
LODESTAR_INLINE inline void body_steps(const World& world, node_t<World> at, int size, Entry entry, Visit visit) {
    if constexpr (traits_of<World>.has_links) {
        if (size > 1) return world.template large_unit_steps<Backward>(at, size, entry, visit);
    }
    world.template steps<Backward>(at, entry, visit);
}

/// Calls `visit` for `at` and for each cell one step from it if there were no walls.
template <tile_graph World, class Visit>
void each_step_around(const World& world, node_t<World> at, Visit visit) {
    visit(at);
    world.template steps<false>(
        at, [&](node_t<World> to) { return world.contains(to) ? ticks_per_step : 0; },
        [&](node_t<World> to, ticks /*cost*/) { visit(to); });
}

/// Calls `visit` for every cell whose edges may depend on `at`, links into it included.
template <tile_graph World, class Visit>
void each_around(const World& world, node_t<World> at, Visit visit) {
    if (!world.contains(at)) return;
    if constexpr (traits_of<World>.has_links) {
        world.each_adjacent(at, visit);
    } else {
        each_step_around(world, at, visit);
    }
}

/// Of the cells that a square or cubic unit at `at` covers, the nearest to `goal`.
template <tile_graph World>
node_t<World> nearest_part(const World& world, node_t<World> at, int size, node_t<World> goal) {
    using node = node_t<World>;
    const node ahead = detail::offset_between(world, at, goal);
    node offset;
    for (int axis = 0; axis < spanned_axes(world); ++axis) offset[axis] = larger(0, smaller(ahead[axis], size - 1));
    if constexpr (traits_of<World>.wraps) {
        // The body's far end may be nearer, by the other way round the map.
        node last;
        for (int axis = 0; axis < spanned_axes(world); ++axis) last[axis] = size - 1;
        const node round = detail::offset_between(world, detail::shifted(world, at, last), goal) + last;
        for (int axis = 0; axis < spanned_axes(world); ++axis) {
            const int other = larger(0, smaller(round[axis], size - 1));
            if (gap(round[axis], other) < gap(ahead[axis], offset[axis])) offset[axis] = other;
        }
    }
    return detail::shifted(world, at, offset);
}

template <tile_graph World, class Number, class Measure>
Number measure_from_body(const World& world, node_t<World> at, int size, node_t<World> goal, Number step,
                         Measure measure) {
    if (size == 1) return measure(at, goal);
    if constexpr (traits_of<World>.is_hex) {
        return larger<Number>(0, measure(at, goal) - (size - 1) * step);
    } else {
        return measure(nearest_part(world, at, size, goal), goal);
    }
}

template <tile_graph World>
double body_separation(const World& world, node_t<World> at, int size, node_t<World> goal) {
    return measure_from_body(world, at, size, goal, 1.0,
                             [&](node_t<World> a, node_t<World> b) { return detail::separation(world, a, b); });
}

/// Orders positions by how near to `goal` a unit looks from them. Any cell on a nearer floor comes first.
template <tile_graph World>
ticks distance_to_goal(const World& world, node_t<World> at, int size, node_t<World> goal) {
    const auto unobstructed = [&](node_t<World> a, node_t<World> b) { return detail::unobstructed_cost(world, a, b); };
    const ticks direct = measure_from_body(world, at, size, goal, world.cheapest_step(), unobstructed);
    if (!detail::has_floors(world)) return direct;
    constexpr ticks per_floor = ticks{1} << 50;
    return smaller<ticks>(floors_between(world, at, goal), 4096) * per_floor + smaller(direct, per_floor - 1);
}

/// Calls `visit(position, distance)` for each position, in the map or not, from which a unit is within `radius` of
/// `goal`. It goes outwards in rings, and `visit` may shrink `radius` on the way.
template <tile_graph World, class Visit>
void each_position_near(const World& world, node_t<World> goal, int size, const double& radius, Visit visit) {
    if (!is_in_range(goal)) return;
    const auto position = [&](node_t<World> offset) {
        const node_t<World> at = detail::shifted(world, goal, offset);
        const double away = body_separation(world, at, size, goal);
        if (away <= radius + distance_margin) visit(at, away);
        return true;
    };
    for (int ring = 0; ring <= radius + distance_margin; ++ring) {
        const int high = ring + (traits_of<World>.is_hex ? size - 1 : 0);
        each_offset<node_t<World>>(1 - size - ring, high, ring > 0, position, spanned_axes(world));
    }
}

/// Updates `nearest`, a list of positions that are all `radius` from some goal, with those near this `goal` that
/// pass `is_wanted`. Nearer ones replace the list and shrink `radius`; equally near ones join it.
template <tile_graph World, class Wanted>
void keep_nearest(const World& world, node_t<World> goal, int size, double& radius, vector<node_t<World>>& nearest,
                  Wanted is_wanted) {
    each_position_near(world, goal, size, radius, [&](node_t<World> at, double away) {
        if (!is_wanted(at)) return;
        if (away < radius - distance_margin) {
            nearest.clear();
            radius = away;
        }
        nearest.push_back(at);
    });
}

}  // namespace detail
}  // namespace lodestar
