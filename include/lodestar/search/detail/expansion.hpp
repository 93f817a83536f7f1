// The node that is being expanded, and the one call that lists its successors.
#pragma once

#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/search/concepts.hpp>
#include <lodestar/search/detail/node_store.hpp>

#include <type_traits>

namespace lodestar::detail {

/// What the loop shows to a graph that prunes its own edges, as the `search` of `successors(search, visit)`.
template <class Graph, class Loop, class Goal>
struct expansion {
    using node = node_t<Graph>;

    /// Whether the search wants only costs, so that a node need not pass through the open set.
    static constexpr bool only_labels = std::is_same_v<Goal, no_goal<Graph>>;

    /// Whether it wants the fewest steps, whatever they cost.
    static constexpr bool counts_steps = Loop::first_way_wins;

    Loop& loop;
    const Graph& world;
    typename Loop::store& nodes;
    Goal& goal;
    const node& at;
    node_id id;
    cost_t<Graph> g;
    node_id hint;  ///< What was offered with the path here; 0 at a start.

    /// At a start, this is the node itself.
    LODESTAR_INLINE node parent() const { return nodes.parent(world, id, at); }

    /// Relaxes an edge as `visit` does, for a graph that knows the id and wants a hint back when the node is expanded.
    LODESTAR_INLINE void offer(node_id hinted_id, const node& to, cost_t<Graph> step) const {
        const node_id next = hinted_id & ~traits_of<Graph>.hint_mask;
        if (loop.admits(g, step) && nodes.improves(next, g + step))
            loop.reach({next, to, g + step, hinted_id}, id, at, goal);
    }
};

template <class Edges, class Search, class Relax>
LODESTAR_INLINE inline void each_successor(const Edges& edges, const Search& search, Relax& relax) {
    using node = typename Search::node;
    if constexpr (traits_of<Edges>.prunes_successors) {
        edges.successors(search, detail::visit_with<node>(relax));
    } else if constexpr (traits_of<Edges>.sees_arrival) {
        auto with_data = [&](const node& to, auto step, const node_data_t<Edges>& data = {}) { relax(to, step, data); };
        const arrival_of<Edges> from{search.at, search.parent(), search.g, search.nodes.data(search.id)};
        edges.successors(from, detail::visit_with<node, node_data_t<Edges>>(with_data));
    } else {
        detail::each_neighbor(edges, search.at, relax);
    }
}

/// The sum of the cheapest edges along a sequence of nodes; `unreached` if one is missing.
template <class Graph, class Nodes>
cost_t<Graph> walk_cost(const Graph& world, const Nodes& nodes) {
    using cost = cost_t<Graph>;
    auto to = nodes.begin();
    if (to == nodes.end()) return unreached<cost>;
    for (arrival_of<Graph> at{*to, *to, {}, {}};;) {
        if (++to == nodes.end()) return at.cost;
        if (!ticks_graph<Graph> && !detail::contains(world, at.node)) return unreached<cost>;
        arrival_of<Graph> next{*to, at.node, unreached<cost>, {}};
        if constexpr (traits_of<Graph>.sees_arrival) {
            auto edge = [&](const node_t<Graph>& end, auto step, const node_data_t<Graph>& data = {}) {
                if (end == next.node && fits(step, next.cost)) next.cost = static_cast<cost>(step), next.data = data;
            };
            world.successors(at, detail::visit_with<node_t<Graph>, node_data_t<Graph>>(edge));
        } else {
            next.cost = detail::edge_cost(world, at.node, next.node);
        }
        if (next.cost >= unreached<cost> - at.cost) return unreached<cost>;
        next.cost = static_cast<cost>(at.cost + next.cost);
        at = std::move(next);
    }
}

/// Whether an edit may remove a node that a sliced search has already reached.
template <class Graph>
concept may_lose_nodes = !ticks_graph<Graph> && has_revision<Graph> && requires(const Graph& world, node_t<Graph> at) {
    world.contains(at);
};

/// The edges of such a graph, which is not asked about a node that it no longer has.
template <class Graph>
struct surviving_edges {
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    const Graph& edges;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if (search.world.contains(search.at)) detail::each_successor(edges, search, visit.action);
    }
};

/// The edges of a graph, for a search that may close each node as it expands it, so that none is expanded twice.
template <class Graph>
struct closing_edges {
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    const Graph& edges;
    bool closes;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if (!closes) return detail::each_successor(edges, search, visit);
        // Close the node: with a cost of 0, no later edge can improve it.
        const auto parent = search.parent();
        search.nodes.set(search.id, search.at, {}, search.nodes.find(search.world, parent), parent);
        // Pruning by the parent relies on reopening, so only a filter by cost is safe here.
        if constexpr (traits_of<Graph>.filters_neighbors) {
            edges.improving_neighbors(search, visit);
        } else {
            detail::each_neighbor(edges, search.at, visit);
        }
    }
};

}  // namespace lodestar::detail
