// Lets a unit keep its route unless a new one is clearly better, so that it does not dither between near equals.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/field/detail/fixed_factor.hpp>
#include <lodestar/search/detail/expansion.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <utility>

namespace lodestar {

/// Says what `choose_route` did.
struct route_choice {
    bool switched = false;    ///< Whether the route is now the new one.
    lodestar::error error{};  ///< Why the call was refused, if it was. The route is then as it was.
};

namespace detail {

/// A path's nodes from one of them on.
template <class Path>
struct path_tail {
    const Path& path;
    std::size_t first;

    auto begin() const {
        auto at = path.begin();
        for (std::size_t i = 0; i < smaller(first, path.size()); ++i) ++at;
        return at;
    }
    auto end() const { return path.end(); }
};

/// Returns `unreached` if the nodes cannot be walked.
template <class Graph>
cost_t<Graph> price_of(const Graph& world, path_tail<path_for<Graph>> nodes, const options_for<Graph>& options) {
    return with_rules(world, options, [&](const auto& view) {
        for (const auto& at : nodes) {
            if (end_error(view, at)) return unreached<cost_t<Graph>>;
        }
        return walk_cost(view, nodes);
    });
}

template <class Graph>
void write_tail(path_tail<path_for<Graph>> nodes, status outcome, cost_t<Graph> cost, bool is_shortest,
                path_for<Graph>& out) {
    path_writer::write(out, outcome, [&](auto& route) {
        for (const auto& at : nodes) route.add(at);
        return to_length<Graph>(cost);
    });
    if (outcome == status::found && !is_shortest) path_writer::doubt(out);
}

/// Writes the better of the two to `out`, which is neither of them. Returns whether that is `fresh`.
template <class Graph>
bool choose_between(const Graph& world, path_tail<path_for<Graph>> old, const path_for<Graph>& fresh, double share,
                    const options_for<Graph>& options, path_for<Graph>& out) {
    using cost = cost_t<Graph>;
    const cost old_cost = price_of(world, old, options);
    const cost new_cost = price_of(world, {fresh, 0}, options);
    const bool is_usable = new_cost != unreached<cost>;
    bool switches = old_cost == unreached<cost> || (old.path && old_cost > cost_limit_of(world, options));
    if (!switches && is_usable) {
        // Costs compare only between paths that both arrive, or that stop short at the same node.
        const bool compare = old.path ? static_cast<bool>(fresh) : !fresh && fresh.back() == old.path.back();
        switches =
            !(fresh.front() == *old.begin()) ||
            (compare ? new_cost < old_cost && old_cost - new_cost > fixed_factor{share}.times(old_cost) : !old.path);
    }
    const bool is_current = is_usable && fresh.is_shortest() && to_length<Graph>(new_cost) == fresh.cost();
    if (!switches) {
        write_tail<Graph>(old, old.path.status(), old_cost, is_current && old_cost == new_cost, out);
    } else if (is_usable) {
        write_tail<Graph>({fresh, 0}, fresh.status(), new_cost, is_current, out);
    } else {
        path_writer::fail(out, fresh.empty() ? fresh.status() : status::map_changed, fresh.error());
    }
    return switches;
}

}  // namespace detail

/// Chooses between what is left of `route`, for a unit at its node number `walked`, and a `fresh` path from there. Both
/// are checked and priced on the map as it is. The unit switches if its route is broken or now over `max_cost`, or if
/// `fresh` saves more than `share` of the cost, from 0 to 1. It also switches to a path that begins elsewhere, or that
/// arrives anywhere that its route does not. Either way `route` then begins at the unit and has its true cost. If
/// neither can be walked it is empty, with the status of `fresh` or `map_changed`. It takes time in proportion to the
/// two paths.
template <graph Graph>
route_choice choose_route(const Graph& world, path_for<Graph>& route, std::size_t walked, const path_for<Graph>& fresh,
                          double share, const options_for<Graph>& options = {}) {
    if (const detail::verdict checked = detail::check_world(world, options); checked.refused())
        return {false, checked.cause};
    if (!detail::fixed_factor::is_within(share, 1)) return {false, errc::bad_factor};
    path_for<Graph> chosen;
    // A fresh path to another goal means that the unit has been sent elsewhere, which leaves nothing of its route.
    const bool is_resent = route && fresh && !(route.back() == fresh.back());
    const bool switched =
        detail::choose_between(world, {route, is_resent ? route.size() : walked}, fresh, share, options, chosen);
    route = std::move(chosen);
    return {switched};
}

}  // namespace lodestar
