// What was moved from is empty and safe to use.
#include "support/worlds.hpp"

#include <utility>

// NOLINTBEGIN(bugprone-use-after-move): that is the test
namespace {

template <class T>
void move_away(T& object) {
    const T taken = std::move(object);
}

}  // namespace

TEST_CASE("a path that was moved from is idle") {
    const ls::grid map{9, 9};
    ls::grid_path path = ls::find_path(map, {0, 0}, {8, 3});
    move_away(path);
    REQUIRE(path == ls::grid_path{});
    path = ls::find_path(map, {0, 0}, {8, 0});
    REQUIRE(std::move(path).turns().size() == 2);
    REQUIRE(path == ls::grid_path{});
}

TEST_CASE("regions and clearance that were moved from come back with an update") {
    const ls::grid map{9, 9};
    ls::regions parts{map};
    ls::clearance_map room{map, 2};
    move_away(parts);
    move_away(room);
    REQUIRE((parts.stale() && room.stale() && !parts.connected({0, 0}, {8, 8}) && !room.fits({0, 0})));
    parts.update();
    room.update();
    REQUIRE((parts.connected({0, 0}, {8, 8}) && room.fits({0, 0})));
}

TEST_CASE("links that were moved from take new ones") {
    const ls::grid map{9, 1};
    ls::linked links{map};
    links.add_link({0, 0}, {8, 0}, 1);
    move_away(links);
    links.add_link({0, 0}, {7, 0}, 1);
    REQUIRE(ls::find_path(links, {0, 0}, {8, 0}).cost() == 2);
}

TEST_CASE("a searcher moved in mid-search hands the search over and is idle") {
    const ls::grid map{40, 40};
    const int size = GENERATE(1, 2);
    ls::pathfinder finder{map};
    finder.start({0, 0}, {30, 0}, {.unit_size = size});
    auto heir = std::move(finder);
    ls::grid_path path;
    REQUIRE((finder.advance(9) == ls::status::idle && finder.take(path) == ls::status::idle));
    heir.advance(ls::unlimited);
    heir.take(path);
    REQUIRE((path.cost() == 30 && path == finder.find({0, 0}, {30, 0}, {.unit_size = size})));
}

TEST_CASE("a field or range that was moved from is empty") {
    const ls::grid map{9, 9};
    ls::flow_field field{map, ls::cell{0, 0}};
    ls::movement_range range{map, {0, 0}, 3};
    move_away(field);
    move_away(range);
    REQUIRE((!field.distance({1, 1}) && !range.contains({1, 1})));
}

TEST_CASE("a grid moved onto itself is empty") {
    ls::grid map{9, 9};
    ls::grid& same = map;
    map = std::move(same);
    REQUIRE(ls::find_path(map, {0, 0}, {8, 8}).status() == ls::status::invalid_map);
}
// NOLINTEND(bugprone-use-after-move)
