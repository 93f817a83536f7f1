// How finely a search tells poses apart, and the steps that it takes from one to the next.
#pragma once

#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/vehicle/detail/driver.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::driving {

struct pose_bin {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    int heading = 0;
    int gear_and_level = 0;
    double estimate = 0;  ///< Of the pose that is being offered to the bin. It is no part of the bin's identity.

    friend bool operator==(const pose_bin& a, const pose_bin& b) {
        return a.x == b.x && a.y == b.y && a.heading == b.heading && a.gear_and_level == b.gear_and_level;
    }
};

struct pose_graph : nodes_of_type<pose_bin, double> {
    static std::size_t hash(const pose_bin& bin) {
        const auto rest = static_cast<std::uint32_t>(bin.heading * 32 + bin.gear_and_level);
        return static_cast<std::size_t>(mix_hash(mix_hash(0, std::uint64_t{bin.x} << 32 | bin.y), rest));
    }
};

/// Each level has bins of half the size of the one before. The first few also halve the steps and turns; after that,
/// what a vehicle needs in a tight spot is to keep the little sideways room that each shunt gains.
class pose_lattice {
public:
    pose_lattice() = default;

    pose_lattice(const driver& car, int level) : level_(level) {
        const double reach = car.body.reach();
        bin_side_ = larger(larger(car.body.core_radius() / 2, 0.7), smaller(car.radius / 12, reach + 2));
        // A straight step is longer than a bin's diagonal, so it always leaves the bin.
        step_length_ = 1.5 * bin_side_;
        // A multiple of eight, so that the vehicle can line up with corridors along the map's axes and diagonals.
        const double per_turn = full_turn * larger(car.radius, reach) / step_length_;
        headings_ = 8 * static_cast<int>(std::clamp(std::ceil(per_turn / 8), 2.0, 4096.0)) << smaller(level, 3);
        step_length_ /= 1 << smaller(level, 3);
        bin_side_ /= 1 << level;
    }

    double step_length() const { return step_length_; }

    pose_bin bin_of(const stance& pose, int gear) const {
        const auto whole = [](double value) { return static_cast<std::int64_t>(std::floor(value + 0.5)); };
        const auto heading = static_cast<int>(whole(pose.angle / notch()) % headings_);
        return {static_cast<std::uint32_t>(whole(pose.at.x / bin_side_)),
                static_cast<std::uint32_t>(whole(pose.at.y / bin_side_)), heading < 0 ? heading + headings_ : heading,
                3 * level_ + gear};
    }

    /// Calls `visit(motion)` for each step that leaves a heading, or else for each that `arrives` at it.
    template <class Visit>
    void each_step(const driver& car, double angle, bool arrives, Visit visit) const {
        // The other end of a turn is on a whole notch, whatever heading the search began with.
        const double notches = angle / notch();
        const double sign = arrives ? -1 : 1;
        const std::array turns{sign * ((std::floor(notches + 0.01) + 1) * notch() - angle),
                               sign * ((std::ceil(notches - 0.01) - 1) * notch() - angle)};
        for (int gear = 1; gear >= (car.reverses ? -1 : 1); gear -= 2) {
            visit(motion{gear * step_length(), 0});
            if (car.radius == 0 && gear < 0) break;
            for (const double turn : turns) visit(motion{gear * car.radius * std::abs(turn), turn});
        }
    }

private:
    double notch() const { return full_turn / headings_; }

    double bin_side_ = 1;
    double step_length_ = 1;
    int headings_ = 16;
    int level_ = 0;
};

}  // namespace lodestar::detail::driving
