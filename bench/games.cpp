// Flow fields, replanning, cut-off goals, slices, large units and batches.
#include "graph_peers.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/engine/threads.hpp>

#include <algorithm>
#include <numeric>
#include <random>

namespace bench {
namespace {

double sum(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

bool touches_open_ground(const ls::grid& map, ls::cell at) {
    return std::ranges::any_of(ls::detail::directions, [&](ls::cell step) { return map.is_open(at + step); });
}

/// Repairs follow the toggling of a random cell in or beside the field, and its toggling back.
std::vector<double> flow_fields(const std::string& name) {
    level on = load_level(name);
    const std::vector<query> few(on.queries.begin(), on.queries.begin() + 4);
    const auto times_peer = [&](const ls::grid& map) {
        stopwatch time{std::vector(on.queries.end() - 4, on.queries.end())};
        const timing peer = graph_peers{map}.best(time, [](auto& each, const query& q) { each.flood(q.goal); });
        ls::flow_field field{map, few[0].goal};
        return peer / time([&](const query& q) { field.set_goals(q.goal); });
    };

    std::mt19937 random{3};
    std::vector<double> repairs;
    double rebuild = 0;
    for (const query& q : few) {
        ls::flow_field field{on.map, q.goal};
        require(same_length(field.distance(q.start).value_or(-1), q.length), "flow field");
        rebuild += time_best([&] { field.rebuild(); }) / static_cast<double>(few.size());
        for (int edits = 0; edits < 250;) {
            const ls::cell at = on.map.node_at(static_cast<ls::node_id>(random() % on.map.node_count()));
            if (at == q.goal || !touches_open_ground(on.map, at)) continue;
            for (int twice = 0; twice < 2; ++twice, ++edits) {
                on.map.set_blocked(at, on.map.is_open(at));
                repairs.push_back(time_once([&] { field.update(); }));
            }
        }
        require(same_length(field.distance(q.start).value_or(-1), q.length), "repaired flow field");
    }
    std::sort(repairs.begin(), repairs.end());
    return {times_peer(on.map), times_peer(with_terrain(on.map)), rebuild / repairs[repairs.size() / 2],
            rebuild / (sum(repairs) / static_cast<double>(repairs.size()))};
}

/// A unit walks its path over terrain. Ten times on the way, the cell three steps ahead is blocked.
double replanning(const level& on) {
    ls::grid map = with_terrain(on.map);
    ls::pathfinder finder{map};
    ls::grid_path path;
    ls::grid_path fresh;
    double replans = 0;
    double searches = 0;
    for (std::size_t i = 0; i < 12; ++i) {
        const query& q = on.queries[i];
        ls::replanner planner{map, q.goal};
        planner.plan(q.start, path);
        const std::size_t stride = path.size() / 11;
        std::vector<ls::cell> walls;
        while (walls.size() < 10 && path.size() > stride + 5) {
            const ls::cell unit = path[stride];
            walls.push_back(path[stride + 3]);
            map.set_blocked(walls.back(), true);
            replans += time_once([&] { planner.plan(unit, path); });
            searches += time_once([&] { finder.find(unit, q.goal, fresh); });
            require(path.cost() == fresh.cost(), "replanner");
        }
        for (const ls::cell wall : walls) map.set_blocked(wall, false);
    }
    return searches / replans;
}

/// Every start asks for one goal that has been walled in.
timing cut_off(level on) {
    const ls::cell goal = on.queries[0].goal;
    for (const ls::cell step : ls::detail::directions) on.map.set_blocked(goal + step, true);
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    return stopwatch{on.queries, {.sample = large_sample}}([&](const query& q) {
        require(finder.find(q.start, goal, path) != ls::status::found || q.start == goal, "cut-off goal");
    });
}

timing slices(const level& on, ls::pathfinder<ls::grid>& finder) {
    ls::grid_path path;
    struct sliced_query : query {
        std::size_t slice;
    };
    std::vector<sliced_query> sliced;
    for (const query& q : on.queries) {
        finder.find(q.start, q.goal, path);
        sliced.push_back({q, finder.stats().work / 10 + 1});
    }
    return stopwatch{sliced, {.sample = large_sample}}([&](const sliced_query& q) {
        finder.start(q.start, q.goal);
        while (finder.advance(q.slice) == ls::status::in_progress) {
        }
        finder.take(path);
        return length_of(path);
    });
}

/// Over the queries that a 2 x 2 unit can make; on a map with too few of them, over the nearest places it fits.
double large_unit(const level& on, ls::pathfinder<ls::grid>& finder) {
    ls::grid_path path;
    std::vector<query> possible;
    for (const query& q : on.queries) {
        if (possible.size() == 8 * large_sample) break;
        if (finder.find(q.start, q.goal, path, {.unit_size = 2, .snap_within = 8}) == ls::status::found) {
            possible.push_back({path.front(), path.back()});
        }
    }
    stopwatch time{possible, {.sample = large_sample}};
    return time([&](const query& q) { finder.find(q.start, q.goal, path, {.unit_size = 2}); }) /
           time([&](const query& q) { finder.find(q.start, q.goal, path); });
}

/// The queries are repeated until one core needs about 50 ms.
double two_cores(const level& on, double query_time) {
    std::vector<ls::request<>> requests;
    while (static_cast<double>(requests.size()) * query_time < 50'000) {
        for (const query& q : on.queries) requests.push_back({q.start, q.goal});
    }
    std::vector<ls::grid_path> paths;
    const auto time_with = [&](std::size_t workers) {
        ls::batch jobs{on.map, workers};
        return time_best([&] { jobs.find(requests, paths, ls::std_threads{}); });
    };
    return time_with(1) / time_with(2);
}

std::vector<double> queries(const std::string& name) {
    level on = load_scenario(name);
    on.queries.resize(std::min<std::size_t>(on.queries.size(), 1024));
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    const timing sliced = slices(on, finder);
    const timing whole = stopwatch{on.queries, {.sample = large_sample}}(finding(finder, path));
    return {replanning(on), whole / cut_off(on), sliced / whole, large_unit(on, finder), two_cores(on, whole.mean())};
}

const bool games_added = add({"flow",
                              "building in times the best peer's Dijkstra; repairing in times rebuilding",
                              {{"build", summary::geomean, "5"},
                               {"with terrain"},
                               {"median repair", summary::geomean, "100"},
                               {"mean repair", summary::geomean, "20"}},
                              suite_names,
                              flow_fields}) &&
                         add({"games",
                              "each against the plain query: times faster, or for slices and units times slower",
                              {{"replan", summary::geomean, "10"},
                               {"cut-off goal", summary::geomean, "10"},
                               {"ten slices", summary::geomean, "1.10"},
                               {"2 x 2 unit", summary::geomean, "2"},
                               {"two cores", summary::geomean, "1.8"}},
                              suite_names,
                              queries});

}  // namespace
}  // namespace bench
