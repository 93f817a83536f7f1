// In an endless world, finds out that a goal is sealed off by flooding a little from its side.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/graph/detail/reversed.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

template <class Graph>
concept endless_graph = tile_graph<Graph> && !indexed_graph<Graph>;

/// A* that, once it has worked for a while, gives a share of its time to the flood.
template <class Graph>
class probing_engine : public astar_engine<Graph, default_heuristic, bucket_queue> {
    using forward = astar_engine<Graph, default_heuristic, bucket_queue>;
    using node = node_t<Graph>;

public:
    static bool find_once(const Graph& world, node from, node to, path_for<Graph>& path) {
        return probing_engine{}.find(world, from, to, path);
    }

    bool find(const Graph& world, node from, node to, path_for<Graph>& path) {
        plain_.assign(from, to, {});
        start(world, plain_);
        const verdict result = run_within_limits(*this, plain_.options, traits_of<Graph>.work_limit, unlimited,
                                                 [&](std::size_t slice) { return run(world, plain_, slice); });
        result.outcome == status::found ? this->write(world, plain_, result.outcome, path)
                                        : path_writer::fail(path, result.outcome, result.cause);
        return true;
    }

    verdict start(const Graph& world, query_for<Graph>& asked) {
        const bool helps = !asked.test && !asked.range && (!asked.options.closest || asked.options.snap_within > 0);
        stage_ = helps ? stage::waiting : stage::over;
        return forward::start(world, asked);
    }

    /// Floods at fixed points of the search, so that slices make no difference.
    verdict run(const Graph& world, query_for<Graph>& asked, std::size_t budget) {
        for (;;) {
            const std::size_t slice = smaller(budget, period - this->stats().work % period);
            const verdict result = forward::run(world, asked, slice);
            if (result.outcome != status::in_progress || slice == 0) return result;
            if (this->stats().work % period == 0 && is_sealed(world, asked) && !snap_further(world, asked) &&
                !asked.options.closest)
                return {status::unreachable};
            budget -= slice;
        }
    }

private:
    static constexpr std::size_t period = 256;
    static constexpr std::size_t share = 16;

    enum class stage : std::uint8_t { waiting, flooding, over };

    struct any_start : no_goal<Graph> {
        const vector<node>& starts;

        bool is_goal(node at) const { return detail::includes(starts, at); }
    };

    /// Moves a snapped goal out of what has been flooded, and floods on from its new place.
    bool snap_further(const Graph& world, query_for<Graph>& asked) {
        if (!this->move_goals_past(world, asked, [&](node at) { return flood_.has_reached(world, at); })) return false;
        flood_.resume({});
        add_goals(world, asked);
        return true;
    }

    void add_goals(const Graph& world, const query_for<Graph>& asked) {
        any_start goal{{}, asked.starts};
        for (const node each : asked.goals) flood_.add_start(world, each, goal);
        stage_ = stage::flooding;
    }

    bool is_sealed(const Graph& world, const query_for<Graph>& asked) {
        // A snapped goal stops moving only once the search has got to it.
        if (stage_ == stage::over || (asked.ends.has_moved_goals() && !asked.ends.goals_may_move())) return false;
        if (stage_ == stage::waiting) {
            flood_.begin(world, {});
            add_goals(world, asked);
        }
        any_start goal{{}, asked.starts};
        const status outcome = with_rules(world, asked.options, [&](const auto& view) {
            return flood_.run(world, reversed{view, false}, goal, period / share);
        });
        stage_ = outcome == status::in_progress ? stage::flooding : stage::over;
        return outcome == status::unreachable;
    }

    search_loop<Graph, fifo_queue> flood_;
    query_for<Graph> plain_;
    stage stage_ = stage::over;
};

}  // namespace lodestar::detail
