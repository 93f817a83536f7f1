// The list of engines for each kind of map.
#pragma once

#include <lodestar/engine/detail/cut_off_filter.hpp>
#include <lodestar/engine/detail/engine_list.hpp>
#include <lodestar/engine/detail/jump_engine.hpp>
#include <lodestar/engine/detail/linked_jump_grid.hpp>
#include <lodestar/engine/detail/pocket_proof.hpp>
#include <lodestar/engine/detail/run_proof.hpp>
#include <lodestar/engine/detail/scanning_engine.hpp>
#include <lodestar/engine/detail/sealed_goal_probe.hpp>
#include <lodestar/engine/detail/sized_engine.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace lodestar {
template <class World>
class linked;
template <class Read>
class grid_view;
}  // namespace lodestar

namespace lodestar::detail {

/// `exact` is what searches. `kept` adds what a pathfinder learns about its map from query to query.
template <class Graph>
struct engines_for {
    using exact = std::conditional_t<endless_graph<Graph>, probing_engine<Graph>,
                                     astar_engine<Graph, default_heuristic, bucket_queue>>;
    using kept = std::conditional_t<two_way_map<Graph>, cut_off_filter<Graph, exact, labelled_regions<Graph>>, exact>;
};

template <std::same_as<grid> Grid>
struct engines_for<Grid> {
    using exact = engine_list<Grid, jump_engine<>, astar_engine<Grid, default_heuristic, bucket_queue>>;
    using kept = cut_off_filter<Grid, sized_engine<exact>, labelled_runs<Grid>>;
};

template <std::same_as<grid> Grid>
struct engines_for<linked<Grid>> {
    using exact =
        engine_list<linked<Grid>, jump_engine<default_heuristic, linked<Grid>, linked_jump_grid<linked<Grid>>>,
                    astar_engine<linked<Grid>, default_heuristic, bucket_queue>>;
    using kept = exact;
};

template <class Read>
requires(!grid_view<Read>::walls_only) struct engines_for<grid_view<Read>> {
    using exact = scanning_engine<grid_view<Read>>;
    using kept = exact;
};

struct derived_grid {
    std::array<double, 2> shape{};  ///< What it was made for.
    std::uint64_t revision = 0;     ///< Of the map, when it last caught up.
    grid map{};
};

template <class Graph>
struct pathfinder_engine : engines_for<Graph>::kept {
    using cut_off_proof = std::conditional_t<stands_for_grid<Graph>, run_proof<Graph>,
                                             std::conditional_t<endless_graph<Graph>, pocket_proof<Graph>, no_proof>>;

    vector<deferred<derived_grid, Graph>> derived_grids;
    bool is_kept = false;  ///< Whether it is for more than one query.

    void forget_map() {
        engines_for<Graph>::kept::forget_map();
        derived_grids.clear();
        is_kept = true;
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = engines_for<Graph>::kept::memory_bytes();
        for (const auto& each : derived_grids) bytes += each.map.memory_bytes();
        return bytes;
    }
};

/// What `pathfinder` is made of. The library's one-shot calls make one of these `on_demand`.
template <class Graph>
using basic_pathfinder = searcher<Graph, pathfinder_engine<Graph>>;

}  // namespace lodestar::detail
