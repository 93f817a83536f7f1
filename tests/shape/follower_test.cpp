#include "support/worlds.hpp"

TEST_CASE("a follower gives position, heading and the next corner") {
    const ls::follower along{ls::resample(ls::make_polyline({{0, 0}, {10, 0}, {10, 5}}), 1)};
    REQUIRE(along.length() == 15);
    const ls::pose early = along.at(2.5);
    REQUIRE((early.position == ls::point{2.5, 0} && early.heading == ls::point{1, 0} && early.to_corner == 7.5));
    REQUIRE(early.corner_angle == Approx(std::acos(0.0)));
    const ls::pose late = along.at(12);
    REQUIRE((late.position == ls::point{10, 2} && late.to_corner == 3 && late.corner_angle == 0));
    REQUIRE((along.at(99).position == ls::point{10, 5} && along.at(-1).position == ls::point{}));
    REQUIRE(along.at(std::nan("")).position == ls::point{});

    REQUIRE((along.speed_factor(5) == 1 && along.speed_factor(10) == 0.25 && along.speed_factor(9) == 0.625));
    REQUIRE(along.speed_factor(10, {.braking_distance = 0}) == 1);
}

TEST_CASE("a follower of nothing, or of one cell, stands still") {
    REQUIRE(ls::follower{ls::polyline{}}.at(3).position == ls::point{});
    const ls::follower one{ls::find_path(ls::grid{5, 5}, {2, 3}, {2, 3})};
    REQUIRE((one.length() == 0 && one.at(1).position == ls::point{2, 3} && one.speed_factor(0) == 1));
}

TEST_CASE("to_point and to_world carry a line between the world and the cells") {
    const ls::world_space upright{.origin = {10, 20}, .cell_size = 4};
    REQUIRE(upright.to_point({10, 20}) == ls::point{-0.5, -0.5});
    REQUIRE(upright.to_point({13, 30}) == ls::point{0.25, 2});

    // Columns run along the world's y axis, and rows along its x axis.
    const ls::world_space turned{.origin = {10, 20}, .cell_size = 4, .flip_y = true, .yaw = 1.5707963267948966};
    const ls::point at = turned.to_point({13, 30});
    REQUIRE((at.x == Approx(2) && at.y == Approx(0.25)));
    const auto line = ls::find_smooth_path(ls::grid{9, 9}, at, turned.to_point({40, 23}));
    REQUIRE((turned.to_world(line.back()).x == Approx(40) && turned.to_world(line.back()).y == Approx(23)));
}
