// Starts and goals other than a single node: `any_of`, `within` and `where`.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>

#include <initializer_list>
#include <type_traits>
#include <utility>

namespace lodestar {

template <class Nodes>
struct any_of_nodes {
    Nodes nodes;
};

template <class Node>
struct within_range {
    Node centre;
    double range;
    bool needs_sight = false;
};

template <class Test>
struct where_true {
    Test test;
};

/// Names several starts or goals, of which the path joins the cheapest pair. Those in walls or outside are ignored.
template <class Nodes>
[[nodiscard]] any_of_nodes<Nodes> any_of(Nodes&& nodes) {
    return {std::forward<Nodes>(nodes)};
}

template <class Node = cell>
[[nodiscard]] any_of_nodes<detail::vector<Node>> any_of(std::initializer_list<Node> nodes) {
    return {detail::vector<Node>(nodes)};
}

/// Accepts as the goal any node within `range` of `centre`, which may be a wall. On tile worlds the range is the
/// straight line in cells (on hexes, steps); on other graphs it is what the heuristic says.
template <class Node = cell>
[[nodiscard]] within_range<Node> within(Node centre, double range) {
    return {std::move(centre), range};
}

/// Does the same for the nodes from which `centre` is also in sight, past the map's walls. It needs a tile world.
template <class Node = cell>
[[nodiscard]] within_range<Node> within_sight(Node centre, double range) {
    return {std::move(centre), range, true};
}

/// Accepts as the goal any node for which `test(node)` is true. No heuristic can guide such a search.
template <class Test>
[[nodiscard]] where_true<Test> where(Test test) {
    return {std::move(test)};
}

namespace detail {

template <template <class> class Template, class Type>
inline constexpr bool is_instance_of = false;
template <template <class> class Template, class Argument>
inline constexpr bool is_instance_of<Template, Template<Argument>> = true;

template <class End, class Node>
concept single_node = std::is_convertible_v<const End&, Node>;

template <class Node, single_node<Node> End>
decltype(auto) as_node(const End& end) {
    if constexpr (std::is_same_v<End, Node>) {
        return (end);
    } else {
        return static_cast<Node>(end);
    }
}

template <class Node, class End>
void list_nodes(const End& end, vector<Node>& out) {
    out.clear();
    if constexpr (single_node<End, Node>) {
        out.push_back(as_node<Node>(end));
    } else {
        static_assert(is_instance_of<any_of_nodes, End>,
                      "lodestar: an end must be a node of the map. For a position of your own type use "
                      "ls::find_world_path, and for several nodes ls::any_of");
        if constexpr (is_instance_of<any_of_nodes, End>) {
            for (const auto& each : end.nodes) out.push_back(as_node<Node>(each));
        }
    }
}

}  // namespace detail
}  // namespace lodestar
