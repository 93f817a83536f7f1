// A Tiled map as outlines in pixels, with its collision shapes as they were drawn.
#pragma once

#include <lodestar/io/tiled/level.hpp>
#include <lodestar/navmesh/sources.hpp>

#include <cstddef>
#include <vector>

namespace lodestar::io::tiled {

/// The most points that the outlines of a level may have.
inline constexpr std::size_t max_region_points = std::size_t{1} << 22;

/// The thickness in pixels that a wall is given if it has none, as a polyline has not.
inline constexpr double thin_wall = 1.0 / 32;

struct level_regions {
    std::vector<mesh_region> regions;  ///< A later one covers an earlier one.
    std::vector<double> costs;         ///< The cost of each kind, which may be `ls::wall`. Kind 0 costs 1.
};

/// Traces a map by the rules that made `level` of it, with the same options. It fails if there are over 62 costs
/// other than 1, or too many points.
result<level_regions> regions_of(const map& source, const tiled_level& level, const level_options& options);

}  // namespace lodestar::io::tiled
