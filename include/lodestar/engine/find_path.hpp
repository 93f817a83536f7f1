// One query in one call.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/search/astar.hpp>

#include <type_traits>
#include <utility>

namespace lodestar {
namespace detail {

template <class T, class Graph>
concept not_options = !std::is_same_v<T, options_for<Graph>>;

/// Buckets are faster, but only exact order lets a weighted search leave nodes closed.
template <class Graph, class Heuristic>
using one_shot_astar =
    searcher<Graph,
             astar_engine<Graph, Heuristic,
                          std::conditional_t<bounded_without_reopening<Heuristic, Graph>, binary_heap, bucket_queue>>>;

}  // namespace detail

/// Finds the shortest path, or says in its status why there is none. It costs what its search costs, however large the
/// map; for many queries keep a `pathfinder`. `from` is a node or `any_of`; `to` may also be `within` or `where`.
template <graph Graph, class From = node_t<Graph>, class To = node_t<Graph>>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const From& from, const To& to) {
    using node = node_t<Graph>;
    if constexpr (detail::single_node<From, node> && detail::single_node<To, node>) {
        path_for<Graph> path;
        const auto& start = detail::as_node<node>(from);
        const auto& goal = detail::as_node<node>(to);
        if (!detail::refuses_ends(world, start, goal, path))
            detail::engines_for<Graph>::exact::find_once(world, start, goal, path);
        return path;
    } else {
        return detail::basic_pathfinder<Graph>{detail::on_demand{}, world}.find(from, to);
    }
}

template <graph Graph, class From = node_t<Graph>, class To = node_t<Graph>>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const From& from, const To& to,
                                        const options_for<Graph>& options) {
    return detail::basic_pathfinder<Graph>{detail::on_demand{}, world}.find(from, to, options);
}

/// Does the same by A* with the given heuristic. The path is the shortest if that never overestimates.
template <graph Graph, detail::not_options<Graph> Heuristic, class From = node_t<Graph>, class To = node_t<Graph>>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const From& from, const To& to, Heuristic heuristic) {
    return detail::one_shot_astar<Graph, Heuristic>{detail::on_demand{}, world, std::move(heuristic)}.find(from, to);
}

template <graph Graph, class Heuristic, class From = node_t<Graph>, class To = node_t<Graph>>
[[nodiscard]] path_for<Graph> find_path(const Graph& world, const From& from, const To& to, Heuristic heuristic,
                                        const options_for<Graph>& options) {
    return detail::one_shot_astar<Graph, Heuristic>{detail::on_demand{}, world, std::move(heuristic)}.find(from, to,
                                                                                                           options);
}

/// This overload is chosen only for a type that is not a graph, to say what it lacks.
template <class Graph, class From = cell, class To = cell, class... Rest>
requires(!graph<Graph>) auto find_path(const Graph& /*world*/, const From& /*from*/, const To& /*to*/,
                                       const Rest&... /*rest*/) {
    return detail::require_graph<Graph>();
}

}  // namespace lodestar
