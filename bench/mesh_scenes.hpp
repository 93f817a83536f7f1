// The walls and queries that meshes are timed on: three grids, and three levels in 3D where that data is present.
#pragma once

#include "detour_peer.hpp"
#include "suite.hpp"

#include <string>
#include <vector>

namespace bench {

struct mesh_query {
    detour_point start;
    detour_point goal;
    double length = unknown;
};

/// Polyanya's figures on one grid, scaled to this machine by the yardstick. They are `unknown` on other scenes.
struct polyanya_times {
    double query = unknown;     ///< In microseconds.
    double building = unknown;  ///< Tracing, triangulating and merging, in microseconds.
};

std::vector<std::string> mesh_scene_names();
std::vector<std::string> mesh_grid_names();
bool is_mesh_grid(const std::string& name);

polyanya_times polyanya_on(const std::string& name);

/// The rows of a grid's scenario, between the centres of cells.
std::vector<mesh_query> mesh_queries(const level& on);

/// Pairs of random points that Detour can join.
std::vector<mesh_query> mesh_queries(detour_peer& peer);

detour_peer load_detour_level(const std::string& name);

}  // namespace bench
