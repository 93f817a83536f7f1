// Moves a point or a disc in a straight line until it meets a wall, and on along the wall.
#pragma once

#include <lodestar/navmesh/detail/searching/clearance.hpp>

namespace lodestar::detail::exact {

struct cast_end {
    site at;
    node_id face;
    bool is_blocked = false;
    offset normal{};  ///< It is the unit vector from the wall towards the unit.
};

/// A disc that starts too near to a wall is stopped by that wall only if it would come nearer still.
inline cast_end cast(const unit_ground& ground, clearance& walls, node_id face, site from, site to, number radius) {
    const unit_ground::walk_end line = ground.walk(face, from, to);
    node_id wall = line.wall;
    capsule move = capsule::between(from, to);
    const number whole = move.length = length(line.at - from);
    if (radius > 0) {
        walls.each_wall(ground, face, capsule{move}, radius - clearance_tolerance, [&](node_id edge) {
            const site a = ground.faces[edge].at;
            const site b = ground.faces[next(edge)].at;
            const number room = smaller(radius, length(nearest_on(a, b, from) - from));
            const auto touches = [&](number distance, number reach) {
                return reach > 0 && capsule{from, move.heading, distance}.touches(move.local(a), move.local(b), reach);
            };
            if (!touches(move.length, room - clearance_tolerance)) return true;
            number clear = 0;
            while (move.length - clear > 1) {
                const number middle = (clear + move.length) / 2;
                (touches(middle, room) ? move.length : clear) = middle;
            }
            move.length = clear;
            return wall = edge, true;
        });
    }
    if (wall == no_node) return {to, line.face};
    const unit_ground::walk_end stop =
        move.length == whole ? line : ground.walk(face, from, from + along(move.heading, move.length));
    const site a = ground.faces[wall].at;
    const site b = ground.faces[next(wall)].at;
    const site nearest = nearest_on(a, b, stop.at);
    const bool is_at_end = radius > 0 && (nearest == a || nearest == b) && nearest != stop.at;
    return {stop.at, stop.face, true, unit_of(is_at_end ? stop.at - nearest : left_of(b - a))};
}

/// Each step goes as far towards `to` as the wall last met allows, and the move ends where none gets any nearer.
inline cast_end slide(const unit_ground& ground, clearance& walls, node_id face, site from, site to, number radius) {
    cast_end end = cast(ground, walls, face, from, to, radius);
    const cast_end first = end;
    for (int step = 0; step < 32 && end.is_blocked; ++step) {
        const offset wall = left_of(end.normal);
        // Aiming a little off the wall keeps rounding from stopping the move at once.
        const site aim = end.at + (along(wall, unscaled(dot(wall, to - end.at))) + along(end.normal, 2));
        cast_end slid = cast(ground, walls, end.face, end.at, aim, radius);
        if (length(to - slid.at) + 4 >= length(to - end.at)) break;
        end = slid.is_blocked ? slid : cast(ground, walls, slid.face, slid.at, to, radius);
    }
    return {end.at, end.face, first.is_blocked, first.normal};
}

}  // namespace lodestar::detail::exact
