#include "support/worlds.hpp"

TEST_CASE("regions, and a pathfinder's memory of them, follow edits") {
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 1 + roll.below(16), 1 + roll.below(16), test::nth_moves(seed), false};
        ls::regions parts{twin.map};
        ls::pathfinder finder{twin.map};
        for (int round = 0; round < 30; ++round) {
            for (int edits = round == 20 ? 600 : 1 + roll.below(6); edits > 0; --edits) twin.edit(roll);
            REQUIRE(parts.stale());
            parts.update();
            const ls::cell from = twin.any_cell(roll);
            const std::vector<double> best = test::distances(twin.model.arcs(), {twin.index(from)});
            for (int i = 0; i < static_cast<int>(best.size()); ++i) {
                const bool joined = twin.map.is_open(from) && test::at(best, i) != test::no_way;
                if (parts.connected(from, twin.node(i)) != joined) FAIL("regions are wrong at " << i);
                if (i % 8 == 0 && static_cast<bool>(finder.find(from, twin.node(i))) != joined) FAIL("wrong at " << i);
            }
        }
    }
}

TEST_CASE("regions heed the direction of edges") {
    for (int seed = 0; seed < 60; ++seed) {
        test::dice roll{seed};
        const test::network arcs = test::random_network(roll, 12);
        const auto graph = test::to_adjacency<int>(arcs);
        const ls::regions parts{graph};
        for (int from = 0; from < 12; ++from) {
            const std::vector<double> best = test::distances(arcs, {from});
            for (int to = 0; to < 12; ++to) REQUIRE(parts.connected(from, to) == (test::at(best, to) != test::no_way));
        }
        REQUIRE(!parts.connected(0, 12));
    }
}

TEST_CASE("a second query to a cut-off goal does no search") {
    ls::grid map{40, 40};
    for (int y = 0; y < 40; ++y) map.set_blocked({30, y}, true);
    for (int y = 2; y < 40; y += 4) map.set_blocked({y / 2, y}, true);
    ls::pathfinder finder{map};
    REQUIRE((finder.find({0, 0}, {39, 39}).status() == ls::status::unreachable && finder.stats().work > 0));
    REQUIRE((finder.find({5, 9}, {35, 0}).status() == ls::status::unreachable && finder.stats().work == 0));
    REQUIRE(finder.start({5, 9}, {35, 0}) == ls::status::unreachable);
    REQUIRE(finder.find({5, 9}, {30, 0}).status() == ls::status::invalid_goal);
    map.set_blocked({30, 7}, false);
    REQUIRE(finder.find({5, 9}, {35, 0}));
}
