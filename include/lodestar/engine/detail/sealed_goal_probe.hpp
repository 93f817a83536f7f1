// In an endless world, finds out that a goal is sealed off by flooding a little from its side.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/detail/reversed.hpp>

#include <cstddef>

namespace lodestar::detail {

template <class Graph>
concept endless_graph = tile_graph<Graph> && default_work_limit<Graph>()
!= unlimited;

/// A* that, once it has worked for a while, gives a share of its time to the flood.
template <endless_graph Graph>
class probing_astar : public astar<Graph, default_heuristic, bucket_queue> {
    using forward = astar<Graph, default_heuristic, bucket_queue>;
    using node = node_t<Graph>;

public:
    explicit probing_astar(const Graph& world) : forward(on_demand{}, world), world_(&world) {}

    status find_between(node from, node to, path_for<Graph>& path) {
        this->query().assign(from, to, {});
        start_query();
        advance(unlimited);
        return this->take(path);
    }

    status start_query() {
        const auto& asked = this->query();
        const bool helps = !asked.test && !asked.range && (!asked.options.closest || asked.options.snap_within > 0);
        stage_ = helps ? stage::waiting : stage::over;
        return forward::start_query();
    }

    /// Floods at fixed points of the search, so that slices make no difference.
    status advance(std::size_t budget) {
        for (;;) {
            const std::size_t slice = smaller(budget, period - this->stats().work % period);
            const status outcome = forward::advance(slice);
            if (outcome != status::in_progress || slice == 0) return outcome;
            if (this->stats().work % period == 0 && is_sealed() && !snap_further() && !this->query().options.closest)
                return this->end_as(status::unreachable);
            budget -= slice;
        }
    }

private:
    static constexpr std::size_t period = 256;
    static constexpr std::size_t share = 16;

    enum class stage : std::uint8_t { waiting, flooding, over };

    struct any_start {
        const vector<node>& starts;

        static ticks estimate(node /*at*/) { return 0; }
        static ticks remoteness(node /*at*/, ticks h) { return h; }
        bool is_goal(node at) const {
            bool found = false;
            for (const node start : starts) found = found || start == at;
            return found;
        }
    };

    /// Moves a snapped goal out of what has been flooded, and floods on from its new place.
    bool snap_further() {
        const auto is_flooded = [&](node at) { return loop_has_reached(flood_, *world_, at); };
        if (!this->snap_goals_past(is_flooded)) return false;
        flood_.resume({});
        add_goals();
        return true;
    }

    void add_goals() {
        any_start target{this->query().starts};
        for (const node goal : this->query().goals) flood_.add_start(*world_, goal, target);
        stage_ = stage::flooding;
    }

    bool is_sealed() {
        const auto& asked = this->query();
        // A snapped goal stops moving only once the search has got to it.
        if (stage_ == stage::over || (!asked.snaps.moved_goals().empty() && !asked.goals_may_move)) return false;
        any_start target{asked.starts};
        if (stage_ == stage::waiting) {
            flood_.begin(*world_, {});
            add_goals();
        }
        const status outcome = with_rules(*world_, asked.options, [&](const auto& view) {
            return flood_.run(*world_, reversed{view, false}, target, period / share);
        });
        stage_ = outcome == status::in_progress ? stage::flooding : stage::over;
        return outcome == status::unreachable;
    }

    const Graph* world_;
    search_loop<Graph, fifo_queue> flood_;
    stage stage_ = stage::over;
};

}  // namespace lodestar::detail
