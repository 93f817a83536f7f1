// A grid worked out from a map for one shape of body, which a pathfinder keeps between queries.
#pragma once

#include <lodestar/grid/square/grid.hpp>

#include <array>
#include <cstdint>

namespace lodestar::detail {

struct derived_grid {
    std::array<double, 2> shape{};  ///< What it was made for.
    std::uint64_t revision = 0;     ///< Of the map, when it last caught up.
    grid map{};
};

}  // namespace lodestar::detail
