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

TEST_CASE("pitfall: a cell's corner comes back in the same cell") {
    struct narrow {
        float x, y;
    };
    for (const ls::world_space space : {ls::world_space{.cell_size = 0.1}, ls::world_space{{-7.3, 12.9}, 0.05, true},
                                        ls::world_space{{100.1, 3}, 0.3, false, 0.7}}) {
        for (int i = -200; i <= 200; ++i) {
            const ls::point corner{i - 0.5, 3 - i - 0.5};
            const ls::cell expected{i, 3 - i};
            if (space.cell_at(space.to_world(corner)) != expected ||
                space.cell_at(space.to_world<narrow>(corner)) != expected)
                FAIL("column " << i << " of " << space.cell_size);
        }
    }
}

namespace {

struct spatial {
    double x, y, z;
    friend bool operator==(spatial, spatial) = default;
};

}  // namespace

TEST_CASE("pitfall: no coordinate is dropped in silence") {
    const ls::grid map{8, 8};
    const spatial from{0.5, 1.5, 0.5};
    const spatial to{0.5, 3.5, 4.5};
    REQUIRE(ls::find_world_path(map, ls::world_space{}, from, to).error() == ls::errc::no_ground_plane);
    REQUIRE(ls::find_world_path(ls::hex_grid{8, 8}, ls::hex_space{}, from, to).error() == ls::errc::no_ground_plane);
    REQUIRE((!map.contains(ls::world_space{}.cell_at(from)) && ls::make_polyline(std::vector{from, to}).error()));
    REQUIRE(ls::find_world_path(map, ls::world_space{}, spatial{0.5, 0.5, 0}, spatial{0.5, 2.5, 0}).cost() == 2);

    const ls::world_space space{.ground = ls::plane::xz};
    const auto path = ls::find_world_path(map, space, from, to);
    REQUIRE((path.cost() == 4 && path.front() == from && path[2] == spatial{0.5, 2.5, 2.5} && path.back() == to));
    REQUIRE(ls::follower{path}.error() == ls::errc::no_ground_plane);
    REQUIRE(ls::follower{path, ls::plane::xz}.at(1).height == 2);

    const auto on_hexes = ls::find_world_path(ls::hex_grid{8, 8}, ls::hex_space{.ground = ls::plane::xz}, from, to);
    REQUIRE((on_hexes.back().y == 3.5 && on_hexes.back().z == 4.5));

    // Floors stack along the height.
    const ls::voxel_grid tower{8, 8, 4, ls::voxel_moves::floors};
    REQUIRE(ls::find_world_path(tower, space, from, spatial{0.5, 1.5, 4.5}).back() == spatial{0.5, 1.5, 4.5});
    REQUIRE(ls::find_world_path(tower, space, from, to).status() == ls::status::unreachable);
}

TEST_CASE("a world path follows the centre of a large unit among voxels") {
    const ls::voxel_grid cave{6, 6, 6};
    const auto path =
        ls::find_world_path(cave, ls::world_space{}, spatial{1, 1, 1}, spatial{5, 5, 5}, {.unit_size = 2});
    REQUIRE((path.front() == spatial{1, 1, 1} && path.back() == spatial{5, 5, 5}));
}
