// Seeded random worlds, each as the library's type and as the reference's, and the check that ties the two.
#pragma once

#include "reference.hpp"
#include "test.hpp"

#include <lodestar/lodestar.hpp>

#include <cstdint>
#include <random>
#include <vector>

namespace test {

/// The same numbers under every standard library.
class dice {
public:
    explicit dice(int seed) : engine_(static_cast<std::uint32_t>(seed)) {}
    int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint32_t>(limit)); }
    bool percent(int chance) { return below(100) < chance; }

private:
    std::mt19937 engine_;
};

/// Every corner rule with both diagonal costs, the default first.
inline ls::moves nth_moves(int n) {
    const std::vector<ls::diagonals> rules{ls::diagonals::both_sides_open, ls::diagonals::never,
                                           ls::diagonals::one_side_open, ls::diagonals::always};
    return {at(rules, n % 4), n / 4 % 2 == 0 ? ls::diagonal_cost::root_two : ls::diagonal_cost::one};
}

/// What an edit makes of a cell: a wall, open ground or, with `terrain`, a cost in eighths.
inline double next_cost(dice& roll, double old, bool terrain) {
    if (terrain && roll.percent(50)) return (1 + roll.below(40)) / 8.0;
    return old == 0 ? 1 : 0;
}

/// A grid and its model, edited together.
struct twin_grid {
    ls::grid map;
    grid_model model;
    bool terrain = false;

    twin_grid(dice& roll, int width, int height, ls::moves rules, bool with_terrain)
        : map(width, height, rules), model{width, height,
                                           std::vector<double>(
                                               static_cast<std::size_t>(width) * static_cast<std::size_t>(height), 1)},
          terrain(with_terrain) {
        model.open_sides_needed = rules.diagonals == ls::diagonals::never             ? 3
                                  : rules.diagonals == ls::diagonals::both_sides_open ? 2
                                  : rules.diagonals == ls::diagonals::one_side_open   ? 1
                                                                                      : 0;
        if (rules.diagonal_cost == ls::diagonal_cost::one) model.diagonal = 1;
        for (int left = roll.below(width * height * 2 / 3 + 1) >> roll.below(4); left > 0; --left) edit(roll);
    }

    int index(ls::cell c) const { return model.index(c.x, c.y); }
    ls::cell any_cell(dice& roll) const { return {roll.below(model.width), roll.below(model.height)}; }

    void set(ls::cell c, double cost) {
        at(model.costs, index(c)) = cost;
        map.set_blocked(c, cost == 0);
        if (cost != 0) map.set_cost(c, cost);
    }

    std::vector<ls::cell> edit(dice& roll) {
        const ls::cell c = any_cell(roll);
        set(c, next_cost(roll, at(model.costs, index(c)), terrain));
        return {c};
    }

    ls::cell node(int i) const { return {i % model.width, i / model.width}; }
    void set_kind(int i, int kind) { map.set_kind(node(i), kind); }
    const std::vector<double>& costs() const { return model.costs; }
    double separation(int i, int j) const { return std::hypot(node(i).x - node(j).x, node(i).y - node(j).y); }

    network arcs(const std::vector<double>& with_costs) const {
        grid_model changed = model;
        changed.costs = with_costs;
        return changed.arcs();
    }

    std::vector<int> covered(int i, int size) const {
        std::vector<int> parts;
        for (int part = 0; part < size * size; ++part) {
            const ls::cell c = node(i) + ls::cell{part % size, part / size};
            parts.push_back(c.x < model.width && c.y < model.height ? index(c) : -1);
        }
        return parts;
    }
};

/// A directed graph with whole costs, free and parallel arcs and loops among them.
inline network random_network(dice& roll, int nodes, int dearest = 20) {
    network arcs(static_cast<std::size_t>(nodes));
    for (int left = roll.below(4 * nodes + 1); left > 0; --left) {
        const int from = roll.below(nodes);
        at(arcs, from).push_back({roll.below(nodes), static_cast<double>(roll.below(dearest))});
    }
    return arcs;
}

template <class Cost>
ls::adjacency_graph<Cost> to_adjacency(const network& arcs) {
    std::vector<ls::edge<Cost>> edges;
    for (int from = 0; from < static_cast<int>(arcs.size()); ++from) {
        for (const arc& out : at(arcs, from)) edges.push_back({from, out.to, static_cast<Cost>(out.cost)});
    }
    return {arcs.size(), edges};
}

/// A tenth of the stated 0.1%, which allows for the rounding of a diagonal over the cheapest ground.
inline bool close(double a, double b) { return a == b || std::abs(a - b) <= 1e-4 * std::min(a, b); }

/// Requires that every step of `path` is an arc and that it costs what it says. Returns its nodes' indices.
template <class Path, class Index>
std::vector<int> require_walkable(const Path& path, const network& arcs, Index index) {
    std::vector<int> nodes;
    for (const auto& node : path) nodes.push_back(index(node));
    REQUIRE(nodes.size() == path.size());
    REQUIRE(!nodes.empty());
    const double walked = walk(arcs, nodes);
    CAPTURE(walked, path.cost());
    REQUIRE(close(walked, static_cast<double>(path.cost())));
    return nodes;
}

/// Requires that `path` is a real way from `from` to `to` that costs `shortest`, or empty if there is none.
template <class Path, class Index>
void require_shortest(const Path& path, const network& arcs, Index index, int from, int to, double shortest) {
    CAPTURE(from, to, shortest, path.cost(), ls::to_string(path.status()));
    REQUIRE(static_cast<bool>(path) == (shortest != no_way));
    if (!path) {
        REQUIRE(path.empty());
        return;
    }
    const std::vector<int> nodes = require_walkable(path, arcs, index);
    REQUIRE((nodes.front() == from && nodes.back() == to && close(static_cast<double>(path.cost()), shortest)));
}

inline std::vector<ls::cell> cells(const ls::grid_path& path) { return {path.begin(), path.end()}; }

}  // namespace test
