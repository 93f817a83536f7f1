// Single queries on square grids: plain ground, terrain costs, edits and memory.
#include "peer_times.hpp"
#include "scenes.hpp"
#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace bench {
namespace {

/// Warthog's online jump point search, in times the yardstick, as measured on a 2.8 GHz Ice Lake Xeon.
double warthog_jps(const std::string& name) {
    static const std::map<std::string, double> known{
        {"brc202d", 40.0},      {"den520d", 79.8},      {"ht_mansion_n", 51.6},
        {"AcrosstheCape", 164}, {"TheFrozenSea", 98.9}, {"AR0011SR", 245},
        {"maze512-4-0", 47.1},  {"16room_000", 58.6},   {"random512-20-0", 2.14}};
    const auto found = known.find(name);
    return found != known.end() ? found->second : std::nan("");
}

timing time_pathfinder(const ls::grid& map, stopwatch<>& time) {
    ls::pathfinder finder{map};
    ls::grid_path path;
    return time(finding(finder, path));
}

std::vector<double> plain_ground(const std::string& name) {
    const level on = load_scenario(name);
    stopwatch time{on.queries, {.sample = large_sample}};
    const peer_times peers = time_peers(on.map, time);
    const timing& unit = peers.yardstick;
    ls::astar search{on.map, ls::octile{}};
    ls::grid_path path;
    const double fastest = unit / time_pathfinder(on.map, time);
    return {unit.mean(),
            unit / peers.boost,
            unit / peers.tcod,
            unit / time(finding(search, path)),
            unit / time(finding_once(on.map)),
            fastest,
            fastest / warthog_jps(name)};
}

std::vector<double> terrain_costs(const std::string& name) {
    const level on = load_scenario(name);
    const ls::grid map = with_terrain(on.map);
    stopwatch time{without_lengths(on.queries)};
    const peer_times peers = time_peers(map, time);
    const timing ours = time_pathfinder(map, time);
    return {ours.mean(), peers.yardstick / ours, peers.boost / ours, peers.best() / ours};
}

/// Each query follows the toggling of one cell; the next edit puts that cell back.
std::vector<double> edits_and_memory(const std::string& name) {
    level on = load_scenario(name);
    stopwatch time{on.queries, {.sample = large_sample}};
    const timing alone = time_pathfinder(on.map, time);
    ls::pathfinder finder{on.map};
    std::mt19937 random{2};
    ls::grid_path path;
    ls::cell edited;
    bool undo = false;
    const timing after_edit = time([&](const query& q) {
        if (!undo) edited = on.map.node_at(static_cast<ls::node_id>(random() % on.map.node_count()));
        undo = !undo;
        on.map.set_blocked(edited, on.map.is_open(edited));
        finder.find(q.start, q.goal, path);
    });
    return {alone.mean(), after_edit / alone, static_cast<double>(on.map.memory_bytes() + finder.memory_bytes()) / 1e6};
}

/// The other moves in times the best peer, and what one expensive cell costs the default ones.
std::vector<double> other_moves(const std::string& name) {
    level on = load_scenario(name);
    std::vector<double> figures;
    for (const ls::moves rules : {ls::moves::four, ls::moves::cut_corners, ls::moves::king}) {
        const ls::grid map = with_moves(on.map, rules);
        stopwatch time{without_lengths(on.queries)};
        const timing peer = time_peers(map, time).best();
        figures.push_back(peer / time_pathfinder(map, time));
    }
    stopwatch time{on.queries, {.sample = large_sample}};
    const timing plain = time_pathfinder(on.map, time);
    // Halfway along the longest path, where searches will meet it.
    const query longest = *std::ranges::max_element(on.queries, {}, &query::length);
    const ls::grid_path longest_path = ls::find_path(on.map, longest.start, longest.goal);
    on.map.set_cost(longest_path[longest_path.size() / 2], 5);
    time.queries = without_lengths(on.queries);
    figures.push_back(plain / time_pathfinder(on.map, time));
    // This checks the lengths just found.
    ls::astar search{on.map};
    ls::grid_path path;
    time(finding(search, path));
    return figures;
}

/// One-shot queries of 20 steps, on a small map and a huge one of the same kind.
std::vector<double> short_one_shots(const std::string& row) {
    const auto time_at = [&](const char* side) {
        ls::grid map = load_scene(row.substr(0, 5) + side + row.substr(5) + " short").map;
        // A small piece of terrain seldom has the cheapest ground, and would get a closer heuristic for it.
        map.set_blocked({0, 0}, false);
        map.set_cost({0, 0}, 1);
        return stopwatch{short_queries(map)}(finding_once(map)).mean();
    };
    const double on_small = time_at("-64");
    const double on_huge = time_at("-4096");
    return {on_small, on_huge, on_huge / on_small};
}

std::vector<column> plain_columns(bool targets) {
    return {{"yardstick us", summary::none},
            {"Boost.Graph"},
            {"libtcod"},
            {"astar", summary::geomean, targets ? "3" : ""},
            {"find_path"},
            {"pathfinder", summary::geomean, targets ? "166" : ""},
            {"over Warthog JPS", targets ? summary::smallest : summary::none, targets ? "1" : ""}};
}

const bool grids_added =
    add({"grid", "plain ground, in times the yardstick", plain_columns(true), suite_names, plain_ground}) &&
    add({"unseen", "the same on maps that nothing was tuned on", plain_columns(false), unseen_names, plain_ground}) &&
    add({"moves",
         "pathfinder under other moves, in times the best peer; the share of its speed left by one expensive cell",
         {{"4-way", summary::geomean, "30"}, {"cut corners"}, {"king"}, {"expensive cell", summary::smallest, "0.5"}},
         suite_names,
         other_moves}) &&
    add({"scale",
         "a one-shot query of 20 steps",
         {{"64^2 us", summary::none}, {"4096^2 us", summary::none}, {"times longer", summary::largest, "3"}},
         rows({"field", "poles", "caves", "board", "caves 4-way", "poles 4-way", "caves terrain"}),
         short_one_shots}) &&
    add({"terrain",
         "pathfinder over smooth costs from 1 to 9",
         {{"pathfinder us", summary::none},
          {"times yardstick"},
          {"times Boost", summary::geomean, "5"},
          {"times best peer"}},
         suite_names,
         terrain_costs}) &&
    add({"edit",
         "one edit and then a query; memory of the map and its pathfinder",
         {{"query us", summary::none}, {"with an edit", summary::largest, "2"}, {"MB", summary::largest, "24"}},
         suite_names,
         edits_and_memory});

}  // namespace
}  // namespace bench
