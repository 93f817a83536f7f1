// Finds the tiles and links by which a body can cross a hex, linked or wrapped world.
#pragma once

#include <lodestar/engine/find_path.hpp>
#include <lodestar/graph/make_graph.hpp>
#include <lodestar/shape/detail/pieces/sheet.hpp>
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
    callback<bool(Node)> has_link{};    ///< At either end. It is unset if the world has no links.
    callback<ticks(Node)> estimate;     ///< Of the cost to the end of the route.
    callback<double(Node)> separation;  ///< From the goal, as the crow flies.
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
        from_start_ = entrances_of(from.position, true);
        to_goal_ = entrances_of(to.position, false);
        if (to_goal_.empty() && !limits.closest) return status::unreachable;

        const auto places = make_graph<place, ticks>([&](const place& at, auto visit) { each_edge(at, goal, visit); });
        const auto search = [&](const place& end, std::optional<std::size_t> most_work) {
            return find_path(places, start, end,
                             [&](const place& at, const place& /*end*/) { return routes_.estimate(at.tile); },
                             {.max_work = most_work, .cancel = limits.cancel});
        };
        // A goal that is shut in is found out far sooner from its own side, and on an endless map only from there.
        const bool may_be_long = !limits.closest && limits.max_work.value_or(unlimited) > short_search;
        auto way = search(goal, may_be_long ? short_search : limits.max_work);
        if (may_be_long && way.status() == status::work_limit) {
            if (is_goal_shut_in()) return status::unreachable;
            way = search(goal, limits.max_work);
        }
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

    static constexpr std::size_t short_search = 4096;

    /// A pocket that a straight line joins to an end.
    struct entrance {
        place inside;
        ticks cost;
    };

    struct tile_record {
        tile_pockets<is_hex> pockets;
        std::optional<vector<entrance>> to_centre{};  // is worked out only at the ends of links
    };

    template <class Visit>
    void each_edge(const place& at, const place& goal, const Visit& visit) {
        if (at.pocket == at_goal) return;
        if (at.pocket == at_start) {
            for (const entrance& way : from_start_) visit(way.inside, way.cost);
            if (!from_start_.empty()) visit(place{at.tile, before_link}, ticks{0});
        } else if (at.pocket == after_link) {
            const vector<entrance> ways_out = entrances_of(tiles::centre(as_cell(at.tile)), true);
            for (const entrance& way : ways_out) visit(way.inside, way.cost);
            if (ways_out.empty()) return;
            visit(place{at.tile, before_link}, ticks{0});
            if (at.tile == goal.tile && !to_goal_.empty()) visit(goal, ticks{0});
        } else if (at.pocket == before_link) {
            routes_.each_edge(at.tile, [&](Node next, ticks cost, std::optional<cell> step) {
                if (!step) visit(place{next, after_link}, cost);
            });
        } else {
            each_step(at, visit);
            through_entrances(at, to_goal_, goal, visit);
            each_link_near(at.tile, [&](Node tile) {
                through_entrances(at, to_centre(tile), {tile, before_link}, visit);
            });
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

    /// Calls `visit(tile)` for each end of a link that may have an entrance in a tile.
    template <class Visit>
    void each_link_near(Node at, const Visit& visit) const {
        if (!routes_.has_link) return;
        const int reach = static_cast<int>(shape_.longest_escape() / (is_hex ? tiling<true>::row_height : 1) + 0.7);
        each_offset<cell>(-reach, reach, false, [&](cell offset) {
            const Node tile = land_.world().on_map(as_cell(at) + offset);
            if (routes_.has_link(tile)) visit(tile);
            return true;
        });
    }

    const vector<entrance>& to_centre(Node tile) {
        if (!record_of(tile).to_centre) {
            vector<entrance> ways_in = entrances_of(tiles::centre(as_cell(tile)), false);
            record_of(tile).to_centre = std::move(ways_in);
        }
        return *record_of(tile).to_centre;
    }

    /// Whether a short flood from the goal, across every side in either direction, meets neither the start nor a link.
    bool is_goal_shut_in() {
        hashed_store<nodes_of_type<place>> reached;
        std::size_t count = 0;
        const auto enter = [&](const place& at) { count += reached.id_of({}, at) == count; };
        for (const entrance& way : to_goal_) enter(way.inside);
        bool has_way_in = false;
        for (node_id id = 0; id < count && !has_way_in; ++id) {
            const place at = reached.node_of({}, id);
            const tile_pockets<is_hex> here = record_of(at.tile).pockets;
            for (const cell side : tiles::sides) {
                const Node next = land_.world().on_map(as_cell(at.tile) + side);
                if (!land_.is_open(as_cell(next))) continue;
                here.each_touching(at.pocket, side, record_of(next).pockets, [&](int pocket) {
                    enter({next, pocket});
                });
            }
            const auto leads_here = [&](const entrance& way) { return way.inside == at; };
            has_way_in = count > short_search || first_where(from_start_, leads_here) < from_start_.size();
            each_link_near(at.tile, [&](Node /*tile*/) { has_way_in = true; });
        }
        return !has_way_in;
    }

    template <class Visit>
    static void through_entrances(const place& at, const vector<entrance>& entrances, const place& end,
                                  const Visit& visit) {
        for (const entrance& way : entrances) {
            if (way.inside == at) visit(end, way.cost);
        }
    }

    vector<entrance> entrances_of(point end, bool is_leaving) {
        const fine_lattice<is_hex> nodes{tiles::at(end)};
        vector<entrance> found;
        for (const cell node : nodes.entrances_of(line_end{land_, end, shape_})) {
            const point there = nodes.position_of(node);
            const cell under = tiles::at(there);
            if (!land_.is_open(under) ||
                !heeds_barriers(land_, is_leaving ? std::array{end, there} : std::array{there, end}))
                continue;
            const Node tile = land_.world().on_map(under);
            const int pocket = record_of(tile).pockets.at(fine_lattice<is_hex>{under}.node_near(there));
            const double cost = land_.cost(tiles::centre(tiles::at(end)), tiles::centre(under));
            if (pocket != 0) found.push_back({{tile, pocket}, rounded_ticks(cost)});
        }
        return found;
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
    vector<entrance> from_start_;
    vector<entrance> to_goal_;
    std::optional<place> nearest_;  // to the goal, if any is nearer than the start
    double least_separation_ = 0;
    hashed_store<nodes_of_type<Node>> numbers_;
    vector<tile_record> records_;
};

}  // namespace lodestar::detail
