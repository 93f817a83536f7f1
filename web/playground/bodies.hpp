// Where a unit of several cells may stand. As in the library, a unit's place is the least cell of its square.
#pragma once

#include <lodestar/generate/maps.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace playground {

namespace ls = lodestar;

inline bool fits(const ls::grid& map, ls::cell place, int unit_size) {
    for (int y = 0; y < unit_size; ++y) {
        for (int x = 0; x < unit_size; ++x) {
            if (!map.is_open({place.x + x, place.y + y})) return false;
        }
    }
    return true;
}

/// Returns the place at which the unit is centred on the marker, whether or not it fits there.
inline ls::cell centred_on(ls::cell marker, int unit_size) {
    return {marker.x - (unit_size - 1) / 2, marker.y - (unit_size - 1) / 2};
}

/// Returns every place at which the unit fits and covers the marker, the best centred first.
inline std::vector<ls::cell> places_covering(const ls::grid& map, ls::cell marker, int unit_size) {
    std::vector<ls::cell> places;
    for (int y = marker.y; y > marker.y - unit_size; --y) {
        for (int x = marker.x; x > marker.x - unit_size; --x) {
            if (fits(map, {x, y}, unit_size)) places.push_back({x, y});
        }
    }
    const ls::cell best = centred_on(marker, unit_size);
    const auto offset = [&](ls::cell c) { return (c.x - best.x) * (c.x - best.x) + (c.y - best.y) * (c.y - best.y); };
    std::stable_sort(places.begin(), places.end(), [&](ls::cell a, ls::cell b) { return offset(a) < offset(b); });
    return places;
}

/// Returns a start and a goal for the largest unit that can cross half of the map. Every smaller one can follow it.
inline std::array<ls::cell, 2> roomy_ends(const ls::grid& map) {
    for (int unit_size = 8;; unit_size /= 2) {
        ls::grid room{map.width(), map.height()};
        for (int y = 0; y < map.height(); ++y) {
            for (int x = 0; x < map.width(); ++x) {
                if (!fits(map, {x, y}, unit_size)) room.set_blocked({x, y}, true);
            }
        }
        const auto [from, to] = ls::far_apart(room);
        const bool crosses = 2 * std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) >= map.width();
        const int half = (unit_size - 1) / 2;
        if (crosses || unit_size == 1) return {{{from.x + half, from.y + half}, {to.x + half, to.y + half}}};
    }
}

}  // namespace playground
