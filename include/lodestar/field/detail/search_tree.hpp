// The cheapest paths between a set of roots and every node reached, kept as a snapshot for look-up.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/tile/tiles.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// A world's numbering of its nodes. A snapshot copies it where it can, since the world may be assigned another size.
template <class Graph>
struct numbering {
    void copy(const Graph& /*world*/) {}
    const Graph& of(const Graph& world) const { return world; }
};

template <class Graph>
requires(traits_of<Graph>.has_numbering) struct numbering<Graph> {
    std::remove_cvref_t<decltype(std::declval<const Graph&>().numbering())> kept;

    void copy(const Graph& world) { kept = world.numbering(); }
    const auto& of(const Graph& /*world*/) const { return kept; }
};

template <class Graph>
struct search_tree {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

    search_loop<Graph, bucket_queue> loop;
    options_for<Graph> options;
    numbering<Graph> numbers;
    typename ends_for<Graph>::type snaps;
    kept_verdict state;
    search_stats earlier_work;    ///< The work done before the loop was last resumed, if that counts too.
    bool met_cost_limit = false;  ///< Whether some node may be missing only because it costs too much.
    bool is_readable = false;     ///< Whether look-ups may use the nodes while the tree is in progress.

    search_stats stats() const { return search_stats{earlier_work} += loop.stats(); }
    bool is_complete() const { return state->outcome == status::found; }

    /// Every change to the tree begins with this, so that an exception cannot leave a half-made tree in use.
    void invalidate() { state = verdict{status::idle}; }

    /// Clears the tree and queues the usable `roots`, which are starts or goals as `if_no_root` says. Returns false,
    /// with `state` set, if the search cannot begin.
    template <class Goal>
    bool add_roots(const Graph& world, vector<node>& roots, status if_no_root, Goal& goal) {
        state = check_world(world, options);
        if (state->refused()) return false;
        invalidate();
        const error fault = if_no_root == status::invalid_start ? snaps.place_starts(world, options, roots)
                                                                : snaps.place_goals(world, options, roots);
        if (fault) {
            state = verdict{if_no_root, fault};
            return false;
        }
        begin(world);
        for (const node& root : roots) loop.add_start(world, root, goal);
        return true;
    }

    void begin(const Graph& world) {
        numbers.copy(world);
        earlier_work = {};
        met_cost_limit = false;
        loop.begin(world, bounds(world));
    }

    /// Begins a repair.
    void resume(search_bounds<cost> limits) {
        loop.resume(limits);
        earlier_work = {};
        // The limit may have turned a node away without the loop seeing it.
        met_cost_limit = options.max_cost.has_value();
    }

    /// Queues a root that starts at a cost, unless that is over the limit or the node has a cheaper path.
    void add_root(const Graph& world, const node& at, cost start) {
        if (!loop.admits(cost{}, start)) return;
        no_goal<Graph> everywhere;
        const node_id id = loop.nodes().id_of(world, at);
        if (loop.nodes().improves(id, start)) loop.reach({id, at, start}, id, at, everywhere);
    }

    search_bounds<cost> bounds(const Graph& world) const {
        return {bucket_width_of(unit_view<Graph>{world, options}), cost_limit_of(world, options)};
    }

    /// Runs to the end.
    template <class View, class Goal>
    void run(const Graph& world, const View& view, Goal& goal) {
        invalidate();
        work_budget whole;
        state = advance(world, view, goal, whole);
    }

    /// Having nothing left to reach, within the cost limit, counts as `found`. It leaves `state` to the caller.
    template <class View, class Goal>
    verdict advance(const Graph& world, const View& view, Goal& goal, work_budget& budget) {
        const std::size_t before = loop.stats().work;
        const status outcome =
            run_within_limits(*this, options, traits_of<Graph>.work_limit, budget.left, [&](std::size_t slice) {
                return verdict{loop.run(world, view, goal, slice)};
            }).outcome;
        budget.spend(loop.stats().work - before);
        met_cost_limit = met_cost_limit || outcome == status::cost_limit;
        const bool complete = outcome == status::unreachable || outcome == status::cost_limit;
        return {complete ? status::found : outcome, loop.fault(outcome)};
    }

    node_id find(const Graph& world, const node& at) const {
        const bool has_nodes = is_complete() || (is_readable && state->outcome == status::in_progress);
        return has_nodes && contains(numbers.of(world), at) ? loop.reached_id(numbers.of(world), at) : no_node;
    }

    std::optional<length_t<Graph>> distance(const Graph& world, const node& at) const {
        const node_id id = find(world, at);
        if (id == no_node) return std::nullopt;
        return to_length<Graph>(loop.nodes().cost(id));
    }

    status trace(const Graph& world, const node& at, bool from_root, path_for<Graph>& path) const {
        const node_id id = is_complete() ? find(world, at) : no_node;
        if (id == no_node) {
            path_writer::fail(path, is_complete() ? status::unreachable : state->outcome, state->cause);
        } else {
            path_writer::write(path, status::found, [&](auto& route) {
                loop.trace(numbers.of(world), id, route);
                const cost start = loop.nodes().cost(find(world, route.back()));
                if (from_root) route.reverse();
                return to_length<Graph>(static_cast<cost>(loop.nodes().cost(id) - start));
            });
        }
        return path.status();
    }
};

}  // namespace lodestar::detail
