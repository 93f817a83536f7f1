// Reads the tiles of a dtNavMesh.
#include "detail_mesh.hpp"

#include <DetourNavMesh.h>

#include <algorithm>

namespace lodestar::recast {
namespace {

mesh_point vertex(const float* all, std::size_t index) {
    return {all[3 * index], all[3 * index + 1], all[3 * index + 2]};
}

bool passes(const dtPoly& polygon, const detour_options& filter) {
    return (polygon.flags & filter.include_flags) != 0 && (polygon.flags & filter.exclude_flags) == 0;
}

void add_ground(const dtMeshTile& tile, int index, surface& out) {
    const dtPoly& given = tile.polys[index];
    const dtPolyDetail& heights = tile.detailMeshes[index];
    detail::detailed_polygon polygon{{},
                                     given.vertCount,
                                     {tile.detailTris + std::size_t{4} * heights.triBase, 4U * heights.triCount},
                                     given.getArea()};
    for (std::size_t i = 0; i < given.vertCount; ++i) polygon.vertices.push_back(vertex(tile.verts, given.verts[i]));
    for (std::size_t i = 0; i < heights.vertCount; ++i)
        polygon.vertices.push_back(vertex(tile.detailVerts, heights.vertBase + i));
    detail::append(polygon, out);
}

/// Detour links each end of a connection to the polygon under it, if that tile is loaded and the ground is near enough.
bool is_usable(const dtNavMesh& source, const dtMeshTile& tile, const dtPoly& polygon, const detour_options& filter) {
    unsigned ends = 0;
    for (unsigned i = polygon.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
        const dtLink& link = tile.links[i];
        const dtMeshTile* other = nullptr;
        const dtPoly* ground = nullptr;
        if (link.edge < 2 && dtStatusSucceed(source.getTileAndPolyByRef(link.ref, &other, &ground)) &&
            passes(*ground, filter))
            ends |= 1U << link.edge;
    }
    return ends == 3 && passes(polygon, filter);
}

}  // namespace

surface surface_of(const dtNavMesh& source, const detour_options& options) {
    surface out;
    out.options.ground = plane::xz;
    for (int index = 0; index < source.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *source.getTile(index);
        if (tile.header == nullptr) continue;
        // Detour joins tiles whose edges are within a climb of each other.
        out.options.climb = std::max<double>(out.options.climb, tile.header->walkableClimb);
        for (int i = 0; i < tile.header->offMeshBase; ++i) {
            if (passes(tile.polys[i], options)) add_ground(tile, i, out);
        }
        for (int i = 0; i < tile.header->offMeshConCount; ++i) {
            const dtOffMeshConnection& given = tile.offMeshCons[i];
            const dtPoly& polygon = tile.polys[given.poly];
            if (!is_usable(source, tile, polygon, options)) continue;
            out.connections.push_back({vertex(tile.verts, polygon.verts[0]), vertex(tile.verts, polygon.verts[1]),
                                       given.rad, polygon.getArea(), (given.flags & DT_OFFMESH_CON_BIDIR) != 0,
                                       given.userId});
        }
    }
    if (out.corners.empty()) out.error = errc::no_walkable_ground;
    return out;
}

}  // namespace lodestar::recast
