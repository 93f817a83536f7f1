// What an agent does about those that it will meet soon. It changes slowly, so it is worked out a few times a second.
#pragma once

#include <lodestar/crowd/detail/encounter.hpp>

namespace lodestar::detail::crowds {

class foresight {
public:
    foresight(const body& own, const intent& self)
        : own_(own), self_(self), velocity_(own.velocity - site{}), pace_(rough_length(self.wish)),
          ahead_(pace_ == 0 ? offset{} : direction_of(self.wish, pace_)), headway_(pace_) {}

    LODESTAR_INLINE void see(const body& other) {
        if (!is_on_same_floor(own_, other)) return;
        const offset way = other.at - own_.at;
        const number reach = number{own_.radius} + other.radius;
        if (self_.rank != 0) is_alongside(own_, other) ? keep_distance(other, way, reach) : veer(other, way, reach);
        if (other.is_going && (self_.rank == 0 || (own_.claim.is_opposed && !other.claim.is_opposed)))
            step_aside(other, way, reach);
    }

    outlook result() const {
        return {site{} + (limited(veering_, share_of(pace_, tuning::most_veering)) + limited(aside_, 2 * self_.speed)),
                static_cast<std::int32_t>(headway_ < pace_ ? larger<number>(headway_, 0) : most_length)};
    }

private:
    void keep_distance(const body& other, offset way, number reach) {
        const offset theirs = other.velocity - site{};
        const number forwards = component(way, ahead_);
        const number aside = exact::magnitude(component(way, left_of(ahead_)));
        const number lane =
            share_of(reach, squared(theirs) > squared(velocity_) ? tuning::lane_of_faster : tuning::lane_of_slower);
        const number speed =
            larger<number>(component(theirs, ahead_), 0) + share_of(forwards + aside / 3 - reach, tuning::gap_closing);
        const bool is_in_lane =
            (int{forwards > share_of(aside, tuning::lane_slope)} & int{aside < lane} & int{is_ahead(own_, other)}) != 0;
        headway_ = smaller(headway_, is_in_lane ? speed : pace_);
    }

    /// It veers from a collision course, the more the sooner the collision would be.
    void veer(const body& other, offset way, number reach) {
        const offset relative = self_.wish - (other.velocity - site{});
        const number speed = rough_length(relative);
        const number comfort = share_of(reach, other.is_going ? tuning::berth_for_going : tuning::berth_for_idle);
        const number range = travelled(speed, tuning::horizon) + reach;
        const number progress = dot(relative, way);
        if ((int{progress <= 0} | int{exact::magnitude(cross(relative, way)) >= comfort * speed} |
             int{progress >= range * speed} | int{speed <= self_.speed / 8}) != 0)
            return;
        if (!other.is_going && (is_of_group(own_, other) || rough_length(way) - other.radius > self_.distance_left))
            return;
        const offset along = direction_of(relative, speed);
        const number miss = component(way, left_of(along)) + share_of(reach, tuning::hand_bias);
        const number run = larger(component(way, along) - reach / 2, reach / 2);
        const number duty = other.is_fixed   ? tuning::duty_to_fixed
                            : other.is_going ? tuning::duty_to_going
                                             : tuning::duty_to_idle;
        const number change =
            share_of(larger<number>(comfort - exact::magnitude(miss), 0) * speed / run, duty * (range - run) / range);
        veering_ = veering_ + stretched(left_of(along), miss > 0 ? -change : change);
    }

    /// One that has nowhere to go, or has not got the right of way, gets out of the way of one that is coming.
    void step_aside(const body& other, offset way, number reach) {
        const offset course = other.course - site{};
        const number miss = component(way, left_of(course));
        if (dot(way, course) >= 0 || exact::magnitude(miss) >= reach || is_of_group(own_, other) || other.is_near_goal)
            return;
        const number haste = self_.rank == 0 ? tuning::haste_of_idle : tuning::haste_of_opposed;
        const offset aside =
            stretched(left_of(course), share_of(self_.speed, haste * (reach - exact::magnitude(miss)) / reach));
        aside_ = aside_ + (miss > 0 ? -aside : aside);
    }

    const body& own_;
    const intent& self_;
    offset velocity_;
    number pace_;
    offset ahead_;
    number headway_;
    offset veering_{};
    offset aside_{};
};

}  // namespace lodestar::detail::crowds
