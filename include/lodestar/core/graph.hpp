// What a search asks of a graph: two types, `neighbors`, and the optional members that these concepts name.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/graph_traits.hpp>

#include <concepts>
#include <type_traits>

namespace lodestar {

template <class Graph>
using node_t = typename Graph::node_type;

template <class Graph>
using cost_t = typename Graph::cost_type;

namespace detail {

/// The `visit` that a graph receives. The node parameter is concrete, so `visit({x, y}, 1)` works.
template <class Node, class Action>
struct visitor {
    Action& action;

    template <class Cost, class... Data>
    LODESTAR_INLINE void operator()(const Node& to, Cost cost, const Data&... data) const {
        action(to, cost, data...);
    }
};

template <class Node, class Action>
visitor<Node, Action> visit_with(Action& action) {
    return {action};
}

struct any_action {
    template <class... Arguments>
    void operator()(const Arguments&... arguments) const;
};

template <class Graph>
using any_visitor = visitor<node_t<Graph>, any_action>;

template <class Graph>
concept spelled_neighbours = requires(const Graph& world, const node_t<Graph>& node, any_visitor<Graph> visit) {
    world.neighbours(node, visit);
};

}  // namespace detail

template <class Graph>
concept names_node_type_and_cost_type = requires {
    typename Graph::node_type;
    typename Graph::cost_type;
};

/// `neighbors(node, visit)` calls `visit(to, cost)` once for each edge out of `node`. It may be spelled `neighbours`.
template <class Graph>
concept has_neighbors = detail::spelled_neighbours<Graph> ||
    requires(const Graph& world, const node_t<Graph>& node, detail::any_visitor<Graph> visit) {
    world.neighbors(node, visit);
};

/// Something to search.
template <class Graph>
concept graph = names_node_type_and_cost_type<Graph> && cost_value<cost_t<Graph>> &&
    std::equality_comparable<node_t<Graph>> &&(traits_of<Graph>.sees_arrival || has_neighbors<Graph>);

/// A graph whose nodes are 0 to `node_count() - 1`, or map to that range by `index_of` and `node_at`.
template <class Graph>
concept indexed_graph = requires(const Graph& world) {
    { world.node_count() } -> std::integral;
};

/// `estimate(from, to)` is the graph's default heuristic.
template <class Graph>
concept has_estimate = requires(const Graph& world, const node_t<Graph>& node) {
    world.estimate(node, node);
};

/// `predecessors(node, visit)` calls `visit(from, cost)` once for each edge into `node`.
template <class Graph>
concept has_predecessors = requires(const Graph& world, const node_t<Graph>& node, detail::any_visitor<Graph> visit) {
    world.predecessors(node, visit);
};

/// `revision()` is a number that changes with each edit.
template <class Graph>
concept has_revision = requires(const Graph& world) {
    world.revision();
};

/// `hash(node)` replaces the library's hash of a node.
template <class Graph>
concept has_hash = requires(const Graph& world, const node_t<Graph>& node) {
    world.hash(node);
};

/// A graph whose costs are `ticks`. Its users see them as doubles, a plain step being 1.
template <class Graph>
concept ticks_graph = traits_of<Graph>
.costs_in_ticks;

/// The type of the costs that users of `Graph` see.
template <class Graph>
using length_t = std::conditional_t<ticks_graph<Graph>, double, cost_t<Graph>>;

/// What a graph keeps with each node if it declares no `node_data`.
struct no_node_data {};

/// How a search has come to the node that it is expanding. A graph whose traits say `sees_arrival` gets one in
/// `successors(from, visit)`, and calls `visit(to, cost)`, or `visit(to, cost, data)` to keep its `node_data` with
/// `to`.
template <class Node, class Cost, class Data = no_node_data>
struct arrival {
    Node node;
    Node parent;  ///< The node before this one; at a start, the node itself.
    Cost cost;    ///< Of the way from the start.
    Data data;    ///< What was given with the edge from the parent; at a start, `Data{}`.
};

}  // namespace lodestar
