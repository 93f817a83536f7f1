// The options that say what in a Tiled map counts as a wall or a cost.
#pragma once

#include <lodestar/grid/square/moves.hpp>
#include <lodestar/io/tiled/model.hpp>

#include <functional>
#include <optional>

namespace lodestar::io {

/// Names match in any letter case. A cost may be `ls::wall`.
struct level_options {
    /// The contents of these layers or groups are walls. If none is named, wall layers are guessed from their names.
    std::vector<std::string> wall_layers{};

    /// These give the cost of everything in a layer or group, and of whatever has a class.
    std::map<std::string, double> layer_costs{};
    std::map<std::string, double> class_costs{};

    /// These properties make walls where they are true, make walls where they are false, and give costs. The first two
    /// kinds also count as the last word of a longer name, as in `isSolid` or `ge_collide`.
    std::vector<std::string> wall_properties{
        "collides", "collide",  "collision", "collisions", "collidable", "collider",   "solid",      "blocked",
        "blocks",   "blocking", "blocker",   "wall",       "obstacle",   "impassable", "unpassable", "unwalkable"};
    std::vector<std::string> open_properties{"walkable", "passable", "traversable"};
    std::vector<std::string> cost_properties{"cost", "move_cost", "movement_cost"};

    /// Whether tiles' collision shapes are walls.
    bool collision_shapes = true;

    /// It is asked once for each different tile in each tile layer, and an answer overrides all of the above.
    std::function<std::optional<double>(const tiled::layer&, tiled::gid, const tiled::tile*)> tile_cost{};

    /// Whether a cell with no tile in any layer is a wall.
    bool empty_is_wall = false;

    /// Whether to accept a map in which nothing marks a wall or a cost.
    bool allow_open = false;

    lodestar::moves moves{};

    /// These layers or groups add no ground, walls or costs. Their objects can still be looked up by name.
    std::vector<std::string> ignored_layers{};

    /// A shape may reach this share of a cell's width into it without closing it: from 0 to 0.5.
    double overhang = 0.2;

    /// Whether names and classes may make walls, markers and items. Without guesses, only what is said outright counts.
    bool guess_from_names = true;
};

}  // namespace lodestar::io
