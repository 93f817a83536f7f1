// Every node that a unit can reach within a cost, with the path to each.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/search/goals.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

/// Holds the nodes that were in range at the last `reset`. It costs what the range does, however large the map.
template <class Graph>
class movement_range {
    static_assert(detail::require_graph<Graph>());
    using node = node_t<Graph>;
    using length = length_t<Graph>;

public:
    /// This range has no map until `rebind`, and no start until `reset`.
    movement_range() = default;

    /// `from` is a node or `any_of`. Of the options, the unit's rules, `max_work`, `cancel` and `snap_within` apply.
    template <class From = node_t<Graph>>
    movement_range(const Graph& world, const From& from, length max_cost, const options_for<Graph>& options = {})
        : world_(detail::watched(world)) {
        reset(from, max_cost, options);
    }

    template <class From = node_t<Graph>>
    movement_range(const Graph&&, const From&, length,
                   const options_for<Graph>& = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(movement_range)

    /// Finds the same range on another map.
    lodestar::status rebind(const Graph& world) {
        world_ = detail::watched(world);
        return search();
    }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. The range is then empty.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Finds a range afresh, reusing its memory.
    template <class From = node_t<Graph>>
    lodestar::status reset(const From& from, length max_cost, const options_for<Graph>& options = {}) {
        tree_.invalidate();
        tree_.options = options;
        tree_.options.max_cost = max_cost;
        detail::list_nodes(from, given_);
        return search();
    }

    /// Returns `found`, or why the range is empty.
    lodestar::status status() const { return has_map() ? tree_.state->outcome : lodestar::status::invalid_map; }
    lodestar::error error() const { return has_map() ? tree_.state->cause : errc::no_map; }

    /// Iteration gives each node in range once, the start included.
    auto begin() const { return nodes_.begin(); }
    auto end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }
    std::size_t size() const { return status() == lodestar::status::found ? nodes_.size() : 0; }

    bool contains(const node& at) const { return has_map() && tree_.find(*world_, at) != detail::no_node; }

    /// Returns the cost of getting to `at`, if it is in range.
    std::optional<length> distance(const node& at) const {
        return has_map() ? tree_.distance(*world_, at) : std::nullopt;
    }

    /// Refills `path` with the steps to `at`. The status is `unreachable` if it is out of range.
    lodestar::status path_to(const node& at, path_for<Graph>& path) const {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        return tree_.trace(*world_, at, true, path);
    }

    [[nodiscard]] path_for<Graph> path_to(const node& at) const {
        path_for<Graph> path;
        path_to(at, path);
        return path;
    }

private:
    struct collector : no_goal<Graph> {
        movement_range& range;

        void on_expand(const node& at, const open_entry<cost_t<Graph>>& entry) {
            range.nodes_.push_back(at);
            range.costs_.push_back(entry.g);
        }
    };

    lodestar::status search() {
        tree_.invalidate();
        if (!has_map()) return status();
        starts_ = given_;
        nodes_.clear();
        collector goal{{}, *this};
        costs_.clear();
        if (!tree_.add_roots(*world_, starts_, status::invalid_start, goal)) return status();
        detail::with_rules(*world_, tree_.options, [&](const auto& view) { tree_.run(*world_, view, goal); });

        // A node expanded again at a lower cost keeps only its last place.
        std::size_t kept = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const node_id id = tree_.find(*world_, nodes_[i]);
            if (id != detail::no_node && tree_.loop.nodes().cost(id) == costs_[i]) nodes_[kept++] = nodes_[i];
        }
        nodes_.erase(nodes_.begin() + static_cast<std::ptrdiff_t>(kept), nodes_.end());
        return status();
    }

    detail::graph_handle<Graph> world_;
    detail::search_tree<Graph> tree_;
    detail::vector<node> given_;   // the starts as asked for
    detail::vector<node> starts_;  // as placed
    detail::vector<node> nodes_;
    detail::vector<cost_t<Graph>> costs_;
};

}  // namespace lodestar
