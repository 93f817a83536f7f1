// Whether a line can still be followed, without a search.
#pragma once

#include <lodestar/shape/detail/line_maker.hpp>

#include <concepts>
#include <cstddef>

namespace lodestar {

/// Whether the body that `line` was found for can still follow it from its point number `from` on, with the same
/// radius and rules. An empty remainder cannot be followed. Takes time in proportion to the line.
template <class World, std::same_as<polyline> Line>
[[nodiscard]] bool is_walkable(const World& world, const Line& line, std::size_t from = 0) {
    if (from >= line.size() || detail::check_line(world, line.radius(), line.unit()).refused()) return false;
    const auto& map = detail::true_map(world);
    detail::line_maker maker{map, detail::larger(line.radius(), detail::own_radius(world)), line.unit()};
    return detail::can_follow(maker.land, maker.adopt(line), maker.shape, from);
}

}  // namespace lodestar
