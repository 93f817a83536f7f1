// A smooth curve through a line's points that stays out of walls.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/line_maker.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cstddef>
#include <optional>

namespace lodestar {

template <class Node>
struct basic_curve_options {
    std::optional<double> radius{};   ///< By default the line's own. The line must keep it.
    std::optional<double> spacing{};  ///< The most distance between points; by default a quarter of a cell.
    const basic_options<Node, double>* unit = nullptr;  ///< By default the rules that the line was found with.
};

using curve_options = basic_curve_options<cell>;

namespace detail {

/// A centripetal Catmull-Rom spline (Yuksel, Schaefer and Keyser, 2011) whose tangents can each be shortened.
class spline {
public:
    explicit spline(const vector<point>& line) : line_(line), slack_(line.size(), 1) {}

    bool tighten(std::size_t piece) {
        if (slack_[piece] == 0 && slack_[piece + 1] == 0) return false;
        for (const std::size_t i : {piece, piece + 1}) slack_[i] = slack_[i] > 0.05 ? slack_[i] / 2 : 0;
        return true;
    }

    void sample(std::size_t piece, double spacing, vector<point>& out) const {
        const point a = line_[piece];
        const point d = line_[piece + 1];
        const point b = a + tangent(piece) * (knot(piece) / 3);
        const point c = d - tangent(piece + 1) * (knot(piece) / 3);
        // A cubic moves at most three times as fast as its longest control leg.
        const double fastest = 3 * larger(distance(a, b), larger(distance(b, c), distance(c, d)));
        const auto steps = static_cast<int>(detail::math::ceil(fastest / spacing));
        add_point(out, a);
        for (int step = 1; step < steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double u = 1 - t;
            add_point(out, a + (b - a) * (3 * u * u * t) + (c - a) * (3 * u * t * t) + (d - a) * (t * t * t));
        }
        add_point(out, d);
    }

private:
    double knot(std::size_t piece) const { return detail::math::sqrt(distance(line_[piece], line_[piece + 1])); }
    point velocity(std::size_t piece) const { return (line_[piece + 1] - line_[piece]) * (1 / knot(piece)); }

    point tangent(std::size_t i) const {
        if (i == 0 || i + 1 == line_.size()) return velocity(i == 0 ? 0 : i - 1) * slack_[i];
        return (velocity(i - 1) * knot(i) + velocity(i) * knot(i - 1)) * (slack_[i] / (knot(i - 1) + knot(i)));
    }

    const vector<point>& line_;
    buffer<double> slack_;
};

template <class World>
vector<point> safe_curve(const ground<World>& land, const vector<point>& line, body shape, double spacing) {
    if (shape.extent() == 0) shape.rounding = least_radius;
    // A curve is longer than its chord, but should not swing out over expensive ground.
    constexpr double most_cost_ratio = 1.1;
    spline bent{line};
    vector<point> points;
    const auto is_safe = [&](std::size_t piece) {
        points.clear();
        bent.sample(piece, spacing, points);
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (!body_fits(land, points[i - 1], points[i], shape)) return false;
        }
        return heeds_barriers(land, points) &&
               land.cost(points) <= most_cost_ratio * land.cost(line[piece], line[piece + 1]);
    };
    // Tightening a piece changes the one before it, so step back to that.
    for (std::size_t piece = 0; piece + 1 < line.size();)
        piece = is_safe(piece) || !bent.tighten(piece) ? piece + 1 : larger<std::size_t>(piece, 1) - 1;

    points.assign(1, line.front());
    for (std::size_t piece = 0; piece + 1 < line.size(); ++piece) bent.sample(piece, spacing, points);
    return points;
}

template <class World>
polyline curved_line(line_maker<World>& maker, const polyline& line, double spacing) {
    if (const error fault = spacing_error(spacing, 3 * length_of(line)))
        return failed_polyline(status::invalid_option, fault);
    const vector<point> points = maker.adopt(line);
    bool is_open = maker.can_stand(points.front()) && maker.can_stand(points.back());
    for (std::size_t i = 1; is_open && i < points.size(); ++i)
        is_open = stays_out_of_walls(maker.land, points[i - 1], points[i]);
    if (!is_open || !heeds_barriers(maker.land, points)) return failed_polyline(status::map_changed, errc::blocked);
    const escape_pair escapes = maker.escapes_for(line, points);
    if (maker.shape.extent() > 0 && !can_follow(maker.land, points, maker.shape, escapes))
        return failed_polyline(status::too_narrow, errc::too_narrow);
    polyline curved =
        maker.finish(safe_curve(maker.land, points, maker.shape, spacing), line.status(), line.front(), line.back());
    // The body does not fit along an escape, so the curve leaves it straight.
    line_writer::rules(curved).escapes = escapes;
    return curved;
}

}  // namespace detail

/// Draws a centripetal Catmull-Rom curve through every point of `line`, as closely spaced points, for the same radius
/// and rules. It is tightened, down to the straight line if need be, wherever it would come too near a wall or cost a
/// tenth more than the stretch it replaces. A line that enters a wall gives `status::map_changed`, and one that does
/// not keep the radius `status::too_narrow`.
template <class World>
[[nodiscard]] polyline curve(const World& world, const polyline& line, const curve_options& options = {}) {
    if (line.empty()) return line;
    const double radius = options.radius.value_or(line.radius());
    const double spacing = options.spacing.value_or(0.25);
    const grid_options* const unit = options.unit != nullptr ? options.unit : line.unit();
    return detail::with_maker<polyline>(world, radius, unit,
                                        [&](auto& maker) { return detail::curved_line(maker, line, spacing); });
}

}  // namespace lodestar
