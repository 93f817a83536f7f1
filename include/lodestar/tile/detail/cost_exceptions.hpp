// When it pays for a heuristic to measure to the cheap cells one by one, and not to scale itself to the cheapest.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/cost.hpp>

#include <cstddef>

namespace lodestar::detail {

inline constexpr std::size_t max_exceptions = 64;

/// The most cells of a map that count as exceptions to its usual cost.
constexpr std::size_t most_exceptions(std::size_t cells) { return smaller(max_exceptions, cells / 16); }

/// Ranks heuristics. A higher `step` saves expansions, and each exception that it needs slows every estimate.
constexpr ticks heuristic_worth(ticks step, std::size_t exceptions) {
    return step * static_cast<ticks>(3 * max_exceptions - 2 * exceptions);
}

}  // namespace lodestar::detail
