// Moves a path away from walls, for a unit wider than a cell.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/graph/make_graph.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/hashed_store.hpp>
#include <lodestar/shape/ground.hpp>
#include <lodestar/shape/shortcut.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace lodestar::detail {

/// Searches the half-cell lattice in a corridor round the path, with a steep price on coming nearer to a wall than
/// the radius. So it keeps the radius where there is room, and the middle of the gap where there is not.
template <class World>
class wide_route {
public:
    wide_route(const ground<World>& land, const grid_path& path, double radius)
        : land_(land), radius_(radius), narrowest_(radius) {
        const int reach = static_cast<int>(std::ceil(radius)) + 1;
        cell last = path.front();
        for (const cell at : path) {
            each_offset<cell>(-reach, reach, at != last, [&](cell offset) {
                corridor_.id_of({}, at + offset);
                dearest_ = larger(dearest_, ticks_to_steps(land.entry(at + offset)));
                return true;
            });
            narrowest_ = land.clearance(centre_of(last), centre_of(at), narrowest_);
            last = at;
        }
        ends_ = {path.front() * 2, path.back() * 2};
    }

    /// From the centre of the first cell to that of the last.
    vector<point> find() {
        const auto lattice = make_graph<cell, double>([&](cell from, auto visit) {
            for (const cell step : directions) {
                const bool squeezes = is_squeeze(from, step);
                const cell to = from + step * (squeezes ? 2 : 1);
                const point a = position(from);
                const point b = position(to);
                if (corridor_.find({}, cell_at(b)) == no_node) continue;
                const double room = clearance(from, to);
                const double shortfall = room < radius_ ? 20 + 200 * (radius_ - room) : 0;
                if (squeezes || (room > 0 && room >= narrowest_ - 1e-9))
                    visit(to, land_.cost(a, b) + distance(a, b) * dearest_ * shortfall);
            }
        });
        const double cheapest = ticks_to_steps(land_.cheapest());
        const auto guess = [&](cell from, cell to) { return octile{}(from, to) * cheapest * 0.4999; };
        const auto route =
            astar<decltype(lattice), decltype(guess)>{on_demand{}, lattice, guess}.find(ends_[0], ends_[1]);

        // Shortcuts stay within stretches of one clearance, so that a door does not narrow the hall beyond it.
        vector<point> out;
        vector<point> stretch;
        double room = 0;
        cell last;
        for (const cell at : route) {
            const double next = stretch.empty() ? room : clearance(last, at);
            if (next != room && stretch.size() > 1) {
                add_shortcuts(land_, stretch, 0, stretch.size() - 1, room, out);
                stretch.assign(1, position(last));
            }
            stretch.push_back(position(last = at));
            room = next;
        }
        if (!stretch.empty()) add_shortcuts(land_, stretch, 0, stretch.size() - 1, room, out);
        return out;
    }

private:
    struct cells {
        using node_type = cell;
        using cost_type = double;
    };

    static point position(cell half) { return centre_of(half) * 0.5; }

    /// Whether a diagonal step from the centre of a cell passes between two walls, as the path may have had to.
    bool is_squeeze(cell half, cell step) const {
        if (narrowest_ > 0 || land_.corner_rule() != diagonals::always || half.x % 2 != 0 || half.y % 2 != 0)
            return false;
        const cell at{half.x / 2, half.y / 2};
        return !land_.is_open(at + cell{step.x, 0}) && !land_.is_open(at + cell{0, step.y}) && land_.is_open(at + step);
    }

    double clearance(cell from, cell to) {
        // No point of a step is further than 0.36 from one of its ends.
        const bool roomy = smaller(clearance(from), clearance(to)) >= radius_ + 0.4;
        return roomy ? radius_ : land_.clearance(position(from), position(to), radius_);
    }

    double clearance(cell half) {
        const node_id id = known_.id_of({}, half);
        if (!known_.is_reached(id))
            known_.set(id, half, land_.clearance(position(half), position(half), radius_ + 0.4), id, half);
        return known_.cost(id);
    }

    const ground<World>& land_;
    double radius_;
    double narrowest_;    // the clearance of the path itself, which is never given up
    double dearest_ = 0;  // in the corridor; it scales the price, so that no terrain is worse than a wall
    std::array<cell, 2> ends_;
    hashed_store<cells> corridor_;
    hashed_store<cells> known_;  // each lattice point's clearance
};

}  // namespace lodestar::detail
