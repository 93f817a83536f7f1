// Chooses the change of velocity that is nearest to a wanted one, within an agent's acceleration and the limits that
// walls and other agents set (after van den Berg, Guy, Lin and Manocha's ORCA, 2011).
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/crowd/detail/motion.hpp>

#include <cstddef>

namespace lodestar::detail::crowds {

/// The velocity may change by at most `most` along `normal`.
struct limit {
    offset normal;
    number most;
};

/// An obstacle is `apart` away along `normal`, and `reach` is the distance at which it would touch. Passing it by is as
/// safe as braking for it, so this returns whichever limit on the relative velocity is the looser.
inline limit passing_or(limit braking, offset relative, offset to_nearest, number apart, number reach, offset to_edge) {
    const number speed = length(relative);
    if (apart <= reach || speed == 0 || dot(relative, to_nearest) <= 0) return braking;
    const offset ahead = direction_of(relative, speed);
    const offset aside = cross(ahead, to_nearest) > 0 ? left_of(ahead) : -left_of(ahead);
    const number margin = smaller(component(to_nearest, aside), component(to_edge, aside)) - reach;
    const number run = margin > 0 ? component(to_nearest, ahead) : exact::root_of(apart * apart - reach * reach);
    const number most = margin * speed / (run + 1);
    return most > braking.most ? limit{aside, most} : braking;
}

class velocity_limits {
public:
    /// The velocity can change by `reach` in this step.
    void begin(number reach) {
        limits_.clear();
        reach_ = reach;
        firm_ = 0;
    }

    number reach() const { return reach_; }

    void add(limit added) {
        if (added.most < reach_) limits_.push_back({added.normal, larger(added.most, -reach_)});
    }

    /// The limits so far are walls, which are kept even where the rest cannot be.
    void make_firm() { firm_ = limits_.size(); }

    offset solve(offset wanted) {
        offset change = limited(wanted, reach_);
        if (limits_.empty()) return change;
        const offset fallback = loosen();
        wanted = limited(wanted, 8 * reach_);
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            const auto [normal, most] = limits_[i];
            if (component(change, normal) <= most) continue;
            const offset along = left_of(normal);
            number highest = exact::root_of(reach_ * reach_ - most * most);
            number lowest = -highest;
            for (std::size_t j = 0; j < i; ++j) {
                const number slope = component(along, limits_[j].normal);
                const number room = limits_[j].most * direction_length - most * component(normal, limits_[j].normal);
                if (slope * highest > room && slope > 0) highest = room / slope;
                if (slope * lowest > room && slope < 0) lowest = room / slope;
            }
            if (lowest > highest) return fallback;
            change =
                stretched(normal, most) + stretched(along, larger(lowest, smaller(component(wanted, along), highest)));
        }
        return limited(change, reach_);
    }

private:
    /// Finds a change that breaks the limits little and evenly, and loosens each to allow it.
    offset loosen() {
        offset change{};
        for (int round = 0; round < 4; ++round) {
            offset push{};
            number broken = 0;
            for (const limit& each : limits_) {
                const number excess = component(change, each.normal) - each.most;
                if (excess > 0) push = push + stretched(each.normal, excess), ++broken;
            }
            if (broken == 0) return change;
            change = limited(change - (broken == 1 ? push : share_of(push, broken == 2 ? 192 : 128)), reach_);
            for (std::size_t i = 0; i < firm_; ++i) {
                if (const number excess = component(change, limits_[i].normal) - limits_[i].most; excess > 0)
                    change = limited(change - stretched(limits_[i].normal, excess), reach_);
            }
        }
        for (limit& each : limits_)
            each.most = smaller(reach_, larger(each.most, component(change, each.normal)) + reach_ / 256);
        return change;
    }

    buffer<limit> limits_;
    number reach_ = 0;
    std::size_t firm_ = 0;
};

}  // namespace lodestar::detail::crowds
