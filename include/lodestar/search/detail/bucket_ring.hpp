// Where open sets keep the entries that are not yet due: unsorted, in a ring of buckets by f.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// A calendar queue (Dial, 1969; Brown, 1988). Entries too far ahead for the ring wait in a heap. Unless it is given
/// a width, it keeps its buckets so wide that about `Load` entries pass through each.
template <class Cost, unsigned Load>
class bucket_ring {
public:
    using entry = open_entry<Cost>;

    /// `bucket_width` is the width of a bucket to begin with, or 0 if none is known.
    void reset(Cost bucket_width, bool keep_width) {
        each_filled([&](std::uint32_t& head) { head = none; });
        heads_[current] = none;
        overflow_.clear();
        overdue_.clear();
        free_ = none;
        used_ = 0;
        cursor_ = measured_from_ = 0;
        added_ = taken_ = measured_at_ = 0;
        const bool known = std::is_integral_v<Cost> && bucket_width > 0;
        shift_ = known ? log2(key_of(bucket_width)) : 0;
        check_at_ = measure_at_ = known && keep_width ? unlimited : shortest_measure;
    }

    LODESTAR_INLINE bool empty() const { return added_ == taken_; }
    LODESTAR_INLINE bool round_is_over() const { return heads_[current] == none; }

    /// Whether `f` belongs in the current bucket or an earlier one.
    bool is_due(Cost f) const { return bucket_of(f) <= cursor_; }

    bool any_due() const { return heads_[current] != none || heads_[cursor_ % ring] != none || !overdue_.empty(); }

    /// An entry that is due waits for its bucket's next round, unless it is `urgent` and is to be taken next.
    LODESTAR_INLINE void add(entry item, bool urgent = false) {
        ++added_;
        const std::uint64_t bucket = bucket_of(item.f);
        if (LODESTAR_RARELY(bucket - cursor_ >= ring)) return add_outside(item);
        const auto slot = static_cast<std::size_t>(bucket % ring);
        link_into(heads_[urgent ? current : slot], item);
        filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    LODESTAR_INLINE entry take() {
        const std::uint32_t index = heads_[current];
        link& first = links_[index];
        heads_[current] = first.next;
        first.next = free_;
        free_ = index;
        ++taken_;
        return {first.f, first.g, first.id};
    }

    /// Starts a round on the lowest bucket that may hold entries. The ring must not be empty.
    LODESTAR_INLINE void next_round() {
        if (LODESTAR_RARELY(taken_ >= check_at_) && serves_overdue()) return;
        auto slot = static_cast<std::size_t>(cursor_ % ring);
        const std::uint64_t ahead = filled_[slot / 64] >> slot % 64;
        if (ahead != 0) {
            cursor_ += static_cast<std::uint64_t>(std::countr_zero(ahead));
        } else {
            skip_empty_words();
        }
        if (is_overflow_in_reach()) admit_overflow();
        slot = static_cast<std::size_t>(cursor_ % ring);
        heads_[current] = heads_[slot];
        heads_[slot] = none;
        filled_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
    }

    std::size_t memory_bytes() const { return bytes_of(links_) + overflow_.memory_bytes() + overdue_.memory_bytes(); }

private:
    static constexpr std::size_t ring = 1024;
    static constexpr std::size_t words = ring / 64;
    static constexpr std::size_t current = ring;  // the list being drained
    static constexpr std::uint32_t none = 0;
    static constexpr std::size_t shortest_measure = 32;

    struct link {
        Cost f;
        node_id id;
        std::uint32_t next;
        Cost g;
    };

    /// The bits of a floating cost order as it does, since none is negative.
    LODESTAR_INLINE static std::uint64_t key_of(Cost f) {
        if constexpr (std::is_integral_v<Cost>) {
            return static_cast<std::uint64_t>(f);
        } else {
            return __builtin_bit_cast(std::uint64_t, static_cast<double>(f)) << 1 >> 1;
        }
    }

    static int log2(std::uint64_t value) { return 63 - std::countl_zero(value | 1); }
    LODESTAR_INLINE std::uint64_t bucket_of(Cost f) const { return key_of(f) >> shift_; }
    bool is_overflow_in_reach() const { return !overflow_.empty() && bucket_of(overflow_.top().f) - cursor_ < ring; }

    template <class Visit>
    void each_filled(Visit visit) {
        for (std::size_t word = 0; word < words; ++word) {
            for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1)
                visit(heads_[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))]);
        }
    }

    LODESTAR_NOINLINE void add_outside(entry item) {
        (is_due(item.f) ? overdue_ : overflow_).push(item);
        if (!overdue_.empty()) check_at_ = 0;
    }

    LODESTAR_INLINE void link_into(std::uint32_t& head, entry item) {
        if (LODESTAR_RARELY(free_ == none)) add_free_links();
        const std::uint32_t index = free_;
        free_ = links_[index].next;
        links_[index] = {item.f, item.id, head, item.g};
        head = index;
    }

    /// Makes the least overdue entry the next to be taken. If there is none, it adjusts the bucket width instead.
    LODESTAR_NOINLINE bool serves_overdue() {
        if (!overdue_.empty()) return link_into(heads_[current], overdue_.pop()), true;
        if (taken_ >= measure_at_) fit_width();
        check_at_ = measure_at_;
        return false;
    }

    LODESTAR_NOINLINE void add_free_links() {
        constexpr std::uint32_t more = 32;
        if (links_.size() <= used_ + more) links_.resize(used_ + more + 1);
        free_ = used_ + 1;
        for (const std::uint32_t last = used_ + more; ++used_ < last;) links_[used_].next = used_ + 1;
        links_[used_].next = none;
    }

    LODESTAR_NOINLINE void skip_empty_words() {
        for (std::size_t step = 1; step <= words; ++step) {
            const std::uint64_t word = cursor_ / 64 + step;
            if (const std::uint64_t bits = filled_[static_cast<std::size_t>(word % words)]; bits != 0) {
                cursor_ = word * 64 + static_cast<std::uint64_t>(std::countr_zero(bits));
                return;
            }
        }
        cursor_ = bucket_of(overflow_.top().f);
    }

    /// Keeps every entry of `overflow_` a whole ring ahead of the cursor.
    LODESTAR_NOINLINE void admit_overflow() {
        for (; is_overflow_in_reach(); --added_) add(overflow_.pop());
    }

    /// Sets the width from how fast f has been rising. It waits for as many entries to leave as it may have to move.
    LODESTAR_COLD void fit_width() {
        const std::uint64_t now = cursor_ << shift_;
        const std::size_t waiting = added_ - taken_;
        // The ring must also span several times the mean wait, which is `waiting` entries long.
        const std::size_t load = larger<std::size_t>(smaller<std::size_t>(Load, 1 + waiting / 4), waiting / (ring / 8));
        const std::uint64_t rise = larger(now - measured_from_, std::uint64_t{1} << shift_);
        const std::size_t rounds = larger<std::size_t>(1, (taken_ - measured_at_) / load);
        const int shift = log2(rise / rounds);
        const bool first = measured_at_ == 0;
        measured_from_ = now;
        measured_at_ = taken_;
        measure_at_ = taken_ + larger(shortest_measure, 2 * waiting);
        if (first || (shift <= shift_ && shift + 1 >= shift_)) return;
        each_filled([&](std::uint32_t& head) {
            for (heads_[current] = std::exchange(head, none); !round_is_over(); --taken_) overflow_.push(take());
        });
        shift_ = shift;
        cursor_ = now >> shift;
        measured_from_ = cursor_ << shift;
        admit_overflow();
    }

    std::uint64_t cursor_ = 0;
    std::size_t added_ = 0;
    std::size_t taken_ = 0;
    std::size_t check_at_ = 0;  // `measure_at_`, or 0 while any entry is overdue
    std::size_t measure_at_ = 0;
    std::size_t measured_at_ = 0;
    std::uint64_t measured_from_ = 0;
    int shift_ = 0;
    std::uint32_t free_ = none;
    std::uint32_t used_ = 0;
    buffer<link> links_;  // of every list; the first is never used
    min_heap<entry> overflow_;
    min_heap<entry> overdue_;  // of buckets already passed, which only an inconsistent heuristic gives
    plain_array<std::uint64_t, words> filled_{};  // a bit for each bucket that may hold entries
    plain_array<std::uint32_t, ring + 1> heads_{};
};

}  // namespace lodestar::detail
