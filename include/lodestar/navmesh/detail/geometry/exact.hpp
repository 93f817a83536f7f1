// Integer geometry. Every decision about a mesh is made with it, so none depends on how a platform rounds.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/math.hpp>

#include <bit>
#include <cstdint>

namespace lodestar::detail::exact {

using number = std::int64_t;

/// A mesh lies within this many lattice units of its origin, and its obstacles within `obstacle_extent`. No site is
/// beyond `outer_extent`, so a product of two differences fits in 61 bits.
inline constexpr std::int32_t mesh_extent = 1 << 28;
inline constexpr std::int32_t obstacle_extent = 3 << 27;
inline constexpr std::int32_t outer_extent = 1 << 29;

/// A site is a point of the lattice.
struct site {
    std::int32_t x;
    std::int32_t y;

    friend constexpr bool operator==(site, site) = default;
    friend constexpr bool operator<(site a, site b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

/// An offset is the difference of two sites, or a direction.
struct offset {
    number x;
    number y;

    friend constexpr bool operator==(offset, offset) = default;
};

constexpr offset operator-(site a, site b) { return {number{a.x} - b.x, number{a.y} - b.y}; }
constexpr offset operator-(offset a) { return {-a.x, -a.y}; }
constexpr offset operator-(offset a, offset b) { return {a.x - b.x, a.y - b.y}; }
constexpr offset operator+(offset a, offset b) { return {a.x + b.x, a.y + b.y}; }
constexpr offset operator*(offset a, number times) { return {a.x * times, a.y * times}; }

/// Saturates at the outer extent, which is off every mesh.
constexpr site operator+(site a, offset by) {
    const auto clamped = [](number value) {
        return static_cast<std::int32_t>(larger<number>(1 - outer_extent, smaller<number>(value, outer_extent - 1)));
    };
    return {clamped(a.x + by.x), clamped(a.y + by.y)};
}

constexpr number magnitude(number value) { return value < 0 ? -value : value; }
constexpr number dot(offset a, offset b) { return a.x * b.x + a.y * b.y; }
constexpr number squared(offset a) { return dot(a, a); }

/// It is positive if `b` points to the left of `a`, which is the side that x turns to on its way to y.
constexpr number cross(offset a, offset b) { return a.x * b.y - a.y * b.x; }

/// It is positive if `c` is to the left of the line from `a` to `b`, and twice the area of the triangle.
constexpr number orient(site a, site b, site c) { return cross(b - a, c - a); }

constexpr offset left_of(offset a) { return {-a.y, a.x}; }

#if defined(__GNUC__) && defined(__SIZEOF_INT128__)
__extension__ using wide = __int128;

constexpr wide product(number a, number b) { return wide{a} * b; }
constexpr number divided(wide top, number bottom) { return static_cast<number>(top / bottom); }
#else
/// A signed number of 128 bits, for compilers that have none.
struct wide {
    std::int64_t high = 0;
    std::uint64_t low = 0;

    constexpr wide(number value = 0) : high(value < 0 ? -1 : 0), low(static_cast<std::uint64_t>(value)) {}
    constexpr wide(std::uint64_t upper, std::uint64_t lower) : high(static_cast<std::int64_t>(upper)), low(lower) {}

    constexpr std::uint64_t upper() const { return static_cast<std::uint64_t>(high); }
    friend constexpr wide operator+(wide a, wide b) {
        return {a.upper() + b.upper() + std::uint64_t{a.low + b.low < a.low}, a.low + b.low};
    }
    friend constexpr wide operator-(wide a) { return wide{~a.upper(), ~a.low} + wide{1}; }
    friend constexpr bool operator<(wide a, wide b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }
};

constexpr wide product(number a, number b) {
    constexpr std::uint64_t half = 0xFFFFFFFF;
    const auto x = static_cast<std::uint64_t>(magnitude(a));
    const auto y = static_cast<std::uint64_t>(magnitude(b));
    const std::uint64_t middle = (x >> 32) * (y & half) + (x & half) * (y >> 32);
    const wide size = wide{(x >> 32) * (y >> 32), (x & half) * (y & half)} + wide{middle >> 32, middle << 32};
    return (a < 0) != (b < 0) ? -size : size;
}

/// Neither is negative, and the quotient fits.
constexpr number divided(wide top, number bottom) {
    std::uint64_t rest = top.upper();
    std::uint64_t quotient = 0;
    for (int bit = 63; bit >= 0; --bit) {
        rest = rest << 1 | (top.low >> bit & 1);
        const bool goes = rest >= static_cast<std::uint64_t>(bottom);
        rest -= goes ? static_cast<std::uint64_t>(bottom) : 0;
        quotient = quotient << 1 | std::uint64_t{goes};
    }
    return static_cast<number>(quotient);
}
#endif

/// Returns `value * top / bottom` to the nearest, with halves upwards. `bottom` is positive.
constexpr number scaled(number value, number top, number bottom) {
    const wide sum = product(value, top) + wide{bottom / 2};
    return sum < wide{0} ? -divided(-sum + wide{bottom - 1}, bottom) : divided(sum, bottom);
}

/// Returns the site nearest to the point that is `top / bottom` of the way from `a` to `b`.
constexpr site between(site a, site b, number top, number bottom) {
    if (bottom < 0) top = -top, bottom = -bottom;
    return a + offset{scaled((b - a).x, top, bottom), scaled((b - a).y, top, bottom)};
}

/// Rounds up, so that lengths keep the triangle inequality. The floating root is only a first guess.
LODESTAR_INLINE inline number root_of(number square) {
    auto root = static_cast<number>(math::sqrt(static_cast<double>(square)));
    root += number{root * root < square};
    return root + number{root * root < square};
}

LODESTAR_INLINE inline number length(offset a) { return root_of(squared(a)); }

/// Whether `d` is strictly inside the circle through the corners of an anticlockwise triangle.
constexpr bool in_circle(site a, site b, site c, site d) {
    const offset p = a - d;
    const offset q = b - d;
    const offset r = c - d;
    return wide{0} <
           product(squared(p), cross(q, r)) + product(squared(q), cross(r, p)) + product(squared(r), cross(p, q));
}

/// Whether two numbers have opposite signs, neither being 0.
constexpr bool are_opposite(number a, number b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

/// Whether two segments cross at a point that is inside both.
constexpr bool crosses(site a, site b, site c, site d) {
    return are_opposite(orient(a, b, c), orient(a, b, d)) && are_opposite(orient(c, d, a), orient(c, d, b));
}

/// Returns the site nearest to where the lines through two segments meet. They must not be parallel.
constexpr site meeting(site a, site b, site c, site d) {
    return between(a, b, cross(c - a, d - c), cross(b - a, d - c));
}

/// Returns the site nearest to the point of a segment that is nearest to `at`.
constexpr site nearest_on(site a, site b, site at) {
    const number along = dot(at - a, b - a);
    return along <= 0 ? a : along >= squared(b - a) ? b : between(a, b, along, squared(b - a));
}

/// Whether the origin is nearer than `reach` to the segment between two offsets.
constexpr bool passes_within(offset a, offset b, number reach) {
    if (dot(a, b - a) >= 0) return squared(a) < reach * reach;
    if (dot(b, b - a) <= 0) return squared(b) < reach * reach;
    return product(cross(a, b), cross(a, b)) < product(reach * reach, squared(b - a));
}

/// A unit vector has this length.
inline constexpr int unit_bits = 30;
inline constexpr number unit_length = number{1} << unit_bits;

/// Divides by `unit_length`, to the nearest.
constexpr number unscaled(number value) { return (value + unit_length / 2) >> unit_bits; }

/// Returns the offset that goes `distance` along a unit vector.
constexpr offset along(offset unit, number distance) {
    return {unscaled(unit.x * distance), unscaled(unit.y * distance)};
}

/// Returns the unit vector in a direction, or the one along x for none.
inline offset unit_of(offset way) {
    const auto longest = static_cast<std::uint64_t>(larger(magnitude(way.x), magnitude(way.y)));
    if (longest == 0) return {unit_length, 0};
    const int spare = 30 - static_cast<int>(std::bit_width(longest));
    way = spare >= 0 ? way * (number{1} << spare) : offset{way.x >> -spare, way.y >> -spare};
    const number size = length(way);
    return {way.x * unit_length / size, way.y * unit_length / size};
}

/// A box holds the sites from `low` to `high`, both included. It begins empty.
struct box {
    site low{outer_extent, outer_extent};
    site high{-outer_extent, -outer_extent};

    constexpr void add(site at) {
        low = {smaller(low.x, at.x), smaller(low.y, at.y)};
        high = {larger(high.x, at.x), larger(high.y, at.y)};
    }
    constexpr bool is_empty() const { return high.x < low.x; }
    constexpr bool has(site at) const { return low.x <= at.x && at.x <= high.x && low.y <= at.y && at.y <= high.y; }
    constexpr bool meets(const box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    constexpr box grown(number by) const {
        return is_empty() ? *this : box{low + offset{-by, -by}, high + offset{by, by}};
    }
};

}  // namespace lodestar::detail::exact
