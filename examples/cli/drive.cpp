#include "drive.hpp"

#include "report.hpp"
#include "save.hpp"

#include <lodestar/draw/vehicle_svg.hpp>
#include <lodestar/vehicle.hpp>

#include <cmath>
#include <sstream>

namespace cli {
namespace {

constexpr double radians_per_degree = 0.017453292519943295;

/// Where the cells lie in the units that the user types. Tiled's own columns and rows need not begin at 0.
ls::world_space space_of(const frame& units) {
    const loaded_map& map = units.map();
    if (units.in_world() && map.space) return *map.space;
    const ls::point first = map.level ? ls::centre_of(map.level->tile_of(ls::cell{0, 0})) : ls::point{};
    return {.origin = first - ls::point{0.5, 0.5}};
}

ls::io::result<ls::pose> read_pose(const frame& units, const char* option, const std::string& place, double degrees) {
    const ls::point heading{std::cos(degrees * radians_per_degree), std::sin(degrees * radians_per_degree)};
    if (const auto typed = read_point(place)) return ls::pose{*typed, heading};
    const auto named = units.read<ls::cell>(option, place);
    if (!named) return named.error();
    return ls::pose{space_of(units).centre_of(*named), heading};
}

ls::io::result<ls::vehicle_options> read_vehicle(const vehicle_flags& flags) {
    ls::vehicle_options vehicle{.turning_radius = flags.turning_radius.value_or(0),
                                .length = flags.length,
                                .width = flags.width,
                                .reverses = flags.reverses,
                                .gear_change_cost = flags.gear_change_cost,
                                .spin_cost = flags.spin_cost};
    vehicle.reverse_cost = flags.reverse_cost.value_or(vehicle.reverse_cost);
    std::istringstream corners{flags.footprint};
    for (std::string word; corners >> word;) {
        const auto corner = read_point(word);
        if (!corner) return ls::io::error{"--footprint", 0, "expected X,Y, not " + ls::io::text::quote(word)};
        vehicle.footprint.push_back(*corner);
    }
    return vehicle;
}

json poses_of(const ls::vehicle_path& path) {
    // Adding 0 turns a negative zero into a plain one.
    const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6 + 0.0; };
    json poses = json::array();
    for (const ls::vehicle_pose& at : path) {
        const double degrees = std::atan2(at.heading.y, at.heading.x) / radians_per_degree;
        poses.push_back({rounded(at.position.x), rounded(at.position.y), rounded(degrees), at.reverses ? -1 : 1});
    }
    return poses;
}

}  // namespace

exit_code run_drive(const path_options& options, const frame& units) {
    const loaded_map& map = units.map();
    if (map.cells() == nullptr || (map.level && map.level->layout().is_staggered()))
        return refuse("--turning-radius: a vehicle needs a map of squares");
    if (units.in_world() && !map.space) return refuse("--units: on this map a vehicle is measured in cells");
    if (map.uninflated) return refuse("--robot-radius: a vehicle has --length and --width, or --footprint");
    const auto from = read_pose(units, "--from", options.from, options.vehicle.from_heading);
    const auto to = read_pose(units, "--to", options.to, options.vehicle.to_heading);
    if (!from || !to) return refuse((from ? to : from).error().message());
    const auto vehicle = read_vehicle(options.vehicle);
    if (!vehicle) return refuse(vehicle.error().message());

    const ls::world_space space = space_of(units);
    const ls::grid& world = map.water && map.water->is_open(space.cell_at(from->position)) ? *map.water : *map.cells();
    const ls::vehicle_path path = ls::find_vehicle_path(world, space, *from, *to, *vehicle);
    if (!options.svg.empty()) {
        const std::string failure =
            save_picture(options.svg, ls::to_svg(world, path, *vehicle, space), options.map.file);
        if (!failure.empty()) return refuse(failure);
    }
    return report_path(path.status(), path.error(), path ? json(path.cost()) : json(), poses_of(path), options.as_json);
}

}  // namespace cli
