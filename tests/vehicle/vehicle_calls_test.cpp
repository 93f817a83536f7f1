// What a vehicle's searcher refuses, and how it works in slices, under limits and through edits.
#include <support/test.hpp>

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
