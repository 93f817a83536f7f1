// One robot's line across a costmap, measured in cells: out of the inscribed band, and on to the goal or near it.
#pragma once

#include <lodestar/costmap/detail/band_escape.hpp>
#include <lodestar/costmap/detail/goal_candidates.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar::detail {

template <class Map>
class robot_query {
public:
    robot_query(const Map& map, point from, const callback<bool()>& cancel)
        : map_(map), finder_(on_demand{}, map), from_(from), options_{.cancel = cancel} {}

    polyline find(point goal, double tolerance) {
        if (const verdict left = leave_start(); left.outcome != status::found) return failed_polyline(left);
        verdict failure{status::invalid_goal, map_.contains(cell_at(goal)) ? errc::blocked : errc::outside_map};
        goal_candidates<Map> candidates{map_, goal, tolerance};
        for (std::optional<point> to = goal; to; to = candidates.next()) {
            const cell target = cell_at(*to);
            if (!map_.is_open(target) || is_cut_off(target)) continue;
            failure = search(target);
            if (failure.outcome == status::found) return line_to(*to);
            if (failure.outcome == status::unreachable && tolerance > 0) failure = mark_cut_off(target);
            if (failure.outcome != status::unreachable) break;
        }
        return failed_polyline(failure);
    }

private:
    verdict leave_start() {
        const cell start = cell_at(from_);
        if (!map_.contains(start)) return {status::invalid_start, errc::outside_map};
        if (map_.is_solid(start)) return {status::invalid_start, errc::blocked};
        if (!map_.is_open(start)) return escape_.emplace(map_, from_, options_.cancel).add_nearest_exit(starts_);
        starts_.push_back(start);
        return {status::found};
    }

    /// A search expands every cell that the expensive ground round its goal makes look promising, but pays nothing for
    /// such ground round its start. A line costs the same either way, so the search begins at the more expensive end.
    verdict search(cell target) {
        const cell start = starts_.front();
        is_backwards_ = map_.entry(target) > map_.entry(start);
        finder_.find(is_backwards_ ? target : start, is_backwards_ ? start : target, path_, options_);
        if (path_.status() == status::unreachable && escape_) {
            if (!std::exchange(has_other_exits_, true)) {
                if (const verdict added = escape_->add_other_exits(starts_); added.outcome != status::found)
                    return added;
            }
            is_backwards_ = true;
            finder_.find(target, any_of(starts_), path_, options_);
        }
        return {path_.status(), path_.error()};
    }

    polyline line_to(point to) const {
        const cell start = is_backwards_ ? path_.back() : path_.front();
        const point from = escape_ ? centre_of(start) : from_;
        const polyline rest = smooth(map_, path_, {.from = is_backwards_ ? to : from, .to = is_backwards_ ? from : to});
        const polyline first = escape_ ? escape_->line_to(start) : to_polyline({from}, status::found, 0);
        if (!first || !rest) return first ? rest : first;
        vector<point> points(first.begin(), first.end());
        for (std::size_t i = 0; i < rest.size(); ++i) add_point(points, rest[is_backwards_ ? rest.size() - 1 - i : i]);
        return to_polyline(points, status::found, first.cost() + rest.cost());
    }

    bool is_cut_off(cell at) const {
        const node_id index = map_.index_of(at);
        return !cut_off_.empty() && has(cut_off_[index / 8], index % 8);
    }

    /// Notes every cell that is joined to one which cannot be reached, so that each region is searched only once.
    verdict mark_cut_off(cell unreachable) {
        cut_off_.resize(map_.node_count() / 8 + 1);
        const auto mark = [this](cell at) {
            const node_id index = map_.index_of(at);
            cut_off_[index / 8] |= static_cast<std::uint8_t>(1U << index % 8);
            return false;
        };
        finder_.find(unreachable, where(mark), path_, options_);
        return {path_.status(), path_.error()};
    }

    const Map& map_;
    basic_pathfinder<Map> finder_;
    point from_;
    grid_options options_;
    std::optional<band_escape<Map>> escape_;
    vector<cell> starts_;  // the robot's own cell, or else exits from the band with the nearest first
    bool has_other_exits_ = false;
    grid_path path_;
    bool is_backwards_ = false;     // whether `path_` runs from the goal
    vector<std::uint8_t> cut_off_;  // a bit for each cell, once any is
};

}  // namespace lodestar::detail
