// The default open set: entries leave in exact order of f, and at equal f the smaller h first.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/detail/bucket_ring.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <cstddef>

namespace lodestar {

/// This open set is a binary heap with lazy deletion. It suits every cost type and heuristic.
struct binary_heap {
    /// Entries enter the heap only when their f is nearly the least, which keeps it a few levels deep
    /// (Cherkassky, Goldberg and Silverstein, "Buckets, Heaps, Lists, and Monotone Priority Queues", 1999).
    template <class Cost>
    class queue {
    public:
        using entry = open_entry<Cost>;
        static constexpr expansion_order order = expansion_order::exact;

        void reset(Cost bucket_width) {
            last_f_ = {};
            ties_.clear();
            heap_.clear();
            later_.reset(static_cast<Cost>(bucket_width / 16), false);
        }

        bool empty() const { return ties_.empty() && heap_.empty() && later_.empty(); }

        bool none_below(Cost bound) const {
            return (heap_.empty() || heap_.top().f >= bound) && (ties_.empty() || ties_.back().f >= bound);
        }

        LODESTAR_INLINE void push(entry item) {
            if (!later_.is_due(item.f)) {
                later_.add(item);
            } else if (item.f == last_f_ && (ties_.empty() || !ranking::before(ties_.back(), item))) {
                ties_.push_back(item);
            } else {
                heap_.push(item);
            }
        }

        /// Entries are returned field by field, and from variables that are not const. Otherwise gcc copies them
        /// through the stack, padding included, and that load stalls until every earlier cache miss is served.
        LODESTAR_INLINE entry pop() {
            entry first = pop_least();
            last_f_ = first.f;
            return {first.f, first.g, first.id};
        }

        std::size_t memory_bytes() const {
            return heap_.memory_bytes() + later_.memory_bytes() + detail::bytes_of(ties_);
        }

    private:
        using ranking = detail::lower_f_then_h;

        LODESTAR_INLINE entry pop_least() {
            if (!ties_.empty() && (heap_.empty() || !ranking::before(heap_.top(), ties_.back()))) {
                entry first = ties_.back();
                ties_.pop_back();
                return {first.f, first.g, first.id};
            }
            if (heap_.empty()) {
                later_.next_round();
                entry first = later_.take();
                if (later_.round_is_over()) return {first.f, first.g, first.id};
                for (heap_.push(first); !later_.round_is_over();) heap_.push(later_.take());
            }
            return heap_.pop();
        }

        Cost last_f_{};
        detail::vector<entry> ties_;  // sorted, the least last: successors that keep their parent's f need no heap
        detail::min_heap<entry, ranking> heap_;
        detail::bucket_ring<Cost, 1> later_;
    };
};

}  // namespace lodestar
