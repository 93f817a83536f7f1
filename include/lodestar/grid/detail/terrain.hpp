// Which cells of a map are open, what each costs to enter, and the range of those costs.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/grid/detail/cheap_cells.hpp>
#include <lodestar/grid/detail/kind_layer.hpp>
#include <lodestar/tile/detail/geometry.hpp>

namespace lodestar::detail {

struct exact_costs {
    using stored = std::uint32_t;
    static constexpr cost_precision precision = cost_precision::nearest_tick;
    static constexpr stored encode(ticks cost) { return static_cast<stored>(cost); }
    LODESTAR_INLINE static constexpr ticks decode(stored code) { return code; }
};

/// Keeps twelve significant bits of each cost in two bytes, for 3D maps. Whole costs and halves stay exact to 2048.
struct compact_costs {
    using stored = std::uint16_t;
    static constexpr cost_precision precision = cost_precision::twelve_bits;
    static constexpr stored encode(ticks cost) {
        // Exponent 0 is 2^-7 steps. A mantissa that rounds up to 2 carries into it.
        const auto fine = static_cast<std::uint64_t>((cost << 19) / ticks_per_step);
        const int exponent = 63 - 12 - std::countl_zero(fine);
        return static_cast<stored>((static_cast<std::uint64_t>(exponent) << 11) + ((fine >> exponent) + 1) / 2 - 2048);
    }
    static constexpr ticks decode(stored code) {
        return (((2048 + (code & 2047)) * ticks_per_step << (code >> 11)) + (1 << 17)) >> 18;
    }
};

/// One bit a cell, two or four more bytes once any cell has a cost of its own, and one once any has a kind.
template <class Format>
class terrain {
    using stored = typename Format::stored;

public:
    terrain() = default;
    explicit terrain(std::size_t cells)
        : open_((cells + 63) / 64, ~std::uint64_t{0}), cells_(cells), open_count_(cells) {
        if (cells % 64 != 0) open_.back() >>= 64 - cells % 64;
    }

    bool is_open(node_id index) const { return (open_[index / 64] >> index % 64 & 1) != 0; }

    /// The bits of up to 64 cells, lowest first. Those past `last` mean nothing.
    std::uint64_t open_from(node_id first, node_id last) const {
        return open_[first / 64] >> first % 64 | open_[last / 64] << 1 << (63 - first % 64);
    }

    int open_in_both(node_id a, node_id b, int step, int most) const {
        for (int count = 0; count < most; count += 64) {
            const auto span = static_cast<node_id>(smaller(64, most - count));
            const node_id offset = step > 0 ? static_cast<node_id>(count) + 1 : 0 - static_cast<node_id>(count) - span;
            const std::uint64_t both =
                open_from(a + offset, a + offset + span - 1) & open_from(b + offset, b + offset + span - 1);
            const int run = step > 0 ? std::countr_one(both) : std::countl_one(both << (64 - span));
            if (run < static_cast<int>(span)) return count + run;
        }
        return most;
    }

    std::size_t open_count() const { return open_count_; }
    LODESTAR_INLINE bool has_costs() const { return !costs_.empty(); }
    cost_precision precision() const {
        // Twelve bits may have rounded a cost to one that looks exact.
        const bool is_rounded = Format::precision == cost_precision::twelve_bits ? has_costs() : rounded_count_ > 0;
        return is_rounded ? Format::precision : cost_precision::exact;
    }
    LODESTAR_INLINE const stored* costs() const { return costs_.data(); }
    LODESTAR_INLINE ticks cost(node_id index) const {
        return has_costs() ? Format::decode(costs_[index]) : ticks_per_step;
    }

    /// The cheapest and most expensive open cells; a plain step if none is open.
    LODESTAR_INLINE ticks cheapest() const { return whole_.low; }
    ticks costliest() const { return whole_.high; }

    const cheap_cells& cheap() const { return cheap_; }

    void set_open(node_id index, bool open) {
        if (open == is_open(index)) return;
        kinds_.note_toggled(index, open);
        std::uint64_t& word = open_[index / 64];
        open_count_ += std::size_t{open} - std::size_t{is_open(index)};
        word = (word & ~(std::uint64_t{1} << index % 64)) | std::uint64_t{open} << index % 64;
        update_ranges(index, open ? 0 : cost(index));
    }

    void set_cost(node_id index, ticks cost) {
        const ticks before = entry(index);
        write_cost(index, cost);
        update_ranges(index, before);
    }

    std::uint8_t kind(node_id index) const { return kinds_[index]; }
    const kind_layer& kinds() const { return kinds_; }

    /// How many open cells, or how many walls, are of a kind.
    std::size_t count_of(unsigned kind, bool open) const {
        if (!kinds_.empty()) return kinds_.count(kind, open);
        return kind != 0 ? 0 : open ? open_count_ : cells_ - open_count_;
    }

    void set_kind(node_id index, std::uint8_t kind) {
        if (kinds_.empty()) kinds_ = {cells_, open_count_};
        kinds_.set(index, kind, is_open(index));
    }

    /// Sets every cell of a new map from `entry(index)`, which gives ticks, 0 for a wall, or a fault that ends the
    /// filling.
    template <class Entry>
    errc fill(Entry&& entry) {
        open_count_ = 0;
        for (node_id first = 0; first < cells_; first += 64) {
            const auto count = static_cast<node_id>(smaller<std::size_t>(64, cells_ - first));
            std::uint64_t open = 0;
            for (node_id offset = 0; offset < count; ++offset) {
                const ticks cost = entry(first + offset);
                if (cost < 0) return fault_of(cost);
                open |= std::uint64_t{cost != 0} << offset;
                if (LODESTAR_RARELY(cost != 0 && cost != ticks_per_step)) write_cost(first + offset, cost);
            }
            open_[first / 64] = open;
            open_count_ += static_cast<std::size_t>(std::popcount(open));
        }
        build_ranges();
        return errc::none;
    }

    /// Makes it empty, and keeps its memory.
    void clear() {
        open_.clear(), costs_.clear(), ranges_.clear();
        kinds_ = {};
        cheap_ = {};
        whole_ = {plain, plain};
        cells_ = open_count_ = rounded_count_ = 0;
    }

    /// Grows an empty map into one of walls, as far as `budget` goes. Returns whether it is whole.
    bool lay_out(std::size_t cells, bool with_costs, std::size_t& budget) {
        const stored ground = Format::encode(ticks_per_step);
        const range none;
        cells_ = cells;
        if (with_costs && ranges_.empty()) cheap_ = cheap_cells{cells};
        return open_.grow_within(budget, (cells + 63) / 64) &&
               (!with_costs ||
                (ranges_.grow_within(budget, 2 * open_.size(), &none) && costs_.grow_within(budget, cells, &ground)));
    }

    /// Opens those of the walls from `first` up to `end` for which `entry(index)` gives ticks and not 0.
    template <class Entry>
    void open_up(node_id first, node_id end, Entry entry) {
        for (node_id index = first; index < end; ++index) {
            const ticks cost = entry(index);
            if (cost != 0 && cost != ticks_per_step) write_cost(index, cost);
            open_[index / 64] |= std::uint64_t{cost != 0} << index % 64;
            open_count_ += std::size_t{cost != 0};
            if (cost != 0 && has_costs()) cheap_.count(this->cost(index), 1);
            if (index % 64 == 63 || index + 1 == end) refresh_ranges(index);
        }
        if (end == cells_ && has_costs()) list_cheap_cells();
    }

    std::size_t memory_bytes() const {
        return bytes_of(open_) + bytes_of(costs_) + kinds_.memory_bytes() + bytes_of(ranges_) + cheap_.memory_bytes();
    }

private:
    struct range {
        std::uint32_t low = ~std::uint32_t{0};
        std::uint32_t high = 0;

        friend range operator|(range a, range b) { return {smaller(a.low, b.low), larger(a.high, b.high)}; }
    };

    static constexpr auto plain = static_cast<std::uint32_t>(ticks_per_step);

    ticks entry(node_id index) const { return is_open(index) ? cost(index) : 0; }

    void write_cost(node_id index, ticks cost) {
        if (!has_costs()) {
            ranges_.resize(2 * open_.size());
            cheap_ = cheap_cells{cells_};
            costs_ = {cells_, Format::encode(ticks_per_step)};
            build_ranges();
        }
        rounded_count_ -= std::size_t{!is_exact_cost(Format::decode(costs_[index]))};
        costs_[index] = Format::encode(cost);
        rounded_count_ += std::size_t{!is_exact_cost(Format::decode(costs_[index]))};
    }

    template <class Visit>
    void each_open(std::size_t word, Visit visit) const {
        for (std::uint64_t bits = open_[word]; bits != 0; bits &= bits - 1)
            visit(static_cast<node_id>(word * 64) + static_cast<node_id>(std::countr_zero(bits)));
    }

    range range_of_word(std::size_t word) const {
        range all;
        each_open(word, [&](node_id index) {
            const auto cost = static_cast<std::uint32_t>(Format::decode(costs_[index]));
            all = all | range{cost, cost};
        });
        return all;
    }

    void build_ranges() {
        if (!has_costs()) return;
        const std::size_t words = open_.size();
        cheap_.clear_counts();
        for (std::size_t word = 0; word < words; ++word) {
            const range costs = ranges_[words + word] = range_of_word(word);
            if (costs.low == costs.high) {
                cheap_.count(costs.low, static_cast<std::uint32_t>(std::popcount(open_[word])));
            } else {
                each_open(word, [&](node_id index) { cheap_.count(cost(index), 1); });
            }
        }
        for (std::size_t at = words - 1; at > 0; --at) ranges_[at] = ranges_[2 * at] | ranges_[2 * at + 1];
        read_root();
        list_cheap_cells();
    }

    void update_ranges(node_id index, ticks entry_before) {
        refresh_ranges(index);
        if (has_costs() && cheap_.recount(entry_before, entry(index))) list_cheap_cells();
    }

    void refresh_ranges(node_id index) {
        if (!has_costs()) return;
        std::size_t at = open_.size() + index / 64;
        ranges_[at] = range_of_word(index / 64);
        while ((at /= 2) > 0) ranges_[at] = ranges_[2 * at] | ranges_[2 * at + 1];
        read_root();
    }

    void list_cheap_cells() {
        if (cheap_.choose_usual_cost(cheapest())) list_cheap_cells_under(1);
    }

    LODESTAR_NOINLINE void list_cheap_cells_under(std::size_t at) {
        if (ranges_[at].low >= cheap_.usual_cost()) return;
        if (at < open_.size()) return list_cheap_cells_under(2 * at), list_cheap_cells_under(2 * at + 1);
        each_open(at - open_.size(), [&](node_id index) {
            if (cost(index) < cheap_.usual_cost()) cheap_.add(index);
        });
    }

    void read_root() { whole_ = ranges_[1].high == 0 ? range{plain, plain} : ranges_[1]; }

    buffer<std::uint64_t> open_;
    buffer<stored> costs_;
    kind_layer kinds_;
    cheap_cells cheap_;
    buffer<range> ranges_;  // a binary tree over the words of `open_`, so an edit never rescans the map
    range whole_{plain, plain};
    std::size_t cells_ = 0;
    std::size_t open_count_ = 0;
    std::size_t rounded_count_ = 0;
};

}  // namespace lodestar::detail
