// A compact, fixed graph built from a list of edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/journal.hpp>
#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/error.hpp>

namespace lodestar {

/// An edge leads one way only.
template <cost_value Cost>
struct edge {
    int from;
    int to;
    Cost cost;
};

/// Keeps nodes 0 to `node_count() - 1` and their edges in compressed sparse rows, which take linear time to build.
/// Parallel edges, loops and zero costs are allowed.
template <cost_value Cost>
class adjacency_graph : public detail::watchable {
public:
    static constexpr graph_traits lodestar_traits{.has_error = true};
    using node_type = int;
    using cost_type = Cost;

    /// Makes a graph with no nodes.
    adjacency_graph() = default;

    /// `edges` is any container of things with `from`, `to` and `cost`. Bad input gives no nodes and an `error()`.
    template <class Edges = std::initializer_list<edge<Cost>>>
    adjacency_graph(std::integral auto node_count, const Edges& edges) : error_(validate(node_count, edges)) {
        if (error_) return;
        // Counts go two places up, so that filling leaves each row's start in place.
        first_.assign(static_cast<std::size_t>(node_count) + 2, 0);
        for (const auto& each : edges) ++first_[static_cast<std::size_t>(each.from) + 2];
        for (std::size_t row = 1; row < first_.size(); ++row) first_[row] += first_[row - 1];
        arcs_.resize(first_.back());
        for (const auto& each : edges) {
            arcs_[first_[static_cast<std::size_t>(each.from) + 1]++] = {static_cast<int>(each.to),
                                                                        static_cast<Cost>(each.cost)};
        }
        first_.pop_back();
    }

    LODESTAR_ASSIGNED_WHOLE(adjacency_graph)

    lodestar::error error() const { return error_; }
    std::size_t node_count() const { return first_.empty() ? 0 : first_.size() - 1; }
    std::size_t edge_count() const { return arcs_.size(); }

    /// The revision changes only when the graph is assigned to.
    std::uint64_t revision() const { return journal_.revision(); }

    template <class Visit>
    LODESTAR_INLINE void neighbors(int node, Visit visit) const {
        const auto row = static_cast<std::size_t>(node);
        const arc* const last = arcs_.data() + first_[row + 1];
        for (const arc* each = arcs_.data() + first_[row]; each != last; ++each) visit(each->to, each->cost);
    }

    std::size_t memory_bytes() const { return detail::bytes_of(first_) + detail::bytes_of(arcs_); }

private:
    struct arc {
        int to;
        Cost cost;
    };

    template <class Count, class Edges>
    static errc validate(Count node_count, const Edges& edges) {
        if (node_count < Count{}) return errc::bad_size;
        if (!detail::fits(node_count, max_nodes)) return errc::too_large;
        const auto exists = [&](auto node) {
            return static_cast<std::uint64_t>(node) < static_cast<std::uint64_t>(node_count);
        };
        std::size_t count = 0;
        for (const auto& each : edges) {
            detail::require_edge_cost<Cost, std::remove_cvref_t<decltype(each.cost)>>();
            if (!exists(each.from) || !exists(each.to)) return errc::missing_node;
            if (const errc fault = detail::cost_error(each.cost); fault != errc::none) return fault;
            if (!detail::fits(each.cost, detail::unreached<Cost>)) return errc::cost_overflow;
            if (++count > max_nodes) return errc::too_large;
        }
        return errc::none;
    }

    detail::vector<detail::deferred<std::uint32_t, Cost>> first_;
    detail::vector<arc> arcs_;
    detail::journal journal_;
    lodestar::error error_;
};

}  // namespace lodestar
