// Tile worlds with no edges, in 2D and 3D, whose cells the game keeps.
#pragma once

#include <lodestar/grid/detail/tile_world.hpp>
#include <lodestar/grid/detail/viewed_cells.hpp>
#include <lodestar/grid/square/moves.hpp>
#include <lodestar/grid/voxel/voxel.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <concepts>
#include <utility>

namespace lodestar {
namespace detail {

template <class Node>
class endless_extent {
public:
    using node_type = Node;

    explicit endless_extent(errc fault = errc::none) : fault_(fault) {}
    lodestar::error error() const { return fault_; }
    static bool contains(Node at) { return is_in_range(at); }

private:
    errc fault_;
};

template <class Read, class Node>
constexpr void require_walls_only() {
    static_assert(reads_walls_only<Read, Node>,
                  "lodestar: a callable that returns costs must be followed by the cheapest cost it can return");
}

}  // namespace detail

/// `endless_grid` and `endless_voxels` make this world, whose coordinates run to a billion either way.
template <class Lattice, class Read>
class endless_world
    : public detail::tile_world<Lattice, detail::viewed_cells<detail::endless_extent<node_t<Lattice>>, Read>> {
public:
    /// A search with no `max_work` gives up after two million units of work, with `status::work_limit`.
    static constexpr graph_traits lodestar_traits = [] {
        graph_traits own = endless_world::tile_world::lodestar_traits;
        own.work_limit = 2'000'000;
        return own.with(&graph_traits::is_paged, &graph_traits::prunes_successors);
    }();

    endless_world(Lattice rules, Read read, double cheapest)
        : endless_world::tile_world(rules, detail::endless_extent<node_t<Lattice>>{}, std::move(read), cheapest) {}
};

/// Makes an endless plane. `read(cell)` is asked afresh in each search, at most once a cell unless the unit has rules,
/// and returns a cost or `wall`. No cost is below `cheapest`.
template <std::invocable<cell> Read>
[[nodiscard]] auto endless_grid(Read read, double cheapest, moves rules = {}) {
    return endless_world{detail::square_lattice{rules}, std::move(read), cheapest};
}

/// Does the same where `is_open(cell)` returns a `bool`.
template <std::invocable<cell> Read>
[[nodiscard]] auto endless_grid(Read is_open, moves rules = {}) {
    detail::require_walls_only<Read, cell>();
    return endless_grid(std::move(is_open), 1.0, rules);
}

/// Makes an endless space, as `endless_grid` makes a plane.
template <std::invocable<voxel> Read>
[[nodiscard]] auto endless_voxels(Read read, double cheapest, voxel_moves rules = {}) {
    return endless_world{detail::voxel_lattice{rules}, std::move(read), cheapest};
}

template <std::invocable<voxel> Read>
[[nodiscard]] auto endless_voxels(Read is_open, voxel_moves rules = {}) {
    detail::require_walls_only<Read, voxel>();
    return endless_voxels(std::move(is_open), 1.0, rules);
}

}  // namespace lodestar
