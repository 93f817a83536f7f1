#include "support/world_suite.hpp"

TEST_CASE("the world suite holds on square grids") {
    test::run_world_suite(400, [](test::dice& roll) {
        const ls::moves rules = roll.percent(40) ? ls::moves{} : test::nth_moves(roll.below(8));
        return test::twin_grid{roll, 2 + roll.below(22), 2 + roll.below(22), rules, roll.percent(40)};
    });
}
