#include "support/worlds.hpp"

TEST_CASE("a flow field is a snapshot until it is updated, even of a map that was assigned to") {
    ls::grid map{10, 10};
    ls::flow_field field{map, ls::cell{9, 9}};
    map.set_blocked({8, 8}, true);
    REQUIRE((field.stale() && field.distance({8, 8})));
    field.update();
    REQUIRE((!field.stale() && !field.distance({8, 8}) && !field.distance({-1, 0})));
    REQUIRE(field.next({9, 9}) == ls::cell{9, 9});

    map = ls::grid{300, 300};
    REQUIRE((field.distance({9, 0}) == 9 && field.next({9, 0}) == ls::cell{9, 1} && !field.distance({200, 200})));
    field.update();
    REQUIRE(field.distance({9, 209}) == 200);
}

TEST_CASE("a field whose goal is blocked is empty, and recovers") {
    ls::grid map{5, 5};
    ls::flow_field field{map, ls::cell{4, 4}};
    map.set_blocked({4, 4}, true);
    REQUIRE((field.update() == ls::status::invalid_goal && field.error() == ls::errc::blocked));
    REQUIRE((!field.distance({0, 0}) && !field.next({0, 0}) && field.would_cut_off({}, {{0, 0}})));
    map.set_blocked({4, 4}, false);
    REQUIRE((field.update() == ls::status::found && field.distance({0, 4}) == 4));
    REQUIRE(field.set_goals(ls::any_of(std::vector<ls::cell>{})) == ls::status::invalid_goal);
}

TEST_CASE("a repair works only on what changed") {
    ls::grid map{200, 200};
    ls::flow_field field{map, ls::cell{0, 0}};
    map.set_blocked({190, 100}, true);
    field.update();
    REQUIRE(field.stats().work < 50);
}

TEST_CASE("a field bounded by cost stays bounded through repairs") {
    auto map = ls::grid::from_ascii({".#...", "....."});
    ls::flow_field field{map, ls::cell{0, 0}, {.max_cost = 3}};
    REQUIRE((field.distance({2, 1}) == 3 && !field.distance({2, 0})));
    map.set_blocked({1, 0}, false);
    field.update();
    REQUIRE((field.distance({3, 0}) == 3 && !field.distance({4, 0})));
}

TEST_CASE("asking about a tower leaves the map alone") {
    const auto map = ls::grid::from_ascii({"..#..", ".....", "....."});
    const ls::flow_field field{map, ls::cell{4, 0}};
    REQUIRE(!field.would_cut_off({{2, 1}}, {{0, 0}}));
    REQUIRE(field.would_cut_off({{2, 1}, {2, 2}}, {{3, 0}, {0, 0}}));
    REQUIRE(field.would_cut_off({{2, 1}, {3, 2}}, {{0, 0}}));  // no squeezing between two corners
    REQUIRE(!field.stale());
}

TEST_CASE("a replan after a nearby block does a fraction of a search's work") {
    auto map = ls::grid::from_function(120, 120, [](ls::cell c) { return 1 + (c.x * 7 + c.y * c.y) % 9; });
    ls::replanner planner{map, ls::cell{115, 110}};
    ls::grid_path path;
    planner.plan({2, 2}, path);
    const ls::cell unit = path[10];
    map.set_blocked(path[13], true);
    REQUIRE((!ls::is_walkable(map, path, 10) && ls::is_walkable(map, path, 15)));
    planner.plan(unit, path);
    ls::pathfinder finder{map};
    REQUIRE(finder.find(unit, {115, 110}).cost() == path.cost());
    REQUIRE(planner.stats().work * 10 < finder.stats().work);
}

TEST_CASE("a unit that is already cut off costs at most one flood") {
    ls::grid map{128, 128};
    for (int y = 0; y < 128; ++y) map.set_blocked({100, y}, true);
    ls::grid_path path;
    ls::replanner nearest{map, ls::cell{127, 127}, {.closest = true}};
    REQUIRE((nearest.plan({0, 0}, path) == ls::status::partial && nearest.stats().work < 3 * map.node_count()));
    const ls::flow_field field{map, ls::cell{127, 127}, {.max_work = 3 * map.node_count()}};
    REQUIRE(field.would_cut_off({}, {{0, 0}}));
}

TEST_CASE("a replanner keeps to its path in an endless world, from a snapped start too") {
    bool sealed = false;
    const auto plane = ls::endless_grid([&](ls::cell c) {
        return c != ls::cell{1500, 1} && !(sealed && std::abs(c.x) + std::abs(c.y) == 1);
    });
    ls::replanner planner{plane, ls::cell{0, 0}, {.snap_within = 2}};
    ls::grid_path path;
    for (const ls::cell from : {ls::cell{1500, 0}, ls::cell{1500, 1}}) {
        REQUIRE((planner.plan(from, path) == ls::status::found && planner.stats().work < 10'000));
    }
    sealed = true;
    REQUIRE(planner.plan({1500, 0}, path) == ls::status::unreachable);
}

TEST_CASE("asking about a tower heeds a snapped goal") {
    const auto map = ls::grid::from_ascii({"...#", "...."});
    REQUIRE(
        !ls::flow_field{map, ls::cell{3, 0}, {.max_cost = 100, .snap_within = 2}}.would_cut_off({{0, 1}}, {{0, 0}}));
}

TEST_CASE("breadth-first search refuses a cost limit, which it cannot judge") {
    const ls::grid map{3, 3};
    REQUIRE(ls::bfs{map}.find({0, 0}, {2, 2}, {.max_cost = 6}).error() == ls::errc::bad_limit);
}

TEST_CASE("a field reaches the end of a corridor of any length") {
    for (int length = 1; length < 140; ++length) {
        const ls::grid corridor{length, 1};
        REQUIRE(ls::flow_field{corridor, ls::cell{0, 0}}.distance({length - 1, 0}) == length - 1);
    }
}
