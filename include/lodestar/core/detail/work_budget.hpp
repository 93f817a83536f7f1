// What lets work be done in slices: a budget, and containers that grow without a pause.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>

namespace lodestar::detail {

struct work_budget {
    std::size_t left = unlimited;

    /// Returns false if nothing was left. A piece of work that costs more than is left may still be done.
    bool spend(std::size_t units = 1) {
        if (left == 0) return false;
        left -= smaller(left, units);
        return true;
    }
};

/// Filling this many items of fresh memory takes about as long as expanding a node.
inline constexpr std::size_t items_per_unit = 16;

/// Appends copies of `value` as far as the budget goes. Returns whether `items` now has `size` of them.
template <class Items, class Value>
bool fill_to(Items& items, std::size_t size, Value value, work_budget& budget) {
    if (items.size() >= size) return true;
    items.reserve(size);
    const std::size_t units = smaller(budget.left, (size - items.size()) / items_per_unit + 1);
    budget.spend(units);
    items.resize(smaller(size, items.size() + units * items_per_unit), value);
    return items.size() == size;
}

/// A list that grows by blocks, so that no push copies more than one block. One that was moved from is empty.
template <class T>
class block_list {
public:
    bool empty() const { return size() == 0; }
    std::size_t size() const { return blocks_.empty() ? 0 : last_ * block + blocks_[last_].size(); }
    T& operator[](std::size_t index) { return blocks_[index / block][index % block]; }
    const T& operator[](std::size_t index) const { return blocks_[index / block][index % block]; }

    void push_back(const T& item) {
        if (LODESTAR_RARELY(blocks_.empty() || blocks_[last_].size() == block)) add_block();
        blocks_[last_].push_back(item);
    }

    /// Keeps the memory.
    void clear() {
        last_ = 0;
        if (!blocks_.empty()) blocks_[0].clear();
    }

    std::size_t memory_bytes() const { return blocks_.empty() ? 0 : blocks_.size() * bytes_of(blocks_[0]); }

private:
    static constexpr std::size_t block = 8192;

    LODESTAR_NOINLINE void add_block() {
        const std::size_t next = blocks_.empty() ? 0 : last_ + 1;
        if (next == blocks_.size()) blocks_.emplace_back();
        blocks_[next].clear();
        if (next > 0) blocks_[next].reserve(block);
        last_ = next;
    }

    vector<vector<T>> blocks_;
    std::size_t last_ = 0;  // the block being filled
};

}  // namespace lodestar::detail
