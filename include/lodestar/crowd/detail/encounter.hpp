// How one agent responds to those round it: whom it steers past, whom it makes room for, and how near it may come.
#pragma once

#include <lodestar/core/detail/random.hpp>
#include <lodestar/crowd/detail/velocity_limits.hpp>

#include <cstdint>

#ifndef P
#define P(i, v) v
#endif

namespace lodestar::detail::crowds {

/// Only the limits keep agents apart. Steering makes them meet less often, and making room ends deadlocks: an agent
/// that makes room passes the push on with the pusher's rank, as in Okumura and others' PIBT (2019).
class encounter {
public:
    struct walker {
        offset wish;
        number speed;
        number acceleration;
        number distance_left;  ///< It need not steer round anyone who is further off than its goal.
        std::uint32_t rank;    ///< Its own, which is 0 while it has nowhere to go.
    };

    encounter(const body& own, const walker& self, number time, velocity_limits& limits)
        : rank(self.rank), own_(own), self_(self), velocity_(own.velocity - site{}), time_(time), limits_(limits),
          plan_(share_of(self.wish, P(0, 128)) + share_of(velocity_, 256 - P(0, 128))) {}

    std::uint32_t rank;
    std::uint8_t hops = 0;
    bool is_pushed = false;
    bool is_pushed_by_group = false;
    bool is_behind_group = false;  ///< It is up against one of its group that has arrived.
    bool is_behind_fixed = false;
    bool is_overlapped = false;

    LODESTAR_INLINE void meet(const body& other) {
        const offset way = other.at - own_.at;
        const number reach = number{own_.radius} + other.radius;
        const offset theirs = other.velocity - site{};
        const number pace = larger(rough_length(velocity_ - theirs), rough_length(self_.wish - (other.wish - site{})));
        if (rough_length(way) > reach + reach * P(1, 80) / 256 + travelled(pace, horizon) ||
            exact::magnitude(number{other.height} - own_.height) > 2 * reach)
            return;
        meet_closely(other, way, reach, theirs);
    }

    /// Returns what it shows to the others as its wish.
    offset wish() const { return is_pushed ? limited(kept_wish() + room_, self_.speed) : self_.wish; }

    /// Returns the velocity that it would like.
    offset wanted() const {
        if (is_pushed) return wish();
        return limited(self_.wish + limited(steering_, share_of(self_.speed, P(2, 200))),
                       self_.rank == 0 ? self_.speed : larger(length(self_.wish), self_.speed / 4));
    }

    /// It looks this far ahead.
    static constexpr number horizon = second * 3 / 4;

private:
    static constexpr std::uint8_t most_hops = 24;

    offset kept_wish() const { return share_of(self_.wish, 256 - urgency_); }

    void meet_closely(const body& other, offset way, number reach, offset theirs) {
        const number apart = length(way);
        const offset normal = apart > reach / 64 ? direction_of(way, apart) : parting_direction(other);
        const number gap = apart - reach;
        const offset their_wish = other.wish - site{};
        const bool is_alongside =
            own_.is_going && other.is_going && dot(own_.wish - site{}, their_wish) > 0 &&
            P(3, 2) * dot(own_.wish - site{}, their_wish) > exact::magnitude(cross(own_.wish - site{}, their_wish));
        const bool gives_way =
            other.is_fixed || other.is_landing || (is_alongside ? is_ahead(other, way) : outranks(other));
        keep_apart(other, way, apart, normal, velocity_ - theirs, gives_way);
        const bool is_touching = gap < reach / 8;
        const bool is_in_way = is_touching && component(self_.wish, normal) > 0;
        const bool is_of_group = own_.group == other.group && own_.group != no_node;
        is_behind_group |= is_in_way && is_of_group && !other.is_going;
        is_behind_fixed |= is_in_way && other.is_fixed;
        is_overlapped |= gap < -reach / 16 && (!other.is_landing || other.agent < own_.agent);
        if (is_alongside && gives_way && gap < reach) follow(other);
        if (gives_way && !other.is_fixed) make_room(other, normal, gap, reach, is_alongside, is_of_group);
        if (self_.rank != 0 && (other.is_going || (!is_of_group && gap < self_.distance_left - own_.radius)))
            steer(other, way, reach, is_alongside ? velocity_ - theirs : plan_ - theirs, gives_way);
    }

    /// Agents on one spot part in directions that are opposite, and differ from pair to pair.
    offset parting_direction(const body& other) const {
        const std::uint64_t bits = random_bits(0, smaller(own_.agent, other.agent), larger(own_.agent, other.agent));
        const offset way{static_cast<number>(bits & 0xFFFE) - 0x7FFF,
                         static_cast<number>(bits >> 16 & 0xFFFE) - 0x7FFF};
        return direction_of(own_.agent < other.agent ? way : -way, length(way));
    }

    bool is_ahead(const body& other, offset way) const {
        const number lead = dot(way, (own_.wish - site{}) + (other.wish - site{}));
        return lead != 0 ? lead > 0 : other.agent < own_.agent;
    }

    bool outranks(const body& other) const {
        if (other.rank != own_.rank) return other.rank > own_.rank;
        return other.hops != own_.hops ? other.hops < own_.hops : other.agent < own_.agent;
    }

    void follow(const body& other) {
        if (other.rank > rank && other.hops < most_hops)
            rank = other.rank, hops = static_cast<std::uint8_t>(other.hops + 1);
    }

    /// The two must be able to stop before they touch. Each does its share, and may use its share of any slack.
    void keep_apart(const body& other, offset way, number apart, offset normal, offset relative, bool gives_way) {
        const number reach = number{own_.radius} + other.radius;
        const number own_speed = component(velocity_, normal);
        const number closing = component(relative, normal);
        // One that follows another sees it brake a step late.
        const number convoy =
            larger<number>(0, larger(smaller(own_speed, own_speed - closing), -larger(own_speed, own_speed - closing)));
        const number room = apart - reach + reach * P(4, 4) / 256 - travelled(convoy, time_ * P(5, 256) / 256);
        const number braking = other.is_fixed ? self_.acceleration / 2 : share_of(self_.acceleration, P(6, 200));
        const number allowed = room > 0
                                   ? smaller(speed_to_cover(room, time_ * P(7, 3)), speed_to_stop_in(room, braking))
                                   : larger(speed_to_cover(room, larger(time_ * P(8, 3), second / 8)), -self_.speed);
        limit own{normal, allowed - closing};
        if (own.most >= 4 * limits_.reach()) return;
        if (room > 0 && closing > limits_.reach()) own = passing_or(own, relative, way, apart, reach, way);
        const number duty = other.is_fixed ? 256 : gives_way ? P(9, 176) : 256 - P(9, 176);
        own.most = share_of(own.most, own.most < 0 || other.is_fixed ? duty : 256 - duty);
        limits_.add(own);
    }

    /// Veers from a collision course, the more the sooner the collision would be.
    void steer(const body& other, offset way, number reach, offset relative, bool gives_way) {
        const number speed = rough_length(relative);
        const number progress = dot(relative, way);
        const number comfort = share_of(reach, P(10, 280));
        if (progress <= 0 || exact::magnitude(cross(relative, way)) >= comfort * speed) return;
        const offset ahead = direction_of(relative, speed);
        // Two that meet exactly head on both keep to the same hand.
        const number miss = component(way, left_of(ahead)) + reach / 32;
        const number run = larger(component(way, ahead) - reach / 2, reach / 2);
        const number range = travelled(speed, horizon) + reach;
        if (run >= range) return;
        const number duty = other.is_fixed ? 384 : gives_way ? P(11, 256) : P(12, 128);
        const number change = share_of((comfort - exact::magnitude(miss)) * speed / run, duty * (range - run) / range);
        steering_ = steering_ + stretched(left_of(ahead), miss > 0 ? -change : change);
    }

    /// Gets out of the way of one that wants to go where this one is. An agent that is itself on its way does so only
    /// once the other has been held up.
    void make_room(const body& other, offset normal, number gap, number reach, bool is_alongside, bool is_of_group) {
        const offset their_wish = other.wish - site{};
        const number push = -component(their_wish, normal);
        if (push <= 0) return;
        const number pace = rough_length(their_wish);
        const bool is_idle = self_.rank == 0;
        const number range = is_idle && other.hops == 0 && !is_of_group
                                 ? reach / 8 + travelled(pace, second * P(13, 128) / 256)
                                 : reach * P(14, 32) / 256;
        if (gap >= range) return;
        const offset ahead = direction_of(their_wish, pace);
        const number miss = component(stretched(normal, gap + reach), left_of(ahead));
        if (exact::magnitude(miss) >= reach) return;
        const number headway = component(other.velocity - site{}, ahead);
        if (!is_idle && headway * 256 > pace * P(15, 64)) return;
        if (!is_alongside && (other.rank == 0 || other.hops >= most_hops)) return;
        const number urgency = 256 - 128 * larger<number>(gap, 0) / range;
        const offset away = stretched(normal, -share_of(push, P(16, 200))) +
                            stretched(left_of(ahead), share_of(miss > 0 ? -push : push, P(17, 160)));
        room_ = room_ + share_of(away, is_alongside ? share_of(urgency, P(18, 128)) : urgency);
        urgency_ = larger<number>(urgency_, is_alongside ? P(19, 128) : 256);
        is_pushed = true;
        is_pushed_by_group |= is_of_group;
        if (!is_alongside) follow(other);
    }

    const body& own_;
    walker self_;
    offset velocity_;
    number time_;
    velocity_limits& limits_;
    offset plan_;  // between its velocity and its wish
    offset steering_{};
    offset room_{};
    number urgency_ = 0;
};

}  // namespace lodestar::detail::crowds
