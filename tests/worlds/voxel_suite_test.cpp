#include "support/tile_twins.hpp"

namespace {

test::lattice_model random_box(test::dice& roll) {
    return {.size = {1 + roll.below(7), 1 + roll.below(7), 1 + roll.below(7)},
            .axes = 1 + roll.below(3),
            .cut_corners = roll.percent(25),
            .vertical = roll.percent(90)};
}

ls::voxel_moves moves_of(const test::lattice_model& model) { return {model.axes, model.cut_corners, model.vertical}; }

}  // namespace

TEST_CASE("the world suite holds on voxels") {
    test::run_world_suite(120, [](test::dice& roll) {
        const test::lattice_model model = random_box(roll);
        const ls::voxel_grid cells{model.size[0], model.size[1], model.size[2], moves_of(model)};
        return test::tile_twin<ls::voxel_grid>{roll, model, cells, test::itself, test::as_voxel};
    });
}

TEST_CASE("the world suite holds on an endless space") {
    test::run_world_suite(40, [](test::dice& roll) {
        using table = test::tile_table<ls::voxel>;
        const test::lattice_model model = random_box(roll);
        const auto view = [&](const table& tiles) {
            return ls::endless_voxels(table::reader{&tiles}, 0.125, moves_of(model));
        };
        return test::tile_twin<table, decltype(view({}))>{roll, model, {}, view, [](auto p) {
                                                              return test::as_voxel(p) - ls::voxel{3, 70, 2};
                                                          }};
    });
}
