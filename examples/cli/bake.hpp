// lodestar bake: does a map's searching in advance and saves the result.
#pragma once

#include "exit_code.hpp"
#include "map_options.hpp"

#include <string>

namespace cli {

struct bake_options {
    map_options map;
    std::string output;
};

exit_code run_bake(const bake_options& options);

}  // namespace cli
