// Queries of a mesh that are easy to get wrong: under constant edits, cut off, snapped, pushed, or beside a road.
#include "support/mesh_edit_suite.hpp"

#include <lodestar/engine/request_queue.hpp>

namespace {

std::vector<ls::point> slab(double left, double low, double right, double high) {
    return test::points_of(test::box(left, low, right, high));
}

/// Rows of posts, and beyond them a closet from x = 201 on, with a door of 0.5.
ls::navmesh posts_and_closet(int side) {
    ls::mesh_region yard{slab(0, 0, 220, 200), {slab(200, -1, 201, 100), slab(200, 100.5, 201, 201)}};
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const double x = 5 + i % side * 180.0 / side + i * 7 % 11 / 4.0;
        const double y = 5 + row * 180.0 / side + i * 5 % 13 / 4.0;
        yard.holes.push_back(slab(x, y, x + 2, y + 2));
    }
    return ls::navmesh::from_outlines({yard});
}

}  // namespace

TEST_CASE("a search of a mesh that fails ends though the mesh is edited in every frame") {
    for (const bool closest : {false, true}) {
        for (const double x : {215.0, 190.0}) {
            auto mesh = posts_and_closet(4);
            const ls::mesh_options options{.radius = 0.4, .closest = closest};
            ls::pathfinder finder{mesh};
            const auto undisturbed = finder.find({1, 1}, {210, 190}, options);
            REQUIRE(undisturbed.status() == (closest ? ls::status::partial : ls::status::too_narrow));
            const std::size_t most_frames = 8 * finder.stats().work / 50;
            ls::request_queue queue{mesh};
            const auto request = queue.ask({1, 1}, {210, 190}, options);
            ls::mesh_path path;
            auto crate = mesh.add_obstacle(slab(x, 1, x + 1, 2));
            for (std::size_t frame = 0; queue.take(request, path) == ls::status::in_progress; ++frame) {
                REQUIRE(frame < most_frames);
                queue.update(50);
                REQUIRE(!mesh.remove_obstacle(crate));
                crate = mesh.add_obstacle(slab(x, 1, x + 1, 2));
            }
            REQUIRE(path.status() == undisturbed.status());
            if (closest) REQUIRE(path.back() == undisturbed.back());
        }
    }
}

TEST_CASE("links do not make a search flood for a goal that none of them leads to") {
    auto mesh = ls::navmesh::from_outlines({{slab(0, 0, 9, 9)}, {slab(10, 0, 19, 9)}, {slab(20, 0, 29, 9)}});
    ls::pathfinder finder{mesh};
    REQUIRE(mesh.add_link({8, 1}, {11, 1}));
    REQUIRE(mesh.add_link({21, 1}, {18, 1}, {.both_ways = false}));
    REQUIRE(finder.find({1, 1}, {25, 1}).status() == ls::status::unreachable);
    REQUIRE(finder.stats().work == 0);
    REQUIRE(finder.find({25, 1}, {1, 1}).cost() == Approx(24));
}

TEST_CASE("a goal behind a narrow door is refused without a flood, unless a link lands there") {
    auto mesh = posts_and_closet(24);
    ls::pathfinder finder{mesh};
    // The status takes a search for a point too.
    REQUIRE(finder.find({1, 1}, {210, 190}));
    const std::size_t as_point = finder.stats().work;
    REQUIRE(finder.find({1, 1}, {210, 190}, {.radius = 0.4}).status() == ls::status::too_narrow);
    REQUIRE(finder.stats().work - as_point < 4500);
    REQUIRE(mesh.add_link({1, 199}, {210, 5}, {.cost = 300, .both_ways = false}));
    REQUIRE(finder.find({1, 1}, {210, 190}, {.radius = 0.4}).cost() == Approx(198 + 300 + 185));
    REQUIRE(finder.stats().work > 4096);
}

TEST_CASE("snapping leaves alone a goal where the disc fits") {
    const auto mesh = ls::navmesh::from_outlines({{slab(0, 0, 10, 10), {slab(4, -1, 4.2, 3), slab(4, 3.5, 4.2, 11)}}});
    REQUIRE(ls::find_path(mesh, {1, 8}, {4.8, 8}, {.radius = 0.4, .snap_within = 2}).status() ==
            ls::status::too_narrow);
    REQUIRE(ls::find_path(mesh, {1, 8}, {4.8, 8}, {.radius = 0.4, .snap_within = 2, .closest = true}).status() ==
            ls::status::partial);
    const auto in_wall = ls::find_path(mesh, {1, 8}, {4.15, 8}, {.radius = 0.4, .snap_within = 2});
    REQUIRE(in_wall.status() == ls::status::found);
    REQUIRE(in_wall.back().x == Approx(3.6).margin(1e-3));
}

TEST_CASE("a pushed unit goes straight to a goal beside it") {
    const auto mesh = ls::navmesh::from_outlines({{slab(0, 0, 10, 10)}});
    REQUIRE(ls::find_path(mesh, {5, 0.1}, {5, 0.1}, {.radius = 0.5}).cost() == 0);
    const auto beside = ls::find_path(mesh, {5, 0.1}, {5.3, 0.1}, {.radius = 0.5});
    REQUIRE((beside.size() == 2 && ls::is_walkable(mesh, beside)));
    REQUIRE(beside.cost() == Approx(0.3).margin(1e-4));
    REQUIRE(ls::find_path(mesh, {2, 0.1}, {8, 0.1}, {.radius = 0.5}).cost() == Approx(6.8).margin(1e-4));
}

TEST_CASE("a sliced line no longer steps back from an obstacle that has been removed") {
    auto mesh = ls::navmesh::from_outlines({{slab(0, 0, 10, 10)}});
    const auto crate = mesh.add_obstacle(slab(1, 1, 3, 2));
    ls::pathfinder finder{mesh};
    finder.start(ls::point{2, 2.1}, ls::point{8, 2.1}, {.radius = 0.5});
    REQUIRE(!mesh.remove_obstacle(crate));
    REQUIRE(finder.advance(1000) == ls::status::found);
    ls::mesh_path path;
    finder.take(path);
    REQUIRE(path.cost() == Approx(6));
}

TEST_CASE("a queued line is found again once the obstacle that wedged its start has gone") {
    test::batches_and_queues(1551731513);
}

TEST_CASE("a line that grazes a wall on its way to a border is truly priced") {
    for (const int seed : {994, 1117, 1664}) test::priced_lines(seed);
}

TEST_CASE("a line uses a road beside it, and leaves a swamp") {
    const auto road = ls::navmesh::from_outlines({{slab(0, 0, 100, 100)}, {slab(0, 60, 100, 62), {}, 1}});
    const auto swamp = ls::navmesh::from_outlines({{slab(0, 0, 100, 100)}, {slab(0, 40, 100, 60), {}, 1}});
    for (const double radius : {0.0, 0.4}) {
        REQUIRE(ls::find_path(road, {5, 59.9}, {95, 59.9}, {.radius = radius, .prices = {{1, 0.2}}}).cost() ==
                Approx(18.196).epsilon(0.005));
        REQUIRE(ls::find_path(swamp, {5, 41}, {95, 41}, {.radius = radius, .prices = {{1, 10}}}).cost() ==
                Approx(109.9).epsilon(0.005));
    }
    ls::grid map{100, 30};
    for (int i = 0; i < 3000; ++i) map.set_cost({i % 100, i / 100}, i / 100 == 12 ? 1 : 5);
    REQUIRE(ls::find_path(ls::navmesh::from_grid(map), {5, 10}, {95, 10}).cost() == Approx(104.7).epsilon(0.005));
}

TEST_CASE("a line along a border that runs on into a wall is priced, and can be walked") {
    const auto mesh = ls::navmesh::from_outlines({{.outline = {{1, 10}, {1.5, 7.5}, {2, 5}, {0, 4}}, .kind = 1},
                                                  {.outline = {{5, 2}, {2, 5}, {6, 8}}, .kind = 2},
                                                  {.outline = {{8, 5}, {5, 1}, {5, 5}}, .kind = 1},
                                                  {.outline = {{1, 7}, {7, 7}, {7, 2}, {1, 2}}, .kind = 2},
                                                  {.outline = {{9, 1}, {4, 5}, {6.5, 6.5}, {9, 8}}, .kind = 1},
                                                  {.outline = {{12, 11}, {9.5, 9}, {7, 7}, {6, 4}}, .kind = 1}});
    const ls::price_list prices{{1, 4.5}};
    const auto path =
        ls::find_path(mesh, ls::point{0.816070556641, 7.91435241699}, ls::point{9, 1}, {.prices = prices});
    CHECK(path.cost() > 22);
    CHECK(ls::is_walkable(mesh, path, prices));
}

TEST_CASE("a limit on cost accepts the priced line that is found without one") {
    for (int seed = 0; seed < 40; ++seed) {
        test::dice roll{seed};
        const auto map = ls::grid::from_function(12, 12, [&](ls::cell /*at*/) { return 1.0 + 2 * roll.below(4); });
        const auto mesh = ls::navmesh::from_grid(map);
        for (const bool shortest : {true, false}) {
            CAPTURE(seed, shortest);
            const auto line = ls::find_path(mesh, {0, 1}, {11, 9}, {.shortest = shortest});
            const auto limited = ls::find_path(mesh, {0, 1}, {11, 9}, {.max_cost = line.cost(), .shortest = shortest});
            REQUIRE((line && limited && limited.cost() <= line.cost() + 1e-4));
        }
    }
}

// A bound that is a little too high changes a line so rarely that no query can be relied on to show it.
TEST_CASE("no disc saves more at a bend than the estimates allow for") {
    namespace exact = ls::detail::exact;
    test::dice roll{1};
    const auto any_offset = [&](int most) {
        return exact::offset{roll.below(2 * most) - most, roll.below(2 * most) - most};
    };
    const auto length_of = [](exact::offset way) {
        return std::hypot(static_cast<double>(way.x), static_cast<double>(way.y));
    };
    for (int i = 0; i < 20'000; ++i) {
        const int radius = 1000 + roll.below(20'000);
        const exact::offset first = any_offset(500'000);
        const exact::offset second = any_offset(500'000);
        const exact::offset aside = any_offset(radius);
        const exact::offset at_bend = any_offset(radius);
        if (length_of(aside) > radius || length_of(at_bend) > radius) continue;
        const double saved =
            length_of(first) + length_of(second) - length_of(first + at_bend - aside) - length_of(second - at_bend);
        const auto allowed =
            exact::disc_saving(radius, aside, first, exact::length(first), second, exact::length(second));
        if (saved > static_cast<double>(allowed)) FAIL("bend " << i << " saves " << saved << ", not " << allowed);
    }
}
