// One query of a mesh: its ends as they were given, and where the unit stands for each.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>
#include <lodestar/navmesh/mesh.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>

namespace lodestar::detail {

struct mesh_query {
    vector<mesh_point> starts;
    vector<mesh_point> goals;
    mesh_options options;
    bool is_sliced = false;

    template <class From, class To>
    void assign(const From& from, const To& to, const mesh_options& given) {
        static_assert(!is_instance_of<within_range, To> && !is_instance_of<where_true, To>,
                      "lodestar: a goal on a navmesh is a point, or any_of several");
        options = given;
        is_sliced = false;
        list_nodes(from, starts);
        list_nodes(to, goals);
    }

    void release_callbacks() { options.cancel = {}; }

    verdict place(const auto& mesh) const {
        if (const error fault = mesh.error()) return {status::invalid_map, fault};
        if (const error fault = options_error(options)) return {status::invalid_option, fault};
        return {};
    }
};

template <>
struct query_type_for<navmesh> : std::type_identity<mesh_query> {};

namespace exact {

/// A disc is never so small that rounding matters, nor larger than every mesh.
inline number radius_of(const frame& lattice, double radius) {
    constexpr number least = 16;
    return radius > 0 ? smaller<number>(larger(lattice.units(radius), least), mesh_extent + 16) : 0;
}

inline number reach_of(const frame& lattice, double distance) {
    return smaller(lattice.units(distance), number{1} << 61);
}

struct placed_end {
    spot ground;
    node_id given;  ///< Its number among the query's starts or goals.
    bool is_moved;
};

/// The starts or the goals of a query. `bodies[i]` stands for `ends[i]`, and an end may have two.
struct placed_ends {
    buffer<placed_end> ends;
    buffer<body_spot> bodies;

    void clear() { ends.clear(), bodies.clear(); }

    void add(const unit_ground& ground, clearance& walls, const placed_end& end, number radius) {
        walls.each_body(ground, end.ground.face, end.ground.at(), radius,
                        [&](body_spot body) { bodies.push_back(body), ends.push_back(end); });
    }
};

/// Calls `visit(end)` for each area that an end stands in. There are several only at a point where areas touch.
template <class Visit>
void each_side(const unit_ground& ground, placed_end end, Visit visit) {
    visit(end);
    const triangulation& all = ground.plan.lines().faces();
    const node_id vertex = all.vertex_in(end.ground.face, end.ground.at());
    if (vertex == no_node) return;
    node_id own = edge_of(end.ground.face, 0);
    while (ground.faces[own].at != end.ground.at()) ++own;
    const std::optional<fan> bounds = ground.faces.fan_of(own, [&](node_id edge) { return ground.is_wall(edge); });
    all.each_edge_from(vertex, [&](node_id edge) {
        end.ground.face = face_of(edge);
        const bool is_ground = ground.faces.face(face_of(edge)).is_open && ground.price(face_of(edge)) != 0;
        if (bounds && edge != bounds->first_edge && is_ground && ground.is_wall(edge)) visit(end);
    });
}

/// Finds the ground for an end, as far off as `within`, in a face that the unit may enter and that `accepts(face)`.
template <class Accepts>
error place_end(const unit_ground& ground, spot_finder& finder, const mesh_point& given, number within, Accepts accepts,
                placed_end& out) {
    const floor_plan& plan = ground.plan;
    if (const error fault = mesh_position_error(given, plan.source().ground)) return fault;
    const position wanted = position::of(given, plan);
    errc fault = finder.find_under(plan, wanted, out.ground);
    out.is_moved = false;
    if (fault == errc::none && ground.price(out.ground.face) == 0) {
        out.ground.face = ground.face_at({out.ground.at(), plan.faces().face(out.ground.face).sheet});
        // Rounding may put an end that is on the border just inside the forbidden ground.
        if (!out.ground)
            out.ground = finder.find_nearest(plan, {wanted.at, out.ground.ground.height}, plan.frame().tolerance(),
                                             [&](node_id face) { return ground.price(face) != 0; });
        fault = out.ground ? errc::none : errc::off_mesh;
    }
    if (within == 0 || fault == errc::ambiguous_floor) return fault;
    // Ground that is a little to one side beats ground that is further below.
    const number rise = fault == errc::none && wanted.height ? magnitude(*wanted.height - out.ground.ground.height) : 0;
    if (fault == errc::none && (rise <= ground_tolerance || plan.source().sheets == 1)) return fault;
    const spot nearest = finder.find_nearest(plan, wanted, fault == errc::none ? smaller(within, rise) : within,
                                             [&](node_id face) { return ground.price(face) != 0 && accepts(face); });
    if (!nearest || (fault == errc::none && 2 * magnitude(*wanted.height - nearest.ground.height) > rise)) return fault;
    out.ground = nearest;
    out.is_moved = true;
    return {};
}

}  // namespace exact
}  // namespace lodestar::detail
