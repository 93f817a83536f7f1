// Many units where each place holds one, with all of the core library. docs/fleets.md explains them.
#pragma once

#include <lodestar/core/detail/msvc_warnings.hpp>

LODESTAR_PUSH_WARNINGS
#include <lodestar/fleet/planner.hpp>
#include <lodestar/fleet/running.hpp>
#include <lodestar/fleet/timetable.hpp>
#include <lodestar/lodestar.hpp>
LODESTAR_POP_WARNINGS
