#include "support/test.hpp"

#include <lodestar/recast/navmesh.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <vector>

namespace {

/// A tile with one polygon of 10 x 10, which spans its width and has a portal at either end.
struct detour_tile {
    int column = 0;
    unsigned short height = 0;  // in tenths
    unsigned char area = 0;
    unsigned short flags = 1;
    std::vector<float> samples{};
    std::vector<unsigned char> triangles{};
    std::vector<float> jump{};  // It has two ends, the id 77, the area 9 and the flag 4.
    unsigned char jump_is_two_way = 0;
};

class tiled_detour {
public:
    dtNavMesh mesh;

    tiled_detour(std::initializer_list<detour_tile> tiles) {
        const dtNavMeshParams layout{{0, 0, 0}, 10, 20, 8, 8};
        REQUIRE(dtStatusSucceed(mesh.init(&layout)));
        for (const detour_tile& tile : tiles) add(tile);
    }

private:
    void add(const detour_tile& tile) {
        const unsigned short y = tile.height;
        const unsigned short vertices[]{0, y, 0, 0, y, 10, 10, y, 10, 10, y, 0};
        const unsigned short polygon[]{0, 1, 2, 3, 0x8000, 0x800f, 0x8002, 0x800f};
        dtNavMeshCreateParams made{};
        made.verts = vertices, made.vertCount = 4;
        made.polys = polygon, made.polyCount = 1, made.nvp = 4;
        made.polyAreas = &tile.area, made.polyFlags = &tile.flags;
        made.tileX = tile.column;
        made.bmin[0] = static_cast<float>(10 * tile.column);
        made.bmax[0] = made.bmin[0] + 10, made.bmax[1] = made.bmax[2] = 20;
        made.cs = 1, made.ch = 0.1F, made.walkableClimb = 0.5F;

        std::vector<float> samples(12);  // Detour skips the polygon's own corners.
        samples.insert(samples.end(), tile.samples.begin(), tile.samples.end());
        const unsigned part[]{0, static_cast<unsigned>(samples.size() / 3), 0,
                              static_cast<unsigned>(tile.triangles.size() / 4)};
        if (!tile.triangles.empty()) {
            made.detailMeshes = part;
            made.detailVerts = samples.data(), made.detailVertsCount = static_cast<int>(part[1]);
            made.detailTris = tile.triangles.data(), made.detailTriCount = static_cast<int>(part[3]);
        }

        const float radius = 1;
        const unsigned short flags = 4;
        const unsigned char area = 9;
        const unsigned id = 77;
        made.offMeshConCount = tile.jump.empty() ? 0 : 1;
        made.offMeshConVerts = tile.jump.data(), made.offMeshConRad = &radius,
        made.offMeshConDir = &tile.jump_is_two_way;
        made.offMeshConFlags = &flags, made.offMeshConAreas = &area, made.offMeshConUserID = &id;

        unsigned char* data = nullptr;
        int size = 0;
        REQUIRE(dtCreateNavMeshData(&made, &data, &size));
        REQUIRE(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }
};

}  // namespace

TEST_CASE("Detour's tiles join within a climb, and keep their areas and flags") {
    const tiled_detour source{{0}, {.column = 1, .height = 3, .area = 5, .flags = 3}, {2}, {.column = 3, .height = 20}};
    const auto mesh = ls::recast::from_detour(source.mesh);
    REQUIRE_FALSE(mesh.error());
    CHECK(ls::find_path(mesh, {1, 0, 5}, {29, 0, 5}).cost() == Approx(28));
    CHECK(ls::find_path(mesh, {1, 0, 5}, {29, 0, 5}, {.prices = {{5, 3}}}).cost() == Approx(48));
    CHECK(ls::find_path(mesh, {1, 0, 5}, {35, 2, 5}).status() == ls::status::unreachable);
    CHECK(ls::ground_at(mesh, {15, 5}).height == Approx(0.3).margin(1e-5));

    const auto filtered = ls::recast::from_detour(source.mesh, {.exclude_flags = 2});
    CHECK(ls::find_path(filtered, {1, 0, 5}, {29, 0, 5}).status() == ls::status::unreachable);
    CHECK(ls::recast::from_detour(source.mesh, {.include_flags = 8}).error() == ls::errc::no_walkable_ground);
    CHECK(ls::recast::from_detour(dtNavMesh{}).error() == ls::errc::no_walkable_ground);
}

TEST_CASE("Detour's detail triangles give the heights, even if they are faulty") {
    const auto height_with = [](std::vector<float> samples, std::vector<unsigned char> triangles, ls::point at) {
        const tiled_detour source{{.samples = std::move(samples), .triangles = std::move(triangles)}};
        const auto mesh = ls::recast::from_detour(source.mesh);
        CHECK(ls::find_path(mesh, {1, 1}, {9, 9}).cost() == Approx(8 * std::sqrt(2)));
        return ls::ground_at(mesh, at).height;
    };
    CHECK(height_with({5, 2, 5}, {0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0}, {2.5, 5}) == Approx(1));
    // One that stands on an edge, and two that overlap and leave a gap.
    CHECK(height_with({0, 2, 5}, {0, 4, 1, 0, 0, 1, 2, 0, 0, 2, 3, 0}, {0, 5}) == Approx(2));
    CHECK(height_with({5, 2, 5}, {0, 1, 2, 0, 0, 1, 4, 0}, {5, 5}) == Approx(2));
}

TEST_CASE("Detour's off-mesh connections become links") {
    const auto two_way = GENERATE(as<unsigned char>{}, 0, 1);
    // It lands just off the ground, where Detour moves it onto the edge.
    const tiled_detour source{{.jump = {8, 0.2F, 5, 12, 3, 10.5F}, .jump_is_two_way = two_way},
                              {.column = 1, .height = 30}};
    std::vector<unsigned> ids;
    const auto mesh = ls::recast::from_surface(ls::recast::surface_of(source.mesh), [&](const auto& given, auto link) {
        CHECK(link);
        ids.push_back(given.user_id);
    });
    CHECK(ids == std::vector{77U});
    const auto up = ls::find_path(mesh, {1, 0, 5}, {15, 3, 5});
    REQUIRE(up.links().size() == 1);
    CHECK(up[up.links()[0].index + 1].y == Approx(10));
    CHECK(static_cast<bool>(ls::find_path(mesh, {15, 3, 5}, {1, 0, 5})) == (two_way == 1));
    CHECK_FALSE(ls::find_path(mesh, {1, 0, 5}, {15, 3, 5}, {.prices = {{9, ls::wall}}}));
    CHECK_FALSE(ls::find_path(ls::recast::from_detour(source.mesh, {.exclude_flags = 4}), {1, 0, 5}, {15, 3, 5}));

    const tiled_detour unloaded{{.jump = {8, 0, 5, 12, 3, 5}}};
    CHECK(ls::recast::surface_of(unloaded.mesh).connections.empty());
}
