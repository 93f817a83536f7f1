// lodestar scen: answers every query of a Moving AI scenario, checks its length and prints the timing.
#include "scen.hpp"

#include "baked_file.hpp"
#include "progress.hpp"
#include "scenario_map.hpp"

#include <lodestar/io/movingai.hpp>
#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <optional>
#include <span>
#include <tuple>

namespace ls = lodestar;

namespace cli {
namespace {

using query = ls::io::movingai_query;
using stopwatch = std::chrono::steady_clock;

constexpr std::size_t most_failures_shown = 20;

struct tally {
    std::size_t rows = 0;
    std::size_t answered = 0;
    std::size_t failures = 0;
    std::chrono::duration<double> searching{};
};

void show_failure(const std::string& scenario, const query& row, const ls::grid_path& path) {
    std::printf("%s:%zu: (%d, %d) to (%d, %d): expected %.8g, ", scenario.c_str(), row.line, row.start.x, row.start.y,
                row.goal.x, row.goal.y, row.length);
    if (path) {
        std::printf("found %.8g\n", path.cost());
    } else {
        std::printf("found no path (%s)\n", ls::to_string(path.status()));
    }
}

template <class FinderFor>
void answer_rows(const std::string& scenario, std::span<const query> rows, tally& total, FinderFor finder_for) {
    ls::grid_path path;
    progress_bar bar{"checking"};
    for (const query& row : rows) {
        auto& finder = finder_for(row.start);
        const auto began = stopwatch::now();
        finder.find(row.start, row.goal, path);
        total.searching += stopwatch::now() - began;

        bar.show(static_cast<double>(++total.answered) / static_cast<double>(total.rows));
        if (path && row.matches(path.cost())) continue;
        bar.clear();
        if (++total.failures <= most_failures_shown) show_failure(scenario, row, path);
    }
}

/// Returns what went wrong, or nothing.
std::string answer_on_map(const scen_options& options, std::span<const query> rows, tally& total) {
    const auto loaded = load_scenario_map(options.scenario, rows.front(), options.map);
    if (!loaded) return loaded.error().message();
    std::printf("%s\n", loaded->summary.c_str());
    const ls::io::movingai_map& map = loaded->cells;
    ls::pathfinder<ls::grid> on_land{map.land};
    std::optional<ls::pathfinder<ls::grid>> on_water;
    if (map.water) on_water.emplace(*map.water);
    answer_rows(
        options.scenario, rows,
        total, [&](ls::cell start) -> auto& { return map.is_water(start) ? *on_water : on_land; });
    return "";
}

std::string answer_on_baked(const scen_options& options, std::span<const query> rows, tally& total) {
    const auto baked = read_baked<ls::grid>(options.map);
    if (!baked) return baked.error().message();
    if (baked->map().width() != rows.front().map_width || baked->map().height() != rows.front().map_height) {
        return options.map + ": it is not the size that the scenario states";
    }
    ls::pathfinder finder{*baked};
    answer_rows(
        options.scenario, rows, total, [&](ls::cell /*start*/) -> auto& { return finder; });
    return "";
}

}  // namespace

exit_code run_scen(const scen_options& options) {
    auto rows = ls::io::read_movingai_scenario(options.scenario);
    if (!rows) return refuse(rows.error().message());
    if (rows->empty()) return refuse(options.scenario + ": the file holds no queries");

    // A scenario may mix maps; grouping its rows loads each one once.
    const auto by_map = [](const query& a, const query& b) {
        return std::tie(a.map, a.map_width, a.map_height) < std::tie(b.map, b.map_width, b.map_height);
    };
    std::stable_sort(rows->begin(), rows->end(), by_map);

    tally total{rows->size()};
    for (auto first = rows->begin(); first != rows->end();) {
        const auto last = std::upper_bound(first, rows->end(), *first, by_map);
        const std::string failure =
            (is_baked_file(options.map) ? answer_on_baked : answer_on_map)(options, {first, last}, total);
        if (!failure.empty()) return refuse(failure);
        first = last;
    }

    if (total.failures > most_failures_shown) std::printf("... and %zu more\n", total.failures - most_failures_shown);
    const double seconds = total.searching.count();
    std::printf("%zu of %zu lengths match\n", rows->size() - total.failures, rows->size());
    std::printf("%.3f ms of searching, %.2f us per query\n", seconds * 1e3,
                seconds * 1e6 / static_cast<double>(rows->size()));
    return total.failures == 0 ? exit_code::ok : exit_code::no_match;
}

}  // namespace cli
