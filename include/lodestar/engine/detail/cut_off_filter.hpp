// Lets a pathfinder refuse a cut-off goal at once, after failed searches have shown that it would pay.
#pragma once

#include <lodestar/engine/detail/run_labels.hpp>
#include <lodestar/field/regions.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// Labels a whole map once the work lost is several times what that costs. The labels follow openings, which is cheap,
/// and leave new walls for a failed search to discover.
template <class Graph>
class labelled_regions {
public:
    bool separates(node_t<Graph> from, node_t<Graph> to) {
        if (regions_ && regions_->stale() && !regions_->merge_edits()) regions_.reset();
        return regions_ && !regions_->connected(from, to);
    }

    void note_failure(const Graph& world, std::size_t work) {
        if ((lost_work_ += work) < 2 * world.node_count()) return;
        lost_work_ = 0;
        regions_.emplace(world);
    }

    std::size_t memory_bytes() const { return regions_ ? regions_->memory_bytes() : 0; }

private:
    std::optional<regions<Graph>> regions_;
    std::size_t lost_work_ = 0;
};

/// A grid is labelled a little after each failed search, so that no query pays for more than a share of its own work.
template <class Grid>
class labelled_runs {
public:
    bool separates(cell from, cell to) {
        if (labels_ && !labels_->merge_edits()) labels_.reset();
        return labels_ && labels_->separates(from, to);
    }

    void note_failure(const Grid& map, std::size_t work) {
        // Complete labels that missed this failure are older than some wall.
        if (!labels_ || labels_->is_complete() || !labels_->merge_edits()) labels_.emplace(map);
        labels_->extend(work);
    }

    std::size_t memory_bytes() const { return labels_ ? labels_->memory_bytes() : 0; }

private:
    std::optional<run_labels<Grid>> labels_;
};

/// An engine behind `Labels`. A graph that may change unseen, or has one-way edges, cannot have one.
template <class Graph, class Engine, class Labels>
class cut_off_filter : public Engine {
    using node = node_t<Graph>;

public:
    void forget_map() {
        Engine::forget_map();
        labels_.emplace();
    }

    bool find(const Graph& world, const node& from, const node& to, path_for<Graph>& path) {
        if (refuses(from, to)) return path_writer::fail(path, status::unreachable), true;
        Engine::find(world, from, to, path);
        learn_from(world, path.status());
        return true;
    }

    /// With a limit, the status must not depend on what earlier queries have taught the filter.
    verdict start(const Graph& world, query_for<Graph>& asked) {
        const query_kind kind = asked.kind();
        applies_ = kind.is_node_to_node() && !kind.may_stop_short && !kind.has_cost_limit && !kind.has_work_limit;
        has_refused_ = applies_ && refuses(asked.starts.front(), asked.goals.front());
        return has_refused_ ? verdict{status::unreachable} : Engine::start(world, asked);
    }

    verdict run(const Graph& world, query_for<Graph>& asked, std::size_t budget) {
        const verdict result = Engine::run(world, asked, budget);
        // Labelling the map would not fit in a slice.
        if (applies_ && budget == unlimited) learn_from(world, result.outcome);
        return result;
    }

    search_stats stats() const { return has_refused_ ? search_stats{} : Engine::stats(); }
    std::size_t memory_bytes() const { return Engine::memory_bytes() + (labels_ ? labels_->memory_bytes() : 0); }

private:
    bool refuses(const node& from, const node& to) { return has_refused_ = labels_ && labels_->separates(from, to); }

    void learn_from(const Graph& world, status outcome) {
        if (labels_ && outcome == status::unreachable && stats().work > 0) labels_->note_failure(world, stats().work);
    }

    std::optional<Labels> labels_;  // none if the searcher is for one query
    bool applies_ = false;
    bool has_refused_ = false;
};

}  // namespace lodestar::detail
