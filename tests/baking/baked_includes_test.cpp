// Only these two headers of the library may be included here.
#include <lodestar/engine/find_path.hpp>
#include <lodestar/index/baked.hpp>

// Checked before the test framework's header can include any more.
static_assert(requires(lodestar::pathfinder<lodestar::baked<>> finder) { finder.distance({0, 0}, {1, 1}); });

#include "support/test.hpp"

TEST_CASE("the header of a baked map brings its engine") {
    const lodestar::baked<> baked{lodestar::grid::from_ascii({".#.", ".#.", "..."}), {}};
    lodestar::pathfinder finder{baked};
    REQUIRE((finder.find({0, 0}, {2, 0}).cost() == 6 && finder.stats().expanded == 0));
}
