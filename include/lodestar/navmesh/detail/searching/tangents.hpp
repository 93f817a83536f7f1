// The straight and curved pieces of a disc's shortest path, which wraps a circle of its own radius round each corner.
#pragma once

#include <lodestar/navmesh/detail/geometry/exact.hpp>

#include <bit>
#include <cstdint>
#include <optional>

namespace lodestar::detail::exact {

/// Rounding may bring a line this much nearer to a wall than its radius.
inline constexpr number clearance_tolerance = 3;

/// A circle's radius is positive if a path goes round it anticlockwise, negative if clockwise, and 0 for a point.
struct circle {
    site centre;
    number radius;

    /// Returns where a path with this unit heading touches it.
    site touched_by(offset heading) const { return radius == 0 ? centre : centre + along(left_of(heading), -radius); }
};

struct tangent {
    offset heading;  ///< It is a unit vector.
    number length;
};

/// Returns the tangent from one circle to another, unless they overlap so that there is none.
inline std::optional<tangent> tangent_between(circle from, circle to) {
    const offset way = to.centre - from.centre;
    const number shift = to.radius - from.radius;
    const number square = squared(way);
    if (const number least = magnitude(shift) - clearance_tolerance; least > 0 && square < least * least) return {};
    const number straight = square > shift * shift ? root_of(square - shift * shift) : 0;
    if (square == 0) return tangent{unit_of(way), 0};
    // The length of this vector is `square`, so it needs no second root.
    const offset heading = way * straight - left_of(way) * shift;
    const int spare = larger(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(square))) - 31);
    const number size = square >> spare;
    return tangent{{(heading.x >> spare) * unit_length / size, (heading.y >> spare) * unit_length / size}, straight};
}

/// Returns the length of the arc between two unit headings, at most half a turn apart. It is within 0.1%.
inline number arc_length(offset from, offset to, number radius) {
    constexpr number half_turn = 3373259426;
    const bool is_obtuse = dot(from, to) < 0;
    // Twice the arcsine of half the chord, by its series with the last term raised to stand for the rest.
    const number chord = length(is_obtuse ? to + from : to - from);
    const number square = unscaled(chord * chord);
    number sum = unit_length / 920;
    for (const number term : {3 * unit_length / 640, unit_length / 24, unit_length})
        sum = term + unscaled(sum * square);
    const number angle = unscaled(sum * chord);
    return unscaled((is_obtuse ? half_turn - angle : angle) * magnitude(radius));
}

}  // namespace lodestar::detail::exact
