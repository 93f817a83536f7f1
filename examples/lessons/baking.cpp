// Baking: do the work when the game is built, and load it when the level starts.
#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>

#include <cstdio>

namespace ls = lodestar;

int main() {
    const ls::grid map = ls::maze_map(99, 99, {.corridor = 3});
    const auto bytes = ls::bake(map).save();  // write these to a file

    const auto baked = ls::baked<ls::grid>::load(bytes);
    if (baked.error()) return std::puts(baked.error().message()), 1;
    if (!baked.matches(map)) return std::puts("the level has changed: bake it again"), 1;

    ls::pathfinder finder{baked};
    const auto path = finder.find({0, 0}, {98, 98});
    std::printf("cost %.1f, %s\n", path.cost(),
                path.cost() == ls::find_path(map, {0, 0}, {98, 98}).cost() ? "as without baking" : "wrong");
}
