// The largest grid, the longest paths and the dearest ground. Too large for the reference, so each answer is known
// from the shape of the map, and every step is checked.
#include "stress.hpp"

#include <cstdint>
#include <cstdlib>
#include <limits>

namespace stress {
namespace {

constexpr int side = test::sanitized ? 512 : 16384;
constexpr int last_cell = side - 1;

/// Steps by the cost of the cell that they enter, which is whole in these tests.
struct walked {
    std::int64_t straight = 0;
    std::int64_t slanted = 0;

    bool matches(double cost, ls::moves rules) const {
        const double diagonal = rules.diagonal_cost == ls::diagonal_cost::one ? 1 : 3363.0 / 2378;
        const double sum = static_cast<double>(straight) + static_cast<double>(slanted) * diagonal;
        return slanted == 0 ? cost == sum : std::abs(cost - sum) <= 1e-14 * sum;
    }
};

bool is_legal(const ls::grid& map, ls::cell from, ls::cell to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    if (!map.is_open(to) || std::max(across, down) != 1) return false;
    if (across + down == 1 || map.moves().diagonals == ls::diagonals::always) return true;
    const int open_sides = map.is_open({from.x, to.y}) + map.is_open({to.x, from.y});
    if (map.moves().diagonals == ls::diagonals::one_side_open) return open_sides > 0;
    return map.moves().diagonals == ls::diagonals::both_sides_open && open_sides == 2;
}

void require_path(const ls::grid& map, const ls::grid_path& path, ls::cell from, ls::cell to, walked shortest) {
    CAPTURE(from.x, from.y, to.x, to.y, ls::to_string(path.status()), path.cost(), shortest.straight, shortest.slanted);
    REQUIRE((path && path.front() == from && path.back() == to && shortest.matches(path.cost(), map.moves())));
    walked sum;
    std::size_t legal_steps = 0;
    for (const ls::cell c : path) {
        if (!is_legal(map, from, c)) continue;
        (c.x != from.x && c.y != from.y ? sum.slanted : sum.straight) += static_cast<std::int64_t>(map.cost(c));
        ++legal_steps;
        from = c;
    }
    REQUIRE((legal_steps + 1 == path.size() && sum.matches(path.cost(), map.moves())));
}

walked across_open_ground(ls::cell from, ls::cell to, ls::moves rules) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    if (rules.diagonals == ls::diagonals::never) return {across + down, 0};
    return {std::abs(across - down), std::min(across, down)};
}

/// Kept, one-shot and in slices.
void require_found(ls::pathfinder<ls::grid>& finder, ls::cell from, ls::cell to, walked shortest) {
    ls::grid_path path = finder.find(from, to);
    require_path(finder.map(), path, from, to, shortest);
    require_path(finder.map(), ls::find_path(finder.map(), from, to), from, to, shortest);
    finder.start(from, to);
    while (finder.advance(1000) == ls::status::in_progress) continue;
    finder.take(path);
    require_path(finder.map(), path, from, to, shortest);
}

void cross_open_ground(ls::pathfinder<ls::grid>& finder, dice& roll) {
    const auto cross = [&](ls::cell from, ls::cell to) {
        require_found(finder, from, to, across_open_ground(from, to, finder.map().moves()));
    };
    cross({0, 0}, {last_cell, last_cell});
    cross({last_cell, 0}, {0, last_cell});
    cross({last_cell, last_cell}, {0, last_cell});
    for (int i = 0; i < 200; ++i) {
        const ls::cell from{roll.below(side - 40), roll.below(side - 40)};
        cross(from,
              i < 3 ? ls::cell{roll.below(side), roll.below(side)} : from + ls::cell{roll.below(40), roll.below(40)});
    }
}

TEST_CASE("the largest grid answers long and short queries between edits") {
    dice roll{first_seed()};
    for (const ls::moves rules : {ls::moves::eight, ls::moves::four, ls::moves::cut_corners, ls::moves::king}) {
        CAPTURE(rules.diagonals);
        ls::grid map{side, side, rules};
        REQUIRE(!map.error());
        ls::pathfinder finder{map};
        cross_open_ground(finder, roll);

        // A wall makes a corridor of the last row, with dear ground in it and then a block.
        for (int x = 0; x < side; ++x) map.set_blocked({x, last_cell - 1});
        require_found(finder, {0, last_cell}, {last_cell, last_cell}, {last_cell, 0});
        REQUIRE(finder.find({last_cell, last_cell}, {0, 0}).status() == ls::status::unreachable);
        map.set_cost({last_cell - 5, last_cell}, ls::max_terrain_cost);
        require_found(finder, {0, last_cell}, {last_cell, last_cell}, {last_cell + 9999, 0});
        map.set_blocked({last_cell - 9, last_cell});
        REQUIRE(finder.find({0, last_cell}, {last_cell, last_cell}).status() == ls::status::unreachable);
        map.set_blocked({last_cell - 9, last_cell}, false);
        for (int x = 0; x < side; ++x) map.set_blocked({x, last_cell - 1}, false);
        require_found(finder, {0, 0}, {last_cell, last_cell},
                      across_open_ground({0, 0}, {last_cell, last_cell}, rules));
    }
    REQUIRE(ls::grid(16384, 16385).error() == ls::errc::too_large);
}

/// One corridor that runs along every other row, turning at alternate ends.
struct serpent {
    int width;
    int rows;  // of corridor

    ls::cell end() const { return {rows % 2 == 1 ? width - 1 : 0, 2 * rows - 2}; }
    std::int64_t steps() const { return std::int64_t{rows} * (width + 1) - 2; }

    ls::grid build(double cost) const {
        return ls::grid::from_function(width, 2 * rows - 1, [&](ls::cell c) {
            return c.y % 2 == 0 || c.x == (c.y % 4 == 1 ? width - 1 : 0) ? cost : ls::wall;
        });
    }
};

TEST_CASE("a path of ten million steps") {
    const serpent shape = test::sanitized ? serpent{300, 100} : serpent{4000, 2500};
    const ls::grid map = shape.build(1);
    const auto require_whole = [&](const ls::grid_path& path) {
        require_path(map, path, {0, 0}, shape.end(), {shape.steps(), 0});
    };
    ls::pathfinder finder{map};
    require_found(finder, {0, 0}, shape.end(), {shape.steps(), 0});
    require_whole(ls::astar{map}.find({0, 0}, shape.end()));
    require_whole(ls::bfs{map}.find({0, 0}, shape.end()));
    require_whole(ls::flow_field{map, shape.end()}.path_from({0, 0}));

    const auto baked = ls::baked<ls::grid>::load(ls::bake(map).save());
    require_whole(ls::find_path(baked, {0, 0}, shape.end()));

    const ls::grid_path path = finder.find({0, 0}, shape.end());
    const ls::polyline line = ls::smooth(map, path);
    REQUIRE((line && line.cost() <= path.cost() && line.cost() >= (shape.width - 3.0) * shape.rows));
    std::printf("a path of %zu cells\n", path.size());
}

TEST_CASE("the dearest ground over the longest path costs exactly its sum") {
    const serpent shape{side, side / 2};
    ls::grid map = shape.build(ls::max_terrain_cost);
    const std::int64_t total = shape.steps() * 10'000;
    require_path(map, ls::find_path(map, {0, 0}, shape.end()), {0, 0}, shape.end(), {total, 0});
    // Plain A* keeps its costs in the fewest bits.
    map.set_cost({5, 0}, 1);
    require_path(map, ls::astar{map}.find({0, 0}, shape.end()), {0, 0}, shape.end(), {total - 9999, 0});
    std::printf("a path of %lld steps at the dearest cost\n", static_cast<long long>(shape.steps()));
}

TEST_CASE("a chain of ten million nodes costs its sum, or says that it overflows") {
    constexpr int steps = test::sanitized ? 20'000 : 10'000'000;
    const auto chain = [](auto cost) {
        return ls::make_graph<int, decltype(cost)>(steps + 1, [cost](int node, auto visit) {
            if (node < steps) visit(node + 1, cost);
        });
    };
    const auto require_limit = [&]<class Cost>(Cost largest) {
        const auto fitting = chain(static_cast<Cost>(largest / steps));
        const auto path = ls::find_path(fitting, 0, steps);
        REQUIRE((path.cost() == largest / steps * steps && path.size() == steps + 1));
        int expected = 0;
        REQUIRE(std::ranges::all_of(path, [&](int node) { return node == expected++; }));
        const auto overflowing = chain(static_cast<Cost>(largest / steps + 1));
        REQUIRE(ls::find_path(overflowing, 0, steps).status() == ls::status::cost_overflow);
    };
    require_limit(std::numeric_limits<std::int32_t>::max());
    require_limit(std::numeric_limits<std::int64_t>::max());
}

}  // namespace
}  // namespace stress
