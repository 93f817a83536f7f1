// The one resumable best-first loop. Every search is this loop with a graph, a target and an open set.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/detail/route.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/tile/detail/entry_cache.hpp>
#include <lodestar/search/detail/expansion.hpp>
#include <lodestar/search/detail/node_store.hpp>
#include <lodestar/search/open_set.hpp>
#include <lodestar/search/detail/relaxation.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace lodestar::detail {

template <class Cost>
struct search_bounds {
    Cost grain{};               ///< For the open set.
    Cost g = unreached<Cost>;   ///< No node dearer than this is reached.
    Cost f = unreached<Cost>;   ///< No node with a higher f is expanded.
    bool notes_closest = true;  ///< Whether `closest` is wanted before a goal is found.
    bool closes =
        false;  ///< Whether to expand no node twice, if the target allows it; an expanded node's cost is then lost.
};

/// How wide an open set should make its buckets for this view of a graph; 0 leaves it to find out.
template <class View>
cost_t<View> grain_of(const View& view) {
    if constexpr (tile_graph<View>) {
        return view.cheapest_step();
    } else {
        return {};
    }
}

/// A* (Hart, Nilsson and Raphael, 1968). A cheaper way to a node always queues it again, and the dearer entry is
/// dropped when it surfaces; so there is no closed set, and nodes reopen under an inconsistent heuristic.
///
/// A `Target` has `estimate(node)`, and perhaps `is_goal(node)`, `remoteness(node, h)` and `tell(event, node, g)`.
/// `world` numbers the nodes; the edges come from `view`, which may be the world reversed or under a unit's rules.
template <class Graph, class OpenSet>
class search_loop {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using queue = typename OpenSet::template queue<cost>;

    /// A loose open set does not need new entries before its turn is over.
    static constexpr bool defers_edges = indexed_graph<Graph> && !tile_graph<Graph> && requires {
        &queue::turn_is_over;
    };

    template <class Target>
    static constexpr bool may_close = requires {
        requires Target::may_close;
    };

public:
    using store = typename store_for<Graph>::type;

    /// Whether a node keeps the first way found to it, whatever later ones cost.
    static constexpr bool first_way_wins = requires { queue::first_way_wins; };

    /// A node, and a cost at which it can be reached.
    struct way {
        node_id id;
        node to;
        cost g;
        node_id hint = 0;  ///< Kept in the open set, for a graph with `hint_mask`.
    };

    void begin(const Graph& world, search_bounds<cost> bounds) {
        nodes_.begin(world);
        resume(bounds);
    }

    /// Empties the open set but keeps what is known of the nodes.
    void resume(search_bounds<cost> bounds) {
        if constexpr (paged_graph<Graph>) nodes_.forget_entries();
        open_.reset(bounds.grain);
        waiting_.clear();
        entries_.forget();
        state_ = {};
        state_.g_limit = smaller(bounds.g, store::cost_limit);
        state_.f_limit = bounds.f;
        state_.closes = bounds.closes;
        if (!bounds.notes_closest) state_.closest_remoteness = state_.closest_g = {};
    }

    template <class Target>
    LODESTAR_NOINLINE void add_start(const Graph& world, const node& start, Target& target) {
        const node_id id = nodes_.id_of(world, start);
        if (nodes_.improves(id, cost{})) reach({id, start, cost{}}, id, start, target);
    }

    /// Records and queues a better way to a node.
    template <class Target>
    LODESTAR_INLINE void reach(const way& next, node_id from_id, const node& from, Target& target) {
        cost h = target.estimate(next.to);
        if (!LODESTAR_USUALLY(h <= store::cost_limit - next.g)) h = static_cast<cost>(store::cost_limit - next.g);
        nodes_.set(next.id, next.to, next.g, from_id, from);
        open_.push({static_cast<cost>(next.g + h), next.g, next.id | next.hint});
        ++state_.stats.queued;
        tell(target, event::reached, next.to, next.g);
    }

    /// Takes at most `budget` entries from the open set.
    template <class View, class Target>
    status run(const Graph& world, const View& view, Target& target, std::size_t budget) {
        const std::size_t last = state_.stats.work + smaller(budget, unlimited - state_.stats.work);
        // A fault or a goal clears this, so that one comparison stands for every reason to stop.
        state_.check_at = state_.fault == errc::none && state_.goal == no_node ? last : 0;
        for (;;) {
            if constexpr (defers_edges) {
                if (open_.turn_is_over()) try_waiting_edges(world, target);
            }
            if (!LODESTAR_USUALLY(state_.stats.work < state_.check_at && !open_.empty())) {
                if (state_.fault != errc::none) return is_map_fault() ? status::invalid_map : status::invalid_cost;
                // A loosely ordered open set may still hold a cheaper way after the goal has left it.
                if (state_.goal != no_node && (state_.best == cost{} || open_.none_below(state_.best)))
                    return status::found;
                if (open_.empty()) return state_.if_exhausted;
                if (state_.stats.work == last) return status::in_progress;
            }

            open_entry<cost> top = open_.pop();
            const node_id hint = top.id & hint_mask<Graph>;
            top.id &= ~hint_mask<Graph>;
            ++state_.stats.work;
            if (!LODESTAR_USUALLY(nodes_.cost(top.id) >= top.g)) continue;
            if (!LODESTAR_USUALLY(top.f <= state_.f_limit)) {
                state_.if_exhausted = status::cost_limit;
                continue;
            }
            const node at = nodes_.node_of(world, top.id);
            if constexpr (requires { target.is_goal(at); }) {
                if (!LODESTAR_USUALLY(!target.is_goal(at))) {
                    note_goal(top);
                    continue;
                }
                note_remoteness(top, target.remoteness(at, static_cast<cost>(top.f - top.g)));
            }
            ++state_.stats.expanded;
            tell(target, event::expanded, at, top.g);
            expand(world, view, top, hint, at, target);
        }
    }

    /// Fills `out` with the way from the reached node `id` back to its start.
    template <class Numbering>
    void trace(const Numbering& world, node_id id, route<node>& out) const {
        node at = nodes_.node_of(world, id);
        out.add(at);
        for (node from = nodes_.parent(world, id, at); !(from == at); from = nodes_.parent(world, id, at)) {
            if constexpr (built_in<Numbering> && requires { world.trace_edge(from, at, out); }) {
                world.trace_edge(from, at, out);
            } else {
                out.add(from);
            }
            at = from;
            id = nodes_.find(world, at);
        }
    }

    /// A count that a graph may keep for the length of one search. It begins at 0.
    std::size_t& tally() { return state_.tally; }

    entry_cache& entries() { return entries_; }
    store& nodes() { return nodes_; }
    const store& nodes() const { return nodes_; }

    /// The goal if one was found, else the expanded node nearest to it, else `no_node`.
    node_id closest() const { return state_.goal != no_node ? state_.goal : state_.closest; }

    /// The cause of an invalid map or cost, or of an overflow.
    errc fault(status outcome) const { return outcome == status::cost_overflow ? errc::cost_overflow : state_.fault; }

    const search_stats& stats() const { return state_.stats; }
    std::size_t memory_bytes() const {
        return nodes_.memory_bytes() + open_.memory_bytes() + waiting_.memory_bytes() + entries_.memory_bytes();
    }

    /// Whether a step from cost `g` is valid and within the limit. A bad cost ends the search; a sum that
    /// overflows is only skipped, because any way that fits is cheaper.
    template <class Step>
    LODESTAR_INLINE bool admits(cost g, Step step) {
        require_edge_cost<cost, Step>();
        return LODESTAR_USUALLY(fits(step, static_cast<cost>(state_.g_limit - g))) || refuse(step);
    }

private:
    struct progress {
        search_stats stats;
        std::size_t check_at = 0;
        std::size_t tally = 0;
        cost g_limit{};
        cost f_limit{};
        cost best = unreached<cost>;
        cost closest_remoteness = unreached<cost>;
        cost closest_g = unreached<cost>;
        node_id goal = no_node;
        node_id closest = no_node;
        bool closes = false;
        errc fault = errc::none;
        status if_exhausted = status::unreachable;
    };

    template <class Target>
    static void tell(Target& target, event what, const node& at, cost g) {
        if constexpr (requires { target.tell(what, at, g); }) target.tell(what, at, g);
    }

    bool is_map_fault() const { return state_.fault == errc::missing_node || state_.fault == errc::too_large; }

    LODESTAR_NOINLINE void note_goal(open_entry<cost> top) {
        state_.goal = top.id;
        state_.best = top.g;
        state_.check_at = 0;
        // Only a cheaper way is still of interest.
        const cost least_gain = std::is_integral_v<cost>
                                    ? static_cast<cost>(top.g > 0)
                                    : static_cast<cost>(top.g * std::numeric_limits<cost>::epsilon());
        state_.f_limit = static_cast<cost>(top.g - least_gain);
    }

    void fail(errc cause) {
        if (state_.fault == errc::none) state_.fault = cause;
        state_.check_at = 0;
    }

    /// Of equally near nodes the cheapest is kept.
    LODESTAR_INLINE void note_remoteness(open_entry<cost> top, cost remoteness) {
        if (LODESTAR_USUALLY(remoteness > state_.closest_remoteness)) return;
        if (remoteness == state_.closest_remoteness && top.g >= state_.closest_g) return;
        state_.closest_remoteness = remoteness;
        state_.closest_g = top.g;
        state_.closest = top.id;
    }

    LODESTAR_INLINE bool is_better(node_id id, cost g) const {
        if constexpr (first_way_wins) {
            return !nodes_.is_reached(id);
        } else {
            return nodes_.improves(id, g);
        }
    }

    template <class View, class Target>
    LODESTAR_INLINE void expand(const Graph& world, const View& view, open_entry<cost> top, node_id hint,
                                const node& at, Target& target) {
        auto edge = [&](const node& to, auto step) LODESTAR_INLINE {
            if (!admits(top.g, step)) return;
            const node_id id = nodes_.id_of(world, to);
            if (!tile_graph<Graph> && id == no_node)
                return fail(indexed_graph<Graph> ? errc::missing_node : errc::too_large);
            const auto g = static_cast<cost>(top.g + static_cast<cost>(step));
            if constexpr (defers_edges) {
                waiting_.add({g, id, top.id});
            } else if (is_better(id, g)) {
                reach({id, to, g}, top.id, at, target);
            }
        };
        const auto visit = visit_with<node>(edge);
        [[maybe_unused]] const expansion<Graph, search_loop, Target> search{*this, world,  nodes_, target,
                                                                            at,    top.id, top.g,  hint};
        if constexpr (may_close<Target>) {
            if (state_.closes) {
                // No way is cheaper than 0.
                const node parent = nodes_.parent(world, top.id, at);
                nodes_.set(top.id, at, cost{}, nodes_.find(world, parent), parent);
                // Pruning by the parent counts on reopening.
                if constexpr (built_in<View> && requires { view.improving_neighbors(search, visit); }) {
                    return view.improving_neighbors(search, visit);
                } else {
                    return view.neighbors(at, visit);
                }
            }
        }
        if constexpr (pruning_graph<View> && (!first_way_wins || square_graph<View>)) {
            view.successors(search, visit);
        } else if constexpr (paged_graph<Graph> && std::is_same_v<View, Graph>) {
            world.template steps<false>(
                at, [&](node to) LODESTAR_INLINE { return nodes_.entry(world, to); }, edge);
        } else {
            view.neighbors(at, visit);
        }
    }

    template <class Target>
    LODESTAR_INLINE void try_waiting_edges(const Graph& world, Target& target) {
        waiting_.try_all([&](const auto& edge) LODESTAR_INLINE { return nodes_.improves(edge.to, edge.g); },
                         [&](const auto& edge) LODESTAR_INLINE {
                             reach({edge.to, nodes_.node_of(world, edge.to), edge.g}, edge.from,
                                   nodes_.node_of(world, edge.from), target);
                         });
    }

    template <class Step>
    LODESTAR_COLD bool refuse(Step step) {
        errc cause = cost_error(step);
        if constexpr (tile_graph<Graph>) cause = fault_of(step);
        if (cause == errc::none) {
            state_.if_exhausted = state_.g_limit < store::cost_limit ? status::cost_limit : status::cost_overflow;
        } else {
            fail(cause);
        }
        return false;
    }

    store nodes_;
    progress state_;
    waiting_edges<cost> waiting_;
    entry_cache entries_;
    queue open_;
};

}  // namespace lodestar::detail
