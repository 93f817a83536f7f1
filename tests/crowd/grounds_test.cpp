// What the map does to a crowd: edits, links, floors, prices and the kinds of grid.
#include "support/crowd_checker.hpp"

namespace {

/// Its wall at x = 8 leaves the rows from `first_open` on.
ls::grid parted_field(int first_open, ls::moves rules = {}) {
    ls::grid map{17, 11, rules};
    for (int y = 0; y < first_open; ++y) map.set_blocked({8, y});
    return map;
}

test::wall_box parting_wall(int first_open) { return test::wall_box::of_cells({8, 0}, {8, first_open - 1}); }

template <class Map>
void require_all_take_a_link(test::crowd_checker<Map>& seen) {
    seen.add_block({1, 1}, 2, 6, 1.3, {.radius = 0.4});
    REQUIRE(!seen.crowd.send(seen.agents, {14, 8}));
    std::size_t rides = 0;
    seen.finish(40, [&] { rides += seen.count(ls::agent_state::on_link); });
    seen.require_arrival(1);
    // A cost of 6 takes 40 steps at their speed.
    CHECK(rides >= 6 * 39);
    for (const auto agent : seen.agents) CHECK(seen.distance(agent, {14, 8}) < 2.5);
}

template <class Map>
void require_way_round_parting(const Map& map) {
    test::crowd_checker<Map> seen{map, {17, 11}, {parting_wall(8)}};
    seen.add_block({1, 1}, 2, 4, 1.3, {.radius = 0.4});
    REQUIRE(!seen.crowd.send(seen.agents, {14, 2}));
    seen.require_arrival(20);
    for (const auto agent : seen.agents) CHECK(seen.distance(agent, {14, 2}) < 2);
}

}  // namespace

TEMPLATE_TEST_CASE("an unable agent goes on when a door opens", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{17, 9}, {{{8, 0}, {8, 3}}, {{8, 5}, {8, 8}}, {{8, 4}, {8, 4}}}};
    const auto agent = room.seen.add({.position = {2, 2}, .radius = 0.4}, {14, 7});
    room.seen.finish(10);
    room.seen.require_rest();
    REQUIRE(room.seen.crowd.state(agent) == ls::agent_state::unable);
    CHECK(room.seen.distance(agent, {7, 7}) < 0.5);
    room.demolish_last();
    room.seen.run(1.2);
    room.seen.require_arrival(10);
    CHECK(room.seen.distance(agent, {14, 7}) < 0.1);
}

TEMPLATE_TEST_CASE("an agent takes another door when its own shuts", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{21, 11}, {{{12, 0}, {12, 1}}, {{12, 3}, {12, 8}}}};
    const auto agent = room.seen.add({.position = {1, 2}, .radius = 0.4}, {18, 2});
    room.seen.run(1);
    room.build({{12, 2}, {12, 2}});
    room.seen.require_arrival(12);
    CHECK(room.seen.distance(agent, {18, 2}) < 0.1);
}

TEMPLATE_TEST_CASE("a goal in a wall, or behind too narrow a door, is out of reach", "", ls::grid, ls::navmesh) {
    test::crowd_room<TestType> room{{21, 11}, {{{8, 0}, {12, 4}}, {{8, 6}, {12, 10}}}};
    const auto walled = room.seen.add({.position = {2, 1}, .radius = 0.4}, {9, 1});
    const auto large = room.seen.add({.position = {2, 8}, .radius = 0.8}, {18, 8});
    room.seen.finish(20);
    room.seen.require_rest();
    CHECK(room.seen.count(ls::agent_state::unable) == 2);
    CHECK(room.seen.distance(walled, {7, 1}) < 0.5);
    CHECK(room.seen.crowd.position(large).x > 6);
}

TEMPLATE_TEST_CASE("agents keep off ground that is dear or forbidden to them", "", ls::grid, ls::navmesh) {
    enum class pond { free, costly, priced, forbidden };
    const pond is = GENERATE(pond::free, pond::costly, pond::priced, pond::forbidden);
    CAPTURE(is);
    ls::grid cells{21, 13};
    for (int i = 0; i < 5 * 9; ++i) {
        cells.set_kind({8 + i % 5, i / 5}, 1);
        if (is == pond::costly) cells.set_cost({8 + i % 5, i / 5}, 9);
    }
    const TestType map = test::crowd_room<TestType>::map_of(cells);
    test::crowd_checker<TestType> seen{map, {21, 13}};
    if (is == pond::forbidden) seen.walls.push_back(test::wall_box::of_cells({8, 0}, {12, 8}));
    ls::agent_options options{.position = {2, 2}, .radius = 0.4};
    if (is == pond::priced) options.prices = {{1, 9}};
    if (is == pond::forbidden) options.prices = {{1, ls::wall}};
    const auto agent = seen.add(options, {18, 2});
    int steps_in_pond = 0;
    seen.finish(15, [&] {
        steps_in_pond += test::wall_box{{8, -1}, {12, 8}}.distance_to(seen.crowd.position(agent)) == 0 ? 1 : 0;
    });
    CHECK(seen.distance(agent, {18, 2}) < 0.1);
    CHECK((steps_in_pond > 0) == (is == pond::free));
}

TEST_CASE("a crowd takes the links of a grid") {
    const ls::grid map = parted_field(11);
    ls::linked world{map};
    world.add_link({6, 5}, {11, 5}, 6);
    test::crowd_checker<decltype(world)> seen{world, {17, 11}, {parting_wall(11)}};
    require_all_take_a_link(seen);
}

TEST_CASE("a crowd takes the links of a mesh") {
    auto mesh = ls::navmesh::from_grid(parted_field(11));
    REQUIRE(mesh.add_link({6, 5}, {11, 5}, {.cost = 6}));
    test::crowd_checker<ls::navmesh> seen{mesh, {17, 11}, {parting_wall(11)}};
    require_all_take_a_link(seen);
}

TEST_CASE("an agent does not take a link that has been removed") {
    auto mesh = ls::navmesh::from_grid(parted_field(11));
    const auto link = mesh.add_link({6, 5}, {11, 5});
    test::crowd_checker<ls::navmesh> seen{mesh, {17, 11}, {parting_wall(11)}};
    const auto agent = seen.add({.position = {1, 1}}, {14, 8});
    seen.run(0.5);
    REQUIRE(!mesh.remove_link(link));
    seen.finish(10);
    CHECK(seen.crowd.state(agent) == ls::agent_state::unable);
}

TEST_CASE("an agent that is stopped on a link lands, unless it is teleported") {
    auto mesh = ls::navmesh::from_grid(parted_field(11));
    REQUIRE(mesh.add_link({6, 5}, {11, 5}));
    test::crowd_checker<ls::navmesh> seen{mesh, {17, 11}, {parting_wall(11)}};
    const auto agent = seen.add({.position = {4, 5}}, {15, 9});
    seen.run(1.5);
    REQUIRE(seen.crowd.state(agent) == ls::agent_state::on_link);
    REQUIRE(!seen.crowd.stop(agent));
    const bool is_teleported = GENERATE(false, true);
    if (is_teleported) REQUIRE(!seen.crowd.teleport(agent, {2, 2}));
    seen.require_arrival(3);
    CHECK(seen.distance(agent, is_teleported ? ls::point{2, 2} : ls::point{11, 5}) < 0.6);
}

TEST_CASE("an agent on a link lands beside whatever has taken its far end") {
    auto mesh = ls::navmesh::from_grid(parted_field(11));
    REQUIRE(mesh.add_link({6, 5}, {11, 5}));
    test::crowd_checker<ls::navmesh> seen{mesh, {17, 11}, {parting_wall(11)}};
    const auto agent = seen.add({.position = {4, 5}}, {15, 9});
    seen.run(1.5);
    REQUIRE(seen.crowd.state(agent) == ls::agent_state::on_link);
    if (GENERATE(false, true)) {
        seen.add({.position = {11, 5}, .holds_ground = true});
    } else {
        REQUIRE(mesh.add_obstacle({{10, 4}, {12.2, 4}, {12.2, 6}, {10, 6}}));
        seen.walls.push_back({{10, 4}, {12.2, 6}});
        seen.allow_recovery(2);
    }
    seen.require_arrival(10);
    CHECK(seen.distance(agent, {15, 9}) < 0.1);
}

TEST_CASE("small agents on a vast mesh walk and come to rest, and smaller ones are refused") {
    const auto mesh = ls::navmesh::from_outlines({{.outline = {{-0.5, -0.5}, {2e4, -0.5}, {2e4, 2e4}, {-0.5, 2e4}}}});
    test::crowd_checker<ls::navmesh> seen{mesh, {20'000, 20'000}};
    CHECK(seen.crowd.add({.radius = 0.01}).error() == ls::errc::bad_radius);
    std::vector<ls::agent_handle> agents;
    agents.reserve(8);
    for (int i = 0; i < 8; ++i) agents.push_back(seen.crowd.add({.position = {5, 5 + i}, .radius = 0.3, .speed = 0.5}));
    REQUIRE(!seen.crowd.send(agents, {10, 8}));
    for (int frame = 0; frame < 144 * 40; ++frame) seen.crowd.step(1.0 / 144);
    for (const auto agent : agents) {
        CHECK(seen.distance(agent, {10, 8}) < 2);
        CHECK(seen.crowd.velocity(agent) == ls::point{});
    }
}

TEST_CASE("a crowd walks round thin walls") {
    const ls::grid map{17, 11};
    ls::linked world{map};
    for (int y = 0; y < 8; ++y) world.set_thin_wall({8, y}, {9, y});
    test::crowd_checker<decltype(world)> seen{world, {17, 11}, {{{8.5, -0.5}, {8.5, 7.5}}}};
    seen.add_block({5, 1}, 2, 6, 1.3, {.radius = 0.4});
    REQUIRE(!seen.crowd.send(seen.agents, {10, 2}));
    seen.require_arrival(25);
    for (const auto agent : seen.agents) CHECK(seen.crowd.position(agent).x > 8.5);
}

TEST_CASE("agents on two floors ignore each other, and a link joins the floors") {
    std::vector<ls::mesh_point> vertices;
    for (const double z : {0, 5}) {
        for (const ls::point at : {ls::point{-0.5, -0.5}, {16.5, -0.5}, {16.5, 4.5}, {-0.5, 4.5}})
            vertices.emplace_back(at.x, at.y, z);
    }
    auto mesh = ls::navmesh::from_triangles(vertices, std::vector{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
                                            {.ground = ls::plane::xy});
    REQUIRE(mesh.add_link({15, 2, 0}, {15, 2, 5}));
    test::crowd_checker<ls::navmesh> seen{mesh, {17, 5}};
    CHECK(seen.crowd.add({.position = {3, 2}}).error() == ls::errc::ambiguous_floor);
    const auto above = seen.add({.position = {8, 2, 5}});
    CHECK(seen.crowd.send(above, {3, 2}) == ls::errc::ambiguous_floor);
    const auto walker = seen.add({.position = {1, 2, 0}}, {12, 2, 5});
    seen.finish(15, [&] {
        REQUIRE(seen.distance(above, {8, 2}) < 1e-5);
        REQUIRE(seen.crowd.position(walker).y == Approx(2).margin(0.01));
    });
    CHECK(seen.crowd.state(walker) == ls::agent_state::arrived);
    CHECK(seen.crowd.height(walker) == Approx(5));
}

TEST_CASE("a wide agent passes under another if it is low enough") {
    std::vector<ls::mesh_point> vertices;
    for (const double z : {0, 5}) {
        for (const ls::point at : {ls::point{0, 0}, {20, 0}, {20, 5}, {0, 5}}) vertices.emplace_back(at.x, at.y, z);
    }
    const auto mesh = ls::navmesh::from_triangles(vertices, std::vector{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
                                                  {.ground = ls::plane::xy});
    ls::crowd crowd{mesh};
    REQUIRE(crowd.add({.position = {10, 2.5, 5}, .radius = 2, .holds_ground = true}));
    const double height = GENERATE(2.0, 6.0);
    const auto walker = crowd.add({.position = {3, 2.5, 0}, .radius = 2, .height = height});
    REQUIRE((!crowd.send(walker, {17, 2.5, 0}) && !crowd.step(8)));
    CHECK((crowd.state(walker) == ls::agent_state::arrived) == (height < 5));
}

TEST_CASE("bodies do not cut the corners that a grid's moves may cut") {
    const auto rule = GENERATE(ls::diagonals::never, ls::diagonals::one_side_open, ls::diagonals::always);
    CAPTURE(rule);
    require_way_round_parting(parted_field(8, {rule}));

    // Two walls touch at a corner, which is on the straight way.
    ls::grid map = parted_field(4, {rule});
    for (int y = 4; y < 9; ++y) map.set_blocked({7, y});
    test::crowd_checker<ls::grid> seen{map, {17, 11}, {parting_wall(4), test::wall_box::of_cells({7, 4}, {7, 8})}};
    seen.add({.position = {5, 1}, .radius = 0.3}, {10, 6});
    seen.require_arrival(15);

    // One of them is a wall only by its price.
    for (int y = 4; y < 9; ++y) map.set_blocked({7, y}, false), map.set_kind({7, y}, 1);
    seen.add({.position = {5, 1}, .radius = 0.3, .prices = {{1, ls::wall}}}, {12, 6});
    seen.require_arrival(15);
}

TEST_CASE("a crowd walks an index") {
    const ls::grid map = parted_field(8);
    require_way_round_parting(ls::map_index{map});
}

TEST_CASE("a crowd walks a view") {
    require_way_round_parting(ls::view(17, 11, [](ls::cell at) { return at.x != 8 || at.y >= 8; }));
}
