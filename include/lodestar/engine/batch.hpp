// Many queries at once over one const map, on the caller's job system. Not in the umbrella header.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/pathfinder.hpp>

#include <atomic>
#include <cstddef>

namespace lodestar {

/// A request is one query of a batch. Any struct with `from` and `to` will do, and one with `options` too uses its own.
template <class Node = cell>
struct request {
    Node from;
    Node to;
};

/// Keeps a pathfinder for each worker. The paths do not depend on how many there are.
template <class Graph>
class batch {
public:
    /// This batch has one worker, which has no map until `rebind`.
    batch() : workers_(1) {}

    /// Makes at least one worker.
    batch(const Graph& world, std::size_t workers) {
        do {
            workers_.push_back({pathfinder<Graph>{world}});
        } while (workers_.size() < workers);
    }
    batch(const Graph&&, std::size_t) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(batch)

    /// Gives every worker another map. Should memory run out, nothing changes.
    void rebind(const Graph& world) { *this = batch{world, workers()}; }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every path then has `errc::no_map`.
    bool has_map() const { return !workers_.empty() && workers_.front().finder.has_map(); }

    std::size_t workers() const { return workers_.size(); }

    /// Resizes `paths` to match `requests` and fills each. `run(count, job)` must call `job(0)` to `job(count - 1)`,
    /// on any threads and in any order, and return when all have. Callbacks are called from those threads.
    template <class Requests, class Paths, class Run>
    void find(const Requests& requests, Paths& paths, Run&& run) {
        each(requests, paths, run, [](pathfinder<Graph>& finder, const auto& asked, path_for<Graph>& path) {
            if constexpr (requires { asked.options; }) {
                finder.find(asked.from, asked.to, path, asked.options);
            } else {
                finder.find(asked.from, asked.to, path);
            }
        });
    }

    /// Does the same, with one set of options for all.
    template <class Requests, class Paths, class Run>
    void find(const Requests& requests, Paths& paths, Run&& run, const options_for<Graph>& options) {
        each(requests, paths, run, [&](pathfinder<Graph>& finder, const auto& asked, path_for<Graph>& path) {
            finder.find(asked.from, asked.to, path, options);
        });
    }

private:
    /// Apart, so that two workers never write to one cache line.
    struct alignas(64) worker {
        pathfinder<Graph> finder;
    };

    template <class Requests, class Paths, class Run, class Answer>
    void each(const Requests& requests, Paths& paths, Run& run, Answer answer) {
        const std::size_t count = std::size(requests);
        paths.resize(count);
        if (workers_.empty()) workers_.emplace_back();  // it was moved from
        // Handed out a few at a time, so that neighboring paths are mostly one worker's.
        const std::size_t share = 1 + detail::smaller<std::size_t>(count / workers() / 64, 15);
        std::atomic<std::size_t> next{0};
        run(detail::smaller(workers(), count), [&](std::size_t index) {
            for (std::size_t first = 0; (first = next.fetch_add(share, std::memory_order_relaxed)) < count;) {
                for (std::size_t i = first; i < detail::smaller(first + share, count); ++i) {
                    answer(workers_[index].finder, requests[i], paths[i]);
                }
            }
        });
    }

    detail::vector<worker> workers_;
};

}  // namespace lodestar
LODESTAR_POP_WARNINGS
