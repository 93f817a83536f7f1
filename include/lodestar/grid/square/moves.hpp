// Which steps a unit may take on a square grid, and what a diagonal one costs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/compass.hpp>
#include <lodestar/tile/detail/geometry.hpp>

namespace lodestar {

/// Says when a diagonal step is allowed, by the two cells it passes between.
enum class diagonals : std::uint8_t { never, both_sides_open, one_side_open, always };

/// Says what a diagonal step costs, relative to a straight step into the same cell.
enum class diagonal_cost : std::uint8_t { root_two, one };

/// These are the rules of movement. The default is 8-way with no corner cutting.
struct moves {
    lodestar::diagonals diagonals = lodestar::diagonals::both_sides_open;
    lodestar::diagonal_cost diagonal_cost = lodestar::diagonal_cost::root_two;

    static const moves four;         ///< No diagonals.
    static const moves eight;        ///< The default.
    static const moves cut_corners;  ///< Diagonals past one wall, but not between two.
    static const moves king;         ///< Diagonals always, at the cost of a straight step.

    friend constexpr bool operator==(moves, moves) = default;
};

inline constexpr moves moves::four{lodestar::diagonals::never};
inline constexpr moves moves::eight{};
inline constexpr moves moves::cut_corners{lodestar::diagonals::one_side_open};
inline constexpr moves moves::king{lodestar::diagonals::always, lodestar::diagonal_cost::one};

namespace detail {

/// One bit for each of `directions`.
using direction_set = std::uint8_t;

inline constexpr direction_set straight_directions = 0x55;

/// The set turned by `eighths`, from x towards y.
LODESTAR_INLINE constexpr direction_set turned(direction_set set, unsigned eighths) {
    return static_cast<direction_set>(set << (eighths & 7) | set >> ((0 - eighths) & 7));
}

LODESTAR_INLINE constexpr bool has(unsigned set, unsigned direction) { return (set >> direction & 1) != 0; }

/// The open neighbors of a cell. The low three bits of each row are the cell's left, its own column and its right.
constexpr direction_set open_neighbors(std::uint64_t above, std::uint64_t level, std::uint64_t below) {
    return static_cast<direction_set>((level >> 2 & 1) | (below & 4) >> 1 | (below & 2) << 1 | (below & 1) << 3 |
                                      (level & 1) << 4 | (above & 7) << 5);
}

constexpr bool cuts_corners(moves rules) { return rules.diagonals > diagonals::both_sides_open; }

/// The corner rule: the steps allowed out of a cell, given which of its neighbors can be entered and which of them a
/// diagonal step may pass beside.
constexpr direction_set legal_steps(moves rules, direction_set open, direction_set clear) {
    const unsigned before = turned(clear, 1);
    const unsigned after = turned(clear, 7);
    unsigned sides = 0;
    if (rules.diagonals == diagonals::both_sides_open) sides = before & after;
    if (rules.diagonals == diagonals::one_side_open) sides = before | after;
    if (rules.diagonals == diagonals::always) sides = 0xFF;
    return static_cast<direction_set>(open & (straight_directions | sides));
}

constexpr direction_set legal_steps(moves rules, direction_set open) { return legal_steps(rules, open, open); }

class square_lattice {
public:
    using node_type = cell;

    explicit constexpr square_lattice(moves given = {})
        : excess_{0, given.diagonal_cost == diagonal_cost::one ? 0 : root_two_excess},
          second_axis_(given.diagonals == diagonals::never ? ticks{1} << 32 : excess_[1]), rules_(given) {}

    LODESTAR_INLINE moves rules() const { return rules_; }

    LODESTAR_INLINE ticks step_cost(unsigned direction, ticks straight) const {
        return times_one_plus(straight, excess_[direction % 2]);
    }

    template <bool Backward, class Entry, class Visit>
    LODESTAR_INLINE void steps(cell at, Entry entry, Visit visit) const {
        std::array<ticks, 8> costs{};
        unsigned open = 0;
        unsigned clear = 0;
        const unsigned stride = rules_.diagonals == diagonals::never ? 2 : 1;
        for (unsigned direction = 0; direction < 8; direction += stride) {
            const auto beside = entry(at + directions[direction]);
            costs[direction] = beside;
            clear |= unsigned{has_no_corners(beside)} << direction;
            open |= unsigned{costs[direction] != 0} << direction;
        }
        if constexpr (Backward) costs.fill(entry(at));
        const unsigned legal = legal_steps(rules_, static_cast<direction_set>(open), static_cast<direction_set>(clear));
        for (unsigned rest = legal; rest != 0; rest &= rest - 1) {
            const auto direction = static_cast<unsigned>(std::countr_zero(rest));
            const ticks cost = costs[direction];
            visit(at + directions[direction], cost > 0 ? step_cost(direction, cost) : cost);
        }
    }

    ticks longest_step(ticks straight) const { return step_cost(rules_.diagonals != diagonals::never, straight); }

    step_costs<ticks> scaled_steps(ticks straight) const { return {straight, step_cost(1, straight) - straight, 0}; }

    /// What `octile` needs to measure the way over an empty map.
    LODESTAR_INLINE step_costs<ticks> way_steps(ticks straight) const {
        return {straight, times_one_plus(straight, second_axis_) - straight, 0};
    }

    LODESTAR_INLINE ticks distance(cell from, cell to, ticks straight) const {
        return octile::measure(gaps_between(from, to), way_steps(straight));
    }

private:
    plain_array<ticks, 2> excess_;  // of a straight and a diagonal step
    ticks second_axis_;             // the same for moving on both axes, by whatever steps there are
    moves rules_;
};

}  // namespace detail
}  // namespace lodestar
