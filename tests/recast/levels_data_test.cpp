// Lines across Recast's own sample levels, checked against the levels' triangles.
#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/obj.hpp>
#include <lodestar/recast/navmesh.hpp>

#include <array>
#include <random>

namespace {

double tetrahedron_volume(const ls::mesh_point& a, const ls::mesh_point& b, const ls::mesh_point& c,
                          const ls::mesh_point& d) {
    const std::array u{b.x - a.x, b.y - a.y, b.z - a.z};
    const std::array v{c.x - a.x, c.y - a.y, c.z - a.z};
    return (u[1] * v[2] - u[2] * v[1]) * (d.x - a.x) + (u[2] * v[0] - u[0] * v[2]) * (d.y - a.y) +
           (u[0] * v[1] - u[1] * v[0]) * (d.z - a.z);
}

bool pierces_level(const ls::io::obj_model& level, const ls::mesh_point& from, const ls::mesh_point& to) {
    for (std::size_t i = 0; i < level.corners.size(); i += 3) {
        const ls::mesh_point& a = level.vertices[static_cast<std::size_t>(level.corners[i])];
        const ls::mesh_point& b = level.vertices[static_cast<std::size_t>(level.corners[i + 1])];
        const ls::mesh_point& c = level.vertices[static_cast<std::size_t>(level.corners[i + 2])];
        if (tetrahedron_volume(a, b, c, from) * tetrahedron_volume(a, b, c, to) >= 0) continue;
        const bool side = tetrahedron_volume(from, to, a, b) > 0;
        if ((tetrahedron_volume(from, to, b, c) > 0) == side && (tetrahedron_volume(from, to, c, a) > 0) == side)
            return true;
    }
    return false;
}

ls::mesh_point raised_by(const ls::mesh_point& at, double height) { return {at.x, at.y + height, at.z}; }

}  // namespace

TEST_CASE("lines across real levels stay on the ground and out of the walls") {
    const std::string name = GENERATE("nav_test", "dungeon", "undulating");
    const auto file = test::find_data("meshes/" + name + ".obj");
    if (!file || (test::sanitized && name != "nav_test")) return;
    CAPTURE(name);
    const auto level = ls::io::read_obj(*file);
    REQUIRE(level);
    const auto mesh = ls::recast::from_level(level->vertices, level->corners);
    REQUIRE_FALSE(mesh.error());

    std::vector<ls::mesh_point> middles;
    mesh.each_triangle([&](const std::array<ls::mesh_point, 3>& at, ls::terrain_kind) {
        middles.emplace_back((at[0].x + at[1].x + at[2].x) / 3, (at[0].y + at[1].y + at[2].y) / 3,
                             (at[0].z + at[1].z + at[2].z) / 3);
    });
    std::mt19937 random{1};
    int found = 0;
    for (int trial = 0; trial < 2000 && found < 20; ++trial) {
        const ls::mesh_point from = middles[random() % middles.size()];
        const ls::mesh_point to = middles[random() % middles.size()];
        const auto path = ls::find_path(mesh, from, to, {.radius = 0.3});
        REQUIRE((path || path.status() == ls::status::unreachable || path.status() == ls::status::too_narrow));
        found += path ? 1 : 0;
        for (std::size_t i = 1; path && i < path.size(); ++i) {
            const ls::mesh_point at = path.position(i);
            CAPTURE(trial, at.x, at.y, at.z);
            CHECK_FALSE(pierces_level(*level, raised_by(path.position(i - 1), 1.2), raised_by(at, 1.2)));
            CHECK(pierces_level(*level, raised_by(at, 1.2), raised_by(at, -1.2)));
        }
    }
    CHECK(found == 20);
}
