// expect: a heuristic is called as
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

auto path = ls::find_path(ls::grid{4, 4}, {0, 0}, {3, 3}, [](ls::cell) { return 0; });
