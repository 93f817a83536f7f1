// Routes one unit at a time round others whose routes are known.
#pragma once

#include <lodestar/fleet/detail/followed_map.hpp>
#include <lodestar/fleet/detail/interval_search.hpp>
#include <lodestar/fleet/detail/record_pool.hpp>
#include <lodestar/fleet/options.hpp>
#include <lodestar/fleet/timed_path.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace lodestar {

/// Names one route in a `timetable`.
using booking = handle<struct booked_route>;

/// Holds the routes of units, guards or moving platforms, and finds the earliest way among them. It refers to its map,
/// which may be edited between any two calls. It is also the searcher, so use one for each thread.
template <class Map>
class timetable {
    using node = node_t<Map>;
    using unit_id = detail::fleets::unit_id;
    using vertex = detail::fleets::vertex;

public:
    /// No route may last more ticks than this.
    static constexpr int max_ticks = 1 << 24;

    explicit timetable(const Map& map) : map_(map) {}
    explicit timetable(const Map&&) = delete;  // a temporary would dangle
    LODESTAR_ASSIGNED_WHOLE(timetable)

    /// Books a place for each tick from `when.first_tick` on. The places must be in the map, but need not be open or
    /// adjacent, and booked routes may run into each other.
    template <class Places = std::initializer_list<node>>
    booking add(const Places& places, const route_timing& when = {}) {
        error fault = catch_up();
        if (!fault) fault = timing_error(when);
        record added{0, {}, when};
        for (auto each = std::begin(places); !fault && each != std::end(places); ++each) {
            if (!detail::contains(*map_, node{*each})) fault = errc::outside_map;
            if (added.places.size() > max_ticks) fault = errc::too_many_ticks;
            added.places.push_back(*each);
        }
        if (!fault && added.places.empty()) fault = errc::empty_set;
        if (fault) return detail::handle_access::refused<booking>(fault);
        const vertex start = map_.vertex_of(added.places.front());
        return routes_.add(std::move(added), start,
                           [&](unit_id unit, const record& booked) { map_.change([&] { mark(true, unit, booked); }); });
    }

    /// Books a path that `find` gave, at its own ticks.
    booking add(const timed_path<node>& path) { return add(path.places_, path.when_); }

    error remove(booking named) {
        const unit_id unit = routes_.find(named);
        if (unit == detail::no_node) return errc::unknown_handle;
        const bool is_marked = !map_.error() && map_.is_numbered();
        map_.change([&] {
            if (is_marked) mark(false, unit, routes_[unit]);
            routes_.remove(unit);
        });
        routes_[unit] = {};
        return {};
    }

    /// Returns how many routes are booked.
    std::size_t size() const { return routes_.size(); }

    /// Returns the path that arrives earliest, waiting where it must, and meets, swaps with and crosses no booked
    /// route. If `when.stays`, nothing comes to the goal afterwards. The path is not booked until you add it.
    [[nodiscard]] timed_path<node> find(const node& from, const node& to, const route_timing& when = {},
                                        std::size_t max_work = unlimited) {
        if (const error fault = catch_up()) return {detail::fleets::status_of_map(fault), fault};
        if constexpr (!detail::fleets::map_reader<Map>::sees_edits) {
            map_.change([&] { map_.reader().read_all(*map_, tables_.roads, never_occupied); });
            if (const error fault = map_.reader().fault()) return {detail::fleets::status_of_map(fault), fault};
        }
        if (const error fault = timing_error(when)) return {status::invalid_option, fault};
        if (const error fault = detail::end_error(*map_, from)) return {status::invalid_start, fault};
        if (const error fault = detail::end_error(*map_, to)) return {status::invalid_goal, fault};
        const vertex start = map_.vertex_of(from);
        if (taken_.occupant(start, when.first_tick) != detail::no_node) return {status::invalid_start, errc::occupied};
        const vertex goal = map_.vertex_of(to);
        timed_path<node> path;
        map_.change([&] {
            if (table_ != detail::no_node) tables_.remove(std::exchange(table_, detail::no_node));
            table_ = tables_.add(goal);
            path = search({start, goal, table_, 0, when.first_tick, detail::fleets::last_tick, when.stays}, max_work);
        });
        return path;
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const {
        std::size_t bytes = tables_.memory_bytes() + taken_.memory_bytes() + search_.memory_bytes();
        for (const record& each : routes_.all()) bytes += sizeof(record) + detail::bytes_of(each.places);
        return bytes;
    }

private:
    struct record {
        std::uint64_t serial = 0;
        detail::vector<node> places;
        route_timing when;
    };

    static bool never_occupied(vertex /*at*/) { return false; }

    static error timing_error(const route_timing& when) {
        return when.first_tick < 0 || when.first_tick > detail::fleets::last_tick ? errc::bad_tick : errc::none;
    }

    error catch_up() {
        if (const error fault = map_.error()) return fault;
        if (!map_.is_numbered()) return start_again();
        map_.change([&] { map_.reader().catch_up(*map_, tables_.roads, never_occupied); });
        return map_.reader().fault();
    }

    /// Books the routes afresh on a map that has been assigned to or resized.
    error start_again() {
        for (const record& each : routes_.all()) {
            for (const node& at : each.places) {
                if (each.serial != 0 && !detail::contains(*map_, at)) return errc::outside_map;
            }
        }
        tables_ = {};
        table_ = detail::no_node;
        taken_ = {};
        if (const error fault = map_.number(tables_.roads)) return fault;
        std::size_t budget = unlimited;
        taken_.fit(tables_.roads.size(), tables_.roads.most_crossings(), budget);
        for (unit_id unit = 0; unit < routes_.all().size(); ++unit) {
            if (routes_[unit].serial != 0) mark(true, unit, routes_[unit]);
        }
        map_.confirm();
        return {};
    }

    void mark(bool present, unit_id unit, const record& booked) {
        way_.clear();
        for (const node& at : booked.places) way_.push_back(map_.vertex_of(at));
        taken_.mark(present, unit, way_, booked.when.first_tick, booked.when.stays, [&](vertex from, vertex to) {
            return map_.reader().crossing(*map_, tables_.roads, node_of(from), node_of(to));
        });
    }

    node node_of(vertex at) const { return map_.reader().node_of(*map_, tables_.roads, at); }

    timed_path<node> search(detail::fleets::interval_search::trip trip, std::size_t budget) {
        if (!tables_.reach(trip.table, trip.from, budget)) return {status::work_limit, {}};
        trip.distance = tables_.distance(trip.table, trip.from);
        if (trip.distance == detail::fleets::no_way) return {status::unreachable, errc::cut_off};
        detail::fleets::random_stream random;
        search_.begin(taken_, trip);
        const status outcome = search_.run(tables_, taken_, random, budget);
        if (outcome == status::in_progress) return {status::work_limit, {}};
        if (outcome != status::found) return {status::unreachable, errc::always_booked};
        if (search_.duration() > max_ticks) return {status::cost_limit, errc::too_many_ticks};
        search_.write(way_);
        timed_path<node> path{status::found, {}};
        path.when_ = {trip.first, trip.stays};
        path.places_.reserve(way_.size());
        for (const vertex at : way_) path.places_.push_back(node_of(at));
        return path;
    }

    detail::fleets::followed_map<Map> map_;
    detail::fleets::distances tables_;
    detail::fleets::reservations taken_;
    detail::fleets::interval_search search_;
    detail::fleets::route way_;
    detail::fleets::record_pool<record, booking> routes_;
    detail::fleets::table_id table_ = detail::no_node;  // of the latest search
};

}  // namespace lodestar
