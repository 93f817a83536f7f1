// Which way a unit in a flow field should head: straight for its goal if it can, and otherwise along the field.
#pragma once

#include <lodestar/field/flow_field.hpp>
#include <lodestar/shape/detail/line_maker.hpp>

#include <optional>

namespace lodestar {

struct heading {
    point direction;  ///< A unit vector towards `target`, or zero once the unit is there.
    point target;     ///< Where the unit's centre is at its goal if that is in sight, or else after its next step.
    bool in_sight = false;  ///< Whether `target` is the goal.
};

namespace detail {

/// Whether the straight line to `goal` fits the unit's body and costs no more than the field's own way there.
template <class Graph, class Maker>
bool can_go_straight(const flow_field<Graph>& field, Maker& maker, point from, cell goal) {
    auto& land = maker.land;
    if (land.may_break_walls()) land.keep_breaches(vector<cell>{});
    if (!body_fits(land, from, centre_of(goal), maker.shape)) return false;
    if (land.is_uniform() || cell_at(from) == goal) return true;
    const double straight = land.cost(from, centre_of(goal));
    land.keep_breaches(std::nullopt);
    // The field's way is priced as a line too, since a step pays for the cell that it enters and a line for both
    // halves.
    double by_steps = 0;
    for (cell at = cell_at(from); at != goal;) {
        at = *field.next(at);
        by_steps += land.cost(std::exchange(from, centre_of(at)), centre_of(at));
    }
    return straight <= by_steps * (1 + 1e-9);
}

}  // namespace detail

/// Returns the way to head for a unit whose centre is `at`, or nothing where the field has no step. The unit goes
/// straight for its goal if its body, of the field's `unit_size` and this `radius`, clears every wall on the map as it
/// is now, and the line costs no more than the field's steps. Otherwise it heads for its next cell, as it does while
/// the field is in progress, under an `extra_cost`, or with a bad radius. It needs a square world without links or
/// wrapping, and takes time in proportion to the way.
template <class Graph>
[[nodiscard]] std::optional<heading> heading_at(const flow_field<Graph>& field, point at, double radius = 0) {
    const double offset = (field.options().unit_size - 1) / 2.0;
    const point to_centre{offset, offset};
    const point from = at - to_centre;
    if (!detail::is_finite(from.x) || !detail::is_finite(from.y)) return std::nullopt;
    const std::optional<cell> step = field.next(cell_at(from));
    if (!step) return std::nullopt;
    const std::optional<cell> goal = field.goal_of(cell_at(from));
    const bool in_sight = goal && detail::with_maker<bool>(field.map(), radius, &field.options(), [&](auto& maker) {
                              return detail::can_go_straight(field, maker, from, *goal);
                          });
    const point target = centre_of(in_sight ? *goal : *step);
    const double length = detail::distance(from, target);
    return heading{length > 0 ? (target - from) * (1 / length) : point{}, target + to_centre, in_sight};
}

}  // namespace lodestar
