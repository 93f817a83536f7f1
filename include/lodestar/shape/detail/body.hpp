// The outline of a unit that follows a line, from its radius and its size in cells.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>
#include <lodestar/core/detail/math.hpp>
#include <lodestar/core/error.hpp>

namespace lodestar {

/// Lines can be asked to keep at most this radius, in cells, from walls.
inline constexpr double max_radius = 256;

namespace detail {

/// A positive radius is raised to this, which the tolerance for rounding cannot swallow at any coordinate.
inline constexpr double least_radius = 1e-4;

inline error radius_error(double radius) {
    return cost_error(radius) == errc::none && radius <= max_radius ? errc::none : errc::bad_radius;
}

/// An upright square with rounded corners, centred on the line: every point within `rounding` of a square that reaches
/// `half_side` each way. A disc has no `half_side`, a square no `rounding`, and a point neither.
struct body {
    double half_side = 0;
    double rounding = 0;

    /// The outline that holds both a disc and a unit's square of cells. A unit of size 1 is only its disc.
    static body of(double radius, int unit_size) {
        constexpr double root_two = 1.4142135623730951;
        const double half = unit_size > 1 ? unit_size / 2.0 : 0;
        if (radius <= half) return {half, 0};
        radius = larger(radius, least_radius);
        // The least square whose rounding still covers the unit's corners, in whole half cells for `half_cell_map`.
        const double least = larger(0.0, (half * root_two - radius) / (root_two - 1));
        const double side = smaller(half, detail::math::ceil(2 * least) / 2);
        return {side, radius - side};
    }

    double extent() const { return half_side + rounding; }

    body shrunk_to(double less) const {
        const double side = smaller(half_side, larger(0.0, less));
        return {side, larger(0.0, smaller(rounding, less - side))};
    }

    /// How far a line may run from an end that is too near a wall before it must have room for the whole body.
    /// Leaving a right-angled nook takes sqrt(2) times the extent, and the next half cell is up to 0.71 further.
    double longest_escape() const { return 1.5 * extent() + 0.75; }
};

}  // namespace detail
}  // namespace lodestar
