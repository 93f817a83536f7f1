#include "support/pieced_twin.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace {

/// On even ground a taut line bends only at walls.
template <class Line>
void require_taut(const test::polygon_map& model, const Line& line) {
    const auto sides = model.outline();
    for (const ls::line_piece& piece : line.pieces()) {
        for (std::size_t i = piece.first + 1; i < piece.last; ++i)
            REQUIRE(model.clearance(line[i], line[i], sides) < 0.005);
    }
}

template <class Map>
void check_random_pieces() {
    int lines = 0;
    int jumps = 0;
    const int seeds = test::sanitized ? 12 : 60;
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        test::pieced_twin<Map> twin{seed};
        const auto start = twin.any_tile();
        const auto goal = twin.any_tile();
        const auto path = ls::find_path(twin.world, twin.node_of(start), twin.node_of(goal));
        const auto taut = ls::smooth(twin.world, path);
        REQUIRE(taut.status() == path.status());
        if (!path) continue;
        test::require_sound_pieces(twin.model, taut, 0);
        REQUIRE(ls::is_walkable(twin.world, taut));
        test::require_sound_pieces(twin.model, ls::rubber_band(twin.world, path), 0);
        if (seed % 3 != 0 && seed % 4 < 2) require_taut(twin.model, taut);

        // A line through the centres pays half of each step to either cell.
        double through_cells = 0;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const ls::cell a = twin.map.place(path[i - 1]);
            const ls::cell b = twin.map.place(path[i]);
            const auto link = twin.model.links.find({{a.x, a.y}, {b.x, b.y}});
            const double length = twin.has_hexes || a.x == b.x || a.y == b.y ? 1 : std::sqrt(2.0);
            const double walked = length * (twin.entry(path[i - 1]) + twin.entry(path[i])) / 2;
            through_cells += link == twin.model.links.end() ? walked : std::max(link->second, walked);
        }
        REQUIRE(taut.cost() <= through_cells + 1e-6);

        const ls::options_for<Map> large{.unit_size = 2};
        if (const auto wide = ls::find_path(twin.world, path.front(), path.back(), large)) {
            const auto swept = ls::smooth(twin.world, wide, {.unit = &large});
            REQUIRE(ls::is_walkable(twin.world, swept));
            // Links and forbidden steps act on each of its cells, and the model knows only where its centre is.
            test::polygon_map walls = twin.model;
            walls.forbidden.clear();
            if (walls.links.empty()) test::require_sound_pieces(walls, swept, twin.has_hexes ? 2 : 1);
        }

        const double radius = std::array{0.0, 0.2, 0.45, 0.7, 1.1}[static_cast<std::size_t>(seed % 5)];
        const ls::point from = twin.any_point_in(start);
        const ls::point to = twin.any_point_in(goal);
        const auto line = ls::find_smooth_path(twin.world, from, to, {.radius = radius});
        if (radius > 0.5 && (line.error() == ls::errc::too_narrow || line.error() == ls::errc::unit_does_not_fit))
            continue;
        REQUIRE(line);
        ++lines;
        jumps += line.pieces().size() > 1;
        int stage = 0;
        for (const auto& each : {line, ls::resample(line, 0.7), ls::curve(twin.world, line)}) {
            CAPTURE(++stage);
            REQUIRE(each);
            REQUIRE((each.front() == from && each.back() == to));
            test::require_sound_pieces(twin.model, each, radius);
            REQUIRE(ls::is_walkable(twin.world, each));
        }
    }
    REQUIRE(lines > seeds / 4);
    REQUIRE(jumps > seeds / 8);
}

}  // namespace

TEST_CASE("a line is straight across a wrapped edge, and says where it leaves and enters the map") {
    ls::grid map{20, 12};
    const ls::wrapped planet{map, ls::wrap::x};
    const ls::linked world{planet};
    const auto line = ls::find_smooth_path(world, {17.5, 1}, {1.5, 4});
    REQUIRE(line.size() == 4);
    CHECK(line.cost() == Approx(5));
    CHECK((line.pieces()[1].kind == ls::piece_kind::wrap && line.pieces()[1].along == Approx(2.5)));
    CHECK((line[1].x == Approx(19.5) && line[1].y == Approx(2.5) && line[2].x == Approx(-0.5)));
    CHECK((!line.jumps_after(0) && line.jumps_after(1) && !line.jumps_after(2) && !line.jumps_after(3)));

    const ls::follower along{line};
    CHECK(along.length() == Approx(5));
    CHECK((along.at(1.25).position.x == Approx(18.5) && along.at(3.75).position.x == Approx(0.5)));
    CHECK(along.speed_factor(2.5) == 1);
    const auto divided = ls::resample(line, 1);
    CHECK((divided.size() == 8 && divided.jumps_after(3)));

    // A large unit may stand astride the edge.
    const ls::grid_options large{.unit_size = 3};
    CHECK(ls::find_smooth_path(world, {0, 5}, {16, 5}, {.unit = &large}).cost() == Approx(4));

    map.set_blocked({19, 2}, true);
    CHECK((!ls::is_walkable(world, line) && ls::is_walkable(world, line, 3) && !ls::is_walkable(world, line, 4)));
    CHECK(ls::curve(world, line).status() == ls::status::map_changed);
}

TEST_CASE("a line takes links whole, pays for them, and notices when they go") {
    const ls::grid map{40, 12};
    const ls::wrapped planet{map, ls::wrap::y};
    ls::linked world{planet};
    REQUIRE(!world.add_link({4, 4}, {30, 2}, 2));
    const auto path = ls::find_path(world, {0, 1}, {34, 5});
    const auto line = ls::smooth(world, path);
    REQUIRE(line.size() == 4);
    CHECK((line.cost() == Approx(12) && line.pieces()[1].kind == ls::piece_kind::link && line.pieces()[1].cost == 2));
    const ls::follower along{line};
    CHECK((along.length() == Approx(10) && along.at(4.999).position.x < 4 && along.at(5.001).position.x > 30));
    CHECK(ls::follower{ls::find_smooth_path(world, {4, 4}, {30, 2})}.at(1).position == ls::point{30, 2});

    const auto limited = [&](double most, bool closest) {
        const ls::grid_options unit{.max_cost = most, .closest = closest};
        return ls::smooth(world, path, {.unit = &unit});
    };
    CHECK((limited(12, false) && limited(11, false).empty() && limited(11, false).status() == ls::status::cost_limit));
    CHECK((limited(6, true).back() == ls::point{4, 4} && limited(6, true).status() == ls::status::cost_limit));
    CHECK(limited(9, true).cost() == Approx(9).margin(0.002));

    REQUIRE(!world.remove_link({4, 4}, {30, 2}));
    CHECK((!ls::is_walkable(world, line, 1) && ls::is_walkable(world, line, 2)));
    CHECK(ls::smooth(world, path).status() == ls::status::map_changed);
    CHECK(ls::curve(world, line).status() == ls::status::map_changed);
    REQUIRE(!world.set_forbidden({32, 3}, {32, 4}));
    REQUIRE(!world.set_forbidden({31, 3}, {32, 3}));
    CHECK(!ls::is_walkable(world, line, 2));
}

TEST_CASE("a line on hexes heeds its radius and its unit's rules, in any space") {
    // Column 10 is a wall, but for a gap of one hex and one of five.
    auto map = ls::hex_grid::from_function(21, 20, [](ls::cell c) { return c.x != 10 || c.y == 5 || c.y > 14; });
    for (int x = 0; x < 21; ++x) map.set_blocked(map.at({x, 0}), true);
    const ls::wrapped planet{map, ls::wrap::y};
    const ls::linked world{planet};
    const ls::hex_space space{map.layout()};
    const ls::point from = space.centre_of(map.at({3, 5}));
    const ls::point to = space.centre_of(map.at({17, 5}));
    const auto cost_for = [&](const ls::hex_smooth_options& options) {
        const auto line = ls::find_smooth_path(world, from, to, options);
        REQUIRE((line && ls::is_walkable(world, line)));
        return line.cost();
    };
    CHECK(cost_for({.radius = 0.5}) == Approx(14));
    CHECK(cost_for({.radius = 1.2}) > 22);
    CHECK(ls::find_smooth_path(world, from, to, {.radius = 1.2, .may_detour = false}).radius() == Approx(0.5));
    const auto path = ls::find_path(world, map.at({3, 5}), map.at({17, 5}));
    CHECK(ls::smooth(world, path, {.radius = 1.2}).status() == ls::status::too_narrow);

    using unit = ls::options_for<ls::hex_grid>;
    const unit large{.unit_size = 2};
    const unit shy{.can_enter = [&](ls::hex at) { return at != map.at({10, 5}); }};
    CHECK((cost_for({.unit = &large}) > 22 && cost_for({.unit = &shy}) > 20));
    const unit turning{.extra_cost = [](ls::hex, ls::hex) { return 1.0; }};
    CHECK(ls::smooth(world, path, {.unit = &turning}).error() == ls::errc::not_smoothable);
    CHECK(ls::smooth(world, path, {.radius = -1}).error() == ls::errc::bad_radius);
    CHECK(ls::smooth(world, path, {.from = to}).error() == ls::errc::not_in_end_cell);
    CHECK(ls::find_smooth_path(world, from, to, {.from = to}).error() == ls::errc::conflicting_ends);
    CHECK(ls::find_smooth_path(world, {std::numeric_limits<double>::quiet_NaN(), 0}, to).error() ==
          ls::errc::bad_position);
    CHECK(ls::find_smooth_path(world, from, {1e30, 0}).error() == ls::errc::outside_map);
    CHECK(ls::resample(ls::smooth(world, path), 0).error() == ls::errc::bad_spacing);

    const ls::hex_space pixels{.layout = map.layout(), .origin = {7, 9}, .radius = 32, .flip_y = true};
    const auto scaled = ls::smooth(world, pixels, path, {.radius = 16});
    CHECK((scaled.cost() == Approx(14 * pixels.step_length()) && pixels.hex_at(scaled.back()) == path.back()));

    map.set_blocked(map.at({10, 5}), true);
    const unit digger{.wall_prices = {{0, 3}}};
    CHECK(cost_for({.radius = 0.3, .unit = &digger}) == Approx(16));
}

TEST_CASE("with closest, a piecewise line goes as far as the body fits") {
    const auto map = ls::grid::from_function(21, 12, [](ls::cell c) { return c.x != 10 || c.y == 5; });
    const ls::wrapped planet{map, ls::wrap::y};
    const ls::linked world{planet};
    const ls::grid_options unit{.closest = true};
    // One goal is behind a door that is too narrow, and one is in the wall.
    for (const ls::point goal : {ls::point{17, 5}, ls::point{10, 5.9}}) {
        const auto line = ls::find_smooth_path(world, {3, 5}, goal, {.radius = 1.2, .unit = &unit});
        REQUIRE(line.status() == ls::status::partial);
        CHECK((line.back().x == 8 && ls::is_walkable(world, line)));
    }
    const auto stays = ls::find_smooth_path(world, {8.6, 5}, {17, 5}, {.radius = 1.2, .unit = &unit});
    CHECK((stays.status() == ls::status::partial && stays.size() == 1 && stays.front().x == 8.6));
}

TEST_CASE("a line across a wrapped edge stays on the map in world units, as floats too") {
    struct vec2 {
        float x, y;
    };
    const ls::grid map{40, 12};
    const ls::wrapped planet{map, ls::wrap::y};
    const ls::linked world{planet};
    const ls::world_space space{.origin = {0, 1000}, .cell_size = 0.5};
    const auto line = ls::find_smooth_path(world, space, vec2{1, 1005}, vec2{3, 1001});
    REQUIRE(line.size() == 4);
    for (const vec2 at : line) CHECK(map.contains(space.cell_at(at)));
    CHECK(ls::rubber_band(world, space, ls::find_path(world, {0, 10}, {3, 2})).cost() == Approx(2.5));
}

TEST_CASE("lines among links, thin walls and wrapped edges are sound on squares") { check_random_pieces<ls::grid>(); }
TEST_CASE("lines among links, thin walls and wrapped edges are sound on hexes") { check_random_pieces<ls::hex_grid>(); }

TEST_CASE("a line that a limit cuts short is within it and can be walked, beside priced walls and forbidden steps") {
    const auto map = ls::grid::from_function(9, 9, [](ls::cell c) { return c.x != 4 || c.y == 4; });
    const ls::wrapped planet{map, ls::wrap::y};
    ls::linked world{planet};
    for (int halves = 1; halves < 24; ++halves) {
        CAPTURE(halves);
        const ls::grid_options unit{.wall_prices = {{0, 4}}, .max_cost = halves / 2.0, .closest = true};
        const auto plain = ls::find_smooth_path(map, {1, 4}, {7, 4}, {.radius = 0.9, .unit = &unit});
        const auto pieced = ls::find_smooth_path(world, {1, 4}, {7, 4}, {.radius = 0.9, .unit = &unit});
        CHECK((plain.cost() <= *unit.max_cost + 1e-6 && ls::is_walkable(map, plain)));
        CHECK((pieced.cost() <= *unit.max_cost + 1e-6 && ls::is_walkable(world, pieced)));
    }
    REQUIRE(!world.set_forbidden({2, 1}, {2, 2}));
    const ls::grid_options to_corner{.max_cost = std::sqrt(0.5), .closest = true};
    CHECK(ls::is_walkable(world, ls::find_smooth_path(world, {2, 1}, {1, 2}, {.radius = 0.7, .unit = &to_corner})));
}

TEST_CASE("a limit on cost accepts a line that is far cheaper than any path of cells") {
    const auto causeway = [](ls::cell c) { return c.x == c.y ? 1.0 : 50.0; };
    const auto map = ls::grid::from_function(12, 12, causeway, ls::moves::four);
    const ls::grid_options enough{.max_cost = 16};
    const auto line = ls::find_smooth_path(map, {0, 0}, {11, 11}, {.unit = &enough});
    REQUIRE((line && line.cost() == Approx(11 * std::sqrt(2.0)) && ls::find_path(map, {0, 0}, {11, 11}).cost() > 500));
    const ls::wrapped planet{map, ls::wrap::x};
    const ls::linked world{planet};
    const ls::grid_options part_way{.max_cost = 8};
    REQUIRE(ls::find_smooth_path(world, {2, 2}, {7, 7}, {.unit = &part_way}).cost() == Approx(5 * std::sqrt(2.0)));
    const ls::grid_options too_little{.max_cost = 15};
    REQUIRE(ls::find_smooth_path(map, {0, 0}, {11, 11}, {.unit = &too_little}).status() == ls::status::cost_limit);
}
