// Hex tactics: where a unit can move this turn, and how it gets within bowshot.
#include <lodestar/draw/terminal.hpp>
#include <lodestar/lodestar.hpp>

#include <cstdio>
#include <vector>

namespace ls = lodestar;

int main() {
    ls::hex_grid map{14, 9, ls::hex_layout::odd_r};
    for (int row = 2; row < 7; ++row) map.set_cost(map.at({5, row}), 3);  // a wood
    const ls::hex archer = map.at({3, 4});
    const ls::hex enemy = map.at({11, 4});
    const ls::options_for<ls::hex_grid> rules{.can_enter = [&](ls::hex h) { return h != enemy; }};

    const ls::movement_range range{map, archer, 3, rules};
    const auto advance = ls::find_path(map, archer, ls::within(enemy, 2), rules);

    const std::vector<ls::hex> reach(range.begin(), range.end());
    std::fputs(
        ls::to_terminal(map, {.explored = reach, .path = &advance, .goal = enemy}, ls::detect_terminal()).c_str(),
        stdout);
    std::printf("%zu hexes in reach; %.0f points to get within bowshot\n", range.size(), advance.cost());
}
