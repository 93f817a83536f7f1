#include "support/worlds.hpp"

#include <set>

namespace {

template <class Cost>
void compare_on_random_graphs(int dearest) {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const int count = seed % 20 == 0 ? 3000 : 1 + roll.below(60);
        const test::network arcs = test::random_network(roll, count, dearest);
        const auto compact = test::to_adjacency<Cost>(arcs);
        const auto hashed = ls::make_graph<int, Cost>([&](int node, auto visit) { compact.neighbors(node, visit); });
        const int to = roll.below(count);
        const std::vector<double> left = test::distances(test::reversed(arcs), {to});
        // Admissible, and far from consistent.
        const auto jumpy = [&](int node, int /*goal*/) { return node % 3 == 0 ? 0 : test::at(left, node); };
        ls::dijkstra plain{compact};
        ls::astar guided{compact, jumpy};
        ls::pathfinder finder{compact};
        ls::pathfinder interning{hashed};
        for (int query = 0; query < 6; ++query) {
            const int from = roll.below(count);
            for (const auto& path : {plain.find(from, to), guided.find(from, to), finder.find(from, to),
                                     interning.find(from, to), ls::find_path(compact, from, to)}) {
                test::require_shortest(path, arcs, std::identity{}, from, to, test::at(left, from));
            }
        }
    }
}

}  // namespace

TEST_CASE("every search of a directed graph agrees with the reference") {
    compare_on_random_graphs<int>(20);
    compare_on_random_graphs<int>(2);
    compare_on_random_graphs<double>(1000);
}

TEST_CASE("buckets stay exact when costs leap past the whole ring, under an inconsistent heuristic") {
    for (int seed = 0; seed < 100; ++seed) {
        test::dice roll{seed};
        const test::network arcs = test::random_network(roll, 80, 1 << roll.below(16));
        const auto graph = ls::make_graph<int, int>(80, [&](int node, auto visit) {
            for (const test::arc& out : test::at(arcs, node)) visit(out.to, static_cast<int>(out.cost));
        });
        const std::vector<double> left = test::distances(test::reversed(arcs), {0});
        ls::astar search{graph, [&](int node, int) { return node % 2 == 0 ? 0 : test::at(left, node); },
                         ls::bucket_queue{}};
        for (int from = 0; from < 80; from += 7) {
            test::require_shortest(search.find(from, 0), arcs, std::identity{}, from, 0, test::at(left, from));
        }
    }
}

TEST_CASE("a weight bounds the cost, and the cost reported is the path's own") {
    std::size_t plain_work = 0;
    std::size_t weighted_work = 0;
    for (int seed = 0; seed < 150; ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin{roll, 30, 30, {}, seed % 2 == 0};
        const double weight = seed % 3 == 0 ? 1.01 : 5;
        const ls::cell from = twin.any_cell(roll);
        const ls::cell to = twin.any_cell(roll);
        ls::astar exact{twin.map, ls::octile{}};
        ls::astar hasty{twin.map, ls::weighted{ls::octile{}, weight}};
        const auto shortest = exact.find(from, to);
        const auto path = hasty.find(from, to);
        REQUIRE(path.status() == shortest.status());
        if (!path) continue;
        test::require_walkable(path, twin.model.arcs(), [&](ls::cell c) { return twin.index(c); });
        REQUIRE(path.cost() <= shortest.cost() * weight);
        plain_work += exact.stats().expanded;
        weighted_work += hasty.stats().expanded;
    }
    REQUIRE(weighted_work < plain_work);

    const ls::grid map{3, 3};
    for (const double bad : {-1.0, std::nan(""), test::no_way}) {
        REQUIRE(ls::find_path(map, {0, 0}, {2, 2}, ls::weighted{ls::octile{}, bad}).error() == ls::errc::bad_weight);
    }
}

TEST_CASE("the named heuristics measure any struct with x and y") {
    struct position {
        float x, y;
    };
    const position a{1, 1};
    const position b{4, -3};
    REQUIRE(ls::manhattan{}(a, b) == 7);
    REQUIRE(ls::chebyshev{}(a, b) == 4);
    REQUIRE(ls::euclidean{}(a, b) == 5);
    REQUIRE(ls::octile{}(a, b) == Approx(1 + 3 * std::sqrt(2.0)));
    REQUIRE(ls::zero{}(a, b) == 0);
}

TEST_CASE("ties go to the smaller h, so an open field expands only the path") {
    const ls::grid map{200, 200};
    ls::astar search{map, ls::octile{}};
    const auto path = search.find({3, 5}, {190, 101});
    REQUIRE(search.stats().expanded == path.size() - 1);
}

TEST_CASE("the heap gives entries in order of f and then of h, whatever is pushed when") {
    test::dice roll{1};
    ls::binary_heap::queue<int> heap;
    for (const int spread : {2, 10, 5000}) {
        heap.reset(0);
        std::multiset<std::pair<int, int>> sorted;
        for (int turn = 0; turn < 20000; ++turn) {
            if (sorted.empty() || roll.percent(turn % 2000 < 1000 ? 70 : 35)) {
                const ls::open_entry<int> entry{roll.below(spread), roll.below(100), 0};
                heap.push(entry);
                sorted.emplace(entry.f, -entry.g);
            } else {
                const auto entry = heap.pop();
                REQUIRE(std::pair{entry.f, -entry.g} == *sorted.begin());
                sorted.erase(sorted.begin());
            }
        }
    }
}

TEST_CASE("breadth-first search takes the fewest steps and reports their true cost") {
    const auto map = ls::grid::from_ascii({".9.", "..."}, ls::moves::four);
    const auto path = ls::bfs{map}.find({0, 0}, {2, 0});
    REQUIRE((path.size() == 3 && path.cost() == 10));
    REQUIRE(ls::dijkstra{map}.find({0, 0}, {2, 0}).cost() == 4);

    for (int seed = 0; seed < 50; ++seed) {
        test::dice roll{seed};
        const test::network arcs = test::random_network(roll, 40);
        test::network steps = arcs;
        for (auto& row : steps) {
            for (test::arc& out : row) out.cost = 1;
        }
        const auto graph = test::to_adjacency<int>(arcs);
        const auto route = ls::bfs{graph}.find(0, 1);
        REQUIRE((route ? static_cast<double>(route.size() - 1) : test::no_way) == test::distances(steps, {0})[1]);
        if (route) test::require_walkable(route, arcs, std::identity{});
    }
}

TEST_CASE("an observer sees what the counts count") {
    const auto map = ls::grid::from_ascii({".....", ".###.", "....."});
    ls::dijkstra search{map};
    ls::grid_path path;
    ls::search_stats seen;
    double last = 0;
    search.find({0, 0}, {4, 2}, path, {.observer = [&](ls::event what, ls::cell c, double cost) {
                    REQUIRE(map.is_open(c));
                    ++(what == ls::event::expanded ? seen.expanded : seen.queued);
                    if (what == ls::event::expanded) REQUIRE(cost >= std::exchange(last, cost));
                }});
    REQUIRE((last == 5 && seen.expanded == 11 && search.stats().expanded == 11));
    REQUIRE(seen.queued == search.stats().queued);
}

TEST_CASE("a searcher that was moved from can search again") {
    const ls::grid map{30, 30};
    ls::dijkstra search{map};
    const auto first = search.find({0, 0}, {9, 3});
    auto taken = std::move(search);
    REQUIRE(taken.find({0, 0}, {9, 3}) == first);
    REQUIRE(search.find({0, 0}, {9, 3}) == first);  // NOLINT(bugprone-use-after-move)
}
