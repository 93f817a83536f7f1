// One query's ends and options: checked once, classified once, and kept for as long as its search runs.
#pragma once

#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/ends.hpp>
#include <lodestar/search/goals.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

struct verdict {
    status outcome = status::in_progress;
    error cause{};

    bool refused() const { return static_cast<bool>(cause); }
};

/// The verdict on a search whose nodes are kept. It is idle at first, and again once they have been moved away.
using kept_verdict = reset_on_move<verdict, status::idle>;

template <class Graph>
verdict check_query(const Graph& world, const options_for<Graph>& options) {
    if (const error fault = error_of(world)) return {status::invalid_map, fault};
    if (const error fault = options_error(options)) return {status::invalid_option, fault};
    if (const error fault = unit_view<Graph>{world, options}.options_error()) return {status::invalid_option, fault};
    return {};
}

/// Does the same for whatever is not one path of nodes, such as a field or a line.
template <class Graph>
verdict check_world(const Graph& world, const options_for<Graph>& options) {
    const verdict checked = check_query(world, options);
    const bool is_for_paths = minds_turns(options) || options.is_occupied;
    return !checked.refused() && is_for_paths ? verdict{status::invalid_option, errc::only_for_paths} : checked;
}

/// For a query with no options: if the map or an end is not usable, says why in `path`.
template <class Graph>
bool refuses_ends(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to, path_for<Graph>& path) {
    verdict why{status::invalid_map, error_of(world)};
    if (!why.refused()) why = {status::invalid_start, end_error(world, from)};
    if (!why.refused()) why = {status::invalid_goal, end_error(world, to)};
    if (why.refused()) path_writer::fail(path, why.outcome, why.cause);
    return why.refused();
}

/// Whether a search with this status has a path to give.
template <class Options>
bool has_way(status outcome, const Options& options) {
    const bool is_limited = outcome == status::cost_limit || outcome == status::work_limit;
    return outcome == status::found || outcome == status::partial || outcome == status::in_progress ||
           (is_limited && options.closest);
}

template <class Search, class Options, class Run>
verdict run_within_limits(const Search& search, const Options& options, std::size_t default_limit, std::size_t budget,
                          Run run) {
    const std::size_t limit = options.max_work.value_or(default_limit);
    const auto left = [&] { return limit == unlimited ? unlimited : limit - smaller(limit, search.stats().work); };
    for (;;) {
        if (options.cancel && options.cancel()) return {status::cancelled};
        const std::size_t slice = smaller(smaller(budget, left()), options.cancel ? 1000 : unlimited);
        const verdict result = run(slice);
        if (result.outcome != status::in_progress) return result;
        if (left() == 0) return {status::work_limit};
        if ((budget -= slice) == 0) return result;
    }
}

/// All that the choice of an engine depends on. The default describes a query from one node to another with no options.
struct query_kind {
    bool has_one_start = true;
    bool has_one_goal = true;
    bool may_stop_short = false;  ///< If the goal cannot be reached, the path may end somewhere else.
    bool has_rules = false;       ///< The unit sees other edges or costs than the graph's own.
    bool is_observed = false;
    bool has_cost_limit = false;
    bool has_work_limit = false;
    bool accepts_longer = false;

    bool is_node_to_node() const { return has_one_start && has_one_goal && !has_rules && !is_observed; }
};

template <class Node, class Length, class Ends>
struct query {
    vector<Node> starts;
    vector<Node> goals;  ///< With a `range`, its one centre; with a `test`, none.
    std::optional<double> range;
    callback<bool(const Node&)> test;
    basic_options<Node, Length> options;
    Ends ends;
    bool needs_sight = false;  ///< Whether a node in range must also have the centre in sight.
    bool is_sliced = false;    ///< Whether the map may be edited, and the caller's time may run out, between two runs.
    bool ignores_rules = false;  ///< Whether `place` found that the rules change nothing on this map.

    template <class From, class To>
    void assign(const From& from, const To& to, const basic_options<Node, Length>& given) {
        options = given;
        is_sliced = false;
        ignores_rules = false;
        range.reset();
        needs_sight = false;
        test = {};
        goals.clear();
        list_nodes(from, starts);
        if constexpr (is_instance_of<within_range, To>) {
            list_nodes(to.centre, goals);
            range = to.range;
            needs_sight = to.needs_sight;
        } else if constexpr (is_instance_of<where_true, To>) {
            test = to.test;
        } else {
            list_nodes(to, goals);
        }
        options.is_occupied.spare(starts, range ? starts : goals, test);
    }

    /// Lets go of whatever its callbacks hold.
    void release_callbacks() { options = {}, test = {}; }

    template <class Graph>
    verdict place(const Graph& world) {
        if (const verdict checked = check_query(world, options); checked.refused()) return checked;
        if (needs_sight && !traits_of<Graph>.is_tiled) return {status::invalid_option, errc::needs_tiles};
        ignores_rules = has_rules(options) && !unit_view<Graph>{world, options}.changes_steps();
        if (range && cost_error(*range) != errc::none) return {status::invalid_option, errc::bad_radius};
        if (const error fault = ends.place_starts(world, options, starts)) return {status::invalid_start, fault};
        if (range && !contains(world, goals.front())) return {status::invalid_goal, errc::outside_map};
        if (range || test) return {};
        const error fault = ends.place_goals(world, options, goals, options.closest);
        return fault ? verdict{status::invalid_goal, fault} : verdict{};
    }

    /// Whether a search that ended so gives the path to the closest node: it ran out of nodes, or found only a
    /// stand-in.
    bool settles_for_closest(status outcome, bool has_stand_ins) const {
        return options.closest && (outcome == status::unreachable || (outcome == status::found && has_stand_ins));
    }

    /// Classifies a query, once `place` has accepted it.
    query_kind kind() const {
        return {.has_one_start = starts.size() == 1,
                .has_one_goal = goals.size() == 1 && !range,
                .may_stop_short = options.closest || ends.goals_may_move(),
                .has_rules = has_rules(options) && !ignores_rules,
                .is_observed = static_cast<bool>(options.observer),
                .has_cost_limit = options.max_cost.has_value(),
                .has_work_limit = options.max_work.has_value(),
                .accepts_longer = !options.shortest};
    }
};

template <class Graph>
struct query_type_for : std::type_identity<query<node_t<Graph>, length_t<Graph>, typename ends_for<Graph>::type>> {};

template <class Graph>
using query_for = typename query_type_for<Graph>::type;

}  // namespace lodestar::detail
