// Searches the half cells at which a body fits, so that its radius steers the search.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/grid/endless.hpp>
#include <lodestar/shape/detail/line_maker.hpp>
#include <lodestar/shape/detail/pulling/fitted_line.hpp>
#include <lodestar/shape/detail/searching/half_cell_map.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// A `half_cell_map` as a world to search. It hides the map's type, so that its search is compiled only once.
template <class Read>
class half_cell_world : public endless_world<square_lattice, Read> {
public:
    /// A node that is closed only because the body does not fit there is no wall, and a snapped start may cross it.
    static constexpr graph_traits lodestar_traits =
        endless_world<square_lattice, Read>::lodestar_traits.with(&graph_traits::is_inflated);

    template <class Map>
    half_cell_world(Map& nodes, double cheapest)
        : endless_world<square_lattice, Read>(
              square_lattice{nodes.moves()}, [&nodes](cell at) { return nodes.cost(at); }, cheapest),
          is_solid_([&nodes](cell at) { return nodes.is_solid(at); }) {}

    bool is_solid(cell at) const { return is_solid_(at); }

private:
    callback<bool(cell)> is_solid_;
};

template <class World>
class body_search {
public:
    /// With a `corridor` it keeps near those points, and to the walls that the line is already allowed to break.
    body_search(line_maker<World>& maker, point from, point to, const vector<point>* corridor = nullptr)
        : maker_(maker), land_(maker.land), start_(land_, from, maker.shape), goal_(land_, to, maker.shape),
          nodes_(land_, maker.shape, indexed_graph<World> ? cell{} : cell_at(from), corridor),
          may_choose_walls_(corridor == nullptr && land_.may_break_walls()) {}

    /// Fills `line` unless the search failed. Of the options it honours the limits, snapping, `closest` and the
    /// observer.
    verdict find(const grid_options& asked, vector<point>& line) {
        const half_cell_world<deferred<callback<double(cell)>, World>> world{nodes_, ticks_to_steps(land_.cheapest())};
        basic_pathfinder<std::remove_const_t<decltype(world)>> finder{on_demand{}, world};
        return find(finder, asked, line);
    }

    /// The same by a searcher of a world that has the same nodes.
    template <class Nodes>
    verdict find(basic_pathfinder<Nodes>& searcher, const grid_options& asked, vector<point>& line) {
        vector<cell> starts = entrances_of(start_);
        vector<cell> goals = entrances_of(goal_);
        starts_exactly_ = !starts.empty();
        ends_exactly_ = !goals.empty();
        if (!starts_exactly_ && asked.snap_within == 0) return {status::invalid_start, end_error_of(start_)};
        if (!ends_exactly_ && asked.snap_within == 0 && !asked.closest)
            return {status::invalid_goal, end_error_of(goal_)};
        if (!starts_exactly_) starts.push_back(nodes_.node_near(start_.position()));
        if (!ends_exactly_) goals.push_back(nodes_.node_near(goal_.position()));

        const grid_path path =
            searcher.find(any_of(starts), any_of(goals), in_half_cells(asked, !indexed_graph<Nodes>));
        if (asked.snap_within > furthest_snap && !(starts_exactly_ && ends_exactly_) && !path &&
            (path.error() || path.status() == status::unreachable || path.status() == status::partial))
            return {status::invalid_option, errc::bad_radius};
        if (path.status() == status::invalid_start) return {path.status(), end_error_of(start_)};
        if (path.status() == status::invalid_goal) return {path.status(), end_error_of(goal_)};
        if (path.empty()) return {path.status(), path.error()};
        const bool stops_short = path && !ends_exactly_ && asked.snap_within == 0;
        ends_exactly_ =
            ends_exactly_ && path && first_where(goals, [&](cell at) { return at == path.back(); }) < goals.size();
        line = line_along(path);
        return {stops_short ? status::partial : path.status()};
    }

    bool starts_exactly() const { return starts_exactly_; }
    bool ends_exactly() const { return ends_exactly_; }

private:
    /// A search snaps by up to 1,024 nodes. A query that asks for more is refused if it turns out to need more.
    static constexpr double furthest_snap = 512;

    error end_error_of(const line_end<World>& end) const {
        if (!land_.world().contains(cell_at(end.position() + land_.to_centre()))) return errc::outside_map;
        return maker_.can_stand(end.position()) ? errc::unit_does_not_fit : errc::blocked;
    }

    /// An endless world's own limit on work would cut short a search of a large map, which ends anyway.
    grid_options in_half_cells(const grid_options& asked, bool is_endless) const {
        grid_options options{.max_work = asked.max_work,
                             .cancel = asked.cancel,
                             .snap_within = 2 * smaller(asked.snap_within, furthest_snap),
                             .closest = asked.closest};
        if (asked.max_cost) options.max_cost = 2 * *asked.max_cost;
        if (!asked.max_work && indexed_graph<World> && is_endless) options.max_work = unlimited;
        if (asked.observer) {
            options.observer = [&](event what, cell node, double cost) {
                asked.observer(what, cell_at(nodes_.position_of(node)), cost / 2);
            };
        }
        return options;
    }

    /// The nearest nodes that the body can go straight to from an end: one for each way out of a tight place.
    vector<cell> entrances_of(const line_end<World>& end) {
        if (!maker_.can_stand(end.position())) return {};
        const vector<cell> found = end.entrances(nodes_.node_near(end.position()), 0.5, [&](cell node) {
            return nodes_.is_open(node) ? std::optional{nodes_.position_of(node)} : std::nullopt;
        });
        const auto away = [&](cell node) { return distance(end.position(), nodes_.position_of(node)); };
        vector<cell> nearest;
        for (std::size_t i = 0; i < found.size(); ++i) {
            bool is_nearest = true;
            for (std::size_t j = 0; j < found.size() && is_nearest; ++j) {
                const cell apart = found[j] - found[i];
                if (apart.x * apart.x + apart.y * apart.y == 1)
                    is_nearest = j < i ? away(found[i]) < away(found[j]) : away(found[i]) <= away(found[j]);
            }
            if (is_nearest) nearest.push_back(found[i]);
        }
        return nearest;
    }

    vector<point> line_along(const grid_path& path) {
        const body shape = maker_.shape;
        const point first = nodes_.position_of(path.front());
        const point last = nodes_.position_of(path.back());
        const line_end start = starts_exactly_ ? start_ : line_end{land_, first, shape};
        const line_end goal = ends_exactly_ ? goal_ : line_end{land_, last, shape};
        vector<point> points{start.exit_to(first)};
        for (const cell node : path) add_point(points, nodes_.position_of(node));
        add_point(points, goal.exit_to(last));
        if (may_choose_walls_) {
            vector<point> whole = points;
            whole.insert(whole.begin(), start.position());
            whole.push_back(goal.position());
            maker_.break_walls_along(whole);
        }

        // The taut line is the shortest on even ground. On terrain the search's own may be the cheaper.
        vector<point> taut;
        const bool is_taut =
            fit_line(land_, cells_along(land_, points), points.front(), points.back(), shape, taut) == fit::found;
        if (!is_taut || !land_.is_uniform()) {
            points = with_shortcuts(land_, with_shortcuts(land_, points, shape), shape);
            if (!is_taut || land_.cost(points) < land_.cost(taut)) taut = std::move(points);
        }
        return joined(start, std::move(taut), goal);
    }

    line_maker<World>& maker_;
    const ground<World>& land_;
    line_end<World> start_;
    line_end<World> goal_;
    half_cell_map<World> nodes_;
    bool may_choose_walls_;
    bool starts_exactly_ = false;
    bool ends_exactly_ = false;
};

}  // namespace lodestar::detail
