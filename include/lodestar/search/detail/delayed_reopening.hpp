// An open set that keeps a weighted search within its bound, without reopening a node over and over.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/concepts.hpp>
#include <lodestar/search/detail/hashed_store.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Queues a node that has already been popped at w (g + h), and not at g + w h. That is still at most w times the
/// shortest cost for some node of a shortest path, so the bound holds for any heuristic that never overestimates.
/// Reopened nodes come up in the order of plain A*, so under a consistent heuristic none is expanded a third time.
template <class OpenSet>
struct delayed_reopening {
    template <class Cost>
    class queue : public OpenSet::template queue<Cost> {
        using inner = typename OpenSet::template queue<Cost>;

    public:
        void set_weight(double weight) { excess_ = larger(weight - 1, 0.0); }

        void reset(Cost bucket_width) {
            inner::reset(bucket_width);
            words_.begin({});
            popped_.clear();
        }

        LODESTAR_INLINE void push(open_entry<Cost> item) {
            const node_id word = words_.find({}, item.id / 64);
            if (word != no_node && (popped_[word] >> item.id % 64 & 1) != 0) {
                const auto room = static_cast<Cost>(larger(item.f, stamped_records<Cost>::cost_limit) - item.f);
                item.f = static_cast<Cost>(item.f + clamp_cost<Cost>(excess_ * static_cast<double>(item.g), room));
            }
            inner::push(item);
        }

        LODESTAR_INLINE open_entry<Cost> pop() {
            const open_entry<Cost> item = inner::pop();
            const node_id word = words_.id_of({}, item.id / 64);
            if (word == popped_.size()) popped_.push_back(0);
            popped_[word] |= std::uint64_t{1} << item.id % 64;
            return item;
        }

        std::size_t memory_bytes() const { return inner::memory_bytes() + words_.memory_bytes() + bytes_of(popped_); }

    private:
        // This numbers the words of `popped_`, so that it grows with the search.
        hashed_store<nodes_of_type<deferred<node_id, OpenSet>>> words_;
        buffer<std::uint64_t> popped_;
        double excess_ = 0;
    };
};

}  // namespace lodestar::detail
