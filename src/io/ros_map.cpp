// Reads a map's YAML with yaml-cpp, and turns the pixels of its image into occupancies.
#include "image/canvas.hpp"

#include <lodestar/io/ros_map.hpp>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <cmath>

namespace lodestar::io {
namespace {

using detail::refuse;

std::size_t line_of(const YAML::Mark& at) { return at.line < 0 ? 0 : static_cast<std::size_t>(at.line) + 1; }

[[noreturn]] void refuse_nesting(const YAML::Mark& at) {
    refuse(line_of(at), "invalid YAML: nested more than ", max_ros_yaml_depth, " deep");
}

/// Walks the lists and mappings in file order. One that lies before `reached` is an alias, and is not entered again.
void check_nesting(const YAML::Node& value, std::size_t depth, int& reached) {
    if (!(value.IsSequence() || value.IsMap()) || value.Mark().pos <= reached) return;
    if (depth == max_ros_yaml_depth) refuse_nesting(value.Mark());
    reached = value.Mark().pos;
    for (const auto& item : value) check_nesting(value.IsMap() ? item.second : item, depth + 1, reached);
}

YAML::Node load_yaml(std::string content) try {
    if (content.size() > max_ros_yaml_size)
        refuse(0, "not a ROS map's YAML: it is over ", max_ros_yaml_size >> 10, " KiB");
    // yaml-cpp 0.7 does not take a lone CR as a line break.
    if (content.find('\n') == std::string::npos) std::ranges::replace(content, '\r', '\n');
    const YAML::Node root = YAML::Load(content);
    int reached = -1;
    check_nesting(root, 0, reached);
    return root;
} catch (const YAML::DeepRecursion&) {
    refuse_nesting(YAML::Mark::null_mark());  // Its own mark is as far as the scanner has looked ahead.
} catch (const YAML::Exception& failure) {
    refuse(line_of(failure.mark), "invalid YAML: ", failure.msg);
}

[[noreturn]] void refuse_value(const YAML::Node& root, const char* key, const char* wanted, const YAML::Node& found) {
    const std::string shown = found.IsMap()            ? "a mapping"
                              : found.IsSequence()     ? text::join("a list of ", found.size())
                              : found.Scalar().empty() ? "empty"
                                                       : text::quote(found.Scalar());
    // An empty value is marked at whatever follows it, so the line is that of its key.
    const auto entry =
        std::find_if(root.begin(), root.end(), [&](const auto& each) { return each.first.Scalar() == key; });
    refuse(line_of((found.IsNull() ? entry->first : found).Mark()), "'", key, "' must be ", wanted, ", not ", shown);
}

ros_settings to_settings(const YAML::Node& root) {
    if (root.IsNull()) refuse(0, "the file is empty");
    if (!root.IsMap()) refuse(line_of(root.Mark()), "not a ROS map: expected keys such as 'image' and 'resolution'");
    for (const char* key : {"image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"}) {
        if (!root[key]) refuse(0, "the key '", key, "' is missing");
    }
    const auto require = [&](bool holds, const char* key, const char* wanted) {
        if (!holds) refuse_value(root, key, wanted, root[key]);
    };
    // yaml-cpp's own conversion follows the global locale.
    const auto number = [&](const char* key, const YAML::Node& found, const char* wanted = "a number") {
        const auto value = text::to_number<double>(text::trim(found.Scalar()));
        if (!value) refuse_value(root, key, wanted, found);
        return *value;
    };
    ros_settings read;
    read.image = root["image"].Scalar();
    require(!read.image.empty() && read.image.find('\0') == std::string::npos, "image", "a file name");
    read.resolution = number("resolution", root["resolution"]);
    require(read.resolution > 0, "resolution", "above 0");
    require(root["origin"].IsSequence() && root["origin"].size() == 3, "origin", "[x, y, yaw]");
    for (std::size_t i = 0; i < 3; ++i) read.origin[i] = number("origin", root["origin"][i], "made of numbers");
    const auto negate = text::to_number<int>(text::trim(root["negate"].Scalar()));
    read.negate = negate.value_or(0) != 0;
    require(negate || YAML::convert<bool>::decode(root["negate"], read.negate), "negate", "0, 1, true or false");
    read.occupied_thresh = number("occupied_thresh", root["occupied_thresh"]);
    read.free_thresh = number("free_thresh", root["free_thresh"]);
    const std::string mode = root["mode"] ? text::lowered(text::trim(root["mode"].Scalar())) : "trinary";
    require(mode == "trinary" || mode == "scale" || mode == "raw", "mode", "trinary, scale or raw");
    read.mode = mode == "raw" ? ros_mode::raw : mode == "scale" ? ros_mode::scale : ros_mode::trinary;
    return read;
}

// nav2 works in float, which decides the cells that lie on a threshold.
std::int8_t occupancy_of(int grey, const ros_settings& settings) {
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

ros_map to_map(const ros_settings& settings, detail::canvas read) {
    std::array<std::int8_t, 256> table{};
    for (std::size_t grey = 0; grey < 256; ++grey) table[grey] = occupancy_of(static_cast<int>(grey), settings);
    const auto row = [&](std::size_t y) { return read.grey.data() + y * read.width; };
    for (std::size_t y = 0; y < read.height; ++y) {
        std::transform(row(y), row(y + 1), row(y),
                       [&](std::int8_t grey) { return table[static_cast<std::uint8_t>(grey)]; });
        if (!read.alpha.empty() && settings.mode != ros_mode::raw) {
            std::transform(row(y), row(y + 1), read.alpha.data() + y * read.width, row(y),
                           [](std::int8_t value, std::uint8_t alpha) { return alpha < 255 ? std::int8_t{-1} : value; });
        }
        if (2 * y >= read.height) std::swap_ranges(row(y), row(y + 1), row(read.height - 1 - y));
    }
    const auto [x, y, yaw] = settings.origin;
    return {{.resolution = settings.resolution,
             .width = static_cast<std::uint32_t>(read.width),
             .height = static_cast<std::uint32_t>(read.height),
             .origin = {{x, y, 0}, {0, 0, std::sin(yaw / 2), std::cos(yaw / 2)}}},
            std::move(read.grey),
            settings};
}

}  // namespace

result<ros_settings> parse_ros_yaml(std::string_view content, std::string_view name) {
    return detail::guarded(
        name, [&] { return to_settings(load_yaml(std::string(content.substr(0, max_ros_yaml_size + 1)))); });
}

result<ros_map> parse_ros_map(const ros_settings& settings, std::string_view image_bytes) {
    return detail::guarded(settings.image, [&] { return to_map(settings, detail::decode_image(image_bytes)); });
}

result<ros_map> read_ros_map(const std::filesystem::path& path) {
    return detail::guarded(display_name(path), [&] {
        detail::require_regular_file(path, max_ros_yaml_size);
        const ros_settings settings = to_settings(load_yaml(detail::value_of(read_file(path))));
        const auto image = path.parent_path() / std::u8string(settings.image.begin(), settings.image.end());
        auto map =
            detail::guarded(display_name(image), [&] { return to_map(settings, detail::decode_image_file(image)); });
        if (map) return *std::move(map);
        const error& why = map.error();
        throw error{why.file, why.line, text::join(why.cause, " (the image of ", display_name(path), ")")};
    });
}

}  // namespace lodestar::io
