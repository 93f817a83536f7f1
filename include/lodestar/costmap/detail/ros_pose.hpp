// Reads and writes anything shaped like `geometry_msgs` `Pose` or `PoseStamped`.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/positions.hpp>

#include <initializer_list>

namespace lodestar::detail {

template <class Pose>
concept bare_ros_pose = requires(const Pose& given) {
    given.position.x;
    given.orientation.w;
};

template <class Pose>
concept ros_pose = bare_ros_pose<Pose> || bare_ros_pose<decltype(Pose::pose)>;

/// The part that has the `position` and `orientation`.
template <class Pose>
auto& bare_pose(Pose& given) {
    if constexpr (bare_ros_pose<Pose>) {
        return given;
    } else {
        return given.pose;
    }
}

template <class Quaternion>
error orientation_error(const Quaternion& turn) {
    bool is_zero = true;
    for (const auto part : {turn.x, turn.y, turn.z, turn.w}) {
        if (!is_finite(static_cast<double>(part))) return errc::bad_heading;
        is_zero = is_zero && part == 0;
    }
    return is_zero ? errc::bad_heading : errc::none;
}

/// A pose with no header, or with an empty frame, is in whatever frame the other is.
template <class Pose>
bool share_a_frame(const Pose& a, const Pose& b) {
    if constexpr (requires { a.header.frame_id.empty(); }) {
        return a.header.frame_id.empty() || b.header.frame_id.empty() || a.header.frame_id == b.header.frame_id;
    } else {
        return true;
    }
}

/// Sets a quaternion to the turn about the upright axis that takes the x axis to `way`, unless that is zero.
template <class Quaternion>
void face_along(Quaternion& turn, point way, plane ground) {
    const double length = math::sqrt(way.x * way.x + way.y * way.y);
    if (length == 0) return;
    // Both of these point along half the angle, and each is precise where the other is not.
    const point half =
        way.x >= 0 ? point{length + way.x, way.y} : point{std::abs(way.y), way.y < 0 ? way.x - length : length - way.x};
    const double scale = 1 / math::sqrt(half.x * half.x + half.y * half.y);
    set_coordinate(turn.x, 0);
    set_coordinate(turn.y, ground == plane::xz ? -half.y * scale : 0);
    set_coordinate(turn.z, ground == plane::xz ? 0 : half.y * scale);
    set_coordinate(turn.w, half.x * scale);
}

}  // namespace lodestar::detail
