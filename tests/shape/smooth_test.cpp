#include "support/disc_checker.hpp"
#include "support/line_checker.hpp"
#include "support/worlds.hpp"

namespace {

/// Calls `judge(roll, twin, path)` on seeded paths.
template <class Judge>
void on_random_paths(int seeds, bool cutting_corners, Judge judge) {
    for (int seed = 0; seed < (test::sanitized ? seeds / 4 : seeds); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const int side = seed % 50 == 0 ? 150 : 24;
        const ls::moves rules = test::nth_moves(cutting_corners ? 2 + roll.below(2) : roll.below(4) / 3);
        const test::twin_grid twin{roll, 1 + roll.below(side), 1 + roll.below(side), rules, seed % 3 == 1};
        // A hasty search wanders, which smoothing must cope with too.
        const auto path = ls::find_path(twin.map, twin.any_cell(roll), twin.any_cell(roll),
                                        ls::weighted{ls::octile{}, seed % 4 == 0 ? 9 : 1});
        if (path) judge(roll, twin, path);
    }
}

test::line_report require_sound(const test::twin_grid& twin, const ls::polyline& line, double budget, double radius) {
    REQUIRE(line);
    const test::line_report report = test::inspect(twin.model, line);
    REQUIRE(!report.in_wall);
    REQUIRE(report.clearance >= radius - 1e-8);
    REQUIRE(report.cost <= budget + 1e-8);
    REQUIRE(line.cost() == Approx(report.cost));
    REQUIRE(std::adjacent_find(line.begin(), line.end()) == line.end());
    return report;
}

test::grid_model model_of(const ls::grid& map) {
    test::grid_model model{map.width(), map.height(), {}};
    for (ls::node_id i = 0; i < map.node_count(); ++i)
        model.costs.push_back(map.is_open(map.node_at(i)) ? map.cost(map.node_at(i)) : 0);
    return model;
}

}  // namespace

TEST_CASE("every kind of line stays out of walls, keeps its radius and is no dearer") {
    on_random_paths(900, false, [](test::dice& roll, const test::twin_grid& twin, const ls::grid_path& path) {
        const double radius = roll.below(6) / 10.0;
        CAPTURE(radius);
        const double kept = std::max(radius, 1e-5);
        const double budget = test::inspect(twin.model, path).cost;
        const auto line = ls::smooth(twin.map, path, {.radius = radius});
        require_sound(twin, line, budget, kept);
        REQUIRE((line.front() == ls::centre_of(path.front()) && line.back() == ls::centre_of(path.back())));

        const auto banded = ls::rubber_band(twin.map, path, {.radius = radius});
        require_sound(twin, banded, budget, kept);
        for (const ls::point p : banded) REQUIRE(std::ranges::count(path, p, ls::centre_of) == 1);

        REQUIRE(require_sound(twin, ls::resample(line, 0.7), line.cost(), kept).longest_piece <= 0.7 + 1e-9);
        const auto bent = ls::curve(twin.map, line, {.radius = radius, .spacing = 0.4});
        REQUIRE(require_sound(twin, bent, 1.1 * line.cost(), kept).longest_piece <= 0.4 + 1e-9);
        for (const ls::point p : line) REQUIRE(std::ranges::count(bent, p) >= 1);

        const auto any = ls::find_any_angle_path(twin.map, line.front(), line.back(), {.radius = radius});
        require_sound(twin, any, ls::find_smooth_path(twin.map, line.front(), line.back(), {.radius = radius}).cost(),
                      kept);
    });
}

TEST_CASE("on plain ground a smoothed path is taut: it bends only round a wall") {
    on_random_paths(600, false, [](test::dice&, const test::twin_grid& twin, const ls::grid_path& path) {
        if (twin.terrain) return;
        const auto line = ls::smooth(twin.map, path);
        for (std::size_t i = 1; i + 1 < line.size(); ++i) {
            // Each bend is at a wall, and that wall is on its inside.
            const auto towards = [&](ls::point p) {
                return line[i] + (p - line[i]) * std::min(1.0, 0.1 / std::hypot(p.x - line[i].x, p.y - line[i].y));
            };
            const ls::point middle = (towards(line[i - 1]) + towards(line[i + 1])) * 0.5;
            const double at_bend = test::clearance_at(twin.model, line[i].x, line[i].y, 1);
            REQUIRE(at_bend < 0.002);
            const ls::point inwards =
                line[i] + (middle - line[i]) * (0.0005 / std::hypot(middle.x - line[i].x, middle.y - line[i].y));
            if (std::hypot(middle.x - line[i].x, middle.y - line[i].y) > 1e-9)
                REQUIRE(test::clearance_at(twin.model, inwards.x, inwards.y, 1) < at_bend);
        }
        const auto seen = ls::view(twin.model.costs, twin.model.width, twin.model.height,
                                   [](double c) { return c != 0; }, {twin.map.moves()});
        REQUIRE(ls::smooth(seen, path).cost() <= line.cost() + 1e-9);
    });
}

TEST_CASE("exact ends, cut corners and large radii are never in a wall, nor dearer without a detour") {
    for (const bool cutting : {false, true}) {
        on_random_paths(400, cutting, [&](test::dice& roll, const test::twin_grid& twin, const ls::grid_path& path) {
            const auto within = [&](ls::cell c) {
                return ls::point{c.x + roll.below(100) / 100.0 - 0.5, c.y + roll.below(100) / 100.0 - 0.5};
            };
            ls::smooth_options options{.radius = roll.below(16) / 10.0,
                                       .from = within(path.front()),
                                       .to = within(path.back()),
                                       .may_detour = false};
            std::vector<ls::point> original{*options.from};
            for (const ls::cell c : path) original.push_back(ls::centre_of(c));
            original.push_back(*options.to);
            const test::line_report before = test::inspect(twin.model, original);
            const auto line = ls::smooth(twin.map, path, options);
            require_sound(twin, line, before.cost, cutting ? 0 : std::min(options.radius, before.clearance));
            REQUIRE((line.front() == options.from && line.back() == options.to));
            REQUIRE(test::radius_lost(twin.model, line, line.radius(), 1.5 * line.radius() + 0.76) < 1e-6);
            require_sound(twin, ls::curve(twin.map, line), 1.1 * line.cost(), 0);

            // By default the cost gives way, but only to a radius that the path does not keep.
            options.may_detour = true;
            const auto roomy = ls::smooth(twin.map, path, options);
            if (before.clearance >= options.radius + 0.03) REQUIRE(roomy);
            if (!roomy) return;
            REQUIRE(test::radius_lost(twin.model, roomy, options.radius, 1.5 * options.radius + 0.76) < 1e-6);
            const bool is_kept = test::inspect(twin.model, path).clearance >= options.radius + (cutting ? 0.03 : 0);
            require_sound(twin, roomy, is_kept || options.radius == 0 ? before.cost : test::no_way,
                          cutting ? 0 : std::min(options.radius, before.clearance));
            REQUIRE((roomy.front() == options.from && roomy.back() == options.to));
        });
    }
}

TEST_CASE("line of sight agrees with dense sampling") {
    test::dice roll{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const test::twin_grid twin{roll, 9, 9, {}, false};
        const auto any = [&] { return ls::point{roll.below(801) / 100.0, roll.below(801) / 100.0}; };
        const std::vector ends{any(), any()};
        const double radius = roll.below(4) * 0.4;
        const test::line_report report = test::inspect(twin.model, ends);
        const bool seen = ls::line_of_sight(twin.map, ends[0], ends[1], radius);
        if (seen ? report.in_wall || report.clearance < radius - 1e-9 : report.clearance > radius + 0.03)
            FAIL("trial " << trial);
    }
}

TEST_CASE("line of sight grazes a corner only where a diagonal step may") {
    for (int n = 0; n < 4; ++n) {
        const ls::moves rules = test::nth_moves(n);
        REQUIRE(ls::line_of_sight(ls::grid::from_ascii({".#", ".."}, rules), {0, 0}, {1, 1}) == (n >= 2));
        REQUIRE(ls::line_of_sight(ls::grid::from_ascii({".#", "#."}, rules), ls::cell{0, 0}, ls::cell{1, 1}) ==
                (n == 3));
    }
}

TEST_CASE("a large radius is kept in a hall, and refused by a narrow door") {
    const auto map =
        ls::grid::from_function(40, 30, [](ls::cell c) { return c.x != 20 || c.y > 17 || c.y == 4 || c.y == 5; });
    const auto round_the_end = ls::find_path(map, {15, 14}, {25, 14});
    const auto line = ls::smooth(map, round_the_end, {.radius = 2.2});
    REQUIRE(test::inspect(model_of(map), line).clearance >= 2.2 - 1e-9);
    REQUIRE(ls::smooth(map, round_the_end, {.radius = 2.2, .may_detour = false}).cost() <= round_the_end.cost());

    const auto by_the_door = ls::find_path(map, {5, 12}, {35, 9});
    REQUIRE(ls::smooth(map, by_the_door, {.radius = 1.5}).status() == ls::status::too_narrow);
    REQUIRE(test::inspect(model_of(map), ls::smooth(map, by_the_door, {.radius = 1})).clearance == Approx(1));
}

TEST_CASE("a radius is kept by default, past a cut corner and beside dear ground") {
    const auto post = ls::grid::from_ascii({"....", "..#.", "....", "...."}, ls::moves::cut_corners);
    const auto grazing = ls::find_smooth_path(post, {1, 1}, {2, 2}, {.radius = 0.4});
    REQUIRE(test::inspect(model_of(post), grazing).clearance >= 0.4 - 1e-9);

    // The only cheap way hugs the end of the wall.
    const auto marsh = ls::grid::from_function(21, 20, [](ls::cell c) {
        if (c.x == 10 && c.y < 9) return ls::wall;
        return c.y == 9 ? 1.0 : 5000.0;
    });
    const auto line = ls::find_smooth_path(marsh, {4, 9}, {16, 9}, {.radius = 1.5});
    REQUIRE(test::inspect(model_of(marsh), line).clearance >= 1.5 - 1e-9);
}

TEST_CASE("only a point squeezes between two corners") {
    const auto fence = ls::grid::from_function(
        40, 20, [](ls::cell c) { return c.x + c.y != 19; }, ls::moves::king);
    REQUIRE(ls::find_smooth_path(fence, {5, 5}, {35, 5}));
    for (const double radius : {0.01, 0.5, 1.5})
        REQUIRE(ls::find_smooth_path(fence, {5, 5}, {35, 5}, {.radius = radius}).status() == ls::status::too_narrow);
}

TEST_CASE("the any-angle search finds a shorter way round than the grid path takes") {
    double saved = 0;
    const auto map = ls::grid::from_function(80, 80, [](ls::cell c) { return c.x % 9 > 2 || c.y % 7 > 2; });
    for (int y = 40; y < 80; y += 7) {
        saved += ls::find_smooth_path(map, {4, 4}, {77, y + 0.0}).cost() -
                 ls::find_any_angle_path(map, {4, 4}, {77, y + 0.0}).cost();
    }
    REQUIRE(saved > 0.2);
}

TEST_CASE("smoothing heeds the rules that the path was found with") {
    const ls::grid map{7, 4};
    ls::grid_options unit{.can_enter = [](ls::cell c) { return c.x != 3 || c.y == 3; }};
    const auto line = ls::find_smooth_path(map, {0, 0}, {6, 0}, {.unit = &unit});
    REQUIRE((line.size() == 4 && line[1].y > 2.5));
    unit.extra_cost = [](ls::cell, ls::cell) { return 1; };
    REQUIRE(ls::find_smooth_path(map, {0, 0}, {6, 0}, {.unit = &unit}).error() == ls::errc::not_smoothable);
    REQUIRE(ls::curve(map, line, {.unit = &unit}).error() == ls::errc::not_smoothable);
    unit = {.unit_size = 0};
    REQUIRE(ls::curve(map, line, {.unit = &unit}).error() == ls::errc::bad_unit_size);
}

TEST_CASE("short, failed and stale paths, and bad numbers, each have a defined result") {
    auto map = ls::grid::from_ascii({"...#."});
    const auto path = ls::find_path(map, {0, 0}, {2, 0});
    const auto dot = ls::smooth(map, ls::find_path(map, {1, 0}, {1, 0}), {.radius = 2});
    REQUIRE((dot.size() == 1 && dot.cost() == 0 && ls::curve(map, dot) == dot && ls::resample(dot, 1) == dot));
    REQUIRE(ls::smooth(map, ls::find_path(map, {0, 0}, {1, 0})).size() == 2);
    const auto none = ls::curve(map, ls::resample(ls::smooth(map, ls::find_path(map, {0, 0}, {4, 0})), 1));
    REQUIRE((none.status() == ls::status::unreachable && none.empty()));
    REQUIRE(ls::find_smooth_path(map, {std::nan(""), 0}, {1, 0}).error() == ls::errc::bad_position);
    REQUIRE(ls::smooth(map, path, {.to = ls::point{1, 0}}).error() == ls::errc::not_in_end_cell);

    const auto line = ls::make_polyline({{0, 0}, {0, 0}, {2, 0}, {2, 0}});
    REQUIRE(line.size() == 2);
    for (const double bad : {-1.0, std::nan(""), test::no_way}) {
        REQUIRE(ls::smooth(map, path, {.radius = bad}).error() == ls::errc::bad_radius);
        REQUIRE(ls::curve(map, line, {.radius = bad}).error() == ls::errc::bad_radius);
        REQUIRE(!ls::line_of_sight(map, {0, 0}, {1, 0}, bad));
    }
    for (const double bad : {0.0, -1.0, 1e-300, std::nan("")}) {
        REQUIRE(ls::resample(line, bad).error() == ls::errc::bad_spacing);
        REQUIRE(ls::curve(map, line, {.spacing = bad}).error() == ls::errc::bad_spacing);
    }
    map.set_blocked({1, 0}, true);
    REQUIRE((ls::smooth(map, path).status() == ls::status::map_changed &&
             ls::curve(map, line).status() == ls::status::map_changed));
}

TEST_CASE("pitfall: a sight test does not clip a wall") {
    const auto map = ls::grid::from_ascii({".#..", "....", "...."});
    REQUIRE(!ls::line_of_sight(map, {0, 0}, {3, 2}));
    REQUIRE(ls::smooth(map, ls::find_path(map, {0, 0}, {3, 2})).size() == 3);
}

TEST_CASE("pitfall: smoothing heeds the mover's width") {
    const auto map = ls::grid::from_ascii({".....", ".#..."});
    const auto line = ls::smooth(map, ls::find_path(map, {0, 0}, {4, 1}), {.radius = 0.4});
    REQUIRE((line.size() == 3 && test::inspect(model_of(map), line).clearance >= 0.4));
}

TEST_CASE("pitfall: smoothing does not drag a path across dear terrain") {
    const auto map = ls::grid::from_ascii({".999.", "....."});
    REQUIRE(test::inspect(model_of(map), ls::smooth(map, ls::find_path(map, {0, 0}, {4, 0}))).cost <= 4.8285);
}

TEST_CASE("pitfall: a curve does not swing into a wall") {
    const auto map = ls::grid::from_ascii({"......#", "#####.#", "......#"});
    const auto bent = ls::curve(map, ls::make_polyline({{0, 0}, {5, 0}, {5, 2}, {0, 2}}));
    const double widest = std::ranges::max(bent, {}, &ls::point::x).x;
    REQUIRE((widest > 5.1 && widest < 5.5 && !test::inspect(model_of(map), bent).in_wall));
}

TEST_CASE("pitfall: a path ends on the point asked for, with no step back to a centre") {
    const ls::grid map{3, 2};
    REQUIRE(ls::find_path(map, {0, 0}, ls::cell_at({2.3, 0.8})).cost() == Approx(2.4142).margin(1e-4));
    for (const double radius : {0.0, 0.5}) {
        const auto line = ls::find_smooth_path(map, {0.3, 0.1}, {2.3, 0.8}, {.radius = radius});
        REQUIRE(std::vector(line.begin(), line.end()) == std::vector<ls::point>{{0.3, 0.1}, {2.3, 0.8}});
    }
}
