#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/obj.hpp>
#include <lodestar/recast/navmesh.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace {

/// A level of quadrilaterals, with y up.
struct quad_level : ls::io::obj_model {
    quad_level& add(const std::array<ls::mesh_point, 4>& quad) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) corners.push_back(static_cast<int>(vertices.size()) + corner);
        vertices.insert(vertices.end(), quad.begin(), quad.end());
        return *this;
    }

    /// Adds a strip from z = 0 to 6, whose height goes from one value to another along x.
    quad_level& strip(double from, double to, double first = 0, double last = 0) {
        return add({{{from, first, 0}, {from, first, 6}, {to, last, 6}, {to, last, 0}}});
    }

    quad_level& wall(ls::point from, ls::point to, double height = 3) {
        return add({{{from.x, 0, from.y}, {to.x, 0, to.y}, {to.x, height, to.y}, {from.x, height, from.y}}});
    }

    ls::navmesh mesh(const ls::recast::level_options& options = {}) const {
        return ls::recast::from_level(vertices, corners, options);
    }
};

}  // namespace

TEST_CASE("a level has a floor under its bridge and one on it, whichever way is up") {
    auto model = *ls::io::read_obj(test::fixture("levels/bridge.obj"));
    const ls::plane ground = GENERATE(ls::plane::xz, ls::plane::xy);
    const double away = ground == ls::plane::xy ? 5e6 : 0;
    const auto placed = [&](ls::mesh_point at) {
        return ground == ls::plane::xz ? at : ls::mesh_point{at.x + away, -at.z, at.y};
    };
    for (ls::mesh_point& at : model.vertices) at = placed(at);
    const auto mesh = ls::recast::from_level(model.vertices, model.corners, {.ground = ground});
    REQUIRE_FALSE(mesh.error());

    const auto under = ls::find_path(mesh, placed({15, 0, 6}), placed({15, 0, 1.5}));
    CHECK(under.cost() == Approx(4.5));
    CHECK(under.height(0) == Approx(0).margin(0.01));
    const auto over = ls::find_path(mesh, placed({15, 0, 6}), placed({15, 3, 1.5}), {.radius = 0.3});
    REQUIRE(over);
    CHECK(over.cost() > 23);
    CHECK(over.height(over.size() - 1) == Approx(3).margin(0.07));
}

TEST_CASE("an agent's climb, slope and height decide where it walks") {
    const auto crosses = [](const quad_level& level, double end, const ls::recast::level_options& agent) {
        const auto path = ls::find_path(level.mesh(agent), {1, 0, 3}, {9, end, 3});
        REQUIRE_FALSE(path.error());
        return static_cast<bool>(path);
    };
    const auto step = quad_level{}.strip(0, 5).wall({5, 0}, {5, 6}, 0.6).strip(5, 10, 0.6, 0.6);
    CHECK(crosses(step, 0.6, {.agent_climb = 0.7}));
    CHECK_FALSE(crosses(step, 0.6, {.agent_climb = 0.5}));

    const auto ramp = quad_level{}.strip(0, 3).strip(3, 7, 0, 3).strip(7, 10, 3, 3);  // 37 degrees
    CHECK(crosses(ramp, 3, {.agent_slope = 40}));
    CHECK(crosses(ramp, 3, {.agent_climb = 0.2, .agent_slope = 40}));
    CHECK_FALSE(crosses(ramp, 3, {.agent_slope = 35}));

    const auto beam = quad_level{}.strip(0, 10).strip(4, 6, 1.5, 1.5);
    CHECK(crosses(beam, 0, {.agent_height = 1.3}));
    CHECK_FALSE(crosses(beam, 0, {.agent_height = 1.7}));
}

TEST_CASE("one mesh of a level serves every radius, unless it is eroded") {
    const auto door = quad_level{}.strip(0, 10).wall({5, 0}, {5, 2}).wall({5, 4}, {5, 6});
    const auto mesh = door.mesh();
    CHECK(ls::find_path(mesh, {2, 0, 3}, {8, 0, 3}, {.radius = 0.8}));
    CHECK(ls::find_path(mesh, {2, 0, 3}, {8, 0, 3}, {.radius = 1.2}).status() == ls::status::too_narrow);
    CHECK(ls::find_path(door.mesh({.erosion = 1.2}), {2, 0, 3}, {8, 0, 3}).status() == ls::status::unreachable);
}

TEST_CASE("no line passes through a wall with no thickness, at any angle") {
    for (int degrees = 0; degrees < 180; degrees += test::sanitized ? 41 : 3) {
        CAPTURE(degrees);
        const ls::point along{std::cos(degrees * 0.0174533), std::sin(degrees * 0.0174533)};
        const ls::point middle{3.03, 3.01};
        const auto mesh = quad_level{}.strip(0, 6).wall(middle - along * 2, middle + along * 2).mesh();
        for (const double share : {-1.0, -0.3, 0.4, 1.0}) {
            const ls::point aside{-along.y * 0.4, along.x * 0.4};
            const auto path = ls::find_path(mesh, middle + along * share + aside, middle + along * share - aside);
            REQUIRE(path);
            CHECK(path.cost() > 1.7);
        }
    }
}

TEST_CASE("a level that spans several of Recast's tiles is one mesh, with its kinds") {
    const auto mesh = quad_level{}.strip(0, 40).strip(40, 80, 0, 8).mesh({.kinds = {0, 0, 63, 63}});
    CHECK(ls::find_path(mesh, {1, 0, 1}, {79, 8, 5}).cost() == Approx(std::hypot(78, 4)));
    CHECK(ls::ground_at(mesh, {20, 3}).kind == 0);
    CHECK(ls::ground_at(mesh, {70, 3}).kind == 63);
    CHECK(ls::ground_at(mesh, {70, 3}).height == Approx(6).margin(0.15));
}

TEST_CASE("a level that cannot be built is refused with the cause") {
    const auto floor = quad_level{}.strip(0, 5);
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(floor.mesh({.ground = ls::plane::unnamed}).error() == ls::errc::no_ground_plane);
    CHECK(floor.mesh({.ground = ls::plane::xy}).error() == ls::errc::no_walkable_ground);
    CHECK(floor.mesh({.agent_height = 0}).error() == ls::errc::bad_agent);
    CHECK(floor.mesh({.agent_climb = nan}).error() == ls::errc::bad_agent);
    CHECK(floor.mesh({.agent_slope = 90}).error() == ls::errc::bad_agent);
    CHECK(floor.mesh({.erosion = -1}).error() == ls::errc::bad_radius);
    CHECK(floor.mesh({.kinds = {1}}).error() == ls::errc::wrong_kind_count);
    CHECK(floor.mesh({.kinds = {1, 64}}).error() == ls::errc::bad_kind);
    CHECK(floor.mesh({.cell_size = 0}).error() == ls::errc::bad_cell_size);
    CHECK(floor.mesh({.cell_size = 1e-5}).error() == ls::errc::too_many_voxels);
    CHECK(floor.mesh({.max_columns = 100}).error() == ls::errc::too_many_voxels);
    CHECK(quad_level{}.strip(-1e308, 1e308).mesh().error() == ls::errc::too_many_voxels);
    CHECK(quad_level{}.strip(0, 5, 0, 1e6).mesh().error() == ls::errc::too_many_voxels);
    CHECK(quad_level{}.mesh().error() == ls::errc::no_walkable_ground);

    const auto upside_down = quad_level{}.strip(5, 0);
    CHECK(upside_down.mesh().error() == ls::errc::no_walkable_ground);
    CHECK_FALSE(upside_down.mesh({.two_sided = true}).error());

    const auto broken = quad_level{floor}.strip(5, nan).mesh();
    CHECK((broken.error() == ls::errc::bad_position && broken.error_polygon() == 2));
    const auto stray = ls::recast::from_level(floor.vertices, std::vector<long long>{0, 1, 2, 0, 1, (1LL << 32) + 2});
    CHECK((stray.error() == ls::errc::bad_index && stray.error_polygon() == 1));
}
