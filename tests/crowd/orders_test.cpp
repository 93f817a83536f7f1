// What becomes of orders that are repeated, changed or cannot be carried out.
#include "support/crowd_checker.hpp"

TEMPLATE_TEST_CASE("a group that a guard keeps from its goal is unable, and goes when sent again", "", ls::grid,
                   ls::navmesh) {
    test::crowd_room<TestType> room{{40, 13}, {{{12, 0}, {12, 5}}, {{12, 7}, {12, 12}}}};
    room.seen.add_block({3, 4}, 3, 9, 1.2, {.radius = 0.45});
    const std::vector group = room.seen.agents;
    const auto guard = room.seen.add({.position = {12, 6}, .radius = 0.45, .holds_ground = true});
    REQUIRE(!room.seen.crowd.send(group, {35, 6}));
    room.seen.finish(60);
    CHECK(room.seen.count(ls::agent_state::unable) == 9);
    REQUIRE(!room.seen.crowd.send(guard, {20, 1}));
    REQUIRE(!room.seen.crowd.send(group, {35, 6}));
    room.seen.require_arrival(40);
    for (const auto agent : group) CHECK(room.seen.distance(agent, {35, 6}) < 3.5);
}

TEMPLATE_TEST_CASE("two agents abreast get through a door that fits one", "", ls::grid, ls::navmesh) {
    const double radius = GENERATE(0.3, 0.45, 0.5);
    CAPTURE(radius);
    test::crowd_room<TestType> room{{20, 9}, {{{8, 0}, {8, 3}}, {{8, 5}, {8, 8}}}};
    for (const double y : {2.7, 5.3}) room.seen.add({.position = {2, y}, .radius = radius}, {17, 4});
    room.seen.require_arrival(15);
}

TEMPLATE_TEST_CASE("a chaser that is sent again in every step sets out, however long a search takes", "", ls::grid,
                   ls::navmesh) {
    test::crowd_room<TestType> room{{30, 22}, {{{10, 0}, {10, 18}}, {{18, 3}, {18, 21}}}, {.work_per_step = 4}};
    const auto chaser = room.seen.add({.position = {2, 2}, .radius = 0.4, .speed = 6});
    ls::point prey{26, 2};
    for (int step = 0; step < 900; ++step) {
        prey.y += 0.02;
        REQUIRE(!room.seen.crowd.send(chaser, prey));
        room.seen.step();
    }
    CHECK(room.seen.distance(chaser, prey) < 1.5);
}

TEMPLATE_TEST_CASE("an edit that opens no way leaves unable agents at rest", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{24, 16}, {{{14, 0}, {14, 15}}}};
    room.seen.add_block({4, 5}, 3, 12, 1.2, {.radius = 0.45});
    REQUIRE(!room.seen.crowd.send(room.seen.agents, {20, 8}));
    room.seen.finish(20);
    for (int edit = 0; edit < 3; ++edit) {
        room.build({{edit, 15}, {edit, 15}});
        for (int step = 0; step < 30; ++step) {
            room.seen.step();
            REQUIRE(room.seen.count(ls::agent_state::unable) == 12);
        }
    }
}

TEMPLATE_TEST_CASE("a formation goes at the speed of its slowest member as that changes", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{90, 12}};
    auto& crowd = room.seen.crowd;
    const auto slow = room.seen.add({.position = {3, 3}, .speed = 1});
    const auto middle = room.seen.add({.position = {3, 6}, .speed = 6});
    const auto last = room.seen.add({.position = {3, 9}, .speed = 6});
    const auto speed_of = [&](ls::agent_handle agent) { return room.seen.run(2), crowd.velocity(agent).x; };
    REQUIRE(!crowd.send(room.seen.agents, {85, 6}, {.keep_shape = true}));
    REQUIRE(!crowd.set_speed(last, 4));
    CHECK(speed_of(last) == Approx(1).margin(0.05));
    SECTION("the slowest leaves, or cannot move") {
        REQUIRE(!(GENERATE(false, true) ? crowd.stop(slow) : crowd.set_speed(slow, 0)));
        CHECK(speed_of(middle) == Approx(4).margin(0.05));
    }
    SECTION("the formation is broken up") {
        REQUIRE(!crowd.send(room.seen.agents, {85, 6}));
        CHECK(speed_of(middle) == Approx(6).margin(0.3));
    }
}

TEMPLATE_TEST_CASE("a stopped agent stays where it has braked to", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{80, 5}};
    const auto agent = room.seen.add({.position = {2, 2}, .speed = 6, .acceleration = 2}, {78, 2});
    room.seen.run(5);
    REQUIRE(!room.seen.crowd.stop(agent));
    for (int step = 0; step < 300; ++step) {
        room.seen.step();
        REQUIRE(room.seen.crowd.velocity(agent).x > -0.01);
    }
    room.seen.require_rest();
}

TEST_CASE("a default acceleration rises with the speed") {
    const ls::grid map{60, 5};
    ls::crowd crowd{map};
    const auto agent = crowd.add({.position = {2, 2}, .speed = GENERATE(0.0, 0.1)});
    REQUIRE((!crowd.send(agent, {58, 2}) && !crowd.set_speed(agent, 10) && !crowd.step(1)));
    CHECK(crowd.velocity(agent).x == Approx(10).margin(0.1));
}

TEST_CASE("an agent does not join the route of one with other prices") {
    ls::grid map{30, 9};
    for (int y = 0; y < 7; ++y) map.set_kind({15, y}, 1);
    ls::crowd crowd{map};
    const ls::agent_handle wader = crowd.add({.position = {12, 2}, .radius = 0.3});
    const ls::agent_handle walker = crowd.add({.position = {11, 2}, .radius = 0.3, .prices = {{1, 100.0}}});
    crowd.send({wader, walker}, {28, 2});
    for (int step = 0; step < 400 && crowd.position(walker).x < 15; ++step) crowd.step(0.05);
    REQUIRE((crowd.position(walker).x >= 15 && crowd.position(walker).y > 6.5));
}

TEST_CASE("agents that a stream carries off from their goal set out for it again") {
    if (test::sanitized) return;  // it takes a large crowd
    const auto map = ls::grid::from_function(40, 40, [](ls::cell at) {
        const double across = std::abs(at.x - 19.5);
        const double down = std::abs(at.y - 19.5);
        const bool is_door = down < 3 || (down > 11 && down < 15);
        return (across > 1 || is_door) && (across < 5 || across > 8 || down < 5 || down > 8);
    });
    ls::crowd crowd{map};
    const std::array<ls::point, 2> goals{{{33.5, 19.5}, {5.5, 19.5}}};
    std::array<std::vector<ls::agent_handle>, 2> teams;
    for (std::size_t team = 0; team < 2; ++team) {
        for (int i = 0; i < 100; ++i) {
            const int rank = i / 20;
            const double x = 1 + 1.44 * rank;
            const ls::point from{team == 0 ? x : 39 - x, 19.5 + 1.44 * (i % 20 - 9.5)};
            teams[team].push_back(crowd.add({.position = from, .radius = 0.6, .speed = 5}));
        }
        crowd.send(teams[team], goals[team]);
    }
    for (int step = 0; step < 1600; ++step) crowd.step(0.05);
    for (std::size_t team = 0; team < 2; ++team) {
        for (const ls::agent_handle agent : teams[team]) {
            const ls::point away = crowd.position(agent) - goals[team];
            REQUIRE((crowd.state(agent) == ls::agent_state::arrived && std::hypot(away.x, away.y) < 13));
        }
    }
}
