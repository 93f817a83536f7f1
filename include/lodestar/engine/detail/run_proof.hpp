// Shows that a goal on a changing grid is cut off, in about the time that a search by jumps takes to fail.
#pragma once

#include <lodestar/engine/detail/run_labels.hpp>
#include <lodestar/search/detail/query.hpp>

#include <concepts>
#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// A grid, or a world that has just the edges of the grid under it.
template <class Graph>
concept stands_for_grid = std::same_as<Graph, grid> ||
    (traits_of<Graph>.is_square&& traits_of<Graph>.has_edge_cost&& requires(const Graph& world) {
        { world.base() } -> std::same_as<const grid&>;
    });

/// A `cut_off_proof` by labelling runs of cells.
template <class Graph>
class run_proof {
public:
    void forget() { labels_.reset(); }

    /// Gives `unreachable` if the query's ends lie apart, `found` if they may not, and `idle` if it cannot tell.
    status run(const Graph& world, const query_for<Graph>& asked, std::size_t& budget) {
        if (!asked.kind().has_one_goal || asked.ends.goals_may_move() || has_own_terrain(asked.options) ||
            asked.options.unit_size > largest_unit)
            return status::idle;
        if (!labels_) labels_.emplace(grid_under(world), asked.options.unit_size);
        if (!labels_->merge_edits()) return status::idle;
        while (!labels_->is_complete()) {
            if (budget == 0) return status::in_progress;
            labels_->extend(labelling_per_unit * draw_work(budget, 16));
        }
        const auto is_joined = [&](cell start) { return !labels_->separates(start, asked.goals.front()); };
        return first_where(asked.starts, is_joined) < asked.starts.size() ? status::found : status::unreachable;
    }

    std::size_t memory_bytes() const { return labels_ ? labels_->memory_bytes() : 0; }

private:
    static constexpr int largest_unit = 16;
    static constexpr std::size_t labelling_per_unit = 64;

    static const grid& grid_under(const Graph& world) {
        if constexpr (std::same_as<Graph, grid>) {
            return world;
        } else {
            return world.base();
        }
    }

    std::optional<run_labels<deferred<grid, Graph>>> labels_;
};

}  // namespace lodestar::detail
