// Queries with no heuristic on a road network.
#include "boost_peer.hpp"
#include "suite.hpp"
#include "table.hpp"

#include <lodestar/io/dimacs.hpp>

#include <cstdint>
#include <fstream>
#include <random>

namespace bench {
namespace {

struct trip {
    int from = 0;
    int to = 0;
    std::int64_t length = 0;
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
    for (trip row; rows >> row.from >> row.to >> row.length;) read.trips.push_back(row);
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
    network made{{side * side, edges}, std::vector<trip>(200)};
    boost_peer peer{made.roads};
    for (trip& each : made.trips) {
        each.from = static_cast<int>(random() % made.roads.node_count());
        each.to = static_cast<int>(random() % made.roads.node_count());
        each.length = peer.dijkstra(each.from, each.to);
    }
    return made;
}

std::vector<std::string> roads_rows() {
    return {std::filesystem::exists(data_folder() / "roads") ? "DE" : "generated-streets"};
}

std::vector<double> measure_roads(const std::string& name) {
    const network on = name == "DE" ? read_delaware() : generate_streets();
    boost_peer peer{on.roads};
    const double boost =
        time_each(on.trips, [&](const trip& t) { require(peer.dijkstra(t.from, t.to) == t.length, "Boost.Graph"); });
    ls::path_for<decltype(on.roads)> path;
    const auto times_boost = [&](auto find) {
        return boost / time_each(on.trips, [&](const trip& t) {
                   find(t);
                   require((path ? path.cost() : -1) == t.length, "lodestar");
               });
    };
    ls::dijkstra search{on.roads};
    ls::pathfinder finder{on.roads};
    ls::baked<ls::adjacency_graph<std::int64_t>> baked;
    const double baking = time_once([&] { baked = ls::bake(on.roads); });
    ls::pathfinder fast{baked};
    return {boost,
            times_boost([&](const trip& t) { search.find(t.from, t.to, path); }),
            times_boost([&](const trip& t) { path = ls::find_path(on.roads, t.from, t.to); }),
            times_boost([&](const trip& t) { finder.find(t.from, t.to, path); }),
            times_boost([&](const trip& t) { fast.find(t.from, t.to, path); }),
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

template <class Graph, class Peer>
std::vector<double> each_interface(const Graph& roads, const std::vector<trip>& trips, Peer peer) {
    ls::path_for<Graph> path;
    const double boost = time_each(trips, peer);
    const auto times_boost = [&](auto find) {
        return boost / time_each(trips, [&](const trip& t) {
                   find(t);
                   require((path ? static_cast<std::int64_t>(path.cost()) : -1) == t.length, "lodestar");
               });
    };
    ls::pathfinder finder{roads};
    ls::astar search{roads};
    return {boost, times_boost([&](const trip& t) { path = ls::find_path(roads, t.from, t.to); }),
            times_boost([&](const trip& t) { finder.find(t.from, t.to, path); }),
            times_boost([&](const trip& t) { find_sliced(finder, path, t.from, t.to); }),
            times_boost([&](const trip& t) { search.find(t.from, t.to, path); })};
}

std::vector<double> kinds_of_graph(const std::string& row) {
    network on = roads_rows().front() == "DE" ? read_delaware() : generate_streets();
    on.trips.resize(60);
    boost_peer peer{on.roads};
    const auto indexed = [&](const trip& t) { peer.dijkstra(t.from, t.to); };
    const std::size_t count = on.roads.node_count();
    if (row == "edge list") return each_interface(on.roads, on.trips, indexed);
    if (row == "callable")
        return each_interface(ls::make_graph<int, std::int64_t>(count, as_callable<std::int64_t>(on)), on.trips,
                              indexed);
    if (row == "callable, hashed") {
        return each_interface(
            ls::make_graph<int, std::int64_t>(as_callable<std::int64_t>(on)), on.trips,
            [&](const trip& t) { require(peer.hashed_dijkstra(t.from, t.to) == t.length, "Boost.Graph"); });
    }
    const auto real = ls::make_graph<int, double>(count, as_callable<double>(on));
    boost_peer real_peer{real};
    return each_interface(real, on.trips, [&](const trip& t) { real_peer.dijkstra(t.from, t.to); });
}

const bool roads_added = add({"graphs",
                              "the roads as each kind of graph, in times Boost.Graph's Dijkstra",
                              {{"Boost.Graph us", summary::none},
                               over_peer("find_path"),
                               over_peer("pathfinder"),
                               over_peer("sliced"),
                               over_peer("astar")},
                              rows({"edge list", "callable", "callable, double", "callable, hashed"}),
                              kinds_of_graph}) &&
                         add({"roads",
                              "no heuristic, with the path, in times Boost.Graph's Dijkstra",
                              {{"Boost.Graph us", summary::none},
                               {"dijkstra"},
                               {"find_path"},
                               {"pathfinder", summary::geomean, "2"},
                               {"baked", summary::geomean, "180"},
                               {"baking s", summary::largest, "2"}},
                              roads_rows,
                              measure_roads});

}  // namespace
}  // namespace bench
