#include "scenes.hpp"

#include <memory>

namespace {

/// A running fleet whose every tick is checked.
struct watched_fleet {
    const test::fleet_scene& scene;
    ls::fleet<ls::grid> units{scene.map};
    std::vector<ls::unit_handle> handles{};
    test::placement places{};

    ls::unit_handle add(ls::cell at) {
        handles.push_back(units.add(at));
        places.push_back(scene.index(at));
        REQUIRE(handles.back());
        return handles.back();
    }

    void step() {
        units.step();
        test::placement now(places.size());
        std::ranges::transform(handles, now.begin(),
                               [&](ls::unit_handle each) { return scene.index(units.position(each)); });
        if (const std::string fault = scene.rules.tick_fault(places, now); !fault.empty()) FAIL(fault);
        places = now;
    }

    /// Returns how many ticks the unit took, or `most` if it has not arrived.
    int ticks_to(ls::unit_handle unit, ls::cell goal, int most) {
        REQUIRE(!units.send(unit, goal));
        int ticks = 0;
        for (; ticks < most && units.state(unit) != ls::unit_state::arrived; ++ticks) step();
        return ticks;
    }
};

int steps_until_arrival(auto& units, ls::unit_handle unit) {
    int ticks = 0;
    for (; ticks < 100 && units.state(unit) != ls::unit_state::arrived; ++ticks) REQUIRE(!units.step());
    return ticks;
}

}  // namespace

TEST_CASE("idle units let a unit through whenever any moves could") {
    const char* const times = std::getenv("LODESTAR_FLEETS");
    int possible = 0;
    for (int seed = 0; seed < (times != nullptr ? 200 * std::atoi(times) : test::sanitized ? 30 : 200); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const auto scene = test::fleet_scene::random(roll, 3 + roll.below(3), 3, 35);
        const test::placement starts = scene.scatter(roll, static_cast<std::size_t>(roll.below(4)) + 2);
        if (starts.empty()) continue;
        const int goal = scene.scatter(roll, 1)[0];
        if (!scene.rules.can_reach(starts, [&](const test::placement& now) { return now[0] == goal; })) continue;
        watched_fleet fleet{scene};
        for (const int start : starts) fleet.add(scene.cell(start));
        REQUIRE(fleet.ticks_to(fleet.handles[0], scene.cell(goal), 1000) < 1000);
        ++possible;
    }
    CHECK(possible > 10);
}

TEST_CASE("idle and parked units come out of a long dead end") {
    const test::fleet_scene scene{
        {".....###############", "....................", ".....###############", ".....###############"}};
    const bool are_parked = GENERATE(false, true);
    const int depth = GENERATE(19, 14);
    watched_fleet fleet{scene};
    for (int x = 9; x < 20; ++x) {
        const ls::unit_handle unit = fleet.add({x, 1});
        if (are_parked) fleet.units.send(unit, {x, 1});
    }
    CHECK(fleet.ticks_to(fleet.add({0, 0}), {depth, 1}, 400) < 400);
}

TEST_CASE("no unit of a busy fleet waits for ever") {
    const test::fleet_scene scene =
        GENERATE(test::shelves(29, 13, 1),
                 test::fleet_scene{{"#.#.#.#.#.#.#.#", "#.#.#.#.#.#.#.#", "#.#.#.#.#.#.#.#", "...............",
                                    "...............", "#.###.###.###.#", "#...#...#...#.#"}});
    test::dice roll{5};
    watched_fleet fleet{scene};
    for (const int start : scene.scatter(roll, scene.open.size() / 4)) fleet.add(scene.cell(start));
    std::vector<int> sent_at(fleet.handles.size());
    for (int tick = 0; tick < (test::sanitized ? 300 : 3000); ++tick) {
        for (std::size_t unit = 0; unit < fleet.handles.size(); ++unit) {
            fleet.units.hold(fleet.handles[unit], roll.percent(3));
            if (tick - sent_at[unit] > 1000) FAIL("unit " << unit << " has waited since tick " << sent_at[unit]);
            if (fleet.units.state(fleet.handles[unit]) == ls::unit_state::moving) continue;
            fleet.units.send(fleet.handles[unit], scene.cell(scene.scatter(roll, 1)[0]));
            sent_at[unit] = tick;
        }
        fleet.step();
    }
    CHECK(std::ranges::min(sent_at) > 0);
}

TEST_CASE("units go round one that is held for long, or else queue behind it") {
    const test::fleet_scene scene{{"..........", ".#######.#", ".........#"}};
    watched_fleet fleet{scene};
    const ls::unit_handle broken = fleet.add({4, 0});
    const ls::unit_handle unit = fleet.add({1, 0});
    fleet.units.hold(broken);
    CHECK(fleet.ticks_to(unit, {9, 0}, 30) < 30);
    CHECK(fleet.units.position(broken) == ls::cell{4, 0});

    fleet.units.teleport(unit, {0, 0});
    fleet.units.teleport(broken, {8, 0});
    fleet.places = {8, 0};
    CHECK(fleet.ticks_to(unit, {9, 0}, 30) == 30);
    CHECK((fleet.units.state(unit) == ls::unit_state::moving && fleet.units.position(unit) == ls::cell{7, 0}));
    fleet.units.hold(broken, false);
    CHECK(fleet.ticks_to(unit, {9, 0}, 30) < 30);
}

TEST_CASE("a parked unit makes way and goes back, and units with one goal take turns") {
    const test::fleet_scene scene{{".......", "###.###"}};
    watched_fleet fleet{scene};
    const ls::unit_handle sentry = fleet.add({3, 0});
    const ls::unit_handle runner = fleet.add({0, 0});
    fleet.units.send(sentry, {3, 0});
    CHECK(fleet.ticks_to(runner, {6, 0}, 20) == 6);
    CHECK(fleet.units.state(sentry) == ls::unit_state::arrived);

    CHECK(fleet.ticks_to(runner, {3, 0}, 20) == 3);
    fleet.step();
    CHECK((fleet.units.state(runner) == ls::unit_state::arrived && fleet.units.state(sentry) == ls::unit_state::idle));
}

TEST_CASE("a running fleet follows edits of its map") {
    auto map = ls::grid::from_ascii({".....", ".###.", "....."}, ls::moves::four);
    ls::fleet units{map};
    const ls::unit_handle unit = units.add({2, 0});
    units.send(unit, {2, 2});
    units.step(0);
    CHECK(units.position(unit) == ls::cell{2, 0});
    units.step();
    map.set_blocked({2, 1}, false);
    CHECK(steps_until_arrival(units, unit) == 3);

    units.send(unit, {2, 0});
    for (const int x : {0, 2, 4}) map.set_blocked({x, 1});
    units.step();
    CHECK(ls::to_string(units.state(unit)) == std::string{"cut_off"});
    map.set_blocked({0, 1}, false);
    map.set_blocked({2, 2});  // on the unit itself
    CHECK(steps_until_arrival(units, unit) == 6);

    units.send(unit, {4, 2});
    map = ls::grid{20, 20};
    CHECK(steps_until_arrival(units, unit) == 2);
    map = ls::grid{2, 2};
    CHECK((units.step() == ls::errc::outside_map && units.position(unit) == ls::cell{4, 2}));
    CHECK((!units.teleport(unit, {1, 1}) && !units.step() && units.position(unit) == ls::cell{1, 1} &&
           !units.goal(unit)));
}

TEST_CASE("a running fleet sees edits of a view that reports none") {
    std::vector<int> tiles(15, 0);
    const auto map = ls::view(tiles, 5, 3);
    ls::fleet units{map};
    const ls::unit_handle unit = units.add({0, 0});
    units.send(unit, {4, 0});
    units.step();
    tiles[2] = tiles[7] = 1;
    CHECK(steps_until_arrival(units, unit) == 6);
}

TEST_CASE("a running fleet refuses bad calls and changes nothing") {
    auto map = std::make_unique<ls::grid>(ls::grid::from_ascii({"..#"}));
    ls::fleet units{*map};
    const ls::unit_handle unit = units.add({0, 0});
    CHECK(units.add({0, 0}).error() == ls::errc::occupied);
    CHECK(units.add({2, 0}).error() == ls::errc::blocked);
    CHECK(units.send(unit, {5, 0}) == ls::errc::outside_map);
    const ls::unit_handle gone = units.add({1, 0});
    CHECK((units.teleport(unit, {1, 0}) == ls::errc::occupied && units.unit_at({1, 0}) == gone));
    units.remove(gone);
    units.add({1, 0});
    CHECK((units.hold(gone) == ls::errc::unknown_handle && units.state(gone) == ls::unit_state::absent));
    CHECK((units.size() == 2 && units.state(unit) == ls::unit_state::idle && !units.unit_at({2, 0})));

    const ls::fleet moved = std::move(units);
    CHECK((units.add({0, 0}) && !units.step() && units.size() == 1));  // NOLINT(bugprone-use-after-move)
    map.reset();
    CHECK((units.step() == ls::errc::no_map && moved.position(unit) == ls::cell{0, 0}));
}

TEST_CASE("edits elsewhere do not hold up a unit whose search takes many ticks") {
    ls::grid map{64, 64, ls::moves::four};
    ls::fleet units{map};
    const ls::unit_handle unit = units.add({0, 0});
    units.send(unit, {63, 63});
    for (int tick = 0; tick < 180; ++tick) {
        map.set_blocked({3, 60}, tick % 2 == 0);
        units.step(8);
    }
    CHECK(
        (units.state(unit) == ls::unit_state::arrived && units.goal(unit) == ls::cell{63, 63} && !units.is_held(unit)));
}

TEST_CASE("no unit is pushed into a one-way trap while there is another way") {
    // The lane 0, 1, 2, 3 has a siding at 4, and a drop from 2 to 5.
    const ls::adjacency_graph<int> roads{
        6, {{0, 1, 1}, {1, 0, 1}, {1, 2, 1}, {2, 1, 1}, {2, 3, 1}, {3, 2, 1}, {1, 4, 1}, {4, 1, 1}, {2, 5, 1}}};
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        ls::fleet units{roads, {.seed = seed}};
        const ls::unit_handle east = units.add(0);
        const ls::unit_handle west = units.add(3);
        units.send(east, 3);
        units.send(west, 0);
        for (int tick = 0; tick < 200; ++tick) units.step();
        REQUIRE((units.position(east) == 3 && units.position(west) == 0));
    }
}

TEST_CASE("doors that close on units do not make a fleet grow") {
    ls::grid map{40, 40, ls::moves::four};
    ls::fleet units{map};
    std::vector<ls::unit_handle> handles(40);
    for (int i = 0; i < 40; ++i) test::at(handles, i) = units.add({i, i});
    test::dice roll{1};
    std::size_t bytes = 0;
    for (int tick = 0; tick < 400; ++tick) {
        units.send(test::at(handles, tick % 40), {roll.below(40), roll.below(40)});
        const ls::cell door = units.position(test::at(handles, roll.below(40)));
        map.set_blocked(door);
        units.step();
        map.set_blocked(door, false);
        if (tick == 100) bytes = units.memory_bytes();
    }
    CHECK(units.memory_bytes() < bytes * 3 / 2);
}
