// The default open set: entries leave in exact order of f, then of h, then of node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lodestar/core/config.hpp>

namespace lodestar {

/// A node waiting to be expanded: `g` is the cost to it, `f` that plus its estimate.
template <class Cost>
struct open_entry {
    Cost f;
    Cost g;
    node_id id;
};

namespace detail {

/// A total order, so ties break the same way every time. At equal f, a larger g is a smaller h.
template <class Cost>
LODESTAR_INLINE inline bool leaves_before(const open_entry<Cost>& a, const open_entry<Cost>& b) {
    if constexpr (std::is_integral_v<Cost>) {
        // Each tie-break is carried into the next comparison, so there is no branch to mispredict.
        const auto wide = [](Cost cost) { return static_cast<std::uint64_t>(cost); };
        const bool wins_tie = wide(b.g) < wide(a.g) + (a.id < b.id);
        return wide(a.f) < wide(b.f) + wins_tie;
    } else {
        if (a.f != b.f) return a.f < b.f;
        return a.g != b.g ? a.g > b.g : a.id < b.id;
    }
}

template <class Cost>
class entry_heap {
public:
    using entry = open_entry<Cost>;

    bool empty() const { return items_.empty(); }
    const entry& top() const { return items_.front(); }
    void clear() { items_.clear(); }
    std::size_t memory_bytes() const { return bytes_of(items_); }

    void push(entry item) {
        items_.emplace_back();
        rise(items_.size() - 1, item);
    }

    /// Sinks the hole to a leaf without looking at the last item, which then rarely rises far (Floyd).
    entry pop() {
        entry* const items = items_.data();
        const std::size_t last = items_.size() - 1;
        const entry first = items[0];
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += leaves_before(items[child + 1], items[child]);
            items[hole] = items[child];
            hole = child;
        }
        // If the hole reached the last place, that item has already moved up.
        if (hole != last) rise(hole, items[last]);
        items_.pop_back();
        return first;
    }

private:
    void rise(std::size_t hole, entry item) {
        entry* const items = items_.data();
        while (hole > 0 && leaves_before(item, items[(hole - 1) / 2])) {
            items[hole] = items[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        items[hole] = item;
    }

    vector<entry> items_;
};

}  // namespace detail

/// Open-set policy: a binary heap with lazy deletion. Suits every cost type.
struct binary_heap {
    template <class Cost>
    class queue {
    public:
        using entry = open_entry<Cost>;

        /// Empties the set. `grain` is a hint: a difference in f too small to be worth ordering, or 0.
        void reset(Cost /*grain*/) {
            heap_.clear();
            level_.clear();
            current_ = {};
        }

        bool empty() const { return heap_.empty() && level_.empty(); }

        /// Whether no waiting entry has an f below `bound`.
        bool none_below(Cost bound) const {
            return (heap_.empty() || heap_.top().f >= bound) && (level_.empty() || level_.back().f >= bound);
        }

        void push(entry item) {
            if (item.f != current_) return heap_.push(item);
            level_.push_back(item);
            // Siblings arrive in any order; one that belongs further down than a few places goes to the heap.
            std::size_t place = level_.size() - 1;
            for (int tries = 0; place > 0 && detail::leaves_before(level_[place - 1], item); --place) {
                if (++tries > 3) {
                    level_.erase(level_.begin() + static_cast<std::ptrdiff_t>(place));
                    return heap_.push(item);
                }
                level_[place] = level_[place - 1];
            }
            level_[place] = item;
        }

        entry pop() {
            entry first;
            if (level_.empty() || (!heap_.empty() && detail::leaves_before(heap_.top(), level_.back()))) {
                first = heap_.pop();
            } else {
                first = level_.back();
                level_.pop_back();
            }
            current_ = first.f;
            return first;
        }

        std::size_t memory_bytes() const { return heap_.memory_bytes() + detail::bytes_of(level_); }

    private:
        detail::entry_heap<Cost> heap_;
        // Successors that keep the current f are about to leave, so they skip the heap. Sorted, best last.
        detail::vector<entry> level_;
        Cost current_{};
    };
};

}  // namespace lodestar
