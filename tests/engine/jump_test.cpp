#include "support/worlds.hpp"

namespace {

/// Few enough walls and patches of other ground that a pathfinder jumps.
test::twin_grid patched_grid(test::dice& roll, ls::moves rules) {
    test::twin_grid twin{roll, 1, 1, rules, false};
    twin.model.width = 30 + roll.below(50);
    twin.model.height = 30 + roll.below(50);
    twin.map = ls::grid{twin.model.width, twin.model.height, rules};
    twin.model.costs.assign(twin.map.node_count(), 1);
    for (int walls = roll.below(600) >> roll.below(5); walls > 0; --walls) twin.set(twin.any_cell(roll), 0);
    return twin;
}

/// Returns a cell of the patch.
ls::cell add_patch(test::twin_grid& twin, test::dice& roll) {
    const ls::cell corner = twin.any_cell(roll);
    const int side = 1 + roll.below(6);
    const double cost = (1 + roll.below(6)) / 2.0;
    for (int i = 0; i < side * side; ++i) {
        const ls::cell at = corner + ls::cell{i % side, i / side};
        if (twin.map.is_open(at)) twin.set(at, cost);
    }
    return corner + ls::cell{side / 2, side / 2};
}

bool have_same_tables(const ls::grid& a, const ls::grid& b) {
    bool same = a.tables().seam_count() == b.tables().seam_count() && a.open_count() == b.open_count();
    for (ls::node_id i = 0; i < a.node_count(); ++i) {
        same = same && a.exits(i) == b.exits(i) && a.tables().is_seam(i) == b.tables().is_seam(i);
        for (unsigned way = 0; way < 8 && a.is_open(a.node_at(i)); way += 2) {
            const auto one = a.stops().run_from(a.node_at(i), way, 1000);
            const auto other = b.stops().run_from(a.node_at(i), way, 1000);
            same = same && one.passed == other.passed && one.open == other.open;
        }
    }
    return same;
}

}  // namespace

TEST_CASE("jumps are shortest under every move, into, out of and round patches of other ground") {
    int jumped = 0;
    const int seeds = LODESTAR_SANITIZED ? 16 : 96;
    for (int seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = patched_grid(roll, test::nth_moves(seed));
        const auto index = [&](ls::cell c) { return twin.index(c); };
        ls::pathfinder finder{twin.map};
        for (int round = 0; round < 3; ++round) {
            const ls::cell patch = add_patch(twin, roll);
            const ls::cell from = round == 0 ? patch : twin.any_cell(roll);
            if (!twin.map.is_open(from)) continue;
            jumped += ls::detail::jump_grid::pays_on(twin.map) && !twin.map.is_uniform();
            const test::network arcs = twin.model.arcs();
            const std::vector<double> best = test::distances(arcs, {index(from)});
            for (int query = 0; query < 12; ++query) {
                const ls::cell to = query == 0 ? patch : twin.any_cell(roll);
                if (!twin.map.contains(to)) continue;
                test::require_shortest(finder.find(from, to), arcs, index, index(from), index(to),
                                       test::at(best, index(to)));
            }
        }
    }
    REQUIRE(jumped > seeds);
}

TEST_CASE("edits leave a grid's tables as building it afresh would") {
    for (int seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = patched_grid(roll, test::nth_moves(seed));
        for (int round = 0; round < 4; ++round) {
            add_patch(twin, roll);
            for (int edits = 0; edits < 40; ++edits) twin.edit(roll);
        }
        REQUIRE(have_same_tables(twin.map, ls::grid::from_view(twin.map)));
    }
}

TEST_CASE("one dear cell, or other moves, leave a search a handful of expansions") {
    for (const ls::moves rules : {ls::moves::eight, ls::moves::four, ls::moves::cut_corners, ls::moves::king}) {
        ls::grid map{200, 200, rules};
        for (int y = 80; y < 120; ++y) map.set_blocked({100, y}, true);
        map.set_cost({150, 100}, 9);
        ls::pathfinder finder{map};
        REQUIRE(finder.find({10, 100}, {190, 100}).cost() == ls::astar{map}.find({10, 100}, {190, 100}).cost());
        REQUIRE(finder.stats().expanded < 40);
    }
}

TEST_CASE("a clear way takes one expansion, however long") {
    const ls::grid map{3000, 700};
    ls::pathfinder finder{map};
    REQUIRE((finder.find({0, 0}, {2999, 650}).size() == 3000 && finder.stats().expanded == 1));
}

TEST_CASE("a clear way over dear ground is not taken for the shortest") {
    ls::grid map{90, 90};
    for (int x = 0; x < 10; ++x) map.set_cost({x, 0}, 5);
    REQUIRE(ls::find_path(map, {0, 0}, {9, 0}).cost() == Approx(std::sqrt(2.0) + 8 + 5));
}

TEST_CASE("stepping over open ground follows one of the equal ways") {
    for (const ls::moves rules : {ls::moves::eight, ls::moves::four}) {
        const auto field = ls::view(200, 200, [](ls::cell) { return true; }, {.moves = rules});
        ls::pathfinder finder{field};
        const std::size_t cells = finder.find({5, 5}, {190, 80}).size();
        REQUIRE(finder.stats().expanded == cells - 1);
    }
}

TEST_CASE("a run that pauses for its length goes on, and misses no wall just beyond") {
    for (const ls::moves rules : {ls::moves::eight, ls::moves::four}) {
        ls::grid map = ls::grid::from_function(
            1000, 3, [](ls::cell c) { return c.y != 1 || c.x == 999; }, rules);
        ls::pathfinder finder{map};
        REQUIRE(finder.find({0, 0}, {990, 2}).cost() == 1010);
        for (int x = 440; x < 470; ++x) {
            map.set_blocked({x, 0}, true);
            for (int start = 0; start < 8; ++start) REQUIRE(!ls::find_path(map, {start, 0}, {990, 2}));
            map.set_blocked({x, 0}, false);
        }
    }
}
