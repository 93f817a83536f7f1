#include "support/worlds.hpp"

#include <algorithm>

namespace {

/// Each edge is a ferry that leaves at multiples of its period, so what it costs depends on when one arrives.
struct ferries {
    using node_type = int;
    using cost_type = int;
    static constexpr ls::graph_traits lodestar_traits{.sees_arrival = true};

    const test::network& arcs;

    static int landing(int now, const test::arc& ferry) {
        const int period = 1 + ferry.to % 7;
        return (now + period - 1) / period * period + static_cast<int>(ferry.cost);
    }

    int node_count() const { return static_cast<int>(arcs.size()); }
    void successors(const auto& from, auto visit) const {
        for (const test::arc& ferry : test::at(arcs, from.node)) visit(ferry.to, landing(from.cost, ferry) - from.cost);
    }
};

/// The earliest arrivals, by relaxing every edge until nothing changes.
std::vector<int> earliest_arrivals(const test::network& arcs, int closed) {
    std::vector<int> best(arcs.size(), 1 << 30);
    best[0] = 0;
    for (std::size_t round = 0; round < arcs.size(); ++round) {
        for (std::size_t from = 0; from < arcs.size(); ++from) {
            for (const test::arc& ferry : arcs[from]) {
                if (best[from] == 1 << 30 || ferry.to == closed) continue;
                test::at(best, ferry.to) = std::min(test::at(best, ferry.to), ferries::landing(best[from], ferry));
            }
        }
    }
    return best;
}

/// A road along the whole numbers on which each step is slower than the last, until a stop at a multiple of five.
struct tiring_road {
    using node_type = int;
    using cost_type = double;
    using node_data = int;  // steps since the last rest
    static constexpr ls::graph_traits lodestar_traits{.sees_arrival = true, .work_limit = 100};

    std::vector<ls::arrival<int, double, int>>* seen;

    void successors(const ls::arrival<int, double, int>& from, auto visit) const {
        seen->push_back(from);
        (from.node + 1) % 5 == 0 ? visit(from.node + 1, 1 + from.data)
                                 : visit(from.node + 1, 1 + from.data, from.data + 1);
    }
};

}  // namespace

TEST_CASE("edges that depend on the time of arrival give the earliest arrival") {
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const test::network arcs = test::random_network(roll, 3 + roll.below(30));
        const ferries timetable{arcs};
        const int goal = 2 + roll.below(timetable.node_count() - 2);
        const auto arrives = [](const auto& path) { return path ? path.cost() : 1 << 30; };
        const int earliest = test::at(earliest_arrivals(arcs, -1), goal);
        REQUIRE(arrives(ls::find_path(timetable, 0, goal)) == earliest);
        REQUIRE(arrives(ls::astar{timetable}.find(0, goal)) == earliest);
        REQUIRE(arrives(ls::find_path(timetable, 0, goal, {.can_enter = [](int port) { return port != 1; }})) ==
                test::at(earliest_arrivals(arcs, 1), goal));
        REQUIRE(ls::movement_range{timetable, 0, 40}.contains(goal) == (earliest <= 40));
    }
}

TEST_CASE("a graph sees the parent and the cost so far, and keeps its own data with a node") {
    std::vector<ls::arrival<int, double, int>> seen;
    const tiring_road road{&seen};
    ls::pathfinder finder{road};
    REQUIRE(finder.find(0, 7).cost() == 1 + 2 + 3 + 4 + 5 + 1 + 2);
    REQUIRE((seen[0].node == 0 && seen[0].parent == 0 && seen[0].cost == 0 && seen[0].data == 0));
    REQUIRE((seen[3].node == 3 && seen[3].parent == 2 && seen[3].cost == 6 && seen[3].data == 3));

    // A new search keeps no data from the last, and a unit's rules pass it on.
    REQUIRE(finder.find(3, 6, {.extra_cost = [](int, int) { return 10; }}).cost() == 11 + 12 + 11);
    REQUIRE(finder.find(0, -1).status() == ls::status::work_limit);
}

TEST_CASE("the library's own parts meet their concepts") {
    STATIC_REQUIRE((ls::graph<ferries> && ls::indexed_graph<ferries> && !ls::has_neighbors<ferries>));
    STATIC_REQUIRE((ls::open_set_policy<ls::binary_heap, int> && ls::open_set_policy<ls::bucket_queue, float> &&
                    ls::open_set_policy<ls::fifo_queue, int> && !ls::open_set_policy<ls::octile, int>));
    STATIC_REQUIRE((ls::goal_for<ls::no_goal<ferries>, ferries> && !ls::goal_for<ls::zero, ferries>));
    STATIC_REQUIRE((ls::heuristic_for<ls::octile, ls::grid> && !ls::heuristic_for<ls::octile, ferries>));
}
