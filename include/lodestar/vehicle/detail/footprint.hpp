// A vehicle's convex outline, in cells and in its own frame.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/vehicle/detail/motion.hpp>
#include <lodestar/vehicle/options.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace lodestar::detail::driving {

class footprint {
public:
    /// Takes the body that the options describe. `scale` converts each of their axes to cells, and may mirror one.
    error assign(const vehicle_options& options, point scale) {
        corners_.clear();
        const point half{options.length * scale.x / 2, options.width * scale.x / 2};
        if (cost_error(half.x) != errc::none || cost_error(half.y) != errc::none) return errc::bad_vehicle_size;
        if (!options.footprint.empty() && half != point{}) return errc::two_footprints;
        if (options.footprint.empty()) {
            const point least{larger(half.x, thinnest), larger(half.y, thinnest)};
            for (const point sign : {point{1, 1}, point{-1, 1}, point{-1, -1}, point{1, -1}})
                corners_.push_back({sign.x * least.x, sign.y * least.y});
        }
        for (const point given : options.footprint) {
            const point corner{given.x * scale.x, given.y * scale.y};
            if (const error fault = position_error(corner)) return fault;
            if (corners_.empty() || norm(corner - corners_.back()) > 1e-9) corners_.push_back(corner);
        }
        if (corners_.size() > 1 && norm(corners_[0] - corners_.back()) <= 1e-9) corners_.pop_back();
        return measure();
    }

    const buffer<point>& corners() const { return corners_; }

    /// Returns the outward unit normal of each side.
    const buffer<point>& normals() const { return normals_; }

    /// Returns the distance from the pose to the furthest corner.
    double reach() const { return reach_; }

    /// The core is a disc inside the body. Wherever the body can go, so can its core.
    point core_centre() const { return core_centre_; }
    double core_radius() const { return core_radius_; }

private:
    /// Half the least size of a rectangle. A body may touch walls, so one with no area could slip between two.
    static constexpr double thinnest = 1e-4;

    point side(std::size_t i) const { return corners_[(i + 1) % corners_.size()] - corners_[i % corners_.size()]; }

    error measure() {
        if (corners_.size() < 3) return errc::degenerate_polygon;
        reach_ = 0;
        for (const point corner : corners_) reach_ = larger(reach_, std::hypot(corner.x, corner.y));
        if (reach_ > max_coordinate) return errc::bad_vehicle_size;

        double area = 0;
        double unsigned_area = 0;
        point moment;
        for (std::size_t i = 1; i + 1 < corners_.size(); ++i) {
            const double triangle = cross(corners_[i] - corners_[0], side(i));
            area += triangle;
            unsigned_area += std::abs(triangle);
            moment = moment + (corners_[0] + corners_[i] + corners_[i + 1]) * (triangle / 3);
        }
        if (unsigned_area < 1e-12) return errc::degenerate_polygon;
        if (area < 0) std::reverse(corners_.begin(), corners_.end());
        if (!is_convex()) return errc::not_convex;

        core_centre_ = moment * (1 / area);
        core_radius_ = reach_;
        normals_.clear();
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            normals_.push_back(point{side(i).y, -side(i).x} * (1 / norm(side(i))));
            core_radius_ = smaller(core_radius_, dot(normals_.back(), corners_[i] - core_centre_));
        }
        return core_radius_ < thinnest / 100 ? errc::degenerate_polygon : errc::none;
    }

    /// A star also turns the same way at every corner, but goes round more than once.
    bool is_convex() const {
        double turned = 0;
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const double turn = std::atan2(cross(side(i), side(i + 1)), dot(side(i), side(i + 1)));
            if (turn < -1e-6) return false;
            turned += turn;
        }
        return turned < 1.5 * full_turn;
    }

    buffer<point> corners_;
    buffer<point> normals_;
    point core_centre_;
    double core_radius_ = 0;
    double reach_ = 0;
};

}  // namespace lodestar::detail::driving
