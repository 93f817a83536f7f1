// Moves one agent by one step. It writes only to that agent, so any number of movers may work at once.
#pragma once

#include <lodestar/crowd/detail/route_follower.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::crowds {

class mover {
public:
    /// `shown` is the agent's body in the sorted array.
    template <class Ground>
    void move(crowd_state& crowd, const Ground& ground, const body& shown, number time) {
        agent& own = crowd.agents[shown.agent];
        body& after = crowd.bodies[shown.agent];
        route_follower<Ground> follower{crowd, ground, own, shown, crowd.errands[shown.agent], time};
        if (own.is_buried) return;
        if (own.state == agent_state::on_link) return ride(crowd, ground, follower, shown, time);
        const offset velocity = shown.velocity - site{};
        const offset wish = follower.wish();
        const bool is_going = own.is_going();
        // One that has been carried far from its place makes its way back like any other.
        const bool is_walking = is_going || (own.is_returning && follower.distance_left > 2 * number{shown.radius});
        after.is_going = is_walking;
        after.is_fixed = own.holds_ground && !is_going && velocity == offset{};
        if (after.is_fixed) return after.claim = {}, void(own.target = own.ground.at);

        const number glide = larger(own.glide(), time);
        const number reach = smaller(own.acceleration * (glide + time) / second, 4 * most_length);
        const number fastest = larger<number>(own.speed, rough_length(velocity));
        limits_.begin(velocity, larger<number>(reach, 1));
        walls_.clear();
        out_of_walls_ = {};
        if (own.clear_for <= travelled(fastest, time))
            limit_by_walls(ground, own, shown, travelled(fastest, glide + 3 * time), time);
        own.claiming =
            static_cast<std::int32_t>(own.stalled > second * P(35, 138) / 256 ? second * P(43, 524) / 256
                                                                              : larger<number>(own.claiming - time, 0));
        encounter met{shown,
                      {wish, is_going ? own.pace : own.speed, follower.distance_left,
                       is_going ? rank_of(own, shown) : is_walking, is_going && own.claiming > 0, follower.hand()},
                      time,
                      limits_};
        meet_neighbors(crowd.neighbors, met, shown, own.speed, is_going, time);

        // Asking too much of the stopping point brings the body to the wanted velocity sooner.
        const offset lacking =
            (own.holds_ground && !is_going ? offset{} : met.wanted()) + limited(out_of_walls_, own.speed) - velocity;
        const offset pull =
            limits_.solve(velocity + share_of(lacking, smaller<number>(P(6, 1392), 128 * (glide + time) / time))) -
            velocity;
        const number eagerness = direction_length * time / (glide + time);
        const number most_change = own.acceleration * time / second + 1;
        offset chosen = velocity + limited(stretched(pull, eagerness), most_change);
        if (squared(chosen) > number{own.pace} * own.pace)
            chosen = limited(chosen, larger<number>(own.pace, length(velocity) - most_change));
        // An agent at rest is not stirred by rounding.
        if (!is_going && !own.is_returning && !met.is_pushed && out_of_walls_ == offset{} &&
            rough_length(chosen) < own.speed / 128 + 2 && rough_length(velocity) < most_change)
            chosen = {};
        chosen = clear_of_walls(chosen, time);
        const offset step = travelled(chosen, time);
        if (!own.is_driven && step != offset{}) ground.move(own.ground, own.ground.at + step);
        own.clear_for -= rough_length(step) + rough_length(step) / 8;
        if (out_of_walls_ != offset{} && !is_going) own.target = own.ground.at;
        follower.review(met, rough_length(step));
        after.velocity = site{} + chosen;
        after.lead = site{} + limited(travelled(chosen, glide), most_length);
        after.course = site{} + follower.course;
        after.claim = met.claim;
        after.is_pushed = met.is_pushed;
        after.is_near_goal = follower.distance_left < 2 * number{shown.radius};
        show(own.ground, after);
    }

    static void show(const footing& at, body& shown) {
        shown.at = at.at, shown.height = static_cast<std::int32_t>(at.height);
    }

    std::size_t memory_bytes() const { return bytes_of(found_) + bytes_of(walls_); }

private:
    /// Of two with the same priority, the older goes first.
    static std::uint32_t rank_of(const agent& own, const body& shown) {
        return static_cast<std::uint32_t>(own.priority + 128) << 24 | own.bearing << 22 | (0x3FFFFF - shown.agent);
    }

    void meet_neighbors(const neighbor_grid& neighbors, encounter& met, const body& shown, number speed, bool is_going,
                        number time) {
        const offset ahead =
            limited(travelled(shown.velocity - site{}, encounter::horizon * P(22, 44) / 256), most_length);
        const number reach = shown.extent() + shown.radius / 4 + rough_length(ahead) +
                             travelled(speed, 2 * time + (is_going ? 0 : second * P(24, 0) / 256));
        const std::size_t count = neighbors.list_round(shown.middle() + ahead, smaller(reach, 2 * most_length), found_);
        // In a heap of agents on one spot, each minds only some of the others.
        const std::size_t stride = count / 128 + 1;
        for (std::size_t i = stride == 1 ? 0 : shown.agent % stride; i < count; i += stride) {
            if (neighbors[found_[i]].agent != shown.agent) met.meet(neighbors[found_[i]]);
        }
    }

    /// No wall that is further from the body than `longest_lead` could matter.
    template <class Ground>
    void limit_by_walls(const Ground& ground, agent& own, const body& shown, number longest_lead, number time) {
        const number radius = shown.radius;
        const offset lead = shown.lead - site{};
        const number margin = travelled(own.speed, 3 * time);
        // In the open it looks further, so that it need not look again for a while.
        const number range = smaller(
            radius + (own.room > radius ? longest_lead + 4 * radius : rough_length(lead) + margin), most_length);
        number least = range;
        ground.each_wall(own.ground, range, [&](site a, site b) {
            if (orient(a, b, shown.at) < 0) return;
            const offset from = a - shown.at;
            const offset beside = nearest_on(a, b, shown.at) - shown.at;
            const number apart = length(beside);
            if (apart >= range) return;
            least = smaller(least, apart);
            const offset inwards = direction_of(-left_of(b - a), length(b - a));
            const bool is_at_end = (beside == from || beside == b - shown.at) && apart > 16;
            const offset straight = is_at_end ? direction_of(beside, apart) : inwards;
            // A step past a corner comes less near than the same step towards a straight wall.
            const number step = is_at_end ? smaller(travelled(rough_length(shown.velocity - site{}), time), radius) : 0;
            if (apart < radius + margin)
                walls_.push_back(
                    {straight, larger<number>(apart - radius + radius / 80 + step * step / (2 * radius), 0)});
            if (apart < radius - radius / 80)
                out_of_walls_ = out_of_walls_ - stretched(straight, speed_to_cover(radius - apart, second / 6));
            // The shortest way between the wall and the lead begins at an end of one of them.
            offset nearest = beside;
            for (const offset tried : {nearest_on(a, b, shown.at + lead) - shown.at - lead,
                                       nearest_to_origin(from, -lead), nearest_to_origin(b - shown.at, -lead)})
                nearest = squared(tried) < squared(nearest) ? tried : nearest;
            const number gap = length(nearest);
            const bool is_lost = gap < radius / 2 || exact::crosses(a, b, shown.at, shown.at + lead);
            const offset normal = is_lost ? straight : direction_of(nearest, gap);
            const number room = smaller(component(from - lead, normal), component(b - shown.at - lead, normal));
            const number slack = (is_lost ? apart - component(lead, normal) : larger(room, gap)) - radius;
            limits_.add({normal, slack >= 0 ? speed_to_cover(slack, time)
                                            : larger(speed_to_cover(smaller<number>(slack + radius / 256, 0),
                                                                    larger(3 * time, second / 6)),
                                                     -number{own.speed})});
        });
        own.clear_for = least - radius - longest_lead;
        own.room = least >= range || own.clear_for > 0 ? radius + 1 : smaller(least, radius);
    }

    /// Where braking cannot keep it out of a wall, it stops harder than its acceleration.
    offset clear_of_walls(offset velocity, number time) const {
        for (int round = 0; round < 3; ++round) {
            bool is_clear = true;
            for (const limit& wall : walls_) {
                const number excess = component(velocity, wall.normal) - speed_to_cover(wall.most, time);
                if (excess > 2) velocity = velocity - stretched(wall.normal, excess + excess / 1024), is_clear = false;
            }
            if (is_clear) return velocity;
        }
        return {};
    }

    /// Its body waits at the far end, so that others make room, and it lands once they have.
    template <class Ground>
    void ride(crowd_state& crowd, const Ground& ground, route_follower<Ground>& follower, const body& shown,
              number time) {
        agent& own = crowd.agents[shown.agent];
        body& after = crowd.bodies[shown.agent];
        const route& way = crowd.routes[own.route];
        const waypoint& landing = way.points[own.next + 1];
        const number duration = smaller(landing.link_cost * beat / (own.pace + 1), 1000 * second);
        const number left = larger(duration - own.stalled, time);
        const footing before = own.ground;
        own.ground.at = between(before.at, landing.where.at, time, left);
        own.ground.height += exact::scaled(landing.where.height - before.height, time, left);
        own.stalled += static_cast<std::int32_t>(time);
        const offset onward = own.next + 2 < way.points.size() ? way.points[own.next + 2].where.at - landing.where.at
                                                               : landing.where.at - before.at;
        after = {.course = site{} + direction_of(onward, rough_length(onward) + 1),
                 .radius = shown.radius,
                 .claim = {rank_of(own, shown)},
                 .group = shown.group,
                 .agent = shown.agent,
                 .is_going = true,
                 .is_landing = true};
        own.driven_wish = site{} + limited(exact::offset{speed_to_cover((own.ground.at - before.at).x, time),
                                                         speed_to_cover((own.ground.at - before.at).y, time)},
                                           most_length);
        show(landing.where, after);
        if (own.stalled < duration || !shown.is_landing) return;
        limits_.begin({}, 1);
        encounter met{shown, {{}, own.speed, 0, 0, false, 0}, time, limits_};
        meet_neighbors(crowd.neighbors, met, shown, 0, false, time);
        if (met.is_overlapped && own.stalled < duration + 20 * second) return;
        own.ground = landing.where;
        own.state = agent_state::moving;
        own.stalled = 0, own.clear_for = 0, own.least_left = unreached<number>;
        after.is_landing = false;
        follower.aim_at(own.next + 1);
        const bool is_covered = !ground.refresh(own.ground, way.revision);
        if (is_covered) own.is_buried = static_cast<bool>(ground.place(ground.position_of(landing.where), own.ground));
        if (is_covered || own.wants_route) crowd.errands[shown.agent] = errand::start_over;
    }

    velocity_limits limits_;
    buffer<node_id> found_;
    offset out_of_walls_{};
    buffer<limit> walls_;  // Here `most` is the distance that it may still go towards each wall.
};

}  // namespace lodestar::detail::crowds
