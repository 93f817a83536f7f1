// The fixed unit of speed: a plain A* on an 8-connected grid with no corner cutting.
// The peers' speeds are multiples of this code's, so it must not be tuned.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

namespace yardstick {

class AStar {
public:
    // `open` holds width * height cells, row by row; non-zero is walkable.
    AStar(std::vector<std::uint8_t> open, int width, int height)
        : open_(std::move(open)), width_(width), height_(height), nodes_(open_.size()) {}

    // Returns the shortest length, or -1 where there is no path. `path` gets row-major cell indices.
    double find(int start_x, int start_y, int goal_x, int goal_y, std::vector<int>& path) {
        path.clear();
        if (!walkable(start_x, start_y) || !walkable(goal_x, goal_y)) return -1;
        const auto estimate = [&](int x, int y) {
            const int dx = std::abs(x - goal_x);
            const int dy = std::abs(y - goal_y);
            return std::max(dx, dy) + (diagonal - 1) * std::min(dx, dy);
        };
        ++search_;
        const int start = start_y * width_ + start_x;
        const int goal = goal_y * width_ + goal_x;
        std::priority_queue<Entry> queue;
        node(start) = {0, -1, search_};
        queue.push({estimate(start_x, start_y), 0, start});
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
                    if (!walkable(x + dx, y + dy) || !walkable(x + dx, y) || !walkable(x, y + dy)) continue;
                    const int next = top.cell + dy * width_ + dx;
                    const double g = top.g + (dx != 0 && dy != 0 ? diagonal : 1);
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
    bool walkable(int x, int y) const {
        return x >= 0 && y >= 0 && x < width_ && y < height_ && open_[static_cast<std::size_t>(y * width_ + x)] != 0;
    }

    std::vector<std::uint8_t> open_;
    int width_;
    int height_;
    std::vector<Node> nodes_;
    std::uint32_t search_ = 0;
};

}  // namespace yardstick
