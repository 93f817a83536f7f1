// The shortest line between two exact positions, whichever side of each wall it takes.
#pragma once

#include <lodestar/shape/detail/searching/corner_search.hpp>
#include <lodestar/shape/detail/searching/theta_star.hpp>
#include <lodestar/shape/find_line.hpp>

namespace lodestar {
namespace detail {

/// Tries to beat a line by searching at any angle for a point, and fitting the body to the ways that this finds.
template <class World>
class line_improver {
public:
    line_improver(const line_maker<World>& maker, const polyline& line)
        : best_(line), maker_(maker), land_(maker_.land) {
        maker_.set_radius(line.radius());
        const vector<point> points = maker_.adopt(best_);
        from_ = points.front();
        to_ = points.back();
    }

    /// `through_centres()` gives what a line between the centres of the end cells is known to cost.
    template <class Cost>
    polyline improved(Cost through_centres) {
        const cell start = cell_at(from_);
        const cell goal = cell_at(to_);
        if (start == goal || !land_.is_open(start) || !land_.is_open(goal)) return best_;

        // The shortest line is also the cheapest if it stays on the cheapest ground.
        if (is_on_cheapest(best_, best_.cost())) {
            if (best_.size() <= 2) return best_;
            if constexpr (indexed_graph<World>) {
                if (land_.corner_rule() != diagonals::always || maker_.shape.extent() > 0) {
                    const vector<point> shortest = corner_search<World>{land_, from_, to_, length_of(best_)}.find();
                    pull_taut(shortest);
                    if (is_on_cheapest(shortest, land_.cost(shortest))) return best_;
                }
            }
        }

        // Theta* bends only at centres, so that is the kind of line to beat. One a little more expensive may yet pull
        // tauter.
        vector<point> line = theta_star<World>{land_.world(), land_, start, goal, 1.01 * through_centres()}.find();
        pull_taut(line);
        if (!line.empty() && maker_.shape.extent() == 0 && !land_.may_break_walls()) {
            // Over terrain the search's own line may beat any that smoothing finds.
            if (line.front() != from_) line.insert(line.begin(), from_);
            add_point(line, to_);
            offer(with_shortcuts(land_, line, {}));
        }
        return best_;
    }

private:
    template <class Points>
    bool is_on_cheapest(const Points& line, double cost) const {
        return cost <= length_of(line) * ticks_to_steps(land_.cheapest()) * (1 + 1e-6);
    }

    void pull_taut(const vector<point>& line) {
        vector<point> taut;
        if (!line.empty() && fit_line(land_, cells_along(land_, line), from_, to_, maker_.shape, taut) == fit::found)
            offer(std::move(taut));
    }

    void offer(vector<point> points) {
        polyline line = maker_.finish(std::move(points), best_.status(), best_.front(), best_.back());
        if (line.cost() < best_.cost()) best_ = std::move(line);
    }

    polyline best_;
    line_maker<World> maker_;
    const ground<World>& land_;
    point from_;
    point to_;
};

}  // namespace detail

/// Seeks the shortest line rather than the fastest answer. Smoothing cannot change which side of a wall a path takes;
/// this also searches at any angle, pulls that line taut too, and gives the cheapest result. The radius is kept as by
/// `find_smooth_path`.
template <graph World>
[[nodiscard]] polyline find_any_angle_path(const World& world, point from, point to,
                                           const smooth_options& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    detail::line_query<World> query{finder, from, to, options};
    return query.find([&](const auto& maker, polyline& line) {
        line = detail::line_improver{maker, line}.improved([&] {
            if (query.cells().empty()) return line.cost();
            auto for_point = maker;
            for_point.map_radius = 0;
            for_point.set_radius(0);
            for_point.land.keep_breaches(std::nullopt);
            const polyline banded = detail::smoother{for_point, query.cells(), {}}.banded();
            return banded.empty() ? line.cost() : banded.cost();
        });
    });
}

}  // namespace lodestar
