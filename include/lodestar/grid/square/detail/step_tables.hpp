// What a grid works out about each cell from its eight neighbors, so that searches need not.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/grid/detail/extent.hpp>
#include <lodestar/grid/detail/terrain.hpp>
#include <lodestar/grid/square/detail/canonical.hpp>
#include <lodestar/grid/square/detail/stop_planes.hpp>
#include <lodestar/grid/square/moves.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

class cell_set {
public:
    void clear() { bits_.clear(), size_ = 0; }
    bool lay_out(std::size_t cells, std::size_t& budget) { return bits_.grow_within(budget, cells / 8 + 1); }

    LODESTAR_INLINE bool contains(node_id index) const { return has(bits_[index / 8], index % 8); }
    std::size_t size() const { return size_; }
    std::size_t memory_bytes() const { return bytes_of(bits_); }

    void set(node_id index, bool member) {
        const bool was = contains(index);
        bits_[index / 8] ^= static_cast<std::uint8_t>(unsigned{member != was} << index % 8);
        size_ = size_ + std::size_t{member} - std::size_t{was};
    }

private:
    buffer<std::uint8_t> bits_;
    std::size_t size_ = 0;
};

/// Each cell's exits, the stops of straight runs, and the seams: open cells with an open neighbor of another cost.
/// Away from seams the ground is as good as uniform, whatever the rest of the map holds.
class step_tables {
public:
    struct source {
        const extent& size;
        moves rules;
        const terrain<exact_costs>& cells;
    };

    step_tables() = default;

    step_tables(const extent& size, moves rules) {
        std::size_t budget = unlimited;
        lay_out(size, rules, budget);
    }

    /// Makes it empty, and keeps its memory.
    void clear() { exits_.clear(), seams_.clear(), corners_.clear(), stops_.clear(); }

    /// Grows into open field, with no regard yet for the map's edge, as far as `budget` goes. Returns whether it is
    /// whole.
    bool lay_out(const extent& size, moves rules, std::size_t& budget) {
        const direction_set all = legal_steps(rules, 0xFF);
        return exits_.grow_within(budget, size.node_count(), &all) && seams_.lay_out(size.node_count(), budget) &&
               corners_.lay_out(size.node_count(), budget) && stops_.lay_out(size.width(), size.height(), budget);
    }

    LODESTAR_INLINE direction_set exits(node_id index) const { return exits_[index]; }
    const direction_set* exits() const { return exits_.data(); }
    const stop_planes& stops() const { return stops_; }
    LODESTAR_INLINE bool is_seam(node_id index) const { return seams_.contains(index); }
    std::size_t seam_count() const { return seams_.size(); }

    /// How many open cells a straight run may have to turn at, to get round a wall.
    std::size_t corner_count() const { return corners_.size(); }

    std::size_t memory_bytes() const {
        return bytes_of(exits_) + seams_.memory_bytes() + corners_.memory_bytes() + stops_.memory_bytes();
    }

    /// Works out every cell that differs from the open field that was laid out.
    void build(const source& map) { build_rows(map, 0, map.size.height()); }

    void build_rows(const source& map, int first, int end) {
        const bool uniform = map.cells.cheapest() == map.cells.costliest();
        for (int y = first; y < end; ++y) {
            for (int x = 0; x < map.size.width(); x += span) {
                const std::uint64_t above = row_bits(map, {x, y - 1});
                const std::uint64_t level = row_bits(map, {x, y});
                const std::uint64_t below = row_bits(map, {x, y + 1});
                const std::uint64_t full = above & level & below;
                const std::uint64_t some = above | level | below;
                const std::uint64_t clear = full & full >> 1 & full >> 2;
                const std::uint64_t field = uniform || clear == 0 || has_one_cost(map, {x, y}) ? clear : 0;
                const std::uint64_t rock = ~(some | some >> 1 | some >> 2);
                const std::uint64_t inside = (std::uint64_t{1} << smaller(span, map.size.width() - x)) - 1;
                direction_set* const row = &exits_[map.size.index_of({x, y})];
                for (std::uint64_t rest = rock & inside; rest != 0; rest &= rest - 1) row[std::countr_zero(rest)] = 0;
                for (std::uint64_t rest = ~(field | rock) & inside; rest != 0; rest &= rest - 1) {
                    const int offset = std::countr_zero(rest);
                    derive(map, {x + offset, y}, above >> offset, level >> offset, below >> offset);
                }
            }
        }
    }

    LODESTAR_NOINLINE void refresh_around(const source& map, cell edited) {
        const int left = larger(edited.x - 1, 0);
        const int top = larger(edited.y - 1, 0);
        std::uint64_t above = row_bits(map, {left, top - 1});
        std::uint64_t level = row_bits(map, {left, top});
        for (int y = top; y < smaller(edited.y + 2, map.size.height()); ++y) {
            const std::uint64_t below = row_bits(map, {left, y + 1});
            for (int offset = 0; left + offset < smaller(edited.x + 2, map.size.width()); ++offset) {
                derive(map, {left + offset, y}, above >> offset, level >> offset, below >> offset);
            }
            above = level;
            level = below;
        }
    }

private:
    /// The cells whose neighbors one word of each row holds.
    static constexpr int span = 60;

    /// Which cells are open, from the one before `first` to the one after its span.
    static std::uint64_t row_bits(const source& map, cell first) {
        if (!map.size.contains(first)) return 0;
        const int before = first.x > 0;
        const int count = before + smaller(span + 1, map.size.width() - first.x);
        const node_id index = map.size.index_of({first.x - before, first.y});
        const std::uint64_t bits = map.cells.open_from(index, index + static_cast<node_id>(count) - 1);
        return (bits & ((std::uint64_t{1} << count) - 1)) << (1 - before);
    }

    /// Whether a span and all that borders it cost the same. The span is not in the top or bottom row.
    static bool has_one_cost(const source& map, cell first) {
        const int left = larger(first.x - 1, 0);
        const int count = smaller(first.x + span + 1, map.size.width()) - left;
        const std::uint32_t own = map.cells.costs()[map.size.index_of(first)];
        std::uint32_t differences = 0;
        for (int y = first.y - 1; y <= first.y + 1 && differences == 0; ++y) {
            const std::uint32_t* const row = map.cells.costs() + map.size.index_of({left, y});
            for (int i = 0; i < count; ++i) differences |= row[i] ^ own;
        }
        return differences == 0;
    }

    static bool borders_other_cost(const source& map, cell at, direction_set around) {
        const ticks own = map.cells.cost(map.size.index_of(at));
        for (unsigned rest = around; rest != 0; rest &= rest - 1) {
            const cell other = at + directions[static_cast<unsigned>(std::countr_zero(rest))];
            if (map.cells.cost(map.size.index_of(other)) != own) return true;
        }
        return false;
    }

    /// The low three bits of each row are the cell's left, its own column and its right.
    LODESTAR_NOINLINE void derive(const source& map, cell at, std::uint64_t above, std::uint64_t level,
                                  std::uint64_t below) {
        const direction_set around = open_neighbors(above, level, below);
        const bool open = (level & 2) != 0;
        const node_id index = map.size.index_of(at);
        const bool seam = open && map.cells.has_costs() && borders_other_cost(map, at, around);
        const direction_set turns = forced_turns(map.rules, around);
        if (map.cells.has_costs()) seams_.set(index, seam);
        corners_.set(index, open && turns != 0);
        exits_[index] = open ? legal_steps(map.rules, around) : 0;
        stops_.set(at, open && !seam ? turns : straight_directions, open);
    }

    buffer<direction_set> exits_;
    cell_set seams_;
    cell_set corners_;
    stop_planes stops_;
};

}  // namespace lodestar::detail
