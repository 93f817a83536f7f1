// Queries on terrain, to be compiled at two levels of optimisation. It prints the processor time that they take, in
// microseconds, and then the sum of their costs.
#include "../terrain.hpp"

#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <limits>
#include <string_view>

namespace ls = lodestar;

int main(int count, char** words) {
    if (count != 4) return std::fputs("usage: queries hills|roads pathfinder|find_path long|short\n", stderr), 2;
    const std::string_view ground = words[1];
    const bool keeps_searcher = std::string_view{words[2]} == "pathfinder";
    const bool is_short = std::string_view{words[3]} == "short";

    constexpr int side = 256;
    const ls::grid map = ls::grid::from_function(side, side, [&](ls::cell at) {
        return yardstick::noise(at.x, at.y, 8) > 0.8 ? ls::wall : yardstick::terrain_cost(ground, '.', at.x, at.y);
    });
    ls::pathfinder finder{map};
    ls::grid_path path;
    double total = 0;
    std::clock_t best = (std::numeric_limits<std::clock_t>::max)();
    for (int pass = 0; pass < 3; ++pass) {
        const std::clock_t begin = std::clock();
        for (std::uint32_t n = 0; n < (is_short ? 2000 : 100); ++n) {
            const auto [first, second] = yardstick::terrain_query(n, side * side);
            const ls::cell from{first % side, first / side};
            const ls::cell to = is_short ? from + ls::cell{second % 41 - 20, second / side % 41 - 20}
                                         : ls::cell{second % side, second / side};
            if (keeps_searcher) {
                finder.find(from, to, path);
            } else {
                path = ls::find_path(map, from, to);
            }
            if (path) total += path.cost();
        }
        best = (std::min)(best, std::clock() - begin);
    }
    std::printf("%f %f\n", 1e6 * static_cast<double>(best) / CLOCKS_PER_SEC, total);
}
