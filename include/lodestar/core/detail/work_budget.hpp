// What lets work be done in slices: a budget, and a list that grows without a pause.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>

namespace lodestar::detail {

struct work_budget {
    std::size_t left = unlimited;

    /// Returns false if nothing was left. A piece of work that costs more than is left may still be done.
    bool spend(std::size_t units = 1) { return draw_work(left, units) != 0; }
};

/// Work that had to be done in one go. Later slices pay for it, so that budgets hold on average.
struct work_debt {
    std::size_t owed = 0;
    std::size_t paid = 0;

    /// Pays out of a budget, and returns whether nothing is owed any more.
    bool settle(std::size_t& budget) {
        paid += draw_work(budget, owed - paid);
        return paid == owed;
    }
};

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
