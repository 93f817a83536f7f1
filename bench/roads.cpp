// Queries with no heuristic on a road network.
#include "graph_peers.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/io/dimacs.hpp>

#include <cstdint>
#include <fstream>
#include <random>

namespace bench {
namespace {

struct trip {
    int start = 0;
    int goal = 0;
    double length = unknown;
};

struct network {
    ls::adjacency_graph<std::int64_t> roads;
    std::vector<trip> trips;
};

network read_delaware() {
    const auto roads = ls::io::read_dimacs(data_folder() / "roads/DE.gr");
    require(static_cast<bool>(roads), "DE.gr cannot be read");
    network read{*roads, {}};
    std::ifstream rows{data_folder() / "roads/queries.tsv"};
    rows.ignore(1000, '\n');
    for (trip row; rows >> row.start >> row.goal >> row.length;) read.trips.push_back(row);
    return read;
}

/// A square mesh of streets with random lengths and gaps.
network generate_streets() {
    constexpr int side = 220;
    std::mt19937 random{1};
    std::vector<ls::edge<std::int64_t>> edges;
    for (int from = 0; from < side * (side - 1); ++from) {
        for (const int to : {from + 1, from + side}) {
            const auto length = static_cast<std::int64_t>(random() % 1500);
            if (length < 1000) edges.insert(edges.end(), {{from, to, length}, {to, from, length}});
        }
    }
    network made{{side * side, edges}, std::vector<trip>(256)};
    for (trip& each : made.trips) {
        each.start = static_cast<int>(random() % made.roads.node_count());
        each.goal = static_cast<int>(random() % made.roads.node_count());
    }
    return made;
}

std::vector<std::string> roads_rows() {
    return {std::filesystem::exists(data_folder() / "roads") ? "DE" : "generated-streets"};
}

template <class Graph>
timing time_dijkstra(const Graph& roads, stopwatch<trip>& time) {
    graph_peers peers{roads};
    return peers.best(time, [&](auto& peer, const trip& t) {
        return static_cast<double>(peer.dijkstra(t.start, peers.graph.is(t.goal)));
    });
}

std::vector<double> measure_roads(const std::string& name) {
    const network on = name == "DE" ? read_delaware() : generate_streets();
    stopwatch time{on.trips, {.sample = large_sample, .exact = true}};
    const timing peer = time_dijkstra(on.roads, time);
    ls::path_for<decltype(on.roads)> path;
    ls::dijkstra search{on.roads};
    ls::pathfinder finder{on.roads};
    ls::baked<ls::adjacency_graph<std::int64_t>> baked;
    const double baking = time_once([&] { baked = ls::bake(on.roads); });
    ls::pathfinder fast{baked};
    return {peer.mean(),
            peer / time(finding(search, path)),
            peer / time(finding_once(on.roads)),
            peer / time(finding(finder, path)),
            peer / time(finding(fast, path)),
            baking / 1e6};
}

/// The same edges behind a callable, in a vector for each node as programs tend to keep them.
template <class Cost>
auto as_callable(const network& on) {
    std::vector<std::vector<std::pair<int, Cost>>> arcs(on.roads.node_count());
    for (std::size_t from = 0; from < arcs.size(); ++from) {
        on.roads.neighbors(static_cast<int>(from), [&](int to, std::int64_t length) {
            arcs[from].emplace_back(to, static_cast<Cost>(length));
        });
    }
    return [arcs = std::move(arcs)](int from, auto visit) {
        for (const auto& [to, length] : arcs[static_cast<std::size_t>(from)]) visit(to, length);
    };
}

template <class Graph>
std::vector<double> each_interface(const Graph& roads, stopwatch<trip>& time, const timing& peer) {
    ls::path_for<Graph> path;
    ls::pathfinder finder{roads};
    ls::astar search{roads};
    const auto sliced = [&](const trip& t) {
        find_sliced(finder, path, t.start, t.goal);
        return length_of(path);
    };
    return {peer.mean(), peer / time(finding_once(roads)), peer / time(finding(finder, path)), peer / time(sliced),
            peer / time(finding(search, path))};
}

std::vector<double> kinds_of_graph(const std::string& row) {
    const network on = roads_rows().front() == "DE" ? read_delaware() : generate_streets();
    stopwatch time{on.trips, {.exact = true}};
    const std::size_t count = on.roads.node_count();
    if (row == "edge list") return each_interface(on.roads, time, time_dijkstra(on.roads, time));
    if (row == "callable") {
        return each_interface(ls::make_graph<int, std::int64_t>(count, as_callable<std::int64_t>(on)), time,
                              time_dijkstra(on.roads, time));
    }
    if (row == "callable, hashed") {
        const timing hashed = graph_peers{on.roads}.best(
            time, [](auto& peer, const trip& t) { return static_cast<double>(peer.hashed_dijkstra(t.start, t.goal)); });
        return each_interface(ls::make_graph<int, std::int64_t>(as_callable<std::int64_t>(on)), time, hashed);
    }
    const auto real = ls::make_graph<int, double>(count, as_callable<double>(on));
    return each_interface(real, time, time_dijkstra(real, time));
}

const bool roads_added = add({"graphs",
                              "the roads as each kind of graph, in times the best peer's Dijkstra",
                              {{"best peer us", summary::none},
                               over_peer("find_path"),
                               over_peer("pathfinder"),
                               over_peer("sliced"),
                               over_peer("astar")},
                              rows({"edge list", "callable", "callable, double", "callable, hashed"}),
                              kinds_of_graph}) &&
                         add({"roads",
                              "no heuristic, with the path, in times the best peer's Dijkstra",
                              {{"best peer us", summary::none},
                               {"dijkstra"},
                               {"find_path"},
                               {"pathfinder", summary::geomean, "2"},
                               {"baked", summary::geomean, "180"},
                               {"baking s", summary::largest, "2"}},
                              roads_rows,
                              measure_roads});

}  // namespace
}  // namespace bench
