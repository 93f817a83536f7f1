// A robot on an occupancy grid: metres in and out, with room for its body.
#include <lodestar/lodestar.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

namespace ls = lodestar;

/// Stands in for nav_msgs::msg::OccupancyGrid, which works as it is.
struct occupancy_grid {
    struct {
        float resolution = 0.125F;
        unsigned width = 80, height = 40;
        struct {
            ls::point position{-5, -2.5};
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } orientation;
        } origin;
    } info;
    std::vector<std::int8_t> data = std::vector<std::int8_t>(std::size_t{80} * 40);
};

int main() {
    occupancy_grid message;
    for (std::size_t y = 0; y < 40; ++y) message.data[y * 80 + 40] = y >= 28 && y < 36 ? 0 : 100;  // a 1 m door

    for (const double radius : {0.3, 0.6}) {
        const ls::occupancy_view map{message, {.robot_radius = radius}};
        const auto path = ls::find_world_path(map, map.space(), {-4, 0}, {4, 0});
        std::printf("radius %.1f m: %s", radius, ls::to_string(path.status()));
        path ? std::printf(", %.1f m\n", path.cost()) : std::printf("\n");
    }
}
