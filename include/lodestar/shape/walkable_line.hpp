// Whether a line can still be followed, without a search.
#pragma once

#include <lodestar/shape/detail/line_maker.hpp>

#include <concepts>
#include <cstddef>

namespace lodestar {

/// Returns whether the body that `line` was found for can still follow it from its point number `from` on, with the
/// same radius and rules. An empty remainder cannot be followed. It takes time in proportion to the line.
template <class World, std::same_as<polyline> Line>
[[nodiscard]] bool is_walkable(const World& world, const Line& line, std::size_t from = 0) {
    if (from >= line.size()) return false;
    return detail::with_maker<bool>(world, line.radius(), line.unit(),
                                    [&](auto& maker) { return maker.can_follow_line(line, from); });
}

}  // namespace lodestar
