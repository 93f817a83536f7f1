#include "support/worlds.hpp"

#include <limits>
#include <map>

TEST_CASE("a voxel step needs its whole box open, unless corners may be cut") {
    for (const bool cut : {false, true}) {
        ls::voxel_grid cave{2, 2, 2, {.cut_corners = cut}};
        REQUIRE(ls::find_path(cave, {0, 0, 0}, {1, 1, 1}).cost() == Approx(std::sqrt(3.0)));
        cave.set_blocked({1, 0, 1}, true);
        REQUIRE(ls::find_path(cave, {0, 0, 0}, {1, 1, 1}).size() == (cut ? 2 : 3));
    }
    REQUIRE(ls::voxel_grid{4, -1, 4}.error() == ls::errc::bad_size);
    REQUIRE(ls::voxel_grid{513, 512, 512}.error() == ls::errc::too_large);
}

TEST_CASE("voxel costs keep 0.1% over their whole range") {
    ls::voxel_grid cave{1, 1, 1};
    for (int step = 0; step <= 6000; ++step) {
        const double cost = std::min(ls::max_terrain_cost, ls::min_terrain_cost * std::pow(10.0, step / 1000.0));
        cave.set_cost({0, 0, 0}, cost);
        if (std::abs(cave.cost({0, 0, 0}) / cost - 1) > 0.001) FAIL("at " << cost);
    }
    cave.set_cost({0, 0, 0}, 1000.5);
    REQUIRE(cave.cost({0, 0, 0}) == 1000.5);
}

TEST_CASE("the shortest way may cross a seam") {
    const ls::grid map{100, 10};
    const ls::wrapped cylinder{map, ls::wrap::x};
    REQUIRE(test::cells(ls::find_path(cylinder, {0, 0}, {98, 0})) == std::vector<ls::cell>{{0, 0}, {99, 0}, {98, 0}});
    REQUIRE(ls::find_path(cylinder, {0, 0}, {98, 0}, ls::euclidean{}).cost() == 2);
    REQUIRE(ls::find_path(cylinder, {0, 0}, {0, 9}).cost() == 9);
    REQUIRE(cylinder.wrapped_to_map({-301, 3}) == ls::cell{99, 3});

    const ls::hex_grid odd{6, 5};
    REQUIRE(ls::find_path(ls::wrapped{odd, ls::wrap::y}, {0, 0}, {1, 0}).error() == ls::errc::odd_hex_seam);
}

TEST_CASE("a search for a sealed-off goal in an endless world ends") {
    int radius = 5;
    const auto world = ls::endless_grid([&](ls::cell c) { return std::max(std::abs(c.x), std::abs(c.y)) != radius; });
    ls::pathfinder finder{world};
    REQUIRE((finder.find({-40, -9}, {0, 0}).status() == ls::status::unreachable && finder.stats().work < 5000));
    radius = 50;  // tiles may change between queries
    REQUIRE(finder.find({-40, -9}, {0, 0}));

    // A wall with no end leaves both sides endless, so nothing can be proved.
    const auto halves = ls::endless_grid([](ls::cell c) { return c.x != 0; });
    REQUIRE(ls::find_path(halves, {-1, 0}, {1, 0}).status() == ls::status::work_limit);
}

TEST_CASE("an endless world asks about a cell once a search") {
    std::map<std::pair<int, int>, int> asked;
    const auto world = ls::endless_grid([&](ls::cell c) { return ++asked[{c.x, c.y}] > 0 && (c.x != 3 || c.y > 4); });
    REQUIRE(ls::find_path(world, {0, 0}, {6, 0}));
    REQUIRE(asked[{2, 1}] == 1);
}

TEST_CASE("coordinates near the integer limits are refused, and those just inside work") {
    constexpr int top = std::numeric_limits<int>::max();
    const auto plane = ls::endless_grid([](ls::cell) { return 10'000.0; }, 10'000);
    const auto space = ls::endless_voxels([](ls::voxel) { return 10'000.0; }, 10'000, ls::voxel_moves::eighteen);
    const ls::hex_grid hexes{4, 4};
    REQUIRE(ls::find_path(plane, {top, 0}, {0, 0}, {.unit_size = 3, .snap_within = 5}).error() ==
            ls::errc::outside_map);
    REQUIRE(ls::find_path(space, {0, 0, 0}, {0, 0, -top - 1}).error() == ls::errc::outside_map);
    REQUIRE(ls::find_path(hexes, {0, 0}, {top, top}).error() == ls::errc::outside_map);
    constexpr int edge = 1'000'000'000;
    REQUIRE(ls::find_path(plane, {edge, -edge}, {edge - 3, -edge}).cost() == 30'000);
    REQUIRE(ls::find_path(space, {edge, edge, edge}, {-edge, -edge, -edge}, {.max_work = 50}).status() ==
            ls::status::work_limit);
}

TEST_CASE("a view that is told of a change shows it to a search in progress") {
    bool is_goal_open = true;
    auto map = ls::view(9, 9, [&](ls::cell at) { return is_goal_open || at != ls::cell{8, 8}; });
    ls::pathfinder finder{map};
    finder.start({0, 0}, {8, 8});
    is_goal_open = false;
    map.touch();
    REQUIRE(finder.advance(1) == ls::status::invalid_goal);
}
