// What a vehicle's searcher refuses, and how it works in slices, under limits and through edits.
#include <support/test.hpp>
#include <support/worlds.hpp>

#include <lodestar/vehicle.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace {

/// A wall down the middle leaves a gap at the bottom.
ls::grid divided_yard() {
    ls::grid map{40, 24};
    for (int y = 0; y < 16; ++y) map.set_blocked({20, y});
    return map;
}

constexpr ls::pose yard_start{{6, 6}, {1, 0}};
constexpr ls::pose yard_goal{{33, 6}, {1, 0}};

ls::vehicle_options yard_van() { return {.turning_radius = 3, .length = 4, .width = 2}; }

}  // namespace

TEST_CASE("each mistake in a vehicle's query has its own error") {
    const ls::grid map = divided_yard();
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const auto option_error = [&](const ls::vehicle_options& car) {
        const auto path = ls::find_vehicle_path(map, yard_start, yard_goal, car);
        CHECK((path.status() == ls::status::invalid_option && path.empty()));
        return path.error().code();
    };
    CHECK(option_error({.length = -1}) == ls::errc::bad_vehicle_size);
    CHECK(option_error({.width = nan}) == ls::errc::bad_vehicle_size);
    CHECK(option_error({.length = 1e300}) == ls::errc::bad_vehicle_size);
    CHECK(option_error({.turning_radius = -1}) == ls::errc::bad_radius);
    CHECK(option_error({.turning_radius = nan}) == ls::errc::bad_radius);
    CHECK(option_error({.footprint = {{2, 0}, {-1, 1}, {0, 0}, {-1, -1}}}) == ls::errc::not_convex);
    CHECK(option_error({.footprint = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}}) == ls::errc::not_convex);
    CHECK(option_error({.footprint = {{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}}}) == ls::errc::not_convex);
    CHECK(option_error({.footprint = {{0, 0}, {1, 1}, {2, 2}}}) == ls::errc::degenerate_polygon);
    CHECK(option_error({.footprint = {{0, 0}, {1, nan}, {2, 0}}}) == ls::errc::bad_position);
    CHECK(option_error({.length = 1, .footprint = {{0, 0}, {1, 1}, {2, 0}}}) == ls::errc::two_footprints);
    CHECK(option_error({.reverse_cost = 0.5}) == ls::errc::bad_driving_cost);
    CHECK(option_error({.gear_change_cost = -1}) == ls::errc::bad_driving_cost);
    CHECK(option_error({.spin_cost = nan}) == ls::errc::bad_driving_cost);
    CHECK(option_error({.weight = -1}) == ls::errc::bad_weight);
    CHECK(option_error({.max_cost = -1}) == ls::errc::bad_limit);

    const auto end_error = [&](const ls::pose& end) {
        const auto leaving = ls::find_vehicle_path(map, end, yard_goal, yard_van());
        const auto arriving = ls::find_vehicle_path(map, yard_start, end, yard_van());
        CHECK((leaving.status() == ls::status::invalid_start && arriving.status() == ls::status::invalid_goal));
        CHECK(leaving.error() == arriving.error());
        return leaving.error().code();
    };
    CHECK(end_error({{6, 6}, {0, 0}}) == ls::errc::bad_heading);
    CHECK(end_error({{6, 6}, {nan, 1}}) == ls::errc::bad_heading);
    CHECK(end_error({{nan, 6}, {1, 0}}) == ls::errc::bad_position);
    CHECK(end_error({{1e300, 6}, {1, 0}}) == ls::errc::outside_map);
    CHECK(end_error({{18, 6}, {1, 0}}) == ls::errc::unit_does_not_fit);
    CHECK(end_error({{1, 6}, {1, 0}}) == ls::errc::unit_does_not_fit);

    CHECK(ls::find_vehicle_path(map, {.cell_size = 0}, yard_start, yard_goal).error() == ls::errc::bad_cell_size);
    CHECK(ls::find_vehicle_path(ls::grid{0, 0}, yard_start, yard_goal).status() == ls::status::invalid_map);
    const auto view = ls::view(40, 24, [&](ls::cell at) { return at.x == 20 ? nan : 1.0; });
    CHECK(ls::find_vehicle_path(view, yard_start, yard_goal).error() == ls::errc::nan_cost);
}

TEST_CASE("a vehicle's slices keep to their budget, and end in the path that one call gives") {
    const ls::grid map = divided_yard();
    const auto whole = ls::find_vehicle_path(map, yard_start, yard_goal, yard_van());
    REQUIRE(whole);
    CHECK(!whole.is_shortest());
    ls::vehicle_pathfinder finder{map};
    ls::vehicle_path path;
    CHECK(finder.take(path) == ls::status::idle);
    finder.start(yard_start, yard_goal, yard_van());
    std::size_t slices = 1;
    for (; finder.advance(20) == ls::status::in_progress; ++slices) {
        REQUIRE(finder.take(path) == ls::status::in_progress);
        REQUIRE(finder.stats().work < 20 * slices + 200);
        if (slices == 5) finder = ls::vehicle_pathfinder<ls::grid>{finder};
    }
    CHECK(slices > 10);
    finder.take(path);
    CHECK(path == whole);

    auto heir = std::move(finder);
    CHECK(heir.take(path) == ls::status::found);
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    CHECK(finder.find(yard_start, yard_goal, path, yard_van()) == ls::status::found);
    CHECK(path == whole);
}

TEST_CASE("a vehicle's search stops at its limits") {
    const ls::grid map = divided_yard();
    ls::vehicle_pathfinder finder{map};
    ls::vehicle_path path;
    const auto with = [&](auto change) {
        ls::vehicle_options car = yard_van();
        change(car);
        return finder.find(yard_start, yard_goal, path, car);
    };
    CHECK(with([](auto& car) { car.max_work = 50; }) == ls::status::work_limit);
    CHECK(finder.stats().work == 50);
    CHECK(with([](auto& car) { car.cancel = [] { return true; }; }) == ls::status::cancelled);
    CHECK(with([](auto& car) { car.max_cost = 20; }) == ls::status::cost_limit);
    if (!test::sanitized) CHECK(with([](auto& car) { car.max_cost = 33; }) == ls::status::cost_limit);
    finder.find(yard_start, yard_goal, path, yard_van());
    const double cost = path.cost();
    CHECK(with([&](auto& car) { car.max_cost = cost; }) == ls::status::found);
    CHECK(path.cost() == cost);
    finder.start(yard_start, yard_goal, yard_van());
    finder.cancel();
    CHECK(finder.take(path) == ls::status::cancelled);
}

TEST_CASE("a vehicle's result holds for the map as it is when it is taken") {
    std::optional<ls::grid> map = divided_yard();
    ls::vehicle_pathfinder finder{*map};
    ls::vehicle_path path;
    const auto close_gap = [&](bool closed) {
        for (int y = 16; y < 24; ++y) map->set_blocked({20, y}, closed);
    };
    finder.start(yard_start, yard_goal, yard_van());
    finder.advance(100);
    map->set_blocked({39, 23});
    CHECK(finder.advance(ls::unlimited) == ls::status::found);
    close_gap(true);
    CHECK(finder.take(path) == ls::status::unreachable);
    close_gap(false);
    CHECK(finder.take(path) == ls::status::found);

    finder.start(yard_start, yard_goal, yard_van());
    finder.advance(100);
    *map = ls::grid{10, 10};
    CHECK(finder.advance(100) == ls::status::invalid_goal);
    map.reset();
    CHECK(finder.find(yard_start, yard_goal, path) == ls::status::invalid_map);
    CHECK(path.error() == ls::errc::no_map);
}

TEST_CASE("a vehicle's search ends although a wall moves in every frame") {
    ls::grid map = divided_yard();
    for (int y = 16; y < 24; ++y) map.set_blocked({20, y});
    ls::vehicle_pathfinder finder{map};
    ls::cell walker{22, 20};
    const auto walk_until_done = [&] {
        for (int frame = 0; frame < 200 && finder.advance(50) == ls::status::in_progress; ++frame) {
            map.set_blocked(walker, false);
            walker.x = 22 + (walker.x - 21) % 17;
            map.set_blocked(walker);
        }
        return finder.advance(0);
    };
    finder.start(yard_start, yard_goal, yard_van());
    CHECK(walk_until_done() == ls::status::unreachable);

    // Two walls that are never open at the same time leave no way.
    ls::vehicle_path path;
    for (int y = 16; y < 24; ++y) map.set_blocked({20, y}, false);
    for (int y = 0; y < 24; ++y) map.set_blocked({14, y});
    CHECK(finder.take(path) == ls::status::unreachable);
}

TEST_CASE("a vehicle's cost limit is tried again when the ground becomes cheaper") {
    ls::grid map{12, 1};
    map.set_cost({6, 0}, 9);
    ls::vehicle_pathfinder finder{map};
    ls::vehicle_path path;
    CHECK(finder.find({{1, 0}, {1, 0}}, {{10, 0}, {1, 0}}, path, {.turning_radius = 3, .width = 1, .max_cost = 10}) ==
          ls::status::cost_limit);
    map.set_cost({6, 0}, 1);
    CHECK(finder.take(path) == ls::status::found);
}

TEST_CASE("a vehicle that plans again from a pose in floats drives only the rest of its way") {
    const ls::grid map{9100, 80};
    const auto in_floats = [](ls::point exact) {
        // The compiler may not keep the double in a register.
        const volatile auto x = static_cast<float>(exact.x);
        const volatile auto y = static_cast<float>(exact.y);
        return ls::point{x, y};
    };
    for (int seed = 0; seed < (test::sanitized ? 12 : 300); ++seed) {
        test::dice roll{seed};
        const auto any_pose = [&] {
            const double angle = roll.below(6283) / 1000.0;
            return ls::pose{{9000 + roll.below(1200) / 100.0, 34 + roll.below(1200) / 100.0},
                            {std::cos(angle), std::sin(angle)}};
        };
        const double radius = seed % 7 == 6 ? 0.3 : seed % 5 * 1.5;
        const ls::vehicle_options car{
            .turning_radius = radius, .length = 2, .width = 1, .reverses = seed % 3 == 0, .reverse_cost = 1};
        const ls::pose goal = any_pose();
        const auto whole = ls::find_vehicle_path(map, any_pose(), goal, car);
        REQUIRE(whole);
        for (const ls::pose& passed : whole) {
            const ls::pose rounded{in_floats(passed.position), in_floats(passed.heading)};
            const auto exact = ls::find_vehicle_path(map, passed, goal, car);
            const auto rest = ls::find_vehicle_path(map, rounded, goal, car);
            CAPTURE(seed, passed.position.x, passed.position.y);
            REQUIRE((rest && rest.front().position == rounded.position && rest.back().position == goal.position));
            REQUIRE(rest.cost() == Approx(exact.cost()).margin(0.1));
            REQUIRE(rest.gear_changes().size() <= whole.gear_changes().size());
        }
    }
}

TEST_CASE("the rounding of a position costs a vehicle no loop and no change of gear") {
    const ls::grid map{60, 60};
    const ls::world_space far_off{.origin = {512345.6, 4123456.7}, .cell_size = 0.05, .yaw = 0.3};
    const ls::vehicle_options car{.turning_radius = 0.4};
    const ls::pose goal{far_off.to_world({35, 38}), {-1, 0.2}};
    const auto whole = ls::find_vehicle_path(map, far_off, {far_off.to_world({20, 20}), {1, 0}}, goal, car);
    REQUIRE(whole);
    for (const ls::pose& passed : whole) {
        CHECK(ls::find_vehicle_path(map, far_off, passed, goal, car).cost() < whole.cost() + 1e-6);
        const auto rest = ls::find_vehicle_path(map, far_off, passed, goal, {.turning_radius = 0.4, .reverses = true});
        CHECK((rest && rest.gear_changes().empty()));
    }

    for (int i = 1; i < 20; ++i) {
        const ls::pose from{{30, 30}, {std::cos(i), std::sin(i)}};
        const ls::pose to{from.position + from.heading * (0.001 * i), from.heading};
        const auto line = ls::find_vehicle_path(map, from, to, {.turning_radius = 1e6, .max_work = 10});
        CHECK((line.size() == 2 && line[0].curvature == 0));
    }
}
