#include "peer_times.hpp"

#include "boost_peer.hpp"
#include "tcod_peer.hpp"
#include "terrain.hpp"
#include "textbook_peer.hpp"
#include "yardstick.hpp"

#include <algorithm>
#include <utility>

namespace bench {
namespace {

template <template <class> class Peer>
timing time_prebuilt(const ls::grid& map, stopwatch<>& time) {
    const prebuilt_graph graph{map};
    Peer<ls::grid> peer{graph};
    return time([&](const query& q) { return peer.astar(q.start, graph.is(q.goal), graph.towards(q.goal)); });
}

/// No time if libtcod is absent, or does not do the job: its heuristic overestimates on ground cheaper than 1, and on
/// some maps its paths are over 1% too long. None either where it is so much slower than Boost.Graph that it cannot be
/// the best peer. The queries of the warm-up decide.
timing time_tcod([[maybe_unused]] const ls::grid& map, [[maybe_unused]] stopwatch<>& time,
                 [[maybe_unused]] double boost) {
#if LODESTAR_HAS_TCOD
    if (boost > 100'000 || map.cheapest_step() < ls::ticks_per_step) return {};
    tcod_peer peer{map};
    const std::size_t trials = std::min<std::size_t>(16, time.queries.size() / 4);
    double allowed = 100'000 + 2 * boost * static_cast<double>(trials);
    for (std::size_t i = 0; i < trials; ++i) {
        const query& q = time.queries[i];
        allowed -= time_once([&] { peer.find(q.start, q.goal); });
        if (allowed < 0 || peer.length(map, q.start) > 1.01 * q.length) return {};
    }
    return time([&](const query& q) { require(peer.find(q.start, q.goal) || !(q.length > 0), "libtcod"); });
#else
    return {};
#endif
}

}  // namespace

timing time_yardstick(const ls::grid& map, stopwatch<>& time) {
    if (map.moves() != ls::moves::eight) return time_prebuilt<textbook_peer>(map, time);
    std::vector<int> path;
    if (map.is_uniform() && map.cheapest_step() == ls::ticks_per_step) {
        yardstick::AStar search{open_cells(map), map.width(), map.height()};
        return time([&](const query& q) { return search.find(q.start.x, q.start.y, q.goal.x, q.goal.y, path); });
    }
    yardstick::TerrainAStar search{cell_costs(map, 0), map.width(), map.height()};
    const auto index = [width = map.width()](ls::cell at) { return at.y * width + at.x; };
    return time([&](const query& q) { return search.find(index(q.start), index(q.goal), path); });
}

peer_times time_peers(const ls::grid& map, stopwatch<>& time) {
    peer_times times;
    times.yardstick = time_yardstick(map, time);
    // Headline figures are in times the yardstick, so the others need no large sample.
    const std::size_t sample = std::exchange(time.rules.sample, timing_rules{}.sample);
    times.boost = time_prebuilt<boost_peer>(map, time);
    times.tcod = time_tcod(map, time, times.boost.mean());
    time.rules.sample = sample;
    return times;
}

}  // namespace bench
