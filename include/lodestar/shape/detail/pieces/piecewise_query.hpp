// One query for a piecewise line, from the user's units to the sheet's and back.
#pragma once

#include <lodestar/shape/detail/pieces/path_with_room.hpp>
#include <lodestar/shape/find_line.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// Stands for the space of a call that names none.
struct own_space {
    static lodestar::error error() { return {}; }
};

template <class Space, class Node>
concept space_for_node = (std::is_same_v<Node, hex> ? std::is_same_v<Space, hex_space> : square_space<Space>);

template <class World, class Space>
line_frame frame_of(const World& world, const Space& space) {
    if constexpr (std::is_same_v<Space, hex_space>) {
        // Far apart, so that the difference is as precise as the origin.
        constexpr int apart = 65536;
        const hex_space flat{space.layout, {}, space.radius, space.flip_y};
        const point along_x = flat.centre_of(hex{apart, 0}) * (1.0 / apart);
        const point along_y = flat.centre_of(hex{-apart / 2, apart}) * (1 / (apart * tiling<true>::row_height));
        return {{space.origin, along_x, along_y, space.step_length(), space.ground}, space.step_length()};
    } else if constexpr (!std::is_same_v<Space, own_space>) {
        return {placement::of(space), space.step_length()};
    } else if constexpr (hex_world<World>) {
        return {frame_of(world, hex_space{true_map(bottom_of(world)).layout()}).where};
    } else {
        return {{{}, {1, 0}, {0, 1}}};
    }
}

template <class World, class Vector>
class piecewise_query {
    using node = node_t<World>;
    using tiles = tiling<hex_world<World>>;

public:
    using line = piecewise_line<node, Vector>;

    template <class Space>
    piecewise_query(const World& world, const Space& space, const basic_smooth_options<node>& options)
        : world_(world), options_(options), refusal_{status::invalid_map, error_of(world)} {
        if (!refusal_.refused()) refusal_.cause = space.error();
        if (refusal_.refused()) return;
        frame_ = frame_of(world, space);
        if (options.unit != nullptr) unit_ = *options.unit;
        if constexpr (!std::is_same_v<Space, own_space>) unit_ = in_cell_units(std::move(unit_), space);
        options_.radius = radius_in_cells(options.radius, frame_.where.step_length);
        refusal_ = check_line(world, options_.radius, &unit_);
    }

    line along(const path_for<World>& path, pull how) {
        if (path.empty()) return failed_polyline<line>(path.status(), path.error());
        const line_tip<Vector> from{options_.from.value_or(point{}), options_.from.has_value()};
        const line_tip<Vector> to{options_.to.value_or(point{}), options_.to.has_value()};
        if (refuses(from.given, to.given)) return failed_polyline<line>(refusal_);
        return with_sheet(world_, unit_, [&](const sheet<node>& flat) { return drawn(flat, path, from, to, how); });
    }

    line find(basic_pathfinder<World>& finder, const Vector& from, const Vector& to) {
        if (refuses(from, to)) return failed_polyline<line>(refusal_);
        const point start = on_ground(from, frame_.where.ground);
        const point goal = on_ground(to, frame_.where.ground);
        if (options_.from.value_or(start) != start || options_.to.value_or(goal) != goal)
            return failed_polyline<line>(status::invalid_option, errc::conflicting_ends);
        return with_sheet(world_, unit_, [&](const sheet<node>& flat) { return searched(finder, flat, from, to); });
    }

private:
    bool refuses(const Vector& from, const Vector& to) {
        if (!refusal_.refused()) refusal_ = {status::invalid_start, position_error(from, frame_.where.ground)};
        if (!refusal_.refused()) refusal_ = {status::invalid_goal, position_error(to, frame_.where.ground)};
        return refusal_.refused();
    }

    /// A point that rounding has left beside the side of a square cell is put back on it.
    point on_sheet(const Vector& at) const {
        const point place = frame_.where.from_world(on_ground(at, frame_.where.ground));
        if (hex_world<World> || !is_finite(place.x) || !is_finite(place.y)) return place;
        return {snapped_to_half(place.x, 1e-11), snapped_to_half(place.y, 1e-11)};
    }

    line searched(basic_pathfinder<World>& finder, const sheet<node>& flat, const Vector& from, const Vector& to) {
        const line_maker<sheet<node>> maker = flat.maker(options_.radius);
        // A large unit's lowest cell may be over a wrapped edge from its centre, which must be on the map.
        const auto node_under = [&](const Vector& at) {
            const cell own = tiles::at(on_sheet(at));
            const node centre{own.x, own.y};
            return world_.contains(centre) ? flat.on_map(tiles::at(on_sheet(at) - maker.land.to_centre())) : centre;
        };
        const node start = node_under(from);
        const node goal = node_under(to);
        options_for<World> asked = unit_;
        if (asked.max_cost) {
            const ticks at_goal = world_.contains(goal) ? maker.land.entry(as_cell(goal)) : 0;
            asked.max_cost = limit_for_cells(*asked.max_cost, larger(maker.land.cheapest(), at_goal));
        }
        path_for<World> path = finder.find(start, goal, asked);
        if (asked.max_cost) search_past_limit(finder, maker.land, start, goal, unit_, path);
        const auto along = [&](const path_for<World>& cells, pull how) {
            return drawn(flat, cells, {from, !cells.empty() && cells.front() == start},
                         {to, !cells.empty() && cells.back() == goal}, how);
        };
        line found = along(path, pull::taut);
        if (found.status() == status::too_narrow) {
            const auto end_at = [&](node tile, node own, const Vector& exact) {
                const point centre = tiles::centre(as_cell(tile));
                const point place = on_sheet(exact) - maker.land.to_centre();
                return route_end<node>{tile, tile == own ? place + centre - tiles::centre(tiles::at(place)) : centre};
            };
            // The limit on cost is applied to the line, so a path that it cut short is searched for again in full.
            const bool is_cut_short = path.status() == status::cost_limit && world_.contains(goal);
            const route_request<node> wanted{end_at(path.front(), start, from),
                                             end_at(is_cut_short ? goal : path.back(), goal, to), goal,
                                             is_cut_short ? status::found : path.status()};
            found = rerouted(finder, maker, wanted, path, along);
        }
        if (!unit_.closest || path.empty()) return found;
        const bool is_stuck = found.status() == status::too_narrow ||
                              (found.status() == status::invalid_goal && found.error() == errc::unit_does_not_fit);
        if (!is_stuck && (found.status() != status::partial || fits_on(maker, path.back()))) return found;
        const line_tip<Vector> first{from, path.front() == start};
        line shorter = as_far_as_fits(flat, path, first, to);
        if (shorter.empty() && is_stuck)
            shorter = drawn(flat, path_through(vector<node>{path.front()}, 1, path ? status::partial : path.status()),
                            first, first, pull::taut);
        return shorter.empty() ? found : shorter;
    }

    /// Returns the line `along` a path that has room for the body, which replaces `path`.
    template <class Along>
    line rerouted(basic_pathfinder<World>& finder, const line_maker<sheet<node>>& maker,
                  const route_request<node>& wanted, path_for<World>& path, const Along& along) const {
        line found = failed_polyline<line>(status::too_narrow, errc::too_narrow);
        for (const passage_test test : {passage_test::no_narrow_gap, passage_test::straight_line}) {
            path_for<World> roomy = path_with_room(finder, maker, unit_, wanted, test);
            if (roomy.status() == status::unreachable) break;
            if (roomy.empty() && roomy.status() == status::work_limit && unit_.closest) {
                path = path_through(vector<node>(path.begin(), path.end()), path.size(), status::work_limit);
                break;
            }
            path = std::move(roomy);
            found = along(path, pull::rerouting);
            if (found.status() != status::too_narrow) break;
        }
        if (!maker.land.may_break_walls() || found.status() == status::cancelled) return found;

        // That search saw no wall that has a price, so going round them all may be cheaper.
        line_maker<sheet<node>> gentle = maker;
        gentle.land.keep_breaches(vector<cell>{});
        line round = along(path_with_room(finder, gentle, unit_, wanted, passage_test::no_narrow_gap), pull::rerouting);
        return round.status() == status::found && (found.status() != status::found || round.cost() < found.cost())
                   ? round
                   : found;
    }

    static bool fits_on(const line_maker<sheet<node>>& maker, node at) {
        const point centre = tiles::centre(as_cell(at));
        return body_fits(maker.land, centre, centre, maker.shape);
    }

    /// The line along a path to the last of its tiles that the body can get to and fits on. It is empty if there is
    /// none.
    line as_far_as_fits(const sheet<node>& flat, const path_for<World>& path, const line_tip<Vector>& from,
                        const Vector& goal) const {
        const line_maker<sheet<node>> maker = flat.maker(options_.radius);
        const vector<node> nodes(path.begin(), path.end());
        vector<std::size_t> lengths;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (fits_on(maker, nodes[i])) lengths.push_back(i + 1);
        }
        const auto drawn_up_to = [&](std::size_t length) {
            const status outcome = path ? status::partial : path.status();
            return drawn(flat, path_through(nodes, length, outcome), from, {goal, false}, pull::rerouting);
        };
        const std::size_t stuck = bisect(lengths, [&](std::size_t length) { return drawn_up_to(length).empty(); });
        return stuck == 0 ? line{} : drawn_up_to(lengths[stuck - 1]);
    }

    line drawn(const sheet<node>& flat, const path_for<World>& path, const line_tip<Vector>& from, line_tip<Vector> to,
               pull how) const {
        basic_smooth_options<node> options = options_;
        options.unit = &unit_;
        options.from = from.is_exact ? std::optional{on_sheet(from.given)} : std::nullopt;
        options.to = to.is_exact ? std::optional{on_sheet(to.given)} : std::nullopt;
        leg_maker<node> maker{world_, flat, path, options};
        vector<line_leg<node>> legs = maker.draw(how);
        if (legs.empty()) return failed_polyline<line>(maker.outcome());
        to.is_exact = to.is_exact && maker.reaches_end();
        return piecewise_writer::written(std::move(legs), maker.outcome().outcome, frame_, &unit_, from, to);
    }

    const World& world_;
    basic_smooth_options<node> options_;
    options_for<World> unit_;
    line_frame frame_;
    verdict refusal_;
};

template <class World, class Space, class Vector>
piecewise_line<node_t<World>, Vector> find_pieces(basic_pathfinder<World>& finder, const Space& space,
                                                  const Vector& from, const Vector& to,
                                                  const basic_smooth_options<node_t<World>>& options) {
    using query = piecewise_query<World, Vector>;
    if (!finder.has_map()) return failed_polyline<typename query::line>(status::invalid_map, errc::no_map);
    return query{finder.map(), space, options}.find(finder, from, to);
}

}  // namespace lodestar::detail
