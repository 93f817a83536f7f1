// What the options that mind turns cost in time, and what they do to a path's looks.
#include "stopwatch.hpp"

#include <algorithm>

namespace bench {
namespace {

template <class Searcher>
auto finding_with(Searcher& searcher, ls::grid_path& path, const ls::grid_options& options) {
    return [&searcher, &path, options](const query& q) { searcher.find(q.start, q.goal, path, options); };
}

/// Each contender has its own searcher, so that none finds its nodes in the cache.
template <class Map>
std::array<double, 2> slowdown_of_ties(const Map& map, const std::vector<query>& queries) {
    std::vector finders(3, ls::pathfinder{map});
    ls::grid_path path;
    const auto times = stopwatch{queries}.in_turn(finding(finders[0], path),
                                                  finding_with(finders[1], path, {.ties = ls::ties::straightest}),
                                                  finding_with(finders[2], path, {.ties = ls::ties::fewest_turns}));
    return {times[1] / times[0], times[2] / times[0]};
}

std::vector<double> time_ties(const std::string& name) {
    const level on = load_scenario(name);
    const auto editable = slowdown_of_ties(on.map, on.queries);
    const auto baked = slowdown_of_ties(ls::bake(on.map), on.queries);
    return {editable[0], editable[1], baked[0], baked[1]};
}

std::vector<double> time_turn_costs(const std::string& name) {
    const level on = load_scenario(name);
    ls::astar plain{on.map};
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    const auto times = stopwatch{on.queries}.in_turn(
        finding(plain, path), finding_with(finder, path, {.turn_cost = 0.5}),
        finding_with(finder, path, {.turn_cost = 5}), finding_with(finder, path, {.turn_cost_per_degree = 0.02}));
    return {times[1] / times[0], times[2] / times[0], times[3] / times[0]};
}

/// The fewest turns that any shortest path has are found with a tiny turn cost.
std::vector<double> count_turns(const std::string& name) {
    level on = load_level(name);
    on.queries.resize(std::min<std::size_t>(on.queries.size(), 40));
    ls::pathfinder finder{on.map};
    const auto turns_with = [&](const ls::grid_options& options) {
        double sum = 0;
        for (const query& q : on.queries)
            sum +=
                static_cast<double>(std::max<std::size_t>(finder.find(q.start, q.goal, options).turns().size(), 2) - 2);
        return sum;
    };
    const double fewest = turns_with({.turn_cost = 1e-4});
    return {turns_with({}) / fewest, turns_with({.ties = ls::ties::fewest_turns}) / fewest};
}

const bool ties_added = add({"ties",
                             "the time of a query with ties, over that without",
                             {{"straightest", summary::geomean, "2"},
                              {"fewest turns", summary::geomean, "2"},
                              {"baked straightest", summary::geomean, "2"},
                              {"baked fewest turns", summary::geomean, "2"}},
                             suite_names,
                             time_ties});

const bool tie_turns_added = add({"ties-turns",
                                  "turns, over the fewest that a shortest path can have",
                                  {{"any"}, {"fewest turns"}},
                                  suite_names,
                                  count_turns});

const bool turn_costs_added =
    add({"turn-cost",
         "the time of a query with a turn cost, over that of astar without",
         {{"0.5", summary::geomean, "8"}, {"5", summary::geomean, "8"}, {"0.02 a degree", summary::geomean, "8"}},
         suite_names,
         time_turn_costs});

}  // namespace
}  // namespace bench
