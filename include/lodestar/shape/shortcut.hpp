// Drops the waypoints that a straight line can skip at no greater cost.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/shape/ground.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cstddef>

namespace lodestar::detail {

/// Allows for rounding in sums of lengths.
constexpr bool is_no_dearer(double cost, double than) { return cost <= than * (1 + 1e-12); }

/// Appends those of `points[first]` to `points[last]` that are needed. Each new line keeps `radius` from walls.
/// From each waypoint it gallops ahead and then bisects, so a path of n cells takes O(n log n).
template <class World>
void add_shortcuts(const ground<World>& land, const vector<point>& points, std::size_t first, std::size_t last,
                   double radius, vector<point>& out) {
    vector<double> spent{0};
    for (std::size_t i = first; i < last; ++i) spent.push_back(spent.back() + land.cost(points[i], points[i + 1]));
    add_point(out, points[first]);
    for (std::size_t from = first; from < last;) {
        const auto reaches = [&](std::size_t to) {
            // The slack is for rounding in `spent`, without which a straight line might keep its middle points.
            const double allowed = spent[to - first] - spent[from - first] + spent[to - first] * 1e-14;
            return land.sees(points[from], points[to], radius) &&
                   is_no_dearer(land.cost(points[from], points[to]), allowed);
        };
        std::size_t good = from + 1;
        std::size_t bad = last + 1;
        for (std::size_t leap = 1; good + 1 < bad; leap *= 2) {
            const std::size_t next = bad > last ? smaller(good + leap, last) : (good + bad) / 2;
            (reaches(next) ? good : bad) = next;
        }
        add_point(out, points[from = good]);
    }
}

template <class World>
vector<point> with_shortcuts(const ground<World>& land, const vector<point>& points, double radius) {
    vector<point> out;
    add_shortcuts(land, points, 0, points.size() - 1, radius, out);
    return out;
}

}  // namespace lodestar::detail
