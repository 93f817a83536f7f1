// lodestar path for a vehicle.
#pragma once

#include "frame.hpp"
#include "path.hpp"

namespace cli {

/// Prints each pose as x, y, the heading in degrees, and the gear that it drives on in: 1, or -1 for reverse.
exit_code run_drive(const path_options& options, const frame& units);

}  // namespace cli
