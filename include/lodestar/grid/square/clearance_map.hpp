// Where a large unit fits on a grid, kept up to date from the grid's journal.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/grid/square/detail/grid_builder.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/search/options.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar {
namespace detail {
template <class Grid>
class kept_clearance;
}

/// Shows the grid as a unit of `size` x `size` cells sees it, by the position of its lowest corner. It answers for the
/// grid as it was at the last `update`.
class clearance_map {
public:
    /// This one is for a unit of size 1, and has no map until `rebind`.
    clearance_map() = default;

    /// A size outside 1 to `max_unit_size` fits nowhere.
    clearance_map(const grid& source, int size) : source_(detail::watched(source)), size_(size) { rebuild(); }
    clearance_map(const grid&&, int) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(clearance_map)

    /// Measures another grid, for a unit of the same size.
    void rebind(const grid& source) { *this = clearance_map{source, size_}; }
    void rebind(const grid&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. The unit then fits nowhere.
    bool has_map() const { return static_cast<bool>(source_); }

    int unit_size() const { return size_; }
    bool fits(cell at) const { return has_map() && map_.is_open(at); }

    /// Returns a grid that is open where the unit fits, at the cost of the most expensive cell that it covers there. An
    /// `update` with no map empties it.
    const grid& map() const { return map_; }

    bool stale() const { return !has_map() || revision_ != source_->revision() || !has_same_size(); }

    /// Catches up with the grid, reworking only the positions that cover an edited cell.
    void update() {
        if (!has_map()) {
            map_ = grid{errc::no_map};
            return;
        }
        const auto each = [&](cell edited) { rework(edited); };
        if (!is_valid() || !has_same_size() || !source_->changes_since(revision_, each)) rebuild();
        revision_ = source_->revision();
    }

private:
    template <class Grid>
    friend class detail::kept_clearance;

    static constexpr std::uint32_t blocked = ~std::uint32_t{0};
    static constexpr int strip = 256;

    bool is_valid() const { return size_ >= 1 && size_ <= max_unit_size; }

    /// False once it has been moved from.
    bool has_same_size() const { return map_.node_count() == source_->node_count(); }

    void rework(cell edited) {
        const cell corner = edited - cell{size_ - 1, size_ - 1};
        measure(corner, {size_, size_});
        for (int i = 0; i < size_ * size_; ++i) {
            const cell offset{i % size_, i / size_};
            const ticks cost = measured(offset);
            if (cost != 0) map_.set_cost(corner + offset, detail::ticks_to_steps(cost));
            map_.set_blocked(corner + offset, cost == 0);
        }
    }

    void rebuild() {
        detail::grid_builder next{*source_};
        std::size_t budget = unlimited;
        next.lay_out(budget);
        while (next.rows_left() > 0) add_rows(next, strip);
        map_ = next.finish();
        revision_ = source_->revision();
    }

    void add_rows(detail::grid_builder& next, int most) {
        const int rows = detail::smaller(most, next.rows_left());
        if (is_valid()) measure({0, source_->height() - next.rows_left()}, {source_->width(), rows});
        next.add_rows(rows, [&](cell offset) { return is_valid() ? measured(offset) : 0; });
    }

    /// Finds the most expensive covered cell for each position in a rectangle, along rows and then along columns.
    void measure(cell corner, cell extent) {
        const cell covered = extent + cell{size_ - 1, size_ - 1};
        stride_ = static_cast<std::size_t>(covered.x);
        costliest_.clear();
        for (int y = 0; y < covered.y; ++y) {
            for (int x = 0; x < covered.x; ++x) {
                const ticks cost = source_->entry(corner + cell{x, y});
                costliest_.push_back(cost == 0 ? blocked : static_cast<std::uint32_t>(cost));
            }
        }
        for (const std::size_t step : {std::size_t{1}, stride_}) {
            // Each pass doubles the window, or tops it up to the size.
            for (int window = 1; window < size_; window *= 2) {
                const std::size_t ahead = step * static_cast<std::size_t>(detail::smaller(window, size_ - window));
                for (std::size_t i = 0; i + ahead < costliest_.size(); ++i) {
                    costliest_[i] = detail::larger(costliest_[i], costliest_[i + ahead]);
                }
            }
        }
    }

    /// The ticks to enter a position of that rectangle, or 0 if the unit does not fit there.
    ticks measured(cell offset) const {
        const std::uint32_t cost =
            costliest_[static_cast<std::size_t>(offset.y) * stride_ + static_cast<std::size_t>(offset.x)];
        return cost == blocked ? 0 : cost;
    }

    detail::graph_handle<grid> source_;
    int size_ = 1;
    grid map_{errc::no_map};
    detail::buffer<std::uint32_t> costliest_;
    std::size_t stride_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace lodestar
