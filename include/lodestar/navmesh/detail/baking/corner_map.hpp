// The nodes of a baked mesh's graph, and what a sweep needs to know of each face.
#pragma once

#include <lodestar/index/detail/bytes.hpp>
#include <lodestar/navmesh/detail/searching/turns.hpp>
#include <lodestar/navmesh/detail/searching/unit_ground.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace lodestar::detail::exact {

/// The nodes are the reflex corners, in an order that does not depend on how faces are numbered, and then the two ends
/// of each link.
class corner_map {
public:
    struct node {
        site at;
        node_id face;  ///< It is `no_node` for an end of a link that is out of use.
    };

    /// This is all that a sweep reads of a reflex vertex, in one place.
    struct corner {
        site first;  ///< These run along its two walls.
        site last;
        node_id node;

        /// Returns 1 if a line through it has both walls on its left, -1 if on its right, and 0 if it is no tangent.
        LODESTAR_INLINE int side_of(offset way) const {
            const number to_first = cross(way, unpacked(first));
            const number to_last = cross(way, unpacked(last));
            return smaller(to_first, to_last) >= 0 ? 1 : -int{larger(to_first, to_last) <= 0};
        }
    };

    corner_map() = default;

    explicit corner_map(const unit_ground& ground) {
        number_corners(ground);
        number_dead_ends(ground.faces);
        place_link_ends(ground);
    }

    /// Returns a bound on the memory that making one takes.
    static std::uint64_t bytes_for(const floor_plan& plan) {
        return std::uint64_t{96} * plan.faces().size() + std::uint64_t{256} * plan.links().size();
    }

    node_id size() const { return static_cast<node_id>(nodes_.size()); }
    const node& operator[](node_id index) const { return nodes_[index]; }
    LODESTAR_INLINE const corner& corner_at(node_id vertex) const { return corner_of_vertex_[plain_id(vertex)]; }

    /// Returns the edge that leaves a corner in the first face of its fan.
    node_id first_edge(const walk_faces& faces, node_id index) const {
        node_id edge = edge_of(nodes_[index].face, 0);
        while (faces[edge].at != nodes_[index].at) ++edge;
        return edge;
    }

    /// Returns the face in which a path from `before` to `after` arrives at a corner, whose fan may span sheets.
    node_id arrival_face(const walk_faces& faces, node_id index, site before, site after) const {
        const site at = nodes_[index].at;
        const bool turns_left = orient(before, at, after) > 0;
        node_id found = nodes_[index].face;
        for (node_id edge = first_edge(faces, index);; edge = plain_id(faces[previous(edge)].across)) {
            if (orient(at, faces[next(edge)].at, before) >= 0 && orient(at, faces[previous(edge)].at, before) <= 0) {
                found = face_of(edge);
                if (turns_left) return found;
            }
            if ((faces[previous(edge)].across & wall_bit) != 0) return found;
        }
    }

    bool is_corner(node_id index) const { return index < corners_; }
    node_id node_of(node_id entrance) const { return corners_ + entrance; }
    node_id entrance_of(node_id index) const { return index - corners_; }

    /// Two meshes with the same corners and walls have the same.
    std::uint64_t fingerprint() const { return fingerprint_; }

    /// The faces of a dead end have consecutive ranks, so one comparison tells whether it holds a face.
    node_id rank_of(node_id face) const { return branches_[face].first; }

    /// Whether a way to the face of this rank, or from a link, may go through a face that is in a dead end.
    LODESTAR_INLINE bool leads_to(node_id face, node_id rank) const {
        return rank - branches_[face].first <= branches_[face].further;
    }

    LODESTAR_INLINE void expect(node_id face) const { prefetch(branches_.data(), face); }

    bool has_links() const { return !link_ends_.empty(); }

    /// Calls `visit(node)` for each end of a link in a face.
    template <class Visit>
    void each_link_end_in(node_id face, Visit visit) const {
        for (node_id at = first_link_end_[face]; at != no_node; at = link_ends_[at].next) visit(link_ends_[at].node);
    }

    std::size_t memory_bytes() const {
        return bytes_of(nodes_) + bytes_of(corner_of_vertex_) + bytes_of(branches_) + bytes_of(first_link_end_) +
               bytes_of(link_ends_);
    }

private:
    /// The faces beyond one in a dead end have the next `further` ranks after its own.
    struct branch {
        node_id first;
        node_id further;
    };

    struct link_end {
        node_id node;
        node_id next;
    };

    /// A corner on a seam has a vertex on each sheet, so it is known by the edge that begins its fan.
    void number_corners(const unit_ground& ground) {
        const walk_faces& faces = ground.faces;
        const auto each_reflex = [&](auto visit) {
            for (node_id face = 0; face < faces.size(); ++face) {
                for (node_id edge = edge_of(face, 0); faces.face(face).is_open && (edge & 3) < 3; ++edge) {
                    if ((faces[edge].vertex & reflex_bit) != 0) visit(edge, faces.reflex_fan(faces[edge].vertex));
                }
            }
        };
        const auto key_of = [&](node_id edge) {
            const site wall = faces[next(edge)].at;
            return std::tuple{faces[edge].at.x, faces[edge].at.y, wall.x, wall.y, faces.face(face_of(edge)).sheet};
        };
        const auto is_before = [&](node_id a, node_id b) { return key_of(a) < key_of(b); };
        vector<node_id> firsts;
        each_reflex([&](node_id edge, const fan& bounds) {
            if (faces[edge].at == faces[bounds.first_edge].at) firsts.push_back(bounds.first_edge);
        });
        std::sort(firsts.begin(), firsts.end(), is_before);
        firsts.erase(std::unique(firsts.begin(), firsts.end()), firsts.end());
        corners_ = static_cast<node_id>(firsts.size());
        nodes_.reserve(firsts.size() + std::size_t{2} * ground.plan.links().size());
        byte_writer keys;
        for (const node_id edge : firsts) {
            nodes_.push_back({faces[edge].at, face_of(edge)});
            keys.bytes.clear();
            keys.number(fingerprint_);
            std::apply([&](auto... parts) { (keys.number(parts), ...); }, key_of(edge));
            fingerprint_ = checksum(keys.bytes.data(), keys.bytes.size());
        }
        corner_of_vertex_.resize(ground.plan.lines().faces().vertex_count());
        each_reflex([&](node_id edge, const fan& bounds) {
            const auto place = std::lower_bound(firsts.begin(), firsts.end(), bounds.first_edge, is_before);
            corner_of_vertex_[plain_id(faces[edge].vertex)] = {packed(bounds.first - faces[edge].at),
                                                               packed(bounds.last - faces[edge].at),
                                                               static_cast<node_id>(place - firsts.begin())};
        });
    }

    void number_dead_ends(const walk_faces& faces) {
        branches_.resize(faces.size());
        vector<node_id> order;
        order.reserve(faces.size());
        buffer<node_id> waiting;
        for (node_id root = 0; root < faces.size(); ++root) {
            if (!faces.face(root).is_open || faces.face(root).exit != walk_face::no_exit) continue;
            for (waiting.push_back(root); !waiting.empty();) {
                const node_id face = waiting.back();
                waiting.pop_back();
                branches_[face].first = static_cast<node_id>(order.size());
                order.push_back(face);
                for (const walk_corner& each : faces.face(face).corners) {
                    if ((each.across & dead_end_bit) != 0) waiting.push_back(face_of(plain_id(each.across)));
                }
            }
        }
        for (std::size_t i = order.size(); i-- > 0;) {
            if (const node_id outer = way_out(faces, order[i]); outer != no_node)
                branches_[outer].further += branches_[order[i]].further + 1;
        }
    }

    static node_id way_out(const walk_faces& faces, node_id face) {
        const walk_face& own = faces.face(face);
        return own.exit == walk_face::no_exit ? no_node : face_of(plain_id(own.corners[own.exit].across));
    }

    void place_link_ends(const unit_ground& ground) {
        const mesh_links& links = ground.plan.links();
        if (!links.empty()) first_link_end_.assign(ground.faces.size(), no_node);
        id_set around;
        for (node_id entrance = 0; entrance < 2 * links.size(); ++entrance) {
            const place end = links.start_of(entrance);
            const bool is_in_use = links[entrance / 2].serial != 0 && ground.face_at(end) != no_node &&
                                   ground.face_at(links.end_of(entrance)) != no_node;
            nodes_.push_back({end.at, is_in_use ? ground.face_at(end) : no_node});
            if (!is_in_use) continue;
            ground.faces.list_faces_at(nodes_.back().face, end.at, around,
                                       [&](node_id edge) { return ground.is_wall(edge); });
            for (node_id face : around) {
                link_ends_.push_back({node_of(entrance), first_link_end_[face]});
                first_link_end_[face] = static_cast<node_id>(link_ends_.size() - 1);
                // A one-way link may land in a dead end, which every sweep from a goal must then look into.
                for (; face != no_node && branches_[face].further != no_node; face = way_out(ground.faces, face))
                    branches_[face].further = no_node;
            }
        }
    }

    vector<node> nodes_;
    vector<corner> corner_of_vertex_;
    vector<branch> branches_;
    vector<node_id> first_link_end_;  // There is one for each face, if there are links.
    vector<link_end> link_ends_;
    node_id corners_ = 0;
    std::uint64_t fingerprint_ = 0;
};

}  // namespace lodestar::detail::exact
