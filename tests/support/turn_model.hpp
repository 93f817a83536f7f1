// What turns cost, and the cheapest way for a unit that pays for them. Nothing here uses the library.
#pragma once

#include "reference.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace test {

struct turn_model {
    /// A unit faces a multiple of 15 degrees, or this after a link.
    static constexpr int any_way = 24;

    std::vector<std::array<int, 2>> places;  ///< On hexes they are axial.
    bool is_hex = false;
    std::array<int, 2> periods{};  ///< 0 on an axis that does not wrap.
    double each = 0;
    double per_degree = 0;
    int first = any_way;
    int last = any_way;

    int facing(int x, int y) const {
        const double across = is_hex ? x + y / 2.0 : x;
        const double down = is_hex ? y * std::sqrt(0.75) : y;
        const double length = std::hypot(across, down);
        if (length < 0.5 || length > 1.5) return any_way;
        return static_cast<int>(std::lround(std::atan2(down, across) * 12 / std::numbers::pi) + 24) % 24;
    }

    int facing_along(int from, int to) const {
        std::array<int, 2> step{};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            step[axis] = at(places, to)[axis] - at(places, from)[axis];
            if (periods[axis] != 0) step[axis] = (step[axis] + periods[axis] + 1) % periods[axis] - 1;
        }
        return facing(step[0], step[1]);
    }

    double turn(int from, int to) const {
        if (from == to || from == any_way || to == any_way) return 0;
        return each + per_degree * 15 * std::min(std::abs(from - to), 24 - std::abs(from - to));
    }

    double turns_along(const std::vector<int>& nodes, bool arrives) const {
        double sum = 0;
        int now = first;
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const int next = facing_along(nodes[i - 1], nodes[i]);
            sum += turn(std::exchange(now, next), next);
        }
        return sum + (arrives ? turn(now, last) : 0);
    }

    double cheapest(const network& arcs, int start, const std::vector<int>& goals) const {
        constexpr int ways = any_way + 1;
        std::vector<std::vector<int>> facings(arcs.size());
        at(facings, start).push_back(first);
        for (int from = 0; from < static_cast<int>(arcs.size()); ++from) {
            for (const arc& out : at(arcs, from)) at(facings, out.to).push_back(facing_along(from, out.to));
        }
        network states(arcs.size() * ways);
        for (int from = 0; from < static_cast<int>(arcs.size()); ++from) {
            for (const arc& out : at(arcs, from)) {
                if (out.to == from) continue;
                const int next = facing_along(from, out.to);
                for (const int now : at(facings, from))
                    at(states, from * ways + now).push_back({out.to * ways + next, out.cost + turn(now, next)});
            }
        }
        const std::vector<double> best = distances(states, {start * ways + first});
        double least = no_way;
        for (const int goal : goals) {
            for (int now = 0; now < ways; ++now) least = std::min(least, at(best, goal * ways + now) + turn(now, last));
        }
        return least;
    }
};

}  // namespace test
