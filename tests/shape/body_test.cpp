#include "support/disc_checker.hpp"
#include "support/line_checker.hpp"
#include "support/worlds.hpp"

namespace {

/// Posts, blocks, walls and slanting fences, sparse enough for a disc to get about.
test::twin_grid yard(test::dice& roll, ls::moves rules, bool terrain) {
    test::twin_grid twin{roll, 1, 1, rules, terrain};
    const int width = 14 + roll.below(16);
    const int height = 14 + roll.below(16);
    twin.map = ls::grid{width, height, rules};
    twin.model.width = width;
    twin.model.height = height;
    twin.model.costs.assign(twin.map.node_count(), 1);
    for (int left = 1 + roll.below(14); left > 0; --left) {
        ls::cell at = twin.any_cell(roll);
        const ls::cell step{roll.below(3) - 1, roll.below(3) - 1};
        const double cost = terrain && roll.percent(50) ? 1 + roll.below(8) : 0;
        const int thickness = cost > 0 ? 4 : 1 + roll.below(5) / 4;
        for (int length = roll.below(12); length >= 0; --length, at = at + step) {
            for (int part = 0; part < thickness * thickness; ++part) {
                const ls::cell c = at + ls::cell{part % thickness, part / thickness};
                if (twin.map.contains(c)) twin.set(c, cost);
            }
        }
    }
    return twin;
}

ls::point fifths(test::dice& roll, const test::twin_grid& twin) {
    return {roll.below(5 * twin.model.width - 4) / 5.0, roll.below(5 * twin.model.height - 4) / 5.0};
}

test::grid_model walls_of(const ls::grid& map) {
    test::grid_model model{map.width(), map.height(), {}};
    for (ls::node_id i = 0; i < map.node_count(); ++i) model.costs.push_back(map.is_open(map.node_at(i)) ? 1 : 0);
    return model;
}

double least_distance(const ls::grid& map, const ls::polyline& line, double grown = 0) {
    double least = 9;
    for (std::size_t i = 1; i < line.size(); ++i) {
        least = test::distance_to_walls(walls_of(map), {line[i - 1].x, line[i - 1].y}, {line[i].x, line[i].y}, least,
                                        grown);
    }
    return least;
}

void require_body_fits(const test::twin_grid& twin, const ls::polyline& line, double radius) {
    REQUIRE(line.radius() == radius);
    REQUIRE(test::radius_lost(twin.model, line, radius, 1.5 * radius + 0.76) < 1e-6);
    REQUIRE(std::adjacent_find(line.begin(), line.end()) == line.end());
    REQUIRE(line.cost() == Approx(test::inspect(twin.model, line).cost));
    REQUIRE(ls::is_walkable(twin.map, line));
}

}  // namespace

TEST_CASE("a found line keeps its radius, and one is found wherever a slightly larger disc fits") {
    int found = 0;
    int refused = 0;
    for (int seed = 0; seed < (test::sanitized ? 24 : 240); ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin = yard(roll, test::nth_moves(seed % 8), seed % 3 == 0);
        const double radius = roll.percent(30) ? (1 + roll.below(5)) / 2.0 : (5 + roll.below(250)) / 100.0;
        const ls::point from = fifths(roll, twin);
        const ls::point to = fifths(roll, twin);
        CAPTURE(seed, radius, from.x, from.y, to.x, to.y);
        const ls::polyline line = ls::find_smooth_path(twin.map, from, to, {.radius = radius});
        const double roomy = test::disc_way(twin.model, {from.x, from.y}, {to.x, to.y}, radius + 0.25);
        CAPTURE(ls::to_string(line.status()), roomy);
        REQUIRE((line || roomy == test::no_way));
        const ls::polyline any = ls::find_any_angle_path(twin.map, from, to, {.radius = radius});
        REQUIRE(any.status() == line.status());
        refused += line.status() == ls::status::too_narrow;
        if (!line) continue;
        ++found;
        if (!twin.terrain && twin.map.moves() == ls::moves::eight) REQUIRE(line.cost() <= 1.06 * roomy + 1);
        REQUIRE(any.cost() <= line.cost());
        for (const ls::polyline& each : {line, any, ls::curve(twin.map, line, {.spacing = 0.5})}) {
            REQUIRE((each && each.front() == from && each.back() == to));
            require_body_fits(twin, each, radius);
        }
    }
    REQUIRE((found > (test::sanitized ? 5 : 100) && refused > (test::sanitized ? -1 : 3)));
}

TEST_CASE("smoothing keeps the radius or says that the path is too tight") {
    int found = 0;
    int refused = 0;
    for (int seed = 0; seed < (test::sanitized ? 40 : 600); ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin = yard(roll, test::nth_moves(seed % 8), seed % 3 == 0);
        const ls::smooth_options options{
            .radius = (1 + roll.below(20)) / 10.0, .from = fifths(roll, twin), .to = fifths(roll, twin)};
        CAPTURE(seed, options.radius);
        const auto path = ls::find_path(twin.map, ls::cell_at(*options.from), ls::cell_at(*options.to));
        if (!path) continue;
        for (const auto& line : {ls::smooth(twin.map, path, options), ls::rubber_band(twin.map, path, options)}) {
            if (line) require_body_fits(twin, line, options.radius);
            REQUIRE((line || line.error() == ls::errc::too_narrow || line.error() == ls::errc::unit_does_not_fit));
            ++(line ? found : refused);
        }

        // A path for a square that holds the disc is never too tight.
        const ls::grid_options square{.unit_size = static_cast<int>(std::ceil(2 * options.radius))};
        const auto wide = ls::find_path(twin.map, twin.any_cell(roll), twin.any_cell(roll), square);
        if (!wide || twin.map.moves().diagonals == ls::diagonals::always) continue;
        const auto line = ls::smooth(twin.map, wide, {.radius = options.radius, .unit = &square});
        REQUIRE((line && test::radius_lost(twin.model, line, options.radius, 0) < 1e-6));
    }
    REQUIRE((found > refused / 2 && refused > 0));
}

TEST_CASE("lines follow the centre of a large unit, and keep its square and its disc out of walls") {
    int found = 0;
    for (int seed = 0; seed < (test::sanitized ? 30 : 600); ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin = yard(roll, test::nth_moves(seed % 4), seed % 3 == 0);
        const ls::grid_options unit{.unit_size = 2 + roll.below(2)};
        const double radius = roll.below(13) / 5.0;
        const ls::point from = fifths(roll, twin);
        const ls::point to = fifths(roll, twin);
        CAPTURE(seed, radius, unit.unit_size);
        const ls::polyline line = ls::find_any_angle_path(twin.map, from, to, {.radius = radius, .unit = &unit});
        if (!line) continue;
        for (const ls::polyline& each : {line, ls::curve(twin.map, line)}) {
            REQUIRE((each && each.front() == from && each.back() == to && ls::is_walkable(twin.map, each)));
            const double half = unit.unit_size / 2.0;
            REQUIRE(test::radius_lost(twin.model, each, radius, 1.5 * std::max(radius, half) + 0.76) < 1e-6);
            const auto square_fits = [&](ls::point at) {
                return test::distance_to_walls(twin.model, {at.x, at.y}, {at.x, at.y}, 1, half - 1e-5) > 0;
            };
            if (square_fits(from) && square_fits(to)) REQUIRE(least_distance(twin.map, each, half - 1e-5) > 0);
        }
        ++found;
    }
    REQUIRE(found > (test::sanitized ? 5 : 100));
}

TEST_CASE("views, endless worlds, baked maps and a unit's rules give a body the same way as the grid") {
    for (int seed = 0; seed < (test::sanitized ? 8 : 80); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const test::twin_grid twin = yard(roll, {}, false);
        const double radius = (3 + roll.below(18)) / 10.0;
        const ls::point from = fifths(roll, twin);
        const ls::point to = fifths(roll, twin);
        const auto is_open = [&](ls::cell c) { return twin.map.is_open(c); };
        const ls::grid_options unit{.can_enter = is_open};
        const ls::grid field{twin.model.width, twin.model.height};
        const auto line = ls::find_smooth_path(twin.map, from, to, {.radius = radius});
        ls::pathfinder finder{twin.map};
        for (const ls::polyline& other :
             {ls::find_smooth_path(finder, from, to, {.radius = radius}),
              ls::find_smooth_path(ls::view(field.width(), field.height(), is_open), from, to, {.radius = radius}),
              ls::find_smooth_path(ls::endless_grid(is_open), from, to, {.radius = radius}),
              ls::find_smooth_path(ls::bake(twin.map), from, to, {.radius = radius}),
              ls::find_smooth_path(field, from, to, {.radius = radius, .unit = &unit})}) {
            REQUIRE(static_cast<bool>(other) == static_cast<bool>(line));
            if (other) require_body_fits(twin, other, radius);
        }
    }
}

TEST_CASE("a kept pathfinder follows edits for a body, and finds what a fresh search does") {
    for (int seed = 0; seed < (test::sanitized ? 2 : 20); ++seed) {
        test::dice roll{seed};
        test::twin_grid twin = yard(roll, test::nth_moves(seed % 4), seed % 2 == 0);
        ls::pathfinder finder{twin.map};
        for (int query = 0; query < 40; ++query) {
            CAPTURE(seed, query);
            twin.edit(roll);
            const ls::smooth_options options{.radius = 0.75 + roll.below(3) / 4.0};
            const ls::point from = fifths(roll, twin);
            const ls::point to = fifths(roll, twin);
            const auto kept = ls::find_smooth_path(finder, from, to, options);
            const auto fresh = ls::find_smooth_path(twin.map, from, to, options);
            REQUIRE(static_cast<bool>(kept) == static_cast<bool>(fresh));
            if (!kept) continue;
            require_body_fits(twin, kept, options.radius);
            REQUIRE(kept.cost() == Approx(fresh.cost()).epsilon(0.1));
        }
    }
}

TEST_CASE("a disc passes a straight door of its own width, and no narrower one") {
    for (int width = 1; width <= (test::sanitized ? 3 : 7); ++width) {
        for (int rule = 0; rule < 8; ++rule) {
            CAPTURE(width, rule);
            const bool upright = rule < 4;
            const auto turned = [&](ls::point at) { return upright ? at : ls::point{at.y, at.x}; };
            const auto map = ls::grid::from_function(
                32, 32,
                [&](ls::cell c) {
                    const ls::cell at = upright ? c : ls::cell{c.y, c.x};
                    return at.x < 15 || at.x > 15 + rule % 3 || (at.y >= 9 && at.y < 9 + width);
                },
                test::nth_moves(rule));
            const auto through = [&](double radius) {
                return ls::find_smooth_path(map, turned({5.3, 25.1}), turned({26.2, 20.7}), {.radius = radius});
            };
            REQUIRE(least_distance(map, through(width / 2.0)) == Approx(width / 2.0));
            REQUIRE(through(width / 2.0 + 0.001).status() == ls::status::too_narrow);
        }
    }
}

TEST_CASE("a unit that plans again at every step still arrives at a goal beside a wall") {
    const ls::grid map{20, 20};
    for (const double radius : {0.4, 2.0}) {
        ls::point at{5, 9};
        const ls::point goal{19.4, 12.2};
        for (int step = 0; step < 400 && at != goal; ++step) {
            const ls::follower along{ls::find_smooth_path(map, at, goal, {.radius = radius})};
            at = along.length() < 0.05 ? goal : along.at(0.05).position;
        }
        REQUIRE(at == goal);
    }
}

TEST_CASE("the options of a query apply to a body's search") {
    // A wall with a gap of one cell, and a door at its far end.
    const auto map = ls::grid::from_function(21, 20, [](ls::cell c) { return c.x != 10 || c.y == 5 || c.y > 13; });
    const auto find = [&](ls::point to, double radius, const ls::grid_options& unit) {
        return ls::find_smooth_path(map, {4, 5}, to, {.radius = radius, .unit = &unit});
    };
    REQUIRE(find({17, 5}, 1.2, {.max_cost = 20}).status() == ls::status::cost_limit);
    REQUIRE(find({17, 5}, 1.2, {.max_cost = 40}));
    REQUIRE(find({17, 5}, 1.2, {.max_work = 20}).status() == ls::status::work_limit);
    REQUIRE(find({17, 5}, 3.5, {}).status() == ls::status::too_narrow);

    const auto nearest = find({16, 5}, 3.5, {.closest = true});
    REQUIRE((nearest.status() == ls::status::partial && nearest.back().x == 6));
    REQUIRE(find({10, 9}, 1.5, {}).error() == ls::errc::blocked);
    const auto snapped = find({10, 9}, 1.5, {.snap_within = 3});
    REQUIRE((snapped && snapped.back() == ls::point{8, 9}));

    const auto corridor = ls::grid::from_function(30, 9, [](ls::cell c) { return c.x > 20 || c.y == 4; });
    const auto wedged = ls::find_smooth_path(corridor, {2, 4}, {25, 4}, {.radius = 2});
    REQUIRE((wedged.status() == ls::status::invalid_start && wedged.error() == ls::errc::unit_does_not_fit));
}

TEST_CASE("a line knows when a new wall is too near it") {
    ls::grid map{30, 12};
    const auto line = ls::resample(ls::find_smooth_path(map, {3, 5}, {26, 5}, {.radius = 1.2}), 1);
    map.set_blocked({9, 7}, true);
    REQUIRE(ls::is_walkable(map, line));
    map.set_blocked({9, 6}, true);
    REQUIRE((!ls::is_walkable(map, line) && ls::is_walkable(map, line, 9) && !ls::is_walkable(map, line, 99)));
    REQUIRE(ls::curve(map, line).status() == ls::status::too_narrow);
    REQUIRE(ls::curve(map, line, {.radius = 0.5}).radius() == 0.5);
}

TEST_CASE("a line keeps the rules that it was found with") {
    const ls::grid map{12, 8};
    ls::polyline line;
    {
        const ls::grid_options unit{.can_enter = [](ls::cell c) { return c.x != 5 || c.y > 4; }};
        line = ls::find_smooth_path(map, {1, 1}, {10, 1}, {.radius = 0.7, .unit = &unit});
    }
    const auto walled = ls::grid::from_function(12, 8, [](ls::cell c) { return c.x != 5 || c.y > 4; });
    REQUIRE(least_distance(walled, ls::curve(map, line)) >= 0.7 - 1e-6);
}

TEST_CASE("pitfall: the radius steers the search") {
    const auto map = ls::grid::from_function(21, 20, [](ls::cell c) { return c.x != 10 || c.y == 5 || c.y > 13; });
    const auto line = ls::find_smooth_path(map, {3, 5}, {17, 5}, {.radius = 1.2});
    REQUIRE((line && line.cost() > 23 && line.cost() < 26 && least_distance(map, line) == Approx(1.2)));
    REQUIRE(ls::smooth(map, ls::find_path(map, {3, 5}, {17, 5}), {.radius = 1.2}).status() == ls::status::too_narrow);
}

TEST_CASE("pitfall: size and radius agree about where the body is") {
    const auto map = ls::grid::from_ascii({"....#....", ".........", ".........", "....#...."});
    const ls::grid_options unit{.unit_size = 2};
    const auto line = ls::find_smooth_path(map, {1, 1}, {7, 1}, {.radius = 0.9, .unit = &unit});
    REQUIRE((line && line.front() == ls::point{1, 1} && least_distance(map, line) >= 0.9));
    const auto path = ls::find_path(map, {1, 1}, {7, 1}, unit);
    REQUIRE(ls::smooth(map, path, {.unit = &unit}).front() == ls::point{1.5, 1.5});
}

TEST_CASE("pitfall: an end near a wall does not cost the radius elsewhere") {
    ls::grid map{30, 12};
    map.set_blocked({10, 5}, true);
    const auto line = ls::find_smooth_path(map, {2, 3}, {29.001, 6}, {.radius = 2});
    REQUIRE((line && line.back() == ls::point{29.001, 6} && test::radius_lost(walls_of(map), line, 2, 1.51) < 1e-6));
}

TEST_CASE("pitfall: a curve keeps its line's radius") {
    const auto map = ls::grid::from_function(30, 20, [](ls::cell c) { return c.x % 10 != 9 || (c.y + c.x) % 20 > 13; });
    const auto line = ls::find_smooth_path(map, {2, 17}, {25, 17}, {.radius = 0.9});
    REQUIRE((line.size() > 4 && least_distance(map, ls::curve(map, line)) >= 0.9 - 1e-6));
}

TEST_CASE("pitfall: a line pays for the priced walls that it breaks, and keeps off the others") {
    const auto fence = ls::grid::from_ascii({"...#", "..#.", ".#..", "#..."});
    const ls::grid_options ogre{.wall_prices = {{0, 50}}};
    for (const double radius : {0.0, 0.3}) {
        const auto line = ls::find_any_angle_path(fence, {0, 0}, {3, 3}, {.radius = radius, .unit = &ogre});
        REQUIRE((line.cost() > 50 && ls::is_walkable(fence, line) && ls::curve(fence, line).cost() > 45));
    }

    // The gap is too narrow, so the body breaks the wall on each side of it or on one.
    const auto wall = ls::grid::from_function(15, 9, [](ls::cell c) { return c.x != 7 || c.y == 4; });
    REQUIRE(ls::find_smooth_path(wall, {2, 4}, {12, 4}, {.radius = 0.5, .unit = &ogre}).cost() == Approx(10));
    const auto wide = ls::find_smooth_path(wall, {2, 4}, {12, 4}, {.radius = 1, .unit = &ogre});
    REQUIRE((wide && wide.cost() > 55 && ls::is_walkable(wall, wide)));
}

TEST_CASE("pitfall: the shortest line is between the exact ends") {
    ls::grid map{4, 10};
    map.set_blocked({1, 7}, true);
    REQUIRE(ls::find_any_angle_path(map, {1.542, 8.34}, {0.263, 6.305}).cost() <= 2.566);
}

TEST_CASE("a wide body goes round a slalom that a point goes straight through") {
    const auto slalom = ls::grid::from_function(133, 41, [](ls::cell c) {
        const int side = c.x % 12 == 0 ? 20 - c.y : c.y - 20;
        return c.x % 6 != 0 || c.x < 12 || c.x > 120 || side < 1 || side > 3;
    });
    const ls::polyline line = ls::find_smooth_path(slalom, {3, 20}, {129, 20}, {.radius = 2.2});
    REQUIRE(line);
    REQUIRE(line.cost() < 133);
}
