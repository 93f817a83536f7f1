// Lines at their limits: pushed ends, tiny radii, limits on cost and awkward coordinates.
#include "support/worlds.hpp"

namespace {

struct robot_message {
    struct {
        float resolution = 0.25F;
        unsigned width = 30;
        unsigned height = 20;
        struct {
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } position, orientation;
        } origin;
    } info;
    std::vector<signed char> data = std::vector<signed char>(600);
};

struct float_position {
    float x, y, z;
};

}  // namespace

TEST_CASE("a point just short of a border is in the cell before it") {
    constexpr double almost = 0.49999999999999994;
    REQUIRE(ls::cell_at({almost, -0.5}) == ls::cell(0, 0));
    REQUIRE(ls::cell_at({0.5, -0.50000000000000011}) == ls::cell(1, -1));
    const auto map = ls::grid::from_ascii({"..", "..", "29"});
    const auto line = ls::find_smooth_path(map, {0.49999999999999989, 0}, {almost, 0.25});
    REQUIRE((line.cost() == Approx(0.25) && ls::curve(map, line).cost() == Approx(0.25)));
}

TEST_CASE("pushed ends do not let a body through a gap that is too small") {
    const auto door = ls::grid::from_function(41, 41, [](ls::cell c) { return c.x != 20 || c.y == 20; });
    const auto path = ls::find_path(door, {19, 18}, {21, 22});
    for (const double radius : {0.6, 1.0, 2.0, 4.0, 8.0}) {
        CAPTURE(radius);
        REQUIRE(ls::find_smooth_path(door, {19, 18}, {21, 22}, {.radius = radius}).status() == ls::status::too_narrow);
        REQUIRE(ls::smooth(door, path, {.radius = radius}).status() == ls::status::too_narrow);
        REQUIRE(ls::rubber_band(door, path, {.radius = radius}).status() == ls::status::too_narrow);
    }
    const ls::grid field{30, 20};
    for (const double radius : {12.0, 256.0})
        REQUIRE(ls::find_smooth_path(field, {10, 10}, {12, 10}, {.radius = radius}).error() ==
                ls::errc::unit_does_not_fit);
    REQUIRE(ls::find_smooth_path(field, {10, 10}, {10, 10}, {.radius = 256}).size() == 1);
    REQUIRE(ls::find_smooth_path(field, {5, 0}, {6, 0}, {.radius = 2}).cost() == Approx(1));

    const ls::grid strip{5, 1};
    REQUIRE(ls::find_smooth_path(strip, {3.5, 0}, {1, 0}, {.radius = 0.54}).status() == ls::status::invalid_start);
    REQUIRE(ls::find_smooth_path(strip, {0.5, 0}, {3, 0}, {.radius = 0.54}).status() == ls::status::invalid_start);
}

TEST_CASE("a line that breaks walls can be followed") {
    int found = 0;
    for (int seed = 0; seed < (test::sanitized ? 60 : 1500); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        ls::grid map{12, 10, test::nth_moves(seed % 4)};
        for (int wall = 0; wall < 30; ++wall) {
            const ls::cell at{roll.below(12), roll.below(10)};
            map.set_blocked(at, true);
            map.set_kind(at, roll.percent(67) ? 1 : 0);
        }
        const ls::grid_options unit{.unit_size = 1 + roll.below(2), .wall_prices = {{1, 3}}};
        const ls::point from{roll.below(110) / 10.0, roll.below(90) / 10.0};
        const ls::point to{roll.below(110) / 10.0, roll.below(90) / 10.0};
        const auto line = ls::find_any_angle_path(map, from, to, {.radius = roll.below(15) / 10.0, .unit = &unit});
        if (!line) continue;
        ++found;
        REQUIRE(ls::is_walkable(map, line));
        REQUIRE(ls::is_walkable(map, ls::curve(map, line)));
    }
    REQUIRE(found > (test::sanitized ? 20 : 500));
}

TEST_CASE("a wide body breaks the cheaper of two walls") {
    auto map = ls::grid::from_function(41, 40, [](ls::cell c) { return c.x != 20; });
    for (int y = 20; y < 40; ++y) map.set_kind({20, y}, 1);
    const ls::grid_options unit{.wall_prices = {{0, 50}, {1, 2}}};
    const auto line = ls::find_smooth_path(map, {6, 17}, {34, 17}, {.radius = 4, .unit = &unit});
    REQUIRE((line && line.cost() < 60 && ls::is_walkable(map, line)));
}

TEST_CASE("max_cost limits the line and not its cells") {
    const ls::grid map{30, 30, ls::moves::four};
    const auto path = ls::find_path(map, {2, 2}, {22, 12});
    for (const double radius : {0.0, 1.2}) {
        for (const double limit : {22.3, 22.4}) {
            const ls::grid_options unit{.max_cost = limit};
            const ls::smooth_options options{.radius = radius, .unit = &unit};
            for (const auto& line : {ls::find_smooth_path(map, {2, 2}, {22, 12}, options),
                                     ls::find_any_angle_path(map, {2, 2}, {22, 12}, options),
                                     ls::smooth(map, path, options), ls::rubber_band(map, path, options)})
                REQUIRE(line.status() == (limit > 22.36 ? ls::status::found : ls::status::cost_limit));
        }
        const ls::grid_options nearest{.max_cost = 22, .closest = true};
        const auto part = ls::find_smooth_path(map, {2, 2}, {22, 12}, {.radius = radius, .unit = &nearest});
        REQUIRE((part.status() == ls::status::cost_limit && part.cost() <= 22 && part.cost() > 21.99));
        REQUIRE(ls::is_walkable(map, part));
    }
    const ls::grid_options one{.max_cost = 1};
    REQUIRE(ls::find_smooth_path(map, {1.51, 1.51}, {3.49, 2.49}, {.unit = &one}).status() == ls::status::cost_limit);
}

TEST_CASE("a new wall beside an end is not taken for a pushed end") {
    for (const ls::point goal : {ls::point{30, 15}, ls::point{30, 2}}) {
        ls::grid map{40, 30};
        const auto line = ls::find_smooth_path(map, {10, 15}, goal, {.radius = 4});
        const auto curved = ls::curve(map, line);
        REQUIRE((ls::is_walkable(map, line) && ls::is_walkable(map, curved)));
        map.set_blocked(ls::cell_at(goal) + ls::cell{1, 0}, true);
        REQUIRE((!ls::is_walkable(map, line) && !ls::is_walkable(map, curved)));
        REQUIRE(!ls::is_walkable(map, ls::resample(line, 1)));
        REQUIRE(ls::curve(map, line).status() == ls::status::too_narrow);
    }
}

TEST_CASE("a robot passes a door of its own width without detours, and a narrower one is too narrow") {
    robot_message message;
    for (std::size_t y = 0; y < 20; ++y) message.data[y * 30 + 15] = y >= 8 && y < 12 ? 0 : 100;
    const ls::occupancy_view view{message, {.robot_radius = 0.5}};
    for (const ls::point from : {ls::point{4, 4}, ls::point{14, 4}}) {
        const auto line = ls::find_smooth_path(view, from, {25, 4}, {.radius = 3, .may_detour = false});
        REQUIRE((line && line.front() == from && line.radius() == 2 && ls::is_walkable(view, line)));
    }
    for (const std::size_t y : {8U, 9U, 10U, 11U}) {
        message.data[y * 30 + 15] = 100;
        REQUIRE(ls::find_smooth_path(view, {4, 4}, {25, 4}).status() ==
                (y < 11 ? ls::status::too_narrow : ls::status::unreachable));
    }
}

TEST_CASE("a line that grazes a corner can be curved and divided") {
    for (const auto& map : {ls::grid::from_ascii({"...#", "6388"}, ls::moves::cut_corners),
                            ls::grid::from_ascii({"...#", "63#8"}, ls::moves::king)}) {
        for (const auto& line :
             {ls::find_smooth_path(map, {1.25, 0.78}, {3, 1}), ls::find_smooth_path(map, {3, 1}, {2, 0})}) {
            REQUIRE(ls::is_walkable(map, ls::curve(map, line)));
            for (int tenths = 1; tenths < 10; ++tenths)
                REQUIRE(ls::is_walkable(map, ls::resample(line, tenths / 10.0)));
        }
    }
    const auto slit = ls::grid::from_ascii({"#.", ".#"}, ls::moves::king);
    const auto halves = ls::resample(ls::find_smooth_path(slit, {0, 1}, {1, 0}), 0.75);
    REQUIRE((halves.size() == 3 && ls::is_walkable(slit, halves) && ls::curve(slit, halves)));
    REQUIRE(!ls::is_walkable(ls::grid::from_ascii({"#.", ".#"}), halves));
}

TEST_CASE("the tiniest radius is still a radius") {
    const auto map = ls::grid::from_ascii({"4.", ".8", ".#", "#8", "29", ".6"}, ls::moves::king);
    for (const double radius : {1e-300, 1e-12, 1e-9, 1e-8}) {
        REQUIRE(ls::find_smooth_path(map, {0, 4}, {0, 0}, {.radius = radius}).status() == ls::status::too_narrow);
        REQUIRE(!ls::line_of_sight(map, ls::point{1, 3}, ls::point{0, 2}, radius));
    }
}

TEST_CASE("no option of a line is ignored") {
    const auto map = ls::grid::from_function(21, 20, [](ls::cell c) { return c.x != 10 || c.y == 5; });
    const auto band = ls::rubber_band(map, ls::find_path(map, {3, 5}, {17, 5}), {.radius = 1.2, .may_detour = false});
    REQUIRE((band.cost() == Approx(14) && band.radius() == 0.5));
    REQUIRE(ls::find_smooth_path(map, {2, 2}, {9, 9}, {.from = ls::point{2.3, 2}}).error() ==
            ls::errc::conflicting_ends);
    REQUIRE(ls::find_any_angle_path(map, {2, 2}, {9, 9}, {.to = ls::point{2, 2}}).error() ==
            ls::errc::conflicting_ends);
    REQUIRE(ls::find_smooth_path(map, {2, 2}, {9, 9}, {.from = ls::point{2, 2}, .to = ls::point{9, 9}}));
    REQUIRE(ls::find_smooth_path(map, ls::world_space{}, ls::point{2, 2}, ls::point{9, 9}, {.to = ls::point{9, 9}}));
}

TEST_CASE("snapping leaves alone a goal where the unit can stand, and refuses a distance that it cannot honour") {
    for (int seed = 0; seed < (test::sanitized ? 20 : 400); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        ls::grid map{9, 7, test::nth_moves(seed % 4)};
        for (int wall = 0; wall < 7; ++wall) map.set_blocked({roll.below(9), roll.below(7)}, true);
        const ls::point from{roll.below(80) / 10.0, roll.below(60) / 10.0};
        const ls::point to{roll.below(80) / 10.0, roll.below(60) / 10.0};
        if (!ls::find_smooth_path(map, from, to, {.radius = 0.71})) continue;
        const ls::grid_options unit{.snap_within = 3};
        const auto line = ls::find_smooth_path(map, from, to, {.radius = 0.71, .unit = &unit});
        REQUIRE((line && line.front() == from && line.back() == to));
    }
    const auto hall = ls::grid::from_function(700, 5, [](ls::cell c) { return c.x < 20 || c.y == 2; });
    const ls::grid_options far_snap{.snap_within = 1000};
    REQUIRE(ls::find_smooth_path(hall, {3, 2}, {400, 2}, {.radius = 1, .unit = &far_snap}).back().x < 20);
    REQUIRE(ls::find_smooth_path(hall, {3, 2}, {690, 2}, {.radius = 1, .unit = &far_snap}).error() ==
            ls::errc::bad_radius);
}

TEST_CASE("a way that stops short climbs only its share") {
    const auto map = ls::grid::from_function(30, 20, [](ls::cell c) { return c.x != 10; });
    const ls::world_space space{.ground = ls::plane::xz};
    const ls::grid_options unit{.closest = true};
    const float_position from{8.5F, 0, 5.5F};
    const float_position to{28.5F, 20, 5.5F};
    REQUIRE(ls::find_smooth_path(map, space, from, to, {.unit = &unit}).back().y == Approx(1));
    REQUIRE(ls::find_world_path(map, space, from, to, unit).back().y == Approx(1));
}

TEST_CASE("a line is refused in a vector type that cannot hold it") {
    const ls::grid map{100, 100};
    const ls::world_space space{.origin = {5e5, 5e6}, .cell_size = 0.05};
    const auto line =
        ls::find_smooth_path(map, space, float_position{500001, 5000001, 0}, float_position{500004, 5000001, 0});
    REQUIRE((line.status() == ls::status::invalid_option && line.error() == ls::errc::imprecise_vector));
    REQUIRE(ls::find_smooth_path(map, space, ls::point{500001, 5000001}, ls::point{500004, 5000001}));
}

TEST_CASE("a body as wide as a cell keeps its radius far from the origin and at the map's edge") {
    constexpr int away = 999'000'000;
    const auto endless = ls::endless_grid([](ls::cell c) { return c != ls::cell{away + 3, 4}; }, 1.0, ls::moves::four);
    for (const double x : {1.0, 2.5}) {
        const auto line = ls::find_smooth_path(endless, {away + x, 4.5}, {away + 7.0, 4}, {.radius = 0.5});
        REQUIRE(ls::is_walkable(endless, line));
    }
    const auto map = ls::grid::from_ascii({"........", ".#.....#", ".#......", ".#...##.", "........", "........"});
    REQUIRE(ls::is_walkable(map, ls::find_smooth_path(map, {6, 5}, {6, -0.5}, {.radius = 0.5})));
}
