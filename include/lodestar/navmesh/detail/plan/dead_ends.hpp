// Marks the faces that no path goes through unless it begins or ends among them. Along a jagged wall that is most.
#pragma once

#include <lodestar/navmesh/detail/plan/walk_faces.hpp>

#include <cstdint>

namespace lodestar::detail::exact {

/// A face is a dead end if all its neighbors but one are, and it has no link, nor a border beyond which the ground may
/// be cheaper. Each has an `exit`, so they form trees that hang from the rest of the mesh. `region` lists the faces
/// that changed with their neighbors, and is used up.
inline void refresh_dead_ends(walk_faces& faces, id_set& region, buffer<node_id>& waiting) {
    // A change may give a way through to every face between it and the root of its tree.
    for (node_id i = 0; i < region.size(); ++i) {
        const walk_face& own = faces.face(region[i]);
        if (own.exit == walk_face::no_exit) continue;
        if (const node_id across = own.corners[own.exit].across; (across & wall_bit) == 0)
            region.add(face_of(plain_id(across)));
        faces.edit_face(region[i]).exit = walk_face::no_exit;
    }
    waiting.clear();
    for (const node_id index : region) {
        if (!faces.face(index).is_open) continue;
        waiting.push_back(index);
        for (node_id edge = edge_of(index, 0); (edge & 3) < 3; ++edge) {
            const node_id across = faces[edge].across & ~dead_end_bit;
            const bool is_dead_end =
                (across & wall_bit) == 0 && faces.face(face_of(plain_id(across))).exit == (across & 3);
            if (const node_id marked = across | (is_dead_end ? dead_end_bit : 0); marked != faces[edge].across)
                faces.edit(edge).across = marked;
        }
    }
    // Taking them in turn roots a mesh that is all one tree near its middle.
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const node_id index = waiting[i];
        const walk_face& own = faces.face(index);
        int ways = 0;
        bool has_border = false;
        std::uint8_t exit = 0;
        for (std::uint8_t k = 0; k < 3; ++k) {
            if ((own.corners[k].across & (wall_bit | dead_end_bit)) == 0) ++ways, exit = k;
            has_border |= (own.corners[k].across & border_bit) != 0;
        }
        if (ways != 1 || has_border || own.exit != walk_face::no_exit || own.first_link != no_node) continue;
        const node_id entrance = plain_id(own.corners[exit].across);
        faces.edit_face(index).exit = exit;
        faces.edit(entrance).across |= dead_end_bit;
        waiting.push_back(face_of(entrance));
    }
}

}  // namespace lodestar::detail::exact
