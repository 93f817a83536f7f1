// Snapping, large units, floors, priced walls and limits, each on the smallest map that shows it.
#include "support/worlds.hpp"

namespace {

struct snap_message {
    struct {
        float resolution = 0.05F;
        unsigned width = 100, height = 40;
        struct {
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } position, orientation;
        } origin;
    } info;
    std::vector<signed char> data = std::vector<signed char>(4000);
};

/// Whether the segment between two centres passes through the inside of a cell.
bool segment_enters(ls::cell from, ls::cell to, ls::cell square) {
    for (int sample = 0; sample <= 997; ++sample) {
        const double t = sample / 997.0;
        if (std::abs(from.x + t * (to.x - from.x) - square.x) < 0.499 &&
            std::abs(from.y + t * (to.y - from.y) - square.y) < 0.499)
            return true;
    }
    return false;
}

}  // namespace

TEST_CASE("pitfall: a robot's start does not snap through a wall") {
    snap_message message;
    for (std::size_t y = 0; y < 40; ++y) {
        message.data[y * 100 + 50] = 100;
        for (std::size_t x = 30; x < 43; ++x) message.data[y * 100 + x] = 100;
    }
    const ls::occupancy_view map{message, {.robot_radius = 0.18}};
    const ls::grid_options options{.snap_within = 10};
    const ls::cell start{46, 20};
    REQUIRE(ls::find_path(map, start, {80, 20}, options).status() == ls::status::invalid_start);
    REQUIRE(ls::movement_range{map, start, 5, options}.status() == ls::status::invalid_start);
    REQUIRE(!ls::nearest_open(map, start, 10));
    ls::grid_path path;
    REQUIRE(ls::replanner{map, ls::cell{80, 20}, options}.plan(start, path) == ls::status::invalid_start);
    REQUIRE(ls::find_path(map, {52, 20}, {80, 20}, options).front() == ls::cell{55, 20});
}

TEST_CASE("a large unit's start does not snap through any kind of wall") {
    const ls::grid_options ogre{.unit_size = 2, .snap_within = 4};
    auto map = ls::grid::from_ascii({".#....", ".#....", ".#...."});
    const auto is_refused = [](const auto& world, const ls::grid_options& options) {
        return ls::find_path(world, {0, 0}, {4, 0}, options).status() == ls::status::invalid_start;
    };
    REQUIRE(is_refused(map, ogre));
    REQUIRE(ls::find_path(map, {1, 0}, {4, 0}, ogre).front() == ls::cell{2, 0});

    ls::grid open{6, 3};
    REQUIRE(is_refused(open, {.unit_size = 2, .can_enter = [](ls::cell c) { return c.x != 1; }, .snap_within = 4}));
    ls::linked fenced{open};
    for (int y = 0; y < 3; ++y) {
        fenced.set_thin_wall({0, y}, {1, y});
        open.set_kind({1, y}, 1);
    }
    REQUIRE(is_refused(fenced, ogre));
    REQUIRE(is_refused(open, {.unit_size = 2, .prices = {{1, ls::wall}}, .snap_within = 4}));
}

TEST_CASE("a start leaves a wall by its nearest face, and does not enter the map through one") {
    const auto map = ls::grid::from_ascii({"#.###...", "#.###...", "#.###..."});
    REQUIRE(ls::find_path(map, {2, 1}, {7, 1}, {.snap_within = 5}).status() == ls::status::unreachable);
    REQUIRE(ls::find_path(map, {3, 1}, {7, 1}, {.snap_within = 5}).cost() == 2);
    REQUIRE(ls::find_path(map, {-1, 1}, {1, 1}, {.snap_within = 5}).status() == ls::status::invalid_start);
    REQUIRE(ls::find_path(map, {9, 1}, {5, 1}, {.snap_within = 5}).cost() == 2);
    REQUIRE(ls::nearest_open(map, {-1, 1}, 5) == ls::cell{1, 1});
}

TEST_CASE("a start snaps across a seam and over hexes, but not through a wall there") {
    const auto map = ls::grid::from_ascii({".#....", ".#....", ".#...."});
    const ls::wrapped cylinder{map, ls::wrap::x};
    REQUIRE(ls::nearest_open(cylinder, {0, 0}, 3, {.unit_size = 2}) == ls::cell{5, 0});

    const auto hexes = ls::hex_grid::from_function(
        9, 9, [](ls::cell c) { return c.x != 1; }, ls::hex_layout::axial_flat);
    REQUIRE(!ls::nearest_open(hexes, {0, 4}, 6, {.unit_size = 2}));
    REQUIRE(ls::nearest_open(hexes, {2, 4}, 6, {.unit_size = 2})->q == 3);
}

TEST_CASE("the centre of a snapped unit passes through no wall") {
    int moved = 0;
    for (int seed = 0; seed < 60; ++seed) {
        test::dice roll{seed};
        const test::twin_grid twin{roll, 14, 14, test::nth_moves(seed), false};
        const ls::cell from{roll.below(12), roll.below(12)};
        const ls::cell centre{1, 1};
        const auto to = ls::nearest_open(twin.map, from, 8, {.unit_size = 3});
        if (!to || *to == from || !twin.map.is_open(from + centre)) continue;
        ++moved;
        for (int i = 0; i < 14 * 14; ++i) {
            if (!twin.map.is_open(twin.node(i))) REQUIRE(!segment_enters(from + centre, *to + centre, twin.node(i)));
        }
    }
    REQUIRE(moved > 10);
}

TEST_CASE("pitfall: a goal snaps to the unit's side of a wall") {
    ls::grid map{9, 30};
    for (int y = 0; y < 29; ++y) map.set_blocked({4, y}, true);
    const ls::grid_options options{.snap_within = 3};
    const auto require_cost = [&](double cost) {
        ls::grid_path plan;
        ls::replanner{map, ls::cell{4, 2}, options}.plan({8, 2}, plan);
        REQUIRE(plan.cost() == cost);
        REQUIRE(ls::find_path(map, {8, 2}, {4, 2}, options).cost() == cost);
        REQUIRE(ls::bfs{map}.find({8, 2}, {4, 2}, options).cost() == cost);
        REQUIRE(ls::find_path(map, {8, 2}, {4, 2}, {.max_cost = 3, .snap_within = 3}).cost() == cost);
        REQUIRE(ls::flow_field{map, ls::cell{4, 2}, options}.distance({8, 2}) == cost);
    };
    require_cost(3);
    map.set_blocked({4, 29}, true);
    require_cost(3);
    for (int y = 0; y < 30; ++y) map.set_blocked({5, y}, true);  // the nearest open cell is now on the far side
    require_cost(2);
}

TEST_CASE("a field leads into a pit beside a snapped goal only from where nothing nearer can be reached") {
    const auto map = ls::grid::from_ascii({".##......"});
    ls::linked world{map};
    world.add_link({8, 0}, {0, 0}, 1);
    const ls::flow_field field{world, ls::cell{2, 0}, {.snap_within = 2}};
    REQUIRE((field.distance({8, 0}) == 5 && field.distance({0, 0}) == 0));
    const ls::flow_field bounded{world, ls::cell{2, 0}, {.max_cost = 3, .snap_within = 2}};
    REQUIRE((!bounded.distance({8, 0}) && bounded.distance({0, 0}) == 0));
}

TEST_CASE("a snapped goal that can be reached floods nothing") {
    ls::grid map{300, 300};
    map.set_blocked({200, 150}, true);
    ls::pathfinder finder{map};
    REQUIRE(finder.find({10, 150}, {200, 150}, {.snap_within = 20}).cost() == 189);
    REQUIRE(finder.stats().work < 400);
}

TEST_CASE("in an endless world a goal snaps past a sealed room") {
    const auto world =
        ls::endless_grid([](ls::cell c) { return c == ls::cell{} || std::abs(c.x) > 3 || std::abs(c.y) > 3; });
    REQUIRE(ls::find_path(world, {20, 0}, {1, 0}, {.snap_within = 4}).cost() == 16);
    REQUIRE(ls::find_path(world, {20, 0}, {1, 0}, {.max_cost = 16, .snap_within = 4}).cost() == 16);
    ls::grid_path plan;
    ls::replanner{world, ls::cell{1, 0}, {.snap_within = 4}}.plan({20, 0}, plan);
    REQUIRE(plan.cost() == 16);
}

TEST_CASE("pitfall: range is measured from a large unit's nearest cell") {
    const auto map = ls::grid::from_ascii({".......#", "......##", ".......#"});
    ls::pathfinder finder{map};
    REQUIRE(finder.find({0, 0}, ls::within({6, 1}, 1.5), {.unit_size = 2}).cost() == 4);
    REQUIRE(ls::find_path(map, {0, 0}, ls::within({6, 1}, 1.5), {.unit_size = 2}).cost() == 4);
    REQUIRE(finder.find({0, 0}, {6, 1}, {.unit_size = 2, .snap_within = 1}).cost() == 4);

    ls::grid field{12, 7};
    field.set_blocked({6, 3}, true);
    REQUIRE(ls::find_path(field, {0, 3}, {6, 3}, {.unit_size = 3, .closest = true}).back() == ls::cell{3, 3});
}

TEST_CASE("pitfall: a link carries a large unit") {
    const ls::grid map{6, 2};
    ls::linked world{map};
    for (int step = 0; step < 4; ++step) world.set_forbidden({2, step % 2}, {3, step / 2});
    REQUIRE(!ls::find_path(world, {0, 0}, {4, 0}, {.unit_size = 2}));
    for (const int y : {0, 1}) {
        world.add_link({2, y}, {3, y}, 1);
        REQUIRE(ls::find_path(world, {0, 0}, {4, 0}, {.unit_size = 2}).cost() == 4);
        world.remove_link({2, y}, {3, y});
    }
}

TEST_CASE("pitfall: floors are apart for size, range, snapping and closest") {
    ls::voxel_grid house{8, 8, 2, ls::voxel_moves::floors};
    REQUIRE(ls::find_path(house, {0, 0, 1}, {6, 0, 1}, {.unit_size = 2}).cost() == 6);
    ls::linked world{house};
    world.add_two_way_link({0, 0, 0}, {0, 0, 1}, 1);
    const auto path = ls::find_path(world, {7, 7, 0}, ls::within(ls::voxel{7, 7, 1}, 1));
    REQUIRE((path && path.back().z == 1));

    for (int i = 0; i < 9; ++i) house.set_blocked({5 + i % 3, 5 + i / 3, 1}, true);
    REQUIRE(!ls::nearest_open(house, {7, 7, 1}, 2));
    REQUIRE(ls::find_path(world, {7, 7, 0}, {7, 7, 1}, {.snap_within = 3}).back().z == 1);
    REQUIRE(ls::find_path(world, {7, 7, 0}, {7, 7, 1}, {.closest = true}).back().z == 1);
}

TEST_CASE("pitfall: a priced wall keeps its corners") {
    for (const ls::moves rules : {ls::moves::eight, ls::moves::cut_corners}) {
        const auto map = ls::grid::from_function(
            4, 4, [](ls::cell c) { return c.x + c.y != 3; }, rules);
        const ls::grid_options breaker{.wall_prices = {{0, 50}}};
        const auto path = ls::find_path(map, {0, 0}, {3, 3}, breaker);
        REQUIRE(path.cost() > 50);
        REQUIRE(ls::flow_field{map, ls::cell{3, 3}, breaker}.distance({0, 0}) == path.cost());
        REQUIRE(ls::bfs{map}.find({0, 0}, {3, 3}, breaker).cost() > 50);
    }
    const auto cave = ls::voxel_grid::from_function(2, 2, 2, [](ls::voxel v) { return (v.x + v.y + v.z) % 3 == 0; });
    REQUIRE(ls::find_path(cave, {0, 0, 0}, {1, 1, 1}, {.wall_prices = {{0, 50}}}).cost() == 101);
}

TEST_CASE("pitfall: would_cut_off keeps the unit's rules") {
    const ls::grid map{3, 1};
    const ls::cell goal{2, 0};
    REQUIRE(ls::flow_field{map, goal}.would_cut_off({{1, 0}}, {{0, 0}}));
    REQUIRE(!ls::flow_field{map, goal, {.wall_prices = {{0, 5}}}}.would_cut_off({{1, 0}}, {{0, 0}}));
    REQUIRE(ls::flow_field{map, goal, {.wall_prices = {{1, 5}}}}.would_cut_off({{1, 0}}, {{0, 0}}));
    REQUIRE(!ls::flow_field{map, goal, {.snap_within = 1}}.would_cut_off({goal}, {{0, 0}}));
}

TEST_CASE("pitfall: limits allow for rounded costs, but not for another step") {
    for (const double cost : {1.0 / 3, 0.01, 0.013, 0.7, 1.1, 77.7, 1000.3}) {
        CAPTURE(cost);
        const auto require_six_steps = [&](const auto& world, auto step, const auto& priced) {
            auto options = priced;
            REQUIRE(ls::movement_range{world, step * 0, 6 * cost, options}.size() == 7);
            options.max_cost = 6 * cost;
            REQUIRE(ls::find_path(world, step * 0, step * 6, options));
            options.max_cost = 5.98 * cost;
            REQUIRE(ls::find_path(world, step * 0, step * 6, options).status() == ls::status::cost_limit);
        };
        const auto row = ls::grid::from_function(9, 1, [&](ls::cell) { return cost; });
        const auto shaft = ls::voxel_grid::from_function(1, 1, 9, [&](ls::voxel) { return cost; });
        require_six_steps(row, ls::cell{1, 0}, ls::grid_options{});
        require_six_steps(ls::grid{9, 1}, ls::cell{1, 0}, ls::grid_options{.prices = {{0, cost}}});
        require_six_steps(shaft, ls::voxel{0, 0, 1}, ls::options_for<ls::voxel_grid>{});
    }
    const ls::grid plain{30'001, 1};
    REQUIRE(!ls::find_path(plain, {0, 0}, {30'000, 0}, {.max_cost = 29'999.99}));
    const ls::adjacency_graph<double> tenths{4, {{0, 1, 0.1}, {1, 2, 0.1}, {2, 3, 0.1}}};
    REQUIRE(ls::find_path(tenths, 0, 3, {.max_cost = 0.3}));
}
