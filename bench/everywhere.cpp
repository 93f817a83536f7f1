// The plain query through every interface, on every scene, against the better of Boost.Graph and libtcod.
#include "boost_peer.hpp"
#include "scenes.hpp"
#include "table.hpp"
#include "tcod_peer.hpp"

#include <lodestar/engine/batch.hpp>

#include <array>
#include <cmath>
#include <numeric>

namespace bench {
namespace {

/// Times queries one after another, or each with the caches first filled with something else.
class stopwatch {
public:
    stopwatch(const std::vector<query>& queries, bool cold) : queries_(queries), ballast_(cold ? 12'000'000 : 0) {}

    template <class Job>
    double operator()(Job job) {
        if (ballast_.empty()) return time_each(queries_, job);
        double total = 0;
        for (const query& q : queries_) {
            double best = HUGE_VAL;
            for (int pass = 0; pass < 3; ++pass) {
                for (std::uint64_t& word : ballast_) ++word;
                best = std::min(best, time_once([&] { job(q); }));
            }
            total += best;
        }
        return total / static_cast<double>(queries_.size());
    }

private:
    const std::vector<query>& queries_;
    std::vector<std::uint64_t> ballast_;
};

/// NaN if libtcod is absent, or does not do the job: its estimate is too high for ground cheaper than 1, and on some
/// maps its paths are over 1% too long. Also where it is so much slower than Boost.Graph that timing it takes minutes.
double time_tcod([[maybe_unused]] const level& on, [[maybe_unused]] stopwatch& time, [[maybe_unused]] double boost) {
#if LODESTAR_HAS_TCOD
    if (boost > 100'000 || on.map.cheapest_step() < ls::ticks_per_step) return std::nan("");
    tcod_peer peer{on.map};
    double allowed = 100'000 + 2 * boost * static_cast<double>(on.queries.size());
    for (const query& q : on.queries) {
        if ((allowed -= time_once([&] { peer.find(q.start, q.goal); })) < 0) return std::nan("");
        if (peer.length(on.map, q.start) > 1.01 * q.length) return std::nan("");
    }
    return time([&](const query& q) { require(peer.find(q.start, q.goal), "libtcod"); });
#else
    return std::nan("");
#endif
}

template <class World>
double time_kept(const World& world, stopwatch& time) {
    ls::pathfinder finder{world};
    ls::grid_path path;
    return time([&](const query& q) {
        finder.find(q.start, q.goal, path);
        require(same_length(path.cost(), q.length), "pathfinder");
    });
}

template <class World>
double time_one_shot(const World& world, stopwatch& time) {
    return time([&](const query& q) {
        require(same_length(ls::find_path(world, q.start, q.goal).cost(), q.length), "find_path");
    });
}

/// A kept pathfinder and `find_path` on the user's own array: of bytes where it has only walls, else of costs.
std::array<double, 2> time_views(const ls::grid& map, stopwatch& time) {
    const auto both = [&](const auto& seen) { return std::array{time_kept(seen, time), time_one_shot(seen, time)}; };
    if (map.is_uniform()) {
        std::vector<std::uint8_t> walls;
        for (ls::node_id i = 0; i < map.node_count(); ++i) walls.push_back(map.is_blocked(map.node_at(i)));
        return both(ls::view(walls, map.width(), map.height(), [](std::uint8_t tile) { return tile == 0; },
                             {.moves = map.moves()}));
    }
    std::vector<double> costs;
    for (ls::node_id i = 0; i < map.node_count(); ++i)
        costs.push_back(map.is_open(map.node_at(i)) ? map.cost(map.node_at(i)) : ls::wall);
    return both(ls::view(costs, map.width(), map.height(), [](double cost) { return cost; },
                         {.moves = map.moves(), .cheapest = ls::detail::ticks_to_steps(map.cheapest_step())}));
}

std::vector<double> measure_everywhere(const std::string& name) {
    const level on = load_scene(name);
    stopwatch time{on.queries, name.ends_with("cold")};
    const double boost = [&] {
        boost_peer peer{on.map};
        return time(
            [&](const query& q) { require(same_length(peer.astar(q.start, q.goal), q.length), "Boost.Graph"); });
    }();
    const double tcod = time_tcod(on, time, boost);
    const double peer = std::fmin(boost, tcod);

    ls::grid_path path;
    ls::astar search{on.map};
    const double plain = time([&](const query& q) {
        search.find(q.start, q.goal, path);
        require(same_length(path.cost(), q.length), "astar");
    });
    ls::pathfinder finder{on.map};
    const double sliced = time([&](const query& q) {
        find_sliced(finder, path, q.start, q.goal);
        require(same_length(path.cost(), q.length), "sliced search");
    });
    // One worker, as the peers have.
    ls::batch jobs{on.map, 1};
    std::vector<ls::grid_path> paths;
    const double batched = time([&](const query& q) {
        jobs.find(std::array{ls::request<>{q.start, q.goal}}, paths, [](std::size_t, const auto& job) { job(0); });
        require(same_length(paths[0].cost(), q.length), "batch");
    });
    const auto [view, view_once] = time_views(on.map, time);
    return {boost,
            tcod,
            peer / time_one_shot(on.map, time),
            peer / time_kept(on.map, time),
            peer / sliced,
            peer / batched,
            peer / plain,
            peer / view,
            peer / view_once};
}

const bool everywhere_added = add({"everywhere",
                                   "each interface, in times the better of Boost.Graph and libtcod",
                                   {{"Boost.Graph us", summary::none},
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
