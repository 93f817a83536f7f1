// What the search loop aims at: an estimate, a test for the goal, and who to tell.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

/// One goal node and nothing else: the common case, which pays for no option.
template <class Graph, class Heuristic>
struct single_target {
    static constexpr bool may_close = bounded_without_reopening<Heuristic, Graph>;

    const Graph& world;
    Heuristic& guess;
    node_t<Graph> goal;

    LODESTAR_INLINE cost_t<Graph> estimate(const node_t<Graph>& at) const {
        return detail::estimate(world, guess, at, goal);
    }
    bool is_goal(const node_t<Graph>& at) const { return at == goal; }
    cost_t<Graph> remoteness(const node_t<Graph>& /*at*/, cost_t<Graph> h) const { return h; }
};

/// What is worked out once about a query's goals.
template <class Graph>
struct goal_summary {
    /// Past this many goals, measuring to each costs more than it saves.
    static constexpr std::size_t few = 16;

    hashed_store<Graph> set;  ///< The goals, if there are many.
    cost_t<Graph> spread{};   ///< On tiles: no goal is further than this from the first.
    cost_t<Graph> excess{};   ///< On tiles: the most that the world's heuristic overestimates for this unit.
    cost_t<Graph> nearest{};  ///< The remoteness of the stand-ins.
    double scale = 1;         ///< Under 1 if this unit's prices undercut the map's cheapest cell.
    bool is_plain = false;    ///< Whether there is one goal, and none of the rest applies.
    bool by_first = false;    ///< Whether to measure to the first goal only, less `spread`.
    bool stand_in = false;    ///< The goal is a wall, and the nearest open cells stand in for it.

    void describe(const Graph& world, const query_for<Graph>& asked) {
        spread = excess = {};
        scale = 1;
        stand_in = false;
        by_first = asked.range || asked.goals.size() > few || asked.goals_moved_again;
        set.begin(world);
        if (asked.goals.size() > few) {
            for (const auto& goal : asked.goals) set.id_of(world, goal);
        }
        if constexpr (tile_graph<Graph>) describe_tiles(world, asked);
        is_plain = asked.aims_at_one_node() && !by_first && scale == 1 && excess == cost_t<Graph>{};
    }

private:
    void describe_tiles(const Graph& world, const query_for<Graph>& asked) {
        const unit_view<Graph> view{world, asked.options};
        const auto cheapest = static_cast<double>(world.cheapest_step());
        if (view.cheapest_step() < world.cheapest_step()) scale = static_cast<double>(view.cheapest_step()) / cheapest;
        excess = view.heuristic_excess();
        if (asked.range) {
            // No estimate is over the Manhattan distance, nor that over sqrt(dimensions) times the straight line.
            spread = clamp_cost<ticks>(*asked.range * cheapest * (node_t<Graph>::dimensions == 2 ? 1.42 : 1.74) +
                                       static_cast<double>(body_span(world, asked.body_size)));
        } else if (by_first) {
            for (const auto goal : asked.goals) spread = larger(spread, world.estimate(goal, asked.goals.front()));
        } else if (asked.has_one_goal() && !view.is_open(asked.goals.front())) {
            find_stand_ins(world, view, asked.body_size, asked.goals.front());
        }
    }

    /// Saves flooding the map when the nearest open cells can be reached.
    void find_stand_ins(const Graph& world, const unit_view<Graph>& view, int size, node_t<Graph> goal) {
        constexpr double furthest = 16;
        double radius = furthest;
        nearest = unreached<ticks>;
        each_position_near(world, goal, size, radius, [&](node_t<Graph> at, double away) {
            const ticks remote = detail::remoteness(world, at, size, goal);
            if (remote > nearest || !view.is_open(at)) return;
            // Remoteness is not the straight line, but orders cells as it does to within this factor.
            radius = stand_in ? smaller(radius, 1.75 * away) : 1.75 * away;
            spread = larger(remote < nearest ? 0 : spread, crow_flies(world, at, goal));
            nearest = remote;
            by_first = stand_in = true;
        });
    }
};

/// Any kind of goal, with any options.
template <class Graph, class Heuristic>
struct general_target {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    static constexpr bool may_close = bounded_without_reopening<Heuristic, Graph>;

    const Graph& world;
    Heuristic& guess;
    const query_for<Graph>& asked;
    const goal_summary<Graph>& summary;

    LODESTAR_INLINE cost estimate(const node& at) const {
        if constexpr (!own_bound<Heuristic>) {
            if (summary.is_plain) return detail::estimate(world, guess, at, asked.goals.front());
        }
        return estimate_to_set(at);
    }

    LODESTAR_INLINE bool is_goal(const node& at) const {
        return summary.is_plain ? at == asked.goals.front() : is_in_set(at);
    }

    /// How far a node is from the goal, to pick the closest. On tiles that does not depend on the heuristic.
    cost remoteness(const node& at, cost h) const {
        if (!asked.options.closest) return h;
        if constexpr (tile_graph<Graph>) {
            ticks nearest = asked.goals.empty() ? 0 : unreached<ticks>;
            asked.each_named_goal(
                [&](node goal) { nearest = smaller(nearest, detail::remoteness(world, at, asked.body_size, goal)); });
            return nearest;
        } else {
            return least(at);
        }
    }

    void tell(event what, const node& at, cost g) const {
        if (asked.options.observer) asked.options.observer(what, at, to_length<Graph>(g));
    }

private:
    static constexpr bool has_estimate = requires(const Graph& graph, const node& at) { graph.estimate(at, at); };
    static constexpr bool measures =
        !std::is_same_v<Heuristic, zero> && (has_estimate || !std::is_same_v<Heuristic, default_heuristic>);

    cost estimate_to_set(const node& at) const {
        cost h{};
        if constexpr (own_bound<Heuristic>) {
            // It already measures to the nearest goal, under this unit's rules.
            if (!summary.stand_in && !asked.goals_moved_again) return guess(at, at);
        }
        if (!summary.by_first) {
            h = least(at);
        } else if constexpr (tile_graph<Graph> && !std::is_same_v<Heuristic, zero>) {
            h = larger<ticks>(0, world.estimate(at, asked.goals.front()) - summary.spread);
        }
        if constexpr (tile_graph<Graph>) {
            if (summary.excess != 0)
                h -= clamp_cost<ticks>(static_cast<double>(summary.excess) * larger(1.0, weight_of(guess)), h);
        }
        return summary.scale == 1 ? h : scaled(h, summary.scale);
    }

    bool is_in_set(const node& at) const {
        if (asked.test) return asked.test(at);
        if constexpr (tile_graph<Graph>) {
            if (asked.range) return is_within(world, at, asked.body_size, asked.goals.front(), *asked.range);
            if (summary.stand_in)
                return detail::remoteness(world, at, asked.body_size, asked.goals.front()) <= summary.nearest;
        } else if (asked.range) {
            return at == asked.goals.front() || (measures && static_cast<double>(least(at)) <= *asked.range);
        }
        if (asked.goals.size() > summary.few) return summary.set.find(world, at) != no_node;
        for (const node& goal : asked.goals) {
            if (at == goal) return true;
        }
        return false;
    }

    cost least(const node& at) const {
        cost h = asked.goals.empty() ? cost{} : unreached<cost>;
        for (const node& goal : asked.goals) h = smaller(h, detail::estimate(world, guess, at, goal));
        return h;
    }
};

}  // namespace lodestar::detail
