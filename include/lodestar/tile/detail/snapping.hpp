// Checks a query's ends, and moves those where the unit cannot stand.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/tile/detail/tile_line.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/search/options.hpp>
#include <lodestar/search/detail/unit_view.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Why this unit cannot stand at `at`, if it cannot.
template <class Graph>
error standing_error(const Graph& world, const options_for<Graph>& options, const node_t<Graph>& at) {
    const error fault = end_error(unit_view<Graph>{world, options}, at);
    return fault && options.unit_size > 1 && !end_error(world, at) ? errc::unit_does_not_fit : fault;
}

/// Whether the edge of the map counts as part of the walls that touch it.
enum class map_edge : bool { apart_from_walls, part_of_walls };

/// A start is where a body stands, so it moves the shortest distance that crosses no wall. A goal is a cell to go to,
/// so it moves to the positions from which the body is nearest to that cell. Equally near positions are all kept, which
/// lets the search take the cheapest and makes the result independent of the map's orientation.
template <class Node>
class snapper {
public:
    /// Drops the starts that cannot be used, even after snapping. Fails if none is left.
    template <class Graph>
    error place_starts(const Graph& world, const options_for<Graph>& options, vector<Node>& starts,
                       map_edge edge = map_edge::apart_from_walls) {
        return place(world, options, starts, false, [&](const Node& start) {
            if constexpr (tile_graph<Graph>) snap_start(unit_view<Graph>{world, options}, options, start, edge);
        });
    }

    /// The same for goals. With `keep_blocked`, those in the map are kept even if they cannot snap.
    template <class Graph>
    error place_goals(const Graph& world, const options_for<Graph>& options, vector<Node>& goals,
                      bool keep_blocked = false) {
        moved_goals_.clear();
        size_ = options.unit_size;
        radius_ = options.snap_within;
        const error fault = place(world, options, goals, keep_blocked, [&](const Node& goal) {
            if constexpr (tile_graph<Graph>) {
                const unit_view<Graph> view{world, options};
                double radius = radius_;
                keep_nearest(world, goal, size_, radius, nearest_, [&](Node at) { return view.is_open(at); });
                if (!nearest_.empty()) moved_goals_.push_back(goal);
            }
        });
        fixed_goals_ = goals.size() - snapped_.size();
        return fault;
    }

    /// The goals that were snapped, as they were given.
    const vector<Node>& moved_goals() const { return moved_goals_; }
    void forget_goals() { moved_goals_.clear(); }

    /// Those of the placed `goals` that were not snapped come first, and are this many.
    std::size_t fixed_goals() const { return fixed_goals_; }

    /// Calls `visit(position, distance)` for every position, open or not, that a moved goal could snap to.
    template <tile_graph World, class Visit>
    void each_candidate(const World& world, Visit visit) const {
        for (const Node goal : moved_goals_) each_position_near(world, goal, size_, radius_, visit);
    }

    /// Of those positions, the nearest that pass `is_wanted`. Valid until the next call.
    template <tile_graph World, class Wanted>
    const vector<Node>& nearest_candidates(const World& world, Wanted is_wanted) {
        nearest_.clear();
        double radius = radius_;
        for (const Node goal : moved_goals_) keep_nearest(world, goal, size_, radius, nearest_, is_wanted);
        return nearest_;
    }

private:
    /// `snap(end)` fills `nearest_`.
    template <class Graph, class Snap>
    error place(const Graph& world, const options_for<Graph>& options, vector<Node>& ends, bool keep_blocked,
                Snap snap) {
        error last = errc::empty_set;
        std::size_t kept = 0;
        snapped_.clear();
        for (std::size_t i = 0; i < ends.size(); ++i) {
            Node at = ends[i];
            last = standing_error(world, options, at);
            nearest_.clear();
            if (last && options.snap_within > 0) snap(at);
            for (const Node& each : nearest_) snapped_.push_back(each);
            if (!last || (nearest_.empty() && keep_blocked && last != errc::outside_map)) ends[kept++] = std::move(at);
        }
        ends.erase(ends.begin() + static_cast<std::ptrdiff_t>(kept), ends.end());
        for (const Node& each : snapped_) ends.push_back(each);
        return ends.empty() ? last : error{};
    }

    /// What may not cross a wall is the body's centre: one cell, or those that meet there if its size is even.
    template <class World>
    void snap_start(const unit_view<World>& view, const options_for<World>& options, Node start, map_edge edge) {
        if (!is_in_range(start)) return;
        const World& world = view.world();
        const auto any_central = [&](Node at, auto test) {
            bool any = false;
            each_central_part(world, options.unit_size, [&](Node offset) {
                any = test(detail::shifted(world, at, offset));
                return !any;
            });
            return any;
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
    std::size_t fixed_goals_ = 0;
    int size_ = 1;
    double radius_ = 0;
    vector<Node> nearest_;  // where one end snaps to
    vector<Node> snapped_;  // where all of them do
    vector<Node> exits_;
};

}  // namespace lodestar::detail
