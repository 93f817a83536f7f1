#include <lodestar/navmesh.hpp>
#include <lodestar/shape/follower.hpp>

#include "support/blueprints.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace test::blueprints {
namespace {

ls::navmesh raised_mesh(const soup& level, double climb = 0) {
    return ls::detail::mesh_access::build(level.built({.climb = climb}));
}

ls::navmesh bare_room(double width, double depth) {
    return ls::navmesh::from_outlines({{rectangle(0, 0, width, depth)}});
}

/// The ground is 20 across, with a pyramid 1 high between 6 and 14.
ls::navmesh mound() {
    soup level;
    const auto at = [](int x, int y) {
        return ls::mesh_point{x, y, std::max(0.0, 1 - std::max(std::abs(x - 10), std::abs(y - 10)) / 4.0)};
    };
    for (int y = 0; y < 20; y += 2) {
        for (int x = 0; x < 20; x += 2)
            level.add({at(x, y), at(x + 2, y), at(x + 2, y + 2)}).add({at(x, y), at(x + 2, y + 2), at(x, y + 2)});
    }
    return raised_mesh(level);
}

/// Compares what edits have kept up about each corner with what going round it finds.
void require_true_fans(const ls::navmesh& mesh) {
    const exact::walk_faces& faces = ls::detail::mesh_access::plan(mesh).faces();
    int wrong = 0;
    for (ls::node_id edge = 0; exact::face_of(edge) < faces.size(); ++edge) {
        if ((edge & 3) == 3 || !faces.face(exact::face_of(edge)).is_open) continue;
        const auto found =
            faces.fan_of(edge, [&](ls::node_id each) { return (faces[each].across & exact::wall_bit) != 0; });
        const bool is_reflex = found && faces.is_reflex(*found);
        wrong += is_reflex != ((faces[edge].vertex & exact::reflex_bit) != 0);
        if (!is_reflex) continue;
        const exact::fan& kept = faces.reflex_fan(faces[edge].vertex);
        wrong += kept.first != found->first || kept.last != found->last || kept.first_edge != found->first_edge ||
                 kept.last_edge != found->last_edge;
    }
    REQUIRE(wrong == 0);
}

}  // namespace

TEST_CASE("An obstacle with heights carves only the ground that reaches them") {
    ls::navmesh mesh = mound();
    const auto above = mesh.add_obstacle(rectangle(7, 7, 13, 13), 1.1, 3);
    CHECK(ls::ground_at(mesh, {10, 10}).height == Approx(1));
    const auto cap = mesh.add_obstacle(rectangle(8, 8, 12, 12), 0.9, 3);
    CHECK(ls::ground_at(mesh, {10, 10}).error == ls::errc::off_mesh);
    CHECK(ls::find_path(mesh, {2, 10}, {18, 10}).cost() == Approx(std::hypot(8, 0.4) + 0.4 + std::hypot(7.6, 0.4)));
    mesh.remove_obstacle(cap), mesh.remove_obstacle(above);
    CHECK(ls::find_path(mesh, {2, 10}, {18, 10}).cost() == Approx(16));
}

TEST_CASE("An obstacle above a slope leaves it, though the slope rises higher elsewhere") {
    ls::navmesh mesh = raised_mesh(soup{}.slab(0, 0, 20, 4, 0, 10));
    for (int i = 0; i < 3; ++i) mesh.add_obstacle(rectangle(2 + i, -1, 8 + i, 5), 6, 8);
    CHECK(ls::find_path(mesh, {1, 2}, {19, 2}).cost() == Approx(18));
    mesh.add_obstacle(rectangle(5, -1, 6, 5), 2, 4);
    CHECK_FALSE(ls::connects(mesh, {1, 2}, {19, 2}));
    CHECK(ls::connects(mesh, {6.5, 2}, {19, 2}));
}

TEST_CASE("Obstacles with heights close just the ground that is at those heights, on hills and stairs") {
    struct block {
        double left, low, right, high, bottom, top;
    };
    for (unsigned seed = 0; seed < (test::sanitized ? 4U : 40U); ++seed) {
        CAPTURE(seed);
        std::mt19937 random{seed};
        const auto any = [&](double most) { return static_cast<double>(random() % 10'000) * most / 10'000; };
        const bool has_stairs = seed % 2 == 1;
        const double relief = seed % 4 < 2 ? 2 : 0.02;
        std::array<std::array<double, 6>, 6> hills{};
        for (auto& row : hills) std::generate(row.begin(), row.end(), [&] { return any(relief); });
        soup level;
        for (std::size_t y = 0; y < 5; ++y) {
            for (std::size_t x = 0; x < 5; ++x) {
                const auto at = [&](std::size_t right, std::size_t up) {
                    return ls::mesh_point{4 * (x + right), 4 * (y + up),
                                          has_stairs ? hills[y][x] : hills[y + up][x + right]};
                };
                level.add({at(0, 0), at(1, 0), at(1, 1)}).add({at(0, 0), at(1, 1), at(0, 1)});
            }
        }
        const ls::navmesh whole = raised_mesh(level, has_stairs ? 3 : 0);
        ls::navmesh mesh = whole;
        std::vector<block> blocks;
        std::vector<ls::obstacle_handle> handles;
        for (int i = 0; i < 3; ++i) {
            const double bottom = any(relief) - relief / 4;
            const block& own = blocks.emplace_back(
                block{any(12) - 2, any(12) - 2, 11 + any(12), 11 + any(12), bottom, bottom + any(relief / 2)});
            handles.push_back(
                mesh.add_obstacle(rectangle(own.left, own.low, own.right, own.high), own.bottom, own.top));
        }
        const auto is_closed = [&](ls::point at, double slack) {
            const double height = ls::ground_at(whole, at).height;
            return std::any_of(blocks.begin(), blocks.end(), [&](const block& own) {
                return std::max({own.left - at.x, at.x - own.right, own.low - at.y, at.y - own.high,
                                 own.bottom - height, height - own.top}) < slack;
            });
        };
        require_true_fans(mesh);
        const ls::navmesh loaded = ls::navmesh::load(mesh.save());
        int wrong = 0;
        for (int i = 0; i < 400; ++i) {
            const ls::point at{0.001 + any(19.9), 0.001 + any(19.9)};
            if (is_closed(at, 1e-4) != is_closed(at, -1e-4)) continue;
            wrong += !ls::ground_at(mesh, at) != is_closed(at, 0) || !ls::ground_at(loaded, at) != is_closed(at, 0);
        }
        REQUIRE(wrong == 0);
        for (int i = 0; i < 10; ++i) {
            const auto line = ls::find_path(mesh, {any(20), any(20)}, {any(20), any(20)});
            for (std::size_t n = 1; n < line.size(); ++n) {
                // A line may run along the edge of a step, so one side of it or the other must be open.
                const ls::point middle = (line[n - 1] + line[n]) * 0.5;
                const auto closed_at = [&](double x, double y) { return is_closed(middle + ls::point{x, y}, -1e-4); };
                REQUIRE(!(closed_at(1e-3, 1e-3) && closed_at(-1e-3, 1e-3) && closed_at(1e-3, -1e-3) &&
                          closed_at(-1e-3, -1e-3)));
            }
        }
        for (const ls::obstacle_handle each : handles) REQUIRE(!mesh.remove_obstacle(each));
        int triangles = 0;
        mesh.each_triangle([&](const auto& /*corners*/, auto /*kind*/) { ++triangles; });
        whole.each_triangle([&](const auto& /*corners*/, auto /*kind*/) { --triangles; });
        REQUIRE(triangles == 0);
    }
}

TEST_CASE("An obstacle that only touches a ridge leaves no sliver of wall on it") {
    ls::navmesh mesh = raised_mesh(soup{}.slab(0, 0, 10, 4, 0, 3).slab(10, 0, 20, 4, 3, 0));
    mesh.add_obstacle(rectangle(5, -1, 15, 5), 3, 10);
    CHECK(ls::find_path(mesh, {1, 2}, {19, 2}, {.radius = 0.4}).cost() == Approx(18));
    mesh.add_obstacle(rectangle(5, -1, 15, 5), 2.7, 10);
    CHECK(ls::find_path(mesh, {1, 2}, {19, 2}, {.closest = true}).cost() == Approx(8).margin(1e-3));
}

TEST_CASE("An end inside an obstacle stays on its own storey") {
    ls::navmesh mesh = raised_mesh(soup{}.slab(0, 0, 20, 20, 0, 0).slab(0, 0, 20, 20, 3, 3));
    mesh.add_link({1, 1, 0}, {1, 1, 3});
    mesh.add_obstacle(rectangle(4, 2, 16, 18), 2.5, 5);
    CHECK(ls::ground_at(mesh, {9, 10, 3}).error == ls::errc::off_mesh);
    CHECK(ls::ground_at(mesh, {9, 10}).error == ls::errc::ambiguous_floor);
    CHECK(ls::ground_at(mesh, {9, 10, 1}).position == ls::mesh_point{9, 10, 0});
    CHECK(ls::find_path(mesh, {9, 10, 3}, {1, 10, 3}).status() == ls::status::invalid_start);
    CHECK_FALSE(ls::find_path(mesh, {1, 10, 3}, {9, 10, 3}, {.snap_within = 4}));
    for (const ls::mesh_options& options : {ls::mesh_options{.snap_within = 6}, {.closest = true}}) {
        const auto path = ls::find_path(mesh, {1, 10, 3}, {9, 10, 3}, options);
        REQUIRE(path.size() == 2);
        CHECK(path[1].x == Approx(4));
        CHECK(path.height(1) == 3);
    }
    CHECK(mesh.add_link({9, 10, 3}, {1, 1, 0}).error() == ls::errc::under_obstacle);
}

TEST_CASE("A follower has the height of the ground on both sides of a step or a ladder") {
    const ls::follower stairs{std::vector<ls::mesh_point>{{0, 0, 0}, {1, 0, 0}, {1, 0, 3}, {2, 0, 3}, {2, 0, 5}},
                              ls::plane::xy};
    for (const auto& [distance, height] : {std::pair{0.0, 0.0}, {0.9, 0}, {1.1, 3}, {1.9, 3}, {2, 5}})
        CHECK(stairs.at(distance).height == height);
    const ls::follower ladder{std::vector<ls::mesh_point>{{0, 0, 0}, {0, 0, 3}}, ls::plane::xy};
    CHECK(ladder.at(0).height == 0);
    CHECK(ladder.at(1).height == 3);
}

TEST_CASE("Edits keep the corners of a mesh true, however far off they are") {
    std::mt19937 random{1};
    const auto any = [&](unsigned most) { return static_cast<double>(random() % (most * 8)) / 8; };
    ls::navmesh flat = ls::navmesh::from_outlines({{rectangle(0, 0, 20, 20), {{{5, 5}, {15, 7}, {9, 11}}}}});
    ls::navmesh hill = mound();
    for (ls::navmesh* mesh : {&flat, &hill}) {
        std::vector<ls::obstacle_handle> handles(12);
        for (int edit = 0; edit < (sanitized ? 40 : 400); ++edit) {
            ls::obstacle_handle& handle = handles[random() % handles.size()];
            mesh->remove_obstacle(handle);
            require_true_fans(*mesh);
            const ls::point at{any(20), any(20)};
            handle = mesh->add_obstacle({at, {at.x + 1 + any(5), at.y + any(1)}, {at.x, at.y + 1 + any(5)}},
                                        mesh == &flat ? 0 : any(1), 2);
            require_true_fans(*mesh);
        }
    }
}

TEST_CASE("A long row of posts gets no landmarks, which would take quadratic time to measure") {
    ls::mesh_region yard{rectangle(0, 0, 620, 100)};
    for (int i = 0; i < 600; ++i) yard.holes.push_back(rectangle(10 + i, 50, 10.5 + i, 50.5));
    const auto mesh = ls::navmesh::from_outlines({yard});
    CHECK(ls::detail::mesh_access::plan(mesh).landmarks().empty());
    CHECK(ls::find_path(mesh, {300.75, 45}, {300.75, 55}).cost() == 10);
}

TEST_CASE("A spot on a wall is still on the mesh after it has been kept in floats") {
    for (const double from : {100.0, 1000.0, 10000.0}) {
        const auto mesh =
            ls::navmesh::from_outlines({{{{from, from}, {from + 90, from + 13}, {from + 17, from + 81}}}});
        for (int i = 0; i < 50; ++i) {
            const auto at =
                ls::nearest_point(mesh, {from + 30 + 70 * std::cos(i), from + 30 + 70 * std::sin(i)}).position;
            CHECK(ls::connects(mesh, {static_cast<float>(at.x), static_cast<float>(at.y)}, {from + 30, from + 30}));
        }
        CHECK_FALSE(ls::ground_at(mesh, {from - 0.01, from}));
    }
}

TEST_CASE("A small disc passes a door in the largest mesh") {
    const auto mesh = ls::navmesh::from_outlines(
        {{rectangle(0, 0, 3.9e6, 3.9e6), {rectangle(4, -1, 5, 3), rectangle(4, 3.75, 5, 3.9e6 + 1)}}});
    CHECK(ls::connects(mesh, {2, 2}, {8, 2}, {.radius = 0.01}));
    CHECK(ls::connects(mesh, {2, 2}, {8, 2}, {.radius = 0.375}));
    CHECK_FALSE(ls::connects(mesh, {2, 2}, {8, 2}, {.radius = 0.45}));
}

TEST_CASE("A handle from another mesh is refused") {
    ls::navmesh mesh = bare_room(8, 8);
    const auto crate = mesh.add_obstacle(rectangle(1, 1, 2, 2));
    const auto jump = mesh.add_link({5, 5}, {6, 6});
    for (const auto& [width, right] : {std::pair{8.0, 3.0}, {9, 2}}) {
        mesh = bare_room(width, 8);
        mesh.add_obstacle(rectangle(1, 1, right, 2)), mesh.add_link({5, 5}, {6, 6});
        CHECK(mesh.remove_obstacle(crate) == ls::errc::unknown_handle);
        CHECK(mesh.remove_link(jump) == ls::errc::unknown_handle);
    }
}

TEST_CASE("Very distant goals and obstacles keep their directions") {
    ls::navmesh mesh = bare_room(10, 10);
    for (const double x : {1e9, 1e12, 3e38, 1e300})
        CHECK(ls::raycast(mesh, {1, 1}, {x, x / 10}).spot.position.y == Approx(1.9));
    for (const double rise : {0.0, 1e9 - 4}) {
        const auto fence = mesh.add_obstacle({{-1e9, 2 - rise}, {1e9, 2 + rise}, {1e9, 3 + rise}, {-1e9, 3 - rise}});
        CHECK(ls::raycast(mesh, {1, 1}, {1, 9}).spot.position.y == Approx(2 + rise / 1e9));
        CHECK_FALSE(mesh.remove_obstacle(fence));
    }
}

TEST_CASE("A mesh's errors name their causes") {
    CHECK(ls::navmesh::from_outlines({}).error() == ls::errc::no_polygons);
    CHECK(ls::find_path(bare_room(8, 8), {1, 1, 1}, {2, 2}).error() == ls::errc::flat_mesh);
    CHECK(soup{}.add({{0, 0, 0}, {8, 0, 0}, {8, 0, 8}}).built().fault == ls::errc::all_upright);
}

}  // namespace test::blueprints
