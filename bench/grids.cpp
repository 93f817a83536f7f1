// Single queries on square grids: plain ground, terrain costs, edits and memory.
#include "boost_peer.hpp"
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

/// The other moves in times Boost.Graph, and what one dear cell costs the default ones.
std::vector<double> other_moves(const std::string& name) {
    const level on = load_level(name);
    std::vector<double> figures;
    for (const ls::moves rules : {ls::moves::four, ls::moves::cut_corners, ls::moves::king}) {
        level changed{with_moves(on.map, rules), on.queries};
        boost_peer peer{changed.map};
        const double boost = time_each(changed.queries, [&](query& q) { q.length = peer.astar(q.start, q.goal); });
        ls::pathfinder finder{changed.map};
        figures.push_back(boost / time_searcher(finder, changed.queries));
    }
    level dear = on;
    ls::pathfinder finder{dear.map};
    const double plain = time_searcher(finder, on.queries);
    // Halfway along the longest path, where searches will meet it.
    const query longest = *std::ranges::max_element(on.queries, {}, &query::length);
    const ls::grid_path path = finder.find(longest.start, longest.goal);
    dear.map.set_cost(path[path.size() / 2], 5);
    ls::dijkstra search{dear.map};
    for (query& q : dear.queries) q.length = search.find(q.start, q.goal).cost();
    figures.push_back(plain / time_searcher(finder, dear.queries));
    return figures;
}

/// One-shot queries of 20 steps, on a small map and a huge one of the same kind.
std::vector<double> short_one_shots(const std::string& row) {
    const auto time_at = [&](const char* side) {
        ls::grid map = load_scene(row.substr(0, 5) + side + row.substr(5) + " short").map;
        // A small piece of terrain seldom has the cheapest ground, and would get a closer estimate for it.
        map.set_blocked({0, 0}, false);
        map.set_cost({0, 0}, 1);
        const std::vector<query> queries = short_queries(map, 2000);
        return time_each(queries, [&](const query& q) {
            require(same_length(ls::find_path(map, q.start, q.goal).cost(), q.length), "find_path");
        });
    };
    const double on_small = time_at("-64");
    const double on_huge = time_at("-4096");
    return {on_small, on_huge, on_huge / on_small};
}

std::vector<column> plain_columns(bool targets) {
    return {{"yardstick us", summary::none},
            {"Boost.Graph"},
            {"astar", summary::geomean, targets ? "3" : ""},
            {"find_path"},
            {"pathfinder", summary::geomean, targets ? "166" : ""},
            {"over Warthog JPS", targets ? summary::smallest : summary::none, targets ? "1" : ""}};
}

const bool grids_added =
    add({"grid", "plain ground, in times the yardstick", plain_columns(true), suite_names, plain_ground}) &&
    add({"unseen", "the same on maps that nothing was tuned on", plain_columns(false), unseen_names, plain_ground}) &&
    add({"moves",
         "pathfinder under other moves, in times Boost.Graph; the share of its speed that one dear cell leaves",
         {{"4-way", summary::geomean, "30"}, {"cut corners"}, {"king"}, {"one dear cell", summary::smallest, "0.5"}},
         suite_names,
         other_moves}) &&
    add({"scale",
         "a one-shot query of 20 steps",
         {{"64^2 us", summary::none}, {"4096^2 us", summary::none}, {"times longer", summary::largest, "3"}},
         rows({"field", "poles", "caves", "board", "caves 4-way", "poles 4-way", "caves terrain"}),
         short_one_shots}) &&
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
