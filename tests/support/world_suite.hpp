// One property suite for every world: edits and every kind of query, against the independent Dijkstra.
//
// A Twin pairs a world with its model. It has `map`, `costs()` (0 for a wall), `node(i)`, `index(node)`,
// `arcs(costs)` (negative for a priced wall), `covered(i, size)` (-1 for a cell outside), `separation(i, j)` and
// `edit(roll)`, which returns the nodes it changed; and perhaps `set_kind(i, kind)`.
#pragma once

#include "turn_model.hpp"
#include "worlds.hpp"

#include <algorithm>
#include <functional>
#include <type_traits>

namespace test {

/// What each position costs a unit that pays for the most expensive of its cells.
template <class Twin>
std::vector<double> body_costs(const Twin& twin, const std::vector<double>& own, int size) {
    std::vector<double> costs = own;
    for (int i = 0; i < static_cast<int>(own.size()) && size > 1; ++i) {
        double& whole = at(costs, i);
        for (const int part : twin.covered(i, size)) {
            const double cost = part >= 0 && whole != 0 ? at(own, part) : 0;
            whole = cost == 0 ? 0 : std::max(std::abs(whole), std::abs(cost)) * (whole < 0 || cost < 0 ? -1 : 1);
        }
    }
    return costs;
}

template <class Twin>
network body_arcs(const Twin& twin, const std::vector<double>& costs, int size) {
    if constexpr (requires { twin.large_unit_arcs(costs, 2); }) {
        if (size > 1) return twin.large_unit_arcs(costs, size);
    }
    return twin.arcs(costs);
}

template <class Twin>
class world_suite {
    using world = std::remove_cvref_t<decltype(Twin::map)>;
    using node = ls::node_t<world>;
    using path_type = ls::path_for<world>;
    static constexpr bool has_kinds = requires(Twin & twin) { twin.set_kind(0, 1); };

public:
    world_suite(Twin& twin, dice& roll) : twin_(twin), roll_(roll), kinds_(twin.costs().size()) {
        if constexpr (has_kinds) {
            for (int i = 0; i < count(); ++i) twin.set_kind(i, at(kinds_, i) = roll.below(3));
        }
        choose_unit();
    }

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

    /// Ties keep the cost, and a turn cost is exact. After edits in mid-search a path is still truly priced.
    template <class Searcher>
    void run_with_turns(Searcher& finder, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            live_query asked = any_live_query();
            asked.options.shortest = true;
            const auto search = [&](path_type& path, int most_edits) {
                with_goal(asked,
                          [&](const auto& to) { return finder.start(twin_.node(asked.from), to, asked.options); });
                while (finder.advance(7) == ls::status::in_progress) edit(roll_.below(most_edits + 1));
                finder.take(path);
            };
            std::array<path_type, 3> paths;
            for (const ls::ties rule : {ls::ties::fewest_turns, ls::ties::straightest, ls::ties::any}) {
                asked.options.ties = rule;
                search(paths[static_cast<std::size_t>(rule)], 0);
                require_true_now(asked, paths[static_cast<std::size_t>(rule)]);
            }
            turn_model turns = flat_model();
            if (turns.places.empty()) continue;
            turns.each = 1;
            REQUIRE(turns.turns_along(indices(paths[2]), false) <= turns.turns_along(indices(paths[0]), false));

            asked.options.snap_within = 0;
            asked.options.turn_cost = turns.each = roll_.below(12) / 4.0;
            asked.options.turn_cost_per_degree = turns.per_degree = turns.each == 0 || roll_.percent(40) ? 1 / 30.0 : 0;
            if (roll_.percent(40)) asked.options.start_heading = node{-1, 1}, turns.first = turns.facing(-1, 1);
            if (roll_.percent(40)) asked.options.goal_heading = node{0, -1}, turns.last = turns.facing(0, -1);
            search(paths[0], journalled && round % 2 == 1 ? 2 : 0);
            derive();
            if (!paths[0].error()) require_turns_priced(asked, turns, paths[0]);
        }
    }

    const ls::options_for<world>& unit() const { return unit_; }

    /// This is called after each batch of edits in mid-search.
    std::function<void()> after_edits = [] {};

    /// Sliced searches of every kind with edits between the slices, and perhaps before `take`. The world must report
    /// its edits.
    template <class Searcher>
    void run_with_edits(Searcher& finder, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            const live_query asked = any_live_query();
            const int most_edits = 1 + roll_.below(4) * roll_.below(4);
            const auto budget = 1 + static_cast<std::size_t>(roll_.below(1 + roll_.below(30)));
            ls::status state = with_goal(
                asked, [&](const auto& to) { return finder.start(twin_.node(asked.from), to, asked.options); });
            path_type path;
            for (int slices = 0; state == ls::status::in_progress; ++slices) {
                REQUIRE(slices < 40 * count() + 100);
                edit(roll_.below(most_edits + 1));
                state = finder.advance(budget);
                if (state != ls::status::in_progress || !roll_.percent(5)) continue;
                derive();
                REQUIRE(finder.take(path) == ls::status::in_progress);
                if (!path.empty()) require_walkable(path, arcs_, index());
            }
            finder.take(path);
            require_true_now(asked, path);
            if (path.error()) continue;
            edit(most_edits);
            finder.take(path);
            require_true_now(asked, path);
        }
    }

    /// The same through a request queue, with some requests cancelled on the way.
    template <class Queue>
    void run_queue(Queue& queue, int requests) {
        derive();
        std::vector<std::pair<live_query, decltype(queue.ask(twin_.node(0), twin_.node(0)))>> open;
        path_type path;
        for (int frame = 0; requests > 0 || !open.empty(); ++frame) {
            REQUIRE(frame < 100'000);
            for (int more = std::min(requests, roll_.below(3)); more > 0; --more, --requests) {
                const live_query asked = any_live_query();
                open.emplace_back(asked, with_goal(asked, [&](const auto& to) {
                                      return queue.ask(twin_.node(asked.from), to, asked.options, roll_.below(3));
                                  }));
            }
            edit(roll_.below(3));
            queue.update(static_cast<std::size_t>(roll_.below(60)));
            std::erase_if(open, [&](const auto& each) {
                if (roll_.percent(1)) return !queue.cancel(each.second);
                const ls::status state = queue.status(each.second);
                REQUIRE(queue.take(each.second, path) == state);
                if (state != ls::status::in_progress) require_true_now(each.first, path);
                return state != ls::status::in_progress;
            });
            REQUIRE(queue.pending() == open.size());
        }
    }

private:
    struct live_query {
        int from;
        std::vector<int> goals;
        ls::options_for<world> options;
        bool is_test = false;  // whether the goals are given by `where`
    };

    template <class Ask>
    auto with_goal(const live_query& asked, Ask ask) const {
        if (!asked.is_test) return ask(ls::any_of(nodes(asked.goals)));
        return ask(ls::where([this, goal = asked.goals[0]](const node& each) { return twin_.index(each) == goal; }));
    }

    live_query any_live_query() {
        const auto mostly_open = [&] {
            int chosen = roll_.below(count());
            for (int tries = 0; tries < 3 && at(costs_, chosen) == 0; ++tries) chosen = roll_.below(count());
            return chosen;
        };
        live_query asked{mostly_open(), {mostly_open()}, unit_};
        if (ls::tile_graph<world> && roll_.percent(15)) {
            asked.goals = some(1);
            asked.options.snap_within = 2;
            return asked;
        }
        asked.is_test = roll_.percent(10);
        if (!asked.is_test && roll_.percent(20)) asked.goals = some(3);
        if (roll_.percent(20)) asked.options.max_cost = static_cast<ls::length_t<world>>(roll_.below(30));
        asked.options.closest = roll_.percent(20);
        asked.options.shortest = roll_.percent(50);
        return asked;
    }

    void edit(int times) {
        while (times-- > 0) twin_.edit(roll_);
        after_edits();
    }

    /// Whatever the status claims must hold for the map as it is now.
    void require_true_now(live_query asked, const path_type& path) {
        derive();
        if constexpr (ls::tile_graph<world>) {
            if (asked.options.snap_within > 0 && at(costs_, asked.from) == 0) {
                if (path.empty()) return;
                asked.from = twin_.index(path.front());
            }
            const int click = asked.goals[0];
            for (int i = 0; asked.options.snap_within > 0 && at(costs_, click) == 0 && i < count(); ++i) {
                if (range_to(i, click) <= asked.options.snap_within) asked.goals.push_back(i);
            }
        }
        const std::vector<double> best = distances(arcs_, open_only({asked.from}));
        double shortest = no_way;
        for (const int goal : asked.goals) shortest = std::min(shortest, at(best, goal));
        const double limit = asked.options.max_cost ? static_cast<double>(*asked.options.max_cost) : no_way;
        CAPTURE(asked.from, asked.goals, shortest, limit, path.cost(), ls::to_string(path.status()));
        REQUIRE((path.status() == ls::status::invalid_start) == (at(costs_, asked.from) == 0));
        if (path.status() == ls::status::invalid_start) return;
        REQUIRE((path.status() == ls::status::invalid_goal) ==
                (open_only(asked.goals).empty() && !asked.options.closest && !asked.is_test));
        if (path.status() == ls::status::invalid_goal) return;
        if (!path.empty()) {
            REQUIRE(require_walkable(path, arcs_, index()).front() == asked.from);
            REQUIRE(static_cast<double>(path.cost()) <= limit * 1.0001);
        }
        if (path) {
            REQUIRE(std::ranges::count(asked.goals, twin_.index(path.back())) > 0);
            if (path.is_shortest() && asked.options.snap_within == 0)
                REQUIRE(close(static_cast<double>(path.cost()), shortest));
        } else if (path.status() == ls::status::cost_limit) {
            REQUIRE(shortest > limit);
        } else {
            REQUIRE(path.status() == (asked.options.closest ? ls::status::partial : ls::status::unreachable));
            REQUIRE((shortest == no_way && path.empty() != asked.options.closest));
        }
    }

    /// It is empty where a wrapped map makes the direction of a step hard to tell.
    turn_model flat_model() const {
        turn_model turns{.places = {}, .is_hex = std::is_same_v<node, ls::hex>};
        if constexpr (requires { twin_.model.wraps; }) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                if (!twin_.model.wraps[axis]) continue;
                if (turns.is_hex || twin_.model.size[axis] < 3) return turns;
                turns.periods[axis] = twin_.model.size[axis];
            }
        }
        for (int i = 0; i < count(); ++i) turns.places.push_back({twin_.node(i)[0], twin_.node(i)[1]});
        return turns;
    }

    void require_turns_priced(const live_query& asked, const turn_model& turns, const path_type& path) const {
        const double least = turns.cheapest(arcs_, asked.from, open_only(asked.goals));
        const double limit = asked.options.max_cost.value_or(no_way);
        CAPTURE(asked.from, asked.goals, least, limit, path.cost(), ls::to_string(path.status()));
        if (!path.empty()) {
            const std::vector<int> walked = indices(path);
            REQUIRE(walked.front() == asked.from);
            REQUIRE(close(path.cost(), walk(arcs_, walked) + turns.turns_along(walked, static_cast<bool>(path))));
            REQUIRE(path.cost() <= limit * 1.0001);
        }
        if (path) REQUIRE(std::ranges::count(asked.goals, twin_.index(path.back())) > 0);
        if (path.is_shortest()) REQUIRE(close(path.cost(), least));
        if (!path) REQUIRE((path.status() == ls::status::cost_limit ? least > limit : least == no_way));
    }

    static constexpr bool journalled = ls::has_revision<world>;

    int count() const { return static_cast<int>(kinds_.size()); }
    auto index() const {
        return [this](const node& each) { return twin_.index(each); };
    }

    std::vector<int> some(int how_many) {
        std::vector<int> chosen;
        while (how_many-- > 0) chosen.push_back(roll_.below(count()));
        return chosen;
    }

    std::vector<node> nodes(const std::vector<int>& chosen) const {
        std::vector<node> all;
        all.reserve(chosen.size());
        for (const int i : chosen) all.push_back(twin_.node(i));
        return all;
    }

    std::vector<int> indices(const path_type& path) const {
        std::vector<int> all;
        for (const node& each : path) all.push_back(twin_.index(each));
        return all;
    }

    std::vector<int> open_only(std::vector<int> chosen) const {
        std::erase_if(chosen, [&](int i) { return at(costs_, i) == 0; });
        return chosen;
    }

    int blocked_if_any() {
        derive();
        int chosen = roll_.below(count());
        for (int tries = 0; tries < 20 && at(costs_, chosen) != 0; ++tries) chosen = roll_.below(count());
        return chosen;
    }

    /// The least `measure(cell)` over the cells of the unit at an open position.
    template <class Measure>
    auto least_over_body(int position, Measure measure) const {
        auto least = measure(position);
        if (unit_.unit_size == 1 || at(costs_, position) == 0) return least;
        for (const int part : twin_.covered(position, unit_.unit_size)) least = std::min(least, measure(part));
        return least;
    }

    double range_to(int position, int target) const {
        return least_over_body(position, [&](int part) { return twin_.separation(part, target); });
    }

    static bool is_forbidden(int i) { return i % 11 == 5; }
    static int extra(int from, int to) { return (from + 2 * to) % 3; }

    /// Half the units have no rules; the rest have any mix of them.
    void choose_unit() {
        if (roll_.percent(50)) return;
        if (roll_.percent(40)) unit_.can_enter = [this](const node& each) { return !is_forbidden(twin_.index(each)); };
        if (roll_.percent(30)) {
            unit_.extra_cost = [this](const node& a, const node& b) { return extra(twin_.index(a), twin_.index(b)); };
        }
        if (!ls::tile_graph<world>) return;
        if (roll_.percent(50)) unit_.unit_size = 2 + roll_.below(4) / 3;
        if (has_kinds && roll_.percent(30)) unit_.prices = {{1, 0.0625}, {2, 7}};
        if (has_kinds && roll_.percent(30)) unit_.wall_prices = {{1, 3}};
    }

    /// The model's costs and arcs as the unit sees them.
    void derive(const std::vector<int>& also_blocked = {}) {
        std::vector<double> own = twin_.costs();
        for (const int i : also_blocked) at(own, i) = 0;
        for (int i = 0; i < count(); ++i) {
            double& cost = at(own, i);
            if (cost != 0 && !unit_.prices.empty() && at(kinds_, i) != 0) cost = at(kinds_, i) == 1 ? 0.0625 : 7;
            if (cost == 0 && !unit_.wall_prices.empty() && at(kinds_, i) == 1) cost = -3;
            if (unit_.can_enter && is_forbidden(i)) cost = 0;
        }
        costs_ = body_costs(twin_, own, unit_.unit_size);
        arcs_ = body_arcs(twin_, costs_, unit_.unit_size);
        for (int from = 0; from < count() && unit_.extra_cost; ++from) {
            for (arc& out : at(arcs_, from)) out.cost += extra(from, out.to);
        }
    }

    void require_cost(const path_type& path, double shortest) const {
        CAPTURE(shortest, path.cost(), ls::to_string(path.status()));
        REQUIRE(static_cast<bool>(path) == (shortest != no_way));
        if (!path) return;
        require_walkable(path, arcs_, index());
        REQUIRE(close(static_cast<double>(path.cost()), shortest));
    }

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

    void flow(const ls::flow_field<world>& field, const std::vector<double>& left) {
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            const auto next = field.next(twin_.node(i));
            bool right = close(distance ? static_cast<double>(*distance) : no_way, at(left, i)) && !next == !distance;
            if (next && twin_.index(*next) != i) {
                right =
                    right && close(walk(arcs_, {i, twin_.index(*next)}) + at(left, twin_.index(*next)), at(left, i));
            }
            if (!right) FAIL("the field is wrong at node " << i << ", whose distance is " << at(left, i));
        }
        const int from = roll_.below(count());
        require_cost(field.path_from(twin_.node(from)), at(left, from));
    }

    /// Advances to the end in small slices, with edits between the first of them.
    template <class Advance>
    void advance_through_edits(Advance advance) {
        int edits = roll_.below(12);
        const int most = 1 + roll_.below(60);
        for (ls::status outcome = ls::status::in_progress; outcome == ls::status::in_progress;) {
            std::vector<node> changed;
            for (; edits > 0 && roll_.percent(30); --edits) {
                for (const node& each : twin_.edit(roll_)) changed.push_back(each);
            }
            outcome = advance(1 + static_cast<std::size_t>(roll_.below(most)), changed);
        }
        derive();
    }

    void advance_through_edits(ls::flow_field<world>& field) {
        advance_through_edits([&](std::size_t budget, const std::vector<node>& changed) {
            const ls::status outcome = journalled ? field.advance(budget) : field.advance(budget, changed);
            int steps = 0;
            for (std::optional here = twin_.node(roll_.below(count())); here && field.next(*here) != here; ++steps) {
                if (steps > count()) FAIL("the steps go round in a circle");
                here = field.next(*here);
            }
            return outcome;
        });
    }

    /// The cost from each node to the best goal, where a node that is no goal starts at `no_way`.
    std::vector<double> distances_with(const std::vector<double>& starting, bool only_among_goals) const {
        network back = reversed(arcs_);
        back.emplace_back();
        for (int i = 0; i < count(); ++i) {
            if (only_among_goals) std::erase_if(at(back, i), [&](arc in) { return at(starting, in.to) == no_way; });
            if (at(starting, i) != no_way && at(costs_, i) != 0) back.back().push_back({i, at(starting, i)});
        }
        return distances(back, {count()});
    }

    void require_field(const ls::flow_field<world>& field, const std::vector<double>& starting, bool flees) {
        const std::vector<double> left = distances_with(starting, flees);
        const auto is_near = [](double a, double b) { return close(a + 1, b + 1); };
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            bool right = is_near(distance ? static_cast<double>(*distance) : no_way, at(left, i));
            if (right && distance) {
                const int next = twin_.index(*field.next(twin_.node(i)));
                right = is_near(next == i ? at(starting, i) : walk(arcs_, {i, next}) + at(left, next), at(left, i));
            }
            if (!right) FAIL("the field is wrong at node " << i << ", whose distance is " << at(left, i));
        }
        const int from = roll_.below(count());
        const path_type path = field.path_from(twin_.node(from));
        REQUIRE(static_cast<bool>(path) == (at(left, from) != no_way));
        if (!path) return;
        const int last = require_walkable(path, arcs_, index()).back();
        REQUIRE((is_near(static_cast<double>(path.cost()) + at(starting, last), at(left, from)) &&
                 field.goal_of(twin_.node(from)) == path.back()));
    }

    /// A field with starting costs and one that flees from it, built and repaired in slices while the map changes.
    void sliced_field() {
        std::vector<std::pair<node, ls::length_t<world>>> goals;
        std::vector<double> starting(kinds_.size(), no_way);
        for (const int i : some(1 + roll_.below(4))) {
            const int cost = roll_.percent(30) ? 0 : roll_.below(9);
            goals.emplace_back(twin_.node(i), cost);
            at(starting, i) = std::min<double>(at(starting, i), cost);
        }
        ls::flow_field<world> field;
        field.start(twin_.map, ls::with_costs(goals), unit_);
        for (int round = 0; round < 3; ++round) {
            advance_through_edits(field);
            require_field(field, starting, false);
        }
        if (field.status() != ls::status::found) return;

        const double factor = std::is_integral_v<ls::length_t<world>> ? 2 : 0.25 * roll_.below(9);
        double furthest = 0;
        for (int i = 0; i < count(); ++i) {
            const auto distance = field.distance(twin_.node(i));
            at(starting, i) = distance ? static_cast<double>(*distance) : no_way;
            if (distance) furthest = std::max(furthest, at(starting, i));
        }
        for (double& cost : starting) cost = cost == no_way ? no_way : factor * (furthest - cost);
        ls::flow_field<world> away;
        away.start(twin_.map, ls::away_from(field, factor), unit_);
        while (away.advance(9) == ls::status::in_progress) continue;
        require_field(away, starting, true);
        advance_through_edits(away);
        require_field(away, starting, true);
        away.rebuild();
        require_field(away, starting, true);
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

    void sliced_regions() {
        ls::regions<world> parts;
        parts.start(twin_.map);
        for (int round = 0; round < 4; ++round) {
            if (!journalled && round > 0) twin_.edit(roll_), parts.update();
            if (!journalled)
                while (parts.advance(7) == ls::status::in_progress) continue;
            if (journalled)
                advance_through_edits(
                    [&](std::size_t budget, const auto& /*changed*/) { return parts.advance(budget); });
            const network arcs = twin_.arcs(twin_.costs());
            for (const int from : some(2)) {
                const std::vector<double> best = distances(arcs, {from});
                for (int to = 0; to < count(); ++to) {
                    const bool joined = at(twin_.costs(), from) != 0 && at(best, to) != no_way;
                    if (parts.connected(twin_.node(from), twin_.node(to)) != joined)
                        FAIL("regions are wrong at " << to);
                }
            }
        }
    }

    void blocking(const ls::flow_field<world>& field, const std::vector<int>& goals) {
        const std::vector<int> walls = some(roll_.below(12));
        const std::vector<int> spawns = some(1 + roll_.below(2));
        derive(walls);
        const std::vector<double> left = distances(reversed(arcs_), open_only(goals));
        const bool cut = std::ranges::any_of(spawns, [&](int i) { return at(left, i) == no_way; });
        REQUIRE(field.would_cut_off(nodes(walls), nodes(spawns)) == cut);
        derive();
    }

    Twin& twin_;
    dice& roll_;
    std::vector<int> kinds_;
    ls::options_for<world> unit_;
    std::vector<double> costs_;
    network arcs_;
};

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
