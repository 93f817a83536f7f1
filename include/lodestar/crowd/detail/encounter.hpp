// How one agent responds to those round it: how near it may come, whom it steers past, and whom it makes room for.
#pragma once

#include <lodestar/core/detail/random.hpp>
#include <lodestar/crowd/detail/velocity_limits.hpp>

#include <cstdint>

#ifndef P
#define P(i, v) v
#endif

namespace lodestar::detail::crowds {

/// Only the limits keep agents apart. The rest shapes the velocity that an agent wants, so that a crowd flows.
class encounter {
public:
    struct walker {
        offset wish;
        number speed;
        number distance_left;  ///< It need not steer round anyone who is further off than its goal.
        std::uint32_t rank;    ///< Its own, which is 0 while it has nowhere to go.
        bool is_held_up;
        int hand;  ///< The side by which it goes round those that hold their ground, or 0 until they have held it up.
    };

    encounter(const body& own, const walker& self, number time, velocity_limits& limits)
        : own_(own), self_(self), velocity_(own.velocity - site{}), time_(time), limits_(limits),
          pace_(rough_length(self.wish)), ahead_(pace_ == 0 ? offset{} : direction_of(self.wish, pace_)),
          headway_(pace_), margin_(travelled(self.speed, 3 * time) + own.radius / 8),
          per_step_(speed_to_cover(1024, time)) {
        if (self.is_held_up) claim = {self.rank, 0, false};
    }

    right_of_way claim{};
    bool is_pushed = false;
    bool is_pushed_by_group = false;
    bool is_behind_group = false;  ///< It is up against one of its group that has arrived.
    bool is_behind_fixed = false;
    bool is_behind_idle = false;
    bool is_overlapped = false;
    bool is_in_heap = false;

    LODESTAR_INLINE void meet(const body& other) {
        const offset way = other.at - own_.at;
        const number reach = number{own_.radius} + other.radius;
        if (exact::magnitude(number{other.height} - own_.height) > 2 * reach) return;
        const offset drift = other.lead - own_.lead;
        const number distance = rough_length(way);
        if (distance < reach + margin_ + (dot(way, drift) < 0 ? rough_length(drift) : 0))
            keep_apart(other, way, drift, reach);
        const bool is_alongside =
            own_.is_going && other.is_going &&
            dot(own_.course - site{}, other.course - site{}) > direction_length * direction_length * P(3, 132) / 256;
        if (distance < reach + share_of(reach, P(1, 55))) jostle(other, way, drift, reach, is_alongside);
        if (self_.rank != 0) look_ahead(other, way, reach, is_alongside);
        if (other.is_going && (self_.rank == 0 || (own_.claim.is_opposed && !other.claim.is_opposed)))
            step_aside(other, way, reach);
    }

    /// Returns the velocity that it would like.
    offset wanted() const {
        const number drive =
            claim.is_opposed ? -share_of(pace_, P(2, 33)) : larger(headway_, share_of(pace_, P(19, 3)));
        if (is_skirting_) return limited(stretched(ahead_, pace_ / 2) + push_, self_.speed);
        return limited(stretched(ahead_, drive) + push_ + limited(steering_, share_of(pace_, P(7, 464))), self_.speed);
    }

    /// It looks this far ahead.
    static constexpr number horizon = second * 3 / 4;

private:
    /// Agents on one spot part in directions that are opposite, and differ from pair to pair.
    offset parting_direction(const body& other) const {
        const std::uint64_t bits = random_bits(0, smaller(own_.agent, other.agent), larger(own_.agent, other.agent));
        const offset way{static_cast<number>(bits & 0xFFFE) - 0x7FFF,
                         static_cast<number>(bits >> 16 & 0xFFFE) - 0x7FFF};
        return direction_of(own_.agent < other.agent ? way : -way, length(way));
    }

    /// Both agents find the same line between them, and share the room that their stopping points have on its two
    /// sides.
    LODESTAR_INLINE void keep_apart(const body& other, offset way, offset drift, number reach) {
        const offset nearest = nearest_to_origin(way, drift);
        const number apart = length(nearest);
        if (apart > reach + margin_) return;
        const offset normal = apart > reach / 64 ? direction_of(nearest, apart) : parting_direction(other);
        const number room = component(way + drift, normal) - reach + reach * P(4, 18) / 256;
        is_overlapped |= apart < reach - reach / 12 && (!other.is_landing || other.agent < own_.agent);
        // In a heap, limits that let no overlap deepen would let nobody move.
        if (apart < reach - reach / 4)
            return push_ = push_ - stretched(normal, self_.speed), void(is_pushed = is_in_heap = true);
        if (room < 0)
            return limits_.add(
                {normal, larger(speed_to_cover(room + reach / 128 < 0 ? room : 0, larger(3 * time_, second / 6)),
                                -self_.speed)});
        // The one that is moving towards the other needs more of it.
        const number lead = component(velocity_ + (other.velocity - site{}), normal);
        const number share =
            other.is_fixed                                                                                  ? 256
            : exact::magnitude(lead) * 8 <= rough_length(velocity_) + rough_length(other.velocity - site{}) ? 128
            : lead > 0                                                                                      ? P(9, 250)
                       : 256 - P(9, 250);
        limits_.add({normal, share_of(room, share) * per_step_ / 1024});
    }

    /// Bodies that are packed tight cannot move past each other, so each keeps a little space round itself.
    void jostle(const body& other, offset way, offset drift, number reach, bool is_alongside) {
        const offset soon = way + share_of(drift, P(0, 126));
        const number apart = rough_length(soon);
        const offset normal = apart > reach / 64 ? direction_of(soon, apart) : parting_direction(other);
        const number gap = apart - reach;
        const bool is_of_group = own_.group == other.group && own_.group != no_node;
        const bool is_in_way = gap < reach / 3 && dot(ahead_, normal) > 0;
        is_behind_group |= is_in_way && is_of_group && !other.is_going;
        is_behind_fixed |= is_in_way && other.is_fixed;
        is_behind_idle |= is_in_way && !other.is_going;
        if (other.is_fixed && self_.hand != 0)
            push_ = push_ + stretched(left_of(normal), self_.hand * self_.speed), is_skirting_ = true;
        if (other.claim.rank > claim.rank || (other.claim.rank == claim.rank && other.claim.hops + 1 < claim.hops)) {
            const bool is_against = dot(own_.course - site{}, other.course - site{}) <
                                    -direction_length * direction_length * P(13, 25) / 256;
            if (other.claim.hops < P(14, 23) &&
                (self_.is_held_up || !own_.is_going || !is_alongside || other.claim.is_opposed))
                claim = {other.claim.rank, static_cast<std::uint8_t>(other.claim.hops + 1),
                         own_.is_going && other.claim.is_opposed != is_against};
        }
        const bool is_stirred = own_.is_going || other.is_going || other.is_pushed;
        const number space = share_of(reach, !own_.is_going && !other.is_going ? 16
                                             : is_alongside                    ? P(15, 51)
                                                                               : P(1, 55));
        if (gap >= space || !is_stirred) return;
        number force = is_alongside ? P(16, 672) : !other.is_going && own_.is_going ? P(27, 158) : P(17, 539);
        if (is_alongside) {
            const bool is_behind = dot(way, (own_.course - site{}) + (other.course - site{})) > 0;
            force = share_of(force, is_behind ? P(37, 234) : P(38, 234));
            force = share_of(force,
                             rough_length(other.velocity - site{}) > rough_length(velocity_) ? P(39, 171) : P(40, 199));
        }
        if (own_.claim.is_opposed != other.claim.is_opposed)
            force = share_of(force, own_.claim.is_opposed ? P(18, 299) : P(28, 31));
        push_ = push_ - stretched(normal, share_of(self_.speed, force * (space - larger(gap, -reach / 8)) / space));
        is_pushed |= !own_.is_going && (other.is_going || gap < space / 2);
        is_pushed_by_group |= is_of_group;
    }

    /// Keeps its distance from one ahead that goes its way, and veers from a collision course with any other.
    LODESTAR_INLINE void look_ahead(const body& other, offset way, number reach, bool is_alongside) {
        const offset theirs = other.velocity - site{};
        const number forwards = component(way, ahead_);
        if (is_alongside) {
            const number aside = exact::magnitude(component(way, left_of(ahead_)));
            if (forwards > aside * P(29, 438) / 256 &&
                aside < share_of(reach, rough_length(theirs) > rough_length(velocity_) ? P(41, 397) : P(30, 158)))
                headway_ = smaller(headway_, larger<number>(component(theirs, ahead_), 0) * P(31, 256) / 256 +
                                                 (forwards + aside / 3 - reach) * P(32, 19) / 256);
        }
        const offset relative =
            (is_alongside ? velocity_ : share_of(self_.wish, P(33, 142)) + share_of(velocity_, 256 - P(33, 142))) -
            theirs;
        const number speed = rough_length(relative);
        const number comfort = share_of(reach, P(10, 551));
        const number range = travelled(speed, horizon) + reach;
        const number progress = dot(relative, way);
        if (int{progress <= 0} | int{exact::magnitude(cross(relative, way)) >= comfort * speed} |
            int{progress >= range * speed} | int{speed < self_.speed / 8})
            return;
        if (!other.is_going && (own_.group == other.group || rough_length(way) - other.radius > self_.distance_left))
            return;
        const offset along = direction_of(relative, speed);
        // Two that meet head on both keep to the same hand.
        const number miss = component(way, left_of(along)) + (is_alongside ? 0 : reach * P(5, 11) / 256);
        const number run = larger(component(way, along) - reach / 2, reach / 2);
        const number duty = other.is_fixed ? 384 : !other.is_going ? P(8, 117) : is_alongside ? P(12, 51) : P(11, 267);
        const number change =
            share_of(larger<number>(comfort - exact::magnitude(miss), 0) * speed / run, duty * (range - run) / range);
        steering_ = steering_ + stretched(left_of(along), miss > 0 ? -change : change);
    }

    /// An agent with nowhere to go gets out of the way of one that is coming.
    void step_aside(const body& other, offset way, number reach) {
        const offset course = other.course - site{};
        const number miss = component(way, left_of(course));
        const number run = -component(way, course);
        if (run <= 0 || exact::magnitude(miss) >= reach || (own_.group == other.group && own_.group != no_node) ||
            other.is_near_goal)
            return;
        const offset aside =
            stretched(left_of(course), share_of(self_.speed, (self_.rank == 0 ? P(34, 314) : P(42, 205)) *
                                                                 (reach - exact::magnitude(miss)) / reach));
        push_ = push_ + (miss > 0 ? -aside : aside);
        is_pushed = self_.rank == 0;
    }

    const body& own_;
    walker self_;
    offset velocity_;
    number time_;
    velocity_limits& limits_;
    number pace_;
    offset ahead_;
    number headway_;  // the speed at which it would keep its distance from those ahead
    number margin_;   // Two stopping points cannot close this gap in one step.
    number per_step_;
    offset steering_{};
    offset push_{};
    bool is_skirting_ = false;
};

}  // namespace lodestar::detail::crowds
