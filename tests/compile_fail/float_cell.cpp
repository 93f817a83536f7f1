// expect: coordinates are integers
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

ls::cell under(float x, float y) { return {x, y}; }
