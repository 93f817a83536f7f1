// A warehouse: robots fetch from shelves to stations along aisles one cell wide, and stand still while they are loaded.
#include <lodestar/fleet.hpp>

#include <cstdio>
#include <vector>

namespace ls = lodestar;

struct robot {
    ls::unit_handle unit;
    bool is_loaded = false;
    int busy_for = 0;  // ticks
};

int main() {
    // clang-format off
    const std::vector<const char*> layout{
        "...................",
        "...####.####.####..",
        "...................",
        "...####.####.####..",
        "...................",
        "...####.####.####..",
        "...................",
    };
    // clang-format on
    const auto map = ls::grid::from_ascii(layout, ls::moves::four);
    const ls::cell stations[] = {{0, 1}, {0, 5}};
    const auto shelf_for = [](int order) { return ls::cell{3 + order % 3 * 5 + order % 4, order % 7 / 2 * 2}; };
    constexpr int orders = 60;

    ls::fleet fleet{map};
    std::vector<robot> robots;
    int taken = 0;
    for (int x = 0; x < 10; ++x) {
        robots.push_back({fleet.add({x, 0})});
        fleet.send(robots.back().unit, shelf_for(taken++));
    }

    int delivered = 0;
    int tick = 0;
    for (; delivered < orders && tick < 2000; ++tick) {
        if (fleet.step()) return 1;  // a game would now slide each sprite to fleet.position(unit)
        for (robot& each : robots) {
            if (each.busy_for == 0 && fleet.state(each.unit) == ls::unit_state::arrived) {
                fleet.hold(each.unit);  // nobody can push it aside while it is loaded or unloaded
                each.busy_for = 3;
            } else if (each.busy_for > 0 && --each.busy_for == 0) {
                fleet.hold(each.unit, false);
                each.is_loaded = !each.is_loaded;
                delivered += each.is_loaded ? 0 : 1;
                if (each.is_loaded) {
                    fleet.send(each.unit, stations[tick % 2]);  // robots with one goal take turns at it
                } else if (taken < orders) {
                    fleet.send(each.unit, shelf_for(taken++));
                } else {
                    fleet.stop(each.unit);  // an idle robot makes way for the others
                }
            }
        }
    }
    std::printf("%zu robots delivered %d of %d orders in %d ticks\n", fleet.size(), delivered, orders, tick);
    return delivered == orders ? 0 : 1;
}
