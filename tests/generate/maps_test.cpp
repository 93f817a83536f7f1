#include "support/test.hpp"

#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>

#include <cmath>

namespace {

double open_share(const ls::grid& map) {
    double open = 0;
    for (ls::node_id i = 0; i < map.node_count(); ++i) open += map.is_open(map.node_at(i)) ? 1 : 0;
    return open / static_cast<double>(map.node_count());
}

}  // namespace

TEST_CASE("a random map has its density, and a path at any density") {
    REQUIRE(open_share(ls::random_map(200, 200)) == Approx(0.7).margin(0.02));
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const int width = 1 + static_cast<int>(seed % 7) * 9;
        REQUIRE(ls::find_path(ls::random_map(width, 20, {seed, seed % 2 == 0 ? 1 : 0.6, ls::moves::four}), {0, 0},
                              {width - 1, 19}));
    }
}

TEST_CASE("a maze is a tree that reaches every room") {
    const ls::grid maze = ls::maze_map(41, 21, {.seed = 5, .moves = ls::moves::four});
    const ls::movement_range all{maze, {0, 0}, 1e6};
    REQUIRE(all.size() == 2 * 21 * 11 - 1);  // the rooms, and one fewer doors
    REQUIRE(open_share(maze) * 41 * 21 == Approx(2 * 21 * 11 - 1));
}

TEST_CASE("noise maps heed their thresholds, and Worley's corridors are long") {
    REQUIRE(open_share(ls::perlin_map(128, 128, {.threshold = 0})) == Approx(0.5).margin(0.06));
    REQUIRE(open_share(ls::perlin_map(128, 128, {.threshold = 0.4})) > 0.8);
    const ls::grid corridors = ls::worley_map(128, 128);
    const auto [from, to] = ls::far_apart(corridors);
    REQUIRE((open_share(corridors) < 0.45 && ls::find_path(corridors, from, to).cost() > 180));
    REQUIRE(open_share(ls::noise_map(
                10, 10, [](float x, float) { return x; }, 2.5)) == 0.3);
}

TEST_CASE("bad generator options give an empty map with the cause") {
    REQUIRE(ls::random_map(5, 5, {.density = 2}).error() == ls::errc::bad_noise_option);
    REQUIRE(ls::perlin_map(5, 5, {.frequency = std::nan("")}).error() == ls::errc::bad_noise_option);
    REQUIRE(ls::maze_map(5, 5, {.corridor = 0}).error() == ls::errc::bad_noise_option);
    REQUIRE((ls::maze_map(-5, 5).error() == ls::errc::bad_size && ls::random_map(0, 0).error() == ls::errc::bad_size));
}
