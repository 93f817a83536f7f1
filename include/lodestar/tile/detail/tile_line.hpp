// Walks the cells under a straight line between two cell centres, on any lattice.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

template <class Node>
struct line_legs {
    std::array<Node, 3> step{};
    std::array<std::int64_t, 3> count{};
};

template <tile_graph World>
line_legs<node_t<World>> legs_of(node_t<World> offset) {
    using node = node_t<World>;
    line_legs<node> legs;
    for (int axis = 0; axis < node::dimensions; ++axis) {
        const auto leg = static_cast<std::size_t>(axis);
        legs.step[leg][axis] = offset[axis] < 0 ? -1 : 1;
        legs.count[leg] = gap(offset[axis], 0);
    }
    if (traits_of<World>.is_hex && (offset[0] < 0) != (offset[1] < 0)) {
        // Hexes have a third pair of sides, between the two axes.
        legs.step[2] = legs.step[0] + legs.step[1];
        legs.count[2] = smaller(legs.count[0], legs.count[1]);
        legs.count[0] -= legs.count[2];
        legs.count[1] -= legs.count[2];
    }
    return legs;
}

/// Whether the steps in the set `sides` can be taken from `at` in some order.
template <tile_graph World, class Passable>
bool can_cross(const World& world, node_t<World> at, const line_legs<node_t<World>>& legs, unsigned sides,
               Passable is_passable) {
    using node = node_t<World>;
    for (unsigned leg = 0; leg < 3; ++leg) {
        if ((sides >> leg & 1) == 0) continue;
        const node next = detail::shifted(world, at, legs.step[leg]);
        if (!is_passable(next)) continue;
        bool joined = false;  // a thin wall may stand between them
        world.template steps<false>(
            at, [&](node to) { return to == next ? ticks_per_step : 0; }, [&](node, ticks) { joined = true; });
        if (joined && can_cross(world, next, legs, sides & ~(1U << leg), is_passable)) return true;
    }
    return sides == 0;
}

/// Whether a square map has the diagonal step in the set `sides`, or would have if it allowed diagonals.
template <tile_graph World, class Passable>
bool can_step_across(const World& world, node_t<World> at, const line_legs<node_t<World>>& legs, Passable is_passable) {
    using node = node_t<World>;
    const node next = detail::shifted(world, at, legs.step[0] + legs.step[1]);
    unsigned steps = 0;
    bool is_joined = false;
    world.template steps<false>(
        at, [&](node to) { return is_passable(to) ? ticks_per_step : 0; },
        [&](node to, ticks /*cost*/) {
            is_joined |= to == next;
            steps += unsigned{to == detail::shifted(world, at, legs.step[0]) ||
                              to == detail::shifted(world, at, legs.step[1])};
        });
    return is_joined || (steps == 2 && can_cross(world, at, legs, 3, is_passable));
}

/// Says how a line may run exactly through a corner of square cells.
enum class corners : bool { either_way_round, as_steps_do };

/// Whether the line from `from` to `from + offset` enters only cells that pass `is_passable`, by steps that the world
/// allows.
template <tile_graph World, class Passable>
bool is_clear_tile_line(const World& world, node_t<World> from, node_t<World> offset, Passable is_passable,
                        corners rule = corners::either_way_round) {
    const line_legs<node_t<World>> legs = legs_of<World>(offset);
    std::array<std::int64_t, 3> taken{};
    for (;;) {
        // A leg's next step falls at (2 * taken + 1) / (2 * count) of the way.
        unsigned sides = 0;
        unsigned first = 0;
        for (unsigned leg = 0; leg < 3; ++leg) {
            if (taken[leg] == legs.count[leg]) continue;
            const std::int64_t delay =
                (2 * taken[leg] + 1) * legs.count[first] - (2 * taken[first] + 1) * legs.count[leg];
            if (sides == 0 || delay < 0) {
                first = leg;
                sides = 1U << leg;
            } else if (delay == 0) {
                sides |= 1U << leg;
            }
        }
        if (sides == 0) return true;
        const bool is_diagonal = sides == 3 && rule == corners::as_steps_do && !traits_of<World>.is_hex;
        if (is_diagonal ? !can_step_across(world, from, legs, is_passable)
                        : !can_cross(world, from, legs, sides, is_passable))
            return false;
        for (unsigned leg = 0; leg < 3; ++leg) {
            if ((sides >> leg & 1) == 0) continue;
            from = detail::shifted(world, from, legs.step[leg]);
            ++taken[leg];
        }
    }
}

}  // namespace lodestar::detail
