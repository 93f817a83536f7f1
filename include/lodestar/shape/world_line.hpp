// Lines in world units: the user's own vectors in, and the same type out.
#pragma once

#include <lodestar/engine/world_path.hpp>
#include <lodestar/shape/any_angle.hpp>
#include <lodestar/shape/curve.hpp>
#include <lodestar/shape/walkable_line.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

namespace lodestar {
namespace detail {

/// How points measured in cells lie in the world. It is small, so a line can keep it when it cannot keep the space.
struct placement {
    point origin;
    point along_x;
    point along_y;
    double step_length = 1;
    plane ground = plane::unnamed;

    template <class Space>
    static placement of(const Space& space) {
        // Far apart, so that the difference is as precise as the origin.
        constexpr double apart = 65536;
        const point zero = space.to_world(point{0, 0});
        return {zero, (space.to_world(point{apart, 0}) - zero) * (1 / apart),
                (space.to_world(point{0, apart}) - zero) * (1 / apart), space.step_length(), ground_of(space)};
    }

    point to_world(point at) const { return origin + along_x * at.x + along_y * at.y; }

    point from_world(point at) const {
        return point{cross(at - origin, along_y), cross(along_x, at - origin)} * (1 / cross(along_x, along_y));
    }

    /// The most that a type of coordinate moves a point along either axis, in cells.
    template <class Number>
    double rounding_at(point at) const {
        const point there = to_world(at);
        const double rounding = larger(std::abs(there.x), std::abs(there.y)) *
                                static_cast<double>(std::numeric_limits<Number>::epsilon()) / 2;
        return rounding / smaller(distance({}, along_x), distance({}, along_y));
    }

    /// Whether a type of coordinate can hold a point to 1/64 of a cell.
    template <class Number>
    bool can_hold(point at) const {
        return 64 * rounding_at<Number>(at) <= 1;
    }
};

struct world_line_writer;

}  // namespace detail

/// Holds a line in world units, as the user's own vectors. Its cost and radius are in those units too. Heights change
/// evenly from the start's to the goal's.
template <class Vector = point>
class world_line : public basic_path<Vector, double> {
    static_assert(std::is_floating_point_v<std::remove_cvref_t<decltype(std::declval<Vector>().x)>>,
                  "lodestar: a line in world units needs floating coordinates, or rounding would put it in walls");

public:
    world_line() = default;
    LODESTAR_ASSIGNED_WHOLE(world_line)

    /// Returns the distance that it keeps from walls.
    double radius() const { return in_cells_.radius() * placement_.step_length; }

    /// Returns which of its coordinates lie along the ground.
    plane ground() const { return placement_.ground; }

    /// Returns the same line, measured in cells.
    const polyline& in_cells() const { return in_cells_; }

private:
    friend detail::world_line_writer;
    polyline in_cells_;
    detail::placement placement_;
};

namespace detail {

template <class Vector>
struct world_end {
    Vector given;
    point in_cells;
};

struct world_line_writer {
    template <class Vector>
    static world_line<Vector> failed(verdict why) {
        world_line<Vector> made;
        made.in_cells_ = failed_polyline(why);
        path_writer::fail(made, why.outcome, why.cause);
        return made;
    }

    /// An end that `line` begins or ends exactly on is given back as it came.
    template <class Vector>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved from
    static world_line<Vector> placed(polyline line, const placement& where, const world_end<Vector>& from,
                                     const world_end<Vector>& to) {
        if (line.empty()) return failed<Vector>({line.status(), line.error()});
        for (const point at : line) {
            if (!where.can_hold<std::remove_cvref_t<decltype(from.given.x)>>(at))
                return failed<Vector>({status::invalid_option, errc::imprecise_vector});
        }
        world_line<Vector> made;
        path_writer::write(made, line.status(), [&](route<Vector>& out) {
            const double left = line ? 0 : distance(line.back(), to.in_cells);
            const height_ramp<Vector> ramp{from.given, to.given, where.ground, length_of(line) + left};
            double along = 0;
            for (std::size_t i = 0; i < line.size(); ++i) {
                if (i > 0) along += distance(line[i - 1], line[i]);
                out.add(i + 1 == line.size() && line[i] == to.in_cells ? to.given
                        : i == 0 && line[i] == from.in_cells           ? from.given
                                                                       : ramp.at(where.to_world(line[i]), along));
            }
            return line.cost() * where.step_length;
        });
        made.in_cells_ = std::move(line);
        made.placement_ = where;
        return made;
    }

    template <class Vector>
    static world_line<Vector> redrawn(const world_line<Vector>& old, polyline line) {
        if (old.empty()) return old;
        return placed<Vector>(std::move(line), old.placement_, {old.front(), old.in_cells_.front()},
                              {old.back(), old.in_cells_.back()});
    }

    static double step_length(const auto& line) { return line.placement_.step_length; }
};

template <class Space>
concept square_space = requires(const Space& space) {
    space.to_world(point{});
    space.to_point(point{});
};

template <class MapOrFinder>
concept pieced_source = pieced_world<MapOrFinder> || requires(MapOrFinder& finder) {
    finder.has_map();
    requires pieced_world<std::remove_cvref_t<decltype(finder.map())>>;
};

template <class Space, class Vector, class Find>
world_line<Vector> in_world(const Space& space, const Vector& from, const Vector& to, smooth_options options,
                            Find find) {
    if (const verdict checked = check_ends<cell>(space, from, to); checked.refused())
        return world_line_writer::failed<Vector>(checked);
    const placement where = placement::of(space);
    const grid_options unit = options.unit != nullptr ? in_cell_units(*options.unit, space) : grid_options{};
    if (options.unit != nullptr) options.unit = &unit;
    options.radius = radius_in_cells(options.radius, where.step_length);

    const point start = space.to_point(from);
    const point goal = space.to_point(to);
    if (options.from == on_ground(from, where.ground)) options.from = start;
    if (options.to == on_ground(to, where.ground)) options.to = goal;
    return world_line_writer::placed<Vector>(find(start, goal, options), where, {from, start}, {to, goal});
}

}  // namespace detail

/// This is `find_smooth_path` in world units, on a map or by a pathfinder. The radius, and the unit's `max_cost` and
/// `snap_within`, are in world units too.
template <class MapOrFinder, detail::square_space Space, class Vector = point>
requires(!detail::pieced_source<std::remove_cvref_t<MapOrFinder>>)
    [[nodiscard]] world_line<Vector> find_smooth_path(MapOrFinder&& world, const Space& space, const Vector& from,
                                                      const Vector& to, const smooth_options& options = {}) {
    return detail::in_world(space, from, to, options, [&](point start, point goal, const smooth_options& in_cells) {
        return find_smooth_path(world, start, goal, in_cells);
    });
}

/// This is `find_any_angle_path` in world units.
template <graph World, detail::square_space Space, class Vector = point>
[[nodiscard]] world_line<Vector> find_any_angle_path(const World& world, const Space& space, const Vector& from,
                                                     const Vector& to, const smooth_options& options = {}) {
    return detail::in_world(space, from, to, options, [&](point start, point goal, const smooth_options& in_cells) {
        return find_any_angle_path(world, start, goal, in_cells);
    });
}

/// This is `curve` with the line, the radius and any given spacing in world units.
template <class World, class Vector>
[[nodiscard]] world_line<Vector> curve(const World& world, const world_line<Vector>& line, curve_options options = {}) {
    const double step = detail::world_line_writer::step_length(line);
    if (options.radius) options.radius = detail::radius_in_cells(*options.radius, step);
    if (options.spacing) options.spacing = *options.spacing / step;
    return detail::world_line_writer::redrawn(line, curve(world, line.in_cells(), options));
}

/// This is `resample` in world units.
template <class Vector>
[[nodiscard]] world_line<Vector> resample(const world_line<Vector>& line, double spacing) {
    return detail::world_line_writer::redrawn(
        line, resample(line.in_cells(), spacing / detail::world_line_writer::step_length(line)));
}

template <class World, class Vector>
[[nodiscard]] bool is_walkable(const World& world, const world_line<Vector>& line, std::size_t from = 0) {
    return is_walkable(world, line.in_cells(), from);
}

}  // namespace lodestar
