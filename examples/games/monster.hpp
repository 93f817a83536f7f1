// The monster of the chase: it plans a little each frame, follows a curve, and breaks walls that are in its way.
#pragma once

#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace ls = lodestar;

enum class ground { plain, brick };

class monster {
public:
    ls::point position;
    ls::follower route;
    double walked = 0;  ///< How far along `route` it is.

    int searches = 0, search_frames = 0, outlasted_edits = 0, walls_broken = 0;
    double lowest_pace = 1;

    monster(ls::grid& map, ls::point spawn)
        : position(spawn), route(std::vector{spawn}), map_(map), margin_(map, {.cost = 2, .distance = 2}),
          finder_(map) {}

    /// One frame.
    void update(ls::point prey) {
        plan(prey);
        move();
    }

private:
    static constexpr int budget = 5;       // units of search a frame; tiny, so that this small level needs slicing
    static constexpr double speed = 0.11;  // cells a frame
    static constexpr double radius = 0.4;

    // The monster walks on while it thinks, so each search starts from a point a little further along its route.
    void plan(ls::point prey) {
        if (next_route_) return;
        if (!searching_) {
            handover_ = std::min(walked + 3, route.length());
            ends_ = {.radius = radius, .from = route.at(handover_).position, .to = prey, .unit = &rules_};
            finder_.start(ls::cell_at(*ends_.from), ls::cell_at(prey), rules_);
            ++searches;
        }
        ++search_frames;
        searching_ = finder_.advance(budget) == ls::status::in_progress;
        if (searching_) return;

        // If a wall fell during the search, the path can still be walked, but there may now be a shorter one.
        if (finder_.take(path_) != ls::status::found) return;
        if (!path_.is_shortest()) ++outlasted_edits;

        // Without the unit's rules, smooth would take the bricks on the path for walls. The line hands them to curve.
        const ls::polyline line = ls::curve(map_, ls::smooth(map_, path_, ends_));
        if (line) next_route_.emplace(line);
    }

    void move() {
        if (resting_ > 0) {
            --resting_;
            return;
        }
        if (next_route_ && walked >= handover_) {
            route = *next_route_;
            next_route_.reset();
            walked = 0;
            handover_ = route.length();
        }
        const double pace = route.speed_factor(walked, {.braking_distance = 1.5, .slowest = 0.4});
        const double next = std::min(walked + speed * pace, handover_);
        if (smash(route.at(next).position) || smash(route.at(next + radius).position)) return;
        lowest_pace = std::min(lowest_pace, pace);
        walked = next;
        position = route.at(walked).position;
    }

    bool smash(ls::point ahead) {
        const ls::cell at = ls::cell_at(ahead);
        if (map_.is_open(at) || map_.kind(at) != ground::brick) return false;
        map_.set_blocked(at, false);
        margin_.refresh();  // works only near the edit
        ++walls_broken;
        resting_ = 30;
        return true;
    }

    ls::grid& map_;
    ls::wall_cost margin_;  // makes cells near walls dearer, which keeps paths to the middle of a hall
    ls::pathfinder<ls::grid> finder_;
    ls::grid_options rules_{.wall_prices = {{ground::brick, 8}}};  // a brick is worth a detour of this cost, no more
    ls::grid_path path_;
    ls::smooth_options ends_;
    std::optional<ls::follower> next_route_;
    double handover_ = 0;  // where along `route` the next one begins
    bool searching_ = false;
    int resting_ = 0;
};
