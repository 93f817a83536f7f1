// A first path: make a map, put a wall on it, and walk round.
#include <lodestar/lodestar.hpp>

#include <cstdio>

namespace ls = lodestar;

int main() {
    ls::grid map{10, 6};
    for (int y = 0; y < 5; ++y) map.set_blocked({4, y}, true);

    const auto path = ls::find_path(map, {0, 0}, {9, 0});
    if (!path) return std::printf("no path: %s\n", ls::to_string(path.status())), 1;
    for (const ls::cell c : path.turns()) std::printf("(%d, %d) ", c.x, c.y);
    std::printf("costs %.2f\n", path.cost());
}
