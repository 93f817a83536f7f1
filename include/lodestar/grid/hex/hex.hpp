// Hexagons in axial coordinates, their offset layouts, and the steps between them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>

#include <array>
#include <cstdint>

namespace lodestar {

/// A hex is a hexagon in axial coordinates. Its neighbors differ by (1,0), (0,1), (-1,1) and their opposites.
struct hex {
    static constexpr int dimensions = 2;

    int q = 0;
    int r = 0;

    constexpr hex() = default;
    constexpr hex(detail::number auto along, detail::number auto across)
        : q(detail::to_coordinate(along)), r(detail::to_coordinate(across)) {}

    constexpr int& operator[](int axis) { return axis == 0 ? q : r; }
    constexpr int operator[](int axis) const { return axis == 0 ? q : r; }

    friend constexpr bool operator==(hex, hex) = default;
    friend constexpr hex operator+(hex a, hex b) { return {a.q + b.q, a.r + b.r}; }
    friend constexpr hex operator-(hex a, hex b) { return {a.q - b.q, a.r - b.r}; }
    friend constexpr hex operator*(hex a, int times) { return {a.q * times, a.r * times}; }
};

template <>
inline constexpr bool is_lattice_node<hex> = true;

/// A layout says how hexes are arranged in the columns and rows of a map.
enum class hex_layout : std::uint8_t {
    odd_r,         ///< Pointy tops; odd rows are shifted towards higher x.
    even_r,        ///< Pointy tops; even rows are.
    odd_q,         ///< Flat tops; odd columns are shifted towards higher y.
    even_q,        ///< Flat tops; even columns are.
    axial_pointy,  ///< A parallelogram: the column is q and the row is r.
    axial_flat,    ///< The same with flat tops.
};

constexpr bool is_pointy(hex_layout layout) {
    return layout == hex_layout::odd_r || layout == hex_layout::even_r || layout == hex_layout::axial_pointy;
}

/// Returns the number of steps between two hexes on an empty map.
constexpr std::int64_t hex_distance(hex a, hex b) {
    const std::int64_t sum = std::int64_t{a.q} - b.q + a.r - b.r;
    return detail::larger(detail::longest_gap(a, b), sum < 0 ? -sum : sum);
}

namespace detail {

/// A layout as numbers, so that converting takes no branch.
class hex_shear {
public:
    explicit constexpr hex_shear(hex_layout layout = hex_layout::odd_r)
        : rows_(layout == hex_layout::odd_r || layout == hex_layout::even_r ? -1 : 0),
          columns_(layout == hex_layout::odd_q || layout == hex_layout::even_q ? -1 : 0),
          bias_(layout == hex_layout::even_r || layout == hex_layout::even_q) {}

    /// Arithmetic is 64-bit and saturates, so a far coordinate does not wrap round into a map.
    constexpr cell to_offset(hex at) const { return {at.q + (half(at.r) & rows_), at.r + (half(at.q) & columns_)}; }
    constexpr hex to_hex(cell at) const { return {at.x - (half(at.y) & rows_), at.y - (half(at.x) & columns_)}; }

    /// The same for coordinates known to be small.
    constexpr cell near_offset(hex at) const {
        return {at.q + ((at.r + bias_) >> 1 & rows_), at.r + ((at.q + bias_) >> 1 & columns_)};
    }
    constexpr hex near_hex(cell at) const {
        return {at.x - ((at.y + bias_) >> 1 & rows_), at.y - ((at.x + bias_) >> 1 & columns_)};
    }

    constexpr bool staggers(int axis) const { return (axis == 0 ? columns_ : rows_) != 0; }

private:
    constexpr std::int64_t half(std::int64_t coordinate) const { return (coordinate + bias_) >> 1; }

    int rows_;
    int columns_;
    int bias_;
};

struct hex_lattice {
    using node_type = hex;

    static constexpr std::array<hex, 6> offsets{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

    template <bool Backward, class Entry, class Visit>
    LODESTAR_INLINE static void steps(hex at, Entry entry, Visit visit) {
        const ticks own = Backward ? ticks{entry(at)} : 0;
        for (const hex step : offsets) {
            if (const ticks cost = entry(at + step); cost != 0) visit(at + step, Backward ? own : cost);
        }
    }

    static ticks longest_step(ticks straight) { return straight; }
    static ticks distance(hex from, hex to, ticks straight) { return hex_distance(from, to) * straight; }
};

}  // namespace detail

/// Returns the column and row of a hex.
constexpr cell to_offset(hex at, hex_layout layout) { return detail::hex_shear{layout}.to_offset(at); }

/// Returns the hex in a column and row.
constexpr hex to_hex(cell at, hex_layout layout) { return detail::hex_shear{layout}.to_hex(at); }

}  // namespace lodestar
