// The few cells of a map that are much cheaper than all the rest, kept up to date through edits.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/tile/detail/cost_exceptions.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Counts the open cells in classes of cost, 32 to each doubling, and lists those of the lowest classes if they are
/// few. The list depends only on the map as it is, and not on the edits that led there.
class cheap_cells {
public:
    cheap_cells() = default;
    explicit cheap_cells(std::size_t cells) : counts_(classes), listed_(most_exceptions(cells)) {}

    const node_id* begin() const { return listed_.data(); }
    const node_id* end() const { return listed_.data() + size_; }
    bool empty() const { return size_ == 0; }

    /// No open cell that is not listed costs less. It means nothing while the list is empty.
    ticks usual_cost() const { return usual_; }

    std::size_t memory_bytes() const { return bytes_of(counts_) + bytes_of(listed_); }

    void clear_counts() {
        for (std::uint32_t& count : counts_) count = 0;
    }
    void count(ticks cost, std::uint32_t cells) { counts_[class_of(cost)] += cells; }

    /// Counts an edit of one cell, where a wall costs 0. Returns whether the list must be made again.
    bool recount(ticks before, ticks after) {
        const std::size_t from = before == 0 ? classes : class_of(before);
        const std::size_t to = after == 0 ? classes : class_of(after);
        if (from != classes) --counts_[from];
        if (to != classes) ++counts_[to];
        return smaller(from, to) < horizon_ || (horizon_ < classes && counts_[horizon_] <= room_);
    }

    /// Chooses the usual cost and empties the list. Returns whether any cell costs less; each must then be added.
    LODESTAR_NOINLINE bool choose_usual_cost(ticks cheapest) {
        size_ = 0;
        room_ = listed_.size();
        ticks best = 0;
        bool has_cheaper = false;
        for (horizon_ = class_of(cheapest); horizon_ < classes; ++horizon_) {
            if (counts_[horizon_] == 0) continue;
            const std::size_t below = listed_.size() - room_;
            const ticks cost = larger(cheapest, least_of(horizon_));
            if (const ticks worth = heuristic_worth(cost, below); worth > best)
                best = worth, usual_ = cost, has_cheaper = below > 0;
            if (counts_[horizon_] > room_) break;
            room_ -= counts_[horizon_];
        }
        return has_cheaper;
    }

    void add(node_id index) { listed_[size_++] = index; }

private:
    static constexpr std::size_t classes = 22 * 32;

    /// Costs are classed in these parts of a step, so that each round cost is the least of its class.
    static constexpr ticks parts = 4096;

    static std::size_t class_of(ticks cost) {
        const auto fine = static_cast<std::uint64_t>(cost * parts / ticks_per_step);
        const int doublings = 63 - 5 - std::countl_zero(fine);
        return static_cast<std::size_t>(doublings) * 32 + static_cast<std::size_t>(fine >> doublings) - 32;
    }

    static ticks least_of(std::size_t of) {
        return ((static_cast<ticks>(32 + of % 32) << of / 32) * ticks_per_step + parts - 1) / parts;
    }

    buffer<std::uint32_t> counts_;
    buffer<node_id> listed_;
    ticks usual_ = 0;
    std::size_t size_ = 0;
    std::size_t horizon_ = 0;  // the first class whose cells would not fit in the list
    std::size_t room_ = 0;     // what the classes below it would leave of the list
};

}  // namespace lodestar::detail
