// The goals of a query as the search loop sees them: one node, or a region of any kind.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/search/concepts.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/search/heuristics.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

/// The expanded node that is nearest to the goal, and of those the cheapest. A path that stops short ends there.
template <class Cost>
struct nearest_node {
    Cost distance = unreached<Cost>;
    Cost g = unreached<Cost>;
    node_id id = no_node;

    LODESTAR_INLINE void consider(const open_entry<Cost>& entry, Cost away) {
        if (LODESTAR_USUALLY(away > distance) || (away == distance && entry.g >= g)) return;
        *this = {away, entry.g, entry.id};
    }
};

/// One goal node and nothing else: the common case, which pays for no option.
template <class Graph, class Heuristic>
struct point_goal : no_goal<Graph> {
    using cost = cost_t<Graph>;

    const Graph& world;
    Heuristic& heuristic;
    nearest_node<cost>& nearest;
    node_t<Graph> node;

    LODESTAR_INLINE cost estimate(const node_t<Graph>& at) const {
        return detail::estimate(world, heuristic, at, node);
    }
    LODESTAR_INLINE bool is_goal(const node_t<Graph>& at) const { return at == node; }
    LODESTAR_INLINE void on_expand(const node_t<Graph>& /*at*/, const open_entry<cost>& entry) const {
        nearest.consider(entry, static_cast<cost>(entry.f - entry.g));
    }
};

template <class Graph>
class listed_goals {
protected:
    using node = node_t<Graph>;

    /// Past this many goals, measuring to each costs more than it saves.
    static constexpr std::size_t max_measured_goals = 16;

    void list(const Graph& world, const vector<node>& goals) {
        set_.begin(world);
        for (std::size_t i = 0; goals.size() > max_measured_goals && i < goals.size(); ++i) set_.id_of(world, goals[i]);
    }

    bool is_listed(const Graph& world, const vector<node>& goals, const node& at) const {
        return goals.size() > max_measured_goals ? set_.find(world, at) != no_node : detail::includes(goals, at);
    }

    template <class Heuristic>
    static cost_t<Graph> to_nearest(const Graph& world, Heuristic& heuristic, const vector<node>& goals,
                                    const node& at) {
        cost_t<Graph> h = goals.empty() ? cost_t<Graph>{} : unreached<cost_t<Graph>>;
        for (const node& goal : goals) h = smaller(h, detail::estimate(world, heuristic, at, goal));
        return h;
    }

private:
    hashed_store<Graph> set_;
};

/// Measures and tests the goals of a query. Here every distance is the heuristic's; a kind of world that can measure
/// for itself specialises this. Each member takes the `region_goal` that is asking.
template <class Graph>
class goal_region : listed_goals<Graph> {
    using node = node_t<Graph>;

public:
    void prepare(const Graph& world, const query_for<Graph>& asked) {
        this->list(world, asked.goals);
        is_point_ = asked.kind().has_one_goal;
    }

    /// Whether it is one node, which the heuristic measures to as it is.
    bool is_point() const { return is_point_; }
    static bool measures_each(const query_for<Graph>& /*asked*/) { return false; }
    static bool is_consistent() { return true; }

    /// Whether a node that is in range has any sight of the centre that the query asks for, and whether a node that is
    /// no goal lacks only that.
    static bool is_in_sight(const auto&... /*place*/) { return true; }
    static bool awaits_sight(const auto&... /*place*/) { return false; }

    /// Whether the goal is blocked, and the nodes that end the search only stand in for it.
    static bool has_stand_ins() { return false; }

    template <class Goal>
    cost_t<Graph> estimate(const Goal& goal, const node& at) const {
        if constexpr (lower_bound_in_costs<typename Goal::heuristic_type>) return goal.heuristic(at, at);
        return goal.asked.range || goal.asked.goals.size() > this->max_measured_goals ? cost_t<Graph>{}
                                                                                      : distance_to_goal(goal, at);
    }

    template <class Goal>
    bool contains(const Goal& goal, const node& at) const {
        if (!goal.asked.range) return this->is_listed(goal.world, goal.asked.goals, at);
        using heuristic = typename Goal::heuristic_type;
        constexpr bool measures =
            !std::is_same_v<heuristic, zero> && (has_estimate<Graph> || !std::is_same_v<heuristic, default_heuristic>);
        return at == goal.asked.goals.front() ||
               (measures && static_cast<double>(distance_to_goal(goal, at)) <= *goal.asked.range);
    }

    template <class Goal>
    cost_t<Graph> distance_to_goal(const Goal& goal, const node& at) const {
        return this->to_nearest(goal.world, goal.heuristic, goal.asked.goals, at);
    }

private:
    bool is_point_ = false;
};

template <class Graph, class Heuristic>
struct region_goal {
    using heuristic_type = Heuristic;
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

    const Graph& world;
    Heuristic& heuristic;
    nearest_node<cost>& nearest;
    const query_for<Graph>& asked;
    const goal_region<Graph>& region;

    LODESTAR_INLINE cost estimate(const node& at) const {
        if constexpr (!lower_bound_in_costs<Heuristic>) {
            if (region.is_point()) return detail::estimate(world, heuristic, at, asked.goals.front());
        }
        return region.estimate(*this, at);
    }

    LODESTAR_INLINE bool is_goal(const node& at) const {
        return region.is_point() ? at == asked.goals.front() : asked.test ? asked.test(at) : region.contains(*this, at);
    }

    void on_reach(const node& at, cost g) const {
        if (asked.options.observer) asked.options.observer(event::reached, at, to_length<Graph>(g));
    }

    LODESTAR_INLINE void on_expand(const node& at, const open_entry<cost>& entry) const {
        nearest.consider(entry, asked.options.closest ? region.distance_to_goal(*this, at)
                                                      : static_cast<cost>(entry.f - entry.g));
        if (asked.options.observer) asked.options.observer(event::expanded, at, to_length<Graph>(entry.g));
    }
};

}  // namespace lodestar::detail
