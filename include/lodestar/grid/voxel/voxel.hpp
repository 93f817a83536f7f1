// Cubes in three dimensions, and the steps between them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/search/heuristics.hpp>
#include <lodestar/tile/detail/geometry.hpp>
#include <lodestar/tile/tiles.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace lodestar {

/// A voxel is one cube of a 3D map.
struct voxel {
    static constexpr int dimensions = 3;

    int x = 0;
    int y = 0;
    int z = 0;

    constexpr voxel() = default;
    constexpr voxel(detail::number auto column, detail::number auto row, detail::number auto layer)
        : x(detail::to_coordinate(column)), y(detail::to_coordinate(row)), z(detail::to_coordinate(layer)) {}

    constexpr int& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr int operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    friend constexpr bool operator==(voxel, voxel) = default;
    friend constexpr voxel operator+(voxel a, voxel b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr voxel operator-(voxel a, voxel b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr voxel operator*(voxel a, int times) { return {a.x * times, a.y * times, a.z * times}; }
};

template <>
inline constexpr bool is_lattice_node<voxel> = true;

/// These are the rules of movement in 3D. The default is 26-way, and a step needs its whole bounding box open.
struct voxel_moves {
    int axes = 3;              ///< How many coordinates one step may change: 1, 2 or 3.
    bool cut_corners = false;  ///< Whether only the two ends of a step need be open.
    bool vertical = true;      ///< Whether a step may change z.

    static const voxel_moves six;         ///< Through faces.
    static const voxel_moves eighteen;    ///< Through faces and edges.
    static const voxel_moves twenty_six;  ///< The default.
    static const voxel_moves floors;      ///< 8-way within each z, for floors joined by links.
};

inline constexpr voxel_moves voxel_moves::six{1};
inline constexpr voxel_moves voxel_moves::eighteen{2};
inline constexpr voxel_moves voxel_moves::twenty_six{};
inline constexpr voxel_moves voxel_moves::floors{.vertical = false};

namespace detail {

/// Sets of steps are the 27 bits of a 3 x 3 x 3 block, numbered as `step_code` numbers them: z fastest.
class voxel_lattice {
public:
    using node_type = voxel;
    static constexpr const auto& offsets = step_code<voxel>::steps;

    explicit constexpr voxel_lattice(voxel_moves rules = {}) : rules_(rules) {
        rules_.axes = larger(1, smaller(rules.axes, 3));
        for (unsigned code = 0; code < 27; ++code) {
            const bool moves = axes_of[code] >= 1 && axes_of[code] <= rules_.axes;
            allowed_ |= std::uint32_t{moves && (rules.vertical || offsets[code].z == 0)} << code;
        }
    }

    voxel_moves rules() const { return rules_; }

    /// The steps allowed out of an open cell, given which cells of its block are open.
    std::uint32_t legal_steps(std::uint32_t open) const {
        return (rules_.cut_corners ? open : whole_boxes(open)) & allowed_;
    }

    /// The same where a step may pass beside only the `clear` ones.
    std::uint32_t legal_steps(std::uint32_t open, std::uint32_t clear) const {
        if (rules_.cut_corners || open == clear) return legal_steps(open);
        // The box of a step, less its end, is made of the boxes of the steps that leave out one of its axes.
        const std::uint32_t boxes = whole_boxes(clear);
        return open & allowed_ & (along_z(boxes) | middle_z) & (along_y(boxes) | middle_y) &
               (along_x(boxes) | middle_x);
    }

    static ticks step_cost(unsigned code, ticks straight) { return times_one_plus(straight, excess[axes_of[code]]); }

    template <bool Backward, class Entry, class Visit>
    LODESTAR_INLINE void steps(voxel at, Entry entry, Visit visit) const {
        scratch_array<ticks, 27> costs;
        std::uint32_t open = 1U << 13;
        std::uint32_t clear = open;
        for (std::uint32_t rest = allowed_; rest != 0; rest &= rest - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(rest));
            const auto beside = entry(at + offsets[code]);
            costs[code] = beside;
            clear |= std::uint32_t{has_no_corners(beside)} << code;
            open |= std::uint32_t{costs[code] != 0} << code;
        }
        const ticks own = Backward ? ticks{entry(at)} : 0;
        for (std::uint32_t rest = legal_steps(open, clear); rest != 0; rest &= rest - 1) {
            const auto code = static_cast<unsigned>(std::countr_zero(rest));
            const ticks cost = Backward ? own : costs[code];
            visit(at + offsets[code], cost > 0 ? step_cost(code, cost) : cost);
        }
    }

    ticks longest_step(ticks straight) const {
        return times_one_plus(straight, excess[static_cast<std::size_t>(rules_.axes)]);
    }

    static step_costs<ticks> scaled_steps(ticks straight) {
        const ticks two = times_one_plus(straight, excess[2]);
        return {straight, two - straight, times_one_plus(straight, excess[3]) - two};
    }

    LODESTAR_INLINE ticks distance(voxel from, voxel to, ticks straight) const {
        const gaps<ticks> gap = gaps_between(from, to);
        const step_costs<ticks> step = scaled_steps(straight);
        if (rules_.axes == 3) return octile::measure(gap, step);
        if (rules_.axes == 1) return manhattan::measure(gap, step);
        // Either the longest axis sets the number of steps, or every step can be a diagonal.
        const ticks total = gap.longest + gap.middle + gap.shortest;
        const auto diagonals = static_cast<std::uint64_t>(straight + step.second) * static_cast<std::uint64_t>(total);
        return larger(straight * gap.longest + step.second * (total - gap.longest), static_cast<ticks>(diagonals / 2));
    }

private:
    /// The middle plane of the block across each axis, and a set's part in that plane copied along the axis.
    static constexpr std::uint32_t middle_z = 0x2492492;
    static constexpr std::uint32_t middle_y = 0x0E07038;
    static constexpr std::uint32_t middle_x = 0x003FE00;
    static std::uint32_t along_z(std::uint32_t set) { return (set & middle_z) * 7 >> 1; }
    static std::uint32_t along_y(std::uint32_t set) { return (set & middle_y) * 0x49 >> 3; }
    static std::uint32_t along_x(std::uint32_t set) { return ((set & middle_x) >> 9) * 0x40201; }

    /// Returns the steps whose whole bounding box is in `set`. On each axis, a cell needs its neighbor in the middle.
    static std::uint32_t whole_boxes(std::uint32_t set) {
        set &= along_z(set);
        set &= along_y(set);
        return set & along_x(set);
    }

    /// What a step along 1, 2 or 3 axes adds to a straight one, in units of 2^-32.
    static constexpr std::array<ticks, 4> excess{0, 0, root_two_excess, 3144134278};

    static constexpr std::array<std::uint8_t, 27> axes_of = [] {
        std::array<std::uint8_t, 27> table{};
        for (unsigned code = 0; code < 27; ++code) {
            table[code] = static_cast<std::uint8_t>((code % 3 != 1) + (code / 3 % 3 != 1) + (code / 9 != 1));
        }
        return table;
    }();

    voxel_moves rules_;
    std::uint32_t allowed_ = 0;
};

}  // namespace detail
}  // namespace lodestar
