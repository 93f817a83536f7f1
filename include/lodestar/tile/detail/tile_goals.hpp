// The goals of a query on a tile world, where distances are measured on the map and from the unit's body.
#pragma once

#include <lodestar/search/detail/goal_region.hpp>
#include <lodestar/tile/detail/snapping.hpp>

#include <type_traits>

namespace lodestar::detail {

template <tile_graph World>
class goal_region<World> : listed_goals<World> {
    using node = node_t<World>;

public:
    void prepare(const World& world, const query_for<World>& asked) {
        const unit_view<World> view{world, asked.options};
        const auto cheapest = static_cast<double>(world.cheapest_step());
        const query_kind kind = asked.kind();
        this->list(world, asked.goals);
        goal_radius_ = 0;
        excess_ = view.heuristic_excess();
        scale_ = smaller(1.0, static_cast<double>(view.cheapest_present_step()) / cheapest);
        has_stand_ins_ = false;
        aims_at_first_ = asked.range || asked.goals.size() > this->max_measured_goals || asked.ends.goals_moved_again();
        if (asked.range) {
            goal_radius_ = range_span(world, *asked.range, asked.ends.unit_size(), world.cheapest_step());
        } else if (aims_at_first_) {
            for (const node goal : asked.goals)
                goal_radius_ = larger(goal_radius_, world.estimate(goal, asked.goals.front()));
        } else if (kind.has_one_goal && !asked.ends.goals_may_move() && !view.is_open(asked.goals.front())) {
            find_stand_ins(world, view, asked.ends.unit_size(), asked.goals.front());
        }
        is_point_ = kind.has_one_goal && !aims_at_first_ && scale_ == 1 && excess_ == 0;
    }

    bool is_point() const { return is_point_; }

    /// Whether the search ends only within the range or at the listed goals, which are few.
    bool measures_each(const query_for<World>& asked) const { return asked.range || (!asked.test && !aims_at_first_); }

    bool is_consistent() const { return excess_ == 0; }
    bool has_stand_ins() const { return has_stand_ins_; }

    template <class Goal>
    ticks estimate(const Goal& goal, node at) const {
        using heuristic = typename Goal::heuristic_type;
        if constexpr (lower_bound_in_costs<heuristic>) {
            // It already measures to the nearest goal, under this unit's rules.
            if (!has_stand_ins_ && !goal.asked.ends.goals_moved_again()) return goal.heuristic(at, at);
        }
        ticks h = 0;
        if (!aims_at_first_) {
            h = this->to_nearest(goal.world, goal.heuristic, goal.asked.goals, at);
        } else if constexpr (!std::is_same_v<heuristic, zero>) {
            h = larger<ticks>(0, goal.world.estimate(at, goal.asked.goals.front()) - goal_radius_);
        }
        if (excess_ != 0)
            h -= clamp_cost<ticks>(static_cast<double>(excess_) * larger(1.0, weight_of(goal.heuristic)), h);
        return scale_ == 1 ? h : scaled(h, scale_);
    }

    template <class Goal>
    bool contains(const Goal& goal, node at) const {
        const query_for<World>& asked = goal.asked;
        const int size = asked.ends.unit_size();
        if (asked.range) return is_in_range_of(goal.world, asked, at) && is_in_sight(goal.world, asked, at);
        if (has_stand_ins_)
            return detail::distance_to_goal(goal.world, at, size, asked.goals.front()) <= stand_in_distance_;
        return this->is_listed(goal.world, asked.goals, at);
    }

    /// The line runs from the unit's nearest cell. Only the map's own walls block it, and the centre may be one.
    static bool is_in_sight(const World& world, const query_for<World>& asked, node at) {
        if (!asked.needs_sight) return true;
        const node centre = asked.goals.front();
        const node eye = traits_of<World>.is_hex ? at : nearest_part(world, at, asked.ends.unit_size(), centre);
        const auto is_clear = [&](node each) {
            return each == centre || each == eye || !detail::is_solid(world, each);
        };
        return is_clear_tile_line(world, eye, detail::offset_between(world, eye, centre), is_clear,
                                  corners::as_steps_do);
    }

    static bool awaits_sight(const World& world, const query_for<World>& asked, node at) {
        return asked.needs_sight && is_in_range_of(world, asked, at);
    }

    /// This does not depend on the heuristic.
    template <class Goal>
    ticks distance_to_goal(const Goal& goal, node at) const {
        ticks nearest = goal.asked.goals.empty() ? 0 : unreached<ticks>;
        goal.asked.ends.each_named_goal(goal.asked.goals, [&](node named) {
            nearest = smaller(nearest, detail::distance_to_goal(goal.world, at, goal.asked.ends.unit_size(), named));
        });
        return nearest;
    }

private:
    static bool is_in_range_of(const World& world, const query_for<World>& asked, node at) {
        return floors_between(world, at, asked.goals.front()) == 0 &&
               body_separation(world, at, asked.ends.unit_size(), asked.goals.front()) <=
                   *asked.range + distance_margin;
    }

    /// The open cells nearest to a blocked goal stand in for it, which saves flooding the map if they can be reached.
    void find_stand_ins(const World& world, const unit_view<World>& view, int size, node goal) {
        double radius = 16;
        stand_in_distance_ = unreached<ticks>;
        each_position_near(world, goal, size, radius, [&](node at, double away) {
            const ticks distance = detail::distance_to_goal(world, at, size, goal);
            if (distance > stand_in_distance_ || !view.is_open(at)) return;
            // That distance is not the straight line, but orders cells as it does to within this factor.
            radius = has_stand_ins_ ? smaller(radius, 1.75 * away) : 1.75 * away;
            goal_radius_ = larger(distance < stand_in_distance_ ? 0 : goal_radius_, unobstructed_cost(world, at, goal));
            stand_in_distance_ = distance;
            aims_at_first_ = has_stand_ins_ = true;
        });
    }

    ticks goal_radius_ = 0;  // no goal is further than this from the first
    ticks excess_ = 0;       // the most that the world's heuristic overestimates for this unit
    ticks stand_in_distance_ = 0;
    double scale_ = 1;            // under 1 if this unit's prices undercut the map's cheapest cell
    bool aims_at_first_ = false;  // whether to measure to the first goal only, less `goal_radius_`
    bool is_point_ = false;
    bool has_stand_ins_ = false;
};

}  // namespace lodestar::detail
