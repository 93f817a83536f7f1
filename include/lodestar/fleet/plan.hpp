// A place for each unit of a fleet at each tick.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/fleet/timed_path.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace lodestar {

template <class Map>
class fleet_planner;

/// Units are numbered as their starts were, and tick 0 has them all at their starts. A plan that was not found has no
/// units. It owns its data, and may outlive the map.
template <class Node>
class fleet_plan {
public:
    /// It is true if every unit reaches its goal.
    explicit operator bool() const { return status_ == lodestar::status::found; }
    lodestar::status status() const { return status_; }
    lodestar::error error() const { return error_; }

    /// Returns the unit that the error is about, or `no_unit`.
    std::size_t faulty_unit() const { return faulty_unit_; }

    /// Returns the unit that it shares a start or a goal with, or `no_unit`.
    std::size_t other_unit() const { return other_unit_; }

    /// Says in words how planning ended, and names the units at fault.
    std::string message() const {
        if (!error_)
            return status_ == lodestar::status::work_limit ? "no plan was found within max_work" : to_string(status_);
        if (faulty_unit_ == no_unit) return error_.message();
        std::string who = other_unit_ == no_unit ? "unit " : "units " + std::to_string(other_unit_) + " and ";
        who += std::to_string(faulty_unit_);
        if (error_ == errc::blocked || error_ == errc::outside_map)
            who += status_ == lodestar::status::invalid_start ? "'s start" : "'s goal";
        return who + ": " + error_.message();
    }

    /// Returns the number of units.
    std::size_t size() const { return ends_.size(); }

    /// Returns a unit's place at each tick, up to its last arrival at its goal. It is empty if there is no such unit.
    std::span<const Node> route(std::integral auto unit) const {
        if (std::cmp_less(unit, 0) || std::cmp_greater_equal(unit, size())) return {};
        const auto index = static_cast<std::size_t>(unit);
        return {places_.data() + (index == 0 ? 0 : ends_[index - 1]), places_.data() + ends_[index]};
    }

    /// Returns where a unit is at a tick: at its start before tick 0, and at its goal for ever after it has arrived.
    /// If there is no such unit, it returns `Node{}`.
    Node at(std::integral auto unit, std::integral auto tick) const {
        return detail::fleets::place_at(route(unit), 0, tick);
    }

    /// Returns the tick from which a unit stays at its goal, or -1 if there is no such unit.
    int arrival(std::integral auto unit) const { return static_cast<int>(route(unit).size()) - 1; }

    /// Returns the tick from which all units stay at their goals.
    int makespan() const { return makespan_; }

    /// Returns the sum of the units' arrival ticks.
    std::int64_t cost() const { return static_cast<std::int64_t>(places_.size() - ends_.size()); }

    /// Returns what the cost would be if each unit had the map to itself. No plan costs less.
    std::int64_t lower_bound() const { return lower_bound_; }

private:
    template <class Map>
    friend class fleet_planner;

    detail::vector<Node> places_;
    detail::vector<std::size_t> ends_;  // of each unit's route
    std::int64_t lower_bound_ = 0;
    std::size_t faulty_unit_ = no_unit;
    std::size_t other_unit_ = no_unit;
    int makespan_ = 0;
    lodestar::status status_ = lodestar::status::idle;
    lodestar::error error_;
};

}  // namespace lodestar
