// Maps from a seed, the same on every platform. Not in the umbrella header.
#pragma once

#include <lodestar/field/flow_field.hpp>
#include <lodestar/field/regions.hpp>
#include <lodestar/generate/noise.hpp>
#include <lodestar/grid/square/grid.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar {

struct random_options {
    std::uint64_t seed = 1;
    double density = 0.3;  ///< The share of walls, from 0 to 1.
    lodestar::moves moves{};
};

struct perlin_options {
    std::uint64_t seed = 1;
    double frequency = 0.08;  ///< Features to a cell, above 0 and up to 1.
    double threshold = 0.18;  ///< Noise above this is wall, from -1 to 1.
    lodestar::moves moves{};
};

struct worley_options {
    std::uint64_t seed = 1;
    double frequency = 0.06;  ///< Features to a cell, above 0 and up to 1.
    double threshold = 0.09;  ///< Open ground reaches this far from each border, in features, up to 1.
    lodestar::moves moves{};
};

struct maze_options {
    std::uint64_t seed = 1;
    int corridor = 1;  ///< Its width in cells, from 1.
    lodestar::moves moves{};
};

namespace detail {

constexpr bool is_between(double value, double low, double high) {
    return is_finite(value) && value >= low && value <= high;
}

/// Exact, because the unit is a power of two.
constexpr std::int64_t to_noise(double value) { return static_cast<std::int64_t>(value * noise_unit); }

/// `is_open(x, y, threshold)` is in noise units.
template <class Options, class IsOpen>
grid noise_grid(int width, int height, const Options& options, IsOpen is_open) {
    if (!is_between(options.frequency, 1.0 / noise_unit, 1) || !is_between(options.threshold, -1, 1))
        return grid{errc::bad_noise_option};
    const std::int64_t step = to_noise(options.frequency);
    const std::int64_t threshold = to_noise(options.threshold);
    return grid::from_function(
        width, height, [&](cell at) { return is_open(at.x * step + step / 2, at.y * step + step / 2, threshold); },
        options.moves);
}

}  // namespace detail

/// Scatters walls, but leaves a winding path from {0, 0} to the opposite corner. Here and below, a bad size or option
/// gives an empty map with an `error()`.
[[nodiscard]] inline grid random_map(int width, int height, const random_options& options = {}) {
    if (!detail::is_between(options.density, 0, 1)) return grid{errc::bad_noise_option};
    const auto share = static_cast<std::uint64_t>(detail::to_noise(options.density));
    grid map = grid::from_function(
        width, height, [&](cell at) { return detail::random_bits(options.seed, at.x, at.y) >> 48 >= share; },
        options.moves);
    for (cell at; map.contains(at);) {
        map.set_blocked(at, false);
        // Stepping in proportion to what is left on each axis makes every such path as likely as any other.
        const auto across = static_cast<std::uint64_t>(width - 1 - at.x);
        const auto left = across + static_cast<std::uint64_t>(height - 1 - at.y);
        ++at[left != 0 && detail::random_bits(~options.seed, at.x, at.y) % left < across ? 0 : 1];
    }
    return map;
}

/// Makes rounded islands of rock.
[[nodiscard]] inline grid perlin_map(int width, int height, const perlin_options& options = {}) {
    return detail::noise_grid(width, height, options, [&](auto x, auto y, auto threshold) {
        return detail::perlin(options.seed, x, y) <= threshold;
    });
}

/// Makes long corridors that meet in threes.
[[nodiscard]] inline grid worley_map(int width, int height, const worley_options& options = {}) {
    return detail::noise_grid(width, height, options, [&](auto x, auto y, auto margin) {
        return margin > 0 && detail::is_near_worley_border(options.seed, x, y, margin);
    });
}

/// Puts a wall wherever `noise(x, y)` is above `threshold`. It passes floats, as FastNoiseLite's `GetNoise` expects.
template <std::invocable<float, float> Noise>
[[nodiscard]] grid noise_map(int width, int height, Noise&& noise, double threshold = 0, moves rules = {}) {
    if (detail::is_nan(threshold)) return grid{errc::bad_noise_option};
    const auto is_open = [&](cell at) {
        return static_cast<double>(noise(static_cast<float>(at.x), static_cast<float>(at.y))) <= threshold;
    };
    return grid::from_function(width, height, is_open, rules);
}

/// Makes a maze with exactly one path between any two places, dug depth first from {0, 0}.
[[nodiscard]] inline grid maze_map(int width, int height, const maze_options& options = {}) {
    if (options.corridor < 1 || options.corridor > grid::max_side) return grid{errc::bad_noise_option};
    grid map = grid::from_function(
        width, height, [](cell) { return false; }, options.moves);
    const auto dig = [&](cell a, cell b) {
        for (int y = detail::smaller(a.y, b.y);
             y < detail::smaller(detail::larger(a.y, b.y) + options.corridor, height); ++y) {
            for (int x = detail::smaller(a.x, b.x);
                 x < detail::smaller(detail::larger(a.x, b.x) + options.corridor, width); ++x)
                map.set_blocked({x, y}, false);
        }
    };
    if (map.error()) return map;
    dig({}, {});
    for (detail::vector<cell> trail{cell{}}; !trail.empty();) {
        const cell at = trail.back();
        std::array<cell, 4> fresh{};
        std::size_t count = 0;
        for (std::size_t direction = 0; direction < 8; direction += 2) {
            const cell next = at + detail::directions[direction] * (options.corridor + 1);
            if (map.contains(next) && map.is_blocked(next)) fresh[count++] = next;
        }
        if (count == 0) {
            trail.pop_back();
        } else {
            trail.push_back(fresh[static_cast<std::size_t>(detail::random_bits(options.seed, at.x, at.y) % count)]);
            dig(at, trail.back());
        }
    }
    return map;
}

/// Returns two connected cells far apart in what is probably the largest region, or {0, 0} twice if none is open.
[[nodiscard]] inline std::pair<cell, cell> far_apart(const grid& map) {
    // The region that most of a sample of open cells lie in.
    detail::vector<cell> sample;
    const auto count = static_cast<node_id>(map.node_count());
    for (node_id index = 0; index < count; ++index) {
        if (!map.is_open(map.node_at(index))) continue;
        sample.push_back(map.node_at(index));
        index += count / 97;
    }
    const regions parts{map};
    cell from;
    std::size_t most = 0;
    for (const cell candidate : sample) {
        std::size_t joined = 0;
        for (const cell other : sample) joined += parts.connected(candidate, other);
        if (joined > most) most = joined, from = candidate;
    }
    const auto furthest_from = [&](cell source) {
        const flow_field field{map, source};
        for (node_id index = 0; index < count; ++index) {
            if (field.distance(map.node_at(index)) > field.distance(source)) source = map.node_at(index);
        }
        return source;
    };
    const cell goal = furthest_from(from);
    return {furthest_from(goal), goal};
}

}  // namespace lodestar
