// A grid as plain data: made at random, turned into an ls::grid, and printed.
#pragma once

#include "stress.hpp"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace stress {

/// Costs are multiples of 1/64, which the library keeps exactly, so that answers can be compared exactly.
struct layout {
    int width = 1;
    int height = 1;
    ls::moves moves{};
    double plain = 1;             // what most open cells cost
    std::vector<double> costs{};  // 0 is a wall
    std::vector<int> kinds{};

    int count() const { return width * height; }
    int index(ls::cell c) const { return c.y * width + c.x; }
    ls::cell node(int i) const { return {i % width, i / width}; }
    bool contains(ls::cell c) const { return c.x >= 0 && c.y >= 0 && c.x < width && c.y < height; }
    double cost(ls::cell c) const { return contains(c) ? at(costs, index(c)) : 0; }
    ls::cell any_cell(dice& roll) const { return node(roll.below(count())); }

    /// The cells of a rectangle that lie inside.
    std::vector<ls::cell> patch(ls::cell corner, ls::cell size) const {
        std::vector<ls::cell> inside;
        for (int i = 0; i < size.x * size.y; ++i) {
            const ls::cell c = corner + ls::cell{i % size.x, i / size.x};
            if (contains(c)) inside.push_back(c);
        }
        return inside;
    }

    std::vector<ls::cell> any_patch(dice& roll, int longest) const {
        const ls::cell corner = any_cell(roll);
        return patch(corner, {1 + roll.below(longest), 1 + roll.below(longest)});
    }

    void paint(const std::vector<ls::cell>& cells, double value) {
        for (const ls::cell c : cells) at(costs, index(c)) = value;
    }

    layout cropped(ls::cell corner, ls::cell size) const {
        layout part{size.x, size.y, moves, plain};
        for (const ls::cell c : patch(corner, size)) {
            part.costs.push_back(cost(c));
            part.kinds.push_back(at(kinds, index(c)));
        }
        return part;
    }

    /// All at once, or by one edit after another.
    ls::grid build(bool by_edits = false) const {
        const auto read = [&](ls::cell c) { return cost(c) == 0 ? ls::wall : cost(c); };
        ls::grid map = by_edits ? ls::grid{width, height, moves} : ls::grid::from_function(width, height, read, moves);
        for (int i = 0; i < count(); ++i) {
            if (by_edits) at(costs, i) == 0 ? map.set_blocked(node(i)) : map.set_cost(node(i), at(costs, i));
            map.set_kind(node(i), at(kinds, i));
        }
        return map;
    }
};

/// Which cells differ from plain ground.
enum class terrain { none, one_dear, few_dear, dear_patches, many_dear, few_cheap, cheap_patches, mixed };

inline double odd_cost(dice& roll, double plain, terrain style) {
    const bool cheap =
        style == terrain::few_cheap || style == terrain::cheap_patches || (style == terrain::mixed && roll.percent(40));
    if (cheap) return one_of(roll, {plain - 1.0 / 64, plain / 2, plain / 4, 1.0 / 64});
    return one_of(roll, {plain + 1.0 / 64, plain * 1.25, plain * 1.5, plain * 2, plain * 3, plain * 9, 10000.0});
}

inline ls::cell random_size(dice& roll) {
    const int chance = roll.below(100);
    ls::cell size;
    if (chance < 4) {
        size = {500 + roll.below(700), 1 + roll.below(7)};
    } else if (chance < 10) {
        size = {one_of(roll, {56, 64, 128, 192, 448, 512}) - 2 + roll.below(5), 1 + roll.below(10)};
    } else if (chance < 14) {
        size = {60 + roll.below(91), 60 + roll.below(91)};
    } else {
        const int longest = one_of(roll, {4, 10, 10, 20, 20, 32, 32, 70});
        size = {1 + roll.below(longest), 1 + roll.below(longest)};
    }
    return roll.percent(50) ? size : ls::cell{size.y, size.x};
}

inline void draw_rooms(layout& map, dice& roll) {
    const int side = 3 + roll.below(14);
    for (int i = 0; i < map.count(); ++i) {
        if (map.node(i).x % side == side - 1 || map.node(i).y % side == side - 1) at(map.costs, i) = 0;
    }
    for (int y = 0; y < map.height; y += side) {
        for (int x = 0; x < map.width; x += side) {
            if (roll.percent(80)) map.paint(map.patch({x + side - 1, y + roll.below(side - 1)}, {1, 2}), map.plain);
            if (roll.percent(80)) map.paint(map.patch({x + roll.below(side - 1), y + side - 1}, {1, 1}), map.plain);
        }
    }
}

/// Depth first, with passages one to three cells wide.
inline void draw_maze(layout& map, dice& roll) {
    const int wide = 1 + roll.below(3);
    std::ranges::fill(map.costs, 0);
    for (std::vector<ls::cell> trail{{0, 0}}; !trail.empty();) {
        const ls::cell here = trail.back();
        map.paint(map.patch(here, {wide, wide}), map.plain);
        std::vector<ls::cell> ways;
        for (const ls::cell way : {ls::cell{1, 0}, ls::cell{0, 1}, ls::cell{-1, 0}, ls::cell{0, -1}}) {
            const ls::cell next = here + ls::cell{way.x * (wide + 1), way.y * (wide + 1)};
            if (map.contains(next) && map.cost(next) == 0) ways.push_back(way);
        }
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const ls::cell way = at(ways, roll.below(static_cast<int>(ways.size())));
        map.paint(map.patch(here + way, {wide, wide}), map.plain);
        trail.push_back(here + ls::cell{way.x * (wide + 1), way.y * (wide + 1)});
    }
}

/// Straight and diagonal lines, which the corner rules treat differently.
inline void draw_lines(layout& map, dice& roll) {
    for (int lines = 1 + roll.below(8); lines > 0; --lines) {
        const auto way = one_of<ls::cell>(roll, {{1, 0}, {0, 1}, {1, 1}, {1, -1}});
        ls::cell c = map.any_cell(roll);
        for (int left = roll.below(map.width + map.height); left > 0 && map.contains(c); --left, c = c + way) {
            map.paint({c}, 0);
        }
    }
}

inline void draw_walls(layout& map, dice& roll) {
    const auto scatter = [&](int times, int longest) {
        while (times-- > 0) map.paint(map.any_patch(roll, longest), 0);
    };
    switch (roll.below(8)) {
    case 0: return;
    case 1: return scatter(1 + roll.below(6), 1);
    case 2: return scatter(1 + roll.below(1 + map.count() / 60), 7);
    case 3: return draw_rooms(map, roll);
    case 4: return draw_maze(map, roll);
    case 5: return draw_lines(map, roll);
    default: return scatter(map.count() * one_of(roll, {1, 3, 10, 20, 35, 60}) / 100, 1);
    }
}

inline void draw_terrain(layout& map, dice& roll, terrain style) {
    if (style == terrain::none) return;
    const bool patches = style == terrain::dear_patches || style == terrain::cheap_patches;
    const bool many = style == terrain::many_dear || style == terrain::mixed;
    int times = style == terrain::one_dear ? 1 : 1 + roll.below(6);
    if (many) times += map.count() >> roll.below(7);
    while (times-- > 0) {
        const double cost = odd_cost(roll, map.plain, style);
        for (const ls::cell c : map.any_patch(roll, patches ? 8 : 1)) {
            if (map.cost(c) != 0) map.paint({c}, cost);
        }
    }
}

inline terrain random_terrain(dice& roll) {
    return roll.percent(25) ? terrain::none : static_cast<terrain>(1 + roll.below(7));
}

inline layout random_layout(dice& roll, ls::cell size, terrain style) {
    layout map{size.x, size.y, test::nth_moves(roll.percent(15) ? 0 : roll.below(8))};
    if (roll.percent(25)) map.plain = one_of(roll, {0.25, 0.5, 2.0, 2.5, 100.0});
    map.costs.assign(static_cast<std::size_t>(map.count()), map.plain);
    map.kinds.resize(map.costs.size());
    draw_walls(map, roll);
    draw_terrain(map, roll, style);
    if (roll.percent(30)) std::ranges::generate(map.kinds, [&] { return roll.below(3); });
    return map;
}

inline std::string text(ls::cell c) { return "{" + std::to_string(c.x) + ", " + std::to_string(c.y) + "}"; }

/// Rows as `from_ascii` takes them, but with a letter for each cost other than the plain one.
inline std::string text(const layout& map, bool with_kinds) {
    const ls::diagonals rule = map.moves.diagonals;
    std::ostringstream out;
    out.precision(12);
    out << map.width << " x " << map.height << ", diagonals::"
        << (rule == ls::diagonals::never             ? "never"
            : rule == ls::diagonals::both_sides_open ? "both_sides_open"
            : rule == ls::diagonals::one_side_open   ? "one_side_open"
                                                     : "always")
        << ", diagonal_cost::" << (map.moves.diagonal_cost == ls::diagonal_cost::one ? "one" : "root_two") << '\n';
    std::map<double, char> symbols{{0, '#'}, {map.plain, '.'}};
    for (int i = 0; i < map.count(); ++i) {
        out << symbols.emplace(at(map.costs, i), static_cast<char>('a' + symbols.size() - 2)).first->second;
        if (map.node(i).x == map.width - 1) out << '\n';
    }
    for (const auto& [cost, symbol] : symbols) {
        if (cost != 0) out << symbol << " costs " << cost << '\n';
    }
    for (int i = 0; with_kinds && i < map.count(); ++i) {
        out << (i == 0 ? "kinds:\n" : "") << at(map.kinds, i) << (map.node(i).x == map.width - 1 ? "\n" : "");
    }
    return out.str();
}

}  // namespace stress
