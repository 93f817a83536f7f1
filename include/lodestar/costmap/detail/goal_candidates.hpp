// The places within a tolerance of a goal, nearest first.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/grid/positions.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail {

/// Gives the nearest point of each open cell in turn. It reads windows that double in size, so the time depends on how
/// far it gets and not on the tolerance.
template <class Map>
class goal_candidates {
public:
    /// The goal and the tolerance are measured in cells.
    goal_candidates(const Map& map, point goal, double tolerance) : map_(map) {
        if (larger(std::abs(goal.x), std::abs(goal.y)) > furthest_goal) return;
        goal_ = {nearest_whole(goal.x * parts), nearest_whole(goal.y * parts)};
        // One part is taken off for the rounding of the goal.
        tolerance_ = static_cast<std::int64_t>(smaller(tolerance, 2.0 * furthest_goal) * parts) - 1;
    }

    std::optional<point> next() {
        while (taken_ == listed_.size()) {
            if (radius_ >= tolerance_) return std::nullopt;
            widen();
        }
        const cell in_parts = nearest_in(map_.node_at(listed_[taken_++].index));
        return point{static_cast<double>(in_parts.x) / parts, static_cast<double>(in_parts.y) / parts};
    }

private:
    /// Distances are compared in whole parts of a cell, whose squares fit in 64 bits.
    static constexpr int parts = 256;
    static constexpr int furthest_goal = 1 << 21;

    /// A point stays this near to its cell's centre, so that rounding cannot put it in the next cell.
    static constexpr int most_offset = parts / 2 - parts / 32;

    struct candidate {
        std::int64_t squared_distance;
        node_id index;
    };

    cell nearest_in(cell at) const {
        const auto clamped = [](int goal, int centre) {
            return larger(centre - most_offset, smaller(goal, centre + most_offset));
        };
        return {clamped(goal_.x, at.x * parts), clamped(goal_.y, at.y * parts)};
    }

    void widen() {
        const std::int64_t done = radius_ < 0 ? -1 : radius_ * radius_;
        radius_ = smaller(tolerance_, larger<std::int64_t>(2 * radius_, std::int64_t{4} * parts));
        const int reach = static_cast<int>(radius_ / parts) + 2;
        const cell middle{goal_.x / parts, goal_.y / parts};
        listed_.clear();
        taken_ = 0;
        for (int y = larger(0, middle.y - reach); y <= smaller(map_.height() - 1, middle.y + reach); ++y) {
            for (int x = larger(0, middle.x - reach); x <= smaller(map_.width() - 1, middle.x + reach); ++x) {
                const cell away = nearest_in({x, y}) - goal_;
                const std::int64_t squared = std::int64_t{away.x} * away.x + std::int64_t{away.y} * away.y;
                if (squared > done && squared <= radius_ * radius_ && map_.is_open({x, y}))
                    listed_.push_back({squared, map_.index_of({x, y})});
            }
        }
        const auto is_nearer = [](const candidate& a, const candidate& b) {
            return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                            : a.index < b.index;
        };
        sort_unique(listed_, is_nearer, [](const candidate& each) { return each.index; });
    }

    const Map& map_;
    cell goal_{};  // in parts, as are the next two
    std::int64_t tolerance_ = -1;
    std::int64_t radius_ = -1;
    vector<candidate> listed_;
    std::size_t taken_ = 0;
};

}  // namespace lodestar::detail
