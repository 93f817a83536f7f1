// Cells that belong to the user, and are read through a callable in every search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

template <class Read, class Node>
concept reads_walls_only = std::is_same_v < std::invoke_result_t<const Read&, Node>,
bool > ;

/// `read(cell)` gives `true` or a cost for an open cell, `false` or `wall` for a wall.
template <class Extent, class Read>
class viewed_cells : public Extent {
    using node = typename Extent::node_type;
    static constexpr bool walls_only = reads_walls_only<Read, node>;

public:
    viewed_cells(const Extent& size, Read read, double cheapest)
        : Extent(size), read_(std::move(read)), cheapest_(walls_only ? ticks_per_step : terrain_ticks(cheapest)) {
        if (cheapest_ < 0) Extent::operator=(Extent{fault_of(cheapest_)});
    }

    /// Says that the cells have changed, so that a search in progress gives `status::map_changed`.
    void touch() { ++touches_; }
    std::uint64_t known_edits() const { return touches_; }

    /// Ticks to enter a cell; 0 for a wall or outside.
    LODESTAR_INLINE ticks entry(node at) const {
        if (!this->contains(at)) return 0;
        const ticks cost = entry_ticks(read_(at));
        return !walls_only && cost > 0 && cost < cheapest_ ? fault_ticks(errc::below_cheapest) : cost;
    }

    ticks cheapest_step() const { return walls_only ? ticks_per_step : cheapest_; }

protected:
    const Read& reader() const { return read_; }

private:
    Read read_;
    ticks cheapest_;
    std::uint64_t touches_ = 0;
};

}  // namespace lodestar::detail
