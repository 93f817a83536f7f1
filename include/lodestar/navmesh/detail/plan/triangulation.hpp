// A constrained Delaunay triangulation of each sheet's whole plane, in which vertices and constraints come and go.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/navmesh/detail/geometry/exact.hpp>
#include <lodestar/navmesh/detail/plan/undoable.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// An edge is one side of one face, and runs anticlockwise round it. Face `f` has the edges `4f` to `4f + 2`.
constexpr node_id face_of(node_id edge) { return edge >> 2; }
constexpr node_id edge_of(node_id face, node_id corner) { return face << 2 | corner; }
constexpr node_id next(node_id edge) { return edge ^ (0x2'3'1U >> 4 * (edge & 3) & 3); }
constexpr node_id previous(node_id edge) { return edge ^ (0x3'1'2U >> 4 * (edge & 3) & 3); }

class triangulation {
public:
    /// A corner also describes the edge that leaves it.
    struct corner {
        site at;
        node_id vertex;
        node_id twin;        ///< The same edge in the next face, or `no_node` on the rim of the plane.
        node_id constraint;  ///< An edge may be flipped only while this is `no_node`. Its twin has the same.
    };

    struct face {
        std::array<corner, 3> corners;
        std::uint16_t sheet;
        bool is_touched;
        bool is_free;  ///< Then its first twin is the next free face, and its second a face that was nearby.
    };

    struct vertex {
        site at;
        node_id edge;  ///< One that leaves it; or, if it is free, the next free vertex.
    };

    void reserve(std::size_t vertices) { vertices_.reserve(vertices), faces_.reserve(2 * vertices); }

    /// Adds a square of two faces, which holds every site.
    void add_sheet() {
        constexpr std::int32_t out = outer_extent;
        const node_id first = vertices_.size();
        for (const site at : {site{-out, -out}, site{out, -out}, site{out, out}, site{-out, out}})
            vertices_.add({at, 0});
        const auto sheet = static_cast<std::uint16_t>(sheets_.add({.first_face = faces_.size()}));
        const node_id lower = new_face(sheet);
        const node_id upper = new_face(sheet);
        for (node_id k = 0; k < 3; ++k) {
            put(edge_of(upper, k), leaving(first + (k + 2) % 4, no_node));
            put(edge_of(lower, k), leaving(first + k, k == 2 ? edge_of(upper, 2) : no_node));
        }
        put(edge_of(upper, 2), leaving(first, edge_of(lower, 2)));
    }

    node_id sheet_count() const { return sheets_.size(); }
    node_id face_count() const { return faces_.size(); }
    node_id vertex_count() const { return vertices_.size(); }
    node_id faces_on(std::uint16_t sheet) const { return sheets_[sheet].face_count; }
    const face& face_at(node_id index) const { return faces_[index]; }
    const vertex& vertex_at(node_id index) const { return vertices_[index]; }
    const corner& operator[](node_id edge) const { return faces_[face_of(edge)].corners[edge & 3]; }
    std::uint16_t sheet_of(node_id vertex_index) const { return faces_[face_of(vertices_[vertex_index].edge)].sheet; }

    /// Returns the next edge anticlockwise round the vertex that `edge` leaves.
    node_id turned(node_id edge) const { return (*this)[previous(edge)].twin; }

    /// Calls `visit(edge)` for each edge that leaves a vertex, which is not one of a sheet's outer four.
    template <class Visit>
    void each_edge_from(node_id vertex_index, Visit visit) const {
        const node_id first = vertices_[vertex_index].edge;
        node_id edge = first;
        do visit(edge);
        while ((edge = turned(edge)) != first);
    }

    /// Returns the edge from one vertex to another, or `no_node`. It takes time by the smaller number of edges.
    node_id edge_between(node_id from, node_id to) const {
        std::array<node_id, 2> edges{vertices_[from].edge, vertices_[to].edge};
        for (const std::array<node_id, 2> ends{from, to};;) {
            for (std::size_t i = 0; i < 2; ++i) {
                if (magnitude(vertices_[ends[i]].at.x) == outer_extent) continue;
                if ((*this)[next(edges[i])].vertex == ends[1 - i]) return i == 0 ? edges[i] : (*this)[edges[i]].twin;
                if ((edges[i] = turned(edges[i])) == vertices_[ends[i]].edge) return no_node;
            }
        }
    }

    /// Returns a face that holds a site, by walking from a face that is or was on that sheet.
    node_id locate(std::uint16_t sheet, site at, node_id from) const {
        if (from >= faces_.size() || faces_[from].sheet != sheet) from = sheets_[sheet].first_face;
        while (faces_[from].is_free) from = faces_[from].corners[1].twin;
        // A fixed choice between two edges could lead round in a circle (Devillers, Pion and Teillaud, 2002).
        for (std::uint32_t choice = 1;; choice = choice * 1664525 + 1013904223) {
            const auto& [a, b, c] = faces_[from].corners;
            const unsigned beyond = unsigned{orient(a.at, b.at, at) < 0} | unsigned{orient(b.at, c.at, at) < 0} << 1 |
                                    unsigned{orient(c.at, a.at, at) < 0} << 2;
            if (beyond == 0) return from;
            const int exit = (choice >> 31) != 0 ? std::countr_zero(beyond) : 31 - std::countl_zero(beyond);
            from = face_of(faces_[from].corners[static_cast<std::size_t>(exit)].twin);
        }
    }

    /// Returns the vertex of a face at a site, or `no_node`.
    node_id vertex_in(node_id index, site at) const {
        for (const corner& each : faces_[index].corners) {
            if (each.at == at) return each.vertex;
        }
        return no_node;
    }

    /// Adds a vertex in the face that holds it. It must not lie on a vertex or a constraint.
    node_id insert(node_id index, site at) {
        const face old = faces_[index];
        const node_id added = new_vertex(old.sheet, at);
        const std::array<node_id, 3> parts{index, new_face(old.sheet), new_face(old.sheet)};
        for (node_id k = 0; k < 3; ++k) {
            put(edge_of(parts[k], 0), old.corners[k]);
            put(edge_of(parts[k], 1), leaving(old.corners[(k + 1) % 3].vertex, edge_of(parts[(k + 1) % 3], 2)));
            put(edge_of(parts[k], 2), leaving(added, edge_of(parts[(k + 2) % 3], 1)));
            suspects_.push_back(edge_of(parts[k], 0));
        }
        for (node_id k = 0; k < 3; ++k) {
            if (orient(old.corners[k].at, old.corners[(k + 1) % 3].at, at) == 0) flip(edge_of(parts[k], 0));
        }
        return added;
    }

    /// Removes a vertex that no constraint ends at.
    void remove(node_id gone) {
        const site at = vertices_[gone].at;
        node_id edge = vertices_[gone].edge;
        while (turned(turned(turned(edge))) != edge) {
            const site before = (*this)[previous((*this)[edge].twin)].at;
            const site after = (*this)[previous(edge)].at;
            if (orient(before, (*this)[next(edge)].at, after) > 0 && orient(before, after, at) >= 0) {
                flip(edge);
                edge = previous(edge);
            } else {
                edge = turned(edge);
            }
        }
        const std::array<node_id, 3> spokes{edge, turned(edge), turned(turned(edge))};
        const std::array<corner, 3> rim{(*this)[next(spokes[0])], (*this)[next(spokes[1])], (*this)[next(spokes[2])]};
        const node_id kept = face_of(edge);
        for (node_id k = 0; k < 3; ++k) put(edge_of(kept, k), rim[k]), suspects_.push_back(edge_of(kept, k));
        free_face(face_of(spokes[1]), kept);
        free_face(face_of(spokes[2]), kept);
        vertices_.edit(gone).edge = std::exchange(sheets_.edit(faces_[kept].sheet).free_vertex, gone);
    }

    /// Flips edges until two vertices are joined, and returns that edge (Sloan, 1993). No vertex or constraint may be
    /// in the way.
    node_id join(node_id from, node_id to) {
        if (const node_id edge = edge_between(from, to); edge != no_node) return edge;
        const site a = vertices_[from].at;
        const site b = vertices_[to].at;
        node_id edge = vertices_[from].edge;
        while (orient(a, b, (*this)[next(edge)].at) >= 0 || orient(a, b, (*this)[previous(edge)].at) <= 0)
            edge = turned(edge);
        crossing_.clear();
        for (edge = next(edge);;) {
            crossing_.push_back({(*this)[edge].vertex, (*this)[next(edge)].vertex});
            edge = previous((*this)[edge].twin);
            if ((*this)[edge].vertex == to) break;
            if (orient(a, b, (*this)[edge].at) > 0) edge = previous(edge);
        }
        while (!crossing_.empty()) {
            std::size_t kept = 0;
            for (const std::array<node_id, 2> ends : crossing_) {
                edge = edge_between(ends[0], ends[1]);
                const corner left = (*this)[previous(edge)];
                const corner right = (*this)[previous((*this)[edge].twin)];
                if (!crosses(left.at, right.at, (*this)[edge].at, (*this)[next(edge)].at)) {
                    crossing_[kept++] = ends;
                    continue;
                }
                flip(edge);
                suspects_.push_back(edge);
                if (crosses(a, b, left.at, right.at)) crossing_[kept++] = {left.vertex, right.vertex};
            }
            crossing_.resize(kept);
            // The flips may be quadratically many, and each lists its edges again.
            if (suspects_.size() > std::size_t{16} * faces_.size())
                sort_unique(
                    suspects_, [](node_id p, node_id q) { return p < q; }, [](node_id each) { return each; });
        }
        return edge_between(from, to);
    }

    void constrain(node_id edge, node_id constraint) {
        for (const node_id side : {edge, (*this)[edge].twin})
            touch(face_of(side)).corners[side & 3].constraint = constraint;
        if (constraint == no_node) suspects_.push_back(edge);
    }

    /// Flips edges until the triangulation is Delaunay again (Lawson, 1977).
    void settle() {
        while (!suspects_.empty()) {
            const node_id edge = suspects_.back();
            suspects_.pop_back();
            const corner& own = (*this)[edge];
            if (own.constraint == no_node && own.twin != no_node && !faces_[face_of(edge)].is_free &&
                in_circle(own.at, (*this)[next(edge)].at, (*this)[previous(edge)].at, (*this)[previous(own.twin)].at))
                flip(edge);
        }
    }

    /// Notes that a face has changed, and returns it.
    face& touch(node_id index) {
        if (faces_[index].is_touched) return faces_.edit_again(index);
        touched_.push_back(index);
        face& own = faces_.edit(index);
        own.is_touched = true;
        return own;
    }

    /// Returns the faces that have changed since the last `commit`, with those that were freed.
    const buffer<node_id>& touched() const { return touched_; }

    void commit() {
        for (const node_id index : touched_) faces_.edit_again(index).is_touched = false;
        touched_.clear();
        faces_.commit(), vertices_.commit(), sheets_.commit();
    }

    void undo() {
        touched_.clear(), suspects_.clear();
        faces_.undo(), vertices_.undo(), sheets_.undo();
    }

    std::size_t memory_bytes() const {
        return faces_.memory_bytes() + vertices_.memory_bytes() + bytes_of(touched_) + bytes_of(suspects_);
    }

private:
    /// A sheet reuses only its own faces, so that an old face number is still a place to begin a walk.
    struct sheet_lists {
        node_id first_face = 0;
        node_id face_count = 0;
        node_id free_face = no_node;
        node_id free_vertex = no_node;
    };

    corner leaving(node_id vertex_index, node_id twin) const {
        return {vertices_[vertex_index].at, vertex_index, twin, no_node};
    }

    void put(node_id edge, corner value) {
        touch(face_of(edge)).corners[edge & 3] = value;
        vertices_.edit(value.vertex).edge = edge;
        if (value.twin == no_node) return;
        const node_id beside = face_of(value.twin);
        (faces_[beside].is_touched ? faces_.edit_again(beside) : faces_.edit(beside)).corners[value.twin & 3].twin =
            edge;
    }

    /// Afterwards `edge` is the other diagonal, and the edge before it leaves the vertex that it left.
    void flip(node_id edge) {
        const node_id twin = (*this)[edge].twin;
        const std::array<corner, 4> rim{(*this)[previous(edge)], (*this)[next(twin)], (*this)[previous(twin)],
                                        (*this)[next(edge)]};
        const std::array<node_id, 4> places{next(edge), previous(edge), next(twin), previous(twin)};
        touch(face_of(twin));
        put(edge, leaving(rim[2].vertex, twin));
        put(twin, leaving(rim[0].vertex, edge));
        for (std::size_t i = 0; i < 4; ++i) put(places[i], rim[i]), suspects_.push_back(places[i]);
    }

    node_id new_face(std::uint16_t sheet) {
        sheet_lists& lists = sheets_.edit(sheet);
        ++lists.face_count;
        if (lists.free_face == no_node) return faces_.add({{}, sheet, false, false});
        const node_id index = std::exchange(lists.free_face, faces_[lists.free_face].corners[0].twin);
        touch(index).is_free = false;
        return index;
    }

    void free_face(node_id index, node_id beside) {
        face& own = touch(index);
        sheet_lists& lists = sheets_.edit(own.sheet);
        --lists.face_count;
        own.is_free = true;
        own.corners[0].twin = std::exchange(lists.free_face, index);
        own.corners[1].twin = beside;
    }

    node_id new_vertex(std::uint16_t sheet, site at) {
        const node_id index = sheets_[sheet].free_vertex;
        if (index == no_node) return vertices_.add({at, 0});
        sheets_.edit(sheet).free_vertex = vertices_[index].edge;
        vertices_.edit(index).at = at;
        return index;
    }

    undoable<face> faces_;
    undoable<vertex> vertices_;
    undoable<sheet_lists> sheets_;
    buffer<node_id> touched_;
    buffer<node_id> suspects_;  // These edges may not be Delaunay.
    buffer<std::array<node_id, 2>> crossing_;
};

}  // namespace lodestar::detail::exact
