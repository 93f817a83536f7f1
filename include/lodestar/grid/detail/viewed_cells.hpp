// Cells that belong to the user, and are read through a callable in every search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/square/detail/surroundings.hpp>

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

public:
    static constexpr bool is_stored = false;
    static constexpr bool walls_only = reads_walls_only<Read, node>;

    viewed_cells(const Extent& size, Read read, double cheapest)
        : Extent(size), read_(std::move(read)), cheapest_(walls_only ? ticks_per_step : terrain_ticks(cheapest)),
          lowest_(__builtin_bit_cast(std::uint64_t, cheapest)),
          span_(__builtin_bit_cast(std::uint64_t, max_terrain_cost) - lowest_) {
        if (cheapest_ < 0) Extent::operator=(Extent{fault_of(cheapest_)});
    }

    /// Says that the cells have changed, so that a search in progress checks its result against them.
    void touch() { ++touches_; }
    std::uint64_t known_edits() const { return touches_; }

    /// Returns the ticks to enter a cell, or 0 for a wall or outside the map.
    LODESTAR_INLINE ticks entry(node at) const {
        if (!this->contains(at)) return 0;
        const ticks cost = entry_ticks(read_(at));
        // Unsigned, so that a wall is not below the cheapest.
        const bool too_cheap = static_cast<std::uint64_t>(cost - 1) < static_cast<std::uint64_t>(cheapest_ - 1);
        return walls_only || LODESTAR_USUALLY(!too_cheap) ? cost : fault_ticks(errc::below_cheapest);
    }

    ticks cheapest_step() const { return walls_only ? ticks_per_step : cheapest_; }

    /// Returns whether the user has given a cheapest cost above the least that any cell may have.
    bool states_cheapest() const { return cheapest_step() > rounded_ticks(min_terrain_cost); }

    /// Returns the least valid cost in ticks of `count` cells inside the map, from `first` on along its row.
    LODESTAR_INLINE ticks cheapest_in_row(cell first, int count) const {
        // The bits of valid costs order as they do. Those of a wall, or of a cost out of range, wrap round past them.
        constexpr auto lowest = __builtin_bit_cast(std::uint64_t, min_terrain_cost * 0.9999);
        std::uint64_t least = __builtin_bit_cast(std::uint64_t, max_terrain_cost) - lowest;
        for (int x = first.x; x < first.x + count; ++x)
            least = smaller(least,
                            __builtin_bit_cast(std::uint64_t, static_cast<double>(read_(cell{x, first.y}))) - lowest);
        return rounded_ticks(__builtin_bit_cast(double, least + lowest));
    }

protected:
    /// `read_surroundings`, with one test of the bounds and one of the costs for all nine cells.
    LODESTAR_INLINE bool read_around(cell at, bool corners, surroundings& costs) const {
        if (LODESTAR_RARELY(!this->contains(at - cell{1, 1}) || !this->contains(at + cell{1, 1})))
            return read_each(at, corners, costs);
        bool sound = true;
        each_surrounding(corners, [&](unsigned to, cell offset) LODESTAR_INLINE {
            if constexpr (walls_only) {
                costs[to] = to == 8 || read_(at + offset);
            } else {
                const auto cost = static_cast<double>(read_(at + offset));
                const auto bits = __builtin_bit_cast(std::uint64_t, cost);
                sound &= is_wall(cost) | (bits - lowest_ <= span_);
                costs[to] = __builtin_bit_cast(ticks, cost);
            }
        });
        if constexpr (walls_only) return true;
        if (LODESTAR_RARELY(!sound)) return read_each(at, corners, costs);
        each_surrounding(corners, [&](unsigned to, cell) LODESTAR_INLINE {
            costs[to] = rounded_ticks(__builtin_bit_cast(double, costs[to]));
        });
        return true;
    }

    const Read& reader() const { return read_; }

private:
    LODESTAR_NOINLINE bool read_each(cell at, bool corners, surroundings& costs) const {
        return read_surroundings(
            corners, [&](cell offset) LODESTAR_NOINLINE_LAMBDA { return entry(at + offset); }, costs);
    }

    Read read_;
    ticks cheapest_;
    std::uint64_t lowest_;  // the bits of the cheapest cost, which order as costs do
    std::uint64_t span_;
    std::uint64_t touches_ = 0;
};

}  // namespace lodestar::detail
