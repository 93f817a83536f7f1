// Searching and smoothing, against the true any-angle length.
#include "suite.hpp"
#include "table.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace bench {
namespace {

/// The true any-angle length of each map's queries as a share of their grid length, as RayScan+ finds it.
const std::map<std::string, double>& true_shares() {
    static const std::map<std::string, double> shares{{"brc202d", 0.9545},      {"den520d", 0.9447},
                                                      {"ht_mansion_n", 0.9256}, {"AcrosstheCape", 0.9413},
                                                      {"AR0011SR", 0.9521},     {"16room_000", 0.9201}};
    return shares;
}

std::vector<std::string> smoothing_maps() {
    std::vector<std::string> names = suite_names();
    std::erase_if(
        names, [](const std::string& name) { return !name.starts_with("generated") && !true_shares().contains(name); });
    return names;
}

std::vector<double> smoothing(const std::string& name) {
    const level on = load_level(name);
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    double smoothed = 0;
    const double unit = time_yardstick(on);
    const double fast = time_each(on.queries, [&](const query& q) {
        finder.find(q.start, q.goal, path);
        smoothed += ls::smooth(on.map, path).cost() / 3;
    });
    double searched = 0;
    double truth = 0;
    const double slow = time_once([&] {
        for (const query& q : on.queries)
            searched += ls::find_any_angle_path(on.map, ls::centre_of(q.start), ls::centre_of(q.goal)).cost();
    });
    for (const query& q : on.queries)
        truth += q.length * (true_shares().contains(name) ? true_shares().at(name) : std::nan(""));
    return {unit / fast, 100 * smoothed / truth - 100, unit * static_cast<double>(on.queries.size()) / slow,
            100 * searched / truth - 100};
}

const bool shapes_added = add({"smooth",
                               "speed in times the yardstick; length in percent over the true any-angle length",
                               {{"find + smooth", summary::geomean, "58"},
                                {"its % over", summary::mean, "1"},
                                {"any-angle search"},
                                {"% over", summary::mean}},
                               smoothing_maps,
                               smoothing});

/// Ends have room for the widest body, and so has each path that is smoothed.
std::vector<double> radii(const std::string& name) {
    const level on = load_level(name);
    const ls::clearance_map room{on.map, 5};
    const auto roomy = ls::grid::from_function(on.map.width(), on.map.height(), [&](ls::cell c) {
        return room.fits(c - ls::cell{2, 2});
    });
    std::vector<ls::grid_path> paths;
    for (const query& q : on.queries) {
        if (auto path = ls::find_path(roomy, q.start, q.goal, {.snap_within = 8})) paths.push_back(std::move(path));
    }
    ls::pathfinder finder{on.map};
    const auto each_path = [&](auto make) {
        double best = 1e9;
        for (int pass = 0; pass < 3; ++pass) {
            best = std::min(best, time_once([&] {
                                for (const ls::grid_path& path : paths) benchmark::DoNotOptimize(make(path).cost());
                            }));
        }
        return best;
    };
    const auto smooth = [&](double radius) {
        return each_path([&](const ls::grid_path& path) { return ls::smooth(on.map, path, {.radius = radius}); });
    };
    const auto find = [&](auto& by, double radius) {
        return each_path([&](const ls::grid_path& path) {
            return ls::find_smooth_path(by, ls::centre_of(path.front()), ls::centre_of(path.back()),
                                        {.radius = radius});
        });
    };
    return {smooth(0.4) / smooth(0), smooth(0.9) / smooth(0), smooth(2) / smooth(0), find(finder, 2) / find(finder, 0),
            find(on.map, 2) / find(on.map, 0)};
}

const bool radii_added = add(
    {"radius",
     "time with a radius, over the same call with none",
     {{"smooth 0.4"}, {"smooth 0.9"}, {"smooth 2", summary::geomean, "2"}, {"kept search 2"}, {"one-shot search 2"}},
     smoothing_maps,
     radii});

}  // namespace
}  // namespace bench
