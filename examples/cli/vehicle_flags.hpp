// The options of lodestar path that describe a vehicle.
#pragma once

#include <optional>
#include <string>

namespace cli {

struct vehicle_flags {
    std::optional<double> turning_radius;  ///< Unset if the unit is not a vehicle.
    double from_heading = 0;
    double to_heading = 0;
    double length = 0;
    double width = 0;
    std::string footprint;
    bool reverses = false;
    std::optional<double> reverse_cost;
    double gear_change_cost = 0;
    std::optional<double> spin_cost;
};

}  // namespace cli
