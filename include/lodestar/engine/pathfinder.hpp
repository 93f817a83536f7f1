// The searcher that picks the fastest exact engine for its map.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/detail/bound_searcher.hpp>
#include <lodestar/engine/detail/filtered_engines.hpp>

namespace lodestar {

/// Shortest paths by the fastest exact method for the map as it is at each query. Its calls are those of `astar`.
/// It keeps its memory between queries, so use one for each thread. It refers to the map and does not copy it.
template <class Graph>
class pathfinder : public detail::bound_searcher<Graph, detail::filtered_engines<Graph>> {
public:
    /// Has no map until `rebind`.
    pathfinder() = default;

    explicit pathfinder(const Graph& world) : pathfinder::bound_searcher(world) {}
    explicit pathfinder(const Graph&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(pathfinder)

    /// The map, which `has_map()` must say it has.
    const Graph& map() const {
        LODESTAR_ASSERT(this->has_map());
        return this->world();
    }

    /// @cond For the library's own use.
    pathfinder(detail::on_demand tag, const Graph& world) : pathfinder::bound_searcher(tag, world) {}

    void keep_what_it_learns() { this->engine().keep_what_it_learns(); }
    status stop(detail::verdict why) { return this->engine().stop(why); }
    /// @endcond
};

}  // namespace lodestar
