// lodestar scen: answers every query of a Moving AI scenario, checks its length and prints the timing.
#pragma once

#include "exit_code.hpp"

#include <string>

namespace cli {

struct scen_options {
    std::string scenario;
    std::string map;  ///< Empty: use the map each row names.
};

exit_code run_scen(const scen_options& options);

}  // namespace cli
