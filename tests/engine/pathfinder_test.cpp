#include "support/allocations.hpp"
#include "support/worlds.hpp"

TEST_CASE("every search of a grid agrees with the reference, across edits") {
    for (int seed = 0; seed < 240; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const int side = seed % 7 == 0 ? 70 : 20;
        const ls::moves rules = seed % 3 == 0 ? ls::moves{} : test::nth_moves(roll.below(8));
        test::twin_grid twin{roll, 1 + roll.below(side), 1 + roll.below(side), rules, seed % 4 == 1};
        const auto index = [&](ls::cell c) { return twin.index(c); };
        const auto read = [](double cost) { return cost == 0 ? ls::wall : cost; };
        const auto seen = ls::view(twin.model.costs, twin.model.width, twin.model.height, read, {.moves = rules});
        ls::pathfinder finder{twin.map};
        ls::astar search{twin.map, ls::octile{}};
        ls::astar loose{twin.map, ls::chebyshev{}};
        for (int round = 0; round < 3; ++round) {
            const test::network arcs = twin.model.arcs();
            const ls::cell from = twin.any_cell(roll);
            std::vector<double> best = test::distances(arcs, {index(from)});
            if (!twin.map.is_open(from)) best.assign(best.size(), test::no_way);
            for (int query = 0; query < 5; ++query) {
                const ls::cell to = twin.any_cell(roll);
                for (const auto& path : {finder.find(from, to), search.find(from, to), loose.find(from, to),
                                         ls::find_path(twin.map, from, to), ls::find_path(seen, from, to)}) {
                    test::require_shortest(path, arcs, index, index(from), index(to), test::at(best, index(to)));
                }
            }
            for (int edits = roll.below(20); edits > 0; --edits) twin.edit(roll);
        }
    }
}

TEST_CASE("jumps longer than one scan find every corner") {
    for (int seed = 0; seed < 12; ++seed) {
        test::dice roll{seed};
        const ls::cell size = seed % 3 == 0   ? ls::cell{1100, 6}
                              : seed % 3 == 1 ? ls::cell{6, 1100}
                                              : ls::cell{150, 150};
        ls::grid map{size.x, size.y};
        const auto any_cell = [&] { return ls::cell{roll.below(size.x), roll.below(size.y)}; };
        for (int walls = 0; walls < seed * 2; ++walls) map.set_blocked(any_cell(), true);
        ls::pathfinder finder{map};
        ls::astar search{map};
        for (int query = 0; query < 40; ++query) {
            const ls::cell from = any_cell();
            const ls::cell to = any_cell();
            REQUIRE(finder.find(from, to).cost() == search.find(from, to).cost());
        }
    }
}

TEST_CASE("a callable heuristic speaks in steps, and the named ones scale to cheap terrain") {
    auto map = ls::grid::from_ascii({".......", ".......", "......."});
    REQUIRE(ls::find_path(map, {0, 0}, {6, 2}, [](ls::cell a, ls::cell b) { return ls::octile{}(a, b); }).cost() ==
            ls::find_path(map, {0, 0}, {6, 2}).cost());
    for (int x = 0; x < 7; ++x) map.set_cost({x, 2}, 0.25);
    REQUIRE(ls::find_path(map, {0, 0}, {6, 0}, ls::euclidean{}).cost() == Approx(4.6036).epsilon(1e-4));
    const ls::grid board{30, 30, ls::moves::four};
    ls::astar search{board, ls::manhattan{}};
    REQUIRE((search.find({0, 0}, {29, 29}).cost() == 58 && search.stats().expanded == 58));
}

TEST_CASE("a pathfinder steps over rough ground, and returns to jumping when it is even again") {
    ls::grid map{60, 60};
    ls::pathfinder finder{map};
    const auto work_with = [&](double cost) {
        for (int i = 0; i < 900; ++i) map.set_cost({i % 30 * 2, i / 30 * 2 + 1}, cost);
        return finder.find({0, 0}, {59, 0}) ? finder.stats().expanded : ls::unlimited;
    };
    REQUIRE(work_with(1) < 5);
    REQUIRE(work_with(2) == 59);
    REQUIRE(work_with(1) < 5);
}

TEST_CASE("searchers follow a map that is assigned to or moved from") {
    ls::grid map{4, 4};
    ls::pathfinder finder{map};
    ls::astar search{map};
    map = ls::grid{300, 2};
    REQUIRE((finder.find({0, 0}, {299, 0}).cost() == 299 && search.find({0, 0}, {299, 0}).cost() == 299));
    ls::grid copy = map;
    copy.set_blocked({299, 0}, true);
    REQUIRE(finder.find({0, 0}, {299, 0}));
    copy = std::move(map);
    REQUIRE(finder.find({0, 0}, {1, 0}).status() == ls::status::invalid_map);
}

TEST_CASE("a warm query allocates nothing") {
    const auto require_none = [](auto search, auto from, auto to) {
        typename decltype(search)::path_type path;
        const auto both_ways = [&] { return search.find(from, to, path), search.find(to, from, path); };
        REQUIRE(both_ways() == ls::status::found);
        const std::size_t spent = test::bytes_allocated_by(both_ways);
        REQUIRE(spent == 0);
    };
    for (const bool terrain : {false, true}) {
        const auto map = ls::grid::from_function(90, 90, [&](ls::cell c) {
            return c.x % 7 == 3 && c.y % 5 != 0 ? ls::wall : terrain ? 1.0 + c.y % 3 : 1;
        });
        const auto hashed =
            ls::make_graph<ls::cell, ls::ticks>([&](ls::cell c, auto visit) { map.neighbors(c, visit); });
        require_none(ls::pathfinder{map}, ls::cell{0, 1}, ls::cell{89, 88});
        require_none(ls::astar{map, ls::octile{}}, ls::cell{0, 1}, ls::cell{89, 88});
        require_none(ls::bfs{map}, ls::cell{0, 1}, ls::cell{89, 88});
        require_none(ls::astar{hashed}, ls::cell{0, 1}, ls::cell{89, 88});
    }
}

TEST_CASE("a one-shot query spends memory on its search, not on the map") {
    ls::grid map{2048, 2048};
    for (const double cost : {1.0, 2.0}) {
        map.set_cost({1005, 1000}, cost);
        REQUIRE(test::bytes_allocated_by([&] { REQUIRE(ls::find_path(map, {1000, 1000}, {1020, 1003})); }) < 100'000);
    }
}
