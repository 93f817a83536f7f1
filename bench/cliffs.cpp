// Maps on which the default call could be slower than plain A*, and a baked map slower than its source.
#include "stopwatch.hpp"
#include "table.hpp"

#include <lodestar/generate/maps.hpp>

#include <random>
#include <sstream>

namespace bench {
namespace {

/// A row's name is a kind of map, its side, and perhaps `4-way`, `cut` or `king`.
struct cliff_name {
    explicit cliff_name(const std::string& row) {
        std::string word;
        std::istringstream{row} >> kind >> side >> word;
        if (word == "4-way") rules = ls::moves::four;
        if (word == "cut") rules = ls::moves::cut_corners;
        if (word == "king") rules = ls::moves::king;
    }

    std::string kind;
    int side = 0;
    ls::moves rules;
};

/// Adds pairs that connect, at most `reach` apart along each axis.
void add_connected_queries(level& on, std::size_t count, int reach) {
    std::mt19937 random{2};
    const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
    ls::pathfinder finder{on.map};
    while (on.queries.size() < count) {
        const ls::cell start{below(on.map.width()), below(on.map.height())};
        const ls::cell goal = start + ls::cell{below(2 * reach + 1) - reach, below(2 * reach + 1) - reach};
        if (const auto path = finder.find(start, goal)) on.queries.push_back({start, goal, path.cost()});
    }
}

level cliff_level(const cliff_name& name) {
    const int side = name.side;
    const std::string& kind = name.kind;
    level on{ls::grid{side, side, name.rules}, {}};
    std::mt19937 random{1};
    const auto inner = [&] { return 3 + static_cast<int>(random() % static_cast<unsigned>(side - 6)); };
    const auto scatter = [&](int walls) {
        while (walls-- > 0) on.map.set_blocked({inner(), inner()}, true);
    };
    if (kind == "poles" || kind == "noise") {
        scatter(side * side / (kind == "poles" ? 200 : 9));
        add_connected_queries(on, 256, side);
        return on;
    }
    scatter(64);
    const ls::cell goal{side - 1, side - 1};
    // One query warms up, and each pass has another. On the largest maps, where A* takes seconds, there is one pass.
    for (int i = 0; i < (side > 2048 ? 2 : 4); ++i) on.queries.push_back({{0, side - 1 - 16 * i}, goal});
    if (kind == "sealed" || kind == "shut-in") {
        const int room = kind == "sealed" ? 1 : side / 16;
        for (int i = 0; i <= room; ++i) {
            on.map.set_blocked(goal - ls::cell{room, i}, true);
            on.map.set_blocked(goal - ls::cell{i, room}, true);
        }
        for (query& q : on.queries) {
            if (kind == "shut-in") std::swap(q.start, q.goal);
        }
        return on;
    }
    for (int y = 8; y < side; ++y) {
        on.map.set_blocked({kind == "diagonal" ? side - y : side / 2, y}, true);
        if (kind == "diagonal") on.map.set_blocked({side - y + 1, y}, true);
    }
    const std::size_t seams = kind == "seams-under" ? on.map.open_count() / 24 - 9 : on.map.open_count() / 24 + 9;
    while (kind.starts_with("seams") && on.map.tables().seam_count() < seams) on.map.set_cost({inner(), inner()}, 3);
    return on;
}

std::vector<double> cliff_ratios(const std::string& row) {
    const level on = cliff_level(cliff_name{row});
    ls::astar plain{on.map};
    ls::pathfinder finder{on.map};
    ls::grid_path path;
    ls::grid_path kept_path;
    // What one failure teaches a pathfinder must not speed up the next pass.
    const auto forget = [&] {
        if (!kept_path) finder = ls::pathfinder{on.map};
    };
    stopwatch time{on.queries, {.exact = true, .before_pass = forget}};
    const auto astar_once = [&](const query& q) { return length_of(ls::astar{on.map}.find(q.start, q.goal)); };
    const auto times = time.in_turn(finding(plain, path), finding(finder, kept_path), finding_once(on.map), astar_once);
    return {times[0].mean() / 1e3, times[1] / times[0], times[2] / times[0], times[2] / times[3]};
}

std::vector<double> baked_cliff_ratios(const std::string& row) {
    const cliff_name name{row};
    level on{ls::perlin_map(name.side, name.side, {.moves = name.rules}), {}};
    if (name.kind == "expensive-cell") on.map.set_cost(ls::far_apart(on.map).first, 9);
    if (name.kind == "terrain") on.map = with_terrain(on.map);
    if (name.kind == "noise") on.map = ls::random_map(name.side, name.side, {.density = 0.2, .moves = name.rules});
    const auto baked = ls::baked<>::load(ls::bake(on.map).save());
    ls::pathfinder plain{on.map};
    ls::pathfinder fast{baked};
    ls::grid_path path;
    std::vector<double> ratios;
    for (const int reach : {16, name.side}) {
        on.queries.clear();
        add_connected_queries(on, reach == 16 ? 8192 : 512, reach);
        stopwatch time{on.queries, {.sample = large_sample, .exact = true}};
        const auto times =
            time.in_turn(finding(plain, path), finding(fast, path), finding_once(on.map), finding_once(baked));
        ratios.insert(ratios.end(), {times[1] / times[0], times[3] / times[2]});
    }
    return ratios;
}

std::vector<std::string> cliff_rows() {
    std::vector<std::string> names{"wall 8192", "diagonal 8192", "sealed 8192"};
    for (const std::string kind : {"wall 2048", "diagonal 2048", "sealed 2048", "shut-in 2048", "poles 2048",
                                   "noise 512", "seams-under 512", "seams-over 512"}) {
        for (const char* rules : {"", " 4-way", " cut", " king"}) names.push_back(kind + rules);
    }
    return names;
}

const bool cliffs_added =
    add({"cliffs",
         "time over that of ls::astar, on maps that are hard to jump on",
         {{"astar ms", summary::none},
          {"pathfinder", summary::largest, "1.2"},
          {"find_path", summary::largest},
          {"find_path over a new astar", summary::largest, "1.2"}},
         cliff_rows,
         cliff_ratios}) &&
    add({"baked-cliffs",
         "time on a saved and loaded baked map over that on its source",
         {{"near", summary::largest, "1"},
          {"near, one-shot", summary::largest, "1"},
          {"far", summary::largest, "1"},
          {"far, one-shot", summary::largest, "1"}},
         rows({"perlin 512", "expensive-cell 512", "perlin 512 4-way", "perlin 256 cut", "perlin 256 king",
               "terrain 256", "terrain 256 4-way", "noise 256", "noise 256 4-way", "noise 256 king"}),
         baked_cliff_ratios});

}  // namespace
}  // namespace bench
