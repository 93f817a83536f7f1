// The heuristic that knows walls and terrain: the cost to the target for the disc inside the body, which has no
// heading. It is searched from the target only as far as it is asked (Silver's Reverse Resumable A*, 2005).
#pragma once

#include <lodestar/search/astar.hpp>
#include <lodestar/vehicle/detail/driver.hpp>
#include <lodestar/vehicle/detail/page_table.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail::driving {

/// The map in square blocks of cells. A block is closed only if the core fits nowhere in it, so a target that cannot be
/// reached over blocks cannot be reached at all.
class block_map {
public:
    using node_type = cell;
    using cost_type = double;

    struct block {
        float cost = 0;        ///< The mean of its terrain; negative if it is closed, and 0 until that is known.
        float to_target = -1;  ///< Negative until the search has expanded it.
    };

    void reset(const driver& car) {
        // Blocks this small cannot be open on both sides of a wall.
        for (side_ = 1; side_ < page_side && 2 * side_ <= 0.75 * car.body.core_radius();) side_ *= 2;
        size_ = {(car.land.size().x - 1) / side_ + 1, (car.land.size().y - 1) / side_ + 1};
        pages_.reset(size_);
    }

    std::size_t node_count() const { return static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y); }
    node_id index_of(cell at) const { return static_cast<node_id>(at.y * size_.x + at.x); }
    cell node_at(node_id id) const { return {id % static_cast<node_id>(size_.x), id / static_cast<node_id>(size_.x)}; }

    int side() const { return side_; }
    cell block_under(const driver& car, point at) const {
        return {car.land.cell_under(at).x / side_, car.land.cell_under(at).y / side_};
    }
    point middle_of(cell at) const { return centre_of(at * side_) + point{side_ - 1.0, side_ - 1.0} * 0.5; }

    block& operator[](cell at) {
        return pages_.page_of(at, [](page& fresh, cell /*first*/) { fresh.fill({}); })[place_in_page(at)];
    }

    /// Returns a block's terrain cost, which is negative if it is closed or outside the map.
    double cost(driver& car, cell at) {
        if (at.x < 0 || at.y < 0 || at.x >= size_.x || at.y >= size_.y) return -1;
        block& found = (*this)[at];
        if (found.cost == 0) found.cost = may_hold_core(car, middle_of(at), side_) ? mean_cost(car.land, at) : -1;
        return static_cast<double>(found.cost);
    }

    std::size_t memory_bytes() const { return pages_.memory_bytes(); }

private:
    using page = std::array<block, page_cells>;

    static bool may_hold_core(driver& car, point middle, double side) {
        const double radius = car.body.core_radius();
        if (side == 1 && car.land.is_solid(car.land.cell_under(middle))) return false;
        if (!car.land.has_wall_within(middle, radius)) return true;
        const double from_any_corner = radius - side * 0.7072;
        if (from_any_corner > 0 && car.land.has_wall_within(middle, from_any_corner)) return false;
        if (side == 1) return true;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const point way{(quarter & 1) != 0 ? 1.0 : -1.0, (quarter & 2) != 0 ? 1.0 : -1.0};
            if (may_hold_core(car, middle + way * (side / 4), side / 2)) return true;
        }
        return false;
    }

    LODESTAR_NOINLINE float mean_cost(ground& land, cell at) const {
        const cell first = at * side_;
        const cell count{smaller(side_, land.size().x - first.x), smaller(side_, land.size().y - first.y)};
        double sum = 0;
        for (int y = 0; y < count.y; ++y) {
            for (int x = 0; x < count.x; ++x) sum += land.cost(first + cell{x, y});
        }
        return static_cast<float>(sum / (count.x * count.y));
    }

    page_table<page> pages_;
    cell size_;
    int side_ = 1;
};

class core_guide {
public:
    /// `origin` is where the vehicle's search begins, so the first questions will be about there.
    void begin(driver& car, const stance& origin, const stance& target) {
        blocks_.reset(car);
        origin_ = block_of(car, origin);
        target_ = target.placed(car.body.core_centre());
        loop_.begin(blocks_, {.bucket_width = car.land.cheapest() * blocks_.side()});
        spread goal{{}, *this, car};
        loop_.add_start(blocks_, block_of(car, target), goal);
    }

    /// Searches towards the origin. The status is `found` once it is there.
    status advance(driver& car, std::size_t budget) {
        for (; blocks_[origin_].to_target < 0; --budget) {
            if (budget == 0) return status::in_progress;
            if (!expand_one(car)) return status::unreachable;
        }
        return status::found;
    }

    /// Returns the cost from a pose to the target, by the best of the four nearest blocks.
    double cost_from(driver& car, const stance& from) {
        const point at = from.placed(car.body.core_centre());
        const cell own = blocks_.block_under(car, at);
        const point offset = at - blocks_.middle_of(own);
        const cell beside{offset.x < 0 ? -1 : 1, 0};
        const cell above{0, offset.y < 0 ? -1 : 1};
        const double terrain = terrain_at(car, from);
        if (norm(target_ - at) < 1.5 * blocks_.side()) return norm(target_ - at) * terrain;
        double least = unreached<double>;
        const auto consider = [&](cell block) {
            if (blocks_.cost(car, block) < 0) return false;
            while (blocks_[block].to_target < 0) {
                if (!expand_one(car)) return false;
            }
            const auto rest = static_cast<double>(blocks_[block].to_target);
            least = smaller(least, rest + norm(blocks_.middle_of(block) - at) * terrain);
            return true;
        };
        consider(own);
        const bool by_side = consider(own + beside);
        if (consider(own + above) || by_side) consider(own + beside + above);
        return least;
    }

    double terrain_at(driver& car, const stance& at) { return std::abs(blocks_.cost(car, block_of(car, at))); }

    const search_stats& stats() const { return loop_.stats(); }
    std::size_t memory_bytes() const { return blocks_.memory_bytes() + loop_.memory_bytes(); }

private:
    /// This is both the edges and the goal of the search.
    struct spread : no_goal<block_map> {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};
        static constexpr double diagonal = 1.4142135623730951;

        core_guide& guide;
        driver& car;

        double estimate(cell at) const {
            const auto x = static_cast<double>(gap(at.x, guide.origin_.x));
            const auto y = static_cast<double>(gap(at.y, guide.origin_.y));
            // Scaled down a little, so that rounding cannot make it inconsistent.
            return (larger(x, y) + (diagonal - 1) * smaller(x, y)) * guide.blocks_.side() * car.land.cheapest() * 0.999;
        }

        template <class Search, class Visit>
        void successors(const Search& search, Visit /*visit*/) const {
            block_map& blocks = guide.blocks_;
            if (blocks[search.at].to_target >= 0) return;
            blocks[search.at].to_target = static_cast<float>(search.g);
            const double here = std::abs(blocks.cost(car, search.at));
            const auto step = [&](cell way, double length) {
                const cell to = search.at + way;
                const double there = blocks.cost(car, to);
                if (there > 0) search.offer(blocks.index_of(to), to, (here + there) / 2 * length * blocks.side());
                return there > 0;
            };
            const std::array open_x{step({-1, 0}, 1), step({1, 0}, 1)};
            const std::array open_y{step({0, -1}, 1), step({0, 1}, 1)};
            for (std::size_t corner = 0; corner < 4; ++corner) {
                if (open_x[corner % 2] || open_y[corner / 2])
                    step({corner % 2 == 0 ? -1 : 1, corner / 2 == 0 ? -1 : 1}, diagonal);
            }
        }
    };

    cell block_of(const driver& car, const stance& at) const {
        return blocks_.block_under(car, at.placed(car.body.core_centre()));
    }

    /// Returns false if no block was left to expand.
    LODESTAR_NOINLINE bool expand_one(driver& car) {
        if (loop_.open_set().empty()) return false;
        spread goal{{}, *this, car};
        loop_.run(blocks_, goal, goal, 1);
        return true;
    }

    block_map blocks_;
    search_loop<block_map, binary_heap> loop_;
    cell origin_;
    point target_;
};

}  // namespace lodestar::detail::driving
