// Lets a pathfinder refuse a cut-off goal at once, after failed searches have shown that it would pay.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/engine/detail/run_labels.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/field/regions.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// Other graphs may change unseen or have one-way edges, so they are always searched.
template <class Graph>
class cut_off_filter {
public:
    void enable() {}
    bool separates(const node_t<Graph>& /*from*/, const node_t<Graph>& /*to*/) { return false; }
    void note_failure(const Graph& /*world*/, std::size_t /*work*/) {}
    std::size_t memory_bytes() const { return 0; }
};

template <two_way_map Graph>
class cut_off_filter<Graph> {
public:
    void enable() { enabled_ = true; }

    /// True only if there is certainly no way between these two open nodes. It follows openings, which is cheap,
    /// and leaves new walls for a failed search to discover.
    bool separates(node_t<Graph> from, node_t<Graph> to) {
        if (regions_ && regions_->stale() && !regions_->merge_edits()) regions_.reset();
        return regions_ && !regions_->connected(from, to);
    }

    /// Labels the map once the work lost is several times what that costs.
    void note_failure(const Graph& world, std::size_t work) {
        lost_work_ += work;
        if (!enabled_ || work == 0 || lost_work_ < 2 * world.node_count()) return;
        lost_work_ = 0;
        regions_.emplace(world);
    }

    std::size_t memory_bytes() const { return regions_ ? regions_->memory_bytes() : 0; }

private:
    std::optional<regions<Graph>> regions_;
    std::size_t lost_work_ = 0;
    bool enabled_ = false;
};

/// A grid is labelled a little after each failed search, so that no query pays for more than a share of its own work.
template <>
class cut_off_filter<grid> {
public:
    void enable() { enabled_ = true; }

    bool separates(cell from, cell to) {
        if (!labels_) return false;
        if (!labels_->merge_edits()) labels_.reset();
        return labels_ && labels_->separates(from, to);
    }

    void note_failure(const grid& map, std::size_t work) {
        if (!enabled_ || work == 0) return;
        // Complete labels that missed this failure are older than some wall.
        if (!labels_ || labels_->is_complete() || !labels_->merge_edits()) labels_.emplace(map);
        labels_->extend(work);
    }

    std::size_t memory_bytes() const { return labels_ ? labels_->memory_bytes() : 0; }

private:
    std::optional<run_labels> labels_;
    bool enabled_ = false;
};

}  // namespace lodestar::detail
