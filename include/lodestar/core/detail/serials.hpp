// The serial numbers that handles carry, which tell one thing from another and one owner from another.
#pragma once

#include <cstdint>

namespace lodestar::detail {

/// A serial counts its owner's additions in its high bits. These low bits are a hash of the owner and its additions.
inline constexpr int serial_hash_bits = 24;

constexpr std::uint64_t mixed_into(std::uint64_t hash, std::uint64_t value) {
    return (hash ^ hash >> 29 ^ value) * 0x9E3779B97F4A7C15;
}

constexpr std::uint64_t next_serial(std::uint64_t last, std::uint64_t hash) {
    return ((last >> serial_hash_bits) + 1) << serial_hash_bits | hash >> (64 - serial_hash_bits);
}

/// Gives one owner's serials, which are never 0 and never repeat. They depend on the address at which it was made, so
/// they must decide nothing but whether a handle is good. A copy gives the same serials for the same additions.
class serial_source {
public:
    /// `added` is anything that may differ from the same addition to a copy, or to an earlier owner at this address.
    std::uint64_t next(std::uint64_t added) { return last_ = next_serial(last_, mixed_into(last_, added)); }

    std::uint64_t address() const { return reinterpret_cast<std::uintptr_t>(this); }

private:
    std::uint64_t last_ = mixed_into(0, address()) >> (64 - serial_hash_bits);
};

}  // namespace lodestar::detail
