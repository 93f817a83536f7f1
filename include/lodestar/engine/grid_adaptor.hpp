// The part of the graph interface that every engine passes straight on to its grid.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lodestar/grid/grid.hpp>

namespace lodestar::detail {

class grid_adaptor {
public:
    using node_type = cell;
    using cost_type = ticks;
    static constexpr bool is_adaptor = true;
    static constexpr bool prunes_successors = true;

    /// `map` is searched. It is `source`, or derived from it, so that is where edits show.
    grid_adaptor(const grid& map, const grid& source) : map_(&map), source_(&source) {}

    lodestar::error error() const { return map_->error(); }
    std::uint64_t revision() const { return source_->revision(); }
    std::size_t node_count() const { return map_->node_count(); }
    node_id index_of(cell at) const { return map_->index_of(at); }
    cell node_at(node_id index) const { return map_->node_at(index); }
    bool contains(cell at) const { return map_->contains(at); }
    bool is_open(cell at) const { return map_->is_open(at); }
    ticks entry(cell at) const { return map_->entry(at); }
    terrain_kind kind(cell at) const { return map_->kind(at); }
    ticks edge_cost(cell from, cell to) const { return map_->edge_cost(from, to); }
    ticks cheapest_step() const { return map_->cheapest_step(); }
    ticks estimate(cell from, cell to) const { return map_->estimate(from, to); }

    template <class Visit>
    void neighbours(cell from, Visit visit) const {
        map_->neighbours(from, visit);
    }

    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(cell at, Costs costs, Visit visit) const {
        map_->steps<Backward>(at, costs, visit);
    }

protected:
    const grid& map() const { return *map_; }

private:
    const grid* map_;
    const grid* source_;
};

}  // namespace lodestar::detail
