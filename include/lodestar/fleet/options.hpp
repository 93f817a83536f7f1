// What may be asked of a fleet's planner, a running fleet and a timetable.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar {

/// In place of a unit's index, this says that no unit is meant.
inline constexpr std::size_t no_unit = unlimited;

/// A unit of work is about what it takes to choose one unit's step for one tick.
struct fleet_options {
    /// Once it has a plan, the planner spends this much more work on making it cheaper.
    std::size_t improvement_work = 0;

    /// If it has no plan after this much work, the planner gives up with `status::work_limit`.
    std::size_t max_work = 100'000'000;

    /// It also gives up, or stops improving, once it holds this many bytes.
    std::size_t memory_limit = std::size_t{1} << 30;

    /// Ties are broken at random. The same seed gives the same plan on every platform.
    std::uint64_t seed = 0;
};

/// These are the options of a running `fleet`.
struct running_options {
    /// After an edit, each tick spends about this much work on bringing the units' routes up to date. A unit that comes
    /// to a new wall before its turn gets a new route at once.
    std::size_t refresh_work = 4096;

    /// Ties are broken at random. The same seed and calls give the same moves on every platform.
    std::uint64_t seed = 0;
};

/// Says what a unit of a running fleet is doing. Being held changes none of these.
enum class unit_state : std::uint8_t {
    absent,   ///< The handle names no unit.
    idle,     ///< It has no goal, and moves only to make way.
    moving,   ///< It is on its way to its goal.
    arrived,  ///< It is at its goal.
    cut_off,  ///< No way leads to its goal. It makes way like an idle unit, and sets off once an edit opens one.
};

/// Returns the enumerator's name.
constexpr const char* to_string(unit_state value) {
    switch (value) {
    case unit_state::absent: return "absent";
    case unit_state::idle: return "idle";
    case unit_state::moving: return "moving";
    case unit_state::arrived: return "arrived";
    case unit_state::cut_off: return "cut_off";
    }
    return "unknown";
}

/// Says when a route in a `timetable` begins, and what happens at its end.
struct route_timing {
    int first_tick = 0;  ///< The unit is at its first place at this tick, from 0 to 1,000,000,000.
    bool stays = true;   ///< Whether it stays at its last place for ever. If not, it leaves the map there.
};

}  // namespace lodestar
