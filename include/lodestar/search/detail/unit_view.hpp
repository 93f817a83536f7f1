// A graph as one unit sees it, under the rules in its options. Nothing is copied.
#pragma once

#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/search/options.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace lodestar::detail {

/// A step's cost with a unit's `extra_cost`. A bad one is passed on as the step's cost, for the search to report.
template <class Graph>
cost_t<Graph> with_extra(cost_t<Graph> step, length_t<Graph> extra) {
    using cost = cost_t<Graph>;
    const auto room = static_cast<cost>(unreached<cost> - step);
    if constexpr (ticks_graph<Graph>) {
        // The bits of a cost that is neither negative nor NaN order as it does.
        if (LODESTAR_USUALLY(__builtin_bit_cast(std::uint64_t, extra) < __builtin_bit_cast(std::uint64_t, 1e9) &&
                             room > unreached<ticks> / 2))
            return step + rounded_ticks(extra);
        if (const errc fault = cost_error(extra); fault != errc::none) return fault_ticks(fault);
    } else {
        if (cost_error(extra) != errc::none) return extra;
    }
    return static_cast<cost>(step + nearest_cost<Graph>(extra, room));
}

template <bool Backward, class Graph, class Visit>
auto adding_extra(const options_for<Graph>& options, const node_t<Graph>& at, Visit& visit) {
    return [&options, &at, &visit](const node_t<Graph>& other, auto step, const auto&... data) {
        if (!options.extra_cost || !fits(step, unreached<cost_t<Graph>>)) return visit(other, step, data...);
        const length_t<Graph> extra = Backward ? options.extra_cost(other, at) : options.extra_cost(at, other);
        visit(other, with_extra<Graph>(static_cast<cost_t<Graph>>(step), extra), data...);
    };
}

/// Here the rules filter and price edges. A kind of world whose units have sizes or prices specialises this.
template <class Graph>
class unit_view {
public:
    using node_type = node_t<Graph>;
    using cost_type = cost_t<Graph>;
    using node_data = node_data_t<Graph>;
    static constexpr graph_traits lodestar_traits{.sees_arrival = traits_of<Graph>.sees_arrival};

    unit_view(const Graph& world, const options_for<Graph>& options) : world_(world), options_(options) {}

    bool contains(const node_type& at) const { return detail::contains(world_, at); }
    bool is_open(const node_type& at) const { return !end_error(world_, at) && may_enter(at); }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const requires has_neighbors<Graph> {
        auto edge = filtering(adding_extra<false, Graph>(options_, at, visit));
        detail::each_neighbor(world_, at, edge);
    }

    template <class Arrival, class Visit>
    void successors(const Arrival& from, Visit visit) const {
        auto edge = filtering(adding_extra<false, Graph>(options_, from.node, visit));
        world_.successors(from, detail::visit_with<node_type, node_data>(edge));
    }

    template <class Visit>
    void predecessors(const node_type& at, Visit visit) const {
        auto edge = filtering(adding_extra<true, Graph>(options_, at, visit));
        world_.predecessors(at, detail::visit_with<node_type>(edge));
    }

    /// Calls `visit` for each node that an edit at `edited` may have changed an edge of.
    template <class Visit>
    static void each_affected(const node_type& edited, Visit visit) {
        visit(edited);
    }

    bool changes_steps() const { return has_rules(options_); }

    error options_error() const {
        const bool are_plain = options_.unit_size == 1 && options_.snap_within == 0 && options_.prices.empty() &&
                               options_.wall_prices.empty();
        return !are_plain ? errc::needs_tiles : minds_turns(options_) ? errc::needs_flat_tiles : errc::none;
    }

    /// What the turns along a path cost.
    static cost_type turns_cost(const vector<node_type>& /*nodes*/, bool /*arrives*/) { return {}; }

    /// The most that the rounding of the graph's stored costs can add to a path that costs `limit`.
    static cost_type rounding_allowance(cost_type /*limit*/) { return {}; }

private:
    bool may_enter(const node_type& at) const {
        return (!options_.can_enter || options_.can_enter(at)) &&
               !options_.is_occupied.blocks(at, [&](const node_type& start) { return start == at; });
    }

    template <class Visit>
    auto filtering(Visit visit) const {
        return [this, visit](const node_type& other, const auto&... rest) {
            if (!contains(other) || may_enter(other)) visit(other, rest...);
        };
    }

    const Graph& world_;
    const options_for<Graph>& options_;
};

template <class Graph, class Action>
auto with_rules(const Graph& world, const options_for<Graph>& options, Action action) {
    if constexpr (!traits_of<Graph>.has_long_edges) {
        if (has_rules(options)) return action(unit_view<Graph>{world, options});
    }
    return action(world);
}

template <class Graph>
cost_t<Graph> cost_limit_of(const Graph& world, const options_for<Graph>& options) {
    using cost = cost_t<Graph>;
    if (!options.max_cost) return unreached<cost>;
    length_t<Graph> most = *options.max_cost;
    if constexpr (ticks_graph<Graph>) {
        most *= 1 + 1e-7;  // a limit of exactly n diagonals admits them, though 3363 / 2378 is a little over sqrt(2)
    } else if constexpr (std::is_floating_point_v<cost>) {
        most *= 1 + 16 * std::numeric_limits<cost>::epsilon();  // three edges of 0.1 add up to a little over 0.3
    }
    const cost limit = from_length<Graph>(most);
    return static_cast<cost>(limit + unit_view<Graph>{world, options}.rounding_allowance(limit));
}

}  // namespace lodestar::detail
