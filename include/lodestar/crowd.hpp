// Crowds, with navigation meshes and all of the core library. docs/crowds.md explains them.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/crowd/crowd.hpp>
#include <lodestar/navmesh.hpp>
LODESTAR_POP_WARNINGS
