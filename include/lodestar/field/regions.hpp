// Which nodes connect, answered without a search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/field/detail/region_labels.hpp>
#include <lodestar/field/detail/region_repair.hpp>
#include <lodestar/field/detail/search_tree.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {
namespace detail {

template <class Graph>
class labelled_regions;

}  // namespace detail

/// Labels each node with its region: the nodes that it is joined to by steps that can be taken back. It takes four
/// bytes a node, and answers for the map as it was at the last `update` or `advance`.
template <class Graph>
class regions {
    static_assert(detail::require_graph<Graph>());
    static_assert(indexed_graph<Graph>, "lodestar: regions need a graph with a node count");
    using node = node_t<Graph>;

public:
    /// These regions have no map until `rebind` or `start`.
    regions() = default;

    explicit regions(const Graph& world) : world_(detail::watched(world)) {
        if (!has_map()) return;
        detail::work_budget whole;
        begin_scan();
        labels_.scan(world, count_, whole);
        stage_ = stage::ready;
    }
    explicit regions(const Graph&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(regions)

    /// Labels another map.
    void rebind(const Graph& world) { *this = regions{world}; }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Nothing then connects.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Returns whether a path leads from `from` to `to`, in near constant time plus a walk over any one-way edges.
    /// While `advance` is in progress it is true of any two open nodes, so that false is always a sure answer.
    bool connected(const node& from, const node& to) const {
        if (!has_map() || stage_ == stage::lost) return false;
        if (stage_ != stage::ready) return !detail::end_error(*world_, from) && !detail::end_error(*world_, to);
        const node_id first = region_of(from);
        const node_id last = region_of(to);
        return first != detail::no_node && last != detail::no_node && labels_.lead(first, last);
    }

    /// Returns whether `update` is needed. After a move from it or an update that threw, nothing connects until then.
    bool stale() const {
        return !has_map() || stage_ != stage::ready || !has_revision<Graph> ||
               revision_ != detail::revision_of(*world_);
    }

    /// Catches up with the map. An opening costs constant time, and a wall or a lost link a walk round it or over the
    /// smaller part that it cuts off. A map with no journal is labelled afresh.
    void update() {
        if constexpr (!has_revision<Graph>) stage_ = stage::lost;
        advance(unlimited);
    }

    /// Begins to label `world` afresh, for `advance` to carry out.
    status start(const Graph& world) {
        stage_ = stage::lost;
        world_ = detail::watched(world);
        return advance(0);
    }
    void start(const Graph&&) = delete;  // a temporary would dangle

    /// Spends at most `budget` units of work, of about one node each, on labelling or on the map's edits. Returns
    /// `found` once the regions are right for the map as it is, `in_progress` until then, or `invalid_map`.
    status advance(std::size_t budget) {
        if (!has_map()) return status::invalid_map;
        stage now = stage_;
        stage_ = stage::lost;  // it stays so if the graph or the allocator throws
        if (now == stage::lost || (now != stage::scanning && is_worn()) || !note_edits()) {
            begin_scan();
            now = stage::scanning;
        }
        detail::work_budget left{budget};
        if (now != stage::scanning || labels_.scan(*world_, count_, left)) {
            now = stage::ready;
            if constexpr (traits_of<Graph>.has_journal) {
                if (!repair_.advance(*world_, labels_, left)) now = stage::repairing;
            }
        }
        stage_ = now;
        return detail::error_of(*world_) ? status::invalid_map
               : now == stage::ready     ? status::found
                                         : status::in_progress;
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return labels_.memory_bytes(); }

private:
    friend detail::labelled_regions<Graph>;

    enum class stage : std::uint8_t { lost, scanning, repairing, ready };

    /// Applies only the joins that edits made, so `connected` is never wrongly false. Fails if the journal overflowed.
    bool merge_edits() {
        if (stage_ != stage::ready) return false;
        stage_ = stage::lost;
        if (is_worn() || !note_edits()) return false;
        repair_.join_only(*world_, labels_);
        stage_ = stage::ready;
        return true;
    }

    std::size_t node_count() const {
        return detail::error_of(*world_) ? 0 : static_cast<std::size_t>(world_->node_count());
    }

    /// Each edit uses up a few sets, which only labelling afresh gives back.
    bool is_worn() const {
        return revision_ != detail::revision_of(*world_) && labels_.set_count() > labels_.size() + 1024 &&
               repair_.is_done();
    }

    /// Returns false if the edits are not all known.
    bool note_edits() {
        if (count_ != node_count()) return false;
        const std::uint64_t since = std::exchange(revision_, detail::revision_of(*world_));
        if constexpr (traits_of<Graph>.has_journal) {
            return world_->changes_since(since, [&](const node& edited) { repair_.note(*world_, edited); });
        }
        return since == revision_;
    }

    void begin_scan() {
        numbers_.copy(*world_);
        count_ = node_count();
        revision_ = detail::revision_of(*world_);
        labels_.begin_scan();
        repair_.clear();
    }

    node_id region_of(const node& at) const {
        if (!detail::contains(numbers_.of(*world_), at)) return detail::no_node;
        const std::uint64_t index = detail::index_of(numbers_.of(*world_), at);
        return index < labels_.size() ? labels_.region_of(static_cast<node_id>(index)) : detail::no_node;
    }

    detail::graph_handle<Graph> world_;
    detail::numbering<Graph> numbers_;
    detail::region_labels<Graph> labels_;
    detail::region_repair<Graph> repair_;
    std::size_t count_ = 0;
    std::uint64_t revision_ = 0;
    detail::reset_on_move<stage, stage::lost> stage_;
};

}  // namespace lodestar
