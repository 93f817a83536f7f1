#include "support/allocations.hpp"
#include "support/worlds.hpp"

#include <set>

namespace {

/// Paths, costs alone and tables, from a baked map that has been saved and loaded.
template <class Map, class NodeAt, class Index>
void compare_baked(test::dice& roll, const ls::baked<Map>& fresh, const test::network& arcs, NodeAt node_at,
                   Index index) {
    const auto bytes = fresh.save();
    const auto baked = ls::baked<Map>::load(bytes);
    REQUIRE((!baked.error() && baked.matches(fresh.map()) && baked.save() == bytes));
    ls::pathfinder finder{baked};
    ls::detail::baked_lookup<Map> lookup;
    const bool has_hierarchy = ls::detail::baked_access::index(baked).has_hierarchy(baked.map());
    std::vector<ls::node_t<Map>> ends(7);
    for (auto& end : ends) end = node_at(roll.below(static_cast<int>(arcs.size())));
    const auto table = finder.distances(ends, ends);
    auto entry = table.begin();
    for (const auto from : ends) {
        std::vector<double> best = test::distances(arcs, {index(from)});
        if (ls::detail::end_error(baked.map(), from)) best.assign(best.size(), test::no_way);
        for (const auto to : ends) {
            const auto path = finder.find(from, to);
            test::require_shortest(path, arcs, index, index(from), index(to), test::at(best, index(to)));
            // Over short distances a pathfinder would not ask the hierarchy.
            ls::path_for<Map> looked_up;
            if (has_hierarchy && !path.error() && lookup.on(baked).look_up(from, to, looked_up))
                test::require_shortest(looked_up, arcs, index, index(from), index(to), test::at(best, index(to)));
            std::set<int> distinct;
            for (const auto node : path) distinct.insert(index(node));
            REQUIRE((distinct.size() == path.size() && path.cost() == ls::find_path(baked.map(), from, to).cost()));
            REQUIRE((*entry++ == path.cost() && finder.distance(from, to).value_or(path.cost()) == path.cost()));
            REQUIRE(finder.distance(from, to).has_value() == static_cast<bool>(path));
        }
    }
}

}  // namespace

TEST_CASE("baked grids agree with the reference, whatever their moves and costs") {
    for (int seed = 0; seed < (test::sanitized ? 60 : 300); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const bool plain = seed % 3 != 0;
        const int side = plain && seed % 10 == 1 ? 130 : 22;
        const test::twin_grid twin{roll, 1 + roll.below(side), 1 + roll.below(side),
                                   test::nth_moves(plain ? 0 : roll.below(8)), !plain && roll.percent(60)};
        // With no effort there is no hierarchy, and landmarks answer.
        compare_baked(
            roll, ls::bake(twin.map, {.effort = seed % 4 == 2 ? 0.0 : 1.0}), twin.model.arcs(),
            [&](int i) { return twin.node(i); }, [&](ls::cell c) { return twin.index(c); });
    }
}

TEST_CASE("baked directed graphs agree with the reference, with free and parallel arcs") {
    for (int seed = 0; seed < (test::sanitized ? 60 : 300); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::network arcs = test::random_network(roll, 1 + roll.below(70), seed % 2 == 0 ? 3 : 50);
        const test::network back = test::reversed(arcs);
        for (std::size_t i = 0; seed % 3 == 0 && i < arcs.size(); ++i)
            arcs[i].insert(arcs[i].end(), back[i].begin(), back[i].end());
        compare_baked(roll, ls::bake(test::to_adjacency<int>(arcs)), arcs, std::identity{}, std::identity{});
        if (seed % 5 == 0)
            compare_baked(roll, ls::bake(test::to_adjacency<double>(arcs)), arcs, std::identity{}, std::identity{});
    }
}

TEST_CASE("a hierarchy is exact however little of it is labelled") {
    for (int seed = 0; seed < 100; ++seed) {
        test::dice roll{seed};
        const test::network arcs = test::random_network(roll, 60, 5);
        ls::detail::contraction<std::int64_t> builder{arcs.size()};
        for (ls::node_id from = 0; from < 60; ++from) {
            for (const test::arc out : arcs[from])
                builder.add_edge(from, static_cast<ls::node_id>(out.to), static_cast<std::int64_t>(out.cost));
        }
        ls::detail::hierarchy<std::int64_t> graph;
        builder.run(graph, [](double) { return true; });
        ls::detail::hub_labeller<std::int64_t>{graph}.run(static_cast<std::size_t>(seed) * 3,
                                                          [](double) { return true; });
        REQUIRE(graph.is_sound());
        ls::detail::hierarchy_query<std::int64_t> query;
        const std::vector<double> best = test::distances(arcs, {0});
        for (ls::node_id to = 1; to < 60; ++to) {
            query.climb(graph, ls::detail::side::start, {1, {0, 0}});
            query.climb(graph, ls::detail::side::goal, {1, {to, 0}});
            const auto cost = static_cast<double>(query.meet(graph));
            REQUIRE((cost > 1e9 ? test::no_way : cost) == best[to]);
            std::vector<int> nodes;
            if (cost > 1e9 || !query.trace(graph, 1000, [&](ls::node_id id) { nodes.push_back(static_cast<int>(id)); }))
                continue;
            REQUIRE((test::walk(arcs, nodes) == cost && nodes.front() == 0 && nodes.back() == static_cast<int>(to)));
        }
    }
}

TEST_CASE("hexes, voxels, views and lambdas can be baked") {
    const auto require_same = [](const auto& map, auto from, auto to) {
        const auto baked = ls::bake(map);
        REQUIRE(ls::find_path(ls::bake(map, {.effort = 0}), from, to, {.max_cost = 9999}).cost() ==
                ls::find_path(map, from, to).cost());
        const auto loaded = decltype(ls::bake(map))::load(baked.save());
        const auto path = ls::find_path(loaded, from, to);
        REQUIRE((path && path.cost() == ls::find_path(map, from, to).cost() && ls::is_walkable(loaded.map(), path)));
    };
    const auto cost = [](auto c) { return c.x == 3 && c.y > 0 ? ls::wall : 1.3 + c.y % 3; };
    require_same(ls::hex_grid::from_function(8, 8, cost, ls::hex_layout::even_q), ls::hex{0, 6}, ls::hex{7, 2});
    require_same(ls::voxel_grid::from_function(6, 5, 4, cost, ls::voxel_moves::eighteen), ls::voxel{0, 4, 0},
                 ls::voxel{5, 4, 3});
    require_same(ls::view(8, 8, cost), ls::cell{0, 7}, ls::cell{7, 7});
    require_same(
        ls::make_graph<int, long>(50, [](int n, auto visit) { visit((n * 7 + 1) % 50, n), visit((n + 1) % 50, 9); }), 3,
        41);
}

TEST_CASE("what the baked data cannot serve is still answered rightly") {
    auto map = ls::grid::from_ascii({"...#...", "...#...", ".......", "......."});
    map.set_kind({3, 0}, 1);
    const auto baked = ls::baked<>::load(ls::bake(map).save());
    ls::pathfinder fast{baked};
    ls::pathfinder plain{map};
    for (const ls::grid_options& options : {ls::grid_options{},
                                            {.unit_size = 2},
                                            {.wall_prices = {{1, 2}}},
                                            {.max_cost = 3},
                                            {.max_cost = 3, .closest = true},
                                            {.max_work = 0},
                                            {.snap_within = 2},
                                            {.closest = true}}) {
        for (const ls::cell to : {ls::cell{5, 0}, ls::cell{3, 1}, ls::cell{9, 9}}) {
            const auto path = fast.find({0, 0}, to, options);
            const auto expected = plain.find({0, 0}, to, options);
            REQUIRE((path.status() == expected.status() && path.cost() == expected.cost() &&
                     path.error() == expected.error()));
        }
    }
    REQUIRE(fast.find({0, 0}, ls::any_of({{6, 0}, {0, 3}})).cost() == 3);
    REQUIRE((fast.start({0, 0}, {6, 0}) == ls::status::in_progress && fast.advance(0) == ls::status::in_progress &&
             fast.advance(1) == ls::status::found));

    ls::grid_path path = fast.find({0, 0}, {6, 0});
    const std::size_t spent = test::bytes_allocated_by([&] { fast.find({0, 0}, {6, 0}, path); });
    REQUIRE((spent == 0 && ls::smooth(baked, path).cost() < path.cost()));

    constexpr std::int64_t huge = std::int64_t{1} << 62;
    const auto dear = ls::bake(ls::adjacency_graph<std::int64_t>{3, {{0, 1, huge}, {1, 2, huge}}});
    REQUIRE(
        (ls::find_path(dear, 0, 1).cost() == huge && ls::find_path(dear, 0, 2).status() == ls::status::cost_overflow));
}

TEST_CASE("baking reports rising progress, can be cancelled, and repeats exactly") {
    test::dice roll{3};
    const test::twin_grid twin{roll, 60, 60, {}, false};
    std::vector<double> reports;
    const auto baked = ls::bake(twin.map, {.progress = [&](double done) { return reports.push_back(done), true; }});
    REQUIRE((std::ranges::is_sorted(reports) && reports.front() == 0 && reports.back() == 1));
    REQUIRE((ls::bake(twin.map).save() == baked.save()));
    for (std::size_t allowed = 0; allowed < reports.size(); allowed += 1 + reports.size() / 10) {
        std::size_t calls = 0;
        const auto stopped = ls::bake(twin.map, {.progress = [&](double) { return calls++ < allowed; }});
        REQUIRE((stopped.error() == ls::errc::cancelled && calls == allowed + 1 && stopped.save().empty()));
        REQUIRE(ls::find_path(stopped, {0, 0}, {1, 1}).status() == ls::status::invalid_map);
    }
    ls::grid edited = twin.map;
    edited.set_blocked({9, 9}, edited.is_open({9, 9}));
    REQUIRE((baked.matches(twin.map) && !baked.matches(edited)));
}

TEST_CASE("a baked map that is assigned to in mid-query is noticed") {
    auto baked = ls::bake(ls::grid{60, 4});
    ls::pathfinder finder{baked};
    finder.start({0, 0}, {50, 0});
    baked = ls::bake(ls::grid{4, 4});
    REQUIRE(finder.advance(1) == ls::status::invalid_goal);
    finder.start({0, 0}, {3, 0});
    finder.advance(1);
    baked = ls::bake(ls::grid::from_ascii({"..#..", "....."}));
    ls::grid_path path;
    REQUIRE(finder.advance(ls::unlimited) == ls::status::found);
    finder.take(path);
    REQUIRE((path == finder.find({0, 0}, {3, 0}) && path.is_shortest()));
}

TEST_CASE("one query on a baked map takes memory for its search, not for the map") {
    // A long road, in which a free edge makes every path be checked for loops.
    constexpr int count = 60'000;
    std::vector<ls::edge<int>> edges{{1, 0, 0}};
    for (int at = 0; at + 1 < count; ++at) edges.insert(edges.end(), {{at, at + 1, 1 + at % 3}, {at + 1, at, 2}});
    const auto baked = ls::bake(ls::adjacency_graph<int>{count, edges});
    ls::pathfinder kept{baked};
    for (int from = 7; from + 40 < count; from += 1999) {
        ls::basic_path<int, int> plain;
        ls::basic_path<int, int> limited;
        REQUIRE(test::bytes_allocated_by([&] { plain = ls::find_path(baked, from, from + 30); }) < 32'000);
        REQUIRE(test::bytes_allocated_by([&] { limited = ls::find_path(baked, from, from + 30, {.max_cost = 99}); }) <
                32'000);
        REQUIRE((plain.cost() == 60 && plain == limited && plain == kept.find(from, from + 30)));
        REQUIRE(ls::find_path(baked, count - from, from) == kept.find(count - from, from));
    }
}

TEST_CASE("a table on a landmark bake is exact, and wide rows take one search each") {
    for (int seed = 0; seed < (test::sanitized ? 6 : 30); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const test::twin_grid twin{roll, 40, 40, test::nth_moves(seed), true};
        const auto baked = ls::bake(twin.map, {.effort = 0});
        std::vector<ls::cell> sources{{-1, 0}};
        std::vector<ls::cell> targets{{0, 40}};
        for (int i = 0; i < 4; ++i) sources.push_back(twin.any_cell(roll));
        // Targets close together stop the search early.
        const int side = seed % 2 == 0 ? 40 : 9;
        for (int i = 0; i < 150; ++i) targets.emplace_back(roll.below(side), roll.below(side));
        ls::pathfinder finder{baked};
        ls::pathfinder plain{twin.map};
        const auto table = finder.distances(sources, targets);
        auto entry = table.begin();
        for (const ls::cell from : sources) {
            for (const ls::cell to : targets) REQUIRE(*entry++ == plain.find(from, to).cost());
        }
    }

    // The latest search between a pair was the first one, which is short.
    auto map = ls::grid::from_function(40, 40, [](ls::cell c) { return 1.0 + (c.x * 7 + c.y * 3) % 5; });
    const auto baked = ls::bake(map, {.effort = 0});
    std::vector<ls::cell> targets(500, ls::cell{39, 39});
    targets.front() = {5, 5};
    ls::pathfinder finder{baked};
    REQUIRE(finder.distances({{0, 0}}, targets).back() == ls::find_path(map, {0, 0}, {39, 39}).cost());
    REQUIRE(finder.stats().expanded < 39);
}
