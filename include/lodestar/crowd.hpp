// Crowds, with navigation meshes and all of the core library. docs/crowds.md explains them.
#pragma once

#include <lodestar/crowd/crowd.hpp>
#include <lodestar/navmesh.hpp>
