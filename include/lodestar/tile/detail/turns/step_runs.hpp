// A path as runs of equal steps, and the stretches of it whose steps can be rearranged at no cost.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/tile/detail/compass.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// A run is a number of equal steps at one price. A link has `no_direction`. Positions are not wrapped to the map.
struct step_run {
    cell from;
    cell step;
    int count;
    unsigned direction;
    ticks price;

    cell end() const { return from + step * count; }
    bool is_link() const { return direction == no_direction; }
    bool is_like(const step_run& other) const { return step == other.step && price == other.price && !is_link(); }
    bool can_swap_with(const step_run& other) const {
        return !is_link() && !other.is_link() && step != other.step && step + other.step != cell{};
    }

    /// Returns a run of the same steps from another place.
    step_run moved(cell start, int steps) const { return {start, step, steps, direction, price}; }
};

/// Says where a unit can take a step, at the price that it has elsewhere on the path.
struct step_test {
    /// Says what the step from one cell to another costs. The unit can stand on the first.
    callback<ticks(cell, cell)> cost;

    /// On an even grid, this is quicker: a bit for each direction in which a cell can be left, row by row.
    const std::uint8_t* exits = nullptr;
    std::ptrdiff_t width = 0;

    /// Whether a diagonal step costs what a straight one does, as a king's does in chess.
    bool has_king_moves = false;

    LODESTAR_INLINE bool allows(cell at, const step_run& kind) const {
        if (exits != nullptr) return (exits[at.y * width + at.x] >> kind.direction & 1) != 0;
        return cost(at, at + kind.step) == kind.price;
    }

    bool allows_all(const step_run& run) const {
        cell at = run.from;
        for (int left = run.count; left > 0; --left, at = at + run.step) {
            if (!allows(at, run)) return false;
        }
        return true;
    }
};

/// Each step of a stretch goes one forwards, and 0 or 1 to the side; with king moves also -1. All ways that have the
/// same number of steps and end as far to the side cost the same.
struct stretch_frame {
    cell from;
    std::array<step_run, 3> kinds;
    int lowest;  ///< The least that a step goes to the side.

    const step_run& kind(int sideways) const { return kinds[static_cast<unsigned>(sideways + 1)]; }
    int sideways(const step_run& run) const {
        return int{run.step == kinds[2].step} - int{lowest < 0 && run.step == kinds[0].step};
    }
    cell position(int steps, int aside) const { return from + kinds[1].step * (steps - aside) + kinds[2].step * aside; }

    bool holds(const step_run& run) const {
        return run.is_like(kinds[1]) || run.is_like(kinds[2]) || (lowest < 0 && run.is_like(kinds[0]));
    }

    static stretch_frame of_pair(const step_run& first, const step_run& second) {
        return {first.from, {first, first, second}, 0};
    }

    /// Returns the frame of king moves round a straight direction, at the price of a run and from its start.
    static stretch_frame of_king(const step_run& first, unsigned forwards) {
        const auto kind = [&](unsigned direction) {
            return step_run{{}, directions[direction % 8], 0, direction % 8, first.price};
        };
        return {first.from, {kind(forwards + 7), kind(forwards), kind(forwards + 1)}, -1};
    }
};

}  // namespace lodestar::detail
