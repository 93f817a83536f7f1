// The index suite on many more seeds and rounds than the ordinary tests take.
#include "stress.hpp"
#include "support/index_suite.hpp"

namespace stress {
namespace {

template <class Make>
void run_indexes(const char* name, int worlds, Make make) {
    constexpr int rounds = 20;
    tally done;
    for (int seed = first_seed(), left = test::sanitized ? worlds / 20 : worlds; left > 0;
         seed = next_seed(seed), --left) {
        INFO("./dev stress " << seed << " index meets this world first");
        dice roll{seed};
        auto twin = make(roll);
        done.add("paths through portals", test::index_suite{twin, roll}.run(rounds));
        // The reference is slow at large hexes and voxels.
        if (ls::node_t<std::remove_cvref_t<decltype(twin.map)>>::dimensions == 2 &&
            !ls::traits_of<std::remove_cvref_t<decltype(twin.map)>>.is_hex) {
            test::run_live_index(twin, roll, 6);
            done.add("searches and requests under edits", 12);
        }
        done.add("rounds of edits and queries", rounds);
    }
    done.print(name);
}

TEST_CASE("indexed grids agree with the reference") { run_indexes("indexed grids", 300, test::long_grid_twin); }
TEST_CASE("indexed hexes agree with the reference") { run_indexes("indexed hexes", 100, test::long_hex_twin); }
TEST_CASE("indexed voxels agree with the reference") { run_indexes("indexed voxels", 60, test::long_voxel_twin); }
TEST_CASE("indexed links agree with the reference") {
    run_indexes("indexed links on squares", 200, test::long_linked_plane_twin);
    run_indexes("indexed links on voxels", 60, test::long_linked_voxel_twin);
}

}  // namespace
}  // namespace stress
