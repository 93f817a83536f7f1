// The entry point of every test program: Catch2's runner, plus the exit code that ctest shows as "skipped".
#ifdef LODESTAR_CATCH2_V2
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#else
#include <catch2/catch_session.hpp>
#endif

#include "support/data.hpp"

int main(int argc, char** argv) {
    constexpr int skipped = 77;
    if (Catch::Session().run(argc, argv) != 0) return EXIT_FAILURE;
    return test::data_was_missing ? skipped : EXIT_SUCCESS;
}
