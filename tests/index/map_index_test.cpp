#include "support/allocations.hpp"
#include "support/index_suite.hpp"

#include <memory>

namespace {

template <class Make>
void check_indexes(int worlds, Make make) {
    int through_portals = 0;
    for (int seed = 0; seed < (test::sanitized ? 2 : worlds); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        auto twin = make(roll);
        through_portals += test::index_suite{twin, roll}.run(test::sanitized ? 3 : 8);
    }
    REQUIRE((through_portals > 0 || test::sanitized));
}

/// Fields with patches of forest, crossed by roads.
ls::grid index_countryside(int width, int height) {
    return ls::grid::from_function(width, height, [](ls::cell at) {
        return at.x % 50 == 7 || at.y % 50 == 7 ? 0.5 : (at.x / 11 * 7 + at.y / 13 * 5) % 4 == 0 ? 3.0 : 1.0;
    });
}

void wall_off_column(ls::grid& map, int x) {
    for (int y = 0; y < map.height(); ++y) map.set_blocked({x, y});
}

constexpr ls::unit_type index_giant{.unit_size = 3};

}  // namespace

TEST_CASE("an index of squares agrees with the reference through edits") { check_indexes(24, test::long_grid_twin); }
TEST_CASE("an index of hexes agrees with the reference through edits") { check_indexes(8, test::long_hex_twin); }
TEST_CASE("an index of voxels and links agrees with the reference through edits") {
    check_indexes(8, test::long_linked_voxel_twin);
}

TEST_CASE("sliced searches and queues over an index survive edits") {
    for (int seed = 0; seed < (test::sanitized ? 1 : 10); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin{roll, 90, 12, test::nth_moves(seed), true};
        test::run_live_index(twin, roll, 4);
    }
}

TEST_CASE("an index saves most of the work, and its longer paths are only a little longer") {
    const ls::grid map = index_countryside(test::sanitized ? 130 : 260, 130);
    const ls::map_index index{map};
    ls::pathfinder plain{map};
    ls::pathfinder fast{index};
    test::dice roll{1};
    std::size_t work[3] = {};
    double excess = 0;
    for (int i = 0; i < 40; ++i) {
        const ls::cell from{roll.below(30), roll.below(130)};
        const ls::cell to{map.width() - 1 - roll.below(30), roll.below(130)};
        const double shortest = plain.find(from, to).cost();
        work[0] += plain.stats().work;
        REQUIRE(fast.find(from, to).cost() == shortest);
        work[1] += fast.stats().work;
        const ls::grid_path near = fast.find(from, to, {.shortest = false});
        work[2] += fast.stats().work;
        REQUIRE((near.cost() <= 1.1 * shortest && !near.is_shortest()));
        excess += near.cost() / shortest - 1;
    }
    CHECK((work[1] < work[0] / 5 && work[2] < work[0] / 50 && excess < 40 * 0.02));
    const ls::grid_options near{.shortest = false};
    ls::grid_path path = fast.find({0, 0}, {129, 129}, near);
    CHECK(test::bytes_allocated_by([&] { fast.find({0, 0}, {129, 129}, path, near); }) == 0);
}

TEST_CASE("an index knows what is cut off for each type of unit, also while walls go up") {
    ls::grid map = index_countryside(120, 60);
    wall_off_column(map, 100);
    map.set_blocked({100, 30}, false);
    ls::map_index index{map, {.units = {{}, index_giant}}};
    ls::pathfinder finder{index};
    REQUIRE(finder.find({0, 0}, {110, 30}));
    map.set_blocked({50, 50});
    REQUIRE((index.stale() && finder.start({0, 0}, {110, 30}, {.unit_size = 3}) == ls::status::unreachable));
    REQUIRE(finder.start({0, 0}, ls::within({115, 30}, 4), {.unit_size = 3}) == ls::status::unreachable);

    index.update();
    const ls::grid_path nearest = finder.find({90, 30}, {110, 10}, {.unit_size = 3, .closest = true});
    REQUIRE((nearest.status() == ls::status::partial && nearest.back().x == 97 && finder.stats().work < 500));

    for (const int y : {29, 31}) map.set_blocked({100, y}, false);
    REQUIRE(finder.find({0, 0}, {110, 30}, {.unit_size = 3, .shortest = false}));
}

TEST_CASE("an index is built and kept up in slices, and an edit costs a small share of building") {
    ls::grid map = index_countryside(128, 128);
    ls::map_index index{map, {.build_later = true}};
    ls::pathfinder finder{index};
    const auto slices_to_catch_up = [&] {
        int slices = 1;
        for (; !index.update(2000); ++slices) {
            if (slices % 64 == 0)
                REQUIRE(finder.find({0, 0}, {127, 90}).cost() == ls::find_path(map, {0, 0}, {127, 90}).cost());
        }
        return slices;
    };
    const int building = slices_to_catch_up();
    REQUIRE(building > 200);
    for (int i = 0; i < 16; ++i) map.set_blocked({70 + i % 4, 70 + i / 4});
    REQUIRE(slices_to_catch_up() < building / 30);
    REQUIRE(index.update([] { return false; }));
    map.set_blocked({3, 3});
    REQUIRE(!index.update([] { return false; }));
}

TEST_CASE("clusters that follow edits, even in the middle of an update, end up as a new index has them") {
    for (int seed = 0; seed < (test::sanitized ? 1 : 4); ++seed) {
        test::dice roll{seed};
        ls::grid map = index_countryside(64, 48);
        const ls::index_options options{.units = {{.unit_size = 1 + seed % 3}}, .exact = false};
        const auto graph_of = [&](const ls::map_index<>& index) -> const auto& {
            return ls::detail::index_access::unit_for(index, options.units[0])->graph();
        };
        ls::map_index kept{map, options};
        for (int round = 0; round < (test::sanitized ? 5 : 25); ++round) {
            CAPTURE(seed, round);
            for (int edit = 0; edit < 6; ++edit) {
                // Each place is edited twice, so that some edits are undone while they are being dealt with.
                const ls::cell corner{roll.below(64), roll.below(48)};
                const int side = 1 + roll.below(4);
                for (int pass = 0; pass < 2; ++pass) {
                    const int change = roll.below(4);
                    for (int i = 0; i < side * side; ++i) {
                        const ls::cell at = corner + ls::cell{i % side, i / side};
                        change == 0 ? map.set_cost(at, 1 + roll.below(3)) : map.set_blocked(at, change == 1);
                    }
                    kept.update(static_cast<std::size_t>(roll.below(4000)));
                }
            }
            kept.update();
            const ls::map_index fresh{map, options};
            const auto describe = [](const auto& graph, ls::node_id index) {
                const auto& own = graph.cluster_at(index);
                std::vector<long> all(own.costs.begin(), own.costs.end());
                all.insert(all.end(), own.fields.begin(), own.fields.end());
                for (const auto& each : own.crossings) {
                    const auto beyond = graph.address_of(each.portal);
                    all.insert(all.end(), {long{own.portals[each.slot].place}, long{each.place}, long{each.component},
                                           static_cast<long>(each.cost), static_cast<long>(beyond.cluster),
                                           static_cast<long>(beyond.slot)});
                }
                return all;
            };
            for (ls::node_id index = 0; index < graph_of(fresh).layout().count(); ++index)
                REQUIRE(describe(graph_of(kept), index) == describe(graph_of(fresh), index));
        }
    }
}

TEST_CASE("an index measures its landmarks again once walls have made them poor") {
    ls::grid map = index_countryside(96, 96);
    ls::map_index index{map};
    ls::pathfinder finder{index};
    for (int x = 8; x < 96; x += 8) {
        wall_off_column(map, x);
        map.set_blocked({x, x % 16 == 0 ? 0 : 95}, false);
    }
    index.update();
    const double cost = finder.find({0, 0}, {50, 50}).cost();
    const std::size_t before = finder.stats().work;
    for (int i = 0; i < 80; ++i) index.update();
    REQUIRE((finder.find({0, 0}, {50, 50}).cost() == cost && finder.stats().work < before * 2 / 3));
}

TEST_CASE("an index follows an assignment to its map, and outlives it") {
    auto map = std::make_unique<ls::grid>(index_countryside(100, 20));
    ls::map_index<> index;
    ls::pathfinder<ls::map_index<>> finder;
    REQUIRE((!index.has_map() && index.error() == ls::errc::no_map && index.update(1)));
    index.rebind(*map);
    finder.rebind(index);
    for (const ls::grid& next : {ls::grid{100, 20, ls::moves::king}, index_countryside(70, 70), ls::grid{3, 1}}) {
        *map = next;
        const ls::cell goal{next.width() - 1, next.height() - 1};
        for (int pass = 0; pass < 2; ++pass, index.update()) {
            REQUIRE(finder.find({0, 0}, goal).cost() == ls::find_path(next, {0, 0}, goal).cost());
            REQUIRE(ls::is_walkable(next, ls::find_path(index, {0, 0}, goal, {.shortest = false})));
        }
    }
    const ls::map_index bad{*map, {.units = {{.unit_size = 0}}}};
    REQUIRE(ls::find_path(bad, {0, 0}, {1, 0}).error() == ls::errc::bad_unit_size);
    map.reset();
    index.update();
    REQUIRE(finder.find({0, 0}, {1, 0}).error() == ls::errc::no_map);
}

TEST_CASE("a longer path takes a link that lands on expensive ground") {
    ls::grid map{100, 3};
    map.set_cost({90, 1}, 200);
    ls::linked world{map};
    world.add_link({2, 1}, {90, 1}, 1);
    const ls::map_index index{world};
    REQUIRE(ls::find_path(index, {0, 1}, {99, 1}, {.shortest = false}).cost() < 14);
}

TEST_CASE("an index keeps its speed on a map that is dug out, and beside very expensive ground") {
    const ls::grid country = index_countryside(96, 96);
    const auto work_of = [](const auto& world) {
        ls::pathfinder finder{world};
        REQUIRE(finder.find({0, 30}, {95, 0}));
        return finder.stats().work;
    };
    const std::size_t fresh = work_of(ls::map_index{country});
    REQUIRE(fresh < work_of(country) / 3);

    ls::grid map = ls::grid::from_function(96, 96, [](ls::cell at) { return at.x < 5 && at.y < 5; });
    ls::map_index index{map};
    map = country;
    for (int i = 0; i < 80; ++i) index.update();
    REQUIRE(work_of(index) < 2 * fresh);

    for (int i = 0; i < 900; ++i) map.set_cost({60 + i % 30, 60 + i / 30}, 10'000);
    REQUIRE(work_of(ls::map_index{map}) < 2 * fresh);
}

TEST_CASE("a sliced search keeps its landmarks when ground gets cheaper, and a more expensive cell connects nothing") {
    ls::grid map = index_countryside(120, 100);
    wall_off_column(map, 110);
    const ls::map_index index{map};
    ls::pathfinder finder{index};
    const auto slices = [&](auto edit) {
        int count = 1;
        for (finder.start({0, 0}, {100, 60}); finder.advance(20) == ls::status::in_progress; ++count) edit();
        return count;
    };
    const int undisturbed = slices([] {});
    REQUIRE(slices([&] { map.set_cost({3, 95}, 0.5); }) <= 2 * undisturbed);
    map.set_cost({40, 40}, 9);
    REQUIRE(finder.start({0, 0}, {115, 0}) == ls::status::unreachable);
}

TEST_CASE("lines are drawn over an index as over its map") {
    const ls::grid map = ls::grid::from_ascii({".....", "###..", "....."});
    const ls::map_index index{map};
    ls::pathfinder finder{index};
    const ls::polyline line = ls::find_smooth_path(finder, {0, 0}, {0, 2}, {.radius = 0.4});
    REQUIRE((line && line.cost() == ls::find_smooth_path(map, {0, 0}, {0, 2}, {.radius = 0.4}).cost()));
}

TEST_CASE("a new link joins what an index knew to be cut off, before any update") {
    const auto halves = ls::grid::from_function(100, 20, [](ls::cell c) { return c.x != 50; });
    ls::linked map{halves};
    const ls::map_index index{map};
    REQUIRE(ls::find_path(index, {0, 0}, {99, 0}).status() == ls::status::unreachable);
    map.add_link({49, 0}, {51, 0}, 2);
    REQUIRE(ls::find_path(index, {0, 0}, {99, 0}).cost() == 99);
}
