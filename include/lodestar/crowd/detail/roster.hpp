// Adds and removes a crowd's agents, and keeps the groups that they are in.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/crowd/detail/crowd_state.hpp>
#include <lodestar/navmesh/detail/geometry/frame.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>

namespace lodestar::detail::crowds {

inline error options_error(const agent_options& options) {
    const auto is_positive = [](double value) { return cost_error(value) == errc::none && value > 0; };
    if (!is_positive(options.radius)) return errc::bad_radius;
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
        const std::int32_t radius = bounded(lattice.units(options.radius), 256);
        // An agent with no speed yet may be given one.
        const number acceleration = options.acceleration ? lattice.units(*options.acceleration) / (second / beat)
                                                         : 3 * number{speed > 0 ? speed : radius / 8};
        own = {.speed = speed,
               .pace = speed,
               .acceleration = larger<number>(1, smaller(acceleration, 16 * most_length)),
               .rules = rules,
               .priority = static_cast<std::int8_t>(options.priority),
               .state = agent_state::arrived,
               .holds_ground = options.holds_ground,
               .is_asking = own.is_asking,
               .serial = ++last_serial_};
        crowd.bodies[slot] = {.radius = radius, .agent = slot, .is_fixed = options.holds_ground};
        crowd.put(slot, at);
        ++count_;
        return slot;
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
            crowd.bodies[slot].radius = bounded(converted(crowd.bodies[slot].radius), 256);
            crowd.bodies[slot].velocity = {};
        }
        for (node_id index = 0; index < crowd.routes.size(); ++index) crowd.routes[index].is_broken = true;
    }

private:
    using key = std::array<double, 4>;

    static key key_of(const mesh_point& goal) { return {goal.x, goal.y, goal.z, goal.has_z ? 1.0 : 0.0}; }

    std::map<key, node_id, std::less<>, LODESTAR_ALLOCATOR<std::pair<const key, node_id>>> groups_;
    std::size_t count_ = 0;
    std::uint64_t last_serial_ = 0;
};

}  // namespace lodestar::detail::crowds
