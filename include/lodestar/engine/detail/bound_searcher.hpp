// The part of a pathfinder that holds its map and its engines, and answers for them while there is no map.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/detail/derived_grid.hpp>
#include <lodestar/search/detail/searcher.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace lodestar::detail {

/// `Engines` is made from the map, has the calls of a searcher, and is called only while the map exists.
template <class Graph, class Engines>
class bound_searcher : public searcher_calls<bound_searcher<Graph, Engines>, Graph> {
    using node = node_t<Graph>;

public:
    /// Drops any search and all that was learned of the old map, and searches `world` from now on.
    void rebind(const Graph& world) { *this = bound_searcher{world}; }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// False if it was given no map, or the map has been destroyed. Every search then gives `errc::no_map`.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Begins a search for `advance` to carry out, dropping any earlier one. The ends and options are copied.
    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Graph>& options = {}) {
        return has_map() ? engines_->start(from, to, options) : status::invalid_map;
    }

    /// Does at most `budget` units of work. Slices end in the very path that `find` gives.
    status advance(std::size_t budget) { return has_map() ? engines_->advance(budget) : status::invalid_map; }

    /// Refills `path` with the result. While a search is in progress, that is the way to the nearest node so far.
    status take(path_for<Graph>& path) {
        return has_map() ? engines_->take(path) : path_writer::fail_without_map(path);
    }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() {
        if (has_map()) engines_->cancel();
    }

    /// The work of the latest search.
    search_stats stats() const { return has_map() ? engines_->stats() : search_stats{}; }

    /// The heap memory held.
    std::size_t memory_bytes() const {
        std::size_t bytes = engines_ ? engines_->memory_bytes() : 0;
        for (const auto& each : derived_) bytes += each.map.memory_bytes();
        return bytes;
    }

    /// @cond For the library's own use.
    status find_between(const node& from, const node& to, path_for<Graph>& path) {
        return has_map() ? engines_->find_between(from, to, path) : path_writer::fail_without_map(path);
    }

    /// Where lines keep what they work out about the map; null if the searcher is for one query.
    auto* derived_grids() { return is_kept_ ? &derived_ : nullptr; }
    /// @endcond

protected:
    bound_searcher() = default;
    bound_searcher(on_demand /*tag*/, const Graph& world) : world_(world), engines_(std::in_place, world) {}

    explicit bound_searcher(const Graph& world) : bound_searcher(on_demand{}, world) {
        world_.watch();
        is_kept_ = true;
        if (has_map()) engines_->prepare();
    }

    const Graph& world() const { return *world_; }
    Engines& engine() { return *engines_; }

private:
    graph_handle<Graph> world_;
    std::optional<Engines> engines_;
    vector<lazily<derived_grid, Graph>> derived_;
    bool is_kept_ = false;
};

}  // namespace lodestar::detail
