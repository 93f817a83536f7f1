// A pathfinder's clearance map for one size of unit, which is built within the budgets of the searches that need it.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/grid/square/clearance_map.hpp>
#include <lodestar/grid/square/detail/grid_builder.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace lodestar::detail {

template <class Grid>
class kept_clearance {
public:
    kept_clearance(const Grid& source, int size) {
        clearance_.source_ = watched(source);
        clearance_.size_ = size;
    }

    int unit_size() const { return clearance_.unit_size(); }
    const Grid& map() const { return clearance_.map(); }

    /// Whether it has missed some edits, and so has to be built afresh. Until then `map()` stays as it was.
    bool is_lost() const { return is_lost_; }

    /// Reads the grid's journal before that can overflow, in time proportional to the edits.
    void follow_edits(const Grid& source) {
        if (is_lost_ || clearance_.revision_ == source.revision()) return;
        is_lost_ = true;  // it stays so if an allocation fails
        const std::size_t before = edits_.size();
        // Making room for the first cost would take time in proportion to the map.
        const bool has_room = !source.cells().has_costs() || (next_ ? next_->has_costs() : map().cells().has_costs());
        if (!has_room || before > source.node_count() ||
            !source.changes_since(clearance_.revision_, [&](cell at) { edits_.push_back(at); }))
            return;
        clearance_.revision_ = source.revision();
        if (!next_) rework(edits_.size() - before);
        is_lost_ = false;
    }

    /// Builds as much as `budget` pays for. Returns whether `map()` is up to date. `follow_edits` must come first.
    bool catch_up(const Grid& source, std::size_t& budget) {
        if (is_lost_) {
            Grid old = next_ ? next_->finish() : std::move(clearance_.map_);
            next_.emplace(source).reuse(std::move(old));
            edits_.clear();
            clearance_.revision_ = source.revision();
            credit_ = first_credit;
        }
        is_lost_ = true;
        if (next_ && build(source, budget)) {
            clearance_.map_ = next_->finish();
            next_.reset();
        }
        const auto area = static_cast<std::size_t>(unit_size()) * static_cast<std::size_t>(unit_size());
        if (!next_) rework(afford(edits_.size(), area, budget));
        is_lost_ = false;
        return !next_ && edits_.empty();
    }

    std::size_t memory_bytes() const {
        return map().memory_bytes() + bytes_of(edits_) + (next_ ? next_->memory_bytes() : 0);
    }

private:
    static constexpr std::size_t cells_per_unit = 4;
    static constexpr std::size_t first_credit = 2048;  // with which a small map is done at once

    /// Returns how many of `count` items the budget pays for. What is left over is saved up for the next.
    std::size_t afford(std::size_t count, std::size_t price, std::size_t& budget) {
        credit_ += draw_work(budget, count * price - smaller(count * price, credit_));
        count = smaller(count, credit_ / price);
        credit_ -= count * price;
        return count;
    }

    bool build(const Grid& source, std::size_t& budget) {
        if (!next_->lay_out(credit_) && !next_->lay_out(budget)) return false;
        const std::size_t row_price = 1 + static_cast<std::size_t>(source.width()) / cells_per_unit;
        // Measuring any number of rows reads as many more as the unit is high, so a large unit does several at once.
        const int band = 1 + unit_size() / 4;
        while (next_->rows_left() > 0) {
            const int wanted = (smaller(clearance_map::strip, next_->rows_left()) + band - 1) / band;
            const std::size_t bands =
                afford(static_cast<std::size_t>(wanted), row_price * static_cast<std::size_t>(band), budget);
            if (bands == 0) return false;
            clearance_.add_rows(*next_, static_cast<int>(bands) * band);
        }
        return true;
    }

    void rework(std::size_t count) {
        for (; count > 0; --count, edits_.pop_back()) clearance_.rework(edits_.back());
    }

    deferred<clearance_map, Grid> clearance_;
    std::optional<deferred<grid_builder, Grid>> next_;
    buffer<cell> edits_;  // those made while it was being built
    std::size_t credit_ = 0;
    bool is_lost_ = true;
};

}  // namespace lodestar::detail
