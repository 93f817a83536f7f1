// Which edges one search does not look across: walls, borders between prices, and the mouths of dead ends.
#pragma once

#include <lodestar/navmesh/detail/searching/search_state.hpp>

#include <optional>

namespace lodestar::detail::exact {

class barriers {
public:
    barriers(const search_state& state, const unit_ground& ground)
        : ground_(ground), faces_(ground.faces), goals_(state.goal_list), radius_(state.rules.radius),
          is_uneven_(ground.is_uneven() && !state.rules.ignores_prices),
          border_mask_(is_uneven_ || ground.forbids() ? border_bit : 0) {
        const bool skips_dead_ends =
            state.rules.purpose == search_purpose::finding && (radius_ == 0 || ground.plan.links().empty());
        stop_mask_ = wall_bit | border_mask_ | (skips_dead_ends ? dead_end_bit : 0);
    }

    ticks price(node_id face) const { return is_uneven_ ? ground_.price(face) : ground_.cheapest(); }

    /// Whether a corner is at a border that matters to this search.
    bool is_at_border(node_id edge) const { return (faces_[edge].vertex & border_mask_) != 0; }
    bool may_be_corner(node_id edge) const { return (faces_[edge].vertex & (reflex_bit | border_mask_)) != 0; }

    /// Whether the price changes across an edge that is not a wall of the mesh itself.
    LODESTAR_INLINE bool is_border(node_id edge) const {
        const node_id across = faces_[edge].across;
        if ((across & border_mask_) == 0) return false;
        if (!is_uneven_ || (across & wall_bit) != 0) return ground_.is_wall(edge);
        return ground_.price(face_of(plain_id(across))) != ground_.price(face_of(edge));
    }

    LODESTAR_INLINE bool is_closed(node_id edge) const {
        const node_id stops = faces_[edge].across & stop_mask_;
        if (stops == 0) return false;
        if ((stops & wall_bit) != 0) return true;
        return ((stops & dead_end_bit) != 0 && is_skipped(edge)) || is_border(edge);
    }

    /// Whether a point searches, and no border matters. `is_open_to_point` then says all that `is_closed` would.
    bool is_plain() const { return radius_ == 0 && border_mask_ == 0; }

    /// It has no branch, since the answer cannot be predicted.
    LODESTAR_INLINE unsigned is_open_to_point(node_id across) const {
        const node_id forgiven = node_id{goals_.leads_to_end(face_of(plain_id(across)))} * dead_end_bit;
        return (across & stop_mask_ & ~forgiven) == 0;
    }

    /// Returns the open faces round the vertex that an edge leaves, if they have ends and span over half a turn.
    std::optional<fan> reflex_open_fan(node_id edge) const {
        const std::optional<fan> bounds = faces_.fan_of(edge, [&](node_id each) { return is_closed(each); });
        return bounds && faces_.is_reflex(*bounds) ? bounds : std::nullopt;
    }

    /// Steps from an edge that leaves a vertex to the next one round it, anticlockwise for a side of 1.
    LODESTAR_INLINE static node_id edge_towards(node_id edge, int side) { return side > 0 ? previous(edge) : edge; }
    LODESTAR_INLINE node_id turned(node_id edge, int side) const {
        const node_id across = plain_id(faces_[edge_towards(edge, side)].across);
        return side > 0 ? across : next(across);
    }

    /// Returns the way along the last edge of a corner's face, going round its vertex to one side.
    LODESTAR_INLINE offset bound_of(node_id edge, int side) const {
        return faces_[side > 0 ? previous(edge) : next(edge)].at - faces_[edge].at;
    }

    /// Goes round a vertex from the face that a path arrives in, to the first that it would enter by turning to a side.
    /// Returns that face's edge from the vertex, or `no_node` if the way round is closed, so that turning gains
    /// nothing.
    LODESTAR_INLINE node_id turning_face(node_id edge, offset heading, int side) const {
        while (side * cross(heading, bound_of(edge, side)) <= 0) {
            if (is_closed(edge_towards(edge, side))) return no_node;
            edge = turned(edge, side);
        }
        return edge;
    }

    /// Goes back round a vertex, against a turn to one side, to the face that holds a ray or the last that is open.
    LODESTAR_INLINE node_id face_before(node_id edge, offset ray, int side) const {
        while (side * cross(ray, bound_of(edge, -side)) > 0 && !is_closed(edge_towards(edge, -side)))
            edge = turned(edge, -side);
        return edge;
    }

private:
    /// A disc may be pushed into the mouth of a dead end by a corner less than its width in front. There is none if
    /// the empty circle round the face reaches that far.
    LODESTAR_INLINE bool is_skipped(node_id edge) const {
        if (goals_.leads_to_end(face_of(plain_id(faces_[edge].across)))) return false;
        if (radius_ == 0) return true;
        const offset a = faces_[edge].at - faces_[previous(edge)].at;
        const offset b = faces_[next(edge)].at - faces_[previous(edge)].at;
        return product(2 * radius_, cross(a, b)) <
               product(dot(a, b), larger(magnitude(b.x - a.x), magnitude(b.y - a.y)));
    }

    const unit_ground& ground_;
    const walk_faces& faces_;
    const goal_faces& goals_;
    number radius_;
    bool is_uneven_;
    node_id border_mask_;  // It is `border_bit` if any border matters.
    node_id stop_mask_ = 0;
};

}  // namespace lodestar::detail::exact
