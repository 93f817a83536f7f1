// The parts that the search loop is put together from, besides a graph and a heuristic.
#pragma once

#include <lodestar/core/graph.hpp>

#include <concepts>
#include <cstdint>

namespace lodestar {

/// An entry is a node that waits to be expanded. `g` is the cost to it, and `f` is that plus the heuristic.
template <class Cost>
struct open_entry {
    Cost f;
    Cost g;
    node_id id;
};

/// An open set declares the order in which it gives its entries back.
enum class expansion_order : std::uint8_t {
    exact,               ///< The least f is always first.
    by_bucket,           ///< It is loose within a bucket, and `bucket_is_drained()` says when the next one begins.
    first_in_first_out,  ///< A node keeps the first path found to it, whatever later ones cost.
};

/// An open set is the third argument of `astar`, and its `queue<Cost>` holds the entries. `reset(bucket_width)` empties
/// it; the width is the cost of a typical cheap step, or 0 if that is unknown. `none_below(f)` says whether it is sure
/// to hold no entry below an f that has already left it.
template <class Policy, class Cost>
concept open_set_policy = requires(typename Policy::template queue<Cost> open, open_entry<Cost> entry) {
    { open.order } -> std::convertible_to<expansion_order>;
    open.reset(entry.f);
    open.push(entry);
    { open.pop() } -> std::same_as<open_entry<Cost>>;
    { open.empty() } -> std::same_as<bool>;
    { open.none_below(entry.f) } -> std::same_as<bool>;
    open.memory_bytes();
};

/// A goal estimates the cost that is left from a node, says whether a node ends the search, and is told of each node
/// that is reached or about to be expanded.
template <class Goal, class Graph>
concept goal_for = requires(Goal& goal, const node_t<Graph>& node, open_entry<cost_t<Graph>> entry) {
    { goal.estimate(node) } -> std::same_as<cost_t<Graph>>;
    { goal.is_goal(node) } -> std::same_as<bool>;
    goal.on_reach(node, entry.g);
    goal.on_expand(node, entry);
};

/// This goal is never found, so that the search spreads evenly. Other goals derive from it and hide what they change.
template <class Graph>
struct no_goal {
    static cost_t<Graph> estimate(const node_t<Graph>& /*at*/) { return {}; }
    static bool is_goal(const node_t<Graph>& /*at*/) { return false; }
    LODESTAR_ACCESSOR static void on_reach(const node_t<Graph>& /*at*/, cost_t<Graph> /*g*/) {}
    static void on_expand(const node_t<Graph>& /*at*/, const open_entry<cost_t<Graph>>& /*entry*/) {}
};

/// A node store keeps the cost and the parent of each node under an id. `begin` forgets every node. `resume` keeps
/// them, and forgets whatever else the store has cached about the graph.
template <class Store, class Graph>
concept node_store_for = requires(Store& nodes, const Graph& world, const node_t<Graph>& node, node_id id,
                                  cost_t<Graph> g) {
    nodes.begin(world);
    nodes.resume();
    { nodes.id_of(world, node) } -> std::same_as<node_id>;
    { nodes.node_of(world, id) } -> std::convertible_to<node_t<Graph>>;
    { nodes.is_reached(id) } -> std::same_as<bool>;
    { nodes.improves(id, g) } -> std::same_as<bool>;
    { nodes.cost(id) } -> std::same_as<cost_t<Graph>>;
    { nodes.parent(world, id, node) } -> std::convertible_to<node_t<Graph>>;
    nodes.set(id, node, g, id, node);
};

}  // namespace lodestar
