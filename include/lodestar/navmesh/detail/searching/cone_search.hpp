// A* over the corners of a mesh, which finds each corner's successors lazily by spreading cones of sight from face to
// face (Cui, Harabor and Grastien's Polyanya, 2017).
#pragma once

#include <lodestar/navmesh/detail/searching/best_turns.hpp>
#include <lodestar/navmesh/detail/searching/goal_faces.hpp>
#include <lodestar/navmesh/detail/searching/mesh_guide.hpp>
#include <lodestar/navmesh/detail/searching/nearest_reach.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

struct search_rules {
    number radius = 0;
    number excess = 0;  ///< As for `mesh_guide`.
    number cost_limit = unreached<number>;
    bool ignores_prices = false;  ///< All ground that the unit may enter then costs the same.
    bool explores = false;        ///< It then has no goals, and keeps its `nearest_reach`.
};

/// What a search keeps from slice to slice.
struct search_state {
    search_loop<sights, plain_heap> loop;
    search_rules rules;
    buffer<body_spot> goals;
    buffer<turn> turns;
    buffer<cone> cones;
    best_turns best;
    goal_faces goal_list;
    mesh_guide guide;
    nearest_reach nearest;
    clearance walls;
    id_set around;

    std::size_t memory_bytes() const {
        return loop.memory_bytes() + bytes_of(goals) + bytes_of(turns) + bytes_of(cones) + best.memory_bytes() +
               goal_list.memory_bytes() + walls.memory_bytes() + around.memory_bytes();
    }
};

/// A disc's path is made of tangents to circles round the corners. Two corners that such a tangent joins can see each
/// other, so the same cones find them, and the tangent is checked against the walls only once it is the best to try.
///
/// Where prices differ, a border stops cones as a wall does, and paths cross it at a few gates along each edge.
class cone_search : public no_goal<sights> {
public:
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    cone_search(search_state& state, const unit_ground& ground)
        : state_(state), ground_(ground), faces_(ground.faces), radius_(state.rules.radius),
          is_uneven_(ground.is_uneven() && !state.rules.ignores_prices),
          border_mask_(is_uneven_ || ground.forbids() ? border_bit : 0),
          stop_mask_(wall_bit | border_mask_ | (is_uneven_ || state.rules.explores ? 0 : dead_end_bit)),
          angle_slack_(radius_ == 0 ? 0 : 2 * unit_length / radius_ + 8),
          touch_slack_(radius_ == 0 ? 0 : 3 * unit_length / root_of(radius_)) {}

    void begin(const buffer<body_spot>& starts) {
        state_.loop.begin({}, {.f = state_.rules.cost_limit});
        state_.turns.clear(), state_.cones.clear(), state_.best.clear();
        aim();
        for (node_id i = 0; i < starts.size(); ++i) {
            turn first = place_turn(turn_role::start, starts[i].at, starts[i].face, i);
            first.is_settled = true;
            if (state_.rules.explores) state_.nearest.offer(ground_.plan, starts[i]);
            add_turn(first, first.at);
        }
    }

    void aim() {
        state_.goal_list.list(ground_, state_.goals, state_.around);
        state_.guide.aim(ground_, state_.goals, state_.rules.excess);
    }

    status run(std::size_t budget) { return state_.loop.run({}, *this, *this, budget); }

    /// @name What the search loop calls
    ///@{
    static number estimate(sight at) { return at.estimate; }
    static bool is_goal(sight at) { return sight::type_of(at.id) == sight::of_goal; }
    void on_expand(sight /*at*/, const open_entry<number>& entry) { f_ = entry.f; }

    template <class Search, class Visit>
    void successors(const Search& search, Visit /*visit*/) const {
        search.goal.expand(search.id);
    }
    ///@}

    void push(sight::type kind, std::size_t index, number g, number rest) {
        const sight added{sight::id_for(kind, index), rest};
        state_.loop.reach({added.id, added, g}, added.id, added, *this);
    }

    /// Returns the fan that a path may bend round at the vertex which an edge leaves, if there is one.
    LODESTAR_INLINE std::optional<fan> corner_at(node_id edge) const {
        const walk_corner& corner = faces_[edge];
        if (LODESTAR_USUALLY((corner.vertex & border_mask_) == 0))
            return (corner.vertex & reflex_bit) != 0 ? std::optional{faces_.reflex_fan(corner.vertex)} : std::nullopt;
        return corner_at_border(edge);
    }

private:
    /// So that one unit of work stays short, a cone goes back into the open set after this many faces.
    static constexpr int longest_run = 64;

    ticks price(node_id face) const { return is_uneven_ ? ground_.price(face) : ground_.cheapest(); }

    bool is_barrier(node_id edge) const {
        const node_id across = faces_[edge].across;
        return ground_.is_wall(edge) ||
               ((across & border_bit) != 0 && price(face_of(plain_id(across))) != price(face_of(edge)));
    }

    LODESTAR_NOINLINE std::optional<fan> corner_at_border(node_id edge) const {
        const std::optional<fan> found = faces_.fan_of(edge, [&](node_id each) { return is_barrier(each); });
        return found && found->is_reflex(faces_[edge].at) ? found : std::nullopt;
    }

    turn place_turn(turn_role role, site at, node_id face, node_id tag) const {
        return {at, {}, 0, no_node, face, tag, no_node, 0, 0, faces_.face(face).sheet, role, 0, false, false, false};
    }

    LODESTAR_INLINE void add_turn(const turn& added, site reached) {
        state_.turns.push_back(added);
        push(sight::of_turn, state_.turns.size() - 1, added.g, state_.guide.from(reached));
    }

    LODESTAR_INLINE void look_from(node_id index) {
        root_index_ = index;
        root_ = state_.turns[index];
        price_ = price(root_.face);
    }

    void expand(node_id id) {
        if (sight::type_of(id) == sight::of_cone) {
            const cone own = state_.cones[sight::index_of(id)];
            look_from(own.root);
            return spread(own.edge, unpacked(own.left), unpacked(own.right));
        }
        turn& here = state_.turns[sight::index_of(id)];
        if (!here.is_settled && !settle(here)) return;
        look_from(sight::index_of(id));
        if (root_.role == turn_role::corner) return look_round_corner();
        if (root_.role == turn_role::link_entry) return take_link();
        if (root_.role == turn_role::goal) return push(sight::of_goal, root_index_, root_.g, 0);
        look_all_round();
    }

    LODESTAR_INLINE bool settle(turn& here) {
        if (radius_ == 0) return here.is_settled = here.g == state_.best.cost(here.record);
        const bool is_noted = here.record != no_node;
        if ((is_noted && state_.best.outdoes(here.record, here)) || !is_clear(state_.turns[here.parent], here))
            return false;
        if (is_noted) state_.best.settle(here, ground_, state_.walls);
        return here.is_settled = true;
    }

    bool is_clear(const turn& from, const turn& to) {
        const site first = from.disc().touched_by(to.arrival());
        const number distance = unscaled(dot(to.arrival(), to.at - first));
        const unit_ground::walk_end last = ground_.walk(to.face, to.at, to.disc().touched_by(to.arrival()));
        return last.wall == no_node &&
               state_.walls.is_clear(ground_, last.face, {first, to.arrival(), larger<number>(distance, 0)}, radius_);
    }

    void look_all_round() {
        // A gate looks only into the face that it leads to.
        faces_.list_faces_at(root_.face, root_.at, state_.around, [&](node_id edge) {
            return root_.role == turn_role::gate ? is_barrier(edge) : ground_.is_wall(edge);
        });
        for (const node_id face : state_.around) {
            price_ = price(face);
            if (price_ != price(root_.face)) {
                // The root is on a border, and its cones on this side are priced by a root of their own.
                state_.turns.push_back(root_);
                state_.turns.back().face = face;
                look_from(static_cast<node_id>(state_.turns.size() - 1));
            }
            enter(face, {}, {});
            for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) {
                const offset right = faces_[edge].at - root_.at;
                const offset left = faces_[next(edge)].at - root_.at;
                if (right != offset{})
                    see_vertex(edge, right, cross(right, left) <= 0,
                               cross(faces_[previous(edge)].at - root_.at, right) <= 0);
                if (cross(right, left) > 0) leave_by(edge, left, right);
            }
        }
    }

    /// Looks into the shadow behind a corner, from its wall round to straight ahead. A disc's next corner may be on its
    /// other side, and so up to a right angle further round.
    void look_round_corner() {
        const std::optional<fan> bounds = corner_at(root_.tag);
        if (!bounds) return;
        const bool is_left = root_.side > 0;
        const offset ahead = root_.arrival();
        const offset last_ray = radius_ == 0 ? ahead : root_.normal(ahead);
        bool is_past_ahead = false;
        for (node_id edge = is_left ? bounds->last_edge : bounds->first_edge, first = edge;;) {
            const node_id inner = is_left ? previous(edge) : next(edge);
            const node_id outer = is_left ? next(edge) : previous(edge);
            const offset from = faces_[inner].at - root_.at;
            const offset to = faces_[outer].at - root_.at;
            is_past_ahead = is_past_ahead || root_.side * cross(ahead, to) <= 0;
            const bool is_last = is_past_ahead && root_.side * cross(last_ray, to) <= 0;
            const offset limit = is_last ? last_ray : to;
            enter(face_of(edge), is_left ? from : limit, is_left ? limit : from);
            if (edge == first) see_vertex(inner, from, is_left, !is_left);
            if (!is_last || cross(last_ray, to) == 0) see_vertex(outer, to, is_last && !is_left, is_last && is_left);
            leave_by(next(edge), is_left ? from : limit, is_left ? limit : from);
            if (is_last || edge == (is_left ? bounds->first_edge : bounds->last_edge)) return;
            edge = is_left ? next(plain_id(faces_[edge].across)) : plain_id(faces_[previous(edge)].across);
        }
    }

    /// Whether a cone may go on across an edge. At a border it offers the gates instead.
    LODESTAR_INLINE bool passes(node_id edge, offset left, offset right) {
        const node_id across = faces_[edge].across;
        if (LODESTAR_RARELY(radius_ != 0) && is_out_of_reach(edge)) return false;
        if ((across & stop_mask_) == 0) return true;
        if ((across & wall_bit) != 0) return false;
        if ((across & stop_mask_ & dead_end_bit) != 0 && !state_.goal_list.leads_to_goal(face_of(plain_id(across))))
            return false;
        return (across & border_mask_) == 0 || crosses_border(edge, left, right);
    }

    /// Whether an edge is wholly more than the disc's width to the outside of its way straight ahead.
    LODESTAR_INLINE bool is_out_of_reach(node_id edge) const {
        const offset outwards = root_.normal(root_.arrival());
        return smaller(dot(outwards, faces_[edge].at - root_.at), dot(outwards, faces_[next(edge)].at - root_.at)) >
               (2 * radius_ + clearance_tolerance) * unit_length;
    }

    LODESTAR_INLINE number bound_through(node_id edge) const {
        // A disc's path may be shorter than the line between the corners that it goes round.
        const number spare = radius_ == 0 ? 0 : priced(3 * radius_, ground_.cheapest());
        return state_.guide.through(root_.at, faces_[next(edge)].at, faces_[edge].at) - spare;
    }

    LODESTAR_INLINE void defer(node_id edge, offset left, offset right, number rest) {
        state_.cones.push_back({root_index_, plain_id(faces_[edge].across), packed(left), packed(right)});
        push(sight::of_cone, state_.cones.size() - 1, root_.g, larger(rest, f_ - root_.g));
    }

    void leave_by(node_id edge, offset left, offset right) {
        if (!passes(edge, left, right)) return;
        const number rest = bound_through(edge);
        root_.g + rest <= f_ ? spread(plain_id(faces_[edge].across), left, right) : defer(edge, left, right, rest);
    }

    /// Carries a cone from face to face. Where it divides, the more promising half goes on unless it is now too costly.
    void spread(node_id edge, offset left, offset right) {
        for (int run = 0;; ++run) {
            enter(face_of(edge), left, right);
            const node_id left_exit = previous(edge);
            const node_id right_exit = next(edge);
            const offset apex = faces_[left_exit].at - root_.at;
            const number past_left = cross(left, apex);
            const number past_right = cross(apex, right);
            node_id exit = past_left >= 0 ? right_exit : left_exit;
            if (past_left <= 0 && past_right <= 0) see_vertex(left_exit, apex, past_left == 0, past_right == 0);
            if (past_left >= 0 || past_right >= 0) {
                if (!passes(exit, left, right)) return;
            } else if (!passes(right_exit, apex, right)) {
                if (!passes(exit, left, right = apex)) return;
            } else if (!passes(left_exit, left, apex)) {
                exit = right_exit, left = apex;
            } else {
                const number left_rest = bound_through(left_exit);
                const number right_rest = bound_through(right_exit);
                if (left_rest <= right_rest) {
                    defer(right_exit, apex, right, right_rest), right = apex;
                } else {
                    defer(left_exit, left, apex, left_rest), left = apex, exit = right_exit;
                }
                if (const number rest = smaller(left_rest, right_rest); root_.g + rest > f_)
                    return defer(exit, left, right, rest);
            }
            if (run == longest_run) return defer(exit, left, right, bound_through(exit));
            edge = plain_id(faces_[exit].across);
        }
    }

    LODESTAR_INLINE void enter(node_id face, offset left, offset right) {
        if (LODESTAR_RARELY(state_.goal_list.may_hold_goal(face) || faces_.face(face).first_link != no_node ||
                            state_.rules.explores))
            see_contents(face, left, right);
    }

    bool is_in_cone(site at, offset left, offset right) const {
        return cross(left, at - root_.at) <= 0 && cross(at - root_.at, right) <= 0;
    }

    LODESTAR_NOINLINE void see_contents(node_id face, offset left, offset right) {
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
        if (!state_.rules.explores) return;
        state_.nearest.each_candidate(ground_.plan, face, [&](site at) {
            state_.walls.each_body(ground_, face, at, radius_, [&](body_spot body) {
                turn stop = place_turn(turn_role::goal, body.at, body.face, 0);
                if (radius_ == 0 || (head_for(stop) && is_clear(root_, stop))) state_.nearest.offer(ground_.plan, body);
            });
        });
    }

    LODESTAR_NOINLINE bool crosses_border(node_id edge, offset left, offset right) {
        if (!is_barrier(edge)) return true;
        const node_id beyond = face_of(plain_id(faces_[edge].across));
        for (node_id sample = 0; sample < 3 && !ground_.is_wall(edge); ++sample) {
            const site at =
                faces_.settled_in(beyond, between(faces_[edge].at, faces_[next(edge)].at, 1 + 3 * sample, 8));
            turn gate = place_turn(turn_role::gate, at, beyond, edge);
            if (is_in_cone(at, left, right) && head_for(gate)) offer(gate, best_turns::key_of_gate(edge, sample));
        }
        return false;
    }

    void take_link() {
        const place landing = ground_.plan.links().end_of(root_.tag);
        const node_id face = ground_.face_at(landing);
        if (face == no_node) return;
        const number before = priced(length(ground_.plan.links().start_of(root_.tag).at - root_.at), price_);
        state_.walls.each_body(ground_, face, landing.at, radius_, [&](body_spot body) {
            turn exit = place_turn(turn_role::link_exit, body.at, body.face, root_.tag);
            exit.g =
                root_.g + before + ground_.link_cost(root_.tag / 2) + priced(length(body.at - landing.at), price(face));
            exit.parent = root_index_;
            exit.room = static_cast<std::int32_t>(body.room);
            exit.is_settled = true;
            add_turn(exit, exit.at);
        });
    }

    /// Fills in the way from the root to a turn. Returns false if there is no tangent, or the root cannot turn to it.
    LODESTAR_INLINE bool head_for(turn& to) {
        to.parent = root_index_;
        if (radius_ == 0) {
            to.heading = packed(to.at - root_.at);
            to.g = root_.g + priced(length(to.at - root_.at), price_);
            return true;
        }
        const std::optional<tangent> way = tangent_between(root_.disc(), to.disc());
        if (!way) return false;
        to.heading = packed(way->heading);
        const number bend = root_.side * cross(root_.arrival(), way->heading);
        if (bend < -angle_slack_ * unit_length ||
            ((bend > 0 || dot(root_.arrival(), way->heading) < 0) && !state_.best.can_turn(root_, way->heading)))
            return false;
        to.g =
            root_.g +
            priced(way->length + (root_.radius == 0 ? 0 : arc_length(root_.arrival(), way->heading, radius_)), price_);
        return true;
    }

    LODESTAR_INLINE void offer(turn& reached, node_id key) {
        reached.record = state_.best.record_of(key);
        if (state_.best.outdoes(reached.record, reached)) return;
        if (radius_ == 0) state_.best.cost(reached.record) = reached.g;
        add_turn(reached, reached.disc().touched_by(reached.arrival()));
    }

    /// The flags say whether the vertex is on the left or right ray of the cone that sees it.
    LODESTAR_INLINE void see_vertex(node_id edge, offset way, bool is_on_left, bool is_on_right) {
        if ((faces_[edge].vertex & (reflex_bit | border_mask_)) == 0) return;
        const std::optional<fan> bounds = corner_at(edge);
        if (!bounds) return;
        const offset first = bounds->first - faces_[edge].at;
        const offset last = bounds->last - faces_[edge].at;
        if (radius_ != 0) return see_circle(edge, way, first, last);
        // A path bends round a corner only if both its walls are on one side, and it does not just run on along one.
        const number to_first = cross(way, first);
        const number to_last = cross(way, last);
        const bool is_end_on = to_first == 0 && to_last == 0 && dot(way, first) < 0;
        const bool turns_left = (to_first >= 0 && to_last > 0) || (is_end_on && is_on_left);
        if (!turns_left && !(to_last <= 0 && to_first < 0) && !(is_end_on && is_on_right)) return;
        turn corner = place_turn(turn_role::corner, faces_[edge].at, face_of(edge), edge);
        corner.side = turns_left ? 1 : -1;
        head_for(corner);
        offer(corner, best_turns::key_of_vertex(faces_[edge].vertex));
    }

    LODESTAR_NOINLINE void see_circle(node_id edge, offset way, offset first, offset last) {
        // Only the unit's centre pays for ground, so it may pass right by a corner that has no wall.
        const bool has_wall = (faces_[edge].vertex & border_mask_) == 0 ||
                              faces_.fan_of(edge, [&](node_id each) { return ground_.is_wall(each); });
        for (const int side : {1, -1}) {
            const number radius = has_wall ? side * radius_ : 0;
            const number shift = magnitude(radius - root_.radius);
            const number straight = larger<number>(larger(magnitude(way.x), magnitude(way.y)) - shift, 0);
            // The tangent is turned from `way` by an angle whose tangent is at most `shift / straight`.
            const auto is_surely_in_way = [&](offset wall) {
                return product(shift, magnitude(dot(way, wall))) < product(straight, -side * cross(way, wall));
            };
            if (is_surely_in_way(first) || is_surely_in_way(last)) continue;
            turn corner = place_turn(turn_role::corner, faces_[edge].at, face_of(edge), edge);
            corner.side = static_cast<std::int8_t>(side);
            corner.radius = static_cast<std::int32_t>(radius);
            const auto is_in_way = [&](offset wall) {
                return side * cross(corner.arrival(), wall) < -touch_slack_ * (magnitude(wall.x) + magnitude(wall.y));
            };
            if (head_for(corner) && !is_in_way(first) && !is_in_way(last))
                offer(corner, best_turns::key_of_vertex(faces_[edge].vertex));
        }
    }

    search_state& state_;
    const unit_ground& ground_;
    const walk_faces& faces_;
    number radius_;
    bool is_uneven_;
    node_id border_mask_;  // It is `border_bit` if any border matters.
    node_id stop_mask_;    // An edge with one of these bits may stop a cone.
    number angle_slack_;   // Rounding may turn a unit vector by this much.
    number touch_slack_;   // A tangent from an end that is a few units too near a wall may be turned by this much.

    number f_ = 0;  // of the node that is being expanded
    turn root_{};
    node_id root_index_ = 0;
    ticks price_ = ticks_per_step;
};

}  // namespace lodestar::detail::exact
