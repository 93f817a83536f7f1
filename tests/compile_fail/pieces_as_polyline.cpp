// expect: deleted
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

ls::polyline without_links(const ls::piecewise_line<ls::cell>& line) { return line; }
