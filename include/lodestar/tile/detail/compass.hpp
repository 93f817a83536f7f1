// The directions of the steps on flat maps. Hexes, in axial coordinates, have all but (1, 1) and (-1, -1).
#pragma once

#include <lodestar/core/coordinates.hpp>

#include <cstdint>

namespace lodestar::detail {

/// Round the compass from east, so odd directions are diagonal and rotating a set of them turns it.
inline constexpr plain_array<cell, 8> directions{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

inline constexpr unsigned no_direction = 8;

/// The direction of a unit step; `no_direction` for no step.
LODESTAR_INLINE constexpr unsigned direction_of(cell step) {
    return static_cast<unsigned>(std::uint64_t{0x123084765} >> (step.y * 12 + step.x * 4 + 16)) & 15;
}

/// The same for any offset. One that is not a step of the lattice, such as a link's, has `no_direction`.
constexpr unsigned direction_of_edge(cell offset, bool is_hex) {
    return longest_gap(offset, cell{}) > 1 || (is_hex && offset.x == offset.y) ? no_direction : direction_of(offset);
}

/// Returns the angle between two directions, from 0 to 180.
constexpr int degrees_between(unsigned from, unsigned to, bool is_hex) {
    const auto bearing = [is_hex](unsigned direction) {
        return static_cast<int>(is_hex ? 60 * (direction - (direction + 3) / 4) : 45 * direction);
    };
    const int turn = (bearing(to) - bearing(from) + 360) % 360;
    return smaller(turn, 360 - turn);
}

}  // namespace lodestar::detail
