// expect: this call needs a square grid, without links or wrapping
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

bool sees(const ls::hex_grid& map) { return ls::line_of_sight(map, ls::point{0, 0}, ls::point{3, 3}); }
