// Runs Recast over a level a tile at a time, which bounds its memory and keeps within its 16-bit counts.
#include "detail_mesh.hpp"
#include "voxel_space.hpp"

#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>

namespace lodestar::recast {
namespace {

using detail::voxel_space;

/// All in voxels. Walls are straightened by up to `wall_error`, and the heights are sampled `sample_spacing` apart.
constexpr int tile_side = 256;
constexpr float wall_error = 0.99F;  // At 1 or more, as in Recast's demo, a wall one voxel thick can vanish.
constexpr float sample_spacing = 6;
constexpr int smallest_island = 8 * 8;
constexpr int smallest_region = 20 * 20;
constexpr int max_corners = 6;

template <class T>
using owned = std::unique_ptr<T, void (*)(T*)>;

class level_builder {
public:
    level_builder(std::span<const mesh_point> vertices, std::span<const int> corners, const level_options& options,
                  const voxel_space& space)
        : vertices_(vertices), corners_(corners), options_(options), space_(space), border_(space.erosion + 3),
          layer_(static_cast<float>(space.cell_height / space.cell_size)),
          least_upright_(std::cos(options.agent_slope * std::numbers::pi / 180) - 1e-9) {
        // Recast's area 0 is for what cannot be walked on, so kinds are numbered from 1.
        for (const terrain_kind kind : options.kinds) {
            if (std::ranges::find(kinds_, kind) == kinds_.end()) kinds_.push_back(kind);
        }
        if (kinds_.empty()) kinds_.emplace_back();
        std::ranges::sort(kinds_, {}, [](terrain_kind kind) { return kind.value(); });
    }

    error build(surface& out) {
        if (kinds_.size() > RC_WALKABLE_AREA) return errc::too_large;
        const int across = (space_.width + tile_side - 1) / tile_side;
        const int down = (space_.depth + tile_side - 1) / tile_side;
        std::vector<std::vector<std::size_t>> rows(static_cast<std::size_t>(down));
        for (std::size_t i = 0; i < corners_.size() / 3; ++i) deal(i, &mesh_point::z, rows);
        for (int z = 0; z < down; ++z) {
            std::vector<std::vector<std::size_t>> tiles(static_cast<std::size_t>(across));
            for (const std::size_t i : rows[static_cast<std::size_t>(z)]) deal(i, &mesh_point::x, tiles);
            for (int x = 0; x < across; ++x) {
                const auto& triangles = tiles[static_cast<std::size_t>(x)];
                if (!triangles.empty() && !build_tile(x * tile_side, z * tile_side, triangles, out))
                    return errc::recast_failed;
            }
        }
        return out.corners.empty() ? errc::no_walkable_ground : errc::none;
    }

private:
    std::array<mesh_point, 3> triangle(std::size_t index) const {
        const auto corner = [&](std::size_t i) {
            return space_.from_level(vertices_[static_cast<std::size_t>(corners_[3 * index + i])]);
        };
        return {corner(0), corner(1), corner(2)};
    }

    /// Lists a triangle in each strip along an axis that it reaches, or whose border it reaches.
    void deal(std::size_t index, double mesh_point::*axis, std::vector<std::vector<std::size_t>>& strips) const {
        const auto [a, b, c] = triangle(index);
        const auto [low, high] = std::minmax({a.*axis, b.*axis, c.*axis});
        const auto last = std::min(static_cast<std::size_t>((high + border_) / tile_side), strips.size() - 1);
        for (auto i = static_cast<std::size_t>(std::max(0.0, low - border_) / tile_side); i <= last; ++i)
            strips[i].push_back(index);
    }

    unsigned char area_of(std::size_t index) const {
        const auto [a, b, c] = triangle(index);
        const mesh_point u{b.x - a.x, b.y - a.y, b.z - a.z};
        const mesh_point v{c.x - a.x, c.y - a.y, c.z - a.z};
        const double up = u.z * v.x - u.x * v.z;
        const double whole = std::hypot(u.y * v.z - u.z * v.y, up, u.x * v.y - u.y * v.x);
        if ((options_.two_sided ? std::abs(up) : up) <= least_upright_ * whole) return RC_NULL_AREA;
        if (options_.kinds.empty()) return 1;
        return static_cast<unsigned char>(std::ranges::find(kinds_, options_.kinds[index]) - kinds_.begin() + 1);
    }

    /// Finds the open space above the ground. The tile's own corner is the origin.
    bool voxelise(int left, int top, const std::vector<std::size_t>& triangles, rcCompactHeightfield& open) {
        const int width = std::min(tile_side, space_.width - left);
        const int depth = std::min(tile_side, space_.depth - top);
        const auto margin = static_cast<float>(border_);
        const float low[]{-margin, 0, -margin};
        const float high[]{static_cast<float>(width) + margin, layer_ * RC_SPAN_MAX_HEIGHT,
                           static_cast<float>(depth) + margin};
        const owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
        if (!solid ||
            !rcCreateHeightfield(&context_, *solid, width + 2 * border_, depth + 2 * border_, low, high, 1, layer_))
            return false;
        for (const std::size_t index : triangles) {
            float at[3][3];
            std::size_t i = 0;
            for (const mesh_point& corner : triangle(index)) {
                at[i][0] = static_cast<float>(corner.x - left);
                at[i][1] = static_cast<float>(corner.y);
                at[i++][2] = static_cast<float>(corner.z - top);
            }
            if (!rcRasterizeTriangle(&context_, at[0], at[1], at[2], area_of(index), *solid, space_.climb))
                return false;
        }
        rcFilterLowHangingWalkableObstacles(&context_, space_.climb, *solid);
        rcFilterLedgeSpans(&context_, space_.height, space_.climb, *solid);
        rcFilterWalkableLowHeightSpans(&context_, space_.height, *solid);
        return rcBuildCompactHeightfield(&context_, space_.height, space_.climb, *solid, open) &&
               (space_.erosion == 0 || rcErodeWalkableArea(&context_, space_.erosion, open));
    }

    bool build_tile(int left, int top, const std::vector<std::size_t>& triangles, surface& out) {
        const owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
        const owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
        const owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
        const owned<rcPolyMeshDetail> heights{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
        if (!open || !contours || !polygons || !heights || !voxelise(left, top, triangles, *open)) return false;
        if (open->spanCount == 0) return true;
        if (!rcBuildDistanceField(&context_, *open) ||
            !rcBuildRegions(&context_, *open, border_, smallest_island, smallest_region) ||
            !rcBuildContours(&context_, *open, wall_error, 0, *contours))
            return false;
        if (contours->nconts == 0) return true;
        if (!rcBuildPolyMesh(&context_, *contours, max_corners, *polygons) ||
            !rcBuildPolyMeshDetail(&context_, *polygons, *open, sample_spacing, layer_, *heights))
            return false;

        const std::size_t first = out.vertices.size();
        for (std::size_t i = 0; i < static_cast<std::size_t>(heights->nmeshes); ++i) copy(*polygons, *heights, i, out);
        // Recast rounds heights up to the top of a voxel, and then adds another.
        for (mesh_point& at : std::span{out.vertices}.subspan(first))
            at = space_.to_level({at.x + left, at.y - 1.5 * layer_, at.z + top});
        return true;
    }

    void copy(const rcPolyMesh& polygons, const rcPolyMeshDetail& heights, std::size_t index, surface& out) const {
        const unsigned short* const corners = polygons.polys + index * 2 * max_corners;
        const unsigned* const part = heights.meshes + 4 * index;
        detail::detailed_polygon polygon{
            {},
            static_cast<std::size_t>(std::find(corners, corners + max_corners, RC_MESH_NULL_IDX) - corners),
            {heights.tris + std::size_t{4} * part[2], std::size_t{4} * part[3]},
            kinds_[polygons.areas[index] - 1U]};
        for (std::size_t i = part[0]; i < part[0] + part[1]; ++i)
            polygon.vertices.emplace_back(heights.verts[3 * i], heights.verts[3 * i + 1], heights.verts[3 * i + 2]);
        detail::append(polygon, out);
    }

    std::span<const mesh_point> vertices_;
    std::span<const int> corners_;
    const level_options& options_;
    voxel_space space_;
    int border_;
    float layer_;
    double least_upright_;
    std::vector<terrain_kind> kinds_;
    rcContext context_{false};
};

}  // namespace

surface walkable_surface(std::span<const mesh_point> vertices, std::span<const int> corners,
                         const level_options& options) {
    surface out;
    const auto space = detail::plan_voxels(vertices, corners, options, out);
    if (!space) return out;
    out.options.ground = options.ground;
    // Each side of a step may be out by the error of its heights.
    out.options.climb = (space->climb + 2) * space->cell_height;
    out.error = level_builder{vertices, corners, options, *space}.build(out);
    return out;
}

}  // namespace lodestar::recast
