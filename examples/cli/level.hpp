// lodestar path and lodestar info on a level in 3D, which is an OBJ file that Recast turns into a navigation mesh.
#pragma once

#include "info.hpp"
#include "path.hpp"

namespace cli {

bool is_level_file(const std::string& file);

exit_code run_level_path(const path_options& options);
exit_code run_level_info(const info_options& options);

}  // namespace cli
