// expect: a callback takes whole nodes
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

ls::grid_options options{.can_enter = [](int x, int y) { return x > y; }};
