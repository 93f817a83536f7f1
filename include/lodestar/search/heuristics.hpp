// Estimates of the cost left to the goal, and how each is put in a graph's own units.
#pragma once

#include <type_traits>
#include <utility>

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/graph_access.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/graph.hpp>

namespace lodestar {

/// These are the cost of the cheapest straight step, and what a second and a third axis add to it.
template <class Number>
struct step_costs {
    Number straight;
    Number second;
    Number third;
};

namespace detail {

template <class Number>
struct gaps {
    Number longest;
    Number middle;
    Number shortest;
};

template <class Number>
LODESTAR_INLINE constexpr gaps<Number> sorted_gaps(Number a, Number b) {
    const Number low = smaller(a, b);
    return {a + b - low, low, 0};
}

template <class Number>
constexpr gaps<Number> sorted_gaps(Number a, Number b, Number c) {
    const Number low = smaller(a, b);
    const Number high = larger(a, b);
    return {larger(high, c), larger(low, smaller(high, c)), smaller(low, c)};
}

template <class Position>
concept has_x_and_y = requires(const Position& at) {
    static_cast<double>(at.x);
    static_cast<double>(at.y);
};

/// The base of the named heuristics. `Formula::measure` defines each once, for plain positions and for tile worlds.
template <class Formula>
struct metric {
    /// Returns the distance between any two things with `x`, `y` and perhaps `z`.
    template <has_x_and_y Position>
    double operator()(const Position& a, const Position& b) const {
        const auto along = [](auto p, auto q) { return std::abs(static_cast<double>(p) - static_cast<double>(q)); };
        constexpr double root2 = 1.4142135623730951;
        constexpr step_costs<double> plain{1, root2 - 1, 1.7320508075688772 - root2};
        if constexpr (requires { a.z; }) {
            return Formula::measure(sorted_gaps(along(a.x, b.x), along(a.y, b.y), along(a.z, b.z)), plain);
        } else {
            return Formula::measure(sorted_gaps(along(a.x, b.x), along(a.y, b.y)), plain);
        }
    }
};

}  // namespace detail

/// Adds up the distances along the axes. It overestimates where diagonal moves exist.
struct manhattan : detail::metric<manhattan> {
    template <class Number>
    static constexpr Number measure(detail::gaps<Number> gap, step_costs<Number> step) {
        return step.straight * (gap.longest + gap.middle + gap.shortest);
    }
};

/// Measures the shortest path by straight and diagonal steps. It never overestimates on a grid.
struct octile : detail::metric<octile> {
    template <class Number>
    LODESTAR_ACCESSOR static constexpr Number measure(detail::gaps<Number> gap, step_costs<Number> step) {
        return step.straight * gap.longest + step.second * gap.middle + step.third * gap.shortest;
    }
};

/// Measures the straight line. It overestimates where a diagonal step costs 1.
struct euclidean : detail::metric<euclidean> {
    template <class Number>
    static Number measure(detail::gaps<Number> gap, step_costs<Number> step) {
        const auto square = [](Number n) { return static_cast<double>(n) * static_cast<double>(n); };
        const double line = detail::math::sqrt(square(gap.longest) + square(gap.middle) + square(gap.shortest));
        return static_cast<Number>(line * static_cast<double>(step.straight));
    }
};

/// Takes the longest distance along any axis. It never overestimates on a grid.
struct chebyshev : detail::metric<chebyshev> {
    template <class Number>
    static constexpr Number measure(detail::gaps<Number> gap, step_costs<Number> step) {
        return step.straight * gap.longest;
    }
};

/// Estimates nothing, which turns A* into Dijkstra's algorithm.
struct zero {
    template <class Node>
    constexpr int operator()(const Node& /*from*/, const Node& /*to*/) const {
        return 0;
    }
};

/// Stands for the graph's own `estimate(from, to)`, or for `zero` if it has none.
struct default_heuristic {};

/// Multiplies a heuristic by `weight`, which saves work for a path at most `weight` times the shortest. A negative, NaN
/// or infinite weight gives `status::invalid_option`.
template <class Heuristic>
struct weighted {
    Heuristic heuristic;
    double weight;

    constexpr weighted(Heuristic base, detail::number auto factor)
        : heuristic(std::move(base)), weight(static_cast<double>(factor)) {}
};

namespace detail {

template <class Heuristic>
inline constexpr bool is_weighted = false;
template <class Heuristic>
inline constexpr bool is_weighted<weighted<Heuristic>> = true;

/// A consistent heuristic keeps its bound under a weight even if no node reopens (Likhachev, Gordon and Thrun, 2003),
/// provided that edge costs are fixed.
template <class Heuristic, class Graph>
inline constexpr bool bounded_without_reopening = false;
template <class Heuristic, class Graph>
inline constexpr bool bounded_without_reopening<weighted<Heuristic>, Graph> =
    (std::is_base_of_v<metric<Heuristic>, Heuristic> && !traits_of<Graph>.sees_arrival) ||
    (ticks_graph<Graph> && std::is_same_v<Heuristic, default_heuristic>);

/// The base of the library's own heuristics, which never overestimate and return the graph's own cost type.
struct cost_bound {
    /// Under a very close estimate most f are alike, and buckets must be this many times finer or nodes reopen often.
    static constexpr int bucket_divisor = 1;
};

template <class Heuristic>
concept lower_bound_in_costs = std::is_base_of_v<cost_bound, Heuristic>;

template <class Heuristic, class Node>
inline constexpr bool is_heuristic = std::is_same_v<Heuristic, default_heuristic> ||
                                     requires(Heuristic& heuristic, const Node& node) {
    { heuristic(node, node) } -> cost_value;
};
template <class Heuristic, class Node>
inline constexpr bool is_heuristic<weighted<Heuristic>, Node> = is_heuristic<Heuristic, Node>;

template <class Heuristic>
constexpr double weight_of(const Heuristic& heuristic) {
    if constexpr (is_weighted<Heuristic>) {
        return cost_error(heuristic.weight) == errc::none ? heuristic.weight * weight_of(heuristic.heuristic)
                                                          : heuristic.weight;
    } else {
        return 1;
    }
}

/// An estimate times a factor below 1, with a margin for the rounding of diagonal steps.
template <class Cost>
Cost scaled(Cost h, double factor) {
    return clamp_cost<Cost>(static_cast<double>(h) * factor * 0.998);
}

/// The heuristic's value as a cost of `Graph`. A graph in ticks scales the named ones to its cheapest step.
template <class Graph, class Heuristic>
LODESTAR_INLINE inline cost_t<Graph> estimate(const Graph& world, Heuristic& heuristic, const node_t<Graph>& from,
                                              const node_t<Graph>& to) {
    if constexpr (is_weighted<Heuristic>) {
        const auto plain = static_cast<double>(detail::estimate(world, heuristic.heuristic, from, to));
        return clamp_cost<cost_t<Graph>>(plain * heuristic.weight);
    } else if constexpr (std::is_same_v<Heuristic, default_heuristic>) {
        if constexpr (!has_estimate<Graph>) {
            return {};
        } else if constexpr (ticks_graph<Graph>) {
            return world.estimate(from, to);
        } else {
            return clamp_cost<cost_t<Graph>>(world.estimate(from, to));
        }
    } else if constexpr (std::is_base_of_v<metric<Heuristic>, Heuristic> && traits_of<Graph>.measures_heuristics) {
        return world.template measure<Heuristic>(from, to);
    } else if constexpr (lower_bound_in_costs<Heuristic>) {
        return heuristic(from, to);
    } else {
        if (detail::is_unset(heuristic)) {
            default_heuristic fallback;
            return detail::estimate(world, fallback, from, to);
        }
        return from_length<Graph>(heuristic(from, to));
    }
}

/// Whether a heuristic is known never to overestimate. A graph's own estimate is taken on trust, and a callable is not.
template <class Graph, class Heuristic>
bool never_overestimates(const Graph& world, const Heuristic& heuristic) {
    constexpr bool is_named = std::is_base_of_v<metric<Heuristic>, Heuristic> && traits_of<Graph>.is_tiled;
    if constexpr (is_weighted<Heuristic>) {
        return heuristic.weight <= 1 && detail::never_overestimates(world, heuristic.heuristic);
    } else if constexpr (is_named && requires { world.base(); }) {
        return detail::never_overestimates(world.base(), heuristic);
    } else if constexpr (is_named) {
        // A distance that overestimates no single step overestimates no path.
        bool is_under = true;
        world.template steps<false>(
            node_t<Graph>{}, [&](const node_t<Graph>& /*at*/) { return world.cheapest_step(); },
            [&](const node_t<Graph>& to, ticks step) {
                is_under &= world.template measure<Heuristic>(node_t<Graph>{}, to) <= step;
            });
        return is_under;
    } else {
        return std::is_same_v<Heuristic, default_heuristic> || std::is_same_v<Heuristic, zero> ||
               lower_bound_in_costs<Heuristic> || detail::is_unset(heuristic);
    }
}

}  // namespace detail

/// A heuristic is a named one, a `weighted` one, or any callable `(from, to) -> number` in the user's units. A null
/// function pointer or an empty `std::function` stands for the default heuristic.
template <class Heuristic, class Graph>
concept heuristic_for = detail::is_heuristic<Heuristic, node_t<Graph>>;

}  // namespace lodestar
