#include <lodestar/navmesh.hpp>

#include "support/blueprints.hpp"

#include <random>

namespace test::blueprints {
namespace {

ls::navmesh mesh_of(const soup& level, double climb = 0) {
    std::vector<std::vector<std::int64_t>> polygons;
    for (std::size_t i = 0; i < level.ends.size(); ++i)
        polygons.emplace_back(level.corners.data() + (i == 0 ? 0 : level.ends[i - 1]),
                              level.corners.data() + level.ends[i]);
    return ls::navmesh::from_polygons(level.vertices, polygons, {.ground = ls::plane::xy, .climb = climb});
}

std::vector<ls::mesh_point> line_across(const ls::navmesh& mesh, ls::mesh_point from, ls::mesh_point to) {
    const auto path = ls::find_path(mesh, from, to);
    std::vector<ls::mesh_point> points;
    for (std::size_t i = 0; i < path.size(); ++i) points.push_back(path.position(i));
    return points;
}

}  // namespace

TEST_CASE("A path goes over a bridge or under it") {
    soup level = soup{}.slab(0, 0, 2, 10, 0, 0).slab(10, 0, 12, 10, 0, 0).slab(5, 0, 7, 10, 0, 0);
    level.slab(2, 0, 5, 2, 0, 0).slab(2, 4, 4, 6, 0, 3).slab(4, 4, 8, 6, 3, 3).slab(8, 4, 10, 6, 3, 0);
    const auto mesh = mesh_of(level);
    require_points(line_across(mesh, {1, 5, 0}, {11, 5, 0}),
                   {{1, 5, 0}, {2, 5, 0}, {4, 5, 3}, {8, 5, 3}, {10, 5, 0}, {11, 5, 0}});
    require_points(line_across(mesh, {6, 1, 0}, {6, 9, 0}), {{6, 1, 0}, {6, 9, 0}});
    require_points(line_across(mesh, {6, 5, 0}, {6, 4, 3}),
                   {{6, 5, 0}, {5, 2, 0}, {2, 2, 0}, {2, 4, 0}, {4, 4, 3}, {6, 4, 3}});
}

TEST_CASE("A path climbs spiral stairs along their well") {
    const auto points = line_across(mesh_of(spiral_stairs(30, false), 0.25), {1, 0, 0}, {-1, 0, 7.25});
    REQUIRE(points.size() == 2 + 2 * 29);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::size_t tread = i / 2;
        CHECK(points[i].z == 0.25 * static_cast<double>(tread));
        CHECK(std::hypot(points[i].x, points[i].y) == Approx(1));
    }
}

TEST_CASE("Floors that touch at a point do not connect") {
    for (const double height : {0, 1}) {
        const auto mesh = mesh_of(soup{}.slab(0, 0, 2, 2, height, 0).slab(2 - 1e-7, 2 - 1e-7, 4, 4, 0, 0));
        CHECK(ls::find_path(mesh, {1, 1}, {3, 3}).status() == ls::status::unreachable);
    }
}

TEST_CASE("A path along the side of a ramp has the heights of its own floor") {
    for (const double side : {1.0, -1.0}) {
        const auto mesh =
            mesh_of(soup{}.slab(0, -4, 4, 4, 0, 0).slab(4, 0, 8, 4 * side, 0, 2).slab(4, 0, 8, -4 * side, 0, 0));
        require_points(line_across(mesh, {8, 0, 0}, {8, 0, 2}), {{8, 0, 0}, {4, 0, 0}, {8, 0, 2}});
        require_points(line_across(mesh, {8, 0, 2}, {8, 0, 0}), {{8, 0, 2}, {4, 0, 0}, {8, 0, 0}});
    }
}

TEST_CASE("Paths among terraces, ramps and cliffs lie on the ground") {
    struct tile {
        double x, y, left, right;

        double height(double at) const { return std::lerp(left, right, at - x); }
    };
    std::mt19937 random(4);
    const auto roll = [&](unsigned sides) { return static_cast<double>(random() % sides); };
    int found = 0;
    for (int round = 0; round < (test::sanitized ? 8 : 60); ++round) {
        std::vector<tile> tiles;
        soup level;
        for (int y = 0; y < 6; ++y) {
            double left = roll(2);
            for (int x = 0; x < 8; ++x) {
                const double right = roll(3) == 0 ? roll(2) : left;
                if (roll(8) != 0)
                    tiles.push_back({1.0 * x, 1.0 * y, left, right}), level.slab(x, y, x + 1, y + 1, left, right);
                left = right;
            }
        }
        const auto mesh = mesh_of(level, round % 2 * 0.25);
        const auto pick = [&] {
            const tile& on = tiles[random() % tiles.size()];
            return ls::mesh_point{on.x + 0.5, on.y + 0.5, on.height(on.x + 0.5)};
        };
        for (int query = 0; query < 20; ++query) {
            const ls::mesh_point from = pick(), to = pick();
            const auto points = line_across(mesh, from, to);
            if (points.empty()) continue;
            ++found;
            CAPTURE(round, query);
            require_points({points.back()}, {to});
            REQUIRE(ls::is_walkable(mesh, ls::find_path(mesh, from, to)));
            for (std::size_t i = 1; i < points.size(); ++i) {
                const ls::mesh_point a = points[i - 1], b = points[i];
                if (a.x == b.x && a.y == b.y) continue;
                const ls::mesh_point at{std::lerp(a.x, b.x, 0.3), std::lerp(a.y, b.y, 0.3), std::lerp(a.z, b.z, 0.3)};
                REQUIRE(std::any_of(tiles.begin(), tiles.end(), [&](const tile& on) {
                    return std::max(std::abs(at.x - on.x - 0.5), std::abs(at.y - on.y - 0.5)) < 0.50001 &&
                           std::abs(on.height(at.x) - at.z) < 1e-4;
                }));
            }
        }
    }
    CHECK(found > 50);
}

TEST_CASE("A line that passes the top of a ramp's side and goes down it can be walked") {
    for (const double side : {1.0, -1.0}) {
        soup level = soup{}.slab(0, -1, 2, 1, 1, 1).slab(2, 0, 3, side, 1, 1).slab(2, 0, 4, -side, 1, 0);
        const auto mesh = mesh_of(level.slab(4, -1, 6, 1, 0, 0));
        const auto path = ls::find_path(mesh, {1, 0, 1}, {5, 0, 0});
        require_points(line_across(mesh, {1, 0, 1}, {5, 0, 0}), {{1, 0, 1}, {2, 0, 1}, {4, 0, 0}, {5, 0, 0}});
        CHECK(ls::is_walkable(mesh, path));
    }
}

TEST_CASE("Rolling terrain has four walls, and a path across it lies on the ground") {
    const int size = test::sanitized ? 24 : 100;
    const auto height = [](double x, double y) { return std::sin(x / 5) * std::cos(y / 7); };
    soup terrain;
    for (int i = 0; i < size * size; ++i) {
        const auto at = [&](int x, int y) { return ls::mesh_point{x, y, height(x, y)}; };
        const int x = i % size, y = i / size;
        terrain.add({at(x, y), at(x + 1, y), at(x + 1, y + 1)}).add({at(x, y), at(x + 1, y + 1), at(x, y + 1)});
    }
    CHECK(terrain.built().boundaries.size() == 4);
    const auto points = line_across(mesh_of(terrain), {0.5, 2, 0}, {size - 0.25, size - 7.5, 0});
    REQUIRE(points.size() > static_cast<std::size_t>(size));
    for (const ls::mesh_point& at : points) REQUIRE(at.z == Approx(height(at.x, at.y)).margin(0.02));
}

}  // namespace test::blueprints
