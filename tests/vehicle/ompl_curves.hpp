// The lengths of curves by OMPL. Its headers are slow to compile, so only ompl_curves.cpp sees them.
#pragma once

namespace test {

struct plane_pose {
    double x;
    double y;
    double angle;
};

/// Returns the length of the shortest Reeds-Shepp curve if `reverses`, and otherwise of the shortest Dubins curve.
double ompl_length(plane_pose from, plane_pose to, double radius, bool reverses);

}  // namespace test
