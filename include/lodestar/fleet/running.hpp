// A fleet that never stops: it moves tick by tick while goals, units and the map change.
#pragma once

#include <lodestar/fleet/detail/followed_map.hpp>
#include <lodestar/fleet/detail/record_pool.hpp>
#include <lodestar/fleet/detail/traffic.hpp>
#include <lodestar/fleet/options.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar {

/// Names one unit of a running `fleet`.
using unit_handle = handle<struct fleet_unit>;

/// Moves units on any graph with a node count, so that no two share a place, swap, or cross on a diagonal. It refers to
/// its map, which may be edited between any two calls. A call that fails returns an error and changes nothing. A stale
/// handle gives `errc::unknown_handle`.
template <class Map>
class fleet {
    using node = node_t<Map>;
    using unit_id = detail::fleets::unit_id;
    using vertex = detail::fleets::vertex;

public:
    explicit fleet(const Map& map, const running_options& options = {}) : map_(map), options_(options) {}
    explicit fleet(const Map&&, const running_options& = {}) = delete;  // a temporary would dangle
    LODESTAR_ASSIGNED_WHOLE(fleet)

    /// Returns how many units it has.
    std::size_t size() const { return units_.size(); }

    /// Adds an idle unit at a place that is open and free. The first call reads the whole map.
    unit_handle add(const node& at) {
        if (const error fault = place_error(at, detail::no_node))
            return detail::handle_access::refused<unit_handle>(fault);
        const auto place = map_.vertex_of(at);
        return units_.add({0, at}, place,
                          [&](unit_id unit, const record&) { map_.change([&] { traffic_.add(unit, place); }); });
    }

    error remove(unit_handle named) {
        return change(
            named, [&](unit_id unit) { traffic_.remove(unit); }, [&](unit_id unit) { units_.remove(unit); });
    }

    /// Gives a unit a goal, which must be open. Several units may have the same one, and then take turns at it.
    error send(unit_handle named, const node& goal) {
        if (const error fault = catch_up()) return fault;
        if (const error fault = detail::end_error(*map_, goal)) return fault;
        return change(
            named, [&](unit_id unit) { traffic_.send(unit, map_.vertex_of(goal)); },
            [&](unit_id unit) { units_[unit].goal = goal; });
    }

    /// The unit forgets its goal, and from now on moves only to make way.
    error stop(unit_handle named) {
        return change(
            named, [&](unit_id unit) { traffic_.send(unit, detail::no_node); },
            [&](unit_id unit) { units_[unit].goal.reset(); });
    }

    /// A held unit keeps its goal, and stays where it is until it is let go. Others wait a little, and then go round.
    error hold(unit_handle named, bool held = true) {
        return change(
            named, [&](unit_id unit) { traffic_.hold(unit, held); },
            [&](unit_id unit) { units_[unit].is_held = held; });
    }

    /// Puts a unit at a place that is open and free. It keeps its goal.
    error teleport(unit_handle named, const node& to) {
        const error fault = place_error(to, id_of(named));
        const auto note_place = [&](unit_id unit) { units_[unit].at = to; };
        if (fault && !map_.error() && !map_.is_numbered() && !detail::end_error(*map_, to)) {
            // The map has shrunk from under some unit, perhaps this one. They are placed again once all are inside it.
            if (unit_at(to) && unit_at(to) != named) return errc::occupied;
            return change(
                named, [](unit_id /*unit*/) {}, note_place);
        }
        if (fault) return fault;
        return change(
            named, [&](unit_id unit) { traffic_.teleport(unit, map_.vertex_of(to)); }, note_place);
    }

    /// Moves every unit by at most one step. The searches for routes take about `budget` units of work at most, and a
    /// unit whose route is not ready waits.
    error step(std::size_t budget = unlimited) {
        if (const error fault = catch_up()) return fault;
        if constexpr (!detail::fleets::map_reader<Map>::sees_edits) {
            map_.change([&] { look_for_edits(); });
            if (const error fault = map_.reader().fault()) return fault;
        }
        map_.change([&] {
            traffic_.fit();
            traffic_.advance(budget);
        });
        for (const unit_id unit : traffic_.units()) {
            units_[unit].at = map_.reader().node_of(*map_, traffic_.tables.roads, traffic_.place(unit));
            if (!traffic_.has_goal(unit)) units_[unit].goal.reset();
        }
        return {};
    }

    /// Returns where a unit is. A stale handle gives a default node.
    node position(unit_handle named) const {
        return id_of(named) == detail::no_node ? node{} : units_[id_of(named)].at;
    }

    unit_state state(unit_handle named) const {
        const unit_id unit = id_of(named);
        if (unit == detail::no_node) return unit_state::absent;
        if (map_.is_confirmed()) return traffic_.state(unit);
        const record& own = units_[unit];
        return !own.goal ? unit_state::idle : *own.goal == own.at ? unit_state::arrived : unit_state::moving;
    }

    /// Returns the goal of a unit that has one.
    std::optional<node> goal(unit_handle named) const {
        return id_of(named) == detail::no_node ? std::nullopt : units_[id_of(named)].goal;
    }

    bool is_held(unit_handle named) const { return id_of(named) != detail::no_node && units_[id_of(named)].is_held; }

    /// Returns the unit at a place, or a handle that is false.
    unit_handle unit_at(const node& at) const {
        if (map_.error() || !detail::contains(*map_, at)) return {};
        const auto is_there = [&](const record& each) { return each.serial != 0 && each.at == at; };
        const std::size_t unit =
            map_.is_numbered() ? traffic_.occupant(map_.vertex_of(at)) : detail::first_where(units_.all(), is_there);
        return unit < units_.all().size() ? units_.handle_of(static_cast<unit_id>(unit)) : unit_handle{};
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return traffic_.memory_bytes() + units_.memory_bytes(); }

private:
    /// It holds all that the traffic is made afresh from.
    struct record {
        std::uint64_t serial;
        node at;
        std::optional<node> goal{};
        bool is_held = false;
    };

    /// A map that does not report its edits is read again this many nodes a tick.
    static constexpr node_id nodes_in_patrol = 256;

    unit_id id_of(unit_handle named) const { return units_.find(named); }

    /// Changes the traffic, unless that is to be made afresh anyway, and then the unit's record.
    template <class InTraffic, class InRecord>
    error change(unit_handle named, InTraffic in_traffic, InRecord in_record) {
        const unit_id unit = id_of(named);
        if (unit == detail::no_node) return errc::unknown_handle;
        const bool has_traffic = map_.is_confirmed();
        map_.change([&] {
            if (has_traffic) in_traffic(unit);
            in_record(unit);
        });
        return {};
    }

    error place_error(const node& at, unit_id mover) {
        if (const error fault = catch_up()) return fault;
        if (const error fault = detail::end_error(*map_, at)) return fault;
        const unit_id there = traffic_.occupant(map_.vertex_of(at));
        return there == detail::no_node || there == mover ? errc::none : errc::occupied;
    }

    auto is_occupied() const {
        return [this](vertex at) { return traffic_.occupant(at) != detail::no_node; };
    }

    error catch_up() {
        if (const error fault = map_.error()) return fault;
        if (!map_.is_numbered()) return start_again();
        map_.change([&] { map_.reader().catch_up(*map_, traffic_.tables.roads, is_occupied()); });
        return map_.reader().fault();
    }

    /// Puts the units on a map that has been assigned to or resized, or back on it after a call has thrown. A goal that
    /// it lacks is forgotten.
    error start_again() {
        for (const record& each : units_.all()) {
            if (each.serial != 0 && !detail::contains(*map_, each.at)) return errc::outside_map;
        }
        detail::fleets::traffic fresh{options_};
        if (const error fault = map_.number(fresh.tables.roads)) return fault;
        fresh.fit();
        for (unit_id unit = 0; unit < units_.all().size(); ++unit) {
            record& own = units_[unit];
            if (own.serial == 0) continue;
            if (own.goal && !detail::contains(*map_, *own.goal)) own.goal.reset();
            fresh.add(unit, map_.vertex_of(own.at));
            fresh.hold(unit, own.is_held);
            if (own.goal) fresh.send(unit, map_.vertex_of(*own.goal));
        }
        traffic_ = std::move(fresh);
        read_under_units();
        map_.confirm();
        return {};
    }

    void read_under_units() {
        for (const unit_id unit : traffic_.units())
            map_.reader().read(*map_, traffic_.tables.roads, units_[unit].at, true);
        map_.reader().finish(*map_, traffic_.tables.roads);
    }

    /// Reading under each unit keeps it out of new walls, and the patrol finds new openings in the end.
    void look_for_edits() {
        detail::fleets::roadmap& roads = traffic_.tables.roads;
        const std::uint64_t before = roads.version();
        const auto count = static_cast<node_id>((*map_).node_count());
        for (node_id left = detail::smaller(count, nodes_in_patrol); left > 0; --left) {
            patrol_ = (patrol_ + 1) % count;
            const node at = detail::node_at(*map_, patrol_);
            map_.reader().read(*map_, roads, at, is_occupied()(map_.vertex_of(at)));
        }
        read_under_units();
        if (roads.version() != before) map_.reader().read_all(*map_, roads, is_occupied());
    }

    detail::fleets::followed_map<Map> map_;
    running_options options_;
    detail::fleets::traffic traffic_;
    detail::fleets::record_pool<record, unit_handle> units_;
    node_id patrol_ = 0;
};

}  // namespace lodestar
