#include "support/worlds.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

static_assert(std::ranges::bidirectional_range<ls::grid_path>);

TEST_CASE("a path gives every cell, forwards, backwards and by index, and its turns") {
    const auto map = ls::grid::from_ascii({"....", "###.", "###."});
    const auto path = ls::find_path(map, {0, 0}, {3, 2});
    const std::vector<ls::cell> all{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}};
    REQUIRE(test::cells(path) == all);
    REQUIRE(std::equal(all.rbegin(), all.rend(), std::make_reverse_iterator(path.end())));
    for (std::size_t i = 0; i < all.size(); ++i) REQUIRE(path[i] == all[i]);
    REQUIRE(path.turns() == std::vector<ls::cell>{{0, 0}, {3, 0}, {3, 2}});

    std::vector<ls::cell> of_temporary;
    for (const ls::cell c : ls::find_path(map, {0, 0}, {3, 2}).turns()) of_temporary.push_back(c);
    REQUIRE(of_temporary == path.turns());
}

TEST_CASE("a path keeps leaps between distant cells as single steps") {
    const auto leaps = ls::make_graph<ls::cell, int>([](ls::cell c, auto visit) { visit({c.x + 5, c.y - 2}, 1); });
    const auto path = ls::find_path(leaps, {0, 0}, {10, -4});
    REQUIRE(std::vector<ls::cell>(path.begin(), path.end()) == std::vector<ls::cell>{{0, 0}, {5, -2}, {10, -4}});
}

TEST_CASE("a failed path is empty and infinitely dear, even when refilled") {
    const auto map = ls::grid::from_ascii({"..#."});
    ls::pathfinder finder{map};
    ls::grid_path path;
    REQUIRE(finder.find({0, 0}, {1, 0}, path) == ls::status::found);
    REQUIRE(finder.find({0, 0}, {3, 0}, path) == ls::status::unreachable);
    REQUIRE((!path && path.empty() && path.turns().empty() && path.begin() == path.end()));
    REQUIRE(path.cost() == test::no_way);
}

TEST_CASE("what a path's iterator points at outlasts the iterator") {
    const auto path = ls::find_path(ls::grid{9, 9}, {1, 2}, {7, 5});
    REQUIRE(std::make_reverse_iterator(path.end())->x == 7);
    REQUIRE(std::prev(std::make_reverse_iterator(path.begin()))->y == 2);

    auto at = path.begin();
    const auto first = at.operator->();
    ++at;
    REQUIRE((first->x == 1 && at->x == 2));
}
