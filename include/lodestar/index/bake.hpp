// Bakes any world, as the kind of map that a baked one can own.
#pragma once

#include <lodestar/graph/adjacency_graph.hpp>
#include <lodestar/index/baked.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar {
namespace detail {

/// A graph's edges as they are now. A node that is not open loses all of its own.
template <class Graph>
baked<adjacency_graph<cost_t<Graph>>> bake_edges(const Graph& world, const bake_options& options) {
    using cost = cost_t<Graph>;
    using result = baked<adjacency_graph<cost>>;
    error fault = error_of(world);
    vector<edge<cost>> edges;
    for (node_id from = 0; !fault && from < static_cast<std::size_t>(world.node_count()); ++from) {
        auto add = [&](const node_t<Graph>& to, auto step) {
            require_edge_cost<cost, decltype(step)>();
            if (!fits(step, unreached<cost>))
                fault = cost_error(step) != errc::none ? cost_error(step) : errc::cost_overflow;
            if (!contains(world, to)) fault = errc::missing_node;
            if (!fault)
                edges.push_back(
                    {static_cast<int>(from), static_cast<int>(index_of(world, to)), static_cast<cost>(step)});
        };
        if (!end_error(world, node_at(world, from))) detail::each_neighbor(world, node_at(world, from), add);
    }
    return fault ? result{fault} : result{{world.node_count(), edges}, options};
}

}  // namespace detail

/// Does the work of searching once, so that a `pathfinder` on the result answers in microseconds, at the same costs.
/// A grid, hex or voxel map is copied as it is, a view becomes a `grid`, and any graph of numbered nodes an
/// `adjacency_graph`.
template <class World>
[[nodiscard]] auto bake(const World& world, const bake_options& options = {}) {
    static_assert(detail::require_graph<World>());
    if constexpr (std::is_same_v<World, grid> || std::is_same_v<World, hex_grid> || std::is_same_v<World, voxel_grid>) {
        if (world.memory_bytes() > options.memory_limit) return baked<World>{errc::over_memory_limit};
        return baked<World>{world, options};
    } else if constexpr (traits_of<World>.is_square && indexed_graph<World>) {
        return baked<grid>{grid::from_view(world), options};
    } else {
        static_assert(indexed_graph<World> && std::is_integral_v<node_t<World>>,
                      "lodestar: bake takes a grid, view, hex or voxel map, or a graph of integer nodes with a count");
        return detail::bake_edges(world, options);
    }
}

/// Bakes a baked map afresh, such as with another `effort`.
template <class Map>
[[nodiscard]] baked<Map> bake(const baked<Map>& world, const bake_options& options = {}) {
    return world.error() ? baked<Map>{world.error()} : baked<Map>{world.map(), options};
}

}  // namespace lodestar
