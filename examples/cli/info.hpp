// lodestar info: says what is in a map file.
#pragma once

#include "exit_code.hpp"
#include "map_options.hpp"

namespace cli {

struct info_options {
    map_options map;
    std::string svg;
    bool as_json = false;
};

exit_code run_info(const info_options& options);

}  // namespace cli
