// A square grid read from the user's own data, with no copy.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/detail/viewed_cells.hpp>
#include <lodestar/grid/square/moves.hpp>

namespace lodestar {

struct view_options {
    lodestar::moves moves{};

    /// No open cell costs less; a search that meets one that does fails with `errc::below_cheapest`.
    /// The default is always safe. Stating the real figure saves each search from reading the cells around it to find
    /// out.
    double cheapest = min_terrain_cost;
};

/// Asks `read(cell)` afresh in every search: `true` or a cost for an open cell, `false` or `wall` for a wall.
template <class Read>
class grid_view : public detail::tile_world<detail::square_lattice, detail::viewed_cells<detail::extent, Read>> {
public:
    grid_view(const detail::extent& size, Read read, view_options options)
        : grid_view::tile_world(detail::square_lattice{options.moves}, size, std::move(read), options.cheapest) {}

    lodestar::moves moves() const { return this->lattice().rules(); }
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

/// Makes a view of whatever `entry(cell)` reads.
template <std::invocable<cell> Entry>
[[nodiscard]] auto view(std::integral auto width, std::integral auto height, Entry entry, view_options options = {}) {
    const detail::extent size{detail::to_coordinate(width), detail::to_coordinate(height)};
    return grid_view<Entry>{size, std::move(entry), options};
}

/// Makes a view of a container, array or pointer holding tiles row by row, which must outlive it.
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
    auto read = [source, size, cost_of = std::move(entry)](cell at) {
        if constexpr (is_pointer) {
            return cost_of(source[size.index_of(at)]);
        } else {
            return cost_of((*source)[size.index_of(at)]);
        }
    };
    return grid_view<decltype(read)>{size, std::move(read), options};
}

}  // namespace lodestar
