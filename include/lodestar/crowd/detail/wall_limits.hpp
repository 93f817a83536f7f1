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
        const number next_step =
            travelled(smaller(fastest, rough_length(shown.velocity - site{}) + own.acceleration * time / second), time);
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
            // A step past a corner comes less near than the same step towards a straight wall.
            const number step = is_at_end ? smaller(next_step, radius) : 0;
            if (apart < radius + margin)
                touching_.push_back(
                    {normal, larger<number>(apart - radius + radius / 56 + step * step / (2 * radius), 0)});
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
            for (const side& wall : touching_) {
                const number excess = component(velocity, wall.normal) - speed_to_cover(wall.distance, time);
                if (excess > 2) velocity = velocity - stretched(wall.normal, excess + excess / 1024), is_clear = false;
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

    buffer<side> touching_;  // Here `distance` is how far the body may still go towards each.
};

}  // namespace lodestar::detail::crowds
