// Finds the cheapest cell of a view within a growing box round the ends of a query.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/tile/detail/geometry.hpp>

#include <cstddef>

namespace lodestar::detail {

class cheapest_scan {
public:
    /// The least cost that has been read, in ticks. An invalid one is left for a search to report.
    ticks cheapest() const { return cheapest_; }
    std::size_t work() const { return work_; }

    /// Asks for the box that the ends span, and a margin in which most searches stay.
    template <class View>
    void begin(const View& world, cell from, cell to) {
        ends_ = {{smaller(from.x, to.x), smaller(from.y, to.y)}, {larger(from.x, to.x) + 1, larger(from.y, to.y) + 1}};
        cheapest_ = rounded_ticks(max_terrain_cost);
        work_ = 0;
        wanted_ = {ends_.low, ends_.low};
        widen(world, 1 + longest_gap(from, to) / 4);
    }

    /// Asks for every cell of every path between the ends that costs at most `cost`, if none is cheaper than those
    /// read so far.
    template <class View>
    void cover(const View& world, ticks cost) {
        // A path that leaves the box takes at least the margin in steps before it first does, and as many after it last
        // comes back.
        const ticks needed = cost / (2 * cheapest_) + 1;
        if (needed > margin_) widen(world, needed);
    }

    /// Does at most `budget` units of work. Returns true once all that was asked for has been read.
    template <class View>
    bool read(const View& world, std::size_t budget) {
        while (next_.y < wanted_.high.y) {
            const bool meets_done = next_.y >= done_.low.y && next_.y < done_.high.y && next_.x <= done_.low.x;
            if (meets_done && next_.x == done_.low.x) next_.x = done_.high.x;
            const int end = meets_done && next_.x < done_.low.x ? done_.low.x : wanted_.high.x;
            if (next_.x == wanted_.high.x) {
                next_ = {wanted_.low.x, next_.y + 1};
                continue;
            }
            if (budget-- == 0) return false;
            const int count = smaller(end - next_.x, cells_per_work);
            cheapest_ = smaller(cheapest_, world.cheapest_in_row(next_, count));
            next_.x += count;
            ++work_;
        }
        return true;
    }

private:
    /// Reading this many cells takes about as long as one expansion.
    static constexpr int cells_per_work = 32;

    struct box {
        cell low;
        cell high;  // past the last
    };

    template <class View>
    void widen(const View& world, ticks margin) {
        const auto by = static_cast<int>(smaller<ticks>(margin, larger(world.width(), world.height())));
        margin_ = margin;
        done_ = wanted_;
        wanted_ = {{larger(ends_.low.x - by, 0), larger(ends_.low.y - by, 0)},
                   {smaller(ends_.high.x + by, world.width()), smaller(ends_.high.y + by, world.height())}};
        next_ = wanted_.low;
    }

    box ends_;
    box done_;
    box wanted_;
    cell next_;
    ticks margin_ = 0;
    ticks cheapest_ = 0;
    std::size_t work_ = 0;
};

}  // namespace lodestar::detail
