// A grid that skips the steps which cannot be part of a shortest path.
#pragma once

#include <lodestar/engine/detail/grid_adaptor.hpp>
#include <lodestar/grid/square/grid.hpp>

namespace lodestar::detail {

/// Exact for every kind of move and terrain, and reaches every cell.
class pruned_grid : public grid_adaptor {
public:
    static constexpr bool unit_steps = true;
    static constexpr bool prunes_steps = true;

    using grid_adaptor::grid_adaptor;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        base().successors(search, visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void improving_neighbors(const Search& search, Visit visit) const {
        base().improving_neighbors(search, visit);
    }

    template <bool WholeCosts, class Search, class Entry, class Visit>
    LODESTAR_INLINE void useful_steps(const Search& search, Entry entry, Visit visit) const {
        base().useful_steps<WholeCosts>(search, entry, visit);
    }
};

}  // namespace lodestar::detail
