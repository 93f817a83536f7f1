// Graphs from a lambda.
#pragma once

#include <concepts>
#include <utility>

#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/graph.hpp>

namespace lodestar {

/// Takes its edges from a callable. Searches hash its nodes unless it has an integer `Count`.
template <class Node, cost_value Cost, class Neighbors, class Count = decltype(nullptr)>
class function_graph : public detail::watchable {
public:
    using node_type = Node;
    using cost_type = Cost;

    explicit function_graph(Neighbors edges, Count count = {}) : edges_(std::move(edges)), count_(count) {}

    Count node_count() const requires std::integral<Count> { return count_; }

    template <class Visit>
    void neighbors(const Node& node, Visit visit) const {
        static_assert(std::invocable<const Neighbors&, const Node&, Visit&>,
                      "lodestar: make_graph takes a callable like [&](Node node, auto visit) { visit(next, cost); }");
        edges_(node, visit);
    }

private:
    Neighbors edges_;
    Count count_;
};

/// Makes a graph over any node type. `edges(node, visit)` calls `visit(to, cost)` for each edge out of `node`.
template <class Node, cost_value Cost, class Neighbors>
[[nodiscard]] auto make_graph(Neighbors edges) {
    return function_graph<Node, Cost, Neighbors>{std::move(edges)};
}

/// Makes a graph over the indices 0 to `node_count - 1`, which searches keep in flat arrays.
template <class Node, cost_value Cost, std::integral Count, class Neighbors>
[[nodiscard]] auto make_graph(Count node_count, Neighbors edges) {
    return function_graph<Node, Cost, Neighbors, Count>{std::move(edges), node_count};
}

}  // namespace lodestar
