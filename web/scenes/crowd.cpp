// The crowd scene's WebAssembly half: two teams of agents on a grid.
#include "bridge.hpp"

#include <lodestar/crowd.hpp>

#include <array>
#include <optional>

namespace {

struct crowd_scene {
    explicit crowd_scene(int side) : map{side, side} {}

    ls::grid map;
    ls::crowd<ls::grid> crowd{map};
    std::array<std::vector<ls::agent_handle>, 2> teams;
};

std::optional<crowd_scene> plaza;

/// The library has the centres of cells on whole numbers.
constexpr ls::point half_cell{0.5, 0.5};

}  // namespace

SCENE_EXPORT void crowd_open(int side) { plaza.emplace(side); }
SCENE_EXPORT void crowd_set_wall(int x, int y, bool is_wall) { plaza->map.set_blocked({x, y}, is_wall); }

SCENE_EXPORT const char* crowd_add(std::size_t team, double x, double y, double radius, double speed) {
    const auto agent = plaza->crowd.add({.position = ls::point{x, y} - half_cell, .radius = radius, .speed = speed});
    if (agent) plaza->teams[team].push_back(agent);
    return message_of(agent.error());
}

SCENE_EXPORT const char* crowd_send(std::size_t team, double x, double y) {
    return message_of(plaza->crowd.send(plaza->teams[team], ls::point{x, y} - half_cell));
}

SCENE_EXPORT const char* crowd_step(double seconds) { return message_of(plaza->crowd.step(seconds)); }

/// Each row has an agent's team, position, velocity and `agent_state`.
SCENE_EXPORT const double* crowd_agents() {
    table agents;
    for (std::size_t team = 0; team < plaza->teams.size(); ++team) {
        for (const ls::agent_handle agent : plaza->teams[team]) {
            const ls::point at = plaza->crowd.position(agent) + half_cell;
            const ls::point velocity = plaza->crowd.velocity(agent);
            agents.add({static_cast<double>(team), at.x, at.y, velocity.x, velocity.y,
                        static_cast<double>(plaza->crowd.state(agent))});
        }
    }
    return agents.data();
}
