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
    void begin(std::size_t /*search_work*/) { labels_.reset(); }

    static std::size_t least_work(const Graph& world, const query_for<Graph>& asked) {
        const auto rows = static_cast<std::size_t>(grid_under(world).height());
        return serves(asked) ? rows * (16 + grid_under(world).node_count() / rows / 128) / labelling_per_unit : 0;
    }

    status run(const Graph& world, const query_for<Graph>& asked, std::size_t& budget) {
        if (!serves(asked)) return status::idle;
        if (!labels_) labels_.emplace(grid_under(world), asked.options.unit_size);
        if (!labels_->merge_edits()) return status::idle;
        while (!labels_->is_complete()) {
            if (budget == 0) return status::in_progress;
            labels_->extend(labelling_per_unit * draw_work(budget, 4));
        }
        for (const cell start : asked.starts) {
            for (const cell goal : asked.goals) {
                if (!labels_->separates(start, goal)) return status::found;
            }
        }
        return status::unreachable;
    }

    std::size_t memory_bytes() const { return labels_ ? labels_->memory_bytes() : 0; }

private:
    static constexpr int largest_unit = 16;
    static constexpr std::size_t most_pairs = 1024;
    static constexpr std::size_t labelling_per_unit = 128;

    static bool serves(const query_for<Graph>& asked) {
        return !asked.range && !asked.test && asked.starts.size() * asked.goals.size() <= most_pairs &&
               !has_own_terrain(asked.options) && asked.options.unit_size <= largest_unit;
    }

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
