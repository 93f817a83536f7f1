// The strategy game's land and units: all that it asks of Lodestar. The window is in strategy.cpp.
#pragma once

#include <lodestar/crowd.hpp>

#include <algorithm>
#include <vector>

namespace ls = lodestar;

enum class land { grass, marsh, water, building };

struct unit {
    ls::agent_handle agent;
    double radius = 0;
    bool is_selected = false;
};

class army {
public:
    static constexpr int river = 24;  // its first column

    ls::grid map = make_land();
    ls::crowd<ls::grid> crowd{map};  // It sees edits to the map by itself.
    std::vector<unit> units;
    int buildings = 0;

    /// Carts are large and slow, and the others make way for them. Hovercraft cross water and marsh as if it were
    /// grass.
    army() {
        const ls::agent_options soldier{.radius = 0.35, .speed = 4};
        const ls::agent_options cart{.radius = 0.7, .speed = 3, .priority = 1};
        const ls::agent_options hovercraft{.radius = 0.5, .speed = 5, .prices = {{land::marsh, 1}, {land::water, 1}}};
        for (int i = 0; i < 48; ++i) {
            ls::agent_options options = i % 12 == 5 ? cart : i % 12 == 0 ? hovercraft : soldier;
            if (i % 12 != 0) options.prices = {{land::water, ls::wall}};
            const int row = i / 6;
            options.position = {2 + 1.5 * (i % 6), 10 + 1.5 * row};
            units.push_back({crowd.add(options), options.radius});
        }
    }

    /// Selects the units that touch the box between two corners.
    void select(ls::point from, ls::point to) {
        for (unit& each : units) {
            const ls::point at = crowd.position(each.agent);
            const auto is_between = [&](double value, double a, double b) {
                return value + each.radius >= std::min(a, b) && value - each.radius <= std::max(a, b);
            };
            each.is_selected = is_between(at.x, from.x, to.x) && is_between(at.y, from.y, to.y);
        }
    }

    void order(ls::point goal, bool keep_shape) {
        std::vector<ls::agent_handle> selected;
        for (const unit& each : units)
            if (each.is_selected) selected.push_back(each.agent);
        crowd.send(selected, goal, {.keep_shape = keep_shape});
    }

    /// A building takes 3 x 3 cells of dry land. Units that stand there are moved out of it.
    void build(ls::cell centre) {
        const auto cell = [&](int i) { return centre + ls::cell{i % 3 - 1, i / 3 - 1}; };
        for (int i = 0; i < 9; ++i)
            if (!map.is_open(cell(i)) || map.kind(cell(i)) == land::water) return;
        for (int i = 0; i < 9; ++i) {
            map.set_blocked(cell(i));
            map.set_kind(cell(i), land::building);
        }
        ++buildings;
    }

private:
    /// A river has two bridges, and a marsh lies before it.
    static ls::grid make_land() {
        ls::grid made{48, 32};
        for (int y = 0; y < made.height(); ++y) {
            for (int x = 0; x < made.width(); ++x) {
                const bool is_bridge = (y >= 6 && y < 10) || (y >= 23 && y < 26);
                if (x >= river && x < river + 3 && !is_bridge) made.set_kind({x, y}, land::water);
                if ((x - 17) * (x - 17) + (y - 16) * (y - 16) > 18) continue;
                made.set_kind({x, y}, land::marsh);
                made.set_cost({x, y}, 4);
            }
        }
        return made;
    }
};
