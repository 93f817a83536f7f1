#include "suite.hpp"

#include "table.hpp"
#include "yardstick.hpp"

#include <lodestar/io/movingai.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <random>

namespace bench {
namespace {

constexpr std::size_t query_count = 200;

bool has_data() { return std::filesystem::exists(data_folder() / "movingai"); }

level generate_level(const std::string& name, std::size_t count) {
    const auto is_open = [&](ls::cell at) {
        if (name == "generated-caves") return noise(at, 24) + 0.3 * noise(at, 7) < 0.8;
        if (name == "generated-rooms") return (at.x % 16 != 0 && at.y % 16 != 0) || noise(at, 1) < 0.15;
        return noise(at, 1) > 0.2;
    };
    level made{ls::grid::from_function(512, 512, is_open), {}};
    std::mt19937 random{1};
    ls::astar search{made.map};
    while (made.queries.size() < count) {
        const ls::cell start{random() % 512, random() % 512};
        const ls::cell goal{random() % 512, random() % 512};
        if (const auto path = search.find(start, goal)) made.queries.push_back({start, goal, path.cost()});
    }
    return made;
}

level read_level(const std::string& name, std::optional<std::size_t> sample) {
    auto folder = data_folder() / "movingai";
    if (!std::filesystem::exists(folder / (name + ".map"))) folder /= "unseen";
    const auto map = ls::io::read_movingai_map(folder / (name + ".map"));
    const auto rows = ls::io::read_movingai_scenario(folder / (name + ".map.scen"));
    require(map && rows, "the map or its scenario cannot be read");
    level loaded{map->land, {}};
    const std::size_t count = sample.value_or(rows->size());
    for (std::size_t i = 0; i < count; ++i) {
        const auto& row = (*rows)[i * rows->size() / count];
        loaded.queries.push_back({row.start, row.goal, row.length});
    }
    std::shuffle(loaded.queries.begin(), loaded.queries.end(), std::mt19937{1});
    return loaded;
}

}  // namespace

double noise(ls::cell at, int period) {
    const auto corner = [](int x, int y) {
        auto hash = static_cast<std::uint64_t>(x * 65537 + y + 1) * 0x9E3779B97F4A7C15;
        hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9;
        return static_cast<double>(hash >> 40) / (1 << 24);
    };
    const auto ease = [&](int along) {
        const double t = static_cast<double>(along % period) / period;
        return t * t * (3 - 2 * t);
    };
    const int x = at.x / period;
    const int y = at.y / period;
    return std::lerp(std::lerp(corner(x, y), corner(x + 1, y), ease(at.x)),
                     std::lerp(corner(x, y + 1), corner(x + 1, y + 1), ease(at.x)), ease(at.y));
}

std::filesystem::path data_folder() {
    const char* const given = std::getenv("LODESTAR_DATA");
    return given != nullptr ? given : LODESTAR_DEFAULT_DATA;
}

std::vector<std::string> suite_names() {
    if (!has_data()) return {"generated-caves", "generated-rooms", "generated-random"};
    return {"brc202d",  "den520d",     "ht_mansion_n", "AcrosstheCape", "TheFrozenSea",
            "AR0011SR", "maze512-4-0", "16room_000",   "random512-20-0"};
}

std::vector<std::string> unseen_names() {
    if (!has_data()) return {};
    return {"8room_000", "AR0602SR", "Aftershock",     "lak303d",       "maze512-16-0",
            "orz100d",   "ost003d",  "random512-35-0", "w_woundedcoast"};
}

level load_level(const std::string& name) {
    return name.starts_with("generated") ? generate_level(name, query_count) : read_level(name, query_count);
}

level load_scenario(const std::string& name) {
    return name.starts_with("generated") ? generate_level(name, 4 * query_count) : read_level(name, std::nullopt);
}

std::vector<query> without_lengths(std::vector<query> queries) {
    for (query& q : queries) q.length = unknown;
    return queries;
}

std::vector<std::uint8_t> open_cells(const ls::grid& map) {
    std::vector<std::uint8_t> open(map.node_count());
    for (ls::node_id i = 0; i < map.node_count(); ++i) open[i] = map.is_open(map.node_at(i));
    return open;
}

std::vector<double> cell_costs(const ls::grid& map, double wall) {
    std::vector<double> costs(map.node_count());
    for (ls::node_id i = 0; i < map.node_count(); ++i)
        costs[i] = map.is_open(map.node_at(i)) ? map.cost(map.node_at(i)) : wall;
    return costs;
}

ls::grid with_terrain(const ls::grid& walls) {
    return ls::grid::from_function(
        walls.width(), walls.height(),
        [&](ls::cell at) { return walls.is_open(at) ? 1 + 8 * noise(at, 32) : ls::wall; }, walls.moves());
}

double time_yardstick(const level& on) {
    yardstick::AStar search{open_cells(on.map), on.map.width(), on.map.height()};
    std::vector<int> path;
    return time_each(on.queries, [&](const query& q) {
        require(same_length(search.find(q.start.x, q.start.y, q.goal.x, q.goal.y, path), q.length), "yardstick");
    });
}

}  // namespace bench
