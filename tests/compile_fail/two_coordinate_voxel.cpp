// expect: cannot convert|could not convert|no matching constructor
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

bool open = ls::voxel_grid{4, 4, 4}.is_open({1, 2});
