// Chooses the velocity of an agent's stopping point that is nearest to a wanted one, within the agent's acceleration
// and the limits that walls and other agents set. The method is Seidel's (1991), as in van den Berg and others' ORCA
// (2011).
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/crowd/detail/motion.hpp>

#include <cstddef>

namespace lodestar::detail::crowds {

/// The stopping point may go at most this fast along `normal`. Only an overlap makes that negative.
struct limit {
    offset normal;
    number most;
};

class velocity_limits {
public:
    /// The answer may differ from the agent's own velocity by `reach`, which is at least its speed.
    void begin(offset velocity, number reach) {
        limits_.clear();
        velocity_ = velocity;
        reach_ = reach;
        has_overlap_ = false;
    }

    LODESTAR_INLINE void add(limit added) {
        has_overlap_ |= added.most < 0;
        if (added.most - component(velocity_, added.normal) < reach_) limits_.push_back(added);
    }

    offset solve(offset wanted) {
        const offset safe = has_overlap_ ? loosen() : offset{};
        wanted = wanted - velocity_;
        offset change = limited(wanted, reach_);
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            const offset normal = limits_[i].normal;
            const number most = limits_[i].most -= component(velocity_, normal);
            if (component(change, normal) <= most) continue;
            const offset along = left_of(normal);
            number highest = exact::root_of(larger<number>(reach_ * reach_ - most * most, 0));
            number lowest = -highest;
            for (std::size_t j = 0; j < i; ++j) {
                const number slope = component(along, limits_[j].normal);
                const number room =
                    (limits_[j].most + reach_ / 4096) * direction_length - most * component(normal, limits_[j].normal);
                if (slope * highest > room && slope > 0) highest = room / slope;
                if (slope * lowest > room && slope < 0) lowest = room / slope;
            }
            if (lowest > highest) return safe;
            change =
                stretched(normal, most) + stretched(along, larger(lowest, smaller(component(wanted, along), highest)));
        }
        return velocity_ + change;
    }

private:
    /// Finds an answer that eases overlaps as far as it can without making any worse, and loosens the limits to allow
    /// it.
    offset loosen() {
        offset safe{};
        for (const limit& each : limits_) safe = safe + stretched(each.normal, smaller<number>(each.most, 0));
        safe = velocity_ + limited(safe - velocity_, reach_);
        for (int round = 0; round < 2; ++round) {
            for (const limit& each : limits_) {
                if (const number excess = component(safe, each.normal) - larger<number>(each.most, 0); excess > 0)
                    safe = safe - stretched(each.normal, excess);
            }
        }
        for (const limit& each : limits_) {
            const number most = larger<number>(each.most, 0);
            if (const number speed = component(safe, each.normal); speed > most + reach_ / 4096)
                safe = {safe.x * most / speed, safe.y * most / speed};
        }
        for (limit& each : limits_) each.most = larger(each.most, component(safe, each.normal));
        return safe;
    }

    buffer<limit> limits_;
    offset velocity_{};
    number reach_ = 0;
    bool has_overlap_ = false;
};

}  // namespace lodestar::detail::crowds
