// A mesh as one unit sees it: which edges are walls, what faces cost, and where a straight line gets to.
#pragma once

#include <lodestar/navmesh/detail/plan/floor_plan.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

/// Returns what a length costs at a price in ticks.
LODESTAR_INLINE inline number priced(number distance, ticks price) {
    return price == ticks_per_step ? distance : (distance * price + ticks_per_step - 1) / ticks_per_step;
}

class unit_ground {
public:
    unit_ground(const floor_plan& whole, const price_list& prices)
        : plan(whole), faces(whole.faces()), prices_(prices) {
        ticks highest = 0;
        for (const cost_span& each : whole.costs()) {
            const ticks least = prices.entry(each.kind, each.least);
            forbids_ |= least == 0;
            if (least != 0)
                cheapest_ = smaller(cheapest_, least), highest = larger(highest, prices.entry(each.kind, each.most));
        }
        is_uneven_ = highest > cheapest_;
        if (highest == 0) cheapest_ = ticks_per_step;
    }

    const floor_plan& plan;
    const walk_faces& faces;

    /// Whether the unit pays more for some ground than for other, and whether some is closed to it.
    bool is_uneven() const { return is_uneven_; }
    bool forbids() const { return forbids_; }
    ticks cheapest() const { return cheapest_; }

    /// Returns 0 for a face that the unit may not enter.
    ticks price(node_id face) const { return prices_.entry(plan.area_of(face).kind, plan.area_of(face).cost); }

    /// Returns -1 for a link that the unit may not take.
    number link_cost(node_id link) const {
        const ticks factor = prices_.entry(plan.links()[link].kind, ticks_per_step);
        return factor == 0 ? -1 : scaled(plan.links()[link].cost, factor, ticks_per_step);
    }

    LODESTAR_INLINE bool is_wall(node_id edge) const {
        const node_id across = faces[edge].across;
        return (across & wall_bit) != 0 ||
               (forbids_ && (across & border_bit) != 0 && price(face_of(plain_id(across))) == 0);
    }

    /// Returns a face that holds a place and that the unit may stand in, or `no_node`. Of several, it prefers one that
    /// lies towards another site.
    node_id face_at(place end, std::optional<site> towards = {}) const {
        const triangulation& all = plan.lines().faces();
        const node_id first = plan.lines().locate(end.sheet, end.at);
        node_id found = no_node;
        const auto offer = [&](node_id face) {
            if (!faces.face(face).is_open || price(face) == 0) return;
            bool leads_there = towards.has_value();
            for (node_id edge = edge_of(face, 0); leads_there && (edge & 3) < 3; ++edge) {
                const site a = faces[edge].at;
                const site b = faces[next(edge)].at;
                leads_there = orient(a, b, end.at) != 0 || orient(a, b, *towards) >= 0;
            }
            if (found == no_node || leads_there) found = face;
        };
        offer(first);
        if (const node_id vertex = all.vertex_in(first, end.at); vertex != no_node)
            all.each_edge_from(vertex, [&](node_id edge) { offer(face_of(edge)); });
        for (node_id edge = edge_of(first, 0); (edge & 3) < 3; ++edge) {
            if (orient(all[edge].at, all[next(edge)].at, end.at) == 0) offer(face_of(all[edge].twin));
        }
        return found;
    }

    /// A walk ends in a face, at its goal or else on the edge of that face that is a `wall`.
    struct walk_end {
        node_id face;
        node_id wall = no_node;
        site at{};
        number cost = 0;
        bool has_choices_left = false;
    };

    /// Goes straight from a site in a face towards another. It may run along walls and through their corners. Each
    /// bit of `choices`, from the lowest, says whether to take the second way on at a corner that has two.
    walk_end walk(node_id face, site from, site to, unsigned choices = 0) const {
        walk_end end{face};
        site paid_to = from;
        ticks rate = price(face);
        const auto pay = [&](site at) { end.cost += priced(length(at - std::exchange(paid_to, at)), rate); };
        node_id crossed = no_node;
        // It takes two long divisions, and most edges are crossed with no change of price.
        const auto crossing = [&] {
            return crossed == no_node ? from : meeting(from, to, faces[crossed].at, faces[next(crossed)].at);
        };
        for (;;) {
            const auto& [a, b, c] = faces.face(end.face).corners;
            const corner_sides sides{orient(from, to, a.at), orient(from, to, b.at), orient(from, to, c.at),
                                     orient(from, to, a.at)};
            const node_id exit = exit_of(end.face, sides, to);
            if (is_uneven_) {
                if (const ticks own = price_along(end.face, sides); own != rate) pay(crossing()), rate = own;
            }
            if (exit == no_node) return pay(end.at = to), end;
            crossed = exit;
            const node_id corner = sides[exit & 3] == 0 ? exit : sides[(exit & 3) + 1] == 0 ? next(exit) : no_node;
            const node_id beyond = corner != no_node ? turn_at(corner, to - from, choices)
                                   : is_wall(exit)   ? no_node
                                                     : face_of(plain_id(faces[exit].across));
            end.has_choices_left = choices != 0;
            if (beyond == no_node) {
                end.wall = corner == no_node ? exit : wall_at(corner, to - from);
                return pay(end.at = faces.settled_in(end.face, crossing())), end;
            }
            end.face = beyond;
        }
    }

    /// Does the same towards a place. From the foot of a ramp a line may go up it or beside it, so it tries each way on
    /// from its start and from the first few such corners. It sets `face` to the one that it left by.
    walk_end walk_to(node_id& face, site from, place to) const {
        constexpr unsigned most_choices = 64;
        const walk_end plain = walk(face, from, to.at);
        if (!plan.heights().has_forks() || arrives(plain, to)) return plain;
        id_set round;
        faces.list_faces_at(face, from, round, [&](node_id edge) { return is_wall(edge); });
        for (const node_id other : round) {
            for (unsigned choices = 0; choices < most_choices; ++choices) {
                const walk_end tried = walk(other, from, to.at, choices);
                if (arrives(tried, to)) return face = other, tried;
                if (choices == 1 && tried.has_choices_left) break;  // It met no such corner.
            }
        }
        return plain;
    }

private:
    /// How far to the left of a line each corner of a face is. The first comes again at the end.
    using corner_sides = std::array<number, 4>;

    bool arrives(const walk_end& end, place to) const {
        if (end.wall != no_node) return false;
        if (faces.face(end.face).sheet == to.sheet) return true;
        id_set round;
        faces.list_faces_at(end.face, to.at, round, [&](node_id edge) { return is_wall(edge); });
        return first_where(round, [&](node_id each) { return faces.face(each).sheet == to.sheet; }) < round.size();
    }

    /// Returns the edge by which a line leaves a face before it gets to `to`, or `no_node`.
    LODESTAR_INLINE node_id exit_of(node_id face, const corner_sides& sides, site to) const {
        for (node_id k = 0; k < 3; ++k) {
            const node_id edge = edge_of(face, k);
            if (sides[k] <= 0 && sides[k + 1] >= 0 && orient(faces[edge].at, faces[next(edge)].at, to) < 0) return edge;
        }
        return no_node;
    }

    /// Returns the face in which a line goes on from the vertex that `corner` leaves, or `no_node`.
    node_id turn_at(node_id corner, offset way, unsigned& choices) const {
        const site at = faces[corner].at;
        const std::optional<fan> bounds = faces.fan_of(corner, [&](node_id edge) { return is_wall(edge); });
        node_id first = no_node;
        bool has_turned_away = false;
        for (node_id edge = bounds ? bounds->first_edge : corner;; edge = plain_id(faces[previous(edge)].across)) {
            if (cross(faces[next(edge)].at - at, way) < 0 || cross(faces[previous(edge)].at - at, way) > 0) {
                has_turned_away = first != no_node;
            } else if (choices == 0 || !bounds) {
                return face_of(edge);
            } else if (has_turned_away) {
                return (std::exchange(choices, choices >> 1) & 1) != 0 ? face_of(edge) : first;
            } else if (first == no_node) {
                first = face_of(edge);
            }
            if (bounds && edge == bounds->last_edge) return first;
        }
    }

    /// Of the two walls at a vertex that stops a line, returns the one that would turn it the less.
    node_id wall_at(node_id corner, offset way) const {
        const fan bounds = faces.fan_of(corner, [&](node_id edge) { return is_wall(edge); }).value_or(fan{});
        const site at = faces[corner].at;
        const bool is_first = dot(unit_of(bounds.first - at), way) >= dot(unit_of(bounds.last - at), way);
        return is_first ? bounds.first_edge : previous(bounds.last_edge);
    }

    /// A line along a border pays for the cheaper side.
    LODESTAR_INLINE ticks price_along(node_id face, const corner_sides& sides) const {
        for (node_id k = 0; k < 3; ++k) {
            if ((sides[k] | sides[k + 1]) == 0 && !is_wall(edge_of(face, k)))
                return smaller(price(face), price(face_of(plain_id(faces[edge_of(face, k)].across))));
        }
        return price(face);
    }

    const price_list& prices_;
    ticks cheapest_ = unreached<ticks>;
    bool is_uneven_ = false;
    bool forbids_ = false;
};

}  // namespace lodestar::detail::exact
