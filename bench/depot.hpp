// nav2's depot map as a costmap, and the times of nav2's planners on it as they would be on this machine.
#pragma once

#include "../tests/support/costmap_model.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/io/ros_map.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>

namespace bench {

struct depot_costmap {
    test::costmap_model costs;
    ls::world_space space;

    static std::filesystem::path file() { return data_folder() / "ros/navigation2/nav2_bringup/maps/depot.yaml"; }

    /// The map is inflated as nav2 does: 253 within 0.22 m of a wall, and then 252 exp(-3 (d - 0.22)) out to 0.7 m.
    static depot_costmap load() {
        const auto read = ls::io::read_ros_map(file());
        require(static_cast<bool>(read), "the depot map cannot be read");
        const ls::occupancy_view walls{*read};
        const double metres = read->info.resolution;
        depot_costmap depot{{walls.width(), walls.height()}, walls.space()};
        std::ranges::transform(read->data, depot.costs.values.begin(), [](std::int8_t occupancy) {
            return static_cast<unsigned char>(occupancy == 100 ? 254 : occupancy);
        });
        depot.costs.inflate(0.22 / metres, static_cast<int>(std::lround(0.7 / metres)), 3 * metres);
        return depot;
    }

    ls::costmap_view<> view() const { return {costs.values.data(), costs.width, costs.height, space}; }
};

}  // namespace bench
