// A crowd's calls: their errors, its budget, its memory and its lifetime.
#include "support/allocations.hpp"
#include "support/crowd_checker.hpp"

#include <limits>
#include <memory>

TEMPLATE_TEST_CASE("a crowd refuses bad input and changes nothing", "", ls::grid, ls::navmesh) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    test::crowd_room<TestType> room{{12, 8}};
    auto& crowd = room.seen.crowd;
    const auto agent = room.seen.add({.position = {2, 2}});
    for (const double bad : {nan, -1.0, std::numeric_limits<double>::infinity()}) {
        CAPTURE(bad);
        CHECK(crowd.add({.radius = bad}).error() == ls::errc::bad_radius);
        CHECK(crowd.add({.speed = bad}).error() == ls::errc::bad_motion);
        CHECK(crowd.add({.acceleration = bad}).error() == ls::errc::bad_motion);
        CHECK(crowd.set_speed(agent, bad) == ls::errc::bad_motion);
        CHECK(crowd.step(bad) == ls::errc::bad_motion);
    }
    CHECK(crowd.add({.radius = 0}).error() == ls::errc::bad_radius);
    CHECK(crowd.add({.acceleration = 0}).error() == ls::errc::bad_motion);
    CHECK(crowd.add({.priority = 101}).error() == ls::errc::bad_priority);
    CHECK(crowd.add({.priority = -101}).error() == ls::errc::bad_priority);
    CHECK(crowd.add({.prices = {{1, nan}}}).error());
    CHECK(crowd.add({.position = {nan, 1}}).error());
    CHECK(crowd.send(agent, {1, nan}));
    CHECK(crowd.teleport(agent, {nan, 1}));
    CHECK(crowd.drive(agent, {nan, 1}, {1, 0}));
    CHECK(crowd.drive(agent, {5, 5}, {nan, 0}));
    CHECK(crowd.send({agent, ls::agent_handle{}}, {9, 5}) == ls::errc::unknown_handle);
    CHECK(!crowd.step(0));
    room.seen.run(0.5);
    CHECK(crowd.size() == 1);
    CHECK(crowd.state(agent) == ls::agent_state::arrived);
    CHECK(room.seen.distance(agent, {2, 2}) < 1e-5);
}

TEMPLATE_TEST_CASE("a stale agent's handle is an error, also once its slot is reused", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{12, 8}};
    auto& crowd = room.seen.crowd;
    const auto stale = crowd.add({.position = {2, 2}});
    REQUIRE(!crowd.send(stale, {9, 2}));
    room.seen.run(GENERATE(0.0, 0.5));
    REQUIRE(!crowd.remove(stale));
    const auto fresh = room.seen.add({.position = {5, 5}});
    for (const ls::error fault :
         {crowd.remove(stale), crowd.send(stale, {1, 1}), crowd.stop(stale), crowd.teleport(stale, {1, 1}),
          crowd.drive(stale, {1, 1}, {}), crowd.set_speed(stale, 1), crowd.hold_ground(stale)})
        CHECK(fault == ls::errc::unknown_handle);
    CHECK(crowd.state(stale) == ls::agent_state::absent);
    CHECK((crowd.position(stale) == ls::point{} && crowd.velocity(stale) == ls::point{} && crowd.height(stale) == 0));
    room.seen.run(0.5);
    CHECK(room.seen.distance(fresh, {5, 5}) < 1e-5);
}

TEMPLATE_TEST_CASE("a position in a wall or off the map moves to the nearest ground", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{12, 8}, {{{4, 0}, {8, 7}}}};
    const auto walled = room.seen.add({.position = {5, 3}});
    const auto outside = room.seen.add({.position = {500, 5}});
    room.seen.allow_recovery(1);
    room.seen.require_rest();
    CHECK(room.seen.distance(walled, {3, 3}) < 0.2);
    CHECK(room.seen.distance(outside, {11, 5}) < 0.2);
}

TEMPLATE_TEST_CASE("agents are stopped, slowed and teleported on their way", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{30, 9}};
    auto& crowd = room.seen.crowd;
    const auto agent = room.seen.add({.position = {1, 4}}, {28, 4});
    CHECK(crowd.state(agent) == ls::agent_state::waiting);
    room.seen.run(1);
    REQUIRE(!crowd.set_speed(agent, 1));
    room.seen.run(1);
    CHECK(crowd.velocity(agent).x == Approx(1).margin(0.01));
    SECTION("stopped") {
        REQUIRE(!crowd.stop(agent));
        room.seen.require_arrival(1);
        CHECK(crowd.position(agent).x < 7);
    }
    SECTION("teleported") {
        REQUIRE(!crowd.teleport(agent, {26, 1}));
        CHECK(room.seen.distance(agent, {26, 1}) < 1e-5);
        room.seen.allow_recovery(0.1);
        room.seen.require_arrival(6);
        CHECK(room.seen.distance(agent, {28, 4}) < 0.1);
    }
}

TEMPLATE_TEST_CASE("a long step carries nobody through a wall", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{21, 9}, {{{10, 0}, {10, 8}}}};
    const double speed = GENERATE(3.0, 500.0);
    const auto cut_off = room.seen.add({.position = {1, 2}, .speed = speed}, {18, 2});
    const auto free = room.seen.add({.position = {1, 7}, .speed = speed}, {8, 7});
    REQUIRE(!room.seen.crowd.step(GENERATE(10.0, 1e9)));
    CHECK(room.seen.crowd.position(cut_off).x == Approx(9).margin(0.1));
    CHECK(room.seen.distance(free, {8, 7}) < 0.1);
}

TEMPLATE_TEST_CASE("paths are found within the budget, for high priorities first", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{30, 22}, {{{10, 0}, {10, 18}}, {{18, 3}, {18, 21}}}, {.work_per_step = 10}};
    for (int i = 0; i < 8; ++i)
        room.seen.add({.position = {2, 2 * i + 1}, .radius = 0.4, .priority = i == 6 ? 5 : 0}, {27, 2 * i + 1});
    for (int step = 0; step < 2000 && room.seen.count(ls::agent_state::waiting) == 8; ++step) room.seen.step();
    CHECK(room.seen.count(ls::agent_state::waiting) == 7);
    CHECK(room.seen.crowd.state(room.seen.agents[6]) == ls::agent_state::moving);
    room.seen.require_arrival(120);
}

TEMPLATE_TEST_CASE("a refused call moves nobody, even out of a new wall", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{12, 12}};
    const auto agent = room.seen.add({.position = {5, 5}});
    room.build({{4, 4}, {6, 6}});
    CHECK(room.seen.crowd.send(ls::agent_handle{}, {1, 1}));
    CHECK(room.seen.crowd.teleport(ls::agent_handle{}, {1, 1}));
    CHECK(!room.seen.crowd.add({.position = {1, 1}, .radius = -1}));
    CHECK(room.seen.distance(agent, {5, 5}) < 1e-5);
}

TEMPLATE_TEST_CASE("a warm crowd's step allocates nothing", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{24, 12}, {{{12, 0}, {12, 7}}}};
    auto& crowd = room.seen.crowd;
    room.seen.add_block({2, 2}, 4, 12, 1.2, {.radius = 0.4, .speed = 5});
    std::size_t bytes = 0;
    for (int trip = 0; trip < 6; ++trip) {
        REQUIRE(!crowd.send(room.seen.agents, {trip % 2 == 0 ? 20 : 4, 4}));
        const std::size_t taken = test::bytes_allocated_by([&] { crowd.step(20); });
        REQUIRE(room.seen.count(ls::agent_state::arrived) == 12);
        if (trip >= 4) bytes += taken;
    }
    CHECK(bytes == 0);
}

TEMPLATE_TEST_CASE("copies of a crowd go on alike, and one that was moved from is empty", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{24, 12}, {{{12, 0}, {12, 7}}}, {.work_per_step = 20}};
    auto& crowd = room.seen.crowd;
    for (int i = 0; i < 5; ++i) room.seen.add({.position = {2, 2 * i + 1}}, {20, 2 * i + 1});
    crowd.step(GENERATE(0.05, 2.0));
    auto copy = crowd;
    auto source = crowd;
    ls::crowd assigned{room.map};
    assigned = std::move(source);
    for (auto* each : {&crowd, &copy, &assigned}) REQUIRE(!each->step(6));
    CHECK(room.seen.distance(room.seen.agents[0], {2, 1}) > 3);
    for (const auto agent : room.seen.agents) {
        CHECK(copy.position(agent) == crowd.position(agent));
        CHECK(assigned.position(agent) == crowd.position(agent));
    }
    // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    CHECK(source.size() == 0);
    CHECK(source.state(room.seen.agents[0]) == ls::agent_state::absent);
    CHECK(source.step(1) == ls::errc::no_map);
    // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}

TEMPLATE_TEST_CASE("a crowd outlives its map, and follows one that is assigned another", "", ls::grid, ls::navmesh) {
    using room = test::crowd_room<TestType>;
    auto map = std::make_unique<TestType>(room::map_of(ls::grid{20, 10}));
    ls::crowd crowd{*map};
    const auto walker = crowd.add({.position = {2, 2}});
    const auto idle = crowd.add({.position = {4, 8}});
    REQUIRE(!crowd.send(walker, {17, 2}));
    crowd.step(1);
    const ls::point before = crowd.position(walker);
    SECTION("destroyed") {
        map.reset();
        CHECK(crowd.step(1) == ls::errc::no_map);
        CHECK(crowd.add({}).error() == ls::errc::no_map);
        CHECK(crowd.send(walker, {1, 1}) == ls::errc::no_map);
        CHECK(crowd.position(walker) == before);
        CHECK(!crowd.remove(walker));
    }
    SECTION("assigned") {
        ls::grid larger{300, 40};
        for (int y = 0; y < 6; ++y) larger.set_blocked({10, y});
        *map = room::map_of(larger);
        REQUIRE(!crowd.step(0.05));
        CHECK(test::span_between(crowd.position(walker), before) < 0.16);
        crowd.step(10);
        CHECK(test::span_between(crowd.position(walker), {17, 2}) < 0.1);
        CHECK(test::span_between(crowd.position(idle), {4, 8}) < 1e-4);
    }
    SECTION("assigned one with no ground, and then one with some") {
        ls::grid walls{50, 10};
        for (int i = 0; i < 500; ++i) walls.set_blocked({i % 50, i / 50});
        *map = room::map_of(walls);
        crowd.step(1);
        CHECK(crowd.add({}).error());
        *map = room::map_of(ls::grid{300, 40});
        REQUIRE(!crowd.step(10));
        CHECK(test::span_between(crowd.position(walker), {17, 2}) < 0.1);
        CHECK(test::span_between(crowd.position(idle), {4, 8}) < 1e-4);
    }
}

TEMPLATE_TEST_CASE("the number of workers does not change a crowd's positions", "", ls::grid, ls::navmesh) {
    const auto last_first = [](std::size_t count, const auto& job) {
        while (count > 0) job(--count);
    };
    const auto alone = test::crossing_positions<TestType>(1, last_first);
    for (const std::size_t workers : {2U, 5U})
        CHECK((test::crossing_positions<TestType>(workers, last_first) == alone));
}

TEST_CASE("a crowd refuses the handles of another, and of one that it has replaced") {
    const ls::grid map{12, 8};
    ls::crowd ours{map};
    ls::crowd theirs{map};
    const auto own = ours.add({.position = {2, 2}});
    const auto foreign = theirs.add({.position = {2, 2}});
    CHECK((ours.remove(foreign) == ls::errc::unknown_handle && ours.state(own) == ls::agent_state::arrived));

    ls::agent_handle earlier;
    for (const double x : {2.0, 3.0}) {
        ls::crowd level{map};
        const auto agent = level.add({.position = {x, 2}});
        CHECK(level.state(std::exchange(earlier, agent)) == ls::agent_state::absent);
    }
}
