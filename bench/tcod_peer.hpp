// libtcod's A* on a copy of a grid: its own map where that has the rules, else a cost function over an array.
#pragma once

#include <lodestar/lodestar.hpp>

#if LODESTAR_HAS_TCOD
#include <libtcod/fov.h>
#include <libtcod/path.h>
#endif

#include <memory>
#include <vector>

namespace bench {

#if LODESTAR_HAS_TCOD

class tcod_peer {
public:
    explicit tcod_peer(const lodestar::grid& map) : width_(map.width()) {
        namespace ls = lodestar;
        const ls::moves rules = map.moves();
        sides_needed_ = rules.diagonals == ls::diagonals::both_sides_open ? 2
                        : rules.diagonals == ls::diagonals::one_side_open ? 1
                                                                          : 0;
        const float diagonal = rules.diagonals == ls::diagonals::never         ? 0
                               : rules.diagonal_cost == ls::diagonal_cost::one ? 1
                                                                               : 1.41421356F;
        for (ls::node_id i = 0; i < map.node_count(); ++i)
            costs_.push_back(map.is_open(map.node_at(i)) ? static_cast<float>(map.cost(map.node_at(i))) : 0);
        if (sides_needed_ > 0 || !map.is_uniform()) {
            path_.reset(TCOD_path_new_using_function(map.width(), map.height(), step_cost, this, diagonal));
            return;
        }
        map_.reset(TCOD_map_new(map.width(), map.height()));
        for (ls::node_id i = 0; i < map.node_count(); ++i)
            TCOD_map_set_properties(map_.get(), map.node_at(i).x, map.node_at(i).y, true, costs_[i] > 0);
        path_.reset(TCOD_path_new_using_map(map_.get(), diagonal));
    }

    tcod_peer(const tcod_peer&) = delete;
    tcod_peer& operator=(const tcod_peer&) = delete;
    ~tcod_peer() = default;

    /// Whether it found a path. That need not be the shortest.
    bool find(lodestar::cell from, lodestar::cell to) {
        return TCOD_path_compute(path_.get(), from.x, from.y, to.x, to.y);
    }

    /// The cost on `map` of the path just found.
    double length(const lodestar::grid& map, lodestar::cell from) {
        std::vector<lodestar::cell> cells{from};
        while (TCOD_path_walk(path_.get(), &from.x, &from.y, false)) cells.push_back(from);
        return lodestar::detail::ticks_to_steps(lodestar::detail::walk_cost(map, cells));
    }

private:
    float cost(int x, int y) const {
        return costs_[static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x)];
    }

    static float step_cost(int from_x, int from_y, int to_x, int to_y, void* self) {
        const auto& peer = *static_cast<const tcod_peer*>(self);
        const bool diagonal = from_x != to_x && from_y != to_y;
        if (diagonal && int{peer.cost(from_x, to_y) > 0} + int{peer.cost(to_x, from_y) > 0} < peer.sides_needed_)
            return 0;
        return peer.cost(to_x, to_y);
    }

    int width_;
    int sides_needed_ = 0;
    std::vector<float> costs_;
    std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> map_{nullptr, TCOD_map_delete};
    std::unique_ptr<TCOD_Path, decltype(&TCOD_path_delete)> path_{nullptr, TCOD_path_delete};
};

#endif

}  // namespace bench
