// A* over the corners of a mesh, which finds each corner's successors lazily by spreading cones of sight from face to
// face (Cui, Harabor and Grastien's Polyanya, 2017).
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/navmesh/detail/searching/lookout.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// It is both the edges and the goal of the search loop.
class cone_search : public lookout {
public:
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    using lookout::lookout;

    void begin(const buffer<body_spot>& starts) {
        state_.loop.begin({}, {.f = state_.rules.cost_limit});
        state_.turns.clear(), state_.cones.clear(), state_.best.clear();
        aim(starts);
        for (node_id i = 0; i < starts.size(); ++i) {
            turn first = place_turn(turn_role::start, starts[i].at, starts[i].face, i);
            first.is_settled = true;
            if (state_.rules.purpose == search_purpose::exploring) state_.nearest.offer(ground_.plan, starts[i]);
            add_turn(first);
        }
    }

    void aim(const buffer<body_spot>& starts) {
        state_.goal_list.list(ground_, state_.goals, state_.around);
        if (radius_ != 0) state_.goal_list.open_round(ground_, starts, radius_, state_.walls);
        if (radius_ != 0) state_.goal_list.open_round(ground_, state_.goals, radius_, state_.walls);
        state_.guide.aim(ground_, state_.goals, radius_, state_.rules.excess);
        state_.short_edge = ground_.is_uneven() && !starts.empty()
                                ? state_.guide.from(ground_.plan, starts[0].at) / short_edge_share
                                : 0;
    }

    status run(std::size_t budget) { return state_.loop.run({}, *this, *this, budget); }

    static bool is_goal(sight at) { return sight::type_of(at.id) == sight::of_goal; }
    void on_expand(sight /*at*/, const open_entry<number>& entry) { f_ = entry.f; }

    template <class Search, class Visit>
    void successors(const Search& search, Visit /*visit*/) const {
        search.goal.expand(search.id);
    }

private:
    /// So that one unit of work stays short, a cone goes back into the open set after this many faces.
    static constexpr int longest_run = 64;

    /// An edge is short if the estimate for the whole way is this many times its length.
    static constexpr number short_edge_share = 24;

    void expand(node_id id) {
        if (sight::type_of(id) == sight::of_cone) {
            const cone own = state_.cones[sight::index_of(id)];
            look_from(own.root);
            return spread(own.edge, unpacked(own.left), unpacked(own.right), own.grazed);
        }
        turn& here = state_.turns[sight::index_of(id)];
        if (!here.is_settled && !settle(here)) return;
        look_from(sight::index_of(id));
        if (root_.role == turn_role::corner) return root_.side > 0 ? look_round_corner<1>() : look_round_corner<-1>();
        if (root_.role == turn_role::link_entry) return take_link();
        if (root_.role == turn_role::goal) return push(sight::of_goal, root_index_, root_.g, 0);
        look_all_round();
    }

    void look_all_round() {
        // A gate looks only into the ground that it leads to.
        faces_.list_faces_at(root_.face, root_.at, state_.around, [&](node_id edge) {
            return ground_.is_wall(edge) || (root_.role == turn_role::gate && stops_.is_border(edge));
        });
        for (const node_id face : state_.around) {
            if (stops_.price(face) != price_) {
                // The root is on a border, and its cones on this side are priced by a root of their own.
                state_.turns.push_back(root_);
                state_.turns.back().face = face;
                look_from(static_cast<node_id>(state_.turns.size() - 1));
            }
            see_face(face, {}, {});
            for (node_id edge = edge_of(face, 0); (edge & 3) < 3; ++edge) {
                const offset right = faces_[edge].at - root_.at;
                const offset left = faces_[next(edge)].at - root_.at;
                if (right != offset{}) see_vertex(edge, right);
                if (cross(right, left) > 0) leave_by(edge, left, right);
                if (stops_.is_border(edge) && cross(right, left) <= 2 * length(left - right)) see_along(edge);
            }
        }
    }

    /// The root is on a border. On its cheaper side a path may follow it, to the gates of this edge or the next in
    /// line.
    LODESTAR_NOINLINE void see_along(node_id edge) {
        if (ground_.is_wall(edge) || stops_.price(face_of(plain_id(faces_[edge].across))) < price_) return;
        see_border(edge, {}, {});
        const site a = faces_[edge].at;
        const site b = faces_[next(edge)].at;
        const auto stops = [&](node_id each) { return ground_.is_wall(each) || stops_.is_border(each); };
        const std::optional<fan> before = faces_.fan_of(edge, stops);
        const std::optional<fan> after = faces_.fan_of(next(edge), stops);
        if (before && orient(a, b, before->last) == 0 && dot(before->last - a, b - a) < 0)
            see_border(previous(before->last_edge), {}, {});
        if (after && orient(a, b, after->first) == 0 && dot(after->first - b, b - a) > 0)
            see_border(after->first_edge, {}, {});
    }

    /// Looks into the shadow behind a corner, from straight ahead round to its wall. A disc's next corner may be on its
    /// other side, and so up to a right angle before straight ahead.
    template <int Side>
    void look_round_corner() {
        const offset first_ray = radius_ == 0 ? root_.arrival() : root_.normal(root_.arrival());
        node_id edge = stops_.face_before(root_.tag, first_ray, Side);
        offset from = stops_.bound_of(edge, -Side);
        if (Side * cross(first_ray, from) >= 0) {
            see_vertex(Side > 0 ? next(edge) : previous(edge), from);
        } else {
            from = first_ray;
        }
        for (const node_id first = edge;;) {
            const offset to = stops_.bound_of(edge, Side);
            see_face(face_of(edge), Side > 0 ? to : from, Side > 0 ? from : to);
            see_vertex(Side > 0 ? previous(edge) : next(edge), to);
            leave_by(next(edge), Side > 0 ? to : from, Side > 0 ? from : to);
            if (const node_id last = barriers::edge_towards(edge, Side); stops_.is_closed(last)) {
                if (LODESTAR_RARELY(stops_.is_border(last))) see_along(last);
                return;
            }
            if ((edge = stops_.turned(edge, Side)) == first) return;
            from = to;
        }
    }

    /// Whether a cone may go on across an edge. At a border it offers the gates instead.
    LODESTAR_INLINE bool passes(node_id edge, offset left, offset right) {
        if (!stops_.is_closed(edge)) return radius_ == 0 || !is_out_of_reach(edge);
        if (LODESTAR_RARELY(stops_.is_at_border(edge))) see_border(edge, left, right);
        return false;
    }

    /// Whether an edge is wholly more than the disc's width to the outside of its way straight ahead.
    LODESTAR_INLINE bool is_out_of_reach(node_id edge) const {
        const offset outwards = root_.normal(root_.arrival());
        return smaller(dot(outwards, faces_[edge].at - root_.at), dot(outwards, faces_[next(edge)].at - root_.at)) >
               (2 * radius_ + clearance_tolerance) * unit_length;
    }

    LODESTAR_INLINE number bound_through(node_id edge) const {
        return state_.guide.through(root_.at, aside_, faces_[next(edge)].at, faces_[edge].at);
    }

    LODESTAR_INLINE void defer(node_id edge, offset left, offset right, number rest, unsigned grazed = 0) {
        state_.cones.push_back({root_index_, plain_id(faces_[edge].across), packed(left), packed(right),
                                static_cast<std::uint8_t>(grazed)});
        push(sight::of_cone, state_.cones.size() - 1, root_.g, larger(rest, f_ - root_.g));
    }

    void leave_by(node_id edge, offset left, offset right) {
        if (!passes(edge, left, right)) return;
        const number rest = bound_through(edge);
        root_.g + rest <= f_ ? spread(plain_id(faces_[edge].across), left, right) : defer(edge, left, right, rest);
    }

    void spread(node_id edge, offset left, offset right, unsigned grazed = 0) {
        stops_.is_plain() ? carry<true>(edge, left, right, grazed) : carry<false>(edge, left, right, grazed);
    }

    /// Carries a cone from face to face. Where it divides, the more promising half goes on unless it is now too costly.
    ///
    /// A ray that has met a corner goes on round it until it gets to the face straight ahead, or to a wall. So a plain
    /// search learns for nothing whether a path could turn there, unless another vertex is exactly in line.
    template <bool IsPlain>
    void carry(node_id edge, offset left, offset right, unsigned grazed) {
        const site root = root_.at;
        for (int run = 0;; ++run) {
            if (!see_across(edge, left, right)) return;
            const node_id left_exit = previous(edge);
            const node_id right_exit = next(edge);
            const walk_corner& top = faces_[left_exit];
            const node_id beyond_left = top.across;
            const node_id beyond_right = faces_[right_exit].across;
            // Both faces are fetched while the way is chosen.
            prefetch(&faces_.face(0), face_of(plain_id(beyond_left)));
            prefetch(&faces_.face(0), face_of(plain_id(beyond_right)));
            const offset apex = top.at - root;
            const number past_left = cross(left, apex);
            const number past_right = cross(apex, right);
            unsigned ways = unsigned{past_left < 0} | unsigned{past_right < 0} << 1;
            unsigned met = 0;
            if constexpr (IsPlain) {
                if ((grazed & ~ways) != 0) see_grazed(edge, grazed & ~ways, past_left == 0 || past_right == 0);
                if (past_left == 0 || past_right == 0) see_vertex(left_exit, apex);
                met = unsigned{ways == 3} & top.vertex / reflex_bit;
            } else if (past_left <= 0 && past_right <= 0) {
                see_vertex(left_exit, apex);
            }
            const bool divides = ways == 3;
            if constexpr (IsPlain) {
                ways &= stops_.is_open_to_point(beyond_left) | stops_.is_open_to_point(beyond_right) << 1;
            } else {
                ways = unsigned{(ways & 1) != 0 && passes(left_exit, left, divides ? apex : right)} |
                       unsigned{(ways & 2) != 0 && passes(right_exit, divides ? apex : left, right)} << 1;
            }
            if (ways == 0) return;
            const unsigned left_grazed = (grazed & 1) | met << 1;
            const unsigned right_grazed = (grazed & 2) | met;
            if (ways == 3) {
                const number left_rest = bound_through(left_exit);
                const number right_rest = bound_through(right_exit);
                const bool is_over = root_.g + smaller(left_rest, right_rest) > f_;
                if (is_over || left_rest > right_rest) defer(left_exit, left, apex, left_rest, left_grazed), ways = 2;
                if (is_over || left_rest <= right_rest)
                    defer(right_exit, apex, right, right_rest, right_grazed), ways = 1;
                if (is_over) return;
            }
            const node_id goes_right = 0 - (ways >> 1);
            grazed = (right_grazed & goes_right) | (left_grazed & ~goes_right);
            left = chosen(divides && ways == 2, apex, left);
            right = chosen(divides && ways == 1, apex, right);
            if (run == longest_run) {
                const node_id exit = ways == 2 ? right_exit : left_exit;
                return defer(exit, left, right, bound_through(exit), grazed);
            }
            edge = plain_id((beyond_right & goes_right) | (beyond_left & ~goes_right));
        }
    }

    /// It has no branch.
    LODESTAR_INLINE static offset chosen(bool is_first, offset first, offset second) {
        const number mask = -number{is_first};
        return {(first.x & mask) | (second.x & ~mask), (first.y & mask) | (second.y & ~mask)};
    }

    LODESTAR_INLINE void see_grazed(node_id edge, unsigned sides, bool is_in_line) {
        const std::int8_t side = (sides & 1) != 0 ? 1 : -1;
        node_id corner = side > 0 ? edge : next(edge);
        if (is_in_line) corner = stops_.turning_face(corner, faces_[corner].at - root_.at, side);
        if (corner != no_node) see_corner(corner, side);
    }

    number f_ = 0;  // of the node that is being expanded
};

}  // namespace lodestar::detail::exact
