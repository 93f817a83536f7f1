#include "costmap/scenes.hpp"
#include "support/test.hpp"

#include <lodestar/costmap/robot_path.hpp>

#include <limits>

#if __has_include(<geometry_msgs/PoseStamped.h>)
#include <geometry_msgs/PoseStamped.h>
#endif

namespace {
namespace robots {

using test::costmap_model;
using test::ros::below;
using test::ros::pose;
using test::ros::pose_stamped;
using plan = ls::basic_path<pose, double>;
using spot = costmap_model::spot;

constexpr double resolution = 0.05;
constexpr ls::point origin{-7, 3};

pose pose_at(spot in_cells) { return {{origin.x + in_cells[0] * resolution, origin.y + in_cells[1] * resolution, 0}}; }

ls::costmap_view<> view_of(const costmap_model& model) {
    return {model.values.data(),
            model.width,
            model.height,
            {.origin = origin, .cell_size = resolution},
            {.allow_unknown = model.allow_unknown}};
}

/// The ends and the tolerance are in cells.
plan plan_on(const costmap_model& model, spot from, spot to, double tolerance = 0) {
    return ls::find_robot_path(view_of(model), pose_at(from), pose_at(to), {.tolerance = tolerance * resolution});
}

std::vector<spot> spots_of(const plan& path) {
    std::vector<spot> line;
    for (const pose& each : path)
        line.push_back({(each.position.x - origin.x) / resolution, (each.position.y - origin.y) / resolution});
    return line;
}

double between(spot a, spot b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

void check_plan(const costmap_model& model, const plan& path, spot from) {
    REQUIRE(path);
    const std::vector<spot> line = spots_of(path);
    CHECK(between(line.front(), from) < 1e-9);
    CHECK(model.allows(line));
    CHECK(model.is_open(static_cast<int>(line.back()[0]), static_cast<int>(line.back()[1])));
    CHECK(std::abs(path.cost() / resolution - model.cost_of(line)) < 0.01);
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const test::ros::quaternion turn = path[i].orientation;
        const double step = between(line[i], line[i + 1]);
        const spot ahead{line[i][0] + step * (1 - 2 * turn.z * turn.z), line[i][1] + step * 2 * turn.z * turn.w};
        REQUIRE((step > 0 && step < 1 + 1e-9 && between(ahead, line[i + 1]) < 1e-9));
    }
}

spot random_spot(std::mt19937& random, const costmap_model& model) {
    return {(below(random, model.width * 100) + 0.5) / 100, (below(random, model.height * 100) + 0.5) / 100};
}

/// The distance to the nearest part of any cell that was reached.
double nearest_reached(const costmap_model& model, const std::vector<double>& costs, spot to) {
    double least = costmap_model::cut_off;
    for (int y = 0; y < model.height; ++y) {
        for (int x = 0; x < model.width; ++x) {
            if (costs[model.index(x, y)] == costmap_model::cut_off) continue;
            const spot nearest{std::clamp<double>(to[0], x, x + 1), std::clamp<double>(to[1], y, y + 1)};
            least = std::min(least, between(to, nearest));
        }
    }
    return least;
}

/// Two rooms, with a door at rows 14 to 16 of column 20 that is too narrow for the robot.
costmap_model two_rooms() {
    costmap_model model{41, 31};
    model.fill(20, 0, 20, 13, 254);
    model.fill(20, 17, 20, 30, 254);
    model.inflate(4.4, 6, 0.5);
    return model;
}

TEST_CASE("A robot's plan ends at the goal, or else at the nearest point that it can reach") {
    std::mt19937 random{21};
    int exact = 0;
    int moved = 0;
    int refused = 0;
    for (int round = 0; round < (test::sanitized ? 12 : 120); ++round) {
        const costmap_model model = test::ros::random_costmap(random);
        const spot from = random_spot(random, model);
        if (!model.is_open(static_cast<int>(from[0]), static_cast<int>(from[1]))) continue;
        const auto costs = model.costs_from(static_cast<int>(from[0]), static_cast<int>(from[1]));
        for (int query = 0; query < 12; ++query) {
            const spot to = random_spot(random, model);
            const double tolerance = std::array{0.0, 0.7, 3.0, 1e9}[static_cast<std::size_t>(query % 4)];
            CAPTURE(round, query);
            const double nearest = nearest_reached(model, costs, to);
            const plan path = plan_on(model, from, to, tolerance);
            if (!path) {
                // A point that was moved stays a thirty-second of a cell inside the open ground.
                CHECK((nearest > 0 && nearest > tolerance - 0.06));
                ++refused;
                continue;
            }
            check_plan(model, path, from);
            const double missed = between(spots_of(path).back(), to);
            CHECK(missed <= std::min(tolerance, nearest == 0 ? 0 : nearest + 0.06) + 1e-9);
            ++(nearest == 0 ? exact : moved);
            // A line also pays for its exact ends, and for half of the cell that it starts in.
            if (nearest == 0)
                CHECK(path.cost() / resolution <=
                      costs[model.index(static_cast<int>(to[0]), static_cast<int>(to[1]))] + 10);
        }
    }
    CHECK(std::min({exact, moved, refused}) > 0);
}

TEST_CASE("A robot that starts in the inscribed band drives out of it by the shortest way") {
    std::mt19937 random{22};
    int escapes = 0;
    for (int round = 0; round < (test::sanitized ? 8 : 100); ++round) {
        const costmap_model model = test::ros::random_costmap(random);
        for (int query = 0; query < 20; ++query) {
            const spot from = random_spot(random, model);
            if (model.value(static_cast<int>(from[0]), static_cast<int>(from[1])) != 253) continue;
            CAPTURE(round, query);
            const plan path = plan_on(model, from, random_spot(random, model), 1e9);
            // The way out, were the band open, is in a model whose only open cells are the band and its other side.
            costmap_model opened = model;
            for (unsigned char& raw : opened.values) raw = raw == 253 || model.is_open_value(raw) ? 0 : 254;
            auto costs = opened.costs_from(static_cast<int>(from[0]), static_cast<int>(from[1]));
            double shortest = costmap_model::cut_off;
            for (std::size_t i = 0; i < costs.size(); ++i) {
                if (model.is_open_value(model.values[i])) shortest = std::min(shortest, costs[i]);
            }
            REQUIRE(static_cast<bool>(path) == (shortest != costmap_model::cut_off));
            if (!path) continue;
            check_plan(model, path, from);
            double in_band = 0;
            model.each_piece(spots_of(path), [&](int raw, double length) { in_band += raw == 253 ? length : 0; });
            // Another exit may be further by the distance to the nearest wall, which is at most 3 cells here.
            CHECK(in_band <= shortest + 5);
            const spot exit = spots_of(plan_on(model, from, from, 1e9)).back();
            CHECK(between(exit, from) <= shortest + 1.5);
            ++escapes;
        }
    }
    CHECK(escapes > 10);
}

TEST_CASE("The band is no way through a door that is too narrow") {
    const costmap_model model = two_rooms();
    for (const spot from : {spot{19.5, 5.5}, spot{19.5, 11.5}, spot{16.5, 15.5}, spot{17.5, 15.5}, spot{18.5, 15.5}}) {
        CAPTURE(from);
        CHECK(plan_on(model, from, {35.5, 15.5}).status() == ls::status::unreachable);
        check_plan(model, plan_on(model, from, {3.5, 15.5}), from);
    }
    // From the doorway itself, both ways lead away from the walls.
    for (const double x : {3.5, 35.5}) check_plan(model, plan_on(model, {20.5, 15.5}, {x, 15.5}), {20.5, 15.5});
}

TEST_CASE("A robot leaves the band by another exit if the nearest is a pocket") {
    costmap_model model = two_rooms();
    model.fill(18, 4, 18, 4, 252);
    check_plan(model, plan_on(model, {18.5, 5.5}, {3.5, 25.5}), {18.5, 5.5});
}

TEST_CASE("A robot does not leave the band through lethal cells, nor between two that touch") {
    costmap_model model{9, 9};
    model.fill(4, 4, 4, 4, 253);
    for (const ls::cell at : {ls::cell{3, 4}, ls::cell{5, 4}, ls::cell{4, 3}, ls::cell{4, 5}})
        model.fill(at.x, at.y, at.x, at.y, 254);
    CHECK(plan_on(model, {4.5, 4.5}, {0.5, 0.5}, 2).status() == ls::status::unreachable);
    model.fill(5, 4, 5, 4, 255);
    check_plan(model, plan_on(model, {4.5, 4.5}, {0.5, 0.5}), {4.5, 4.5});
    model.allow_unknown = false;
    CHECK(plan_on(model, {4.5, 4.5}, {0.5, 0.5}).status() == ls::status::unreachable);
}

TEST_CASE("A robot's plan says which end or option is wrong") {
    const costmap_model model = two_rooms();
    const auto refuses = [](const plan& path, ls::status outcome, ls::errc cause) {
        return path.empty() && path.status() == outcome && path.error() == cause;
    };
    const spot open{3.5, 3.5};
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(refuses(plan_on(model, {20.5, 3.5}, open, 9), ls::status::invalid_start, ls::errc::blocked));
    CHECK(refuses(plan_on(model, {-1, 3.5}, open, 9), ls::status::invalid_start, ls::errc::outside_map));
    CHECK(refuses(plan_on(model, {nan, 3.5}, open), ls::status::invalid_start, ls::errc::bad_position));
    CHECK(refuses(plan_on(model, open, {19.5, 3.5}, 2), ls::status::invalid_goal, ls::errc::blocked));
    CHECK(refuses(plan_on(model, open, {-3, 3.5}, 2), ls::status::invalid_goal, ls::errc::outside_map));
    CHECK(refuses(plan_on(model, open, {1e200, 3.5}, 1e300), ls::status::invalid_goal, ls::errc::outside_map));
    CHECK(refuses(plan_on(model, open, {30.5, 3.5}, 9), ls::status::unreachable, ls::errc::none));
    CHECK(refuses(plan_on(model, open, open, -1), ls::status::invalid_option, ls::errc::bad_radius));
    CHECK(refuses(plan_on(model, open, open, nan), ls::status::invalid_option, ls::errc::bad_radius));
    check_plan(model, plan_on(model, open, {-3, 3.5}, 4), open);

    const auto map = view_of(model);
    const pose here = pose_at(open);
    const pose there = pose_at({3.5, 25.5});
    CHECK(refuses(ls::find_robot_path(map, here, pose{there.position, {0, 0, 0, 0}}), ls::status::invalid_goal,
                  ls::errc::bad_heading));
    CHECK(refuses(ls::find_robot_path(map, pose{here.position, {0, 0, nan, 1}}, there), ls::status::invalid_start,
                  ls::errc::bad_heading));
    CHECK(refuses(ls::find_robot_path(map, here, there, {.spacing = 0}), ls::status::invalid_option,
                  ls::errc::bad_spacing));
    CHECK(refuses(ls::find_robot_path(map.pinned({.cost_weight = -1}), here, there), ls::status::invalid_map,
                  ls::errc::negative_cost));
}

TEST_CASE("A robot's plan can be cancelled") {
    costmap_model model{200, 200};
    model.fill(100, 0, 100, 199, 254);
    const auto path = ls::find_robot_path(view_of(model), pose_at({5, 5}), pose_at({190, 5}),
                                          {.tolerance = 9, .cancel = [] { return true; }});
    CHECK(path.status() == ls::status::cancelled);
}

TEST_CASE("Stamped poses keep their header, and the last has the goal's orientation") {
    const test::ros::occupancy_grid message{{.width = 20, .height = 20, .origin = {{5, 5, 0}, {0, 0, 1, 0}}},
                                            std::vector<std::int8_t>(400)};
    const ls::costmap_view map{message};
    const pose_stamped from{{7, "map"}, {{4, 2, 0}, {0, 0, 0.6, 0.8}}};
    pose_stamped to{{8, "map"}, {{1, 2, 0}, {0, 0, -0.8, 0.6}}};

    const auto path = ls::find_robot_path(map, from, to, {.spacing = 1.1});
    REQUIRE(path.size() == 4);
    for (const pose_stamped& each : path) CHECK((each.header.stamp == 7 && each.header.frame_id == "map"));
    CHECK(std::abs(path[1].pose.position.x - 3) < 1e-9);
    CHECK(std::abs(path[1].pose.orientation.z) > 1 - 1e-9);
    CHECK((path.back().pose.position.x == 1 && path.back().pose.orientation.z == -0.8));
    CHECK(std::abs(path.cost() - 3) < 1e-9);
    CHECK(std::abs(ls::find_robot_path(map, from, to, {.turns_at_goal = false}).back().pose.orientation.z) > 1 - 1e-9);
    CHECK(ls::find_robot_path(map, from.pose.position, to.pose.position).size() >= 13);

    to.pose.position = from.pose.position;
    const auto on_the_spot = ls::find_robot_path(map, from, to);
    CHECK((on_the_spot.size() == 1 && on_the_spot.back().pose.orientation.z == -0.8));
    CHECK(ls::find_robot_path(map, from, to, {.turns_at_goal = false}).back().pose.orientation.z == 0.6);
    to.header.frame_id = "odom";
    CHECK(ls::find_robot_path(map, from, to).error() == ls::errc::different_frames);
}

#if __has_include(<geometry_msgs/PoseStamped.h>)
/// ROS 1 headers ask for the `rebind` that C++20 took out of std::allocator.
struct rebinding_allocator {
    template <class T>
    struct rebind {
        using other = std::allocator<T>;
    };
};

TEST_CASE("The real PoseStamped goes in and comes out") {
    const costmap_model model{20, 20};
    const ls::costmap_view map{model.values.data(), 20, 20};
    geometry_msgs::PoseStamped_<rebinding_allocator> from;
    from.header.frame_id = "map";
    CHECK(ls::find_robot_path(map, from, from).error() == ls::errc::bad_heading);
    from.pose.orientation.w = from.pose.position.x = from.pose.position.y = 1;
    auto to = from;
    to.pose.position.y = 9;
    const auto path = ls::find_robot_path(map, from, to);
    REQUIRE(path.status() == ls::status::found);
    CHECK(path[1].header.frame_id == "map");
    CHECK(std::abs(path[1].pose.orientation.z - std::sqrt(0.5)) < 1e-9);
}
#endif

}  // namespace robots
}  // namespace
