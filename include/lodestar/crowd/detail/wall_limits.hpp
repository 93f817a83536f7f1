// Keeps one agent's body and stopping point clear of the walls.
#pragma once

#include <lodestar/crowd/detail/crowd_state.hpp>
#include <lodestar/crowd/detail/velocity_limits.hpp>

namespace lodestar::detail::crowds {

class wall_limits {
public:
    /// Returns the velocity that would take it out of any wall that it is in.
    template <class Ground>
    offset gather(const Ground& ground, agent& own, const body& shown, number glide, number time,
                  velocity_limits& limits) {
        touching_.clear();
        const number fastest = larger<number>(own.speed, rough_length(shown.velocity - site{}));
        if (own.clear_for > travelled(fastest, time)) return {};
        const number radius = shown.radius;
        const number margin = travelled(own.speed, 3 * time);
        const number longest_lead = travelled(fastest, glide + 3 * time);
        // In the open it looks further, so that it need not look again for a while.
        const number range = smaller(
            radius + (own.room > radius ? longest_lead + 4 * radius : rough_length(shown.lead - site{}) + margin),
            most_length);
        least_gap_ = radius - radius / 56;
        number least = range;
        offset way_out{};
        ground.each_wall(own.ground, range, [&](site a, site b) {
            if (orient(a, b, shown.at) < 0) return;
            const offset beside = nearest_to_origin(a - shown.at, b - a);
            const number apart = length(beside);
            if (apart >= range) return;
            least = smaller(least, apart);
            const bool is_at_end = (beside == a - shown.at || beside == b - shown.at) && apart > 16;
            const offset normal =
                is_at_end ? direction_of(beside, apart) : direction_of(-left_of(b - a), length(b - a));
            limits.add(limit_of(a, b, shown, {normal, apart}, own.speed, time));
            if (apart < radius + margin)
                touching_.push_back({{normal, larger<number>(apart - least_gap_, 0)}, a - shown.at, b - a});
            if (apart < radius - radius / 72)
                way_out = way_out - stretched(normal, speed_to_cover(radius - apart, second / 6));
        });
        own.clear_for = least - radius - longest_lead;
        own.room = least >= range || own.clear_for > 0 ? radius + 1 : smaller(least, radius);
        return limited(way_out, own.speed);
    }

    /// Where braking cannot keep it out of a wall, it stops harder than its acceleration.
    offset enforce(offset velocity, number time) const {
        for (int round = 0; round < 3; ++round) {
            bool is_clear = true;
            for (const auto& [wall, from, way] : touching_) {
                const number excess = component(velocity, wall.normal) - speed_to_cover(wall.distance, time);
                if (excess <= 2 || passes_end(from, way, travelled(velocity, time))) continue;
                velocity = velocity - stretched(wall.normal, excess + excess / 1024), is_clear = false;
            }
            if (is_clear) return velocity;
        }
        return {};
    }

private:
    struct side {
        offset normal;  // towards the wall
        number distance;
    };

    struct close_wall {
        side facing;  // Here `distance` is how far the body may still go towards it.
        offset from;  // from the body
        offset way;
    };

    /// Whether a step that heads for a wall's line stays clear of the wall itself.
    bool passes_end(offset from, offset way, offset step) const {
        for (const offset gap : {nearest_to_origin(from - step, way), nearest_to_origin(from, -step),
                                 nearest_to_origin(from + way, -step)}) {
            if (squared(gap) < least_gap_ * least_gap_) return false;
        }
        return !exact::crosses(site{} + from, site{} + (from + way), site{}, site{} + step);
    }

    static limit limit_of(site a, site b, const body& shown, side from_body, number speed, number time) {
        const offset lead = shown.lead - site{};
        const offset first = a - shown.at;
        const offset last = b - shown.at;
        // The shortest way between the wall and the lead begins at an end of one of them.
        offset nearest = stretched(from_body.normal, from_body.distance);
        for (const offset tried :
             {nearest_to_origin(first - lead, b - a), nearest_to_origin(first, -lead), nearest_to_origin(last, -lead)})
            nearest = squared(tried) < squared(nearest) ? tried : nearest;
        const number gap = length(nearest);
        const bool is_too_late = gap < shown.radius / 2 || exact::crosses(a, b, shown.at, shown.at + lead);
        const offset normal = is_too_late ? from_body.normal : direction_of(nearest, gap);
        const number room = is_too_late
                                ? from_body.distance - component(lead, normal)
                                : larger(gap, smaller(component(first - lead, normal), component(last - lead, normal)));
        // The little that is spared lets a body walk briskly through a door as wide as itself.
        const number slack = room - shown.radius + shown.radius / 128;
        if (slack >= 0) return {normal, speed_to_cover(slack, time)};
        return {normal,
                larger(speed_to_cover(smaller<number>(slack + shown.radius / 256, 0), larger(3 * time, second / 6)),
                       -speed)};
    }

    buffer<close_wall> touching_;
    number least_gap_ = 0;
};

}  // namespace lodestar::detail::crowds
