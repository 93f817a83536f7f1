// Paths for cars and robots with a heading and a footprint, with all of the core library. See docs/vehicles.md.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/lodestar.hpp>
#include <lodestar/vehicle/pathfinder.hpp>
LODESTAR_POP_WARNINGS
