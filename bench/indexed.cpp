// A map index, the request queue and lines for bodies through every interface, on scenes that they were not tuned to.
#include "interfaces.hpp"
#include "peer_times.hpp"
#include "scenes.hpp"

namespace bench {
namespace {

/// The largest has ten times the cells of the usual 1,024 x 1,024.
std::vector<std::string> indexed_scene_names() {
    std::vector<std::string> names{
        "board-16 terrain", "caves-64 terrain short",   "field-256 swamps",   "caves-256 terrain",
        "poles-1024",       "caves-1024 terrain 4-way", "caves-3238 terrain", "caves-3238 terrain short"};
    if (!unseen_names().empty()) names.insert(names.end(), {"ost003d terrain", "random512-35-0 terrain", "depot"});
    return names;
}

/// A row that ends in `nearly` asks for nearly the shortest path. The peers have only the shortest.
std::vector<double> measure_indexed(const std::string& row) {
    static std::string scene;
    static level on;
    static timing peer;
    const bool shortest = !row.ends_with(" nearly");
    if (const std::string wanted = shortest ? row : row.substr(0, row.rfind(' ')); scene != wanted) {
        on = load_scene(scene = wanted);
        stopwatch time{on.queries, {.sample = 4}};
        peer = time_peers(on.map, time).best();
    }
    stopwatch time{on.queries};
    const ls::map_index index{on.map, {.exact = shortest}};
    return time_interfaces(index, time, std::identity{}, {.shortest = shortest}).over(peer);
}

std::vector<std::string> indexed_rows() {
    std::vector<std::string> names;
    for (const std::string& name : indexed_scene_names()) names.insert(names.end(), {name, name + " nearly"});
    return names;
}

/// No peer finds lines, so these are against the best peer's path of cells. Every cell has room for a radius of 0.4.
std::vector<double> measure_lines(const std::string& name) {
    const level on = load_scene(name);
    stopwatch time{on.queries, {.sample = 4}};
    const timing peer = time_peers(on.map, time).best();
    ls::pathfinder finder{on.map};
    const auto line = [&](auto& by, double radius) {
        return time([&](const query& q) {
            const auto found =
                ls::find_smooth_path(by, ls::centre_of(q.start), ls::centre_of(q.goal), {.radius = radius});
            require(static_cast<bool>(found), "there is no line");
        });
    };
    return {peer.mean(), peer / line(on.map, 0), peer / line(finder, 0), peer / line(on.map, 0.4),
            peer / line(finder, 0.4)};
}

const bool indexed_added = add({"indexed", "a map index through each interface, in times the best peer",
                                interface_columns(), indexed_rows, measure_indexed});

const bool lines_added = add({"lines",
                              "find_smooth_path, in times the best peer's path of cells",
                              {{"best peer us", summary::none},
                               over_peer("one-shot"),
                               over_peer("kept"),
                               over_peer("one-shot body"),
                               over_peer("kept body")},
                              rows({"board-16", "caves-64 short", "caves-256", "caves-256 terrain", "poles-1024",
                                    "caves-3238", "caves-3238 short"}),
                              measure_lines});

}  // namespace
}  // namespace bench
