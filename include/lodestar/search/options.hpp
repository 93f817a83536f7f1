// Everything a query can be asked besides its two ends.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/search/occupied.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar {

inline constexpr int max_unit_size = 256;

/// Says which of several equally cheap paths a query gives.
enum class ties : std::uint8_t {
    any,           ///< The one that is quickest to find.
    straightest,   ///< One that keeps near the straight line from corner to corner.
    fewest_turns,  ///< One that changes direction seldom, though not always as seldom as is possible.
};

/// All the options combine, but for `ties` with a turn cost. Name them in this order, as in `{.unit_size = 2, .max_cost
/// = 30, .closest = true}`.
template <class Node, cost_value Length>
struct basic_options {
    /// The unit covers this many cells along each axis, upwards from its position, and pays for the most expensive of
    /// them. On hexes it covers every hex nearer than this, and on floors it is one floor high. It needs a tile world.
    int unit_size = 1;

    /// A node for which this is false is a wall to this unit.
    callback<bool(const Node&)> can_enter{};

    /// This is added to the cost of the step `(from, to)`. A negative or NaN value gives `status::invalid_cost`.
    callback<Length(const Node&, const Node&)> extra_cost{};

    /// These replace the cost of open cells, by kind. They need a tile world.
    price_list prices{};

    /// These let the unit into walls, by kind, though no diagonal may cut their corners. They need a tile world.
    price_list wall_prices{};

    /// If every path costs more than this, allowing for the rounding of stored costs, the status is `cost_limit`.
    std::optional<Length> max_cost{};

    /// The search gives up with `status::work_limit` after this much work in all.
    std::optional<std::size_t> max_work{};

    /// This is asked about every thousand units of work, and true gives `status::cancelled`.
    callback<bool()> cancel{};

    /// Moves an end where the unit cannot stand by up to this many cells: a start to the nearest open cell with no wall
    /// in between, and a goal to the nearest that the unit can reach. It needs a tile world.
    double snap_within = 0;

    /// A path to a blocked or cut-off goal ends as near as it can, as `partial`. At a limit it is the best so far.
    bool closest = false;

    /// This is called as `observer(event, node, cost_from_start)`.
    callback<void(event, const Node&, Length)> observer{};

    /// False accepts a path that costs a little more, which a `map_index` finds much sooner. It is still legal and
    /// truly priced, and is found whenever one exists.
    bool shortest = true;

    /// This chooses among equally cheap paths. It and the next four need a square or hex map.
    lodestar::ties ties = lodestar::ties::any;

    /// Each change of direction costs `turn_cost`, plus `turn_cost_per_degree` times its angle.
    Length turn_cost{};
    Length turn_cost_per_degree{};

    /// The unit pays to turn from the first as it sets out, and to turn to the second once it has arrived. A heading is
    /// one step, such as `cell{1, 0}`.
    std::optional<Node> start_heading{};
    std::optional<Node> goal_heading{};

    /// A node for which this is true has another unit on it, and is a wall unless it is this unit's own start or goal.
    occupied_test<Node> is_occupied{};
};

namespace detail {
/// It has no `type` for what is not a graph, so that overloads which take a searcher instead are still chosen.
template <class Graph>
struct options_type_for {};
template <class Graph>
requires requires { typename length_t<Graph>; }
struct options_type_for<Graph> : std::type_identity<basic_options<node_t<Graph>, length_t<Graph>>> {};
}  // namespace detail

/// A query on `Graph` takes this type of options.
template <class Graph>
using options_for = typename detail::options_type_for<Graph>::type;

using grid_options = basic_options<cell, double>;

namespace detail {

template <class Node, class Length>
bool bars_nodes(const basic_options<Node, Length>& options) {
    return options.can_enter || options.is_occupied;
}

template <class Node, class Length>
bool pays_to_turn(const basic_options<Node, Length>& options) {
    return options.turn_cost != Length{} || options.turn_cost_per_degree != Length{};
}

template <class Node, class Length>
bool minds_turns(const basic_options<Node, Length>& options) {
    return options.ties != ties::any || pays_to_turn(options);
}

/// Whether the options change the map for this unit in any way but its size.
template <class Node, class Length>
bool has_own_terrain(const basic_options<Node, Length>& options) {
    return bars_nodes(options) || options.extra_cost || !options.prices.empty() || !options.wall_prices.empty();
}

/// Whether they change what any cell costs to enter.
template <class Node, class Length>
bool changes_cells(const basic_options<Node, Length>& options) {
    return options.unit_size != 1 || bars_nodes(options) || !options.prices.empty() || !options.wall_prices.empty();
}

template <class Node, class Length>
bool has_rules(const basic_options<Node, Length>& options) {
    return changes_cells(options) || options.extra_cost;
}

template <class Node, class Length>
error options_error(const basic_options<Node, Length>& options) {
    if (options.unit_size < 1 || options.unit_size > max_unit_size) return errc::bad_unit_size;
    if (options.prices.error()) return options.prices.error();
    if (options.wall_prices.error()) return options.wall_prices.error();
    if (options.max_cost) {
        const errc fault = cost_error(*options.max_cost);
        if (fault == errc::nan_cost || fault == errc::negative_cost) return errc::bad_limit;
    }
    if (cost_error(options.snap_within) != errc::none) return errc::bad_radius;
    for (const Length price : {options.turn_cost, options.turn_cost_per_degree}) {
        if (cost_error(price) != errc::none || static_cast<double>(price) > max_terrain_cost)
            return errc::bad_turn_cost;
    }
    if (pays_to_turn(options) ? options.ties != ties::any : options.start_heading || options.goal_heading)
        return pays_to_turn(options) ? errc::ties_with_turn_cost : errc::heading_without_turn_cost;
    return {};
}

}  // namespace detail
}  // namespace lodestar
