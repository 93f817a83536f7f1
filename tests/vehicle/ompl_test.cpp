// Dubins and Reeds-Shepp curves against OMPL's. CMake leaves this test out where it does not find OMPL.
#include "ompl_curves.hpp"

#include <support/test.hpp>

#include <lodestar/vehicle.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace {

ls::pose pose_of(test::plane_pose at) { return {{at.x, at.y}, {std::cos(at.angle), std::sin(at.angle)}}; }

test::plane_pose any_plane_pose(std::mt19937& random, double spread) {
    const auto any = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
    return {40 + any() * spread, 40 + any() * spread, any() * 3.14};
}

}  // namespace

TEST_CASE("the shortest curves are as long as OMPL's, and every candidate ends on the goal") {
    namespace driving = ls::detail::driving;
    std::mt19937 random{1};
    double worst_length = 0;
    double worst_end = 0;
    for (int round = 0; round < (test::sanitized ? 1000 : 20'000); ++round) {
        const double radius = 0.5 + round % 7;
        const bool reverses = round % 3 != 0;
        const test::plane_pose from = any_plane_pose(random, radius * (1 + round % 4));
        const test::plane_pose to = any_plane_pose(random, radius * (1 + round % 4));
        const driving::stance start{pose_of(from).position, from.angle, pose_of(from).heading};
        const driving::stance goal{pose_of(to).position, to.angle, pose_of(to).heading};
        double shortest = 1e9;
        driving::each_curve(start, goal, radius, reverses, [&](const driving::manoeuvre& moves) {
            driving::stance at = start;
            double length = 0;
            for (const driving::motion move : moves) {
                at = at.after(move);
                length += std::abs(move.distance);
            }
            shortest = std::min(shortest, length);
            worst_end = std::max({worst_end, driving::norm(at.at - goal.at), driving::norm(at.facing - goal.facing)});
        });
        worst_length = std::max(worst_length, std::abs(shortest - test::ompl_length(from, to, radius, reverses)));
    }
    CHECK(worst_length < 1e-8);
    CHECK(worst_end < 1e-9);
}

TEST_CASE("on open ground a path costs what OMPL's shortest curve does") {
    const ls::grid map{80, 80};
    std::mt19937 random{2};
    for (int round = 0; round < (test::sanitized ? 6 : 60); ++round) {
        const bool reverses = round % 2 != 0;
        const test::plane_pose from = any_plane_pose(random, 15);
        const test::plane_pose to = any_plane_pose(random, 15);
        const auto path = ls::find_vehicle_path(
            map, pose_of(from), pose_of(to),
            {.turning_radius = 5, .length = 4, .width = 2, .reverses = reverses, .reverse_cost = 1});
        CHECK(path.cost() == Approx(test::ompl_length(from, to, 5, reverses)).epsilon(1e-9));
    }
}
