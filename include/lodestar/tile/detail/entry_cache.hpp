// What the cells near a search's frontier cost to enter, for rectangular worlds that are slow to read.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Direct-mapped, as if the map were wound round a torus that grows with the search; so its size does not depend on
/// the map's. It is filled a small block at a time, so that most look-ups find all that they need.
class entry_cache {
public:
    void forget() { side_bits_ = 0; }

    /// Caches a cell and its neighbors, which may lie just outside the map, by asking `read(cell)`.
    template <class Read>
    LODESTAR_INLINE void load_around(cell at, Read read) {
        if (LODESTAR_RARELY(side_bits_ == 0)) clear(first_side_bits);
        const cell low{(at.x - 1) >> block_bits, (at.y - 1) >> block_bits};
        const cell high{(at.x + 1) >> block_bits, (at.y + 1) >> block_bits};
        if (LODESTAR_RARELY((misses(low) | misses({high.x, low.y}) | misses({low.x, high.y}) | misses(high)) != 0))
            load(low, high, read);
    }

    /// `at` must be one of the cells of the latest `load_around`.
    LODESTAR_INLINE ticks entry(cell at) const { return entries_[place(at, side_bits_)]; }

    std::size_t memory_bytes() const { return bytes_of(entries_) + bytes_of(tags_); }

private:
    static constexpr int block_bits = 2;
    static constexpr int block = 1 << block_bits;
    static constexpr int first_side_bits = 5;
    static constexpr int last_side_bits = 10;

    static std::size_t place(cell at, int bits) {
        const int mask = (1 << bits) - 1;
        return static_cast<std::size_t>((at.y & mask) << bits | (at.x & mask));
    }

    static std::uint32_t tag_of(cell which) { return static_cast<std::uint32_t>((which.y + 2) * 0x10000 + which.x); }
    LODESTAR_INLINE std::uint32_t misses(cell which) const {
        return tags_[place(which, side_bits_ - block_bits)] ^ tag_of(which);
    }

    LODESTAR_NOINLINE void clear(int side_bits) {
        const std::size_t cells = std::size_t{1} << 2 * side_bits;
        entries_.resize(larger(entries_.size(), cells));
        tags_.clear();
        tags_.resize(cells >> 2 * block_bits);
        side_bits_ = side_bits;
        evictions_ = 0;
    }

    template <class Read>
    LODESTAR_NOINLINE void load(cell low, cell high, Read read) {
        if (evictions_ > tags_.size() / 8 && side_bits_ < last_side_bits) clear(side_bits_ + 1);
        for (const cell which : {low, cell{high.x, low.y}, cell{low.x, high.y}, high}) {
            if (misses(which) == 0) continue;
            std::uint32_t& tag = tags_[place(which, side_bits_ - block_bits)];
            evictions_ += tag != 0;
            for (int part = 0; part < block * block; ++part) {
                const cell at = which * block + cell{part % block, part / block};
                entries_[place(at, side_bits_)] = static_cast<std::int32_t>(read(at));
            }
            tag = tag_of(which);
        }
    }

    buffer<std::int32_t> entries_;
    buffer<std::uint32_t> tags_;
    std::size_t evictions_ = 0;
    int side_bits_ = 0;
};

}  // namespace lodestar::detail
