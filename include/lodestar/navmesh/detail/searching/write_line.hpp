// Writes a trail out in the caller's coordinates, with the heights of the ground under it.
#pragma once

#include <lodestar/navmesh/detail/searching/trail.hpp>
#include <lodestar/navmesh/mesh.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// `first` and `last` are the caller's own ends, or null for one that was moved.
inline void write_line(const floor_plan& plan, const trail& points, height_surface::cursor ground,
                       const mesh_point* first, const mesh_point* last, status outcome, number cost, double radius,
                       mesh_path& path) {
    const frame& lattice = plan.frame();
    buffer<double>& heights = mesh_access::heights(path);
    buffer<link_step>& links = mesh_access::links(path);
    buffer<raised_site>& bends = mesh_access::bends(path);
    path_writer::write(path, outcome, [&](route<point>& out) {
        heights.clear(), links.clear();
        out.reserve(16);
        // Appending leaves room to spare, so a path that is reused soon stops allocating.
        mesh_access::trail(path).clear();
        for (const trail_point& each : points) mesh_access::trail(path).push_back(each);
        const auto add = [&](point at, number height) { out.add(at), heights.push_back(lattice.measure(height)); };
        const auto exactly = [&](const mesh_point* given, site at) {
            return given != nullptr ? in_plan(*given, plan.source().ground) : lattice.point_of(at);
        };
        add(exactly(first, points[0].where.at), ground.height);
        for (std::size_t i = 1; i < points.size(); ++i) {
            const trail_point& own = points[i];
            if (own.entrance != no_node) {
                links.push_back({mesh_access::link(own.entrance / 2, own.link_serial), out.size() - 1});
                ground = plan.heights().locate(own.where.sheet, own.where.at);
            } else {
                bends.clear();
                plan.heights().walk(ground, own.where.at, own.where.sheet, bends);
                for (const raised_site each : bends) add(lattice.point_of(each.at), each.height);
            }
            add(exactly(i + 1 == points.size() ? last : nullptr, own.where.at), ground.height);
        }
        // Two ends may differ by less than the lattice can tell.
        if (last != nullptr && exactly(last, {}) != out.back()) add(exactly(last, {}), ground.height);
        return lattice.measure(cost);
    });
    line_writer::rules(path).radius = radius;
    mesh_access::frame(path) = lattice;
    mesh_access::ground(path) = plan.source().ground;
}

}  // namespace lodestar::detail::exact
