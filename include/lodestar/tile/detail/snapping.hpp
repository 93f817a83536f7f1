// Moves the ends of a query on a tile world where the unit cannot stand.
#pragma once

#include <lodestar/core/status.hpp>
#include <lodestar/search/detail/ends.hpp>
#include <lodestar/tile/detail/tile_line.hpp>
#include <lodestar/tile/detail/tile_unit_view.hpp>

#include <cstddef>

namespace lodestar::detail {

enum class map_edge : bool { apart_from_walls, part_of_walls };

/// A start is where a body stands, so it moves the shortest distance that crosses no wall. A goal is a cell to go to,
/// so it moves to the positions from which the body is nearest to that cell. Equally near positions are all kept, which
/// lets the search take the cheapest and makes the result independent of the map's orientation.
template <class Node>
class snapper {
public:
    template <class World>
    error place_starts(const World& world, const options_for<World>& options, vector<Node>& starts,
                       map_edge edge = map_edge::apart_from_walls) {
        forget_goals(options);
        return place(world, options, starts, false, [&](Node start) {
            snap_start(unit_view<World>{world, options}, options, start, edge);
        });
    }

    /// Does the same for goals. With `keeps_blocked`, those in the map are kept even if they cannot snap.
    template <class World>
    error place_goals(const World& world, const options_for<World>& options, vector<Node>& goals,
                      bool keeps_blocked = false) {
        forget_goals(options);
        const error fault = place(world, options, goals, keeps_blocked, [&](Node goal) {
            const unit_view<World> view{world, options};
            double radius = radius_;
            keep_nearest(world, goal, size_, radius, nearest_, [&](Node at) { return view.is_open(at); });
            if (!nearest_.empty()) moved_goals_.push_back(goal);
        });
        fixed_goals_ = goals.size() - snapped_.size();
        may_move_ = has_moved_goals();
        return fault;
    }

    /// The unit's size, even where a clearance map stands in for the option.
    int unit_size() const { return size_; }
    bool has_moved_goals() const { return !moved_goals_.empty(); }

    /// Whether a goal was snapped, and snaps further if it cannot be reached; and whether that has happened.
    bool goals_may_move() const { return may_move_; }
    bool goals_moved_again() const { return has_moved_again_; }

    /// Whether the next pass is only to find out what can be reached at any cost.
    bool ignore_cost_limit() const { return ignores_cost_limit_; }

    /// A snapped goal is the nearest position that can be reached, at any cost. If a pass did not get to the nearest
    /// open ones, the nodes that it did get to show where else the goal may snap.
    template <class World, class Reached>
    bool need_another_pass(const World& world, vector<Node>& goals, status outcome, Reached is_reached) {
        if (!may_move_) return false;
        // Another position may be within the limit, but counts only if the nearer ones are cut off altogether.
        if (outcome == status::cost_limit) return ignores_cost_limit_ = !nearest_candidates(world, is_reached).empty();
        const bool is_settled = outcome == status::unreachable ? move_goals(world, goals, is_reached)
                                                               : outcome == status::found && ignores_cost_limit_;
        if (is_settled) may_move_ = ignores_cost_limit_ = false;
        return is_settled;
    }

    template <class World, class CutOff>
    bool move_goals_past(const World& world, const options_for<World>& options, vector<Node>& goals,
                         CutOff is_cut_off) {
        const unit_view<World> view{world, options};
        return may_move_ && move_goals(world, goals, [&](Node at) { return view.is_open(at) && !is_cut_off(at); });
    }

    /// Calls `visit` for each of the placed `goals` as it was given.
    template <class Visit>
    void each_named_goal(const vector<Node>& goals, Visit visit) const {
        for (std::size_t i = 0; i < (has_moved_goals() ? fixed_goals_ : goals.size()); ++i) visit(goals[i]);
        for (const Node goal : moved_goals_) visit(goal);
    }

    /// Calls `visit(position, distance)` for every position, open or not, that a moved goal could snap to.
    template <tile_graph World, class Visit>
    void each_candidate(const World& world, Visit visit) const {
        for (const Node goal : moved_goals_) each_position_near(world, goal, size_, radius_, visit);
    }

private:
    void forget_goals(const basic_options<Node, double>& options) {
        moved_goals_.clear();
        size_ = options.unit_size;
        radius_ = options.snap_within;
        may_move_ = has_moved_again_ = ignores_cost_limit_ = false;
    }

    /// Snaps the moved goals again, to the nearest positions that pass `is_wanted`. False if there is none.
    template <class World, class Wanted>
    bool move_goals(const World& world, vector<Node>& goals, Wanted is_wanted) {
        if (nearest_candidates(world, is_wanted).empty()) return false;
        goals.resize(fixed_goals_);
        goals.insert(goals.end(), nearest_.begin(), nearest_.end());
        return has_moved_again_ = true;
    }

    /// Of the positions that a moved goal could snap to, the nearest that pass `is_wanted`. Valid until the next call.
    template <tile_graph World, class Wanted>
    const vector<Node>& nearest_candidates(const World& world, Wanted is_wanted) {
        nearest_.clear();
        double radius = radius_;
        for (const Node goal : moved_goals_) keep_nearest(world, goal, size_, radius, nearest_, is_wanted);
        return nearest_;
    }

    /// `snap(end)` fills `nearest_`.
    template <class Graph, class Snap>
    error place(const Graph& world, const options_for<Graph>& options, vector<Node>& ends, bool keeps_blocked,
                Snap snap) {
        snapped_.clear();
        const error last = drop_unusable(world, options, ends, keeps_blocked, [&](Node at) {
            nearest_.clear();
            if (options.snap_within > 0) snap(at);
            for (const Node each : nearest_) snapped_.push_back(each);
            return !nearest_.empty();
        });
        for (const Node& each : snapped_) ends.push_back(each);
        return ends.empty() ? last : error{};
    }

    /// What may not cross a wall is the body's centre: one cell, or those that meet there if its size is even.
    template <class World>
    void snap_start(const unit_view<World>& view, const options_for<World>& options, Node start, map_edge edge) {
        if (!is_in_range(start)) return;
        const World& world = view.world();
        const int size = traits_of<World>.is_hex ? 1 : options.unit_size;  // a body on hexes is centred on one of them
        const auto any_central = [&](Node at, auto test) {
            const auto fails = [&](Node offset) { return !test(detail::shifted(world, at, offset)); };
            return !each_offset<Node>((size - 1) / 2, size / 2, false, fails, spanned_axes(world));
        };
        const auto is_inside = [&](Node at) { return world.contains(at); };
        const auto is_passable = [&](Node at) { return !view.is_wall(at); };
        const auto is_ground = [&](Node at) { return is_inside(at) && is_passable(at); };
        const auto can_slide = [&](Node from, Node to, auto passable) {
            const Node offset = offset_between(world, from, to);
            return !any_central(
                from, [&](Node part) { return passable(part) && !is_clear_tile_line(world, part, offset, passable); });
        };

        // A centre that is inside a wall first leaves it by the nearest face.
        exits_.clear();
        double radius = options.snap_within;
        if (any_central(start, is_ground) || (edge == map_edge::apart_from_walls && !any_central(start, is_inside))) {
            exits_.push_back(start);
        } else {
            keep_nearest(world, start, 1, radius, exits_, [&](Node at) {
                return any_central(at, is_ground) && can_slide(start, at, [](Node /*at*/) { return true; });
            });
        }
        if (exits_.empty()) return;
        radius = options.snap_within;
        keep_nearest(world, start, 1, radius, nearest_, [&](Node at) {
            if (!view.is_open(at)) return false;
            for (const Node exit : exits_) {
                if (can_slide(exit, at, is_passable)) return true;
            }
            return false;
        });
    }

    vector<Node> moved_goals_;
    std::size_t fixed_goals_ = 0;  // the goals that were not snapped come first, and are this many
    bool may_move_ = false;
    bool has_moved_again_ = false;
    bool ignores_cost_limit_ = false;
    int size_ = 1;
    double radius_ = 0;
    vector<Node> nearest_;  // where one end snaps to
    vector<Node> snapped_;  // where all of them do
    vector<Node> exits_;
};

template <tile_graph World>
struct ends_for<World> {
    using type = snapper<node_t<World>>;
};

}  // namespace lodestar::detail
