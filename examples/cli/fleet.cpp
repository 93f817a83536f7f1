#include "fleet.hpp"

#include "choices.hpp"
#include "load.hpp"
#include "progress.hpp"
#include "save.hpp"
#include "scenario_map.hpp"

#include <lodestar/draw/fleet_svg.hpp>
#include <lodestar/fleet.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>
#include <vector>

namespace cli {
namespace {

using unit_rows = std::span<const ls::io::movingai_query>;
using grid_plan = ls::fleet_plan<ls::cell>;
using ls::io::text::join;

/// A slice takes a few milliseconds.
constexpr std::size_t work_in_slice = 50'000;

std::string unit_fault(const fleet_flags& flags, unit_rows rows, std::size_t unit, const std::string& cause) {
    const ls::io::movingai_query& row = rows[unit];
    return ls::io::error{flags.scenario, row.line,
                         join("unit ", unit, ", from (", row.start.x, ", ", row.start.y, ") to (", row.goal.x, ", ",
                              row.goal.y, "): ", cause)}
        .message();
}

/// Returns what is wrong with the first row that is not on the map of unit 0, or nothing.
std::string other_map(const fleet_flags& flags, unit_rows rows) {
    const auto map_of = [&](std::size_t unit) {
        return join(ls::io::text::quote(rows[unit].map), " (", rows[unit].map_width, " x ", rows[unit].map_height, ")");
    };
    for (std::size_t unit = 1; unit < rows.size(); ++unit) {
        const ls::io::movingai_query& row = rows[unit];
        if (row.map != rows[0].map || row.map_width != rows[0].map_width || row.map_height != rows[0].map_height)
            return unit_fault(flags, rows, unit, join("it is on ", map_of(unit), ", but unit 0 is on ", map_of(0)));
    }
    return "";
}

/// Land and water are two worlds, and a fleet has one.
std::string other_ground(const fleet_flags& flags, unit_rows rows, const ls::io::movingai_map& map) {
    const bool sails = map.is_water(rows[0].start);
    if (!sails && !map.land.is_open(rows[0].start)) return "";
    for (std::size_t unit = 1; unit < rows.size(); ++unit) {
        if (sails ? map.land.is_open(rows[unit].start) : map.is_water(rows[unit].start))
            return unit_fault(flags, rows, unit,
                              sails ? "it starts on land, but unit 0 on water"
                                    : "it starts on water, but unit 0 on land");
    }
    return "";
}

/// Says which output would replace an input or the other output, or nothing.
std::string lost_file(const fleet_flags& flags, const std::filesystem::path& map_file) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    for (const auto& [option, name] : {std::pair{"-o", flags.output}, std::pair{"--svg", flags.svg}}) {
        if (fs::equivalent(name, map_file, ignored))
            return join(option, ": that is the map itself, which would be lost");
        if (fs::equivalent(name, flags.scenario, ignored))
            return join(option, ": that is the scenario itself, which would be lost");
    }
    if (flags.output.empty() || flags.svg.empty()) return "";
    const auto resolved = [&](const std::string& name) {
        return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
    };
    const fs::path output = resolved(flags.output);
    return !output.empty() && output == resolved(flags.svg) ? "-o and --svg name the same file" : "";
}

double percent_over(std::int64_t cost, std::int64_t bound) {
    return bound == 0 ? 0 : 100 * static_cast<double>(cost - bound) / static_cast<double>(bound);
}

grid_plan plan_with_progress(const fleet_flags& flags, unit_rows rows, const ls::grid& map) {
    std::vector<ls::cell> starts;
    std::vector<ls::cell> goals;
    for (const ls::io::movingai_query& row : rows) {
        starts.push_back(row.start);
        goals.push_back(row.goal);
    }
    const auto as_size = [](long long number) {
        return static_cast<std::size_t>(std::min<std::uint64_t>(static_cast<std::uint64_t>(number), ls::unlimited));
    };
    ls::fleet_planner planner{map};
    planner.start(starts, goals,
                  {.improvement_work = as_size(flags.improvement_work),
                   .max_work = as_size(flags.max_work),
                   .memory_limit = as_size(flags.memory_mib << 20),
                   .seed = static_cast<std::uint64_t>(flags.seed)});

    ls::status now = planner.advance(work_in_slice);
    for (progress_bar bar{"finding a first plan"}; now == ls::status::in_progress && !planner.has_plan();) {
        bar.show(static_cast<double>(planner.work()) / static_cast<double>(flags.max_work), "of --max-work");
        now = planner.advance(work_in_slice);
    }
    const std::size_t first_plan_work = planner.work();
    for (progress_bar bar{"improving"}; now == ls::status::in_progress; now = planner.advance(work_in_slice)) {
        char note[48];
        std::snprintf(note, sizeof note, "%.1f%% over the lower bound",
                      percent_over(planner.cost(), planner.lower_bound()));
        bar.show(static_cast<double>(planner.work() - first_plan_work) /
                     static_cast<double>(std::max(flags.improvement_work, 1LL)),
                 note);
    }
    return planner.take();
}

std::string why_no_plan(const fleet_flags& flags, unit_rows rows, const grid_plan& plan) {
    const std::size_t unit = plan.faulty_unit();
    if (unit == ls::no_unit) {
        const char* const cause = plan.error() == ls::errc::fleet_over_memory
                                      ? "no plan was found within --memory-limit"
                                  : plan.status() == ls::status::work_limit ? "no plan was found within --max-work"
                                                                            : plan.error().message();
        return flags.scenario + ": " + cause;
    }
    const bool is_start = plan.status() == ls::status::invalid_start;
    const char* const end = is_start ? "start" : "goal";
    if (plan.error() == ls::errc::blocked) return unit_fault(flags, rows, unit, join("its ", end, " is in a wall"));
    if (plan.error() != ls::errc::shared_start && plan.error() != ls::errc::shared_goal)
        return unit_fault(flags, rows, unit, plan.error().message());
    const std::size_t other = plan.other_unit();
    return unit_fault(flags, rows, unit,
                      join("it has the same ", end, " as unit ", other, ", on line ", rows[other].line));
}

/// Returns what went wrong, or nothing.
std::string save_plan(const fleet_flags& flags, const ls::grid& map, const grid_plan& plan) {
    if (!flags.output.empty()) {
        std::string text;
        for (std::size_t unit = 0; unit < plan.size(); ++unit) {
            for (const ls::cell at : plan.route(unit)) text += join(at.x, ",", at.y, " ");
            text.back() = '\n';
        }
        if (std::string failure = save(flags.output, text.data(), text.size()); !failure.empty()) return failure;
    }
    if (flags.svg.empty()) return "";
    const std::string picture = ls::to_svg(map, plan);
    return save(flags.svg, picture.data(), picture.size());
}

json facts_of(const grid_plan& plan, std::size_t agents, double seconds) {
    const auto if_found = [&](std::int64_t number) { return plan ? json(number) : json(); };
    return {{"status", ls::to_string(plan.status())}, {"agents", agents},
            {"cost", if_found(plan.cost())},          {"lower_bound", if_found(plan.lower_bound())},
            {"makespan", if_found(plan.makespan())},  {"seconds", seconds}};
}

exit_code report_plan(const fleet_flags& flags, unit_rows rows, const grid_plan& plan, double seconds) {
    const std::string failure = plan ? "" : why_no_plan(flags, rows, plan);
    if (flags.as_json) {
        json answer = facts_of(plan, rows.size(), seconds);
        if (!plan) answer["error"] = failure;
        if (plan.faulty_unit() != ls::no_unit) answer["unit"] = plan.faulty_unit();
        std::printf("%s\n", to_text(answer).c_str());
    } else if (plan) {
        std::printf("cost %lld, lower bound %lld (%.1f%% over it), makespan %d\n%.3f ms of planning\n",
                    static_cast<long long>(plan.cost()), static_cast<long long>(plan.lower_bound()),
                    percent_over(plan.cost(), plan.lower_bound()), plan.makespan(), seconds * 1e3);
    }
    if (plan) return exit_code::ok;
    std::fflush(stdout);
    const exit_code refused = refuse(failure);
    return plan.status() == ls::status::unreachable || plan.status() == ls::status::work_limit ? exit_code::no_match
                                                                                               : refused;
}

}  // namespace

exit_code run_fleet(const fleet_flags& flags) {
    const auto all = ls::io::read_movingai_scenario(flags.scenario);
    if (!all) return refuse(all.error().message());
    if (all->empty()) return refuse(flags.scenario + ": the file holds no queries");
    if (flags.agents < 1 || std::cmp_greater(flags.agents, all->size()))
        return refuse(join(flags.scenario, ": --agents must be from 1 to ", all->size(),
                           ", the number of its rows, not ", flags.agents));
    const unit_rows rows{all->data(), static_cast<std::size_t>(flags.agents)};
    if (const std::string failure = other_map(flags, rows); !failure.empty()) return refuse(failure);

    const auto map = load_scenario_map(flags.scenario, rows[0], flags.map);
    if (!map) return refuse(map.error().message());
    if (const std::string failure = other_ground(flags, rows, map->cells); !failure.empty()) return refuse(failure);
    if (const std::string failure = lost_file(flags, map->file); !failure.empty()) return refuse(failure);
    const ls::grid& ground = map->cells.grid_for(rows[0].start);
    const auto world = ls::grid::from_function(
        ground.width(), ground.height(), [&](ls::cell at) { return ground.is_open(at); }, named_moves(flags.moves));
    if (!flags.as_json) std::printf("%s\n", map->summary.c_str());

    const auto began = std::chrono::steady_clock::now();
    const grid_plan plan = plan_with_progress(flags, rows, world);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    if (const std::string failure = plan ? save_plan(flags, world, plan) : ""; !failure.empty()) return refuse(failure);
    return report_plan(flags, rows, plan, taken.count());
}

}  // namespace cli
