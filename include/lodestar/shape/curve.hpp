// A smooth curve through a line's points that stays out of walls.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/shape/ground.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cmath>
#include <cstddef>

namespace lodestar {

struct curve_options {
    double radius = 0;                   ///< Kept from walls wherever the line itself kept it.
    double spacing = 0.25;               ///< The most distance between points of the result.
    const grid_options* unit = nullptr;  ///< As for `smooth`.
};

namespace detail {

/// A centripetal Catmull-Rom spline (Yuksel, Schaefer and Keyser, 2011) whose tangents can each be shortened.
class spline {
public:
    explicit spline(const polyline& line) : line_(line), slack_(line.size(), 1) {}

    /// Shortens the tangents at both ends of a piece. False if it is straight already.
    bool tighten(std::size_t piece) {
        if (slack_[piece] == 0 && slack_[piece + 1] == 0) return false;
        for (const std::size_t i : {piece, piece + 1}) slack_[i] = slack_[i] > 0.05 ? slack_[i] / 2 : 0;
        return true;
    }

    /// Appends the piece from point `piece` to the next.
    void sample(std::size_t piece, double spacing, vector<point>& out) const {
        const point a = line_[piece];
        const point d = line_[piece + 1];
        const point b = a + tangent(piece) * (knot(piece) / 3);
        const point c = d - tangent(piece + 1) * (knot(piece) / 3);
        // A cubic moves at most three times as fast as its longest control leg.
        const double fastest = 3 * larger(distance(a, b), larger(distance(b, c), distance(c, d)));
        const auto steps = static_cast<int>(std::ceil(fastest / spacing));
        add_point(out, a);
        for (int step = 1; step < steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double u = 1 - t;
            add_point(out, a + (b - a) * (3 * u * u * t) + (c - a) * (3 * u * t * t) + (d - a) * (t * t * t));
        }
        add_point(out, d);
    }

private:
    double knot(std::size_t piece) const { return std::sqrt(distance(line_[piece], line_[piece + 1])); }
    point velocity(std::size_t piece) const { return (line_[piece + 1] - line_[piece]) * (1 / knot(piece)); }

    point tangent(std::size_t i) const {
        if (i == 0 || i + 1 == line_.size()) return velocity(i == 0 ? 0 : i - 1) * slack_[i];
        return (velocity(i - 1) * knot(i) + velocity(i) * knot(i - 1)) * (slack_[i] / (knot(i - 1) + knot(i)));
    }

    const polyline& line_;
    vector<double> slack_;
};

}  // namespace detail

/// A centripetal Catmull-Rom curve through every point of `line`, as closely spaced points. It is tightened, down to
/// the straight line if need be, wherever it would touch a wall or cost a tenth more than the stretch it replaces.
/// A line that itself enters a wall gives `status::map_changed`.
template <class World>
[[nodiscard]] polyline curve(const World& world, const polyline& line, const curve_options& options = {}) {
    using detail::failed_polyline;
    if (line.empty()) return line;
    if (const error fault = detail::error_of(world)) return failed_polyline(status::invalid_map, fault);
    for (const error fault : {detail::radius_error(options.radius), detail::unit_error<World>(options.unit),
                              detail::spacing_error(options.spacing, 3 * detail::length_of(line))}) {
        if (fault) return failed_polyline(status::invalid_option, fault);
    }
    const detail::ground<World> land{world, options.unit};
    for (std::size_t i = 0; i < line.size(); ++i) {
        const auto is_clear = [&](cell at, double share) { return share < 1e-9 || land.is_open(at); };
        const bool clear =
            land.is_open(cell_at(line[i])) && (i == 0 || detail::walk_line(line[i - 1], line[i], is_clear));
        if (!clear) return failed_polyline(status::map_changed, errc::blocked);
    }

    detail::spline shape{line};
    detail::vector<point> points;
    const auto is_safe = [&](std::size_t piece) {
        const double room = land.clearance(line[piece], line[piece + 1], detail::larger(options.radius, 1e-4));
        points.clear();
        shape.sample(piece, options.spacing, points);
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (!land.sees(points[i - 1], points[i], room)) return false;
        }
        return land.cost(points) <= 1.1 * land.cost(line[piece], line[piece + 1]);
    };
    // Tightening a piece changes the one before it, so step back to that.
    for (std::size_t piece = 0; piece + 1 < line.size();) {
        piece = is_safe(piece) || !shape.tighten(piece) ? piece + 1 : detail::larger<std::size_t>(piece, 1) - 1;
    }
    points.assign(1, line.front());
    for (std::size_t piece = 0; piece + 1 < line.size(); ++piece) shape.sample(piece, options.spacing, points);
    return detail::to_polyline(points, line.status(), land.cost(points));
}

}  // namespace lodestar
