// Finds a way for a body beside a path, where walls are not all whole square cells: on hexes, and among thin walls.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/engine/find_path.hpp>
#include <lodestar/shape/detail/pulling/shortcut.hpp>
#include <lodestar/shape/detail/pushed_ends.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail {

/// The nodes are a lattice that holds the centre and corners of every tile, and the middle of every gap between two
/// corners. Each edge is measured against the walls.
template <class World>
class corridor_search {
    using tiles = typename ground<World>::tiles;

public:
    using node_type = cell;
    using cost_type = std::int64_t;

    corridor_search(const ground<World>& land, body shape, const grid_path& path)
        : land_(land), shape_(shape), origin_(tiles::centre(path.front())), cheapest_(ticks_to_steps(land.cheapest())) {
        const int reach = static_cast<int>(1.2 * (shape.extent() - land.to_centre().x)) + 2;
        for (const cell at : path) {
            each_offset<cell>(-reach, reach, !corridor_.empty(), [&](cell offset) {
                corridor_.push_back(at + offset);
                return true;
            });
        }
        sort_unique(corridor_, in_rows, [](cell at) { return at; });
    }

    /// Returns no points if there is no way.
    vector<point> find(point from, point to) {
        const line_end start{land_, from, shape_};
        const line_end goal{land_, to, shape_};
        ends_ = {from, to};
        entrances_ = {entrances_of(start), entrances_of(goal)};
        if (entrances_[0].empty() || entrances_[1].empty()) return {};
        const auto nodes = find_path(*this, start_node, goal_node, [this](cell at, cell /*goal*/) {
            return in_units(0.999 * cheapest_ * distance(position_of(at), ends_[1]));
        });
        if (!nodes) return {};
        vector<point> points{start.exit_to(position_of(nodes[1]))};
        for (std::size_t i = 1; i + 1 < nodes.size(); ++i) add_point(points, position_of(nodes[i]));
        add_point(points, goal.exit_to(points.back()));
        points = joined(start, with_shortcuts(land_, with_shortcuts(land_, points, shape_), shape_), goal);
        return heeds_barriers(land_, points) ? points : vector<point>{};
    }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        const point here = position_of(at);
        const auto offer = [&](cell next) {
            if (may_cross(here, position_of(next))) visit(next, in_units(land_.cost(here, position_of(next))) + 1);
        };
        if (at == start_node) {
            for (const cell next : entrances_[0]) offer(next);
            return;
        }
        if (includes(entrances_[1], at)) offer(goal_node);
        each_offset<cell>(-1, 1, true, [&](cell offset) {
            const point there = position_of(at + offset);
            if (is_in_corridor(there) && body_fits(land_, here, there, shape_)) offer(at + offset);
            return true;
        });
    }

private:
    static constexpr cell start_node{-max_coordinate, 0};
    static constexpr cell goal_node{max_coordinate, 0};

    static cost_type in_units(double cost) { return static_cast<cost_type>(cost * 1048576); }

    /// The lattice is the tiling itself with its axes swapped, and half a side between neighbors.
    point position_of(cell node) const {
        if (node == start_node || node == goal_node) return ends_[node == goal_node];
        const point at = tiles::centre(node) * tiles::half_side;
        return origin_ + point{at.y, at.x};
    }
    cell node_near(point at) const {
        return tiles::at(point{at.y - origin_.y, at.x - origin_.x} * (1 / tiles::half_side));
    }

    vector<cell> entrances_of(const line_end<World>& end) const {
        return end.entrances(node_near(end.position()),
                             tiles::half_side * (hex_world<World> ? tiling<true>::row_height : 1),
                             [&](cell node) { return std::optional{position_of(node)}; });
    }

    bool is_in_corridor(point place) const {
        const cell at = tiles::at(place);
        const std::size_t after = bisect(corridor_, [&](cell each) { return in_rows(at, each); });
        return after > 0 && corridor_[after - 1] == at;
    }

    /// Many nodes lie on a side, so an edge must heed barriers whichever tiles they are taken to be in.
    bool may_cross(point from, point to) const {
        if (!has_barriers(land_)) return true;
        for (const point off : {point{1e-4, 3e-5}, point{-1e-4, -3e-5}, point{-3e-5, 1e-4}, point{3e-5, -1e-4}}) {
            if (!heeds_barriers(land_, std::array{from + off, to + off})) return false;
        }
        return true;
    }

    const ground<World>& land_;
    body shape_;
    point origin_;
    double cheapest_;
    vector<cell> corridor_;
    std::array<point, 2> ends_{};
    std::array<vector<cell>, 2> entrances_;
};

}  // namespace lodestar::detail
