#include "support/fleet_suite.hpp"
#include "support/tile_twins.hpp"

namespace {

test::lattice_model random_squares(test::dice& roll, int least_side) {
    return {.size = {least_side + roll.below(18), least_side + roll.below(12), 1},
            .axes = 1 + roll.below(2),
            .cut_corners = roll.percent(40)};
}

ls::grid grid_for(const test::lattice_model& model) {
    return {model.size[0], model.size[1],
            model.axes == 1     ? ls::moves::four
            : model.cut_corners ? ls::moves::king
                                : ls::moves::eight};
}

auto square_twin(test::dice& roll) {
    const test::lattice_model model = random_squares(roll, 1);
    return test::tile_twin<ls::grid>{roll, model, grid_for(model), test::itself, test::as_cell};
}

/// A directed graph that says nothing of its edits.
struct road_twin {
    struct graph {
        using node_type = int;
        using cost_type = double;
        test::network out;

        std::size_t node_count() const { return out.size(); }
        void neighbors(int from, auto visit) const {
            for (const test::arc each : test::at(out, from)) visit(each.to, each.cost);
        }
    };

    graph map;
    std::vector<double> all_open;

    explicit road_twin(test::dice& roll)
        : map{test::random_network(roll, 1 + roll.below(90))}, all_open(map.out.size(), 1) {
        const test::network back = test::reversed(map.out);
        for (std::size_t i = 0; i < back.size(); ++i) {
            if (roll.percent(90)) map.out[i].insert(map.out[i].end(), back[i].begin(), back[i].end());
        }
    }

    static int node(int i) { return i; }
    static int index(int i) { return i; }
    const std::vector<double>& costs() const { return all_open; }
    test::network arcs(const std::vector<double>& /*costs*/) const { return map.out; }

    void edit(test::dice& roll) {
        const auto count = static_cast<int>(map.out.size());
        std::vector<test::arc>& out = test::at(map.out, roll.below(count));
        out.empty() || roll.percent(50) ? out.push_back({roll.below(count), 1}) : out.pop_back();
    }
};

}  // namespace

TEST_CASE("fleets keep the rules on squares") { test::run_fleet_suite(60, square_twin); }

TEST_CASE("fleets keep the rules on a torus") {
    test::run_fleet_suite(24, [](test::dice& roll) {
        test::lattice_model model = random_squares(roll, 3);
        model.wraps = {true, true, false};
        const auto view = [](const ls::grid& map) { return ls::wrapped{map, ls::wrap::both}; };
        return test::tile_twin<ls::grid, ls::wrapped<ls::grid>>{roll, model, grid_for(model), view, test::as_cell};
    });
}

TEST_CASE("fleets keep the rules on hexes in every layout") {
    test::run_fleet_suite(24, [](test::dice& roll) {
        const test::lattice_model model{.size = {1 + roll.below(18), 1 + roll.below(12), 1},
                                        .hex_layout = roll.below(6)};
        const auto layout = static_cast<ls::hex_layout>(model.hex_layout);
        return test::tile_twin<ls::hex_grid>{roll, model, ls::hex_grid{model.size[0], model.size[1], layout},
                                             test::itself,
                                             [&](auto p) { return ls::to_hex(test::as_cell(p), layout); }};
    });
}

TEST_CASE("fleets keep the rules on voxels and floors with links") {
    const auto floors = [](test::dice& roll) {
        const test::lattice_model model{.size = {1 + roll.below(10), 1 + roll.below(5), 1 + roll.below(4)},
                                        .axes = 1 + roll.below(3),
                                        .cut_corners = roll.percent(25),
                                        .vertical = roll.percent(50)};
        const ls::voxel_grid cells{
            model.size[0], model.size[1], model.size[2], {model.axes, model.cut_corners, model.vertical}};
        return test::tile_twin<ls::voxel_grid>{roll, model, cells, test::itself, test::as_voxel};
    };
    test::run_fleet_suite(32, [&](test::dice& roll) {
        return test::linked_twin<test::tile_twin<ls::voxel_grid>>{roll, floors};
    });
}

TEST_CASE("fleets keep the rules on road networks with one-way streets") {
    test::run_fleet_suite(40, [](test::dice& roll) { return road_twin{roll}; });
}
