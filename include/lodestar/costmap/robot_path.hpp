// A robot's plan across a nav2 costmap, from pose to pose, in one call.
#pragma once

#include <lodestar/costmap/detail/robot_query.hpp>
#include <lodestar/costmap/detail/ros_pose.hpp>
#include <lodestar/shape/world_line.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

/// Lengths here are in the costmap's world units, which in ROS are metres.
struct robot_options {
    /// A goal that cannot be reached moves to the nearest point that can, if one is within this distance.
    double tolerance = 0;

    /// No two poses in a row are further apart than this. By default it is one cell.
    std::optional<double> spacing{};

    /// True gives the last pose the goal's orientation. False leaves it facing the way that the robot arrives.
    bool turns_at_goal = true;

    /// This is asked about every thousand units of work, and true gives `status::cancelled`.
    callback<bool()> cancel{};
};

namespace detail {

template <class Map, class Vector>
world_line<Vector> robot_line(const Map& map, const Vector& from, const Vector& to, const robot_options& options) {
    const world_space space = map.space();
    return in_world(space, from, to, {}, [&](point start, point goal, const smooth_options& /*in_cells*/) {
        const polyline line =
            robot_query<Map>{map, start, options.cancel}.find(goal, options.tolerance / space.cell_size);
        return resample(line, options.spacing.value_or(space.cell_size) / space.cell_size);
    });
}

inline verdict check_robot_options(const robot_options& options) {
    if (cost_error(options.tolerance) != errc::none) return {status::invalid_option, errc::bad_radius};
    if (const error fault = spacing_error(options.spacing.value_or(1), 0)) return {status::invalid_option, fault};
    return {};
}

template <class Pose>
verdict check_poses(const Pose& from, const Pose& to) {
    if (const error fault = orientation_error(bare_pose(from).orientation)) return {status::invalid_start, fault};
    if (const error fault = orientation_error(bare_pose(to).orientation)) return {status::invalid_goal, fault};
    return share_a_frame(from, to) ? verdict{} : verdict{status::invalid_goal, errc::different_frames};
}

/// Each pose is a copy of the start, header and all, that has been moved and faces the next.
template <class Pose, class Line>
basic_path<Pose, double> poses_along(const Line& line, const Pose& from, const Pose& to, bool turns_at_goal) {
    if (line.empty()) return failed_polyline<basic_path<Pose, double>>(line.status(), line.error());
    basic_path<Pose, double> path;
    path_writer::write(path, line.status(), [&](route<Pose>& out) {
        out.reserve(line.size());
        Pose next = from;
        auto& pose = bare_pose(next);
        for (std::size_t i = 0; i < line.size(); ++i) {
            pose.position = line[i];
            if (i + 1 < line.size()) {
                const point way = on_ground(line[i + 1], line.ground()) - on_ground(line[i], line.ground());
                face_along(pose.orientation, way, line.ground());
            } else if (turns_at_goal) {
                pose.orientation = bare_pose(to).orientation;
            }
            out.add(next);
        }
        return line.cost();
    });
    return path;
}

}  // namespace detail

/// Plans a smoothed line for the centre of a robot, in world units. The ends are shaped like the `geometry_msgs` `Pose`
/// or `PoseStamped`, or are plain positions, and the path holds the same type. A robot that starts in the inscribed
/// band first drives out of it; one that starts in a solid cell gets `invalid_start`. The rest of the line touches only
/// open cells. A path that ends within the tolerance is `found`. If no open cell is that near to the goal the status is
/// `invalid_goal`, and if none of them can be reached it is `unreachable`.
template <class Source, class Pose = point>
[[nodiscard]] basic_path<Pose, double> find_robot_path(const costmap_view<Source>& map, const Pose& from,
                                                       const Pose& to, const robot_options& options = {}) {
    using path = basic_path<Pose, double>;
    if (const error fault = map.error()) return detail::failed_polyline<path>(status::invalid_map, fault);
    if (const detail::verdict checked = detail::check_robot_options(options); checked.refused())
        return detail::failed_polyline<path>(checked);
    const auto pinned = map.pinned(map.options());
    if constexpr (detail::ros_pose<Pose>) {
        if (const detail::verdict checked = detail::check_poses(from, to); checked.refused())
            return detail::failed_polyline<path>(checked);
        const auto line =
            detail::robot_line(pinned, detail::bare_pose(from).position, detail::bare_pose(to).position, options);
        return detail::poses_along(line, from, to, options.turns_at_goal);
    } else {
        return detail::robot_line(pinned, from, to, options);
    }
}

}  // namespace lodestar
