// Turns outlines with holes into a blueprint.
#pragma once

#include <lodestar/navmesh/detail/building/intake.hpp>
#include <lodestar/navmesh/detail/building/overlay.hpp>
#include <lodestar/navmesh/detail/building/welding.hpp>

#include <cstddef>
#include <vector>

namespace lodestar::detail::exact {

/// A hole of two points is a wall with no thickness.
inline error region_fault(const mesh_region& region, source_bounds& bounds, std::size_t& corners) {
    for (std::size_t ring = 0; ring <= region.holes.size(); ++ring) {
        const std::vector<point>& points = ring == 0 ? region.outline : region.holes[ring - 1];
        if (points.size() < (ring == 0 ? 3U : 2U)) return errc::degenerate_polygon;
        if ((corners += points.size()) > max_source_corners) return errc::too_large;
        for (const point at : points) {
            if (const error fault = bounds.add(at)) return fault;
        }
    }
    return {};
}

inline blueprint blueprint_of_outlines(const std::vector<mesh_region>& regions, const navmesh_options& options) {
    if (const error fault = options_fault(options, regions.size())) return faulty_blueprint(fault);
    const auto kind_of = [&](std::size_t i) { return options.kinds.empty() ? regions[i].kind : options.kinds[i]; };
    source_bounds bounds(options.ground);
    std::size_t corners = 0;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if (!kind_of(i).is_valid()) return faulty_blueprint(errc::bad_kind, i);
        if (const error fault = region_fault(regions[i], bounds, corners)) return faulty_blueprint(fault, i);
    }

    blueprint made = bounds.blank();
    vector<overlay_ring> rings;
    vector<boundary> edges;
    const auto add_ring = [&](const std::vector<point>& points, node_id region, bool is_hole) {
        site last = made.frame.site_of(points.back());
        for (const point each : points) {
            const site at = made.frame.site_of(each);
            if (at != last) edges.push_back({std::exchange(last, at), at, static_cast<node_id>(rings.size())});
        }
        rings.push_back({region, is_hole, kind_of(region)});
    };
    for (node_id i = 0; i < regions.size(); ++i) {
        const std::size_t first = edges.size();
        add_ring(regions[i].outline, i, false);
        const auto turns = [&](const boundary& each) {
            return orient(edges[first].from, edges[first].to, each.to) != 0;
        };
        if (std::none_of(edges.data() + first, edges.data() + edges.size(), turns))
            return faulty_blueprint(errc::degenerate_polygon, i);
        for (const std::vector<point>& hole : regions[i].holes) add_ring(hole, i, true);
    }

    // The gaps within a region were drawn on purpose, so only rounding closes them.
    const tolerances limits = bounds.tolerances_in(made.frame, options);
    const auto reach = [&](node_id a, node_id b) {
        return a == b ? snapping_error : rings[a].region == rings[b].region ? limits.rounding : limits.weld;
    };
    region_overlay(welded_rings(edges, limits.weld, reach), rings).draw(made);
    return made;
}

}  // namespace lodestar::detail::exact
