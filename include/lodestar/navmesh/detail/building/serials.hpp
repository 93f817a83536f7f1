// The serials of a mesh's handles. They hash only its source and its edits, so that they hold on a loaded mesh.
#pragma once

#include <lodestar/core/detail/serials.hpp>
#include <lodestar/navmesh/detail/building/blueprint.hpp>

#include <cstdint>

namespace lodestar::detail::exact {

constexpr std::uint64_t hash_with(std::uint64_t hash, offset value) {
    for (const number each : {value.x, value.y}) hash = mixed_into(hash, static_cast<std::uint64_t>(each));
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
    return next_serial(last, hash);
}

}  // namespace lodestar::detail::exact
