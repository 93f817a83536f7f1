// A*: the loop that every search in the library runs, and the searchers that users make of it.
#pragma once

#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/detail/astar_engine.hpp>
#include <lodestar/search/detail/searcher.hpp>
#include <lodestar/search/fifo_queue.hpp>

#include <cstddef>
#include <utility>

namespace lodestar {

/// A* (Hart, Nilsson and Raphael, 1968). A cheaper path to a node queues it again, and the older entry is dropped when
/// it is popped. So the loop needs no closed set, and nodes reopen under an inconsistent heuristic.
template <class Graph, open_set_policy<cost_t<Graph>> OpenSet>
template <class Edges, goal_for<Graph> Goal>
LODESTAR_HOT status detail::search_loop<Graph, OpenSet>::run(const Graph& world, const Edges& edges, Goal& goal,
                                                             std::size_t budget) {
    for (const std::size_t last = set_budget(budget);;) {
        relaxation_.flush(*this, open_, world, goal);
        if (LODESTAR_RARELY(may_be_over())) {
            if (const status ending = outcome(last); ending != status::idle) return ending;
        }

        // Pop the entry with the least f.
        open_entry<cost> top = open_.pop();
        const node_id hint = top.id & traits_of<Graph>.hint_mask;
        top.id -= hint;
        ++state_.stats.work;
        if (is_obsolete(top)) continue;

        // Test whether it is a goal.
        const node at = nodes_.node_of(world, top.id);
        if (LODESTAR_RARELY(goal.is_goal(at))) {
            record_goal(top);
            continue;
        }

        // Expand it, and relax each of its edges.
        ++state_.stats.expanded;
        goal.on_expand(at, top);
        const expansion<Graph, search_loop, Goal> search{*this, world, nodes_, goal, at, top.id, top.g, hint};
        auto relax = [&](const node& to, auto step, const auto&... data) LODESTAR_INLINE {
            if (!admits(top.g, step)) return;
            const node_id id = nodes_.id_of(world, to);
            if (check_id(id))
                relaxation_.relax(search, candidate{id, to, static_cast<cost>(top.g + static_cast<cost>(step))},
                                  data...);
        };
        each_successor(edges, search, relax);
    }
}

/// Runs A* on any graph; paths are shortest if the heuristic never overestimates. It keeps its memory between queries,
/// so use one for each thread. It refers to the graph and does not copy it.
template <class Graph, class Heuristic = default_heuristic, class OpenSet = binary_heap>
class astar : public detail::searcher<Graph, detail::astar_engine<Graph, Heuristic, OpenSet>> {
public:
    /// These two have no map until `rebind`.
    astar() = default;
    explicit astar(Heuristic heuristic) : astar::searcher(std::in_place, std::move(heuristic)) {}

    explicit astar(const Graph& world, Heuristic heuristic = {}, OpenSet /*policy*/ = {})
        : astar(std::move(heuristic)) {
        this->rebind(world);
    }
    explicit astar(const Graph&&, Heuristic = {}, OpenSet = {}) = delete;  // a temporary would dangle
};

/// Runs Dijkstra's algorithm, which is A* with no heuristic, over a bucket queue.
template <class Graph>
class dijkstra : public astar<Graph, zero, bucket_queue> {
public:
    dijkstra() = default;
    explicit dijkstra(const Graph& world) : astar<Graph, zero, bucket_queue>(world) {}
    explicit dijkstra(const Graph&&) = delete;  // a temporary would dangle
};

/// Runs breadth-first search, which finds the path of fewest steps whatever they cost. `path.cost()` is their sum.
template <class Graph>
class bfs : public astar<Graph, zero, fifo_queue> {
public:
    bfs() = default;
    explicit bfs(const Graph& world) : astar<Graph, zero, fifo_queue>(world) {}
    explicit bfs(const Graph&&) = delete;  // a temporary would dangle
};

}  // namespace lodestar
