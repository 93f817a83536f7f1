// Random costmaps, and stand-ins for the ROS types that hold costmaps and poses.
#pragma once

#include "support/costmap_model.hpp"

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace test::ros {

struct position {
    double x = 0, y = 0, z = 0;
};

struct quaternion {
    double x = 0, y = 0, z = 0, w = 1;
};

struct pose {
    ros::position position;
    quaternion orientation{};
};

struct pose_stamped {
    struct {
        int stamp = 0;
        std::string frame_id;
    } header;
    ros::pose pose;
};

struct occupancy_grid {
    struct {
        float resolution = 0.25F;
        std::uint32_t width = 0, height = 0;
        pose origin{};
    } info;
    std::vector<std::int8_t> data;
};

struct costmap {
    struct {
        float resolution = 0.25F;
        std::uint32_t size_x = 0, size_y = 0;
        pose origin{};
    } metadata;
    std::vector<std::uint8_t> data;
};

// NOLINTBEGIN(readability-identifier-naming): these are nav2's names
struct costmap_2d {
    unsigned char* values;
    unsigned width, height;
    double origin_x = 0;

    unsigned char* getCharMap() const { return values; }
    unsigned getSizeInCellsX() const { return width; }
    unsigned getSizeInCellsY() const { return height; }
    double getOriginX() const { return origin_x; }
    static double getOriginY() { return -2; }
    static double getResolution() { return 0.25; }
};
// NOLINTEND(readability-identifier-naming)

inline int below(std::mt19937& random, int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); }

/// Walls, patches of unknown space and plateaus of one value, with free space between them.
inline costmap_model random_costmap(std::mt19937& random) {
    costmap_model map{30 + below(random, 20), 20 + below(random, 15)};
    map.allow_unknown = below(random, 2) == 0;
    for (int left = 3 + below(random, 8); left > 0; --left) {
        const int x = below(random, map.width);
        const int y = below(random, map.height);
        const int length = below(random, 25);
        const int kind = below(random, 6);
        if (kind < 4) map.fill(x, y, x + (kind < 2 ? length : 0), y + (kind < 2 ? 0 : length), 254);
        if (kind >= 4) map.fill(x, y, x + 8, y + 6, kind == 4 ? 255 : 90);
    }
    const int inscribed = below(random, 3);
    map.inflate(inscribed + 0.4, inscribed + below(random, 3), 0.5);
    return map;
}

}  // namespace test::ros
