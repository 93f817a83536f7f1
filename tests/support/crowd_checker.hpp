// Watches a crowd from outside, in floating point and against its own list of walls. It shares no code with the
// library.
#pragma once

#include <lodestar/crowd.hpp>

#include "test.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace test {

inline double span_between(ls::point a, ls::point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// A box with no width is a thin wall.
struct wall_box {
    ls::point low;
    ls::point high;

    static wall_box of_cells(ls::cell first, ls::cell last) {
        return {{first.x - 0.5, first.y - 0.5}, {last.x + 0.5, last.y + 0.5}};
    }

    double distance_to(ls::point at) const {
        return span_between(at, {std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)});
    }

    bool is_crossed_by(ls::point from, ls::point to) const {
        if (std::max(from.x, to.x) <= low.x || std::min(from.x, to.x) >= high.x || std::max(from.y, to.y) <= low.y ||
            std::min(from.y, to.y) >= high.y)
            return false;
        int sides = 0;
        for (const double x : {low.x, high.x}) {
            for (const double y : {low.y, high.y})
                sides |= (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x) ? 1 : 2;
        }
        return sides == 3;
    }
};

template <class Map>
class crowd_checker {
public:
    static constexpr double tick = 0.05;

    ls::crowd<Map> crowd;
    std::vector<ls::agent_handle> agents;
    std::vector<wall_box> walls;

    /// The room is as large as a grid of that size.
    crowd_checker(const Map& map, ls::cell size, std::vector<wall_box> inner = {},
                  const ls::crowd_options& options = {})
        : crowd(map, options), walls(std::move(inner)) {
        for (const auto& [first, last] : {std::pair{ls::cell{-9, -9}, ls::cell{-1, size.y + 9}},
                                          {{size.x, -9}, {size.x + 9, size.y + 9}},
                                          {{-9, -9}, {size.x + 9, -1}},
                                          {{-9, size.y}, {size.x + 9, size.y + 9}}})
            walls.push_back(wall_box::of_cells(first, last));
    }

    ls::agent_handle add(const ls::agent_options& options) {
        agents.push_back(crowd.add(options));
        REQUIRE(agents.back());
        limits_.push_back({options.radius, options.speed, options.acceleration.value_or(3 * options.speed)});
        return agents.back();
    }

    ls::agent_handle add(const ls::agent_options& options, const ls::mesh_point& goal) {
        REQUIRE(!crowd.send(add(options), goal));
        return agents.back();
    }

    /// Adds agents in rows.
    void add_block(ls::point first, int columns, int count, double spacing, ls::agent_options options) {
        for (int i = 0; i < count; ++i) {
            const int row = i / columns;
            options.position = ls::point{first.x + i % columns * spacing, first.y + row * spacing};
            add(options);
        }
    }

    /// After a new wall, or a start on one spot, agents have this long to get clear. They still may not cross a wall.
    void allow_recovery(double seconds) { recovered_at_ = now_ + seconds; }

    void step() {
        std::vector<sighting> before = look();
        if (crowd.step(tick)) fail("the step was refused", 0, 0);
        now_ += tick;
        const std::vector<sighting> after = look();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            if (before[i].is_on_ground && after[i].is_on_ground) {
                judge_move(i, before[i], after[i]);
            } else {
                limits_[i].has_last_move = false;
            }
            if (now_ > recovered_at_ && after[i].is_on_ground) judge_room(i, after);
        }
    }

    void run(double seconds) {
        for (const double end = now_ + seconds; now_ < end - tick / 2;) step();
    }

    std::size_t count(ls::agent_state state) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(agents, [&](ls::agent_handle each) { return crowd.state(each) == state; }));
    }

    /// Runs until nobody is on the way, and calls `watch` after each step.
    template <class Watch = void (*)()>
    void finish(
        double within, Watch watch = [] {}) {
        const double end = now_ + within;
        while (now_ < end && count(ls::agent_state::arrived) + count(ls::agent_state::unable) < agents.size())
            step(), watch();
        for (std::size_t i = 0; i < agents.size() && now_ >= end; ++i) {
            if (crowd.state(agents[i]) == ls::agent_state::moving) fail("still on its way", i, within);
        }
        REQUIRE(now_ < end);
    }

    void require_arrival(double within) {
        finish(within);
        REQUIRE(count(ls::agent_state::arrived) == agents.size());
        require_rest();
    }

    /// Once they have had time to settle, none moves at all.
    void require_rest() {
        run(8);
        const std::vector<sighting> settled = look();
        for (int i = 0; i < 20; ++i) {
            step();
            for (std::size_t j = 0; j < agents.size(); ++j) {
                const double moved = span_between(crowd.position(agents[j]), settled[j].at);
                if (moved > 0) fail("trembles at rest", j, moved);
            }
        }
    }

    double distance(ls::agent_handle agent, ls::point to) const { return span_between(crowd.position(agent), to); }

private:
    struct sighting {
        ls::point at;
        ls::point velocity;
        double height;
        bool is_on_ground;
    };

    struct agent_limits {
        double radius;
        double speed;
        double acceleration;
        ls::point last_move{};
        bool has_last_move = false;
    };

    std::vector<sighting> look() const {
        std::vector<sighting> all;
        all.reserve(agents.size());
        for (const ls::agent_handle each : agents) {
            all.push_back({crowd.position(each), crowd.velocity(each), crowd.height(each),
                           crowd.state(each) != ls::agent_state::on_link});
        }
        return all;
    }

    void fail(const char* what, std::size_t agent, double amount) const {
        const ls::point at = crowd.position(agents.at(agent));
        FAIL(what << " (" << amount << "): agent " << agent << " at " << at.x << ", " << at.y << " after " << now_
                  << " s");
    }

    /// The margins are for the rounding of positions and of the time step.
    void judge_move(std::size_t i, const sighting& before, const sighting& after) {
        agent_limits& own = limits_[i];
        const bool was_covered =
            std::ranges::any_of(walls, [&](const wall_box& wall) { return wall.distance_to(before.at) == 0; });
        const ls::point move{(after.at.x - before.at.x) / tick, (after.at.y - before.at.y) / tick};
        const double change = std::max(span_between(after.velocity, before.velocity),
                                       own.has_last_move ? span_between(move, own.last_move) : 0);
        own.last_move = move, own.has_last_move = !was_covered;
        if (was_covered) return;
        for (const wall_box& wall : walls) {
            if (wall.is_crossed_by(before.at, after.at)) fail("went through a wall", i, 0);
        }
        const double speed = std::max(span_between(move, {}), span_between(after.velocity, {}));
        if (speed > own.speed * 1.001) fail("too fast", i, speed / own.speed);
        if (now_ > recovered_at_ && change > own.acceleration * tick * 1.01)
            fail("accelerates too hard", i, change / (own.acceleration * tick));
    }

    void judge_room(std::size_t i, const std::vector<sighting>& all) const {
        const double radius = limits_[i].radius;
        for (const wall_box& wall : walls) {
            const double depth = 1 - wall.distance_to(all[i].at) / radius;
            if (depth > 0.02) fail("in a wall", i, depth);
        }
        for (std::size_t j = 0; j < i; ++j) {
            const double other = limits_[j].radius;
            if (!all[j].is_on_ground || std::abs(all[i].height - all[j].height) > 2) continue;
            const double depth = (radius + other - span_between(all[i].at, all[j].at)) / (2 * std::min(radius, other));
            if (depth > 0.1) fail("overlaps another", i, depth);
        }
    }

    std::vector<agent_limits> limits_;
    double now_ = 0;
    double recovered_at_ = 0;
};

/// A room with walls of whole cells, as a grid or as a mesh, and a watched crowd in it.
template <class Map>
class crowd_room {
public:
    using cell_box = std::pair<ls::cell, ls::cell>;

    Map map;
    crowd_checker<Map> seen;

    crowd_room(ls::cell size, const std::vector<cell_box>& walls = {}, const ls::crowd_options& options = {})
        : map(map_of(ls::grid{size.x, size.y})), seen(map, size, {}, options) {
        for (const cell_box& each : walls) build(each);
    }

    static Map map_of(const ls::grid& cells) {
        if constexpr (std::is_same_v<Map, ls::grid>) {
            return cells;
        } else {
            return ls::navmesh::from_grid(cells);
        }
    }

    void build(cell_box cells) {
        const wall_box box = wall_box::of_cells(cells.first, cells.second);
        seen.walls.push_back(box);
        built_.push_back({cells});
        if constexpr (std::is_same_v<Map, ls::grid>) {
            fill(cells, true);
        } else {
            built_.back().obstacle =
                map.add_obstacle({box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}});
            REQUIRE(built_.back().obstacle);
        }
    }

    void demolish_last() {
        const built_wall last = built_.back();
        seen.walls.pop_back(), built_.pop_back();
        if constexpr (std::is_same_v<Map, ls::grid>) {
            fill(last.cells, false);
            for (const built_wall& each : built_) fill(each.cells, true);
        } else {
            REQUIRE(!map.remove_obstacle(last.obstacle));
        }
    }

private:
    struct built_wall {
        cell_box cells;
        ls::obstacle_handle obstacle{};
    };

    void fill(cell_box cells, bool is_wall) {
        for (int y = cells.first.y; y <= cells.second.y; ++y) {
            for (int x = cells.first.x; x <= cells.second.x; ++x) map.set_blocked({x, y}, is_wall);
        }
    }

    std::vector<built_wall> built_;
};

/// Two streams of 270 cross in a room with pillars, which is enough agents for the work to be shared out. Returns
/// every position after two seconds.
template <class Map, class Run>
std::vector<ls::point> crossing_positions(std::size_t workers, Run run) {
    crowd_room<Map> room{{50, 40}, {{{22, 8}, {23, 9}}}, {.workers = workers}};
    room.seen.add_block({4, 2}, 15, 270, 1.2, {.radius = 0.4});
    room.seen.add_block({26, 2.5}, 15, 270, 1.2, {.radius = 0.45, .speed = 4});
    for (std::size_t i = 0; i < 540; ++i)
        room.seen.crowd.send(room.seen.agents[i], ls::point{i < 270 ? 47.0 : 2.0, 12});
    for (int step = 0; step < 30; ++step) {
        if (step == 15) room.build({{23, 14}, {25, 16}});
        room.seen.crowd.step(0.066, run);
    }
    std::vector<ls::point> all;
    for (const ls::agent_handle each : room.seen.agents) all.push_back(room.seen.crowd.position(each));
    REQUIRE(span_between(all[14], {20.8, 2}) > 1);
    return all;
}

}  // namespace test
