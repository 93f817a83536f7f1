// How a view prices the cells of a nav2 costmap.
#pragma once

namespace lodestar {

/// The defaults are those of nav2's default planner, NavFn, with its cost of free space scaled from 50 to 1.
struct costmap_options {
    /// A cell with a raw value from 0 to 252 costs `1 + cost_weight * value`.
    double cost_weight = 0.016;

    /// False makes unknown space as solid as a lethal cell.
    bool allow_unknown = true;

    /// This is what unknown space costs where it is allowed.
    double unknown_cost = 5.06;

    /// True opens the inscribed band, at the cost of its value, 253. A path may then take the robot's body into a wall.
    bool allow_inscribed = false;
};

}  // namespace lodestar
