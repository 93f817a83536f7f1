// Checks a vehicle's path by clipping polygons, with no code of the library's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace test {

struct xy {
    double x = 0;
    double y = 0;
};

struct driven_pose {
    xy at;
    xy heading;
    bool reverses = false;
    double curvature = 0;
};

/// Lengths are in world units, in which cell (x, y) is the square from `origin + (x, y) * cell_size` upwards.
struct vehicle_checker {
    std::function<bool(int, int)> is_wall;  ///< It is also asked about cells outside the map.
    std::vector<xy> outline;
    double radius = 0;
    bool may_reverse = false;
    xy origin{-0.5, -0.5};
    double cell_size = 1;
    int samples = 8;  ///< From each pose to the next.

    static std::vector<xy> rectangle(double length, double width) {
        return {{length / 2, width / 2}, {-length / 2, width / 2}, {-length / 2, -width / 2}, {length / 2, -width / 2}};
    }

    /// Returns what is wrong with a path, or nothing.
    template <class Path, class Pose>
    std::string fault(const Path& path, const Pose& from, const Pose& to) const {
        if (!path) return "it was not found";
        if (!is_at(path.front(), from) || !is_at(path.back(), to)) return "an end is not exact";
        std::vector<driven_pose> poses;
        for (const auto& p : path)
            poses.push_back({{p.position.x, p.position.y}, {p.heading.x, p.heading.y}, p.reverses, p.curvature});
        for (std::size_t i = 1; i < poses.size(); ++i) {
            const std::string found = step_fault(poses[i - 1], poses[i]);
            if (!found.empty()) return found + " after pose " + std::to_string(i - 1);
        }
        return "";
    }

    bool collides(xy at, double angle) const {
        std::vector<xy> body;
        xy low{1e18, 1e18};
        xy high{-1e18, -1e18};
        for (const xy corner : outline) {
            const xy placed{(at.x + corner.x * std::cos(angle) - corner.y * std::sin(angle) - origin.x) / cell_size,
                            (at.y + corner.x * std::sin(angle) + corner.y * std::cos(angle) - origin.y) / cell_size};
            low = {std::min(low.x, placed.x), std::min(low.y, placed.y)};
            high = {std::max(high.x, placed.x), std::max(high.y, placed.y)};
            body.push_back(placed);
        }
        for (auto y = static_cast<int>(std::floor(low.y)); y < high.y; ++y) {
            const std::vector<xy> row = clipped(clipped(body, {0, 1}, y + 1 - slack), {0, -1}, -y - slack);
            if (row.empty()) continue;
            const auto ends = std::minmax_element(row.begin(), row.end(), [](xy a, xy b) { return a.x < b.x; });
            for (auto x = static_cast<int>(std::floor(ends.first->x + slack)); x < ends.second->x - slack; ++x) {
                if (is_wall(x, y)) return true;
            }
        }
        return false;
    }

private:
    static constexpr double slack = 1e-7;

    static bool is_at(const auto& got, const auto& asked) {
        const double length = std::hypot(asked.heading.x, asked.heading.y);
        return got.position.x == asked.position.x && got.position.y == asked.position.y &&
               std::hypot(got.heading.x - asked.heading.x / length, got.heading.y - asked.heading.y / length) < 1e-14;
    }

    /// Returns the part of a polygon that lies no further along `normal` than `limit`.
    static std::vector<xy> clipped(const std::vector<xy>& polygon, xy normal, double limit) {
        std::vector<xy> kept;
        kept.reserve(polygon.size() + 1);
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const xy a = polygon[i];
            const xy b = polygon[(i + 1) % polygon.size()];
            const double past_a = a.x * normal.x + a.y * normal.y - limit;
            const double past_b = b.x * normal.x + b.y * normal.y - limit;
            if (past_a <= 0) kept.push_back(a);
            if (past_a * past_b >= 0) continue;
            const double share = past_a / (past_a - past_b);
            kept.push_back({a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share});
        }
        return kept;
    }

    std::string step_fault(const driven_pose& a, const driven_pose& b) const {
        const double angle = std::atan2(a.heading.y, a.heading.x);
        const double turn = std::atan2(a.heading.x * b.heading.y - a.heading.y * b.heading.x,
                                       a.heading.x * b.heading.x + a.heading.y * b.heading.y);
        const xy way{b.at.x - a.at.x, b.at.y - a.at.y};
        const double ahead = way.x * std::cos(angle + turn / 2) + way.y * std::sin(angle + turn / 2);
        const double aside = way.y * std::cos(angle + turn / 2) - way.x * std::sin(angle + turn / 2);
        const double bend = 2 * std::sin(turn / 2);
        if (std::abs(std::hypot(a.heading.x, a.heading.y) - 1) > 1e-9) return "a heading is not a unit vector";
        if (std::hypot(way.x, way.y) > cell_size || std::abs(turn) > 0.1) return "a gap";
        if (std::abs(aside) > 1e-8) return "a slide sideways";
        if (std::abs(bend) * radius > std::abs(ahead) + 1e-8) return "too tight a turn";
        if (std::abs(ahead) > 1e-8) {
            if ((ahead < 0) != a.reverses || (a.reverses && !may_reverse)) return "the wrong gear";
            if (std::abs(a.curvature * ahead - bend) > 1e-8) return "the wrong curvature";
        }
        for (int i = 0; i <= samples; ++i) {
            const double share = static_cast<double>(i) / samples;
            const double chord = ahead * (std::abs(turn) < 1e-9 ? share : 2 * std::sin(turn * share / 2) / bend);
            const double along = angle + turn * share / 2;
            if (collides({a.at.x + chord * std::cos(along), a.at.y + chord * std::sin(along)}, angle + turn * share))
                return "a collision";
        }
        return "";
    }
};

}  // namespace test
