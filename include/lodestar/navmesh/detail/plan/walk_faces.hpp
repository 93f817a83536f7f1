// The faces as searches read them: one cache line each, with what lies across each edge.
#pragma once

#include <lodestar/navmesh/detail/geometry/box_tree.hpp>
#include <lodestar/navmesh/detail/plan/id_set.hpp>
#include <lodestar/navmesh/detail/plan/triangulation.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace lodestar::detail::exact {

/// `walk_corner::across` is the same edge in the face that a unit walks into, which may be on another sheet, with
/// these.
inline constexpr node_id wall_bit = 1U << 31;
inline constexpr node_id dead_end_bit = 1U << 30;  ///< Nothing beyond leads anywhere but back through this edge.
inline constexpr node_id border_bit = 1U << 29;    ///< The area changes here.

/// `walk_corner::vertex` has `border_bit` if a border ends at it, and these.
inline constexpr node_id reflex_bit =
    1U << 31;  ///< The ground spans over half a turn here, so a path may bend round it.
inline constexpr node_id unchecked_bit = 1U << 30;

constexpr node_id plain_id(node_id flagged) { return flagged & (border_bit - 1); }

struct walk_corner {
    site at;
    node_id vertex;
    node_id across;
};

struct alignas(64) walk_face {
    static constexpr std::uint8_t no_exit = 3;

    std::array<walk_corner, 3> corners{};
    std::uint32_t area = 0;
    std::uint32_t stamp = 0;       ///< The number of the last edit that changed it.
    node_id first_link = no_node;  ///< It begins the list of the ends of links that lie in it.
    std::uint16_t sheet = 0;
    std::uint8_t exit = no_exit;  ///< In a dead end, the corner whose edge leads out.
    bool is_open = false;

    bool has(site at) const {
        const auto& [a, b, c] = corners;
        return orient(a.at, b.at, at) >= 0 && orient(b.at, c.at, at) >= 0 && orient(c.at, a.at, at) >= 0;
    }
    bool has_inside(site at) const {
        const auto& [a, b, c] = corners;
        return orient(a.at, b.at, at) > 0 && orient(b.at, c.at, at) > 0 && orient(c.at, a.at, at) > 0;
    }
    site centre() const {
        const auto& [a, b, c] = corners;
        return {(a.at.x + b.at.x + c.at.x) / 3, (a.at.y + b.at.y + c.at.y) / 3};
    }
};

/// A fan is the faces round a vertex from one wall anticlockwise to the next.
struct fan {
    site first;  ///< The far end of the wall that it begins at.
    site last;
    node_id first_edge;  ///< These leave the vertex, in its first and last faces.
    node_id last_edge;
};

class walk_faces {
public:
    node_id size() const { return faces_.size(); }
    const walk_face& face(node_id index) const { return faces_[index]; }
    LODESTAR_INLINE const walk_corner& operator[](node_id edge) const {
        return faces_[face_of(edge)].corners[edge & 3];
    }
    walk_face& edit_face(node_id index) { return faces_.edit(index); }
    walk_corner& edit(node_id edge) { return faces_.edit(face_of(edge)).corners[edge & 3]; }

    /// Returns the fan of a corner that has `reflex_bit`.
    const fan& reflex_fan(node_id vertex) const { return fans_[plain_id(vertex)]; }

    /// Returns the fan round the vertex that an edge leaves, or none if `stops(edge)` is true of no edge there.
    template <class Stops>
    std::optional<fan> fan_of(node_id edge, Stops stops) const {
        node_id first = edge;
        while (!stops(first)) {
            if ((first = next(plain_id((*this)[first].across))) == edge) return {};
        }
        while (!stops(previous(edge))) edge = plain_id((*this)[previous(edge)].across);
        return fan{(*this)[next(first)].at, (*this)[previous(edge)].at, first, edge};
    }

    /// Whether a fan spans over half a turn. At the foot of a ramp that hangs over the floor, it spans over a whole
    /// one.
    bool is_reflex(const fan& bounds) const {
        const site at = (*this)[bounds.first_edge].at;
        bool is_straight = false;
        for (node_id edge = bounds.first_edge;; edge = plain_id((*this)[previous(edge)].across)) {
            const number turn = orient(at, bounds.first, (*this)[previous(edge)].at);
            if (is_straight || turn < 0) return true;
            if (edge == bounds.last_edge) return false;
            is_straight = turn == 0;
        }
    }

    /// Lists the faces that hold a site and are joined to `first`, which holds it, by edges that `stops` allows.
    template <class Stops>
    void list_faces_at(node_id first, site at, id_set& found, Stops stops) const {
        found.clear();
        found.add(first);
        for (node_id i = 0; i < found.size(); ++i) {
            for (node_id edge = edge_of(found[i], 0); (edge & 3) < 3; ++edge) {
                if (orient((*this)[edge].at, (*this)[next(edge)].at, at) == 0 && !stops(edge))
                    found.add(face_of(plain_id((*this)[edge].across)));
            }
        }
    }

    /// Returns a site of a face that is at most a few units from the nearest to `at`, which is in it or just outside.
    site settled_in(node_id index, site at, bool strictly = false) const {
        const walk_face& own = faces_[index];
        const auto holds = [&](site tried) { return strictly ? own.has_inside(tried) : own.has(tried); };
        if (holds(at)) return at;
        const offset inwards = own.centre() - at;
        for (number step = 0; step <= length(inwards); step = 2 * step + 1) {
            const site base = at + along(unit_of(inwards), step);
            for (const offset by :
                 {offset{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
                if (holds(base + by)) return base + by;
            }
        }
        if (strictly) return settled_in(index, at);
        site nearest = own.corners[0].at;
        for (const walk_corner& each : own.corners)
            nearest = squared(each.at - at) < squared(nearest - at) ? each.at : nearest;
        return nearest;
    }

    void grow_to(const triangulation& source) {
        faces_.grow_to(source.face_count()), fans_.grow_to(source.vertex_count());
    }

    /// Works out again which corners are reflex, in every fan that some faces are in. Outside `zone`, walls and
    /// borders are as they were, so a large fan out there need not be gone round.
    void refresh_fans(const id_set& changed, const box& zone, bool has_seams) {
        for (const node_id index : changed) {
            for (node_id edge = edge_of(index, 0); faces_[index].is_open && (edge & 3) < 3; ++edge)
                edit(edge).vertex |= unchecked_bit;
        }
        const auto each_unchecked = [&](auto visit) {
            for (const node_id index : changed) {
                for (node_id edge = edge_of(index, 0); (edge & 3) < 3; ++edge) {
                    if (((*this)[edge].vertex & unchecked_bit) != 0) visit(edge);
                }
            }
        };
        each_unchecked([&](node_id edge) {
            if (zone.has((*this)[edge].at) || bounds_ground_in(edge, zone) || bounds_ground_in(previous(edge), zone))
                refresh_fan(edge);
        });
        each_unchecked([&](node_id edge) {
            if (!inherit_fan(edge, has_seams)) refresh_fan(edge);
        });
    }

    void commit() { faces_.commit(), fans_.commit(); }
    void undo() { faces_.undo(), fans_.undo(); }
    std::size_t memory_bytes() const { return faces_.memory_bytes() + fans_.memory_bytes(); }

private:
    /// Whether an edge is a wall or a border that passes through a box.
    bool bounds_ground_in(node_id edge, const box& zone) const {
        const site a = (*this)[edge].at;
        const site b = (*this)[next(edge)].at;
        return ((*this)[edge].across & (wall_bit | border_bit)) != 0 && passes_by(a, b, 0, zone);
    }

    /// Gives a run of unchecked corners the flags of the rest of their fan. Returns false if there is no rest.
    bool inherit_fan(node_id edge, bool has_seams) {
        const auto is_wall = [&](node_id each) { return ((*this)[each].across & wall_bit) != 0; };
        const auto is_unchecked = [&](node_id each) { return ((*this)[each].vertex & unchecked_bit) != 0; };
        const auto onwards = [&](node_id each) { return plain_id((*this)[previous(each)].across); };
        node_id first = edge;
        node_id last = edge;
        while (is_unchecked(first) && !is_wall(first)) {
            if ((first = next(plain_id((*this)[first].across))) == edge) return false;
        }
        while (is_unchecked(last) && !is_wall(previous(last))) last = onwards(last);
        const node_id known = (*this)[is_unchecked(first) ? last : first].vertex;
        // Each sheet has its own copy of a reflex fan on a seam.
        if ((known & unchecked_bit) != 0 || (has_seams && (known & reflex_bit) != 0)) return false;
        if ((known & reflex_bit) != 0) {
            if (is_wall(first)) fans_.edit(plain_id(known)).first_edge = first;
            if (is_wall(previous(last))) fans_.edit(plain_id(known)).last_edge = last;
        }
        for (;; first = onwards(first)) {
            edit(first).vertex = plain_id((*this)[first].vertex) | (known ^ plain_id(known));
            if (first == last) return true;
        }
    }

    void refresh_fan(node_id edge) {
        const std::optional<fan> found =
            fan_of(edge, [&](node_id each) { return ((*this)[each].across & wall_bit) != 0; });
        const node_id first = found ? found->first_edge : edge;
        const auto each_corner = [&](auto visit) {
            for (node_id at = first;;) {
                visit(at);
                const node_id across = (*this)[previous(at)].across;
                if ((across & wall_bit) != 0 || (at = plain_id(across)) == first) return;
            }
        };
        node_id flags = found && is_reflex(*found) ? reflex_bit : 0;
        each_corner([&](node_id at) { flags |= (*this)[at].across & border_bit; });
        each_corner([&](node_id at) {
            const node_id vertex = plain_id((*this)[at].vertex);
            if ((*this)[at].vertex != (vertex | flags)) edit(at).vertex = vertex | flags;
            if ((flags & reflex_bit) != 0) fans_.edit(vertex) = *found;
        });
    }

    undoable<walk_face> faces_;
    undoable<fan> fans_;
};

}  // namespace lodestar::detail::exact
