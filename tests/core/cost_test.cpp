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

TEST_CASE("a cost of 0 is refused by name wherever a cost is given") {
    const double zero = GENERATE(0.0, -0.0);
    const auto read = [zero](auto c) { return c.x == 4 ? zero : 1.0; };
    REQUIRE(ls::grid::from_function(9, 9, read).error() == ls::errc::zero_cost);
    REQUIRE(ls::grid::from_function(9, 9, [](ls::cell c) { return c.x; }).error() == ls::errc::zero_cost);
    REQUIRE(ls::hex_grid::from_function(9, 9, read).error() == ls::errc::zero_cost);
    REQUIRE(ls::voxel_grid::from_function(9, 2, 2, read).error() == ls::errc::zero_cost);

    const auto seen = ls::view(9, 9, read);
    REQUIRE(ls::grid::from_view(seen).error() == ls::errc::zero_cost);
    for (const int row : {0, 4}) {
        const auto path = ls::find_path(seen, {1, row}, {7, row});
        REQUIRE((path.status() == ls::status::invalid_cost && path.error() == ls::errc::zero_cost));
    }
    const auto free_ground = ls::view(9, 9, [zero](ls::cell) { return zero; });
    REQUIRE(ls::find_path(free_ground, {1, 1}, {7, 7}).error() == ls::errc::zero_cost);
    REQUIRE(ls::view(9, 9, read, {.cheapest = zero}).error() == ls::errc::zero_cost);
    REQUIRE(ls::find_path(ls::endless_grid(read, 1), {0, 0}, {7, 0}).error() == ls::errc::zero_cost);
    REQUIRE(ls::find_path(ls::endless_voxels(read, 1), {0, 0, 0}, {7, 0, 0}).error() == ls::errc::zero_cost);

    ls::grid map{3, 3};
    REQUIRE(map.set_cost({1, 1}, zero) == ls::errc::zero_cost);
    REQUIRE(ls::find_path(map, {0, 0}, {2, 2}, {.prices = {{0, zero}}}).error() == ls::errc::zero_cost);
    REQUIRE(ls::find_path(map, {0, 0}, {2, 2}, {.wall_prices = {{0, zero}}}).error() == ls::errc::zero_cost);
}

TEST_CASE("ls::wall is still a wall after it has been kept in a float") {
    std::vector<float> costs(25, 1.5F);
    costs[12] = static_cast<float>(ls::wall);
    const auto seen = ls::view(costs, 5, 5, std::identity{}, {.moves = ls::moves::four});
    REQUIRE(seen.is_blocked({2, 2}));
    REQUIRE(ls::find_path(seen, {1, 2}, {3, 2}).cost() == 6);
    REQUIRE(ls::grid::from_view(seen).open_count() == 24);
}
