// The playground's maps: how they are generated, and what can be drawn on them.
#pragma once

#include <lodestar/generate/maps.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <algorithm>
#include <cstdint>

namespace playground {

namespace ls = lodestar;

enum class generator { terrain, perlin, worley, random, maze, empty };  // in the order of the options in index.html
enum class ink { none, wall, mud, water, plain };                       // in the order of `inks` in drawing.js

constexpr double mud_cost = 3;
constexpr double water_cost = 8;

/// Makes rocks with wide ways between them, over patches of mud and water.
inline ls::grid terrain_map(int size, std::uint64_t seed) {
    ls::grid map = ls::perlin_map(size, size, {.seed = seed, .frequency = 0.045, .threshold = 0.36});
    const ls::grid mud = ls::perlin_map(size, size, {.seed = seed + 1, .frequency = 0.07, .threshold = 0.25});
    const ls::grid water = ls::perlin_map(size, size, {.seed = seed + 2, .frequency = 0.05, .threshold = 0.43});
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const ls::cell c{x, y};
            if (map.is_open(c)) map.set_cost(c, !water.is_open(c) ? water_cost : !mud.is_open(c) ? mud_cost : 1);
        }
    }
    return map;
}

inline ls::grid make_map(generator kind, int size, std::uint64_t seed) {
    switch (kind) {
    case generator::terrain: return terrain_map(size, seed);
    case generator::perlin: return ls::perlin_map(size, size, {.seed = seed});
    case generator::worley: return ls::worley_map(size, size, {.seed = seed});
    case generator::random: return ls::random_map(size, size, {.seed = seed});
    case generator::maze: return ls::maze_map(size, size, {.seed = seed, .corridor = std::max(1, size / 40)});
    case generator::empty: break;
    }
    return ls::grid{size, size};
}

/// Draws on one cell. With no ink, the cell becomes what it is in `generated`.
inline void draw(ls::grid& map, const ls::grid& generated, ls::cell c, ink with) {
    const bool is_wall = with == ink::none ? !generated.is_open(c) : with == ink::wall;
    const double cost = with == ink::mud ? mud_cost : with == ink::water ? water_cost : 1;
    if (!is_wall) map.set_cost(c, with == ink::none ? generated.cost(c) : cost);
    map.set_blocked(c, is_wall);
}

}  // namespace playground
