#include "support/worlds.hpp"

TEST_CASE("terrain costs keep 0.1% over their whole range, straight and diagonal") {
    ls::grid map{2, 2};
    for (int step = 0; step <= 600; ++step) {
        const double cost = std::min(ls::max_terrain_cost, ls::min_terrain_cost * std::pow(10.0, step / 100.0));
        for (const ls::cell c : {ls::cell{1, 0}, ls::cell{0, 1}, ls::cell{1, 1}}) REQUIRE(!map.set_cost(c, cost));
        REQUIRE(ls::find_path(map, {0, 0}, {1, 0}).cost() == Approx(cost).epsilon(0.001));
        REQUIRE(ls::find_path(map, {0, 0}, {1, 1}).cost() == Approx(cost * std::sqrt(2.0)).epsilon(0.001));
    }
}

TEST_CASE("plain steps cost exactly 1 and 3363 / 2378") {
    const ls::grid map{9, 9};
    REQUIRE(ls::find_path(map, {0, 0}, {7, 0}).cost() == 7);
    REQUIRE(ls::find_path(map, {0, 0}, {1, 1}).cost() == 3363.0 / 2378);
}
