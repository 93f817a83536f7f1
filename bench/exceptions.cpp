// What one small feature of a map costs every query on it, and how baking grows with the map.
#include "stopwatch.hpp"
#include "table.hpp"

#include <lodestar/generate/maps.hpp>

#include <random>
#include <sstream>

namespace bench {
namespace {

constexpr int featured_side = 1024;

class open_cells {
public:
    explicit open_cells(const ls::grid& map) : map_(map) {}

    ls::cell operator()() {
        for (;;) {
            const ls::cell at = map_.node_at(static_cast<ls::node_id>(random_() % map_.node_count()));
            if (map_.is_open(at)) return at;
        }
    }

private:
    const ls::grid& map_;
    std::mt19937 random_{1};
};

/// Times both interfaces with a feature and without. The feature may change the lengths, so they are not compared.
template <class With, class Without>
std::vector<double> feature_ratios(const std::vector<query>& queries, const With& with, const Without& without,
                                   const ls::grid_options& with_options = {},
                                   const ls::grid_options& without_options = {}) {
    ls::pathfinder featured{with};
    ls::pathfinder plain{without};
    ls::grid_path path;
    stopwatch time{queries};
    const auto times =
        time.in_turn([&](const query& q) { featured.find(q.start, q.goal, path, with_options); },
                     [&](const query& q) { plain.find(q.start, q.goal, path, without_options); },
                     [&](const query& q) { path = ls::find_path(with, q.start, q.goal, with_options); },
                     [&](const query& q) { path = ls::find_path(without, q.start, q.goal, without_options); });
    return {times[0] / times[1], times[2] / times[3]};
}

std::vector<double> weighted_callable_ratios(const std::vector<query>& queries, const ls::grid& map, double weight) {
    const auto heuristic = [](ls::cell a, ls::cell b) { return ls::octile{}(a, b); };
    const ls::weighted heavier{heuristic, weight};
    ls::astar featured{map, heavier};
    ls::astar plain{map, heuristic};
    ls::grid_path path;
    stopwatch time{queries};
    const auto times = time.in_turn([&](const query& q) { featured.find(q.start, q.goal, path); },
                                    [&](const query& q) { plain.find(q.start, q.goal, path); },
                                    [&](const query& q) { path = ls::find_path(map, q.start, q.goal, heavier); },
                                    [&](const query& q) { path = ls::find_path(map, q.start, q.goal, heuristic); });
    return {times[0] / times[1], times[2] / times[3]};
}

/// A row's name is a kind of map, a feature, and how many of it there are; for a weight, its tenths.
std::vector<double> exception_ratios(const std::string& row) {
    std::string kind;
    std::string feature;
    int count = 0;
    std::istringstream{row} >> kind >> feature >> count;
    const ls::grid map = kind == "caves" ? ls::perlin_map(featured_side, featured_side)
                                         : ls::random_map(featured_side, featured_side, {.density = 0.2});
    open_cells any_open{map};
    std::vector<query> queries;
    for (ls::pathfinder finder{map}; queries.size() < 128;) {
        const ls::cell start = any_open();
        if (const auto path = finder.find(start, any_open())) queries.push_back({start, path.back(), path.cost()});
    }

    if (feature == "links") {
        ls::linked world{map};
        while (count-- > 0) {
            const ls::cell from = any_open();
            world.add_link(from, any_open(), 1);
        }
        return feature_ratios(queries, world, map);
    }
    if (feature == "weight") return weighted_callable_ratios(queries, with_terrain(map), count / 10.0);
    if (feature == "view") {
        std::vector<double> tiles;
        for (ls::node_id i = 0; i < map.node_count(); ++i) tiles.push_back(map.is_open(map.node_at(i)) ? 1 : ls::wall);
        const auto read = [](double tile) { return tile; };
        return feature_ratios(queries, ls::view(tiles, featured_side, featured_side, read),
                              ls::view(tiles, featured_side, featured_side, read, {.cheapest = 1}));
    }
    ls::grid changed = map;
    if (feature == "cheap-cells") {
        while (count-- > 0) changed.set_cost(any_open(), 0.01);
        return feature_ratios(queries, changed, map);
    }
    if (count == 0) return feature_ratios(queries, map, map, {.prices = {{1, 0.1}}});
    while (count-- > 0) changed.set_kind(any_open(), 1);
    return feature_ratios(queries, changed, changed, {.prices = {{1, 0.1}}}, {.prices = {{1, 1}}});
}

std::vector<std::string> exception_rows() {
    std::vector<std::string> names;
    for (const std::string kind : {"caves ", "noise "}) {
        for (const char* feature :
             {"links 1", "links 17", "links 48", "cheap-cells 1", "cheap-cells 8", "cheap-cells 48", "cheap-kind 0",
              "cheap-kind 32", "view", "weight 11", "weight 15", "weight 30"})
            names.push_back(kind + feature);
    }
    return names;
}

std::vector<double> bake_growth(const std::string& row) {
    const auto seconds = [](int side) {
        const ls::grid map = ls::random_map(side, side, {.density = 0.2});
        return time_once([&] { require(!ls::bake(map).error(), "baking failed"); }) / 1e6;
    };
    const double whole = seconds(std::stoi(row));
    return {whole, whole / seconds(std::stoi(row) / 2) / 4};
}

const bool exceptions_added =
    add({"exceptions",
         "time with a few links, cheap cells or cheap kinds, an unstated cheapest cost or a weight, over that without",
         {{"kept", summary::largest, "3"}, {"find_path", summary::largest, "3"}},
         exception_rows,
         exception_ratios}) &&
    add({"bake-growth",
         "baking a square map with 20% walls",
         {{"seconds", summary::none}, {"time a cell, over that at half the side", summary::largest}},
         rows({"512", "1024"}),
         bake_growth});

}  // namespace
}  // namespace bench
