// Every kind of goal, option and derived result, against the best peer doing the same job with the same heuristic.
// Where a unit has rules, the peers search a map that was built with them beforehand.
#include "graph_peers.hpp"
#include "peer_times.hpp"
#include "scenes.hpp"
#include "table.hpp"

#include <lodestar/io/ros_map.hpp>

#include <cmath>
#include <map>

namespace bench {
namespace {

using figures = std::vector<double>;

/// `goal(query)` is the goal to ask for.
template <class World, class Goal>
figures compare(const World& world, stopwatch<>& time, const timing& peer, Goal goal,
                const ls::grid_options& options = {}) {
    ls::pathfinder finder{world};
    ls::grid_path path;
    const auto times_peer = [&](auto find) {
        return peer / time([&](const query& q) {
                   find(q);
                   return length_of(path);
               });
    };
    return {peer.mean(), times_peer([&](const query& q) { path = ls::find_path(world, q.start, goal(q), options); }),
            times_peer([&](const query& q) { finder.find(q.start, goal(q), path, options); }),
            times_peer([&](const query& q) { find_sliced(finder, path, q.start, goal(q), options); })};
}

/// A query with `options`, against the plain query on `seen`, which is the map under those options.
template <class World>
figures with_rules(const World& world, const level& on, const ls::grid& seen, const ls::grid_options& options) {
    stopwatch time{on.queries};
    std::erase_if(time.queries, [&](const query& q) { return !seen.is_open(q.start) || !seen.is_open(q.goal); });
    return compare(world, time, time_peers(seen, time).best(), std::mem_fn(&query::goal), options);
}

double heuristic(const ls::grid& map, ls::cell from, ls::cell to) {
    return ls::detail::ticks_to_steps(map.estimate(from, to));
}

figures any_of(const level& on, std::size_t count) {
    std::vector<ls::cell> goals;
    // Close together, so that a search has some way to go.
    for (const ls::cell at : ls::movement_range{on.map, on.queries[0].goal, 100}) {
        if (goals.size() < count && (at.x + at.y) % 3 == 0) goals.push_back(at);
    }
    std::vector<bool> marked(on.map.node_count());
    double spread = 0;
    for (const ls::cell at : goals) {
        marked[on.map.index_of(at)] = true;
        spread = std::max(spread, heuristic(on.map, at, goals[0]));
    }
    // As Lodestar does: the nearest of a few goals, or the first of many less their spread.
    const auto to_goals = [&](ls::cell at) {
        if (count > 16) return std::max(0.0, heuristic(on.map, at, goals[0]) - spread);
        double least = HUGE_VAL;
        for (const ls::cell goal : goals) least = std::min(least, heuristic(on.map, at, goal));
        return least;
    };
    const auto is_goal = [&](vertex at, double) -> bool { return marked[at]; };
    stopwatch time{on.queries};
    const timing best = graph_peers{on.map}.best(
        time, [&](auto& peer, const query& q) { return peer.astar(q.start, is_goal, to_goals); });
    return compare(on.map, time, best, [&](const query&) { return ls::any_of(goals); });
}

/// The heuristic is that to the centre, less some steps. The peers try Lodestar's number, and one that is closer.
figures within(const level& on) {
    graph_peers peers{on.map};
    stopwatch time{on.queries};
    timing best;
    for (const double steps : {6 * 1.42, 7.0}) {
        const double slack = steps * heuristic(on.map, {0, 0}, {1, 0});
        const auto search = [&](auto& peer, const query& q) {
            const auto in_range = [&](ls::cell at, double) { return ls::detail::straight_line(at, q.goal) <= 6; };
            return peer.astar(q.start, peers.graph.where(in_range),
                              [&](ls::cell at) { return std::max(0.0, heuristic(on.map, at, q.goal) - slack); });
        };
        best = faster_of(best, peers.best(time, search));
    }
    return compare(on.map, time, best, [](const query& q) { return ls::within(q.goal, 6); });
}

figures where(const level& on) {
    graph_peers peers{on.map};
    stopwatch time{on.queries};
    const auto search = [&](auto& peer, const query& q) {
        return peer.dijkstra(q.start, peers.graph.where([&](ls::cell at, double) { return at.y == q.goal.y; }));
    };
    return compare(on.map, time, peers.best(time, search),
                   [](const query& q) { return ls::where([y = q.goal.y](ls::cell at) { return at.y == y; }); });
}

bool is_marsh(ls::cell at) { return noise(at, 12) > 0.8; }

ls::grid repriced(const ls::grid& map, double marsh) {
    return ls::grid::from_function(map.width(), map.height(), [&](ls::cell at) {
        return map.is_blocked(at) ? ls::wall : is_marsh(at) ? marsh : map.cost(at);
    });
}

figures can_enter(const level& on) {
    std::vector<std::uint8_t> dry;
    for (ls::node_id i = 0; i < on.map.node_count(); ++i) dry.push_back(!is_marsh(on.map.node_at(i)));
    return with_rules(on.map, on, repriced(on.map, ls::wall),
                      {.can_enter = [&](ls::cell at) { return dry[on.map.index_of(at)] != 0; }});
}

figures prices(const level& on) {
    ls::grid map = on.map;
    for (ls::node_id i = 0; i < map.node_count(); ++i) map.set_kind(map.node_at(i), int{is_marsh(map.node_at(i))});
    return with_rules(map, on, repriced(map, 12), {.prices = {{1, 12}}});
}

figures extra_cost(const level& on) {
    const auto uphill = [](ls::cell from, ls::cell to) { return to.y < from.y ? 0.5 : 0.0; };
    struct tilted : ls::grid {
        void neighbors(ls::cell from, const std::function<void(ls::cell, ls::ticks)>& visit) const {
            grid::neighbors(from, [&](ls::cell to, ls::ticks step) {
                visit(to, step + (to.y < from.y ? ls::ticks_per_step / 2 : 0));
            });
        }
    };
    const tilted seen{on.map};
    stopwatch time{on.queries};
    return compare(on.map, time, graph_peers{seen}.best(time), std::mem_fn(&query::goal), {.extra_cost = uphill});
}

/// The goal is walled in, so the search must see all that it can reach. The peers try Lodestar's heuristic, and
/// none. They are spared keeping the nearest cell.
figures closest(level on) {
    const ls::cell goal = on.queries[0].goal;
    for (const ls::cell step : ls::detail::directions) on.map.set_blocked(goal + step, true);
    std::erase_if(on.queries, [&](const query& q) { return on.map.is_blocked(q.start) || q.start == goal; });
    for (query& q : on.queries) q = {q.start, goal, -1};
    graph_peers peers{on.map};
    stopwatch time{on.queries, {.sample = 4}};
    const timing flood = peers.best(time, [](auto& peer, const query& q) { peer.flood(q.start); });
    return compare(on.map, time, faster_of(flood, peers.best(time)), std::mem_fn(&query::goal), {.closest = true});
}

/// A message as ROS sends it, searched in place.
figures occupancy(const level& on, double robot_radius) {
    ls::io::ros_map message;
    message.info = {0.05, static_cast<std::uint32_t>(on.map.width()), static_cast<std::uint32_t>(on.map.height()), {}};
    for (ls::node_id i = 0; i < on.map.node_count(); ++i) {
        const ls::cell at = on.map.node_at(i);
        message.data.push_back(
            static_cast<std::int8_t>(on.map.is_open(at) ? std::lround(10 * (on.map.cost(at) - 1)) : 100));
    }
    const ls::occupancy_view seen{message, {.wall_from = 100, .occupancy_cost = 10, .robot_radius = robot_radius}};
    return with_rules(seen, on, ls::grid::from_view(seen), {});
}

/// For results that are not a path: `make(query)` builds one, and `remake(result, query)` reuses its memory.
template <class Search, class Make, class Remake>
figures compare_results(const level& on, Search search, Make make, Remake remake) {
    stopwatch time{on.queries};
    const timing peer = graph_peers{on.map}.best(time, search);
    auto kept = make(on.queries[0]);
    return {peer.mean(), peer / time([&](const query& q) { kept = make(q); }),
            peer / time([&](const query& q) { remake(kept, q); }), unknown};
}

figures movement_range(const level& on) {
    return compare_results(
        on, [](auto& peer, const query& q) { peer.dijkstra(q.start, [](vertex, double cost) { return cost > 40; }); },
        [&](const query& q) {
            return ls::movement_range{on.map, q.start, 40};
        },
        [](auto& range, const query& q) { range.reset(q.start, 40); });
}

figures flow_field(const level& on) {
    return compare_results(
        on, [](auto& peer, const query& q) { peer.flood(q.goal); },
        [&](const query& q) {
            return ls::flow_field{on.map, q.goal};
        },
        [](auto& field, const query& q) { field.set_goals(q.goal); });
}

figures regions(const level& on) {
    stopwatch time{on.queries};
    const timing best = graph_peers{on.map}.best(time, [](auto& peer, const query&) { peer.components(); });
    const timing once =
        time([&](const query& q) { require(ls::regions{on.map}.connected(q.start, q.goal), "regions"); });
    return {best.mean(), best / once, unknown, unknown};
}

figures fewest_steps(const level& on) {
    stopwatch time{on.queries};
    const timing best = graph_peers{on.map}.best(
        time, [](auto& peer, const query& q) { return static_cast<double>(peer.bfs(q.start, q.goal)); });
    ls::bfs search{on.map};
    ls::grid_path path;
    const timing kept = time([&](const query& q) {
        search.find(q.start, q.goal, path);
        return static_cast<double>(path.size() - 1);
    });
    return {best.mean(), unknown, best / kept, unknown};
}

figures weighted(const level& on) {
    graph_peers peers{on.map};
    peers.textbook.closes = true;
    stopwatch time{on.queries};
    const timing best = peers.best(time, [&](auto& peer, const query& q) {
        peer.astar(q.start, peers.graph.is(q.goal), [&](ls::cell at) { return 2 * heuristic(on.map, at, q.goal); });
    });
    const ls::weighted doubled{ls::octile{}, 2};
    ls::astar search{on.map, doubled};
    ls::grid_path path;
    return {best.mean(), best / time([&](const query& q) { path = ls::find_path(on.map, q.start, q.goal, doubled); }),
            best / time([&](const query& q) { search.find(q.start, q.goal, path); }), unknown};
}

/// The peers have no lines, so they only find the grid path.
template <class Find>
figures line(const level& on, Find find) {
    stopwatch time{on.queries};
    const timing best = time_peers(on.map, time).best();
    return {best.mean(), best / time([&](const query& q) { require(find(q), "line"); }), unknown, unknown};
}

const std::map<std::string, figures (*)(const level&)>& features() {
    static const std::map<std::string, figures (*)(const level&)> all{
        {"any_of 4", [](const level& on) { return any_of(on, 4); }},
        {"any_of 50", [](const level& on) { return any_of(on, 50); }},
        {"within", within},
        {"where", where},
        {"unit_size",
         [](const level& on) {
             return with_rules(on.map, on, ls::clearance_map{on.map, 2}.map(), {.unit_size = 2});
         }},
        {"can_enter", can_enter},
        {"prices", prices},
        {"extra_cost", extra_cost},
        {"observer",
         [](const level& on) {
             return with_rules(on.map, on, on.map, {.observer = [](ls::event, ls::cell, double) {}});
         }},
        {"closest", [](const level& on) { return closest(on); }},
        {"occupancy", [](const level& on) { return occupancy(on, 0); }},
        {"occupancy inflated", [](const level& on) { return occupancy(on, 0.1); }},
        {"movement_range", movement_range},
        {"flow_field", flow_field},
        {"regions", regions},
        {"bfs", fewest_steps},
        {"weighted", weighted},
        {"smooth",
         [](const level& on) {
             return line(on, [&](const query& q) {
                 return !ls::smooth(on.map, ls::find_path(on.map, q.start, q.goal), {.radius = 0.4}).empty();
             });
         }},
        {"any angle", [](const level& on) {
             return line(on, [&](const query& q) {
                 return !ls::find_any_angle_path(on.map, ls::centre_of(q.start), ls::centre_of(q.goal)).empty();
             });
         }}};
    return all;
}

std::vector<std::string> features_rows() {
    std::vector<std::string> all;
    for (const auto& [name, measure] : features()) all.insert(all.end(), {name, name + ", terrain"});
    return all;
}

figures measure_features(const std::string& row) {
    static const level plain = load_scene("caves-256");
    static const level rough = load_scene("caves-256 terrain");
    const level& scene = row.ends_with("terrain") ? rough : plain;
    const level on{scene.map, without_lengths(scene.queries)};
    return features().at(row.substr(0, row.find(',')))(on);
}

const bool features_added =
    add({"features",
         "256 x 256 caves, in times the best peer",
         {{"best peer us", summary::none}, over_peer("one-shot"), over_peer("kept"), over_peer("sliced")},
         features_rows,
         measure_features});

}  // namespace
}  // namespace bench
