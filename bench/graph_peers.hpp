// The two peers that can search any graph, over one prebuilt copy of it.
#pragma once

#include "boost_peer.hpp"
#include "stopwatch.hpp"
#include "textbook_peer.hpp"

namespace bench {

template <class Graph>
struct graph_peers {
    explicit graph_peers(const Graph& world) : graph(world), textbook(graph), boost(graph) {}
    graph_peers(const graph_peers&) = delete;
    graph_peers& operator=(const graph_peers&) = delete;
    ~graph_peers() = default;

    /// The faster one's time for `job(peer, query)`.
    template <class Query, class Job>
    timing best(stopwatch<Query>& time, Job job) {
        const timing first = time([&](const Query& q) { return job(textbook, q); });
        return faster_of(first, time([&](const Query& q) { return job(boost, q); }));
    }

    /// The same for the plain query.
    template <class Query>
    timing best(stopwatch<Query>& time) {
        return best(time, [&](auto& peer, const Query& q) {
            return peer.astar(q.start, graph.is(q.goal), graph.towards(q.goal));
        });
    }

    prebuilt_graph<Graph> graph;
    textbook_peer<Graph> textbook;
    boost_peer<Graph> boost;
};

}  // namespace bench
