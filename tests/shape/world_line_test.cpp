#include "support/disc_checker.hpp"
#include "support/worlds.hpp"

namespace {

struct metres {
    double x, y, z;
    friend bool operator==(metres, metres) = default;
};

/// Four metres by three of 5 cm cells, with a wall down the middle that ends at y = 1.5.
template <class Value = signed char>
struct robot_room {
    struct {
        float resolution = 0.05F;
        unsigned width = 80, height = 60;
        struct {
            metres position{};
            struct {
                double x = 0, y = 0, z = 0, w = 1;
            } orientation;
        } origin;
    } info;
    std::vector<Value> data = std::vector<Value>(std::size_t{80} * 60);

    explicit robot_room(Value wall = 100, Value free = 0) {
        for (std::size_t i = 0; i < data.size(); ++i) data[i] = i % 80 == 40 && i / 80 < 30 ? wall : free;
    }

    /// How much of a radius in metres some points in metres lose.
    template <class Points>
    double lost(const Points& line, double radius) const {
        test::grid_model model{80, 60, {}};
        for (const Value value : data) model.costs.push_back(value == 100 ? 0 : 1);
        const double size = info.resolution;
        std::vector<test::spot> points;
        points.reserve(line.size());
        for (const auto& at : line) points.push_back({at.x / size - 0.5, at.y / size - 0.5});
        return size * test::radius_lost(model, points, radius / size, 1.5 * radius / size + 0.76);
    }
};

}  // namespace

TEST_CASE("pitfall: a robot's radius holds along every line, and from the map's edge") {
    const robot_room room;
    for (const ls::moves rules : {ls::moves::eight, ls::moves::king, ls::moves::four}) {
        const ls::occupancy_view map{room, {.robot_radius = 0.22, .moves = rules}};
        const metres from{1.013, 0.4, 0};
        const metres to{3.2, 0.23, 0};
        const auto line = ls::find_smooth_path(map, map.space(), from, to);
        REQUIRE((line.radius() == Approx(0.22) && ls::is_walkable(map, line)));
        for (const auto& each : {line, ls::curve(map, line), ls::find_any_angle_path(map, map.space(), from, to)})
            REQUIRE((each.front() == from && each.back() == to && room.lost(each, 0.22) < 1e-6));

        const auto cells = ls::find_path(map, {20, 8}, {64, 8});
        for (const ls::polyline& each :
             {ls::smooth(map, cells), ls::rubber_band(map, cells), ls::make_polyline(cells)}) {
            std::vector<ls::point> points;
            for (const ls::point at : each) points.push_back(map.space().to_world(at));
            REQUIRE((each && room.lost(points, 0.22) < 1e-6));
        }
        REQUIRE((ls::line_of_sight(map, {20, 34}, {60, 34}) && !ls::line_of_sight(map, {20, 33.8}, {60, 33.8})));
    }
    const ls::occupancy_view too_wide{room, {.robot_radius = 0.76}};
    REQUIRE(!ls::find_smooth_path(too_wide, too_wide.space(), {1, 1}, {3, 1}));
    const ls::occupancy_view just_fits{room, {.robot_radius = 0.75}};
    REQUIRE(ls::find_smooth_path(just_fits, just_fits.space(), {1, 1}, {3, 1}));
}

TEST_CASE("a robot that is too near a wall drives away from it") {
    const robot_room room;
    const ls::occupancy_view map{room, {.robot_radius = 0.22}};
    const auto line = ls::find_smooth_path(map, map.space(), {1.9, 0.5}, {3, 0.5});
    REQUIRE((line && line[1].x == Approx(1.78) && room.lost(line, 0.22) < 1e-6));
}

TEST_CASE("pitfall: a world path follows the centre of a large unit") {
    const robot_room room;
    const ls::occupancy_view map{room};
    const auto path = ls::find_world_path(map, map.space(), {1, 0.5}, {3, 0.5}, {.unit_size = 12});
    REQUIRE((path.front().x == Approx(1) && path.back().y == Approx(0.5) && room.lost(path, 0.3) < 1e-6));
}

TEST_CASE("pitfall: world paths keep their heights, and lines their exact ends") {
    const robot_room room;
    const ls::occupancy_view map{room};
    const metres from{0.51, 0.52, 1};
    const metres to{2.101, 1.001, 3};
    const auto path = ls::find_world_path(map, map.space(), from, to);
    REQUIRE((path.front().z == 1 && path.back().z == 3));

    ls::pathfinder finder{map};
    const ls::grid_options unit{.max_cost = 2};
    const auto line = ls::find_smooth_path(finder, map.space(), from, to, {.radius = 0.1});
    REQUIRE((line.front() == from && line.back() == to && room.lost(line, 0.1) < 1e-6));
    REQUIRE(ls::find_smooth_path(finder, map.space(), from, to, {.unit = &unit}).status() == ls::status::cost_limit);

    const ls::follower along{ls::resample(line, 0.1)};
    REQUIRE((along.length() == Approx(line.cost()) && along.at(along.length() / 2).height == Approx(2)));
    REQUIRE(ls::find_smooth_path(map, ls::world_space{}, from, to).error() == ls::errc::no_ground_plane);
}

TEST_CASE("pitfall: probable free space is open, and a byte past 100 is a wall") {
    const auto crosses = [](const auto& room) {
        const ls::occupancy_view map{room, {.unknown_cost = 2}};
        const auto path = ls::find_path(map, {39, 0}, {41, 0});
        REQUIRE(path);
        return path.size() == 3;
    };
    REQUIRE(!crosses(robot_room<signed char>{100, 10}));
    REQUIRE((!crosses(robot_room<unsigned char>{254}) && crosses(robot_room<unsigned char>{255})));
    REQUIRE((!crosses(robot_room<int>{256}) && !crosses(robot_room<int>{255}) && crosses(robot_room<int>{-1})));
}

TEST_CASE("a flow field allows for the robot's radius round a changed cell, and round an imagined wall") {
    robot_room room;
    const ls::occupancy_view map{room, {.robot_radius = 0.4}};
    ls::flow_field field{map, ls::cell{70, 15}};
    REQUIRE((field.would_cut_off({{40, 45}}, {{10, 15}}) && !field.would_cut_off({{40, 58}}, {{10, 15}})));
    const double before = *field.distance({10, 15});
    room.data[36 * 80 + 40] = 100;
    field.update({{40, 36}});
    REQUIRE(*field.distance({10, 15}) == Approx(ls::find_path(map, {10, 15}, {70, 15}).cost()));
    REQUIRE(*field.distance({10, 15}) > before + 1);
}
