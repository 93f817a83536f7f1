// Adds and removes a crowd's agents, and keeps the groups that they are in.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/crowd/detail/crowd_state.hpp>
#include <lodestar/navmesh/detail/building/serials.hpp>
#include <lodestar/navmesh/detail/geometry/frame.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>

namespace lodestar::detail::crowds {

inline error options_error(const agent_options& options, const exact::frame& lattice) {
    const auto is_positive = [](double value) { return cost_error(value) == errc::none && value > 0; };
    if (!is_positive(options.radius) || lattice.units(options.radius) < least_radius) return errc::bad_radius;
    if (!is_positive(options.height.value_or(1))) return errc::bad_radius;
    if (cost_error(options.speed) != errc::none || !is_positive(options.acceleration.value_or(1)))
        return errc::bad_motion;
    if (options.priority < -100 || options.priority > 100) return errc::bad_priority;
    return options.prices.error();
}

inline std::int32_t bounded(number value, number least) {
    return static_cast<std::int32_t>(larger(least, smaller(value, most_length)));
}
inline std::int32_t speed_of(double speed, const exact::frame& lattice) {
    return bounded(lattice.units(speed) / (second / beat), 0);
}

inline site velocity_of(point velocity, const exact::frame& lattice) {
    offset own{lattice.units(velocity.x) / (second / beat), lattice.units(velocity.y) / (second / beat)};
    while (rough_length(own) > most_length) own = {own.x / 2, own.y / 2};
    return site{} + own;
}

class roster {
public:
    std::size_t size() const { return count_; }

    node_id add(crowd_state& crowd, const agent_options& options, const footing& at, const exact::frame& lattice) {
        const auto rules = static_cast<node_id>(
            first_where(crowd.rules, [&](const price_list& each) { return each == options.prices; }));
        if (rules == crowd.rules.size()) crowd.rules.push_back(options.prices);
        const node_id slot = crowd.agents.next_free();
        const body absent;
        crowd.errands.resize(crowd.agents.size());
        crowd.bodies.resize(crowd.agents.size(), &absent);
        agent& own = crowd.agents[crowd.agents.take()];
        const std::int32_t speed = speed_of(options.speed, lattice);
        const std::int32_t radius = bounded(lattice.units(options.radius), least_radius);
        const number stature =
            options.height ? smaller(lattice.units(*options.height), number{1} << 40) * 16 / radius : 48;
        own = {.acceleration = larger<number>(
                   1, smaller(lattice.units(options.acceleration.value_or(0)) / (second / beat), 16 * most_length)),
               .rules = rules,
               .priority = static_cast<std::int8_t>(options.priority),
               .state = agent_state::arrived,
               .holds_ground = options.holds_ground,
               .has_default_acceleration = !options.acceleration,
               .is_asking = own.is_asking,
               .serial = serials_.next(exact::hash_with(0, at.at - site{}))};
        set_speed(own, speed);
        crowd.bodies[slot] = {.radius = radius,
                              .agent = slot,
                              .stature = static_cast<std::uint16_t>(smaller<number>(stature, 0xFFFF)),
                              .is_fixed = options.holds_ground};
        crowd.put(slot, at);
        ++count_;
        return slot;
    }

    /// A default acceleration rises with the speed, but does not fall, so that an agent that is slowed can still brake.
    void set_speed(agent& own, std::int32_t speed) {
        if (own.has_default_acceleration && speed > 0) own.acceleration = larger(own.acceleration, 3 * number{speed});
        own.pace = own.speed = speed;
        has_stale_paces_ |= own.is_in_formation;
    }

    /// `place` is its offset from the goal, if it is in a formation.
    void set_formation(agent& own, bool is_in_formation, site place) {
        has_stale_paces_ |= own.is_in_formation || is_in_formation;
        own.is_in_formation = is_in_formation;
        own.formation = place;
        own.pace = own.speed;
    }

    /// Has each formation go at the speed of its slowest member that can move at all.
    void renew_paces(crowd_state& crowd) {
        if (!std::exchange(has_stale_paces_, false)) return;
        const auto each_member = [&](auto visit) {
            for (node_id slot = 0; slot < crowd.agents.size(); ++slot) {
                if (agent& own = crowd.agents[slot]; own.is_in_formation && own.speed > 0)
                    visit(own, crowd.groups[crowd.bodies[slot].group].pace);
            }
        };
        each_member([](const agent& own, std::int32_t& pace) { pace = own.speed; });
        each_member([](const agent& own, std::int32_t& pace) { pace = smaller(pace, own.speed); });
        each_member([](agent& own, std::int32_t pace) { own.pace = pace; });
    }

    /// It must be in no group.
    void remove(crowd_state& crowd, node_id slot) {
        crowd.leave_route(crowd.agents[slot]);
        crowd.agents[slot].serial = 0;
        crowd.agents[slot].state = agent_state::absent;
        crowd.bodies[slot] = {};
        crowd.errands[slot] = errand::none;
        crowd.agents.give_back(slot);
        --count_;
    }

    node_id group_for(crowd_state& crowd, const mesh_point& goal) {
        const auto [known, is_new] = groups_.emplace(key_of(goal), crowd.groups.next_free());
        if (is_new) crowd.groups[crowd.groups.take()] = {goal};
        return known->second;
    }

    void move_to_group(crowd_state& crowd, node_id slot, node_id party) {
        const agent_state state = crowd.agents[slot].state;
        crowd.set_state(slot, agent_state::waiting);
        if (party != no_node) ++crowd.groups[party].members;
        if (const node_id old = std::exchange(crowd.bodies[slot].group, party);
            old != no_node && --crowd.groups[old].members == 0) {
            groups_.erase(key_of(crowd.groups[old].goal));
            crowd.groups.give_back(old);
        }
        crowd.set_state(slot, state);
    }

    /// A map that is assigned another may have another lattice. Positions are left to be placed again.
    static void rescale(crowd_state& crowd, const exact::frame& from, const exact::frame& to) {
        const auto converted = [&](number value) { return to.units(from.measure(value)); };
        for (node_id slot = 0; slot < crowd.agents.size(); ++slot) {
            agent& own = crowd.agents[slot];
            own.speed = bounded(converted(own.speed), 0), own.pace = bounded(converted(own.pace), 0);
            own.acceleration = larger<number>(1, smaller(converted(own.acceleration), 16 * most_length));
            own.formation = site{} + offset{converted(own.formation.x), converted(own.formation.y)};
            if (own.serial == 0) continue;
            if (!own.is_driven) crowd.set_state(slot, agent_state::waiting);
            crowd.bodies[slot].radius = bounded(converted(crowd.bodies[slot].radius), least_radius);
            crowd.bodies[slot].velocity = {};
        }
        for (node_id index = 0; index < crowd.routes.size(); ++index) crowd.routes[index].is_broken = true;
    }

private:
    using key = std::array<double, 4>;

    static key key_of(const mesh_point& goal) { return {goal.x, goal.y, goal.z, goal.has_z ? 1.0 : 0.0}; }

    std::map<key, node_id, std::less<>, LODESTAR_ALLOCATOR<std::pair<const key, node_id>>> groups_;
    std::size_t count_ = 0;
    serial_source serials_;
    bool has_stale_paces_ = false;
};

}  // namespace lodestar::detail::crowds
