// The integers that a crowd moves in, and what each agent shows to the others.
#pragma once

#include <lodestar/navmesh/detail/geometry/exact.hpp>

#include <bit>
#include <cstdint>

namespace lodestar::detail::crowds {

using exact::number;
using exact::offset;
using exact::site;

/// A time is in these parts of a second. A velocity is in lattice units for each beat.
inline constexpr number second = 1 << 20;
inline constexpr number beat = second / 4;

/// No radius, speed or range is more than this, which keeps their products in 64 bits.
inline constexpr number most_length = number{1} << 28;

/// A smaller body could not be kept to its limits in whole lattice units.
inline constexpr number least_radius = 256;

constexpr number travelled(number speed, number time) { return speed * time / beat; }
constexpr offset travelled(offset velocity, number time) {
    return {travelled(velocity.x, time), travelled(velocity.y, time)};
}
constexpr number speed_to_cover(number distance, number time) { return distance * beat / time; }

/// A share is in 256ths.
constexpr number share_of(number value, number share) { return value * share / 256; }
constexpr offset share_of(offset value, number share) { return {share_of(value.x, share), share_of(value.y, share)}; }

/// It is within 7% of the length, and takes no root.
constexpr number rough_length(offset way) {
    const number x = exact::magnitude(way.x);
    const number y = exact::magnitude(way.y);
    return larger(x, y) + smaller(x, y) * 3 / 8;
}

/// A direction is a unit vector of this length.
inline constexpr number direction_length = 1 << 16;

/// `size` is the length of `way`, and is positive.
constexpr offset direction_of(offset way, number size) {
    const number inverse = (direction_length << 31) / size;
    return {way.x * inverse / (number{1} << 31), way.y * inverse / (number{1} << 31)};
}
constexpr number component(offset value, offset direction) { return dot(value, direction) / direction_length; }
constexpr offset stretched(offset direction, number size) {
    return {direction.x * size / direction_length, direction.y * size / direction_length};
}

/// Shortens a vector that is longer than `most`.
inline offset limited(offset value, number most) {
    if (squared(value) <= most * most) return value;
    const number size = length(value);
    return {value.x * most / size, value.y * most / size};
}

/// Returns the offset of the point of a segment that is nearest to the origin.
inline offset nearest_to_origin(offset from, offset way) {
    const number progress = -dot(from, way);
    if (progress <= 0) return from;
    if (progress >= squared(way)) return from + way;
    // The share is kept to 30 bits, since a wall may be as long as the map.
    const int spare = larger(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(squared(way)))) - 32);
    return from + exact::along(way, (progress >> spare) * exact::unit_length / (squared(way) >> spare));
}

/// An agent that is held up claims the right of way, and the highest claim spreads through the jam from body to body.
/// Those that are going the other way then stand back.
struct right_of_way {
    std::uint32_t rank = 0;
    std::uint8_t hops = 0;
    bool is_opposed = false;
};

/// What an agent has last decided to do about those that it will meet.
struct outlook {
    site veering{};                      ///< It is added to the velocity that the agent wishes for.
    std::int32_t headway = most_length;  ///< At this speed it keeps its distance from those ahead.
};

/// An agent that braked from now on would glide to its stopping point. Agents steer by moving that point, and a body
/// trails after it, so a line that keeps both the body and the point clear of something keeps them clear in the next
/// step too. Leaving the point where it is, which is braking, is therefore always safe and within the acceleration.
///
/// Every agent decides from the bodies as they were after the last step, so the order of agents does not matter.
struct body {
    site at{};
    site velocity{};
    site lead{};    ///< The offset of its stopping point.
    site course{};  ///< The direction in which its route goes on, a little way ahead.
    std::int32_t radius = 0;
    std::int32_t height = 0;
    right_of_way claim{};
    node_id group = no_node;
    node_id agent = no_node;    ///< It is `no_node` in a free slot.
    std::uint16_t stature = 0;  ///< How tall it is, in sixteenths of its radius.
    bool is_unable = false;
    bool is_pushed = false;
    bool is_near_goal = false;
    bool is_going = false;
    bool is_fixed = false;
    bool is_landing = false;  ///< It is on a link, and this body keeps its place at the far end.

    site middle() const { return {at.x + lead.x / 2, at.y + lead.y / 2}; }
    number extent() const { return radius + rough_length(lead - site{}) / 2; }
};

}  // namespace lodestar::detail::crowds
