// Where a unit is, and what lies ahead of it, at a distance along a line.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar {

struct pose {
    point position;
    point heading;            ///< A unit vector; zero on a line of one point, or at the end of a last link.
    double to_corner = 0;     ///< The distance to the next corner, or to the end if there is none.
    double corner_angle = 0;  ///< Its turn in radians, positive from x towards y; 0 at the end.
    double height = 0;        ///< Where the line's points have a `z`: the coordinate that `position` leaves out.
};

struct speed_options {
    double braking_distance = 2;  ///< How far before and after a corner it slows the unit.
    double slowest = 0.25;        ///< The factor at a right angle or anything sharper.
};

/// Keeps its own copy of a line's corners. Each look-up is a binary search. Distances are clamped to the line, NaN
/// to its start; an empty line has length 0 and stays at (0, 0). A link or a wrapped edge has no length, so there the
/// position jumps.
class follower {
public:
    follower() = default;

    /// Follows a line, a path of cells, or any points with `x` and `y`. For points that also have a `z`, `ground` says
    /// which two coordinates make a position; a `world_line` knows its own. Bad points give an `error()` and no line.
    template <class Points>
    requires(!std::is_same_v<Points, follower>) explicit follower(const Points& points, plane ground = plane::unnamed) {
        if constexpr (requires { plane{points.ground()}; }) ground = points.ground();
        std::size_t index = 0;
        for (const auto& given : points) {
            error_ = detail::position_error(given, ground);
            if (error_) {
                corners_.clear();
                return;
            }
            const point at = detail::on_ground(given, ground);
            double height = detail::height_of(given, ground);
            if constexpr (requires { points.height(index); }) height = points.height(index);
            ++index;
            if constexpr (detail::has_jumps<Points>) {
                if (index > 1 && points.jumps_after(index - 2)) {
                    corners_.push_back({.position = at, .along = length(), .height = height});
                    continue;
                }
            }
            if (corners_.empty()) corners_.push_back({.position = at, .height = height});
            if (corners_.back().position == at) {
                corners_.back().step = height - corners_.back().height;
                continue;
            }
            const corner last = corners_.back();
            const double apart = detail::distance(last.position, at);
            const point heading = (at - last.position) * (1 / apart);
            const double turn = last.is_start() ? 0
                                                : detail::math::atan2(detail::cross(last.heading, heading),
                                                                      detail::dot(last.heading, heading));
            corners_.back().turn = turn;
            const double climb = (height - last.height - last.step) / apart;
            if (!last.is_start() && last.step == 0 && std::abs(turn) < 1e-9 &&
                std::abs(climb - climb_to(corners_.size() - 1)) < 1e-6)
                corners_.pop_back();
            corners_.push_back({at, heading, last.along + apart, 0, height});
        }
    }

    lodestar::error error() const { return error_; }

    double length() const { return corners_.empty() ? 0 : corners_.back().along; }

    pose at(double distance) const {
        if (corners_.empty()) return {};
        const bool has_begun = detail::clamp_cost<double>(distance) > 0;
        distance = detail::clamp_cost<double>(distance, length());
        const std::size_t index = detail::smaller(first_after(distance), corners_.size() - 1);
        const corner& next = corners_[index];
        const double left = next.along - distance;
        const corner& base =
            distance == 0 && !(has_begun && next.is_start()) ? corners_[0] : next;  // so that both ends are exact
        const double back = base.along - distance;
        const double height = base.height - climb_to(index) * back + (has_begun && left == 0 ? next.step : 0);
        return {base.position - next.heading * back, next.heading, left, next.turn, height};
    }

    /// Returns a factor from `slowest` to 1 that changes continuously. Nearby turns add up, so a curve slows a unit as
    /// the corner it rounds would. With no positive `braking_distance` it is 1.
    double speed_factor(double distance, speed_options options = {}) const {
        const double reach = detail::clamp_cost<double>(options.braking_distance);
        distance = detail::clamp_cost<double>(distance, length());
        double turning = 0;
        for (std::size_t i = first_after(distance - reach); i < corners_.size() && corners_[i].along < distance + reach;
             ++i) {
            turning += std::abs(corners_[i].turn) * (1 - std::abs(corners_[i].along - distance) / reach);
        }
        constexpr double right_angle = 1.5707963267948966;
        return 1 - (1 - detail::clamp_cost<double>(options.slowest, 1)) * detail::smaller(1.0, turning / right_angle);
    }

private:
    struct corner {
        point position;
        point heading{};  // on arriving
        double along = 0;
        double turn = 0;
        double height = 0;  // on arriving
        double step = 0;    // straight up, before leaving

        /// Whether it is the first point, or the far end of a link or a wrapped edge.
        bool is_start() const { return heading == point{}; }
    };

    /// Returns the rise for each unit of distance on the way to a corner.
    double climb_to(std::size_t index) const {
        const corner& before = corners_[index == 0 ? 0 : index - 1];
        const double apart = corners_[index].along - before.along;
        return apart > 0 ? (corners_[index].height - before.height - before.step) / apart : 0;
    }

    std::size_t first_after(double distance) const {
        return detail::bisect(corners_, [&](const corner& each) { return each.along > distance; });
    }

    detail::buffer<corner> corners_;
    lodestar::error error_;
};

}  // namespace lodestar
