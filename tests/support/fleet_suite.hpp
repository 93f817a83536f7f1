// What must hold of plans, running fleets and timetables on every world.
#pragma once

#include "fleet_checker.hpp"
#include "worlds.hpp"

#include <lodestar/fleet.hpp>

#include <algorithm>
#include <vector>

namespace test {

/// `Twin` has a `map`, `node(i)`, `index(node)`, `costs()` with 0 for a wall, `arcs(costs)` and `edit(roll)`.
template <class Twin>
class fleet_suite {
public:
    fleet_suite(Twin& world, dice& roll, std::optional<lattice_model> lattice)
        : world_(world), roll_(roll), rules_{world.arcs(world.costs()), lattice} {}

    void run() {
        if (open_nodes().empty()) return;
        plans();
        timetables();
        running();
    }

private:
    using node = decltype(std::declval<Twin>().node(0));

    placement open_nodes() const {
        placement open;
        for (int i = 0; i < static_cast<int>(rules_.arcs.size()); ++i) {
            if (at(world_.costs(), i) != 0) open.push_back(i);
        }
        return open;
    }

    int any_of(const placement& nodes) { return at(nodes, roll_.below(static_cast<int>(nodes.size()))); }

    placement distinct(placement from, int count) {
        placement chosen;
        while (static_cast<int>(chosen.size()) < count && !from.empty()) {
            chosen.push_back(any_of(from));
            std::erase(from, chosen.back());
        }
        return chosen;
    }

    std::vector<node> nodes_of(const placement& indices) const {
        std::vector<node> nodes(indices.size());
        std::ranges::transform(indices, nodes.begin(), [&](int i) { return world_.node(i); });
        return nodes;
    }

    /// The goals are where random legal moves lead, so a plan exists.
    void plans() {
        const placement open = open_nodes();
        const placement starts = distinct(open, 1 + roll_.below(std::min(24, 1 + static_cast<int>(open.size()) / 3)));
        placement goals = starts;
        for (int move = 0; move < 2000; ++move) {
            int& mover = at(goals, roll_.below(static_cast<int>(goals.size())));
            const std::vector<arc>& out = at(rules_.arcs, mover);
            const int to = out.empty() ? mover : at(out, roll_.below(static_cast<int>(out.size()))).to;
            if (std::ranges::count(goals, to) == 0) mover = to;
        }
        double lone = 0;
        for (std::size_t unit = 0; unit < starts.size(); ++unit)
            lone += at(rules_.steps_from(starts[unit]), goals[unit]);
        const auto first = ls::plan_fleet(world_.map, nodes_of(starts), nodes_of(goals));
        const auto better = ls::plan_fleet(world_.map, nodes_of(starts), nodes_of(goals), {.improvement_work = 10'000});
        for (const auto* plan : {&first, &better}) {
            REQUIRE(plan->message() == "found");
            REQUIRE(rules_.plan_fault(*plan, starts, goals, [&](node each) { return world_.index(each); }) == no_fault);
            REQUIRE(static_cast<double>(plan->lower_bound()) == lone);
        }
        REQUIRE(better.cost() <= first.cost());
    }

    struct walker {
        placement places;
        ls::route_timing when;

        int at_tick(int tick) const {
            const int offset = tick - when.first_tick;
            if (offset >= static_cast<int>(places.size())) return when.stays ? places.back() : -1;
            return offset < 0 ? -1 : at(places, offset);
        }
    };

    /// Walkers wander, jump and run into each other. Each path must be clear of them, and as early as any.
    void timetables() {
        ls::timetable times{world_.map};
        std::vector<std::pair<ls::booking, walker>> booked;
        const auto others = [&](int tick) {
            placement now(booked.size());
            std::ranges::transform(booked, now.begin(), [&](const auto& each) { return each.second.at_tick(tick); });
            return now;
        };
        for (int round = 0; round < 8 && !open_nodes().empty(); ++round) {
            const placement open = open_nodes();
            walker next{{any_of(open)}, {roll_.below(6), roll_.percent(30)}};
            for (int left = roll_.below(30); left > 0; --left) {
                const std::vector<arc>& out = at(rules_.arcs, next.places.back());
                const int step = roll_.below(static_cast<int>(out.size()) + 1) - 1;
                next.places.push_back(roll_.percent(3) ? any_of(open)
                                      : step < 0       ? next.places.back()
                                                       : at(out, step).to);
            }
            booked.emplace_back(times.add(nodes_of(next.places), next.when), next);
            REQUIRE(booked.back().first);

            const int from = any_of(open);
            const int to = any_of(open);
            const ls::route_timing when{roll_.below(6), roll_.percent(60)};
            const auto path = times.find(world_.node(from), world_.node(to), when);
            if (std::ranges::count(others(when.first_tick), from) != 0) {
                REQUIRE(path.error() == ls::errc::occupied);
                continue;
            }
            const int horizon = std::max(path.arrival() + 1, 90);
            REQUIRE(path.arrival() == rules_.earliest_arrival(from, to, when.first_tick, when.stays, horizon, others));
            walker found{{}, when};
            for (const node each : path) found.places.push_back(world_.index(each));
            for (int tick = when.first_tick; tick < path.arrival(); ++tick) {
                const std::pair move{found.at_tick(tick), found.at_tick(tick + 1)};
                REQUIRE((move.first == move.second || rules_.has_arc(move.first, move.second)));
                REQUIRE(rules_.is_clear(move, others(tick), others(tick + 1)));
            }
            if (path) REQUIRE((found.places.front() == from && found.places.back() == to));
            if (path && path.arrival() < 60) booked.emplace_back(times.add(path), found);
            if (roll_.percent(30)) {
                REQUIRE(!times.remove(booked.front().first));
                booked.erase(booked.begin());
            }
            if (roll_.percent(50)) edit();
        }
    }

    void edit() {
        world_.edit(roll_);
        rules_.arcs = world_.arcs(world_.costs());
    }

    /// Whatever is done to a fleet, each tick is legal, and a unit that is left alone takes a shortest way.
    void running() {
        ls::fleet units{world_.map};
        std::vector<ls::unit_handle> handles(1 + open_nodes().size() / 4);
        placement places(handles.size(), -1);
        std::vector<bool> held(handles.size());
        for (int tick = 0; tick < 80; ++tick) {
            for (int call = tick == 0 ? -30 : 0; call < 2 && !open_nodes().empty(); ++call) {
                const auto unit = static_cast<std::size_t>(roll_.below(static_cast<int>(handles.size())));
                const int place = any_of(open_nodes());
                const bool is_free = std::ranges::count(places, place) == 0;
                const int choice = roll_.below(12);
                if (places[unit] < 0) {
                    handles[unit] = units.add(world_.node(place));
                    REQUIRE(static_cast<bool>(handles[unit]) == is_free);
                    places[unit] = is_free ? place : -1;
                    held[unit] = false;
                } else if (choice == 0) {
                    REQUIRE(!units.remove(handles[unit]));
                    places[unit] = -1;
                } else if (choice == 1 && is_free) {
                    REQUIRE(!units.teleport(handles[unit], world_.node(places[unit] = place)));
                } else if (choice < 5) {
                    REQUIRE(!units.hold(handles[unit], held[unit] = choice == 2));
                } else {
                    REQUIRE(!units.send(handles[unit], world_.node(place)));
                }
            }
            if (roll_.percent(25)) edit();
            REQUIRE(!units.step(roll_.percent(20) ? 2 : ls::unlimited));
            placement now = places;
            for (std::size_t unit = 0; unit < places.size(); ++unit) {
                if (places[unit] >= 0) now[unit] = world_.index(units.position(handles[unit]));
                if (held[unit]) REQUIRE(now[unit] == places[unit]);
            }
            REQUIRE(rules_with_ways_out(places, now).tick_fault(places, now) == no_fault);
            places = now;
        }
        for (const ls::unit_handle each : handles) units.remove(each);
        if (!open_nodes().empty()) alone(units);
    }

    /// A unit that a wall was built on may step out of it.
    fleet_rules rules_with_ways_out(const placement& before, const placement& after) const {
        fleet_rules rules = rules_;
        for (std::size_t unit = 0; unit < before.size(); ++unit) {
            if (before[unit] == after[unit] || at(world_.costs(), before[unit]) != 0) continue;
            std::vector<double> costs = world_.costs();
            at(costs, before[unit]) = 1;
            at(rules.arcs, before[unit]) = at(world_.arcs(costs), before[unit]);
        }
        return rules;
    }

    template <class Fleet>
    void alone(Fleet& units) {
        for (int tick = 0; tick < 4; ++tick) units.step();
        const int from = any_of(open_nodes());
        const int to = any_of(open_nodes());
        const ls::unit_handle unit = units.add(world_.node(from));
        units.send(unit, world_.node(to));
        const double steps = at(rules_.steps_from(from), to);
        for (int tick = 0; tick < (steps == no_way ? 1 : static_cast<int>(steps)); ++tick) units.step();
        REQUIRE(units.state(unit) == (steps == no_way ? ls::unit_state::cut_off : ls::unit_state::arrived));
    }

    Twin& world_;
    dice& roll_;
    fleet_rules rules_;
};

template <class Twin>
void run_fleet_suite(Twin& world, dice& roll) {
    std::optional<lattice_model> lattice;
    if constexpr (requires { lattice = world.model; }) lattice = world.model;
    fleet_suite{world, roll, lattice}.run();
}

/// Runs the suite on seeded worlds. `LODESTAR_FLEETS` multiplies their number.
template <class Make>
void run_fleet_suite(int worlds, Make make) {
    const char* const times = std::getenv("LODESTAR_FLEETS");
    const int count = times != nullptr ? worlds * std::atoi(times) : sanitized ? worlds / 8 : worlds;
    for (int seed = 0; seed < count; ++seed) {
        CAPTURE(seed);
        dice roll{seed};
        auto world = make(roll);
        run_fleet_suite(world, roll);
    }
}

}  // namespace test
