// Makes the turns that can follow the one being expanded, out of what its cones see.
#pragma once

#include <lodestar/navmesh/detail/searching/barriers.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

/// A disc's path is made of tangents to circles round the corners. Two corners that such a tangent joins can see each
/// other, so the same cones find them, and the tangent is checked against the walls only once it is the best to try.
///
/// Where prices differ, a border stops cones as a wall does, and paths cross it at a few gates on each edge.
class lookout : public no_goal<sights> {
public:
    lookout(search_state& state, const unit_ground& ground)
        : state_(state), ground_(ground), faces_(ground.faces), stops_(state, ground), radius_(state.rules.radius),
          angle_slack_(radius_ == 0 ? 0 : 2 * unit_length / radius_ + 8),
          touch_slack_(radius_ == 0 ? 0 : 3 * unit_length / root_of(radius_)) {}

    const barriers& stops() const { return stops_; }

    static number estimate(sight at) { return at.estimate; }

    LODESTAR_INLINE void push(sight::type kind, std::size_t index, number g, number rest) {
        const sight added{sight::id_for(kind, index), rest};
        state_.loop.reach({added.id, added, g}, added.id, added, *this);
    }

protected:
    turn place_turn(turn_role role, site at, node_id face, node_id tag) const {
        return {at, {}, 0, no_node, face, tag, no_node, 0, 0, faces_.face(face).sheet, role, 0, false, false, false};
    }

    LODESTAR_INLINE void add_turn(const turn& added, node_id vertex = no_node) {
        state_.turns.push_back(added);
        push(sight::of_turn, state_.turns.size() - 1, added.g,
             state_.guide.from(ground_.plan, added.disc().touched_by(added.arrival()), vertex));
    }

    LODESTAR_INLINE void look_from(node_id index) {
        root_index_ = index;
        root_ = state_.turns[index];
        price_ = stops_.price(root_.face);
        if (radius_ != 0) aside_ = root_.disc().touched_by(root_.arrival()) - root_.at;
    }

    /// Returns whether a turn that has left the open set is to be expanded.
    LODESTAR_INLINE bool settle(turn& here) {
        if (radius_ == 0) {
            number& best = state_.best.cost(here.record);
            here.is_settled = here.g == best;
            // Raised estimates often find a slightly better way later, which is not worth looking round again for.
            if (here.is_settled && state_.rules.excess != 0) best = -1;
            return here.is_settled;
        }
        const bool is_noted = here.record != no_node;
        if ((is_noted && state_.best.outdoes(here.record, here)) || !is_clear(state_.turns[here.parent], here))
            return false;
        if (is_noted) state_.best.settle(here, ground_, state_.walls);
        return here.is_settled = true;
    }

    /// Whether a face may hold a goal or a link. A search that has no goals looks into every face.
    LODESTAR_INLINE bool is_worth_a_look(node_id face) const {
        return state_.goal_list.is_like_goals(face) || faces_.face(face).first_link != no_node;
    }

    /// Looks into a face that the root is in.
    LODESTAR_INLINE void see_face(node_id face, offset left, offset right) {
        if (LODESTAR_USUALLY(!is_worth_a_look(face))) return;
        if (state_.rules.purpose != search_purpose::measuring) return see_contents(face, left, right);
        for (const walk_corner& each : faces_.face(face).corners) measure(each, left, right);
    }

    /// Looks into the face that a cone enters by an edge. Returns whether the cone is still of use.
    LODESTAR_INLINE bool see_across(node_id edge, offset left, offset right) {
        if (LODESTAR_USUALLY(!is_worth_a_look(face_of(edge)))) return true;
        if (state_.rules.purpose == search_purpose::measuring) return measure_across(edge, left, right);
        return see_contents(face_of(edge), left, right), true;
    }

    /// `edge` leaves the vertex, in the face that it is seen across.
    LODESTAR_INLINE void see_vertex(node_id edge, offset way) {
        if (!stops_.may_be_corner(edge)) return;
        if (LODESTAR_RARELY(radius_ != 0)) return see_fan(edge, way);
        if (LODESTAR_RARELY(stops_.is_at_border(edge))) return see_border_vertex(edge, way);
        if (const node_id onward = stops_.turning_face(edge, way, 1); onward != no_node) return see_corner(onward, 1);
        if (const node_id onward = stops_.turning_face(edge, way, -1); onward != no_node) see_corner(onward, -1);
    }

    /// `edge` leaves the corner, in the face that a path enters by turning there.
    LODESTAR_NOINLINE void see_corner(node_id edge, std::int8_t side) {
        turn corner = place_turn(turn_role::corner, faces_[edge].at, face_of(edge), edge);
        corner.side = side;
        head_for(corner);
        offer_corner(corner);
    }

    LODESTAR_NOINLINE void see_border(node_id edge, offset left, offset right) {
        if (ground_.is_wall(edge) || !stops_.is_border(edge)) return;
        const site a = faces_[edge].at;
        const offset way = faces_[next(edge)].at - a;
        const number span = priced(length(way), ground_.cheapest());
        const node_id skipped = span < state_.short_edge ? 1 : 0;
        for (node_id sample = skipped; sample < 3 - skipped; ++sample) {
            const number eighths = 1 + 3 * sample;
            see_gate(edge, a + offset{way.x * eighths / 8, way.y * eighths / 8}, best_turns::key_of_gate(edge, sample),
                     left, right);
        }
        if (skipped == 0) see_fitted_gates(edge, span, left, right);
    }

    void take_link() {
        const place landing = ground_.plan.links().end_of(root_.tag);
        const node_id face = ground_.face_at(landing);
        if (face == no_node) return;
        const number before = priced(length(ground_.plan.links().start_of(root_.tag).at - root_.at), price_);
        state_.walls.each_body(ground_, face, landing.at, radius_, [&](body_spot body) {
            turn exit = place_turn(turn_role::link_exit, body.at, body.face, root_.tag);
            exit.g = root_.g + before + ground_.link_cost(root_.tag / 2) +
                     priced(length(body.at - landing.at), stops_.price(face));
            exit.parent = root_index_;
            exit.room = static_cast<std::int32_t>(body.room);
            exit.is_settled = true;
            add_turn(exit);
        });
    }

    search_state& state_;
    const unit_ground& ground_;
    const walk_faces& faces_;
    barriers stops_;
    number radius_;
    turn root_{};
    offset aside_{};  // from the root to where a disc's centre arrives
    node_id root_index_ = 0;
    ticks price_ = ticks_per_step;

private:
    bool is_clear(const turn& from, const turn& to) {
        const site first = from.disc().touched_by(to.arrival());
        const number distance = unscaled(dot(to.arrival(), to.at - first));
        const unit_ground::walk_end last = walk_to_arrival(to);
        return last.wall == no_node &&
               state_.walls.is_clear(ground_, last.face, {first, to.arrival(), larger<number>(distance, 0)}, radius_);
    }

    /// Goes from a turn's site to where the disc's centre arrives, which is mostly in a face of the corner itself.
    unit_ground::walk_end walk_to_arrival(const turn& to) const {
        const site touched = to.disc().touched_by(to.arrival());
        const node_id beside =
            to.radius == 0 ? to.face : face_of(stops_.face_before(to.tag, to.normal(to.arrival()), to.side));
        return faces_.face(beside).has(touched) ? unit_ground::walk_end{beside} : ground_.walk(to.face, to.at, touched);
    }

    bool is_in_cone(site at, offset left, offset right) const {
        return cross(left, at - root_.at) <= 0 && cross(at - root_.at, right) <= 0;
    }

    LODESTAR_NOINLINE void see_contents(node_id face, offset left, offset right) {
        if (state_.goal_list.may_hold_goal(face) || faces_.face(face).first_link != no_node)
            see_ends(face, left, right);
        if (state_.rules.purpose == search_purpose::exploring) explore(face);
    }

    void see_ends(node_id face, offset left, offset right) {
        state_.goal_list.each_goal_in(face, [&](node_id goal) {
            turn arrival = place_turn(turn_role::goal, state_.goals[goal].at, face, goal);
            if (!is_in_cone(arrival.at, left, right) || !head_for(arrival)) return;
            state_.turns.push_back(arrival);
            push(radius_ == 0 ? sight::of_goal : sight::of_turn, state_.turns.size() - 1, arrival.g, 0);
        });
        ground_.plan.links().each_in(faces_.face(face), [&](node_id entrance) {
            const site at = ground_.plan.links().start_of(entrance).at;
            if (!is_in_cone(at, left, right) || ground_.link_cost(entrance / 2) < 0) return;
            state_.walls.each_body(ground_, face, at, radius_, [&](body_spot body) {
                turn entry = place_turn(turn_role::link_entry, body.at, body.face, entrance);
                entry.room = static_cast<std::int32_t>(body.room);
                if (head_for(entry)) offer(entry, best_turns::key_of_entrance(entrance));
            });
        });
    }

    /// Returns whether no shorter way to the vertex is known.
    // NOLINTNEXTLINE(readability-make-member-function-const): it writes the distance, through a reference
    LODESTAR_INLINE bool measure(const walk_corner& seen, offset left, offset right) {
        const offset way = seen.at - root_.at;
        const number if_hidden = -number{larger(cross(left, way), cross(way, right)) > 0} & unreached<number>;
        number& known = state_.distances[plain_id(seen.vertex)];
        const number distance = root_.g + length(way);
        known = smaller(known, larger(distance, if_hidden));
        return distance <= known;
    }

    /// A cone is of no use if the whole edge is nearer by way of one of its ends.
    LODESTAR_NOINLINE bool measure_across(node_id edge, offset left, offset right) {
        if (measure(faces_[previous(edge)], left, right)) return true;
        const number width = length(faces_[edge].at - faces_[next(edge)].at) + clearance_tolerance;
        const auto is_ahead = [&](const walk_corner& from, const walk_corner& to) {
            const number known = state_.distances[plain_id(from.vertex)];
            return known >= 0 && known < root_.g + length(to.at - root_.at) - width;
        };
        return !is_ahead(faces_[edge], faces_[next(edge)]) && !is_ahead(faces_[next(edge)], faces_[edge]);
    }

    void explore(node_id face) {
        state_.nearest.each_candidate(ground_.plan, face, [&](site at) {
            state_.walls.each_body(ground_, face, at, radius_, [&](body_spot body) {
                turn stop = place_turn(turn_role::goal, body.at, body.face, 0);
                if (radius_ == 0 || (head_for(stop) && is_clear(root_, stop))) state_.nearest.offer(ground_.plan, body);
            });
        });
    }

    /// Fills in the way from the root to a turn. Returns false if there is no tangent, or the root cannot turn to it.
    LODESTAR_INLINE bool head_for(turn& to) {
        to.parent = root_index_;
        if (radius_ != 0) return head_round(to);
        to.heading = packed(to.at - root_.at);
        to.g = root_.g + priced(length(to.at - root_.at), price_);
        return true;
    }

    bool head_round(turn& to) const {
        const std::optional<tangent> way = tangent_between(root_.disc(), to.disc());
        if (!way) return false;
        to.heading = packed(way->heading);
        const number bend = root_.side * cross(root_.arrival(), way->heading);
        if (bend < -angle_slack_ * unit_length ||
            ((bend > 0 || dot(root_.arrival(), way->heading) < 0) && !state_.best.can_turn(root_, way->heading)))
            return false;
        const number arc = root_.radius == 0 ? 0 : arc_length(root_.arrival(), way->heading, radius_);
        to.g = root_.g + priced(way->length + arc, price_);
        return true;
    }

    LODESTAR_INLINE void offer(turn& reached, node_id key, node_id vertex = no_node) {
        reached.record = state_.best.record_of(key);
        if (state_.best.outdoes(reached.record, reached)) return;
        if (radius_ == 0) state_.best.cost(reached.record) = reached.g;
        add_turn(reached, vertex);
    }

    static constexpr number most_stretches = 32;

    /// Offers the gates that suit this root and goal, since the fixed ones may be far out of the way. Cheap ground is
    /// best joined near the root, and left near the goal. A long edge may also be crossed straight towards the goal.
    void see_fitted_gates(node_id edge, number span, offset left, offset right) {
        const site a = faces_[edge].at;
        const site b = faces_[next(edge)].at;
        const bool is_long = span > 4 * state_.short_edge;
        const number stretch_span = larger(state_.short_edge, span / most_stretches) + 1;
        const auto see_foot = [&](site of, bool is_of_goal) {
            site foot = nearest_on(a, b, of);
            // Past the end of a long edge, a gate just inside that end serves.
            if (is_long && (foot == a || foot == b)) foot = between(foot, foot == a ? b : a, 1, 2 * most_stretches);
            if (foot == a || foot == b) return;
            const number stretch = priced(length(foot - a), ground_.cheapest()) / stretch_span;
            const node_id key =
                is_of_goal ? best_turns::key_of_gate(edge, 3) : best_turns::key_of_stretch(edge, stretch);
            see_gate(edge, foot, key, left, right);
        };
        const bool joins = stops_.price(face_of(plain_id(faces_[edge].across))) < price_;
        if (joins && (is_long || root_.role != turn_role::gate)) see_foot(root_.at, false);
        if (state_.goals.empty()) return;
        const site goal = state_.goals[0].at;
        if (!joins) see_foot(goal, true);
        if (!is_long) return;
        const number width = length(b - a);
        const number before = cross(b - a, root_.at - a) / width;
        const number beyond = cross(goal - a, b - a) / width;
        if (before > 0 && beyond > 0) see_foot(between(root_.at, goal, before, before + beyond), false);
    }

    LODESTAR_INLINE void see_gate(node_id edge, site at, node_id key, offset left, offset right) {
        if (!is_in_cone(at, left, right) ||
            state_.best.cost(state_.best.record_of(key)) <= root_.g + priced(length(at - root_.at), price_))
            return;
        const node_id beyond = face_of(plain_id(faces_[edge].across));
        turn gate = place_turn(turn_role::gate, faces_.settled_in(beyond, at), beyond, edge);
        // With no cone the way is along the border, where rounding may let it clip a wall.
        const bool is_seen = left == offset{} ? ground_.walk(root_.face, root_.at, gate.at).wall == no_node
                                              : is_in_cone(gate.at, left, right);
        if (is_seen && head_for(gate)) offer(gate, key);
    }

    LODESTAR_INLINE void offer_corner(turn& corner) {
        const node_id vertex = plain_id(faces_[corner.tag].vertex);
        offer(corner, best_turns::key_of_vertex(vertex), vertex);
    }

    LODESTAR_NOINLINE void see_fan(node_id edge, offset way) {
        if (!stops_.is_at_border(edge)) {
            const fan& walls = faces_.reflex_fan(faces_[edge].vertex);
            return see_circle(edge, way, walls, 1), see_circle(edge, way, walls, -1);
        }
        if (const std::optional<fan> bounds = stops_.reflex_open_fan(edge))
            see_circle(edge, way, *bounds, 1), see_circle(edge, way, *bounds, -1);
    }

    /// Most such vertices cannot be turned round, which is quicker to learn than the bounds of their fans.
    LODESTAR_NOINLINE void see_border_vertex(node_id edge, offset way) {
        const node_id left = stops_.turning_face(edge, way, 1);
        const node_id right = stops_.turning_face(edge, way, -1);
        if ((left == no_node && right == no_node) || !stops_.reflex_open_fan(edge)) return;
        if (left != no_node) see_corner(left, 1);
        if (right != no_node) see_corner(right, -1);
    }

    LODESTAR_INLINE static bool is_surely_outside(offset way, number shift, number straight, offset bound, int side) {
        return product(shift, magnitude(dot(way, bound))) < product(straight, -side * cross(way, bound));
    }

    LODESTAR_INLINE void see_circle(node_id edge, offset way, const fan& bounds, std::int8_t side) {
        // Only the unit's centre pays for ground, so it may pass right by a corner that has no wall.
        const bool has_wall =
            !stops_.is_at_border(edge) || faces_.fan_of(edge, [&](node_id each) { return ground_.is_wall(each); });
        const number radius = has_wall ? side * radius_ : 0;
        // The tangent is turned from `way` by an angle whose tangent is at most `shift / straight`.
        const number shift = magnitude(radius - root_.radius);
        const number straight = larger<number>(larger(magnitude(way.x), magnitude(way.y)) - shift, 0);
        const offset behind = (side > 0 ? bounds.first : bounds.last) - faces_[edge].at;
        if (is_surely_outside(way, shift, straight, behind, side)) return;
        for (; is_surely_outside(way, shift, straight, stops_.bound_of(edge, side), side);
             edge = stops_.turned(edge, side)) {
            if (stops_.is_closed(barriers::edge_towards(edge, side))) return;
        }
        turn corner = place_turn(turn_role::corner, faces_[edge].at, face_of(edge), edge);
        corner.side = side;
        corner.radius = static_cast<std::int32_t>(radius);
        if (!head_for(corner)) return;
        if (side * cross(corner.arrival(), behind) < -touch_slack_ * (magnitude(behind.x) + magnitude(behind.y)))
            return;
        corner.tag = stops_.turning_face(edge, corner.arrival(), side);
        if (corner.tag != no_node) offer_corner(corner);
    }

    number angle_slack_;  // Rounding may turn a unit vector by this much.
    number touch_slack_;  // A tangent from an end that is a few units too near a wall may be turned by this much.
};

}  // namespace lodestar::detail::exact
