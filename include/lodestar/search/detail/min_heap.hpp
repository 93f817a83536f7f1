// The binary heap that orders the entries of open sets.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/concepts.hpp>

#include <cstddef>

namespace lodestar::detail {

struct lower_f {
    template <class Item>
    static bool before(const Item& a, const Item& b) {
        return a.f < b.f;
    }
};

/// At equal f, a larger g is a smaller h.
struct lower_f_then_h {
    template <class Item>
    static bool before(const Item& a, const Item& b) {
        return (a.f < b.f) | ((a.f == b.f) & (a.g > b.g));
    }
};

/// Pops the least item first. Unlike std::priority_queue, it breaks ties alike under every standard library.
template <class Item, class Order = lower_f>
class min_heap {
public:
    bool empty() const { return items_.empty(); }
    const Item& top() const { return items_[0]; }
    void clear() { items_.clear(); }
    std::size_t memory_bytes() const { return bytes_of(items_); }

    LODESTAR_INLINE void push(Item item) {
        items_.push_back(item);
        sift_up(items_.size() - 1, item);
    }

    /// Sinks the hole to a leaf without looking at the last item, which then rarely rises far (Floyd).
    LODESTAR_INLINE Item pop() {
        Item* const items = items_.data();
        const std::size_t last = items_.size() - 1;
        Item first = items[0];
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += Order::before(items[child + 1], items[child]);
            items[hole] = items[child];
            hole = child;
        }
        if (hole != last) sift_up(hole, items[last]);
        items_.pop_back();
        return first;
    }

    /// Drops every item for which `passes(item)` is false.
    template <class Test>
    void keep_if(Test passes) {
        std::size_t kept = 0;
        for (const Item item : items_) {
            if (passes(item)) sift_up(kept++, item);
        }
        items_.resize(kept);
    }

private:
    LODESTAR_INLINE void sift_up(std::size_t hole, Item item) {
        Item* const items = items_.data();
        while (hole > 0 && Order::before(item, items[(hole - 1) / 2])) {
            items[hole] = items[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        items[hole] = item;
    }

    buffer<Item> items_;
};

}  // namespace lodestar::detail
