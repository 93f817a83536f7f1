// Settles whether a goal can be reached on a map that keeps changing.
#pragma once

#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/detail/goal_region.hpp>
#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/search/detail/search_loop.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar::detail {

/// An ordinary search that fails on a changing map proves nothing: it misses what opens behind it, and it skips steps
/// for the sake of others that an edit then takes away. This one skips none, and spreads again from beside each edit.
/// It ignores new walls, so it reaches at least all that the unit can, at no more than the true costs.
template <class Graph, bool Backward = false>
class reach_flood {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using goal_type = region_goal<Graph, default_heuristic>;
    static constexpr bool is_tiled = traits_of<Graph>.is_tiled;

public:
    /// With a `limit`, it settles whether any path is that cheap. Without, each node keeps the first path to it.
    void begin(const Graph& world, const query_for<Graph>& placed, cost limit) {
        limit_ = limit;
        rim_.clear();
        out_of_sight_.clear();
        nearest_ = {};
        has_missed_edits_ = has_met_limit_ = false;
        loop_.begin(world, {bucket_width_of(world)});
        aim(world, placed);
    }

    void follow(const Graph& world, const query_for<Graph>& placed, const map_state& before) {
        // What the limit has kept out depends on the estimate.
        has_missed_edits_ |= is_limited() && (version_ != estimate_version(world) || !(asked_.goals == placed.goals));
        loop_.make_room(world, 0);
        aim(world, placed);
        const unit_view<Graph> view{world, asked_.options};
        has_missed_edits_ |= !each_edit(world, before, [&](const node& edited) {
            view.each_affected(edited, [&](const node& at) {
                if (loop_.has_reached(world, at)) spread(world, loop_.reached_id(world, at));
            });
        });
    }

    /// Gives `found` if it has got to a goal, by a path that may since have been broken.
    verdict run(const Graph& world, std::size_t& budget) {
        const std::size_t given = smaller(budget, unlimited / nodes_per_unit) * nodes_per_unit;
        std::size_t left = loop_.make_room(world, budget == unlimited ? unlimited : given);
        status outcome = run_loop(world, left);
        if (outcome == status::unreachable && has_missed_edits_) {
            // Only a look at the whole rim, between two edits, can show that none of them has opened it.
            has_missed_edits_ = false;
            for (const node_id id : rim_) spread(world, id);
            outcome = run_loop(world, left);
        }
        if (budget != unlimited) budget = outcome == status::in_progress ? 0 : smaller(budget, left / nodes_per_unit);
        end_ = loop_.found_goal();
        if (outcome != status::unreachable) return {outcome, loop_.fault(outcome)};
        // A node may have become a goal after it was passed.
        for (std::size_t i = 0; !asked_.range && end_ == no_node && i < asked_.goals.size(); ++i) {
            if (!standing_error(world, asked_.options, asked_.goals[i]))
                end_ = loop_.reached_id(world, asked_.goals[i]);
        }
        for (std::size_t i = 0; asked_.needs_sight && end_ == no_node && i < out_of_sight_.size(); ++i) {
            const node at = loop_.nodes().node_of(world, out_of_sight_[i]);
            if (!standing_error(world, asked_.options, at) && region_.is_in_sight(world, asked_, at))
                end_ = out_of_sight_[i];
        }
        return {end_ != no_node ? status::found : has_met_limit_ ? status::cost_limit : status::unreachable};
    }

    bool has_reached(const Graph& world, const node& at) const { return loop_.has_reached(world, at); }

    /// Gives the nodes of the path that was found, and no cost.
    void trace(const Graph& world, path_for<Graph>& path) const {
        path_writer::write(path, status::found, [&](route<node>& nodes) {
            loop_.trace(world, end_, nodes);
            nodes.reverse();
            return length_t<Graph>{};
        });
    }

    const search_stats& stats() const { return loop_.stats(); }
    std::size_t memory_bytes() const { return loop_.memory_bytes() + bytes_of(rim_); }

    /// It does less for a node than a search does, so a unit of work pays for this many.
    static constexpr std::size_t nodes_per_unit = 2;

private:
    struct edges {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        reach_flood& flood;

        template <class Search, class Visit>
        void successors(const Search& search, Visit /*visit*/) const {
            const int steps = flood.spread(search.world, search.id);
            if (!flood.is_inland(search.world, search.at, steps)) flood.rim_.push_back(search.id);
            if (flood.region_.awaits_sight(search.world, flood.asked_, search.at))
                flood.out_of_sight_.push_back(search.id);
        }
    };

    bool is_limited() const { return limit_ != unreached<cost>; }
    goal_type goal_in(const Graph& world) { return {world, heuristic_, nearest_, asked_, region_}; }

    static std::uint64_t estimate_version(const Graph& world) {
        if constexpr (is_tiled && traits_of<Graph>.has_links) return world.estimate_version();
        if constexpr (is_tiled) return static_cast<std::uint64_t>(world.cheapest_step());
        return revision_of(world);
    }

    void aim(const Graph& world, const query_for<Graph>& placed) {
        asked_ = placed;
        asked_.options.observer = {};
        asked_.options.closest = false;
        version_ = estimate_version(world);
        region_.prepare(world, asked_);
        goal_type goal = goal_in(world);
        for (const node& each : asked_.starts) loop_.add_start(world, each, goal);
    }

    status run_loop(const Graph& world, std::size_t& budget) {
        goal_type goal = goal_in(world);
        const std::size_t before = loop_.stats().work;
        const status outcome = loop_.run(world, edges{*this}, goal, budget);
        draw_work(budget, loop_.stats().work - before);
        return outcome;
    }

    /// Whether a node with this many steps has all that it could have, so that no edit can add one.
    bool is_inland(const Graph& world, const node& at, int steps) const {
        if constexpr (is_tiled && !traits_of<Graph>.has_links) {
            world.template steps<false>(
                at, [&](const node& to) { return world.contains(to) ? ticks_per_step : 0; },
                [&](const node& /*to*/, ticks /*step*/) { --steps; });
            return steps == 0 && !is_limited();
        }
        return false;
    }

    /// Relaxes the edges of a node that has been reached, and returns how many it has.
    int spread(const Graph& world, node_id from_id) {
        const node from = loop_.nodes().node_of(world, from_id);
        const cost g = loop_.nodes().cost(from_id);
        const unit_view<Graph> view{world, asked_.options};
        goal_type goal = goal_in(world);
        int steps = 0;
        auto relax = [&](const node& to, auto step) {
            ++steps;
            if (!loop_.admits(g, step)) return;
            const node_id id = loop_.nodes().id_of(world, to);
            const auto sum = static_cast<cost>(g + static_cast<cost>(step));
            if (id == no_node || (is_limited() ? !loop_.nodes().improves(id, sum) : loop_.nodes().is_reached(id)))
                return;
            const bool is_over =
                is_limited() && (sum > limit_ || (std::is_integral_v<cost> && goal.estimate(to) > limit_ - sum));
            has_met_limit_ |= is_over;
            if (!is_over) loop_.reach({id, to, sum}, from_id, from, goal);
        };
        if (is_tiled ? !view.is_open(from) : !view.contains(from)) return 0;
        if constexpr (Backward) {
            view.predecessors(from, relax);
        } else {
            detail::each_neighbor(view, from, relax);
        }
        return steps;
    }

    search_loop<Graph, bucket_queue> loop_;
    query_for<Graph> asked_;
    goal_region<Graph> region_;
    default_heuristic heuristic_;
    nearest_node<cost> nearest_;
    buffer<node_id> rim_;           // the expanded nodes from which an edit could lead further
    buffer<node_id> out_of_sight_;  // those in range, which an edit could make goals
    std::uint64_t version_ = 0;
    cost limit_ = unreached<cost>;
    node_id end_ = no_node;
    bool has_missed_edits_ = false;
    bool has_met_limit_ = false;
};

}  // namespace lodestar::detail
