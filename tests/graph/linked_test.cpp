#include "support/worlds.hpp"

TEST_CASE("pitfall: one-way cells keep the corner rule") {
    const auto map = ls::grid::from_ascii({"...", ".#.", "..."});
    ls::linked world{map};
    REQUIRE(!world.set_one_way({0, 0}, {1, 0}));
    REQUIRE((ls::find_path(world, {0, 0}, {2, 0}).cost() == 2 && ls::find_path(world, {2, 0}, {0, 0}).cost() == 6));
}

TEST_CASE("default and named heuristics find a teleporter that lies the wrong way") {
    const ls::grid map{100, 3};
    ls::linked world{map};
    world.add_link({0, 1}, {99, 1}, 1);
    const std::vector<ls::cell> expected{{2, 1}, {1, 1}, {0, 1}, {99, 1}, {98, 1}};
    REQUIRE(test::cells(ls::find_path(world, {2, 1}, {98, 1})) == expected);
    REQUIRE(test::cells(ls::find_path(world, {2, 1}, {98, 1}, ls::octile{})) == expected);
    REQUIRE(ls::find_path(world, {98, 1}, {2, 1}).cost() == 96);
}

TEST_CASE("no diagonal slips through a line of thin walls") {
    const ls::grid map{4, 4};
    ls::linked world{map};
    for (int y = 0; y < 4; ++y) REQUIRE(!world.set_thin_wall({1, y}, {2, y}));
    REQUIRE(ls::find_path(world, {0, 0}, {3, 0}).status() == ls::status::unreachable);
    REQUIRE(!ls::regions{world}.connected({3, 0}, {0, 0}));
    world.set_thin_wall({2, 2}, {1, 2}, false);
    REQUIRE(ls::find_path(world, {1, 1}, {2, 1}).cost() == 3);
    REQUIRE(ls::find_path(world, {0, 0}, {1, 1}).size() == 2);

    const ls::hex_grid hexes{5, 5, ls::hex_layout::axial_flat};
    ls::linked fenced{hexes};
    fenced.set_thin_wall({2, 2}, {3, 1});
    REQUIRE((ls::find_path(fenced, {3, 1}, {2, 2}).cost() == 2 && ls::find_path(fenced, {2, 1}, {3, 1}).cost() == 1));
}

TEST_CASE("ladders join floors, and a drop goes one way") {
    const ls::voxel_grid house{8, 8, 2, ls::voxel_moves::floors};
    ls::linked world{house};
    world.add_two_way_link({7, 0, 0}, {7, 0, 1}, 3);
    world.add_link({1, 0, 1}, {1, 0, 0}, 1);
    REQUIRE(ls::find_path(world, {0, 0, 0}, {0, 0, 1}).cost() == 17);
    REQUIRE(ls::find_path(world, {0, 0, 1}, {0, 0, 0}).cost() == 3);
}

TEST_CASE("links work on a graph and on an endless world, where a search in progress sees them") {
    const ls::adjacency_graph<int> roads{3, {{0, 1, 5}, {1, 2, 5}}};
    ls::linked ferries{roads};
    ls::flow_field field{ferries, 2};
    ferries.add_link(0, 2, 3);
    field.update();
    REQUIRE((ls::find_path(ferries, 0, 2).cost() == 3 && field.distance(0) == 3));

    const auto plain = ls::endless_grid([](ls::cell) { return true; });
    ls::linked world{plain};
    ls::pathfinder finder{world};
    finder.start({0, 0}, {-900'000'000, 5});
    world.add_link({-3, 0}, {-900'000'000, 0}, 0);
    REQUIRE(finder.advance(100) == ls::status::found);
    REQUIRE(finder.find({0, 0}, {-900'000'000, 5}).cost() == 8);
}

TEST_CASE("a bad link is refused") {
    const ls::grid map{4, 4};
    ls::linked world{map};
    REQUIRE(world.add_link({0, 0}, {4, 0}, 1) == ls::errc::missing_node);
    REQUIRE(world.add_link({0, 0}, {3, 0}, -1) == ls::errc::negative_cost);
    REQUIRE(world.set_thin_wall({0, 0}, {1, 1}) == ls::errc::not_adjacent);
    REQUIRE(world.set_one_way({0, 0}, {2, 0}) == ls::errc::not_adjacent);
    REQUIRE(world.revision() == ls::linked{map}.revision());
}

TEST_CASE("a thin wall stops every part of a large unit, head on or end on") {
    const ls::grid map{6, 2};
    for (const auto& [a, b] : {std::pair<ls::cell, ls::cell>{{2, 0}, {3, 0}}, {{2, 1}, {3, 1}}, {{2, 0}, {2, 1}}}) {
        ls::linked world{map};
        world.set_thin_wall(a, b);
        REQUIRE(ls::find_path(world, {0, 0}, {4, 0}));
        REQUIRE(ls::find_path(world, {0, 0}, {4, 0}, {.unit_size = 2}).status() == ls::status::unreachable);
    }
}
