// True distances from lines to the walls of a grid model, and where a disc can go. Nothing here uses the library.
#pragma once

#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace test {

struct spot {
    double x;
    double y;
};

/// From a point to the square of a cell, which is grown by `grown` on every side.
inline double distance_to_cell(spot at, int x, int y, double grown = 0) {
    return std::hypot(std::max(0.0, std::abs(at.x - x) - 0.5 - grown), std::max(0.0, std::abs(at.y - y) - 0.5 - grown));
}

/// The least distance from a line to a wall or the outside, up to `limit`. The distance to one square is convex along
/// the line, so a ternary search finds its least.
inline double distance_to_walls(const grid_model& model, spot from, spot to, double limit, double grown = 0) {
    const auto along = [&](double t) { return spot{from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)}; };
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const int reach = static_cast<int>(limit + grown) + 2;
    for (int y = static_cast<int>(std::min(from.y, to.y)) - reach; y <= std::max(from.y, to.y) + reach; ++y) {
        for (int x = static_cast<int>(std::min(from.x, to.x)) - reach; x <= std::max(from.x, to.x) + reach; ++x) {
            if (model.cost(x, y) != 0) continue;
            const double beside = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
            if (std::abs(beside) > (limit + 1.5 * grown + 1) * length) continue;
            double low = 0;
            double high = 1;
            while ((high - low) * length > 1e-8) {
                const double third = (high - low) / 3;
                const bool falls = distance_to_cell(along(low + third), x, y, grown) >
                                   distance_to_cell(along(high - third), x, y, grown);
                falls ? low += third : high -= third;
            }
            limit = std::min(limit, distance_to_cell(along(low), x, y, grown));
        }
    }
    return limit;
}

/// How much nearer to a wall than allowed a line comes; 0 if it is right. It must keep `radius` everywhere, except that
/// within `escape` along the line of an end that is nearer than that, it need only keep what that end does.
template <class Points>
double radius_lost(const grid_model& model, const Points& line, double radius, double escape) {
    std::vector<spot> points;
    points.reserve(line.size());
    for (const auto& at : line) points.push_back({static_cast<double>(at.x), static_cast<double>(at.y)});
    const auto length_of = [&](std::size_t i) {
        return std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
    };
    double total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += length_of(i);
    const double at_start = distance_to_walls(model, points.front(), points.front(), radius);
    const double at_goal = distance_to_walls(model, points.back(), points.back(), radius);

    double lost = 0;
    double done = 0;
    for (std::size_t i = 1; i < points.size(); done += length_of(i++)) {
        // The piece is cut where it stops leaving the start, and where it begins to arrive.
        const auto share = [&](double along) { return std::clamp((along - done) / length_of(i), 0.0, 1.0); };
        std::vector<double> cuts{0, share(escape), share(total - escape), 1};
        std::sort(cuts.begin(), cuts.end());
        const auto place = [&](double t) {
            return spot{std::lerp(points[i - 1].x, points[i].x, t), std::lerp(points[i - 1].y, points[i].y, t)};
        };
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            if (cuts[cut - 1] == cuts[cut]) continue;
            const double along = done + length_of(i) * (cuts[cut - 1] + cuts[cut]) / 2;
            const double needed =
                std::min(along < escape ? at_start : radius, total - along < escape ? at_goal : radius);
            lost = std::max(lost, needed - distance_to_walls(model, place(cuts[cut - 1]), place(cuts[cut]), radius));
        }
    }
    return lost;
}

/// The length of some way for a disc between two points on the lattice of fifths of a cell, or `no_way`. Its steps are
/// between points with so much room to spare that the disc fits all along them, so it never finds a way that is not.
inline double disc_way(const grid_model& model, spot from, spot to, double radius) {
    constexpr int fine = 5;
    grid_model lattice{model.width * fine, model.height * fine, {}};
    const double needed = std::sqrt(radius * radius + 0.5 / (fine * fine));
    for (int i = 0; i < lattice.width * lattice.height; ++i) {
        const spot at{i % lattice.width * 1.0 / fine, std::floor(i * 1.0 / lattice.width) / fine};
        lattice.costs.push_back(distance_to_walls(model, at, at, needed) >= needed ? 1 : 0);
    }
    lattice.open_sides_needed = 0;
    const auto index = [&](spot at) {
        return lattice.index(static_cast<int>(std::lround(at.x * fine)), static_cast<int>(std::lround(at.y * fine)));
    };
    if (at(lattice.costs, index(from)) == 0 || at(lattice.costs, index(to)) == 0) return no_way;
    return at(distances(lattice.arcs(), {index(from)}), index(to)) / fine;
}

}  // namespace test
