// Lets a search of a mesh go on after edits have changed some of the faces that it refers to.
#pragma once

#include <lodestar/navmesh/detail/searching/cone_search.hpp>
#include <lodestar/navmesh/detail/searching/mesh_query.hpp>

#include <cstdint>

namespace lodestar::detail::exact {

/// Finds a turn again in the mesh as it is. Returns false if it is no longer there.
inline bool relocate(turn& own, const unit_ground& ground, const cone_search& search) {
    if (own.role == turn_role::link_entry && ground.plan.links()[own.tag / 2].serial == 0) return false;
    const node_id face = ground.face_at({own.at, own.sheet});
    if (face == no_node) return false;
    own.face = face;
    if (own.role != turn_role::corner) return true;
    const triangulation& all = ground.plan.lines().faces();
    const node_id vertex = all.vertex_in(face, own.at);
    if (vertex == no_node) return false;
    own.tag = no_node;
    all.each_edge_from(vertex, [&](node_id edge) {
        const barriers& stops = search.stops();
        const bool is_ahead = own.side * cross(own.arrival(), stops.bound_of(edge, own.side)) > 0 &&
                              own.side * cross(own.arrival(), stops.bound_of(edge, -own.side)) <= 0;
        if (is_ahead && ground.faces.face(face_of(edge)).is_open && ground.price(face_of(edge)) != 0)
            own.tag = edge, own.face = face_of(edge);
    });
    return own.tag != no_node;
}

/// A cone whose face has changed is dropped, and its root looks round again. What was already seen through the faces
/// that changed is kept, so the path has to be checked at the end. Returns false if an end has been covered.
inline bool repair_search(search_state& state, const unit_ground& ground, std::uint32_t seen, placed_ends& starts,
                          placed_ends& goals) {
    const auto is_changed = [&](node_id face) { return ground.faces.face(face).stamp > seen; };
    const auto refind = [&](node_id& face, site at) {
        if (is_changed(face)) face = ground.face_at({at, ground.faces.face(face).sheet});
        return face != no_node;
    };
    for (placed_ends* const list : {&starts, &goals}) {
        for (std::size_t i = 0; i < list->ends.size(); ++i) {
            if (!refind(list->ends[i].ground.face, list->ends[i].ground.at()) ||
                !refind(list->bodies[i].face, list->bodies[i].at))
                return false;
        }
    }
    if (state.rules.purpose == search_purpose::exploring && !refind(state.nearest.best.face, state.nearest.best.at))
        return false;
    state.goals = goals.bodies;
    cone_search search{state, ground};
    search.aim(starts.bodies);
    id_set& lost = state.around;
    lost.clear();
    for (node_id i = 0; i < state.turns.size(); ++i) {
        turn& own = state.turns[i];
        if (!own.is_lost && (is_changed(own.face) || own.role == turn_role::link_entry ||
                             (own.role == turn_role::corner && is_changed(face_of(own.tag)))))
            own.is_lost = !relocate(own, ground, search);
        own.is_lost = own.is_lost || (own.parent != no_node && state.turns[own.parent].is_lost);
    }
    state.loop.open_set().keep_if([&](const open_entry<number>& entry) {
        if (sight::type_of(entry.id) != sight::of_cone) return !state.turns[sight::index_of(entry.id)].is_lost;
        const cone& own = state.cones[sight::index_of(entry.id)];
        if (state.turns[own.root].is_lost) return false;
        return !is_changed(face_of(own.edge)) || (lost.add(own.root), false);
    });
    for (const node_id root : lost) search.push(sight::of_turn, root, state.turns[root].g, 0);
    return true;
}

}  // namespace lodestar::detail::exact
