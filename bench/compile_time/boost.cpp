// The same program on Boost.Graph.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

using graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, double>>;

struct arrived {};

struct stop_at_goal : boost::default_astar_visitor {
    void examine_vertex(std::size_t at, const graph& /*map*/) const {
        if (at == 9 * 64 + 9) throw arrived{};
    }
};

int main() {
    const auto is_open = [](int x, int y) { return x >= 0 && y >= 0 && x < 64 && y < 48 && (x != 3 || y != 4); };
    graph map(64 * 48);
    for (int from = 0; from < 64 * 48; ++from) {
        for (int move = 0; move < 9; ++move) {
            const int x = from % 64 + move % 3 - 1;
            const int y = from / 64 + move / 3 - 1;
            if (!is_open(x, y) || !is_open(x, from / 64) || !is_open(from % 64, y)) continue;
            add_edge(from, y * 64 + x, std::hypot(move % 3 - 1, move / 3 - 1), map);
        }
    }
    std::vector<std::size_t> parents(64 * 48);
    const auto guess = [](std::size_t at) { return std::hypot(at % 64 - 9.0, static_cast<int>(at / 64) - 9.0); };
    try {
        boost::astar_search(map, 0, guess, boost::predecessor_map(parents.data()).visitor(stop_at_goal{}));
    } catch (const arrived&) {
        return 0;
    }
    return 1;
}
