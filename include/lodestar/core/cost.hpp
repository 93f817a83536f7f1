// Cost arithmetic: checks that survive -ffast-math, and the fixed-point costs of tile worlds.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>

namespace lodestar {

/// A cost may have any integer or floating type but `bool`.
template <class T>
concept cost_value = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// A failed path has this cost, which is infinity or an integer type's largest value.
template <cost_value Cost>
inline constexpr Cost infinite_cost = std::numeric_limits<Cost>::has_infinity ? std::numeric_limits<Cost>::infinity()
                                                                              : (std::numeric_limits<Cost>::max)();

/// Tile worlds count costs in these fixed-point units, so that their paths are the same on every platform.
using ticks = std::int64_t;

/// A straight step on plain ground costs this many ticks. 2378 : 3363 is within 5e-8 of 1 : sqrt(2).
inline constexpr ticks ticks_per_step = ticks{2378} * 64;

/// Terrain costs must lie in this range, within which they are stored to 0.1%.
inline constexpr double min_terrain_cost = 0.01;
inline constexpr double max_terrain_cost = 10000;

/// A cost callable returns this, or `false`, for a cell that cannot be entered; a cost of 0 is an error. It can be kept
/// in a `float`, but not in an integer.
inline constexpr double wall = -0x1p-100;  // no real cost, yet it rounds to 0 ticks, so reading a view needs no branch

namespace detail {

/// This is above the cost of every reached node. It is finite because -ffast-math assumes that there is no infinity.
template <cost_value Cost>
inline constexpr Cost unreached = (std::numeric_limits<Cost>::max)();

/// These read the bits, because -ffast-math folds `x != x` away. libc++ 13 has no `std::bit_cast`, hence the builtin.
constexpr bool is_finite(double value) { return (__builtin_bit_cast(std::uint64_t, value) >> 52 & 0x7FF) != 0x7FF; }

constexpr bool is_nan(double value) {
    return __builtin_bit_cast(std::uint64_t, value) << 1 > std::uint64_t{0x7FF} << 53;
}

template <cost_value Cost>
constexpr errc cost_error(Cost value) {
    if constexpr (std::is_floating_point_v<Cost>) {
        if (is_nan(static_cast<double>(value))) return errc::nan_cost;
        if (!is_finite(static_cast<double>(value)) && value > 0) return errc::infinite_cost;
    }
    return value < Cost{} ? errc::negative_cost : errc::none;
}

/// Whether `value` is a valid cost no greater than `room`, which is itself a valid cost.
template <cost_value Cost, cost_value Value>
LODESTAR_INLINE constexpr bool fits(Value value, Cost room) {
    if constexpr (std::is_floating_point_v<Cost>) {
        return is_finite(static_cast<double>(value)) && value >= Value{} &&
               static_cast<std::common_type_t<Cost, Value>>(value) <= room;
    } else {
        // A negative value becomes too large, unless the room needs all 64 bits.
        const bool small_enough = static_cast<std::uint64_t>(value) <= static_cast<std::uint64_t>(room);
        return small_enough && (std::is_signed_v<Cost> || value >= Value{});
    }
}

/// Converts `value` to a `Cost` from 0 to `room`, rounded down. NaN gives 0, so that a lower bound stays one.
template <cost_value Cost, cost_value Value>
constexpr Cost clamp_cost(Value value, Cost room = unreached<Cost>) {
    if constexpr (std::is_floating_point_v<Value> && std::is_integral_v<Cost>) {
        const auto real = static_cast<double>(value);
        if (is_finite(real) && real >= 0 && real < static_cast<double>(room)) return static_cast<Cost>(real);
    } else {
        if (fits(value, room)) return static_cast<Cost>(value);
    }
    const errc fault = cost_error(value);
    return fault == errc::negative_cost || fault == errc::nan_cost ? Cost{} : room;
}

/// What a diagonal adds to a straight step, in units of 2^-32.
inline constexpr ticks root_two_excess = (ticks{3363 - 2378} << 32) / 2378;

/// Rounds up, so that no straight line is more expensive than steps along it.
LODESTAR_INLINE constexpr ticks times_one_plus(ticks straight, ticks excess) {
    return straight + ((straight * excess + 0xFFFFFFFF) >> 32);
}

/// Negative ticks carry an error through `neighbors` to the search, which reports it.
constexpr ticks fault_ticks(errc cause) { return -static_cast<ticks>(cause); }
constexpr errc fault_of(ticks cost) { return cost < 0 ? static_cast<errc>(-cost) : errc::none; }

/// This is one comparison of the bits, which also rejects NaN under -ffast-math.
constexpr bool is_terrain_cost(double cost) {
    // The slack admits 0.01f, which is a little under 0.01.
    constexpr auto lowest = __builtin_bit_cast(std::uint64_t, min_terrain_cost * 0.9999);
    return __builtin_bit_cast(std::uint64_t, cost) - lowest <=
           __builtin_bit_cast(std::uint64_t, max_terrain_cost) - lowest;
}

constexpr bool is_wall(double cost) {
    return __builtin_bit_cast(std::uint64_t, cost) == __builtin_bit_cast(std::uint64_t, wall);
}

constexpr ticks rounded_ticks(double cost) {
    return (static_cast<ticks>(cost * static_cast<double>(2 * ticks_per_step)) + 1) >> 1;
}

/// Returns a terrain cost in ticks, or `fault_ticks` if it is invalid.
constexpr ticks terrain_ticks(double cost) {
    if (is_terrain_cost(cost)) return rounded_ticks(cost);
    if (__builtin_bit_cast(std::uint64_t, cost) << 1 == 0) return fault_ticks(errc::zero_cost);
    return fault_ticks(cost_error(cost) == errc::none || is_wall(cost) ? errc::cost_out_of_range : cost_error(cost));
}

/// Converts the answer of a user's cost callable to ticks: 0 for a wall, and `fault_ticks` if it is invalid.
template <class Answer>
LODESTAR_INLINE constexpr ticks entry_ticks(Answer answer) {
    static_assert(std::is_arithmetic_v<Answer>,
                  "lodestar: a cell's callable returns true or a cost where it is open, false or ls::wall where not");
    if constexpr (std::is_same_v<Answer, bool>) {
        return ticks_per_step & -ticks{answer};
    } else {
        const auto cost = static_cast<double>(answer);
        return LODESTAR_USUALLY(int{is_wall(cost)} + int{is_terrain_cost(cost)}) ? rounded_ticks(cost)
                                                                                 : terrain_ticks(cost);
    }
}

constexpr double ticks_to_steps(ticks cost) { return static_cast<double>(cost) / static_cast<double>(ticks_per_step); }

}  // namespace detail
}  // namespace lodestar
