// A* as users call it, with Dijkstra's algorithm and breadth-first search as its special cases.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/fifo_queue.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/search/detail/search_loop.hpp>
#include <lodestar/search/detail/searcher.hpp>
#include <lodestar/search/detail/goal_region.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar {

/// A* on any graph: paths are shortest if the heuristic never overestimates.
/// It keeps its memory between queries, so use one for each thread. It refers to the graph and does not copy it.
template <class Graph, class Heuristic = default_heuristic, class OpenSet = binary_heap>
class astar : public detail::searcher_calls<astar<Graph, Heuristic, OpenSet>, Graph> {
    static_assert(heuristic_for<Heuristic, Graph>,
                  "lodestar: a heuristic is called as heuristic(from, to) with two nodes and returns a number; "
                  "the named ones need nodes with x and y");
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    /// These two have no map until `rebind`.
    astar() = default;
    explicit astar(Heuristic heuristic) : guess_(std::move(heuristic)) {}

    explicit astar(const Graph& world, Heuristic guess = {}, OpenSet /*policy*/ = {})
        : astar(detail::on_demand{}, world, std::move(guess)) {
        world_.watch();
        prepare();
    }

    explicit astar(const Graph&&, Heuristic = {}, OpenSet = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(astar)

    /// Drops any search, and searches `world` from now on. It keeps its heuristic and its memory.
    void rebind(const Graph& world) requires(!detail::adaptor_graph<Graph>) {
        world_ = detail::watched(world);
        stop({status::idle});
        prepare();
    }
    void rebind(const Graph&&) requires(!detail::adaptor_graph<Graph>) = delete;  // a temporary would dangle

    /// False if it was given no map, or the map has been destroyed. Every search then gives `errc::no_map`.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Begins a search for `advance` to carry out, dropping any earlier one. The ends and options are copied.
    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Graph>& options = {}) {
        if (!has_map()) return status::invalid_map;
        stop({status::idle});
        query_.assign(from, to, options);
        return start_query();
    }

    /// Does at most `budget` units of work. Slices end in the very path that `find` gives.
    status advance(std::size_t budget) {
        if (!has_map()) return status::invalid_map;
        notice_edits();
        if (state_.outcome != status::in_progress) return state_.outcome;
        state_ = {status::idle};  // stays so if a callback or the allocator throws
        conclude(detail::run_within_limits(*this, query_.options, work_limit, budget,
                                           [&](std::size_t slice) { return run(slice); }));
        if (query_.options.closest) {
            const bool stood_in = state_.outcome == status::found && !is_single_ && summary_.stand_in;
            if (stood_in || state_.outcome == status::unreachable) state_ = {status::partial};
        }
        return state_.outcome;
    }

    /// Refills `path` with the result. While a search is in progress, that is the way to the nearest node so far.
    status take(path_for<Graph>& path) {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        notice_edits();
        const status outcome = state_.outcome;
        const bool limited = outcome == status::cost_limit || outcome == status::work_limit;
        const bool wanted = outcome == status::found || outcome == status::partial || outcome == status::in_progress ||
                            (limited && query_.options.closest);
        return detail::with_rules(*world_, query_.options,
                                  [&](const auto& view) { return write<false>(view, wanted, path); });
    }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() {
        if (state_.outcome == status::in_progress) state_ = {status::cancelled};
    }

    /// The map, which `has_map()` must say it has.
    const Graph& map() const {
        LODESTAR_ASSERT(has_map());
        return *world_;
    }

    /// The work of the latest search.
    search_stats stats() const {
        search_stats all = earlier_passes_;
        return started_ && has_map() ? all += loop_.stats() : search_stats{};
    }

    /// The heap memory held.
    std::size_t memory_bytes() const { return loop_.memory_bytes(); }

    /// @cond For the library's other searchers.
    astar(detail::on_demand /*tag*/, const Graph& world, Heuristic guess = {})
        : world_(world), guess_(std::move(guess)) {}

    void prepare() {
        if (has_map() && !detail::error_of(*world_)) loop_.nodes().prepare(*world_);
    }

    const Graph& graph() const { return *world_; }

    /// An adaptor is held by value, and is replaced with a fresh one in mid-search.
    void rebind(const Graph& world) requires detail::adaptor_graph<Graph> {
        world_ = detail::graph_handle<Graph>{world};
    }

    Heuristic& heuristic() { return guess_; }
    detail::query_for<Graph>& query() { return query_; }

    status stop(detail::verdict why) {
        started_ = false;
        state_ = why;
        return why.outcome;
    }

    /// Ends the search in progress on evidence from elsewhere.
    status end_as(status outcome) {
        state_ = {outcome};
        return outcome;
    }

    /// Starts on whatever `query()` holds.
    status start_query() {
        if (const detail::verdict placed = query_.place(*world_); placed.refused()) return stop(placed);
        if (!has_valid_weight()) return stop({status::invalid_option, errc::bad_weight});
        const auto& options = query_.options;
        // The first way to a node need not be the cheapest, so it cannot tell what is within a cost.
        if (std::is_same_v<OpenSet, fifo_queue> && options.max_cost)
            return stop({status::invalid_option, errc::bad_limit});
        is_single_ = query_.has_one_goal() && !detail::has_rules(options) && !options.closest && !options.observer;
        ignores_cost_limit_ = false;
        begin_pass({});
        state_ = {};
        return status::in_progress;
    }

    /// On evidence from elsewhere that the goals cannot be reached, nor any node that passes `is_cut_off`: snaps them
    /// further and carries on. False if there is nowhere left to snap to.
    template <class CutOff>
    bool snap_goals_past(CutOff is_cut_off) {
        if constexpr (tile_graph<Graph>) {
            const detail::unit_view<Graph> view{*world_, query_.options};
            const auto is_hopeful = [&](node at) { return view.is_open(at) && !is_cut_off(at); };
            if (!query_.goals_may_move || !query_.move_goals(*world_, is_hopeful)) return false;
            begin_pass(stats());
            state_ = {};
        }
        return tile_graph<Graph>;
    }

    /// A whole query with no options, which so compiles none of their code.
    status find_between(const node& from, const node& to, path_for<Graph>& path) {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        const Graph& world = *world_;
        if (const error fault = detail::error_of(world)) return refuse({status::invalid_map, fault}, path);
        if (!has_valid_weight()) return refuse({status::invalid_option, errc::bad_weight}, path);
        if (const error fault = detail::end_error(world, from)) return refuse({status::invalid_start, fault}, path);
        if (const error fault = detail::end_error(world, to)) return refuse({status::invalid_goal, fault}, path);
        begin({.grain = detail::grain_of(world), .notes_closest = false, .closes = may_close});
        detail::single_target<Graph, Heuristic> target{world, guess_, to};
        loop_.add_start(world, from, target);
        const status outcome = loop_.run(world, world, target, work_limit);
        conclude(outcome == status::in_progress ? status::work_limit : outcome);
        write<true>(world, state_.outcome == status::found, path);
        state_ = {status::idle};
        return path.status();
    }

    /// @endcond

private:
    static constexpr std::size_t work_limit = detail::default_work_limit<Graph>();
    static constexpr bool may_close =
        detail::bounded_without_reopening<Heuristic, Graph> && std::is_same_v<OpenSet, binary_heap>;
    static constexpr bool settles_exactly =
        !std::is_same_v<OpenSet, fifo_queue> &&
        (std::is_same_v<Heuristic, zero> || (tile_graph<Graph> && std::is_same_v<Heuristic, default_heuristic>) ||
         detail::own_bound<Heuristic>);

    status refuse(detail::verdict why, path_for<Graph>& path) {
        detail::path_writer::fail(path, why.outcome, why.cause);
        stop({status::idle});
        return why.outcome;
    }

    bool has_valid_weight() const { return detail::cost_error(detail::weight_of(guess_)) == errc::none; }

    cost g_limit() const {
        return ignores_cost_limit_ ? detail::unreached<cost> : detail::cost_limit_of(*world_, query_.options);
    }

    /// A node whose f is past the cost limit leads nowhere, unless the path may end short of the goal or f is inexact.
    cost f_limit() const {
        const bool trusted = std::is_integral_v<cost> && !detail::is_weighted<Heuristic> && !query_.options.closest &&
                             !query_.goals_may_move;
        return trusted ? g_limit() : detail::unreached<cost>;
    }

    /// Searches from the starts afresh. A query takes more than one pass only if it has a snapped goal.
    void begin_pass(search_stats spent) {
        const auto& options = query_.options;
        stop({status::idle});
        if (!is_single_) summary_.describe(*world_, query_);
        const bool consistent = is_single_ || summary_.excess == cost{};
        with_target([&](const auto& view, auto& target) {
            // Without reopening, a way within a limit or the cheapest to the nearest node might be missed.
            begin({.grain = detail::grain_of(view),
                   .g = g_limit(),
                   .f = f_limit(),
                   .closes = consistent && may_close && !options.max_cost && !options.closest});
            for (const node& each : query_.starts) loop_.add_start(*world_, each, target);
        });
        earlier_passes_ = spent;
    }

    status run(std::size_t budget) {
        for (;;) {
            const std::size_t before = loop_.stats().work;
            const status outcome =
                with_target([&](const auto& view, auto& target) { return loop_.run(*world_, view, target, budget); });
            if (!query_.goals_may_move || !needs_another_pass(outcome)) return outcome;
            budget -= loop_.stats().work - before;
            begin_pass(stats());
        }
    }

    /// A snapped goal is the nearest position that can be reached, at any cost. If a pass did not get to the nearest
    /// open ones, the nodes that it did get to show where else the goal may snap.
    bool needs_another_pass(status outcome) {
        if constexpr (tile_graph<Graph>) {
            const auto is_reached = [&](node at) { return detail::loop_has_reached(loop_, *world_, at); };
            if (outcome == status::cost_limit) {
                // Another position is within the limit, but counts only if the nearer ones are cut off altogether.
                ignores_cost_limit_ = !query_.snaps.nearest_candidates(*world_, is_reached).empty();
                return ignores_cost_limit_;
            }
            const bool settled = outcome == status::unreachable ? query_.move_goals(*world_, is_reached)
                                                                : outcome == status::found && ignores_cost_limit_;
            if (settled) query_.goals_may_move = ignores_cost_limit_ = false;
            return settled;
        }
        return false;
    }

    void begin(detail::search_bounds<cost> bounds) {
        stop({status::idle});
        revision_ = detail::revision_of(*world_);
        // Under a very close estimate most f are alike, and coarse buckets would reopen nodes again and again.
        if constexpr (detail::built_in<Heuristic> && requires { Heuristic::finer_grain; })
            bounds.grain /= Heuristic::finer_grain;
        loop_.begin(*world_, bounds);
        earlier_passes_ = {};
        started_ = true;
    }

    void conclude(status outcome) { state_ = {outcome, loop_.fault(outcome)}; }

    template <class Action>
    auto with_target(Action action) {
        const Graph& world = *world_;
        if constexpr (!detail::ruleless_graph<Graph>) {
            if (!is_single_) {
                detail::general_target<Graph, Heuristic> target{world, guess_, query_, summary_};
                return detail::with_rules(world, query_.options,
                                          [&](const auto& view) { return action(view, target); });
            }
        }
        detail::single_target<Graph, Heuristic> target{world, guess_, query_.goals.front()};
        return action(world, target);
    }

    template <bool OnlyIfFound, class View>
    status write(const View& view, bool wanted, path_for<Graph>& path) const {
        const node_id end = started_ && wanted ? loop_.closest() : detail::no_node;
        if (end == detail::no_node) {
            detail::path_writer::fail(path, state_.outcome, state_.cause);
            return state_.outcome;
        }
        detail::path_writer::write(path, state_.outcome, [&](auto& route) {
            loop_.trace(*world_, end, route);
            route.reverse();
            // Out of order, a node on the way may have got cheaper since it was passed.
            cost total = loop_.nodes().cost(end);
            if constexpr (!(OnlyIfFound && settles_exactly)) {
                if (!settles_exactly || state_.outcome != status::found)
                    total = may_close ? detail::walk_cost(view, route)
                                      : detail::smaller(total, detail::walk_cost(view, route));
            }
            return detail::to_length<Graph>(total);
        });
        return state_.outcome;
    }

    void notice_edits() {
        if (!started_ || state_.outcome == status::idle || state_.outcome == status::cancelled) return;
        if (revision_ != detail::revision_of(*world_)) state_ = {status::map_changed};
    }

    detail::graph_handle<Graph> world_;
    Heuristic guess_{};
    detail::search_loop<Graph, OpenSet> loop_;
    detail::query_for<Graph> query_;
    detail::goal_summary<Graph> summary_;
    search_stats earlier_passes_;
    std::uint64_t revision_ = 0;
    detail::kept_verdict state_{status::idle};
    bool started_ = false;
    bool is_single_ = true;
    bool ignores_cost_limit_ = false;
};

/// Dijkstra's algorithm: A* with no estimate, over buckets.
template <class Graph>
class dijkstra : public astar<Graph, zero, bucket_queue> {
public:
    dijkstra() = default;
    explicit dijkstra(const Graph& world) : astar<Graph, zero, bucket_queue>(world) {}
    explicit dijkstra(const Graph&&) = delete;  // a temporary would dangle
};

/// Breadth-first search: the path of fewest steps, whatever they cost. `path.cost()` is still their sum.
template <class Graph>
class bfs : public astar<Graph, zero, fifo_queue> {
public:
    bfs() = default;
    explicit bfs(const Graph& world) : astar<Graph, zero, fifo_queue>(world) {}
    explicit bfs(const Graph&&) = delete;  // a temporary would dangle
};

}  // namespace lodestar
