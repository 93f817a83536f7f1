// One property suite for every world: edits and every kind of query, against the independent Dijkstra.
// `suite/unit_model.hpp` says what a Twin is.
#pragma once

#include "suite/field_checks.hpp"

namespace test {

template <class Twin>
class world_suite : public field_checks<Twin> {
    using base = field_checks<Twin>;

protected:
    using base::twin_, base::roll_, base::unit_, base::costs_, base::arcs_, base::journalled, base::count, base::some,
        base::nodes, base::indices, base::open_only, base::blocked_if_any, base::derive, base::require_cost,
        base::one_goal, base::other_goals, base::limits, base::closest, base::snapped_goal, base::range, base::flow,
        base::sliced_field, base::kept_route, base::sliced_regions, base::blocking;
    using typename base::world, typename base::node, typename base::path_type;

public:
    using base::base;

    void run(int rounds) {
        ls::pathfinder finder{twin_.map};
        const std::vector<int> goals = some(1 + roll_.below(2));
        ls::flow_field field{twin_.map, ls::any_of(nodes(goals)), unit_};
        ls::replanner planner{twin_.map, ls::any_of(nodes(goals)), unit_};
        auto snapping = unit_;
        snapping.snap_within = ls::tile_graph<world> ? 0.5 * (1 + roll_.below(7)) : 0;
        const int click = blocked_if_any();
        ls::flow_field snapped_field{twin_.map, twin_.node(click), snapping};
        ls::replanner snapped_planner{twin_.map, twin_.node(click), snapping};
        std::vector<node> changed;
        path_type plan;
        int walker = roll_.below(count());
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            one_goal(finder);
            other_goals(finder);
            limits(finder);
            closest(finder);
            range();

            const std::vector<double> left = distances(reversed(arcs_), open_only(goals));
            if (round > 0) journalled ? field.update() : field.update(changed);
            flow(field, left);
            blocking(field, goals);
            journalled ? planner.plan(twin_.node(walker), plan) : planner.plan(twin_.node(walker), plan, changed);
            require_cost(plan, at(left, walker));
            walker = plan && roll_.percent(70) ? twin_.index(plan[std::min<std::size_t>(2, plan.size() - 1)])
                                               : roll_.below(count());

            if constexpr (ls::tile_graph<world>) {
                if (round > 0) journalled ? snapped_field.advance(3) : snapped_field.advance(3, changed);
                while (snapped_field.advance(5) == ls::status::in_progress) continue;
                const int from = roll_.below(count());
                path_type path;
                journalled ? snapped_planner.plan(twin_.node(from), path)
                           : snapped_planner.plan(twin_.node(from), path, changed);
                if (at(costs_, from) != 0) snapped_goal(finder, snapping, from, click, snapped_field, path);
            }

            changed.clear();
            for (int edits = roll_.below(4); edits > 0; --edits) {
                for (const node& each : twin_.edit(roll_)) changed.push_back(each);
            }
            derive();
            const bool intact =
                plan && at(costs_, twin_.index(plan.front())) != 0 && walk(arcs_, indices(plan)) != no_way;
            REQUIRE(ls::is_walkable(twin_.map, plan, 0, unit_) == intact);
        }
        sliced_field();
        kept_route();
        if constexpr (ls::indexed_graph<world>) sliced_regions();
    }
};

template <class Twin>
world_suite(Twin&, dice&) -> world_suite<Twin>;

template <class World>
concept is_flat = ls::tile_graph<World> && ls::node_t<World>::dimensions == 2;

/// Runs the suite on `seeds` worlds from `make(roll)`.
template <class Make>
void run_world_suite(int seeds, Make make) {
    for (int seed = 0; seed < (sanitized ? seeds / 4 : seeds); ++seed) {
        CAPTURE(seed);
        dice roll{seed};
        auto twin = make(roll);
        world_suite suite{twin, roll};
        suite.run(6);
        if constexpr (ls::has_revision<std::remove_cvref_t<decltype(twin.map)>>) {
            ls::pathfinder finder{twin.map};
            suite.run_with_edits(finder, 3);
        }
        if constexpr (is_flat<std::remove_cvref_t<decltype(twin.map)>>) {
            ls::pathfinder finder{twin.map};
            suite.run_with_turns(finder, sanitized ? 2 : 4);
        }
    }
}

}  // namespace test
