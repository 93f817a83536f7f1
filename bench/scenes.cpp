#include "scenes.hpp"

#include "table.hpp"

#include <lodestar/io/ros_map.hpp>

#include <map>
#include <random>

namespace bench {
namespace {

const std::map<std::string, std::string>& ros_files() {
    static const std::map<std::string, std::string> files{
        {"depot", "navigation2/nav2_bringup/maps/depot.yaml"},
        {"sandbox", "navigation2/nav2_bringup/maps/tb3_sandbox.yaml"},
        {"warehouse", "aws-small-warehouse/maps/005/map.yaml"},
        {"basement", "f1tenth_simulator/maps/stata_basement.yaml"},
        {"100by100", "navigation2/tools/planner_benchmarking/100by100_20.yaml"}};
    return files;
}

/// `board-16`, `poles-64`, `field-64`, `caves-4096`: many scattered walls, a few, none, or smooth noise.
ls::grid generate(const std::string& kind, int side) {
    return ls::grid::from_function(side, side, [&](ls::cell at) {
        if (kind == "board") return noise(at, 1) > 0.2;
        if (kind == "poles") return noise(at, 1) > 0.004;
        return kind == "field" || noise(at, 40) + 0.3 * noise(at, 9) < 0.85;
    });
}

ls::grid load_map(const std::string& name) {
    if (const auto file = ros_files().find(name); file != ros_files().end()) {
        const auto map = ls::io::read_ros_map(data_folder() / "ros" / file->second);
        require(static_cast<bool>(map), "the ROS map cannot be read");
        return ls::grid::from_view(ls::occupancy_view{*map});
    }
    const std::string kind = name.substr(0, 5);
    if (kind == "board" || kind == "poles" || kind == "field" || kind == "caves")
        return generate(kind, std::stoi(name.substr(6)));
    return load_level(name).map;
}

ls::cell open_cell(const ls::grid& map, std::mt19937& random) {
    for (;;) {
        const ls::cell at = map.node_at(static_cast<ls::node_id>(random() % map.node_count()));
        if (map.is_open(at)) return at;
    }
}

/// As many as a fixed amount of work finds: tens of thousands of quick queries, or a hundred or so slow ones.
template <class Pick>
std::vector<query> connected_queries(const ls::grid& map, double longest, Pick pick_goal) {
    std::mt19937 random{7};
    ls::pathfinder finder{map};
    std::vector<query> queries;
    for (std::size_t work = 0; queries.size() < 128 || (queries.size() < 32'768 && work < 4'000'000);) {
        const ls::cell start = open_cell(map, random);
        const ls::cell goal = pick_goal(start, random);
        if (const auto path = finder.find(start, goal, {.max_cost = longest}))
            queries.push_back({start, goal, path.cost()});
        work += finder.stats().work;
    }
    return queries;
}

}  // namespace

ls::grid with_moves(const ls::grid& map, ls::moves rules) {
    return ls::grid::from_function(
        map.width(), map.height(), [&](ls::cell at) { return map.is_open(at); }, rules);
}

std::vector<query> short_queries(const ls::grid& map) {
    return connected_queries(map, 30 * ls::detail::ticks_to_steps(map.cells().costliest()),
                             [](ls::cell start, std::mt19937& random) {
                                 const ls::cell along = ls::detail::directions[random() % 4 * 2];
                                 const int aside = static_cast<int>(random() % 21) - 10;
                                 return start + along * 20 + ls::cell{along.y, along.x} * aside;
                             });
}

std::vector<std::string> scene_names() {
    std::vector<std::string> names{"board-16",
                                   "board-16 4-way",
                                   "board-16 king",
                                   "board-16 terrain",
                                   "board-16 cold",
                                   "field-16",
                                   "field-64",
                                   "field-1024",
                                   "field-1024 4-way",
                                   "poles-1024",
                                   "field-256 expensive",
                                   "field-256 cheap",
                                   "field-256 swamps",
                                   "caves-256 cold",
                                   "caves-256 terrain",
                                   "caves-64 short",
                                   "caves-4096",
                                   "caves-4096 short",
                                   "caves-4096 terrain short",
                                   "field-4096 short",
                                   "caves-4096 short cold"};
    for (const std::string& name : unseen_names()) names.push_back(name);
    if (unseen_names().empty()) return names;
    for (const char* name : {"ost003d", "random512-35-0"}) {
        for (const char* change : {" 4-way", " cut", " king", " expensive", " swamps", " terrain", " terrain 4-way"})
            names.push_back(name + std::string{change});
    }
    for (const auto& [name, file] : ros_files()) names.push_back(name);
    return names;
}

level load_scene(const std::string& name) {
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    ls::grid map = load_map(name.substr(0, name.find(' ')));
    if (has(" 4-way")) map = with_moves(map, ls::moves::four);
    if (has(" cut")) map = with_moves(map, ls::moves::cut_corners);
    if (has(" king")) map = with_moves(map, ls::moves::king);
    if (has(" terrain")) map = with_terrain(map);
    std::mt19937 random{8};
    if (has(" expensive")) map.set_cost(open_cell(map, random), 5);
    if (has(" cheap")) map.set_cost(open_cell(map, random), 0.5);
    for (ls::node_id i = 0; has(" swamps") && i < map.node_count(); ++i) {
        if (noise(map.node_at(i) + ls::cell{999, 0}, 24) > 0.7) map.set_cost(map.node_at(i), 3);
    }
    const auto anywhere = [&](ls::cell, std::mt19937& dice) { return open_cell(map, dice); };
    level scene{map, has(" short") ? short_queries(map) : connected_queries(map, 1e9, anywhere)};
    // Filling the caches takes far longer than a query.
    if (has(" cold")) scene.queries.resize(48);
    return scene;
}

}  // namespace bench
