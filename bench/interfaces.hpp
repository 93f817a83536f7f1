// One query through each of the ways that users call a search, so that every kind of world is timed alike.
#pragma once

#include "stopwatch.hpp"

#include <lodestar/engine/batch.hpp>
#include <lodestar/engine/request_queue.hpp>
#include <lodestar/navmesh.hpp>

#include <array>
#include <vector>

namespace bench {

struct interface_times {
    timing once;
    timing kept;
    timing sliced;
    timing batched;
    timing queued;

    /// In the order of `interface_columns`.
    std::vector<double> over(const timing& peer) const {
        return {peer.mean(), peer / once, peer / kept, peer / sliced, peer / batched, peer / queued};
    }
};

inline std::vector<column> interface_columns() {
    return {{"best peer us", summary::none},
            over_peer("find_path"),
            over_peer("pathfinder"),
            over_peer("sliced"),
            over_peer("batch"),
            over_peer("queue")};
}

/// `end(position)` converts a query's end for the world. The batch and the queue have one worker, as the peers have.
template <class World, class Query, class End>
interface_times time_interfaces(const World& world, stopwatch<Query>& time, End end,
                                const ls::options_for<World>& options = {}) {
    ls::pathfinder finder{world};
    ls::pathfinder slicer{world};
    ls::batch jobs{world, 1};
    ls::request_queue queue{world};
    std::vector<ls::path_for<World>> paths(1);
    const auto in_turn = [](std::size_t /*count*/, const auto& job) { job(0); };
    const auto checked = [&](auto ask) {
        return time([&](const Query& q) {
            ask(end(q.start), end(q.goal));
            require(static_cast<bool>(paths[0]), "a query has no path");
            if (options.shortest && !std::isnan(q.length))
                require(same_length(paths[0].cost(), q.length), "the lengths differ");
        });
    };
    return {checked([&](auto from, auto to) { paths[0] = ls::find_path(world, from, to, options); }),
            checked([&](auto from, auto to) { finder.find(from, to, paths[0], options); }),
            checked([&](auto from, auto to) { find_sliced(slicer, paths[0], from, to, options); }),
            checked([&](auto from, auto to) {
                jobs.find(std::array{ls::request<decltype(from)>{from, to}}, paths, in_turn, options);
            }),
            checked([&](auto from, auto to) {
                const ls::request_handle asked = queue.ask(from, to, options);
                while (queue.pending() > 0) queue.update(std::size_t{1000});
                queue.take(asked, paths[0]);
            })};
}

}  // namespace bench
