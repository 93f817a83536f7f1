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
// NOLINTEND(bugprone-use-after-move)
