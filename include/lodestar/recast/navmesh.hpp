// Navigation meshes from raw 3D geometry and from Detour's meshes. Link `lodestar::recast`.
#pragma once

#include <lodestar/navmesh.hpp>
#include <lodestar/recast/surface.hpp>

#include <iterator>
#include <utility>
#include <vector>

namespace lodestar::recast {

/// Makes a mesh of a surface, and calls `on_link(connection, handle)` for each link that it adds. A connection's ends
/// move onto the mesh by up to its radius; if that is not enough, its handle has the error.
template <class OnLink>
navmesh from_surface(const surface& ground, OnLink on_link) {
    if (ground.error)
        return lodestar::detail::mesh_access::build(
            lodestar::detail::exact::faulty_blueprint(ground.error, ground.error_polygon));
    navmesh mesh = navmesh::from_triangles(ground.vertices, ground.corners, ground.options);
    if (mesh.error()) return mesh;
    for (const connection& each : ground.connections) {
        // Detour puts an end on the very edge of a polygon, so rounding may leave it just outside.
        const auto landed = [&](const mesh_point& end) {
            const mesh_spot spot = nearest_point(mesh, end, each.radius + ground.options.climb);
            return spot ? spot.position : end;
        };
        on_link(each,
                mesh.add_link(landed(each.from), landed(each.to), {.kind = each.kind, .both_ways = each.both_ways}));
    }
    return mesh;
}

/// Makes a mesh of the ground that an agent can walk on in a level. A vertex is any type with `x`, `y` and `z`, and a
/// triangle is three indices. The time grows with the number of voxel columns that the level covers.
template <class Vertices, class Corners>
navmesh from_level(const Vertices& vertices, const Corners& corners, const level_options& options = {}) {
    static_assert(lodestar::detail::has_z<decltype(*std::begin(vertices))>, "lodestar: a level's vertices need a z");
    const std::vector<mesh_point> points(std::begin(vertices), std::end(vertices));
    std::vector<int> indices;
    indices.reserve(static_cast<std::size_t>(std::ranges::distance(corners)));
    for (const auto index : corners) indices.push_back(std::in_range<int>(index) ? static_cast<int>(index) : -1);
    return from_surface(walkable_surface(points, indices, options), [](const auto&, const auto&) {});
}

/// Makes a mesh of all the tiles of a Detour mesh, with y up. Area ids become kinds, and off-mesh connections links.
/// To learn which link is which, call `from_surface(surface_of(source), on_link)`.
inline navmesh from_detour(const dtNavMesh& source, const detour_options& options = {}) {
    return from_surface(surface_of(source, options), [](const auto&, const auto&) {});
}

}  // namespace lodestar::recast
