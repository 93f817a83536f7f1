// Fuzzes the ROS map reader in memory, so no input can make it open a file. Each input is tried as YAML and as an
// image.
#include <lodestar/io/image.hpp>
#include <lodestar/io/ros_map.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

namespace io = lodestar::io;

void require(bool holds) {
    if (!holds) std::abort();
}

std::string every_grey() {
    std::string bytes = "P5 256 1 255\n";
    for (int grey = 0; grey < 256; ++grey) bytes += static_cast<char>(grey);
    return bytes;
}

// The map must be the image, upside down, with the rule applied to each pixel.
void compare(const io::ros_settings& settings, std::string_view bytes) {
    const auto picture = io::parse_image(bytes);
    const auto map = io::parse_ros_map(settings, bytes);
    require(bool{picture} == bool{map});
    if (!map) return require(!map.error().cause.empty());

    const auto of_grey = io::parse_ros_map(settings, every_grey())->data;
    const std::size_t width = map->info.width;
    const std::size_t height = map->info.height;
    require(map->data.size() == width * height && picture->grey.size() == width * height);
    for (std::size_t i = 0; i < width * height; ++i) {
        const bool hidden = settings.mode != io::ros_mode::raw && !picture->alpha.empty() && picture->alpha[i] < 255;
        const std::int8_t value = map->data[(height - 1 - i / width) * width + i % width];
        require(value >= -1 && value <= 100);
        require(value == (hidden ? -1 : of_grey[picture->grey[i]]));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    if (const auto settings = io::parse_ros_yaml(input)) {
        compare(*settings, every_grey());
    } else {
        require(!settings.error().cause.empty());
    }
    compare({"image", 1, {}, false, 0.65, 0.196, static_cast<io::ros_mode>(size % 3)}, input);
    return 0;
}
