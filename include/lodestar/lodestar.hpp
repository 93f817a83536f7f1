// Lodestar: pathfinding for games and robots. This header is all of the core; it needs only the standard library.
#pragma once

#if __cplusplus < 202002L && (!defined(_MSVC_LANG) || _MSVC_LANG < 202002L)
#error "Lodestar needs C++20: compile with -std=c++20 or /std:c++20"
#else

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/costmap/robot_path.hpp>
#include <lodestar/engine/find_path.hpp>
#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/engine/world_path.hpp>
#include <lodestar/field/flow_field.hpp>
#include <lodestar/field/movement_range.hpp>
#include <lodestar/field/regions.hpp>
#include <lodestar/field/replanner.hpp>
#include <lodestar/field/route_choice.hpp>
#include <lodestar/graph/adjacency_graph.hpp>
#include <lodestar/graph/linked.hpp>
#include <lodestar/graph/make_graph.hpp>
#include <lodestar/grid/endless.hpp>
#include <lodestar/grid/hex/hex_grid.hpp>
#include <lodestar/grid/square/clearance_map.hpp>
#include <lodestar/grid/square/costmap_view.hpp>
#include <lodestar/grid/square/grid.hpp>
#include <lodestar/grid/square/grid_view.hpp>
#include <lodestar/grid/square/occupancy_view.hpp>
#include <lodestar/grid/voxel/voxel_grid.hpp>
#include <lodestar/grid/wrapped.hpp>
#include <lodestar/index/bake.hpp>
#include <lodestar/index/map_index.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>
#include <lodestar/search/walkable.hpp>
#include <lodestar/shape/any_angle.hpp>
#include <lodestar/shape/curve.hpp>
#include <lodestar/shape/find_line.hpp>
#include <lodestar/shape/follower.hpp>
#include <lodestar/shape/heading.hpp>
#include <lodestar/shape/line_of_sight.hpp>
#include <lodestar/shape/smooth.hpp>
#include <lodestar/shape/smooth_pieces.hpp>
#include <lodestar/shape/wall_cost.hpp>
#include <lodestar/shape/world_line.hpp>
#include <lodestar/tile/nearest_open.hpp>
LODESTAR_POP_WARNINGS

#endif
