// Sliced searches and request queues on maps that are edited between the slices, on many seeds of every world.
#include "support/live_twins.hpp"
#include "twins.hpp"

#include <lodestar/engine/request_queue.hpp>

#include <string>

namespace stress {
namespace {

template <class Make>
void run_live_worlds(const char* name, int worlds, Make make) {
    constexpr int queries = 10;
    if (test::sanitized) worlds /= 20;
    tally done;
    for (int seed = first_seed(), left = worlds; left > 0; seed = next_seed(seed), --left) {
        INFO("./dev stress " << seed << " live meets this world first");
        dice roll{seed};
        auto twin = make(roll);
        test::world_suite suite{twin, roll};
        ls::pathfinder finder{twin.map};
        suite.run_with_edits(finder, queries);
        ls::astar search{twin.map};
        suite.run_with_edits(search, queries);
        ls::request_queue queue{twin.map, static_cast<std::size_t>(2 + roll.below(3))};
        suite.run_queue(queue, queries);
        done.add("sliced searches", 2 * queries);
        done.add("requests", queries);
    }
    done.print(("queries under edits on " + std::to_string(worlds) + " " + name).c_str());
}

TEST_CASE("grids can be edited in mid-search") { run_live_worlds("grids", 1500, grid_twin); }
TEST_CASE("hexes can be edited in mid-search") { run_live_worlds("hex maps", 500, hex_twin); }
TEST_CASE("voxels can be edited in mid-search") { run_live_worlds("voxel maps", 200, voxel_twin); }
TEST_CASE("links can be edited in mid-search") { run_live_worlds("linked grids", 400, linked_twin); }
TEST_CASE("a view can be edited in mid-search") { run_live_worlds("views", 500, test::touched_twin<false>::make); }
TEST_CASE("an endless plane can be edited in mid-search") {
    run_live_worlds("planes", 500, test::touched_twin<true>::make);
}
TEST_CASE("a graph can be edited in mid-search") { run_live_worlds("graphs", 2000, test::revised_graph_twin::make); }

}  // namespace
}  // namespace stress
