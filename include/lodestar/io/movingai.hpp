// Both readers for the Moving AI benchmarks: .map and .scen files.
#pragma once

#include <lodestar/io/movingai/map.hpp>
#include <lodestar/io/movingai/scenario.hpp>
