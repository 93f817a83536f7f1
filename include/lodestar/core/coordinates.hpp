// Positions: whole cells, and points between them.
#pragma once

#include <concepts>
#include <limits>
#include <optional>  // declares std::hash, and is far smaller than <functional>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/math.hpp>

namespace lodestar {
namespace detail {

/// Saturates, so that a wide coordinate far outside a map does not wrap round into it.
template <class Number>
LODESTAR_INLINE constexpr int to_coordinate(Number value) {
    static_assert(std::is_integral_v<Number>,
                  "lodestar: a cell's coordinates are integers; ls::cell_at(point) gives the cell under a point");
    using limits = std::numeric_limits<int>;
    if constexpr (std::numeric_limits<Number>::digits > limits::digits) {
        if (value > static_cast<Number>((limits::max)())) return (limits::max)();
        if constexpr (std::is_signed_v<Number>) {
            if (value < (limits::min)()) return (limits::min)();
        }
    }
    return static_cast<int>(value);
}

template <class T>
concept number = std::is_arithmetic_v<T>;

}  // namespace detail

/// A cell is the square of a 2D map in column `x` and row `y`.
struct cell {
    static constexpr int dimensions = 2;

    int x = 0;
    int y = 0;

    constexpr cell() = default;
    LODESTAR_ACCESSOR constexpr cell(detail::number auto column, detail::number auto row)
        : x(detail::to_coordinate(column)), y(detail::to_coordinate(row)) {}

    LODESTAR_ACCESSOR constexpr int& operator[](int axis) { return axis == 0 ? x : y; }
    LODESTAR_ACCESSOR constexpr int operator[](int axis) const { return axis == 0 ? x : y; }

    LODESTAR_ACCESSOR friend constexpr bool operator==(cell, cell) = default;
    LODESTAR_ACCESSOR friend constexpr cell operator+(cell a, cell b) { return {a.x + b.x, a.y + b.y}; }
    LODESTAR_ACCESSOR friend constexpr cell operator-(cell a, cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr cell operator*(cell a, int times) { return {a.x * times, a.y * times}; }
};

/// A point is a position measured in cells, whose centres lie on whole numbers.
struct point {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(point, point) = default;
};

/// This is true for `cell`, `hex` and `voxel`, whose integer coordinates are read by `dimensions` and `operator[]`.
template <class Node>
inline constexpr bool is_lattice_node = std::is_same_v<Node, cell>;

template <class Node>
concept lattice_node = is_lattice_node<Node>;

namespace detail {

template <lattice_node Node>
constexpr Node step_towards(Node from, Node to) {
    Node step;
    for (int axis = 0; axis < Node::dimensions; ++axis) step[axis] = (to[axis] > from[axis]) - (to[axis] < from[axis]);
    return step;
}

/// Returns the distance along one axis, which cannot overflow.
LODESTAR_INLINE constexpr std::int64_t gap(int a, int b) {
    const std::int64_t difference = std::int64_t{a} - b;
    return difference < 0 ? -difference : difference;
}

template <lattice_node Node>
constexpr std::int64_t longest_gap(Node a, Node b) {
    std::int64_t longest = 0;
    for (int axis = 0; axis < Node::dimensions; ++axis) longest = larger(longest, gap(a[axis], b[axis]));
    return longest;
}

template <lattice_node Node>
double straight_line(Node a, Node b) {
    double squares = 0;
    for (int axis = 0; axis < Node::dimensions; ++axis) {
        const auto along = static_cast<double>(gap(a[axis], b[axis]));
        squares += along * along;
    }
    return detail::math::sqrt(squares);
}

}  // namespace detail
}  // namespace lodestar

/// @cond Doxygen cannot place a specialisation in namespace std.
template <lodestar::lattice_node Node>
struct std::hash<Node> {
    constexpr std::size_t operator()(Node node) const noexcept {
        std::uint64_t mixed = 0;
        for (int axis = 0; axis < Node::dimensions; ++axis) {
            mixed = (mixed + static_cast<std::uint32_t>(node[axis])) * 0x9E3779B97F4A7C15;
        }
        return static_cast<std::size_t>(mixed ^ mixed >> 32);
    }
};
/// @endcond
