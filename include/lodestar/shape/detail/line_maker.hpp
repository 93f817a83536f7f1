// One unit's body on one map: what every call that makes a line starts from and ends with.
#pragma once

#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/detail/pushed_ends.hpp>

#include <optional>
#include <type_traits>

namespace lodestar::detail {

inline bool is_within_limit(const polyline& line, const grid_options* unit) {
    return unit == nullptr || !unit->max_cost || line.cost() <= *unit->max_cost * (1 + 1e-7);
}

/// Those of a query's options that a line keeps.
template <class Options>
Options rules_of(const Options& unit) {
    return {.unit_size = unit.unit_size,
            .can_enter = unit.can_enter,
            .prices = unit.prices,
            .wall_prices = unit.wall_prices};
}

template <class World>
struct line_maker {
    ground<World> land;
    double map_radius;  ///< An occupancy view's own, or that of a large unit on hexes, which never gives way.
    double radius = 0;
    body shape;

    line_maker(const World& map, double own, double asked, const grid_options* unit)
        : land(map, unit), map_radius(own) {
        set_radius(asked);
    }

    void set_radius(double asked) {
        radius = larger(asked, map_radius);
        shape = body::of(radius, land.unit_size());
    }

    bool can_stand(point at) const { return land.part_entry(cell_under(land, at + land.to_centre())) != 0; }

    /// The points of a user's line as positions of the ground, which takes on the walls that the line breaks.
    vector<point> adopt(const polyline& line) {
        land.keep_breaches(line_writer::rules(line).breaches);
        vector<point> points;
        points.reserve(line.size());
        for (const point at : line) add_point(points, at - land.to_centre());
        return points;
    }

    /// The escapes that an adopted line was made with, so that a new wall is not taken for the cause of one. For a
    /// larger body they are measured afresh.
    escape_pair escapes_for(const polyline& line, const vector<point>& points) const {
        const std::optional<escape_pair>& known = line_writer::rules(line).escapes;
        const int size = line.unit() != nullptr ? line.unit()->unit_size : 1;
        if (known && radius <= line.radius() && land.unit_size() == size) return *known;
        return escapes_of(land, points, shape, drawn::otherwise);
    }

    /// Whether the body can follow a user's line from its point number `first` on.
    bool can_follow_line(const polyline& line, std::size_t first) {
        const vector<point> points = adopt(line);
        return can_follow(land, points, shape, escapes_for(line, points), first);
    }

    /// Lets the line break only the priced walls that the body overlaps along those of these steps that `pays(to)`.
    template <class Pays>
    void break_walls_along(const vector<point>& steps, Pays pays) {
        vector<deferred<cell, World>> broken;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (!pays(steps[i])) continue;
            const point from = i > 0 && pays(steps[i - 1]) ? steps[i - 1] : steps[i];
            each_priced_wall(land, from, steps[i], shape, [&](cell part) { broken.push_back(part); });
        }
        land.keep_breaches(std::move(broken));
    }

    /// The same along all the steps.
    void break_walls_along(const vector<point>& steps) {
        break_walls_along(steps, [](point /*at*/) { return true; });
    }

    /// The line that the user gets. `from` and `to` are its ends as the user gave them, which adding `to_centre` back
    /// might miss by a rounding.
    polyline finish(vector<point> points, status outcome, std::optional<point> from, std::optional<point> to) const {
        const double cost = land.cost(points) + cost_of_walls_beside(points);
        const escape_pair escapes = escapes_of(land, points, shape, drawn::for_body);
        if (land.unit_size() > 1) {
            for (point& at : points) at = at + land.to_centre();
            points.front() = from.value_or(points.front());
            points.back() = to.value_or(points.back());
        }
        polyline line = to_polyline(points, outcome, cost);
        deferred<line_rules, World>& rules = line_writer::rules(line);
        rules.radius = radius;
        rules.escapes = escapes;
        if (const grid_options* const unit = land.unit()) {
            rules.unit.push_back(rules_of(*unit));
            rules.breaches = land.breaches();
        }
        return line;
    }

    /// Applies `max_cost` to a finished line. With `closest`, what is left is as much of the line as the limit pays
    /// for.
    polyline limited(polyline line, const grid_options* unit) {
        if (line.empty() || is_within_limit(line, unit)) return line;
        if (!unit->closest) return failed_polyline(status::cost_limit);
        set_radius(line.radius());
        vector<point> points = adopt(line);
        double left = *unit->max_cost - cost_of_walls_beside(points);
        std::size_t next = 1;
        for (; next + 1 < points.size() && land.cost(points[next - 1], points[next]) <= left; ++next)
            left -= land.cost(points[next - 1], points[next]);
        point paid = points[next - 1];
        point unpaid = points[smaller(next, points.size() - 1)];
        while (distance(paid, unpaid) > 1e-3) {
            const point middle = (paid + unpaid) * 0.5;
            (land.cost(points[next - 1], middle) <= left && can_stand(middle) ? paid : unpaid) = middle;
        }
        points.resize(next);
        add_point(points, paid);

        // A line that stops beside a priced wall pays for it whole, and one may not stop on a side that it may not
        // cross, or halfway between two pushed ends. It then backs off by ever longer stretches.
        const std::optional<vector<cell>> breaches = land.breaches();
        for (double back = 1.0 / 64;; back *= 1.25) {
            land.keep_breaches(breaches);
            if (breaches) break_walls_along(points);
            polyline cut = finish(points, status::cost_limit, line.front(), std::nullopt);
            if (points.size() == 1 || (is_within_limit(cut, unit) && can_follow_line(cut, 0))) return cut;
            const point last = points.back();
            points.pop_back();
            const double length = distance(points.back(), last);
            if (length > back) points.push_back(last + (points.back() - last) * (back / length));
        }
    }

private:
    /// A round body also breaks walls that its centre never enters, and pays for each.
    double cost_of_walls_beside(const vector<point>& points) const {
        if (!land.breaches() || land.unit_size() > 1) return 0;
        vector<deferred<cell, World>> beside = *land.breaches();
        for (std::size_t i = 1; i < points.size(); ++i) {
            ground<World>::tiles::walk(points[i - 1], points[i], [&](cell at, double /*share*/) {
                if (land.is_priced_wall(at)) std::erase(beside, at);
                return true;
            });
        }
        ticks sum = 0;
        for (const cell at : beside) sum += land.is_priced_wall(at) ? land.part_entry(at) : 0;
        return ticks_to_steps(sum);
    }
};

template <class Result, class World, class Use>
Result with_maker(const World& world, double radius, const grid_options* unit, Use use) {
    if (const verdict checked = check_line(world, radius, unit); checked.refused()) {
        if constexpr (std::is_same_v<Result, polyline>) return failed_polyline(checked);
        return {};
    }
    const auto& map = true_map(world);
    line_maker maker{map, own_radius(world), radius, unit};
    return use(maker);
}

}  // namespace lodestar::detail
