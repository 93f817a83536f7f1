// A line on a mesh's lattice, from which a path is written and by which it is checked again after edits.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

struct trail_point {
    place where;
    node_id face;                ///< This holds only until the mesh is edited.
    number room = 0;             ///< The straight piece that ends here keeps this far from walls.
    node_id gate = no_node;      ///< The edge that it may slide along, where it crosses a border.
    node_id entrance = no_node;  ///< The link that ends here, in place of a straight piece.
    std::uint64_t link_serial = 0;
};

using trail = buffer<trail_point>;

/// Returns the cheaper of the faces beside a border. A gate is put in it, so that a line along the border stays there.
inline node_id cheaper_side(const unit_ground& ground, node_id edge) {
    const node_id beyond = face_of(plain_id(ground.faces[edge].across));
    return ground.price(face_of(edge)) < ground.price(beyond) ? face_of(edge) : beyond;
}

/// Adds a straight piece, or makes the last one longer.
inline void extend_trail(const unit_ground& ground, trail& out, site at, node_id face, number room,
                         node_id gate = no_node) {
    if (!out.empty() && out.back().where.at == at) return;
    if (out.size() > 1 && out.back().entrance == no_node && out.back().gate == no_node && out.back().room == room) {
        const offset before = out.back().where.at - out[out.size() - 2].where.at;
        // At the foot of a ramp, only the point itself tells which way the line goes on.
        const bool may_fork = ground.plan.heights().has_forks() &&
                              ground.plan.lines().faces().vertex_in(out.back().face, out.back().where.at) != no_node;
        if (!may_fork && cross(before, at - out.back().where.at) == 0 && dot(before, at - out.back().where.at) > 0)
            out.pop_back();
    }
    // With one sheet, the face need not be fetched.
    const std::uint16_t sheet = ground.plan.source().sheets == 1 ? std::uint16_t{0} : ground.faces.face(face).sheet;
    out.push_back({{at, sheet}, face, room, gate});
}

/// Returns what a straight piece costs, or -1 if it cannot be walked. Its end is given the face that it arrives in.
inline number price_piece(const unit_ground& ground, clearance& walls, const trail_point& from, trail_point& to,
                          number spare = 0) {
    node_id first = from.face;
    const unit_ground::walk_end end = ground.walk_to(first, from.where.at, to.where);
    if (end.wall != no_node ||
        (to.room > 0 && !walls.is_clear(ground, first, capsule::between(from.where.at, to.where.at), to.room - spare)))
        return -1;
    to.face = end.face;
    return end.cost;
}

/// Returns what a trail costs that was just found on ground of one price.
inline number price_evenly(const unit_ground& ground, const trail& points) {
    number sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const node_id entrance = points[i].entrance;
        sum += entrance != no_node ? ground.link_cost(entrance / 2)
                                   : priced(length(points[i].where.at - points[i - 1].where.at), ground.cheapest());
    }
    return sum;
}

/// Returns what a trail costs on the mesh as it is, or -1 if it can no longer be walked.
inline number price_trail(const unit_ground& ground, clearance& walls, const trail& points) {
    const mesh_links& links = ground.plan.links();
    number sum = 0;
    trail_point last{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        trail_point own = points[i];
        const node_id link = own.entrance / 2;
        number cost = 0;
        if (i == 0 || own.entrance != no_node) {
            if (own.where.sheet >= ground.plan.source().sheets) return -1;
            if (i > 0)
                cost = link < links.size() && links[link].serial == own.link_serial ? ground.link_cost(link) : -1;
            own.face = ground.face_at(own.where, points[smaller(i + 1, points.size() - 1)].where.at);
        } else {
            // The points of arcs were rounded after their tangents had been checked.
            cost = price_piece(ground, walls, last, own, 2 * clearance_tolerance);
        }
        if (cost < 0 || own.face == no_node) return -1;
        sum += cost;
        last = own;
    }
    return sum;
}

/// Whether a piece keeps less than the radius though the wall that pushed its end has gone. The trail must be walkable.
inline bool wastes_room(const unit_ground& ground, clearance& walls, const trail& points, number radius) {
    const auto room_at = [&](const trail_point& end, const trail_point& other) {
        const node_id face = ground.face_at(end.where, other.where.at);
        return face == no_node ? 0 : walls.room_at(ground, face, end.where.at, radius);
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        const trail_point& own = points[i];
        if (own.entrance != no_node || own.room >= radius) continue;
        if (smaller(room_at(own, points[i - 1]), room_at(points[i - 1], own)) > own.room + clearance_tolerance)
            return true;
    }
    return false;
}

}  // namespace lodestar::detail::exact
