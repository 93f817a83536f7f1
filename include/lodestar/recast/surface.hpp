// Walkable triangles from Recast and Detour. These calls are compiled: link `lodestar::recast`.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/navmesh/mesh_point.hpp>
#include <lodestar/navmesh/sources.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

class dtNavMesh;

namespace lodestar::recast {

/// These options say where an agent can walk in a level. Lengths are in the level's units; the defaults suit metres.
struct level_options {
    /// Says which way is up: y for `plane::xz`, and z for `plane::xy`.
    plane ground = plane::xz;

    double agent_height = 2;   ///< Ground with less headroom than this is left out.
    double agent_climb = 0.9;  ///< The agent walks up and down steps of up to this height.
    double agent_slope = 45;   ///< Ground that is steeper than this, in degrees, is left out.

    /// Shrinks the ground by this distance. It is seldom needed, since a query gives its own radius.
    double erosion = 0;

    /// A triangle is ground only if (b - a) x (c - a) points up, unless this is true.
    bool two_sided = false;

    /// Holds the kind of each triangle. If it is empty, all are of kind 0.
    kind_list kinds{};

    /// The width of a voxel, which is how far out a wall may be. By default it is a sixteenth of the agent's height:
    /// less if slopes would otherwise become steps too high to climb, and up to a quarter in a large level.
    std::optional<double> cell_size{};

    /// The height of a voxel. By default it is half its width. A level may be 8,000 voxels tall.
    std::optional<double> cell_height{};

    /// A level that covers more columns of voxels than this is refused with `errc::too_many_voxels`.
    std::uint64_t max_columns = 100'000'000;
};

/// A polygon or connection is taken if it has one of `include_flags` and none of `exclude_flags`, as by
/// `dtQueryFilter`.
struct detour_options {
    std::uint16_t include_flags = 0xffff;
    std::uint16_t exclude_flags = 0;
};

/// One of Detour's off-mesh connections, between the points where Detour attached it to the ground.
struct connection {
    mesh_point from;
    mesh_point to;
    double radius = 0;
    terrain_kind kind;
    bool both_ways = false;
    unsigned user_id = 0;
};

/// A surface holds the arguments for `navmesh::from_triangles`, or else an error.
struct surface {
    std::vector<mesh_point> vertices;
    std::vector<int> corners;
    navmesh_options options;
    std::vector<connection> connections;

    lodestar::error error;
    std::size_t error_polygon = unlimited;  ///< The triangle at fault, if one is.
};

/// Finds the ground that an agent can walk on, among triangles that are given as three indices each.
surface walkable_surface(std::span<const mesh_point> vertices, std::span<const int> corners,
                         const level_options& options = {});

/// Copies the detail triangles and the off-mesh connections of every tile. Area ids become kinds.
surface surface_of(const dtNavMesh& source, const detour_options& options = {});

}  // namespace lodestar::recast
