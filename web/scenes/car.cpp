// The car scene's WebAssembly half: a search from pose to pose, in metres, that is spread over frames.
#include "bridge.hpp"

#include <lodestar/vehicle.hpp>

#include <cmath>
#include <optional>

namespace {

struct car_scene {
    car_scene(int side, double cell_size) : map{side, side}, metres{.cell_size = cell_size} {}

    ls::grid map;
    ls::world_space metres;
    ls::vehicle_pathfinder<ls::grid> finder{map};
    ls::vehicle_options car{.gear_change_cost = 2, .max_work = 1'000'000};
    ls::vehicle_path drive;
};

std::optional<car_scene> car_park;

ls::pose pose_of(double x, double y, double radians) { return {{x, y}, {std::cos(radians), std::sin(radians)}}; }

}  // namespace

SCENE_EXPORT void car_open(int side, double cell_size) { car_park.emplace(side, cell_size); }
SCENE_EXPORT void car_set_wall(int x, int y, bool is_wall) { car_park->map.set_blocked({x, y}, is_wall); }

/// Adds a corner to the footprint, measured from the middle of the rear axle.
SCENE_EXPORT void car_corner(double x, double y) { car_park->car.footprint.push_back({x, y}); }

SCENE_EXPORT void car_start(double from_x, double from_y, double from_radians, double to_x, double to_y,
                            double to_radians, double turning_radius, bool reverses) {
    car_park->car.turning_radius = turning_radius;
    car_park->car.reverses = reverses;
    car_park->finder.start(car_park->metres, pose_of(from_x, from_y, from_radians), pose_of(to_x, to_y, to_radians),
                           car_park->car);
}

/// Returns the name of the status.
SCENE_EXPORT const char* car_advance(std::size_t budget) { return ls::to_string(car_park->finder.advance(budget)); }

/// Each row has a pose's position and heading, and whether the car reverses from there.
SCENE_EXPORT const double* car_poses() {
    car_park->finder.take(car_park->drive);
    table poses;
    for (const ls::vehicle_pose& p : car_park->drive)
        poses.add({p.position.x, p.position.y, p.heading.x, p.heading.y, p.reverses ? 1.0 : 0.0});
    return poses.data();
}
