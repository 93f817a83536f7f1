// Stories of calls on request queues, crowds, fleets and timetables, to be played through an ordeal.
#pragma once

#include "ordeal.hpp"

#include "worlds.hpp"

#include <lodestar/crowd.hpp>
#include <lodestar/engine/request_queue.hpp>
#include <lodestar/fleet.hpp>

#include <array>
#include <cmath>
#include <memory>
#include <utility>

// NOLINTBEGIN(bugprone-use-after-move): each story ends by using what was moved from
namespace test {

/// A room of 16 x 12 with a wall down column 8, which has doors at rows 2 to 3 and 8 to 9, and some pillars.
inline ls::grid divided_room(int seed) {
    dice roll{seed};
    ls::grid map{16, 12};
    for (const int y : {0, 1, 4, 5, 6, 7, 10, 11}) map.set_blocked({8, y});
    for (const int x : {4, 11}) map.set_blocked({x, 1 + roll.below(10)});
    return map;
}

inline void shut_upper_door(ls::grid& map) { map.set_blocked({8, 2}), map.set_blocked({8, 3}); }
inline void shut_upper_door(ls::navmesh& mesh) { REQUIRE(mesh.add_obstacle({{7.5, 1}, {8.5, 1}, {8.5, 4}, {7.5, 4}})); }

template <class Map>
Map room_as(const ls::grid& cells) {
    if constexpr (std::is_same_v<Map, ls::navmesh>) {
        return ls::navmesh::from_grid(cells);
    } else {
        return cells;
    }
}

/// Only the search that memory ran out in may be left idle.
template <class Map>
void queue_story(ordeal& trial, int seed) {
    Map map = room_as<Map>(divided_room(seed));
    auto queue = std::make_unique<ls::request_queue<Map>>(map);
    std::array<ls::request_handle, 6> asked{};
    const auto look = [&] {
        sighting seen{static_cast<double>(queue->pending())};
        for (const ls::request_handle each : asked) seen.push_back(static_cast<int>(queue->status(each)));
        return seen;
    };
    const auto start = [](int i) { return ls::node_t<Map>{0, 2 * i}; };
    const ls::node_t<Map> goal{15, 1};
    for (int i = 0; i < 6; ++i) {
        trial.edit(queue, look, [&] { at(asked, i) = queue->ask(start(i), goal, {}, i % 3); });
        trial.work(queue, [&] { queue->update(7); });
    }
    trial.edit(queue, look, [&] { queue->cancel(asked[5]); });
    shut_upper_door(map);
    int idle = 0;
    for (int i = 0; i < 5; ++i) {
        ls::path_for<Map> path;
        for (int updates = 0; updates == 0 || path.status() == ls::status::in_progress; ++updates) {
            REQUIRE(updates < 1000);
            trial.work(queue, [&] { queue->update(40); });
            trial.work(queue, [&] { queue->take(at(asked, i), path); });
        }
        trial.note(look());
        if (path.status() == ls::status::idle && ++idle == 1 && trial.has_run_out()) continue;
        REQUIRE((path && ls::is_walkable(map, path) && path.cost() >= ls::find_path(map, start(i), goal).cost()));
    }
    const auto heir = std::move(*queue);
    const ls::request_handle late = queue->ask(start(0), goal);
    queue->update(ls::unlimited);
    REQUIRE((heir.pending() == 0 && queue->status(late) == ls::status::invalid_map));
}

template <class Map>
void crowd_story(ordeal& trial, int seed) {
    Map map = room_as<Map>(divided_room(seed));
    auto crowd = std::make_unique<ls::crowd<Map>>(map, ls::crowd_options{.work_per_step = 150});
    std::array<ls::agent_handle, 5> agents{};
    const auto look = [&] {
        sighting seen{static_cast<double>(crowd->size())};
        for (const ls::agent_handle each : agents)
            seen.insert(seen.end(), {crowd->position(each).x, crowd->position(each).y, 1.0 * int(crowd->state(each))});
        return seen;
    };
    const auto edit = [&](auto call) { trial.edit(crowd, look, call); };
    const auto steps = [&](int count) {
        while (count-- > 0) trial.work(crowd, [&] { crowd->step(0.25); });
        trial.note(look());
    };
    for (int i = 0; i < 5; ++i) {
        ls::agent_options options{.position = {1, 1 + 2 * i}, .radius = 0.3, .speed = 5, .priority = i % 2};
        if (i == 3) options.prices = {{1, 2.0}};
        edit([&] { at(agents, i) = crowd->add(options); });
    }
    edit([&] { crowd->send(agents, {14, 2}); });
    steps(2);
    edit([&] { crowd->send({agents[0], agents[1]}, {14, 5}, {.keep_shape = true}); });
    edit([&] { crowd->remove(agents[4]); });
    steps(1);
    shut_upper_door(map);
    steps(1);
    edit([&] { crowd->stop(agents[2]); });
    edit([&] { crowd->teleport(agents[2], {2, 10}); });
    edit([&] { crowd->send(agents[2], {14, 10}); });
    steps(1);
    // A mesh of this size has a coarser lattice.
    ls::grid longer = ls::grid::from_function(
        200, 12, [cells = divided_room(seed)](ls::cell c) { return c.x >= 16 || cells.is_open(c); });
    shut_upper_door(longer);
    map = room_as<Map>(longer);
    steps(4);
    for (int left = 8; left > 0; --left) trial.attempt([&] { crowd->step(1); });
    for (int i = 0; i < 4; ++i) {
        const ls::point place = crowd->position(at(agents, i));
        CAPTURE(i, place.x, place.y);
        REQUIRE(crowd->state(at(agents, i)) == ls::agent_state::arrived);
        REQUIRE(std::hypot(place.x - 14, place.y - (i < 2 ? 5 : i == 2 ? 10 : 2)) < (i < 2 ? 2.5 : 0.5));
    }
    const auto heir = std::move(*crowd);
    REQUIRE((heir.size() == 4 && crowd->size() == 0 && crowd->step(1) == ls::errc::no_map));
    REQUIRE((!crowd->add({}) && crowd->remove(agents[0]) == ls::errc::unknown_handle));
}

inline void fleet_story(ordeal& trial, int seed) {
    ls::grid map = divided_room(seed);
    auto units = std::make_unique<ls::fleet<ls::grid>>(map);
    std::array<ls::unit_handle, 6> named{};
    const auto look = [&] {
        sighting seen{static_cast<double>(units->size())};
        for (const ls::unit_handle each : named) {
            const ls::cell place = units->position(each);
            REQUIRE((units->state(each) == ls::unit_state::absent || units->unit_at(place) == each));
            for (const int value : {place.x, place.y, units->goal(each).value_or(ls::cell{-1, -1}).y,
                                    int{units->is_held(each)}, static_cast<int>(units->state(each))})
                seen.push_back(value);
        }
        return seen;
    };
    const auto edit = [&](auto call) { trial.edit(units, look, call); };
    const auto steps = [&](int count) {
        while (count-- > 0) edit([&] { units->step(); });
    };
    for (int i = 0; i < 6; ++i) {
        edit([&] { at(named, i) = units->add({i % 2 * 15, i}); });
        edit([&] { units->send(at(named, i), {15 - i % 2 * 15, i}); });
    }
    edit([&] { units->hold(named[0]); });
    steps(5);
    shut_upper_door(map);
    edit([&] { units->teleport(named[1], {14, 11}); });
    edit([&] { units->remove(named[5]); });
    edit([&] { units->stop(named[4]); });
    steps(2);
    map = ls::grid{map};
    steps(1);
    REQUIRE(units->position(named[0]) == ls::cell{0, 0});
    edit([&] { units->hold(named[0], false); });
    steps(4);
    for (int left = 40; left > 0; --left) trial.attempt([&] { units->step(); });
    for (int i = 0; i < 4; ++i) REQUIRE(units->position(at(named, i)) == ls::cell{15 - i % 2 * 15, i});
    REQUIRE((units->size() == 5 && units->state(named[4]) == ls::unit_state::idle));
    const auto heir = std::move(*units);
    REQUIRE((heir.size() == 5 && units->size() == 0 && units->remove(named[0]) == ls::errc::unknown_handle));
    static_cast<void>(units->step());
}

/// A planner that runs out of memory is left idle, and gives the same plan once it is started again.
inline void planner_story(ordeal& trial, int seed) {
    const ls::grid map = divided_room(seed);
    const std::array<ls::cell, 6> starts{{{7, 2}, {7, 3}, {6, 2}, {9, 2}, {9, 3}, {10, 3}}};
    const std::array<ls::cell, 6> goals{{{10, 3}, {9, 2}, {9, 3}, {6, 2}, {7, 3}, {7, 2}}};
    const ls::fleet_options options{.improvement_work = 1500};
    auto planner = std::make_unique<ls::fleet_planner<ls::grid>>(map);
    ls::status now = ls::status::idle;
    for (int slices = 0; now == ls::status::idle || now == ls::status::in_progress; ++slices) {
        REQUIRE(slices < 1000);
        if (now == ls::status::idle) trial.work(planner, [&] { planner->start(starts, goals, options); });
        const bool failed = trial.work(planner, [&] { now = planner->advance(300); });
        REQUIRE(failed == (now == ls::status::idle));
        trial.note({static_cast<double>(planner->cost()), static_cast<double>(planner->work())});
    }
    ls::fleet_plan<ls::cell> plan;
    trial.work(planner, [&] { plan = planner->take(); });
    const auto expected = ls::plan_fleet(map, starts, goals, options);
    REQUIRE((plan && expected));
    for (int unit = 0; unit < 6; ++unit) REQUIRE(std::ranges::equal(plan.route(unit), expected.route(unit)));
    const auto heir = std::move(*planner);
    REQUIRE((heir.has_plan() && !planner->has_plan() && !planner->take()));
}

/// Each answer must be that of a twin which has always had memory.
inline void timetable_story(ordeal& trial, int seed) {
    ls::grid map = divided_room(seed);
    auto times = std::make_unique<ls::timetable<ls::grid>>(map);
    ls::timetable twin{map};
    const auto look = [&] {
        ls::timetable probe = *times;
        sighting seen{static_cast<double>(probe.size())};
        for (const int y : {0, 1, 2}) seen.push_back(probe.find({0, y}, {15, 3 - y}).arrival());
        return seen;
    };
    std::array<std::pair<ls::booking, ls::booking>, 4> booked{};
    for (int i = 0; i < 4; ++i) {
        if (i == 2) shut_upper_door(map);
        ls::timed_path<ls::cell> path;
        trial.edit(times, look, [&] { path = times->find({0, i}, {15, 3 - i}); });
        REQUIRE((path && path.arrival() == twin.find({0, i}, {15, 3 - i}).arrival()));
        trial.edit(times, look, [&] { at(booked, i).first = times->add(path); });
        at(booked, i).second = twin.add(path);
        if (i % 2 == 0) continue;
        trial.edit(times, look, [&] { times->remove(at(booked, i - 1).first); });
        twin.remove(at(booked, i - 1).second);
    }
    const auto heir = std::move(*times);
    REQUIRE((heir.size() == 2 && times->size() == 0 && times->remove(booked[3].first) == ls::errc::unknown_handle));
    static_cast<void>(times->find({0, 0}, {1, 1}));
}

}  // namespace test
// NOLINTEND(bugprone-use-after-move)
