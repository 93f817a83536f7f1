// A graph's edges followed backwards, for searches that spread from the goal.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/graph_access.hpp>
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

/// Gives an indexed graph that has only `neighbors` its `predecessors`, from a table that `refresh` fills.
template <class Graph>
class with_predecessors {
    static_assert(indexed_graph<Graph>, "lodestar: a search from the goal needs a graph with a node count, or with "
                                        "`void predecessors(node_type node, auto visit) const`");

public:
    using node_type = node_t<Graph>;
    using cost_type = cost_t<Graph>;
    static constexpr graph_traits lodestar_traits{.has_error = true};

    void refresh(const Graph& world) {
        world_ = &world;
        first_.clear();
        arcs_.clear();
        fault_ = error_of(*world_);
        if (fault_) return;
        first_.assign(static_cast<std::size_t>(world_->node_count()), no_node);
        for (node_id from = 0; from < first_.size(); ++from) {
            if (end_error(*world_, node_at(from))) continue;
            auto edge = [&](const node_type& to, auto step) {
                require_edge_cost<cost_type, decltype(step)>();
                if (!contains(to)) fault_ = errc::missing_node;
                if (cost_error(step) != errc::none) fault_ = cost_error(step);
                if (fault_) return;
                node_id& first = first_[static_cast<std::size_t>(index_of(to))];
                arcs_.push_back({from, first, clamp_cost<cost_type>(step)});
                first = static_cast<node_id>(arcs_.size() - 1);
            };
            detail::each_neighbor(*world_, node_at(from), edge);
        }
    }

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
            visit(node_at(arcs_[i].from), arcs_[i].cost);
        }
    }

private:
    struct arc {
        node_id from;
        node_id next;
        cost_type cost;
    };

    const Graph* world_ = nullptr;
    vector<node_id> first_;
    vector<arc> arcs_;
    lodestar::error fault_;
};

}  // namespace lodestar::detail
