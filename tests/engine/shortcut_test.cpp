// Links, cheap cells and cheap prices: paths stay shortest, and the work stays near that of a map without them.
#include "support/worlds.hpp"

#include <lodestar/generate/maps.hpp>

#include <algorithm>
#include <map>

namespace {

test::twin_grid walled_twin(test::dice& roll, int seed, int side) {
    test::twin_grid twin{roll, 1, 1, test::nth_moves(seed), false};
    twin.model.width = side + roll.below(side);
    twin.model.height = side + roll.below(side);
    twin.map = ls::grid{twin.model.width, twin.model.height, test::nth_moves(seed)};
    twin.model.costs.assign(twin.map.node_count(), 1);
    for (int walls = side * side / 2 >> roll.below(7); walls > 0; --walls) twin.set(twin.any_cell(roll), 0);
    for (int y = 3; y < twin.model.height; ++y) twin.set({side / 2, y}, 0);
    return twin;
}

ls::cell any_open_cell(const ls::grid& map, test::dice& roll) {
    for (;;) {
        const int x = roll.below(map.width());
        if (const ls::cell at{x, roll.below(map.height())}; map.is_open(at)) return at;
    }
}

/// From one start to several goals: kept, one-shot and in slices, and then to the nearest of them all.
template <class World>
void require_shortest_everywhere(const World& world, const test::twin_grid& twin, const test::network& arcs,
                                 test::dice& roll, const ls::grid_options& options = {}) {
    const auto index = [&](ls::cell c) { return twin.index(c); };
    const ls::cell from = any_open_cell(twin.map, roll);
    const std::vector<double> best = test::distances(arcs, {index(from)});
    ls::pathfinder finder{world};
    std::vector<ls::cell> goals;
    double nearest = test::no_way;
    for (int query = 0; query < 8; ++query) {
        const ls::cell to = goals.emplace_back(any_open_cell(twin.map, roll));
        nearest = std::min(nearest, test::at(best, index(to)));
        const ls::grid_path path = finder.find(from, to, options);
        test::require_shortest(path, arcs, index, index(from), index(to), test::at(best, index(to)));
        if (!ls::detail::has_rules(options)) REQUIRE(ls::find_path(world, from, to) == path);
        std::size_t spent = 0;
        for (finder.start(from, to, options); finder.advance(37) == ls::status::in_progress;) {
            REQUIRE(finder.stats().work <= spent + 37);
            spent = finder.stats().work;
        }
        ls::grid_path sliced;
        finder.take(sliced);
        REQUIRE(sliced == path);
    }
    REQUIRE(test::close(finder.find(from, ls::any_of(goals), options).cost(), nearest));
    double in_range = test::no_way;
    for (int i = 0; i < static_cast<int>(best.size()); ++i) {
        if (twin.separation(i, index(goals[0])) <= 5) in_range = std::min(in_range, test::at(best, i));
    }
    REQUIRE(test::close(finder.find(from, ls::within(goals[0], 5), options).cost(), in_range));
}

/// The work of the same twenty queries on any world over a map of this shape.
template <class World>
std::size_t work_across(const World& world, const ls::grid& map, const ls::grid_options& options = {}) {
    test::dice roll{5};
    ls::pathfinder finder{world};
    std::size_t work = 0;
    for (int query = 0; query < 20; ++query) {
        const ls::cell from = any_open_cell(map, roll);
        if (finder.find(from, any_open_cell(map, roll), options)) work += finder.stats().work;
    }
    return work;
}

double cheap_cost(test::dice& roll) { return (1 + roll.below(48)) / 64.0; }

constexpr int shortcut_seeds = test::sanitized ? 4 : 96;

}  // namespace

TEST_CASE("jumps over links and cheap cells are shortest, through edits of both") {
    for (int seed = 0; seed < shortcut_seeds; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = walled_twin(roll, seed, seed % 5 == 0 ? 90 : 30);
        ls::linked world{twin.map};
        std::map<std::pair<int, int>, double> links;
        for (int round = 0; round < 2; ++round) {
            for (int left = (seed % 16 == 9 ? 300 : 40) >> roll.below(5); left > 0; --left) {
                const ls::cell from = twin.any_cell(roll);
                const ls::cell beside = from + ls::cell{roll.below(3), 1};
                const ls::cell to = roll.percent(20) && twin.map.contains(beside) ? beside : twin.any_cell(roll);
                const double price = roll.below(roll.percent(50) ? 3 : 60);
                REQUIRE(!world.add_link(from, to, price));
                links[{twin.index(from), twin.index(to)}] = price;
            }
            const auto [gone_from, gone_to] = links.begin()->first;
            world.remove_link(twin.node(gone_from), twin.node(gone_to));
            links.erase(links.begin());
            for (int spots = seed % 3 * 3; spots > 0; --spots)
                twin.set(twin.any_cell(roll), roll.percent(30) ? 3 : cheap_cost(roll));
            test::network arcs = twin.model.arcs();
            for (const auto& [ends, price] : links) {
                if (test::at(twin.costs(), ends.first) != 0 && test::at(twin.costs(), ends.second) != 0)
                    test::at(arcs, ends.first).push_back({ends.second, price});
            }
            require_shortest_everywhere(world, twin, arcs, roll);
        }
    }
}

TEST_CASE("paths are shortest as cheap cells and cheap kinds come and go") {
    for (int seed = 0; seed < shortcut_seeds; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = walled_twin(roll, seed, 26);
        std::vector<int> kinds(twin.costs().size());
        std::vector<ls::cell> touched;
        const ls::grid_options options{.prices = {{1, 1 / 64.0}, {2, 0.5}, {3, 2}}, .wall_prices = {{1, 0.25}}};
        for (int round = 0; round < 3; ++round) {
            ls::cell at = twin.any_cell(roll);
            for (int left = 80 >> roll.below(6); left > 0; --left) {
                const ls::cell next = at + ls::cell{1, roll.below(2)};
                at = seed % 4 == 0 && twin.map.contains(next) ? next : twin.any_cell(roll);
                if (round == 2) at = test::at(touched, roll.below(static_cast<int>(touched.size())));
                touched.push_back(at);
                if (roll.percent(50)) twin.set(at, round == 2 ? roll.below(2) : cheap_cost(roll));
                if (roll.percent(50)) twin.map.set_kind(at, test::at(kinds, twin.index(at)) = roll.below(4));
            }
            require_shortest_everywhere(twin.map, twin, twin.model.arcs(), roll);
            std::vector<double> priced = twin.costs();
            for (std::size_t i = 0; i < priced.size(); ++i) {
                const std::vector<double> open{priced[i], 1 / 64.0, 0.5, 2};
                priced[i] = priced[i] != 0 ? test::at(open, kinds[i]) : kinds[i] == 1 ? -0.25 : 0;
            }
            require_shortest_everywhere(twin.map, twin, twin.arcs(priced), roll, options);
        }
    }
}

TEST_CASE("which cells count as cheap depends on the map and not on its history") {
    test::dice roll{1};
    ls::grid map{40, 40};
    const auto listed = [](const ls::grid& of) {
        std::vector<ls::cell> cells;
        of.each_cheap_cell([&](ls::cell at, ls::ticks /*cost*/) { cells.push_back(at); });
        return std::pair{cells, of.usual_step()};
    };
    for (int edit = 0; edit < (test::sanitized ? 600 : 3000); ++edit) {
        const int x = roll.below(12);
        const ls::cell at{x, roll.below(12)};
        map.set_cost(at, roll.percent(edit / 300 % 2 == 0 ? 80 : 5) ? cheap_cost(roll) : 1);
        map.set_blocked(at, roll.percent(10));
        if (edit % 5 == 0) REQUIRE(listed(map) == listed(ls::grid::from_view(map)));
    }
}

TEST_CASE("a view that does not state its cheapest cost gives shortest paths, wherever the cheap ground is") {
    for (int seed = 0; seed < shortcut_seeds; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = walled_twin(roll, seed, 26);
        // A fast road along one edge, which a path may go far out of its way for.
        for (int i = 0; i < (seed % 2 == 0 ? twin.model.width : twin.model.height); ++i)
            twin.set(seed % 2 == 0 ? ls::cell{i, 0} : ls::cell{twin.model.width - 1, i},
                     seed % 3 == 0 ? 0.5 : 1 / 64.0);
        const auto read = [&](ls::cell at) { return twin.map.is_open(at) ? twin.map.cost(at) : ls::wall; };
        const auto view = ls::view(twin.model.width, twin.model.height, read, {.moves = twin.map.moves()});
        require_shortest_everywhere(view, twin, twin.model.arcs(), roll);
        const ls::cell from = any_open_cell(twin.map, roll);
        const ls::cell to = any_open_cell(twin.map, roll);
        const double best = test::at(test::distances(twin.model.arcs(), {twin.index(from)}), twin.index(to));
        if (best == test::no_way || best == 0) continue;
        REQUIRE(test::close(ls::find_path(view, from, to, {.max_cost = best * 1.001}).cost(), best));
        REQUIRE(ls::find_path(view, from, to, {.max_cost = best * 0.99}).status() == ls::status::cost_limit);
    }
}

TEST_CASE("links, cheap cells, cheap prices and an unstated cheapest cost add little work") {
    const ls::grid map = ls::random_map(128, 128, {.density = 0.2});
    const std::size_t plain = work_across(map, map);
    test::dice roll{3};

    ls::linked world{map};
    ls::grid spotted = map;
    ls::grid marked = map;
    for (int count = 1; count <= 40; ++count) {
        // Links in one corner, which few paths can use.
        world.add_link({count % 8, count / 8}, {count % 8 + 12, count / 8}, 1);
        if (count <= 8) spotted.set_cost(any_open_cell(map, roll), 0.01);
        if (count <= 8) marked.set_kind(any_open_cell(map, roll), 7);
        if (count != 1 && count != 17 && count != 40) continue;
        CAPTURE(count);
        REQUIRE(work_across(world, map) < 3 * plain / 2);
        REQUIRE(work_across(spotted, map) < 3 * plain / 2);
        REQUIRE(work_across(marked, map, {.prices = {{7, 0.01}}}) <
                3 * work_across(marked, map, {.prices = {{7, 1}}}) / 2);
    }
    REQUIRE(work_across(marked, map, {.prices = {{9, 0.01}}, .wall_prices = {{9, 0.01}}}) == plain);

    const auto read = [&](ls::cell at) { return map.is_open(at) ? 1 : ls::wall; };
    const auto stated = ls::view(128, 128, read, {.cheapest = 1});
    const auto unstated = ls::view(128, 128, read);
    REQUIRE(work_across(unstated, map) < 2 * work_across(stated, map));
}

TEST_CASE("one cheap cell adds little work on hexes and voxels") {
    const auto require_little_work = [](auto map, auto from, auto to, auto aside) {
        ls::astar search{map};
        const double cost = search.find(from, to).cost();
        const std::size_t plain = search.stats().work;
        map.set_cost(aside, 0.01);
        REQUIRE(search.find(from, to).cost() == cost);
        REQUIRE(search.stats().work <= 2 * plain);
    };
    require_little_work(ls::hex_grid{40, 40}, ls::hex{1, 1}, ls::hex{30, 4}, ls::hex{2, 30});
    require_little_work(ls::voxel_grid{20, 20, 20}, ls::voxel{1, 1, 1}, ls::voxel{18, 9, 3}, ls::voxel{2, 18, 18});
}

TEST_CASE("a weighted callable keeps its bound, and expands no cell a third time if it is consistent") {
    for (int seed = 0; seed < shortcut_seeds / 2; ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        test::twin_grid twin = walled_twin(roll, 0, 30);
        for (int i = 0; i < static_cast<int>(twin.costs().size()); ++i) {
            if (test::at(twin.costs(), i) != 0) twin.set(twin.node(i), 1 + roll.below(3) * (twin.node(i).x / 6 % 3));
        }
        const ls::cell from = any_open_cell(twin.map, roll);
        const ls::cell to = any_open_cell(twin.map, roll);
        const test::network arcs = twin.model.arcs();
        const std::vector<double> left = test::distances(test::reversed(arcs), {twin.index(to)});
        const double best = test::at(left, twin.index(from));
        if (best == test::no_way) continue;
        const bool consistent = seed % 2 == 0;
        const auto heuristic = [&](ls::cell a, ls::cell b) {
            if (consistent) return ls::chebyshev{}(a, b);
            return twin.index(a) % 3 == 0 ? 0.999 * std::min(test::at(left, twin.index(a)), 1e6) : 0;
        };
        const double weight = 1.05 + roll.below(20) / 10.0;
        std::vector<int> expansions(left.size());
        const auto count = [&](ls::event what, ls::cell at, double /*cost*/) {
            test::at(expansions, twin.index(at)) += int{what == ls::event::expanded};
        };
        ls::astar search{twin.map, ls::weighted{heuristic, weight}};
        for (const ls::grid_path& path : {search.find(from, to, {.observer = count}),
                                          ls::find_path(twin.map, from, to, ls::weighted{heuristic, weight})}) {
            test::require_walkable(path, arcs, [&](ls::cell c) { return twin.index(c); });
            REQUIRE(path.cost() <= weight * best * 1.0001);
        }
        if (consistent) REQUIRE(std::ranges::max(expansions) <= 2);
    }
}
