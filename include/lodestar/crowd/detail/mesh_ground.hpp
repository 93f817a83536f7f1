// All that a crowd asks of a navigation mesh. grid_ground.hpp has the same calls for grids.
#pragma once

#include <lodestar/crowd/detail/route.hpp>
#include <lodestar/engine/request_queue.hpp>
#include <lodestar/navmesh/mesh_search.hpp>

#include <cstdint>
#include <optional>

namespace lodestar::detail::crowds {

class mesh_ground {
public:
    /// Each thread has its own.
    struct scratch {
        exact::clearance walls;
        exact::spot_finder finder;
    };

    mesh_ground(const navmesh& mesh, const price_list& prices, scratch& memory)
        : plan_(mesh_access::plan(mesh)), prices_(prices), ground_(plan_, prices), memory_(memory) {}

    static exact::frame frame_of(const navmesh& mesh) { return mesh_access::plan(mesh).frame(); }
    static plane plane_of(const navmesh& mesh) { return mesh.ground(); }

    bool is_uneven() const { return ground_.is_uneven(); }

    /// Finds the ground at a position, or else the nearest.
    error place(const mesh_point& at, footing& out) const {
        exact::placed_end end{};
        const error fault = place_end(
            ground_, memory_.finder, at, number{1} << 60, [](node_id /*face*/) { return true; }, end);
        if (!fault) out = footing_of(end.ground);
        return fault;
    }

    /// A goal may be anywhere, but must say which floor it is on.
    error goal_error(const mesh_point& at) const {
        if (const error fault = position_error(at, plan_.source().ground)) return fault;
        footing found;
        const bool is_ambiguous = !at.has_z && plan_.source().sheets > 1 && place(at, found) == errc::ambiguous_floor;
        return is_ambiguous ? errc::ambiguous_floor : errc::none;
    }

    /// Brings a footing up to date after edits. Returns false if it has been covered.
    bool refresh(footing& own, std::uint64_t since) const {
        if (own.face < plan_.faces().size() && plan_.faces().face(own.face).stamp <= since) return true;
        own.face = ground_.face_at({own.at, own.sheet});
        return own.face != no_node;
    }

    mesh_point position_of(const footing& own) const {
        return with_height(plan_.frame().point_of(own.at), plan_.frame().measure(own.height), plan_.source().ground);
    }
    site site_of(const mesh_point& at) const { return exact::position::of(at, plan_).nearest_site(); }

    /// Calls `visit(from, to)` for at least each wall within a range. The ground is to its left.
    template <class Visit>
    void each_wall(const footing& own, number range, Visit visit) const {
        memory_.walls.each_wall(ground_, own.face, {own.at, {exact::unit_length, 0}, 0}, range, [&](node_id edge) {
            return visit(ground_.faces[edge].at, ground_.faces[exact::next(edge)].at), true;
        });
    }

    /// Goes straight towards a site, and stops at a wall.
    void move(footing& own, site to) const {
        if (!ground_.faces.face(own.face).has(to)) {
            const exact::unit_ground::walk_end end = ground_.walk(own.face, own.at, to);
            to = end.at, own.face = end.face, own.sheet = ground_.faces.face(end.face).sheet;
        }
        if (!plan_.heights().is_level()) {
            exact::height_surface::cursor under{own.at, own.height, own.triangle};
            plan_.heights().walk(under, to, [](site /*at*/, number /*height*/) {});
            if (plan_.source().sheets > 1) under = plan_.heights().on_sheet(under, own.sheet);
            own.height = under.height, own.triangle = under.triangle;
        }
        own.at = to;
    }

    /// Returns what it costs a disc to go straight to a footing, or -1 if it cannot.
    number price_line(const footing& from, const footing& to, number radius) const {
        const exact::trail_point first{{from.at, from.sheet}, from.face};
        exact::trail_point last{{to.at, to.sheet}, no_node, radius};
        const number cost = price_piece(ground_, memory_.walls, first, last);
        return cost >= 0 && plan_.is_same_floor(last.face, last.where) ? cost : -1;
    }

    template <class Queue>
    request_handle ask(Queue& queue, const footing& from, const mesh_point& goal, number radius, int priority) const {
        return queue.ask(position_of(from), goal,
                         {.radius = plan_.frame().measure(radius), .prices = prices_, .closest = true}, priority);
    }

    void read(const mesh_path& path, const mesh_point& /*goal*/, number radius, buffer<waypoint>& out) const {
        const exact::trail& points = mesh_access::trail(path);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const exact::trail_point& own = points[i];
            const bool is_landing = own.entrance != no_node;
            // The body stops short of a goal that is too near to a wall.
            if (i > 0 && i + 1 == points.size() && !is_landing && own.room < radius - exact::ground_tolerance) break;
            const node_id face = ground_.face_at(own.where);
            if (face == no_node) return out.clear();
            out.push_back({footing_of({face, plan_.heights().locate(own.where.sheet, own.where.at)}),
                           is_landing ? ground_.link_cost(own.entrance / 2) : -1});
        }
    }

    bool has_link(const footing& from, const footing& to, number /*radius*/) const {
        bool is_found = false;
        plan_.links().each_in(plan_.faces().face(from.face),
                              [&](node_id entrance) { is_found |= plan_.links().end_of(entrance).at == to.at; });
        return is_found;
    }

private:
    footing footing_of(const exact::spot& found) const {
        return {found.at(), found.ground.height, found.face, found.ground.triangle,
                plan_.faces().face(found.face).sheet};
    }

    const exact::floor_plan& plan_;
    const price_list& prices_;
    exact::unit_ground ground_;
    scratch& memory_;
};

}  // namespace lodestar::detail::crowds
