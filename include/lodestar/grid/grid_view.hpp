// A square grid read from the user's own data, with no copy.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/extent.hpp>
#include <lodestar/grid/moves.hpp>
#include <lodestar/search/heuristics.hpp>

namespace lodestar {

struct view_options {
    lodestar::moves moves{};

    /// No open cell costs less; a search that meets one that does fails with `errc::below_cheapest`.
    /// The default is always safe. Stating the real figure makes searches over costs much faster.
    double cheapest = min_terrain_cost;
};

/// Asks `entry(cell)` afresh in every search: `true` or a cost for an open cell, `false` or `wall` for a wall.
template <class Entry>
class grid_view : public detail::extent {
public:
    using node_type = cell;
    using cost_type = ticks;
    static constexpr bool unit_steps = true;

    grid_view(const extent& size, Entry read, view_options options)
        : extent(size), entry_(std::move(read)), rules_(options.moves),
          cheapest_(walls_only ? ticks_per_step : detail::terrain_ticks(options.cheapest)) {
        if (cheapest_ < 0) extent::operator=(extent{detail::fault_of(cheapest_)});
    }

    lodestar::moves moves() const { return rules_; }

    /// False outside the map.
    bool is_open(cell at) const { return entry(at) != 0; }

    /// @name The graph interface, in ticks
    ///@{
    template <class Visit>
    LODESTAR_INLINE void neighbours(cell at, Visit visit) const {
        steps<false>(
            at, [&](cell to) { return entry(to); }, visit);
    }
    template <class Visit>
    LODESTAR_INLINE void predecessors(cell at, Visit visit) const {
        steps<true>(
            at, [&](cell from) { return entry(from); }, visit);
    }
    template <bool Backward, class Costs, class Visit>
    LODESTAR_INLINE void steps(cell at, Costs costs, Visit visit) const {
        detail::square_steps<Backward>(rules_, at, costs, visit);
    }
    ticks entry(cell at) const {
        if (!contains(at)) return 0;
        const ticks cost = detail::entry_ticks(entry_(at));
        return !walls_only && cost > 0 && cost < cheapest_ ? detail::fault_ticks(errc::below_cheapest) : cost;
    }
    ticks cheapest_step() const { return cheapest_; }
    step_costs<ticks> cheapest_steps() const { return detail::cheapest_steps(rules_, cheapest_); }
    ticks estimate(cell from, cell to) const {
        return octile::measure(detail::gaps_between(from, to), detail::tightest_steps(rules_, cheapest_));
    }
    ///@}

private:
    static constexpr bool walls_only = std::is_same_v<std::invoke_result_t<const Entry&, cell>, bool>;

    Entry entry_;
    lodestar::moves rules_;
    ticks cheapest_;
};

namespace detail {

template <class Tiles>
concept tile_array = requires(Tiles& tiles) {
    tiles[std::size_t{0}];
};

struct zero_is_open {
    template <class Tile>
    constexpr bool operator()(const Tile& tile) const {
        return tile == Tile{};
    }
};

}  // namespace detail

/// A view of whatever `entry(cell)` reads.
template <std::invocable<cell> Entry>
[[nodiscard]] auto view(std::integral auto width, std::integral auto height, Entry entry, view_options options = {}) {
    const detail::extent size{detail::to_coordinate(width), detail::to_coordinate(height)};
    return grid_view<Entry>{size, std::move(entry), options};
}

/// A view of a container, array or pointer holding tiles row by row, which must outlive it.
/// `entry(tile)` answers as for `grid_view`; without one, 0 is open and anything else a wall.
template <class Tiles, class Entry = detail::zero_is_open>
requires detail::tile_array<Tiles>
[[nodiscard]] auto view(Tiles&& tiles, std::integral auto width, std::integral auto height, Entry entry = {},
                        view_options options = {}) {
    constexpr bool is_pointer = std::is_pointer_v<std::remove_reference_t<Tiles>>;
    static_assert(is_pointer || std::is_lvalue_reference_v<Tiles>, "lodestar: a view of a temporary would dangle");
    detail::extent size{detail::to_coordinate(width), detail::to_coordinate(height)};
    if constexpr (!is_pointer) {
        if (!size.error() && std::size(tiles) != size.node_count()) size = detail::extent{errc::wrong_data_length};
    }
    // A container is held by address, so that it may reallocate.
    const auto source = [&] {
        if constexpr (is_pointer) {
            return tiles;
        } else {
            return &std::as_const(tiles);
        }
    }();
    auto read = [source, size, entry = std::move(entry)](cell at) {
        if constexpr (is_pointer) {
            return entry(source[size.index_of(at)]);
        } else {
            return entry((*source)[size.index_of(at)]);
        }
    };
    return grid_view<decltype(read)>{size, std::move(read), options};
}

}  // namespace lodestar
