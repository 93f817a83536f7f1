// Answers a query by running the search loop on it. It serves every query on every graph.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/delayed_reopening.hpp>
#include <lodestar/search/detail/expansion.hpp>
#include <lodestar/search/detail/goal_region.hpp>
#include <lodestar/search/detail/guide.hpp>
#include <lodestar/search/detail/search_loop.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// A search from one node to another with no options. It is all that a one-shot `find_path` has to compile.
template <class Graph, class Heuristic, class OpenSet>
class plain_astar {
    static_assert(heuristic_for<Heuristic, Graph>,
                  "lodestar: a heuristic is called as heuristic(from, to) with two nodes and returns a number; "
                  "the named ones need nodes with x and y");

public:
    plain_astar() = default;
    explicit plain_astar(Heuristic given) : heuristic_(std::move(given)) {}

    void set_heuristic(const auto& given) { heuristic_ = Heuristic{given}; }
    Heuristic& heuristic() { return heuristic_; }

    bool find(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to, path_for<Graph>& path) {
        if (!has_valid_weight()) return path_writer::fail(path, status::invalid_option, errc::bad_weight), true;
        guide_.aim(world, to);
        begin({bucket_width_of(world)}, world, {.distance = {}, .g = {}});
        auto goal = guide_.guided(point_goal<Graph, Heuristic>{{}, world, heuristic_, nearest_, to});
        loop_.add_start(world, from, goal);
        const status outcome = run_loop(world, world, goal, true, traits_of<Graph>.work_limit);
        if (outcome == status::found) {
            write_path<!found_cost_is_exact>(world, world, loop_.found_goal(), outcome, path);
        } else {
            path_writer::fail(path, outcome == status::in_progress ? status::work_limit : outcome,
                              loop_.fault(outcome));
        }
        return true;
    }

    search_stats stats() const { return search_stats{earlier_passes_} += loop_.stats(); }
    std::size_t memory_bytes() const { return loop_.memory_bytes() + guide_.memory_bytes(); }

    /// The cost at which the latest search found its goal, which it must have.
    cost_t<Graph> found_cost() const { return loop_.nodes().cost(loop_.found_goal()); }

protected:
    using cost = cost_t<Graph>;
    static constexpr expansion_order order = OpenSet::template queue<cost>::order;

    /// A weighted heuristic keeps its bound without reopening only if nodes are expanded in exact order.
    static constexpr bool may_close = bounded_without_reopening<Heuristic, Graph> && order == expansion_order::exact;

    /// Any other weighted heuristic has to reopen nodes, but can put that off.
    static constexpr bool delays_reopening =
        is_weighted<Heuristic> && !may_close && order != expansion_order::first_in_first_out;

    /// Whether the cost at which a goal is found is sure to be the sum of the edges along its path.
    static constexpr bool found_cost_is_exact = order != expansion_order::first_in_first_out &&
                                                !traits_of<Graph>.sees_arrival &&
                                                (std::is_same_v<Heuristic, zero> || lower_bound_in_costs<Heuristic> ||
                                                 (ticks_graph<Graph> && std::is_same_v<Heuristic, default_heuristic>));

    bool has_valid_weight() const { return cost_error(weight_of(heuristic_)) == errc::none; }

    void begin(search_bounds<cost> bounds, const Graph& world, nearest_node<cost> nearest = {}) {
        if constexpr (lower_bound_in_costs<Heuristic>) bounds.bucket_width /= Heuristic::bucket_divisor;
        if constexpr (delays_reopening) loop_.open_set().set_weight(weight_of(heuristic_));
        bounds.bucket_width = guide_.bucket_width(bounds.bucket_width);
        loop_.begin(world, bounds);
        nearest_ = nearest;
        earlier_passes_ = {};
    }

    template <bool SkipsLostNodes = false, class Edges, class Goal>
    status run_loop(const Graph& world, const Edges& edges, Goal& goal, bool may_leave_closed, std::size_t budget) {
        if constexpr (may_close && !is_instance_of<closing_edges, Edges>) {
            return run_loop<SkipsLostNodes>(world, closing_edges<Edges>{edges, may_leave_closed}, goal, false, budget);
        } else if constexpr (SkipsLostNodes) {
            return loop_.run(world, surviving_edges<Edges>{edges}, goal, budget);
        } else {
            return loop_.run(world, edges, goal, budget);
        }
    }

    /// With `Reprices`, the cost is summed afresh: a node on the path may have got cheaper since the search passed it.
    template <bool Reprices, class Edges>
    void write_path(const Graph& world, const Edges& edges, node_id end, status outcome, path_for<Graph>& path) const {
        path_writer::write(path, outcome, [&](auto& nodes) {
            loop_.trace(world, end, nodes);
            nodes.reverse();
            cost total = loop_.nodes().cost(end);
            if constexpr (Reprices) {
                if (!found_cost_is_exact || outcome != status::found) {
                    const cost walked = detail::walk_cost(edges, nodes);
                    const bool replaces = may_close || (traits_of<Graph>.sees_arrival && walked != unreached<cost>);
                    total = replaces ? walked : smaller(total, walked);
                }
            }
            return to_length<Graph>(total);
        });
        constexpr bool is_in_cost_order =
            order != expansion_order::first_in_first_out && !traits_of<Graph>.sees_arrival;
        if (!is_in_cost_order || !never_overestimates(world, heuristic_)) path_writer::doubt(path);
    }

    Heuristic heuristic_{};
    typename guide_for<Graph, Heuristic>::type guide_;
    search_loop<Graph, std::conditional_t<delays_reopening, delayed_reopening<OpenSet>, OpenSet>> loop_;
    nearest_node<cost> nearest_;
    search_stats earlier_passes_;
};

template <class Graph, class Heuristic, class OpenSet>
class astar_engine : public plain_astar<Graph, Heuristic, OpenSet> {
    using plain = plain_astar<Graph, Heuristic, OpenSet>;
    using cost = cost_t<Graph>;
    using plain::loop_;

public:
    using plain::plain;

    static bool serves(const Graph& /*world*/, const query_kind& /*kind*/) { return true; }
    static bool find_once(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to,
                          path_for<Graph>& path) {
        return plain{}.find(world, from, to, path);
    }

    static void forget_map() {}
    bool prepare(const Graph& world) { return loop_.nodes().prepare(world), true; }

    verdict start(const Graph& world, query_for<Graph>& asked) {
        if (!this->has_valid_weight()) return {status::invalid_option, errc::bad_weight};
        // The first path to a node need not be the cheapest, so it cannot tell what is within a cost.
        if (plain::order == expansion_order::first_in_first_out && asked.options.max_cost)
            return {status::invalid_option, errc::bad_limit};
        const query_kind kind = asked.kind();
        is_plain_ = kind.has_one_goal && !kind.may_stop_short && !kind.has_rules && !kind.is_observed;
        is_guided_ = true;
        begin_pass(world, asked, {});
        return {};
    }

    /// A query takes more than one pass only if its goals may move, or a guided pass ends at the cost limit.
    verdict run(const Graph& world, query_for<Graph>& asked, std::size_t budget) {
        for (;; begin_pass(world, asked, this->stats())) {
            if (asked.is_sliced) budget = loop_.make_room(world, budget);
            const std::size_t before = loop_.stats().work;
            // Without reopening, a path within a limit or the cheapest to the nearest node might be missed.
            const bool closes =
                (is_plain_ || region_.is_consistent()) && !asked.options.max_cost && !asked.options.closest;
            const status outcome = with_goal(world, asked, [&](const auto& edges, auto& goal) {
                return this->template run_loop<may_lose_nodes<Graph>>(world, edges, goal, closes, budget);
            });
            draw_work(budget, loop_.stats().work - before);
            // Whether a cut-off goal gives `unreachable` or `cost_limit` must not depend on the guide.
            if (outcome == status::cost_limit && this->guide_.is_active() && !asked.kind().may_stop_short) {
                is_guided_ = false;
                continue;
            }
            if constexpr (serves_options) {
                const auto is_reached = [&](const node_t<Graph>& at) { return loop_.has_reached(world, at); };
                if (asked.ends.need_another_pass(world, asked.goals, outcome, is_reached)) continue;
                if (asked.settles_for_closest(outcome, !is_plain_ && region_.has_stand_ins())) return {status::partial};
            }
            return {outcome, loop_.fault(outcome)};
        }
    }

    void write(const Graph& world, const query_for<Graph>& asked, status outcome, path_for<Graph>& path) const {
        const node_id end = loop_.found_goal() != no_node ? loop_.found_goal() : this->nearest_.id;
        if (end == no_node) return path_writer::fail(path, outcome);
        with_rules(world, asked.options,
                   [&](const auto& edges) { this->template write_path<true>(world, edges, end, outcome, path); });
    }

    /// Snaps the goals further and restarts, once the caller has learned that they and every other node that passes
    /// `is_cut_off` are unreachable. Returns false if they cannot move.
    template <class CutOff>
    bool move_goals_past(const Graph& world, query_for<Graph>& asked, CutOff is_cut_off) {
        if (!asked.ends.move_goals_past(world, asked.options, asked.goals, is_cut_off)) return false;
        begin_pass(world, asked, this->stats());
        return true;
    }

private:
    static constexpr bool serves_options = !traits_of<Graph>.has_long_edges;

    void begin_pass(const Graph& world, const query_for<Graph>& asked, search_stats spent) {
        const cost g_limit = asked.ends.ignore_cost_limit() ? unreached<cost> : cost_limit_of(world, asked.options);
        // A node whose f is past the limit leads nowhere, unless the path may stop short or f is inexact.
        const bool trusts_f = std::is_integral_v<cost> && !is_weighted<Heuristic> && !asked.kind().may_stop_short;
        if constexpr (serves_options) {
            if (!is_plain_) region_.prepare(world, asked);
            this->guide_.aim(world, asked, is_plain_ || region_.measures_each(asked));
        } else {
            this->guide_.aim(world, asked.goals.front());
        }
        if (!is_guided_) this->guide_.stand_down();
        with_goal(world, asked, [&](const auto& edges, auto& goal) {
            this->begin({bucket_width_of(edges), g_limit, trusts_f ? g_limit : unreached<cost>}, world);
            for (const node_t<Graph>& each : asked.starts) loop_.add_start(world, each, goal);
        });
        this->earlier_passes_ = spent;
    }

    template <class Action>
    auto with_goal(const Graph& world, const query_for<Graph>& asked, Action action) {
        if constexpr (serves_options) {
            if (!is_plain_) {
                auto goal = this->guide_.guided(
                    region_goal<Graph, Heuristic>{world, this->heuristic_, this->nearest_, asked, region_});
                return with_rules(world, asked.options, [&](const auto& edges) { return action(edges, goal); });
            }
        }
        auto goal = this->guide_.guided(
            point_goal<Graph, Heuristic>{{}, world, this->heuristic_, this->nearest_, asked.goals.front()});
        return action(world, goal);
    }

    goal_region<Graph> region_;
    bool is_plain_ = true;
    bool is_guided_ = true;
};

}  // namespace lodestar::detail
