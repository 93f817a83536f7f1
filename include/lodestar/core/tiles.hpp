// Geometry that every tile world shares.
//
// A tile world is a graph over lattice nodes that also has:
//   entry(at)                         ticks to enter a cell; 0 for a wall or outside; negative for a fault
//   steps<Backward>(at, entry, visit) its edges out of (or into) `at`, were `entry` to give the cells' costs
//   cheapest_step(), estimate(a, b)   a consistent heuristic
// and perhaps separation(a, b), crow_flies(a, b), wrapped_to_map(at), covers(offset, size) and kind(at).
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/graph.hpp>

#include <cmath>
#include <optional>

namespace lodestar::detail {

/// No cell of any world lies further out, which leaves room to step and measure without overflow.
inline constexpr int max_coordinate = 1'000'000'000;

template <lattice_node Node>
constexpr bool is_in_range(Node at) {
    return longest_gap(at, Node{}) <= max_coordinate;
}

/// Whether a cell is a wall in itself. A cell that is closed only because a robot's radius reaches a wall is not.
template <tile_graph World>
bool is_solid(const World& world, node_t<World> at) {
    if constexpr (requires { world.is_solid(at); }) {
        return world.is_solid(at);
    } else {
        return world.entry(at) == 0;
    }
}

/// Whether each z of a voxel world is a floor of its own, which no body, range or snap reaches out of.
template <tile_graph World>
bool has_floors(const World& world) {
    if constexpr (requires { world.has_floors(); }) {
        return world.has_floors();
    } else {
        return false;
    }
}

/// The distance in cells as the crow flies.
template <tile_graph World>
double separation(const World& world, node_t<World> a, node_t<World> b) {
    if constexpr (requires { world.separation(a, b); }) {
        return world.separation(a, b);
    } else {
        return straight_line(a, b);
    }
}

/// The cost of the way on an empty map, taking no links. Unlike `estimate`, it says how near two cells look.
template <tile_graph World>
ticks crow_flies(const World& world, node_t<World> from, node_t<World> to) {
    if constexpr (requires { world.crow_flies(from, to); }) {
        return world.crow_flies(from, to);
    } else {
        return world.estimate(from, to);
    }
}

template <tile_graph World>
node_t<World> shifted(const World& world, node_t<World> at, node_t<World> offset) {
    if constexpr (requires { world.wrapped_to_map(at); }) {
        return world.wrapped_to_map(at + offset);
    } else {
        return at + offset;
    }
}

/// Calls `visit(offset)` over the box from `low` to `high` on every axis, until it returns false.
/// With `shell_only`, skips the inside.
template <lattice_node Node, class Visit>
void each_offset(int low, int high, bool shell_only, Visit visit) {
    Node offset;
    for (int axis = 0; axis < Node::dimensions; ++axis) offset[axis] = low;
    while (visit(offset)) {
        bool inside = shell_only && offset[0] == low && low < high;
        for (int axis = 1; axis < Node::dimensions; ++axis)
            inside = inside && offset[axis] > low && offset[axis] < high;
        if (inside) offset[0] = high - 1;
        int axis = 0;
        while (axis < Node::dimensions && offset[axis] == high) offset[axis++] = low;
        if (axis == Node::dimensions) return;
        ++offset[axis];
    }
}

/// Calls `visit(offset)`, until it returns false, for each cell of a unit from its position.
template <tile_graph World, class Visit>
void each_part(const World& world, int size, Visit visit) {
    constexpr bool centred = requires { world.covers(node_t<World>{}, size); };
    each_offset<node_t<World>>(centred ? 1 - size : 0, size - 1, false, [&](node_t<World> offset) {
        if constexpr (centred) {
            if (!world.covers(offset, size)) return true;
        }
        return visit(offset);
    });
}

/// Calls `visit(cell)`, until it returns false, for the cells that a unit at `at` covers (`sign` 1),
/// or for the positions from which it covers `at` (`sign` -1).
template <tile_graph World, class Visit>
void each_covered(const World& world, node_t<World> at, int size, int sign, Visit visit) {
    each_part(world, size, [&](node_t<World> offset) { return visit(detail::shifted(world, at, offset * sign)); });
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
    if constexpr (requires { world.each_adjacent(at, visit); }) {
        world.each_adjacent(at, visit);
    } else {
        each_step_around(world, at, visit);
    }
}

/// The cell within `radius` of `centre` that passes `is_wanted` and is nearest; the first in row order among equals.
template <tile_graph World, class Wanted>
std::optional<node_t<World>> nearest_cell(const World& world, node_t<World> centre, double radius, Wanted is_wanted) {
    std::optional<node_t<World>> best;
    if (!is_in_range(centre)) return best;
    for (int ring = 0; ring <= radius + 1e-9; ++ring) {
        each_offset<node_t<World>>(-ring, ring, true, [&](node_t<World> offset) {
            const node_t<World> at = detail::shifted(world, centre, offset);
            if (!is_wanted(at)) return true;
            const double away = detail::separation(world, centre, at);
            // The margin makes equal distances tie even where one of them has x87's extra precision.
            if (away <= radius + (best ? -1e-9 : 1e-9)) {
                best = at;
                radius = away;
            }
            return true;
        });
    }
    return best;
}

}  // namespace lodestar::detail
