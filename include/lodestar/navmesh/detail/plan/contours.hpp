// The lines along which the ground passes into or out of an obstacle's range of heights.
#pragma once

#include <lodestar/navmesh/detail/plan/height_surface.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar::detail::exact {

/// Returns the part of a segment that lies in a box, give or take a unit.
inline std::optional<std::array<site, 2>> part_within(const box& zone, std::array<site, 2> ends) {
    for (int side = 0; side < 4; ++side) {
        const auto beyond = [&](site at) -> number {
            return std::array{zone.low.x - at.x, at.x - zone.high.x, zone.low.y - at.y,
                              at.y - zone.high.y}[static_cast<std::size_t>(side)];
        };
        if (beyond(ends[0]) < beyond(ends[1])) std::swap(ends[0], ends[1]);
        const number out = beyond(ends[0]);
        if (beyond(ends[1]) > 0) return std::nullopt;
        if (out > 0) ends[0] = between(ends[0], ends[1], out, out - beyond(ends[1]));
    }
    return ends;
}

/// Returns the line across a triangle at one height. Triangles that share an edge agree on where it crosses that.
/// It passes through any corner that is almost at that height, which would otherwise leave a sliver.
inline std::optional<std::array<site, 2>> contour_of(const surface_triangle& ground, number level) {
    std::array<site, 2> ends{};
    std::size_t count = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        raised_site low = ground.raised(k);
        raised_site high = ground.raised(surface_triangle::after(k));
        if (high.height < low.height) std::swap(low, high);
        if (level <= low.height || high.height < level) continue;
        const number below = level - low.height;
        const number above = high.height - level;
        const bool is_at_corner = smaller(below, above) <= 256 + (magnitude(level) >> 21);
        ends[count++] = is_at_corner ? (below < above ? low : high).at : between(low.at, high.at, below, below + above);
    }
    return count == 2 ? std::optional{ends} : std::nullopt;
}

/// Calls `visit(from, to)` for segments within `zone` that divide a sheet's ground between two heights from the rest.
/// They are contours on slopes, and the edges of steps.
template <class Visit>
void each_contour(const height_surface& surface, std::uint16_t sheet, const box& zone, number bottom, number top,
                  Visit visit) {
    const auto report = [&](const std::optional<std::array<site, 2>>& line) {
        const auto part = line ? part_within(zone, *line) : std::nullopt;
        if (part && (*part)[0] != (*part)[1]) visit((*part)[0], (*part)[1]);
    };
    surface.each_triangle(sheet, zone, [&](const surface_triangle& ground) {
        report(contour_of(ground, bottom));
        report(contour_of(ground, top));
        for (std::size_t k = 0; k < 3; ++k) {
            if (ground.twins[k] == no_node) continue;
            const surface_triangle& other = surface.triangle(face_of(ground.twins[k]));
            const std::size_t own_end = surface_triangle::after(k);
            const std::size_t twin = ground.twins[k] & 3;
            const std::pair own{ground.heights[k], ground.heights[own_end]};
            const std::pair beyond{other.heights[surface_triangle::after(twin)], other.heights[twin]};
            const bool meets = smaller(own.first, own.second) <= top && bottom <= larger(own.first, own.second);
            const bool leaves =
                smaller(beyond.first, beyond.second) < bottom || top < larger(beyond.first, beyond.second);
            if (own != beyond && meets && leaves) report(std::array{ground.corners[k], ground.corners[own_end]});
        }
    });
}

}  // namespace lodestar::detail::exact
