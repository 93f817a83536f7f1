// The few list algorithms that the core uses. <algorithm> is slow to compile.
#pragma once

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Reverses the items from `low` on.
template <class Items>
void reverse_items(Items& items, std::size_t low = 0) {
    using std::swap;
    for (std::size_t high = items.size(); low + 1 < high; ++low) swap(items[low], items[--high]);
}

/// Returns the index of the first item that passes, or the size if none does.
template <class Items, class Test>
std::size_t first_where(const Items& items, Test passes) {
    std::size_t place = 0;
    while (place < items.size() && !passes(items[place])) ++place;
    return place;
}

/// Does the same by binary search, where every item after one that passes does too.
template <class Items, class Test>
std::size_t bisect(const Items& items, Test passes) {
    std::size_t low = 0;
    for (std::size_t high = items.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        passes(items[middle]) ? high = middle : low = middle + 1;
    }
    return low;
}

bool includes(const auto& items, const auto& item) {
    return first_where(items, [&](const auto& each) { return each == item; }) < items.size();
}

/// Shell sort by `before(a, b)`. Of the items with the same `key(item)`, only the first is kept.
template <class Items, class Before, class Key>
void sort_unique(Items& items, Before before, Key key) {
    for (std::size_t gap = items.size(); gap > 1;) {
        gap = gap < 12 ? 1 : (gap * 4 / 11) | 1;
        for (std::size_t i = gap; i < items.size(); ++i) {
            const auto item = items[i];
            std::size_t hole = i;
            for (; hole >= gap && before(item, items[hole - gap]); hole -= gap) items[hole] = items[hole - gap];
            items[hole] = item;
        }
    }
    std::size_t kept = 0;
    for (const auto item : items) {
        if (kept == 0 || key(items[kept - 1]) != key(item)) items[kept++] = item;
    }
    items.resize(kept);
}

}  // namespace lodestar::detail
