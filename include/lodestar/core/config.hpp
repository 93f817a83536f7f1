// What a program may override, and the few compiler hints the library uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

/// Checks a precondition that only a bug in the calling code can break. Define it to use your own.
#ifndef LODESTAR_ASSERT
#include <cassert>
#define LODESTAR_ASSERT(condition) assert(condition)
#endif

/// Every map, searcher and path allocates through this. To use your own, define it alike in every file.
#ifndef LODESTAR_ALLOCATOR
#define LODESTAR_ALLOCATOR std::allocator
#endif

// Define LODESTAR_NO_FORCED_INLINING for builds that compile sooner and search more slowly, or to debug the library.
#if defined(__GNUC__) && !defined(LODESTAR_NO_FORCED_INLINING)
#define LODESTAR_INLINE __attribute__((always_inline))
#define LODESTAR_NOINLINE __attribute__((noinline))
#define LODESTAR_COLD __attribute__((noinline, cold))
#define LODESTAR_USUALLY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#elif defined(_MSC_VER)
#define LODESTAR_INLINE
#define LODESTAR_NOINLINE __declspec(noinline)
#define LODESTAR_COLD __declspec(noinline)
#define LODESTAR_USUALLY(condition) (condition)
#else
#define LODESTAR_INLINE
#define LODESTAR_NOINLINE
#define LODESTAR_COLD
#define LODESTAR_USUALLY(condition) (condition)
#endif
// MSVC documents no place for a __declspec on a lambda.
#if defined(__GNUC__)
#define LODESTAR_NOINLINE_LAMBDA LODESTAR_NOINLINE
#else
#define LODESTAR_NOINLINE_LAMBDA
#endif
#define LODESTAR_RARELY(condition) !LODESTAR_USUALLY(!(condition))

// Stands before a loop of at most eight rounds, which gcc would leave rolled at -O2.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define LODESTAR_UNROLL _Pragma("GCC unroll 8")
#else
#define LODESTAR_UNROLL
#endif

// These two act only at -O0. There gcc still optimises a LODESTAR_HOT function, and inlines into it only what the
// library has marked, so a program's callbacks stay as they were written. From version 12 the attribute is sure to keep
// the other flags of the command line. Clang cannot optimise one function alone.
//
// LODESTAR_ACCESSOR is for small functions that programs call too. If gcc were forced to inline those, neither a
// debugger nor a function that is compiled for another processor could call them.
#if defined(__OPTIMIZE__) || defined(LODESTAR_NO_FORCED_INLINING)
#define LODESTAR_HOT
#define LODESTAR_ACCESSOR
#elif defined(__clang__)
#define LODESTAR_HOT
#define LODESTAR_ACCESSOR LODESTAR_INLINE
#elif defined(__GNUC__) && __GNUC__ >= 12
#define LODESTAR_HOT __attribute__((optimize("Og", "inline", "no-omit-frame-pointer"), flatten))
#define LODESTAR_ACCESSOR LODESTAR_HOT
#else
#define LODESTAR_HOT
#define LODESTAR_ACCESSOR
#endif

namespace lodestar {

/// A searcher's tables know each node by a number of this type.
using node_id = std::uint32_t;

/// No graph may have more nodes than this, and no search may reach more.
inline constexpr std::size_t max_nodes = 0x7FFFFFFF;

/// As a budget or a limit on work, this never runs out.
inline constexpr std::size_t unlimited = ~std::size_t{0};

namespace detail {

inline constexpr node_id no_node = ~node_id{0};

template <class T>
using vector = std::vector<T, LODESTAR_ALLOCATOR<T>>;

/// This is `T`, made dependent on a template parameter so that only the programs that use it have to compile it.
template <class T, class Parameter>
using deferred = std::conditional_t<sizeof(Parameter*) != 0, T, void>;

template <class Items>
std::size_t bytes_of(const Items& items) {
    return items.capacity() * sizeof(items[0]);
}

/// For the arrays of hot code. In an unoptimised build, each subscript of a `std::array` is one or two calls.
template <class T, std::size_t Size>
using plain_array = T[Size];  // NOLINT(modernize-avoid-c-arrays)

/// A stack buffer that is not zeroed first, for trivial items that are written before they are read.
template <class T, std::size_t Size>
union scratch_array {
    scratch_array() {}  // NOLINT(modernize-use-equals-default): a defaulted one would be deleted
    LODESTAR_INLINE T& operator[](std::size_t index) { return items[index]; }

    plain_array<T, Size> items;
};

/// Starts loading `items[index]` into the cache. The index may be out of range.
template <class T>
LODESTAR_INLINE inline void prefetch([[maybe_unused]] const T* items, [[maybe_unused]] std::size_t index) {
#if defined(__GNUC__)
    // As an integer, because pointer arithmetic past the end is undefined.
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(items) + index * sizeof(T);
    __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#endif
}

// The standard ones would pull in <algorithm>, and return references that hinder conditional moves.
template <class T>
LODESTAR_INLINE constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}

template <class T>
LODESTAR_INLINE constexpr T larger(T a, T b) {
    return a < b ? b : a;
}

/// Takes up to `wanted` units of work out of a budget, and returns how many it got. An unlimited budget stays so.
constexpr std::size_t draw_work(std::size_t& budget, std::size_t wanted) {
    const std::size_t drawn = smaller(budget, wanted);
    if (budget != unlimited) budget -= drawn;
    return drawn;
}

}  // namespace detail
}  // namespace lodestar
