#include "support/line_checker.hpp"
#include "support/worlds.hpp"

namespace {

/// Dijkstra over every pair of points just off the walls' corners.
double shortest_by_visibility(const test::twin_grid& twin, ls::point from, ls::point to) {
    std::vector<ls::point> points{from, to};
    for (int i = 0; i < twin.model.width * twin.model.height; ++i) {
        const ls::cell c = twin.node(i);
        const auto is_open = [&](int x, int y) { return twin.model.cost(c.x + x, c.y + y) != 0; };
        for (const ls::cell d : {ls::cell{1, 1}, ls::cell{1, -1}, ls::cell{-1, 1}, ls::cell{-1, -1}}) {
            if (is_open(0, 0) && is_open(d.x, 0) && is_open(0, d.y) && !is_open(d.x, d.y))
                points.push_back({c.x + 0.49999 * d.x, c.y + 0.49999 * d.y});
        }
    }
    test::network arcs(points.size());
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < points.size(); ++b) {
            if (ls::line_of_sight(twin.map, points[a], points[b], 1e-6))
                arcs[a].push_back(
                    {static_cast<int>(b), std::hypot(points[a].x - points[b].x, points[a].y - points[b].y)});
        }
    }
    return test::distances(arcs, {0})[1];
}

}  // namespace

TEST_CASE("on plain ground the any-angle line is the shortest there is") {
    int improved = 0;
    for (int seed = 0; seed < (test::sanitized ? 150 : 1500); ++seed) {
        CAPTURE(seed);
        test::dice roll{seed};
        const int wide = seed % 25 == 0 ? 140 : 22;
        const test::twin_grid twin{roll, 2 + roll.below(wide), 2 + roll.below(440 / wide), test::nth_moves(seed % 3),
                                   false};
        const auto anywhere = [&] {
            const ls::point off{roll.below(99) / 100.0 - 0.49, roll.below(99) / 100.0 - 0.49};
            return ls::centre_of(twin.any_cell(roll)) + off * (seed % 4 != 0);
        };
        const ls::point from = anywhere();
        const ls::point to = anywhere();
        const auto line = ls::find_any_angle_path(twin.map, from, to);
        REQUIRE(line.status() == ls::find_path(twin.map, ls::cell_at(from), ls::cell_at(to)).status());
        if (!line) continue;
        REQUIRE(!test::inspect(twin.model, line).in_wall);
        // The line keeps 1/1024 of a cell from each corner.
        REQUIRE(line.cost() <= shortest_by_visibility(twin, from, to) + 0.003 * static_cast<double>(line.size()));
        const auto is_open = [&](ls::cell c) { return twin.map.is_open(c); };
        const ls::grid_options unit{.can_enter = is_open};
        const ls::grid field{twin.model.width, twin.model.height, twin.map.moves()};
        const auto seen = ls::view(twin.model.width, twin.model.height, is_open, {twin.map.moves()});
        for (const auto& other : {ls::find_any_angle_path(seen, line.front(), line.back()),
                                  ls::find_any_angle_path(field, line.front(), line.back(), {.unit = &unit})})
            REQUIRE(std::abs(other.cost() - line.cost()) <= 0.003 * static_cast<double>(line.size() + other.size()));
        improved += line.cost() < ls::find_smooth_path(twin.map, line.front(), line.back()).cost() - 0.01;
    }
    REQUIRE(improved > (test::sanitized ? 0 : 50));
}

TEST_CASE("the any-angle search works on terrain, views, endless worlds and under a unit's rules") {
    const auto is_open = [](ls::cell c) { return (c.x + 90) % 9 > 2 || (c.y + 70) % 7 > 2; };
    const auto rolling =
        ls::grid::from_function(80, 80, [](ls::cell c) { return 3 + std::sin(c.x / 9.0) + c.y / 20.0; });
    const ls::grid_options unit{.can_enter = is_open};
    const auto saved_on = [](const auto& world, const ls::smooth_options& options) {
        double saved = 0;
        for (int y = 40; y < 80; y += 7) {
            saved += ls::find_smooth_path(world, {4, 4}, {77, y + 0.0}, options).cost() -
                     ls::find_any_angle_path(world, {4, 4}, {77, y + 0.0}, options).cost();
        }
        return saved;
    };
    REQUIRE(saved_on(rolling, {}) > 0.2);
    REQUIRE(saved_on(ls::view(80, 80, is_open), {}) > 0.2);
    REQUIRE(saved_on(ls::endless_grid(is_open), {}) > 0.2);
    REQUIRE(saved_on(ls::grid{80, 80}, {.unit = &unit}) > 0.2);
}
