// What the manual promises of meshes, case by case: doors, floors, links, errors, copies and memory.
#include "support/allocations.hpp"
#include "support/mesh_suite.hpp"

#include <limits>

namespace {

std::vector<ls::point> plan_box(double left, double low, double right, double high) {
    return test::points_of(test::box(left, low, right, high));
}

/// 8 x 6, with a wall that leaves a door of 2 at the top.
ls::navmesh walled_yard() { return ls::navmesh::from_outlines({{plan_box(0, 0, 8, 6), {plan_box(3, 0, 5, 4)}}}); }

/// A road along x at height 0, under a bridge along y at height 3. They do not connect.
ls::navmesh road_under_bridge() {
    const std::vector<test::raised> vertices{{0, 4, 0}, {10, 4, 0}, {10, 6, 0}, {0, 6, 0},
                                             {4, 0, 3}, {6, 0, 3},  {6, 10, 3}, {4, 10, 3}};
    return ls::navmesh::from_triangles(vertices, std::vector{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
                                       {.ground = ls::plane::xy});
}

bool is_refused(const ls::mesh_path& path, ls::status status, ls::errc cause) {
    UNSCOPED_INFO(test::status_of(path) << ": " << path.error().message());
    return path.status() == status && path.error() == cause && path.empty();
}

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

TEST_CASE("a disc passes a door exactly as wide as itself, at any slant") {
    // Each door is 5 wide: between two corners, or between a corner and a wall.
    for (const test::spot along : {test::spot{1, 0}, {0.6, 0.8}, {-0.8, 0.6}}) {
        const auto turned = [&](test::ring shape) {
            for (test::spot& at : shape) {
                at = along * at.x + test::spot{-along.y, along.x} * at.y;
                at = {std::round(at.x) / 4, std::round(at.y) / 4};
            }
            return shape;
        };
        for (const test::ring& post :
             {test::box(20, 20, 25, 30), {{20, 20}, {25, 30}, {15, 30}}, test::box(0, 20, 45, 30)}) {
            const test::patch yard{turned(test::box(0, 0, 45, 30)),
                                   {turned({{15, 0}, {25, 0}, {20, 15}}), turned(post)}};
            const auto mesh = ls::navmesh::from_outlines(
                {{test::points_of(yard.outline), {test::points_of(yard.holes[0]), test::points_of(yard.holes[1])}}});
            const test::ground_model ground{{yard}};
            const test::ring ends = turned({{10, 5}, {35, 5}});
            const auto find = [&](double radius) {
                return ls::find_path(mesh, test::point_of(ends[0]), test::point_of(ends[1]), {.radius = radius});
            };
            REQUIRE(test::status_of(find(0.625)) == "found");
            test::mesh_judge{ground, 0.625}.require_shortest(find(0.625), ends[0], ends[1]);
            REQUIRE(test::status_of(find(0.62501)) == "too_narrow");
        }
    }
}

TEST_CASE("a disc that touches a corner may leave it on either side") {
    const auto mesh = ls::navmesh::from_outlines({{plan_box(0, 0, 12, 12), {plan_box(3, 6, 9, 9)}}});
    for (const double x : {3.0, 9.0}) {
        const auto line = ls::find_path(mesh, {x, 5}, {x == 3 ? 2 : 10, 8}, {.radius = 1});
        REQUIRE(line.cost() == Approx(2 + std::numbers::pi / 2).epsilon(0.003));
    }
}

TEST_CASE("an end at a point where areas touch is in both, though no line passes through it") {
    const auto mesh = ls::navmesh::from_outlines({{plan_box(0, 0, 2, 2)}, {plan_box(2, 2, 4, 4)}});
    for (const ls::point inside : {ls::point{1, 1}, {3, 3}})
        REQUIRE((ls::connects(mesh, {2, 2}, inside) && ls::connects(mesh, inside, {2, 2})));
    REQUIRE(!ls::connects(mesh, {1, 1}, {3, 3}));
}

TEST_CASE("an end under a bridge needs a height, and is on the nearest floor") {
    const ls::navmesh mesh = road_under_bridge();
    REQUIRE(is_refused(ls::find_path(mesh, {5, 5}, {1, 5}), ls::status::invalid_start, ls::errc::ambiguous_floor));
    REQUIRE(is_refused(ls::find_path(mesh, {1, 5}, {5, 5}), ls::status::invalid_goal, ls::errc::ambiguous_floor));
    REQUIRE(ls::find_path(mesh, {1, 5}, {9, 5}, {.radius = 1}).cost() == 8);
    REQUIRE(ls::find_path(mesh, {5, 5, 1.4}, {1, 5}).cost() == Approx(4));
    REQUIRE(ls::find_path(mesh, {5, 5, 1.6}, {1, 5}).status() == ls::status::unreachable);
    REQUIRE(ls::ground_at(mesh, {5, 5, 100}).height == 3);
    REQUIRE(ls::ground_at(mesh, {5, 5, -100}).height == 0);
    REQUIRE(ls::ground_at(mesh, {5, 5}).error == ls::errc::ambiguous_floor);
    REQUIRE(ls::nearest_point(mesh, {6.5, 6.25, 3}, 5).height == 3);
    REQUIRE(!ls::raycast(mesh, {1, 5, 0}, {9, 5, 0}).blocked);
    REQUIRE(ls::raycast(mesh, {5, 5, 3}, {9, 5, 3}).spot.position.x == Approx(6));
}

TEST_CASE("an obstacle between two heights spares other floors") {
    ls::navmesh mesh = road_under_bridge();
    const auto open_floors = [&] {
        return (ls::connects(mesh, {1, 5}, {9, 5}) ? 1 : 0) + (ls::connects(mesh, {5, 1}, {5, 9}) ? 2 : 0);
    };
    const auto on_road = mesh.add_obstacle(plan_box(3, 3, 7, 7), -1, 1);
    REQUIRE(open_floors() == 2);
    const auto on_both = mesh.add_obstacle(plan_box(3, 3, 7, 7));
    REQUIRE(open_floors() == 0);
    REQUIRE(!mesh.remove_obstacle(on_road));
    REQUIRE(mesh.add_obstacle(plan_box(3, 3, 7, 7), 2, 4));
    REQUIRE(mesh.add_obstacle(plan_box(3, 3, 7, 7), 1, 2));
    REQUIRE(!mesh.remove_obstacle(on_both));
    REQUIRE(open_floors() == 1);
}

TEST_CASE("a link is priced by its kind, and is out of use while an end is covered") {
    ls::navmesh mesh = road_under_bridge();
    ls::link_options options;
    options.cost = 2;
    options.kind = 5;
    const auto ladder = mesh.add_link({5, 5, 0}, {5, 5, 3}, options);
    const auto up = ls::find_path(mesh, {1, 5}, {5, 9});
    REQUIRE((up.cost() == Approx(10) && up.links().size() == 1 && up.links()[0].link == ladder));
    REQUIRE((up.height(up.links()[0].index) == 0 && up.height(up.links()[0].index + 1) == 3));
    REQUIRE(ls::find_path(mesh, {1, 5}, {5, 9}, {.prices = {{5, 3}}}).cost() == Approx(14));
    REQUIRE(!ls::connects(mesh, {1, 5}, {5, 9}, {.prices = {{5, ls::wall}}}));

    const auto crate = mesh.add_obstacle(plan_box(4.5, 4.5, 5.5, 5.5), 2, 4);
    REQUIRE((!ls::connects(mesh, {1, 5}, {5, 9}) && !ls::is_walkable(mesh, up)));
    REQUIRE(!mesh.remove_obstacle(crate));
    REQUIRE((ls::connects(mesh, {1, 5}, {5, 9}) && ls::is_walkable(mesh, up)));
    REQUIRE(!mesh.remove_link(ladder));
    REQUIRE((!ls::connects(mesh, {1, 5}, {5, 9}) && !ls::is_walkable(mesh, up)));
    REQUIRE(mesh.remove_link(ladder) == ls::errc::unknown_handle);
}

TEST_CASE("a bad query on a mesh names its cause") {
    using enum ls::status;
    const ls::navmesh mesh = walled_yard();
    const auto with = [&](const ls::mesh_options& options) { return ls::find_path(mesh, {1, 1}, {7, 1}, options); };
    REQUIRE(is_refused(ls::find_path(mesh, {4, 1}, {7, 1}), invalid_start, ls::errc::off_mesh));
    REQUIRE(is_refused(ls::find_path(mesh, {1, 1}, {1e300, -1e300}), invalid_goal, ls::errc::off_mesh));
    REQUIRE(is_refused(ls::find_path(mesh, {no_number, 1}, {7, 1}), invalid_start, ls::errc::bad_position));
    REQUIRE(is_refused(ls::find_path(mesh, {1, 1}, {7, test::no_way}), invalid_goal, ls::errc::bad_position));
    const std::vector<ls::point> none;
    REQUIRE(is_refused(ls::find_path(mesh, ls::point{1, 1}, ls::any_of(none)), invalid_goal, ls::errc::empty_set));
    for (const double bad : {-1.0, no_number}) {
        REQUIRE(is_refused(with({.radius = bad}), invalid_option, ls::errc::bad_radius));
        REQUIRE(is_refused(with({.snap_within = bad}), invalid_option, ls::errc::bad_radius));
        REQUIRE(is_refused(with({.max_cost = bad}), invalid_option, ls::errc::bad_limit));
    }
    REQUIRE(is_refused(with({.prices = {{64, 1}}}), invalid_option, ls::errc::bad_kind));
    REQUIRE(is_refused(with({.prices = {{0, -1}}}), invalid_option, ls::errc::negative_cost));
    REQUIRE(!with({.radius = 1e300}));
    REQUIRE(with({.cancel = [] { return false; }}));

    const auto broken = ls::navmesh::from_outlines({{plan_box(0, 0, 8, 6)}, {plan_box(0, 0, no_number, 6)}});
    REQUIRE((broken.error() == ls::errc::bad_position && broken.error_polygon() == 1U));
    REQUIRE(is_refused(ls::find_path(broken, {1, 1}, {7, 1}), invalid_map, ls::errc::bad_position));
    REQUIRE((!ls::ground_at(broken, {1, 1}) && !ls::slide(broken, {1, 1}, {2, 2}) &&
             !ls::nearest_point(broken, {1, 1}, 9)));
    REQUIRE((!ls::slide(mesh, {1, 1}, {no_number, 2}) && !ls::raycast(mesh, {4, 1}, {1, 1}).spot));
    REQUIRE((!ls::nearest_point(mesh, {1, 1}, no_number) && !ls::random_point(mesh, {1, 1}, -1, 0)));
}

TEST_CASE("a long search on a mesh can be cancelled") {
    const auto pillars =
        ls::grid::from_function(120, 120, [](ls::cell c) { return c.x == 110 ? c.y > 117 : c.x % 3 + c.y % 3 != 4; });
    const auto mesh = ls::navmesh::from_grid(pillars);
    REQUIRE(ls::find_path(mesh, {0, 0}, {118, 0}, {.cancel = [] { return true; }}).status() == ls::status::cancelled);
}

TEST_CASE("a refused edit names its cause and leaves the mesh as it was") {
    ls::navmesh mesh = walled_yard();
    const auto before = ls::find_path(mesh, {1, 1}, {7, 1});
    const auto cause = [&](const std::vector<ls::point>& outline) { return mesh.add_obstacle(outline).error().code(); };
    REQUIRE(cause({}) == ls::errc::degenerate_polygon);
    REQUIRE(cause({{2, 0}, {2, 3}, {2, 6}}) == ls::errc::degenerate_polygon);
    REQUIRE(cause({{0, 2}, {8, 6}, {8, 2}, {0, 5}}) == ls::errc::self_crossing);
    REQUIRE(cause({{0, 2}, {8, 6}, {no_number, 2}}) == ls::errc::bad_position);
    REQUIRE(cause({{0, 2}, {8, 6}, {2e9, 2}}) == ls::errc::out_of_range);
    REQUIRE(!mesh.add_obstacle(plan_box(0, 2, 8, 3), no_number, 1));
    REQUIRE(mesh.add_link({1, 1}, {4, 1}).error() == ls::errc::off_mesh);
    REQUIRE(mesh.add_link({1, 1}, {7, 1}, {.cost = -1}).error() == ls::errc::negative_cost);
    REQUIRE(mesh.add_link({1, 1}, {7, 1}, {.kind = 64}).error() == ls::errc::bad_kind);
    REQUIRE(mesh.remove_obstacle({}) == ls::errc::unknown_handle);
    REQUIRE((ls::find_path(mesh, {1, 1}, {7, 1}) == before));

    const auto first = mesh.add_obstacle(plan_box(0, 2, 8, 3));
    REQUIRE(!mesh.remove_obstacle(first));
    REQUIRE(mesh.add_obstacle(plan_box(-1e7, 2, 1e7, 3)));
    REQUIRE(mesh.remove_obstacle(first) == ls::errc::unknown_handle);
    REQUIRE(!ls::connects(mesh, {1, 1}, {7, 1}));
}

TEST_CASE("a mesh gives the same line at any size and place within its limits") {
    const double plain = ls::find_path(walled_yard(), {1, 1}, {7, 1}, {.radius = 0.5}).cost();
    for (const auto& [scale, shift] : {std::pair{1e-3, 0.0}, {5e5, -9e8}, {1.0, 9.9e8}}) {
        const auto place = [by = scale, to = shift](double x, double y) { return ls::point{x * by + to, y * by - to}; };
        const auto mesh = ls::navmesh::from_outlines({{{place(0, 0), place(3, 0), place(3, 4), place(5, 4), place(5, 0),
                                                        place(8, 0), place(8, 6), place(0, 6)}}});
        const auto line = ls::find_path(mesh, place(1, 1), place(7, 1), {.radius = scale / 2});
        REQUIRE(line.cost() == Approx(plain * scale).epsilon(1e-5));
    }
}

TEST_CASE("copies of a mesh are edited apart, and a pathfinder follows an assignment") {
    ls::navmesh mesh = walled_yard();
    const auto door = mesh.add_obstacle(plan_box(3, 4, 5, 6));
    ls::navmesh copy = mesh;
    REQUIRE(!copy.remove_obstacle(door));
    ls::pathfinder finder{mesh};
    REQUIRE((!finder.find({1, 1}, {7, 1}) && ls::connects(copy, {1, 1}, {7, 1})));

    finder.start({1, 1}, {7, 1});
    mesh = copy;
    while (finder.advance(1) == ls::status::in_progress) {
    }
    ls::mesh_path path;
    REQUIRE(finder.take(path) == ls::status::found);

    mesh = road_under_bridge();
    REQUIRE(finder.find({1, 5}, {9, 5}).cost() == 8);
    const ls::navmesh moved = std::move(copy);
    REQUIRE((ls::find_path(moved, {1, 1}, {7, 1}) == path));
    // NOLINTNEXTLINE(bugprone-use-after-move): a mesh that was moved from is empty, and safe to use.
    REQUIRE((!ls::find_path(copy, {1, 1}, {7, 1}) && copy.remove_obstacle(door) == ls::errc::unknown_handle));

    {
        const ls::navmesh brief = walled_yard();
        finder.rebind(brief);
    }
    REQUIRE(is_refused(finder.find({1, 1}, {7, 1}), ls::status::invalid_map, ls::errc::no_map));
}

TEST_CASE("a warm pathfinder on a mesh allocates nothing") {
    for (int seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        test::mesh_trial trial{seed, 50, seed % 2 == 0};
        const std::vector ends{trial.any_ends(), trial.any_ends(), trial.any_ends()};
        ls::pathfinder finder{trial.twin.mesh};
        ls::mesh_path path;
        const auto ask = [&] {
            for (const test::stretch& each : ends) {
                for (const bool shortest : {true, false})
                    finder.find(test::point_of(each.from), test::point_of(each.to), path,
                                {.radius = trial.radius, .shortest = shortest});
            }
        };
        ask();
        ask();
        REQUIRE(test::bytes_allocated_by(ask) == 0);
    }
}

TEST_CASE("a line goes into a dead end for its link") {
    auto mesh = ls::navmesh::from_grid(
        ls::grid::from_ascii({".......#..", ".#.....#..", ".......#..", "#####.####", "#####..###"}));
    REQUIRE(mesh.add_link({6.2, 4.2}, {9, 0}, {.cost = 1}));
    REQUIRE(ls::find_path(mesh, {0, 0}, {9, 2}).status() == ls::status::found);
}

TEST_CASE("a line goes into a dead end for its cheap ground") {
    const auto alcove = ls::grid::from_function(20, 8, [](ls::cell c) {
        if (c.y < 2) return c.x < 2 || c.x > 17 ? ls::wall : c.y == 0 ? 1.0 : 5.0;
        return c.y > 3 && c.y < 7 && c.x > 0 && c.x < 19 ? ls::wall : 5.0;
    });
    REQUIRE(ls::find_path(ls::navmesh::from_grid(alcove), {0, 2}, {19, 2}).cost() < 60);
}
