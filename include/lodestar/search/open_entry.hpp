// What open sets hold, and the two structures they are built from: a heap and linked lists.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar {

/// A node waiting to be expanded: `g` is the cost to it, `f` that plus its estimate.
template <class Cost>
struct open_entry {
    Cost f;
    Cost g;
    node_id id;
};

namespace detail {

/// A binary heap of anything with an `f`, least first. Ours, so that ties fall alike under every standard library.
template <class Item>
class min_heap {
public:
    bool empty() const { return items_.empty(); }
    const Item& top() const { return items_.front(); }
    void clear() { items_.clear(); }
    std::size_t memory_bytes() const { return bytes_of(items_); }

    void push(Item item) {
        items_.emplace_back();
        rise(items_.size() - 1, item);
    }

    /// Sinks the hole to a leaf without looking at the last item, which then rarely rises far (Floyd).
    Item pop() {
        Item* const items = items_.data();
        const std::size_t last = items_.size() - 1;
        const Item first = items[0];
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += items[child + 1].f < items[child].f;
            items[hole] = items[child];
            hole = child;
        }
        if (hole != last) rise(hole, items[last]);
        items_.pop_back();
        return first;
    }

private:
    void rise(std::size_t hole, Item item) {
        Item* const items = items_.data();
        while (hole > 0 && item.f < items[(hole - 1) / 2].f) {
            items[hole] = items[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        items[hole] = item;
    }

    vector<Item> items_;
};

/// The links of any number of singly linked lists. A list is the index of its first link.
template <class Link>
class link_pool {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    Link& operator[](std::uint32_t index) { return links_[index]; }
    std::size_t memory_bytes() const { return bytes_of(links_); }

    void clear() {
        used_ = 0;
        free_ = none;
    }

    LODESTAR_INLINE std::uint32_t acquire() {
        if (!LODESTAR_USUALLY(free_ != none)) grow();
        const std::uint32_t index = free_;
        free_ = links_[index].next;
        return index;
    }

    /// Frees a link and returns the one that followed it.
    LODESTAR_INLINE std::uint32_t release(std::uint32_t index) {
        const std::uint32_t next = links_[index].next;
        links_[index].next = free_;
        free_ = index;
        return next;
    }

private:
    LODESTAR_NOINLINE void grow() {
        if (used_ == links_.size()) links_.resize(2 * links_.size() + 32);
        free_ = used_;
        for (const std::uint32_t last = used_ + 31; used_ < last; ++used_) links_[used_].next = used_ + 1;
        links_[used_++].next = none;
    }

    std::uint32_t used_ = 0;
    vector<Link> links_;
    std::uint32_t free_ = none;
};

}  // namespace detail
}  // namespace lodestar
