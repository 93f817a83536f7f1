// Checks where a query's paths may begin and end.
#pragma once

#include <lodestar/search/detail/unit_view.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

template <class Graph>
error standing_error(const Graph& world, const options_for<Graph>& options, const node_t<Graph>& at) {
    const error fault = end_error(unit_view<Graph>{world, options}, at);
    return fault && options.unit_size > 1 && !end_error(world, at) ? errc::unit_does_not_fit : fault;
}

/// Drops the ends where the unit cannot stand, unless `moves(end)` has found it another place. With `keeps_blocked`,
/// those that are in the map stay. Returns the last end's fault.
template <class Graph, class Moves>
error drop_unusable(const Graph& world, const options_for<Graph>& options, vector<node_t<Graph>>& ends,
                    bool keeps_blocked, Moves moves) {
    error last = errc::empty_set;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        node_t<Graph> at = ends[i];
        last = standing_error(world, options, at);
        if (!last || (!moves(at) && keeps_blocked && last != errc::outside_map)) ends[kept++] = std::move(at);
    }
    ends.erase(ends.begin() + static_cast<std::ptrdiff_t>(kept), ends.end());
    return last;
}

struct fixed_ends {
    template <class Graph>
    static error place_goals(const Graph& world, const options_for<Graph>& options, vector<node_t<Graph>>& ends,
                             bool keeps_blocked = false) {
        const error last = drop_unusable(world, options, ends, keeps_blocked, [](const auto& /*at*/) { return false; });
        return ends.empty() ? last : error{};
    }
    static error place_starts(const auto& world, const auto& options, auto& ends) {
        return place_goals(world, options, ends);
    }

    static bool goals_may_move() { return false; }
    static bool goals_moved_again() { return false; }
    static bool ignore_cost_limit() { return false; }
    static bool need_another_pass(const auto&... /*search*/) { return false; }
    static bool move_goals_past(const auto&... /*search*/) { return false; }
};

/// A kind of world whose ends can snap to other nodes specialises this.
template <class Graph>
struct ends_for {
    using type = fixed_ends;
};

}  // namespace lodestar::detail
