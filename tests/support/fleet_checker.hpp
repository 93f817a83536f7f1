// The rules that a fleet must keep, and searches that try every move. Nothing here uses the library.
#pragma once

#include "lattice_model.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace test {

/// Each unit's node at one tick, or -1 while it is not on the map.
using placement = std::vector<int>;

struct fleet_rules {
    network arcs;
    std::optional<lattice_model> lattice{};  ///< Of squares or cubes, whose diagonals can cross.

    bool has_arc(int from, int to) const {
        return std::ranges::any_of(at(arcs, from), [&](arc out) { return out.to == to; });
    }

    /// Returns the middle of a diagonal step, in half cells.
    std::optional<lattice_model::place> middle(int from, int to) const {
        if (!lattice || lattice->hex_layout >= 0 || from < 0 || to < 0) return {};
        lattice_model::place twice{};
        int axes = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const int size = lattice->size[axis];
            int offset = lattice->where(to)[axis] - lattice->where(from)[axis];
            if (lattice->wraps[axis] && 2 * std::abs(offset) > size) offset += offset > 0 ? -size : size;
            if (std::abs(offset) > 1) return {};
            axes += std::abs(offset);
            twice[axis] = (2 * lattice->where(from)[axis] + offset + 2 * size) % (2 * size);
        }
        return axes > 1 ? std::optional{twice} : std::nullopt;
    }

    /// Says how two moves of one tick collide, or gives null.
    const char* collision(std::pair<int, int> a, std::pair<int, int> b) const {
        if (a.second < 0 || b.second < 0) return nullptr;
        if (a.second == b.second) return "two units share a node";
        if (a.first == b.second && b.first == a.second) return "two units swap";
        const auto crossing = middle(a.first, a.second);
        return crossing && crossing == middle(b.first, b.second) ? "two units cross" : nullptr;
    }

    std::string tick_fault(const placement& before, const placement& after) const {
        std::vector<std::pair<int, int>> moves;
        std::vector<lattice_model::place> middles;
        placement ends;
        for (std::size_t unit = 0; unit < after.size(); ++unit) {
            if (after[unit] < 0) continue;
            ends.push_back(after[unit]);
            if (before[unit] == after[unit]) continue;
            if (!has_arc(before[unit], after[unit])) return "unit " + std::to_string(unit) + " takes no edge";
            moves.emplace_back(std::minmax(before[unit], after[unit]));
            if (const auto crossing = middle(before[unit], after[unit])) middles.push_back(*crossing);
        }
        const auto repeats = [](auto& items) {
            std::ranges::sort(items);
            return std::ranges::adjacent_find(items) != items.end();
        };
        if (repeats(ends)) return "two units share a node";
        if (repeats(moves)) return "two units swap";
        return repeats(middles) ? "two units cross" : "";
    }

    /// Checks a library's plan, whose nodes `index` numbers, and the figures that it reports.
    template <class Plan, class Index>
    std::string plan_fault(const Plan& plan, const placement& starts, const placement& goals, Index index) const {
        if (plan.size() != starts.size()) return "the plan has the wrong number of units";
        placement before = starts;
        std::vector<int> arrivals(starts.size(), 0);
        for (int tick = 0; tick <= plan.makespan(); ++tick) {
            placement now(starts.size());
            for (std::size_t unit = 0; unit < starts.size(); ++unit) {
                now[unit] = index(plan.at(unit, tick));
                if (now[unit] != goals[unit]) arrivals[unit] = tick + 1;
            }
            if (tick == 0 && now != starts) return "a unit begins elsewhere";
            if (std::string fault = tick_fault(before, now); !fault.empty()) return fault;
            before = now;
        }
        if (before != goals) return "a unit ends elsewhere";
        long long cost = 0;
        for (const int arrival : arrivals) cost += arrival;
        if (cost != plan.cost()) return "the cost is not the sum of the arrivals";
        return arrivals.empty() || std::ranges::max(arrivals) == plan.makespan() ? "" : "the makespan is wrong";
    }

    /// Returns the fewest steps to each node.
    std::vector<double> steps_from(int start) const {
        network unit_arcs = arcs;
        for (auto& row : unit_arcs) {
            for (arc& out : row) out.cost = 1;
        }
        return distances(unit_arcs, {start});
    }

    /// Whether any sequence of moves leads to a placement that passes, by trying them all.
    template <class Test>
    bool can_reach(const placement& starts, Test passes) const {
        std::set<placement> seen{starts};
        std::vector<placement> waiting{starts};
        while (!waiting.empty()) {
            const placement now = waiting.back();
            waiting.pop_back();
            if (passes(now)) return true;
            placement next;
            each_successor(now, next, [&] {
                if (seen.insert(next).second) waiting.push_back(next);
            });
        }
        return false;
    }

    /// Returns the earliest tick up to `horizon` at which one more unit can be at its goal, or -1. `others(tick)`
    /// places the rest, who do not move after the horizon.
    template <class Others>
    int earliest_arrival(int start, int goal, int first, bool stays, int horizon, Others others) const {
        int free_from = 0;
        for (int tick = 0; stays && tick <= horizon; ++tick)
            free_from = std::ranges::count(others(tick), goal) != 0 ? tick + 1 : free_from;
        std::set<int> places{start};
        for (int tick = first; tick <= horizon; ++tick) {
            if (places.contains(goal) && tick >= free_from) return tick;
            const placement before = others(tick);
            const placement after = others(tick + 1);
            std::set<int> next;
            for (const int from : places) {
                for (const int to : choices(from)) {
                    if (is_clear({from, to}, before, after)) next.insert(to);
                }
            }
            places = next;
        }
        return -1;
    }

    /// Whether a move collides with none of the first `after.size()` units' moves.
    bool is_clear(std::pair<int, int> move, const placement& before, const placement& after) const {
        for (std::size_t other = 0; other < after.size(); ++other) {
            if (collision(move, {before[other], after[other]}) != nullptr) return false;
        }
        return true;
    }

private:
    std::vector<int> choices(int from) const {
        std::vector<int> ends{from};
        for (const arc out : at(arcs, from)) ends.push_back(out.to);
        return ends;
    }

    template <class Visit>
    void each_successor(const placement& now, placement& next, const Visit& visit) const {
        if (next.size() == now.size()) return visit();
        const int from = now[next.size()];
        for (const int to : choices(from)) {
            if (!is_clear({from, to}, now, next)) continue;
            next.push_back(to);
            each_successor(now, next, visit);
            next.pop_back();
        }
    }
};

}  // namespace test
