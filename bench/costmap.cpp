// A robot's plan across nav2's depot map, against the time that nav2's NavFn takes with A*.
#include "depot.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/io/ros_map.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

using ros_pose = ls::io::ros_map::pose;

struct depot_trip {
    ros_pose start;
    ros_pose goal;
    double optimum;  // of 8-way steps between the two cells, by Dijkstra's algorithm
};

struct depot_scene : depot_costmap {
    std::vector<depot_trip> trips;
};

/// The trips join 100 random pairs of open cells that are connected and at least 3 m apart.
depot_scene load_depot_scene() {
    depot_scene scene{depot_costmap::load(), {}};
    const auto map = scene.view();
    const double metres = scene.space.cell_size;
    std::mt19937 random{7};
    const auto any_cell = [&] { return map.node_at(static_cast<ls::node_id>(random() % map.node_count())); };
    const auto pose_at = [&](ls::cell at) { return ros_pose{scene.space.centre_of<ls::io::ros_map::point>(at), {}}; };
    while (scene.trips.size() < 100) {
        const ls::cell from = any_cell();
        const ls::cell to = any_cell();
        const bool is_long = std::hypot(from.x - to.x, from.y - to.y) * metres >= 3;
        if (!is_long || !scene.costs.is_open(from.x, from.y) || !scene.costs.is_open(to.x, to.y)) continue;
        const double optimum = scene.costs.costs_from(from.x, from.y)[scene.costs.index(to.x, to.y)];
        if (optimum != test::costmap_model::cut_off) scene.trips.push_back({pose_at(from), pose_at(to), optimum});
    }
    return scene;
}

/// NavFn itself does not run here. Its time is the one measured beside the yardstick, scaled to this machine. Its path
/// descends an interpolated potential, and is stood in for by the cheapest path of 8-way steps on the same costs.
template <class Plan>
std::vector<double> against_navfn(const depot_scene& scene, Plan plan) {
    const double navfn = scaled_by_yardstick(700);
    const double ours =
        time_each(scene.trips, [&](const depot_trip& trip) { require(!plan(trip).empty(), "no plan"); });
    double sum = 0;
    double worst = 0;
    for (const depot_trip& trip : scene.trips) {
        std::vector<test::costmap_model::spot> line;
        for (const auto& each : plan(trip)) {
            ls::point at;
            if constexpr (requires { each.position; }) {
                at = scene.space.to_point(each.position);
            } else {
                at = scene.space.to_point(each);
            }
            line.push_back({at.x + 0.5, at.y + 0.5});
        }
        require(scene.costs.allows(line), "a line enters a closed cell");
        const double share = scene.costs.cost_of(line) / trip.optimum;
        sum += share;
        worst = std::max(worst, share);
    }
    return {ours, navfn, navfn / ours, 100 * sum / static_cast<double>(scene.trips.size()), 100 * worst};
}

std::vector<std::string> costmap_rows() {
    if (!std::filesystem::exists(depot_costmap::file())) return {};
    return {"find_robot_path", "find_smooth_path"};
}

std::vector<double> measure_costmap(const std::string& row) {
    static const depot_scene scene = load_depot_scene();
    if (row == "find_robot_path") {
        return against_navfn(
            scene, [](const depot_trip& trip) { return ls::find_robot_path(scene.view(), trip.start, trip.goal); });
    }
    return against_navfn(scene, [](const depot_trip& trip) {
        return ls::find_smooth_path(scene.view(), scene.space, trip.start.position, trip.goal.position);
    });
}

const bool costmap_added = add({"costmap",
                                "a smoothed line on the depot, with a new view and no kept memory for each request",
                                {{"us", summary::none},
                                 {"NavFn A* us, scaled", summary::none},
                                 {"times NavFn", summary::smallest, "2"},
                                 {"% of grid optimum", summary::largest, "100"},
                                 {"worst %", summary::largest}},
                                costmap_rows,
                                measure_costmap});

}  // namespace
}  // namespace bench
