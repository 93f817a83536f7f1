// Keeps, of all the places that a search gets to, the one that is nearest to a goal which it cannot get to.
#pragma once

#include <lodestar/navmesh/detail/plan/spots.hpp>
#include <lodestar/navmesh/detail/searching/clearance.hpp>

namespace lodestar::detail::exact {

struct nearest_reach {
    vector<position> goals;
    wide least{0};  ///< It is the squared distance from `best` to `goals[goal]`.
    body_spot best{{}, no_node, 0};
    std::size_t goal = 0;

    void forget() { least = product(number{1} << 62, number{1} << 62), best.face = no_node; }

    wide distance(const floor_plan& plan, std::size_t to, node_id face, site at) const {
        const wide flat = goals[to].squared_distance(at);
        if (!goals[to].height || least < flat) return flat;
        return flat + goals[to].squared_rise(plan.heights().locate(plan.faces().face(face).sheet, at).height);
    }

    /// Takes a place that is known to be in reach, if it is the nearest so far.
    void offer(const floor_plan& plan, body_spot reached) {
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (const wide away = distance(plan, i, reached.face, reached.at); away < least)
                least = away, best = reached, goal = i;
        }
    }

    /// Calls `visit(site)` for each goal's nearest site in a face, if that would be the nearest so far.
    template <class Visit>
    void each_candidate(const floor_plan& plan, node_id face, Visit visit) const {
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const site nearest = goals[i].nearest_in(plan.faces().face(face));
            if (!(goals[i].squared_distance(nearest) < least)) continue;
            const site inside = plan.faces().settled_in(face, nearest, true);
            if (distance(plan, i, face, inside) < least) visit(inside);
        }
    }
};

}  // namespace lodestar::detail::exact
