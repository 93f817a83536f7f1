// lodestar path: finds one path on a map file of any format.
#pragma once

#include "exit_code.hpp"
#include "map_options.hpp"
#include "vehicle_flags.hpp"

#include <optional>
#include <string>

namespace cli {

struct path_options {
    map_options map;
    std::string baked;
    std::string from;
    std::string to;
    std::string units = "auto";
    std::string heuristic = "auto";
    double weight = 1;
    int unit_size = 1;
    bool smooth = false;
    double radius = 0;
    std::optional<double> snap_within;  ///< On a level in 3D.
    vehicle_flags vehicle;
    std::string svg;
    bool as_json = false;
};

exit_code run_path(const path_options& options);

}  // namespace cli
