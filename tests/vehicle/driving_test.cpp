// Paths that vehicles drive, each held against a checker that shares no code with the library.
#include <support/test.hpp>
#include <support/vehicle_checker.hpp>

#include <lodestar/vehicle.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace {

test::vehicle_checker checker_for(const ls::grid& map, const ls::vehicle_options& car) {
    test::vehicle_checker made{[&map](int x, int y) {
                                   return map.is_blocked({x, y});
                               },
                               test::vehicle_checker::rectangle(car.length, car.width), car.turning_radius,
                               car.reverses};
    if (!car.footprint.empty()) made.outline.clear();
    for (const ls::point corner : car.footprint) made.outline.push_back({corner.x, corner.y});
    made.samples = test::sanitized ? 1 : 8;
    return made;
}

ls::vehicle_path checked_drive(const ls::grid& map, ls::pose from, ls::pose to, const ls::vehicle_options& car) {
    ls::vehicle_path path = ls::find_vehicle_path(map, from, to, car);
    REQUIRE(checker_for(map, car).fault(path, from, to) == test::no_fault);
    return path;
}

void set_walls(ls::grid& map, ls::cell low, ls::cell high, bool blocked = true) {
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) map.set_blocked({x, y}, blocked);
    }
}

double driven_length(const ls::vehicle_path& path, bool backwards) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const ls::point way = path[i].position - path[i - 1].position;
        if (path[i - 1].reverses == backwards) sum += std::hypot(way.x, way.y);
    }
    return sum;
}

/// Shaped like `nav_msgs` `OccupancyGrid`: 4 x 4 m, and solid but for an L of corridors 0.75 m wide.
struct corridor_message {
    struct {
        float resolution = 0.05F;
        unsigned width = 80, height = 80;
        struct {
            ls::point position{-1, -1};
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } orientation;
        } origin;
    } info;
    std::vector<std::int8_t> data = std::vector<std::int8_t>(6400);

    static bool is_wall(int x, int y) { return x < 0 || x >= 75 || y < 5 || y >= 80 || (x < 60 && y >= 20); }

    corridor_message() {
        for (std::size_t i = 0; i < 6400; ++i)
            data[i] = is_wall(static_cast<int>(i % 80), static_cast<int>(i / 80)) ? 100 : 0;
    }
};

}  // namespace

TEST_CASE("a 1.0 x 0.6 m robot drives down a 0.75 m corridor, and is refused its corner") {
    const corridor_message message;
    const ls::occupancy_view map{message, {.robot_radius = 0.58}};  // the footprint takes the place of this disc
    const ls::pose from{{-0.4, -0.375}, {1, 0}};
    const ls::pose along{{2.1, -0.375}, {1, 0}};
    const ls::pose round_corner{{2.375, 2.2}, {0, 1}};
    const double radius = GENERATE(0.4, 0.0);
    ls::vehicle_options robot{.turning_radius = radius, .length = 1, .width = 0.6, .reverses = true};
    test::vehicle_checker checker{corridor_message::is_wall,
                                  test::vehicle_checker::rectangle(1, 0.6),
                                  radius,
                                  true,
                                  {-1, -1},
                                  static_cast<double>(0.05F),
                                  2};

    const auto straight = ls::find_vehicle_path(map, map.space(), from, along, robot);
    CHECK(checker.fault(straight, from, along) == test::no_fault);
    CHECK(straight.cost() == Approx(2.5));
    CHECK(std::ranges::all_of(straight, [](const ls::pose& at) { return std::abs(at.heading.y) < 1e-12; }));
    if (!test::sanitized)
        CHECK(ls::find_vehicle_path(map, map.space(), from, round_corner, robot).status() == ls::status::unreachable);

    robot.length = 0.6, robot.width = 0.4;
    checker.outline = test::vehicle_checker::rectangle(0.6, 0.4);
    CHECK(checker.fault(ls::find_vehicle_path(map, map.space(), from, round_corner, robot), from, round_corner) ==
          test::no_fault);
}

TEST_CASE("a vehicle lines up with a narrow corridor between two rooms") {
    ls::grid map{130, 50};
    set_walls(map, {45, 0}, {84, 49});
    set_walls(map, {45, 20}, {84, 34}, false);
    const double radius = GENERATE(8.0, 0.0);
    checked_drive(map, {{15.3, 14.1}, {1, 2}}, {{112, 15}, {1, -0.3}},
                  {.turning_radius = radius, .length = 20, .width = 12});
}

TEST_CASE("a body may touch walls, but not even a point slips between two") {
    ls::grid map{30, 4};
    CHECK(
        checked_drive(map, {{3.5, 1.5}, {1, 0}}, {{25.5, 1.5}, {1, 0}}, {.turning_radius = 5, .length = 8, .width = 4})
            .cost() == Approx(22));
    for (int y = 0; y < 4; ++y) map.set_blocked({10 + y, y});
    CHECK(ls::find_vehicle_path(map, {{9, 2}, {1, -1}}, {{12, 0}, {1, -1}}).status() == ls::status::unreachable);
}

TEST_CASE("a corner that would graze a wall between two poses is noticed") {
    // The turn takes a corner of this square past the x axis, where it reaches furthest: 3 sqrt(2) from the pose.
    namespace driving = ls::detail::driving;
    for (const double overlap : {-0.03, 1e-6, 0.01}) {
        ls::grid map{21, 21};
        map.set_blocked({15, 10});
        driving::driver car;
        REQUIRE(!car.assign({.length = 6, .width = 6}, {1, 1}));
        car.land.reset(driving::reader_of(map));
        const driving::stance at{{14.5 - 3 * std::sqrt(2.0) + overlap, 10}, 0.1, driving::direction_of(0.1)};
        CHECK(car.is_clear(at, {0, 1.37}) == (overlap < 0));
    }
}

TEST_CASE("reversing has a price, and gear changes are reported") {
    const ls::grid map{80, 60};
    const ls::pose from{{40, 30}, {1, 0}};
    const ls::pose behind{{30, 30}, {1, 0}};
    ls::vehicle_options car{.turning_radius = 5, .length = 8, .width = 4};
    const double loop = 10 + 10 * std::acos(-1.0);
    CHECK(checked_drive(map, from, behind, car).cost() == Approx(loop));
    car.reverses = true;
    const auto back = checked_drive(map, from, behind, car);
    CHECK(back.cost() == Approx(20));
    CHECK((back.front().reverses && back.back().reverses && back.gear_changes().empty()));
    car.reverse_cost = 50;
    CHECK(checked_drive(map, from, behind, car).cost() == Approx(loop));

    const ls::grid lane{60, 13};
    car.reverse_cost = 3, car.gear_change_cost = 4;
    const auto turn = checked_drive(lane, {{30, 3}, {1, 0}}, {{30, 9}, {-1, 0}}, car);
    const auto changes = turn.gear_changes();
    REQUIRE(changes.size() >= 2);
    for (const std::size_t stop : changes) CHECK(turn[stop].reverses != turn[stop - 1].reverses);
    const double price = driven_length(turn, false) + 3 * driven_length(turn, true);
    CHECK(turn.cost() == Approx(price + 4 * static_cast<double>(changes.size())).epsilon(1e-3));
}

TEST_CASE("a vehicle with no turning radius turns on the spot") {
    const ls::grid map{20, 20};
    const ls::pose from{{5, 5}, {1, 0}};
    const double quarter = std::acos(0.0);
    CHECK(checked_drive(map, from, {{5, 5}, {0, 1}}, {.length = 8, .width = 6}).cost() == Approx(5 * quarter));
    CHECK(checked_drive(map, from, {{5, 15}, {0, 3}}, {.length = 4, .width = 2, .spin_cost = 1}).cost() ==
          Approx(10 + quarter));
    CHECK(checked_drive(map, from, from, {.turning_radius = 3}).size() == 1);
}

TEST_CASE("a car parks in a gap of 1.35 times its length") {
    if (test::sanitized) return;
    ls::grid map{96, 28};
    set_walls(map, {0, 20}, {95, 27});
    set_walls(map, {32, 20}, {55, 27}, false);
    const ls::vehicle_options car{
        .turning_radius = 16, .reverses = true, .footprint = {{14.2, 3.5}, {-3.6, 3.5}, {-3.6, -3.5}, {14.2, -3.5}}};
    CHECK(!checked_drive(map, {{8, 11}, {1, 0}}, {{38, 23.5}, {1, 0}}, car).gear_changes().empty());
}

TEST_CASE("a wide robot shunts its way into a gap little longer than its diagonal") {
    if (test::sanitized) return;
    ls::grid map{120, 40};
    set_walls(map, {0, 26}, {119, 39});
    set_walls(map, {50, 26}, {73, 39}, false);
    checked_drive(map, {{15, 12}, {1, 0}}, {{61.5, 32.5}, {1, 0}},
                  {.turning_radius = 16, .length = 20, .width = 12, .reverses = true});
}

TEST_CASE("a start that is sealed in is found out without searching the map") {
    if (test::sanitized) return;
    ls::grid map{600, 600};
    set_walls(map, {10, 10}, {30, 30});
    set_walls(map, {11, 11}, {29, 29}, false);
    const ls::vehicle_options car{.turning_radius = 5, .length = 8, .width = 4, .max_work = 100'000};
    CHECK(ls::find_vehicle_path(map, {{20, 20}, {1, 0}}, {{550, 550}, {1, 0}}, car).status() ==
          ls::status::unreachable);
}

TEST_CASE("a vehicle goes round expensive ground, and pays for what it crosses") {
    ls::grid map{60, 40};
    const auto flood = [&](int last_row) {
        for (int y = 0; y <= last_row; ++y) {
            for (int x = 25; x < 35; ++x) map.set_cost({x, y}, 9);
        }
    };
    const ls::pose from{{5, 10}, {1, 0}};
    const ls::pose to{{55, 10}, {1, 0}};
    const ls::vehicle_options car{.turning_radius = 4, .length = 4, .width = 2};
    flood(24);
    const auto dry = checked_drive(map, from, to, car);
    CHECK(dry.cost() < 66);
    flood(39);
    CHECK(checked_drive(map, from, to, car).cost() == Approx(130).epsilon(0.04));
}

TEST_CASE("only lethal cells of a costmap are solid, and its inflation is priced") {
    std::vector<unsigned char> values(std::size_t{40} * 7, 253);
    const ls::costmap_view map{values.data(), 40, 7, {.cell_size = 0.1}};
    const auto drive = [&] {
        return ls::find_vehicle_path(map, map.space(), {{0.5, 0.35}, {1, 0}}, {{3.5, 0.35}, {1, 0}},
                                     {.turning_radius = 0.4, .length = 0.6, .width = 0.4});
    };
    CHECK(drive().cost() == Approx(3 * (1 + 0.016 * 253)));
    values[3 * 40 + 20] = 254;
    CHECK(drive().status() == ls::status::unreachable);
}

TEST_CASE("a lopsided footprint keeps its side in a space that is turned and mirrored") {
    ls::grid map{40, 20};
    set_walls(map, {15, 0}, {24, 7});
    const ls::world_space space{.origin = {3, 4}, .cell_size = 0.5, .flip_y = true, .yaw = std::acos(0.0)};
    // The map's x runs along the world's y, and its y along the world's x.
    const ls::vehicle_options car{.turning_radius = 2, .footprint = {{-1, -0.3}, {2, 0}, {-1, 2}}};
    const ls::pose from{{7.3, 7}, {0, 1}};
    const ls::pose to{{7.3, 21}, {0, 1}};
    test::vehicle_checker checker = checker_for(map, car);
    checker.is_wall = [&](int x, int y) { return map.is_blocked({y, x}); };
    checker.origin = {3, 4}, checker.cell_size = 0.5;
    const auto path = ls::find_vehicle_path(map, space, from, to, car);
    CHECK(checker.fault(path, from, to) == test::no_fault);
    CHECK(path.cost() > 14.1);
}

TEST_CASE("random vehicles on random maps are refused only where they do not fit, and drive clear") {
    std::mt19937 random{7};
    const auto any = [&](double most) { return most * static_cast<double>(random()) / 4294967296.0; };
    ls::grid map;
    ls::vehicle_pathfinder finder{map};
    ls::vehicle_path path;
    int found = 0;
    const int rounds = test::sanitized ? 18 : 400;
    for (int round = 0; round < rounds; ++round) {
        map = ls::grid{50, 41};
        for (int wall = 0; wall < 14; ++wall) map.set_blocked({static_cast<int>(any(50)), static_cast<int>(any(41))});
        ls::vehicle_options car{.turning_radius = round % 3 == 0 ? 0 : any(7),
                                .reverses = round % 4 != 0,
                                .gear_change_cost = round % 5 == 0 ? 3.0 : 0.0,
                                .max_work = 6000};
        if (round % 2 == 0) {
            car.length = 0.1 + any(7), car.width = 0.1 + any(4);
        } else {
            const ls::point centre{any(4) - 1, any(2) - 1};
            for (double angle = any(1); angle < 6.2; angle += 0.3 + any(1.5))
                car.footprint.push_back(centre + ls::point{3 * std::cos(angle), -1.5 * std::sin(angle)});
        }
        const auto any_pose = [&] { return ls::pose{{3 + any(43), 3 + any(34)}, {any(2) - 1, any(2) - 1}}; };
        const ls::pose from = any_pose();
        const ls::pose to = any_pose();
        const test::vehicle_checker checker = checker_for(map, car);
        const auto is_stuck = [&](const ls::pose& at) {
            return checker.collides({at.position.x, at.position.y}, std::atan2(at.heading.y, at.heading.x));
        };
        INFO("round " << round);
        finder.find(from, to, path, car);
        REQUIRE((path.error() == ls::errc::unit_does_not_fit) == (is_stuck(from) || is_stuck(to)));
        if (path) REQUIRE(checker.fault(path, from, to) == test::no_fault);
        found += path ? 1 : 0;
    }
    CHECK(found > rounds / 2);
}
