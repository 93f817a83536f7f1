#include "support/test.hpp"

#include <lodestar/lodestar.hpp>

TEST_CASE("a body that does not fit at its start never snaps through a wall") {
    // A corridor too narrow for the body runs along the top, and opens into the hall only at its far end.
    ls::grid map{30, 12};
    for (int x = 0; x < 24; ++x) map.set_blocked({x, 1}, true);
    const auto line_from = [&](double x) {
        const ls::grid_options unit{.snap_within = 6};
        return ls::find_smooth_path(map, {x, 0}, {10, 8}, {.radius = 1.2, .unit = &unit});
    };
    REQUIRE(line_from(5).status() == ls::status::invalid_start);
    REQUIRE(line_from(23).status() == ls::status::found);
}
