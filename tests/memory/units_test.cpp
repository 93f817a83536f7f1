// Crowds, fleets and timetables stay sound when memory runs out. `./dev stress stories` does this for more objects.
#include "support/unit_stories.hpp"

TEST_CASE("a crowd that runs out of memory still takes its agents to their goals") {
    REQUIRE(test::starve_story(test::crowd_story<ls::navmesh>, 0, test::sanitized ? 9 : 1) > 0);
}

TEST_CASE("a call on a fleet that runs out of memory changes nothing") {
    REQUIRE(test::starve_story(test::fleet_story, 0, test::sanitized ? 5 : 1) > 0);
}

TEST_CASE("a fleet planner that runs out of memory is idle") {
    REQUIRE(test::starve_story(test::planner_story, 0, test::sanitized ? 5 : 1) > 0);
}

TEST_CASE("a call on a timetable that runs out of memory changes nothing") {
    REQUIRE(test::starve_story(test::timetable_story, 0, test::sanitized ? 9 : 1) > 0);
}
