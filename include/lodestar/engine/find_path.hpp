// One query in one call.
#pragma once

#include <utility>

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/search/astar.hpp>

namespace lodestar {

/// The shortest path. It costs what its search costs, however large the map; for many queries keep a `pathfinder`.
template <graph Graph>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to) {
    return pathfinder<Graph>{detail::on_demand{}, world}.find(from, to);
}

/// The same by A* with the given heuristic. The path is the shortest if that never overestimates.
template <graph Graph, class Heuristic>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to,
                                        Heuristic guess) {
    return astar<Graph, Heuristic>{detail::on_demand{}, world, std::move(guess)}.find(from, to);
}

/// Chosen only for a type that is not a graph, to say what it lacks.
template <class Graph, class From = cell, class To = cell, class... Rest>
requires(!graph<Graph>) auto find_path(const Graph& /*world*/, const From& /*from*/, const To& /*to*/,
                                       const Rest&... /*rest*/) {
    return detail::require_graph<Graph>();
}

}  // namespace lodestar
