// Checks a level and its options, and chooses the voxels that Recast will see it in.
#pragma once

#include <lodestar/recast/surface.hpp>

#include <span>

namespace lodestar::recast::detail {

/// In voxel space y is up, and the unit on all three axes is the width of a voxel. Recast computes in `float`, so this
/// keeps its precision the same however far the level is from the origin.
struct voxel_space {
    plane ground = plane::xz;
    mesh_point origin;  ///< With y up.
    double cell_size = 0;
    double cell_height = 0;
    int width = 0;
    int depth = 0;

    /// The agent, in voxels.
    int height = 0;
    int climb = 0;
    int erosion = 0;

    mesh_point from_level(const mesh_point& at) const;
    mesh_point to_level(const mesh_point& at) const;
};

/// Returns nothing, and puts the error in `out`, if the level or the options are refused. It allocates no memory.
std::optional<voxel_space> plan_voxels(std::span<const mesh_point> vertices, std::span<const int> corners,
                                       const level_options& options, surface& out);

}  // namespace lodestar::recast::detail
