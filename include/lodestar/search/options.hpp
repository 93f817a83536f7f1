// Everything a query can be asked besides its two ends.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <limits>
#include <optional>
#include <type_traits>

namespace lodestar {

inline constexpr int max_unit_size = 256;

/// They all combine. Name them in this order, as in `{.unit_size = 2, .max_cost = 30, .closest = true}`.
template <class Node, cost_value Length>
struct basic_options {
    /// The unit covers this many cells along each axis, upwards from its position, and pays for the dearest of them.
    /// On hexes it covers every hex nearer than this, and on floors it is one floor high. Tile worlds only.
    int unit_size = 1;

    /// A node for which this is false is a wall to this unit.
    callback<bool(const Node&)> can_enter{};

    /// Added to the step `(from, to)`. Never negative.
    callback<Length(const Node&, const Node&)> extra_cost{};

    /// Replaces the cost of open cells, by kind. Tile worlds only.
    price_list prices{};

    /// Lets the unit into walls, by kind. They keep their corners. Tile worlds only.
    price_list wall_prices{};

    /// No path costs more than this, but for the rounding of stored costs: `status::cost_limit`.
    std::optional<Length> max_cost{};

    /// No more work than this in all: `status::work_limit`.
    std::optional<std::size_t> max_work{};

    /// Asked about every thousand units of work; true gives `status::cancelled`.
    callback<bool()> cancel{};

    /// Moves an end where the unit cannot stand by up to this many cells: a start to the nearest open cell with no wall
    /// in between, and a goal to the nearest that the unit can reach. Tile worlds only.
    double snap_within = 0;

    /// If the goal is blocked or cut off, go as near as possible: `status::partial`. At a limit, gives the best so far.
    bool closest = false;

    /// Called as `observer(event, node, cost_from_start)`.
    callback<void(event, const Node&, Length)> observer{};
};

/// The options of a query on `Graph`.
template <class Graph>
using options_for = basic_options<node_t<Graph>, length_t<Graph>>;

using grid_options = basic_options<cell, double>;

namespace detail {

/// Whether the options change the map for this unit in any way but its size.
template <class Node, class Length>
bool has_own_terrain(const basic_options<Node, Length>& options) {
    return options.can_enter || options.extra_cost || !options.prices.empty() || !options.wall_prices.empty();
}

/// Whether they change what any cell costs to enter.
template <class Node, class Length>
bool changes_cells(const basic_options<Node, Length>& options) {
    return options.unit_size != 1 || options.can_enter || !options.prices.empty() || !options.wall_prices.empty();
}

template <class Node, class Length>
bool has_rules(const basic_options<Node, Length>& options) {
    return changes_cells(options) || options.extra_cost;
}

template <class Graph>
error options_error(const options_for<Graph>& options) {
    if (options.unit_size < 1 || options.unit_size > max_unit_size) return errc::bad_unit_size;
    if (options.prices.error()) return options.prices.error();
    if (options.wall_prices.error()) return options.wall_prices.error();
    if (options.max_cost) {
        const errc fault = cost_error(*options.max_cost);
        if (fault == errc::nan_cost || fault == errc::negative_cost) return errc::bad_limit;
    }
    if (cost_error(options.snap_within) != errc::none) return errc::bad_radius;
    if constexpr (tile_graph<Graph>) {
        if (options.snap_within > (node_t<Graph>::dimensions == 2 ? 1024 : 128)) return errc::bad_radius;
    } else if (options.unit_size != 1 || options.snap_within != 0 || !options.prices.empty() ||
               !options.wall_prices.empty()) {
        return errc::needs_tiles;
    }
    return {};
}

/// The least that a unit pays to enter a cell, where the map's cheapest costs `cheapest`.
template <class Node, class Length>
ticks cheapest_for(const basic_options<Node, Length>& options, ticks cheapest) {
    return options.wall_prices.cheapest(options.prices.cheapest(cheapest));
}

inline bool has_rounded_price(const price_list& prices) {
    for (unsigned kind = 0; !prices.empty() && kind < terrain_kind::count; ++kind) {
        if (!is_exact_cost(prices.entry(kind, 0))) return true;
    }
    return false;
}

/// `max_cost` as a cost of `Graph`, allowing only for the rounding of arithmetic.
template <class Graph>
cost_t<Graph> cost_limit_of(const options_for<Graph>& options) {
    if (!options.max_cost) return unreached<cost_t<Graph>>;
    if constexpr (tile_graph<Graph>) {
        // A limit of exactly n diagonals admits them, though 3363 / 2378 is a little over sqrt(2).
        return from_length<Graph>(*options.max_cost * (1 + 1e-7));
    } else if constexpr (std::is_floating_point_v<cost_t<Graph>>) {
        // Three edges of 0.1 add up to a little over 0.3.
        return from_length<Graph>(*options.max_cost * (1 + 16 * std::numeric_limits<cost_t<Graph>>::epsilon()));
    } else {
        return from_length<Graph>(*options.max_cost);
    }
}

/// The same, plus the most that the rounding of this world's stored costs can add to a way within the limit.
template <class Graph>
cost_t<Graph> cost_limit_of(const Graph& world, const options_for<Graph>& options) {
    const cost_t<Graph> limit = cost_limit_of<Graph>(options);
    if constexpr (tile_graph<Graph>) {
        if (limit > unreached<ticks> / 2) return limit;
        const cost_precision precision = precision_of(world);
        const bool rounds_cells = precision != cost_precision::exact || has_rounded_price(options.prices) ||
                                  has_rounded_price(options.wall_prices);
        // In quarters of a tick, for each cheapest step that the limit pays for. A straight step is out by up to half a
        // tick, and a diagonal is rounded up besides.
        const ticks error = (rounds_cells ? 5 : 0) + (options.extra_cost ? 2 : 0);
        const ticks cheapest = cheapest_for(options, world.cheapest_step());
        // The cap keeps a very long way from gaining a whole step.
        const ticks in_ticks = smaller(((limit / cheapest + 1) * error + 3) / 4, cheapest / 2);
        return limit + in_ticks + (precision == cost_precision::twelve_bits ? limit / 4000 : 0);
    }
    return limit;
}

/// The work a search of `Graph` may do if the caller names no limit. Endless worlds set one.
template <class Graph>
constexpr std::size_t default_work_limit() {
    if constexpr (built_in<Graph> && requires { Graph::work_limit; }) {
        return Graph::work_limit;
    } else {
        return unlimited;
    }
}

}  // namespace detail
}  // namespace lodestar
