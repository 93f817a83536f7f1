// A compressed sparse row copy of any indexed graph, which the peers search.
#pragma once

#include <lodestar/lodestar.hpp>

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace bench {

using vertex = std::uint32_t;

template <class Graph>
class prebuilt_graph {
public:
    using node = lodestar::node_t<Graph>;
    using length = lodestar::length_t<Graph>;
    struct arc {
        length cost;
    };
    using rows_type = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, arc, boost::no_property,
                                                         vertex, vertex>;

    explicit prebuilt_graph(const Graph& world) : world_(&world), rows_(copy(world)) {}

    const rows_type& rows() const { return rows_; }
    std::size_t size() const { return world_->node_count(); }
    node node_at(vertex at) const { return lodestar::detail::node_at(*world_, at); }
    vertex index(const node& at) const { return static_cast<vertex>(lodestar::detail::index_of(*world_, at)); }

    /// A goal for the peers' searches: one node.
    auto is(const node& goal) const {
        return [goal = index(goal)](vertex at, length /*cost*/) { return at == goal; };
    }

    /// A goal for the peers' searches, from `test(node, cost)`.
    template <class Test>
    auto where(Test test) const {
        return [this, test](vertex at, length cost) { return test(node_at(at), cost); };
    }

    /// The world's own heuristic, which Lodestar uses too.
    auto towards(const node& goal) const {
        return [this, goal](const node& at) { return lodestar::detail::to_length<Graph>(world_->estimate(at, goal)); };
    }

private:
    static rows_type copy(const Graph& world) {
        std::vector<std::pair<vertex, vertex>> ends;
        std::vector<arc> arcs;
        ends.reserve(8 * world.node_count());
        arcs.reserve(8 * world.node_count());
        for (vertex from = 0; from < world.node_count(); ++from) {
            world.neighbors(lodestar::detail::node_at(world, from), [&](const node& to, auto cost) {
                ends.emplace_back(from, static_cast<vertex>(lodestar::detail::index_of(world, to)));
                arcs.push_back({lodestar::detail::to_length<Graph>(cost)});
            });
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                static_cast<vertex>(world.node_count())};
    }

    const Graph* world_;
    rows_type rows_;
};

}  // namespace bench
