// A graph's edges followed backwards, for searches that spread from the goal.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/graph.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

template <class View>
class reversed {
public:
    using node_type = node_t<View>;
    using cost_type = cost_t<View>;
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    /// Pruning is sound only where the costs already in the search are true ones.
    reversed(const View& view, bool may_prune) : view_(view), may_prune_(may_prune) {}

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if constexpr (traits_of<View>.prunes_predecessors) {
            if (may_prune_) return view_.useful_predecessors(search, visit);
        }
        neighbors(search.at, visit);
    }

    template <class Visit>
    LODESTAR_INLINE void neighbors(const node_type& at, Visit visit) const {
        view_.predecessors(at, visit);
    }

private:
    const View& view_;
    bool may_prune_;
};

/// Gives an indexed graph that has only `neighbors` its `predecessors`, from a table.
template <class Graph>
class with_predecessors {
    static_assert(indexed_graph<Graph>, "lodestar: a search from the goal needs a graph with a node count, or with "
                                        "`void predecessors(node_type node, auto visit) const`");

public:
    using node_type = node_t<Graph>;
    using cost_type = cost_t<Graph>;
    static constexpr graph_traits lodestar_traits{.has_error = true};

    /// Fills the whole table afresh.
    void refresh(const Graph& world) {
        work_budget whole;
        begin(world);
        extend(whole);
    }

    /// Begins a table for `extend` to fill.
    void begin(const Graph& world) {
        world_ = &world;
        first_.clear();
        live_from_.clear();
        arcs_.clear();
        listed_ = 0;
        fault_ = error_of(*world_);
        count_ = fault_ ? 0 : static_cast<std::size_t>(world_->node_count());
    }

    /// Returns whether the table is complete.
    bool extend(work_budget& budget) {
        if (!first_.grow_within(budget.left, count_, &no_node) || !live_from_.grow_within(budget.left, count_))
            return false;
        for (; listed_ < count_ && budget.spend(); ++listed_) {
            relist(node_at(listed_));
            first_size_ = arcs_.size();
        }
        return listed_ == count_;
    }

    /// Lists the edges out of one node afresh.
    void relist(const node_type& at) {
        const auto from = static_cast<node_id>(index_of(at));
        live_from_[from] = static_cast<node_id>(arcs_.size());
        if (end_error(*world_, at)) return;
        auto edge = [&](const node_type& to, auto step) {
            require_edge_cost<cost_type, decltype(step)>();
            if (!contains(to)) fault_ = errc::missing_node;
            if (cost_error(step) != errc::none) fault_ = cost_error(step);
            if (fault_) return;
            node_id& first = first_[static_cast<std::size_t>(index_of(to))];
            arcs_.push_back({from, first, clamp_cost<cost_type>(step)});
            first = static_cast<node_id>(arcs_.size() - 1);
        };
        detail::each_neighbor(*world_, at, edge);
    }

    /// Whether `relist` has left so many dead entries that a new table would pay.
    bool is_worn() const { return arcs_.size() > 2 * first_size_ + 1024; }

    lodestar::error error() const { return fault_; }
    std::size_t node_count() const { return first_.size(); }
    std::uint64_t index_of(const node_type& at) const { return detail::index_of(*world_, at); }
    node_type node_at(node_id index) const { return detail::node_at(*world_, index); }
    bool contains(const node_type& at) const { return detail::contains(*world_, at) && index_of(at) < first_.size(); }
    bool is_open(const node_type& at) const { return !end_error(*world_, at); }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        detail::each_neighbor(*world_, at, visit);
    }

    template <class Visit>
    void predecessors(const node_type& at, Visit visit) const {
        for (node_id i = first_[static_cast<std::size_t>(index_of(at))]; i != no_node; i = arcs_[i].next) {
            if (i >= live_from_[arcs_[i].from]) visit(node_at(arcs_[i].from), arcs_[i].cost);
        }
    }

private:
    struct arc {
        node_id from;
        node_id next;
        cost_type cost;
    };

    const Graph* world_ = nullptr;
    buffer<node_id> first_;
    buffer<node_id> live_from_;  // a node's arcs that come before this one are dead
    block_list<arc> arcs_;
    std::size_t count_ = 0;
    std::size_t first_size_ = 0;
    node_id listed_ = 0;
    lodestar::error fault_;
};

}  // namespace lodestar::detail
