// Places the starts and goals of a query on a mesh, and says how far each goal may move.
#pragma once

#include <lodestar/navmesh/detail/searching/linked_parts.hpp>
#include <lodestar/navmesh/detail/searching/search_state.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// A task is a query in the lattice units of one mesh.
struct mesh_task {
    mesh_task(const floor_plan& whole, const mesh_query& query)
        : plan(whole), asked(query), options(query.options), ground(plan, options.prices),
          radius(radius_of(plan.frame(), options.radius)), snap(reach_of(plan.frame(), options.snap_within)),
          cost_limit(options.max_cost ? plan.frame().units(*options.max_cost) + ground_tolerance : unreached<number>) {}

    const floor_plan& plan;
    const mesh_query& asked;
    const mesh_options& options;
    unit_ground ground;
    number radius;
    number snap;
    number cost_limit;
};

class query_ends {
public:
    placed_ends starts;
    placed_ends goals;
    bool is_partial = false;  ///< Whether the goals only stand in for one that is out of reach.

    verdict place_starts(const mesh_task& now, clearance& walls, number radius) {
        starts.clear();
        error fault = errc::empty_set;
        for (node_id i = 0; i < now.asked.starts.size(); ++i) {
            placed_end end{{}, i, false};
            fault = place_end(now.ground, finder_, now.asked.starts[i], now.snap, anywhere, end);
            if (fault) continue;
            each_side(now.ground, end, [&](const placed_end& side) { starts.add(now.ground, walls, side, radius); });
        }
        parts_.begin(now.ground, starts);
        if (!starts.ends.empty()) return {};
        return fault ? verdict{status::invalid_start, fault} : verdict{status::too_narrow, errc::too_narrow};
    }

    /// Goals that are cut off are left out. Those that a line may stop short of are listed in `state.nearest`.
    verdict place_goals(const mesh_task& now, search_state& state, number radius) {
        goals.clear(), state.nearest.goals.clear(), leeways_.clear();
        error fault = errc::empty_set;
        bool is_any_placed = false;
        const auto accepts = [&](node_id face) { return parts_.may_reach(now.ground, face); };
        for (node_id i = 0; i < now.asked.goals.size(); ++i) {
            const mesh_point& given = now.asked.goals[i];
            placed_end end{{}, i, false};
            fault = place_end(now.ground, finder_, given, now.snap, accepts, end);
            if (fault && fault != errc::off_mesh) continue;
            const number leeway = fault ? 0 : leeway_of(now, state.walls, end);
            if (now.options.closest || leeway > 0)
                state.nearest.goals.push_back(position::of(given, now.plan)), leeways_.push_back(leeway);
            if (fault) {
                is_any_placed |= now.snap > 0 && !place_end(now.ground, finder_, given, now.snap, anywhere, end);
                continue;
            }
            is_any_placed = true;
            each_side(now.ground, end, [&](const placed_end& side) {
                if (accepts(side.ground.face)) goals.add(now.ground, state.walls, side, radius);
            });
        }
        if (goals.ends.empty() && now.options.closest && state.nearest.goals.size() == 1)
            aim_at_nearest_ground(now, state, radius);
        return is_any_placed || (now.options.closest && !state.nearest.goals.empty())
                   ? verdict{}
                   : verdict{status::invalid_goal, fault};
    }

    /// Whether the nearest place in reach is near enough to count as its goal.
    bool counts_as_goal(const nearest_reach& nearest) const {
        const number leeway = leeways_[nearest.goal];
        return leeway > 0 && !(product(leeway, leeway) < nearest.least);
    }

    /// Adds a goal of the search's own choosing, which is where the whole disc fits.
    void add_stop(const mesh_task& now, clearance& walls, node_id face, site at, number radius) {
        walls.each_body(now.ground, face, at, radius, [&](body_spot body) { add_body(now, body, radius); });
    }

    void add_body(const mesh_task& now, body_spot body, number radius) {
        goals.bodies.push_back({body.at, body.face, radius});
        goals.ends.push_back({spot_finder::spot_in(now.plan, body.face, body.at), 0, true});
    }

    std::size_t memory_bytes() const { return finder_.memory_bytes() + parts_.memory_bytes() + bytes_of(leeways_); }

private:
    static bool anywhere(node_id /*face*/) { return true; }

    /// Only a goal that was off the mesh, or where the disc does not fit, may move.
    static number leeway_of(const mesh_task& now, clearance& walls, const placed_end& goal) {
        if (now.snap == 0) return 0;
        if (goal.is_moved) return now.snap + now.radius + ground_tolerance;
        const bool fits = now.radius == 0 || walls.room_at(now.ground, goal.ground.face, goal.ground.at(),
                                                           now.radius) >= now.radius - clearance_tolerance;
        return fits ? 0 : now.snap;
    }

    void aim_at_nearest_ground(const mesh_task& now, search_state& state, number radius) {
        const spot nearest = finder_.find_nearest(now.plan, state.nearest.goals[0], number{1} << 61, [&](node_id face) {
            return now.ground.price(face) != 0 && parts_.may_reach(now.ground, face);
        });
        if (nearest) add_stop(now, state.walls, nearest.face, nearest.at(), radius);
        // A disc is known to be as near as it can get only if it stands straight back from the nearest ground.
        const auto is_aside = [&](const body_spot& body) {
            return length(nearest.at() - body.at) > radius + ground_tolerance;
        };
        if (first_where(goals.bodies, is_aside) < goals.bodies.size()) goals.clear();
        is_partial = true;
    }

    spot_finder finder_;
    linked_parts parts_;
    buffer<number> leeways_;  // For each goal of `nearest_reach`, a line may end this far from it.
};

}  // namespace lodestar::detail::exact
