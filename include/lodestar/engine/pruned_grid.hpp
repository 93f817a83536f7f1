// A grid that skips the steps which cannot be part of a shortest path.
#pragma once

#include <lodestar/engine/grid_adaptor.hpp>
#include <lodestar/grid/grid.hpp>

namespace lodestar::detail {

/// Exact for every kind of move and terrain, and reaches every cell.
class pruned_grid : public grid_adaptor {
public:
    static constexpr bool unit_steps = true;

    using grid_adaptor::grid_adaptor;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        base().each_step<false>(search.at, useful_steps<false>(base(), search), visit);
    }
};

}  // namespace lodestar::detail
