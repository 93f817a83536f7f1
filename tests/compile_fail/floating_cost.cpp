// expect: floating cost was passed
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

auto path = ls::find_path(ls::make_graph<int, int>([](int node, auto visit) { visit(node + 1, 1.5); }), 0, 3);
