// How a search that is spread over frames learns what has happened to its map.
#pragma once

#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/lifetime.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

struct map_state {
    std::uint64_t revision = 0;
    std::size_t assignments = 0;  ///< To the world and to those under it.
    std::size_t node_count = 0;

    template <class Graph>
    static map_state of(const Graph& world) {
        map_state now{revision_of(world), assignments_to(world)};
        if constexpr (indexed_graph<Graph>) now.node_count = static_cast<std::size_t>(world.node_count());
        return now;
    }

    /// Whether the ids of a search that began at `before` may now mean other nodes, or none.
    bool replaces(const map_state& before) const {
        return assignments != before.assignments || node_count < before.node_count;
    }

    friend bool operator==(const map_state&, const map_state&) = default;

private:
    template <class Graph>
    static std::size_t assignments_to(const Graph& world) {
        std::size_t count = 0;
        if constexpr (std::is_convertible_v<const Graph*, const watchable*>) {
            count = watcher::assignments_to(world);
            if constexpr (requires { world.base(); }) count += assignments_to(world.base());
        }
        return count;
    }
};

/// Calls `visit(node)` for each edit since `before`. Returns false if the world cannot list them all.
template <class Graph, class Visit>
bool each_edit(const Graph& world, const map_state& before, Visit visit) {
    if constexpr (traits_of<Graph>.has_journal) return world.changes_since(before.revision, visit);
    return false;
}

}  // namespace lodestar::detail
