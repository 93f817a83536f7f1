// Maps on which a fast engine could do far more than plain A*. Work is counted, never timed.
#include "support/worlds.hpp"

namespace {

void scatter_walls(ls::grid& map, test::dice& roll, int count) {
    while (count-- > 0) {
        const int x = 1 + roll.below(map.width() - 2);
        map.set_blocked({x, 1 + roll.below(map.height() - 2)}, true);
    }
}

}  // namespace

// In each of these A* expands at least half of the cells.
TEST_CASE("jumps queue a small share of an open field, whatever divides it") {
    const int side = test::sanitized ? 1024 : 2048;
    for (int kind = 0; kind < 12; ++kind) {
        CAPTURE(kind);
        test::dice roll{kind};
        ls::grid map{side, side, test::nth_moves(kind % 4 == 3 ? 7 : kind % 4)};
        scatter_walls(map, roll, 64);
        const ls::cell goal{side - 1, side - 1};
        const bool sealed = kind / 4 == 2;
        for (int y = 8; y < side; ++y) {
            if (kind / 4 == 0) map.set_blocked({side / 2, y}, true);
            for (int x = 0; kind / 4 == 1 && x < 2; ++x) map.set_blocked({side - y + x, y}, true);
        }
        for (const ls::cell step : ls::detail::directions) map.set_blocked(goal + step, sealed);
        ls::pathfinder finder{map};
        REQUIRE(static_cast<bool>(finder.find({0, side - 1}, goal)) == !sealed);
        REQUIRE(finder.stats().queued < map.node_count() / 16);
    }
}

TEST_CASE("jumps among scattered walls and patches are shortest, and the same in slices") {
    for (int seed = 0; seed < (test::sanitized ? 8 : 32); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 1, 1, test::nth_moves(seed), false};
        twin.model.width = 130 + roll.below(80);
        twin.model.height = 130 + roll.below(80);
        twin.map = ls::grid{twin.model.width, twin.model.height, test::nth_moves(seed)};
        twin.model.costs.assign(twin.map.node_count(), 1);
        for (int walls = 30 + roll.below(300); walls > 0; --walls) twin.set(twin.any_cell(roll), 0);
        for (int spots = seed / 8 % 2 * 60; spots > 0; --spots) twin.set(twin.any_cell(roll), 0.5 + roll.below(3));
        for (int y = 3; y < twin.model.height; ++y) twin.set({60 + seed % 3 * y / 6, y}, 0);
        const ls::cell from{roll.below(50), 100};
        twin.set(from, 1);
        REQUIRE(ls::detail::jump_grid::pays_on(twin.map));
        const auto index = [&](ls::cell c) { return twin.index(c); };
        const test::network arcs = twin.model.arcs();
        const std::vector<double> best = test::distances(arcs, {index(from)});
        ls::pathfinder finder{twin.map};
        for (int query = 0; query < 20; ++query) {
            const ls::cell to = twin.any_cell(roll);
            if (!twin.map.is_open(to)) continue;
            const ls::grid_path path = finder.find(from, to);
            test::require_shortest(path, arcs, index, index(from), index(to), test::at(best, index(to)));
            ls::grid_path sliced;
            for (finder.start(from, to); finder.advance(7) == ls::status::in_progress;) {
            }
            finder.take(sliced);
            REQUIRE((sliced == path && ls::find_path(twin.map, from, to) == path));
        }
    }
}

TEST_CASE("seams just under the threshold take less work than stepping") {
    for (int rules = 0; rules < 8; ++rules) {
        CAPTURE(rules);
        test::dice roll{rules};
        ls::grid map{256, 256, test::nth_moves(rules)};
        for (int y = 1; y < 256; ++y) map.set_blocked({128, y}, true);
        while (map.tables().seam_count() + 9 < map.open_count() / 24) {
            const int x = roll.below(256);
            map.set_cost({x, roll.below(256)}, 3);
        }
        ls::pathfinder finder{map};
        ls::astar plain{map};
        REQUIRE(finder.find({0, 255}, {255, 255}).cost() == plain.find({0, 255}, {255, 255}).cost());
        REQUIRE(finder.stats().queued < plain.stats().queued / 2);
    }
}

TEST_CASE("a short failed search labels only a little of a large map") {
    ls::grid map{2048, 2048};
    for (int i = 0; i <= 100; ++i) {
        map.set_blocked({i, 100}, true);
        map.set_blocked({100, i}, true);
    }
    ls::pathfinder finder{map};
    const std::size_t before = finder.memory_bytes();
    REQUIRE(finder.find({5, 5}, {900, 900}).status() == ls::status::unreachable);
    REQUIRE(finder.memory_bytes() - before < 20'000);
    for (int query = 0; query < 50'000 && finder.stats().work > 0; ++query) REQUIRE(!finder.find({5, 5}, {900, 900}));
    REQUIRE(finder.stats().work == 0);
}

TEST_CASE("labels made a few rows at a time never part cells that connect, whatever is edited meanwhile") {
    for (int seed = 0; seed < (test::sanitized ? 16 : 64); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 60 + roll.below(80), 30, test::nth_moves(seed), false};
        for (int walls = 0; walls < 1200; ++walls) twin.set(twin.any_cell(roll), 0);
        const bool walls_rise = seed % 16 >= 8;
        ls::detail::run_labels labels{twin.map};
        for (int round = 0; round < 3 || !labels.is_complete(); ++round) {
            labels.extend(300);
            for (int edits = 0; edits < 8; ++edits) twin.set(twin.any_cell(roll), walls_rise ? edits % 2 : 1);
            REQUIRE(labels.merge_edits());
        }
        const ls::cell from = twin.any_cell(roll);
        if (!twin.map.is_open(from)) continue;
        const std::vector<double> best = test::distances(twin.model.arcs(), {twin.index(from)});
        int wrong = 0;
        for (int i = 0; i < static_cast<int>(best.size()); ++i) {
            if (!twin.map.is_open(twin.node(i))) continue;
            const bool apart = test::at(best, i) == test::no_way;
            wrong += labels.separates(from, twin.node(i)) != apart && !(apart && walls_rise);
        }
        REQUIRE(wrong == 0);
    }
}
