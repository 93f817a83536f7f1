// Turns an engine's triangles or convex polygons into a blueprint.
#pragma once

#include <lodestar/navmesh/detail/building/joining.hpp>
#include <lodestar/navmesh/detail/building/overlay.hpp>
#include <lodestar/navmesh/detail/building/polygon_cutter.hpp>
#include <lodestar/navmesh/detail/building/polygon_soup.hpp>
#include <lodestar/navmesh/detail/building/sheets.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

namespace lodestar::detail::exact {

/// Vertices that no polygon uses may hold anything.
class soup_reader {
public:
    soup_reader(const polygon_soup& soup, const navmesh_options& options)
        : soup_(soup), options_(options), bounds_(options.ground) {}

    blueprint read() {
        if (const error fault = options_fault(options_, soup_.ends.size())) return faulty_blueprint(fault);
        if (larger(soup_.corners.size(), soup_.vertices.size()) > max_source_corners)
            return faulty_blueprint(errc::too_large);
        numbers_.assign(soup_.vertices.size(), no_node);
        for (std::size_t i = 0; i < soup_.ends.size(); ++i) {
            if (const error fault = polygon_fault(i)) return faulty_blueprint(fault, i);
        }
        if (soup_.ends.back() != soup_.corners.size()) return faulty_blueprint(errc::bad_index, soup_.ends.size());

        blueprint made = bounds_.blank();
        limits_ = bounds_.tolerances_in(made.frame, options_);
        snap_vertices(made.frame);
        const number level = ground_.vertices[0].height;
        const bool is_level = std::all_of(ground_.vertices.begin(), ground_.vertices.end(),
                                          [&](const raised_site& each) { return each.height == level; });
        // With heights, a sliver that rounding had turned over would be taken for another floor.
        polygon_cutter cutter(ground_, is_level ? 0 : limits_.rounding, limits_.rounding);
        vector<node_id> ring;
        for (std::size_t i = 0; i < soup_.ends.size(); ++i) {
            ring.clear();
            for (std::size_t k = start_of(i); k < soup_.ends[i]; ++k)
                ring.push_back(numbers_[static_cast<std::size_t>(soup_.corners[k])]);
            if (const error fault = cutter.add(ring, kind_of(i))) return faulty_blueprint(fault, i);
        }
        if (ground_.triangles.empty())
            return is_level ? faulty_blueprint(errc::degenerate_polygon, 0) : faulty_blueprint(errc::all_upright);
        ground_.drop_repeats();
        ground_.join_shared_edges();
        if (is_level) {
            made.heights = height_surface(level);
            draw_level(made);
        } else if (const error fault = draw_floors(made)) {
            return faulty_blueprint(fault);
        }
        return made;
    }

private:
    std::size_t start_of(std::size_t polygon) const { return polygon == 0 ? 0 : soup_.ends[polygon - 1]; }
    terrain_kind kind_of(std::size_t polygon) const {
        return options_.kinds.empty() ? terrain_kind{} : options_.kinds[polygon];
    }

    error polygon_fault(std::size_t polygon) {
        if (soup_.ends[polygon] > soup_.corners.size()) return errc::bad_index;
        if (soup_.ends[polygon] < start_of(polygon) + 3) return errc::degenerate_polygon;
        if (!kind_of(polygon).is_valid()) return errc::bad_kind;
        for (std::size_t k = start_of(polygon); k < soup_.ends[polygon]; ++k) {
            if (static_cast<std::uint64_t>(soup_.corners[k]) >= soup_.vertices.size()) return errc::bad_index;
            const auto index = static_cast<std::size_t>(soup_.corners[k]);
            if (std::exchange(numbers_[index], 0U) == 0) continue;
            if (const error fault = bounds_.add(soup_.vertices[index])) return fault;
        }
        return {};
    }

    /// Vertices that snap to the same place get the same number.
    void snap_vertices(const frame& lattice) {
        vector<std::tuple<std::int32_t, std::int32_t, number, node_id>> snapped;
        for (node_id i = 0; i < numbers_.size(); ++i) {
            if (numbers_[i] == no_node) continue;
            const site at = lattice.site_of(in_plan(soup_.vertices[i], options_.ground));
            snapped.emplace_back(at.x, at.y, lattice.units(bounds_.height(soup_.vertices[i])), i);
        }
        std::sort(snapped.begin(), snapped.end());
        for (const auto& [x, y, height, index] : snapped) {
            const raised_site at{{x, y}, height};
            if (ground_.vertices.empty() || ground_.vertices.back() != at) ground_.add_vertex(at);
            numbers_[index] = static_cast<node_id>(ground_.vertices.size() - 1);
        }
    }

    terrain_kind kind_at(node_id edge) const { return ground_.triangles[face_of(edge)].kind; }

    /// Each kind is one ring, made of the edges that it does not share with itself.
    void draw_level(blueprint& made) {
        vector<overlay_ring> rings;
        for (node_id kind = 0; kind < terrain_kind::count; ++kind) rings.push_back({kind, false, kind});
        vector<boundary> edges;
        ground_.each_edge([&](node_id edge) {
            const node_id twin = ground_.twin_of(edge);
            if (twin == no_node || kind_at(twin) != kind_at(edge))
                edges.push_back({ground_.start_of(edge).at, ground_.start_of(next(edge)).at, kind_at(edge).value()});
        });
        region_overlay(welded_rings(edges, limits_.weld, [&](node_id, node_id) { return limits_.weld; }), rings)
            .draw(made);
    }

    error draw_floors(blueprint& made) {
        if (const error fault = rim_joiner(ground_, limits_).join_all()) return fault;
        vector<surface_triangle> triangles(ground_.triangles.size());
        ground_.each_edge([&](node_id edge) {
            surface_triangle& own = triangles[face_of(edge)];
            own.corners[edge & 3] = ground_.start_of(edge).at;
            own.heights[edge & 3] = ground_.start_of(edge).height;
            own.twins[edge & 3] = ground_.twin_of(edge);
        });
        vector<std::uint16_t> sheets;
        made.sheets = sheet_sorter(triangles, limits_).share_out(sheets);
        if (made.sheets == 0) return errc::too_many_floors;

        vector<boundary> pieces;
        ground_.each_edge([&](node_id edge) {
            const node_id twin = ground_.twin_of(edge);
            const std::uint16_t sheet = sheets[face_of(edge)];
            const bool is_seam = twin != no_node && sheets[face_of(twin)] != sheet;
            if (twin != no_node && !is_seam && kind_at(twin) == kind_at(edge)) return;
            boundary piece{ground_.start_of(edge).at, ground_.start_of(next(edge)).at,
                           area_of_kind(made.areas, kind_at(edge)), sheet};
            if (twin == no_node) piece.role = boundary::role::wall;
            if (is_seam) piece.role = boundary::role::seam, piece.partner = sheets[face_of(twin)];
            if (piece.from != piece.to) pieces.push_back(piece);
        });
        made.boundaries = straightener(pieces).merged();
        made.heights = height_surface(std::move(triangles), std::move(sheets), made.sheets);
        return {};
    }

    const polygon_soup& soup_;
    const navmesh_options& options_;
    source_bounds bounds_;
    tolerances limits_{};
    vector<node_id> numbers_;  // For each of the soup's vertices, this is the relief's, or `no_node` if it is unused.
    relief ground_;
};

inline blueprint blueprint_of_polygons(const polygon_soup& soup, const navmesh_options& options) {
    return soup_reader(soup, options).read();
}

}  // namespace lodestar::detail::exact
