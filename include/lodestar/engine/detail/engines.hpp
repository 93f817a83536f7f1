// The engines that can search each kind of map, and the choice among them.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/detail/jump_grid.hpp>
#include <lodestar/engine/detail/pruned_grid.hpp>
#include <lodestar/engine/detail/sealed_goal_probe.hpp>
#include <lodestar/grid/square/clearance_map.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// Most graphs have one engine.
template <class Graph>
class engines : public astar<Graph, default_heuristic, bucket_queue> {
public:
    explicit engines(const Graph& world) : astar<Graph, default_heuristic, bucket_queue>(on_demand{}, world) {}
};

template <endless_graph Graph>
class engines<Graph> : public probing_astar<Graph> {
public:
    using probing_astar<Graph>::probing_astar;
};

/// A grid has two, either of which may run on a large unit's clearance map.
template <std::same_as<grid> Grid>
class engines<Grid> {
public:
    explicit engines(const grid& map)
        : map_(&map), jump_(on_demand{}, jump_grid{map, map}), step_(on_demand{}, pruned_grid{map, map}) {}

    void prepare() { jump_grid::pays_on(*map_) ? jump_.prepare() : step_.prepare(); }
    void keep_clearance_maps() { keeps_clearance_ = true; }

    status find_between(cell from, cell to, path_for<Grid>& path) {
        sized_ = none;
        jumping_ = jump_grid::pays_on(*map_);
        return with_chosen([&](auto& engine) { return engine.find_between(from, to, path); });
    }

    /// The query as it was asked, for `start_query`.
    query_for<Grid>& query() { return asked_; }

    status start_query() {
        stop({status::idle});
        // Placed on the map itself, so that errors do not depend on the engine.
        if (const verdict placed = asked_.place(*map_); placed.refused()) return stop(placed);
        const grid_options& options = asked_.options;
        if (options.unit_size > 1 && keeps_clearance_ && !has_own_terrain(options)) {
            use_clearance_map(std::exchange(asked_.options.unit_size, 1));
        }
        jumping_ = jump_grid::pays_on(searched()) && asked_.aims_at_one_node() && !has_rules(options) &&
                   !options.observer && searched().is_open(asked_.goals.front()) &&
                   !((options.closest || asked_.goals_may_move) && (options.max_cost || options.max_work));
        return start_chosen();
    }

    status advance(std::size_t budget) {
        const status outcome = with_chosen([&](auto& engine) { return engine.advance(budget); });
        if (!jumping_ || outcome != status::unreachable || !(asked_.options.closest || asked_.goals_may_move))
            return outcome;
        // Jumps pass over most cells, so they cannot tell which is nearest.
        const std::size_t spent = smaller(budget, jump_.stats().work);
        jumping_ = false;
        start_chosen();
        return with_chosen([&](auto& engine) { return engine.advance(budget - spent); });
    }

    status take(path_for<Grid>& path) {
        return with_chosen([&](auto& engine) { return engine.take(path); });
    }

    status stop(verdict why) {
        sized_ = none;
        jumping_ = false;
        return step_.stop(why);
    }

    void cancel() { jumping_ ? jump_.cancel() : step_.cancel(); }
    search_stats stats() const { return jumping_ ? jump_.stats() : step_.stats(); }

    std::size_t memory_bytes() const {
        std::size_t bytes = jump_.memory_bytes() + step_.memory_bytes();
        for (const clearance_map& each : clearances_) bytes += each.map().memory_bytes();
        return bytes;
    }

private:
    static constexpr std::size_t none = unlimited;

    const grid& searched() const { return sized_ == none ? *map_ : clearances_[sized_].map(); }

    void use_clearance_map(int size) {
        std::size_t index = 0;
        while (index < clearances_.size() && clearances_[index].unit_size() != size) ++index;
        if (index == clearances_.size()) clearances_.emplace_back(*map_, size);
        clearances_[index].update();
        sized_ = index;
    }

    status start_chosen() {
        return with_chosen([&](auto& engine) {
            engine.query() = asked_;
            if (jumping_) engine.query().options.closest = engine.query().goals_may_move = false;
            return engine.start_query();
        });
    }

    /// Binds afresh each time, because a copy of the searcher has its own clearance maps.
    template <class Action>
    status with_chosen(Action action) {
        if (jumping_) {
            if (sized_ != none || !jump_.graph().is_current(*map_)) jump_.rebind(jump_grid{searched(), *map_});
            return action(jump_);
        }
        step_.rebind(pruned_grid{searched(), *map_});
        return action(step_);
    }

    const grid* map_;
    astar<lazily<jump_grid, Grid>, default_heuristic, bucket_queue> jump_;
    astar<lazily<pruned_grid, Grid>, default_heuristic, bucket_queue> step_;
    query_for<Grid> asked_;
    vector<lazily<clearance_map, Grid>> clearances_;
    reset_on_move<std::size_t, none> sized_;
    bool jumping_ = false;
    bool keeps_clearance_ = false;
};

/// One query with no options, by the engine alone: a program that asks no more than this compiles no more.
template <class Graph>
void find_once(const Graph& world, const node_t<Graph>& from, const node_t<Graph>& to, path_for<Graph>& path) {
    if constexpr (std::is_same_v<Graph, grid>) {
        const auto search = [&]<class View>(View view) {
            astar<View, default_heuristic, bucket_queue>{on_demand{}, view}.find_between(from, to, path);
        };
        jump_grid::pays_on(world) ? search(jump_grid{world, world}) : search(pruned_grid{world, world});
    } else if constexpr (requires { engines<Graph>::find_once(world, from, to, path); }) {
        engines<Graph>::find_once(world, from, to, path);
    } else {
        engines<Graph>{world}.find_between(from, to, path);
    }
}

}  // namespace lodestar::detail
