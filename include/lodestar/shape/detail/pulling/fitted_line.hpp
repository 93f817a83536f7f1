// The taut line for any body along a path of cells, by whichever of the two quick methods suits the body.
#pragma once

#include <lodestar/shape/detail/pulling/disc_band.hpp>
#include <lodestar/shape/detail/pulling/taut_line.hpp>

namespace lodestar::detail {

/// Whether a body at the centre of a unit's cells stays within them, so that it can go wherever they can.
template <class World>
bool fits_in_cells(const ground<World>& land, body shape) {
    if constexpr (hex_world<World>) return shape.extent() == 0;
    return land.unit_size() == 1 ? shape.rounding <= 0.5 : shape.rounding == 0;
}

/// Moves a point's taut line out from the walls.
template <class World>
fit fit_to_guide(const ground<World>& land, const vector<point>& guide, body shape, vector<point>& line) {
    if (guide.size() == 1 || shape.extent() == 0) return line = guide, fit::found;
    const fit outcome = disc_band<World>{land, guide, shape}.pull(line);
    if (outcome == fit::found && (!land.is_uniform() || has_barriers(land))) line = with_shortcuts(land, line, shape);
    return outcome;
}

template <hex_world World>
fit fit_line(const ground<World>& land, const grid_path& path, point from, point to, body shape,
             vector<deferred<point, World>>& line) {
    return fit_to_guide(land, pull_hex_runs(land, path, from, to, shape.extent() > 0), shape, line);
}

template <class World>
fit fit_line(const ground<World>& land, const grid_path& path, point from, point to, body shape,
             vector<deferred<point, World>>& line) {
    const bool uncuts = shape.extent() > 0 && (land.cuts_corners() || land.may_break_walls());
    const grid_path uncut = uncuts ? with_no_corner_cut(land, path) : grid_path{};
    if (uncuts && uncut.empty()) return fit::too_narrow;
    if (fits_in_cells(land, shape)) {
        line = taut_line(land, uncuts ? uncut : path, from, to, shape.extent() - land.to_centre().x);
        // A large unit that is pushed into a corner may come nearer to it on the way to the middle of its cells.
        return land.unit_size() == 1 || can_follow(land, line, shape) ? fit::found : fit::undecided;
    }
    return fit_to_guide(land, taut_line(land, uncuts ? uncut : path, from, to, 0), shape, line);
}

}  // namespace lodestar::detail
