// One triangle of the ground, with its heights.
#pragma once

#include <lodestar/navmesh/detail/geometry/box_tree.hpp>
#include <lodestar/navmesh/detail/plan/triangulation.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::exact {

/// A site and a height.
struct raised_site {
    site at;
    number height;

    friend constexpr bool operator==(const raised_site&, const raised_site&) = default;
};

/// Returns the height of the point of a segment that is nearest to `at` in plan view.
constexpr number height_along(const raised_site& from, const raised_site& to, site at) {
    const number progress = dot(at - from.at, to.at - from.at);
    const number whole = squared(to.at - from.at);
    if (progress <= 0 || from.height == to.height) return from.height;
    return progress >= whole ? to.height : from.height + scaled(to.height - from.height, progress, whole);
}

/// It is anticlockwise, unless welding has flattened it or turned a sliver over. Edges are numbered as in a
/// triangulation. Twins have the same ends in plan view, and differ in height at a step.
struct surface_triangle {
    std::array<site, 3> corners;
    std::array<node_id, 3> twins;  ///< Each is `no_node` at a wall.
    node_id facet;                 ///< Connected triangles that lie in one plane have the same.
    std::array<number, 3> heights;

    static constexpr std::size_t after(std::size_t corner) { return next(static_cast<node_id>(corner)); }
    static constexpr std::size_t before(std::size_t corner) { return previous(static_cast<node_id>(corner)); }

    raised_site raised(std::size_t corner) const { return {corners[corner], heights[corner]}; }
    number doubled_area() const { return orient(corners[0], corners[1], corners[2]); }
    number lowest() const { return smaller(heights[0], smaller(heights[1], heights[2])); }
    number highest() const { return larger(heights[0], larger(heights[1], heights[2])); }

    box bounds() const {
        box all = box_round(corners[0], corners[1]);
        all.add(corners[2]);
        return all;
    }

    /// Returns the barycentric coordinates of a site, times the doubled area.
    std::array<number, 3> weights(site at) const {
        const offset a = corners[0] - at;
        const offset b = corners[1] - at;
        const offset c = corners[2] - at;
        return {cross(b, c), cross(c, a), cross(a, b)};
    }

    static bool are_inside(const std::array<number, 3>& weights) {
        const number bits = weights[0] | weights[1] | weights[2];
        return bits > 0;
    }

    bool holds(site at) const { return are_inside(weights(at)); }

    bool is_within(number reach, site at) const {
        if (!bounds().grown(reach).has(at)) return false;
        if (holds(at)) return true;
        for (std::size_t k = 0; k < 3; ++k) {
            if (passes_within(corners[k] - at, corners[after(k)] - at, reach)) return true;
        }
        return false;
    }

    /// Returns the point of the triangle that is nearest to a site in plan view.
    raised_site nearest_to(site at) const {
        if (const auto shares = weights(at); are_inside(shares)) {
            if (heights[0] == heights[1] && heights[0] == heights[2]) return {at, heights[0]};
            const number whole = shares[0] + shares[1] + shares[2];
            return {at, heights[0] + scaled(heights[1] - heights[0], shares[1], whole) +
                            scaled(heights[2] - heights[0], shares[2], whole)};
        }
        raised_site best = raised(0);
        for (std::size_t k = 0; k < 3; ++k) {
            const site on = nearest_on(corners[k], corners[after(k)], at);
            if (squared(on - at) < squared(best.at - at)) best = {on, height_along(raised(k), raised(after(k)), at)};
        }
        return best;
    }
};

}  // namespace lodestar::detail::exact
