#include "support/pieced_twin.hpp"

#include <algorithm>
#include <cmath>

namespace {

/// No body is refused where one that is an eighth of a tile wider gets across.
template <class Map>
void check_random_squeezes() {
    int detours = 0;
    int refusals = 0;
    for (int seed = 0; seed < (test::sanitized ? 8 : 120); ++seed) {
        test::pieced_twin<Map> twin{seed};
        const auto sides = twin.model.outline();
        ls::pathfinder finder{twin.world};
        for (int query = 0; query < 12; ++query) {
            const double radius = 0.55 + twin.roll.below(60) / 100.0;
            const auto roomy_tile = [&] {
                auto at = twin.any_tile();
                for (int tries = 0;
                     tries < 20 && twin.model.clearance(twin.model.centre(at), twin.model.centre(at), sides) < radius;
                     ++tries)
                    at = twin.any_tile();
                return at;
            };
            const auto start = roomy_tile();
            const auto goal = roomy_tile();
            CAPTURE(seed, query, radius);
            const auto path = finder.find(twin.node_of(start), twin.node_of(goal));
            if (ls::smooth(twin.world, path, {.radius = radius}).status() != ls::status::too_narrow) continue;
            const auto line =
                ls::find_smooth_path(finder, twin.model.centre(start), twin.model.centre(goal), {.radius = radius});
            if (line) {
                ++detours;
                test::require_sound_pieces(twin.model, line, radius);
                REQUIRE(ls::is_walkable(twin.world, line));
            } else {
                ++refusals;
                REQUIRE(!test::disc_gets_across(twin.model, start, goal, radius + twin.model.step_length() / 16));
            }
        }
    }
    REQUIRE((test::sanitized || (detours > 50 && refusals > 50)));
}

}  // namespace

TEST_CASE("a body finds its way by other links, edges and doors on squares") { check_random_squeezes<ls::grid>(); }
TEST_CASE("a body finds its way by other links, edges and doors on hexes") { check_random_squeezes<ls::hex_grid>(); }

TEST_CASE("a body curves through a slanting gap that is barely wide enough") {
    // The door at (10, 2) is too narrow, and the ends of the two walls are sqrt(5) apart.
    const auto map = ls::grid::from_function(
        21, 18, [](ls::cell c) { return c.x == 10 ? c.y == 2 || c.y > 8 : c.x != 13 || c.y < 10; });
    const ls::wrapped planet{map, ls::wrap::y};
    ls::linked world{planet};
    for (int x = 0; x < 21; ++x) REQUIRE(!world.set_thin_wall({x, 17}, {x, 0}));
    for (const double radius : {1.0, 1.1, 1.115}) {
        CAPTURE(radius);
        const auto line = ls::find_smooth_path(world, {3, 2}, {17, 2}, {.radius = radius});
        REQUIRE((line && line.cost() < 25 && ls::is_walkable(world, line)));
    }
    REQUIRE(ls::find_smooth_path(world, {3, 2}, {17, 2}, {.radius = 1.12}).status() == ls::status::too_narrow);
}

TEST_CASE("the search for room keeps to its limits, and finds out a goal that is shut in") {
    const auto map = ls::grid::from_function(21, 20, [](ls::cell c) { return c.x != 10 || c.y == 5 || c.y > 13; });
    const ls::wrapped planet{map, ls::wrap::y};
    const ls::linked world{planet};
    const ls::grid_options hurried{.max_work = 20, .closest = true};
    const auto so_far = ls::find_smooth_path(world, {8, 5}, {12, 5}, {.radius = 1.2, .unit = &hurried});
    CHECK((so_far.status() == ls::status::work_limit && ls::is_walkable(world, so_far)));

    const auto plane = ls::endless_grid([](ls::cell c) {
        return std::max(std::abs(c.x), std::abs(c.y)) != 5 || c == ls::cell{5, 0};
    });
    ls::linked endless{plane};
    CHECK(ls::find_smooth_path(endless, {20, 0}, {0, 0}, {.radius = 1}).status() == ls::status::too_narrow);
    REQUIRE(!endless.add_link({20, 60}, {0, 1}, 5));
    CHECK(ls::find_smooth_path(endless, {20, 0}, {0, 0}, {.radius = 1}).cost() == Approx(66));
}

TEST_CASE("a body takes a link between neighbors that a thin wall divides") {
    const auto map = ls::grid::from_function(21, 12, [](ls::cell c) { return c.x != 10 || c.y == 5; });
    const ls::wrapped planet{map, ls::wrap::y};
    ls::linked world{planet};
    for (int y = 0; y < 12; ++y) REQUIRE(!world.set_thin_wall({5, y}, {6, y}));
    REQUIRE(!world.add_link({5, 5}, {6, 5}, 1));
    // The door in column 10 is too narrow, so a second search chooses between these two.
    REQUIRE(!world.add_link({8, 9}, {13, 9}, 30));
    REQUIRE(!world.add_link({2, 9}, {17, 8}, 60));
    CHECK(ls::find_smooth_path(world, {2, 5}, {17, 5}, {.radius = 0.8}).cost() < 45);
}

TEST_CASE("a body that gets across a grid also gets across it as a linked world") {
    for (int seed = 0; seed < 100; ++seed) {
        test::dice roll{seed};
        const auto map = ls::grid::from_function(14, 14, [&](ls::cell /*at*/) { return !roll.percent(9); });
        const ls::linked world{map};
        for (const double radius : {0.9, 1.1}) {
            CAPTURE(seed, radius);
            const auto plain = ls::find_smooth_path(map, {2, 2}, {11, 11}, {.radius = radius});
            if (!plain) continue;
            const auto line = ls::find_smooth_path(world, {2, 2}, {11, 11}, {.radius = radius});
            REQUIRE((line && line.radius() == radius && ls::is_walkable(world, line)));
        }
    }
}
