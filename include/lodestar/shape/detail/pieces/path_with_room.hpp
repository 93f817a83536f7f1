// Runs a `route_search` on a user's world, and makes a whole path of its result.
#pragma once

#include <lodestar/shape/detail/pieces/leg_maker.hpp>
#include <lodestar/shape/detail/pieces/route_search.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace lodestar::detail {

template <class Node>
struct route_request {
    route_end<Node> from;
    route_end<Node> to;
    Node goal;        ///< With `closest`, a path that cannot get to `to` ends near this.
    status if_found;  ///< The status of a path that does get there.
};

/// A path of tiles beside which the body has room. The status is `unreachable` if there is none.
template <class World, class Node>
path_for<World> path_with_room(basic_pathfinder<World>& finder, const line_maker<sheet<Node>>& maker,
                               const options_for<World>& unit, const route_request<Node>& wanted, passage_test test) {
    const auto& world = true_map(finder.map());
    const unit_view<std::remove_cvref_t<decltype(world)>> view{world, unit};
    const double discount = smaller(1.0, ticks_to_steps(view.cheapest_step()) / ticks_to_steps(world.cheapest_step()));
    tile_routes<Node> routes{
        .each_edge =
            [&](Node at, const typename tile_routes<Node>::visitor& visit) {
                view.neighbors(at, [&](Node next, ticks cost) {
                    const bool is_link = takes_link(world, unit, at, next);
                    visit(next, cost, is_link ? std::nullopt : std::optional{as_cell(offset_between(world, at, next))});
                });
            },
        .estimate =
            [&](Node at) {
                return static_cast<ticks>(discount * static_cast<double>(world.estimate(at, wanted.to.tile)));
            },
        .separation = [&](Node at) { return separation(world, at, wanted.goal); }};
    if (any_linked(world, [](const auto& layer) { return layer.links().count() > 0; })) {
        routes.has_link = [&](Node at) {
            return world.contains(at) && any_linked(world, [&](const auto& layer) {
                       bool has_one = false;
                       layer.each_link_under(at, unit.unit_size, [&](Node, const auto&) { has_one = true; });
                       return has_one && view.is_open(at);
                   });
        };
    }

    vector<Node> route;
    const grid_options limits{.max_work = unit.max_work.value_or(traits_of<World>.work_limit),
                              .cancel = unit.cancel,
                              .closest = unit.closest};
    const status outcome = route_search<Node>{maker, routes, test}.find(wanted.from, wanted.to, limits, route);
    const auto failure = [](status why) {
        path_for<World> none;
        return path_writer::fail(none, why, {}), none;
    };
    if (route.empty()) return failure(outcome);

    vector<Node> whole{route.front()};
    for (std::size_t i = 1; i < route.size(); ++i) {
        if (edge_cost(view, route[i - 1], route[i]) != unreached<ticks>) {
            whole.push_back(route[i]);
            continue;
        }
        const path_for<World> skipped = finder.find(route[i - 1], route[i], rules_of(unit));
        if (!skipped) return failure(status::unreachable);
        whole.insert(whole.end(), ++skipped.begin(), skipped.end());
    }
    return path_through(whole, whole.size(),
                        outcome == status::found         ? wanted.if_found
                        : outcome == status::unreachable ? status::partial
                                                         : outcome);
}

}  // namespace lodestar::detail
