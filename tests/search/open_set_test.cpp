#include "support/worlds.hpp"

#include <algorithm>
#include <set>

namespace {

/// Pushes as a search does, by steps whose scale changes abruptly, and now and then below the last f taken.
/// Calls `taken(least)` for each entry that leaves, with whether it was the least.
template <class Policy, class Cost, class Taken>
void exercise_open_set(int seed, Taken taken) {
    test::dice roll{seed};
    typename Policy::template queue<Cost> open;
    for (int search = 0; search < 2; ++search) {
        std::multiset<std::pair<Cost, Cost>> waiting;  // f and minus g
        open.reset(static_cast<Cost>(seed % 3 * 64));
        Cost last = 0;
        int scale = 1;
        for (int step = 0; step < 3000; ++step) {
            if (step % 500 == 0) scale = 1 << roll.below(18);
            for (int left = waiting.empty() + roll.below(waiting.size() < 200 ? 4 : 2); left > 0; --left) {
                const auto rise = static_cast<Cost>(roll.percent(20) ? 0 : roll.below(scale));
                const Cost f = roll.percent(2) ? std::max<Cost>(0, last - rise) : last + rise;
                const auto g = static_cast<Cost>(roll.below(5));
                open.push({f, g, 0});
                waiting.insert({f, -g});
            }
            REQUIRE(!open.empty());
            const auto top = open.pop();
            const auto place = waiting.find({top.f, -top.g});
            REQUIRE(place != waiting.end());
            taken(place == waiting.begin() || *place == *waiting.begin());
            waiting.erase(place);
            REQUIRE(open.empty() == waiting.empty());
            if (open.none_below(top.f) && !waiting.empty()) REQUIRE(waiting.begin()->first >= top.f);
            last = top.f;
        }
    }
}

ls::grid hilly_grid(int side) {
    return ls::grid::from_function(side, side, [](ls::cell c) {
        return c.x % 19 == 9 && c.y % 23 > 3 ? ls::wall : 4.5 + 1.75 * (std::sin(c.x / 7.0) + std::cos(c.y / 5.0));
    });
}

}  // namespace

TEST_CASE("the binary heap gives the least f, and of those the largest g") {
    for (int seed = 0; seed < 6; ++seed) {
        exercise_open_set<ls::binary_heap, std::int64_t>(seed, [](bool least) { REQUIRE(least); });
        exercise_open_set<ls::binary_heap, double>(seed, [](bool least) { REQUIRE(least); });
    }
}

TEST_CASE("buckets lose no entry, and never claim that none is lower while one is") {
    int in_order = 0;
    for (int seed = 0; seed < 6; ++seed) {
        exercise_open_set<ls::bucket_queue, std::int64_t>(seed, [&](bool least) { in_order += least; });
        exercise_open_set<ls::bucket_queue, double>(seed, [&](bool least) { in_order += least; });
    }
    REQUIRE(in_order > 0);
}

TEST_CASE("buckets find their width on a graph, whatever its scale, so that few nodes are expanded twice") {
    const ls::grid map = hilly_grid(70);
    for (const double scale : {1e-9, 1.0, 1e12}) {
        const auto scaled = ls::make_graph<ls::node_id, double>(map.node_count(), [&](ls::node_id from, auto visit) {
            map.neighbors(map.node_at(from), [&](ls::cell to, ls::ticks cost) {
                visit(map.index_of(to), scale * static_cast<double>(cost));
            });
        });
        ls::pathfinder finder{scaled};
        ls::astar exact{scaled};
        REQUIRE(finder.find(0U, 4899U).cost() == Approx(exact.find(0U, 4899U).cost()).epsilon(1e-12));
        REQUIRE(finder.stats().expanded < exact.stats().expanded * 21 / 20);
    }
}

TEST_CASE("a search over floating costs stops at its goal, not at the end of the ties") {
    const auto plane = ls::make_graph<ls::cell, double>([](ls::cell c, auto visit) {
        for (const ls::cell step : {ls::cell{1, 0}, ls::cell{0, 1}}) visit(c + step, 1.0);
    });
    const auto left = [](ls::cell a, ls::cell b) { return ls::manhattan{}(a, b); };
    ls::astar search{plane, left, ls::bucket_queue{}};
    REQUIRE((search.find({0, 0}, {60, 60}).cost() == 120 && search.stats().expanded == 120));
}

TEST_CASE("a weight saves work on terrain, and keeps its bound") {
    const ls::grid map = hilly_grid(120);
    ls::astar plain{map};
    const double shortest = plain.find({0, 0}, {119, 110}).cost();
    for (const double weight : {1.01, 2.0, 4.0}) {
        ls::astar search{map, ls::weighted{ls::octile{}, weight}};
        const ls::grid_path path = search.find({0, 0}, {119, 110});
        REQUIRE((path.cost() >= shortest && path.cost() <= weight * shortest));
        REQUIRE(path.cost() == ls::detail::ticks_to_steps(ls::detail::walk_cost(map, path)));
        REQUIRE(search.stats().expanded <= plain.stats().expanded);
        REQUIRE(path == ls::find_path(map, {0, 0}, {119, 110}, ls::weighted{ls::octile{}, weight}));
        // A limit that only the shortest way meets.
        REQUIRE(search.find({0, 0}, {119, 110}, {.max_cost = shortest + 1e-6}).cost() == Approx(shortest));
    }
}

TEST_CASE("buckets go straight for the goal under a greedy heuristic") {
    const ls::grid map{300, 300};
    const auto greedy = [](ls::cell a, ls::cell b) { return 5 * ls::octile{}(a, b); };
    ls::astar search{map, greedy, ls::bucket_queue{}};
    REQUIRE((search.find({0, 0}, {299, 200}) && search.stats().expanded < 320));
}

TEST_CASE("a unit's callback is asked about a cell about once in a search, and afresh in the next") {
    const ls::grid map = hilly_grid(LODESTAR_SANITIZED ? 90 : 300);
    const ls::cell goal{map.width() - 1, map.height() - 1};
    std::size_t asked = 0;
    int fence = -1;
    const ls::grid_options options{.can_enter = [&](ls::cell c) { return ++asked, c.y != fence; }};
    ls::pathfinder finder{map};
    REQUIRE(finder.find({0, 0}, goal, options).cost() == ls::find_path(map, {0, 0}, goal).cost());
    REQUIRE(asked < 2 * map.node_count());
    REQUIRE(finder.find({0, 0}, {3, 3}, options));
    fence = 2;
    REQUIRE(finder.find({0, 0}, {3, 3}, options).status() == ls::status::unreachable);
}

TEST_CASE("an entry too far ahead for the ring is not overtaken by a later one that fits") {
    ls::bucket_queue::queue<int> open;
    open.reset(1);
    for (const int f : {50, 1030}) open.push({f, 0, 0});
    REQUIRE(open.pop().f == 50);
    open.push({1050, 0, 0});
    REQUIRE(open.pop().f == 1030);
}
