// Makes a grid a few rows at a time, so that the work can be spread over frames.
#pragma once

#include <lodestar/grid/square/grid.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Call `lay_out` until it is true, then `add_rows` until none is left, then `finish`.
class grid_builder {
public:
    /// The new grid has the size and moves of `model`, and room for costs if that has any.
    explicit grid_builder(const grid& model)
        : size_(model.width(), model.height()), moves_(model.moves()), has_costs_(model.cells().has_costs()) {}

    /// Builds in the memory of a grid that is no longer needed. Giving that back would take time in proportion to it.
    void reuse(grid old) {
        cells_ = old.release_cells();
        tables_ = std::move(old.tables_);
        cells_.clear();
        tables_.clear();
    }

    bool has_costs() const { return has_costs_; }
    int rows_left() const { return size_.height() - next_row_; }

    bool lay_out(std::size_t& budget) {
        is_laid_out_ = is_laid_out_ || (cells_.lay_out(size_.node_count(), has_costs_, budget) &&
                                        tables_.lay_out(size_, moves_, budget));
        return is_laid_out_;
    }

    /// `entry(offset)` gives the ticks to enter a cell of these rows, or 0 for a wall.
    template <class Entry>
    void add_rows(int count, Entry entry) {
        for (int y = 0; y < count; ++y) {
            const node_id first = size_.index_of({0, next_row_ + y});
            cells_.open_up(first, first + static_cast<node_id>(size_.width()), [&](node_id index) {
                return entry(cell{static_cast<int>(index - first), y});
            });
        }
        // A row's tables need the row after it.
        const int waiting = larger(0, next_row_ - 1);
        next_row_ += count;
        tables_.build_rows({size_, moves_, cells_}, waiting, rows_left() > 0 ? next_row_ - 1 : next_row_);
    }

    grid finish() { return {size_, moves_, std::move(cells_), std::move(tables_)}; }

    std::size_t memory_bytes() const { return cells_.memory_bytes() + tables_.memory_bytes(); }

private:
    extent size_;
    moves moves_;
    terrain<exact_costs> cells_;
    step_tables tables_;
    int next_row_ = 0;
    bool has_costs_;
    bool is_laid_out_ = false;
};

}  // namespace lodestar::detail
