// Lazy Theta* (Nash, Koenig and Tovey, 2010) as a set of successors for the search loop.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/detail/searching/line_estimate.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// A cell's parent may be any cell in sight. Each neighbor is offered the parent of the cell being expanded, on
/// trust; the line is checked only when that neighbor is expanded in turn. A cost on trust is even and a settled one
/// odd, which spares a second table. This object is both the edges and the goal of its search.
template <class World>
class theta_star : public no_goal<World> {
    using nodes = wrapper<World>;

public:
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    /// No line more expensive than `most` is looked at.
    theta_star(const World& world, const ground<World>& land, cell start, cell goal, double most)
        : world_(world), land_(land), lattice_(world.lattice()), cost_to_goal_(world, land, start, goal, most),
          cheapest_(static_cast<double>(land.cheapest())), most_(nearest_cost<World>(most)), start_(start),
          goal_(goal) {}

    /// The corners of the line, or nothing.
    vector<point> find() {
        loop_.begin(world_, {});
        loop_.add_start(world_, start_, *this);
        vector<point> line;
        if (loop_.run(world_, *this, *this, traits_of<World>.work_limit) != status::found) return line;
        route<cell> corners;
        loop_.trace(world_, loop_.found_goal(), corners);
        for (const cell at : corners.turns()) line.push_back(centre_of(at));
        reverse_items(line);
        return line;
    }

    /// `cost_to_goal_` would be closer, but lines come out more expensive unless cells settle on a broad front.
    ticks estimate(cell at) const { return static_cast<ticks>(straight_line(at, goal_) * cheapest_); }

    /// The loop asks this of each cell that it takes, which is the moment to check its line.
    bool is_goal(cell at) {
        const node_id id = loop_.nodes().id_of(world_, at);
        is_fresh_ = !is_settled(id);
        if (is_fresh_) settle(id, at);
        return at == goal_;
    }

    template <class Search, class Visit>
    void successors(const Search& search, Visit /*visit*/) const {
        if (!is_fresh_) return;
        auto& known = search.loop.nodes();
        const cell parent = search.parent();
        const ticks g = known.cost(search.id);
        const node_id parent_id = known.id_of(world_, parent);
        const double so_far = straight_line(parent, search.at);
        for (std::size_t i = 0; i < unsettled_count_; ++i) {
            const neighbor& next = unsettled_[i];
            const double further = straight_line(parent, next.at) - so_far;
            const ticks assumed =
                larger(g + static_cast<ticks>(further * static_cast<double>(next.entry)), g + 1) / 2 * 2;
            if (cost_to_goal_.from(next.at) > most_ - assumed) continue;
            if (further > 0 ? known.improves(next.id, assumed) : !known.is_reached(next.id))
                search.loop.reach({next.id, next.at, assumed}, parent_id, parent, search.goal);
        }
    }

private:
    struct neighbor {
        cell at;
        node_id id;
        ticks entry;
    };

    bool is_settled(node_id id) const { return loop_.nodes().is_reached(id) && loop_.nodes().cost(id) % 2 != 0; }

    /// Gives the cell the cheaper of its trusted line, if that is clear, and a step from a settled neighbor. Lists the
    /// other neighbors for `successors`.
    void settle(node_id id, cell at) {
        auto& known = loop_.nodes();
        cell parent = known.parent(world_, id, at);
        const ticks line = land_.ticks_between(parent, at);
        ticks best = line == unreached<ticks> ? line : known.cost(known.id_of(world_, parent)) + line;
        const ticks here = land_.entry(at);
        unsettled_count_ = 0;
        const auto look_at = [&](cell other, ticks /*cost*/) LODESTAR_INLINE {
            const neighbor next{other, known.id_of(world_, other), land_.entry(other)};
            if (!is_settled(next.id)) {
                unsettled_[unsettled_count_++] = next;
                return;
            }
            const double length = other.x != at.x && other.y != at.y ? 1.4142135623730951 : 1;
            const ticks by_step =
                known.cost(next.id) + static_cast<ticks>(length / 2 * static_cast<double>(here + next.entry));
            // Rounding must not break a straight line into steps.
            if (by_step + 4 < best) best = by_step, parent = other;
        };
        lattice_.steps<false>(
            at, [&](cell to) LODESTAR_INLINE { return land_.entry(to); }, look_at);
        known.set(id, at, best | 1, known.id_of(world_, parent), parent);
    }

    nodes world_;
    const ground<World>& land_;
    square_lattice lattice_;
    line_estimate<World> cost_to_goal_;
    double cheapest_;
    ticks most_;
    cell start_;
    cell goal_;
    search_loop<deferred<nodes, World>, binary_heap> loop_;
    std::array<neighbor, 8> unsettled_{};
    std::size_t unsettled_count_ = 0;
    bool is_fresh_ = false;
};

}  // namespace lodestar::detail
