#include "support/tile_twins.hpp"

namespace {

test::lattice_model random_plane(test::dice& roll) {
    return {.size = {1 + roll.below(14), 1 + roll.below(14), 1}, .axes = 1 + roll.below(2)};
}

ls::moves square_moves(const test::lattice_model& model) {
    return model.axes == 1 ? ls::moves::four : ls::moves::eight;
}

auto wrapped_twin(test::dice& roll) {
    test::lattice_model model = random_plane(roll);
    const int axes = 1 + roll.below(3);
    model.wraps = {axes != 2, axes != 1, false};
    return test::tile_twin<ls::grid, ls::wrapped<ls::grid>>{roll, model,
                                                            ls::grid{model.size[0], model.size[1], square_moves(model)},
                                                            [&](const ls::grid& map) {
                                                                return ls::wrapped{map, static_cast<ls::wrap>(axes)};
                                                            },
                                                            test::as_cell};
}

auto endless_twin(test::dice& roll) {
    using table = test::tile_table<ls::cell>;
    const test::lattice_model model = random_plane(roll);
    const auto view = [&](const table& tiles) {
        return ls::endless_grid(table::reader{&tiles}, 0.125, square_moves(model));
    };
    return test::tile_twin<table, decltype(view({}))>{roll, model, {}, view, [](auto p) {
                                                          return test::as_cell(p) - ls::cell{7, 100};
                                                      }};
}

/// A ROS message's shape, edited by occupancy. Costs are rounded to what one can hold.
struct occupancy_twin : test::twin_grid {
    struct message_type {
        struct {
            float resolution = 1;
            int width, height;
            struct {
                ls::point position;
                struct {
                    double x = 0, y = 0, z = 0, w = 1;
                } orientation;
            } origin;
        } info;
        std::vector<std::int8_t> data;
    };

    std::unique_ptr<message_type> message;
    ls::occupancy_view<message_type> map;

    explicit occupancy_twin(test::dice& roll)
        : twin_grid(roll, 1 + roll.below(18), 1 + roll.below(18), {}, false),
          message(new message_type{{1, model.width, model.height, {}}, std::vector<std::int8_t>(model.costs.size())}),
          map(*message, {.wall_from = 50, .occupancy_cost = 100}) {
        for (int i = 0; i < model.width * model.height; ++i) copy(roll, i);
    }

    void set_kind() = delete;

    void copy(test::dice& roll, int i) {
        double& cost = test::at(model.costs, i);
        if (cost != 0) cost = 1 + roll.below(4);
        test::at(message->data, i) = static_cast<std::int8_t>(cost != 0 ? cost - 1 : roll.percent(50) ? -1 : 50);
    }

    std::vector<ls::cell> edit(test::dice& roll) {
        std::vector<ls::cell> changed = twin_grid::edit(roll);
        copy(roll, index(changed[0]));
        return changed;
    }
};

}  // namespace

TEST_CASE("the world suite holds on wrapped grids") { test::run_world_suite(120, wrapped_twin); }

TEST_CASE("the world suite holds on an endless plane") { test::run_world_suite(100, endless_twin); }

TEST_CASE("the world suite holds on an occupancy grid") {
    test::run_world_suite(60, [](test::dice& roll) { return occupancy_twin{roll}; });
}

TEST_CASE("the world suite holds with links over a wrapped grid") {
    test::run_world_suite(200, [](test::dice& roll) {
        return test::linked_twin<decltype(wrapped_twin(roll))>{roll, wrapped_twin};
    });
}
