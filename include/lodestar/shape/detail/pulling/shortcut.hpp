// Drops the waypoints that a straight line can skip at no greater cost.
#pragma once

#include <lodestar/shape/detail/clearance.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail {

/// Allows for rounding in sums of lengths.
constexpr bool costs_no_more(double cost, double than) { return cost <= than * (1 + 1e-12); }

/// Whether going straight between two points costs no more than `allowed`. No shortcut enters a priced wall,
/// because one that only clipped it would pay for a sliver of what it breaks.
template <class World>
bool is_saving(const ground<World>& land, point from, point to, double allowed) {
    return !land.is_breaking(from, to) && costs_no_more(land.cost(from, to), allowed) &&
           heeds_barriers(land, std::array{from, to});
}

/// Those of the points that are needed. From each waypoint it gallops ahead and then bisects, so a path of n cells
/// takes O(n log n).
template <class World>
vector<point> with_shortcuts(const ground<World>& land, const vector<point>& points, body shape) {
    const std::size_t last = points.size() - 1;
    vector<deferred<double, World>> spent{0};
    for (std::size_t i = 0; i < last; ++i) spent.push_back(spent.back() + land.cost(points[i], points[i + 1]));

    vector<point> out{points.front()};
    for (std::size_t from = 0; from < last;) {
        std::size_t good = from + 1;
        std::size_t bad = last + 1;
        for (std::size_t leap = 1; good + 1 < bad; leap *= 2) {
            const std::size_t next = bad > last ? smaller(good + leap, last) : (good + bad) / 2;
            // The slack is for rounding in `spent`, without which a straight line might keep its middle points.
            const double allowed = spent[next] - spent[from] + spent[next] * 1e-14;
            const bool reaches = body_fits(land, points[from], points[next], shape) &&
                                 is_saving(land, points[from], points[next], allowed);
            (reaches ? good : bad) = next;
        }
        add_point(out, points[from = good]);
    }
    return out;
}

}  // namespace lodestar::detail
