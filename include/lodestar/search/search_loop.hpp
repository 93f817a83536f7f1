// The one resumable best-first loop. Every search is this loop with a graph, a target and an open set.
#pragma once

#include <cstddef>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/route.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/hashed_store.hpp>
#include <lodestar/search/indexed_store.hpp>

namespace lodestar {

/// What an observer is told. It is called as `observer(event, node, cost_from_start)`.
enum class event : std::uint8_t {
    reached,   ///< A first or cheaper way to the node was found.
    expanded,  ///< The node's neighbours are about to be examined.
};

namespace detail {

struct no_observer {};

template <class Graph>
struct store_for {
    using type = hashed_store<Graph>;
};

template <indexed_graph Graph>
struct store_for<Graph> {
    using type = indexed_store<Graph>;
};

/// What a graph's `successors` may know of the search.
template <class Graph, class Store, class Target>
struct expansion {
    const Graph& world;
    const Store& nodes;
    const Target& target;
    const node_t<Graph>& at;
    node_id id;
    cost_t<Graph> g;

    /// The node itself at a start.
    node_t<Graph> parent() const { return nodes.parent(world, id, at); }
};

/// A* (Hart, Nilsson and Raphael, 1968). A cheaper way to a node always queues it again, and the dearer entry is
/// dropped when it surfaces; so there is no closed set, and nodes reopen under an inconsistent heuristic.
/// A `Target` has `estimate(node)` and `is_goal(node)`. The graph of each call may be any view of `Graph`'s nodes.
template <class Graph, class OpenSet>
class search_loop {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using store = typename store_for<Graph>::type;
    using queue = typename OpenSet::template queue<cost>;

public:
    void prepare(const Graph& world) { nodes_.prepare(world); }

    void begin(const Graph& world, cost grain) {
        nodes_.begin(world);
        open_.reset(grain);
        stats_ = {};
        goal_ = no_node;
        best_ = unreached<cost>;
        fault_ = errc::none;
        overflowed_ = false;
    }

    template <class Target>
    void add_start(const Graph& world, const node& start, Target& target) {
        no_observer nobody;
        const node_id id = nodes_.id_of(world, start);
        reach({id, start, cost{}}, id, start, target, nobody);
    }

    /// Takes at most `budget` entries from the open set.
    template <class View, class Target, class Observer>
    status run(const Graph& world, const View& view, Target& target, Observer& observer, std::size_t budget) {
        for (;; --budget) {
            if (fault_ != errc::none) return is_map_fault() ? status::invalid_map : status::invalid_cost;
            // A loosely ordered open set may still hold a cheaper way after the goal has left it.
            if (goal_ != no_node && open_.none_below(best_)) return status::found;
            if (open_.empty()) return overflowed_ ? status::cost_overflow : status::unreachable;
            if (budget == 0) return status::in_progress;

            const open_entry<cost> top = open_.pop();
            ++stats_.work;
            if (nodes_.cost(top.id) < top.g || top.f >= best_) continue;
            const node at = nodes_.node_of(world, top.id);
            if (target.is_goal(at)) {
                goal_ = top.id;
                best_ = top.g;
                continue;
            }
            ++stats_.expanded;
            tell(observer, event::expanded, at, top.g);
            expand(world, view, top, at, target, observer);
        }
    }

    /// Fills `out` with the way from a start to the reached node `id`.
    void trace(const Graph& world, node_id id, route<node>& out) {
        node at = nodes_.node_of(world, id);
        out.add(at);
        for (node from = nodes_.parent(world, id, at); !(from == at); from = nodes_.parent(world, id, at)) {
            if constexpr (requires { world.trace_edge(from, at, out); }) {
                world.trace_edge(from, at, out);
            } else {
                out.add(from);
            }
            at = from;
            id = nodes_.id_of(world, at);
        }
        out.reverse();
    }

    node_id goal() const { return goal_; }
    cost cost_of(node_id id) const { return nodes_.cost(id); }
    errc fault() const { return fault_; }
    const search_stats& stats() const { return stats_; }
    std::size_t memory_bytes() const { return nodes_.memory_bytes() + open_.memory_bytes(); }

private:
    struct way {
        node_id id;
        node to;
        cost g;
    };

    template <class Observer>
    static void tell(Observer& observer, event what, const node& at, cost g) {
        if constexpr (!std::is_same_v<Observer, no_observer>) observer(what, at, to_length<Graph>(g));
    }

    bool is_map_fault() const { return fault_ == errc::missing_node || fault_ == errc::too_large; }

    LODESTAR_INLINE bool is_better(node_id id, cost g) const {
        if constexpr (requires { queue::first_way_wins; }) {
            return !nodes_.is_reached(id);
        } else {
            return nodes_.improves(id, g);
        }
    }

    template <class View, class Target, class Observer>
    LODESTAR_INLINE void expand(const Graph& world, const View& view, open_entry<cost> top, const node& at,
                                Target& target, Observer& observer) {
        const auto each_way = [&](auto take) LODESTAR_INLINE {
            const cost room = store::cost_limit - top.g;
            auto edge = [&](const node& to, auto step) LODESTAR_INLINE {
                require_edge_cost<cost, decltype(step)>();
                if (!LODESTAR_USUALLY(fits(step, room))) return refuse(step);
                const node_id id = nodes_.id_of(world, to);
                if (!tile_graph<Graph> && id == no_node) {
                    fault_ = indexed_graph<Graph> ? errc::missing_node : errc::too_large;
                    return;
                }
                take(id, to, static_cast<cost>(top.g + static_cast<cost>(step)));
            };
            // A graph may leave out edges that what the search knows makes pointless.
            if constexpr (
                requires { View::prunes_successors; } && !requires { queue::first_way_wins; }) {
                view.successors(expansion<Graph, store, Target>{world, nodes_, target, at, top.id, top.g},
                                visit_with<node>(edge));
            } else {
                view.neighbours(at, visit_with<node>(edge));
            }
        };

        if constexpr (requires { View::max_degree; }) {
            // Whether a way is better cannot be predicted, so first gather the better ones without branching.
            scratch_array<way, View::max_degree + 1> better;
            std::size_t count = 0;
            each_way([&](node_id id, const node& to, cost g) LODESTAR_INLINE {
                better[count] = {id, to, g};
                count += is_better(id, g);
            });
            for (std::size_t i = 0; i < count; ++i) reach(better[i], top.id, at, target, observer);
        } else {
            each_way([&](node_id id, const node& to, cost g) LODESTAR_INLINE {
                if (is_better(id, g)) reach({id, to, g}, top.id, at, target, observer);
            });
        }
    }

    template <class Target, class Observer>
    LODESTAR_INLINE void reach(const way& next, node_id from_id, const node& from, Target& target, Observer& observer) {
        const cost h = smaller(target.estimate(next.to), static_cast<cost>(store::cost_limit - next.g));
        nodes_.set(next.id, next.to, next.g, from_id, from);
        open_.push({static_cast<cost>(next.g + h), next.g, next.id});
        ++stats_.queued;
        tell(observer, event::reached, next.to, next.g);
    }

    /// A bad cost ends the search. A sum that overflows is only skipped: any way that fits is cheaper.
    template <class Step>
    LODESTAR_NOINLINE void refuse(Step step) {
        errc cause = cost_error(step);
        if constexpr (tile_graph<Graph>) cause = fault_of(step);
        if (cause == errc::none) overflowed_ = true;
        if (fault_ == errc::none) fault_ = cause;
    }

    store nodes_;
    queue open_;
    search_stats stats_;
    cost best_ = unreached<cost>;
    node_id goal_ = no_node;
    errc fault_ = errc::none;
    bool overflowed_ = false;
};

}  // namespace detail
}  // namespace lodestar
