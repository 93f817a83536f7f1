// Finds routes for a crowd's agents within a budget, shares them, and checks them after edits.
#pragma once

#include <lodestar/crowd/detail/route_follower.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail::crowds {

/// `Grounds` gives the ground for each set of rules, by `grounds(rules)`.
template <class Map>
class dispatcher {
public:
    dispatcher() = default;
    explicit dispatcher(const Map& map) : queue_(map) {}

    /// Makes sure that `enqueue` needs no memory, and closes the gaps that a `serve` left if it ran out of memory.
    void prepare_for(std::size_t agents) {
        if (has_gaps_) close_gaps();
        if (line_.capacity() < agents) line_.reserve(2 * agents);
    }

    void enqueue(crowd_state& crowd, node_id slot) {
        if (!std::exchange(crowd.agents[slot].is_asking, true)) line_.push_back(slot);
    }

    /// Drops an agent's search. It leaves the line when its turn comes, unless it wants a route by then.
    void cancel(crowd_state& crowd, node_id slot) {
        agent& own = crowd.agents[slot];
        if (own.request == request_handle{}) return;
        queue_.cancel(own.request);
        end_search(crowd, slot);
    }

    /// Has an agent whose goal is about to move a little go on with its route and its search until it has a newer
    /// route. One that is sent again in every frame would otherwise never get one.
    void outdate(crowd_state& crowd, node_id slot) {
        agent& own = crowd.agents[slot];
        if (own.request != request_handle{} && !std::exchange(own.has_old_search, true))
            crowd.groups[crowd.bodies[slot].group].is_asking = false;
        own.has_old_route = own.wants_route = true;
        own.stalled = 0;
        enqueue(crowd, slot);
    }

    /// Has an agent go to its group's goal from where it is, or come to rest if it has no group.
    void start_over(crowd_state& crowd, node_id slot) {
        agent& own = crowd.agents[slot];
        cancel(crowd, slot);
        crowd.errands[slot] = errand::none;
        // One that is on a link starts over once it has landed.
        own.wants_route = own.state == agent_state::on_link;
        if (own.wants_route || own.is_driven) return;
        const bool has_goal = crowd.bodies[slot].group != no_node;
        come_to_rest(crowd, slot, has_goal ? agent_state::waiting : agent_state::arrived);
        own.is_adrift = crowd.bodies[slot].velocity != site{};
        if (has_goal) enqueue(crowd, slot);
    }

    /// Does what the agents have asked for in moving. Once a second, those that were unable try again if the map has
    /// changed.
    void run_errands(crowd_state& crowd, number time) {
        const bool retries =
            (since_retry_ += time) >= second && std::exchange(retried_revision_, revision_) != revision_;
        if (retries) since_retry_ = 0;
        for (node_id slot = 0; slot < crowd.errands.size(); ++slot) {
            if (crowd.errands[slot] == errand::none && !retries) continue;
            const errand asked = std::exchange(crowd.errands[slot], errand::none);
            agent& own = crowd.agents[slot];
            const bool has_ended = asked == errand::arrive || asked == errand::give_up;
            if (asked == errand::start_over) {
                start_over(crowd, slot);
            } else if (asked == errand::find_route || (has_ended && own.has_old_route) ||
                       (retries && own.state == agent_state::unable && own.revision != revision_)) {
                own.wants_route = true, enqueue(crowd, slot);
            } else if (has_ended) {
                const bool was_cut_off = own.route != no_node && crowd.routes[own.route].is_partial;
                own.shortfall = was_cut_off ? crowd.routes[own.route].shortfall : unreached<number>;
                own.wants_route = false;
                own.revision = was_cut_off ? crowd.routes[own.route].found_on : revision_;
                if (own.revision != revision_) retried_revision_ = own.revision;
                const site end = own.target;
                come_to_rest(crowd, slot, asked == errand::arrive ? agent_state::arrived : agent_state::unable);
                if (asked == errand::arrive && rough_length(end - own.ground.at) < crowd.bodies[slot].radius / 8)
                    own.target = end;
            }
        }
    }

    /// Half of the budget is kept for searches that have been put aside as long.
    template <class Grounds>
    void serve(crowd_state& crowd, Grounds& grounds, std::uint64_t revision, std::size_t budget) {
        revision_ = revision;
        std::size_t checking = budget / 4 + 1;
        draw_work(budget, checking);
        check_routes(crowd, grounds, checking);
        if (budget != unlimited) budget += checking;
        if (queue_.pending() > 0) queue_.update(draw_work(budget, budget / 2 + 1));
        put_in_order(crowd);
        // An agent that is dealt with leaves a gap, so that the line is still sound if a later one runs out of memory.
        has_gaps_ = true;
        for (node_id& slot : line_) {
            agent& own = crowd.agents[slot];
            const bool may_reroute =
                own.state == agent_state::unable || (own.state == agent_state::moving && !own.is_driven);
            const bool wants_route = own.state == agent_state::waiting || (may_reroute && own.wants_route);
            if (wants_route && !attend(crowd, grounds(own.rules), slot, budget)) continue;
            cancel(crowd, std::exchange(slot, no_node));
            own.is_asking = false;
            own.wants_route = own.wants_route && own.state == agent_state::on_link;
        }
        close_gaps();
        if (queue_.pending() > 0) queue_.update(budget);
    }

    std::size_t searches() const { return searches_; }
    std::size_t memory_bytes() const { return queue_.memory_bytes() + bytes_of(line_); }

private:
    void close_gaps() {
        std::erase(line_, no_node);
        has_gaps_ = false;
    }

    /// Returns whether the search was for the goal as it is now.
    static bool end_search(crowd_state& crowd, node_id slot) {
        crowd.agents[slot].request = {};
        if (std::exchange(crowd.agents[slot].has_old_search, false)) return false;
        crowd.groups[crowd.bodies[slot].group].is_asking = false;
        return true;
    }

    static void come_to_rest(crowd_state& crowd, node_id slot, agent_state state) {
        agent& own = crowd.agents[slot];
        crowd.leave_route(own);
        crowd.set_state(slot, state);
        // Its place is where it will have stopped.
        const offset velocity = crowd.bodies[slot].velocity - site{};
        own.target = own.ground.at +
                     travelled(velocity, smaller(rough_length(velocity) * second / (2 * own.acceleration), second));
        own.arrived_at = own.target;
        own.is_returning = own.is_adrift = own.has_old_route = false;
        own.calm = own.stalled = own.straying = 0;
    }

    /// It is mostly in order already, and equal priorities keep their turn.
    void put_in_order(const crowd_state& crowd) {
        const auto is_before = [&](node_id a, node_id b) {
            return crowd.agents[a].priority > crowd.agents[b].priority;
        };
        if (std::is_sorted(line_.begin(), line_.end(), is_before)) return;
        std::array<std::size_t, 257> starts{};
        const auto class_of = [&](node_id slot) { return static_cast<std::size_t>(127 - crowd.agents[slot].priority); };
        for (const node_id slot : line_) ++starts[class_of(slot) + 1];
        for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
        unsorted_ = line_;
        for (const node_id slot : unsorted_) line_[starts[class_of(slot)]++] = slot;
    }

    /// Returns whether the agent has been dealt with.
    template <class Ground>
    bool attend(crowd_state& crowd, const Ground& ground, node_id slot, std::size_t& budget) {
        agent& own = crowd.agents[slot];
        group& party = crowd.groups[crowd.bodies[slot].group];
        if (own.request == request_handle{}) {
            if (budget == 0 || party.is_asking) return false;
            if (join(crowd, ground, slot, budget)) return true;
            own.request = ground.ask(queue_, own.ground, party.goal, crowd.bodies[slot].radius, own.priority);
            party.is_asking = true;
            ++searches_;
            // A short search is finished at once, so that the next of the group can join its route.
            for (std::size_t slice = 16;
                 slice <= 2048 && budget > 0 && queue_.status(own.request) == status::in_progress; slice *= 2)
                queue_.update(draw_work(budget, slice));
        }
        if (queue_.take(own.request, path_) == status::in_progress) return false;
        const bool is_current = end_search(crowd, slot);
        if (path_.status() == status::idle) return false;  // its search ran out of memory, so it asks again
        take_path(crowd, ground, slot, is_current);
        return is_current;
    }

    template <class Ground>
    void take_path(crowd_state& crowd, const Ground& ground, node_id slot, bool is_current) {
        const body& shown = crowd.bodies[slot];
        group& party = crowd.groups[shown.group];
        crowd.routes.stock([](route& spare) { spare.points.resize(16); });
        const node_id index = crowd.routes.next_free();
        route& made = crowd.routes[index];
        made.points.clear();
        if (!path_.empty()) ground.read(path_, party.goal, shown.radius, made.points);
        if (made.points.empty()) {
            if (is_current) crowd.errands[slot] = errand::give_up, crowd.agents[slot].has_old_route = false;
            return;
        }
        for (std::size_t i = made.points.size() - 1; i-- > 0;) {
            const waypoint& after = made.points[i + 1];
            made.points[i].rest =
                after.rest +
                (after.link_cost >= 0 ? after.link_cost : length(after.where.at - made.points[i].where.at));
        }
        // A goal that is only too near to a wall for the body counts as reached.
        const site goal = ground.site_of(party.goal);
        footing end = made.points.back().where;
        const bool is_near = rough_length(goal - end.at) <= 3 * number{shown.radius};
        if (is_near) ground.move(end, goal);
        made.is_partial = !(is_near && (path_ || end.at == goal)) &&
                          !(path_ && ground.price_line(end, {goal, end.height, 0, 0, end.sheet}, 0) >= 0);
        made.found_on = revision_;
        made.shortfall = length(goal - made.points.back().where.at);
        made.radius = shown.radius, made.revision = revision_, made.rules = crowd.agents[slot].rules,
        made.group = is_current ? shown.group : no_node;
        made.is_broken = false;
        const std::optional<footing> spot = spot_at_end(crowd, ground, slot, index);
        party.routes[party.route_count++ % party.routes.size()] = crowd.routes.take();
        adopt(crowd, ground, slot, index, 0, spot);
        crowd.agents[slot].has_old_route = !is_current;
    }

    /// An agent joins a route of its group that passes near it, if the next waypoint there is in sight.
    template <class Ground>
    bool join(crowd_state& crowd, const Ground& ground, node_id slot, std::size_t& budget) {
        const agent& own = crowd.agents[slot];
        const body& shown = crowd.bodies[slot];
        const group& party = crowd.groups[shown.group];
        const number width = smaller<number>(own.room, shown.radius) * 31 / 32;
        for (node_id age = 1; age <= smaller<std::size_t>(party.route_count, party.routes.size()); ++age) {
            const node_id index = party.routes[(party.route_count - age) % party.routes.size()];
            const route& way = crowd.routes[index];
            if (way.users == 0 || way.group != shown.group || way.is_broken || way.revision != revision_ ||
                way.rules != own.rules || way.radius < shown.radius || way.radius > shown.radius + shown.radius / 2)
                continue;
            // A route that stops short says nothing about a map that has changed since.
            if (way.is_partial && way.found_on != revision_) continue;
            node_id nearest = 0;
            number least = length(way.points[0].where.at - shown.at);
            for (node_id i = 1; i < way.points.size(); ++i) {
                const number away =
                    length(nearest_on(way.points[i - 1].where.at, way.points[i].where.at, shown.at) - shown.at);
                if (away <= least && way.points[i].link_cost < 0) least = away, nearest = i;
            }
            draw_work(budget, 1 + way.points.size() / 4);
            const number left = way.points[nearest].rest + length(way.points[nearest].where.at - shown.at);
            if (least > larger(left / 6, 12 * number{shown.radius}) &&
                !(way.points[nearest].rest == 0 && !ground.is_uneven()))
                continue;
            draw_work(budget, 8);
            if (ground.price_line(own.ground, way.points[nearest].where, width) >= 0)
                return adopt(crowd, ground, slot, index, nearest, spot_at_end(crowd, ground, slot, index)), true;
            // It may go back to the start of a route, but only if it has not set out yet.
            const bool may_go_back =
                nearest == 1 && own.state == agent_state::waiting &&
                length(way.points[0].where.at - shown.at) <= larger(left / 6, 12 * number{shown.radius});
            if (may_go_back && ground.price_line(own.ground, way.points[0].where, width) >= 0)
                return adopt(crowd, ground, slot, index, 0, spot_at_end(crowd, ground, slot, index)), true;
        }
        return false;
    }

    /// Returns an agent's place in its formation. Where that is behind a wall, it goes as far towards it as it can.
    static std::optional<footing> spot_at_end(const crowd_state& crowd, const auto& ground, node_id slot,
                                              node_id index) {
        const footing& end = crowd.routes[index].points.back().where;
        const number radius = crowd.bodies[slot].radius;
        for (offset rest = crowd.agents[slot].formation - site{}; rest != offset{};
             rest = share_of(rest, rough_length(rest) > radius ? 192 : 0)) {
            footing spot = end;
            ground.move(spot, end.at + rest);
            if (spot.at == end.at + rest && fits(ground, spot, radius)) return spot;
        }
        return std::nullopt;
    }

    /// It needs no memory.
    template <class Ground>
    void adopt(crowd_state& crowd, const Ground& ground, node_id slot, node_id index, node_id next,
               const std::optional<footing>& spot) {
        agent& own = crowd.agents[slot];
        const bool is_fresh_start =
            own.state != agent_state::moving || own.has_old_route || crowd.routes[own.route].is_broken;
        ++crowd.routes[index].users;
        crowd.leave_route(own);
        own.route = index;
        own.has_old_route = false;
        // One that could get no nearer than before stays at rest. It keeps the route, for the others to learn that
        // from.
        if (const route& way = crowd.routes[index]; own.state == agent_state::unable && way.is_partial &&
                                                    way.shortfall + crowd.bodies[slot].radius > own.shortfall) {
            own.revision = way.found_on;
            return;
        }
        if (own.state != agent_state::moving) own.stalled = 0;
        crowd.set_state(slot, agent_state::moving);
        own.is_returning = false;
        own.has_spot = spot.has_value();
        if (spot) own.spot = *spot;
        route_follower<Ground>{crowd, ground, own, crowd.bodies[slot], crowd.errands[slot], 0}.aim_at(next);
        // Unless it has been carried far off, it makes no progress until it is nearer than on its old route.
        const number left = length(own.target - own.ground.at) + own.rest;
        const number setback = larger(16 * number{crowd.bodies[slot].radius}, travelled(own.pace, 4 * second));
        if (is_fresh_start || (!own.has_spot && left > own.least_left + setback)) own.least_left = left;
    }

    static bool fits(const auto& ground, const footing& at, number radius) {
        return ground.price_line(at, at, radius - radius / 32) >= 0;
    }

    /// The routes take turns. Their agents learn of a broken one in their next step.
    template <class Grounds>
    void check_routes(crowd_state& crowd, Grounds& grounds, std::size_t& budget) {
        if (checked_revision_ != revision_) checked_revision_ = revision_, unchecked_ = crowd.routes.size();
        const auto next = [&] { return (next_route_ + 1) % crowd.routes.size(); };
        for (; unchecked_ > 0 && budget > 0; --unchecked_, next_route_ = next()) {
            route& way = crowd.routes[next()];
            if (way.users == 0 || way.is_broken || way.revision == revision_) continue;
            const auto& ground = grounds(way.rules);
            draw_work(budget, 8 * way.points.size());
            for (waypoint& each : way.points)
                way.is_broken = !ground.refresh(each.where, way.revision) || way.is_broken;
            for (std::size_t i = 1; i < way.points.size() && !way.is_broken; ++i) {
                const footing& from = way.points[i - 1].where;
                const footing& to = way.points[i].where;
                // The pieces at an end or a link may be nearer to a wall than the radius.
                const number width =
                    fits(ground, from, way.radius) && fits(ground, to, way.radius) ? way.radius - way.radius / 16 : 0;
                way.is_broken = way.points[i].link_cost >= 0 ? !ground.has_link(from, to, way.radius)
                                                             : ground.price_line(from, to, width) < 0;
            }
            draw_work(budget, static_cast<std::size_t>(smaller<number>(way.points[0].rest / (4 * way.radius), 4096)));
            way.revision = revision_;
        }
    }

    request_queue<Map> queue_;
    path_for<Map> path_;
    vector<node_id> line_;
    vector<node_id> unsorted_;
    std::uint64_t revision_ = 0;
    std::uint64_t checked_revision_ = 0;
    std::uint64_t retried_revision_ = 0;
    number since_retry_ = 0;
    node_id unchecked_ = 0;
    node_id next_route_ = 0;
    std::size_t searches_ = 0;
    bool has_gaps_ = false;
};

}  // namespace lodestar::detail::crowds
