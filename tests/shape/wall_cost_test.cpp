#include "support/worlds.hpp"

#include <memory>

TEST_CASE("wall cost keeps a path to the middle of a hall") {
    ls::grid map{30, 7};
    const ls::wall_cost margin{map};
    REQUIRE((map.cost({15, 0}) == 4 && map.cost({15, 1}) == 3 && map.cost({15, 3}) == 1));
    REQUIRE(std::ranges::count(ls::find_path(map, {0, 0}, {29, 0}), ls::cell{15, 3}) == 1);
    REQUIRE(ls::wall_cost{map, {.distance = -1}}.error() == ls::errc::bad_radius);
    REQUIRE(ls::wall_cost{map, {.cost = std::nan("")}}.error() == ls::errc::nan_cost);
}

TEST_CASE("wall cost follows edits, and comes off exactly") {
    for (int seed = 0; seed < 10; ++seed) {
        test::dice roll{seed};
        test::twin_grid twin{roll, 20, 20, {}, true};
        ls::wall_cost margin{twin.map, {.cost = 2.3, .distance = 2.5}};
        for (int edits = seed == 0 ? 700 : 20; edits > 0; --edits) twin.edit(roll);
        margin.refresh();
        for (int i = 0; i < 400; ++i) {
            const ls::cell c = twin.node(i);
            double nearest = 9;
            for (int j = 0; j < 81; ++j) {
                if (twin.model.cost(c.x + j % 9 - 4, c.y + j / 9 - 4) == 0)
                    nearest = std::min(nearest, std::hypot(j % 9 - 4, j / 9 - 4));
            }
            const double expected = test::at(twin.costs(), i) + 2.3 * std::max(0.0, 1 - (nearest - 1) / 2.5);
            if (nearest > 0 && !test::close(twin.map.cost(c), expected)) FAIL("seed " << seed << ", cell " << i);
        }
        margin.remove();
        for (int i = 0; i < 400; ++i) {
            if (twin.map.is_open(twin.node(i)) && twin.map.cost(twin.node(i)) != test::at(twin.costs(), i))
                FAIL("cell " << i);
        }
        REQUIRE(!margin.error());
    }
}

TEST_CASE("a wall cost outlives its grid") {
    auto map = std::make_unique<ls::grid>(9, 9);
    ls::wall_cost margin{*map};
    map.reset();
    margin.refresh();
    margin.remove();
    REQUIRE(margin.error() == ls::errc::no_map);
}
