// The header every test includes: Catch2 2.13 or 3, whichever the build found.
#pragma once

#ifdef LODESTAR_CATCH2_V2
#include <catch2/catch.hpp>
#else
#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
using Catch::Approx;
#endif

#include <string>

namespace lodestar {}
namespace ls = lodestar;

namespace test {

/// True under ASan and UBSan, where a long test may run a sample of its cases.
inline constexpr bool sanitized = LODESTAR_SANITIZED != 0;

/// What the checkers say of a sound path. A failed comparison with it prints the fault.
inline const std::string no_fault;

}  // namespace test
