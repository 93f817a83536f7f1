// The shortest line round the walls of a bounded map, whatever its costs, as a set of successors for the search loop.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/shape/detail/searching/corner_sweep.hpp>
#include <lodestar/shape/polyline.hpp>

namespace lodestar::detail {

/// A shortest line bends only at the corners of walls, and only towards the wall (Lozano-Perez and Wesley, 1979). So
/// the nodes are corners, and each leads to those in the shadow that its wall casts from its parent. Nothing passes
/// between two walls that touch at a corner. This object is both the edges and the goal of its search.
template <class World>
class corner_search : public no_goal<nodes_of_type<deferred<spot, World>, double>> {
public:
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    /// For ends in different cells. No line longer than `longest` is looked at.
    corner_search(const ground<World>& land, point from, point to, double longest)
        : from_(well_inside(from)), to_(well_inside(to)), start_(spot_of(cell_at(from))), goal_(spot_of(cell_at(to))),
          sweep_(land, to_), longest_(longest + 0.01) {}

    /// The line, a hair's breadth off each corner; or nothing.
    vector<point> find() {
        loop_.begin({}, {});
        loop_.add_start({}, start_, *this);
        vector<point> line;
        if (loop_.run({}, *this, *this, unlimited) != status::found) return line;
        for (spot at = goal_;;) {
            // Less than any line between two spots can miss a third by.
            line.push_back(place_of(at) - centre_of(is_centre(at) ? cell{} : sweep_.wall_at(at)) * 1e-6);
            const spot from = loop_.nodes().parent({}, loop_.nodes().find({}, at), at);
            if (from == at) break;
            at = from;
        }
        reverse_items(line);
        return line;
    }

    double estimate(spot at) const { return distance(place_of(at), to_); }
    bool is_goal(spot at) const { return at == goal_; }

    template <class Search, class Visit>
    void successors(const Search& search, Visit visit) const {
        const spot at = search.at;
        const double room = longest_ - search.g;
        const auto offer = [&](spot to, bool can_turn) {
            const double length = distance(place_of(at), place_of(to));
            if (length + estimate(to) > room) return;
            if (can_turn) return visit(to, length);
            // A dead end, but it shows up any more expensive way to the same corner.
            auto& known = search.loop.nodes();
            const node_id id = known.id_of({}, to);
            if (known.improves(id, search.g + length + 1e-9))
                known.set(id, to, search.g + length + 1e-9, search.id, at);
        };
        is_centre(at) ? search.goal.sweep_.all_round(from_, room, offer)
                      : search.goal.sweep_.shadow(at, place_of(at) - place_of(search.parent()), room, offer);
    }

private:
    static point well_inside(point at) {
        const point centre = centre_of(cell_at(at));
        return centre + (at - centre) * 0.9998;
    }

    /// The two ends go by the centres of their cells.
    point place_of(spot at) const { return at == start_ ? from_ : at == goal_ ? to_ : position_of(at); }

    point from_;
    point to_;
    spot start_;
    spot goal_;
    corner_sweep<World> sweep_;
    double longest_;
    search_loop<nodes_of_type<deferred<spot, World>, double>, binary_heap> loop_;
};

}  // namespace lodestar::detail
