// What a search of a mesh is for, and what it keeps from slice to slice.
#pragma once

#include <lodestar/navmesh/detail/searching/best_turns.hpp>
#include <lodestar/navmesh/detail/searching/goal_faces.hpp>
#include <lodestar/navmesh/detail/searching/mesh_guide.hpp>
#include <lodestar/navmesh/detail/searching/nearest_reach.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

enum class search_purpose : std::uint8_t {
    finding,    ///< It looks for a way to a goal.
    exploring,  ///< It has no goals, and keeps its `nearest` place.
    measuring,  ///< It has no goals, and keeps the `distances` of all vertices.
};

struct search_rules {
    number radius = 0;
    number excess = 0;  ///< As for `mesh_guide`.
    number cost_limit = unreached<number>;
    bool ignores_prices = false;  ///< All ground that the unit may enter then costs the same.
    search_purpose purpose = search_purpose::finding;
};

struct search_state {
    search_loop<sights, plain_heap> loop;
    search_rules rules;
    buffer<body_spot> goals;
    buffer<turn> turns;
    buffer<cone> cones;
    best_turns best;
    goal_faces goal_list;
    mesh_guide guide;
    nearest_reach nearest;
    buffer<number> distances;  ///< One that is negative is not measured.
    number short_edge = 0;     ///< A border that costs less than this to walk along has only one gate.
    clearance walls;
    id_set around;

    std::size_t memory_bytes() const {
        return loop.memory_bytes() + bytes_of(goals) + bytes_of(turns) + bytes_of(cones) + best.memory_bytes() +
               goal_list.memory_bytes() + walls.memory_bytes() + around.memory_bytes();
    }
};

}  // namespace lodestar::detail::exact
