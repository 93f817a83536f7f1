// expect: a graph needs .void neighbors
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

struct world {
    using node_type = int;
    using cost_type = int;
};

auto path = ls::find_path(world{}, 0, 3);
