#include "support/allocations.hpp"
#include "support/worlds.hpp"

TEST_CASE("pitfall: a goal in a wall gives a partial path only on request") {
    const auto map = ls::grid::from_ascii({".....", "..#..", "....."});
    const auto path = ls::find_path(map, {4, 1}, {2, 1}, {.closest = true});
    REQUIRE((path.status() == ls::status::partial && !path && path.back() == ls::cell{3, 1} && path.cost() == 1));
    REQUIRE(ls::find_path(map, {4, 1}, {2, 1}).empty());
}

TEST_CASE("pitfall: of equally near cells a partial path ends at the cheapest") {
    const auto map = ls::grid::from_ascii({".....", ".###.", ".#.#.", ".###.", "....."});
    for (const auto& path : {ls::find_path(map, {3, 4}, {2, 2}, {.closest = true}),
                             ls::dijkstra{map}.find({3, 4}, {2, 2}, {.closest = true})}) {
        REQUIRE((path.status() == ls::status::partial && path.back() == ls::cell{2, 4} && path.cost() == 1));
    }
}

TEST_CASE("ends snap to the nearest open cell within the radius") {
    const auto map = ls::grid::from_ascii({"###.", "###.", "....", "...."});
    const auto path = ls::find_path(map, {0, 1}, {7, 0}, {.snap_within = 4});
    REQUIRE((path && path.front() == ls::cell{0, 2} && path.back() == ls::cell{3, 0}));
    REQUIRE(ls::find_path(map, {0, 0}, {3, 0}, {.snap_within = 1.9}).status() == ls::status::invalid_start);
    REQUIRE(ls::nearest_open(map, {2, 0}, 9, {.unit_size = 2}) == ls::cell{2, 2});
}

TEST_CASE("a swimmer and a wall breaker share one map with a walker") {
    enum class ground { plain, water, brick };
    auto map = ls::grid::from_ascii({".#.#.", ".#.#.", "....."});
    map.set_kind({1, 0}, ground::water);
    map.set_kind({3, 0}, ground::brick);
    ls::pathfinder finder{map};
    REQUIRE(finder.find({0, 0}, {4, 0}).cost() == 8);
    REQUIRE(finder.find({0, 0}, {2, 0}, {.wall_prices = {{ground::water, 0.5}}}).cost() == 1.5);
    REQUIRE(finder.find({2, 0}, {4, 0}, {.wall_prices = {{ground::brick, 3}}}).cost() == 4);
    REQUIRE(finder.find({2, 0}, {4, 0}, {.wall_prices = {{ground::brick, 30}}}).cost() == 6);
    REQUIRE(finder.find({0, 0}, {4, 0}, {.prices = {{ground::plain, 2}}}).cost() == 16);  // opens no wall
    REQUIRE(map.set_kind({0, 0}, 64) == ls::errc::bad_kind);
}

TEST_CASE("edge cases of a query each have a defined result") {
    const ls::grid map{4, 4};
    ls::pathfinder finder{map};
    const auto error_with = [&](const ls::grid_options& options) {
        return finder.find({0, 0}, {2, 2}, options).error();
    };
    REQUIRE(finder.find({0, 0}, ls::any_of(std::vector<ls::cell>{})).error() == ls::errc::empty_set);
    REQUIRE(finder.find({0, 0}, ls::within({1, 1}, -1)).error() == ls::errc::bad_radius);
    REQUIRE(error_with({.unit_size = 5}) == ls::errc::unit_does_not_fit);
    REQUIRE(error_with({.unit_size = 0}) == ls::errc::bad_unit_size);
    REQUIRE(error_with({.extra_cost = [](ls::cell, ls::cell) { return -1; }}) == ls::errc::negative_cost);
    REQUIRE(error_with({.prices = {{0, -2}}}) == ls::errc::negative_cost);
    REQUIRE(error_with({.max_cost = std::nan("")}) == ls::errc::bad_limit);
    REQUIRE(error_with({.snap_within = 1e9}) == ls::errc::bad_radius);
    REQUIRE(!error_with({.max_cost = test::no_way}));
    REQUIRE(finder.find({0, 0}, {2, 2}, {.max_cost = 2 * std::sqrt(2.0)}));
    REQUIRE(finder.find({0, 0}, {2, 2}, {.max_work = 0}).status() == ls::status::work_limit);

    ls::grid_path path;
    finder.start({0, 0}, {3, 3});
    REQUIRE((finder.advance(0) == ls::status::in_progress && finder.stats().work == 0));
    REQUIRE((finder.take(path) == ls::status::in_progress && path.empty()));

    const ls::adjacency_graph<int> graph{2, {{0, 1, 1}}};
    REQUIRE(ls::find_path(graph, 0, 1, {.unit_size = 2}).error() == ls::errc::needs_tiles);
}

TEST_CASE("a limit with closest gives the best path within it") {
    const ls::grid map{30, 1};
    const auto path = ls::find_path(map, {0, 0}, {29, 0}, {.max_cost = 7.5, .closest = true});
    REQUIRE((path.status() == ls::status::cost_limit && !path && path.back() == ls::cell{7, 0}));
}

TEST_CASE("a search can be cancelled, and notices edits") {
    ls::grid map{100, 100};
    ls::dijkstra search{map};
    int asked = 0;
    REQUIRE(search.find({0, 0}, {99, 99}, {.cancel = [&] { return ++asked == 3; }}).status() == ls::status::cancelled);
    REQUIRE(search.stats().work == 2000);

    ls::pathfinder finder{map};
    ls::grid_path path;
    finder.start({0, 0}, {99, 50});
    finder.cancel();
    REQUIRE(finder.advance(10) == ls::status::cancelled);
    for (const int size : {1, 2}) {
        for (const std::size_t budget : {std::size_t{1}, ls::unlimited}) {
            finder.start({0, 0}, {90, 50}, {.unit_size = size});
            finder.advance(budget);
            map.set_blocked({5, 5}, map.is_open({5, 5}));
            REQUIRE(finder.advance(ls::unlimited) == ls::status::found);
            REQUIRE((finder.take(path) == ls::status::found && ls::is_walkable(map, path, 0, {.unit_size = size})));
        }
    }
}

TEST_CASE("one unit of budget covers a bounded stretch of a huge open map") {
    const ls::grid map{4000, 4000};
    ls::pathfinder finder{map};
    finder.start({0, 0}, {3999, 3000});
    REQUIRE((finder.advance(1) == ls::status::in_progress && finder.stats().queued < 200));
}

TEST_CASE("a clearance map follows edits") {
    test::dice roll{5};
    for (const int size : {1, 2, 3, 5, 7}) {
        test::twin_grid twin{roll, 12, 270, {}, true};
        ls::clearance_map room{twin.map, size};
        for (int edits = 0; edits < 100; ++edits) twin.edit(roll);
        room.update();
        for (int i = 0; i < 12 * 270; ++i) {
            double dearest = 0;
            for (const int part : twin.covered(i, size)) {
                dearest =
                    std::max(dearest, part < 0 || test::at(twin.costs(), part) == 0 ? test::no_way
                                                                                    : test::at(twin.costs(), part));
            }
            if ((room.fits(twin.node(i)) ? room.map().cost(twin.node(i)) : test::no_way) != dearest)
                FAIL("wrong at " << i);
        }
        REQUIRE(!room.stale());
    }
}

TEST_CASE("a warm query with options allocates nothing") {
    const ls::grid map{50, 50};
    const std::vector<ls::cell> goals{{40, 3}, {20, 45}};
    ls::pathfinder finder{map};
    ls::grid_path path;
    const auto ask = [&] {
        finder.find({0, 0}, ls::any_of(goals), path, {.can_enter = [](ls::cell c) { return c.x != 9 || c.y > 30; }});
        finder.find({0, 0}, {30, 40}, path, {.unit_size = 2, .closest = true});
    };
    ask();
    const std::size_t spent = test::bytes_allocated_by(ask);
    REQUIRE((spent == 0 && path));
}
