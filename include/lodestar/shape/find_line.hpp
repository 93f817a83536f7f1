// From two exact positions to a line that a unit can follow, in one call.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/shape/smooth.hpp>
#include <lodestar/shape/theta_star.hpp>

namespace lodestar {
namespace detail {

/// The cell path between two positions. An end that the search moved, or did not reach, loses its exact position.
template <class World>
grid_path find_cells(pathfinder<World>& finder, point from, point to, smooth_options& options) {
    grid_path path;
    if (position_error(from) || position_error(to)) {
        path_writer::fail(path, position_error(from) ? status::invalid_start : status::invalid_goal,
                          errc::bad_position);
        return path;
    }
    options.unit != nullptr ? finder.find(cell_at(from), cell_at(to), path, *options.unit)
                            : finder.find(cell_at(from), cell_at(to), path);
    options.from = !path.empty() && path.front() == cell_at(from) ? std::optional{from} : std::nullopt;
    options.to = !path.empty() && path.back() == cell_at(to) ? std::optional{to} : std::nullopt;
    return path;
}

/// The cells that a line between cell centres passes through, with the status of `like`.
inline grid_path cells_along(const vector<point>& line, const grid_path& like) {
    grid_path path;
    path_writer::write(path, like.status(), [&](route<cell>& out) {
        out.add(cell_at(line.front()));
        for (std::size_t i = 1; i < line.size(); ++i) {
            walk_line(line[i - 1], line[i], [&](cell at, double /*share*/) {
                if (at != out.back()) out.add(at);
                return true;
            });
        }
        return like.cost();
    });
    return path;
}

}  // namespace detail

/// Searches and smooths. The line begins at `from` and ends at `to` exactly. `options.unit` also steers the search.
template <class World>
[[nodiscard]] polyline find_smooth_path(pathfinder<World>& finder, point from, point to, smooth_options options = {}) {
    const grid_path path = detail::find_cells(finder, from, to, options);
    return smooth(finder.map(), path, options);
}

template <graph World>
[[nodiscard]] polyline find_smooth_path(const World& world, point from, point to, const smooth_options& options = {}) {
    pathfinder<World> finder{detail::on_demand{}, world};
    return find_smooth_path(finder, from, to, options);
}

/// For the shortest line rather than the fastest answer. Smoothing cannot change which side of a wall a path takes;
/// this also searches at any angle, by Lazy Theta*, pulls that taut too, and gives the cheapest result.
template <graph World>
[[nodiscard]] polyline find_any_angle_path(const World& world, point from, point to, smooth_options options = {}) {
    pathfinder<World> finder{detail::on_demand{}, world};
    const grid_path path = detail::find_cells(finder, from, to, options);
    polyline best = smooth(world, path, options);
    if (best.empty()) return best;

    const detail::ground<World> land{world, options.unit};
    detail::vector<point> line = detail::theta_star<World>{world, land, path.back()}.find(path.front());
    if (line.empty()) return best;
    const polyline taut = smooth(world, detail::cells_along(line, path), options);
    if (!taut.empty() && taut.cost() < best.cost()) best = taut;
    if (options.radius == 0) {
        // Over terrain the search's own line may beat any that smoothing finds.
        if (line.front() != best.front()) line.insert(line.begin(), best.front());
        detail::add_point(line, best.back());
        line = detail::with_shortcuts(land, line, 0);
        if (land.cost(line) < best.cost()) best = detail::to_polyline(line, best.status(), land.cost(line));
    }
    return best;
}

}  // namespace lodestar
