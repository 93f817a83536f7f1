// What the views of a robot's maps share: reading the size and place of a ROS message, and noticing that they changed.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/world_space.hpp>

#include <cstddef>

namespace lodestar::detail {

/// The angle about z of a quaternion, which need not have a length of 1.
template <class Quaternion>
double yaw_of(const Quaternion& turn) {
    const auto x = static_cast<double>(turn.x);
    const auto y = static_cast<double>(turn.y);
    const auto z = static_cast<double>(turn.z);
    const auto w = static_cast<double>(turn.w);
    return math::atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
}

/// The space of anything with a `resolution` and a pose named `origin`.
template <class Metadata>
world_space space_of(const Metadata& info) {
    return {.origin = {info.origin.position.x, info.origin.position.y},
            .cell_size = static_cast<double>(info.resolution),
            .yaw = yaw_of(info.origin.orientation),
            .ground = plane::xy};
}

template <class Message>
extent extent_of(const Message& message) {
    return {to_coordinate(message.info.width), to_coordinate(message.info.height)};
}

/// The measures of a map that a view relies on for as long as it lives.
struct map_measures {
    extent size;
    double resolution = 1;

    /// Why a map that now has this size, data and space cannot be searched, if it cannot.
    error error_for(const extent& now, std::size_t data_length, const world_space& space) const {
        if (now.error()) return now.error();
        if (data_length != now.node_count()) return errc::wrong_data_length;
        if (const error fault = space.error()) return fault;
        const bool is_same =
            now.width() == size.width() && now.height() == size.height() && space.cell_size == resolution;
        return is_same ? errc::none : errc::resized;
    }
};

}  // namespace lodestar::detail
