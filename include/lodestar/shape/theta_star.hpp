// Lazy Theta* (Nash, Koenig and Tovey, 2010) as a set of successors for the search loop.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/graph/wrapper.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/hashed_store.hpp>
#include <lodestar/search/search_loop.hpp>
#include <lodestar/shape/ground.hpp>

namespace lodestar::detail {

/// A cell's parent may be any cell in sight. Each neighbour is offered the parent of the cell being expanded, on
/// trust; the line is checked only when that neighbour is expanded in turn. This object is both view and target.
template <class World>
class theta_star {
    using nodes = wrapper<World>;

public:
    static constexpr bool prunes_successors = true;

    theta_star(const World& world, const ground<World>& land, cell goal)
        : world_(world), land_(land), lattice_(world.lattice()), cheapest_(static_cast<double>(land.cheapest())),
          goal_(goal) {}

    /// The corners of the line, or nothing.
    vector<point> find(cell start) {
        loop_.begin(world_, {});
        loop_.add_start(world_, start, *this);
        vector<point> line;
        if (loop_.run(world_, *this, *this, nodes::work_limit) != status::found) return line;
        route<cell> corners;
        loop_.trace(world_, loop_.closest(), corners);
        for (const cell at : corners.turns()) line.push_back(centre_of(at));
        reverse_items(line);
        return line;
    }

    ticks estimate(cell at) const { return static_cast<ticks>(straight_line(at, goal_) * cheapest_); }
    static ticks remoteness(cell /*at*/, ticks h) { return h; }

    /// The loop asks this of each cell that it takes, which is the moment to check its line.
    bool is_goal(cell at) {
        is_fresh_ = !is_settled(at);
        if (is_fresh_) settle(at);
        return at == goal_;
    }

    template <class Search, class Visit>
    void successors(const Search& search, Visit /*visit*/) const {
        if (!is_fresh_) return;
        auto& known = search.loop.nodes();
        const cell at = search.at;
        const cell parent = search.parent();
        const ticks g = known.cost(search.id);
        const node_id parent_id = known.id_of(world_, parent);
        each_step(at, [&](cell to) {
            const double further = straight_line(parent, to) - straight_line(parent, at);
            const ticks hoped = g + static_cast<ticks>(further * static_cast<double>(land_.entry(to)));
            const node_id id = known.id_of(world_, to);
            if (further > 0 ? known.improves(id, hoped) : !known.is_reached(id)) {
                if (!is_settled(to))
                    search.loop.reach({id, to, larger(hoped, g + 1)}, parent_id, parent, search.target);
            }
        });
    }

private:
    bool is_settled(cell at) const { return settled_.find(world_, at) != no_node; }

    template <class Visit>
    void each_step(cell at, Visit visit) const {
        lattice_.steps<false>(
            at, [&](cell to) { return land_.entry(to); }, [&](cell to, ticks /*cost*/) { visit(to); });
    }

    /// Gives the cell the cheaper of its trusted line, if that is clear, and a step from a settled neighbour.
    void settle(cell at) {
        auto& known = loop_.nodes();
        const node_id id = known.id_of(world_, at);
        cell parent = known.parent(world_, id, at);
        const auto by = [&](cell from) {
            return known.cost(known.id_of(world_, from)) +
                   nearest_cost<World>(land_.cost(centre_of(from), centre_of(at)));
        };
        if (parent != at) {
            ticks best = land_.sees(centre_of(parent), centre_of(at), 0) ? by(parent) : unreached<ticks>;
            if (best == unreached<ticks> || land_.plain_grid() == nullptr) {
                each_step(at, [&](cell from) {
                    // Rounding must not break a straight line into steps.
                    if (is_settled(from) && by(from) + 2 < best) best = by(parent = from);
                });
            }
            known.set(id, at, best, known.id_of(world_, parent), parent);
        }
        settled_.id_of(world_, at);
    }

    nodes world_;
    const ground<World>& land_;
    square_lattice lattice_;
    double cheapest_;
    cell goal_;
    search_loop<nodes, binary_heap> loop_;
    hashed_store<nodes> settled_;
    bool is_fresh_ = false;
};

}  // namespace lodestar::detail
