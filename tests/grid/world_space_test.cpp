#include "support/worlds.hpp"

#if __has_include(<glm/vec3.hpp>)
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

TEST_CASE("glm vectors go in and come out") {
    const ls::grid map{10, 10};
    const ls::world_space space{.origin = {-10, -10}, .cell_size = 2};
    const auto path = ls::find_world_path(map, space, glm::vec2{-9.5F, -0.1F}, glm::vec2{9.9F, -1});
    REQUIRE((path.cost() == 18 && path.front() == glm::vec2{-9, -1} && path.back() == glm::vec2{9, -1}));

    const ls::voxel_grid cave{4, 4, 4};
    REQUIRE(ls::find_world_path(cave, space, glm::vec3{-9, -9, 0}, glm::vec3{-9, -9, 7}).back() ==
            glm::vec3{-9, -9, 7});
}
#endif

TEST_CASE("negative positions round downwards, and y may run either way") {
    const ls::world_space space{.cell_size = 16};
    REQUIRE((space.cell_at({-0.01, 0}) == ls::cell{-1, 0} && space.cell_at({-16, 15.9}) == ls::cell{-1, 0}));
    REQUIRE(space.cell_at({-16.01, 16}) == ls::cell{-2, 1});
    const ls::world_space upwards{.origin = {0, 100}, .cell_size = 10, .flip_y = true};
    REQUIRE((upwards.cell_at({5, 75}) == ls::cell{0, 2} && upwards.centre_of({0, 2}) == ls::point{5, 75}));
    REQUIRE(ls::cell_at({-0.6, 1.5}) == ls::cell{-1, 2});
}

TEST_CASE("a position belongs to the hex whose centre is nearest") {
    test::dice roll{1};
    for (int trial = 0; trial < 2000; ++trial) {
        const ls::hex_space space{static_cast<ls::hex_layout>(trial % 6), {3, -7}, 2.5, trial % 5 == 0};
        const ls::point at{roll.below(20001) / 100.0 - 100, roll.below(20001) / 100.0 - 100};
        const ls::hex found = space.hex_at(at);
        const auto away = [&](ls::hex h) {
            return std::hypot(space.centre_of(h).x - at.x, space.centre_of(h).y - at.y);
        };
        for (const ls::hex step : ls::detail::hex_lattice::offsets) {
            if (away(found + step) < away(found) - 1e-9) FAIL("at " << at.x << ", " << at.y);
        }
        REQUIRE(ls::to_hex(ls::to_offset(found, space.layout), space.layout) == found);
    }
    const auto centre = [](ls::hex_layout layout, ls::cell c) {
        return ls::hex_space{layout}.centre_of(ls::to_hex(c, layout));
    };
    REQUIRE((centre(ls::hex_layout::odd_r, {0, 1}).x > 0 && centre(ls::hex_layout::even_r, {0, -1}).x < 0));
    REQUIRE((centre(ls::hex_layout::odd_q, {1, 0}).y > 0 && centre(ls::hex_layout::even_q, {1, 0}).x == 1.5));
    const ls::hex_grid hexes{5, 5};
    REQUIRE(ls::find_world_path(hexes, ls::hex_space{}, {0, 0}, {5.2, 0}).cost() == Approx(3 * std::sqrt(3.0)));
}

TEST_CASE("a NaN position and a bad cell size each have their error") {
    const ls::grid map{4, 4};
    REQUIRE(ls::find_world_path(map, ls::world_space{}, {std::nan(""), 0}, {1, 1}).error() == ls::errc::bad_position);
    REQUIRE(ls::find_world_path(map, ls::world_space{}, {0, 0}, {1e300, 1}).error() == ls::errc::outside_map);
    for (const double size : {0.0, -1.0, std::nan("")}) {
        REQUIRE(ls::find_world_path(map, ls::world_space{.cell_size = size}, {0, 0}, {1, 1}).error() ==
                ls::errc::bad_cell_size);
    }
    REQUIRE(!map.contains(ls::cell_at({std::nan(""), 0})));
}
