// How paths look, what turning costs, goals in sight and units in the way. The world suite has these on every world.
#include "support/turn_model.hpp"
#include "support/worlds.hpp"

#include <lodestar/generate/maps.hpp>

namespace {

double furthest_from_line(const ls::grid_path& path, const std::vector<ls::point>& line) {
    double furthest = 0;
    for (const ls::cell at : path) {
        double least = test::no_way;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const ls::point way = line[i] - line[i - 1];
            const ls::point from{at.x - line[i - 1].x, at.y - line[i - 1].y};
            const double share =
                std::clamp((from.x * way.x + from.y * way.y) / (way.x * way.x + way.y * way.y), 0.0, 1.0);
            least = std::min(least, std::hypot(from.x - share * way.x, from.y - share * way.y));
        }
        furthest = std::max(furthest, least);
    }
    return furthest;
}

}  // namespace

TEST_CASE("on open ground the straightest path is within half a step of the line, and the other turns once") {
    const ls::grid map{90, 90, test::nth_moves(GENERATE(0, 1, 2, 4, 7))};
    ls::pathfinder finder{map};
    test::dice roll{1};
    for (int query = 0; query < 40; ++query) {
        const ls::cell from{roll.below(90), roll.below(90)};
        const ls::cell to{roll.below(90), roll.below(90)};
        CAPTURE(from.x, from.y, to.x, to.y);
        const auto straight = finder.find(from, to, {.ties = ls::ties::straightest});
        REQUIRE(straight.is_shortest());
        REQUIRE(furthest_from_line(straight, {ls::centre_of(from), ls::centre_of(to)}) < 0.71);
        REQUIRE(finder.find(from, to, {.ties = ls::ties::fewest_turns}).turns().size() <= 3);
    }
}

TEST_CASE("the straightest path bends at the corner of a wall, whichever way it is walked") {
    ls::grid map{101, 50};
    const int top = GENERATE(22, 34);
    for (int y = 0; y <= top; ++y) map.set_blocked({40, y});
    const bool is_reversed = GENERATE(false, true);
    const ls::cell left{0, 0};
    const ls::cell right{100, 40};
    const auto path =
        ls::find_path(map, is_reversed ? right : left, is_reversed ? left : right, {.ties = ls::ties::straightest});
    CHECK(furthest_from_line(path, {{0, 0}, {40, top + 1.0}, {100, 40}}) < 1.5);
}

TEST_CASE("a king's zigzags are made straight") {
    ls::grid map{48, 48, ls::moves::king};
    for (int y = 0; y < 48; ++y) map.set_cost({36, y}, 5);
    const ls::map_index index{map};
    ls::pathfinder finder{index};
    test::dice roll{3};
    for (int query = 0; query < 60; ++query) {
        const ls::cell from{roll.below(36), roll.below(48)};
        const ls::cell to{roll.below(36), roll.below(48)};
        CAPTURE(from.x, from.y, to.x, to.y);
        const bool shortest = query % 2 == 0;
        const auto straight = finder.find(from, to, {.shortest = shortest, .ties = ls::ties::straightest});
        if (from == to || straight.cost() > std::max(std::abs(from.x - to.x), std::abs(from.y - to.y))) continue;
        REQUIRE(furthest_from_line(straight, {ls::centre_of(from), ls::centre_of(to)}) < 0.71);
        REQUIRE(finder.find(from, to, {.shortest = shortest, .ties = ls::ties::fewest_turns}).turns().size() <= 3);
    }
}

TEST_CASE("a turn cost is in world units for a path in the world") {
    const ls::grid map{12, 12};
    const auto path = ls::find_world_path(map, ls::world_space{.cell_size = 0.5}, ls::point{0.2, 0.2},
                                          ls::point{5.2, 0.2}, {.turn_cost = 2, .start_heading = ls::cell{0, 1}});
    CHECK(path.cost() == 7);
}

TEST_CASE("a baked map and an index mind turns as their map does") {
    const ls::grid map = ls::perlin_map(48, 48, {.seed = 3});
    const auto baked = ls::bake(map);
    const ls::map_index index{map};
    ls::pathfinder on_baked{baked};
    ls::pathfinder on_index{index};
    test::dice roll{2};
    std::array<std::size_t, 3> turns{};
    for (int query = 0; query < 40; ++query) {
        const ls::cell from{roll.below(48), roll.below(48)};
        const ls::cell to{roll.below(48), roll.below(48)};
        const auto plain = ls::find_path(map, from, to);
        const auto turning = ls::find_path(map, from, to, {.turn_cost = 0.001});
        turns[2] += 2 * turning.turns().size();
        const auto try_on = [&](auto& finder) {
            REQUIRE(finder.find(from, to, {.turn_cost = 0.001}).cost() == turning.cost());
            for (const ls::ties rule : {ls::ties::straightest, ls::ties::fewest_turns}) {
                const auto path = finder.find(from, to, {.ties = rule});
                REQUIRE((path.cost() == plain.cost() && ls::is_walkable(map, path) == static_cast<bool>(plain)));
                turns[rule == ls::ties::fewest_turns] += path.turns().size();
            }
        };
        try_on(on_baked), try_on(on_index);
    }
    CHECK(turns[0] > turns[1] * 3 / 2);
    CHECK(turns[1] <= turns[2] * 11 / 10);
}

TEST_CASE("options that mind turns are refused by name where they make no sense") {
    const ls::grid map{8, 8};
    const auto error_of = [&](const ls::grid_options& options) {
        return ls::find_path(map, {0, 0}, {5, 2}, options).error();
    };
    CHECK(error_of({.turn_cost = -1}) == ls::errc::bad_turn_cost);
    CHECK(error_of({.turn_cost_per_degree = std::nan("")}) == ls::errc::bad_turn_cost);
    CHECK(error_of({.ties = ls::ties::straightest, .turn_cost = 1}) == ls::errc::ties_with_turn_cost);
    CHECK(error_of({.start_heading = ls::cell{1, 0}}) == ls::errc::heading_without_turn_cost);
    CHECK(error_of({.turn_cost = 1, .start_heading = ls::cell{0, 0}}) == ls::errc::heading_not_a_step);
    CHECK(error_of({.turn_cost = 1, .goal_heading = ls::cell{2, 0}}) == ls::errc::heading_not_a_step);

    const ls::voxel_grid space{4, 4, 4};
    CHECK(ls::find_path(space, {0, 0, 0}, {3, 2, 1}, {.turn_cost = 1}).error() == ls::errc::needs_flat_tiles);
    const auto ring = ls::make_graph<int, int>(5, [](int node, auto visit) { visit((node + 1) % 5, 1); });
    CHECK(ls::find_path(ring, 0, 3, {.ties = ls::ties::straightest}).error() == ls::errc::needs_flat_tiles);
}

TEST_CASE("fields, ranges, the replanner and lines refuse the options that are only for paths") {
    const ls::grid map{8, 8};
    const auto is_occupied = [](ls::cell at) { return at.x == 3; };
    for (const ls::grid_options& options : std::array<ls::grid_options, 3>{
             {{.turn_cost = 1}, {.ties = ls::ties::fewest_turns}, {.is_occupied = is_occupied}}}) {
        CHECK(ls::flow_field{map, ls::cell{1, 1}, options}.error() == ls::errc::only_for_paths);
        CHECK(ls::movement_range{map, ls::cell{1, 1}, 4, options}.error() == ls::errc::only_for_paths);
        ls::grid_path plan;
        ls::replanner{map, ls::cell{1, 1}, options}.plan({5, 5}, plan);
        CHECK(plan.error() == ls::errc::only_for_paths);
        CHECK(ls::find_smooth_path(map, {1, 1}, {5, 5}, {.unit = &options}).error() == ls::errc::only_for_paths);
    }
}

TEST_CASE("a goal in sight is the cheapest cell in range with a line of sight, also after edits") {
    for (int seed = 0; seed < (test::sanitized ? 60 : 400); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 14, 14, test::nth_moves(seed), seed % 3 == 0};
        const ls::cell from = twin.any_cell(roll);
        const ls::cell target = twin.any_cell(roll);
        const double range = 1 + roll.below(9);
        ls::pathfinder finder{twin.map};
        finder.start(from, ls::within_sight(target, range));
        do {
            if (seed % 2 == 0) twin.edit(roll);
        } while (finder.advance(3) == ls::status::in_progress);
        ls::grid_path path;
        if (finder.take(path) == ls::status::invalid_start) continue;

        ls::grid seen = twin.map;
        seen.set_blocked(target, false);
        const auto is_goal = [&](ls::cell at) {
            return std::hypot(at.x - target.x, at.y - target.y) <= range &&
                   ls::line_of_sight(seen, ls::centre_of(at), ls::centre_of(target));
        };
        const auto best = test::distances(twin.model.arcs(), {twin.index(from)});
        double least = test::no_way;
        for (int i = 0; i < 14 * 14; ++i) least = is_goal(twin.node(i)) ? std::min(least, test::at(best, i)) : least;
        REQUIRE(static_cast<bool>(path) == (least != test::no_way));
        if (path) REQUIRE(is_goal(path.back()));
        if (path && seed % 2 == 1) REQUIRE(path.cost() == Approx(least));
    }
}

TEST_CASE("units on cells block a unit, but not at its own start or its target") {
    auto map = ls::grid::from_ascii({"........", "........", "........", "........", "........"});
    const auto has_unit = [](ls::cell at) {
        return (at.x < 2 && at.y < 2) || (at.x == 4 && at.y < 3) || at == ls::cell{7, 0};
    };
    ls::pathfinder finder{map};
    const auto path = finder.find({1, 0}, {7, 0}, {.is_occupied = has_unit});
    CHECK(path.cost() == Approx(6 + 3 * std::sqrt(2.0)));
    CHECK(std::ranges::count_if(path, has_unit) == 2);
    CHECK(ls::is_walkable(map, path, 0, {.is_occupied = has_unit}));
    CHECK(finder.find({0, 0}, {7, 0}, {.is_occupied = has_unit}).status() == ls::status::unreachable);
    CHECK(finder.find({0, 0}, ls::within({7, 0}, 1), {.unit_size = 2, .is_occupied = has_unit}));

    CHECK(finder.find({0, 0}, {4, 1}, {.unit_size = 2, .is_occupied = has_unit}));
    CHECK(finder.find({2, 0}, ls::where([](ls::cell at) { return at == ls::cell{7, 0}; }), {.is_occupied = has_unit}));
    const auto beside = finder.find({2, 4}, ls::within({7, 4}, 1));
    CHECK(!ls::is_walkable(map, beside, 0, {.is_occupied = [](ls::cell at) { return at == ls::cell{6, 4}; }}));

    finder.start({1, 0}, {7, 0}, {.is_occupied = has_unit});
    finder.advance(100);
    map.set_blocked({4, 3});
    ls::grid_path mended;
    REQUIRE(finder.take(mended) == ls::status::found);
    CHECK(std::ranges::count_if(mended, has_unit) == 2);
}
