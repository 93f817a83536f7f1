// Maps on which the default call could be slower than plain A*, and a baked map slower than its source.
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/generate/maps.hpp>

#include <algorithm>
#include <array>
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
        add_connected_queries(on, 20, side);
        return on;
    }
    scatter(64);
    const ls::cell goal{side - 1, side - 1};
    on.queries = {{{0, side - 1}, goal}};
    if (kind == "sealed" || kind == "shut-in") {
        const int room = kind == "sealed" ? 1 : side / 16;
        for (int i = 0; i <= room; ++i) {
            on.map.set_blocked(goal - ls::cell{room, i}, true);
            on.map.set_blocked(goal - ls::cell{i, room}, true);
        }
        if (kind == "shut-in") std::swap(on.queries[0].start, on.queries[0].goal);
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

/// The best of three passes of each job, taken in turn so that all meet the same noise.
template <class... Jobs>
std::array<double, sizeof...(Jobs)> time_in_turn(Jobs... jobs) {
    std::array<double, sizeof...(Jobs)> best{jobs()...};
    for (int pass = 1; pass < 3; ++pass) {
        std::size_t place = 0;
        ((best[place] = (std::min)(best[place], jobs()), ++place), ...);
    }
    return best;
}

/// A job that gives the mean microseconds of `cost(query)`, and checks its answers.
template <class Cost>
auto checked_pass(const level& on, Cost cost) {
    return [&on, cost] {
        const auto pass = [&] {
            for (const query& q : on.queries) require(cost(q) == q.length, "cliff");
        };
        return time_once(pass) / static_cast<double>(on.queries.size());
    };
}

std::vector<double> cliff_ratios(const std::string& row) {
    level on = cliff_level(cliff_name{row});
    ls::astar plain{on.map};
    ls::grid_path path;
    const auto by = [&](auto& searcher) {
        return checked_pass(on, [&](const query& q) { return searcher.find(q.start, q.goal, path), path.cost(); });
    };
    for (query& q : on.queries) q.length = plain.find(q.start, q.goal).cost();
    ls::pathfinder finder{on.map};
    const auto kept = [&] {
        // What one failure teaches a pathfinder must not speed up the next pass.
        if (!path) finder = ls::pathfinder{on.map};
        return by(finder)();
    };
    const auto once = checked_pass(on, [&](const query& q) { return ls::find_path(on.map, q.start, q.goal).cost(); });
    const auto astar_once =
        checked_pass(on, [&](const query& q) { return ls::astar{on.map}.find(q.start, q.goal).cost(); });
    const auto times = time_in_turn(by(plain), kept, once, astar_once);
    return {times[0] / 1e3, times[1] / times[0], times[2] / times[0], times[2] / times[3]};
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
        add_connected_queries(on, reach == 16 ? 2000 : 200, reach);
        const auto by = [&](auto& searcher) {
            return checked_pass(on, [&](const query& q) { return searcher.find(q.start, q.goal, path), path.cost(); });
        };
        const auto once = [&](const auto& map) {
            return checked_pass(on, [&](const query& q) { return ls::find_path(map, q.start, q.goal).cost(); });
        };
        const auto times = time_in_turn(by(plain), by(fast), once(on.map), once(baked));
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
