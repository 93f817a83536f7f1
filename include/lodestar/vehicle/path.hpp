// The answer to a vehicle's query: its poses, and where it changes gear.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/shape/follower.hpp>

#include <cstddef>

namespace lodestar {

/// A pose on a vehicle's path, with how the vehicle drives on to the next. The last pose repeats how it arrived.
/// `heading` is where the vehicle faces, also while it reverses. `to_corner` and `corner_angle` are 0.
struct vehicle_pose : pose {
    bool reverses = false;  ///< Whether it drives backwards. A turn on the spot keeps the gear that it is in.
    double curvature = 0;   ///< One over the radius, positive if it steers from x towards y; 0 on the spot.

    friend bool operator==(const vehicle_pose& a, const vehicle_pose& b) {
        return a.position == b.position && a.heading == b.heading && a.height == b.height && a.reverses == b.reverses &&
               a.curvature == b.curvature;
    }
};

/// Holds poses at most a cell and a tenth of a radian apart, from the start to the goal. One arc, straight line or turn
/// on the spot joins each to the next.
class vehicle_path : public basic_path<vehicle_pose, double> {
public:
    /// Returns the index of each pose at which the vehicle stops, and drives on in the other gear.
    detail::vector<std::size_t> gear_changes() const {
        detail::vector<std::size_t> found;
        for (std::size_t i = 1; i < size(); ++i) {
            if ((*this)[i].reverses != (*this)[i - 1].reverses) found.push_back(i);
        }
        return found;
    }
};

}  // namespace lodestar
