// The fleet scene's WebAssembly half: a running fleet on a grid. Its units are numbered from 0.
#include "bridge.hpp"

#include <lodestar/fleet.hpp>

#include <optional>

namespace {

struct fleet_scene {
    explicit fleet_scene(int side) : map{side, side, ls::moves::four} {}

    ls::grid map;
    ls::fleet<ls::grid> fleet{map};
    std::vector<ls::unit_handle> units;
};

std::optional<fleet_scene> warehouse;

}  // namespace

SCENE_EXPORT void fleet_open(int side) { warehouse.emplace(side); }
SCENE_EXPORT void fleet_set_wall(int x, int y, bool is_wall) { warehouse->map.set_blocked({x, y}, is_wall); }

SCENE_EXPORT const char* fleet_add(int x, int y) {
    const ls::unit_handle unit = warehouse->fleet.add({x, y});
    if (unit) warehouse->units.push_back(unit);
    return message_of(unit.error());
}

SCENE_EXPORT void fleet_remove_last() {
    warehouse->fleet.remove(warehouse->units.back());
    warehouse->units.pop_back();
}

SCENE_EXPORT const char* fleet_send(std::size_t unit, int x, int y) {
    return message_of(warehouse->fleet.send(warehouse->units[unit], {x, y}));
}

SCENE_EXPORT void fleet_hold(std::size_t unit, bool held) { warehouse->fleet.hold(warehouse->units[unit], held); }
SCENE_EXPORT const char* fleet_step() { return message_of(warehouse->fleet.step()); }

/// Each row has a unit's cell, its goal or else -1 and -1, whether it is held, and its `unit_state`.
SCENE_EXPORT const double* fleet_units() {
    table units;
    const auto& fleet = warehouse->fleet;
    for (const ls::unit_handle unit : warehouse->units) {
        for (const ls::cell at : {fleet.position(unit), fleet.goal(unit).value_or(ls::cell{-1, -1})})
            units.add({static_cast<double>(at.x), static_cast<double>(at.y)});
        units.add({fleet.is_held(unit) ? 1.0 : 0.0, static_cast<double>(fleet.state(unit))});
    }
    return units.data();
}
