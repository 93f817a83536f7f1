// A* as users call it, with Dijkstra's algorithm and breadth-first search as its special cases.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/fifo_queue.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/search/search_loop.hpp>

namespace lodestar {
namespace detail {

/// Asks a searcher to set nothing up before a search needs it.
struct on_demand {};

template <class Graph, class Heuristic>
struct single_target {
    const Graph& world;
    Heuristic& guess;
    node_t<Graph> goal;

    LODESTAR_INLINE cost_t<Graph> estimate(const node_t<Graph>& at) const {
        return detail::estimate(world, guess, at, goal);
    }
    bool is_goal(const node_t<Graph>& at) const { return at == goal; }
};

}  // namespace detail

/// A* on any graph. It keeps its memory between queries, so use one for each thread. The graph must outlive it.
template <class Graph, class Heuristic = default_heuristic, class OpenSet = binary_heap>
class astar {
    static_assert(detail::require_graph<Graph>());
    static_assert(heuristic_for<Heuristic, Graph>,
                  "lodestar: a heuristic is called as heuristic(from, to) with two nodes and returns a number; "
                  "the named ones need nodes with x and y");

public:
    using node_type = node_t<Graph>;
    using path_type = path_for<Graph>;

    explicit astar(const Graph& world, Heuristic guess = {}, OpenSet /*policy*/ = {})
        : astar(detail::on_demand{}, world, std::move(guess)) {
        prepare();
    }
    astar(detail::on_demand /*tag*/, const Graph& world, Heuristic guess = {})
        : world_(world), guess_(std::move(guess)) {}

    /// A searcher on a temporary graph would dangle.
    explicit astar(const Graph&&, Heuristic = {}, OpenSet = {}) = delete;

    /// Refills `path` with the shortest way, given a heuristic that never overestimates.
    /// `observer(event, node, cost)` hears of each node reached and expanded.
    template <class Observer = detail::no_observer>
    status find(const node_type& from, const node_type& to, path_type& path, Observer&& observer = {}) {
        start(from, to);
        advance(unlimited, observer);
        return take(path);
    }

    /// The same, into a new path.
    [[nodiscard]] path_type find(const node_type& from, const node_type& to) {
        path_type path;
        find(from, to, path);
        return path;
    }

    /// Begins a search for `advance` to carry out, dropping any earlier one.
    status start(const node_type& from, const node_type& to) {
        const Graph& world = *world_;
        status_ = status::idle;
        started_ = false;
        if ((error_ = detail::error_of(world))) return status_ = status::invalid_map;
        if (detail::cost_error(detail::weight_of(guess_)) != errc::none) {
            error_ = errc::bad_weight;
            return status_ = status::invalid_option;
        }
        if ((error_ = detail::end_error(world, from))) return status_ = status::invalid_start;
        if ((error_ = detail::end_error(world, to))) return status_ = status::invalid_goal;

        goal_ = to;
        revision_ = detail::revision_of(world);
        loop_.begin(world, grain());
        started_ = true;
        target aim{world, guess_, to};
        loop_.add_start(world, from, aim);
        return status_ = status::in_progress;
    }

    /// Does at most `budget` units of work. Slices end in the very path that `find` gives.
    template <class Observer = detail::no_observer>
    status advance(std::size_t budget, Observer&& observer = {}) {
        notice_edits();
        if (status_ != status::in_progress) return status_;
        const Graph& world = *world_;
        target aim{world, guess_, *goal_};
        status_ = status::idle;  // stays so if a callback or the allocator throws
        status_ = loop_.run(world, world, aim, observer, budget);
        error_ = status_ == status::cost_overflow ? errc::cost_overflow : loop_.fault();
        return status_;
    }

    /// Refills `path` with the result so far.
    status take(path_type& path) {
        notice_edits();
        if (status_ != status::found) {
            detail::path_writer::fail(path, status_, error_);
        } else {
            const node_id end = loop_.goal();
            detail::path_writer::write(path, status_, [&](auto& route) {
                loop_.trace(*world_, end, route);
                // Out of order, a node on the way may have got cheaper since it was passed.
                const cost_t<Graph> noted = loop_.cost_of(end);
                return detail::to_length<Graph>(
                    settles_exactly ? noted : detail::smaller(noted, detail::walk_cost(*world_, route)));
            });
        }
        return status_;
    }

    /// The work of the latest search.
    search_stats stats() const { return started_ ? loop_.stats() : search_stats{}; }

    /// The heap memory held.
    std::size_t memory_bytes() const { return loop_.memory_bytes(); }

    /// Sizes the tables for the graph as it is now, which the constructor has already done once.
    void prepare() {
        status_ = status::idle;
        if (!detail::error_of(*world_)) loop_.prepare(*world_);
    }

private:
    using target = detail::single_target<Graph, Heuristic>;

    static constexpr bool settles_exactly =
        !std::is_same_v<OpenSet, fifo_queue> &&
        (std::is_same_v<Heuristic, zero> || (tile_graph<Graph> && std::is_same_v<Heuristic, default_heuristic>));

    cost_t<Graph> grain() const {
        if constexpr (requires { (*world_).grain(); }) {
            return (*world_).grain();
        } else if constexpr (tile_graph<Graph>) {
            return (*world_).cheapest_step() / 2;
        } else {
            return {};
        }
    }

    void notice_edits() {
        if (started_ && revision_ != detail::revision_of(*world_)) status_ = status::map_changed;
    }

    detail::graph_handle<Graph> world_;
    Heuristic guess_;
    detail::search_loop<Graph, OpenSet> loop_;
    std::optional<node_type> goal_;
    std::uint64_t revision_ = 0;
    status status_ = status::idle;
    error error_;
    bool started_ = false;
};

/// Dijkstra's algorithm: A* with no estimate.
template <class Graph>
class dijkstra : public astar<Graph, zero> {
public:
    explicit dijkstra(const Graph& world) : astar<Graph, zero>(world) {}
    explicit dijkstra(const Graph&&) = delete;
};

/// Breadth-first search: the path of fewest steps, whatever they cost. `path.cost()` is still their sum.
template <class Graph>
class bfs : public astar<Graph, zero, fifo_queue> {
public:
    explicit bfs(const Graph& world) : astar<Graph, zero, fifo_queue>(world) {}
    explicit bfs(const Graph&&) = delete;
};

}  // namespace lodestar
