// The serial numbers that handles carry, which tell one edit from another and one mesh from another.
#pragma once

#include <lodestar/navmesh/detail/building/blueprint.hpp>

#include <cstdint>

namespace lodestar::detail::exact {

/// A serial counts a mesh's edits in its high bits. These low bits are a hash of the mesh's source and edits so far.
inline constexpr int serial_hash_bits = 24;

constexpr std::uint64_t hash_with(std::uint64_t hash, offset value) {
    for (const number each : {value.x, value.y})
        hash = (hash ^ hash >> 29 ^ static_cast<std::uint64_t>(each)) * 0x9E3779B97F4A7C15;
    return hash;
}

inline std::uint64_t first_serial(const blueprint& source) {
    std::uint64_t hash = hash_with(static_cast<std::uint64_t>(source.frame.scale_bits()), source.frame.origin());
    for (const boundary& each : source.boundaries) hash = hash_with(hash, each.from - site{0, 0});
    return hash >> (64 - serial_hash_bits);
}

/// Returns the serial of an edit that is made at some sites.
template <class Sites>
std::uint64_t serial_after(std::uint64_t last, const Sites& sites) {
    std::uint64_t hash = last;
    for (const site at : sites) hash = hash_with(hash, at - site{0, 0});
    return ((last >> serial_hash_bits) + 1) << serial_hash_bits | hash >> (64 - serial_hash_bits);
}

}  // namespace lodestar::detail::exact
