// How the library reads any graph: one function for each question, with the default for a member that is left out.
#pragma once

#include <lodestar/core/error.hpp>
#include <lodestar/core/graph.hpp>

#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

template <class Graph>
constexpr bool require_graph() {
    static_assert(!std::is_pointer_v<Graph>, "lodestar: pass the map itself, not a pointer to it");
    static_assert(names_node_type_and_cost_type<Graph>,
                  "lodestar: a graph declares `using node_type = ...;` and `using cost_type = ...;`");
    static_assert(!traits_of<Graph>.is_continuous,
                  "lodestar: a navmesh is searched by find_path, pathfinder, batch and request_queue only");
    if constexpr (names_node_type_and_cost_type<Graph> && !traits_of<Graph>.is_continuous) {
        static_assert(cost_value<cost_t<Graph>>, "lodestar: a graph's cost_type is an integer or floating type");
        static_assert(std::equality_comparable<node_t<Graph>>, "lodestar: a graph's node_type needs operator==");
        if constexpr (traits_of<Graph>.sees_arrival) {
            static_assert(has_successors<Graph>, "lodestar: with the trait sees_arrival, a graph needs "
                                                 "`void successors(const auto& from, auto visit) const`");
        } else {
            static_assert(has_neighbors<Graph>, "lodestar: a graph needs `void neighbors(node_type node, auto visit) "
                                                "const`, or else `successors` and the trait sees_arrival");
        }
    }
    return true;
}

template <class World>
constexpr bool require_searchable() {
    if constexpr (!traits_of<World>.is_continuous) return require_graph<World>();
    return true;
}

template <class Cost, class Given>
LODESTAR_INLINE constexpr void require_edge_cost() {
    static_assert(cost_value<Given>, "lodestar: call visit(node, cost) with a number for the cost");
    static_assert(std::is_floating_point_v<Cost> || !std::is_floating_point_v<Given>,
                  "lodestar: a floating cost was passed to a graph whose cost type is an integer");
}

template <class Graph>
constexpr length_t<Graph> to_length(cost_t<Graph> cost) {
    if constexpr (ticks_graph<Graph>) {
        return ticks_to_steps(cost);
    } else {
        return cost;
    }
}

/// Converts from the user's units to a cost of `Graph` that is at most `room`. Ticks are rounded down after `bias` is
/// added.
template <class Graph, cost_value Length>
constexpr cost_t<Graph> from_length(Length length, cost_t<Graph> room = unreached<cost_t<Graph>>, double bias = 0) {
    if constexpr (ticks_graph<Graph>) {
        return clamp_cost<ticks>(static_cast<double>(length) * static_cast<double>(ticks_per_step) + bias, room);
    } else {
        return clamp_cost<cost_t<Graph>>(length, room);
    }
}

template <class Graph, cost_value Length>
constexpr cost_t<Graph> nearest_cost(Length length, cost_t<Graph> room = unreached<cost_t<Graph>>) {
    return from_length<Graph>(length, room, 0.5);
}

/// The result is wide enough that a negative or huge index stays out of range.
template <indexed_graph Graph>
LODESTAR_INLINE constexpr std::uint64_t index_of(const Graph& world, const node_t<Graph>& node) {
    if constexpr (requires { world.index_of(node); }) {
        return static_cast<std::uint64_t>(world.index_of(node));
    } else {
        static_assert(std::is_integral_v<node_t<Graph>> || std::is_enum_v<node_t<Graph>>,
                      "lodestar: with a node count, nodes are integers, or the graph has index_of and node_at");
        return static_cast<std::uint64_t>(node);
    }
}

template <indexed_graph Graph>
LODESTAR_INLINE constexpr node_t<Graph> node_at(const Graph& world, node_id index) {
    if constexpr (requires { world.node_at(index); }) {
        return world.node_at(index);
    } else {
        return static_cast<node_t<Graph>>(index);
    }
}

template <class Graph>
constexpr error error_of(const Graph& world) {
    if constexpr (traits_of<Graph>.has_error) {
        if (const error fault = world.error()) return fault;
    }
    if constexpr (indexed_graph<Graph>) {
        if (cost_error(world.node_count()) != errc::none) return errc::bad_size;
        if (!fits(world.node_count(), max_nodes)) return errc::too_large;
    }
    return {};
}

template <class Graph>
constexpr bool contains(const Graph& world, const node_t<Graph>& node) {
    if constexpr (requires { world.contains(node); }) {
        return world.contains(node);
    } else if constexpr (indexed_graph<Graph>) {
        return detail::index_of(world, node) < static_cast<std::uint64_t>(world.node_count());
    } else {
        return true;
    }
}

template <class Graph>
constexpr error end_error(const Graph& world, const node_t<Graph>& node) {
    if (!detail::contains(world, node)) return errc::outside_map;
    if constexpr (requires { world.is_open(node); }) {
        if (!world.is_open(node)) return errc::blocked;
    }
    return {};
}

template <class Graph, class Action>
LODESTAR_INLINE inline void each_neighbor(const Graph& world, const node_t<Graph>& node, Action& action) {
    static_assert(has_neighbors<Graph>, "lodestar: this call needs `void neighbors(node_type node, auto visit) const`");
    if constexpr (spelled_neighbours<Graph>) {
        world.neighbours(node, detail::visit_with<node_t<Graph>>(action));
    } else {
        world.neighbors(node, detail::visit_with<node_t<Graph>>(action));
    }
}

template <class Graph>
cost_t<Graph> edge_cost(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to) {
    if constexpr (traits_of<Graph>.has_edge_cost) return world.edge_cost(from, to);
    cost_t<Graph> cheapest = unreached<cost_t<Graph>>;
    auto edge = [&](const node_t<Graph>& next, auto step) {
        if (next == to && fits(step, cheapest)) cheapest = static_cast<cost_t<Graph>>(step);
    };
    detail::each_neighbor(world, from, edge);
    return cheapest;
}

template <class Graph>
constexpr std::uint64_t revision_of(const Graph& world) {
    if constexpr (has_revision<Graph>) {
        return static_cast<std::uint64_t>(world.revision());
    } else if constexpr (traits_of<Graph>.counts_edits) {
        // Counts some edits but not all, which is enough to warn a search in progress.
        return world.known_edits();
    } else {
        return 0;
    }
}

}  // namespace lodestar::detail
