// Scenes in which agents are in each other's way, on grids and meshes alike.
#include "support/crowd_checker.hpp"

#include <numbers>

TEMPLATE_TEST_CASE("agents of mixed sizes and speeds cross a room", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{36, 24}, {{{17, 10}, {18, 12}}}};
    for (int i = 0; i < 14; ++i) {
        const int row = i / 2;
        const ls::point from{i % 2 == 0 ? 3.0 : 32.0, 2.5 + 3 * row};
        room.seen.add({.position = from, .radius = 0.25 + 0.3 * (i % 4), .speed = 2.0 + i % 3},
                      ls::point{35 - from.x, 23 - from.y});
    }
    room.seen.require_arrival(50);
}

TEMPLATE_TEST_CASE("opposing streams get through a door", "", ls::grid, ls::navmesh) {
    const int width = GENERATE(1, 3);
    CAPTURE(width);
    test::crowd_room<TestType> room{{31, 15}, {{{15, 0}, {15, 5}}, {{15, 6 + width}, {15, 14}}}};
    for (int i = 0; i < 24; ++i) {
        const int column = i / 8;
        const ls::point left{8 + 1.5 * column, 4 + 1.5 * (i / 2 % 4)};
        const ls::point from = i % 2 == 0 ? left : ls::point{30 - left.x, left.y};
        room.seen.add({.position = from, .radius = 0.4}, ls::point{from.x + (i % 2 == 0 ? 17 : -17), from.y});
    }
    room.seen.require_arrival(90);
}

TEMPLATE_TEST_CASE("two agents sort out a corridor that is too narrow for both", "", ls::grid, ls::navmesh) {
    const int priority = GENERATE(-1, 0, 1);
    CAPTURE(priority);
    test::crowd_room<TestType> room{{24, 7}, {{{6, 0}, {17, 2}}, {{6, 4}, {17, 6}}}};
    const auto east = room.seen.add({.position = {3, 3}, .radius = 0.4, .priority = priority}, {22, 3});
    const auto west = room.seen.add({.position = {20, 3}, .radius = 0.4}, {1, 3});
    int first = 0;
    room.seen.finish(40, [&] {
        if (first == 0) first = int{room.seen.distance(east, {22, 3}) < 1} - int{room.seen.distance(west, {1, 3}) < 1};
    });
    room.seen.require_arrival(1);
    if (priority != 0) CHECK(first == priority);
    CHECK(room.seen.distance(east, {22, 3}) < 0.1);
    CHECK(room.seen.distance(west, {1, 3}) < 0.1);
}

TEMPLATE_TEST_CASE("a circle of agents swaps sides", "", ls::grid, ls::navmesh) {
    const int count = GENERATE(2, 4, 24);
    CAPTURE(count);
    test::crowd_room<TestType> room{{25, 25}};
    const auto place = [&](int i, double reach) {
        const double angle = 2 * std::numbers::pi * i / count;
        return ls::point{12 + reach * std::cos(angle), 12 + reach * std::sin(angle)};
    };
    for (int i = 0; i < count; ++i) room.seen.add({.position = place(i, 9)}, place(i, -9));
    room.seen.require_arrival(30);
    for (int i = 0; i < count; ++i)
        CHECK(room.seen.distance(room.seen.agents[static_cast<std::size_t>(i)], place(i, -9)) < 0.25);
}

TEMPLATE_TEST_CASE("a group winds through a maze", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{22, 11},
                                    {{{5, 0}, {5, 8}},
                                     {{8, 2}, {8, 10}},
                                     {{9, 2}, {12, 2}},
                                     {{15, 0}, {15, 5}},
                                     {{11, 5}, {14, 5}},
                                     {{15, 7}, {15, 10}}}};
    room.seen.add_block({0.5, 0.5}, 3, 12, 1.2, {.radius = 0.35, .speed = 4});
    REQUIRE(!room.seen.crowd.send(room.seen.agents, {19, 3}));
    room.seen.require_arrival(45);
    for (const auto agent : room.seen.agents) CHECK(room.seen.distance(agent, {19, 3}) < 3);
}

TEMPLATE_TEST_CASE("a wall is dropped on a walking group", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{30, 16}};
    room.seen.add_block({2, 5}, 4, 16, 1.2, {.radius = 0.4});
    REQUIRE(!room.seen.crowd.send(room.seen.agents, {25, 7}));
    room.seen.run(2.5);
    room.build({{10, 2}, {11, 12}});
    REQUIRE(std::ranges::any_of(room.seen.agents, [&](ls::agent_handle each) {
        return room.seen.walls.back().distance_to(room.seen.crowd.position(each)) == 0;
    }));
    room.seen.allow_recovery(2);
    room.seen.require_arrival(30);
    for (const auto agent : room.seen.agents) CHECK(room.seen.distance(agent, {25, 7}) < 3.5);
}

TEMPLATE_TEST_CASE("a group gathers round its goal, on shared searches", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{40, 20}, {{{16, 0}, {16, 12}}}};
    room.seen.add_block({2, 2}, 6, 36, 1.2, {.radius = 0.45, .speed = 4});
    REQUIRE(!room.seen.crowd.send(room.seen.agents, {30, 9}));
    room.seen.require_arrival(30);
    CHECK(room.seen.crowd.searches() <= 9);
    // Packed tightly, they would reach 3 from the goal.
    for (const auto agent : room.seen.agents) CHECK(room.seen.distance(agent, {30, 9}) < 5);
}

TEMPLATE_TEST_CASE("a group keeps its shape, at the speed of its slowest", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{36, 16}, {{{16, 6}, {17, 7}}}};
    room.seen.add_block({2, 4}, 3, 8, 2, {.radius = 0.4, .speed = 5});
    room.seen.add({.position = {6, 8}, .radius = 0.4, .speed = 2});
    REQUIRE(!room.seen.crowd.send(room.seen.agents, {29, 9}, {.keep_shape = true}));
    room.seen.run(3);
    for (const auto agent : room.seen.agents) CHECK(test::span_between(room.seen.crowd.velocity(agent), {}) < 2.01);
    room.seen.require_arrival(30);
    for (std::size_t i = 0; i < 9; ++i) {
        const std::size_t row = i / 3;
        CHECK(room.seen.distance(room.seen.agents[i],
                                 {27 + 2 * static_cast<double>(i % 3), 7 + 2 * static_cast<double>(row)}) < 0.2);
    }
}

TEMPLATE_TEST_CASE("an agent in a doorway steps aside and returns, unless it holds its ground", "", ls::grid,
                   ls::navmesh) {
    test::crowd_room<TestType> room{{17, 9}, {{{8, 0}, {8, 3}}, {{8, 5}, {8, 8}}}};
    const bool holds = GENERATE(false, true);
    CAPTURE(holds);
    const auto idle = room.seen.add({.position = {8, 4}, .radius = 0.4, .holds_ground = holds});
    const auto walker = room.seen.add({.position = {2, 3}, .radius = 0.4}, {14, 6});
    double furthest = 0;
    room.seen.finish(30, [&] { furthest = std::max(furthest, room.seen.distance(idle, {8, 4})); });
    room.seen.require_rest();
    CHECK(room.seen.crowd.state(walker) == (holds ? ls::agent_state::unable : ls::agent_state::arrived));
    CHECK((holds ? furthest < 1e-5 : furthest > 0.5));
    CHECK(room.seen.distance(idle, {8, 4}) < 0.15);
}

TEMPLATE_TEST_CASE("an agent walks round a line that holds its ground", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{20, 15}};
    for (int y = 5; y <= 9; ++y) room.seen.add({.position = {10, y}, .radius = 0.45, .holds_ground = true});
    const auto walker = room.seen.add({.position = {2, 7}}, {17, 7});
    room.seen.require_arrival(25);
    CHECK(room.seen.distance(walker, {17, 7}) < 0.1);
}

TEMPLATE_TEST_CASE("agents that are added on one spot move apart", "", ls::grid, ls::navmesh) {
    const auto [count, spot] =
        GENERATE(std::pair{2, ls::point{7, 7}}, std::pair{20, ls::point{7, 7}}, std::pair{9, ls::point{0, 0}});
    CAPTURE(count);
    test::crowd_room<TestType> room{{15, 15}};
    for (int i = 0; i < count; ++i) room.seen.add({.position = spot});
    room.seen.allow_recovery(5);
    room.seen.require_rest();
}

TEMPLATE_TEST_CASE("agents that hold their ground still leave each other and a new wall", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{15, 15}};
    room.seen.add_block({4, 4}, 3, 3, 0, {.holds_ground = true});
    room.seen.add({.position = {10.4, 10}, .holds_ground = true});
    room.build({{11, 10}, {11, 10}});
    room.seen.allow_recovery(3);
    room.seen.require_rest();
}

TEST_CASE("a giant makes its way through idle dwarfs") {
    const auto mesh = ls::navmesh::from_grid(ls::grid{50, 30});
    ls::crowd crowd{mesh};
    for (int x = 20; x < 28; ++x) {
        for (int y = 11; y < 19; ++y) REQUIRE(crowd.add({.position = {x, y}, .radius = 0.3, .speed = 2}));
    }
    const auto giant = crowd.add({.position = {5, 15}, .radius = GENERATE(1.5, 3.0), .speed = 4});
    REQUIRE((!crowd.send(giant, {42, 15}) && !crowd.step(25)));
    CHECK(test::span_between(crowd.position(giant), {42, 15}) < 0.5);
}

TEMPLATE_TEST_CASE("driven agents get velocities that keep them off walls and each other", "", ls::grid, ls::navmesh) {
    const test::crowd_room<TestType> room{{20, 9}};
    ls::crowd crowd{room.map};
    std::array<ls::point, 2> at{ls::point{4, 4}, ls::point{15, 4}};
    const std::array agents{crowd.add({.position = at[0]}), crowd.add({.position = at[1]})};
    double least = 11;
    for (int frame = 0; frame < 200; ++frame) {
        for (const std::size_t i : {0U, 1U}) REQUIRE(!crowd.drive(agents[i], at[i], {i == 0 ? 30.0 : -30.0, 0}));
        crowd.step(0.05);
        for (const std::size_t i : {0U, 1U}) {
            REQUIRE(test::span_between(crowd.position(agents[i]), at[i]) < 1e-5);
            REQUIRE(test::span_between(crowd.velocity(agents[i]), {}) < 3.003);
            at[i] = at[i] + crowd.velocity(agents[i]) * 0.05;
        }
        least = std::min(least, test::span_between(at[0], at[1]));
    }
    CHECK(least > 0.9);
    CHECK(at[0].x == Approx(19).margin(0.01));
    CHECK(at[1].x == Approx(0).margin(0.01));
    REQUIRE(!crowd.send(agents[0], {10, 4}));
    crowd.step(8);
    CHECK(test::span_between(crowd.position(agents[0]), {10, 4}) < 0.1);
}
