// Single queries on square grids: plain ground, terrain costs, edits and memory.
#include "boost_peer.hpp"
#include "suite.hpp"
#include "table.hpp"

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

template <class Searcher>
double time_searcher(Searcher& search, const std::vector<query>& queries) {
    ls::grid_path path;
    return time_each(queries, [&](const query& q) {
        search.find(q.start, q.goal, path);
        require(same_length(path.cost(), q.length), "lodestar");
    });
}

std::vector<double> plain_ground(const std::string& name) {
    const level on = load_level(name);
    const double unit = time_yardstick(on);
    boost_peer peer{on.map};
    const double boost = time_each(on.queries, [&](const query& q) {
        require(same_length(peer.astar(q.start, q.goal, ls::octile{}), q.length), "Boost.Graph");
    });
    ls::astar search{on.map, ls::octile{}};
    ls::pathfinder finder{on.map};
    const double fastest = time_searcher(finder, on.queries);
    const double one_shot = time_each(on.queries, [&](const query& q) {
        require(same_length(ls::find_path(on.map, q.start, q.goal).cost(), q.length), "find_path");
    });
    return {unit,
            unit / boost,
            unit / time_searcher(search, on.queries),
            unit / one_shot,
            unit / fastest,
            unit / fastest / warthog_jps(name)};
}

std::vector<double> terrain_costs(const std::string& name) {
    level on = load_level(name);
    on.map = with_terrain(on.map);
    const double cheapest = ls::detail::ticks_to_steps(on.map.cheapest_step());
    const auto guess = [&](ls::cell from, ls::cell to) { return cheapest * ls::octile{}(from, to); };
    boost_peer peer{on.map};
    const double boost = time_each(on.queries, [&](query& q) { q.length = peer.astar(q.start, q.goal, guess); });
    ls::pathfinder finder{on.map};
    const double ours = time_searcher(finder, on.queries);
    return {boost, ours, boost / ours};
}

/// Each query follows the toggling of one cell; the next edit puts that cell back.
std::vector<double> edits_and_memory(const std::string& name) {
    level on = load_level(name);
    ls::pathfinder finder{on.map};
    const double alone = time_searcher(finder, on.queries);
    std::mt19937 random{2};
    ls::grid_path path;
    ls::cell edited;
    bool undo = false;
    const double after_edit = time_each(on.queries, [&](const query& q) {
        if (!undo) edited = on.map.node_at(static_cast<ls::node_id>(random() % on.map.node_count()));
        undo = !undo;
        on.map.set_blocked(edited, on.map.is_open(edited));
        finder.find(q.start, q.goal, path);
    });
    return {alone, after_edit / alone, static_cast<double>(on.map.memory_bytes() + finder.memory_bytes()) / 1e6};
}

std::vector<column> plain_columns(bool targets) {
    return {{"yardstick us", summary::none},
            {"Boost.Graph"},
            {"astar", summary::geomean, targets ? "3" : ""},
            {"find_path"},
            {"pathfinder", summary::geomean, targets ? "110" : ""},
            {"over Warthog JPS", targets ? summary::smallest : summary::none, targets ? "1" : ""}};
}

const bool added =
    add({"grid", "plain ground, in times the yardstick", plain_columns(true), suite_names, plain_ground}) &&
    add({"unseen", "the same on maps that nothing was tuned on", plain_columns(false), unseen_names, plain_ground}) &&
    add({"terrain",
         "pathfinder over smooth costs from 1 to 9",
         {{"Boost.Graph us", summary::none}, {"pathfinder us", summary::none}, {"times Boost", summary::geomean, "5"}},
         suite_names,
         terrain_costs}) &&
    add({"edit",
         "one edit and then a query; memory of the map and its pathfinder",
         {{"query us", summary::none}, {"with an edit", summary::largest, "2"}, {"MB", summary::largest, "24"}},
         suite_names,
         edits_and_memory});

}  // namespace
}  // namespace bench
