// The state of one search: its open set, its nodes and its progress. The loop that drives it is in search/astar.hpp.
#pragma once

#include <lodestar/core/detail/route.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/concepts.hpp>
#include <lodestar/search/detail/node_store.hpp>
#include <lodestar/search/detail/relaxation.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace lodestar::detail {

template <class Cost>
struct search_bounds {
    Cost bucket_width{};       ///< A hint for the open set; 0 leaves it to find its own.
    Cost g = unreached<Cost>;  ///< No node that costs more than this is reached.
    Cost f = unreached<Cost>;  ///< No node with a higher f is expanded.
};

template <class Graph>
cost_t<Graph> bucket_width_of(const Graph& world) {
    if constexpr (ticks_graph<Graph>) return world.cheapest_step();
    return {};
}

/// Every search in the library is this one, with its own edges and goal. `Graph` numbers the nodes.
template <class Graph, open_set_policy<cost_t<Graph>> OpenSet>
class search_loop {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using queue = typename OpenSet::template queue<cost>;

public:
    using store = typename store_for<Graph>::type;
    static_assert(node_store_for<store, Graph>);

    static constexpr bool first_way_wins = queue::order == expansion_order::first_in_first_out;

    struct candidate {
        node_id id;
        node to;
        cost g;
        node_id hint = 0;  ///< It is kept in the open set, for a graph with a `hint_mask`.
    };

    void begin(const Graph& world, search_bounds<cost> bounds) {
        nodes_.begin(world);
        resume(bounds);
    }

    /// Empties the open set but keeps what is known of the nodes.
    void resume(search_bounds<cost> bounds) {
        nodes_.resume();
        open_.reset(bounds.bucket_width);
        relaxation_.clear();
        state_ = {.g_limit = smaller(bounds.g, store::cost_limit), .f_limit = bounds.f};
    }

    template <class Goal>
    LODESTAR_NOINLINE void add_start(const Graph& world, const node& start, Goal& goal) {
        const node_id id = nodes_.id_of(world, start);
        if (nodes_.improves(id, cost{})) reach({id, start, cost{}}, id, start, goal);
    }

    /// Lets the node store grow before a slice, so that it need not in the middle. Returns the budget that is left.
    std::size_t make_room(const Graph& world, std::size_t budget) {
        if constexpr (requires { nodes_.make_room(world, budget); }) return nodes_.make_room(world, budget);
        return budget;
    }

    /// Takes at most `budget` entries from the open set. The edges come from `edges`, which may be the world itself,
    /// the world reversed, or the world under a unit's rules.
    template <class Edges, goal_for<Graph> Goal>
    LODESTAR_HOT status run(const Graph& world, const Edges& edges, Goal& goal, std::size_t budget);

    /// Whether an edge from a node at cost `g` is valid and within the limit. A bad cost ends the search. A sum that
    /// overflows is only skipped, because any path that fits is cheaper.
    template <class Step>
    LODESTAR_INLINE bool admits(cost g, Step step) {
        require_edge_cost<cost, Step>();
        return LODESTAR_USUALLY(fits(step, static_cast<cost>(state_.g_limit - g))) || refuse(step);
    }

    /// Whether a path that costs `g` replaces the one that a node has.
    LODESTAR_INLINE bool is_better(node_id id, cost g) const {
        return first_way_wins ? !nodes_.is_reached(id) : nodes_.improves(id, g);
    }

    template <class Goal>
    LODESTAR_INLINE void reach(const candidate& next, node_id from_id, const node& from, Goal& goal) {
        cost h = goal.estimate(next.to);
        if (LODESTAR_RARELY(h > store::cost_limit - next.g)) h = static_cast<cost>(store::cost_limit - next.g);
        nodes_.set(next.id, next.to, next.g, from_id, from);
        open_.push({static_cast<cost>(next.g + h), next.g, next.id | next.hint});
        ++state_.stats.queued;
        goal.on_reach(next.to, next.g);
    }

    template <class Numbering>
    LODESTAR_HOT void trace(const Numbering& world, node_id id, route<node>& out) const {
        node at = nodes_.node_of(world, id);
        out.add(at);
        for (node from = nodes_.parent(world, id, at); !(from == at); from = nodes_.parent(world, id, at)) {
            if constexpr (traits_of<Numbering>.has_long_edges) {
                world.trace_edge(from, at, out);
            } else {
                out.add(from);
            }
            at = from;
            id = nodes_.find(world, at);
        }
    }

    node_id reached_id(const auto& numbering, const node& at) const {
        const node_id id = nodes_.find(numbering, at);
        return id != no_node && nodes_.is_reached(id) ? id : no_node;
    }

    bool has_reached(const Graph& world, const node& at) const {
        return detail::contains(world, at) && reached_id(world, at) != no_node;
    }

    queue& open_set() { return open_; }
    store& nodes() { return nodes_; }
    const store& nodes() const { return nodes_; }

    node_id found_goal() const { return state_.goal; }

    errc fault(status outcome) const { return outcome == status::cost_overflow ? errc::cost_overflow : state_.fault; }

    const search_stats& stats() const { return state_.stats; }
    std::size_t memory_bytes() const {
        return nodes_.memory_bytes() + open_.memory_bytes() + relaxation_.memory_bytes();
    }

private:
    struct progress {
        search_stats stats{};
        std::size_t pause_at = 0;  // a fault or a goal clears this, so that one comparison covers every reason to stop
        cost g_limit{};
        cost f_limit{};
        cost goal_cost = unreached<cost>;
        node_id goal = no_node;
        errc fault = errc::none;
        status if_exhausted = status::unreachable;
    };

    /// Returns the count of work at which the budget is spent.
    std::size_t set_budget(std::size_t budget) {
        const std::size_t last = state_.stats.work + smaller(budget, unlimited - state_.stats.work);
        state_.pause_at = state_.fault == errc::none && state_.goal == no_node ? last : 0;
        return last;
    }

    LODESTAR_INLINE bool may_be_over() const { return state_.stats.work >= state_.pause_at || open_.empty(); }

    LODESTAR_INLINE status outcome(std::size_t last) const {
        if (state_.fault == errc::missing_node || state_.fault == errc::too_large) return status::invalid_map;
        if (state_.fault != errc::none) return status::invalid_cost;
        // A loosely ordered open set may still hold a cheaper path after the goal has left it.
        if (state_.goal != no_node && (state_.goal_cost == cost{} || open_.none_below(state_.goal_cost)))
            return status::found;
        if (open_.empty()) return state_.if_exhausted;
        return state_.stats.work == last ? status::in_progress : status::idle;
    }

    /// Whether an entry is dropped, because a cheaper path to its node has been found since or it is past the limit.
    LODESTAR_INLINE bool is_obsolete(const open_entry<cost>& entry) {
        if (LODESTAR_RARELY(nodes_.cost(entry.id) < entry.g)) return true;
        if (LODESTAR_USUALLY(entry.f <= state_.f_limit)) return false;
        state_.if_exhausted = status::cost_limit;
        return true;
    }

    LODESTAR_NOINLINE void record_goal(open_entry<cost> top) {
        const cost least_gain = std::is_integral_v<cost>
                                    ? static_cast<cost>(top.g > 0)
                                    : static_cast<cost>(top.g * std::numeric_limits<cost>::epsilon());
        state_.goal = top.id;
        state_.goal_cost = top.g;
        state_.f_limit = static_cast<cost>(top.g - least_gain);
        state_.pause_at = 0;
    }

    void fail(errc cause) {
        if (state_.fault == errc::none) state_.fault = cause;
        state_.pause_at = 0;
    }

    LODESTAR_INLINE bool check_id(node_id id) {
        if (ticks_graph<Graph> || id != no_node) return true;
        fail(indexed_graph<Graph> ? errc::missing_node : errc::too_large);
        return false;
    }

    template <class Step>
    LODESTAR_COLD bool refuse(Step step) {
        errc cause = cost_error(step);
        if constexpr (ticks_graph<Graph>) cause = fault_of(step);
        if (cause == errc::none) {
            state_.if_exhausted = state_.g_limit < store::cost_limit ? status::cost_limit : status::cost_overflow;
        } else {
            fail(cause);
        }
        return false;
    }

    store nodes_;
    progress state_;
    relaxation_for<Graph, queue> relaxation_;
    queue open_;
};

}  // namespace lodestar::detail
