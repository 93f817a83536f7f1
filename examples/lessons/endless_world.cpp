// An endless world that lives in the game's own hash map.
#include <lodestar/lodestar.hpp>

#include <cstdio>
#include <unordered_map>

namespace ls = lodestar;

int main() {
    std::unordered_map<ls::cell, double> tiles;  // whatever is not listed is grass
    const auto cost = [&](ls::cell c) { return tiles.contains(c) ? tiles.at(c) : 1.0; };
    const auto world = ls::endless_grid(cost, 1.0);  // nothing is cheaper than 1
    ls::pathfinder finder{world};

    const ls::cell hut{-1000, 0};
    std::printf("cost %.0f\n", finder.find({0, 0}, hut).cost());

    // Tiles may change between queries. A search for a sealed goal still ends.
    for (const ls::cell side : {ls::cell{1, 0}, ls::cell{-1, 0}, ls::cell{0, 1}, ls::cell{0, -1}})
        tiles[hut + side] = ls::wall;
    std::printf("walled in: %s\n", ls::to_string(finder.find({0, 0}, hut).status()));
}
