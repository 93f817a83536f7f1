// An engine's polygons as triangles on the lattice, which know their neighbours.
#pragma once

#include <lodestar/field/detail/disjoint_sets.hpp>
#include <lodestar/navmesh/detail/plan/surface_triangle.hpp>
#include <lodestar/search/prices.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

namespace lodestar::detail::exact {

/// Edges are numbered as in a triangulation.
struct relief {
    struct triangle {
        std::array<node_id, 3> corners;
        std::array<node_id, 3> twins;
        terrain_kind kind;
    };

    vector<raised_site> vertices;
    vector<triangle> triangles;

    /// Triangles with no area in plan view are left out, and their vertices are united here instead.
    disjoint_sets risers;

    node_id add_vertex(raised_site at) { return vertices.push_back(at), risers.add(); }

    node_id& vertex_of(node_id edge) { return triangles[face_of(edge)].corners[edge & 3]; }
    node_id& twin_of(node_id edge) { return triangles[face_of(edge)].twins[edge & 3]; }
    raised_site start_of(node_id edge) const { return vertices[triangles[face_of(edge)].corners[edge & 3]]; }
    void join(node_id edge, node_id other) { twin_of(edge) = other, twin_of(other) = edge; }

    template <class Visit>
    void each_edge(Visit visit) const {
        for (node_id face = 0; face < triangles.size(); ++face) {
            for (node_id k = 0; k < 3; ++k) visit(edge_of(face, k));
        }
    }

    /// Of the triangles that have the same corners, keeps the last. Each begins at its least corner.
    void drop_repeats() {
        vector<std::uint8_t> is_repeated(triangles.size());
        each_group(
            [&](auto add) {
                for (node_id face = 0; face < triangles.size(); ++face) {
                    const auto [a, b, c] = triangles[face].corners;
                    add(a, std::uint64_t{b} << 32 | c, face);
                }
            },
            [&](const entry* first, std::size_t count) {
                for (std::size_t i = 0; i + 1 < count; ++i) is_repeated[first[i].second] = 1;
            });
        std::size_t kept = 0;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (is_repeated[i] == 0) triangles[kept++] = triangles[i];
        }
        triangles.resize(kept);
    }

    /// Joins the triangles at each edge that has exactly one on either side.
    void join_shared_edges() {
        each_group(
            [&](auto add) {
                each_edge([&](node_id edge) {
                    const node_id from = vertex_of(edge);
                    const node_id to = vertex_of(next(edge));
                    add(smaller(from, to), larger(from, to), edge);
                });
            },
            [&](const entry* first, std::size_t count) {
                if (count == 2 && vertex_of(first[0].second) != vertex_of(first[1].second))
                    join(first[0].second, first[1].second);
            });
    }

private:
    using entry = std::pair<std::uint64_t, node_id>;

    /// `list(add)` calls `add(vertex, key, id)` for each item. Visits each group that is alike in vertex and key.
    template <class List, class Visit>
    void each_group(List list, Visit visit) const {
        vector<node_id> starts(vertices.size() + 1);
        list([&](node_id vertex, std::uint64_t /*key*/, node_id /*id*/) { ++starts[vertex]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        vector<entry> entries(starts.back());
        list([&](node_id vertex, std::uint64_t key, node_id id) { entries[--starts[vertex]] = {key, id}; });
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            entry* first = entries.data() + starts[vertex];
            entry* const end = entries.data() + starts[vertex + 1];
            std::sort(first, end);
            for (entry* last = first; first != end; first = last) {
                while (last != end && last->first == first->first) ++last;
                visit(first, static_cast<std::size_t>(last - first));
            }
        }
    }
};

}  // namespace lodestar::detail::exact
