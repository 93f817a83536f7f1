// What a search asks of a graph, and the defaults for what a graph leaves out.
#pragma once

#include <concepts>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/detail/lifetime.hpp>

namespace lodestar {

template <class Graph>
using node_t = typename Graph::node_type;

template <class Graph>
using cost_t = typename Graph::cost_type;

namespace detail {

struct any_visitor {
    template <class Node, class Cost>
    void operator()(const Node& to, Cost cost) const;
};

/// The `visit` that `neighbors` receives. The node parameter is concrete, so `visit({x, y}, 1)` works.
template <class Node, class Action>
struct visitor {
    Action& action;

    template <class Cost>
    LODESTAR_INLINE void operator()(const Node& to, Cost cost) const {
        action(to, cost);
    }
};

template <class Node, class Action>
visitor<Node, Action> visit_with(Action& action) {
    return {action};
}

}  // namespace detail

template <class Graph>
concept names_node_type_and_cost_type = requires {
    typename Graph::node_type;
    typename Graph::cost_type;
};

template <class Graph>
concept has_const_neighbors = requires(const Graph& world, const node_t<Graph>& node, detail::any_visitor action) {
    world.neighbors(node, detail::visit_with<node_t<Graph>>(action));
};

/// Something to search. `neighbors(node, visit)` calls `visit(to, cost)` once for each edge out of `node`.
template <class Graph>
concept graph = names_node_type_and_cost_type<Graph> && cost_value<cost_t<Graph>> &&
    std::equality_comparable<node_t<Graph>> && has_const_neighbors<Graph>;

/// A graph whose nodes are 0 to `node_count() - 1`, or map to that range by `index_of` and `node_at`.
template <class Graph>
concept indexed_graph = requires(const Graph& world) {
    { world.node_count() } -> std::integral;
};

/// A graph whose costs are `ticks`. Its users see them as doubles, a plain step being 1.
template <class Graph>
concept tile_graph = detail::built_in<Graph> && requires(const Graph& world) {
    { world.cheapest_step() } -> std::same_as<ticks>;
};

/// The type of the costs that users of `Graph` see.
template <class Graph>
using length_t = std::conditional_t<tile_graph<Graph>, double, cost_t<Graph>>;

namespace detail {

/// Says in words which part of `graph` a type lacks.
template <class Graph>
constexpr bool require_graph() {
    static_assert(!std::is_pointer_v<Graph>, "lodestar: pass the map itself, not a pointer to it");
    static_assert(names_node_type_and_cost_type<Graph>,
                  "lodestar: a graph declares `using node_type = ...;` and `using cost_type = ...;`");
    if constexpr (names_node_type_and_cost_type<Graph>) {
        static_assert(cost_value<cost_t<Graph>>, "lodestar: a graph's cost_type is an integer or floating type");
        static_assert(std::equality_comparable<node_t<Graph>>, "lodestar: a graph's node_type needs operator==");
        static_assert(has_const_neighbors<Graph>,
                      "lodestar: a graph needs `void neighbors(node_type node, auto visit) const`");
    }
    return true;
}

template <class Cost, class Given>
constexpr void require_edge_cost() {
    static_assert(cost_value<Given>, "lodestar: call visit(node, cost) with a number for the cost");
    static_assert(std::is_floating_point_v<Cost> || !std::is_floating_point_v<Given>,
                  "lodestar: a floating cost was passed to a graph whose cost type is an integer");
}

template <class Graph>
constexpr length_t<Graph> to_length(cost_t<Graph> cost) {
    if constexpr (tile_graph<Graph>) {
        return ticks_to_steps(cost);
    } else {
        return cost;
    }
}

/// A bound in the user's units as a cost of `Graph`, rounded down.
template <class Graph, cost_value Length>
constexpr cost_t<Graph> from_length(Length length) {
    if constexpr (tile_graph<Graph>) {
        return clamp_cost<ticks>(static_cast<double>(length) * static_cast<double>(ticks_per_step));
    } else {
        return clamp_cost<cost_t<Graph>>(length);
    }
}

/// A valid cost in the user's units as the nearest cost of `Graph`, up to `room`.
template <class Graph, cost_value Length>
constexpr cost_t<Graph> nearest_cost(Length length, cost_t<Graph> room = unreached<cost_t<Graph>>) {
    if constexpr (tile_graph<Graph>) {
        return clamp_cost<ticks>(static_cast<double>(length) * static_cast<double>(ticks_per_step) + 0.5, room);
    } else {
        return clamp_cost<cost_t<Graph>>(length, room);
    }
}

/// Wide enough that a negative or huge index stays out of range.
template <indexed_graph Graph>
constexpr std::uint64_t index_of(const Graph& world, const node_t<Graph>& node) {
    if constexpr (requires { world.index_of(node); }) {
        return static_cast<std::uint64_t>(world.index_of(node));
    } else {
        static_assert(std::is_integral_v<node_t<Graph>> || std::is_enum_v<node_t<Graph>>,
                      "lodestar: with a node count, nodes are integers, or the graph has index_of and node_at");
        return static_cast<std::uint64_t>(node);
    }
}

template <indexed_graph Graph>
constexpr node_t<Graph> node_at(const Graph& world, node_id index) {
    if constexpr (requires { world.node_at(index); }) {
        return world.node_at(index);
    } else {
        return static_cast<node_t<Graph>>(index);
    }
}

template <class Graph>
constexpr error error_of(const Graph& world) {
    if constexpr (built_in<Graph> && requires { error{world.error()}; }) {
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

/// Why a path cannot begin or end at `node`, if it cannot.
template <class Graph>
constexpr error end_error(const Graph& world, const node_t<Graph>& node) {
    if (!detail::contains(world, node)) return errc::outside_map;
    if constexpr (requires { world.is_open(node); }) {
        if (!world.is_open(node)) return errc::blocked;
    }
    return {};
}

/// The cheapest edge from one node to another; `unreached` if there is none.
template <class Graph>
cost_t<Graph> edge_cost(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to) {
    if constexpr (built_in<Graph> && requires { world.edge_cost(from, to); }) return world.edge_cost(from, to);
    cost_t<Graph> cheapest = unreached<cost_t<Graph>>;
    auto edge = [&](const node_t<Graph>& next, auto step) {
        if (next == to && fits(step, cheapest)) cheapest = static_cast<cost_t<Graph>>(step);
    };
    world.neighbors(from, visit_with<node_t<Graph>>(edge));
    return cheapest;
}

/// The sum of the edges along a sequence of nodes; `unreached` if one is missing.
template <class Graph, class Nodes>
cost_t<Graph> walk_cost(const Graph& world, const Nodes& nodes) {
    using cost = cost_t<Graph>;
    cost sum{};
    auto from = nodes.begin();
    if (from == nodes.end()) return unreached<cost>;
    for (auto to = from; ++to != nodes.end(); from = to) {
        const cost step = detail::edge_cost(world, *from, *to);
        if (step >= unreached<cost> - sum) return unreached<cost>;
        sum = static_cast<cost>(sum + step);
    }
    return sum;
}

template <class Graph>
concept has_revision = requires(const Graph& world) {
    world.revision();
};

template <class Graph>
constexpr std::uint64_t revision_of(const Graph& world) {
    if constexpr (has_revision<Graph>) {
        return world.revision();
    } else if constexpr (built_in<Graph> && requires { world.known_edits(); }) {
        // Counts some edits but not all, which is enough to stop a search in progress.
        return world.known_edits();
    } else {
        return 0;
    }
}

/// An indexed tile graph whose every edge joins adjacent cells inside it, so a parent fits in five bits.
template <class Graph>
concept unit_step_graph = indexed_graph<Graph> && tile_graph<Graph> && Graph::unit_steps;

/// A graph with `successors(search, visit)`, which may leave out edges that what the search knows makes pointless.
template <class Graph>
concept pruning_graph = built_in<Graph> && Graph::prunes_successors;

/// A square world that prunes its steps under any costs: a unit's own, or 1 for each step.
template <class Graph>
concept square_graph = built_in<Graph> && Graph::prunes_steps;

/// A graph with `changes_since(revision, visit)`, which lists its latest edits.
template <class Graph>
concept journalled_graph = built_in<Graph> && requires(const Graph& world, void (*visit)(node_t<Graph>)) {
    world.changes_since(std::uint64_t{}, visit);
};

/// An engine's graph that is never searched under a unit's rules, so that their code need not be compiled for it.
template <class Graph>
concept ruleless_graph = built_in<Graph> && Graph::takes_no_rules;

/// A tile world whose searches keep their nodes in pages.
template <class Graph>
concept paged_graph = tile_graph<Graph> && Graph::paged;

/// A tile world whose `entry` is worth remembering.
template <class Graph>
concept slow_graph = tile_graph<Graph> && Graph::slow_to_read;

/// A world whose `numbering()` can be copied, to outlast an assignment to it.
template <class Graph>
concept has_own_numbering = built_in<Graph> && requires {
    typename Graph::numbering_type;
};

/// How a searcher keeps its graph: by address, or by value for the library's own light adaptors.
template <class Graph>
class graph_handle {
public:
    graph_handle() = default;
    explicit graph_handle(const Graph& world) : world_(&world) {}

    /// Starts to heed the destruction of a library map. A handle that ends with the call that made it need not.
    void watch() {
        if constexpr (std::is_convertible_v<const Graph*, const watchable*>) watcher_ = watcher{*world_};
    }

    /// False if there is no graph, or it or a map underneath it is known to have been destroyed.
    explicit operator bool() const {
        if (world_ == nullptr || watcher_.saw_destruction()) return false;
        if constexpr (built_in<Graph> && requires { world_->has_base(); }) return world_->has_base();
        return true;
    }

    const Graph& operator*() const { return *world_; }
    const Graph* operator->() const { return world_; }

private:
    const Graph* world_ = nullptr;
    watcher watcher_;
};

template <class Graph>
concept adaptor_graph = built_in<Graph> && Graph::is_adaptor;

template <adaptor_graph Graph>
class graph_handle<Graph> {
public:
    explicit graph_handle(const Graph& world) : world_(world) {}
    void watch() {}
    explicit operator bool() const { return true; }
    const Graph& operator*() const { return world_; }

private:
    Graph world_;
};

/// A handle for an object that may outlive `world`.
template <class Graph>
graph_handle<Graph> watched(const Graph& world) {
    graph_handle<Graph> handle{world};
    handle.watch();
    return handle;
}

}  // namespace detail
}  // namespace lodestar
