// Faults that users have met in other pathfinders, each on the smallest map that shows it.
#include "support/worlds.hpp"

namespace {

/// The cost, which every kind of search must agree on.
double cost_by_all(const ls::grid& map, ls::cell from, ls::cell to) {
    const auto path = ls::find_path(map, from, to);
    for (const auto& other : {ls::pathfinder{map}.find(from, to), ls::astar{map}.find(from, to),
                              ls::astar{map, ls::octile{}}.find(from, to), ls::dijkstra{map}.find(from, to)}) {
        REQUIRE((other.status() == path.status() && other.cost() == path.cost()));
    }
    return path.cost();
}

auto about(double cost) { return Approx(cost).margin(1e-4); }

}  // namespace

TEST_CASE("pitfall: the estimate is not scaled by the current cell's cost") {
    REQUIRE(cost_by_all(ls::grid::from_ascii({"..3..", ".###.", "....."}), {0, 0}, {4, 0}) == 6);
}

TEST_CASE("pitfall: costs below 1 do not make the estimate too high") {
    const auto map = ls::grid::from_function(7, 3, [](ls::cell c) { return c.y == 2 ? 0.25 : 1; });
    REQUIRE(cost_by_all(map, {0, 0}, {6, 0}) == about(4.6036));
}

TEST_CASE("pitfall: the 8-way estimate does not charge diagonals twice") {
    REQUIRE(cost_by_all(ls::grid::from_ascii({".....", ".#...", "....."}), {0, 0}, {4, 2}) == about(4.8284));
}

TEST_CASE("pitfall: nodes reopen under an inconsistent estimate") {
    const ls::adjacency_graph<int> graph{4, {{0, 1, 1}, {0, 2, 4}, {1, 2, 1}, {2, 3, 5}}};
    const auto path = ls::find_path(graph, 0, 3, [](int node, int) { return node == 1 ? 6 : 0; });
    REQUIRE((path.cost() == 7 && path.size() == 4));
}

TEST_CASE("pitfall: a cycle of free edges ends") {
    const ls::adjacency_graph<int> graph{4, {{0, 1, 0}, {1, 2, 0}, {2, 0, 0}, {2, 2, 0}, {2, 3, 4}}};
    const auto path = ls::find_path(graph, 0, 3);
    REQUIRE((path.cost() == 4 && std::vector<int>(path.begin(), path.end()) == std::vector{0, 1, 2, 3}));
}

TEST_CASE("pitfall: jumping heeds terrain, and 4-way moves") {
    REQUIRE(cost_by_all(ls::grid::from_ascii({"..9..", "..9..", "....."}), {0, 0}, {4, 0}) == about(5.6569));
    const auto board = ls::grid::from_ascii({".....", "##.##", "....."}, ls::moves::four);
    REQUIRE(cost_by_all(board, {0, 0}, {4, 2}) == 6);
    REQUIRE(ls::find_path(board, {0, 0}, {4, 2}).turns() == std::vector<ls::cell>{{0, 0}, {2, 0}, {2, 2}, {4, 2}});
}

TEST_CASE("pitfall: a start equal to the goal is one cell") {
    const auto map = ls::grid::from_ascii({".5."});
    REQUIRE(cost_by_all(map, {1, 0}, {1, 0}) == 0);
    REQUIRE(test::cells(ls::find_path(map, {1, 0}, {1, 0})) == std::vector<ls::cell>{{1, 0}});
    REQUIRE(ls::bfs{map}.find({1, 0}, {1, 0}).size() == 1);
}

TEST_CASE("pitfall: a start in a wall has no path from any call") {
    const auto map = ls::grid::from_ascii({"#.."});
    REQUIRE(cost_by_all(map, {0, 0}, {2, 0}) == test::no_way);
    REQUIRE(cost_by_all(map, {0, 0}, {0, 0}) == test::no_way);
}

TEST_CASE("pitfall: no path crosses the edge of the map") {
    const auto map = ls::grid::from_ascii({".#.", ".#."});
    REQUIRE(cost_by_all(map, {2, 0}, {0, 1}) == test::no_way);
    REQUIRE(ls::find_path(map, {2, 0}, {3, 0}).error() == ls::errc::outside_map);
    REQUIRE(ls::find_path(map, {2, 0}, {-1, 0}).error() == ls::errc::outside_map);
}

TEST_CASE("pitfall: cells past the last whole chunk are reached") {
    const auto map = ls::grid::from_ascii({"..#..", "..#..", "..#..", "..#..", "....."});
    REQUIRE(cost_by_all(map, {0, 0}, {3, 0}) == about(10.4142));
    REQUIRE(cost_by_all(map, {0, 0}, {4, 4}) == about(7.4142));
}

TEST_CASE("pitfall: one search does not spoil the next") {
    const auto map = ls::grid::from_ascii({"...", ".#.", "..."});
    ls::pathfinder finder{map};
    const auto first = finder.find({0, 0}, {2, 2});
    REQUIRE((first.cost() == 4 && finder.find({0, 0}, {2, 2}) == first && finder.find({2, 2}, {0, 0}).cost() == 4));
}

TEST_CASE("pitfall: nothing cached survives an edit") {
    auto map = ls::grid::from_ascii({".....", ".###.", "....."});
    ls::pathfinder finder{map};
    const auto cost = [&] { return finder.find({0, 0}, {4, 0}).cost(); };
    REQUIRE(cost() == 4);
    map.set_blocked({2, 0}, true);
    REQUIRE(cost() == 8);
    map.set_blocked({2, 2}, true);
    REQUIRE(cost() == test::no_way);
    map.set_blocked({2, 0}, false);
    map.set_cost({2, 0}, 3);
    REQUIRE(cost() == 6);
}

TEST_CASE("pitfall: a search spread over frames equals one run at once") {
    const auto map = ls::grid::from_ascii({"..4...", ".#.#2.", "...#.."});
    ls::pathfinder finder{map};
    const auto whole = finder.find({0, 0}, {5, 2});
    REQUIRE(whole.cost() == about(9.4142));
    for (const std::size_t budget : {std::size_t{1}, std::size_t{2}, std::size_t{3}, ls::unlimited}) {
        finder.start({0, 0}, {5, 2});
        while (finder.advance(budget) == ls::status::in_progress) {
        }
        ls::grid_path path;
        finder.take(path);
        REQUIRE(path == whole);
    }
}

TEST_CASE("pitfall: of ten tied paths, every build picks the same") {
    const ls::grid map{6, 4};
    REQUIRE(cost_by_all(map, {0, 0}, {5, 3}) == about(6.2426));
    REQUIRE(ls::find_path(map, {0, 0}, {5, 3}).turns() == std::vector<ls::cell>{{0, 0}, {3, 3}, {5, 3}});
    REQUIRE(ls::astar{map}.find({0, 0}, {5, 3}).turns() == std::vector<ls::cell>{{0, 0}, {3, 3}, {5, 3}});
}
