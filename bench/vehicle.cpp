// A car's trips across nav2's depot map, against the time that nav2's Smac Hybrid-A* takes.
#include "../tests/support/vehicle_checker.hpp"
#include "depot.hpp"

#include <lodestar/vehicle.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace bench {
namespace {

struct car_trip {
    ls::pose start;
    ls::pose goal;
};

/// Returns 100 random pairs of poses with any headings, at least 3 m apart and 0.7 m from walls.
std::vector<car_trip> car_trips(const depot_costmap& depot) {
    const auto map = depot.view();
    const double clearance = 0.7 / depot.space.cell_size;
    const auto is_roomy = [&](ls::cell at) {
        const auto reach = static_cast<int>(clearance);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                if (std::hypot(x, y) < clearance && map.is_solid(at + ls::cell{x, y})) return false;
            }
        }
        return true;
    };
    std::mt19937 random{7};
    const auto any_pose = [&] {
        ls::cell at;
        do {
            at = map.node_at(static_cast<ls::node_id>(random() % map.node_count()));
        } while (!is_roomy(at));
        const double angle = static_cast<double>(random() % 62'832) / 10'000;
        return ls::pose{depot.space.centre_of(at), {std::cos(angle), std::sin(angle)}};
    };
    std::vector<car_trip> trips;
    while (trips.size() < 100) {
        const car_trip trip{any_pose(), any_pose()};
        const ls::point way = trip.goal.position - trip.start.position;
        if (std::hypot(way.x, way.y) >= 3) trips.push_back(trip);
    }
    return trips;
}

std::vector<std::string> vehicle_rows() {
    if (!std::filesystem::exists(depot_costmap::file())) return {};
    return {"one call", "kept searcher"};
}

/// Smac itself does not run here. Nothing is built in advance, so set-up is taken to be all of a first query.
std::vector<double> measure_vehicle(const std::string& row) {
    static const depot_costmap depot = depot_costmap::load();
    static const std::vector<car_trip> trips = car_trips(depot);
    const ls::vehicle_options car{.turning_radius = 0.4, .length = 1, .width = 0.6, .reverses = true};
    const auto map = depot.view();
    ls::vehicle_pathfinder<ls::costmap_view<>> finder;
    ls::vehicle_path path;
    const auto drive = [&, is_kept = row == "kept searcher"](const car_trip& trip) {
        if (is_kept) {
            finder.find(depot.space, trip.start, trip.goal, path, car);
        } else {
            path = ls::find_vehicle_path(depot.view(), depot.space, trip.start, trip.goal, car);
        }
    };
    const double set_up = time_once([&] {
        finder.rebind(map);
        drive(trips.front());
    });
    const double mean = time_each(trips, drive);

    const test::vehicle_checker checker{[&](int x, int y) {
                                            return map.is_solid({x, y});
                                        },
                                        test::vehicle_checker::rectangle(car.length, car.width),
                                        car.turning_radius,
                                        car.reverses,
                                        {depot.space.origin.x, depot.space.origin.y},
                                        depot.space.cell_size};
    double solved = 0;
    double slowest = 0;
    for (const car_trip& trip : trips) {
        slowest = std::max(slowest, time_best([&] { drive(trip); }));
        if (!path) continue;
        require(checker.fault(path, trip.start, trip.goal).empty(), "the car cannot drive a path");
        ++solved;
    }
    const double smac = scaled_by_yardstick(18'000);
    return {mean / 1000, slowest / 1000, smac / 1000, smac / mean, solved, set_up / 1000};
}

const bool vehicle_added = add({"vehicle",
                                "a 1.0 x 0.6 m car with a turning radius of 0.4 m that reverses, on the depot",
                                {{"ms", summary::none},
                                 {"slowest ms", summary::none},
                                 {"Smac ms, scaled", summary::none},
                                 {"times Smac", summary::smallest, "3"},
                                 {"solved", summary::smallest, "100"},
                                 {"set-up ms", summary::largest, "200"}},
                                vehicle_rows,
                                measure_vehicle});

}  // namespace
}  // namespace bench
