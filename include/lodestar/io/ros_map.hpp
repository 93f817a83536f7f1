// Reads a ROS map_server map, a YAML file with an image, into the cells that nav2 (Jazzy on) gives.
#pragma once

#include <lodestar/io/file.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace lodestar::io {

/// Limits on a map's YAML, which is seven lines in practice. Aliases are never expanded, so they count as one value.
inline constexpr std::size_t max_ros_yaml_size = std::size_t{64} << 10;
inline constexpr std::size_t max_ros_yaml_depth = 32;

enum class ros_mode { trinary, scale, raw };

struct ros_settings {
    std::string image;  ///< In UTF-8: absolute, or relative to the YAML file.
    double resolution = 0;
    std::array<double, 3> origin{};  ///< x, y and yaw.
    bool negate = false;
    double occupied_thresh = 0;
    double free_thresh = 0;
    ros_mode mode = ros_mode::trinary;
};

/// Shaped like `nav_msgs` `OccupancyGrid`, so `occupancy_view{map}` searches it.
struct ros_map {
    struct point {
        double x = 0, y = 0, z = 0;
    };
    struct quaternion {
        double x = 0, y = 0, z = 0, w = 1;
    };
    struct pose {
        point position;
        quaternion orientation;
    };
    struct metadata {
        double resolution = 0;  ///< Metres a cell.
        std::uint32_t width = 0;
        std::uint32_t height = 0;
        pose origin;  ///< Of the outer corner of cell (0, 0).
    };

    metadata info;
    std::vector<std::int8_t> data;  ///< Bottom row first: 0 is free, 100 occupied and -1 unknown.
    ros_settings settings;          ///< What the YAML said.
};

/// Parses the text of a map's YAML file, and opens no file; `name` stands for it in errors.
result<ros_settings> parse_ros_yaml(std::string_view content, std::string_view name = "<yaml>");

/// Makes a map from its settings and the bytes of its image, which `settings.image` stands for in errors.
result<ros_map> parse_ros_map(const ros_settings& settings, std::string_view image_bytes);

/// Reads a map's YAML file and the image that it names.
result<ros_map> read_ros_map(const std::filesystem::path& path);

}  // namespace lodestar::io
