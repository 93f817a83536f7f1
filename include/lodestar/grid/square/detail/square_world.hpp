// Tells grids, views and endless grids from other worlds.
#pragma once

#include <lodestar/grid/square/moves.hpp>

#include <concepts>

namespace lodestar::detail {

/// A world whose only edges are the steps between square cells.
template <class World>
concept square_world = requires(const World& world) {
    { world.lattice() } -> std::same_as<const square_lattice&>;
};

}  // namespace lodestar::detail
