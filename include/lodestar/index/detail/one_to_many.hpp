// The costs from one node to several, by one search that spreads until it has them all.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/tile/detail/geometry.hpp>

namespace lodestar::detail {

template <indexed_graph Graph>
class one_to_many {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    template <class Targets>
    static double expected_work(const Graph& world, const node& from, const Targets& targets) {
        const auto all = static_cast<double>(world.node_count());
        if constexpr (tile_graph<Graph>) {
            double reach = 0;
            for (const node& to : targets) {
                if (!end_error(world, to)) reach = larger(reach, separation(world, from, to));
            }
            const double side = 2 * reach + 1;
            return smaller(all, side * side * (node::dimensions == 3 ? side : 1));
        }
        return all;
    }

    /// Sets those entries of `row` whose target can be reached from `from`, which is open.
    template <class Targets>
    void fill(const Graph& world, const node& from, const Targets& targets, length_t<Graph>* row) {
        const auto id_of = [&](const node& at) { return static_cast<node_id>(detail::index_of(world, at)); };
        until_all_reached goal{{}, world, loop_.nodes()};
        for (const node& to : targets) {
            if (!end_error(world, to)) goal.waiting.push_back(id_of(to));
        }
        loop_.begin(world, {bucket_width_of(world)});
        loop_.add_start(world, from, goal);
        loop_.run(world, world, goal, unlimited);
        for (const node& to : targets) {
            if (!end_error(world, to) && loop_.nodes().is_reached(id_of(to)))
                *row = to_length<Graph>(loop_.nodes().cost(id_of(to)));
            ++row;
        }
    }

private:
    using loop_type = search_loop<Graph, bucket_queue>;

    /// The goal is any node as expensive as every target. The loop settles all that is cheaper before it answers.
    struct until_all_reached : no_goal<Graph> {
        const Graph& world;
        const typename loop_type::store& nodes;
        vector<node_id> waiting{};
        cost costliest{};

        bool is_goal(const node& at) {
            for (; !waiting.empty() && nodes.is_reached(waiting.back()); waiting.pop_back())
                costliest = larger(costliest, nodes.cost(waiting.back()));
            return waiting.empty() && nodes.cost(nodes.find(world, at)) >= costliest;
        }
    };

    loop_type loop_;
};

}  // namespace lodestar::detail
