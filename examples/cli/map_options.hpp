// The options that say how to read a map file, shared by the subcommands.
#pragma once

#include <lodestar/grid/square/occupancy_view.hpp>
#include <lodestar/io/text_grid/options.hpp>
#include <lodestar/io/tiled/options.hpp>
#include <lodestar/recast/surface.hpp>

#include <map>
#include <string>

namespace cli {

struct map_options {
    std::string file;
    std::string moves;  ///< Empty: 8, or those of a baked map.
    lodestar::io::level_options tiled;
    lodestar::io::text_grid_options text;
    lodestar::occupancy_options ros;
    lodestar::recast::level_options level;
    std::string coordinates;

    /// The options that were given and that only one format has, each with the name of that format.
    std::map<std::string, std::string> formats_of_options;
};

}  // namespace cli
