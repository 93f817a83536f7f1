// expect: deleted
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

ls::pathfinder<ls::grid> finder{ls::grid{4, 4}};
