// Every property of navigation meshes, on many seeds. $LODESTAR_MESHES sets how many.
#include "stress.hpp"
#include "support/mesh_edit_suite.hpp"

namespace stress {
namespace {

int mesh_count() {
    const char* given = std::getenv("LODESTAR_MESHES");
    return given != nullptr ? static_cast<int>(std::strtol(given, nullptr, 10)) : test::sanitized ? 200 : 4000;
}

TEST_CASE("meshes agree with the reference") {
    for (const test::mesh_property& property : test::mesh_properties) {
        DYNAMIC_SECTION(property.name) {
            for (int seed = first_seed(), left = mesh_count(); left > 0; seed = next_seed(seed), --left) {
                INFO("./dev stress " << seed << " meshes meets this world first");
                property.holds_for(seed);
            }
            std::printf("%9d meshes: %s\n", mesh_count(), property.name);
        }
    }
}

}  // namespace
}  // namespace stress
