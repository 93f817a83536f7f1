// What a unit pays for changing direction, on square and hex maps.
#pragma once

#include <lodestar/search/options.hpp>
#include <lodestar/tile/detail/compass.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <array>

namespace lodestar::detail {

template <class World>
concept flat_tile_graph = tile_graph<World> && node_t<World>::dimensions == 2;

/// Both kinds of node are handled as cells here, so that the code for turns is compiled once.
template <class Node>
constexpr cell as_cell(const Node& at) {
    return {at[0], at[1]};
}

template <flat_tile_graph World>
unsigned direction_between(const World& world, node_t<World> from, node_t<World> to) {
    return direction_of_edge(as_cell(detail::offset_between(world, from, to)), traits_of<World>.is_hex);
}

/// Turning is free from or to `no_direction`, as at a link. Splitting a turn in two never makes it cheaper.
struct turn_prices {
    std::array<std::array<ticks, 9>, 9> between{};
    ticks least = 0;
    unsigned first = no_direction;
    unsigned last = no_direction;

    turn_prices() = default;

    /// The options must be valid.
    template <class Node>
    turn_prices(const basic_options<Node, double>& options, bool is_hex) {
        const auto price = [&](int degrees) {
            return degrees == 0 ? 0
                                : rounded_ticks(options.turn_cost) +
                                      degrees / 15 * rounded_ticks(15 * options.turn_cost_per_degree);
        };
        for (unsigned pair = 0; pair < 64; ++pair)
            between[pair / 8][pair % 8] = price(degrees_between(pair / 8, pair % 8, is_hex));
        least = price(is_hex ? 60 : 45);
        if (options.start_heading) first = direction_of(as_cell(*options.start_heading));
        if (options.goal_heading) last = direction_of(as_cell(*options.goal_heading));
    }
};

template <tile_graph World>
error turn_options_error(const options_for<World>& options) {
    if constexpr (flat_tile_graph<World>) {
        for (const auto& heading : {options.start_heading, options.goal_heading}) {
            if (heading && direction_of_edge(as_cell(*heading), traits_of<World>.is_hex) == no_direction)
                return errc::heading_not_a_step;
        }
        return {};
    } else {
        return minds_turns(options) ? errc::needs_flat_tiles : errc::none;
    }
}

/// Returns what the turns along a sequence of nodes cost. Only one that arrives pays to face the goal's heading.
template <flat_tile_graph World>
ticks price_turns(const World& world, const options_for<World>& options, const vector<node_t<World>>& nodes,
                  bool arrives) {
    const turn_prices prices{options, traits_of<World>.is_hex};
    ticks sum = 0;
    unsigned heading = prices.first;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const unsigned next = direction_between(world, nodes[i - 1], nodes[i]);
        sum += prices.between[heading][next];
        heading = next;
    }
    return arrives ? sum + prices.between[heading][prices.last] : sum;
}

}  // namespace lodestar::detail
