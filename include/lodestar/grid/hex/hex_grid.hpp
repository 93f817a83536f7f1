// An editable map of hexagons with walls and terrain costs.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/stored_cells.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/hex/hex.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>

namespace lodestar {
namespace detail {

class hex_extent {
public:
    using node_type = hex;

    hex_extent() = default;
    explicit hex_extent(errc fault) : size_(fault) {}
    hex_extent(const extent& size, hex_layout layout) : size_(size), shear_(layout), layout_(layout) {}

    lodestar::error error() const { return size_.error(); }
    int width() const { return size_.width(); }
    int height() const { return size_.height(); }
    hex_layout layout() const { return layout_; }
    std::size_t node_count() const { return size_.node_count(); }
    const hex_extent& numbering() const { return *this; }

    /// Returns the hex in a column and row.
    hex at(cell offset) const { return shear_.to_hex(offset); }

    /// Returns the column and row of a hex.
    cell place(hex node) const { return shear_.to_offset(node); }

    bool contains(hex node) const { return is_in_range(node) && size_.contains(shear_.near_offset(node)); }
    node_id index_of(hex node) const { return size_.index_of(shear_.near_offset(node)); }
    hex node_at(node_id index) const { return shear_.near_hex(size_.node_at(index)); }

    /// Returns the step that goes once round the map, or nothing if its two edges are staggered differently.
    std::optional<hex> period(int axis) const {
        const cell across = *size_.period(axis);
        if (shear_.staggers(axis) && across[axis] % 2 != 0) return std::nullopt;
        return at(across);
    }

private:
    extent size_;
    hex_shear shear_;
    hex_layout layout_ = hex_layout::odd_r;
};

}  // namespace detail

/// Holds `width` columns by `height` rows of hexes, with the calls and limits of a `grid`. Nodes are axial;
/// `at({column, row})` and `place(hex)` convert. Bad input gives an empty map with an `error()`.
class hex_grid : public detail::tile_world<detail::hex_lattice, detail::stored_cells<detail::hex_extent>> {
public:
    static constexpr graph_traits lodestar_traits =
        tile_world::lodestar_traits.with(&graph_traits::prunes_successors, &graph_traits::is_hex);

    /// Makes an empty map, to assign to.
    hex_grid() = default;

    /// Makes a map on which every hex is open and costs 1.
    hex_grid(std::integral auto width, std::integral auto height, hex_layout arrangement = hex_layout::odd_r)
        : tile_world({}, hex_extent{{detail::to_coordinate(width), detail::to_coordinate(height)}, arrangement}) {}

    /// Asks `read(cell)` about each column and row: `true` or a cost is an open hex, and `false` or `wall` a wall.
    template <std::invocable<cell> Read>
    [[nodiscard]] static hex_grid from_function(std::integral auto width, std::integral auto height, Read&& read,
                                                hex_layout arrangement = hex_layout::odd_r) {
        hex_grid map{width, height, arrangement};
        map.fill([&](hex node) { return detail::entry_ticks(read(map.place(node))); });
        return map;
    }

    /// Ranges count steps, and a unit of size N covers every hex fewer than N steps away.
    static double separation(hex a, hex b) { return static_cast<double>(hex_distance(a, b)); }
    static bool covers(hex offset, int size) { return hex_distance(offset, {}) < size; }

    /// Lists the neighbors whose cost can improve. Three of the six never can, being the parent or next to it.
    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if (Search::counts_steps) return neighbors(search.at, visit);
        const hex ahead = search.at - search.parent();
        const cell offset = place(search.at);
        const bool inside = offset.x > 0 && offset.y > 0 && offset.x + 1 < width() && offset.y + 1 < height();
        if (LODESTAR_RARELY(ahead == hex{} || !inside || !search.nodes.is_flat()))
            return unfiltered_steps(search, ahead, visit);

        const std::array<hex, 3> ends = forward_neighbors(search.at, ahead);
        unsigned better = 0;
        for (unsigned i = 0; i < 3; ++i) {
            const node_id index = index_of(ends[i]);
            const bool improves =
                search.g + cells().cost(index) < search.nodes.flat_cost(static_cast<std::ptrdiff_t>(index));
            better |= (unsigned{improves} & unsigned{cells().is_open(index)}) << i;
        }
        for (; better != 0; better &= better - 1) {
            const hex to = ends[static_cast<std::size_t>(std::countr_zero(better))];
            visit(to, cells().cost(index_of(to)));
        }
    }

private:
    static std::array<hex, 3> forward_neighbors(hex from, hex ahead) {
        return {from + hex{ahead.q + ahead.r, -ahead.q}, from + hex{-ahead.r, ahead.q + ahead.r}, from + ahead};
    }

    template <class Search, class Visit>
    LODESTAR_NOINLINE void unfiltered_steps(const Search& search, hex ahead, Visit visit) const {
        if (ahead == hex{}) return neighbors(search.at, visit);
        for (const hex to : forward_neighbors(search.at, ahead)) {
            if (is_open(to)) visit(to, entry(to));
        }
    }
};

}  // namespace lodestar
