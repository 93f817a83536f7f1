// Moves one agent by one step. It writes only to that agent, so any number of movers may work at once.
#pragma once

#include <lodestar/crowd/detail/foresight.hpp>
#include <lodestar/crowd/detail/route_follower.hpp>
#include <lodestar/crowd/detail/wall_limits.hpp>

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
        const offset wish = follower.wish();
        const bool is_going = own.is_going();
        // One that has been carried far from its place makes its way back like any other.
        after.is_going = is_going || (own.is_returning && follower.distance_left > 5 * number{shown.radius});
        after.is_fixed = own.holds_ground && !is_going && shown.velocity == site{};
        const bool is_holding = own.holds_ground && !is_going;
        if (is_holding) own.target = own.ground.at;

        const bool is_stalled = own.stalled > tuning::claim_after;
        own.claiming =
            static_cast<std::int32_t>(is_stalled ? tuning::claim_for : larger<number>(own.claiming - time, 0));
        const intent self{wish,
                          own.pace,
                          follower.distance_left,
                          is_going ? rank_of(own, shown) : after.is_going,
                          is_going ? own.stalled : 0,
                          is_going && own.claiming > 0,
                          follower.hand()};
        const number glide = larger(own.glide(), time);
        limits_.begin(shown.velocity - site{},
                      larger<number>(smaller(own.acceleration * (glide + time) / second, 4 * most_length), 1));
        const offset way_out = walls_.gather(ground, own, shown, glide, time, limits_);
        encounter met{shown, self, time, limits_};
        meet_neighbors(crowd.neighbors, met, own, shown, self, time);

        offset wanted = !is_holding      ? wanted_velocity(own, self, met)
                        : met.is_in_heap ? limited(met.push, own.speed)
                                         : offset{};
        // An agent at rest is not stirred by a push that has all but died away, nor by rounding.
        const bool is_resting = !is_going && !own.is_returning;
        if (is_resting && rough_length(wanted) < own.speed / 16) wanted = {};
        const bool is_pushed = (met.is_pushed || (!after.is_going && own.outlook.veering != site{})) &&
                               (!is_resting || wanted != offset{});
        offset chosen = choose(own, shown.velocity - site{}, wanted + way_out, glide, time);
        const bool is_left_alone = is_resting && !is_pushed && way_out == offset{};
        if (is_left_alone && rough_length(chosen) < own.speed / 128 + 2 &&
            rough_length(shown.velocity - site{}) <= own.acceleration * time / second + 1)
            chosen = {};
        chosen = walls_.enforce(chosen, time);

        const offset step = travelled(chosen, time);
        if (!own.is_driven && step != offset{}) ground.move(own.ground, own.ground.at + step);
        own.clear_for -= rough_length(step) + rough_length(step) / 8;
        if (way_out != offset{} && !is_going) own.target = own.ground.at;
        follower.review(met, is_pushed, rough_length(step));
        after.velocity = site{} + chosen;
        after.lead = site{} + limited(travelled(chosen, glide), most_length);
        after.course = site{} + follower.course;
        after.claim = met.claim;
        after.is_pushed = is_pushed && !is_going;
        after.is_near_goal = follower.distance_left < 2 * number{shown.radius};
        show(own.ground, after);
    }

private:
    static void show(const footing& at, body& shown) {
        shown.at = at.at, shown.height = static_cast<std::int32_t>(at.height);
    }

    /// Of two with the same priority, those that go one way outrank those that go another, and then the older does.
    /// In a long deadlock they draw lots again from time to time, since the one that should yield may have no room to.
    static std::uint32_t rank_of(const agent& own, const body& shown) {
        const auto turn = static_cast<std::uint64_t>(2 * number{own.stalled} / tuning::deadlock_after);
        const auto bearing = turn < 3 ? own.bearing : static_cast<std::uint32_t>(random_bits(turn, shown.agent, 0) & 3);
        return static_cast<std::uint32_t>(own.priority + 128) << 24 | bearing << 22 | (0x3FFFFF - shown.agent);
    }

    static offset wanted_velocity(const agent& own, const intent& self, const encounter& met) {
        const number pace = rough_length(self.wish) + 1;
        number drive = own.outlook.headway < pace ? 256 * number{own.outlook.headway} / pace : 256;
        if (met.is_in_queue && own.stalled > tuning::queue_after)
            drive = -tuning::retreat - smaller<number>(own.stalled * tuning::queue_retreat_rate / second, 256);
        if (met.claim.is_opposed) drive = -tuning::retreat;
        // Veering must not hold it against a wall while nobody is in its way.
        const bool is_misled =
            self.rank != 0 && own.stalled > 2 * second && met.push == offset{} && !met.claim.is_opposed;
        const offset veering = is_misled ? offset{} : own.outlook.veering - site{};
        return limited(share_of(self.wish, drive) + met.push + veering, self.speed);
    }

    /// Returns the velocity that comes of moving the stopping point as the limits allow.
    offset choose(const agent& own, offset velocity, offset wanted, number glide, number time) {
        const number eagerness = smaller<number>(tuning::eagerness, 128 * (glide + time) / time);
        const offset pull = limits_.solve(velocity + share_of(wanted - velocity, eagerness)) - velocity;
        const number most_change = own.acceleration * time / second + 1;
        const offset chosen =
            velocity + limited({pull.x * time / (glide + time), pull.y * time / (glide + time)}, most_change);
        if (squared(chosen) <= number{own.pace} * own.pace) return chosen;
        return limited(chosen, larger<number>(own.pace, length(velocity) - most_change));
    }

    template <class Visit>
    void each_neighbor(const neighbor_grid& neighbors, const body& shown, site centre, number reach, Visit visit) {
        const std::size_t count = neighbors.list_round(centre, smaller(reach, 2 * most_length), found_);
        // In a heap of agents on one spot, each minds only some of the others.
        const std::size_t stride = count / 256 + 1;
        for (std::size_t i = stride == 1 ? 0 : shown.agent % stride; i < count; i += stride) {
            if (neighbors[found_[i]].agent != shown.agent) visit(neighbors[found_[i]]);
        }
    }

    void meet_neighbors(const neighbor_grid& neighbors, encounter& met, agent& own, const body& shown,
                        const intent& self, number time) {
        each_neighbor(neighbors, shown, shown.middle(), shown.extent() + encounter::margin_for(shown, self.speed, time),
                      [&](const body& other) { met.meet(other); });
        if ((own.look_ahead_in -= static_cast<std::int32_t>(time)) > 0) return;
        // Agents that were added together do not all look ahead in the same step.
        own.look_ahead_in = static_cast<std::int32_t>(
            tuning::look_interval - (own.look_ahead_in == -time ? shown.agent % 3 * tuning::look_interval / 3 : 0) -
            time / 4);
        foresight soon{shown, self};
        const offset ahead = limited(travelled(self.wish, tuning::look_lead), most_length);
        const number reach = 2 * number{shown.radius} + rough_length(ahead) + travelled(self.speed, tuning::look_range);
        each_neighbor(neighbors, shown, shown.at + ahead, reach, [&](const body& other) { soon.see(other); });
        own.outlook = soon.result();
    }

    /// Its body waits at the far end, so that others make room, and it lands once they have.
    template <class Ground>
    void ride(crowd_state& crowd, const Ground& ground, route_follower<Ground>& follower, const body& shown,
              number time) {
        agent& own = crowd.agents[shown.agent];
        body& after = crowd.bodies[shown.agent];
        const route& way = crowd.routes[own.route];
        const footing& landing = own.landing;
        const number duration = smaller(way.points[own.next + 1].link_cost * beat / (own.pace + 1), 1000 * second);
        const number left = larger(duration - own.stalled, time);
        const footing before = own.ground;
        own.ground.at = between(before.at, landing.at, time, left);
        own.ground.height += exact::scaled(landing.height - before.height, time, left);
        own.stalled += static_cast<std::int32_t>(time);
        const offset onward =
            own.next + 2 < way.points.size() ? way.points[own.next + 2].where.at - landing.at : landing.at - before.at;
        after = {.course = site{} + direction_of(onward, rough_length(onward) + 1),
                 .radius = shown.radius,
                 .claim = {rank_of(own, shown)},
                 .group = shown.group,
                 .agent = shown.agent,
                 .stature = shown.stature,
                 .is_going = true,
                 .is_landing = true};
        own.driven_wish = site{} + limited(exact::offset{speed_to_cover((own.ground.at - before.at).x, time),
                                                         speed_to_cover((own.ground.at - before.at).y, time)},
                                           most_length);
        show(landing, after);
        if (own.stalled < duration || !shown.is_landing) return;
        limits_.begin({}, 1);
        const intent still{{}, own.speed, 0, 0, 0, false, 0};
        encounter met{shown, still, time, limits_};
        each_neighbor(crowd.neighbors, shown, shown.at, shown.radius, [&](const body& other) { met.meet(other); });
        if (met.is_overlapped && own.stalled < duration + 20 * second) {
            if (own.stalled > duration + second) shift_landing(ground, own, shown, met.push, time);
            return show(landing, after);
        }
        own.ground = landing;
        own.state = agent_state::moving;
        own.stalled = 0, own.clear_for = 0, own.least_left = unreached<number>;
        after.is_landing = false;
        const bool is_shifted = landing.at != way.points[own.next + 1].where.at;
        follower.aim_at(own.next + 1);
        if (own.wants_route || is_shifted) crowd.errands[shown.agent] = errand::start_over;
    }

    /// Moves a landing that stays taken out of the way of those that are on it, or sideways if a wall is behind it.
    template <class Ground>
    static void shift_landing(const Ground& ground, agent& own, const body& shown, offset push, number time) {
        const offset away = travelled(limited(push, own.speed), time);
        for (const offset step : {away, left_of(away), -left_of(away)}) {
            footing moved = own.landing;
            ground.move(moved, moved.at + step);
            if (moved.at != own.landing.at && ground.price_line(moved, moved, shown.radius - shown.radius / 64) >= 0)
                return void(own.landing = moved);
        }
    }

    velocity_limits limits_;
    buffer<node_id> found_;
    wall_limits walls_;
};

}  // namespace lodestar::detail::crowds
