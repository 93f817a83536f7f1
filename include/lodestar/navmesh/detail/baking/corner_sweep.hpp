// Finds the nodes in sight of a site, by spreading cones all round it (Bungiu and others' triangular expansion, 2014).
#pragma once

#include <lodestar/navmesh/detail/baking/corner_map.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

/// A site with all the faces that hold it.
struct viewpoint {
    site at{};
    buffer<node_id> faces;

    void move_to(const unit_ground& ground, site to, node_id face, id_set& scratch) {
        at = to;
        faces.clear();
        if (ground.faces.face(face).has_inside(to)) return faces.push_back(face);
        ground.faces.list_faces_at(face, to, scratch, [&](node_id edge) { return ground.is_wall(edge); });
        for (const node_id each : scratch) faces.push_back(each);
    }

    LODESTAR_INLINE bool is_in(node_id face) const {
        for (const node_id each : faces) {
            if (each == face) return true;
        }
        return false;
    }
};

class corner_sweep {
public:
    /// Calls `see(node, way, bend)`, at least once, for each end of a link in sight and for each corner that the line
    /// of sight is tangent to. Of corners in a row it may see only the first, since a path can go on from there. The
    /// bend is as `side_of` gives it, or 0 for a link.
    ///
    /// Given a `target`, it keeps out of dead ends that do not hold it, and returns whether it saw it.
    template <class See>
    bool run(const walk_faces& faces, const corner_map& nodes, const viewpoint& from, const viewpoint* target,
             See see) {
        const site root = from.at;
        const node_id target_rank = target != nullptr ? nodes.rank_of(target->faces[0]) : 0;
        const node_id target_face = target != nullptr ? target->faces[0] : no_node;
        const bool looks_in_all = nodes.has_links() || (target != nullptr && target->faces.size() > 1);
        bool sees_target = false;
        std::size_t steps = 0;

        const auto passes = [&](node_id across) {
            if ((across & (wall_bit | dead_end_bit)) == 0) return true;
            return (across & wall_bit) == 0 &&
                   (target == nullptr || nodes.leads_to(face_of(plain_id(across)), target_rank));
        };
        const auto expect = [&](node_id across) {
            prefetch(&faces.face(0), face_of(plain_id(across)));
            nodes.expect(face_of(plain_id(across)));
        };
        const auto enter = [&](node_id face, offset left, offset right) {
            const auto is_in_cone = [&](site at) {
                return cross(left, at - root) <= 0 && cross(at - root, right) <= 0;
            };
            if (LODESTAR_USUALLY(!looks_in_all && face != target_face)) return;
            if (target != nullptr && target->is_in(face)) sees_target |= is_in_cone(target->at);
            if (!nodes.has_links()) return;
            nodes.each_link_end_in(face, [&](node_id node) {
                if (is_in_cone(nodes[node].at)) see(node, nodes[node].at - root, 0);
            });
        };
        const auto sees_corner = [&](const walk_corner& corner, offset way) {
            if ((corner.vertex & reflex_bit) == 0) return false;
            const corner_map::corner& own = nodes.corner_at(corner.vertex);
            const int bend = own.side_of(way);
            if (bend != 0) see(own.node, way, bend);
            return bend != 0;
        };

        waiting_.clear();
        for (const node_id face : from.faces) {
            enter(face, {}, {});
            const auto& corners = faces.face(face).corners;
            std::array<bool, 3> bends{};
            for (node_id k = 0; k < 3; ++k)
                bends[k] = corners[k].at != root && sees_corner(corners[k], corners[k].at - root);
            for (node_id k = 0; k < 3; ++k) {
                const offset right = corners[k].at - root;
                const offset left = corners[next(k)].at - root;
                if (cross(right, left) > 0 && passes(corners[k].across))
                    waiting_.push_back({packed(left), packed(right), corners[k].across, bends[next(k)], bends[k]});
            }
        }
        while (!waiting_.empty()) {
            beam own = waiting_.back();
            waiting_.pop_back();
            do {
                ++steps;
                const node_id edge = plain_id(own.across);
                const offset left = unpacked(own.left);
                const offset right = unpacked(own.right);
                enter(face_of(edge), left, right);
                const walk_corner& apex = faces[previous(edge)];
                const node_id right_exit = faces[next(edge)].across;
                expect(apex.across), expect(right_exit);
                const offset way = apex.at - root;
                const number past_left = cross(left, way);
                const number past_right = cross(way, right);
                own.across = past_left >= 0 ? right_exit : apex.across;
                if (past_left > 0 || past_right > 0) continue;
                const bool is_hidden = (past_left == 0 && own.is_left_spent) || (past_right == 0 && own.is_right_spent);
                const bool bends = !is_hidden && sees_corner(apex, way);
                if (past_left == 0) {
                    own.is_left_spent |= bends;
                } else if (past_right == 0) {
                    own.is_right_spent |= bends;
                } else {
                    if (passes(right_exit))
                        waiting_.push_back({packed(way), own.right, right_exit, bends, own.is_right_spent});
                    own.right = packed(way), own.is_right_spent = bends;
                }
            } while (passes(own.across));
        }
        steps_ += steps;
        return sees_target;
    }

    /// Returns how many faces its cones have ever crossed.
    std::size_t steps() const { return steps_; }

    std::size_t memory_bytes() const { return bytes_of(waiting_); }

private:
    /// A beam is a cone that is about to cross an edge. A ray is spent once it has touched a corner that was seen.
    struct beam {
        site left;
        site right;
        node_id across;
        bool is_left_spent;
        bool is_right_spent;
    };

    buffer<beam> waiting_;
    std::size_t steps_ = 0;
};

}  // namespace lodestar::detail::exact
