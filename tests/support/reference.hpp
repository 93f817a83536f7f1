// The independent Dijkstra, and a plain model of a grid to run it on. Nothing here uses the library.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

namespace test {

inline constexpr double no_way = std::numeric_limits<double>::infinity();

struct arc {
    int to;
    double cost;
};

/// The arcs out of each node.
using network = std::vector<std::vector<arc>>;

template <class Items>
decltype(auto) at(Items&& items, int index) {
    return items.at(static_cast<std::size_t>(index));
}

/// The cost from the nearest of `sources` to every node.
inline std::vector<double> distances(const network& arcs, const std::vector<int>& sources) {
    std::vector<double> best(arcs.size(), no_way);
    using item = std::pair<double, int>;
    std::priority_queue<item, std::vector<item>, std::greater<>> queue;
    for (const int source : sources) queue.emplace(0, source);
    while (!queue.empty()) {
        const auto [cost, node] = queue.top();
        queue.pop();
        if (at(best, node) != no_way) continue;
        at(best, node) = cost;
        for (const arc& out : at(arcs, node)) {
            if (at(best, out.to) == no_way) queue.emplace(cost + out.cost, out.to);
        }
    }
    return best;
}

inline network reversed(const network& arcs) {
    network back(arcs.size());
    for (int from = 0; from < static_cast<int>(arcs.size()); ++from) {
        for (const arc& out : at(arcs, from)) at(back, out.to).push_back({from, out.cost});
    }
    return back;
}

/// The cost of following `nodes`; `no_way` if an arc is missing.
inline double walk(const network& arcs, const std::vector<int>& nodes) {
    double sum = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        double cheapest = no_way;
        for (const arc& out : at(arcs, nodes[i - 1])) {
            if (out.to == nodes[i] && out.cost < cheapest) cheapest = out.cost;
        }
        sum += cheapest;
    }
    return sum;
}

/// A square grid spelt out the slow way. A cost of 0 is a wall, and a negative one a wall that can be entered at that
/// price.
struct grid_model {
    int width = 0;
    int height = 0;
    std::vector<double> costs;
    int open_sides_needed = 2;  // for a diagonal step; 3 forbids them
    double diagonal = std::sqrt(2.0);

    int index(int x, int y) const { return y * width + x; }
    double cost(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height ? at(costs, index(x, y)) : 0; }

    network arcs() const {
        network all(costs.size());
        for (int from = 0; from < width * height; ++from) {
            const int x = from % width;
            const int y = from / width;
            for (int move = 0; move < 9; ++move) {
                const int nx = x + move % 3 - 1;
                const int ny = y + move / 3 - 1;
                if (move == 4 || cost(x, y) == 0 || cost(nx, ny) == 0) continue;
                const bool slanted = nx != x && ny != y;
                if (slanted && (cost(nx, y) > 0) + (cost(x, ny) > 0) < open_sides_needed) continue;
                at(all, from).push_back({index(nx, ny), std::abs(cost(nx, ny)) * (slanted ? diagonal : 1)});
            }
        }
        return all;
    }
};

}  // namespace test
