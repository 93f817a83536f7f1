#include "support/worlds.hpp"

#if __has_include(<nav_msgs/OccupancyGrid.h>)
#include <nav_msgs/OccupancyGrid.h>

namespace {

/// ROS 1 headers ask for the `rebind` that C++20 took out of std::allocator.
struct ros1_allocator {
    template <class T>
    struct rebind {
        using other = std::allocator<T>;
    };
};

auto empty_message(unsigned width, unsigned height) {
    nav_msgs::OccupancyGrid_<ros1_allocator> message;
    message.info.width = width;
    message.info.height = height;
    message.info.resolution = 0.25F;
    message.data.resize(std::size_t{width} * height);
    return message;
}

}  // namespace

TEST_CASE("an occupancy grid takes and gives metres, heeding origin and yaw") {
    auto message = empty_message(8, 4);
    message.info.origin.position.x = 10;
    message.info.origin.position.y = -5;
    message.info.origin.orientation.z = message.info.origin.orientation.w = std::sqrt(0.5);  // a quarter turn
    const ls::occupancy_view map{message};
    const auto path = ls::find_world_path(map, map.space(), {9.9, -4.9}, {9.9, -3.1});
    REQUIRE((path.size() == 8 && path.cost() == 1.75));
    REQUIRE((path.back().x == Approx(9.875) && path.back().y == Approx(-3.125)));
}

TEST_CASE("likely walls are walls, and lower occupancy costs more as it rises") {
    auto message = empty_message(3, 1);
    const auto cost = [&](int middle, const ls::occupancy_options& options) {
        const ls::occupancy_view map{message, options};
        message.data[1] = static_cast<std::int8_t>(middle);  // after the view is made: it copies nothing
        return ls::find_path(map, {0, 0}, {2, 0}).cost();
    };
    REQUIRE((cost(0, {}) == 2 && cost(50, {}) == test::no_way && cost(-1, {}) == test::no_way));
    REQUIRE((cost(10, {}) == Approx(2.2) && cost(49, {}) == Approx(2.98)));
    REQUIRE((cost(0, {.wall_from = 1}) == 2 && cost(1, {.wall_from = 1}) == test::no_way));
    for (const int strange : {-128, -2, 101, 127})
        REQUIRE(cost(strange, {.wall_from = 101, .unknown_cost = 2}) == test::no_way);
    REQUIRE((cost(64, {.wall_from = 65, .occupancy_cost = 0}) == 2 && cost(65, {.wall_from = 65}) == test::no_way));
    REQUIRE(cost(-1, {.unknown_cost = 0.5}) == 1.5);
    REQUIRE(cost(50, {.wall_from = 100, .occupancy_cost = 4}) == 4);

    message = empty_message(5, 5);
    REQUIRE(ls::find_path(ls::occupancy_view{message, {.moves = ls::moves::king}}, {0, 0}, {4, 3}).cost() == 4);
}

TEST_CASE("inflation closes exactly the cells whose centre is within the radius of a wall or the edge") {
    auto message = empty_message(21, 21);
    message.data[10 * 21 + 10] = 100;
    for (const double radius : {0.0, 0.125, 0.13, 0.3, 0.625, 1.9}) {
        const ls::occupancy_view map{message, {.robot_radius = radius}};
        const auto copy = ls::grid::from_view(map);
        for (ls::node_id i = 0; i < 21 * 21; ++i) {
            const ls::cell c = map.node_at(i);
            const double away =
                std::hypot(std::max(0.0, std::abs(c.x - 10) - 0.5), std::max(0.0, std::abs(c.y - 10) - 0.5));
            const bool open =
                away > 0 && std::min(away, 10.5 - std::max(std::abs(c.x - 10), std::abs(c.y - 10))) * 0.25 >= radius;
            if (map.is_open(c) != open || copy.is_open(c) != open) FAIL("radius " << radius << ", cell " << i);
        }
    }
    REQUIRE(ls::occupancy_view{message, {.robot_radius = -1}}.error() == ls::errc::bad_radius);
}

TEST_CASE("a bad message has its error, even if it goes bad later") {
    auto message = empty_message(4, 4);
    const ls::occupancy_view map{message};
    const auto error = [&] { return ls::find_path(map, {0, 0}, {3, 3}).error(); };
    message.data.pop_back();
    REQUIRE(error() == ls::errc::wrong_data_length);
    message = empty_message(2, 8);
    REQUIRE(error() == ls::errc::resized);
    for (const float resolution : {0.0F, std::nanf("")}) {
        message.info.resolution = resolution;
        REQUIRE(ls::occupancy_view{message}.error() == ls::errc::bad_cell_size);
    }
}
#else
TEST_CASE("the real OccupancyGrid header") { WARN("skipped: nav_msgs is not installed"); }
#endif
