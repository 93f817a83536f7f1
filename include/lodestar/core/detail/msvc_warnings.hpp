// Turns off, for the code between the two macros only, the warnings that MSVC gives for sound C++:
//   4100, 4189  a name that only a discarded `if constexpr` branch uses
//   4127        a condition that is constant for some template arguments
//   4324        padding that `alignas` asked for
//   4458, 4459  a name that is also a private member of a base, or one of the user's globals
//   4702        the code after an `if constexpr` that returns
//   4805        comparisons that are joined by `&` and `|`, so as not to branch
//   4996        `std::getenv`, which `/sdl` would refuse
#pragma once

#if defined(_MSC_VER)
#define LODESTAR_PUSH_WARNINGS                                                                                         \
    __pragma(warning(push)) __pragma(warning(disable : 4100 4127 4189 4324 4458 4459 4702 4805 4996))
#define LODESTAR_POP_WARNINGS __pragma(warning(pop))
#else
#define LODESTAR_PUSH_WARNINGS
#define LODESTAR_POP_WARNINGS
#endif
