// How a search ended, and how much work it did.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lodestar {

/// A status says how a search ended. Where input was refused, `path.error()` gives the cause.
enum class status : std::uint8_t {
    idle,            ///< No search has been started.
    found,           ///< The path runs from the start to the goal.
    in_progress,     ///< `advance` spent its budget; call it again.
    unreachable,     ///< No path leads to the goal.
    partial,         ///< The goal cannot be reached, and the path ends as near as it can. Only if `closest` was asked.
    cost_limit,      ///< No path costs `max_cost` or less.
    work_limit,      ///< The search gave up at `max_work`.
    cancelled,       ///< The caller ended the search.
    invalid_start,   ///< The start is outside the map or in a wall.
    invalid_goal,    ///< The goal is outside the map or in a wall.
    invalid_map,     ///< The map has an `error()`, or an edge leads to a missing node.
    invalid_cost,    ///< The search met a negative, NaN, infinite or out-of-range cost.
    invalid_option,  ///< An option or a heuristic's weight makes no sense.
    cost_overflow,   ///< Any path to the goal would cost more than the cost type holds.
    map_changed,     ///< An edit spoiled the result, and it could not be mended; ask again.
    too_narrow,      ///< A point could go this way, but the unit's body cannot.
};

/// Returns the enumerator's name.
constexpr const char* to_string(status value) {
    switch (value) {
    case status::idle: return "idle";
    case status::found: return "found";
    case status::in_progress: return "in_progress";
    case status::unreachable: return "unreachable";
    case status::partial: return "partial";
    case status::cost_limit: return "cost_limit";
    case status::work_limit: return "work_limit";
    case status::cancelled: return "cancelled";
    case status::invalid_start: return "invalid_start";
    case status::invalid_goal: return "invalid_goal";
    case status::invalid_map: return "invalid_map";
    case status::invalid_cost: return "invalid_cost";
    case status::invalid_option: return "invalid_option";
    case status::cost_overflow: return "cost_overflow";
    case status::map_changed: return "map_changed";
    case status::too_narrow: return "too_narrow";
    }
    return "unknown";
}

/// These count the work that one search has done.
struct search_stats {
    std::size_t expanded = 0;  ///< Nodes whose neighbors were examined; a reopened node counts again.
    std::size_t queued = 0;    ///< Entries put in the open set.
    std::size_t work = 0;      ///< Entries taken from the open set: the unit of budgets.

    constexpr search_stats& operator+=(const search_stats& more) {
        expanded += more.expanded;
        queued += more.queued;
        work += more.work;
        return *this;
    }
};

/// An observer is told of these events.
enum class event : std::uint8_t {
    reached,   ///< A first or cheaper path to the node was found.
    expanded,  ///< The node's neighbors are about to be examined.
};

}  // namespace lodestar
