#include "support/allocations.hpp"
#include "support/worlds.hpp"

#include <array>
#include <string>

TEST_CASE("every way to build a grid gives the same map") {
    const std::vector<std::vector<int>> rows{{0, 1, 0}, {0, 7, 0}, {0, 0, 0}};
    ls::grid edited{3, 3};
    edited.set_blocked({1, 0}, true);
    edited.set_blocked({1, 1}, true);
    for (const ls::grid& map : {edited, ls::grid{rows}, ls::grid::from_ascii({".#.", ".#.", "..."}),
                                ls::grid::from_ascii(std::vector<std::string>{".#.", ".#.", "..."}),
                                ls::grid::from_function(3, 3, [](ls::cell c) { return c.x != 1 || c.y == 2; })}) {
        REQUIRE(ls::find_path(map, {0, 0}, {2, 0}).cost() == 6);
    }
}

TEST_CASE("bad sizes and rows give an empty map with the cause, before memory is spent") {
    const std::size_t spent = test::bytes_allocated_by([] {
        for (const ls::grid& map : {ls::grid{-5, 0}, ls::grid{0, 3}, ls::grid{}}) {
            REQUIRE((map.error() == ls::errc::bad_size && map.width() == 0));
            REQUIRE(ls::find_path(map, {0, 0}, {0, 0}).status() == ls::status::invalid_map);
        }
        REQUIRE(ls::grid{16385, 16384}.error() == ls::errc::too_large);
        REQUIRE(ls::grid{(std::int64_t{1} << 32) + 4, 4}.error() == ls::errc::too_large);
    });
    REQUIRE(spent < 10000);
    REQUIRE(ls::grid{std::vector<std::vector<int>>{{0, 0}, {0}}}.error() == ls::errc::ragged_rows);
    REQUIRE(ls::grid::from_ascii({"..", "..."}).error() == ls::errc::ragged_rows);
    REQUIRE(ls::grid::from_ascii({".?"}).error() == ls::errc::unknown_symbol);
    REQUIRE(ls::grid::from_function(2, 2, [](ls::cell) { return -1; }).error() == ls::errc::negative_cost);
}

TEST_CASE("a setter that refuses says why and changes nothing") {
    ls::grid map{3, 3};
    const auto revision = map.revision();
    REQUIRE(map.set_cost({1, 1}, -1) == ls::errc::negative_cost);
    REQUIRE(map.set_cost({1, 1}, std::nan("")) == ls::errc::nan_cost);
    REQUIRE(map.set_cost({1, 1}, test::no_way) == ls::errc::infinite_cost);
    REQUIRE(map.set_cost({1, 1}, 0) == ls::errc::zero_cost);
    REQUIRE(map.set_cost({1, 1}, 10001) == ls::errc::cost_out_of_range);
    REQUIRE(map.set_cost({3, 1}, 2) == ls::errc::outside_map);
    REQUIRE(map.set_blocked({std::int64_t{1} << 32, 0}, true) == ls::errc::outside_map);
    REQUIRE((map.revision() == revision && map.cost({1, 1}) == 1 && map.is_open({0, 0})));
}

TEST_CASE("an end outside the map and one in a wall are told apart") {
    const auto map = ls::grid::from_ascii({"#.."});
    REQUIRE(ls::find_path(map, {0, 0}, {1, 0}).error() == ls::errc::blocked);
    REQUIRE(ls::find_path(map, {1, 0}, {0, 0}).status() == ls::status::invalid_goal);
    REQUIRE(ls::find_path(map, {1, 1}, {1, 0}).error() == ls::errc::outside_map);
    REQUIRE(ls::find_path(map, {1, 1}, {1, 0}).status() == ls::status::invalid_start);
}

TEST_CASE("the cheapest cost and uniformity follow edits") {
    ls::grid map{100, 100};
    map.set_cost({70, 70}, 0.25);
    REQUIRE((map.cheapest_step() == ls::ticks_per_step / 4 && !map.is_uniform()));
    map.set_blocked({70, 70}, true);
    REQUIRE((map.cheapest_step() == ls::ticks_per_step && map.is_uniform()));
    map.set_blocked({70, 70}, false);
    REQUIRE(map.cheapest_step() == ls::ticks_per_step / 4);
    map.set_cost({70, 70}, 1);
    REQUIRE(map.is_uniform());
}

TEST_CASE("the journal lists edits, and gives up after too many or an assignment") {
    ls::grid map{40, 40};
    const auto before = map.revision();
    map.set_blocked({1, 2}, true);
    map.set_cost({3, 4}, 2);
    std::vector<ls::cell> seen;
    REQUIRE(map.changes_since(before, [&](ls::cell c) { seen.push_back(c); }));
    REQUIRE(seen == std::vector<ls::cell>{{1, 2}, {3, 4}});
    for (int i = 0; i < 1000; ++i) map.set_blocked({5, 5}, i % 2 == 0);
    REQUIRE(!map.changes_since(before, [](ls::cell) {}));
    const auto later = map.revision();
    map = ls::grid{40, 40};
    REQUIRE(!map.changes_since(later, [](ls::cell) {}));
}

TEST_CASE("the largest map works") {
    if (test::sanitized) return;
    const ls::grid map{16384, 16384};
    REQUIRE(ls::find_path(map, {0, 16383}, {16383, 0}).cost() == Approx(16383 * std::sqrt(2.0)));
    REQUIRE(map.node_at(map.index_of({16383, 16383})) == ls::cell{16383, 16383});
}

TEST_CASE("a view reads the user's array afresh") {
    std::array<char, 6> tiles{0, 0, 0, 0, 0, 0};
    const auto map = ls::view(tiles, 3, 2);
    ls::pathfinder finder{map};
    REQUIRE(finder.find({0, 0}, {2, 0}).cost() == 2);
    tiles[1] = 1;
    REQUIRE(finder.find({0, 0}, {2, 0}).cost() == 4);
    REQUIRE(ls::find_path(ls::view(tiles.data(), 3, 2), {0, 0}, {2, 0}).cost() == 4);
    REQUIRE(ls::view(tiles, 3, 3).error() == ls::errc::wrong_data_length);
}

TEST_CASE("a view reports bad costs when a search meets them") {
    std::vector<double> costs{1, 0.5, 1};
    const auto map = ls::view(costs, 3, 1, [](double cost) { return cost; }, {.cheapest = 1});
    REQUIRE(ls::find_path(map, {0, 0}, {2, 0}).error() == ls::errc::below_cheapest);
    costs[1] = std::nan("");
    REQUIRE(ls::find_path(map, {0, 0}, {2, 0}).error() == ls::errc::nan_cost);
}

TEST_CASE("a view names a bad cost away from its edges too, met straight or diagonally") {
    const auto [cost, cause] = GENERATE(table<double, ls::errc>({{0.5, ls::errc::below_cheapest},
                                                                 {-1, ls::errc::negative_cost},
                                                                 {std::nan(""), ls::errc::nan_cost},
                                                                 {20000, ls::errc::cost_out_of_range}}));
    for (const ls::cell bad : {ls::cell{5, 4}, ls::cell{5, 5}}) {
        const auto seen =
            ls::view(9, 9, [bad, price = cost](ls::cell c) { return c == bad ? price : 1.0; }, {.cheapest = 1});
        REQUIRE(ls::find_path(seen, {4, 4}, {7, 7}).error() == cause);
    }
}
