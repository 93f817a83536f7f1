// Seeded random numbers that are the same on every platform.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace lodestar::detail {

/// 64 well-mixed bits for a place, by the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t random_bits(std::uint64_t seed, std::int64_t x, std::int64_t y) {
    for (const std::int64_t part : {x, y}) {
        seed += (static_cast<std::uint64_t>(part) + 1) * 0x9E3779B97F4A7C15;
        seed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9;
        seed = (seed ^ seed >> 27) * 0x94D049BB133111EB;
        seed ^= seed >> 31;
    }
    return seed;
}

}  // namespace lodestar::detail
