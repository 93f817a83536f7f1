// A grid's step tables for a large unit, built in slices, over which a flow field spreads as fast as over the grid.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/detail/step_filter.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// It takes two bytes a position, and four more on a grid with costs. It is a graph in its own right, with the members
/// that step_filter.hpp reads from a grid.
template <class Grid>
class body_table {
public:
    using node_type = cell;
    using cost_type = ticks;
    static constexpr graph_traits lodestar_traits{.costs_in_ticks = true, .prunes_predecessors = true};

    void clear() { size_ = 1; }
    bool is_used() const { return size_ > 1; }

    /// Whether it can go on following this grid, whose edits it has been told of.
    bool suits(const Grid& map) const { return !is_used() || has_costs_ == map.cells().has_costs(); }

    /// Begins a table for `extend` to fill, unless the size is 1. Returns true if the one that it has will do.
    bool begin(const Grid& map, int size) {
        if (size == size_) return is_used();
        positions_.clear();
        costs_.clear();
        lattice_ = map.lattice();
        width_ = map.width();
        height_ = map.height();
        has_costs_ = map.cells().has_costs();
        next_ = {};
        size_ = size;
        for (unsigned around = 0; is_used() && around < by_neighbors_.size(); ++around) {
            const auto open = static_cast<direction_set>(around);
            by_neighbors_[around] = static_cast<std::uint16_t>(legal_steps(moves(), open) | open_bit |
                                                               unsigned{forced_turns(moves(), open)} << 8);
        }
        return false;
    }

    /// Returns whether the table is complete.
    bool extend(const Grid& map, work_budget& budget) {
        if (!is_used()) return true;
        if (!positions_.grow_within(budget.left, node_count())) return false;
        if (has_costs_ && !costs_.grow_within(budget.left, node_count())) return false;
        while (next_.y < height_ && budget.left > 0) {
            derive(map, next_, {smaller(span, width_ - next_.x), smaller(strip, height_ - next_.y)}, budget);
            next_ = next_.x + span < width_ ? cell{next_.x + span, next_.y} : cell{0, next_.y + strip};
        }
        return next_.y >= height_;
    }

    /// Works out afresh the positions that cover an edited cell, and their neighbors.
    void refresh(const Grid& map, cell edited, work_budget& budget) {
        if (!is_used()) return;
        const cell end{smaller(edited.x + 2, width_), smaller(edited.y + 2, height_)};
        for (int y = larger(edited.y - size_, 0); y < end.y; y += strip) {
            for (int x = larger(edited.x - size_, 0); x < end.x; x += span)
                derive(map, {x, y}, {smaller(span, end.x - x), smaller(strip, end.y - y)}, budget);
        }
    }

    std::size_t memory_bytes() const { return bytes_of(positions_) + bytes_of(costs_); }

    bool contains(cell at) const { return at.x >= 0 && at.y >= 0 && at.x < width_ && at.y < height_; }
    bool is_open(cell at) const { return (positions_[index_of(at)] & open_bit) != 0; }

    template <class Visit>
    LODESTAR_INLINE void neighbors(cell from, Visit visit) const {
        each_step<false>(from, exits(from), visit);
    }

    template <class Visit>
    LODESTAR_INLINE void predecessors(cell to, Visit visit) const {
        each_step<true>(to, exits(to), visit);
    }

    template <class Search, class Visit>
    LODESTAR_INLINE void useful_predecessors(const Search& search, Visit visit) const {
        each_step<true>(search.at, label_straight_runs(*this, search, useful_steps<true>(*this, search)), visit);
    }

    /// @name What step_filter.hpp reads
    ///@{
    struct run {
        int passed;
        unsigned open;
    };

    const body_table& tables() const { return *this; }
    const body_table& cells() const { return *this; }
    const body_table& stops() const { return *this; }
    const square_lattice& lattice() const { return lattice_; }
    lodestar::moves moves() const { return lattice_.rules(); }
    int width() const { return width_; }
    std::size_t node_count() const { return static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_); }
    direction_set exits(node_id index) const { return static_cast<direction_set>(positions_[index]); }
    direction_set exits(cell at) const { return exits(index_of(at)); }
    bool is_seam(node_id index) const { return (positions_[index] & seam_bit) != 0; }
    const std::int32_t* costs() const { return costs_.data(); }
    ticks cost(node_id index) const { return has_costs_ ? costs_[index] : ticks_per_step; }

    LODESTAR_INLINE run run_from(cell at, unsigned direction, int limit) const {
        const std::ptrdiff_t stride = directions[direction].y * std::ptrdiff_t{width_} + directions[direction].x;
        const std::uint16_t* position = &positions_[index_of(at)];
        int passed = 0;
        for (; passed < limit && has(*position, direction); ++passed) {
            position += stride;
            if (has(*position, direction + 8)) return {passed, 1};
        }
        return {passed, 0};
    }
    ///@}

private:
    // A position's low byte is its exits. The high byte has the straight runs that stop there, and two flags between.
    static constexpr unsigned open_bit = 0x200;
    static constexpr unsigned seam_bit = 0x800;
    static constexpr unsigned seam = seam_bit | unsigned{straight_directions} << 8;

    /// Positions are worked out in blocks of at most this size. With a border, a row of one fits in a word.
    static constexpr int span = 62;
    static constexpr int strip = 32;
    static constexpr std::size_t word = 64;
    static constexpr std::size_t positions_per_unit = 16;  // of work

    static std::size_t count(int number) { return static_cast<std::size_t>(number); }
    node_id index_of(cell at) const { return static_cast<node_id>(at.y * width_ + at.x); }

    template <bool Backward, class Visit>
    LODESTAR_INLINE void each_step(cell at, unsigned chosen, Visit visit) const {
        each_direction(moves(), chosen, [&](unsigned direction) LODESTAR_INLINE {
            const cell other = at + directions[direction];
            visit(other, lattice_.step_cost(direction, cost(index_of(Backward ? at : other))));
        });
    }

    /// Which of 64 cells of a row are open. The first may be just left of the map.
    std::uint64_t open_cells(const Grid& map, cell first) const {
        const int before = first.x < 0;
        const int inside = smaller(64, width_ - first.x) - before;
        if (first.y < 0 || first.y >= height_ || inside <= 0) return 0;
        const node_id index = index_of({first.x + before, first.y});
        const std::uint64_t bits = map.cells().open_from(index, index + static_cast<node_id>(inside) - 1);
        return (bits & ~std::uint64_t{0} >> (64 - inside)) << before;
    }

    /// Combines each of the first `wanted` items with those that follow it `step` apart, as many as the unit is long.
    template <class Item, class Combine>
    void spread_over_body(Item* items, std::size_t wanted, std::size_t step, Combine combine) const {
        // Each pass doubles the window, or tops it up to the size.
        for (int window = 1; window < size_; window *= 2) {
            const std::size_t ahead = step * count(smaller(window, size_ - window));
            const std::size_t needed = wanted + step * count(size_ - smaller(2 * window, size_));
            for (std::size_t i = 0; i < needed; ++i) items[i] = combine(items[i], items[i + ahead]);
        }
    }

    /// Finds where the unit fits in `rows` rows of 64 positions.
    void measure_room(const Grid& map, cell corner, int rows) {
        room_.resize(count(rows + size_ - 1));
        for (int y = 0; y < rows + size_ - 1; ++y) {
            room_[count(y)] = ~std::uint64_t{0};
            for (int x = 0; x < size_ && room_[count(y)] != 0; ++x)
                room_[count(y)] &= open_cells(map, corner + cell{x, y});
        }
        spread_over_body(room_.data(), count(rows), 1, [](std::uint64_t a, std::uint64_t b) { return a & b; });
    }

    /// Finds the most expensive covered cell for each position of a rectangle. Returns the length of its rows.
    std::size_t measure_costs(const Grid& map, cell corner, cell extent) {
        const cell covered = extent + cell{size_ - 1, size_ - 1};
        const std::size_t row = count(covered.x);
        costliest_.clear();
        costliest_.resize(row * count(covered.y + 1));
        const int left = larger(corner.x, 0);
        const std::size_t inside = count(smaller(corner.x + covered.x, width_) - left);
        for (int y = larger(corner.y, 0); y < smaller(corner.y + covered.y, height_); ++y) {
            const std::uint32_t* const from = map.cells().costs() + index_of({left, y});
            std::int32_t* const to = &costliest_[count(y - corner.y) * row + count(left - corner.x)];
            for (std::size_t i = 0; i < inside; ++i) to[i] = static_cast<std::int32_t>(from[i]);
        }
        const auto costlier = [](std::int32_t a, std::int32_t b) { return a < b ? b : a; };
        spread_over_body(costliest_.data(), row * count(extent.y), row, costlier);
        spread_over_body(costliest_.data(), row * count(extent.y), 1, costlier);
        return row;
    }

    void derive(const Grid& map, cell corner, cell extent, work_budget& budget) {
        budget.spend(count((extent.x + size_) * (extent.y + size_)) / positions_per_unit);
        measure_room(map, corner - cell{1, 1}, extent.y + 2);
        for (int y = 0; y < extent.y; ++y)
            derive_steps(&room_[count(y)], &positions_[index_of(corner + cell{0, y})], count(extent.x));
        if (!has_costs_) return;
        const std::size_t row = measure_costs(map, corner - cell{1, 1}, extent + cell{2, 2});
        for (int y = 0; y < extent.y; ++y)
            derive_seams(&costliest_[count(y) * row], row, index_of(corner + cell{0, y}), count(extent.x));
    }

    /// `room` is the rows above, at and below the positions, from one before the first.
    void derive_steps(const std::uint64_t* room, std::uint16_t* out, std::size_t length) const {
        const std::uint64_t full = room[0] & room[1] & room[2];
        const std::uint64_t clear = full & full >> 1 & full >> 2;
        const std::uint64_t inside = ~std::uint64_t{0} >> (word - length);
        const std::uint64_t open = room[1] >> 1 & inside;
        const std::uint16_t usual = open == 0 ? std::uint16_t{} : by_neighbors_[0xFF];
        for (std::size_t i = 0; i < length; ++i) out[i] = usual;
        if (open == 0) return;
        for (std::uint64_t rest = ~open & inside; rest != 0; rest &= rest - 1) out[std::countr_zero(rest)] = 0;
        for (std::uint64_t rest = open & ~clear; rest != 0; rest &= rest - 1) {
            const int x = std::countr_zero(rest);
            out[x] = by_neighbors_[open_neighbors(room[0] >> x, room[1] >> x, room[2] >> x)];
        }
    }

    /// A position counts as a seam even if the neighbor that differs is closed, which is safe and quicker to tell.
    void derive_seams(const std::int32_t* above, std::size_t row, node_id first, std::size_t length) {
        const std::int32_t* const level = above + row;
        const std::int32_t* const below = level + row;
        std::uint16_t* const out = &positions_[first];
        for (std::size_t i = 0; i < length; ++i) {
            const std::int32_t own = level[i + 1];
            const std::int32_t differences = (above[i] ^ own) | (above[i + 1] ^ own) | (above[i + 2] ^ own) |
                                             (level[i] ^ own) | (level[i + 2] ^ own) | (below[i] ^ own) |
                                             (below[i + 1] ^ own) | (below[i + 2] ^ own);
            out[i] = static_cast<std::uint16_t>(out[i] | (differences != 0 ? seam : 0));
        }
        std::int32_t* const kept = &costs_[first];
        for (std::size_t i = 0; i < length; ++i) kept[i] = level[i + 1];
    }

    buffer<std::uint16_t> positions_;
    buffer<std::int32_t> costs_;
    buffer<std::uint64_t> room_;  // these two are of the block in hand
    buffer<std::int32_t> costliest_;
    std::array<std::uint16_t, 256> by_neighbors_{};  // an open position, by which of its neighbors are open
    square_lattice lattice_;
    cell next_;  // the first block that has not been worked out
    int width_ = 0;
    int height_ = 0;
    int size_ = 1;
    bool has_costs_ = false;
};

}  // namespace lodestar::detail
