// The searcher that picks the fastest exact engine for its map.
#pragma once

#include <cstddef>
#include <type_traits>

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/jump_grid.hpp>
#include <lodestar/engine/pruned_grid.hpp>
#include <lodestar/grid/grid.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>

namespace lodestar {
namespace detail {

template <class Graph>
concept has_grain = requires(const Graph& world) {
    world.grain();
};

template <class Graph>
concept suits_buckets = std::is_integral_v<cost_t<Graph>> &&(tile_graph<Graph> || has_grain<Graph>);

/// The engines that can search a `Graph`, and the choice among them. Most graphs have one.
template <class Graph>
class engines {
public:
    explicit engines(const Graph& world) : search_(on_demand{}, world) {}

    void choose() {}
    std::size_t memory_bytes() const { return search_.memory_bytes(); }

    template <class Self, class Action>
    static auto with_chosen(Self& self, Action action) {
        return action(self.search_);
    }

private:
    astar<Graph, default_heuristic, std::conditional_t<suits_buckets<Graph>, bucket_queue, binary_heap>> search_;
};

template <>
class engines<grid> {
public:
    explicit engines(const grid& map)
        : map_(&map), jump_(on_demand{}, jump_grid{map}), step_(on_demand{}, pruned_grid{map}) {}

    void choose() { jumping_ = jump_grid::is_exact_for(*map_); }

    std::size_t memory_bytes() const { return jump_.memory_bytes() + step_.memory_bytes(); }

    template <class Self, class Action>
    static auto with_chosen(Self& self, Action action) {
        return self.jumping_ ? action(self.jump_) : action(self.step_);
    }

private:
    const grid* map_;
    astar<jump_grid, default_heuristic, bucket_queue> jump_;
    astar<pruned_grid, default_heuristic, bucket_queue> step_;
    bool jumping_ = false;
};

}  // namespace detail

/// Shortest paths by the fastest exact method for the map as it is at each query. Its calls are those of `astar`.
/// It keeps its memory between queries, so use one for each thread. The map must outlive it.
template <class Graph>
class pathfinder {
    static_assert(detail::require_graph<Graph>());
    using engines = detail::engines<Graph>;

public:
    using node_type = node_t<Graph>;
    using path_type = path_for<Graph>;

    explicit pathfinder(const Graph& world) : engines_(world) {
        engines_.choose();
        engines::with_chosen(engines_, [](auto& engine) { engine.prepare(); });
    }
    pathfinder(detail::on_demand /*tag*/, const Graph& world) : engines_(world) {}

    /// A searcher on a temporary map would dangle.
    explicit pathfinder(const Graph&&) = delete;

    /// Refills `path` with the shortest way.
    status find(const node_type& from, const node_type& to, path_type& path) {
        engines_.choose();
        return engines::with_chosen(engines_, [&](auto& engine) { return engine.find(from, to, path); });
    }

    /// The same, into a new path.
    [[nodiscard]] path_type find(const node_type& from, const node_type& to) {
        path_type path;
        find(from, to, path);
        return path;
    }

    /// Begins a search for `advance` to carry out, dropping any earlier one.
    status start(const node_type& from, const node_type& to) {
        engines_.choose();
        return engines::with_chosen(engines_, [&](auto& engine) { return engine.start(from, to); });
    }

    /// Does at most `budget` units of work.
    status advance(std::size_t budget) {
        return engines::with_chosen(engines_, [&](auto& engine) { return engine.advance(budget); });
    }

    /// Refills `path` with the result so far.
    status take(path_type& path) {
        return engines::with_chosen(engines_, [&](auto& engine) { return engine.take(path); });
    }

    /// The work of the latest search.
    search_stats stats() const {
        return engines::with_chosen(engines_, [](const auto& engine) { return engine.stats(); });
    }

    /// The heap memory held.
    std::size_t memory_bytes() const { return engines_.memory_bytes(); }

private:
    engines engines_;
};

}  // namespace lodestar
