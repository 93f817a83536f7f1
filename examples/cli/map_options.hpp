// The options that say how to read a map file, shared by the subcommands.
#pragma once

#include <string>
#include <vector>

namespace cli {

struct map_options {
    std::string file;
    std::string moves;  ///< Empty: 8, or those of a baked map.
    std::vector<std::string> wall_layers;
    bool allow_open = false;
    std::string numbers = "auto";
    std::string coordinates;
    double robot_radius = 0;
};

}  // namespace cli
