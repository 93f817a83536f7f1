// The heap memory that a piece of work may still take.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Memory is asked for before it is allocated. Once anything has been refused, so is everything else.
class memory_budget {
public:
    explicit memory_budget(std::uint64_t bytes) : left_(bytes) {}

    bool is_spent() const { return is_spent_; }
    std::uint64_t left() const { return left_; }

    bool take(std::uint64_t bytes) {
        is_spent_ = is_spent_ || bytes > left_;
        left_ = is_spent_ ? 0 : left_ - bytes;
        return !is_spent_;
    }

    /// Lets a vector take `more` items without allocating. While it moves, it holds both its old and its new array.
    template <class Items>
    LODESTAR_INLINE bool make_room(Items& items, std::size_t more) {
        return LODESTAR_USUALLY(more <= items.capacity() - items.size()) || grow(items, items.size() + more);
    }

    /// What the heap adds to each allocation.
    static constexpr std::size_t overhead = 16;

private:
    template <class Items>
    LODESTAR_NOINLINE bool grow(Items& items, std::size_t needed) {
        const std::size_t old_bytes = items.capacity() == 0 ? 0 : bytes_of(items) + overhead;
        const std::size_t capacity = larger(needed, items.capacity() + items.capacity() / 2 + 2);
        if (!take(std::uint64_t{capacity} * sizeof(items[0]) + overhead)) return false;
        items.reserve(capacity);
        left_ += old_bytes;
        return true;
    }

    std::uint64_t left_;
    bool is_spent_ = false;
};

}  // namespace lodestar::detail
