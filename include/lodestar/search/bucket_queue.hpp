// An open set for integer costs: a ring of buckets, with constant-time push and pop (Dial, 1969).
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/search/open_entry.hpp>

namespace lodestar {

/// Open-set policy for integer costs. Order within a bucket is loose; reopening keeps paths shortest all the same.
struct bucket_queue {
    template <class Cost>
    class queue {
        static_assert(std::is_integral_v<Cost>, "lodestar: bucket_queue needs integer costs; use binary_heap");

    public:
        using entry = open_entry<Cost>;

        queue() { heads_.fill(none); }

        void reset(Cost grain) {
            for (std::size_t word = 0; word < filled_.size(); ++word) {
                for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1) {
                    heads_[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))] = none;
                }
            }
            heads_[batch] = none;
            pool_.clear();
            beyond_.clear();
            size_ = 0;
            cursor_ = 0;
            current_ = 0;
            shift_ = 63 - std::countl_zero(static_cast<std::uint64_t>(grain) | 1);
        }

        bool empty() const { return size_ == 0; }

        bool none_below(Cost bound) const {
            if (bucket_of(bound) > cursor_ && !empty()) return false;
            return heads_[batch] == none && heads_[cursor_ % ring] == none;
        }

        LODESTAR_INLINE void push(entry item) {
            ++size_;
            std::uint64_t bucket = bucket_of(item.f);
            if (!LODESTAR_USUALLY(bucket - cursor_ < ring)) {
                if (bucket > cursor_) return push_beyond(item);
                bucket = cursor_;
            }
            // Equal f goes first, which is depth first along ties. Other entries of the current bucket wait for
            // the next batch: rounds keep the number of reopenings polynomial, where a stack would not.
            const auto slot = static_cast<std::size_t>(bucket % ring);
            link(item, item.f == current_ ? batch : slot);
            filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
        }

        LODESTAR_INLINE entry pop() {
            while (!LODESTAR_USUALLY(heads_[batch] != none)) next_batch();
            const std::uint32_t index = heads_[batch];
            const entry first{pool_[index].f, pool_[index].g, pool_[index].id};
            heads_[batch] = pool_.release(index);
            --size_;
            current_ = first.f;
            return first;
        }

        std::size_t memory_bytes() const { return pool_.memory_bytes() + beyond_.memory_bytes(); }

    private:
        static constexpr std::size_t ring = 1024;
        static constexpr std::size_t batch = ring;  // the list being drained
        static constexpr std::uint32_t none = ~std::uint32_t{0};

        struct node {
            Cost f;
            node_id id;
            std::uint32_t next;
            Cost g;
        };

        std::uint64_t bucket_of(Cost f) const { return static_cast<std::uint64_t>(f) >> shift_; }

        LODESTAR_INLINE void link(entry item, std::size_t list) {
            const std::uint32_t index = pool_.acquire();
            pool_[index] = {item.f, item.id, heads_[list], item.g};
            heads_[list] = index;
        }

        LODESTAR_COLD void push_beyond(entry item) { beyond_.push(item); }

        LODESTAR_INLINE void next_batch() {
            auto slot = static_cast<std::size_t>(cursor_ % ring);
            const std::uint64_t ahead = filled_[slot / 64] >> slot % 64;
            if (ahead != 0) {
                cursor_ += static_cast<std::uint64_t>(std::countr_zero(ahead));
            } else {
                skip_empty_words();
            }
            if (!beyond_.empty() && bucket_of(beyond_.top().f) - cursor_ < ring) admit_beyond();
            slot = static_cast<std::size_t>(cursor_ % ring);
            heads_[batch] = heads_[slot];
            heads_[slot] = none;
            filled_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
        }

        LODESTAR_NOINLINE void skip_empty_words() {
            for (std::size_t step = 1; step <= filled_.size(); ++step) {
                const std::uint64_t word = cursor_ / 64 + step;
                if (const std::uint64_t bits = filled_[static_cast<std::size_t>(word % filled_.size())]; bits != 0) {
                    cursor_ = word * 64 + static_cast<std::uint64_t>(std::countr_zero(bits));
                    return;
                }
            }
            cursor_ = bucket_of(beyond_.top().f);
        }

        /// Keeps every entry of `beyond_` a whole ring ahead of the cursor.
        LODESTAR_COLD void admit_beyond() {
            while (!beyond_.empty() && bucket_of(beyond_.top().f) - cursor_ < ring) {
                const auto slot = static_cast<std::size_t>(bucket_of(beyond_.top().f) % ring);
                link(beyond_.top(), slot);
                filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
                beyond_.pop();
            }
        }

        std::array<std::uint32_t, ring + 1> heads_;
        std::array<std::uint64_t, ring / 64> filled_{};  // a bit for each bucket that may hold entries
        detail::link_pool<node> pool_;
        detail::min_heap<entry> beyond_;
        std::uint64_t cursor_ = 0;
        std::size_t size_ = 0;
        Cost current_ = 0;
        int shift_ = 0;
    };
};

}  // namespace lodestar
