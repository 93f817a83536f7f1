// Baked grids: queries, baking, memory and loading.
#include "peer_times.hpp"
#include "table.hpp"

#include <cmath>
#include <map>

namespace bench {
namespace {

/// The fastest peer on each map, in times the yardstick, as measured on a 2.8 GHz Ice Lake Xeon.
double best_peer(const std::string& name) {
    static const std::map<std::string, double> known{
        {"brc202d", 123},  {"den520d", 145},     {"ht_mansion_n", 78.1}, {"AcrosstheCape", 349},  {"TheFrozenSea", 450},
        {"AR0011SR", 791}, {"maze512-4-0", 360}, {"16room_000", 232},    {"random512-20-0", 10.2}};
    return known.contains(name) ? known.at(name) : std::nan("");
}

std::vector<double> baked_plain(const std::string& name) {
    const level on = load_scenario(name);
    ls::baked<> baked;
    const double baking = time_once([&] { baked = ls::bake(on.map); });
    const auto bytes = baked.save();
    const double loading = time_best([&] { require(!ls::baked<>::load(bytes).error(), "loading"); });

    ls::pathfinder finder{baked};
    ls::grid_path path;
    stopwatch time{on.queries, {.sample = large_sample}};
    const timing unit = time_yardstick(on.map, time);
    const double turns = unit / time(finding(finder, path));
    // A copy of its own, which the queries above have not brought into the caches.
    const auto loaded = ls::baked<>::load(bytes);
    ls::pathfinder second{loaded};
    const double cells = unit / time([&](const query& q) {
                             second.find(q.start, q.goal, path);
                             int sum = 1;
                             for (const ls::cell c : path) sum += c.x ^ c.y;
                             require(sum > 0, "cells");
                             return length_of(path);
                         });
    return {
        turns,        turns / best_peer(name), cells,
        baking / 1e6, baking / loading,        static_cast<double>(baked.memory_bytes() + finder.memory_bytes()) / 1e6};
}

std::vector<double> baked_terrain(const std::string& name) {
    level on = load_scenario(name);
    on.map = with_terrain(on.map);
    ls::baked<> baked;
    const double baking = time_once([&] { baked = ls::bake(on.map); });
    ls::pathfinder ordinary{on.map};
    ls::pathfinder fast{baked};
    ls::grid_path path;
    stopwatch time{without_lengths(on.queries), {.sample = large_sample, .exact = true}};
    const timing before = time(finding(ordinary, path));
    const timing after = time(finding(fast, path));
    return {before / after, baking / 1e6};
}

std::vector<std::string> terrain_maps() {
    if (suite_names().size() < 9) return {"generated-caves"};
    return {"AR0011SR", "16room_000"};
}

const bool baked_added = add({"baked",
                              "plain ground, in times the yardstick",
                              {{"query", summary::geomean, "500"},
                               {"over best peer", summary::smallest, "1"},
                               {"every cell", summary::geomean, "230"},
                               {"baking s", summary::largest, "3 (20)"},
                               {"bake / load", summary::geomean, "20"},
                               {"MB", summary::largest, "40"}},
                              suite_names,
                              baked_plain}) &&
                         add({"baked-terrain",
                              "512 x 512 with costs from 1 to 9",
                              {{"times unbaked", summary::geomean, "20"}, {"baking s", summary::largest}},
                              terrain_maps,
                              baked_terrain});

}  // namespace
}  // namespace bench
