// Estimates what a line from any cell to the goal costs, from what a path of steps does.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/shape/detail/ground.hpp>

namespace lodestar::detail {

/// Steps are far quicker to search than lines, and in the open cost at most a known share more. So one search from the
/// goal gives an estimate that knows the walls and the terrain.
template <class World>
class line_estimate {
public:
    /// For lines from `start` that cost no more than `most`.
    line_estimate(const World& world, const ground<World>& land, cell start, cell goal, double most)
        : world_(world), land_(land), share_(least_share(world.lattice().rules())) {
        towards aim{{}, world.lattice(), land.cheapest(), start};
        // Steps from the goal pay for all of the start's cell, and a line for only half.
        loop_.begin(world,
                    {.bucket_width = land.cheapest(), .f = nearest_cost<World>(most / share_) + land.entry(start)});
        loop_.add_start(world, goal, aim);
        const auto search = [&](const auto& view) { loop_.run(world, view, aim, traits_of<World>.work_limit); };
        land.unit() == nullptr ? search(world) : search(unit_view<World>{world, *land.unit()});
    }

    /// `unreached` for a cell that is too far out of the way.
    LODESTAR_INLINE ticks from(cell at) const {
        const node_id id = loop_.reached_id(world_, at);
        if (id == no_node) return unreached<ticks>;
        return static_cast<ticks>(share_ * static_cast<double>(loop_.nodes().cost(id) - land_.entry(at)));
    }

private:
    struct towards : no_goal<World> {
        const square_lattice& lattice;
        ticks cheapest;
        cell start;

        LODESTAR_INLINE ticks estimate(cell at) const { return lattice.distance(at, start, cheapest); }
    };

    /// The least that a line's length can be, as a share of what the steps along it cost.
    static double least_share(moves rules) {
        if (rules.diagonals == diagonals::never) return 0.7071;
        return rules.diagonal_cost == diagonal_cost::one ? 1 : 0.9238;
    }

    const World& world_;
    const ground<World>& land_;
    double share_;
    search_loop<World, bucket_queue> loop_;
};

}  // namespace lodestar::detail
