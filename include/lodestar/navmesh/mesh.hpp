// A navigation mesh: how one is made, and how it is edited.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/index/detail/baked_envelope.hpp>
#include <lodestar/navmesh/detail/baking/mesh_bytes.hpp>
#include <lodestar/navmesh/detail/building/from_grid.hpp>
#include <lodestar/navmesh/detail/building/from_outlines.hpp>
#include <lodestar/navmesh/detail/building/from_polygons.hpp>
#include <lodestar/navmesh/detail/building/obstacle_outline.hpp>
#include <lodestar/navmesh/detail/building/serials.hpp>
#include <lodestar/navmesh/detail/plan/spots.hpp>
#include <lodestar/navmesh/detail/searching/landmark_survey.hpp>
#include <lodestar/navmesh/mesh_options.hpp>
#include <lodestar/navmesh/mesh_path.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace lodestar {

struct link_options {
    /// By default it is the distance between the ends.
    std::optional<double> cost{};

    /// A query's price for this kind multiplies the cost, or forbids the link.
    terrain_kind kind{};

    /// If this is false, it leads only from its first end to its second.
    bool both_ways = true;
};

/// Holds walkable ground as triangles between its walls. Any number of threads may search it while none edits it. One
/// that could not be built has an `error()`, and searches give `status::invalid_map`.
class navmesh : public detail::watchable {
public:
    using node_type = mesh_point;
    using cost_type = double;
    static constexpr graph_traits lodestar_traits{.has_error = true, .is_continuous = true};

    /// Makes a mesh with no ground, to assign to.
    navmesh() = default;
    explicit navmesh(lodestar::error why) : error_(why) {}
    LODESTAR_ASSIGNED_WHOLE(navmesh)

    /// Makes the union of some regions, each less its own holes. A later region's kind covers an earlier one's.
    [[nodiscard]] static navmesh from_outlines(const std::vector<mesh_region>& regions,
                                               const navmesh_options& options = {}) {
        return navmesh{detail::exact::blueprint_of_outlines(regions, options)};
    }

    /// Makes the open cells of a square grid or view, with their costs and kinds. Cell centres lie on whole numbers.
    template <class Map>
    [[nodiscard]] static navmesh from_grid(const Map& map) {
        static_assert(traits_of<Map>.is_square && indexed_graph<Map>,
                      "lodestar: from_grid takes a square grid or view, without links or wrapping");
        return navmesh{detail::exact::grid_tracer<Map>{map}.trace()};
    }

    /// Makes triangles, given as three indices each. A vertex is any type with `x` and `y`, or with `z` too.
    template <class Vertices = std::vector<mesh_point>, class Corners = std::vector<int>>
    [[nodiscard]] static navmesh from_triangles(const Vertices& vertices, const Corners& corners,
                                                const navmesh_options& options = {}) {
        detail::exact::polygon_soup soup = soup_of(vertices);
        for (const auto corner : corners) {
            soup.corners.push_back(index_of(corner));
            if (soup.corners.size() % 3 == 0) soup.ends.push_back(soup.corners.size());
        }
        if (soup.corners.size() % 3 == 0) return navmesh{detail::exact::blueprint_of_polygons(soup, options)};
        navmesh refused{errc::bad_index};
        refused.faulty_polygon_ = soup.ends.size();
        return refused;
    }

    /// Makes convex polygons, each a list of indices.
    template <class Vertices = std::vector<mesh_point>, class Polygons = std::vector<std::vector<int>>>
    [[nodiscard]] static navmesh from_polygons(const Vertices& vertices, const Polygons& polygons,
                                               const navmesh_options& options = {}) {
        detail::exact::polygon_soup soup = soup_of(vertices);
        for (const auto& polygon : polygons) {
            for (const auto corner : polygon) soup.corners.push_back(index_of(corner));
            soup.ends.push_back(soup.corners.size());
        }
        return navmesh{detail::exact::blueprint_of_polygons(soup, options)};
    }

    /// Rebuilds a mesh from what `save` gave, in any container of bytes or characters. Data that is truncated, corrupt,
    /// newer or for another kind of map gives that `error()`.
    template <class Bytes>
    [[nodiscard]] static navmesh load(const Bytes& bytes) {
        const auto saved = detail::baked_envelope::round(bytes);
        if (const errc fault = saved.fault(detail::exact::saved_mesh_kind); fault != errc::none) return navmesh{fault};
        detail::byte_reader in = saved.contents();
        navmesh loaded = read(in);
        if (!loaded.error() && !in.ended_exactly()) return navmesh{errc::corrupt};
        return loaded;
    }

    /// Returns the ground, obstacles and links as bytes, or none if it has an `error()`. Handles hold on a loaded mesh.
    [[nodiscard]] detail::vector<std::byte> save() const {
        if (error()) return {};
        return detail::baked_envelope::seal(detail::exact::saved_mesh_kind,
                                            [&](detail::byte_writer& out) { write(out); });
    }

    lodestar::error error() const { return error_ || plan_.faces().size() != 0 ? error_ : errc::bad_size; }

    /// Returns the number of the polygon or region that the error is about, if it is about one.
    std::optional<std::size_t> error_polygon() const {
        return faulty_polygon_ == unlimited ? std::nullopt : std::optional{faulty_polygon_};
    }

    /// Returns the error's message, with the polygon if there is one.
    std::string error_message() const {
        return (error_polygon() ? "polygon " + std::to_string(faulty_polygon_) + ": " : "") + error().message();
    }

    /// Says which coordinates lie along the ground. It is `plane::unnamed` for a mesh with no heights.
    plane ground() const { return plan_.source().ground; }

    /// Returns a number that changes with each edit.
    std::uint64_t revision() const { return plan_.stamp(); }

    /// Carves a simple polygon out of every floor, in time that depends on what it touches. Its points are in plan
    /// view, or have three coordinates as the mesh's do.
    template <class Points = std::vector<mesh_point>>
    obstacle_handle add_obstacle(const Points& outline) {
        return carve(outline, {});
    }

    /// Carves it only where the ground is between two heights.
    template <class Points = std::vector<mesh_point>>
    obstacle_handle add_obstacle(const Points& outline, double bottom, double top) {
        if (detail::is_nan(bottom) || detail::is_nan(top) || top < bottom) return obstacle_handle{errc::bad_position};
        const auto widened = [&](double height, int side) {
            const detail::exact::number units = plan_.frame().units(height);
            return units +
                   side * detail::larger(detail::exact::ground_tolerance, detail::exact::magnitude(units) >> 23);
        };
        return carve(outline, {.bottom = widened(bottom, -1), .top = widened(top, 1)});
    }

    /// Gives back the ground that an obstacle covered. A stale handle gives `errc::unknown_handle`.
    lodestar::error remove_obstacle(obstacle_handle named) {
        if (detail::handle_access::find(named, plan_.obstacles()) == detail::no_node) return errc::unknown_handle;
        return plan_.remove_obstacle(named.index_), lodestar::error{};
    }

    /// Adds a jump, a ladder or a door between two points on the ground.
    link_handle add_link(const mesh_point& from, const mesh_point& to, const link_options& options = {}) {
        if (error()) return link_handle{error()};
        if (!options.kind.is_valid()) return link_handle{errc::bad_kind};
        if (const errc fault = detail::cost_error(options.cost.value_or(0)); fault != errc::none)
            return link_handle{fault};
        detail::exact::link_record added{.kind = options.kind, .both_ways = options.both_ways};
        std::array<detail::exact::spot, 2> ends;
        detail::exact::spot_finder finder;
        for (std::size_t i = 0; i < 2; ++i) {
            const mesh_point& given = i == 0 ? from : to;
            if (const lodestar::error fault = detail::mesh_position_error(given, ground())) return link_handle{fault};
            const auto wanted = detail::exact::position::of(given, plan_);
            const errc fault = finder.find_under(plan_, wanted, ends[i]);
            if (fault == errc::off_mesh && detail::exact::spot_finder::carved_storey(plan_, wanted))
                return link_handle{errc::under_obstacle};
            if (fault != errc::none) return link_handle{fault};
            // On an edge it could be taken from the ground on both sides.
            added.ends[i] = {plan_.faces().settled_in(ends[i].face, ends[i].at(), true),
                             plan_.faces().face(ends[i].face).sheet};
        }
        added.cost = options.cost
                         ? plan_.frame().units(*options.cost)
                         : distance(added.ends[1].at - added.ends[0].at, ends[1].ground.height - ends[0].ground.height);
        if (added.cost > detail::exact::most_link_cost) return link_handle{errc::cost_overflow};
        added.serial = detail::exact::serial_after(last_serial_, std::array{added.ends[0].at, added.ends[1].at});
        const node_id index = plan_.add_link(added);
        return {index, last_serial_ = added.serial};
    }

    /// A stale handle gives `errc::unknown_handle`.
    lodestar::error remove_link(link_handle named) {
        if (detail::handle_access::find(named, plan_.links()) == detail::no_node) return errc::unknown_handle;
        return plan_.remove_link(named.index_), lodestar::error{};
    }

    /// Calls `visit(corners, kind)` for each walkable triangle, with its three `mesh_point`s in a `std::array`. They
    /// have no vertices but on walls and borders, so they do not follow the hills between those.
    template <class Visit>
    void each_triangle(Visit visit) const {
        for (node_id index = 0; index < plan_.faces().size(); ++index) {
            if (plan_.faces().face(index).is_open) visit(corners_of(index), plan_.area_of(index).kind);
        }
    }

    /// Calls `visit(from, to)` for each piece of wall.
    template <class Visit>
    void each_wall(Visit visit) const {
        for (node_id index = 0; index < plan_.faces().size(); ++index) {
            const detail::exact::walk_face& face = plan_.faces().face(index);
            for (std::size_t k = 0; face.is_open && k < 3; ++k) {
                if ((face.corners[k].across & detail::exact::wall_bit) != 0)
                    visit(corners_of(index)[k], corners_of(index)[(k + 1) % 3]);
            }
        }
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return plan_.memory_bytes(); }

private:
    friend detail::mesh_access;

    explicit navmesh(detail::exact::blueprint drawn) : error_(drawn.fault), faulty_polygon_(drawn.faulty_polygon) {
        if (!error_ && drawn.boundaries.size() > detail::exact::max_boundaries) error_ = errc::too_large;
        if (error_) return;
        last_serial_ = detail::exact::first_serial(drawn);
        plan_ = detail::exact::floor_plan{std::move(drawn)};
        plan_.adopt(detail::exact::landmark_survey{plan_}.measure());
    }

    void write(detail::byte_writer& out) const { detail::exact::write_mesh(plan_, last_serial_, out); }

    static navmesh read(detail::byte_reader& in) {
        navmesh loaded;
        const errc fault = detail::exact::mesh_reader{in}.read(loaded.plan_, loaded.last_serial_);
        if (fault != errc::none) return navmesh{fault};
        return loaded;
    }

    template <class Vertices>
    static detail::exact::polygon_soup soup_of(const Vertices& vertices) {
        detail::exact::polygon_soup soup;
        for (const auto& vertex : vertices) soup.vertices.push_back(vertex);
        return soup;
    }

    template <class Index>
    static std::int64_t index_of(Index corner) {
        static_assert(std::is_integral_v<Index>, "lodestar: a polygon's corners are integer indices of vertices");
        return static_cast<std::int64_t>(corner);
    }

    static detail::exact::number distance(detail::exact::offset flat, detail::exact::number rise) {
        int shift = 0;
        while (detail::exact::magnitude(rise) >> shift > detail::exact::unit_length) ++shift;
        return detail::exact::length({detail::exact::length(flat) >> shift, rise >> shift}) << shift;
    }

    template <class Points>
    obstacle_handle carve(const Points& outline, detail::exact::obstacle_record added) {
        if (error()) return obstacle_handle{error()};
        detail::vector<point> points;
        for (const mesh_point at : outline) {
            if (const lodestar::error fault = detail::mesh_position_error(at, ground())) return obstacle_handle{fault};
            if (points.size() == max_obstacle_points) return obstacle_handle{errc::too_large};
            points.push_back(detail::in_plan(at, ground()));
        }
        if (const errc fault = make_obstacle_outline(points, plan_.frame(), added.outline); fault != errc::none)
            return obstacle_handle{fault};
        const std::uint64_t serial = added.serial = detail::exact::serial_after(last_serial_, added.outline);
        const node_id index = plan_.add_obstacle(std::move(added));
        return {index, last_serial_ = serial};
    }

    std::array<mesh_point, 3> corners_of(node_id index) const {
        const detail::exact::walk_face& face = plan_.faces().face(index);
        std::array<mesh_point, 3> corners;
        for (std::size_t k = 0; k < 3; ++k) {
            const detail::exact::site at = face.corners[k].at;
            const detail::exact::number height =
                plan_.heights().locate(face.sheet, plan_.faces().settled_in(index, at, true)).height;
            corners[k] = detail::with_height(plan_.frame().point_of(at), plan_.frame().measure(height), ground());
        }
        return corners;
    }

    detail::exact::floor_plan plan_;
    lodestar::error error_;
    std::size_t faulty_polygon_ = unlimited;
    std::uint64_t last_serial_ = 0;
};

namespace detail {

template <>
struct path_type_for<navmesh> : std::type_identity<mesh_path> {};
template <>
struct options_type_for<navmesh> : std::type_identity<mesh_options> {};

struct mesh_access {
    static navmesh build(exact::blueprint drawn) { return navmesh{std::move(drawn)}; }
    static const exact::floor_plan& plan(const navmesh& mesh) { return mesh.plan_; }
    static navmesh read(byte_reader& in) { return navmesh::read(in); }
    static void write(const navmesh& mesh, byte_writer& out) { mesh.write(out); }
    static link_handle link(node_id index, std::uint64_t serial) {
        return handle_access::make<link_handle>(index, serial);
    }

    static auto& heights(auto& path) { return path.heights_; }
    static auto& links(auto& path) { return path.links_; }
    static auto& bends(auto& path) { return path.bends_; }
    static auto& trail(auto& path) { return path.trail_; }
    static auto& frame(auto& path) { return path.frame_; }
    static auto& ground(auto& path) { return path.ground_; }
};

}  // namespace detail
}  // namespace lodestar
