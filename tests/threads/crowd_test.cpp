#include <lodestar/engine/threads.hpp>

#include "support/crowd_checker.hpp"

TEMPLATE_TEST_CASE("a crowd gets the same positions on any number of threads", "", ls::grid, ls::navmesh) {
    const auto alone = test::crossing_positions<TestType>(1, ls::std_threads{});
    for (const std::size_t workers : {2U, 5U})
        CHECK((test::crossing_positions<TestType>(workers, ls::std_threads{}) == alone));
}
