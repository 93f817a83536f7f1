// The searcher that picks the fastest exact engine for its map.
#pragma once

#include <lodestar/engine/detail/engines.hpp>

namespace lodestar {

/// Finds shortest paths by the fastest exact method for the map as it is at each query, with the calls of `astar`. It
/// keeps its memory between queries, so use one for each thread. It refers to the map and does not copy it.
template <class Graph>
class pathfinder : public detail::basic_pathfinder<Graph> {
public:
    /// This pathfinder has no map until `rebind`.
    pathfinder() = default;

    explicit pathfinder(const Graph& world) { this->rebind(world); }
    explicit pathfinder(const Graph&&) = delete;  // a temporary would dangle
};

}  // namespace lodestar
