// Seeded randomness and noise in integers only, so that a seed gives the same values on every platform.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/random.hpp>

#include <array>
#include <cstdint>

namespace lodestar::detail {

/// Noise is in fixed point, with this for 1.
inline constexpr std::int64_t noise_unit = 1 << 16;

/// Gradient noise (Perlin, 2002), from about -1 to 1.
constexpr std::int64_t perlin(std::uint64_t seed, std::int64_t x, std::int64_t y) {
    constexpr std::array<cell, 8> gradients{{{7, 3}, {3, 7}, {-3, 7}, {-7, 3}, {-7, -3}, {-3, -7}, {3, -7}, {7, -3}}};
    const std::int64_t u = x % noise_unit;
    const std::int64_t v = y % noise_unit;
    const auto corner = [&](int right, int down) {
        const cell slope =
            gradients[static_cast<std::size_t>(random_bits(seed, x / noise_unit + right, y / noise_unit + down) % 8)];
        return (slope.x * (u - right * noise_unit) + slope.y * (v - down * noise_unit)) / 5;
    };
    const auto blend = [](std::int64_t a, std::int64_t b, std::int64_t t) {
        const std::int64_t ease = t * t / noise_unit * t / noise_unit *
                                  (t * (6 * t - 15 * noise_unit) / noise_unit + 10 * noise_unit) / noise_unit;
        return a + (b - a) * ease / noise_unit;
    };
    return blend(blend(corner(0, 0), corner(1, 0), u), blend(corner(0, 1), corner(1, 1), u), v);
}

/// Whether a place is within `margin` of the border between two cells of Worley noise (Worley, 1996).
constexpr bool is_near_worley_border(std::uint64_t seed, std::int64_t x, std::int64_t y, std::int64_t margin) {
    // Coarser units, so that the fourth powers below fit.
    constexpr std::int64_t unit = 1 << 12;
    constexpr std::int64_t coarser = noise_unit / unit;
    std::array<cell, 9> sites{};
    std::size_t nearest = 0;
    const auto squared = [](cell to) { return std::int64_t{to.x} * to.x + std::int64_t{to.y} * to.y; };
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const std::int64_t column = x / noise_unit + static_cast<std::int64_t>(i % 3) - 1;
        const std::int64_t row = y / noise_unit + static_cast<std::int64_t>(i / 3) - 1;
        const std::uint64_t bits = random_bits(seed, column, row);
        sites[i] = {column * unit + static_cast<std::int64_t>(bits % unit) - x / coarser,
                    row * unit + static_cast<std::int64_t>((bits >> 32) % unit) - y / coarser};
        if (squared(sites[i]) < squared(sites[nearest])) nearest = i;
    }
    // The distance to the line halfway between two sites, so that corridors keep one width.
    bool is_near = false;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const std::int64_t lead = squared(sites[i]) - squared(sites[nearest]);
        is_near |= i != nearest &&
                   lead * lead < 4 * (margin / coarser) * (margin / coarser) * squared(sites[i] - sites[nearest]);
    }
    return is_near;
}

}  // namespace lodestar::detail
