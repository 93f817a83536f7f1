// lodestar fleet: plans for the first rows of a Moving AI scenario together, one unit to a row.
#pragma once

#include "exit_code.hpp"

#include <lodestar/fleet/options.hpp>

#include <string>

namespace cli {

/// The numbers are signed, so that a negative one is refused and does not wrap round.
struct fleet_flags {
    std::string scenario;
    std::string map;  ///< Empty: use the map that the rows name.
    std::string moves = "4";
    long long agents = 0;
    long long improvement_work = 0;
    long long max_work = static_cast<long long>(lodestar::fleet_options{}.max_work);
    long long memory_mib = static_cast<long long>(lodestar::fleet_options{}.memory_limit >> 20);
    long long seed = 0;
    std::string output;
    std::string svg;
    bool as_json = false;
};

exit_code run_fleet(const fleet_flags& flags);

}  // namespace cli
