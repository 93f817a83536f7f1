// Finds a vehicle's path from pose to pose: in one call, or by a searcher that is kept and can work in slices.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/vehicle/detail/map_reader.hpp>
#include <lodestar/vehicle/detail/planner.hpp>
#include <lodestar/vehicle/options.hpp>
#include <lodestar/vehicle/path.hpp>

#include <cstddef>

namespace lodestar {

/// Finds paths for vehicles on a square grid, a view, an occupancy grid or a costmap. It keeps its memory between
/// queries, so use one for each thread. It refers to the map, and reads it afresh for each query.
template <class Map>
class vehicle_pathfinder {
public:
    /// It has no map until `rebind`.
    vehicle_pathfinder() = default;
    LODESTAR_ASSIGNED_WHOLE(vehicle_pathfinder)
    explicit vehicle_pathfinder(const Map& map) { rebind(map); }
    explicit vehicle_pathfinder(const Map&&) = delete;  // a temporary would dangle

    /// Drops any search, and searches `map` from now on.
    void rebind(const Map& map) {
        map_ = detail::watched(map);
        planner_.stop({status::idle});
    }
    void rebind(const Map&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every search then gives `errc::no_map`.
    bool has_map() const { return static_cast<bool>(map_); }

    /// Refills `path`, and returns its status. Poses and options are in cells.
    status find(const pose& from, const pose& to, vehicle_path& path, const vehicle_options& options = {}) {
        return find(detail::driving::cell_space, from, to, path, options);
    }

    /// Does the same with poses, options and the path in world units.
    status find(const world_space& space, const pose& from, const pose& to, vehicle_path& path,
                const vehicle_options& options = {}) {
        start(space, from, to, options);
        advance(unlimited);
        return take(path);
    }

    /// Begins a search for `advance` to carry out, dropping any earlier one. The poses and options are copied.
    status start(const pose& from, const pose& to, const vehicle_options& options = {}) {
        return start(detail::driving::cell_space, from, to, options);
    }

    /// Does the same in world units.
    status start(const world_space& space, const pose& from, const pose& to, const vehicle_options& options = {}) {
        planner_.assign({space, from, to}, options);
        return restart();
    }

    /// Does `budget` units of work, on average. With no edits, slices end in the very path that `find` gives. After
    /// edits the search carries on; its result is then checked against the map, and it begins again if that is spoiled.
    status advance(std::size_t budget) {
        if (!has_map()) return planner_.stop({status::invalid_map, errc::no_map});
        if (is_replaced() && (is_answer() || planner_.outcome() == status::in_progress)) restart();
        while (planner_.advance(budget) != status::in_progress && is_answer()) {
            const auto now = detail::map_state::of(*map_);
            if (now == seen_ && !planner_.is_unconfirmed()) break;
            seen_ = now;
            if (planner_.review(detail::driving::reader_of(*map_)) != status::in_progress || budget != unlimited) break;
        }
        return planner_.outcome();
    }

    /// Refills `path` with the result, which holds for the map as it is now: one that an edit has spoiled since the
    /// last `advance` is searched for again here. While a search is in progress, the path is empty.
    status take(vehicle_path& path) {
        advance(planner_.outcome() == status::in_progress ? 0 : unlimited);
        return planner_.write(path);
    }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() {
        if (planner_.outcome() == status::in_progress) planner_.stop({status::cancelled});
    }

    /// Returns the work of the latest search.
    search_stats stats() const { return planner_.stats(); }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return planner_.memory_bytes(); }

private:
    /// Whether the search has ended with a claim about the map, which an edit could spoil.
    bool is_answer() const {
        const status now = planner_.outcome();
        return now == status::found || now == status::unreachable || now == status::cost_limit;
    }

    bool is_replaced() const { return detail::map_state::of(*map_).replaces(seen_) || map_error(); }
    error map_error() const { return detail::error_of(*map_); }

    status restart() {
        if (!has_map()) return planner_.stop({status::invalid_map, errc::no_map});
        if (const error fault = map_error()) return planner_.stop({status::invalid_map, fault});
        seen_ = detail::map_state::of(*map_);
        return planner_.restart(detail::driving::reader_of(*map_));
    }

    detail::graph_handle<Map> map_;
    detail::map_state seen_;
    detail::driving::planner planner_;
};

/// Returns a path that a vehicle can drive from one pose to the other, with all its body clear of walls all the way.
/// Poses and options are in cells. The path is cheap but not known to be the cheapest, and is `unreachable` if none is
/// found even by the finest steps.
template <class Map>
[[nodiscard]] vehicle_path find_vehicle_path(const Map& map, const pose& from, const pose& to,
                                             const vehicle_options& options = {}) {
    return find_vehicle_path(map, detail::driving::cell_space, from, to, options);
}

/// Does the same with poses, options and the path in world units.
template <class Map>
[[nodiscard]] vehicle_path find_vehicle_path(const Map& map, const world_space& space, const pose& from, const pose& to,
                                             const vehicle_options& options = {}) {
    vehicle_path path;
    vehicle_pathfinder<Map>{map}.find(space, from, to, path, options);
    return path;
}

}  // namespace lodestar
