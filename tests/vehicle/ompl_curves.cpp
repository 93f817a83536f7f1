#include "ompl_curves.hpp"

#include <ompl/base/spaces/DubinsStateSpace.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>

namespace {

double length_in(const ompl::base::SE2StateSpace& space, test::plane_pose from, test::plane_pose to) {
    const auto state_of = [&](test::plane_pose pose) {
        auto* const state = space.allocState()->as<ompl::base::SE2StateSpace::StateType>();
        state->setXY(pose.x, pose.y);
        state->setYaw(pose.angle);
        return state;
    };
    auto* const start = state_of(from);
    auto* const goal = state_of(to);
    const double length = space.distance(start, goal);
    space.freeState(start);
    space.freeState(goal);
    return length;
}

}  // namespace

double test::ompl_length(plane_pose from, plane_pose to, double radius, bool reverses) {
    return reverses ? length_in(ompl::base::ReedsSheppStateSpace{radius}, from, to)
                    : length_in(ompl::base::DubinsStateSpace{radius}, from, to);
}
