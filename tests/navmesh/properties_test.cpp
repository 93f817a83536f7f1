// A few seeds of each property of meshes. `./dev stress meshes` runs thousands.
#include "support/mesh_edit_suite.hpp"

TEST_CASE("meshes agree with the reference") {
    for (const test::mesh_property& property : test::mesh_properties) {
        DYNAMIC_SECTION(property.name) {
            for (int seed = 0; seed < (test::sanitized ? 4 : 60); ++seed) {
                CAPTURE(seed);
                property.holds_for(seed);
            }
        }
    }
}

TEST_CASE("meshes agree with the reference in rare cases") {
    test::shortest_for_discs(227);  // A door exactly as wide as the disc has tangents of no length.
    for (const int seed : {2, 132, 433, 982}) test::pushed_ends(seed);  // The way out ends a step short of the radius.
    test::closest_and_snapped(122);   // The disc does not fit beside the nearest ground.
    test::closest_and_snapped(2470);  // It rolls into a gap that it does not quite fit.
    test::priced_lines(2737);         // The start is on the border of forbidden ground.
    test::sliced_searches(909);       // An edit cuts the goal off while the search is finding out why it failed.
    test::storeys(710);               // An obstacle is in the way of a half turn round the foot of a ramp.
}
