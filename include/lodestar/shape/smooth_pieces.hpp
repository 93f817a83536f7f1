// The calls that make and take lines on hexes, and on linked and wrapped worlds.
#pragma once

#include <lodestar/shape/detail/pieces/piecewise_query.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lodestar {
namespace detail {

template <class World>
using piecewise_options = basic_smooth_options<node_t<World>>;

template <class World>
bool has_link(const World& world, const line_leg<node_t<World>>& way, const options_for<World>& unit) {
    const unit_view<World> view{world, unit};
    return link_between(world, way.link_from, way.link_to, unit.unit_size) != unreached<ticks> &&
           view.is_open(way.link_from) && view.is_open(way.link_to);
}

}  // namespace detail

/// This is `smooth` on hexes, and on linked and wrapped worlds. The way between two links is pulled taut, and is
/// straight across a wrapped edge. On hexes, points and the radius are in the units of `hex_space{map.layout()}`,
/// and costs in steps, as the path's are.
template <detail::pieced_world World>
[[nodiscard]] piecewise_line<node_t<World>> smooth(const World& world, const path_for<World>& path,
                                                   const detail::piecewise_options<World>& options = {}) {
    return detail::piecewise_query<World, point>{world, detail::own_space{}, options}.along(path, detail::pull::taut);
}

/// Does the same in the units of a `hex_space` or `world_space`, costs and limits included.
template <detail::pieced_world World, detail::space_for_node<node_t<World>> Space>
[[nodiscard]] piecewise_line<node_t<World>> smooth(const World& world, const Space& space, const path_for<World>& path,
                                                   const detail::piecewise_options<World>& options = {}) {
    return detail::piecewise_query<World, point>{world, space, options}.along(path, detail::pull::taut);
}

/// This is `rubber_band` on such worlds, in the units of `smooth`.
template <detail::pieced_world World>
[[nodiscard]] piecewise_line<node_t<World>> rubber_band(const World& world, const path_for<World>& path,
                                                        const detail::piecewise_options<World>& options = {}) {
    return detail::piecewise_query<World, point>{world, detail::own_space{}, options}.along(
        path, detail::pull::only_dropping);
}

/// Does the same in the units of a `hex_space` or `world_space`.
template <detail::pieced_world World, detail::space_for_node<node_t<World>> Space>
[[nodiscard]] piecewise_line<node_t<World>> rubber_band(const World& world, const Space& space,
                                                        const path_for<World>& path,
                                                        const detail::piecewise_options<World>& options = {}) {
    return detail::piecewise_query<World, point>{world, space, options}.along(path, detail::pull::only_dropping);
}

/// Searches and smooths on such worlds, between exact positions in the units of `smooth`. If the shortest path has no
/// room for the body, another search looks for one that has. Failing that, the status is `too_narrow`, or with
/// `closest` the line is `partial` and goes as far as the body can.
template <detail::pieced_world World>
[[nodiscard]] piecewise_line<node_t<World>> find_smooth_path(detail::basic_pathfinder<World>& finder, point from,
                                                             point to,
                                                             const detail::piecewise_options<World>& options = {}) {
    return detail::find_pieces(finder, detail::own_space{}, from, to, options);
}

template <detail::pieced_world World>
[[nodiscard]] piecewise_line<node_t<World>> find_smooth_path(const World& world, point from, point to,
                                                             const detail::piecewise_options<World>& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    return find_smooth_path(finder, from, to, options);
}

/// Does the same in world units, with the user's own vectors.
template <detail::pieced_world World, detail::space_for_node<node_t<World>> Space, class Vector = point>
[[nodiscard]] piecewise_line<node_t<World>, Vector>
find_smooth_path(detail::basic_pathfinder<World>& finder, const Space& space, const Vector& from, const Vector& to,
                 const detail::piecewise_options<World>& options = {}) {
    return detail::find_pieces(finder, space, from, to, options);
}

template <detail::pieced_world World, detail::space_for_node<node_t<World>> Space, class Vector = point>
[[nodiscard]] piecewise_line<node_t<World>, Vector>
find_smooth_path(const World& world, const Space& space, const Vector& from, const Vector& to,
                 const detail::piecewise_options<World>& options = {}) {
    detail::basic_pathfinder<World> finder{detail::on_demand{}, world};
    return find_smooth_path(finder, space, from, to, options);
}

/// Returns whether the body can still follow the line from its point number `from` on, and its links are still there.
template <detail::pieced_world World, class Vector>
[[nodiscard]] bool is_walkable(const World& world, const piecewise_line<node_t<World>, Vector>& line,
                               std::size_t from = 0) {
    const options_for<World> unit = line.unit() != nullptr ? *line.unit() : options_for<World>{};
    if (from >= line.size() || detail::check_line(world, 0, &unit).refused()) return false;
    const auto& legs = detail::piecewise_writer::legs(line);
    const auto first = detail::piecewise_writer::source(line, from);
    return detail::with_sheet(world, unit, [&](const auto& flat) {
        for (std::size_t n = first.leg; n < legs.size(); ++n) {
            if (n > first.leg && !detail::has_link(detail::true_map(world), legs[n], unit)) return false;
            auto maker = flat.maker(legs[n].line.radius());
            if (!maker.can_follow_line(legs[n].line, n == first.leg ? first.index : 0)) return false;
        }
        return true;
    });
}

/// This is `curve` for each way between two links. It is smooth across a wrapped edge. The radius and any given
/// spacing are in the units of the line's points.
template <detail::pieced_world World, class Vector>
[[nodiscard]] piecewise_line<node_t<World>, Vector> curve(const World& world,
                                                          const piecewise_line<node_t<World>, Vector>& line,
                                                          const basic_curve_options<node_t<World>>& options = {}) {
    using result = piecewise_line<node_t<World>, Vector>;
    if (line.empty()) return line;
    const double step = detail::piecewise_writer::frame(line).where.step_length;
    const double radius = detail::radius_in_cells(options.radius.value_or(0), step);
    const auto* const rules = options.unit != nullptr ? options.unit : line.unit();
    const options_for<World> unit = rules != nullptr ? *rules : options_for<World>{};
    if (const detail::verdict checked = detail::check_line(world, radius, &unit); checked.refused())
        return detail::failed_polyline<result>(checked);
    auto legs = detail::piecewise_writer::legs(line);
    const double spacing = options.spacing ? *options.spacing / step : 0.25;
    if (const error fault = detail::spacing_error(spacing, 3 * detail::length_of_legs(legs)))
        return detail::failed_polyline<result>(status::invalid_option, fault);
    return detail::with_sheet(world, unit, [&](const auto& flat) {
        for (std::size_t n = 0; n < legs.size(); ++n) {
            if (n > 0 && !detail::has_link(detail::true_map(world), legs[n], unit))
                return detail::failed_polyline<result>(status::map_changed, errc::blocked);
            auto maker = flat.maker(options.radius ? radius : legs[n].line.radius());
            polyline curved = detail::curved_line(maker, legs[n].line, spacing);
            if (curved.empty()) return detail::failed_polyline<result>(curved.status(), curved.error());
            detail::set_line(legs[n], maker.land, std::move(curved));
        }
        return detail::piecewise_writer::redrawn(line, std::move(legs), &unit);
    });
}

/// This is `resample` for the pieces that are walked. It puts no points along a link or a wrapped edge.
template <class Node, class Vector>
[[nodiscard]] piecewise_line<Node, Vector> resample(const piecewise_line<Node, Vector>& line, double spacing) {
    if (line.empty()) return line;
    auto legs = detail::piecewise_writer::legs(line);
    spacing /= detail::piecewise_writer::frame(line).where.step_length;
    if (const error fault = detail::spacing_error(spacing, detail::length_of_legs(legs)))
        return detail::failed_polyline<piecewise_line<Node, Vector>>(status::invalid_option, fault);
    for (detail::line_leg<Node>& way : legs) {
        polyline divided = resample(way.line, spacing);
        std::size_t index = 0;
        for (detail::edge_crossing& crossing : way.crossings) {
            while (divided[index] != way.line[crossing.index]) ++index;
            crossing.index = index;
        }
        way.line = std::move(divided);
    }
    return detail::piecewise_writer::redrawn(line, std::move(legs), line.unit());
}

}  // namespace lodestar
