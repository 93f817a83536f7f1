// expect: use ls::find_world_path
#include <lodestar/lodestar.hpp>
namespace ls = lodestar;

struct vec2 {
    float x, y;
};

auto path = ls::find_path(ls::grid{4, 4}, vec2{0, 0}, vec2{3, 3});
