// Hex, voxel and endless worlds.
#include "graph_peers.hpp"
#include "scenes.hpp"
#include "table.hpp"

#include <cmath>
#include <queue>
#include <random>
#include <unordered_map>
#include <unordered_set>

namespace bench {
namespace {

bool is_rough(const std::string& row) { return row.ends_with("terrain"); }

/// Times random pairs that connect. The peers get the same heuristic.
template <class World>
std::vector<double> against_peers(const World& map, std::size_t count) {
    using node = ls::node_t<World>;
    struct trip {
        node start, goal;
        double length;
    };
    ls::pathfinder finder{map};
    ls::path_for<World> path;
    std::mt19937 random{4};
    const auto any_node = [&] { return map.node_at(static_cast<ls::node_id>(random() % map.node_count())); };
    std::vector<trip> trips;
    while (trips.size() < count) {
        const node from = any_node();
        const node to = any_node();
        if (finder.find(from, to, path) == ls::status::found) trips.push_back({from, to, path.cost()});
    }
    stopwatch time{trips};
    const timing peer = graph_peers{map}.best(time);
    const timing sliced = time([&](const trip& t) {
        find_sliced(finder, path, t.start, t.goal);
        return length_of(path);
    });
    return {peer.mean(), peer / time(finding(finder, path)), peer / time(finding_once(map)), peer / sliced};
}

std::vector<double> hexes(const std::string& row) {
    const ls::grid plain = load_level(row.starts_with("hex caves") ? "generated-caves" : "generated-random").map;
    const ls::grid source = is_rough(row) ? with_terrain(plain) : plain;
    const auto cost = [&](ls::cell at) { return source.is_open(at) ? source.cost(at) : ls::wall; };
    return against_peers(ls::hex_grid::from_function(source.width(), source.height(), cost), 128);
}

std::vector<double> joined(const std::string& row) {
    const level on = load_scene("caves-256");
    if (row == "wrapped") return against_peers(ls::wrapped{on.map, ls::wrap::both}, 1024);
    ls::linked world{on.map};
    for (std::size_t i = 0; i < 8; ++i) world.add_link(on.queries[i].start, on.queries[i].goal, 10);
    return against_peers(world, 1024);
}

/// Winding tunnels and halls, about a third rock.
double cave(ls::voxel at, bool rough) {
    const double rock = noise({at.x + 40 * (at.z / 8), at.y}, 9) + noise({at.z, at.x + at.y / 4}, 11);
    return rock > 1.12 ? ls::wall : rough ? 1 + 8 * noise({at.x + at.z, at.y + at.z}, 16) : 1;
}

std::vector<double> voxels(const std::string& row) {
    const ls::voxel_moves rules = row.starts_with("voxel 6") ? ls::voxel_moves::six : ls::voxel_moves{};
    return against_peers(ls::voxel_grid::from_function(
                             64, 64, 64, [&](ls::voxel at) { return cave(at, is_rough(row)); }, rules),
                         128);
}

/// A* as most games write it. It asks about each neighbor once an expansion.
template <class Cost>
double textbook_astar(ls::cell from, ls::cell to, const Cost& cost_of, std::vector<ls::cell>& path) {
    struct known {
        double g;
        ls::cell parent;
    };
    struct waiting {
        double f, g;
        ls::cell at;
        bool operator<(const waiting& other) const { return f != other.f ? f > other.f : g < other.g; }
    };
    std::unordered_map<ls::cell, known> seen{{from, {0, from}}};
    std::priority_queue<waiting> open;
    for (open.push({0, 0, from}); open.top().at != to;) {
        const waiting top = open.top();
        open.pop();
        if (top.g > seen[top.at].g) continue;
        std::array<double, 8> costs{};
        for (std::size_t i = 0; i < 8; ++i) costs[i] = cost_of(top.at + ls::detail::directions[i]);
        for (std::size_t i = 0; i < 8; ++i) {
            if (costs[i] <= 0 || (i % 2 == 1 && (costs[i - 1] <= 0 || costs[(i + 1) % 8] <= 0))) continue;
            const ls::cell next = top.at + ls::detail::directions[i];
            const double g = top.g + costs[i] * (i % 2 == 1 ? std::sqrt(2.0) : 1);
            const auto [place, is_new] = seen.try_emplace(next);
            if (!is_new && g > place->second.g - 1e-9) continue;
            place->second = {g, top.at};
            open.push({g + ls::octile{}(next, to), g, next});
        }
    }
    for (path.assign(1, to); path.back() != from;) path.push_back(seen[path.back()].parent);
    return open.top().g;
}

/// The game keeps its walls in a hash set, or works them out from a rule.
std::vector<double> endless(const std::string& row) {
    const level on = load_level("generated-caves");
    const ls::cell shift{256, 256};
    std::unordered_set<ls::cell> walls;
    for (ls::node_id i = 0; i < on.map.node_count(); ++i) {
        if (on.map.is_blocked(on.map.node_at(i))) walls.insert(on.map.node_at(i) - shift);
    }
    const bool hashed = row.starts_with("endless set");
    const bool rough = is_rough(row);
    const auto cost_of = [&](ls::cell at) {
        const bool blocked = hashed ? walls.contains(at) : on.map.contains(at + shift) && on.map.is_blocked(at + shift);
        return blocked ? ls::wall : rough ? 1.0 + ((at.x >> 4 ^ at.y >> 4) & 3) : 1.0;
    };
    stopwatch time{without_lengths(on.queries), {.sample = rough ? 4U : 16U}};
    std::vector<ls::cell> cells;
    const timing textbook =
        time([&](const query& q) { return textbook_astar(q.start - shift, q.goal - shift, cost_of, cells); });
    const auto world = ls::endless_grid(cost_of, 1);
    ls::pathfinder finder{world};
    ls::grid_path path;
    const timing ours = time([&](const query& q) {
        finder.find(q.start - shift, q.goal - shift, path);
        return length_of(path);
    });
    return {textbook.mean(), textbook / ours};
}

/// After a search from corner to corner, which on terrain floods nearly all of it.
std::vector<double> voxel_memory(const std::string& row) {
    auto map = ls::voxel_grid::from_function(256, 256, 256, [&](ls::voxel at) { return cave(at, is_rough(row)); });
    ls::pathfinder finder{map};
    require(static_cast<bool>(finder.find({0, 0, 0}, {255, 255, 255}, {.snap_within = 30})), "voxel world");
    return {static_cast<double>(map.memory_bytes() + finder.memory_bytes()) / 1e6};
}

std::vector<column> against(const char* peer) {
    return {{peer, summary::none}, {"times faster", summary::geomean, "3"}};
}

std::vector<column> interfaces(const char* target = "3") {
    return {{"best peer us", summary::none},
            {"pathfinder", summary::geomean, target, true},
            over_peer("find_path"),
            over_peer("sliced")};
}

const bool worlds_added =
    add({"joined", "256 x 256 caves whose edges meet, or with eight teleporters", interfaces("2"),
         rows({"wrapped", "linked"}), joined}) &&
    add({"hex", "512 x 512", interfaces(), rows({"hex caves", "hex random", "hex caves terrain"}), hexes}) &&
    add({"voxel", "64^3 caves", interfaces(), rows({"voxel 26", "voxel 6", "voxel 26 terrain"}), voxels}) &&
    add({"endless", "against A* on std::unordered_map and std::priority_queue", against("textbook us"),
         rows({"endless set", "endless array", "endless set terrain"}), endless}) &&
    add({"voxel-memory",
         "a 256^3 world and its pathfinder",
         {{"MB", summary::largest, "200"}},
         rows({"plain", "terrain"}),
         voxel_memory});

}  // namespace
}  // namespace bench
