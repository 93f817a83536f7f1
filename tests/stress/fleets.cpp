// Plans, timetables and running fleets on many seeds of several worlds, each checked against independent rules.
#include "support/fleet_suite.hpp"
#include "twins.hpp"

namespace stress {
namespace {

template <class Make>
void run_fleets(const char* name, int worlds, Make make) {
    tally done;
    for (int seed = first_seed(), left = test::sanitized ? worlds / 20 : worlds; left > 0;
         seed = next_seed(seed), --left) {
        INFO("./dev stress " << seed << " fleets meets this world first");
        dice roll{seed};
        auto twin = make(roll);
        test::run_fleet_suite(twin, roll);
        done.add("worlds, each with 2 plans, 8 timed paths and 80 ticks");
    }
    done.print(name);
}

auto fleet_grid_twin(dice& roll) {
    const test::lattice_model model = plane_model(roll);
    const ls::grid cells{model.size[0], model.size[1], plane_moves(model)};
    return test::tile_twin<ls::grid>{roll, model, cells, test::itself, test::as_cell};
}

TEST_CASE("fleets keep the rules on grids") { run_fleets("grids with fleets", 2500, fleet_grid_twin); }
TEST_CASE("fleets keep the rules on hexes") { run_fleets("hex maps with fleets", 1000, hex_twin); }
TEST_CASE("fleets keep the rules on voxels") { run_fleets("voxel maps with fleets", 300, voxel_twin); }

}  // namespace
}  // namespace stress
