// The fastest open set: buckets with constant-time push and pop, in loose order.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/concepts.hpp>
#include <lodestar/search/detail/bucket_ring.hpp>

#include <cstddef>

namespace lodestar {

/// This open set suits every cost type and heuristic. Order within a bucket is loose, so a node may be expanded more
/// than once; paths are shortest all the same.
struct bucket_queue {
    template <class Cost>
    class queue {
    public:
        using entry = open_entry<Cost>;
        static constexpr expansion_order order = expansion_order::by_bucket;

        void reset(Cost bucket_width) {
            ring_.reset(bucket_width, true);
            last_f_ = {};
        }

        /// True when the current bucket has been drained, so that the next pop may come from newly pushed entries.
        bool bucket_is_drained() const { return ring_.round_is_over(); }
        LODESTAR_ACCESSOR bool empty() const { return ring_.empty(); }
        bool none_below(Cost bound) const { return empty() || (ring_.is_due(bound) && !ring_.any_due()); }

        /// An entry with the f last popped goes first, which is depth first along ties. Other entries of the current
        /// bucket wait for its next round: rounds keep the number of reopenings polynomial, where a stack would not.
        LODESTAR_INLINE void push(entry item) { ring_.add(item, item.f == last_f_); }

        LODESTAR_INLINE entry pop() {
            while (LODESTAR_RARELY(ring_.round_is_over())) ring_.next_round();
            const entry first = ring_.take();
            last_f_ = first.f;
            return first;
        }

        std::size_t memory_bytes() const { return ring_.memory_bytes(); }

    private:
        Cost last_f_{};
        detail::bucket_ring<Cost, 32> ring_;
    };
};

}  // namespace lodestar
