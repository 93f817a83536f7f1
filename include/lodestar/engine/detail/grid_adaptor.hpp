// What both grid engines pass straight on to their grid.
#pragma once

#include <lodestar/graph/detail/wrapper.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <cstdint>

namespace lodestar::detail {

class grid_adaptor : public wrapper<grid> {
public:
    static constexpr bool is_adaptor = true;
    static constexpr bool prunes_successors = true;

    /// `map` is searched. It is `source`, or derived from it, so that is where edits show.
    grid_adaptor(const grid& map, const grid& source) : wrapper(map), source_(&source) {}

    std::uint64_t revision() const { return source_->revision(); }
    ticks edge_cost(cell from, cell to) const { return base().edge_cost(from, to); }
    LODESTAR_INLINE ticks estimate(cell from, cell to) const { return base().estimate(from, to); }

    template <class Visit>
    void neighbors(cell from, Visit visit) const {
        base().neighbors(from, visit);
    }

    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(cell at, Costs costs, Visit visit) const {
        base().steps<Backward>(at, costs, visit);
    }

private:
    const grid* source_;
};

}  // namespace lodestar::detail
