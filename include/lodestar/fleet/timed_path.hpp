// One unit's place at each tick.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/error.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/fleet/options.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

namespace lodestar {
namespace detail::fleets {

/// Returns the place at a tick, of a route that begins at tick `first`. Outside the route, that is its nearer end.
template <class Node>
Node place_at(std::span<const Node> places, int first, std::integral auto time) {
    if (places.empty()) return {};
    if (std::cmp_less(time, first)) return places.front();
    const auto offset = static_cast<std::uint64_t>(time) - static_cast<std::uint64_t>(first);
    return offset < places.size() ? places[static_cast<std::size_t>(offset)] : places.back();
}

}  // namespace detail::fleets

template <class Map>
class timetable;

/// Lists a place for each tick from `first_tick()` to `arrival()`, so a wait repeats its place. It is empty unless
/// found.
template <class Node>
class timed_path {
public:
    timed_path() = default;

    explicit operator bool() const { return status_ == lodestar::status::found; }
    lodestar::status status() const { return status_; }
    lodestar::error error() const { return error_; }

    int first_tick() const { return when_.first_tick; }

    /// Returns the tick at which the unit reaches its goal, or -1 if the path is empty.
    int arrival() const { return first_tick() + static_cast<int>(size()) - 1; }

    /// Returns where the unit is at a tick: at its start before the first, and at its goal after its arrival.
    Node at(std::integral auto tick) const { return detail::fleets::place_at<Node>(places_, first_tick(), tick); }

    std::size_t size() const { return places_.size(); }
    bool empty() const { return places_.empty(); }
    auto begin() const { return places_.begin(); }
    auto end() const { return places_.end(); }

private:
    template <class Map>
    friend class timetable;

    timed_path(lodestar::status outcome, lodestar::error why) : status_(outcome), error_(why) {}

    detail::vector<Node> places_;
    route_timing when_;
    lodestar::status status_ = lodestar::status::idle;
    lodestar::error error_;
};

}  // namespace lodestar
