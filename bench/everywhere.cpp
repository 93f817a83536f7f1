// The plain query through every interface, on every scene, against the best peer.
#include "peer_times.hpp"
#include "scenes.hpp"
#include "table.hpp"

#include <lodestar/engine/batch.hpp>

#include <array>

namespace bench {
namespace {

/// A kept pathfinder and `find_path`.
template <class World>
std::array<timing, 2> time_both(const World& world, stopwatch<>& time) {
    ls::pathfinder finder{world};
    ls::grid_path path;
    return {time(finding(finder, path)), time(finding_once(world))};
}

/// The same on the user's own array: of bytes where it has only walls, else of costs.
std::array<timing, 2> time_views(const ls::grid& map, stopwatch<>& time) {
    if (map.is_uniform()) {
        const std::vector<std::uint8_t> open = open_cells(map);
        return time_both(ls::view(open, map.width(), map.height(), [](std::uint8_t tile) { return tile != 0; },
                                  {.moves = map.moves()}),
                         time);
    }
    const std::vector<double> costs = cell_costs(map, ls::wall);
    return time_both(ls::view(costs, map.width(), map.height(), [](double cost) { return cost; },
                              {.moves = map.moves(), .cheapest = ls::detail::ticks_to_steps(map.cheapest_step())}),
                     time);
}

std::vector<double> measure_everywhere(const std::string& name) {
    const level on = load_scene(name);
    stopwatch time{on.queries, {.cold = name.ends_with("cold")}};
    const peer_times peers = time_peers(on.map, time);
    const timing peer = peers.best();

    ls::grid_path path;
    ls::astar search{on.map};
    const timing plain = time(finding(search, path));
    ls::pathfinder finder{on.map};
    const timing sliced = time([&](const query& q) {
        find_sliced(finder, path, q.start, q.goal);
        return length_of(path);
    });
    // One worker, as the peers have.
    ls::batch jobs{on.map, 1};
    std::vector<ls::grid_path> paths;
    const timing batched = time([&](const query& q) {
        jobs.find(std::array{ls::request<>{q.start, q.goal}}, paths, [](std::size_t, const auto& job) { job(0); });
        return length_of(paths[0]);
    });
    const auto [kept, once] = time_both(on.map, time);
    const auto [view, view_once] = time_views(on.map, time);
    return {peers.yardstick.mean(), peers.boost.mean(), peers.tcod.mean(), peer / once, peer / kept,
            peer / sliced,          peer / batched,     peer / plain,      peer / view, peer / view_once};
}

const bool everywhere_added = add({"everywhere",
                                   "each interface, in times the best peer",
                                   {{"yardstick us", summary::none},
                                    {"Boost.Graph us", summary::none},
                                    {"libtcod us", summary::none},
                                    over_peer("find_path"),
                                    over_peer("pathfinder"),
                                    over_peer("sliced"),
                                    over_peer("batch"),
                                    over_peer("astar"),
                                    over_peer("view"),
                                    over_peer("view once")},
                                   scene_names,
                                   measure_everywhere});

}  // namespace
}  // namespace bench
