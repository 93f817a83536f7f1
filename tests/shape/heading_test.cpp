#include "support/worlds.hpp"

TEST_CASE("a unit heads straight for a goal in sight, and otherwise for its next cell") {
    ls::grid map{20, 12};
    const ls::cell goal{16, 6};
    ls::flow_field field{map, goal};
    const ls::heading straight = *ls::heading_at(field, {4, 1});
    REQUIRE((straight.in_sight && test::close(straight.direction.x, 12.0 / 13) && straight.target == ls::point{16, 6}));
    REQUIRE(ls::heading_at(field, {16, 6})->direction == ls::point{});
    REQUIRE((!ls::heading_at(field, {-3, 1}) && !ls::heading_at(field, {std::nan(""), 1})));

    const auto sees = [&](ls::point at, double radius = 0) {
        field.update();
        const ls::heading way = *ls::heading_at(field, at, radius);
        REQUIRE((way.in_sight || way.target == ls::centre_of(*field.next(ls::cell_at(at)))));
        return way.in_sight;
    };
    map.set_blocked({10, 7});
    REQUIRE((sees({4, 6}) && !sees({4, 6}, 0.8) && !sees({4, 8})));
    REQUIRE(ls::heading_at(ls::flow_field{map, ls::cell{16, 5}, {.unit_size = 2}}, {4.5, 5.5})->in_sight);
    REQUIRE(!ls::heading_at(ls::flow_field{map, goal, {.unit_size = 2}}, {4.5, 6.5})->in_sight);

    map.set_cost({10, 6}, 9);
    REQUIRE((!sees({4, 6}) && sees({4, 1})));
    map.set_cost({10, 6}, 1.125);
    REQUIRE(sees({4, 6}));

    map.set_kind({12, 6}, 1);
    REQUIRE(!ls::heading_at(ls::flow_field{map, goal, {.prices = {{1, 9}}}}, {4, 6})->in_sight);
    const ls::grid_options shy{.can_enter = [](ls::cell c) { return c != ls::cell{12, 6}; }};
    REQUIRE(!ls::heading_at(ls::flow_field{map, goal, shy}, {4, 6})->in_sight);
}

TEST_CASE("units that follow their headings arrive at the field's goal without entering a wall") {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const test::twin_grid twin{roll, 16, 16, {}, seed % 2 == 0};
        const ls::flow_field field{twin.map, ls::any_of({twin.any_cell(roll), twin.any_cell(roll)})};
        ls::point at = ls::centre_of(twin.any_cell(roll));
        if (!ls::heading_at(field, at)) continue;
        for (int steps = 0; field.distance(ls::cell_at(at)) != 0; ++steps) {
            at = at + ls::heading_at(field, at)->direction * 0.13;
            const ls::cell under = ls::cell_at(at);
            if (twin.model.cost(under.x, under.y) == 0 || steps > 1000) FAIL("the unit is lost after " << steps);
        }
    }
}
