// What refers to a map answers safely with none, and can be given another. The sanitizers check the first half.
#include "support/worlds.hpp"

#include <lodestar/engine/batch.hpp>

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace {

template <class Path>
bool lacks_map(const Path& path) {
    return path.status() == ls::status::invalid_map && path.error() == ls::errc::no_map && path.empty();
}

template <class Searcher, class Node>
void require_searcher_has_no_map(Searcher& searcher, Node from, Node to) {
    typename Searcher::path_type path;
    REQUIRE(!searcher.has_map());
    REQUIRE(searcher.advance(5) == ls::status::invalid_map);
    REQUIRE((searcher.take(path) == ls::status::invalid_map && lacks_map(path)));
    REQUIRE(lacks_map(searcher.find(from, to)));
    REQUIRE(lacks_map(searcher.find(from, to, {.closest = true})));
    REQUIRE(searcher.start(from, to) == ls::status::invalid_map);
    searcher.cancel();
    REQUIRE(searcher.stats().work == 0);
    const Searcher copy = searcher;
    REQUIRE((!copy.has_map() && copy.memory_bytes() <= searcher.memory_bytes()));
}

/// `make()` gives a map on which the way between the two nodes costs 5.
template <template <class...> class Searcher, class Make, class Node>
void require_searcher_outlives(Make make, Node from, Node to) {
    using map_type = decltype(make());
    Searcher<map_type> searcher;
    require_searcher_has_no_map(searcher, from, to);
    for (int round = 0; round < 2; ++round) {
        auto map = std::make_unique<map_type>(make());
        searcher.rebind(*map);
        REQUIRE((searcher.has_map() && searcher.advance(1) == ls::status::idle));
        REQUIRE(searcher.find(from, to).cost() == 5);
        Searcher<map_type> constructed{*map};
        REQUIRE(searcher.start(from, to) == ls::status::in_progress);
        map.reset();
        require_searcher_has_no_map(searcher, from, to);
        require_searcher_has_no_map(constructed, from, to);
    }
}

template <class Make, class Node>
void require_fields_outlive(Make make, Node from, Node to) {
    using map_type = decltype(make());
    ls::flow_field<map_type> field;
    ls::movement_range<map_type> range;
    ls::replanner<map_type> planner;
    ls::path_for<map_type> path;
    const auto require_no_map = [&] {
        REQUIRE((!field.has_map() && !range.has_map() && !planner.has_map()));
        REQUIRE((field.status() == ls::status::invalid_map && field.error() == ls::errc::no_map && field.stale()));
        REQUIRE((!field.distance(from) && !field.next(from) && lacks_map(field.path_from(from))));
        REQUIRE(field.would_cut_off({}, {from}));
        REQUIRE((range.status() == ls::status::invalid_map && range.error() == ls::errc::no_map));
        REQUIRE((range.begin() == range.end() && !range.contains(to) && !range.distance(to)));
        REQUIRE(lacks_map(range.path_to(to)));
        planner.set_goals(to);
        for (const ls::status outcome :
             {field.update(), field.update({from}), field.rebuild(), field.set_goals(to), range.reset(from, 9),
              planner.plan(from, path, {to}), planner.plan(from, path)})
            REQUIRE(outcome == ls::status::invalid_map);
        REQUIRE(lacks_map(path));
    };
    require_no_map();

    auto map = std::make_unique<map_type>(make());
    REQUIRE((field.rebind(*map) == ls::status::found && range.rebind(*map) == ls::status::found));
    planner.rebind(*map);
    planner.plan(from, path);
    REQUIRE((field.distance(from) == 5 && range.distance(to) == 5 && path.cost() == 5));
    map.reset();
    require_no_map();

    map = std::make_unique<map_type>(make());
    field = {*map, to};
    range = {*map, from, 9};
    planner = {*map, to};
    map.reset();
    require_no_map();
}

ls::grid six_by_three() { return {6, 3}; }
constexpr ls::cell west_end{0, 1};
constexpr ls::cell east_end{5, 1};

struct game_level {
    ls::grid map{6, 3};
    ls::pathfinder<ls::grid> finder{map};
};

}  // namespace

TEST_CASE("a pathfinder outlives every kind of map") {
    require_searcher_outlives<ls::pathfinder>(six_by_three, west_end, east_end);
    require_searcher_outlives<ls::pathfinder>([] { return ls::bake(six_by_three()); }, west_end, east_end);
    require_searcher_outlives<ls::pathfinder>([] { return ls::adjacency_graph<int>{2, {{0, 1, 5}}}; }, 0, 1);
}

TEST_CASE("A*, Dijkstra and breadth-first search outlive their map") {
    require_searcher_outlives<ls::astar>(six_by_three, west_end, east_end);
    require_searcher_outlives<ls::dijkstra>(six_by_three, west_end, east_end);
    const auto chain = [] { return ls::make_graph<int, int>([](int at, auto visit) { visit(at + 1, 1); }); };
    require_searcher_outlives<ls::bfs>(chain, 0, 5);

    const ls::grid map = six_by_three();
    ls::astar<ls::grid, ls::weighted<ls::octile>> weighted{ls::weighted{ls::octile{}, -1}};
    weighted.rebind(map);
    REQUIRE(weighted.find(west_end, east_end).error() == ls::errc::bad_weight);
}

TEST_CASE("fields, ranges and replanners outlive their map") {
    require_fields_outlive(six_by_three, west_end, east_end);
    require_fields_outlive([] { return ls::adjacency_graph<int>{2, {{0, 1, 5}}}; }, 0, 1);
}

TEST_CASE("rebind keeps the ends and options of a field, a range and a replanner") {
    // The two maps have the same revision, and the start snaps only on the first.
    const auto first = ls::grid::from_ascii({"#....."});
    const auto second = ls::grid::from_ascii({"...3.."});
    const ls::grid_options options{.extra_cost = [](ls::cell, ls::cell) { return 1; }, .snap_within = 1};
    ls::flow_field field{first, {5, 0}, options};
    ls::movement_range range{first, {0, 0}, 20, options};
    ls::replanner planner{first, {5, 0}, options};
    ls::grid_path path;
    planner.plan({0, 0}, path);
    REQUIRE((path.cost() == 8 && range.distance({5, 0}) == 8));

    field.rebind(second);
    range.rebind(second);
    planner.rebind(second);
    planner.plan({0, 0}, path);
    REQUIRE((field.distance({0, 0}) == 12 && range.distance({5, 0}) == 12 && path.cost() == 12));

    planner.set_goals({1, 0});
    planner.plan({0, 0}, path);
    REQUIRE(path.cost() == 2);
}

TEST_CASE("a baked map's distances are empty once it is gone") {
    auto map = std::make_unique<ls::baked<>>(ls::bake(six_by_three()));
    ls::pathfinder finder{*map};
    REQUIRE(finder.distance(west_end, east_end) == 5);
    map.reset();
    REQUIRE(!finder.distance(west_end, east_end));
    REQUIRE(finder.distances({west_end}, {east_end}) == std::vector{test::no_way});
}

TEST_CASE("a level that moves in a growing vector finds paths again after rebind") {
    std::vector<game_level> levels(1);
    levels.reserve(levels.capacity() + 1);
    game_level& level = levels.front();
    REQUIRE(lacks_map(level.finder.find(west_end, east_end)));
    level.finder.rebind(level.map);
    REQUIRE(level.finder.find(west_end, east_end).cost() == 5);
}

TEST_CASE("a searcher stays with its map through assignments, copies and moves of it") {
    game_level level;
    level.map = ls::grid{9, 1};
    REQUIRE(level.finder.find({0, 0}, {8, 0}).cost() == 8);
    {
        ls::grid other{12, 1};
        const ls::pathfinder on_other{other};
        level.map = other;
        other = level.map;
    }
    REQUIRE(level.finder.find({0, 0}, {11, 0}).cost() == 11);
    {
        ls::grid taken = std::move(level.map);
        REQUIRE(level.finder.find({0, 0}, {1, 0}).status() == ls::status::invalid_map);
        level.map = std::move(taken);
    }
    REQUIRE(level.finder.find({0, 0}, {11, 0}).cost() == 11);
}

TEST_CASE("rebind forgets what was learned of the old map") {
    const auto split = ls::grid::from_ascii({"..#...", "..#...", "..#..."});
    const ls::grid open = six_by_three();
    ls::pathfinder finder{split};
    for (const int size : {1, 1, 2}) REQUIRE(!finder.find({0, 0}, {4, 0}, {.unit_size = size}));
    finder.rebind(open);
    for (const int size : {1, 2}) REQUIRE(finder.find({0, 0}, {4, 0}, {.unit_size = size}).cost() == 4);
}

TEST_CASE("linked and wrapped worlds outlive the map under them") {
    auto map = std::make_unique<ls::grid>(six_by_three());
    const ls::wrapped ring{*map, ls::wrap::x};
    ls::linked links{ring};
    links.add_link(west_end, {3, 1}, 0.5);
    ls::pathfinder finder{links};
    const auto path = finder.find(west_end, {3, 1});
    REQUIRE(path.cost() == 0.5);

    map.reset();
    require_searcher_has_no_map(finder, west_end, east_end);
    REQUIRE((ring.error() == ls::errc::no_map && links.error() == ls::errc::no_map));
    REQUIRE(lacks_map(ls::find_path(links, west_end, east_end)));
    REQUIRE(lacks_map(ls::find_path(ring, west_end, east_end, ls::octile{})));
    REQUIRE(lacks_map(ls::pathfinder{links}.find(west_end, east_end)));
    REQUIRE((!ls::is_walkable(links, path) && !ls::nearest_open(ring, west_end, 2)));
    REQUIRE((links.add_link(west_end, east_end, 1) && !links.is_open(west_end)));
    REQUIRE(lacks_map(ls::astar{links}.find(west_end, east_end)));
    REQUIRE(ls::flow_field{links, east_end}.error() == ls::errc::no_map);
    REQUIRE(!ls::regions{ring}.connected(west_end, east_end));

    const ls::grid next = six_by_three();
    const ls::wrapped next_ring{next, ls::wrap::x};
    links.rebind(next_ring);
    REQUIRE(finder.find(west_end, {3, 1}) == path);
}

TEST_CASE("regions and clearance outlive their map") {
    ls::regions<ls::grid> parts;
    ls::clearance_map room;
    for (int round = 0; round < 2; ++round) {
        for (int updates = 0; updates < 2; ++updates) {
            REQUIRE((!parts.has_map() && parts.stale() && !parts.connected(west_end, east_end)));
            REQUIRE((!room.has_map() && room.stale() && !room.fits(west_end)));
            parts.update();
            room.update();
        }
        REQUIRE(room.map().error() == ls::errc::no_map);
        const auto map = std::make_unique<ls::grid>(six_by_three());
        parts.rebind(*map);
        room.rebind(*map);
        REQUIRE((!parts.stale() && parts.connected(west_end, east_end) && !room.stale() && room.fits(east_end)));
    }
    const ls::grid map = six_by_three();
    room = {map, 3};
    room.rebind(map);
    REQUIRE((room.unit_size() == 3 && room.fits({3, 0}) && !room.fits({4, 0})));
}

TEST_CASE("a batch outlives its map") {
    const std::vector<ls::request<>> requests(3, {west_end, east_end});
    std::vector<ls::grid_path> paths;
    const auto in_turn = [](std::size_t count, auto job) {
        for (std::size_t index = 0; index < count; ++index) job(index);
    };
    ls::batch<ls::grid> workers;
    workers.find(requests, paths, in_turn);
    REQUIRE((!workers.has_map() && lacks_map(paths.at(2))));

    auto map = std::make_unique<ls::grid>(six_by_three());
    workers = {*map, 2};
    map.reset();
    workers.find(requests, paths, in_turn);
    REQUIRE((!workers.has_map() && lacks_map(paths.at(2))));

    const ls::grid next = six_by_three();
    workers.rebind(next);
    workers.find(requests, paths, in_turn);
    REQUIRE((workers.workers() == 2 && paths.at(2).cost() == 5));
}
