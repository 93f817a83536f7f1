// Finds the walls that a disc would touch, and the way out for one that stands too near to them.
#pragma once

#include <lodestar/navmesh/detail/searching/tangents.hpp>
#include <lodestar/navmesh/detail/searching/unit_ground.hpp>

#include <cstddef>
#include <optional>

namespace lodestar::detail::exact {

/// A capsule is the ground that a disc sweeps in a straight move. Sites are measured along the move and to its left.
struct capsule {
    site from;
    offset heading;
    number length;

    static capsule between(site a, site b) { return {a, unit_of(b - a), exact::length(b - a)}; }

    LODESTAR_INLINE offset local(site at) const {
        return {unscaled(dot(heading, at - from)), unscaled(cross(heading, at - from))};
    }

    /// This quick test may also be true of a segment that passes just outside the round ends.
    LODESTAR_INLINE bool may_touch(offset a, offset b, number radius) const {
        return (int{smaller(a.y, b.y) < radius} & int{larger(a.y, b.y) > -radius} & int{larger(a.x, b.x) > -radius} &
                int{smaller(a.x, b.x) < length + radius}) != 0;
    }

    bool touches(offset a, offset b, number radius) const {
        const auto is_beside = [&](offset at) { return magnitude(at.y) < radius && at.x >= 0 && at.x <= length; };
        const offset end{length, 0};
        return is_beside(a) || is_beside(b) || passes_within(a, b, radius) || passes_within(a - end, b - end, radius) ||
               (are_opposite(a.y, b.y) && are_opposite(cross(a, b), cross(a - end, b - end)));
    }
};

/// A body is where a unit's centre can stand for an end: the end itself, or a site that it can get to at once.
struct body_spot {
    site at;
    node_id face;
    number room;  ///< The way between the end and `at` keeps this far from walls.
};

class clearance {
public:
    /// Calls `visit(edge)` for each wall within `radius` of a move, while that returns true. It spreads from a face
    /// that holds part of the move, so it sees nothing on other floors. Returns false if it was stopped.
    template <class Visit>
    bool each_wall(const unit_ground& ground, node_id face, const capsule& move, number radius, Visit visit) {
        seen_.clear();
        seen_.add(face);
        for (node_id i = 0; i < seen_.size(); ++i) {
            const node_id index = seen_[i];
            const auto& corners = ground.faces.face(index).corners;
            const std::array<offset, 4> at{move.local(corners[0].at), move.local(corners[1].at),
                                           move.local(corners[2].at), move.local(corners[0].at)};
            for (node_id k = 0; k < 3; ++k) {
                if (!move.may_touch(at[k], at[k + 1], radius)) continue;
                if (!ground.is_wall(edge_of(index, k))) {
                    seen_.add(face_of(plain_id(corners[k].across)));
                } else if (move.touches(at[k], at[k + 1], radius) && !visit(edge_of(index, k))) {
                    return false;
                }
            }
        }
        return true;
    }

    bool is_clear(const unit_ground& ground, node_id face, const capsule& move, number radius) {
        return radius <= clearance_tolerance ||
               each_wall(ground, face, move, radius - clearance_tolerance, [](node_id /*edge*/) { return false; });
    }

    /// Calls `visit(edge, nearest site)` for each wall within `reach` of a site.
    template <class Visit>
    void each_wall_round(const unit_ground& ground, node_id face, site at, number reach, Visit visit) {
        each_wall(ground, face, {at, {unit_length, 0}, 0}, smaller<number>(reach, 3 * number{outer_extent}),
                  [&](node_id edge) {
                      return visit(edge, nearest_on(ground.faces[edge].at, ground.faces[next(edge)].at, at)), true;
                  });
    }

    /// Returns the distance from a site to the nearest wall, or `most` if that is less.
    number room_at(const unit_ground& ground, node_id face, site at, number most) {
        each_wall_round(ground, face, at, most,
                        [&](node_id /*edge*/, site nearest) { most = smaller(most, length(nearest - at)); });
        return most;
    }

    /// Calls `visit(body_spot)` for the way out from an end, or for each way out of a gap that the disc does not fit.
    template <class Visit>
    void each_body(const unit_ground& ground, node_id face, site end, number radius, Visit visit) {
        const number room = radius == 0 ? 0 : room_at(ground, face, end, radius);
        if (room >= radius - 1) return visit(body_spot{end, face, radius});
        const auto takes = [&](std::optional<site> to) {
            if (!to) return false;
            const unit_ground::walk_end way = ground.walk(face, end, *to);
            const bool is_good = way.wall == no_node && room_at(ground, way.face, *to, radius) >= radius - 2 &&
                                 is_clear(ground, face, capsule::between(end, *to), room);
            if (is_good) visit(body_spot{*to, way.face, room});
            return is_good;
        };
        const std::optional<site> pushed = pushed_out(ground, face, end, radius);
        if (limits_.empty()) return void(takes(pushed));
        offset nearest = limits_[0].normal;
        for (const limit& each : limits_) nearest = each.gain >= radius - room - 2 ? each.normal : nearest;
        // The limits take each wall to have no end, so they may rule out the plain step back from the nearest.
        if (takes(end + along(nearest, radius - room)) || takes(pushed)) return;
        for (const offset sideways : {left_of(nearest), -left_of(nearest)}) {
            for (number distance = radius / 4; distance <= 4 * radius; distance *= 2) {
                const unit_ground::walk_end way = ground.walk(face, end, end + along(sideways, distance));
                if (takes(pushed_out(ground, way.face, way.at, radius))) break;
            }
        }
    }

    /// Returns the faces that the last call spread over.
    const id_set& faces_seen() const { return seen_; }

    std::size_t memory_bytes() const { return seen_.memory_bytes() + bytes_of(limits_); }

private:
    /// A move must go at least `gain` along `normal` to get clear of one wall.
    struct limit {
        offset normal;
        number gain;
    };

    /// The distance from a wall is convex, so a move that keeps every limit gets clear, and comes no nearer on the way.
    std::optional<site> pushed_out(const unit_ground& ground, node_id face, site at, number radius) {
        for (number reach = radius;;) {
            limits_.clear();
            each_wall_round(ground, face, at, radius + reach, [&](node_id edge, site nearest) {
                const site a = ground.faces[edge].at;
                const site b = ground.faces[next(edge)].at;
                const bool is_at_end = (nearest == a || nearest == b) && nearest != at;
                const offset normal =
                    is_at_end ? unit_of(at - nearest) : unit_of(left_of(b - a) * (orient(a, b, at) < 0 ? -1 : 1));
                limits_.push_back({normal, radius - unscaled(dot(normal, at - (is_at_end ? nearest : a)))});
            });
            const std::optional<offset> move = shortest_move(smaller<number>(8 * radius, outer_extent));
            if (!move) return {};
            if (length(*move) <= reach) return at + *move;
            reach = 2 * length(*move);
        }
    }

    /// Adds the limits one at a time. One that the move so far breaks is then met exactly (Seidel, 1991).
    std::optional<offset> shortest_move(number longest) const {
        offset move{};
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            const auto [normal, gain] = limits_[i];
            if (unscaled(dot(normal, move)) >= gain - 1) continue;
            number least = -longest;
            number most = longest;
            for (std::size_t j = 0; j < i; ++j) {
                const number slope = unscaled(cross(normal, limits_[j].normal));
                const number lacking = limits_[j].gain - 1 - unscaled(gain * unscaled(dot(normal, limits_[j].normal)));
                if (slope == 0 && lacking > 1) return {};
                if (slope > 0) least = larger(least, lacking * unit_length / slope);
                if (slope < 0) most = smaller(most, lacking * unit_length / slope);
            }
            if (least > most) return {};
            move = along(normal, gain) + along(left_of(normal), larger(least, smaller<number>(0, most)));
        }
        return move;
    }

    id_set seen_;
    buffer<limit> limits_;
};

}  // namespace lodestar::detail::exact
