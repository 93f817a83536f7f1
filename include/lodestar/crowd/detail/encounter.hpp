// How one agent responds to those round it: how near it may come, whom it steers past, and whom it makes room for.
#pragma once

#include <lodestar/core/detail/random.hpp>
#include <lodestar/crowd/detail/tuning.hpp>
#include <lodestar/crowd/detail/velocity_limits.hpp>

#include <cstdint>

namespace lodestar::detail::crowds {

/// What an agent means to do in this step.
struct intent {
    offset wish;
    number speed;
    number distance_left;  ///< It need not steer round anyone who is further off than its goal.
    std::uint32_t rank;    ///< It is 0 while the agent has nowhere to go.
    number stalled;        ///< The time for which it has made no progress.
    bool is_held_up;
    int hand;  ///< The side by which it goes round those that hold their ground, or 0 until they have held it up.
};

/// Whether two agents are going much the same way.
inline bool is_alongside(const body& own, const body& other) {
    return (int{own.is_going} & int{other.is_going} &
            int{dot(own.course - site{}, other.course - site{}) >
                share_of(direction_length * direction_length, tuning::alongside_cosine)}) != 0;
}

/// Whether the other is the further along, of two that are going the same way. Of two abreast, the older is.
inline bool is_ahead(const body& own, const body& other) {
    return dot(other.at - own.at, (own.course - site{}) + (other.course - site{})) + (other.agent < own.agent) > 0;
}

inline bool is_on_same_floor(const body& own, const body& other) {
    if (LODESTAR_USUALLY(own.height == other.height)) return true;
    const body& lower = own.height < other.height ? own : other;
    // On a slope, two that touch may be further apart in height than a short one is tall.
    const number tallness = larger(number{lower.radius} * lower.stature / 16, number{own.radius} + other.radius);
    return exact::magnitude(number{other.height} - own.height) <= tallness;
}

inline bool is_of_group(const body& own, const body& other) { return own.group == other.group && own.group != no_node; }

/// Deals with the bodies that an agent could touch in this step. Only the limits that it sets keep them apart. The
/// push keeps a little more space, since bodies that are packed tight cannot move past each other.
class encounter {
public:
    encounter(const body& own, const intent& self, number time, velocity_limits& limits)
        : own_(own), self_(self), time_(time), limits_(limits), margin_(margin_for(own, self.speed, time)),
          per_step_(speed_to_cover(1024, time)) {
        if (self.is_held_up) claim = {self.rank, 0, false};
    }

    /// Two stopping points cannot close this gap in one step.
    static number margin_for(const body& own, number speed, number time) {
        return larger<number>(travelled(speed, time * 15 / 8), own.radius / 2);
    }

    offset push{};
    right_of_way claim{};
    bool is_pushed = false;
    bool is_pushed_by_group = false;
    bool is_behind_group = false;   ///< It is up against one of its group that has arrived.
    bool is_beside_group = false;   ///< It is up against one of its group that has not.
    bool is_in_queue = false;       ///< It is up against one that is going its way, and is further along.
    bool is_behind_unable = false;  ///< It is up against one of its group that has given up.
    bool is_behind_fixed = false;
    bool is_behind_idle = false;
    bool is_overlapped = false;
    bool is_in_heap = false;

    /// Both agents find the same line between them, from the nearest that they would come if both braked.
    LODESTAR_INLINE void meet(const body& other) {
        if (own_.is_fixed && !other.is_fixed) return;
        const offset way = other.at - own_.at;
        const offset drift = other.lead - own_.lead;
        const number reach = number{own_.radius} + other.radius;
        const offset nearest = nearest_to_origin(way, drift);
        if (squared(nearest) > (reach + margin_) * (reach + margin_) || !is_on_same_floor(own_, other)) return;
        const number apart = length(nearest);
        const offset normal = apart > reach / 64 ? direction_of(nearest, apart) : parting_direction(other);
        is_overlapped |= apart < reach - reach / 12 && (!other.is_landing || other.agent < own_.agent);
        // In a heap, limits that let no overlap deepen would let nobody move.
        if (apart < reach - reach / 4) {
            push = push - stretched(normal, self_.speed);
            is_pushed = is_in_heap = true;
            return;
        }
        const number room = component(way + drift, normal) - reach;
        keep_apart(other, normal, room + share_of(reach, squeeze), reach);
        const number gap = apart - reach + share_of(room - apart + reach, tuning::gap_foresight);
        // A claim carries further than a push, so that it is not lost whenever a push has parted the two.
        if (other.claim.rank >= claim.rank && other.claim.rank != 0 && gap < reach / 3) hear_claim(other);
        if (gap < share_of(reach, tuning::personal_space)) jostle(other, normal, gap, reach);
    }

private:
    /// Bodies may overlap by this share of their radii.
    static constexpr number squeeze = 19;

    /// Agents on one spot part in directions that are opposite, and differ from pair to pair.
    offset parting_direction(const body& other) const {
        const std::uint64_t bits = random_bits(0, smaller(own_.agent, other.agent), larger(own_.agent, other.agent));
        const offset way{static_cast<number>(bits & 0xFFFE) - 0x7FFF,
                         static_cast<number>(bits >> 16 & 0xFFFE) - 0x7FFF};
        return direction_of(own_.agent < other.agent ? way : -way, length(way));
    }

    /// The two share the room between their stopping points. The one that is moving towards the other needs most of it.
    LODESTAR_INLINE void keep_apart(const body& other, offset normal, number room, number reach) {
        if (room < -reach / 128)
            return limits_.add({normal, larger(speed_to_cover(room, larger(3 * time_, second / 6)), -self_.speed)});
        const number lead = component((own_.velocity - site{}) + (other.velocity - site{}), normal);
        const number share = other.is_fixed ? 256 : 128 + 122 * (int{lead > reach / 32} - int{-lead > reach / 32});
        limits_.add({normal, share_of(larger<number>(room, 0), share) * per_step_ / 1024});
    }

    void jostle(const body& other, offset normal, number gap, number reach) {
        number force = 0;
        number space = share_of(reach, tuning::personal_space);
        if (own_.is_going && other.is_going) {
            const bool is_with = is_alongside(own_, other);
            const bool follows = is_with && is_ahead(own_, other);
            force = follows ? tuning::push_from_ahead : is_with ? tuning::push_from_behind : tuning::push_from_across;
            is_beside_group |= is_of_group(own_, other);
            const bool is_pressing = gap < share_of(reach, tuning::queue_gap) && dot(own_.course - site{}, normal) > 0;
            is_in_queue |= follows && (is_pressing || self_.stalled > tuning::wedged_after);
            if (own_.claim.is_opposed != other.claim.is_opposed)
                force = share_of(force, own_.claim.is_opposed ? tuning::push_on_opposed : tuning::push_on_claimant);
        } else if (own_.is_going) {
            const bool is_in_way = dot(self_.wish, normal) > 0;
            is_behind_idle |= is_in_way;
            (other.is_unable ? is_behind_unable : is_behind_group) |= is_in_way && is_of_group(own_, other);
            is_behind_fixed |= is_in_way && other.is_fixed;
            if (other.is_fixed) push = push + stretched(left_of(normal), 2 * self_.hand * self_.speed);
            const number shyness = other.is_fixed || is_of_group(own_, other)
                                       ? tuning::barge_after
                                       : larger<number>(tuning::barge_after - self_.stalled, 0);
            force = tuning::push_from_idle * shyness / tuning::barge_after;
            if (!other.is_fixed && other.radius < own_.radius) force = force * other.radius / own_.radius;
        } else {
            // A push is passed on only by one that is moving, so that it dies away.
            if (!other.is_going)
                space = other.is_pushed && rough_length(other.velocity - site{}) > self_.speed / 16 ? reach / 16
                                                                                                    : -reach / 32;
            if (gap >= space) return;
            is_pushed = true;
            is_pushed_by_group |= is_of_group(own_, other);
            force = tuning::push_on_idle;
        }
        push = push - stretched(normal,
                                share_of(self_.speed, force * (space - gap) / share_of(reach, tuning::personal_space)));
    }

    void hear_claim(const body& other) {
        const bool is_news = other.claim.rank > claim.rank || other.claim.hops + 1 < claim.hops;
        // It does not spread along a stream that is flowing.
        if (!is_news || other.claim.hops >= tuning::claim_hops ||
            (!self_.is_held_up && !other.claim.is_opposed && is_alongside(own_, other)))
            return;
        const bool is_against = dot(own_.course - site{}, other.course - site{}) <
                                share_of(direction_length * direction_length, tuning::against_cosine);
        // In a deadlock it yields to a higher claim, whichever way that one is going.
        claim = {other.claim.rank, static_cast<std::uint8_t>(other.claim.hops + 1),
                 own_.is_going && (other.claim.is_opposed != is_against || self_.stalled > tuning::deadlock_after)};
    }

    const body& own_;
    const intent& self_;
    number time_;
    velocity_limits& limits_;
    number margin_;
    number per_step_;
};

}  // namespace lodestar::detail::crowds
