// Where open sets keep the entries whose turn has not come: unsorted, in a ring of buckets by f.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// A calendar queue (Dial, 1969; Brown, 1988). Entries too far ahead for the ring wait in a heap. Unless it is given
/// a width, it keeps its buckets so wide that about `Crowd` entries pass through each.
template <class Cost, unsigned Crowd>
class bucket_ring {
public:
    using entry = open_entry<Cost>;

    /// `bucket_width` is the width of a bucket to begin with, or 0 if none is known.
    void reset(Cost bucket_width, bool keep_width) {
        each_filled([&](std::uint32_t& head) { head = none; });
        heads_[turn] = none;
        beyond_.clear();
        overdue_.clear();
        free_ = none;
        used_ = 0;
        cursor_ = measured_from_ = 0;
        added_ = taken_ = measured_at_ = 0;
        const bool known = std::is_integral_v<Cost> && bucket_width > 0;
        shift_ = known ? log2(key_of(bucket_width)) : 0;
        check_at_ = measure_at_ = known && keep_width ? unlimited : shortest_measure;
    }

    bool empty() const { return added_ == taken_; }
    bool turn_is_over() const { return heads_[turn] == none; }

    /// Whether `f` belongs in the bucket whose turn it is, or an earlier one.
    bool is_due(Cost f) const { return bucket_of(f) <= cursor_; }

    /// Whether any such entry is still waiting.
    bool any_due() const { return heads_[turn] != none || heads_[cursor_ % ring] != none || !overdue_.empty(); }

    /// One that is due waits for another turn of its bucket, unless it is `urgent` and joins this one, at the front.
    LODESTAR_INLINE void add(entry item, bool urgent = false) {
        ++added_;
        const std::uint64_t bucket = bucket_of(item.f);
        if (!LODESTAR_USUALLY(bucket - cursor_ < ring)) return add_outside(item);
        const auto slot = static_cast<std::size_t>(bucket % ring);
        link_into(heads_[urgent ? turn : slot], item);
        filled_[slot / 64] |= std::uint64_t{1} << slot % 64;
    }

    /// The next entry of this turn.
    LODESTAR_INLINE entry take() {
        const std::uint32_t index = heads_[turn];
        link& first = links_[index];
        heads_[turn] = first.next;
        first.next = free_;
        free_ = index;
        ++taken_;
        return {first.f, first.g, first.id};
    }

    /// Gives the turn to the lowest bucket that may hold entries. The ring must not be empty.
    LODESTAR_INLINE void next_turn() {
        if (!LODESTAR_USUALLY(taken_ < check_at_) && serves_overdue()) return;
        auto slot = static_cast<std::size_t>(cursor_ % ring);
        const std::uint64_t ahead = filled_[slot / 64] >> slot % 64;
        if (ahead != 0) {
            cursor_ += static_cast<std::uint64_t>(std::countr_zero(ahead));
        } else {
            skip_empty_words();
        }
        if (is_beyond_in_reach()) admit_beyond();
        slot = static_cast<std::size_t>(cursor_ % ring);
        heads_[turn] = heads_[slot];
        heads_[slot] = none;
        filled_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
    }

    std::size_t memory_bytes() const { return bytes_of(links_) + beyond_.memory_bytes() + overdue_.memory_bytes(); }

private:
    static constexpr std::size_t ring = 1024;
    static constexpr std::size_t turn = ring;  // the list being drained
    static constexpr std::uint32_t none = 0;
    static constexpr std::size_t shortest_measure = 32;

    struct link {
        Cost f;
        node_id id;
        std::uint32_t next;
        Cost g;
    };

    /// The bits of a floating cost order as it does, since none is negative.
    static std::uint64_t key_of(Cost f) {
        if constexpr (std::is_integral_v<Cost>) {
            return static_cast<std::uint64_t>(f);
        } else {
            return __builtin_bit_cast(std::uint64_t, static_cast<double>(f)) << 1 >> 1;
        }
    }

    static int log2(std::uint64_t value) { return 63 - std::countl_zero(value | 1); }
    std::uint64_t bucket_of(Cost f) const { return key_of(f) >> shift_; }
    bool is_beyond_in_reach() const { return !beyond_.empty() && bucket_of(beyond_.top().f) - cursor_ < ring; }

    /// Calls `visit(head)` for each bucket that may hold entries, and marks it empty.
    template <class Visit>
    void each_filled(Visit visit) {
        for (std::size_t word = 0; word < filled_.size(); ++word) {
            for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1)
                visit(heads_[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))]);
        }
    }

    LODESTAR_NOINLINE void add_outside(entry item) {
        (is_due(item.f) ? overdue_ : beyond_).push(item);
        if (!overdue_.empty()) check_at_ = 0;
    }

    LODESTAR_INLINE void link_into(std::uint32_t& head, entry item) {
        if (!LODESTAR_USUALLY(free_ != none)) grow();
        const std::uint32_t index = free_;
        free_ = links_[index].next;
        links_[index] = {item.f, item.id, head, item.g};
        head = index;
    }

    /// Gives the turn to the least overdue entry, if there is one, or else sees to the width.
    LODESTAR_NOINLINE bool serves_overdue() {
        if (!overdue_.empty()) return link_into(heads_[turn], overdue_.pop()), true;
        if (taken_ >= measure_at_) fit_width();
        check_at_ = measure_at_;
        return false;
    }

    LODESTAR_NOINLINE void grow() {
        constexpr std::uint32_t more = 32;
        if (links_.size() <= used_ + more) links_.resize(used_ + more + 1);
        free_ = used_ + 1;
        for (const std::uint32_t last = used_ + more; ++used_ < last;) links_[used_].next = used_ + 1;
        links_[used_].next = none;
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
    LODESTAR_NOINLINE void admit_beyond() {
        for (; is_beyond_in_reach(); --added_) add(beyond_.pop());
    }

    /// Sets the width from how fast f has been rising. It waits for as many entries to leave as it may have to move.
    LODESTAR_COLD void fit_width() {
        const std::uint64_t now = cursor_ << shift_;
        const std::size_t waiting = added_ - taken_;
        // The ring must also span several times the mean wait, which is `waiting` entries long.
        const std::size_t crowd =
            larger<std::size_t>(smaller<std::size_t>(Crowd, 1 + waiting / 4), waiting / (ring / 8));
        const std::uint64_t rise = larger(now - measured_from_, std::uint64_t{1} << shift_);
        const std::size_t turns = larger<std::size_t>(1, (taken_ - measured_at_) / crowd);
        const int shift = log2(rise / turns);
        const bool first = measured_at_ == 0;
        measured_from_ = now;
        measured_at_ = taken_;
        measure_at_ = taken_ + larger(shortest_measure, 2 * waiting);
        if (first || (shift <= shift_ && shift + 1 >= shift_)) return;
        each_filled([&](std::uint32_t& head) {
            for (heads_[turn] = std::exchange(head, none); !turn_is_over(); --taken_) beyond_.push(take());
        });
        shift_ = shift;
        cursor_ = now >> shift;
        measured_from_ = cursor_ << shift;
        admit_beyond();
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
    min_heap<entry> beyond_;
    min_heap<entry> overdue_;  // of buckets already passed, which only an inconsistent heuristic gives
    std::array<std::uint64_t, ring / 64> filled_{};  // a bit for each bucket that may hold entries
    std::array<std::uint32_t, ring + 1> heads_{};
};

}  // namespace lodestar::detail
