// Finds the tiles and links by which a body can cross a hex, linked or wrapped world.
#pragma once

#include <lodestar/engine/find_path.hpp>
#include <lodestar/graph/make_graph.hpp>
#include <lodestar/shape/detail/pieces/leg_maker.hpp>
#include <lodestar/shape/detail/pieces/tile_pockets.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// A world's steps and links as one unit may take them. It hides the world's type, as a `sheet` does.
template <class Node>
struct tile_routes {
    /// Is given the tile that an edge leads to, its cost, and the way there on the sheet, which a link lacks.
    using visitor = callback<void(Node, ticks, std::optional<cell>)>;

    callback<void(Node, const visitor&)> each_edge;
    callback<bool(Node)> starts_link{};  ///< It is unset if the world has no links.
    callback<ticks(Node)> estimate;      ///< Of the cost to the end of the route.
    callback<double(Node)> separation;   ///< From the goal, as the crow flies.
};

template <class Node>
struct route_end {
    Node tile;
    point position;  ///< On the ground, within the tile.
};

/// A* over the pockets of tiles. Its edges are those of the world's own steps that join two pockets, and its links.
template <class Node>
class route_search {
    static constexpr bool is_hex = std::is_same_v<Node, hex>;
    using tiles = tiling<is_hex>;

public:
    route_search(const line_maker<sheet<Node>>& maker, const tile_routes<Node>& routes, passage_test test)
        : land_(maker.land), shape_(maker.shape), routes_(routes), test_(test) {}

    /// Lists the tiles of the route. The body may leave an end, or an end of a link, by a straight line that skips
    /// tiles. With `closest`, a route that cannot get there ends on the nearest tile to the goal that the body fits on.
    status find(const route_end<Node>& from, const route_end<Node>& to, const grid_options& limits,
                vector<Node>& route) {
        const place start{from.tile, at_start};
        const place goal{to.tile, at_goal};
        least_separation_ = routes_.separation(from.tile);
        from_start_ = doors_of(from.position, true);
        to_goal_ = doors_of(to.position, false);
        if (to_goal_.empty() && !limits.closest) return status::unreachable;

        const auto places = make_graph<place, ticks>([&](const place& at, auto visit) { each_edge(at, goal, visit); });
        const auto search = [&](const place& end, std::optional<std::size_t> most_work) {
            return find_path(places, start, end,
                             [&](const place& at, const place& /*end*/) { return routes_.estimate(at.tile); },
                             {.max_work = most_work, .cancel = limits.cancel});
        };
        auto way = search(goal, limits.max_work);
        const status outcome = way.status();
        if (!way && limits.closest && nearest_) way = search(place{*nearest_}, std::nullopt);
        for (const place& at : way) {
            if (route.empty() || route.back() != at.tile) route.push_back(at.tile);
        }
        return way.status() == status::cancelled ? status::cancelled : outcome;
    }

private:
    /// A pocket of a tile, or one of the four kinds of end, at which the body need not have its room.
    struct place {
        Node tile;
        int pocket = 0;

        bool operator==(const place&) const = default;
    };
    static constexpr int at_start = -1;
    static constexpr int at_goal = -2;
    static constexpr int before_link = -3;
    static constexpr int after_link = -4;

    /// A pocket that a straight line joins to an end.
    struct door {
        place inside;
        ticks cost;
    };

    struct tile_record {
        tile_pockets<is_hex> pockets;
        std::optional<vector<door>> to_centre{};  // is worked out only where a link starts
    };

    template <class Visit>
    void each_edge(const place& at, const place& goal, const Visit& visit) {
        if (at.pocket == at_goal) return;
        if (at.pocket == at_start) {
            for (const door& way : from_start_) visit(way.inside, way.cost);
        } else if (at.pocket == after_link) {
            const vector<door> ways_out = doors_of(tiles::centre(as_cell(at.tile)), true);
            for (const door& way : ways_out) visit(way.inside, way.cost);
            if (!ways_out.empty()) visit(place{at.tile, before_link}, ticks{0});
        } else if (at.pocket == before_link) {
            routes_.each_edge(at.tile, [&](Node next, ticks cost, std::optional<cell> step) {
                if (!step) visit(place{next, after_link}, cost);
            });
        } else {
            each_step(at, visit);
            through_doors(at, to_goal_, goal, visit);
            if (routes_.starts_link) each_link_near(at, visit);
        }
    }

    template <class Visit>
    void each_step(const place& at, const Visit& visit) {
        const tile_pockets<is_hex> here = record_of(at.tile).pockets;
        if (here.fits_at_centre() && here.at({}) == at.pocket && routes_.separation(at.tile) < least_separation_) {
            nearest_ = at;
            least_separation_ = routes_.separation(at.tile);
        }
        routes_.each_edge(at.tile, [&](Node next, ticks cost, std::optional<cell> step) {
            if (!step || is_pinched(as_cell(at.tile), *step)) return;
            here.each_touching(at.pocket, *step, record_of(next).pockets, [&](int pocket) {
                visit(place{next, pocket}, cost);
            });
        });
    }

    /// Whether a diagonal step passes between two sides that may not be crossed.
    bool is_pinched(cell from, cell step) const {
        if (is_hex || step.x == 0 || step.y == 0) return false;
        const auto passes = [&](cell by) {
            return land_.world().may_step(from, by) && land_.world().may_step(by, from + step);
        };
        return !passes(from + cell{step.x, 0}) && !passes(from + cell{0, step.y});
    }

    template <class Visit>
    void each_link_near(const place& at, const Visit& visit) {
        const int reach = static_cast<int>(shape_.longest_escape() / (is_hex ? tiling<true>::row_height : 1) + 0.7);
        each_offset<cell>(-reach, reach, false, [&](cell offset) {
            const Node tile = land_.world().on_map(as_cell(at.tile) + offset);
            if (!routes_.starts_link(tile)) return true;
            if (!record_of(tile).to_centre) {
                vector<door> ways_in = doors_of(tiles::centre(as_cell(tile)), false);
                record_of(tile).to_centre = std::move(ways_in);
            }
            through_doors(at, *record_of(tile).to_centre, place{tile, before_link}, visit);
            return true;
        });
    }

    template <class Visit>
    static void through_doors(const place& at, const vector<door>& doors, const place& end, const Visit& visit) {
        for (const door& way : doors) {
            if (way.inside == at) visit(end, way.cost);
        }
    }

    vector<door> doors_of(point end, bool is_leaving) {
        const fine_lattice<is_hex> nodes{tiles::at(end)};
        vector<door> doors;
        for (const cell node : nodes.entrances_of(line_end{land_, end, shape_})) {
            const point there = nodes.position_of(node);
            const cell under = tiles::at(there);
            if (!land_.is_open(under) ||
                !heeds_barriers(land_, is_leaving ? std::array{end, there} : std::array{there, end}))
                continue;
            const Node tile = land_.world().on_map(under);
            const int pocket = record_of(tile).pockets.at(fine_lattice<is_hex>{under}.node_near(there));
            const double cost = land_.cost(tiles::centre(tiles::at(end)), tiles::centre(under));
            if (pocket != 0) doors.push_back({{tile, pocket}, rounded_ticks(cost)});
        }
        return doors;
    }

    /// The result is valid until the next call.
    tile_record& record_of(Node tile) {
        const node_id id = numbers_.id_of({}, tile);
        if (id == records_.size()) records_.push_back({{land_, as_cell(tile), shape_, test_}});
        return records_[id];
    }

    const ground<sheet<Node>>& land_;
    body shape_;
    const tile_routes<Node>& routes_;
    passage_test test_;
    vector<door> from_start_;
    vector<door> to_goal_;
    std::optional<place> nearest_;  // to the goal, if any is nearer than the start
    double least_separation_ = 0;
    hashed_store<nodes_of_type<Node>> numbers_;
    vector<tile_record> records_;
};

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
        routes.starts_link = [&](Node at) {
            bool starts = false;
            if (world.contains(at)) each_link_from(world, at, unit.unit_size, [&](Node, ticks) { starts = true; });
            return starts && view.is_open(at);
        };
    }

    vector<Node> route;
    const grid_options limits{.max_work = unit.max_work.value_or(traits_of<World>.work_limit),
                              .cancel = unit.cancel,
                              .closest = unit.closest};
    const status outcome = route_search<Node>{maker, routes, test}.find(wanted.from, wanted.to, limits, route);
    path_for<World> failed;
    path_writer::fail(failed, route.empty() ? outcome : status::unreachable, {});
    if (route.empty()) return failed;

    vector<Node> whole{route.front()};
    for (std::size_t i = 1; i < route.size(); ++i) {
        if (edge_cost(view, route[i - 1], route[i]) != unreached<ticks>) {
            whole.push_back(route[i]);
            continue;
        }
        const path_for<World> skipped = finder.find(route[i - 1], route[i], rules_of(unit));
        if (!skipped) return failed;
        whole.insert(whole.end(), ++skipped.begin(), skipped.end());
    }
    return path_through(whole, whole.size(),
                        outcome == status::found         ? wanted.if_found
                        : outcome == status::unreachable ? status::partial
                                                         : outcome);
}

}  // namespace lodestar::detail
