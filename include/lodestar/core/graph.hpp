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

/// This is the data that a search keeps with each node of a graph that declares no `node_data`.
struct no_node_data {};

/// Describes how a search reached the node that it is expanding.
template <class Node, class Cost, class Data = no_node_data>
struct arrival {
    Node node;
    Node parent;  ///< The node before this one; at a start, the node itself.
    Cost cost;    ///< The cost of the path from the start.
    Data data;    ///< What was given with the edge from the parent; at a start, `Data{}`.
};

namespace detail {

template <class Graph>
struct node_data_of : std::type_identity<no_node_data> {};

template <class Graph>
requires(traits_of<Graph>.sees_arrival&& requires { typename Graph::node_data; }) struct node_data_of<Graph>
    : std::type_identity<typename Graph::node_data> {
};

template <class Graph>
using node_data_t = typename node_data_of<Graph>::type;

template <class Graph>
using arrival_of = arrival<node_t<Graph>, cost_t<Graph>, node_data_t<Graph>>;

/// The `visit` that a graph receives. The node parameter is concrete, so `visit({x, y}, 1)` works.
template <class Node, class Action, class Data>
struct visitor {
    Action& action;

    template <class Cost, class... Given>
    LODESTAR_INLINE void operator()(const Node& to, Cost cost, const Given&... data) const {
        static_assert((std::is_convertible_v<const Given&, Data> && ...),
                      "lodestar: only `successors` may call visit(to, cost, data), and with the graph's `node_data`");
        action(to, cost, data...);
    }
};

template <class Node, class Data = no_node_data, class Action>
LODESTAR_INLINE inline visitor<Node, Action, Data> visit_with(Action& action) {
    return {action};
}

struct any_action {
    template <class... Arguments>
    void operator()(const Arguments&... arguments) const;
};

template <class Graph>
using any_visitor = visitor<node_t<Graph>, any_action, node_data_t<Graph>>;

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

/// With the trait `sees_arrival`, searches call `successors(from, visit)` in place of `neighbors`. `from` is an
/// `arrival`, and `visit(to, cost, data)` also keeps the graph's `node_data` with `to`.
template <class Graph>
concept has_successors = requires(const Graph& world, const detail::arrival_of<Graph>& from,
                                  detail::any_visitor<Graph> visit) {
    world.successors(from, visit);
};

/// A graph names its node and cost types and lists each node's edges. Every other member is optional.
template <class Graph>
concept graph = names_node_type_and_cost_type<Graph> && cost_value<cost_t<Graph>> &&
    std::equality_comparable<node_t<Graph>> &&((!traits_of<Graph>.sees_arrival && has_neighbors<Graph>) ||
                                               (traits_of<Graph>.sees_arrival && has_successors<Graph>));

/// An indexed graph's nodes are 0 to `node_count() - 1`, or map to that range by `index_of` and `node_at`.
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

/// A graph of this kind counts its costs in `ticks`. Its users see them as doubles, a plain step being 1.
template <class Graph>
concept ticks_graph = traits_of<Graph>
.costs_in_ticks;

/// Users of `Graph` see its costs as this type.
template <class Graph>
using length_t = std::conditional_t<ticks_graph<Graph>, double, cost_t<Graph>>;

}  // namespace lodestar
