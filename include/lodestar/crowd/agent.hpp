// What callers say about a crowd and its agents, and what they are told.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/handle.hpp>
#include <lodestar/navmesh/mesh_point.hpp>
#include <lodestar/search/prices.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar {

/// Lengths are in the map's units, and times in seconds. Name the members in this order.
struct agent_options {
    /// A position in a wall moves to the nearest ground.
    mesh_point position{};

    double radius = 0.5;
    double speed = 3;

    /// By default the agent gets to its speed in a third of a second.
    std::optional<double> acceleration{};

    /// It runs from -100 to 100. An agent gives way to those with a higher one, and their paths are searched first.
    int priority = 0;

    /// If this is true, the agent does not step aside while it has nowhere to go.
    bool holds_ground = false;

    /// These replace the cost of ground by kind. A kind priced `wall` is a wall to this agent.
    price_list prices{};

    /// Agents pass over each other when the lower is less tall than the gap between them. By default it is three radii.
    std::optional<double> height{};
};

enum class agent_state : std::uint8_t {
    absent,   ///< The handle is stale.
    waiting,  ///< Its path has not been found yet.
    moving,   ///< It is walking to its goal, or is being driven.
    on_link,  ///< It has left the ground by a link.
    arrived,  ///< It is at its goal, or among the others that were sent there, or has no goal.
    unable,   ///< It has got as near as it can to a goal that it cannot reach.
};

/// Returns the enumerator's name.
constexpr const char* to_string(agent_state value) {
    switch (value) {
    case agent_state::absent: return "absent";
    case agent_state::waiting: return "waiting";
    case agent_state::moving: return "moving";
    case agent_state::on_link: return "on_link";
    case agent_state::arrived: return "arrived";
    case agent_state::unable: return "unable";
    }
    return "unknown";
}

using agent_handle = handle<struct crowd_agent>;

struct crowd_options {
    /// Each step, or each piece of a long one, spends at most about this much on paths, in the units of `advance`.
    std::size_t work_per_step = 20'000;

    /// `step(seconds, run)` shares the agents among this many jobs.
    std::size_t workers = 1;
};

struct group_options {
    /// Each agent goes to where it would stand if the group were moved to the goal whole, at the speed of the slowest.
    bool keep_shape = false;
};

/// A crowd holds at most this many agents.
inline constexpr std::size_t max_agents = 4'000'000;

}  // namespace lodestar
