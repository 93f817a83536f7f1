// Finds a way for a body beside a path, where walls are not all whole square cells: on hexes, and among thin walls.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/engine/find_path.hpp>
#include <lodestar/shape/detail/line_maker.hpp>
#include <lodestar/shape/detail/pulling/shortcut.hpp>
#include <lodestar/shape/detail/searching/fine_lattice.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

/// Searches a `fine_lattice`, and measures each edge against the walls.
template <class World>
class corridor_search {
    using tiles = typename ground<World>::tiles;

public:
    /// A `lean` above 0 moves a node just off the sides that it lies on, so that a line can pass close by the end of
    /// one that it may not cross.
    struct node_type {
        cell at;
        std::uint32_t lean = 0;

        bool operator==(const node_type&) const = default;
    };
    using cost_type = std::int64_t;

    /// If the maker has not yet chosen which priced walls to break, this chooses for it.
    corridor_search(line_maker<World>& maker, const grid_path& path)
        : maker_(maker), land_(maker.land), shape_(maker.shape), nodes_(path.front()),
          cheapest_(ticks_to_steps(land_.cheapest())), chooses_walls_(land_.may_break_walls() && !land_.breaches()) {
        const int reach = static_cast<int>(1.2 * (shape_.extent() - land_.to_centre().x)) + 2;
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
        entrances_ = {nodes_.entrances_of(start), nodes_.entrances_of(goal)};
        if (entrances_[0].empty() || entrances_[1].empty()) return {};
        const auto search = [this] {
            return find_path(*this, start_node, goal_node, [this](const node_type& at, const node_type& /*goal*/) {
                return in_units(0.999 * cheapest_ * distance(position_of(at), ends_[1]));
            });
        };
        auto nodes = search();
        may_lean_ = !nodes && has_met_barrier_;
        if (may_lean_) nodes = search();
        if (!nodes) return {};
        vector<point> points{start.exit_to(position_of(nodes[1]))};
        for (std::size_t i = 1; i + 1 < nodes.size(); ++i) add_point(points, position_of(nodes[i]));
        add_point(points, goal.exit_to(points.back()));
        const vector<point> stepped = joined(start, points, goal);
        if (chooses_walls_) maker_.break_walls_along(stepped);
        points = joined(start, with_shortcuts(land_, with_shortcuts(land_, points, shape_), shape_), goal);
        if (heeds_barriers(land_, points)) return points;
        // Shortcuts that meet on a side may each heed the barriers, and yet cross one there.
        return heeds_barriers(land_, stepped) ? stepped : vector<point>{};
    }

    template <class Visit>
    void neighbors(const node_type& at, Visit visit) const {
        const point here = position_of(at);
        const auto offer = [&](const node_type& next) {
            if (may_cross(here, position_of(next))) visit(next, in_units(cost_between(here, position_of(next))) + 1);
        };
        const auto offer_if_clear = [&](const node_type& next) {
            const point there = position_of(next);
            if (is_in_corridor(there) && body_fits(land_, here, there, shape_)) offer(next);
        };
        if (at == start_node) {
            for (const cell next : entrances_[0]) offer({next});
            return;
        }
        if (at.lean == 0 && includes(entrances_[1], at.at)) offer(goal_node);
        nodes_.each_edge([&](cell offset) { offer_if_clear({at.at + offset, at.lean}); });
        for (std::uint32_t lean = 0; may_lean_ && lean <= tiles::sides.size(); ++lean) {
            if (lean != at.lean) offer_if_clear({at.at, lean});
        }
    }

private:
    static constexpr node_type start_node{{-max_coordinate, 0}, 0};
    static constexpr node_type goal_node{{max_coordinate, 0}, 0};

    static cost_type in_units(double cost) { return static_cast<cost_type>(cost * 1048576); }

    point position_of(const node_type& node) const {
        if (node == start_node || node == goal_node) return ends_[node == goal_node];
        if (node.lean == 0) return nodes_.position_of(node.at);
        // This is askew, so that it runs along no side.
        const point out = tiles::centre(tiles::sides[node.lean - 1]);
        return nodes_.position_of(node.at) + out * 2e-3 + left_of(out) * 6e-4;
    }

    double cost_between(point from, point to) const {
        ticks walls = 0;
        if (chooses_walls_) each_priced_wall(land_, from, to, shape_, [&](cell at) { walls += land_.part_entry(at); });
        return larger(land_.cost(from, to), ticks_to_steps(walls) * distance(from, to));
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
            if (!heeds_barriers(land_, std::array{from + off, to + off})) return has_met_barrier_ = true, false;
        }
        return true;
    }

    line_maker<World>& maker_;
    const ground<World>& land_;
    body shape_;
    fine_lattice<hex_world<World>> nodes_;
    double cheapest_;
    bool chooses_walls_;
    bool may_lean_ = false;
    mutable bool has_met_barrier_ = false;
    vector<cell> corridor_;
    std::array<point, 2> ends_{};
    std::array<vector<cell>, 2> entrances_;
};

}  // namespace lodestar::detail
