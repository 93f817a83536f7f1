// Generates a landscape, finds the cheapest way across it, and draws both.
#include <lodestar/lodestar.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace ls = lodestar;

namespace {

// Overlapping waves make hills and hollows.
double altitude(ls::cell c) {
    const double x = c.x;
    const double y = 2.0 * c.y;  // A character is twice as tall as it is wide.
    return std::sin(0.27 * x + 1.6 * std::sin(0.13 * y)) * std::cos(0.21 * y + 1.2 * std::sin(0.11 * x));
}

bool wants_colour() {
    const char* no_colour = std::getenv("NO_COLOR");
    return isatty(1) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

void draw(const ls::grid& map, const ls::grid_path& path) {
    std::set<std::pair<int, int>> on_path;
    for (const ls::cell c : path) on_path.emplace(c.x, c.y);

    const auto put = [colour = wants_colour()](char symbol, const char* style) {
        if (colour) std::printf("\x1b[%sm", style);
        std::putchar(symbol);
        if (colour) std::printf("\x1b[0m");
    };
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const ls::cell c{x, y};
            if (c == path.front() || c == path.back()) {
                put(c == path.front() ? 'S' : 'G', "1;97;41");
            } else if (on_path.contains({x, y})) {
                put('*', "1;30;103");
            } else if (!map.is_open(c)) {
                put('#', "38;5;245;48;5;240");
            } else if (map.cost(c) > 1) {
                put('.', "38;5;75;48;5;24");
            } else {
                put(' ', "48;5;22");
            }
        }
        std::putchar('\n');
    }
}

}  // namespace

int main() {
    ls::grid map = ls::grid::from_function(76, 22, [](ls::cell c) { return altitude(c) < -0.35 ? 4.0 : 1.0; });
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < map.width(); ++x) map.set_blocked({x, y}, altitude({x, y}) > 0.4);

    const auto path = ls::find_path(map, {0, 4}, {75, 21});
    if (!path) {
        std::printf("no path: %s\n", ls::to_string(path.status()));
        return 1;
    }
    draw(map, path);
    std::printf("cost %.2f, %zu cells from S to G (# is rock; . is marsh, which costs 4 a step)\n", path.cost(),
                path.size());
}
