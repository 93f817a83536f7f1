// Checks each kind of goal and limit, movement ranges, and the choice between an old route and a new one.
#pragma once

#include "turn_checks.hpp"

namespace test {

template <class Twin>
class path_checks : public turn_checks<Twin> {
    using base = turn_checks<Twin>;

protected:
    using base::twin_, base::roll_, base::unit_, base::costs_, base::arcs_, base::count, base::index, base::some,
        base::nodes, base::indices, base::open_only, base::least_over_body, base::range_to, base::derive,
        base::require_cost;
    using typename base::world, typename base::node, typename base::path_type;

public:
    using base::base;

protected:
    /// Whole and in slices, kept and one-shot.
    void one_goal(ls::pathfinder<world>& finder) {
        const int from = roll_.below(count());
        const std::vector<double> best = distances(arcs_, open_only({from}));
        for (const int to : some(3)) {
            const path_type whole = finder.find(twin_.node(from), twin_.node(to), unit_);
            require_shortest(whole, arcs_, index(), from, to, at(best, to));
            require_cost(ls::find_path(twin_.map, twin_.node(from), twin_.node(to), unit_), at(best, to));
            if (!ls::detail::has_rules(unit_)) REQUIRE(finder.find(twin_.node(from), twin_.node(to)) == whole);

            path_type path;
            finder.start(twin_.node(from), twin_.node(to), unit_);
            while (finder.advance(1 + static_cast<std::size_t>(roll_.below(30))) == ls::status::in_progress) {
                REQUIRE(finder.take(path) == ls::status::in_progress);
                REQUIRE(require_walkable(path, arcs_, index()).front() == from);
            }
            finder.take(path);
            REQUIRE(path == whole);
        }
    }

    void other_goals(ls::pathfinder<world>& finder) {
        const std::vector<int> starts = some(1 + roll_.below(3));
        const std::vector<double> best = distances(arcs_, open_only(starts));
        const auto require_goal = [&](const auto& goal, auto is_goal) {
            double shortest = no_way;
            for (int i = 0; i < count(); ++i) shortest = is_goal(i) ? std::min(shortest, at(best, i)) : shortest;
            const path_type path = finder.find(ls::any_of(nodes(starts)), goal, unit_);
            require_cost(path, shortest);
            if (path)
                REQUIRE(
                    (is_goal(twin_.index(path.back())) && std::ranges::count(starts, twin_.index(path.front())) > 0));
        };
        const std::vector<int> goals = some(roll_.percent(20) ? 20 : 1 + roll_.below(3));
        require_goal(ls::any_of(nodes(goals)), [&](int i) { return std::ranges::count(goals, i) > 0; });
        require_goal(ls::where([&](const node& each) { return twin_.index(each) % 37 == 9; }),
                     [](int i) { return i % 37 == 9; });
        if constexpr (ls::tile_graph<world>) {
            const double radius = roll_.below(9) / 2.0;
            require_goal(ls::within(twin_.node(goals[0]), radius),
                         [&](int i) { return range_to(i, goals[0]) <= radius; });
        }
    }

    void limits(ls::pathfinder<world>& finder) {
        const std::vector<int> ends = some(2);
        const double shortest = at(distances(arcs_, open_only({ends[0]})), ends[1]);
        if (shortest == no_way || shortest < 1) return;
        auto options = unit_;
        const auto find = [&] { return finder.find(twin_.node(ends[0]), twin_.node(ends[1]), options); };
        options.max_cost = find().cost();
        require_cost(find(), shortest);
        *options.max_cost -= 1;
        REQUIRE(find().status() == ls::status::cost_limit);
        options.max_cost.reset();
        find();
        options.max_work = finder.stats().work;
        require_cost(find(), shortest);
        *options.max_work -= 1;
        REQUIRE(find().status() == ls::status::work_limit);
    }

    /// Of the reachable nodes that the world's own estimate puts nearest, the cheapest.
    void closest(ls::pathfinder<world>& finder) {
        const std::vector<int> ends = some(2);
        if (at(costs_, ends[0]) == 0) return;
        const std::vector<double> best = distances(arcs_, {ends[0]});
        auto options = unit_;
        options.closest = true;
        const path_type path = finder.find(twin_.node(ends[0]), twin_.node(ends[1]), options);
        if (at(best, ends[1]) != no_way) return require_cost(path, at(best, ends[1]));
        REQUIRE((path.status() == ls::status::partial && !path));
        const int last = require_walkable(path, arcs_, index()).back();
        REQUIRE(close(static_cast<double>(path.cost()), at(best, last)));
        if constexpr (ls::tile_graph<world>) {
            const auto rank = [&](int i) {
                const node goal = twin_.node(ends[1]);
                const int z = node::dimensions - 1;
                const int floors = twin_.separation(i, ends[1]) == no_way ? std::abs(twin_.node(i)[z] - goal[z]) : 0;
                const auto flight = [&](int part) {
                    return ls::detail::unobstructed_cost(twin_.map, twin_.node(part), goal);
                };
                return std::pair{std::pair{floors, least_over_body(i, flight)}, at(best, i)};
            };
            bool none_better = true;
            for (int i = 0; i < count(); ++i) {
                none_better &=
                    at(best, i) == no_way || rank(i) >= std::pair{rank(last).first, at(best, last) * (1 - 1e-5)};
            }
            REQUIRE(none_better);
        }
    }

    /// Every call ends at the cheapest of the nearest positions that can be reached, whatever the limit on cost.
    void snapped_goal(ls::pathfinder<world>& finder, ls::options_for<world> options, int from, int goal,
                      const ls::flow_field<world>& field, const path_type& plan) {
        const std::vector<double> best = distances(arcs_, {from});
        std::pair wanted{no_way, at(best, goal)};
        for (int i = 0; i < count() && at(costs_, goal) == 0; ++i) {
            if (at(best, i) != no_way && range_to(i, goal) <= options.snap_within)
                wanted = std::min(wanted, {range_to(i, goal), at(best, i)});
        }
        const double shortest = wanted.second;
        CAPTURE(from, goal, options.snap_within);
        const path_type whole = finder.find(twin_.node(from), twin_.node(goal), options);
        require_cost(whole, shortest);
        require_cost(plan, shortest);
        require_cost(field.path_from(twin_.node(from)), shortest);

        path_type sliced;
        finder.start(twin_.node(from), twin_.node(goal), options);
        while (finder.advance(7) == ls::status::in_progress) continue;
        finder.take(sliced);
        REQUIRE(sliced == whole);

        if (!whole || shortest < 1) return;
        for (const double limit : {whole.cost(), whole.cost() - 1}) {
            options.max_cost = limit;
            const double within_limit = limit == whole.cost() ? shortest : no_way;
            require_cost(finder.find(twin_.node(from), twin_.node(goal), options), within_limit);
            require_cost(ls::flow_field{twin_.map, twin_.node(goal), options}.path_from(twin_.node(from)),
                         within_limit);
        }
    }

    void range() {
        const int from = roll_.below(count());
        const std::vector<double> best = distances(arcs_, open_only({from}));
        const auto reach = static_cast<ls::length_t<world>>(roll_.below(12));
        const ls::movement_range range{twin_.map, twin_.node(from), reach, unit_};
        std::vector<int> expected;
        for (int i = 0; i < count(); ++i) {
            if (at(best, i) <= static_cast<double>(reach)) expected.push_back(i);
        }
        std::vector<int> listed;
        for (const node& each : range) listed.push_back(twin_.index(each));
        std::ranges::sort(listed);
        REQUIRE(listed == expected);
        for (const int to : some(4)) {
            const bool inside = std::ranges::binary_search(expected, to);
            REQUIRE(range.contains(twin_.node(to)) == inside);
            require_shortest(range.path_to(twin_.node(to)), arcs_, index(), from, to, inside ? at(best, to) : no_way);
        }
    }

    /// A unit keeps its route, at its true cost, exactly when that is not too much more expensive than the shortest.
    void kept_route() {
        const std::vector<int> ends = some(2);
        const double share = roll_.below(4) / 8.0;
        ls::replanner planner{twin_.map, twin_.node(ends[1]), unit_};
        planner.keep_route_within(share);
        path_type route;
        planner.plan(twin_.node(ends[0]), route);
        for (int round = 0; round < 4 && route.size() > 1; ++round) {
            for (int edits = roll_.below(8); edits > 0; --edits) twin_.edit(roll_);
            derive();
            std::vector<int> rest = indices(route);
            rest.erase(rest.begin());
            const double old = open_only(rest) == rest ? walk(arcs_, rest) : no_way;
            const double best = at(distances(arcs_, open_only({rest[0]})), ends[1]);
            path_type chosen = route;
            const path_type fresh = ls::find_path(twin_.map, route[1], route.back(), unit_);
            const bool switched = ls::choose_route(twin_.map, chosen, 1, fresh, share, unit_).switched;
            planner.plan(twin_.node(rest[0]), route);
            if (old == no_way || !close(best, old * (1 - share)))
                REQUIRE(switched == (old == no_way || best < old * (1 - share)));
            for (const path_type* each : {&chosen, &route}) {
                require_cost(*each, switched ? best : old);
                REQUIRE((switched || indices(*each) == rest));
                REQUIRE(each->is_shortest() == (*each && each->cost() == fresh.cost()));
            }
        }
    }
};

}  // namespace test
