// Reads a ROS map_server map, a YAML file with a PGM or PNG image, into the cells that nav2 (Jazzy on) gives.
#pragma once

#include <lodestar/io/file.hpp>
#include <lodestar/io/image/detail/rows.hpp>
#include <lodestar/io/image/detail/source.hpp>
#include <lodestar/io/result.hpp>
#include <lodestar/io/ros/yaml.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lodestar::io {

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

namespace detail {

// nav2 works in float, which decides the cells that lie on a threshold.
inline std::int8_t ros_occupancy(int grey, const ros_settings& settings) {
    if (settings.mode == ros_mode::raw) return static_cast<std::int8_t>(grey <= 100 ? grey : -1);
    const auto narrow = [](double value) { return static_cast<float>(std::clamp(value, -1e38, 1e38)); };
    const float shade = static_cast<float>(grey) / 255.0F;
    const float likelihood = settings.negate ? shade : 1.0F - shade;
    const float free_up_to = narrow(settings.free_thresh);
    if (likelihood <= free_up_to) return 0;
    if (likelihood >= narrow(settings.occupied_thresh)) return 100;
    if (settings.mode == ros_mode::trinary) return -1;
    const float percent = (likelihood - free_up_to) / narrow(settings.occupied_thresh - settings.free_thresh) * 100.0F;
    return static_cast<std::int8_t>(std::lround((std::min)(percent, 100.0F)));
}

inline cell_sink ros_sink(const ros_settings& settings) {
    cell_rules rules{.transparent = -1, .bottom_row_first = true};
    if (settings.mode != ros_mode::raw) rules.opaque_from = 255;
    for (int grey = 0; grey < 256; ++grey)
        rules.of_grey[static_cast<std::size_t>(grey)] = ros_occupancy(grey, settings);
    return cell_sink{rules};
}

inline ros_map to_ros_map(const ros_settings& settings, cell_sink& sink) {
    const auto [x, y, yaw] = settings.origin;
    return {{.resolution = settings.resolution,
             .width = static_cast<std::uint32_t>(sink.width),
             .height = static_cast<std::uint32_t>(sink.height),
             .origin = {{x, y, 0}, {0, 0, std::sin(yaw / 2), std::cos(yaw / 2)}}},
            std::move(sink.cells),
            settings};
}

}  // namespace detail

/// A map from its settings and the bytes of its image, which `settings.image` stands for in errors.
inline result<ros_map> parse_ros_map(const ros_settings& settings, std::string_view image_bytes) {
    detail::cell_sink sink = detail::ros_sink(settings);
    if (auto failure = detail::decode_image(image_bytes, settings.image, sink)) return std::move(*failure);
    return detail::to_ros_map(settings, sink);
}

/// Reads a map's YAML file and the image that it names.
inline result<ros_map> read_ros_map(const std::filesystem::path& path) {
    const auto size = detail::regular_file_size(path);
    if (!size) return size.error();
    const std::string name = display_name(path);
    if (*size > max_ros_yaml_size) return detail::ros_yaml_too_large(name);
    const auto content = read_file(path);
    if (!content) return content.error();
    const auto settings = parse_ros_yaml(*content, name);
    if (!settings) return settings.error();

    try {
        const std::u8string image_name(settings->image.begin(), settings->image.end());
        detail::cell_sink sink = detail::ros_sink(*settings);
        if (auto failure = detail::decode_image_file(path.parent_path() / image_name, sink)) {
            failure->cause += " (the image of " + name + ")";
            return std::move(*failure);
        }
        return detail::to_ros_map(*settings, sink);
    } catch (const std::exception& failure) {  // On Windows a name that is not UTF-8 cannot become a path.
        return error{name, 0, text::join("cannot read the image ", text::quote(settings->image), ": ", failure.what())};
    }
}

}  // namespace lodestar::io
