// A random wrapped and linked world, beside the polygons that stand for it.
#pragma once

#include "piece_checker.hpp"
#include "worlds.hpp"

#include <type_traits>

namespace test {

template <class Map>
using whole_world = ls::linked<ls::wrapped<Map>>;

/// A seeded map with links and barriers, and its model. One that should not wrap has a border of walls.
template <class Map>
struct pieced_twin {
    using node = ls::node_t<Map>;
    using tile = polygon_map::tile;
    static constexpr bool has_hexes = std::is_same_v<node, ls::hex>;

    dice roll;
    polygon_map model;
    Map map;
    ls::wrapped<Map> planet{map, ls::wrap::both};
    whole_world<Map> world{planet};

    explicit pieced_twin(int seed) : roll(seed), model(random_model(roll, seed)), map(built(model)) {
        for (int i = 0; seed % 2 == 0 && i < 3; ++i) {
            const tile from = any_tile();
            const tile to = any_tile();
            REQUIRE(!world.add_link(node_of(from), node_of(to), model.links[{from, to}] = 0.25 + roll.below(3)));
        }
        for (int i = 0; seed % 4 >= 2 && i < 30; ++i) {
            const tile a = any_tile();
            const tile b = model.on_map(roll.percent(50) ? tile{a.first + 1, a.second} : tile{a.first, a.second + 1});
            if (i % 3 != 0) {
                REQUIRE(!world.set_thin_wall(node_of(a), node_of(b)));
                model.thin_walls.insert({{a, b}, {b, a}});
            } else {
                REQUIRE(!world.set_forbidden(node_of(a), node_of(b)));
                model.forbidden.insert({a, b});
            }
        }
    }

    static polygon_map random_model(dice& roll, int seed) {
        polygon_map made{8 + 2 * roll.below(6), 8 + 2 * roll.below(6), has_hexes, roll.percent(50), true};
        const int walls = roll.below(25);
        const bool has_border = roll.percent(40);
        for (int i = 0; i < made.width * made.height; ++i) {
            const bool is_wall = roll.percent(walls) || (has_border && (i < made.width || i % made.width == 0));
            made.costs.push_back(is_wall ? 0 : seed % 3 == 0 && roll.percent(30) ? 2 + roll.below(4) : 1);
        }
        return made;
    }

    static Map built(const polygon_map& from) {
        const auto read = [&](ls::cell c) { return from.cost({c.x, c.y}) == 0 ? ls::wall : from.cost({c.x, c.y}); };
        if constexpr (has_hexes) {
            return Map::from_function(from.width, from.height, read,
                                      from.is_flat_topped ? ls::hex_layout::odd_q : ls::hex_layout::odd_r);
        } else {
            return Map::from_function(from.width, from.height, read);
        }
    }

    tile any_tile() { return {roll.below(model.width), roll.below(model.height)}; }
    ls::point any_point_in(tile at) {
        return model.centre(at) + ls::point{roll.below(61) / 100.0 - 0.3, roll.below(61) / 100.0 - 0.3};
    }
    node node_of(tile at) const {
        if constexpr (has_hexes) return map.at({at.first, at.second});
        return {at.first, at.second};
    }
    double entry(node at) const { return model.cost({map.place(at).x, map.place(at).y}); }
};

}  // namespace test
