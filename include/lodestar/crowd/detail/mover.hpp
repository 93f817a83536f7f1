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
        after.is_going = is_going;
        after.is_fixed = own.holds_ground && !is_going && velocity == offset{};
        if (after.is_fixed) return after.wish = {}, after.rank = 0, void(own.target = own.ground.at);

        limits_.begin(larger<number>(smaller(own.acceleration * time / second, most_length), 1));
        const number fastest = rough_length(velocity) + limits_.reach();
        walls_.clear();
        if (own.clear_for <= travelled(fastest, time)) limit_by_walls(ground, own, shown, time);
        limits_.make_firm();
        encounter met{shown,
                      {wish, own.speed, own.acceleration, follower.distance_left, is_going ? rank_of(own, shown) : 0},
                      time,
                      limits_};
        meet_neighbors(crowd.neighbors, met, shown, own.speed, is_going);

        const bool stays = own.holds_ground && !is_going;
        offset chosen = limited(velocity + limits_.solve((stays ? offset{} : met.wanted()) - velocity),
                                larger<number>(own.speed, length(velocity) - limits_.reach()));
        // An agent at rest is not stirred by rounding.
        if (!is_going && !own.is_returning && !met.is_pushed && rough_length(chosen) < own.speed / 128 &&
            rough_length(velocity) < limits_.reach() / 2)
            chosen = {};
        chosen = clear_of_walls(chosen, time);
        const offset step = travelled(chosen, time);
        if (!own.is_driven && step != offset{}) ground.move(own.ground, own.ground.at + step);
        own.clear_for -= rough_length(step) + rough_length(step) / 8;
        follower.review(met, rough_length(step));
        after.velocity = site{} + chosen;
        after.wish = site{} + met.wish();
        after.rank = met.rank, after.hops = met.hops;
        show(own.ground, after);
    }

    static void show(const footing& at, body& shown) {
        shown.at = at.at, shown.height = static_cast<std::int32_t>(at.height);
    }

    std::size_t memory_bytes() const { return bytes_of(found_) + bytes_of(walls_); }

private:
    /// Of two with the same priority, the older goes first.
    static std::uint32_t rank_of(const agent& own, const body& shown) {
        return static_cast<std::uint32_t>(own.priority + 128) << 24 | (0xFFFFFF - shown.agent);
    }

    void meet_neighbors(const neighbor_grid& neighbors, encounter& met, const body& shown, number speed,
                        bool is_going) {
        const offset ahead =
            limited(travelled(shown.velocity - site{}, encounter::horizon * P(22, 100) / 256), most_length);
        const number reach = shown.radius + shown.radius / 2 + rough_length(ahead) +
                             travelled(speed, second * (is_going ? P(23, 32) : P(24, 100)) / 256);
        const std::size_t count =
            neighbors.list_round(shown.at + share_of(ahead, P(25, 200)), smaller(reach, 2 * most_length), found_);
        // In a heap of agents on one spot, each minds only some of the others.
        const std::size_t stride = count / 128 + 1;
        for (std::size_t i = stride == 1 ? 0 : shown.agent % stride; i < count; i += stride) {
            if (neighbors[found_[i]].agent != shown.agent) met.meet(neighbors[found_[i]]);
        }
    }

    template <class Ground>
    void limit_by_walls(const Ground& ground, agent& own, const body& shown, number time) {
        const offset velocity = shown.velocity - site{};
        const number radius = shown.radius;
        const number braking = share_of(own.acceleration, P(26, 140));
        const auto range_at = [&](number speed) {
            return smaller(radius + travelled(speed, 3 * time) + speed * speed / (braking / 32 + 1), most_length);
        };
        const number fastest = larger<number>(own.speed, rough_length(velocity));
        // In the open it looks further, so that it need not look again for a while.
        const bool was_clear = own.room > radius;
        const number range = was_clear ? smaller(range_at(fastest) + 4 * radius, most_length)
                                       : range_at(smaller(fastest, rough_length(velocity) + limits_.reach()));
        number nearest = range;
        ground.each_wall(own.ground, range, [&](site a, site b) {
            const site point = nearest_on(a, b, shown.at);
            const offset way = point - shown.at;
            const number apart = length(way);
            if (apart >= range || orient(a, b, shown.at) < 0) return;
            nearest = smaller(nearest, apart);
            const offset normal = point == a || point == b ? (apart > 16 ? direction_of(way, apart)
                                                                         : direction_of(-left_of(b - a), length(b - a)))
                                                           : direction_of(-left_of(b - a), length(b - a));
            const number gap = apart - radius;
            const number allowed =
                gap > 0 ? smaller(speed_to_cover(gap, 2 * time), speed_to_stop_in(gap, braking))
                        : larger(speed_to_cover(gap + radius / 256, larger(3 * time, second / 8)), -number{own.speed});
            limit own_limit{normal, allowed - component(velocity, normal)};
            if (own_limit.most < limits_.reach() && (point == a || point == b))
                own_limit = passing_or(own_limit, velocity, way, apart, radius, (point == a ? b : a) - shown.at);
            limits_.add(own_limit);
            walls_.push_back({normal, larger<number>(gap + radius / 80, 0)});
        });
        own.clear_for = nearest - range_at(fastest);
        own.room = nearest >= range || own.clear_for > 2 * radius ? radius + 1 : smaller(nearest, radius);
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
        after = {.wish = site{} + limited(onward, own.pace),
                 .radius = shown.radius,
                 .rank = rank_of(own, shown),
                 .group = shown.group,
                 .agent = shown.agent,
                 .is_going = true,
                 .is_landing = true};
        own.driven_wish = site{} + limited(exact::offset{speed_to_cover((own.ground.at - before.at).x, time),
                                                         speed_to_cover((own.ground.at - before.at).y, time)},
                                           most_length);
        show(landing.where, after);
        if (own.stalled < duration || !shown.is_landing) return;
        limits_.begin(1);
        encounter met{shown, {{}, own.speed, own.acceleration, 0, 0}, time, limits_};
        meet_neighbors(crowd.neighbors, met, shown, 0, false);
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
    buffer<limit> walls_;  // Here `most` is the distance that it may still go towards each wall.
};

}  // namespace lodestar::detail::crowds
