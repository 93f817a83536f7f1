// Navigation meshes, with all of the core library. docs/navmesh.md explains them.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/lodestar.hpp>
#include <lodestar/navmesh/baked_mesh.hpp>
#include <lodestar/navmesh/ground.hpp>
#include <lodestar/navmesh/mesh.hpp>
#include <lodestar/navmesh/mesh_search.hpp>
LODESTAR_POP_WARNINGS
