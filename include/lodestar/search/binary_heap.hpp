// The default open set: entries leave in exact order of f, and at equal f the smaller h first.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/open_entry.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lodestar {

/// Open-set policy: a binary heap with lazy deletion. Suits every cost type.
struct binary_heap {
    /// On a lattice many entries share an f, so they share one place in the heap. The group that reaches the top is
    /// sorted onto a stack, which successors that keep its f join directly.
    template <class Cost>
    class queue {
    public:
        using entry = open_entry<Cost>;

        /// Empties the set. `grain` is a hint: a difference in f too small to be worth ordering, or 0.
        void reset(Cost /*grain*/) {
            for (; !heap_.empty(); heap_.pop()) recent_[slot_of(heap_.top().f)].list = none;
            // A queue that was moved from has lost the groups that these name.
            if (links_.memory_bytes() == 0) recent_.fill({});
            links_.clear();
            stack_.clear();
            current_ = {};
        }

        bool empty() const { return heap_.empty() && stack_.empty(); }

        /// Whether no waiting entry has an f below `bound`.
        bool none_below(Cost bound) const {
            return (heap_.empty() || heap_.top().f >= bound) && (stack_.empty() || stack_.back().f >= bound);
        }

        LODESTAR_INLINE void push(entry item) {
            const std::size_t size = stack_.size();
            if (item.f == current_ && (size < short_sort || !leaves_after(item, stack_[size - short_sort]))) {
                return insert(item);
            }
            const std::uint32_t index = links_.acquire();
            group& known = recent_[slot_of(item.f)];
            if (known.f == item.f && known.list != none) {
                links_[index] = {item.g, item.id, links_[known.list].next};
                links_[known.list].next = index;
            } else {
                links_[index] = {item.g, item.id, none};
                heap_.push({item.f, index});
                known = {item.f, index};
            }
        }

        LODESTAR_INLINE entry pop() {
            if (stack_.empty() || (!heap_.empty() && heap_.top().f <= stack_.back().f)) unpack_top();
            const entry first = stack_.back();
            stack_.pop_back();
            current_ = first.f;
            return first;
        }

        std::size_t memory_bytes() const {
            return heap_.memory_bytes() + links_.memory_bytes() + detail::bytes_of(stack_);
        }

    private:
        struct link {
            Cost g;
            node_id id;
            std::uint32_t next;
        };

        static constexpr std::uint32_t none = detail::link_pool<link>::none;
        static constexpr std::size_t short_sort = 32;

        struct group {
            Cost f{};
            std::uint32_t list = none;
        };

        /// At equal f, a larger g is a smaller h.
        static bool leaves_after(const entry& a, const entry& b) { return a.f != b.f ? a.f > b.f : a.g < b.g; }

        static std::size_t slot_of(Cost f) {
            std::uint64_t bits = 0;
            if constexpr (std::is_integral_v<Cost>) {
                bits = static_cast<std::uint64_t>(f);
            } else {
                bits = __builtin_bit_cast(std::uint64_t, static_cast<double>(f));
            }
            return static_cast<std::size_t>(bits * 0x9E3779B97F4A7C15 >> 56);
        }

        LODESTAR_INLINE void insert(entry item) {
            std::size_t place = stack_.size();
            stack_.emplace_back();
            for (; place > 0 && leaves_after(item, stack_[place - 1]); --place) stack_[place] = stack_[place - 1];
            stack_[place] = item;
        }

        void unpack_top() {
            const Cost f = heap_.top().f;
            recent_[slot_of(f)].list = none;
            const std::size_t first = stack_.size();
            do {
                for (std::uint32_t index = heap_.pop().list; index != none; index = links_.release(index)) {
                    const entry item{f, links_[index].g, links_[index].id};
                    if (stack_.size() - first < short_sort) {
                        insert(item);
                    } else {
                        stack_.push_back(item);
                    }
                }
            } while (!heap_.empty() && heap_.top().f == f);
            if (stack_.size() - first > short_sort) sort_top(f);
        }

        LODESTAR_NOINLINE void sort_top(Cost f) {
            auto first = stack_.end();
            while (first != stack_.begin() && first[-1].f == f) --first;
            // Ids make the order total, so it does not depend on the library's sort.
            std::sort(first, stack_.end(),
                      [](const entry& a, const entry& b) { return a.g != b.g ? a.g < b.g : a.id > b.id; });
        }

        detail::min_heap<group> heap_;
        detail::link_pool<link> links_;
        std::array<group, 256> recent_;  // finds the group of an f; a miss only costs a second group
        detail::vector<entry> stack_;    // sorted, the next to leave last
        Cost current_{};
    };
};

}  // namespace lodestar
