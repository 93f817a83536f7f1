#include "support/worlds.hpp"

namespace {

/// The model's costs for a square unit, by the position of its lowest corner.
std::vector<double> costs_under_body(const test::twin_grid& twin, int size) {
    std::vector<double> costs(twin.costs().size());
    for (int i = 0; i < static_cast<int>(costs.size()); ++i) {
        bool fits = true;
        for (const int part : twin.covered(i, size)) {
            fits = fits && part >= 0 && test::at(twin.costs(), part) != 0;
            test::at(costs, i) = fits ? std::max(test::at(costs, i), test::at(twin.costs(), part)) : 0;
        }
    }
    return costs;
}

template <class Sliced>
int slices_to_finish(Sliced& sliced, std::size_t budget) {
    int slices = 1;
    while (sliced.advance(budget) == ls::status::in_progress) ++slices;
    return slices;
}

ls::cell where_it_ends(const ls::flow_field<ls::grid>& field, ls::cell from) { return field.path_from(from).back(); }

}  // namespace

TEST_CASE("a sliced field ends right on wide open maps that change at its frontier, for units of any size") {
    for (int seed = 90; seed < 114; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const int size = seed % 3 == 0 ? 2 + roll.below(5) : 1;
        test::twin_grid twin{roll, 1, 1, test::nth_moves(roll.below(8)), roll.percent(50)};
        twin.model.width = size > 1 ? 60 + roll.below(12) : 8 + roll.below(40);
        twin.model.height = size > 1 ? 30 + roll.below(8) : 8 + roll.below(20);
        twin.map = ls::grid{twin.model.width, twin.model.height, twin.map.moves()};
        twin.model.costs.assign(twin.map.node_count(), 1);
        for (int edits = roll.below(25); edits > 0; --edits) twin.edit(roll);
        const ls::cell goal = twin.any_cell(roll);
        ls::flow_field<ls::grid> field;
        field.start(twin.map, goal, {.unit_size = size});
        for (int round = 0; round < 3; ++round) {
            ls::cell spot = twin.any_cell(roll);
            int edits = 40;
            do {
                if (edits-- <= 0 || roll.percent(50)) continue;
                // Flipping one cell again and again lets neighbors see it in different states.
                if (roll.percent(30)) spot = twin.any_cell(roll);
                twin.set(spot, test::next_cost(roll, test::at(twin.costs(), twin.index(spot)), twin.terrain));
            } while (field.advance(1 + static_cast<std::size_t>(roll.below(round == 0 ? 8 : 60))) ==
                     ls::status::in_progress);
            const std::vector<double> costs = costs_under_body(twin, size);
            const bool has_goal = test::at(costs, twin.index(goal)) != 0;
            const std::vector<double> left = test::distances(test::reversed(twin.arcs(costs)), {twin.index(goal)});
            REQUIRE((field.status() == (has_goal ? ls::status::found : ls::status::invalid_goal) && !field.stale()));
            for (int i = 0; has_goal && i < static_cast<int>(left.size()); ++i) {
                if (!test::close(field.distance(twin.node(i)).value_or(test::no_way), test::at(left, i)))
                    FAIL("the field is wrong at " << i << " in round " << round);
            }
        }
    }
}

TEST_CASE("a field in progress keeps to its budget, and answers for what it has reached") {
    const auto map = ls::grid::from_function(200, 200, [](ls::cell c) { return 1 + (c.x * 7 + c.y * c.y) % 9; });
    ls::flow_field<ls::grid> field;
    REQUIRE(field.advance(10) == ls::status::invalid_map);
    REQUIRE(field.start(map, ls::cell{0, 0}, {.unit_size = 0}) == ls::status::invalid_option);
    REQUIRE((field.start(map, ls::cell{0, 0}) == ls::status::in_progress && field.stale() && !field.next({0, 0})));
    while (!field.next({3, 3})) field.advance(100);
    REQUIRE((field.stats().work <= 200 && !field.next({199, 199}) && !field.goal_of({3, 3})));
    REQUIRE(field.path_from({3, 3}).status() == ls::status::in_progress);

    ls::flow_field copy = field;
    REQUIRE((slices_to_finish(field, 100) > 390 && copy.update() == ls::status::found));
    REQUIRE(field.path_from({199, 199}) == ls::flow_field{map, ls::cell{0, 0}}.path_from({199, 199}));
    REQUIRE(copy.path_from({199, 199}) == field.path_from({199, 199}));
}

TEST_CASE("a field and regions are finished though the map is edited before every slice") {
    ls::grid map{160, 160};
    test::dice roll{1};
    ls::flow_field<ls::grid> field;
    ls::regions<ls::grid> parts;
    field.start(map, ls::cell{0, 0});
    parts.start(map);
    REQUIRE(parts.connected({0, 0}, {159, 159}));
    bool has_field = false;
    bool has_regions = false;
    for (int frame = 0; frame < 150 && !(has_field && has_regions); ++frame) {
        map.set_blocked({2 + roll.below(158), roll.below(160)});
        has_field |= field.advance(1000) == ls::status::found;
        has_regions |= parts.advance(1000) == ls::status::found;
    }
    REQUIRE((has_field && has_regions));
}

TEST_CASE("a field or regions in progress start again when the map is assigned to") {
    ls::grid map{60, 40};
    ls::flow_field<ls::grid> field;
    ls::regions<ls::grid> parts;
    field.start(map, ls::cell{0, 0}, {.unit_size = 2});
    parts.start(map);
    REQUIRE((field.advance(300) == ls::status::in_progress && parts.advance(300) == ls::status::in_progress));
    map = ls::grid::from_function(40, 60, [](ls::cell c) { return c.x != 30; });
    slices_to_finish(field, 50);
    slices_to_finish(parts, 50);
    REQUIRE((field.distance({0, 58}) == 58 && !field.distance({35, 0}) && !parts.connected({0, 0}, {35, 0})));
}

TEST_CASE("starting costs choose among goals, through repairs and snapping") {
    ls::grid map{11, 1};
    ls::flow_field field{map, ls::with_costs({{{0, 0}, 0}, {{10, 0}, 20}})};
    REQUIRE((field.distance({10, 0}) == 10 && field.next({10, 0}) == ls::cell{9, 0}));
    map.set_blocked({5, 0});
    field.update();
    REQUIRE((field.distance({7, 0}) == 23 && field.path_from({7, 0}).cost() == 3));

    const ls::flow_field snapped{map, ls::with_costs({{{5, 0}, 2}, {{10, 0}, 4}}), {.snap_within = 1}};
    REQUIRE((snapped.distance({0, 0}) == 6 && snapped.distance({7, 0}) == 3 && snapped.distance({10, 0}) == 4));
    map.set_blocked({6, 0});
    const ls::flow_field further{map, ls::with_costs({{{5, 0}, 2}}), {.snap_within = 2}};
    REQUIRE(further.distance({10, 0}) == 5);
    REQUIRE(!ls::flow_field{map, ls::with_costs({{{0, 0}, 9}}), {.max_cost = 8}}.distance({0, 0}));

    REQUIRE(field.set_goals(ls::with_costs({{{0, 0}, -1}})) == ls::status::invalid_cost);
    REQUIRE((field.error() == ls::errc::negative_cost && field.set_goals(ls::cell{0, 0}) == ls::status::found));
    REQUIRE(field.distance({4, 0}) == 4);
}

TEST_CASE("a fleeing unit runs past a threat to open country, and not into a corner") {
    const auto map = ls::grid::from_function(60, 5, [](ls::cell c) { return c.x != 6 || c.y == 2; });
    const ls::flow_field threats{map, ls::cell{4, 0}};
    ls::flow_field away{map, ls::away_from(threats, 1.3)};
    REQUIRE(where_it_ends(away, {2, 2}).x == 59);
    away.set_goals(ls::away_from(threats, 1.01));
    REQUIRE(where_it_ends(away, {1, 3}).x == 0);

    const ls::flow_field near{map, ls::cell{30, 2}, {.max_cost = 5}};
    away.set_goals(ls::away_from(near));
    REQUIRE((near.distance(where_it_ends(away, {31, 2})) > 4.5 && !away.next({40, 2})));

    REQUIRE(away.set_goals(ls::away_from(near, -1.2)) == ls::status::invalid_option);
    REQUIRE(away.set_goals(ls::away_from(away)) == ls::status::invalid_goal);
    away.start(ls::away_from(ls::flow_field{map, ls::cell{4, 0}}));
    REQUIRE(away.advance(ls::unlimited) == ls::status::invalid_goal);
}

TEST_CASE("a unit keeps its route until another saves the stated share") {
    auto map = ls::grid::from_ascii({".....", ".###.", "....."}, ls::moves::four);
    map.set_cost({2, 2}, 1.25);
    ls::replanner planner{map, ls::cell{4, 1}};
    REQUIRE((planner.keep_route_within(1.5) == ls::errc::bad_factor && !planner.keep_route_within(0.2)));
    ls::grid_path route;
    planner.plan({0, 1}, route);
    map.set_cost({2, 0}, 2);
    planner.plan({0, 1}, route);
    REQUIRE((route[1] == ls::cell{0, 0} && route.cost() == 7 && !route.is_shortest()));
    map.set_cost({2, 0}, 3);
    planner.plan({0, 1}, route);
    REQUIRE((route[1] == ls::cell{0, 2} && route.is_shortest()));
    planner.set_goals(ls::cell{4, 0});
    planner.plan({0, 1}, route);
    REQUIRE(route.back() == ls::cell{4, 0});

    const ls::grid_path given_up = ls::find_path(map, route[1], {4, 0}, {.max_work = 1});
    REQUIRE(ls::choose_route(map, route, 1, given_up, -1).error == ls::errc::bad_factor);
    ls::grid_path resent = route;
    REQUIRE(ls::choose_route(map, resent, 0, ls::find_path(map, route[0], route[1]), 1).switched);
    REQUIRE((!ls::choose_route(map, route, 1, given_up, 0.1).switched && route.size() == 5));
    const ls::grid_path outdated = route;
    map.set_blocked(route[2]);
    ls::choose_route(map, route, 0, outdated, 0.1);
    REQUIRE((route.empty() && route.status() == ls::status::map_changed));
}

TEST_CASE("regions on linked floors follow edits in work that does not grow with the map") {
    ls::voxel_grid floors{100, 100, 3, {.vertical = false}};
    ls::linked building{floors};
    building.add_two_way_link({5, 5, 0}, {5, 5, 1}, 1);
    building.add_link({90, 90, 2}, {90, 90, 1}, 1);
    ls::regions parts{building};
    floors.set_blocked({20, 20, 0});
    floors.set_blocked({80, 80, 1});
    REQUIRE(parts.advance(400) == ls::status::found);
    REQUIRE((parts.connected({0, 0, 2}, {0, 0, 0}) && !parts.connected({0, 0, 0}, {0, 0, 2})));
    for (int i = 0; i < 9; ++i) floors.set_blocked({89 + i % 3, 89 + i / 3, 2}, i != 4);
    REQUIRE(parts.advance(1000) == ls::status::found);
    REQUIRE((!parts.connected({0, 0, 2}, {0, 0, 0}) && parts.connected({90, 90, 2}, {0, 0, 0})));
    building.add_link({0, 0, 0}, {0, 0, 2}, 1);
    REQUIRE((parts.advance(400) == ls::status::found && parts.connected({90, 90, 2}, {50, 50, 2})));
    building.remove_link({5, 5, 1}, {5, 5, 0});
    parts.update();
    REQUIRE((parts.connected({9, 9, 0}, {9, 9, 1}) && !parts.connected({9, 9, 1}, {9, 9, 0})));
}
