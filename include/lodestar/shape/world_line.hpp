// Lines in world units: the user's own vectors in, and the same type out.
#pragma once

#include <lodestar/engine/world_path.hpp>
#include <lodestar/shape/any_angle.hpp>
#include <lodestar/shape/curve.hpp>
#include <lodestar/shape/walkable_line.hpp>

#include <concepts>
#include <cstddef>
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
};

}  // namespace detail

/// A line in world units, as the user's own vectors. Its cost and radius are in those units too. Heights change evenly
/// from the start's to the goal's.
template <class Vector = point>
class world_line : public basic_path<Vector, double> {
    static_assert(std::is_floating_point_v<std::remove_cvref_t<decltype(std::declval<Vector>().x)>>,
                  "lodestar: a line in world units needs floating coordinates, or rounding would put it in walls");

public:
    world_line() = default;
    LODESTAR_ASSIGNED_WHOLE(world_line)

    /// The distance that it keeps from walls.
    double radius() const { return in_cells_.radius() * placement_.step_length; }

    /// Which of its coordinates lie along the ground.
    plane ground() const { return placement_.ground; }

    /// The same line, measured in cells.
    const polyline& in_cells() const { return in_cells_; }

    /// @cond For the library's own use. An end that `line` begins or ends exactly on is given back as it came.
    world_line(polyline line, const detail::placement& where, const Vector& from, const Vector& to, bool starts_exactly,
               bool ends_exactly)
        : in_cells_(std::move(line)), placement_(where) {
        if (in_cells_.empty()) {
            detail::path_writer::fail(*this, in_cells_.status(), in_cells_.error());
            return;
        }
        detail::path_writer::write(*this, in_cells_.status(), [&](detail::route<Vector>& out) {
            const detail::height_ramp<Vector> ramp{from, to, where.ground, detail::length_of(in_cells_)};
            double along = 0;
            for (std::size_t i = 0; i < in_cells_.size(); ++i) {
                if (i > 0) along += detail::distance(in_cells_[i - 1], in_cells_[i]);
                const bool is_last = i + 1 == in_cells_.size();
                out.add(is_last && ends_exactly    ? to
                        : i == 0 && starts_exactly ? from
                                                   : ramp.at(where.to_world(in_cells_[i]), along));
            }
            return in_cells_.cost() * where.step_length;
        });
    }

    /// Another line between the same ends.
    world_line redrawn(polyline line) const {
        if (this->empty()) return *this;
        return {std::move(line), placement_, this->front(), this->back(), true, true};
    }
    double step_length() const { return placement_.step_length; }
    /// @endcond

private:
    polyline in_cells_;
    detail::placement placement_;
};

namespace detail {

template <class Space>
concept square_space = requires(const Space& space) {
    space.to_world(point{});
    space.to_point(point{});
};

/// Calls `find(from, to, options)` with everything measured in cells, and gives its line in world units.
template <class Space, class Vector, class Find>
world_line<Vector> in_world(const Space& space, const Vector& from, const Vector& to, smooth_options options,
                            Find find) {
    if (const verdict checked = check_ends<cell>(space, from, to); checked.refused())
        return {failed_polyline(checked), {}, from, to, false, false};
    const placement where = placement::of(space);
    const grid_options unit = options.unit != nullptr ? in_cell_units(*options.unit, space) : grid_options{};
    if (options.unit != nullptr) options.unit = &unit;
    options.radius = radius_in_cells(options.radius, where.step_length);

    const point start = space.to_point(from);
    const point goal = space.to_point(to);
    polyline line = find(start, goal, options);
    const bool starts_exactly = !line.empty() && line.front() == start;
    const bool ends_exactly = !line.empty() && line.back() == goal;
    return {std::move(line), where, from, to, starts_exactly, ends_exactly};
}

}  // namespace detail

/// `find_smooth_path` in world units, on a map or by a pathfinder. The radius, and the unit's `max_cost` and
/// `snap_within`, are in world units too.
template <class MapOrFinder, detail::square_space Space, class Vector = point>
[[nodiscard]] world_line<Vector> find_smooth_path(MapOrFinder&& world, const Space& space, const Vector& from,
                                                  const Vector& to, const smooth_options& options = {}) {
    return detail::in_world(space, from, to, options, [&](point start, point goal, const smooth_options& in_cells) {
        return find_smooth_path(world, start, goal, in_cells);
    });
}

/// `find_any_angle_path` in world units.
template <graph World, detail::square_space Space, class Vector = point>
[[nodiscard]] world_line<Vector> find_any_angle_path(const World& world, const Space& space, const Vector& from,
                                                     const Vector& to, const smooth_options& options = {}) {
    return detail::in_world(space, from, to, options, [&](point start, point goal, const smooth_options& in_cells) {
        return find_any_angle_path(world, start, goal, in_cells);
    });
}

/// `curve` in world units. So is its radius, and its spacing if one is given.
template <class World, class Vector>
[[nodiscard]] world_line<Vector> curve(const World& world, const world_line<Vector>& line, curve_options options = {}) {
    if (options.radius) options.radius = detail::radius_in_cells(*options.radius, line.step_length());
    if (options.spacing) options.spacing = *options.spacing / line.step_length();
    return line.redrawn(curve(world, line.in_cells(), options));
}

/// `resample` in world units.
template <class Vector>
[[nodiscard]] world_line<Vector> resample(const world_line<Vector>& line, double spacing) {
    return line.redrawn(resample(line.in_cells(), spacing / line.step_length()));
}

template <class World, class Vector>
[[nodiscard]] bool is_walkable(const World& world, const world_line<Vector>& line, std::size_t from = 0) {
    return is_walkable(world, line.in_cells(), from);
}

}  // namespace lodestar
