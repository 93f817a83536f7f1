// From two exact positions to a line that a unit can follow, in one call.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/shape/smooth.hpp>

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

}  // namespace lodestar
