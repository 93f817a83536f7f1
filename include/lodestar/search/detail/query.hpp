// One query's ends and options, checked and kept for as long as its search runs.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/search/goals.hpp>
#include <lodestar/search/options.hpp>
#include <lodestar/tile/detail/snapping.hpp>
#include <lodestar/search/detail/unit_view.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace lodestar::detail {

/// A status and, if it is a refusal, its cause.
struct verdict {
    status outcome = status::in_progress;
    error cause{};

    bool refused() const { return static_cast<bool>(cause); }
};

/// The verdict on a search whose nodes are kept. It is idle once they have been moved away.
struct kept_verdict : verdict {
    kept_verdict(status now = status::in_progress, error why = {}) : verdict{now, why} {}
    kept_verdict(verdict given) : verdict(given) {}
    ~kept_verdict() = default;
    kept_verdict(const kept_verdict&) = default;
    kept_verdict& operator=(const kept_verdict&) = default;
    kept_verdict(kept_verdict&& other) noexcept : verdict(other.release()) {}
    kept_verdict& operator=(kept_verdict&& other) noexcept {
        verdict::operator=(other);
        other.release();
        return *this;
    }

private:
    verdict release() { return std::exchange<verdict>(*this, {status::idle}); }
};

template <class Graph>
verdict check_world(const Graph& world, const options_for<Graph>& options) {
    if (const error fault = error_of(world)) return {status::invalid_map, fault};
    if (const error fault = options_error<Graph>(options)) return {status::invalid_option, fault};
    return {};
}

/// Whether a search loop has found a way to `at`, which may be outside the map.
template <class Loop, class Graph>
bool loop_has_reached(const Loop& loop, const Graph& world, const node_t<Graph>& at) {
    const node_id id = detail::contains(world, at) ? loop.nodes().find(world, at) : no_node;
    return id != no_node && loop.nodes().is_reached(id);
}

/// Runs a loop for up to `budget`, within a query's limit on work and heeding its `cancel`.
template <class Loop, class Options, class Run>
status run_within_limits(const Loop& loop, const Options& options, std::size_t default_limit, std::size_t budget,
                         Run run) {
    const std::size_t limit = options.max_work.value_or(default_limit);
    for (;;) {
        if (options.cancel && options.cancel()) return status::cancelled;
        const std::size_t slice =
            smaller(smaller(budget, limit - loop.stats().work), options.cancel ? 1000 : unlimited);
        const status outcome = run(slice);
        if (outcome != status::in_progress) return outcome;
        if (loop.stats().work == limit) return status::work_limit;
        if ((budget -= slice) == 0) return outcome;
    }
}

template <class Node, class Length>
struct query {
    vector<Node> starts;
    vector<Node> goals;  ///< With a `range`, its one centre; with a `test`, none.
    std::optional<double> range;
    callback<bool(const Node&)> test;
    basic_options<Node, Length> options;
    snapper<Node> snaps;
    int body_size = 1;  ///< The unit's size, even where a clearance map stands in for `options.unit_size`.
    bool is_placed = false;
    bool goals_may_move = false;     ///< Whether a goal was snapped, and snaps further if it cannot be reached.
    bool goals_moved_again = false;  ///< Whether that has happened.

    template <class From, class To>
    void assign(const From& from, const To& to, const basic_options<Node, Length>& given) {
        options = given;
        body_size = given.unit_size;
        is_placed = goals_may_move = goals_moved_again = false;
        snaps.forget_goals();
        range.reset();
        test = {};
        goals.clear();
        list_nodes(from, starts);
        if constexpr (requires { to.centre, to.range; } && !single_node<To, Node>) {
            list_nodes(to.centre, goals);
            range = to.range;
        } else if constexpr (requires { to.test; } && !single_node<To, Node>) {
            test = to.test;
        } else {
            list_nodes(to, goals);
        }
    }

    /// Whether the search aims at one node. If that was snapped, a failed search may have to go on to others.
    bool aims_at_one_node() const { return goals.size() == 1 && !range; }

    /// Whether one node is the only place where the path may end. Until the ends are placed, snapping leaves that open.
    bool has_one_goal() const { return aims_at_one_node() && (is_placed ? !goals_may_move : options.snap_within == 0); }

    /// Checks the query and snaps its ends, once: a copy may be handed to a searcher of a derived map.
    template <class Graph>
    verdict place(const Graph& world) {
        if (const verdict checked = check_world(world, options); checked.refused() || is_placed) return checked;
        if (range && cost_error(*range) != errc::none) return {status::invalid_option, errc::bad_radius};
        if (const error fault = snaps.place_starts(world, options, starts)) return {status::invalid_start, fault};
        if (range) {
            if (!contains(world, goals.front())) return {status::invalid_goal, errc::outside_map};
        } else if (!test) {
            if (const error fault = snaps.place_goals(world, options, goals, options.closest)) {
                return {status::invalid_goal, fault};
            }
            goals_may_move = !snaps.moved_goals().empty();
        }
        is_placed = true;
        return {};
    }

    /// Snaps the moved goals again, to the nearest positions that pass `is_wanted`. False if there is none.
    template <tile_graph World, class Wanted>
    bool move_goals(const World& world, Wanted is_wanted) {
        const vector<Node>& nearest = snaps.nearest_candidates(world, is_wanted);
        if (nearest.empty()) return false;
        goals.resize(snaps.fixed_goals());
        goals.insert(goals.end(), nearest.begin(), nearest.end());
        goals_moved_again = true;
        return true;
    }

    /// Calls `visit` for each goal as it was given.
    template <class Visit>
    void each_named_goal(Visit visit) const {
        const std::size_t fixed = snaps.moved_goals().empty() ? goals.size() : snaps.fixed_goals();
        for (std::size_t i = 0; i < fixed; ++i) visit(goals[i]);
        for (const Node& goal : snaps.moved_goals()) visit(goal);
    }
};

template <class Graph>
using query_for = query<node_t<Graph>, length_t<Graph>>;

}  // namespace lodestar::detail
