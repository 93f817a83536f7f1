#include "detour_peer.hpp"

#include "table.hpp"

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <utility>

namespace bench {
namespace {

constexpr std::size_t most_corners = DT_VERTS_PER_POLYGON;

/// Convex polygons on the corners of a grid's cells, wound as Detour wants them.
struct merged_polygons {
    using index = unsigned short;
    using edge = std::pair<index, index>;

    std::vector<index> vertices;  ///< Three coordinates each.
    std::vector<std::vector<index>> polygons;
    std::map<edge, std::size_t> owners;

    explicit merged_polygons(std::span<const std::array<lodestar::point, 3>> triangles) {
        std::map<edge, index> known;
        for (const auto& triangle : triangles) {
            std::vector<index> corners;
            for (const lodestar::point at : triangle) {
                const edge place{static_cast<index>(std::lround(at.x + 0.5)),
                                 static_cast<index>(std::lround(at.y + 0.5))};
                require(place.first == at.x + 0.5 && place.second == at.y + 0.5, "a vertex is not a cell's corner");
                const auto [entry, is_new] = known.emplace(place, static_cast<index>(known.size()));
                if (is_new) vertices.insert(vertices.end(), {place.first, 0, place.second});
                corners.push_back(entry->second);
            }
            if (turn(corners[0], corners[1], corners[2]) > 0) std::swap(corners[1], corners[2]);
            polygons.push_back(corners);
            claim(polygons.size() - 1);
        }
        require(known.size() < 0xffff, "too many vertices for one of Detour's tiles");

        std::vector<edge> shared;
        for (const auto& [side, owner] : owners) {
            if (side.first < side.second && owners.contains({side.second, side.first})) shared.push_back(side);
        }
        std::ranges::stable_sort(shared, std::greater{}, [&](edge side) {
            return std::hypot(x(side.first) - x(side.second), z(side.first) - z(side.second));
        });
        for (const edge& side : shared) merge_across(side);

        std::erase_if(polygons, [](const auto& corners) { return corners.empty(); });
        require(polygons.size() < 0x8000, "too many polygons for one of Detour's tiles");
        owners.clear();
        for (std::size_t i = 0; i < polygons.size(); ++i) claim(i);
    }

    int x(index vertex) const { return vertices[3U * vertex]; }
    int z(index vertex) const { return vertices[3U * vertex + 2]; }
    int turn(index a, index b, index c) const { return (x(b) - x(a)) * (z(c) - z(a)) - (z(b) - z(a)) * (x(c) - x(a)); }

    void claim(std::size_t polygon) {
        const auto& corners = polygons[polygon];
        for (std::size_t i = 0; i < corners.size(); ++i)
            owners[{corners[i], corners[(i + 1) % corners.size()]}] = polygon;
    }

    void merge_across(edge side) {
        const std::size_t kept = owners.at(side);
        auto& a = polygons[kept];
        auto& b = polygons[owners.at({side.second, side.first})];
        if (&a == &b || a.size() + b.size() - 2 > most_corners) return;
        std::rotate(a.begin(), std::ranges::find(a, side.second), a.end());
        std::rotate(b.begin(), std::ranges::find(b, side.first), b.end());
        if (turn(a[a.size() - 2], b[0], b[1]) > 0 || turn(b[b.size() - 2], a[0], a[1]) > 0) return;
        a.insert(a.end(), b.begin() + 1, b.end() - 1);
        b.clear();
        claim(kept);
    }

    /// Each polygon's corners and then its neighbors, as in `rcPolyMesh`.
    std::vector<index> packed() const {
        std::vector<index> all(polygons.size() * 2 * most_corners, RC_MESH_NULL_IDX);
        for (std::size_t polygon = 0; polygon < polygons.size(); ++polygon) {
            const auto& corners = polygons[polygon];
            for (std::size_t i = 0; i < corners.size(); ++i) {
                all[polygon * 2 * most_corners + i] = corners[i];
                const auto other = owners.find({corners[(i + 1) % corners.size()], corners[i]});
                if (other != owners.end())
                    all[(polygon * 2 + 1) * most_corners + i] = static_cast<index>(other->second);
            }
        }
        return all;
    }
};

}  // namespace

detour_peer::detour_peer(const lodestar::io::obj_model& level) : reach_{2, 4, 2} {
    std::vector<float> vertices;
    for (const auto& at : level.vertices)
        vertices.insert(vertices.end(), {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    const auto vertex_count = static_cast<int>(level.vertices.size());
    const auto triangle_count = static_cast<int>(level.corners.size() / 3);

    dtNavMeshCreateParams made{};
    made.cs = 0.3F;
    made.ch = 0.2F;
    made.walkableHeight = 2;
    made.walkableRadius = 0.6F;
    made.walkableClimb = 0.9F;
    const int height = 10;
    const int radius = 2;
    const int climb = 4;
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices.data(), vertex_count, made.bmin, made.bmax);
    rcCalcGridSize(made.bmin, made.bmax, made.cs, &width, &depth);

    rcContext context{false};
    rcHeightfield solid;
    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh polygons;
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> heights{rcAllocPolyMeshDetail(),
                                                                                 rcFreePolyMeshDetail};
    std::vector<unsigned char> areas(level.corners.size() / 3);
    rcMarkWalkableTriangles(&context, 45, vertices.data(), vertex_count, level.corners.data(), triangle_count,
                            areas.data());
    require(rcCreateHeightfield(&context, solid, width, depth, made.bmin, made.bmax, made.cs, made.ch) &&
                rcRasterizeTriangles(&context, vertices.data(), vertex_count, level.corners.data(), areas.data(),
                                     triangle_count, solid, climb),
            "Recast's voxels");
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);
    require(rcBuildCompactHeightfield(&context, height, climb, solid, open) &&
                rcErodeWalkableArea(&context, radius, open) && rcBuildDistanceField(&context, open) &&
                rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20) &&
                rcBuildContours(&context, open, 1.3F, 40, contours) &&
                rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) &&
                rcBuildPolyMeshDetail(&context, polygons, open, 6 * made.cs, made.ch, *heights),
            "Recast's polygons");

    made.verts = polygons.verts;
    made.vertCount = polygons.nverts;
    made.polys = polygons.polys;
    made.polyCount = polygons.npolys;
    made.detailMeshes = heights->meshes;
    made.detailVerts = heights->verts;
    made.detailVertsCount = heights->nverts;
    made.detailTris = heights->tris;
    made.detailTriCount = heights->ntris;
    load(made);
}

detour_peer::detour_peer(std::span<const std::array<lodestar::point, 3>> triangles) : reach_{0.25F, 1, 0.25F} {
    const merged_polygons merged{triangles};
    const auto packed = merged.packed();
    dtNavMeshCreateParams made{};
    made.verts = merged.vertices.data();
    made.vertCount = static_cast<int>(merged.vertices.size() / 3);
    made.polys = packed.data();
    made.polyCount = static_cast<int>(merged.polygons.size());
    made.cs = made.ch = made.bmax[1] = 1;
    made.bmin[0] = made.bmin[2] = -0.5F;
    made.bmax[0] = made.bmax[2] = std::ranges::max(merged.vertices);
    load(made);
}

void detour_peer::load(dtNavMeshCreateParams& parameters) {
    const std::vector<unsigned short> flags(static_cast<std::size_t>(parameters.polyCount), 1);
    const std::vector<unsigned char> areas(flags.size());
    parameters.polyFlags = flags.data();
    parameters.polyAreas = areas.data();
    parameters.nvp = DT_VERTS_PER_POLYGON;
    parameters.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    // Each query clears a table as large as the pool of nodes, so the pool is no larger than it need be.
    require(dtCreateNavMeshData(&parameters, &data, &size) &&
                dtStatusSucceed(mesh_->init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query_->init(mesh_.get(), parameters.polyCount + 4)),
            "Detour's mesh");
}

std::vector<detour_point> detour_peer::random_points(std::size_t count) const {
    static std::mt19937 random;  // Detour takes a plain function.
    random.seed(1);
    std::vector<detour_point> points(count);
    for (detour_point& at : points) {
        dtPolyRef polygon = 0;
        const auto share = [] { return static_cast<float>(random() >> 8) / (1 << 24); };
        // It fails where the detail triangles leave a gap.
        for (int tries = 1; dtStatusFailed(query_->findRandomPoint(&filter_, share, &polygon, at.data())); ++tries)
            require(tries < 100, "a random point");
    }
    return points;
}

void detour_peer::paint(const std::function<int(lodestar::point)>& area_at, std::span<const double> costs) {
    const dtMeshTile* const tile = std::as_const(*mesh_).getTile(0);
    for (int i = 0; i < polygons(); ++i) {
        const dtPoly& polygon = tile->polys[i];
        lodestar::point middle{};
        for (const std::size_t corner : std::span{polygon.verts, polygon.vertCount}) {
            middle.x += static_cast<double>(tile->verts[3 * corner]) / polygon.vertCount;
            middle.y += static_cast<double>(tile->verts[3 * corner + 2]) / polygon.vertCount;
        }
        mesh_->setPolyArea(mesh().getPolyRefBase(tile) | static_cast<dtPolyRef>(i),
                           static_cast<unsigned char>(area_at(middle)));
    }
    for (std::size_t i = 0; i < costs.size(); ++i)
        filter_.setAreaCost(static_cast<int>(i), static_cast<float>(costs[i]));
}

bool detour_peer::find(const detour_point& from, const detour_point& to, int straight_options) {
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    float start[3];
    float goal[3];
    int count = 0;
    query_->findNearestPoly(from.data(), reach_.data(), &filter_, &first, start);
    query_->findNearestPoly(to.data(), reach_.data(), &filter_, &last, goal);
    return query_->findPath(first, last, start, goal, &filter_, corridor_.data(), &count, longest) == DT_SUCCESS &&
           query_->findStraightPath(start, goal, corridor_.data(), count, line_.data(), nullptr, entered_.data(),
                                    &points_, longest, straight_options) == DT_SUCCESS;
}

double detour_peer::cost(const detour_point& from, const detour_point& to) {
    if (!find(from, to, DT_STRAIGHTPATH_ALL_CROSSINGS)) return -1;
    double total = 0;
    for (std::size_t i = 0; i + 1 < static_cast<std::size_t>(points_); ++i) {
        unsigned char area = 0;
        mesh().getPolyArea(entered_[i], &area);
        const float* const at = &line_[3 * i];
        total += static_cast<double>(filter_.getAreaCost(area) * std::hypot(at[3] - at[0], at[5] - at[2]));
    }
    return total;
}

}  // namespace bench
