// The few functions of <cmath> that the core uses. That header is slow to compile, and GCC and Clang have builtins.
#pragma once

#include <cstdlib>  // declares std::abs

#if defined(__GNUC__)
namespace lodestar::detail::math {

inline double sqrt(double x) { return __builtin_sqrt(x); }
inline double floor(double x) { return __builtin_floor(x); }
inline double ceil(double x) { return __builtin_ceil(x); }
inline long lround(double x) { return __builtin_lround(x); }
inline double hypot(double x, double y) { return __builtin_hypot(x, y); }
inline double sin(double x) { return __builtin_sin(x); }
inline double cos(double x) { return __builtin_cos(x); }
inline double atan2(double y, double x) { return __builtin_atan2(y, x); }

}  // namespace lodestar::detail::math
#else
#include <cmath>

namespace lodestar::detail {
namespace math = std;
}
#endif
