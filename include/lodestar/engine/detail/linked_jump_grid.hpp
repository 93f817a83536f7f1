// Jump point search on a grid with links.
#pragma once

#include <lodestar/engine/detail/clear_way.hpp>
#include <lodestar/engine/detail/jump_grid.hpp>

namespace lodestar::detail {

/// Finds the entrance of a link as jumps find the goal: sweeps pause in line with it, and a clear straight way to it
/// is an edge. A search starts afresh from each exit.
template <class Linked>
class linked_jump_grid : public jump_grid {
public:
    static constexpr graph_traits lodestar_traits = jump_grid::lodestar_traits.with(&graph_traits::has_links);

    explicit linked_jump_grid(const Linked& world) : jump_grid(world.base()), world_(&world) {}

    /// Scans know nothing of thin walls and forbidden steps.
    static bool pays_on(const Linked& world) {
        return world.has_base() && world.only_adds_edges() && world.links().are_few() &&
               jump_grid::pays_on(world.base());
    }

    bool suits(const Linked& world) const { return world_ == &world && jump_grid::suits(world.base()); }

    const auto& links() const { return world_->links(); }
    ticks estimate(cell from, cell to) const { return world_->estimate(from, to); }

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit /*visit*/) const {
        if (LODESTAR_RARELY(links().rows().contains(search.at.y) || links().columns().contains(search.at.x)))
            offer_links(search);
        offer_jumps(search, [this](cell at, cell along) LODESTAR_INLINE {
            const int to_row = links().rows().steps_from(at.y, along.y);
            return along.x == 0 ? to_row : smaller(to_row, links().columns().steps_from(at.x, along.x));
        });
    }

    void trace_edge(cell from, cell to, route<cell>& out) const {
        for (const auto& link : links()) {
            if (link.from == from && link.to == to &&
                (link.price < way_cost(from, to) || !is_clear_way(base(), from, to)))
                return out.add(from);
        }
        jump_grid::trace_edge(from, to, out);
    }

private:
    ticks way_cost(cell from, cell to) const { return base().lattice().distance(from, to, base().entry(to)); }

    template <class Search>
    LODESTAR_NOINLINE void offer_links(const Search& search) const {
        const cell at = search.at;
        for (const auto& link : links()) {
            if (LODESTAR_USUALLY((link.from.x != at.x) & (link.from.y != at.y))) continue;
            if (!base().is_open(link.from) || !base().is_open(link.to)) continue;
            if (link.from == at) {
                search.offer(base().index_of(link.to), link.to, link.price);
            } else if (is_clear_line(base(), at, link.from, base().entry(link.from))) {
                search.offer(base().index_of(link.from), link.from, way_cost(at, link.from));
            }
        }
    }

    const Linked* world_;
};

}  // namespace lodestar::detail
