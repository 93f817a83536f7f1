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
