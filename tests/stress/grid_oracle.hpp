// The right answers for one unit on one layout, from the independent Dijkstra.
#pragma once

#include "grid_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

namespace stress {

/// A unit's rules, as data that can be printed.
struct unit {
    int size = 1;
    bool shuns = false;
    bool pays_tolls = false;
    bool has_prices = false;
    bool digs = false;

    friend bool operator==(const unit&, const unit&) = default;

    static bool can_enter(ls::cell c) { return (c.x + 3 * c.y) % 11 != 5; }
    static double toll(ls::cell from, ls::cell to) { return (from.x + 2 * to.y) % 3; }

    static unit random(dice& roll) {
        const int size = one_of(roll, {1, 1, 2, 2, 3, 5});
        if (size > 1 && roll.percent(70)) return {size};
        return {size, roll.percent(40), roll.percent(30), roll.percent(40), roll.percent(30)};
    }

    ls::grid_options options() const {
        ls::grid_options all{.unit_size = size};
        if (shuns) all.can_enter = [](ls::cell c) { return can_enter(c); };
        if (pays_tolls) all.extra_cost = [](ls::cell from, ls::cell to) { return toll(from, to); };
        if (has_prices) all.prices = {{1, 0.0625}, {2, 7}};
        if (digs) all.wall_prices = {{1, 3}};
        return all;
    }

    bool reads_kinds() const { return has_prices || digs; }

    /// Negative for a wall that the unit pays to enter.
    double own_cost(const layout& map, ls::cell c) const {
        if (!map.contains(c) || (shuns && !can_enter(c))) return 0;
        const int kind = at(map.kinds, map.index(c));
        if (map.cost(c) == 0) return digs && kind == 1 ? -3 : 0;
        return has_prices && kind != 0 ? (kind == 1 ? 0.0625 : 7) : map.cost(c);
    }

    double entry_cost(const layout& map, ls::cell c) const {
        double dearest = 0;
        bool in_wall = false;
        for (int part = 0; part < size * size; ++part) {
            const double cost = own_cost(map, c + ls::cell{part % size, part / size});
            if (cost == 0) return 0;
            dearest = std::max(dearest, std::abs(cost));
            in_wall = in_wall || cost < 0;
        }
        return in_wall ? -dearest : dearest;
    }
};

/// Equal but for the rounding of the reference's sums.
inline bool same(double a, double b) { return a == b || std::abs(a - b) <= 1e-12 * std::min(a, b); }

inline void expect_cost(double got, double wanted, const char* what) {
    if (same(got, wanted)) return;
    throw disagreement{std::string{what} + " is " + std::to_string(got) + ", not " + std::to_string(wanted)};
}

class grid_oracle {
public:
    using cells = std::vector<ls::cell>;

    grid_oracle(const layout& map, const unit& rules) : map_(map), model_{map.width, map.height, {}} {
        for (int i = 0; i < map.count(); ++i) model_.costs.push_back(rules.entry_cost(map, map.node(i)));
        const ls::diagonals rule = map.moves.diagonals;
        model_.open_sides_needed = rule == ls::diagonals::never             ? 3
                                   : rule == ls::diagonals::both_sides_open ? 2
                                   : rule == ls::diagonals::one_side_open   ? 1
                                                                            : 0;
        model_.diagonal = map.moves.diagonal_cost == ls::diagonal_cost::one ? 1 : 3363.0 / 2378;
        arcs_ = model_.arcs();
        for (int from = 0; rules.pays_tolls && from < map.count(); ++from) {
            for (test::arc& out : at(arcs_, from)) out.cost += unit::toll(map.node(from), map.node(out.to));
        }
    }

    bool is_open(ls::cell c) const { return model_.cost(c.x, c.y) != 0; }

    /// By cell index, the cost from the nearest of `starts`.
    const std::vector<double>& from(const cells& starts) {
        const auto [entry, is_new] = from_.try_emplace(open_indices(starts));
        if (is_new) entry->second = test::distances(arcs_, entry->first);
        return entry->second;
    }

    /// By cell index, the cost to the nearest of `goals`.
    const std::vector<double>& to(const cells& goals) {
        const auto [entry, is_new] = to_.try_emplace(open_indices(goals));
        if (is_new) entry->second = test::distances(test::reversed(arcs_), entry->first);
        return entry->second;
    }

    double between(ls::cell start, ls::cell goal) { return at(from({start}), map_.index(goal)); }
    double step(ls::cell a, ls::cell b) const { return test::walk(arcs_, {map_.index(a), map_.index(b)}); }

    double fewest_steps(ls::cell start, ls::cell goal) const {
        test::network steps = arcs_;
        for (auto& arcs : steps) {
            for (test::arc& out : arcs) out.cost = 1;
        }
        return at(test::distances(steps, open_indices({start})), map_.index(goal));
    }

    /// Every step is legal, the cost is their sum, and the turns are where the direction changes.
    void expect_walkable(const ls::grid_path& path) const {
        const cells all = test::cells(path);
        expect(!all.empty() && all.size() == path.size(), "the path's size is wrong");
        std::vector<int> indices;
        cells turns;
        for (std::size_t i = 0; i < all.size(); ++i) {
            expect(is_open(all[i]), "the path enters a wall");
            indices.push_back(map_.index(all[i]));
            if (i == 0 || i + 1 == all.size() || all[i] - all[i - 1] != all[i + 1] - all[i]) turns.push_back(all[i]);
        }
        expect_cost(test::walk(arcs_, indices), path.cost(), "the sum of the steps");
        expect(std::ranges::equal(turns, path.turns()), "the turns are wrong");
        expect(path[all.size() / 2] == all[all.size() / 2], "indexing the path gives another cell");
    }

    /// A way that costs `shortest`, or nothing if there is none.
    void expect_way(const ls::grid_path& path, double shortest) const {
        expect_cost(path.cost(), shortest, "the cost");
        expect(static_cast<bool>(path) == (shortest != no_way), "the status is wrong");
        path ? expect_walkable(path) : expect(path.empty(), "a failed path has cells");
    }

    void expect_shortest(const ls::grid_path& path, ls::cell start, ls::cell goal) {
        expect_way(path, between(start, goal));
        if (path) return expect(path.front() == start && path.back() == goal, "the path has other ends");
        const ls::status why = !is_open(start)  ? ls::status::invalid_start
                               : !is_open(goal) ? ls::status::invalid_goal
                                                : ls::status::unreachable;
        expect(path.status() == why, "the reason for failing is wrong");
    }

    /// Every cell's distance, and that its next step leads on at that cost.
    template <class Field>
    void expect_field(const Field& field, const cells& goals) {
        const std::vector<double>& left = to(goals);
        for (int i = 0; i < map_.count(); ++i) {
            const ls::cell c = map_.node(i);
            expect_cost(field.distance(c).value_or(no_way), at(left, i), "a distance in the field");
            const auto next = field.next(c);
            expect(next.has_value() == (at(left, i) != no_way), "the field has a step without a way, or the reverse");
            if (!next || at(left, i) == 0) continue;
            expect_cost(step(c, *next) + at(left, map_.index(*next)), at(left, i), "the way by the field's step");
        }
    }

private:
    std::vector<int> open_indices(const cells& chosen) const {
        std::vector<int> indices;
        for (const ls::cell c : chosen) {
            if (is_open(c)) indices.push_back(map_.index(c));
        }
        return indices;
    }

    const layout& map_;
    test::grid_model model_;
    test::network arcs_;
    std::map<std::vector<int>, std::vector<double>> from_;
    std::map<std::vector<int>, std::vector<double>> to_;
};

}  // namespace stress
