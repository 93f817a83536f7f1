// Which cells of a grid may connect, worked out a few rows at a time from the runs of open cells in them.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/field/regions.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Time and memory go by the runs, not the cells. Later openings are merged in and later walls are ignored, so cells
/// that connect are never told apart. The map must outlive it.
template <class Grid>
class run_labels {
public:
    /// For a large unit, a cell is open if the unit fits there.
    explicit run_labels(const Grid& map, int unit_size = 1) : map_(&map), size_(unit_size), revision_(map.revision()) {}

    bool is_complete() const { return static_cast<int>(rows_.size()) == map_->height(); }

    /// Labels more rows, in about a tenth of the time that a search takes for `work`.
    void extend(std::size_t work) {
        changing_ = true;
        credit_ += static_cast<std::int64_t>(work);
        // A row is likely to cost what the one before it did.
        while (!is_complete() && credit_ >= latest_price()) {
            add_row();
            credit_ -= latest_price();
        }
        changing_ = false;
    }

    /// Catches up with the cells that edits opened. False if it cannot, and is of no more use.
    bool merge_edits() {
        if (changing_) return false;
        if (revision_ == map_->revision()) return true;
        changing_ = true;
        changing_ = !map_->changes_since(revision_, [&](cell at) {
            for (int part = 0; part < size_ * size_; ++part) merge(at - cell{part % size_, part / size_});
        });
        revision_ = map_->revision();
        return !changing_;
    }

    bool separates(cell from, cell to) const { return is_complete() && region_of(from) != region_of(to); }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(rows_) + sets_.memory_bytes();
        for (const row& each : rows_) bytes += bytes_of(each);
        return bytes;
    }

private:
    // In units of a search's work.
    static constexpr std::int64_t row_price = 4;
    static constexpr std::int64_t run_price = 4;

    /// The cells from `first` up to, but not including, `end`.
    struct run {
        int first;
        int end;
        node_id set;
    };

    using row = vector<run>;

    std::int64_t latest_price() const {
        const auto runs = static_cast<std::int64_t>(rows_.empty() ? 0 : rows_.back().size());
        return row_price + map_->width() * size_ * size_ / 128 + run_price * runs;
    }

    /// How far to the side of a cell those in the next row may lie, for the two to be joined. Under any other rule a
    /// diagonal step has an open cell beside it, which joins its ends too.
    int slant() const { return map_->moves().diagonals == diagonals::always ? 1 : 0; }

    static std::size_t first_after(const row& runs, int x) {
        return bisect(runs, [&](const run& each) { return each.end > x; });
    }

    node_id region_of(cell at) const {
        if (!map_->contains(at)) return no_node;
        const row& runs = rows_[static_cast<std::size_t>(at.y)];
        const std::size_t place = first_after(runs, at.x);
        return place < runs.size() && runs[place].first <= at.x ? sets_.root(runs[place].set) : no_node;
    }

    /// Which of the 64 cells from `first` on are open, lowest first.
    std::uint64_t open_from(cell first) const {
        const int count = smaller(64, map_->width() - size_ + 1 - first.x);
        if (count <= 0 || first.y + size_ > map_->height()) return 0;
        std::uint64_t bits = ~std::uint64_t{0} >> (64 - count);
        for (int part = 0; part < size_ * size_ && bits != 0; ++part) {
            const node_id index = map_->index_of(first + cell{part % size_, part / size_});
            bits &= map_->cells().open_from(index, index + static_cast<node_id>(count) - 1);
        }
        return bits;
    }

    /// The first column from `x` on whose cell is `open`, or the width.
    int next(int x, int y, bool open) const {
        for (const int width = map_->width(); x < width; x += 64) {
            const std::uint64_t bits = open_from({x, y});
            if (const std::uint64_t wanted = open ? bits : ~bits; wanted != 0)
                return smaller(x + std::countr_zero(wanted), width);
        }
        return map_->width();
    }

    node_id join(node_id set, const row& runs, std::size_t place, int end) {
        for (; place < runs.size() && runs[place].first < end; ++place)
            set = set == no_node ? runs[place].set : sets_.unite(set, runs[place].set);
        return set;
    }

    void add_row() {
        const auto y = static_cast<int>(rows_.size());
        const row none;
        const row& above = y > 0 ? rows_.back() : none;
        row runs;
        runs.reserve(above.size());
        std::size_t place = 0;
        for (int first = next(0, y, true); first < map_->width(); first = next(runs.back().end, y, true)) {
            const int end = next(first, y, false);
            while (place < above.size() && above[place].end <= first - slant()) ++place;
            const node_id set = join(no_node, above, place, end + slant());
            runs.push_back({first, end, set != no_node ? set : sets_.add()});
        }
        rows_.push_back(std::move(runs));
    }

    void merge(cell at) {
        const auto y = static_cast<std::size_t>(at.y);
        if (y >= rows_.size() || !map_->contains(at) || (open_from(at) & 1) == 0 || region_of(at) != no_node) return;
        node_id set = sets_.add();
        for (std::size_t other = y > 0 ? y - 1 : 0; other < smaller(y + 2, rows_.size()); ++other) {
            const int side = other == y ? 1 : slant();
            set = join(set, rows_[other], first_after(rows_[other], at.x - side), at.x + 1 + side);
        }
        const auto place = static_cast<std::ptrdiff_t>(first_after(rows_[y], at.x));
        rows_[y].insert(rows_[y].begin() + place, {at.x, at.x + 1, set});
    }

    const Grid* map_;
    int size_;
    vector<row> rows_;
    disjoint_sets sets_;
    std::uint64_t revision_;
    std::int64_t credit_ = 1024;  // a couple of microseconds, in which a small map is done
    bool changing_ = false;       // stays set if an allocation fails halfway
};

}  // namespace lodestar::detail
