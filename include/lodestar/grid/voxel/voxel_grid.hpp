// An editable box of voxels with walls and terrain costs.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/stored_cells.hpp>
#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/voxel/voxel.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar {
namespace detail {

/// Numbers voxels with z fastest, so that three bits in a row are three steps of a `voxel_lattice`.
class voxel_extent {
public:
    using node_type = voxel;
    static constexpr std::size_t max_cells = std::size_t{1} << 27;

    voxel_extent() = default;
    explicit voxel_extent(errc fault) : slice_(fault) {}
    voxel_extent(int width, int height, int depth) : slice_(depth, height), width_(width) {
        if (width < 1) slice_ = extent{errc::bad_size};
        if (slice_.error()) return;
        if (width > extent::max_side || static_cast<std::size_t>(width) > max_cells / slice_.node_count()) {
            slice_ = extent{errc::too_large};
        } else {
            per_x_ = divider{static_cast<node_id>(slice_.node_count())};
        }
    }

    lodestar::error error() const { return slice_.error(); }
    int width() const { return error() ? 0 : width_; }
    int height() const { return slice_.height(); }
    int depth() const { return slice_.width(); }
    std::size_t node_count() const { return static_cast<std::size_t>(width()) * slice_.node_count(); }
    const voxel_extent& numbering() const { return *this; }

    bool contains(voxel at) const { return at.x >= 0 && at.x < width_ && slice_.contains({at.z, at.y}); }
    node_id index_of(voxel at) const { return static_cast<node_id>((at.x * height() + at.y) * depth() + at.z); }

    voxel node_at(node_id index) const {
        const node_id x = per_x_.quotient(index);
        const cell rest = slice_.node_at(index - x * static_cast<node_id>(slice_.node_count()));
        return {x, rest.y, rest.x};
    }

    static cell place(voxel at) { return {at.x, at.y}; }
    std::optional<voxel> period(int axis) const { return axis == 0 ? voxel{width(), 0, 0} : voxel{0, height(), 0}; }

private:
    extent slice_;
    divider per_x_;
    int width_ = 0;
};

}  // namespace detail

/// Holds at most 2^27 voxels (512^3), with the calls of a `grid`. Bad input gives an empty map with an `error()`.
class voxel_grid : public detail::tile_world<detail::voxel_lattice,
                                             detail::stored_cells<detail::voxel_extent, detail::compact_costs>> {
public:
    static constexpr graph_traits lodestar_traits = tile_world::lodestar_traits.with(&graph_traits::prunes_successors);

    /// Makes an empty map, to assign to.
    voxel_grid() = default;

    /// Makes a map on which every voxel is open and costs 1.
    voxel_grid(std::integral auto width, std::integral auto height, std::integral auto depth, voxel_moves rules = {})
        : tile_world(
              detail::voxel_lattice{rules},
              voxel_extent{detail::to_coordinate(width), detail::to_coordinate(height), detail::to_coordinate(depth)}) {
        for (unsigned code = 0; code < 27; ++code) strides_[code] = index_of(detail::voxel_lattice::offsets[code]);
    }

    /// Asks `read(voxel)` about each voxel: `true` or a cost is an open one, and `false` or `wall` a wall.
    template <std::invocable<voxel> Read>
    [[nodiscard]] static voxel_grid from_function(std::integral auto width, std::integral auto height,
                                                  std::integral auto depth, Read&& read, voxel_moves rules = {}) {
        voxel_grid map{width, height, depth, rules};
        map.fill([&](voxel at) { return detail::entry_ticks(read(at)); });
        return map;
    }

    voxel_moves moves() const { return lattice().rules(); }

    /// Lists the neighbors whose cost can improve. Inside the box, nine loads give all the walls round a voxel.
    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        const voxel at = search.at;
        if (Search::counts_steps || !search.nodes.is_flat() || !contains(at - voxel{1, 1, 1}) ||
            !contains(at + voxel{1, 1, 1})) {
            return neighbors(at, visit);
        }
        std::uint32_t open = 0;
        for (unsigned code = 0; code < 27; code += 3) {
            const node_id first = search.id + strides_[code];
            open |= static_cast<std::uint32_t>(cells().open_from(first, first + 2) & 7) << code;
        }
        const auto cost_of = [&](unsigned code) {
            return detail::voxel_lattice::step_cost(code, cells().cost(search.id + strides_[code]));
        };
        const auto known_cost = [&](unsigned code) {
            const node_id index = search.id + strides_[code];
            return search.nodes.flat_cost(static_cast<std::ptrdiff_t>(index));
        };
        std::uint32_t candidates = lattice().legal_steps(open);
        if (!is_uniform() && moves().axes > 1) {
            // About half the neighbors are behind the search, and need not be priced.
            const ticks least = search.g + cheapest_step();
            std::uint32_t ahead = 0;
            for (unsigned code = 27; code-- > 0;) {
                ahead = 2 * ahead + (least < known_cost(code));
            }
            candidates &= ahead;
        }
        std::uint32_t better = 0;
        for (std::uint32_t rest = candidates; rest != 0; rest &= rest - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(rest));
            better |= std::uint32_t{search.g + cost_of(code) < known_cost(code)} << code;
        }
        for (; better != 0; better &= better - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(better));
            visit(at + detail::voxel_lattice::offsets[code], cost_of(code));
        }
    }

private:
    std::array<node_id, 27> strides_{};  // added modulo 2^32
};

}  // namespace lodestar
