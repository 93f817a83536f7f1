// What the search loop shows to a graph that prunes its own edges.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>

#include <type_traits>

namespace lodestar::detail {

/// The bits of a node's id that the graph does not need, and uses to pass itself a hint through the open set.
template <class Graph>
inline constexpr node_id hint_mask = 0;

/// Spreads evenly, to no goal.
template <class Graph>
struct no_target {
    static cost_t<Graph> estimate(const node_t<Graph>& /*at*/) { return {}; }
};

/// The node being expanded, as the `search` of `successors(search, visit)`.
template <class Graph, class Loop, class Target>
struct expansion {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

    /// Whether the search wants only costs, so that a node need not pass through the open set.
    static constexpr bool only_labels = std::is_same_v<Target, no_target<Graph>>;

    /// Whether it wants the fewest steps, so that all ground is as good as even.
    static constexpr bool counts_steps = Loop::first_way_wins;

    Loop& loop;
    const Graph& world;
    typename Loop::store& nodes;
    Target& target;
    const node& at;
    node_id id;
    cost g;
    node_id hint;  ///< What was offered with the way here; 0 at a start.

    /// The node itself at a start.
    node parent() const { return nodes.parent(world, id, at); }

    /// `visit`, for a graph that knows the id and wants a hint back when the node is expanded.
    LODESTAR_INLINE void offer(node_id hinted_id, const node& to, cost step) const {
        const node_id next = hinted_id & ~hint_mask<Graph>;
        if (loop.admits(g, step) && nodes.improves(next, g + step))
            loop.reach({next, to, g + step, hinted_id}, id, at, target);
    }

    /// Labels up to `count` cells in a line while they improve, and perhaps queues the last.
    LODESTAR_INLINE void label_run(node along, int count, cost step, bool queue_last) const {
        const node_id stride = nodes.id_of(world, at + along) - id;
        typename Loop::way next{id, at, g};
        for (; count > 0 && loop.admits(next.g, step); --count) {
            next = {next.id + stride, next.to + along, next.g + step};
            if (!nodes.improves(next.id, next.g)) return;
            if (count == 1 && queue_last) return loop.reach(next, next.id - stride, next.to - along, target);
            nodes.set(next.id, next.to, next.g, next.id - stride, next.to - along);
        }
    }
};

}  // namespace lodestar::detail
