// Terrain analysis: a cost near walls that keeps units to the middle of a hall.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/shape/detail/body.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar {

struct wall_cost_options {
    double cost = 3;      ///< Added beside a wall.
    double distance = 3;  ///< How many cells further it takes to fade to nothing, up to `max_radius`.
};

/// Adds its cost to a grid's cells when made, and remembers what each cost without it. The edge of the map counts
/// as a wall. A cost that you set on a cell meanwhile becomes that cell's own. Once the grid has been destroyed, it
/// has an `error()` and does nothing.
class wall_cost {
public:
    /// With bad options it has an `error()` and leaves the grid alone.
    explicit wall_cost(grid& map, wall_cost_options options = {}) : map_(&map), watcher_(map), options_(options) {
        refresh();
    }

    LODESTAR_ASSIGNED_WHOLE(wall_cost)

    lodestar::error error() const {
        if (watcher_.saw_destruction()) return errc::no_map;
        if (detail::radius_error(options_.distance) || options_.distance == 0) return errc::bad_radius;
        return detail::cost_error(options_.cost);
    }

    /// Catches up with the grid's edits, working only near them; or puts the cost back after `remove`.
    void refresh() {
        if (error()) return;
        const int reach = static_cast<int>(options_.distance) + 1;
        detail::buffer<cell> edits;
        if (!is_applied() || !map_->changes_since(revision_, [&](cell at) { edits.push_back(at); })) {
            if (!is_applied()) cells_ = detail::buffer<costs>(map_->node_count());
            size_ = {map_->width(), map_->height()};
            apply({0, 0}, size_, reach);
        }
        for (const cell at : edits) apply(at - cell{reach, reach}, at + cell{reach + 1, reach + 1}, reach);
        revision_ = map_->revision();
    }

    /// Gives every cell its own cost again.
    void remove() {
        for (node_id index = 0; is_applied() && index < cells_.size(); ++index) add(map_->node_at(index), 0);
        cells_.clear();
    }

private:
    struct costs {
        std::uint32_t own = 0;
        std::uint32_t written = 0;
    };

    bool is_applied() const { return !error() && !cells_.empty() && size_ == cell{map_->width(), map_->height()}; }

    void add(cell at, double extra) {
        costs& known = cells_[map_->index_of(at)];
        const auto now = [&] { return static_cast<std::uint32_t>(map_->cells().cost(map_->index_of(at))); };
        if (now() != known.written) known.own = now();
        map_->set_cost(at, detail::smaller(detail::ticks_to_steps(known.own) + extra, max_terrain_cost));
        known.written = now();
    }

    /// Row by row: the distance to a wall up or down each column, and from those the straight-line distance.
    void apply(cell low, cell high, int reach) {
        low = {detail::larger(low.x, 0), detail::larger(low.y, 0)};
        high = {detail::smaller(high.x, size_.x), detail::smaller(high.y, size_.y)};
        detail::buffer<int> upright;
        for (int y = low.y; y < high.y; ++y) {
            upright.clear();
            for (int x = low.x - reach; x < high.x + reach; ++x) {
                int away = 0;
                while (away <= reach && map_->is_open({x, y - away}) && map_->is_open({x, y + away})) ++away;
                upright.push_back(away);
            }
            for (int x = low.x; x < high.x; ++x) {
                int nearest = (reach + 1) * (reach + 1);
                for (int across = -reach; across <= reach; ++across) {
                    const int column = x - low.x + reach + across;
                    const int away = upright[static_cast<std::size_t>(column)];
                    nearest = detail::smaller(nearest, away * away + across * across);
                }
                const double fade = 1 - (detail::math::sqrt(nearest) - 1) / options_.distance;
                add({x, y}, nearest == 0 ? 0 : options_.cost * detail::larger(0.0, fade));
            }
        }
    }

    grid* map_;
    detail::watcher watcher_;
    wall_cost_options options_;
    detail::buffer<costs> cells_;
    cell size_;
    std::uint64_t revision_ = 0;
};

}  // namespace lodestar
