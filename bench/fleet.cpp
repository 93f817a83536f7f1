// Fleets on the MAPF benchmarks (Stern and others, 2019), against the published programs LaCAM and LaCAM3. Those do not
// run here: their times were measured beside the yardstick, and are scaled by it.
#include "../tests/support/fleet_checker.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/fleet.hpp>
#include <lodestar/io/movingai.hpp>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

constexpr const char* warehouse = "warehouse-20-40-10-2-2";

/// Costs are over the lower bound.
struct fleet_problem {
    const char* map;
    std::size_t units;
    double lacam_ms;
    double lacam_cost;
    double lacam3_cost = unknown;  ///< After one second, if it had a plan by then.

    std::string name() const { return std::string{map} + '/' + std::to_string(units); }
};

const std::array<fleet_problem, 19> fleet_problems{{
    {"random-32-32-20", 100, 1.7, 1.36, 1.18},
    {"random-32-32-20", 400, 13, 2.97, 2.82},
    {"maze-32-32-2", 100, 2.7, 1.49, 1.47},
    {"maze-32-32-2", 333, 20, 4.12, 4.46},
    {"room-64-64-8", 100, 4.4, 1.22, 1.14},
    {"room-64-64-8", 400, 31, 2.45, 2.05},
    {"room-64-64-8", 1000, 154, 5.60},
    {"ost003d", 100, 19, 1.18, 1.004},
    {"ost003d", 400, 80, 1.30, 1.05},
    {"ost003d", 1000, 228, 1.71},
    {"den520d", 100, 40, 1.03, 1.002},
    {"den520d", 400, 233, 1.17, 1.006},
    {"den520d", 1000, 495, 1.33},
    {"Paris_1_256", 100, 90, 1.04, 1.001},
    {"Paris_1_256", 400, 461, 1.14},
    {"Paris_1_256", 1000, 902, 1.24},
    {warehouse, 100, 44, 1.07, 1.000},
    {warehouse, 400, 169, 1.20, 1.12},
    {warehouse, 1000, 575, 1.37},
}};

struct fleet_level {
    ls::grid map;
    test::fleet_rules rules;
    std::vector<ls::cell> open;
    std::vector<ls::cell> starts;
    std::vector<ls::cell> goals;

    /// Takes the scenario's first rows or, if it has too few, random ends.
    fleet_level(const std::string& name, std::size_t units) {
        const auto level = ls::io::read_movingai_map(data_folder() / "mapf" / (name + ".map"));
        const auto rows = ls::io::read_movingai_scenario(data_folder() / "mapf" / (name + "-random-1.scen"));
        require(level && rows, "cannot read a fleet's problem");
        const ls::grid& land = level->land;
        map = ls::grid::from_function(
            land.width(), land.height(), [&](ls::cell at) { return land.is_open(at); }, ls::moves::four);
        rules.arcs = test::lattice_model{.size = {map.width(), map.height(), 1}, .axes = 1}.arcs(cell_costs(map, 0));
        for (ls::node_id i = 0; i < map.node_count(); ++i) {
            if (map.is_open(map.node_at(i))) open.push_back(map.node_at(i));
        }
        std::mt19937 random{1};
        for (auto* ends : {&starts, &goals}) {
            *ends = open;
            std::shuffle(ends->begin(), ends->end(), random);
            ends->resize(units);
        }
        for (std::size_t i = 0; i < units && units <= rows->size(); ++i)
            starts[i] = (*rows)[i].start, goals[i] = (*rows)[i].goal;
    }

    int index(ls::cell at) const { return at.y * map.width() + at.x; }

    test::placement indices(const std::vector<ls::cell>& cells) const {
        test::placement all(cells.size());
        std::ranges::transform(cells, all.begin(), [&](ls::cell at) { return index(at); });
        return all;
    }

    /// Returns the cost of a valid plan over its lower bound.
    double checked_cost(const ls::fleet_plan<ls::cell>& plan) const {
        const auto number = [&](ls::cell at) { return index(at); };
        require(plan && rules.plan_fault(plan, indices(starts), indices(goals), number).empty(), "a plan is not valid");
        return static_cast<double>(plan.cost()) / static_cast<double>(plan.lower_bound());
    }
};

auto fleet_rows(const std::vector<std::string>& names) {
    return [names] { return std::filesystem::exists(data_folder() / "mapf") ? names : std::vector<std::string>{}; };
}

std::vector<std::string> fleet_problem_names() {
    std::vector<std::string> names(fleet_problems.size());
    std::ranges::transform(fleet_problems, names.begin(), &fleet_problem::name);
    return names;
}

std::vector<double> measure_fleet_plans(const std::string& row) {
    const fleet_problem problem = *std::ranges::find(fleet_problems, row, &fleet_problem::name);
    const fleet_level level{problem.map, problem.units};
    ls::fleet_plan<ls::cell> plan;
    const double first = time_best([&] { plan = ls::plan_fleet(level.map, level.starts, level.goals); });
    const double first_cost = level.checked_cost(plan);

    // Some of the half second is kept for taking the plan.
    const double allowed = scaled_by_yardstick(490'000);
    ls::fleet_planner planner{level.map};
    double spent = time_once([&] { planner.start(level.starts, level.goals, {.improvement_work = ls::unlimited}); });
    for (ls::status now = ls::status::in_progress; now == ls::status::in_progress && spent < allowed;)
        spent += time_once([&] { now = planner.advance(10'000); });
    const double later_cost = level.checked_cost(planner.take());
    return {first / 1000, scaled_by_yardstick(problem.lacam_ms * 1000) / first,
            first_cost,   first_cost / problem.lacam_cost,
            later_cost,   later_cost / std::fmin(problem.lacam_cost, problem.lacam3_cost)};
}

std::vector<double> measure_large_fleet(const std::string& /*row*/) {
    const fleet_level level{warehouse, 10'000};
    ls::fleet_plan<ls::cell> plan;
    std::size_t bytes = 0;
    const double time = time_once([&] {
        ls::fleet_planner planner{level.map};
        planner.start(level.starts, level.goals);
        while (planner.advance(10'000) == ls::status::in_progress) bytes = std::max(bytes, planner.memory_bytes());
        plan = planner.take();
        bytes = std::max(bytes, planner.memory_bytes() + static_cast<std::size_t>(plan.cost()) * sizeof(ls::cell));
    });
    return {time / 1e6, scaled_by_yardstick(11e6) / time, static_cast<double>(bytes) / 1e6, level.checked_cost(plan)};
}

/// Each unit gets a new random goal as it arrives, and that counts towards the tick.
std::vector<double> measure_running_fleet(const std::string& row) {
    fleet_level level{warehouse, row == "10,000 units" ? 10'000U : 1000U};
    const int ticks = 10'000'000 / static_cast<int>(level.starts.size());
    ls::fleet units{level.map};
    std::vector<ls::unit_handle> handles(level.starts.size());
    std::ranges::transform(level.starts, handles.begin(), [&](ls::cell at) { return units.add(at); });
    std::mt19937 random{2};
    std::vector<int> sent_at(handles.size());
    std::vector<ls::cell> places = level.starts;
    std::vector<double> times(static_cast<std::size_t>(ticks));
    std::vector<test::placement> history{level.indices(places)};
    history.reserve(times.size() + 1);
    ls::cell wall;
    int longest_trip = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        test::at(times, tick) = time_once([&] {
            // A wall is built on a random cell, and taken away in the next tick.
            if (row == "an edit each tick") {
                if (tick % 2 == 0) wall = level.open[random() % level.open.size()];
                level.map.set_blocked(wall, tick % 2 == 0);
            }
            for (std::size_t unit = 0; unit < handles.size(); ++unit) {
                if (row == "holds" && (static_cast<std::size_t>(tick) + unit) % 200 % 190 == 0)
                    units.hold(handles[unit], (static_cast<std::size_t>(tick) + unit) % 200 != 0);
                if (units.state(handles[unit]) == ls::unit_state::moving) continue;
                units.send(handles[unit], level.open[random() % level.open.size()]);
                sent_at[unit] = tick;
            }
            units.step();
            for (std::size_t unit = 0; unit < handles.size(); ++unit) places[unit] = units.position(handles[unit]);
        });
        longest_trip = std::max(longest_trip, tick - std::ranges::min(sent_at));
        history.push_back(level.indices(places));
    }
    for (std::size_t i = 1; i < history.size(); ++i)
        require(level.rules.tick_fault(history[i - 1], history[i]).empty(), "units collide");
    double sum = 0;
    for (const double each : times) sum += each;
    std::ranges::sort(times);
    return {sum / ticks, sum / ticks / scaled_by_yardstick(2370), times[times.size() * 99 / 100],
            static_cast<double>(longest_trip)};
}

const bool fleet_plans_added = add({"fleet",
                                    "a fleet's first plan, and its plan after half a second",
                                    {{"first ms", summary::none},
                                     {"times LaCAM", summary::geomean, "2"},
                                     {"first cost", summary::none},
                                     {"over LaCAM's", summary::largest, "1"},
                                     {"later cost", summary::none},
                                     {"over the better peer's", summary::largest, "1"}},
                                    fleet_rows(fleet_problem_names()),
                                    measure_fleet_plans});

const bool large_fleet_added = add({"fleet-large",
                                    "10,000 units on the warehouse",
                                    {{"s", summary::none},
                                     {"times LaCAM", summary::smallest, "2"},
                                     {"MB", summary::largest, "425"},
                                     {"cost", summary::largest, "2.09"}},
                                    fleet_rows({warehouse}),
                                    measure_large_fleet});

const bool running_fleet_added = add({"fleet-running",
                                      "a running fleet on the warehouse; the aim for 1,000 units is 0.2 queries a tick",
                                      {{"us a tick", summary::none},
                                       {"yardstick queries", summary::none},
                                       {"99th percentile us", summary::none},
                                       {"longest trip", summary::largest}},
                                      fleet_rows({"1,000 units", "holds", "an edit each tick", "10,000 units"}),
                                      measure_running_fleet});

}  // namespace
}  // namespace bench
