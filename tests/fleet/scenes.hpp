// Grids for the tests of fleets, each with the checker's copy of its rules.
#pragma once

#include "support/fleet_checker.hpp"
#include "support/worlds.hpp"

#include <lodestar/fleet.hpp>

#include <string>
#include <vector>

namespace test {

struct fleet_scene {
    ls::grid map;
    fleet_rules rules;
    placement open;

    explicit fleet_scene(const std::vector<std::string>& rows, bool has_diagonals = false)
        : map(ls::grid::from_ascii(rows, has_diagonals ? ls::moves::king : ls::moves::four)) {
        const lattice_model model{
            .size = {map.width(), map.height(), 1}, .axes = has_diagonals ? 2 : 1, .cut_corners = true};
        std::vector<double> costs;
        for (const std::string& row : rows) {
            for (const char symbol : row) {
                if (symbol == '.') open.push_back(static_cast<int>(costs.size()));
                costs.push_back(symbol == '.' ? 1 : 0);
            }
        }
        rules = {model.arcs(costs), model};
    }

    static fleet_scene random(dice& roll, int width, int height, int percent_walls, bool has_diagonals = false) {
        std::vector<std::string> rows(static_cast<std::size_t>(height),
                                      std::string(static_cast<std::size_t>(width), '.'));
        for (std::string& row : rows) {
            for (char& symbol : row) symbol = roll.percent(percent_walls) ? '#' : '.';
        }
        return fleet_scene{rows, has_diagonals};
    }

    ls::cell cell(int i) const { return {i % map.width(), i / map.width()}; }
    int index(ls::cell at) const { return at.y * map.width() + at.x; }

    std::vector<ls::cell> cells(const placement& indices) const {
        std::vector<ls::cell> all(indices.size());
        std::ranges::transform(indices, all.begin(), [&](int i) { return cell(i); });
        return all;
    }

    /// Returns so many different open cells, or all of them if there are fewer.
    placement scatter(dice& roll, std::size_t count) const {
        placement chosen = open;
        for (std::size_t i = chosen.size(); i > 1; --i)
            std::swap(chosen[i - 1], at(chosen, roll.below(static_cast<int>(i))));
        chosen.resize(std::min(count, chosen.size()));
        return chosen;
    }

    std::string fault(const ls::fleet_plan<ls::cell>& plan, const placement& starts, const placement& goals) const {
        return plan ? rules.plan_fault(plan, starts, goals, [&](ls::cell at) { return index(at); }) : plan.message();
    }
};

/// Rows of shelves with aisles of the given width between them.
inline fleet_scene shelves(int width, int height, int aisle) {
    std::vector<std::string> rows;
    for (int y = 0; y < height; ++y) {
        rows.emplace_back();
        for (int x = 0; x < width; ++x) {
            const bool is_shelf =
                x % (6 + aisle) >= aisle && y % (1 + aisle) == aisle && x + 1 < width && y + 1 < height;
            rows.back() += is_shelf ? '#' : '.';
        }
    }
    return fleet_scene{rows};
}

}  // namespace test
