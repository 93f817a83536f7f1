// The seeded random numbers that break a fleet's ties.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/random.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

class random_stream {
public:
    explicit random_stream(std::uint64_t seed = 0) : state_(random_bits(seed, 0, 0)) {}

    /// The high half of Knuth's 64-bit linear congruential generator.
    std::uint32_t next() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32);
    }

    /// `count` must be from 1 to 2^32.
    node_id below(std::size_t count) { return static_cast<node_id>(std::uint64_t{next()} * count >> 32); }

    /// Puts the items from `first` on in random order.
    template <class Items>
    void shuffle(Items& items, std::size_t first = 0) {
        for (std::size_t i = items.size(); i > first + 1; --i) std::swap(items[i - 1], items[first + below(i - first)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace lodestar::detail::fleets
