// Every kind of goal, option and derived result, against Boost.Graph doing the same job.
// Where a unit has rules, Boost.Graph searches a graph that was built with them beforehand.
#include "boost_peer.hpp"
#include "scenes.hpp"
#include "table.hpp"

#include <lodestar/io/ros_map.hpp>

#include <cmath>
#include <map>

namespace bench {
namespace {

using figures = std::vector<double>;
using peer_type = boost_peer<ls::grid>;

const double none = std::nan("");

/// `peer(query)` gives the right cost, or -1; `goal(query)` is the goal to ask for.
template <class World, class Peer, class Goal>
figures compare(const World& world, level on, Peer peer, Goal goal, const ls::grid_options& options = {}) {
    const double boost = time_each(on.queries, [&](query& q) { q.length = peer(q); });
    ls::pathfinder finder{world};
    ls::grid_path path;
    const auto times_boost = [&](auto find) {
        return boost / time_each(on.queries, [&](const query& q) {
                   find(q);
                   require(q.length < 0 ? !path : same_length(path.cost(), q.length), "lodestar");
               });
    };
    return {boost, times_boost([&](const query& q) { path = ls::find_path(world, q.start, goal(q), options); }),
            times_boost([&](const query& q) { finder.find(q.start, goal(q), path, options); }),
            times_boost([&](const query& q) { find_sliced(finder, path, q.start, goal(q), options); })};
}

/// A query with `options`, against the plain query on `seen`, which is the map under those options.
template <class World, class Seen>
figures with_rules(const World& world, level on, const Seen& seen, const ls::grid_options& options) {
    std::erase_if(on.queries, [&](const query& q) { return !seen.is_open(q.start) || !seen.is_open(q.goal); });
    boost_peer peer{seen};
    return compare(
        world, on, [&](const query& q) { return peer.astar(q.start, q.goal); }, std::mem_fn(&query::goal), options);
}

double guess(const ls::grid& map, ls::cell from, ls::cell to) {
    return ls::detail::ticks_to_steps(map.estimate(from, to));
}

figures any_of(const level& on, std::size_t count) {
    std::vector<ls::cell> goals;
    // Close together, so that a search has some way to go.
    for (const ls::cell at : ls::movement_range{on.map, on.queries[0].goal, 100}) {
        if (goals.size() < count && (at.x + at.y) % 3 == 0) goals.push_back(at);
    }
    std::vector<bool> marked(on.map.node_count());
    for (const ls::cell at : goals) marked[on.map.index_of(at)] = true;
    const auto is_goal = peer_type::where([&](ls::cell at, double) { return marked[on.map.index_of(at)]; });
    const auto nearest = [&](ls::cell at) {
        double least = HUGE_VAL;
        for (const ls::cell goal : goals) least = std::min(least, guess(on.map, at, goal));
        return least;
    };
    peer_type peer{on.map};
    const auto search = [&](const query& q) {
        return count > 16 ? peer.dijkstra_until(q.start, is_goal) : peer.astar_until(q.start, is_goal, nearest);
    };
    return compare(on.map, on, search, [&](const query&) { return ls::any_of(goals); });
}

figures within(const level& on) {
    peer_type peer{on.map};
    const auto search = [&](const query& q) {
        const auto in_range = [&](ls::cell at, double) { return ls::detail::straight_line(at, q.goal) <= 6; };
        const double slack = guess(on.map, {0, 0}, {7, 0});
        return peer.astar_until(q.start, peer_type::where(in_range),
                                [&](ls::cell at) { return std::max(0.0, guess(on.map, at, q.goal) - slack); });
    };
    return compare(on.map, on, search, [](const query& q) { return ls::within(q.goal, 6); });
}

figures where(const level& on) {
    peer_type peer{on.map};
    const auto search = [&](const query& q) {
        return peer.dijkstra_until(q.start, peer_type::where([&](ls::cell at, double) { return at.y == q.goal.y; }));
    };
    return compare(on.map, on, search,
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
    return with_rules(on.map, on, tilted{on.map}, {.extra_cost = uphill});
}

/// The goal is walled in, so the search must see all that it can reach.
figures closest(level on) {
    const ls::cell goal = on.queries[0].goal;
    for (const ls::cell step : ls::detail::directions) on.map.set_blocked(goal + step, true);
    std::erase_if(on.queries, [&](const query& q) { return on.map.is_blocked(q.start); });
    peer_type peer{on.map};
    return compare(
        on.map, on, [&](const query& q) { return peer.flood(q.start), -1.0; }, [&](const query&) { return goal; },
        {.closest = true});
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
template <class Peer, class Make, class Remake>
figures compare_results(const level& on, Peer peer, Make make, Remake remake) {
    const double boost = time_each(on.queries, peer);
    auto kept = make(on.queries[0]);
    return {boost, boost / time_each(on.queries, [&](const query& q) { kept = make(q); }),
            boost / time_each(on.queries, [&](const query& q) { remake(kept, q); }), none};
}

figures movement_range(const level& on) {
    peer_type peer{on.map};
    return compare_results(
        on,
        [&](const query& q) {
            peer.dijkstra_until(q.start, peer_type::where([](ls::cell, double cost) { return cost > 40; }));
        },
        [&](const query& q) {
            return ls::movement_range{on.map, q.start, 40};
        },
        [](auto& range, const query& q) { range.reset(q.start, 40); });
}

figures flow_field(const level& on) {
    peer_type peer{on.map};
    return compare_results(
        on, [&](const query& q) { peer.flood(q.goal); },
        [&](const query& q) {
            return ls::flow_field{on.map, q.goal};
        },
        [](auto& field, const query& q) { field.set_goals(q.goal); });
}

/// For calls with no kept form, or only a kept one.
template <class Peer, class Ours>
double times_boost(const level& on, double& boost, Peer peer, Ours ours) {
    boost = time_each(on.queries, peer);
    return boost / time_each(on.queries, ours);
}

figures regions(const level& on) {
    peer_type peer{on.map};
    double boost = 0;
    const double once = times_boost(
        on, boost, [&](const query&) { peer.components(); },
        [&](const query& q) { require(ls::regions{on.map}.connected(q.start, q.goal), "regions"); });
    return {boost, once, none, none};
}

figures fewest_steps(const level& on) {
    peer_type peer{on.map};
    ls::bfs search{on.map};
    ls::grid_path path;
    double boost = 0;
    const double kept = times_boost(
        on, boost, [&](const query& q) { peer.bfs(q.start, q.goal); },
        [&](const query& q) { search.find(q.start, q.goal, path); });
    require(path.size() == peer.bfs(path.front(), path.back()) + 1, "bfs");
    return {boost, none, kept, none};
}

figures weighted(const level& on) {
    peer_type peer{on.map};
    const ls::weighted doubled{ls::octile{}, 2};
    ls::astar search{on.map, doubled};
    ls::grid_path path;
    double boost = 0;
    const double once = times_boost(
        on, boost,
        [&](const query& q) {
            peer.astar(q.start, q.goal, [&](ls::cell a, ls::cell b) { return 2 * guess(on.map, a, b); });
        },
        [&](const query& q) { path = ls::find_path(on.map, q.start, q.goal, doubled); });
    return {boost, once, boost / time_each(on.queries, [&](const query& q) { search.find(q.start, q.goal, path); }),
            none};
}

/// Boost.Graph has no lines, so it only finds the grid path.
template <class Find>
figures line(const level& on, Find find) {
    peer_type peer{on.map};
    double boost = 0;
    const double once = times_boost(
        on, boost, [&](const query& q) { peer.astar(q.start, q.goal); },
        [&](const query& q) { require(find(q), "line"); });
    return {boost, once, none, none};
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
    level on = load_scene(row.ends_with("terrain") ? "caves-256 terrain" : "caves-256");
    on.queries.resize(30);
    return features().at(row.substr(0, row.find(',')))(on);
}

const bool features_added =
    add({"features",
         "256 x 256 caves, in times Boost.Graph",
         {{"Boost.Graph us", summary::none}, over_peer("one-shot"), over_peer("kept"), over_peer("sliced")},
         features_rows,
         measure_features});

}  // namespace
}  // namespace bench
