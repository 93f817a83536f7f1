// The ways out of a costmap's inscribed band, for a robot that starts in it.
#pragma once

#include <lodestar/engine/pathfinder.hpp>
#include <lodestar/grid/square/costmap_view.hpp>
#include <lodestar/shape/smooth.hpp>

#include <optional>

namespace lodestar::detail {

/// An exit is an open cell that shares a side with the band. The way to it lies wholly in the band.
template <class Map>
class band_escape {
public:
    band_escape(const Map& map, point from, const callback<bool()>& cancel)
        : map_(map), band_(with_open_band(map)), from_(from), start_(cell_at(from)), cancel_(cancel) {}

    /// Adds the exit that is the shortest drive away, if the result is `found`.
    verdict add_nearest_exit(vector<cell>& exits) {
        const grid_path path = search(where([this](cell at) { return !exits_beside(at).empty(); }), rules(0));
        if (!path) return {path.status(), path.error()};
        exits.push_back(nearest_ = exits_beside(path.back()).front());
        nearest_steps_ = static_cast<int>(path.size());
        return {status::found};
    }

    /// Adds the exits to try when the nearest leads nowhere. The band runs along every wall and through every gap that
    /// is too narrow for the robot. So these lie within about its radius, which is the distance from the nearest wall
    /// to the nearest exit, by ways that come no nearer to a wall than it already is.
    verdict add_other_exits(vector<cell>& exits) {
        start_room_ = squared_room_at(start_);
        int radius = nearest_steps_;
        for (int room = 0; room * room < start_room_; ++room) ++radius;
        grid_options limited = rules(start_room_);
        limited.max_cost = radius * ticks_to_steps(band_.entry(start_));
        const auto collect = [&](cell at) {
            for (const cell exit : exits_beside(at)) exits.push_back(exit);
            return false;
        };
        return {search(where(collect), limited).status() == status::cancelled ? status::cancelled : status::found};
    }

    /// Returns the line from the robot to the centre of one of those exits.
    polyline line_to(cell exit) const {
        const grid_options unit = rules(exit == nearest_ ? 0 : start_room_, exit);
        return smooth(band_, search(exit, unit), {.from = from_, .unit = &unit});
    }

private:
    /// Walls further than this many cells from a robot are not told apart.
    static constexpr int most_room = 16;

    static Map with_open_band(const Map& map) {
        costmap_options options = map.options();
        options.allow_inscribed = true;
        return map.pinned(options);
    }

    template <class Goal>
    grid_path search(const Goal& goal, const grid_options& options) const {
        return basic_pathfinder<Map>{on_demand{}, band_}.find(start_, goal, options);
    }

    /// Lets the robot into the cells of the band that have this much room, and into one exit.
    grid_options rules(int squared_room, std::optional<cell> exit = std::nullopt) const {
        const auto can_enter = [this, squared_room, exit](cell at) {
            if (map_.value(at) != inscribed_value) return at == exit;
            return squared_room == 0 || squared_room_at(at) >= squared_room;
        };
        return {.can_enter = can_enter, .cancel = cancel_};
    }

    vector<cell> exits_beside(cell at) const {
        vector<cell> exits;
        for (unsigned side = 0; side < 8; side += 2) {
            if (map_.is_open(at + directions[side])) exits.push_back(at + directions[side]);
        }
        return exits;
    }

    /// The square of the distance to the nearest solid cell. As in nav2, the map's edge is not a wall for this.
    int squared_room_at(cell at) const {
        int least = most_room * most_room;
        for (int ring = 1; ring * ring < least; ++ring) {
            each_offset<cell>(-ring, ring, true, [&](cell offset) {
                if (map_.contains(at + offset) && map_.is_solid(at + offset))
                    least = smaller(least, offset.x * offset.x + offset.y * offset.y);
                return true;
            });
        }
        return least;
    }

    const Map& map_;
    Map band_;
    point from_;
    cell start_;
    callback<bool()> cancel_;
    cell nearest_{};
    int nearest_steps_ = 0;
    int start_room_ = 0;
};

}  // namespace lodestar::detail
