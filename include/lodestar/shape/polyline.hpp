// Paths of points, and the little vector arithmetic they need.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/coordinates.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/search/options.hpp>
#include <lodestar/shape/detail/body.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <type_traits>
#include <utility>

namespace lodestar {

namespace detail {

/// The stretch by which a line leaves an end that is too near a wall, and how much room the unit has at that end.
struct escape {
    double length = 0;
    body disc{};    ///< As much of the unit's disc as fits at the end.
    body square{};  ///< The same for a large unit's square.
};

/// From the start, and from the goal.
using escape_pair = std::array<escape, 2>;

struct line_rules {
    double radius = 0;
    vector<grid_options> unit{};             ///< None or one, so that a line with no rules stays small.
    std::optional<vector<cell>> breaches{};  ///< The walls that it pays to break, if it may break any.
    std::optional<escape_pair> escapes{};    ///< As the map was then. A line through the user's own points has none.
};

struct line_writer;

template <class Points>
inline constexpr bool has_jumps = false;

}  // namespace detail

template <class Node, class Vector>
class piecewise_line;

template <class Node, class Vector>
inline constexpr bool detail::has_jumps<piecewise_line<Node, Vector>> = true;

/// A polyline is points joined by straight lines, with the body that they were found for. No point repeats the last.
class polyline : public basic_path<point, double> {
public:
    polyline() = default;
    LODESTAR_ASSIGNED_WHOLE(polyline)

    /// Takes a path of points, for a unit with no radius or rules.
    polyline(basic_path<point, double> points) : basic_path(std::move(points)) {}

    /// A polyline would take links and wrapped edges for straight lines, and hexes for squares.
    template <class Node, class Vector>
    polyline(const piecewise_line<Node, Vector>&) = delete;  // keep it as a piecewise_line, or use auto

    /// Returns the distance that it keeps from walls, in cells.
    double radius() const { return rules_.radius; }

    /// Returns its copy of the unit's rules, or null if there are none. What `can_enter` refers to is not copied.
    const grid_options* unit() const { return rules_.unit.empty() ? nullptr : &rules_.unit.front(); }

private:
    friend detail::line_writer;
    detail::line_rules rules_;
};

/// `resample` and `curve` give `errc::bad_spacing` rather than make more points than this.
inline constexpr double max_polyline_points = 1e7;

constexpr point operator+(point a, point b) { return {a.x + b.x, a.y + b.y}; }
constexpr point operator-(point a, point b) { return {a.x - b.x, a.y - b.y}; }
constexpr point operator*(point a, double times) { return {a.x * times, a.y * times}; }

namespace detail {

constexpr double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
constexpr point left_of(point way) { return {-way.y, way.x}; }
constexpr double squared_distance(point a, point b) { return dot(b - a, b - a); }
inline double distance(point a, point b) { return detail::math::sqrt(dot(b - a, b - a)); }

template <class Points>
double length_of(const Points& points) {
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) sum += distance(points[i - 1], points[i]);
    return sum;
}

inline void add_point(vector<point>& points, point at) {
    if (points.empty() || points.back() != at) points.push_back(at);
}

struct line_writer {
    static auto& rules(auto& line) { return line.rules_; }
};

template <class Line = polyline>
Line failed_polyline(status outcome, error cause = {}) {
    Line line;
    path_writer::fail(line, outcome, cause);
    return line;
}

template <class Line = polyline>
Line failed_polyline(verdict why) {
    return failed_polyline<Line>(why.outcome, why.cause);
}

template <class Line = polyline>
Line to_polyline(const vector<point>& points, status outcome, double cost) {
    Line line;
    path_writer::write(line, outcome, [&](route<point>& out) {
        out.reserve(points.size());
        for (const point at : points) out.add(at);
        return cost;
    });
    return line;
}

inline error spacing_error(double spacing, double length) {
    const bool valid = cost_error(spacing) == errc::none && spacing > 0 && length / spacing <= max_polyline_points;
    return valid ? errc::none : errc::bad_spacing;
}

}  // namespace detail

/// Makes a polyline through your own points, or anything with `x` and `y`. Its cost is its length. Points that also
/// have a `z` other than 0 are refused unless `ground` says which two coordinates to take. A polyline is flat, so their
/// heights are dropped; a `follower` made from the points themselves keeps them.
template <class Points = std::initializer_list<point>>
[[nodiscard]] polyline make_polyline(const Points& given, plane ground = plane::unnamed) {
    static_assert(!detail::has_jumps<Points>, "lodestar: a polyline has no links or wrapped edges; use the pieces()");
    detail::vector<point> points;
    for (const auto& at : given) {
        if (const error fault = detail::position_error(at, ground))
            return detail::failed_polyline(status::invalid_option, fault);
        detail::add_point(points, detail::on_ground(at, ground));
    }
    if (points.empty()) return detail::failed_polyline(status::invalid_option, errc::empty_set);
    return detail::to_polyline(points, status::found, detail::length_of(points));
}

/// Divides each stretch of a line evenly, so that no two points are further apart than `spacing`.
template <class Line = polyline>
[[nodiscard]] Line resample(const std::type_identity_t<Line>& line, double spacing) {
    if (line.empty()) return line;
    if (const error fault = detail::spacing_error(spacing, detail::length_of(line))) {
        return detail::failed_polyline<Line>(status::invalid_option, fault);
    }
    detail::vector<point> points{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto pieces = static_cast<int>(detail::math::ceil(detail::distance(line[i - 1], line[i]) / spacing));
        for (int piece = 1; piece < pieces; ++piece) {
            points.push_back(line[i - 1] + (line[i] - line[i - 1]) * (static_cast<double>(piece) / pieces));
        }
        points.push_back(line[i]);
    }
    Line divided = detail::to_polyline<Line>(points, line.status(), line.cost());
    detail::line_writer::rules(divided) = detail::line_writer::rules(line);
    return divided;
}

}  // namespace lodestar
