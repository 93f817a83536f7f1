// Turns a path of cells into a line that a unit can follow.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/searching/body_search.hpp>
#include <lodestar/shape/detail/searching/corridor_search.hpp>

#include <optional>

namespace lodestar {

template <class Node>
struct basic_smooth_options {
    /// How far to keep from walls and from the map's edge, in cells, up to `max_radius`.
    double radius = 0;

    /// For `smooth` and `rubber_band`: where the centre of the unit is and is to go, within the path's end cells.
    std::optional<point> from{};
    std::optional<point> to{};

    /// A path that comes nearer to a wall than the radius may have to grow to keep it. If this is false the radius
    /// gives way instead, and the line's `radius()` says how much of it is left.
    bool may_detour = true;

    /// The options that the path was found with, if they had rules. `extra_cost` cannot be smoothed.
    const basic_options<Node, double>* unit = nullptr;
};

using smooth_options = basic_smooth_options<cell>;
using hex_smooth_options = basic_smooth_options<hex>;

namespace detail {

enum class if_tight : bool { give_up, search_near_path };

/// Makes lines from one path, which must not be empty.
template <class World>
class smoother {
    static constexpr bool is_hex = hex_world<World>;

public:
    smoother(const line_maker<World>& maker, const grid_path& path, const smooth_options& options)
        : maker_(maker), land_(maker_.land), path_(path), options_(options), start_(end_at(options.from, path.front())),
          goal_(end_at(options.to, path.back())), refusal_(check_path()) {
        if (!refusal_.refused() && land_.may_break_walls())
            maker_.break_walls_along(centres_of<is_hex>(path),
                                     [&](point at) { return land_.is_breaking(cell_under(land_, at)); });
    }

    /// The ends of the line, as positions of the ground.
    point start() const { return start_; }
    point goal() const { return goal_; }

    polyline taut(if_tight then) {
        return shrinking_radius(
            [&](const vector<point>& original, double budget) { return taut_within(original, budget, then); });
    }

    polyline banded() {
        return shrinking_radius([&](const vector<point>& /*original*/, double /*budget*/) { return thinned(); });
    }

private:
    /// Calls `draw(line through the cells, its cost)`, again with less radius if that needs a detour that is not
    /// allowed.
    template <class Draw>
    polyline shrinking_radius(Draw draw) {
        if (refusal_.refused()) return failed_polyline(refusal_);
        vector<point> original = centres_of<is_hex>(path_.turns());
        const vector<point> turns = original;
        if (original.front() != start_) original.insert(original.begin(), start_);
        add_point(original, goal_);
        const double budget = land_.cost(original);

        polyline line = draw(original, budget);
        for (int step = 0; step < 2 && !options_.may_detour && (line.empty() || !costs_no_more(line.cost(), budget));
             ++step) {
            // The radius gives way to what the path's cells leave, and then to what its ends do.
            const double left = clearance(land_, step == 0 ? turns : original, maker_.radius);
            maker_.set_radius(left < least_radius ? 0 : left);
            line = draw(original, budget);
        }
        return line;
    }

    polyline thinned() const {
        const body shape = maker_.shape;
        vector<point> line = with_shortcuts(land_, with_shortcuts(land_, centres_of<is_hex>(path_), shape), shape);
        line = with_exact_ends(land_, start_, std::move(line), goal_, shape);
        if (shape.extent() > 0 && !can_follow(land_, line, shape)) return too_narrow();
        return finish(std::move(line));
    }

    static polyline too_narrow() { return failed_polyline(status::too_narrow, errc::too_narrow); }

    polyline finish(vector<point> line) const {
        return maker_.finish(std::move(line), path_.status(), options_.from, options_.to);
    }

    point end_at(const std::optional<point>& exact, cell end) const {
        return exact ? *exact - land_.to_centre() : tiling<is_hex>::centre(end);
    }

    polyline taut_within(const vector<point>& original, double budget, if_tight then) {
        vector<point> points;
        const fit outcome = fit_line(land_, path_, start_, goal_, maker_.shape, points);
        // A point's line may have cut across to a gap that the path itself avoids.
        if (outcome == fit::too_narrow && !(is_sheet<World> && can_follow(land_, original, maker_.shape)))
            return too_narrow();
        polyline line =
            outcome == fit::found && heeds_barriers(land_, points) ? finish(std::move(points)) : too_narrow();
        if (!line.empty() && costs_no_more(line.cost(), budget)) return line;

        // Where the path itself has room for the body, dropping waypoints gives up neither that nor the cost.
        if (maker_.shape.extent() == 0 || can_follow(land_, original, maker_.shape)) {
            polyline other = thinned();
            if (!other.empty()) return other.cost() < line.cost() ? other : line;
        }
        // On terrain, moving out from a wall may have put the line on far more expensive ground. A search is slow,
        // so it is kept for a line whose ground costs a tenth more than the path's on average.
        const bool is_good = !line.empty() && (land_.is_uniform() || fits_in_cells(land_, maker_.shape) ||
                                               line.cost() / length_of(line) <= 1.1 * budget / length_of(original));
        return is_good || then == if_tight::give_up ? line : searched_near_path(line);
    }

    polyline searched_near_path(const polyline& best) {
        const vector<point> corridor = centres_of<is_hex>(path_);
        vector<point> points;
        verdict outcome;
        if constexpr (is_sheet<World>) {
            if (is_hex || has_barriers(land_)) points = corridor_search{maker_, path_}.find(start_, goal_);
        }
        if constexpr (!is_hex) {
            if (!has_barriers(land_)) outcome = body_search<World>{maker_, start_, goal_, &corridor}.find({}, points);
        }
        if (points.empty()) return best.empty() && outcome.refused() ? failed_polyline(outcome) : best;
        polyline line = finish(std::move(points));
        return line.cost() < best.cost() ? line : best;
    }

    verdict check_path() const {
        if (const error fault = end_error_in(start_, path_.front())) return {status::invalid_start, fault};
        if (const error fault = end_error_in(goal_, path_.back())) return {status::invalid_goal, fault};
        cell last = path_.front();
        for (const cell at : path_) {
            // A path is checked on its own world before it is laid on a sheet.
            if constexpr (!is_sheet<World>) {
                if (!can_step(last, at)) return {status::map_changed, errc::blocked};
            }
            last = at;
        }
        return {};
    }

    /// The centre of a unit of even size is as near to one position as to the next, so either will do.
    error end_error_in(point exact, cell end) const {
        if (const error fault = position_error(exact)) return fault;
        const bool is_tie =
            land_.unit_size() > 1 && larger(std::abs(exact.x - end.x), std::abs(exact.y - end.y)) <= 0.5;
        return cell_under(land_, exact) == end || is_tie ? errc::none : errc::not_in_end_cell;
    }

    bool can_step(cell from, cell to) const {
        if (longest_gap(from, to) > 1) return false;
        const grid* const map = land_.plain_grid();
        if (map != nullptr && from != to) return has(map->exits(from), direction_of(to - from));
        if (!land_.is_open(to)) return false;
        return from.x == to.x || from.y == to.y ||
               land_.may_graze(land_.is_open({from.x, to.y}), land_.is_open({to.x, from.y}));
    }

    line_maker<World> maker_;
    const ground<World>& land_;
    const grid_path& path_;
    const smooth_options& options_;
    point start_;
    point goal_;
    verdict refusal_;
};

template <class World, class Make>
polyline with_smoother(const World& world, const grid_path& path, const smooth_options& options, Make make) {
    if (path.empty()) return failed_polyline(path.status(), path.error());
    return with_maker<polyline>(world, options.radius, options.unit, [&](auto& maker) {
        smoother lines{maker, path, options};
        return maker.limited(make(lines), options.unit);
    });
}

}  // namespace detail

/// Pulls a path taut, at any angle, for the centre of the unit. The line keeps `radius` from every wall; a path with
/// no room for that gives `status::too_narrow`. Unless the radius needs a detour it is no more expensive than the line
/// through the path's cells, where a line costs its length in each cell times that cell's cost. A failed path gives an
/// empty line of the same status, and one that the map now blocks `map_changed`.
template <class World>
requires(!detail::pieced_world<World>) [[nodiscard]] polyline
    smooth(const World& world, const grid_path& path, const smooth_options& options = {}) {
    return detail::with_smoother(world, path, options,
                                 [](auto& lines) { return lines.taut(detail::if_tight::search_near_path); });
}

/// This only drops waypoints: every point is the unit's centre at one of the path's cells, or an exact end, and no new
/// line is more expensive than what it replaces. Gives `status::too_narrow` if that does not keep `radius` from walls.
template <class World>
requires(!detail::pieced_world<World>) [[nodiscard]] polyline
    rubber_band(const World& world, const grid_path& path, const smooth_options& options = {}) {
    return detail::with_smoother(world, path, options, [](auto& lines) { return lines.banded(); });
}

}  // namespace lodestar
