// The fixed unit of speed on terrain: how a map gets its costs and queries, and a plain A* over them.
// Speeds are given as multiples of this code's, so it must not be tuned.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <queue>
#include <string_view>
#include <utility>
#include <vector>

namespace yardstick {

inline std::uint32_t scramble(std::uint32_t a, std::uint32_t b) {
    std::uint32_t h = a * 374761393U + b * 668265263U;
    h = (h ^ (h >> 13)) * 1274126177U;
    return h ^ (h >> 16);
}

// Smooth noise from 0 to 1, with features about `size` cells wide.
inline double noise(int x, int y, int size) {
    const auto corner = [&](int dx, int dy) {
        return (scramble(static_cast<std::uint32_t>(x / size + dx), static_cast<std::uint32_t>(y / size + dy)) &
                0xFFFF) /
               65535.0;
    };
    const auto ease = [&](int at) {
        const double t = static_cast<double>(at % size) / size;
        return t * t * (3 - 2 * t);
    };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), ease(x)), std::lerp(corner(0, 1), corner(1, 1), ease(x)),
                     ease(y));
}

// The cost of entering the cell that a Moving AI map marks with `symbol`; 0 is a wall.
inline double terrain_cost(std::string_view kind, char symbol, int x, int y) {
    if (kind == "ground") return symbol == '.' ? 1 : symbol == 'S' ? 2 : symbol == 'T' ? 4 : symbol == 'W' ? 6 : 0;
    if (symbol != '.') return 0;
    if (kind == "hills") return 1 + std::round(128 * noise(x, y, 32)) / 16;
    return x % 128 < 3 || y % 128 < 3 ? 0.5 : noise(x, y, 48) > 0.6 ? 3 : 1;  // "roads", through fields and forests
}

// Query `n` joins these two row-major cells. Take the first 200 that have a path.
inline std::pair<int, int> terrain_query(std::uint32_t n, std::uint32_t cells) {
    return {static_cast<int>(scramble(n, 1) % cells), static_cast<int>(scramble(n, 2) % cells)};
}

// 8-way with no corner cutting; the estimate is the octile distance times the cheapest cost.
class TerrainAStar {
public:
    TerrainAStar(std::vector<double> costs, int width, int height)
        : costs_(std::move(costs)), width_(width), height_(height), nodes_(costs_.size()) {
        for (const double each : costs_) cheapest_ = each > 0 ? std::min(cheapest_, each) : cheapest_;
    }

    // Returns the least cost, or -1 where there is no path. `path` gets row-major cell indices.
    double find(int start, int goal, std::vector<int>& path) {
        path.clear();
        if (cost(start % width_, start / width_) == 0 || cost(goal % width_, goal / width_) == 0) return -1;
        const auto estimate = [&, goal_x = goal % width_, goal_y = goal / width_](int x, int y) {
            const int dx = std::abs(x - goal_x);
            const int dy = std::abs(y - goal_y);
            return cheapest_ * (std::max(dx, dy) + (diagonal - 1) * std::min(dx, dy));
        };
        std::priority_queue<Entry> queue;
        node(start) = {0, -1, ++search_};
        queue.push({0, 0, start});
        while (!queue.empty()) {
            const Entry top = queue.top();
            queue.pop();
            if (top.g > node(top.cell).g) continue;
            if (top.cell == goal) {
                for (int cell = goal; cell >= 0; cell = node(cell).parent) path.push_back(cell);
                std::reverse(path.begin(), path.end());
                return top.g;
            }
            const int x = top.cell % width_;
            const int y = top.cell / width_;
            for (int dy = -1; dy <= 1; ++dy) {
                for (int dx = -1; dx <= 1; ++dx) {
                    if (dx == 0 && dy == 0) continue;
                    if (cost(x + dx, y + dy) == 0 || cost(x + dx, y) == 0 || cost(x, y + dy) == 0) continue;
                    const int next = top.cell + dy * width_ + dx;
                    const double g = top.g + cost(x + dx, y + dy) * (dx != 0 && dy != 0 ? diagonal : 1);
                    if (node(next).search == search_ && g > node(next).g - 1e-9) continue;
                    node(next) = {g, top.cell, search_};
                    queue.push({g + estimate(x + dx, y + dy), g, next});
                }
            }
        }
        return -1;
    }

private:
    static constexpr double diagonal = 1.4142135623730951;

    struct Node {
        double g = 0;
        int parent = -1;
        std::uint32_t search = 0;
    };
    struct Entry {
        double f;
        double g;
        int cell;
        bool operator<(const Entry& other) const { return f != other.f ? f > other.f : g < other.g; }
    };

    Node& node(int cell) { return nodes_[static_cast<std::size_t>(cell)]; }
    double cost(int x, int y) const {
        return x >= 0 && y >= 0 && x < width_ && y < height_ ? costs_[static_cast<std::size_t>(y * width_ + x)] : 0;
    }

    std::vector<double> costs_;
    int width_;
    int height_;
    std::vector<Node> nodes_;
    double cheapest_ = 1e300;
    std::uint32_t search_ = 0;
};

}  // namespace yardstick
