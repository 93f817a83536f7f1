#include "support/tile_twins.hpp"

namespace {

template <class Map, class View>
auto hex_twin(test::dice& roll, test::lattice_model model, View view) {
    model.hex_layout = roll.below(6);
    const auto layout = static_cast<ls::hex_layout>(model.hex_layout);
    return test::tile_twin<ls::hex_grid, Map>{roll, model, ls::hex_grid{model.size[0], model.size[1], layout}, view,
                                              [&](auto p) { return ls::to_hex(test::as_cell(p), layout); }};
}

}  // namespace

TEST_CASE("the world suite holds on hexes in every layout") {
    test::run_world_suite(100, [](test::dice& roll) {
        return hex_twin<const ls::hex_grid&>(roll, {.size = {1 + roll.below(12), 1 + roll.below(12), 1}}, test::itself);
    });
}

TEST_CASE("the world suite holds on wrapped hexes") {
    test::run_world_suite(100, [](test::dice& roll) {
        const int axes = 1 + roll.below(3);
        return hex_twin<ls::wrapped<ls::hex_grid>>(
            roll, {.size = {6 + 2 * roll.below(4), 6 + 2 * roll.below(4), 1}, .wraps = {axes != 2, axes != 1, false}},
            [&](const ls::hex_grid& map) {
                return ls::wrapped{map, static_cast<ls::wrap>(axes)};
            });
    });
}
