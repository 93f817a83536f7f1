#include "scenes.hpp"

#include <memory>

namespace {

bool are_same_plans(const ls::fleet_plan<ls::cell>& a, const ls::fleet_plan<ls::cell>& b) {
    bool same = a.size() == b.size();
    for (std::size_t unit = 0; same && unit < a.size(); ++unit) same = std::ranges::equal(a.route(unit), b.route(unit));
    return same;
}

struct busy_warehouse {
    test::dice roll{1};
    test::fleet_scene scene = test::shelves(34, 14, 2);
    test::placement starts = scene.scatter(roll, 50);
    test::placement goals = scene.scatter(roll, 50);

    ls::fleet_plan<ls::cell> plan(const ls::fleet_options& options = {}) const {
        return ls::plan_fleet(scene.map, scene.cells(starts), scene.cells(goals), options);
    }

    ls::fleet_planner<ls::grid> planner(const ls::fleet_options& options = {}) const {
        ls::fleet_planner begun{scene.map};
        REQUIRE(begun.start(scene.cells(starts), scene.cells(goals), options) == ls::status::in_progress);
        return begun;
    }
};

}  // namespace

TEST_CASE("the checker of fleets finds each kind of collision") {
    const test::fleet_rules rules = test::fleet_scene{{"...", "..#"}, true}.rules;
    CHECK(rules.tick_fault({0, 1}, {1, 2}) == test::no_fault);
    CHECK(rules.tick_fault({0, 2}, {1, 1}) == "two units share a node");
    CHECK(rules.tick_fault({0, 1}, {1, 0}) == "two units swap");
    CHECK(rules.tick_fault({0, 1}, {4, 3}) == "two units cross");
    CHECK(rules.tick_fault({0, 2}, {0, 5}) == "unit 1 takes no edge");
}

TEST_CASE("a tiny problem has a plan exactly when trying every move finds one") {
    int solved = 0;
    int refuted = 0;
    for (int seed = 0; seed < (test::sanitized ? 60 : 400); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const auto scene = test::fleet_scene::random(roll, 2 + roll.below(3), 1 + roll.below(3), 25, seed % 4 == 0);
        const auto count = static_cast<std::size_t>(roll.below(3)) + 2;
        const test::placement starts = scene.scatter(roll, count);
        const test::placement goals = scene.scatter(roll, count);
        const auto plan = ls::plan_fleet(scene.map, scene.cells(starts), scene.cells(goals), {.improvement_work = 300});
        if (scene.rules.can_reach(starts, [&](const test::placement& now) { return now == goals; })) {
            REQUIRE(scene.fault(plan, starts, goals) == test::no_fault);
            ++solved;
        } else {
            REQUIRE(plan.status() == ls::status::unreachable);
            refuted += plan.error() == ls::errc::no_plan;
        }
    }
    CHECK((solved > 20 && refuted > 5));
}

TEST_CASE("bad ends get an error that names the unit") {
    const auto map = ls::grid::from_ascii({"...#.", "...#."}, ls::moves::four);
    const auto shared = ls::plan_fleet(map, {{0, 0}, {1, 0}, {0, 0}}, {{0, 1}, {1, 1}, {2, 1}});
    CHECK((shared.status() == ls::status::invalid_start && shared.faulty_unit() == 2 && shared.size() == 0));
    CHECK(shared.message() == "units 0 and 2: the starts are the same");
    CHECK(ls::plan_fleet(map, {{0, 0}, {1, 0}}, {{2, 1}, {2, 1}}).message() == "units 0 and 1: the goals are the same");
    CHECK(ls::plan_fleet(map, {{0, 0}, {1, 0}}, {{2, 1}}).message() ==
          "unit 1: the lists of starts and goals differ in length");
    CHECK(ls::plan_fleet(map, {{0, 0}, {3, 0}}, {{2, 1}, {1, 1}}).message() ==
          "unit 1's start: the position is in a wall");
    CHECK(ls::plan_fleet(map, {{0, 0}}, {{9, 1}}).message() == "unit 0's goal: the position is outside the map");
    CHECK(ls::plan_fleet(map, {{0, 0}, {1, 0}}, {{1, 1}, {4, 1}}).message() ==
          "unit 1: no way leads from the start to the goal");
    CHECK(ls::plan_fleet(ls::grid{}, {{0, 0}}, {{0, 0}}).status() == ls::status::invalid_map);
    CHECK(shared.at(0, 0) == ls::cell{});

    const auto broken = ls::make_graph<int, int>(3, [](int from, auto visit) { visit(from + 1, 1); });
    CHECK(ls::plan_fleet(broken, {0}, {1}).error() == ls::errc::missing_node);
}

TEST_CASE("a plan has each unit at its start before it begins and at its goal after it ends") {
    const ls::grid map{4, 4};
    const auto plan = ls::plan_fleet(map, {{0, 0}, {3, 0}}, {{2, 2}, {3, 0}});
    CHECK((plan.at(0, -1) == ls::cell{0, 0} && plan.at(0, 1) == ls::cell{1, 1} && plan.at(0U, 99L) == ls::cell{2, 2}));
    CHECK((plan.makespan() == 2 && plan.arrival(1) == 0 && plan.arrival(2) == -1 && plan.route(-1).empty()));
    const auto nobody = ls::plan_fleet(map, {}, {});
    CHECK((nobody && nobody.makespan() == 0 && nobody.cost() == 0));
}

TEST_CASE("more work makes a plan cheaper, and a seed fixes it") {
    const busy_warehouse job;
    const auto first = job.plan();
    const auto better = job.plan({.improvement_work = 100'000});
    CHECK(job.scene.fault(better, job.starts, job.goals) == test::no_fault);
    CHECK(2 * (better.cost() - better.lower_bound()) < first.cost() - first.lower_bound());
    CHECK(are_same_plans(first, job.plan()));
    CHECK(!are_same_plans(first, job.plan({.seed = 1})));
}

TEST_CASE("slices keep to their budget and end in the same plan, also in a copy") {
    const busy_warehouse job;
    const ls::fleet_options options{.improvement_work = 30'000};
    auto planner = job.planner(options);
    std::int64_t best = 1'000'000;
    for (std::size_t slices = 1; planner.advance(97) == ls::status::in_progress; ++slices) {
        REQUIRE(planner.work() < 97 * slices + 1000);
        if (slices % 16 != 0) continue;
        planner = ls::fleet_planner{planner};
        if (!planner.has_plan()) REQUIRE(planner.take().status() == ls::status::in_progress);
        if (!planner.has_plan()) continue;
        REQUIRE(job.scene.fault(planner.take(), job.starts, job.goals) == test::no_fault);
        REQUIRE(planner.cost() <= std::exchange(best, planner.cost()));
    }
    CHECK(are_same_plans(planner.take(), job.plan(options)));
}

TEST_CASE("planning stops when it is cancelled or reaches a limit") {
    const busy_warehouse job;
    auto planner = job.planner({.improvement_work = ls::unlimited});
    planner.advance(10);
    planner.cancel();
    CHECK(
        (planner.advance(ls::unlimited) == ls::status::cancelled && planner.take().status() == ls::status::cancelled));

    planner = job.planner({.improvement_work = ls::unlimited});
    while (!planner.has_plan()) planner.advance(100);
    planner.cancel();
    CHECK(planner.advance(ls::unlimited) == ls::status::found);
    CHECK(job.scene.fault(planner.take(), job.starts, job.goals) == test::no_fault);

    CHECK(job.plan({.max_work = 1500}).status() == ls::status::work_limit);
    planner = job.planner({.max_work = 100});
    CHECK((planner.advance(ls::unlimited) == ls::status::work_limit && planner.work() == 100));
    CHECK(job.plan({.memory_limit = 100}).error() == ls::errc::fleet_over_memory);
    CHECK(job.plan({.memory_limit = 30'000}).error() == ls::errc::fleet_over_memory);
}

TEST_CASE("an edit during planning spoils a plan only if it takes away a step") {
    auto map = std::make_unique<ls::grid>(ls::grid::from_ascii({"....", "##.#", "...."}, ls::moves::four));
    ls::fleet_planner planner{*map};
    planner.start({{0, 0}}, {{3, 2}});
    while (planner.advance(1) == ls::status::in_progress) map->set_blocked({0, 2}, map->is_open({0, 2}));
    CHECK(planner.take().cost() == 5);
    map->set_blocked({2, 1});
    CHECK(planner.take().status() == ls::status::map_changed);
    map.reset();
    CHECK(planner.take().error() == ls::errc::no_map);
}

TEST_CASE("units in a crowded maze and in one-cell aisles all arrive") {
    test::dice roll{3};
    const test::fleet_scene scene = test::shelves(29, 13, 1);
    const test::placement starts = scene.scatter(roll, scene.open.size() / 2);
    const test::placement goals = scene.scatter(roll, starts.size());
    const auto plan = ls::plan_fleet(scene.map, scene.cells(starts), scene.cells(goals), {.max_work = 2'000'000});
    CHECK(scene.fault(plan, starts, goals) == test::no_fault);
}

TEST_CASE("a long queue moves as one, and short trips on a large map take little memory") {
    const ls::grid lane{3000, 1};
    std::vector<ls::cell> starts(2999);
    for (int x = 0; x < 2999; ++x) test::at(starts, x) = {x, 0};
    std::vector<ls::cell> goals = starts;
    for (ls::cell& each : goals) ++each.x;
    CHECK(ls::plan_fleet(lane, starts, goals).makespan() == 1);

    const ls::grid tall{32, 12'000, ls::moves::four};
    ls::fleet_planner planner{tall};
    const auto bytes_for = [&](int units, int length) {
        starts.clear(), goals.clear();
        for (int i = 0; i < units; ++i)
            starts.emplace_back(i, 6000), goals.emplace_back(i, 6000 + length * (i % 2 * 2 - 1));
        planner.start(starts, goals);
        planner.advance(ls::unlimited);
        REQUIRE(planner.take().cost() == units * length);
        return planner.memory_bytes();
    };
    CHECK(bytes_for(32, 10) + 32 * 20'000 < bytes_for(32, 5900));
}

TEST_CASE("a unit lets another into a one-way dead end before it closes the way") {
    // The chain 0 to 6 leads one way into 7 and 8. Twenty more units circle a ring, so the search cannot try
    // everything.
    std::vector<ls::edge<int>> edges{{6, 7, 1}, {7, 8, 1}, {9, 6, 1}, {6, 9, 1}};
    for (int i = 0; i < 6; ++i) edges.push_back({i, i + 1, 1});
    std::vector<int> starts{9, 0};
    std::vector<int> goals{7, 8};
    for (int i = 0; i < 40; ++i) edges.push_back({10 + i, 10 + (i + 1) % 40, 1});
    for (int i = 0; i < 20; ++i) starts.push_back(10 + 2 * i), goals.push_back(10 + (2 * i + 3) % 40);
    const auto plan = ls::plan_fleet(ls::adjacency_graph<int>{50, edges}, starts, goals, {.max_work = 2'000'000});
    CHECK((plan && plan.arrival(0) >= plan.arrival(1)));
}
