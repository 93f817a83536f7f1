// Squares, cubes and hexes, perhaps wrapped, spelt out from their geometry. Nothing here uses the library.
#pragma once

#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace test {

struct lattice_model {
    using place = std::array<int, 3>;

    place size{1, 1, 1};
    std::array<bool, 3> wraps{};
    int axes = 3;  // that one step may change
    bool cut_corners = false;
    bool vertical = true;
    int hex_layout = -1;  // odd-r, even-r, odd-q, even-q, axial, axial

    int count() const { return size[0] * size[1] * size[2]; }
    place where(int i) const { return {i % size[0], i / size[0] % size[1], i / size[0] / size[1]}; }

    /// -1 outside.
    int index(place p) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (wraps[axis]) p[axis] = (p[axis] + 4 * size[axis]) % size[axis];
            if (p[axis] < 0 || p[axis] >= size[axis]) return -1;
        }
        return p[0] + size[0] * (p[1] + size[1] * p[2]);
    }

    /// A cost of 0 is a wall, and a negative one a wall that can be entered at that price.
    network arcs(const std::vector<double>& costs) const {
        network all(costs.size());
        const auto cost = [&](place p) { return index(p) < 0 ? 0 : at(costs, index(p)); };
        for (int from = 0; from < count(); ++from) {
            const place p = where(from);
            for (int move = 0; move < 27 && cost(p) != 0; ++move) {
                const place d{move % 3 - 1, move / 3 % 3 - 1, move / 9 - 1};
                const place q{p[0] + d[0], p[1] + d[1], p[2] + d[2]};
                const int changed = std::abs(d[0]) + std::abs(d[1]) + std::abs(d[2]);
                bool allowed = cost(q) != 0 && changed > 0 && (vertical || d[2] == 0);
                allowed = allowed && (hex_layout >= 0 ? hexes_touch(p, q) : changed <= axes);
                for (int box = 0; allowed && box < 8 && hex_layout < 0 && !cut_corners; ++box) {
                    const place c{p[0] + d[0] * (box & 1), p[1] + d[1] * (box >> 1 & 1), p[2] + d[2] * (box >> 2)};
                    allowed = c == p || c == q || cost(c) > 0;
                }
                const double length = hex_layout >= 0 ? 1 : std::sqrt(changed);
                if (allowed) at(all, from).push_back({index(q), std::abs(cost(q)) * length});
            }
        }
        return all;
    }

    double separation(int i, int j) const {
        if (hex_layout >= 0) return at(hex_steps(j), i);
        if (!vertical && where(i)[2] != where(j)[2]) return no_way;
        double squares = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const int gap = std::abs(where(i)[axis] - where(j)[axis]);
            squares += std::pow(wraps[axis] ? std::min(gap, size[axis] - gap) : gap, 2);
        }
        return std::sqrt(squares);
    }

    std::vector<int> covered(int i, int unit, int dimensions) const {
        std::vector<int> parts;
        if (hex_layout >= 0) {
            for (int j = 0; j < count(); ++j) {
                if (at(hex_steps(i), j) < unit) parts.push_back(j);
            }
            if (static_cast<int>(parts.size()) < 1 + 3 * unit * (unit - 1)) parts.push_back(-1);
            return parts;
        }
        const place p = where(i);
        for (int part = 0; part < unit * unit * (dimensions == 3 && vertical ? unit : 1); ++part) {
            parts.push_back(index({p[0] + part % unit, p[1] + part / unit % unit, p[2] + part / unit / unit}));
        }
        return parts;
    }

    mutable std::vector<std::vector<double>> steps_from{};

    const std::vector<double>& hex_steps(int from) const {
        if (steps_from.empty()) {
            const network open = arcs(std::vector<double>(static_cast<std::size_t>(count()), 1));
            for (int i = 0; i < count(); ++i) steps_from.push_back(distances(open, {i}));
        }
        return at(steps_from, from);
    }

    /// Whether their centres are one hex apart.
    bool hexes_touch(place p, place q) const {
        const bool columns = hex_layout == 2 || hex_layout == 3;
        const auto row = [&](place c) { return columns ? c[0] : c[1]; };
        const auto along = [&](place c) {
            const double shift = hex_layout >= 4 ? row(c) / 2.0 : (row(c) & 1) != hex_layout % 2 ? 0.5 : 0;
            return (columns ? c[1] : c[0]) + shift;
        };
        return std::abs(std::hypot(along(p) - along(q), (row(p) - row(q)) * std::sqrt(0.75)) - 1) < 1e-9;
    }
};

}  // namespace test
