// What searches need to know about tile worlds. Every tile world includes this, so no search can see one without it.
#pragma once

#include <lodestar/tile/detail/tile_goals.hpp>
#include <lodestar/tile/detail/tile_guide.hpp>
#include <lodestar/tile/detail/tile_stores.hpp>
#include <lodestar/tile/detail/turns/turning_engine.hpp>
