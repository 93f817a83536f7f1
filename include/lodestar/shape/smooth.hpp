// Turns a path of cells into a line that a unit can follow.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/query.hpp>
#include <lodestar/shape/funnel.hpp>
#include <lodestar/shape/ground.hpp>
#include <lodestar/shape/polyline.hpp>
#include <lodestar/shape/shortcut.hpp>
#include <lodestar/shape/wide_route.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

template <class Map>
class baked;

struct smooth_options {
    /// How far to keep from walls, in cells, up to `max_radius`.
    double radius = 0;

    /// The unit's and the target's exact positions, within the path's first and last cells.
    std::optional<point> from{};
    std::optional<point> to{};

    /// A path that comes nearer to a wall than the radius may have to grow to keep it. If this is false the radius
    /// gives way instead, and the line is never dearer than the path.
    bool may_detour = true;

    /// The options that the path was found with, if they had rules. `extra_cost` cannot be smoothed.
    const grid_options* unit = nullptr;
};

namespace detail {

template <class World>
class smoother {
public:
    smoother(const World& world, const grid_path& path, const smooth_options& options)
        : land_(world, options.unit), path_(path), options_(options), refusal_(examine(world)) {}

    polyline taut() const {
        if (refused()) return failed_polyline(refusal_.outcome, refusal_.cause);
        const vector<point> turns = centres(path_.turns());
        const double budget = land_.cost(with_ends(turns));
        // A grid path keeps 0.5 from walls unless it cuts corners, so only larger radii normally need a second try.
        double radius = options_.radius;
        for (int tries = 0; tries < 8; ++tries) {
            const vector<point> line = radius > 0.5 ? widened(radius) : pulled(radius);
            const double cost = land_.cost(line);
            if (!line.empty() && is_no_dearer(cost, budget)) return to_polyline(line, path_.status(), cost);
            // Where the path itself keeps the radius, dropping waypoints gives up neither that nor the cost.
            if (land_.clearance(turns, options_.radius) >= options_.radius) break;
            if (!line.empty() && options_.may_detour) return to_polyline(line, path_.status(), cost);
            if (radius == 0) break;
            radius = radius > 0.5 ? (tries < 2 ? (radius + 0.5) / 2 : 0.5) : tries < 6 ? radius / 2 : 0;
        }
        return banded();
    }

    polyline banded() const {
        if (refused()) return failed_polyline(refusal_.outcome, refusal_.cause);
        vector<point> line =
            with_shortcuts(land_, with_shortcuts(land_, centres(path_), options_.radius), options_.radius);
        line = joined_to_ends(line, options_.radius);
        return to_polyline(line, path_.status(), land_.cost(line));
    }

private:
    /// Even at radius 0 a line stays this far from walls, so that rounding never puts a point of it in one.
    static constexpr double least_margin = 1.0 / 1024;

    bool refused() const { return path_.empty() || refusal_.outcome != status::in_progress; }
    point start() const { return options_.from.value_or(centre_of(path_.front())); }
    point goal() const { return options_.to.value_or(centre_of(path_.back())); }

    verdict examine(const World& world) const {
        if (path_.empty()) return {path_.status(), path_.error()};
        if (const error fault = error_of(world)) return {status::invalid_map, fault};
        if (const error fault = radius_error(options_.radius)) return {status::invalid_option, fault};
        if (const error fault = unit_error<World>(options_.unit)) return {status::invalid_option, fault};
        if (const error fault = misplaced(start(), path_.front())) return {status::invalid_start, fault};
        if (const error fault = misplaced(goal(), path_.back())) return {status::invalid_goal, fault};
        cell last = path_.front();
        for (const cell at : path_) {
            if (!can_step(last, at)) return {status::map_changed, errc::blocked};
            last = at;
        }
        return {};
    }

    static error misplaced(point exact, cell end) {
        if (const error fault = position_error(exact)) return fault;
        return cell_at(exact) == end ? errc::none : errc::not_in_end_cell;
    }

    bool can_step(cell from, cell to) const {
        if (longest_gap(from, to) > 1) return false;
        const grid* const map = land_.plain_grid();
        if (map != nullptr && from != to) return has(map->exits(from), direction_of(to - from));
        const bool straight = from.x == to.x || from.y == to.y;
        return straight ? land_.is_open(to) : land_.sees(centre_of(from), centre_of(to), 0);
    }

    template <class Cells>
    static vector<point> centres(const Cells& cells) {
        vector<point> points;
        points.reserve(cells.size() + 2);
        for (const cell at : cells) points.push_back(centre_of(at));
        return points;
    }

    vector<point> with_ends(vector<point> line) const {
        if (line.front() != start()) line.insert(line.begin(), start());
        add_point(line, goal());
        return line;
    }

    /// Adds the exact ends, and drops the points next to them that they do not need.
    vector<point> joined_to_ends(const vector<point>& inner, double radius) const {
        if (inner.empty() || (inner.front() == start() && inner.back() == goal())) return inner;
        vector<point> line = with_ends(inner);
        for (int end = 0; end < 2; ++end) {
            const double room = land_.clearance(line.back(), line.back(), radius);
            for (std::size_t n = line.size(); n >= 3; n = line.size()) {
                const double around = land_.cost(line[n - 3], line[n - 2]) + land_.cost(line[n - 2], line[n - 1]);
                const double needed = land_.clearance(line[n - 3], line[n - 3], room);
                if (!land_.sees(line[n - 3], line[n - 1], needed) ||
                    !is_no_dearer(land_.cost(line[n - 3], line[n - 1]), around))
                    break;
                line.erase(line.end() - 2);
            }
            reverse_items(line);
        }
        return line;
    }

    vector<point> widened(double radius) const {
        return joined_to_ends(wide_route<World>{land_, path_, radius}.find(), radius);
    }

    /// Pulls each run of equally dear cells taut, treating dearer ones as walls, and then cuts across between runs.
    vector<point> pulled(double radius) const {
        vector<point> line = pulled(radius, false);
        if (land_.plain_grid() != nullptr) return line;
        // A diagonal step may graze a dear cell. Which is cheaper, keeping the step or going round, varies.
        vector<point> other = pulled(radius, true);
        return land_.cost(other) < land_.cost(line) ? other : line;
    }

    vector<point> pulled(double radius, bool keep_grazes) const {
        // The funnel needs a little room in the middle of each row.
        const double margin = smaller(larger(radius, least_margin), 0.5 - 1e-9);
        cell columns{path_.front().x, path_.front().x};
        for (const cell turn : path_.turns()) columns = {smaller(columns.x, turn.x), larger(columns.y, turn.x)};
        funnel<World> string{land_, margin, columns.x, columns.y};
        const auto inside = [&](point at) {
            const point centre = centre_of(cell_at(at));
            const double room = (0.5 - margin) * 0.999;
            const point off{larger(-room, smaller(at.x - centre.x, room)),
                            larger(-room, smaller(at.y - centre.y, room))};
            return off == at - centre ? at : centre + off;
        };

        vector<point> line;
        line.reserve(path_.turns().size() + 2);
        const bool plain = land_.plain_grid() != nullptr;
        point from = inside(start());
        cell last = path_.front();
        ticks limit = land_.entry(last);
        bool broken = false;
        string.begin(limit);
        for (const cell at : path_) {
            const bool ahead = last.y == at.y || last.x == at.x || string.is_free({last.x, at.y});
            const bool grazes = keep_grazes && larger(land_.entry({last.x, at.y}), land_.entry({at.x, last.y})) > limit;
            if (grazes || (!plain && land_.entry(at) != limit) || (!ahead && !string.is_free({at.x, last.y}))) {
                string.pull(from, centre_of(last), line);
                string.begin(limit = land_.entry(at));
                from = centre_of(at);
                broken = true;
            } else if (last.y != at.y) {
                string.pass(ahead ? last.x : at.x, last.y, at.y);
            }
            last = at;
        }
        string.pull(from, inside(goal()), line);
        if (broken || !plain) line = with_shortcuts(land_, with_shortcuts(land_, line, margin), margin);
        return joined_to_ends(line, larger(radius, least_margin));
    }

    ground<World> land_;
    const grid_path& path_;
    const smooth_options& options_;
    verdict refusal_;
};

}  // namespace detail

/// The path pulled taut, at any angle. It never enters a wall, and keeps `radius` from walls wherever there is room.
/// Unless the radius needs a detour it is no dearer than the line through the path's cells, where a line costs its
/// length in each cell times that cell's cost. A failed path gives an empty line of the same status, and one that the
/// map now blocks `map_changed`.
template <class World>
[[nodiscard]] polyline smooth(const World& world, const grid_path& path, const smooth_options& options = {}) {
    return detail::smoother<World>{world, path, options}.taut();
}

template <class Map>
[[nodiscard]] polyline smooth(const baked<Map>& data, const grid_path& path, const smooth_options& options = {}) {
    return smooth(data.map(), path, options);
}

/// Only drops waypoints: every point is the centre of one of the path's cells, or an exact end. Each new line keeps
/// `radius` from walls and is no dearer than what it replaces.
template <class World>
[[nodiscard]] polyline rubber_band(const World& world, const grid_path& path, const smooth_options& options = {}) {
    return detail::smoother<World>{world, path, options}.banded();
}

}  // namespace lodestar
