// nav2's costmap worked out from its definition: inflation, costs, Dijkstra's algorithm and the cells along a line. It
// shares no code with the library. Positions are in cells from the map's outer corner, as nav2 rounds them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace test {

struct costmap_model {
    using spot = std::array<double, 2>;
    static constexpr double cut_off = 1e30;

    int width;
    int height;
    std::vector<unsigned char> values = std::vector<unsigned char>(static_cast<std::size_t>(width * height));
    bool allow_unknown = true;

    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
    int value(int x, int y) const { return contains(x, y) ? values[index(x, y)] : 254; }
    double price(int raw) const { return raw == 255 ? 5.06 : (50 + 0.8 * raw) / 50; }
    bool is_open_value(int raw) const { return raw < 253 || (raw == 255 && allow_unknown); }
    bool is_open(int x, int y) const { return is_open_value(value(x, y)); }

    void fill(int left, int top, int right, int bottom, unsigned char raw) {
        for (int y = top; y <= std::min(bottom, height - 1); ++y) {
            for (int x = left; x <= std::min(right, width - 1); ++x) values[index(x, y)] = raw;
        }
    }

    /// The radii are in cells, and `decay` is per cell.
    void inflate(double inscribed, int radius, double decay) {
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                if (value(x, y) == 254) inflate_round(x, y, inscribed, radius, decay);
            }
        }
    }

    /// The cost of the cheapest 8-way path to each cell, cutting no corner.
    std::vector<double> costs_from(int start_x, int start_y) const {
        using entry = std::pair<double, std::pair<int, int>>;
        std::vector<double> best(values.size(), cut_off);
        std::priority_queue<entry, std::vector<entry>, std::greater<>> open;
        open.push({best[index(start_x, start_y)] = 0, {start_x, start_y}});
        while (!open.empty()) {
            const double cost = open.top().first;
            const auto [x, y] = open.top().second;
            open.pop();
            for (int step = 0; step < 9 && cost <= best[index(x, y)]; ++step) {
                const int to_x = x + step % 3 - 1;
                const int to_y = y + step / 3 - 1;
                if (!is_open(to_x, to_y) || !is_open(x, to_y) || !is_open(to_x, y)) continue;
                const double next = cost + std::hypot(to_x - x, to_y - y) * price(value(to_x, to_y));
                if (next >= best[index(to_x, to_y)] - 1e-9) continue;
                open.push({best[index(to_x, to_y)] = next, {to_x, to_y}});
            }
        }
        return best;
    }

    /// Calls `visit(value, length)` for each piece of a line between two borders of cells, in order.
    template <class Visit>
    void each_piece(const std::vector<spot>& line, Visit visit) const {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const spot from = line[i - 1];
            const spot way{line[i][0] - from[0], line[i][1] - from[1]};
            std::vector<double> cuts{0, 1};
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const auto [low, high] = std::minmax(from[axis], line[i][axis]);
                for (int border = static_cast<int>(std::floor(low)) + 1; border < high; ++border)
                    cuts.push_back((border - from[axis]) / way[axis]);
            }
            std::sort(cuts.begin(), cuts.end());
            for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
                const double middle = (cuts[cut - 1] + cuts[cut]) / 2;
                visit(value(static_cast<int>(std::floor(from[0] + way[0] * middle)),
                            static_cast<int>(std::floor(from[1] + way[1] * middle))),
                      (cuts[cut] - cuts[cut - 1]) * std::hypot(way[0], way[1]));
            }
        }
    }

    /// Whether a line is in the inscribed band only at its beginning, and otherwise only in open cells.
    bool allows(const std::vector<spot>& line) const {
        bool is_out = false;
        bool is_legal = true;
        each_piece(line, [&](int raw, double /*length*/) {
            is_legal = is_legal && (is_open_value(raw) || (raw == 253 && !is_out));
            is_out = is_out || raw != 253;
        });
        return is_legal;
    }

    double cost_of(const std::vector<spot>& line) const {
        double sum = 0;
        each_piece(line, [&](int raw, double length) { sum += price(raw) * length; });
        return sum;
    }

private:
    void inflate_round(int wall_x, int wall_y, double inscribed, int radius, double decay) {
        for (int y = wall_y - radius; y <= wall_y + radius; ++y) {
            for (int x = wall_x - radius; x <= wall_x + radius; ++x) {
                const double away = std::hypot(x - wall_x, y - wall_y);
                if (!contains(x, y) || away > radius) continue;
                const int raw = away <= inscribed ? 253 : static_cast<int>(252 * std::exp(decay * (inscribed - away)));
                // Only the inscribed band replaces unknown space.
                if (value(x, y) == 255 ? raw == 253 : raw > value(x, y))
                    values[index(x, y)] = static_cast<unsigned char>(raw);
            }
        }
    }
};

}  // namespace test
