// Generates a landscape, finds the cheapest way across it, and draws both.
#include <lodestar/draw/terminal.hpp>
#include <lodestar/generate/maps.hpp>
#include <lodestar/lodestar.hpp>

#include <cstdio>

namespace ls = lodestar;

int main() {
    const ls::grid rock = ls::perlin_map(39, 20, {.seed = 7, .frequency = 0.17});
    const ls::grid marsh = ls::perlin_map(39, 20, {.seed = 2, .frequency = 0.12});
    const auto map = ls::grid::from_function(39, 20, [&](ls::cell c) {
        return rock.is_blocked(c) ? ls::wall : marsh.is_blocked(c) ? 4 : 1;
    });

    const auto [start, goal] = ls::far_apart(map);
    const auto path = ls::find_path(map, start, goal);
    std::fputs(ls::to_terminal(map, {.path = &path}, ls::detect_terminal()).c_str(), stdout);
    std::printf("cost %.2f, %zu cells from S to G (# is rock; ~ is marsh, which costs 4 a step)\n", path.cost(),
                path.size());
    return path ? 0 : 1;
}
