// Goals of a flow field that are not all equally good: `with_costs` and `away_from`.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>

#include <initializer_list>
#include <utility>

namespace lodestar {

template <class Graph>
class flow_field;

template <class Pairs>
struct goals_with_costs {
    Pairs pairs;
};

template <class Graph>
struct goals_away_from {
    const flow_field<Graph>& threats;
    double factor;
};

/// Names a flow field's goals as pairs of a node and a starting cost, which is added to the distance of every path
/// that ends there. A negative, NaN or infinite cost gives `status::invalid_cost`.
template <class Pairs>
[[nodiscard]] goals_with_costs<Pairs> with_costs(Pairs&& pairs) {
    return {std::forward<Pairs>(pairs)};
}

template <class Node = cell, class Length = double>
[[nodiscard]] goals_with_costs<detail::vector<std::pair<Node, Length>>>
with_costs(std::initializer_list<std::pair<Node, Length>> pairs) {
    return {detail::vector<std::pair<Node, Length>>(pairs)};
}

/// Makes a flow field flee from the goals of `threats`. Every node that `threats` reaches is a goal, and starts at
/// `factor` times how much nearer to a threat it is than the furthest node. Above 1, units pass a threat to get to more
/// room, and the more readily the higher it is. A factor outside 0 to
/// 1000 gives `status::invalid_option`. The distances are copied as the field is built.
template <class Graph>
[[nodiscard]] goals_away_from<Graph> away_from(const flow_field<Graph>& threats, double factor = 1.2) {
    return {threats, factor};
}

}  // namespace lodestar
