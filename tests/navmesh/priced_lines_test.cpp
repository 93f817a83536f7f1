// Lines over ground of several prices, against the best steps between cells.
#include "support/mesh_suite.hpp"

namespace {

constexpr int board_side = 44;

using cell_costs = std::vector<double>;

void paint(cell_costs& costs, ls::cell corner, ls::cell size, double cost) {
    for (int y = corner.y; y < std::min(corner.y + size.y, board_side); ++y) {
        for (int x = corner.x; x < std::min(corner.x + size.x, board_side); ++x)
            test::at(costs, y * board_side + x) = cost;
    }
}

/// Ground of one cost with a few posts, which leave the first and last cells open.
cell_costs field_of(double cost, test::dice& roll) {
    cell_costs costs(std::size_t{board_side} * board_side, cost);
    for (int i = 0; i < 20; ++i)
        paint(costs, {1 + roll.below(board_side - 3), 1 + roll.below(board_side - 3)}, {1, 1}, test::no_way);
    return costs;
}

cell_costs speckles(test::dice& roll) {
    cell_costs costs(std::size_t{board_side} * board_side);
    for (double& cost : costs) cost = roll.percent(8) ? test::no_way : 1.0 + roll.below(4);
    costs.front() = costs.back() = 1;
    return costs;
}

/// Each river has one bridge, and banks that are single edges of the mesh.
cell_costs rivers(test::dice& roll) {
    cell_costs costs = field_of(1, roll);
    for (const int x : {10, 28}) {
        paint(costs, {x, 0}, {5, board_side}, roll.percent(50) ? 3 : 20);
        paint(costs, {x, roll.below(board_side)}, {5, 2}, 1);
    }
    return costs;
}

cell_costs zones(test::dice& roll) {
    cell_costs costs = field_of(1, roll);
    for (int i = 0; i < 12; ++i)
        paint(costs, {roll.below(board_side), roll.below(board_side)}, {3 + roll.below(30), 3 + roll.below(30)},
              1 + roll.below(8));
    return costs;
}

cell_costs roads(test::dice& roll) {
    cell_costs costs = field_of(4, roll);
    for (int i = 0; i < 6; ++i)
        paint(costs, {roll.below(board_side), roll.below(board_side)}, i % 2 == 0 ? ls::cell{40, 2} : ls::cell{2, 40},
              1);
    return costs;
}

/// Priced cells as a mesh, as plain polygons, and as steps between the cells' centres.
struct patchwork {
    test::dice roll;
    cell_costs costs;
    std::vector<test::patch> patches;
    ls::navmesh mesh;
    test::network steps;

    explicit patchwork(int seed, cell_costs (*make)(test::dice&) = speckles) : roll(seed), costs(make(roll)) {
        for (int i = 0; i < board_side * board_side; ++i) {
            const auto [x, y] = centre_of(i);
            if (test::at(costs, i) != test::no_way)
                patches.push_back({test::box(x - 0.5, y - 0.5, x + 0.5, y + 0.5), {}, 0, test::at(costs, i)});
        }
        mesh = ls::navmesh::from_grid(ls::grid::from_function(board_side, board_side, [&](ls::cell at) {
            return cost(at.x, at.y) == test::no_way ? ls::wall : cost(at.x, at.y);
        }));
        for (int i = 0; i < board_side * board_side; ++i) steps.push_back(steps_from(i % board_side, i / board_side));
    }

    static constexpr int last = board_side * board_side - 1;

    static test::spot centre_of(int index) {
        const int row = index / board_side;
        return {1.0 * (index % board_side), 1.0 * row};
    }

    static ls::point end_at(int index) { return test::point_of(centre_of(index)); }

    double cost(int x, int y) const {
        return x < 0 || y < 0 || x >= board_side || y >= board_side ? test::no_way
                                                                    : test::at(costs, y * board_side + x);
    }

    std::vector<test::arc> steps_from(int x, int y) const {
        std::vector<test::arc> arcs;
        for (int i = 0; i < 9; ++i) {
            const int to_x = x + i % 3 - 1;
            const int to_y = y + i / 3 - 1;
            if (cost(x, y) + cost(to_x, y) + cost(x, to_y) + cost(to_x, to_y) != test::no_way)
                arcs.push_back(
                    {to_y * board_side + to_x, std::hypot(to_x - x, to_y - y) * (cost(x, y) + cost(to_x, to_y)) / 2});
        }
        return arcs;
    }
};

constexpr int seeds = test::sanitized ? 1 : 6;

}  // namespace

TEST_CASE("long priced lines are legal, and cheaper on average than the best steps between cells") {
    double shares = 0;
    int count = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        patchwork land{seed};
        const test::ground_model ground{land.patches};
        const std::vector<double> best = test::distances(land.steps, {0});
        ls::pathfinder finder{land.mesh};
        for (int goal = patchwork::last; goal > patchwork::last - 8; --goal) {
            if (test::at(best, goal) == test::no_way) continue;
            const ls::mesh_options options{.radius = goal % 2 * 0.25, .shortest = goal % 4 < 2};
            CAPTURE(seed, goal);
            const auto line = finder.find({0, 0}, patchwork::end_at(goal), options);
            test::require_legal(ground, line, options.radius);
            REQUIRE(line.back() == patchwork::end_at(goal));
            REQUIRE(line.cost() < 1.15 * test::at(best, goal));
            shares += line.cost() / test::at(best, goal);
            ++count;
        }
    }
    REQUIRE(shares / count < 1);
}

TEST_CASE("lines across rivers, zones and roads cost little more than the best steps, from near and far") {
    int count = 0;
    int costly = 0;
    for (int seed = 0; seed < 9 * seeds; ++seed) {
        patchwork land{seed, std::array{rivers, zones, roads}[static_cast<std::size_t>(seed % 3)]};
        ls::pathfinder finder{land.mesh};
        const int start = land.roll.below(patchwork::last);
        if (test::at(land.costs, start) == test::no_way) continue;
        const std::vector<double> best = test::distances(land.steps, {start});
        for (int query = 0; query < 60; ++query) {
            const int near = start + (land.roll.below(21) - 10) * board_side + land.roll.below(21) - 10;
            const int goal = query % 2 == 0 ? land.roll.below(patchwork::last) : std::clamp(near, 0, patchwork::last);
            if (goal == start || test::at(best, goal) == test::no_way) continue;
            CAPTURE(seed, start, goal);
            const auto line = finder.find(patchwork::end_at(start), patchwork::end_at(goal));
            REQUIRE(line);
            REQUIRE(line.cost() < 1.3 * test::at(best, goal));
            costly += int{line.cost() > 1.05 * test::at(best, goal)};
            ++count;
        }
    }
    CAPTURE(costly, count);
    REQUIRE(costly <= count / 200);
}

TEST_CASE("a long priced search takes a one-way link, and only in its direction") {
    for (int seed = 0; seed < seeds; ++seed) {
        patchwork land{seed};
        const std::vector<double> from_start = test::distances(land.steps, {0});
        int entrance = board_side * (board_side - 1);
        while (test::at(from_start, entrance) == test::no_way) --entrance;
        const int exit = patchwork::last;
        CAPTURE(seed, entrance);
        REQUIRE(
            land.mesh.add_link(patchwork::end_at(entrance), patchwork::end_at(exit), {.cost = 1, .both_ways = false}));
        test::at(land.steps, entrance).push_back({exit, 1});
        for (const auto& [from, to] : {std::pair{0, exit}, std::pair{exit, 0}}) {
            const double best = test::at(test::distances(land.steps, {from}), to);
            const auto line = ls::find_path(land.mesh, patchwork::end_at(from), patchwork::end_at(to));
            REQUIRE(static_cast<bool>(line) == (best != test::no_way));
            if (line) REQUIRE(line.cost() == Approx(best).epsilon(0.2));
        }
    }
}

TEST_CASE("a long priced search gives one line in any slices, and a legal one if the mesh is edited between them") {
    for (int seed = 0; seed < seeds; ++seed) {
        patchwork land{seed};
        const ls::point goal = patchwork::end_at(patchwork::last);
        ls::pathfinder finder{land.mesh};
        const auto whole = finder.find({0, 0}, goal);
        if (!whole) continue;
        const std::size_t work = finder.stats().work;
        CAPTURE(seed, work);
        REQUIRE(work > 1000);
        REQUIRE(finder.find({0, 0}, goal, {.max_cost = whole.cost()}));

        ls::mesh_path line;
        finder.start({0, 0}, goal);
        while (finder.advance(7) == ls::status::in_progress) {
        }
        finder.take(line);
        REQUIRE((line == whole && finder.stats().work == work));

        const test::ring crate = test::box(12, 12, 17, 17);
        land.patches.push_back({crate, {}, 0, test::no_way});
        const test::ground_model ground{land.patches};
        for (const std::size_t head_start : {work / 8, work / 2, work - 50}) {
            finder.start({0, 0}, goal);
            REQUIRE(finder.advance(head_start) == ls::status::in_progress);
            const auto placed = land.mesh.add_obstacle(test::points_of(crate));
            REQUIRE(finder.advance(ls::unlimited) == ls::status::found);
            finder.take(line);
            test::require_legal(ground, line, 0);
            REQUIRE(!land.mesh.remove_obstacle(placed));
        }
    }
}

TEST_CASE("rivers with long straight banks are crossed straight") {
    for (const double price : {3.0, 10.0}) {
        // Three rivers, each 8 wide, have their bridges at the top. No post stands in a row that is a multiple of 8.
        const auto mesh = ls::navmesh::from_grid(ls::grid::from_function(120, 256, [&](ls::cell at) {
            if (at.x / 8 % 4 == 3) return at.y > 2 ? price : 1.0;
            return at.y % 8 == 4 && (at.x * 7 + at.y * 3) % 23 == 0 ? ls::wall : 1.0;
        }));
        ls::pathfinder finder{mesh};
        for (int y = 0; y < 256; y += 8) {
            CAPTURE(price, y);
            const auto line = finder.find({2, 1.0 * y}, {110, 1.0 * y});
            REQUIRE(line);
            REQUIRE(line.cost() < 1.001 * (84 + 24 * price));
        }
    }
}
