// One unit's body on one map: what every call that makes a line starts from and ends with.
#pragma once

#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/detail/pushed_ends.hpp>

#include <algorithm>
#include <optional>

namespace lodestar::detail {

template <class World>
struct line_maker {
    ground<World> land;
    double radius;
    body shape;

    line_maker(const World& map, double given_radius, const grid_options* unit)
        : land(map, unit), radius(given_radius), shape(body::of(radius, land.unit_size())) {}

    /// Whether the unit's centre is outside every wall.
    bool can_stand(point at) const { return land.part_entry(cell_at(at + land.to_centre())) != 0; }

    /// The points of a user's line as positions of the ground, which takes on the walls that the line breaks.
    vector<point> adopt(const polyline& line) {
        land.keep_breaches(line_writer::rules(line).breaches);
        vector<point> points;
        points.reserve(line.size());
        for (const point at : line) add_point(points, at - land.to_centre());
        return points;
    }

    /// Lets the line break only the priced walls that the body overlaps along those of these steps that `pays(to)`.
    template <class Pays>
    void break_walls_along(const vector<point>& steps, Pays pays) {
        vector<cell> broken;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (!pays(steps[i])) continue;
            const point from = i > 0 && pays(steps[i - 1]) ? steps[i - 1] : steps[i];
            each_priced_wall(land, from, steps[i], shape, [&](cell part) { broken.push_back(part); });
        }
        land.keep_breaches(std::move(broken));
    }

    /// The line that the user gets. `from` and `to` are its ends as the user gave them, which adding `to_centre` back
    /// might miss by a rounding.
    polyline finish(vector<point> points, status outcome, std::optional<point> from, std::optional<point> to) const {
        const double cost = land.cost(points) + cost_of_walls_beside(points);
        if (land.unit_size() > 1) {
            for (point& at : points) at = at + land.to_centre();
            points.front() = from.value_or(points.front());
            points.back() = to.value_or(points.back());
        }
        polyline line = to_polyline(points, outcome, cost);
        line_rules& rules = line_writer::rules(line);
        rules.radius = radius;
        if (const grid_options* const unit = land.unit()) {
            rules.unit.push_back({.unit_size = unit->unit_size,
                                  .can_enter = unit->can_enter,
                                  .prices = unit->prices,
                                  .wall_prices = unit->wall_prices});
            rules.breaches = land.breaches();
        }
        return line;
    }

private:
    /// A round body also breaks walls that its centre never enters, and pays for each.
    double cost_of_walls_beside(const vector<point>& points) const {
        if (!land.breaches() || land.unit_size() > 1) return 0;
        vector<cell> beside = *land.breaches();
        for (std::size_t i = 1; i < points.size(); ++i) {
            walk_line(points[i - 1], points[i], [&](cell at, double /*share*/) {
                if (land.is_priced_wall(at)) std::erase(beside, at);
                return true;
            });
        }
        ticks sum = 0;
        for (const cell at : beside) sum += land.is_priced_wall(at) ? land.part_entry(at) : 0;
        return ticks_to_steps(sum);
    }
};

}  // namespace lodestar::detail
