// A path that was found on an earlier state of the map, while it is checked and mended.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/expansion.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/unit_view.hpp>

#include <cstddef>

namespace lodestar::detail {

template <class Graph>
class draft_path {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using rules = options_for<Graph>;

public:
    const vector<node>& nodes() const { return nodes_; }
    bool empty() const { return nodes_.empty(); }
    bool is_mended() const { return is_mended_; }
    void clear() { nodes_.clear(); }

    void assign(const auto& path) {
        nodes_.clear();
        for (const node& each : path) nodes_.push_back(each);
        checked_ = 0;
        is_mended_ = false;
    }

    void note_edit() { checked_ = 0; }

    /// The position of the first step that cannot be taken, once `is_whole` has said that there is one.
    std::size_t first_break() const { return checked_; }

    /// Checks the steps that have not been checked since the last edit. The first node must be in the graph.
    bool is_whole(const Graph& world, const rules& options) {
        if constexpr (traits_of<Graph>.sees_arrival) {
            return price(world, options, status::found) != unreached<cost>;
        } else {
            while (checked_ + 1 < nodes_.size() && can_step(world, options, checked_)) ++checked_;
            return checked_ + 1 >= nodes_.size();
        }
    }

    bool can_step(const Graph& world, const rules& options, std::size_t position) const {
        const node& from = nodes_[position];
        const node& to = nodes_[position + 1];
        return detail::contains(world, from) && detail::contains(world, to) &&
               with_rules(world, options,
                          [&](const auto& edges) { return detail::edge_cost(edges, from, to) != unreached<cost>; });
    }

    /// Drops all from the first break on, or all if the unit cannot stand at the start.
    void keep_walkable_part(const Graph& world, const rules& options) {
        if (empty() || end_error(unit_view<Graph>{world, options}, nodes_.front())) return clear();
        if (!is_whole(world, options)) nodes_.erase(place(checked_ + 1), nodes_.end());
    }

    /// Puts `patch` in place of the nodes from `first` to `last`. If it `is_sound`, it need not be checked.
    void splice(std::size_t first, std::size_t last, const path_for<Graph>& patch, bool is_sound) {
        nodes_.erase(place(first), place(last + 1));
        nodes_.insert(place(first), patch.size(), patch.front());
        auto next = place(first);
        for (const node& each : patch) *next++ = each;
        checked_ = is_sound ? first + patch.size() - 1 : smaller(checked_, first);
        is_mended_ = true;
    }

    /// A patch may double back along the path. This goes on from the last visit to each node.
    void drop_loops(const Graph& world) {
        if (!is_mended_) return;
        last_visits_.begin(world);
        for (node_id i = 0; i < nodes_.size(); ++i)
            last_visits_.set(last_visits_.id_of(world, nodes_[i]), nodes_[i], {}, i, nodes_[i]);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i, ++kept) {
            i = last_visits_.parent_id(last_visits_.find(world, nodes_[i]));
            if (kept != i) nodes_[kept] = nodes_[i];
        }
        nodes_.erase(place(kept), nodes_.end());
        checked_ = kept - 1;
    }

    /// What it costs on the map as it is; `unreached` if it is broken.
    cost price(const Graph& world, const rules& options, status outcome) const {
        const cost steps =
            with_rules(world, options, [&](const auto& edges) { return detail::walk_cost(edges, nodes_); });
        if (steps == unreached<cost>) return steps;
        return static_cast<cost>(steps + unit_view<Graph>{world, options}.turns_cost(nodes_, outcome == status::found));
    }

    void write(status outcome, cost total, path_for<Graph>& path) const {
        if (empty()) return path_writer::fail(path, outcome);
        path_writer::write(path, outcome, [&](route<node>& out) {
            for (const node& each : nodes_) out.add(each);
            return to_length<Graph>(total);
        });
    }

    std::size_t memory_bytes() const { return bytes_of(nodes_) + last_visits_.memory_bytes(); }

private:
    auto place(std::size_t position) { return nodes_.begin() + static_cast<std::ptrdiff_t>(position); }

    vector<node> nodes_;
    hashed_store<Graph> last_visits_;  // each node's last position, in place of its parent
    std::size_t checked_ = 0;          // the path can be walked up to this position
    bool is_mended_ = false;
};

}  // namespace lodestar::detail
