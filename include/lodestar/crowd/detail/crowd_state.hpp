// What a crowd keeps about its agents, apart from the map and the searches.
#pragma once

#include <lodestar/crowd/agent.hpp>
#include <lodestar/crowd/detail/neighbor_grid.hpp>
#include <lodestar/crowd/detail/route.hpp>
#include <lodestar/engine/request_queue.hpp>

#include <cstdint>

namespace lodestar::detail::crowds {

/// Agents move on many threads, and leave anything that they share to be changed afterwards.
enum class errand : std::uint8_t { none, find_route, start_over, arrive, give_up };

struct agent {
    footing ground{};
    site target{};  ///< The waypoint that it is making for; or, with nowhere to go, the place that it returns to.
    std::int32_t speed = 0;
    std::int32_t pace = 0;  ///< Its speed, or that of the slowest in its formation.
    number acceleration = 0;
    number clear_for = 0;       ///< It can go this far before a wall could matter.
    number room = 0;            ///< The distance to the nearest wall, up to its radius.
    number look_after = 0;      ///< It looks along its route again once it has gone this far.
    number rest = 0;            ///< The length of its way from `target` on.
    number least_left = 0;      ///< The least that it has had left to go.
    std::int32_t stalled = 0;   ///< The time since that last fell, or that it has been on a link.
    std::int32_t calm = 0;      ///< The time since it was last pushed, or last looked along its route.
    std::int32_t claiming = 0;  ///< It claims the right of way for this much longer.
    std::uint32_t bearing =
        0;  ///< Which of the four quarters its goal lay in. Those that go one way thus rank together.
    std::int32_t look_ahead_in = 0;  ///< The time until it next works out its `outlook`.
    crowds::outlook outlook{};
    std::int32_t straying = 0;  ///< The time that it has spent on going back to its place.
    node_id route = no_node;
    node_id next = 0;  ///< The number of `target` on the route. One past the end is its own `spot`.
    node_id rules = 0;
    std::int8_t priority = 0;
    agent_state state = agent_state::absent;
    bool holds_ground = false;
    bool is_driven = false;
    bool has_default_acceleration = false;
    bool is_in_formation = false;
    bool has_spot = false;
    bool has_old_route = false;   ///< Whether its route leads to where its goal was a moment ago.
    bool has_old_search = false;  ///< The same for its search.
    bool is_asking = false;       ///< Whether it is in line for a route.
    bool wants_route = false;     ///< Whether it wants a new one while it goes on along the old.
    bool is_returning = false;
    bool is_adrift = false;  ///< It has no place to return to until it has been left alone for a second.
    bool is_buried = false;  ///< Whether the map has no ground left for it.

    site driven_wish{};    ///< On a link, its velocity.
    site formation{};      ///< The offset of its own place from the goal.
    site arrived_at{};     ///< Where it last came to rest.
    footing spot{};        ///< That place.
    footing landing{};     ///< Where it will come off the link that it is on.
    number shortfall = 0;  ///< That of the route on which it was last found unable.
    request_handle request{};
    std::uint64_t revision = 0;  ///< The map's, when it was last found unable.
    std::uint64_t serial = 0;

    /// Returns the time that it would take to stop from its speed. Its stopping point is that far ahead.
    number glide() const { return smaller(number{speed} * second / acceleration, 64 * second); }

    bool is_going() const { return state == agent_state::moving || state == agent_state::on_link; }
};

struct crowd_state {
    pool<agent> agents;
    buffer<body> bodies;     ///< By the agent's slot.
    buffer<errand> errands;  ///< The same.
    neighbor_grid neighbors;
    pool<route> routes;
    pool<group> groups;
    vector<price_list> rules;

    static number area_of(const body& own) { return number{own.radius} * own.radius / 256; }

    void put(node_id slot, const footing& at) {
        agent& own = agents[slot];
        own.ground = at;
        own.target = bodies[slot].at = at.at;
        own.clear_for = own.room = 0;
        own.is_buried = bodies[slot].is_landing = false;
        bodies[slot].height = static_cast<std::int32_t>(at.height);
        if (own.state == agent_state::on_link) own.state = agent_state::moving;
    }

    /// Starts to load what moving an agent will read.
    void expect(node_id slot) const {
        const auto* const bytes = reinterpret_cast<const char*>(&agents[slot]);
        prefetch(bytes, 0), prefetch(bytes, 64), prefetch(bodies.data(), slot);
    }

    std::size_t memory_bytes() const {
        std::size_t bytes = agents.memory_bytes() + bytes_of(bodies) + neighbors.memory_bytes() + routes.memory_bytes();
        for (node_id index = 0; index < routes.size(); ++index) bytes += bytes_of(routes[index].points);
        return bytes + groups.memory_bytes() + bytes_of(rules) + bytes_of(errands);
    }

    void leave_route(agent& own) {
        if (own.route != no_node && --routes[own.route].users == 0) routes.give_back(own.route);
        own.route = no_node;
    }

    /// Keeps its group's count of those that are at rest.
    void set_state(node_id slot, agent_state state) {
        const auto rests = [](agent_state each) {
            return number{each == agent_state::arrived || each == agent_state::unable};
        };
        if (const node_id index = bodies[slot].group; index != no_node)
            groups[index].resting_area += (rests(state) - rests(agents[slot].state)) * area_of(bodies[slot]);
        agents[slot].state = state;
        bodies[slot].is_unable = state == agent_state::unable;
    }
};

}  // namespace lodestar::detail::crowds
