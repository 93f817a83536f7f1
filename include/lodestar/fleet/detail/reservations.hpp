// When each vertex and each crossing is taken by a unit whose route is known.
#pragma once

#include <lodestar/fleet/detail/roadmap.hpp>

#include <cstddef>
#include <span>

namespace lodestar::detail::fleets {

/// A unit's vertex at each tick, up to its last arrival at its goal.
using route = buffer<vertex>;

/// A unit is at a vertex from one tick to another, both included.
struct stay {
    tick first;
    tick last;
    tick busy_until;  ///< The latest `last` of this stay and those before it, which may overlap it.
    vertex next;      ///< Where the unit goes afterwards.
    unit_id unit;
};

/// The safe intervals of a vertex are the gaps between its stays. Interval `i` ends just before stay `i`.
class reservations {
public:
    /// Makes room for so many vertices and crossings. Returns false if the budget ran out first.
    bool fit(std::size_t vertices, std::size_t crossings, std::size_t& budget) {
        vertices_ = vertices;
        if (timelines_.empty()) timelines_.emplace_back();
        return timeline_of_.grow_within(budget, vertices + crossings);
    }

    /// The stays are sorted by their first ticks.
    std::span<const stay> stays_at(std::size_t place) const {
        const vector<stay>& stays = timelines_[timeline_of_[place]];
        return {stays.data(), stays.size()};
    }

    /// Returns how many of the stays begin at or before a tick.
    static std::size_t begun_by(std::span<const stay> stays, tick time) {
        return bisect(stays, [time](const stay& each) { return each.first > time; });
    }

    /// Returns a unit that is at a vertex at a tick, or `no_node`.
    unit_id occupant(std::size_t place, tick time) const {
        const std::span<const stay> stays = stays_at(place);
        for (std::size_t i = begun_by(stays, time); i-- > 0 && stays[i].busy_until >= time;) {
            if (stays[i].last >= time) return stays[i].unit;
        }
        return no_node;
    }

    /// Returns a unit that takes a crossing in the step that ends at a tick, or `no_node`.
    unit_id crosser(node_id crossing, tick arrival) const {
        return crossing == no_node ? no_node : occupant(vertices_ + crossing, arrival);
    }

    /// Returns a unit that a step ending at a tick would meet, cross or swap with, or `no_node`.
    unit_id collider(vertex from, step way, tick arrival) const {
        unit_id other = occupant(way.to, arrival);
        if (other == no_node) other = crosser(way.crossing, arrival);
        if (other != no_node) return other;
        other = occupant(way.to, arrival - 1);
        return other != no_node && occupant(from, arrival) == other ? other : no_node;
    }

    /// Adds or removes a route that begins at tick `first`. `crossing_of(from, to)` names each step's crossing.
    template <class Crossing>
    void mark(bool present, unit_id unit, const route& way, tick first, bool stays, Crossing crossing_of) {
        tick since = first;
        for (std::size_t i = 0; i < way.size(); ++i) {
            const tick now = first + static_cast<tick>(i);
            const vertex next = i + 1 < way.size() ? way[i + 1] : no_node;
            if (next == way[i]) continue;
            mark(present, way[i], {since, next == no_node && stays ? forever : now, 0, next, unit});
            since = now + 1;
            const node_id crossing = next == no_node ? no_node : crossing_of(way[i], next);
            if (crossing != no_node) mark(present, vertices_ + crossing, {since, since, 0, no_node, unit});
        }
    }

    std::size_t memory_bytes() const { return bytes_of(timeline_of_) + bytes_of(timelines_) + stay_bytes_; }

private:
    void mark(bool present, std::size_t place, const stay& one) {
        if (timeline_of_[place] == 0) {
            timelines_.emplace_back();
            timeline_of_[place] = static_cast<node_id>(timelines_.size() - 1);
        }
        vector<stay>& stays = timelines_[timeline_of_[place]];
        const std::size_t before = bytes_of(stays);
        std::size_t i = begun_by(stays_at(place), one.first);
        if (present) {
            stays.insert(stays.begin() + static_cast<std::ptrdiff_t>(i), one);
        } else {
            while (stays[--i].unit != one.unit) {
            }
            stays.erase(stays.begin() + static_cast<std::ptrdiff_t>(i));
        }
        stay_bytes_ += bytes_of(stays) - before;
        for (const std::size_t changed = i; i < stays.size(); ++i) {
            const tick until = i == 0 ? stays[i].last : larger(stays[i].last, stays[i - 1].busy_until);
            if (i > changed && until == stays[i].busy_until) break;
            stays[i].busy_until = until;
        }
    }

    buffer<node_id> timeline_of_;  // vertices, then crossings; timeline 0 stays empty
    vector<vector<stay>> timelines_;
    std::size_t vertices_ = 0;
    std::size_t stay_bytes_ = 0;
};

}  // namespace lodestar::detail::fleets
