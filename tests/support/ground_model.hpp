// Flat ground as plain polygons, with its walls worked out by brute force. Nothing here uses the library.
#pragma once

#include "disc_checker.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace test {

/// A few steps of the lattice of a mesh that is up to 32 units across. Places this near to each other are the same.
inline constexpr double mesh_slack = 1e-6;
inline constexpr double full_turn = 2 * std::numbers::pi;

inline spot operator+(spot a, spot b) { return {a.x + b.x, a.y + b.y}; }
inline spot operator-(spot a, spot b) { return {a.x - b.x, a.y - b.y}; }
inline spot operator*(spot a, double times) { return {a.x * times, a.y * times}; }
inline double dot(spot a, spot b) { return a.x * b.x + a.y * b.y; }
inline double cross(spot a, spot b) { return a.x * b.y - a.y * b.x; }
inline double gap(spot a, spot b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }
inline double angle_of(spot way) { return std::atan2(way.y, way.x); }
inline spot heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline double within_turn(double angle) { return angle - full_turn * std::floor(angle / full_turn); }

struct stretch {
    spot from;
    spot to;

    double length() const { return gap(from, to); }
    spot along(double share) const { return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share}; }
    spot left() const { return spot{from.y - to.y, to.x - from.x} * (1 / length()); }
    double side_of(spot at) const { return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x); }

    double share_nearest(spot at) const {
        const spot way{to.x - from.x, to.y - from.y};
        const double ahead = way.x * (at.x - from.x) + way.y * (at.y - from.y);
        const double whole = way.x * way.x + way.y * way.y;
        return ahead <= 0 ? 0 : ahead >= whole ? 1 : ahead / whole;
    }
    spot nearest(spot at) const { return along(share_nearest(at)); }
    double distance(spot at) const { return gap(at, nearest(at)); }
    double distance(const stretch& other) const { return crosses(other, 1e-12) ? 0 : distance_of_ends(other); }

    /// True if they cross, with every end further than `margin` from the other stretch.
    bool crosses(const stretch& other, double margin) const {
        return side_of(other.from) * side_of(other.to) < 0 && other.side_of(from) * other.side_of(to) < 0 &&
               distance_of_ends(other) > margin && std::abs(cross(to - from, other.to - other.from)) > 1e-12;
    }

    /// A quick test that is true only if they are more than `margin` apart.
    bool is_apart(const stretch& other, double margin) const {
        const auto before = [margin](double a, double b, double c, double d) {
            return a + margin < c && a + margin < d && b + margin < c && b + margin < d;
        };
        return before(from.x, to.x, other.from.x, other.to.x) || before(other.from.x, other.to.x, from.x, to.x) ||
               before(from.y, to.y, other.from.y, other.to.y) || before(other.from.y, other.to.y, from.y, to.y);
    }

    /// Cuts it wherever one of `others` crosses it, or ends within `margin` of it.
    std::vector<stretch> pieces(const std::vector<stretch>& others, double margin) const {
        std::vector<double> cuts{1};
        for (const stretch& other : others) {
            if (is_apart(other, margin)) continue;
            if (distance(other.from) <= margin) cuts.push_back(share_nearest(other.from));
            if (distance(other.to) <= margin) cuts.push_back(share_nearest(other.to));
            if (crosses(other, margin)) cuts.push_back(other.side_of(from) / (other.side_of(from) - other.side_of(to)));
        }
        std::sort(cuts.begin(), cuts.end());
        std::vector<stretch> result;
        spot last = from;
        for (const double cut : cuts) {
            if (gap(last, along(cut)) <= margin) continue;
            result.push_back({last, along(cut)});
            last = along(cut);
        }
        return result;
    }

private:
    double distance_of_ends(const stretch& other) const {
        return std::min({distance(other.from), distance(other.to), other.distance(from), other.distance(to)});
    }
};

using ring = std::vector<spot>;

inline ring box(double left, double low, double right, double high) {
    return {{left, low}, {right, low}, {right, high}, {left, high}};
}

inline bool encloses(const ring& outline, spot at) {
    bool inside = false;
    spot last = outline.back();
    for (const spot next : outline) {
        if ((last.y > at.y) != (next.y > at.y) && (stretch{last, next}.side_of(at) > 0) == (next.y > last.y))
            inside = !inside;
        last = next;
    }
    return inside;
}

struct patch {
    ring outline;
    std::vector<ring> holes{};
    int kind = 0;
    double cost = 1;
};

/// A later patch covers an earlier one, and one that costs `no_way` is a wall.
class ground_model {
public:
    /// The ground that a corner of the walls has on one side, anticlockwise from `first`.
    struct wedge {
        spot tip;
        double first;
        double width;

        bool faces(spot at) const {
            if (gap(at, tip) <= mesh_slack) return true;
            const double play = 2 * mesh_slack / gap(at, tip);
            return within_turn(angle_of(at - tip) - first + play) <= width + 2 * play;
        }
    };

    explicit ground_model(std::vector<patch> patches) : patches_(std::move(patches)) {
        for (const patch& each : patches_) {
            add_edges(each.outline);
            for (const ring& hole : each.holes) add_edges(hole);
        }
        for (const stretch& edge : edges_) {
            for (const stretch& piece : edge.pieces(edges_, 1e-9)) add_if_wall(piece);
        }
        for (const stretch& leaving : walls_) {
            wedge ground{leaving.from, angle_of(leaving.to - leaving.from), full_turn};
            for (const stretch& arriving : walls_) {
                if (gap(arriving.to, leaving.from) > 1e-9) continue;
                ground.width =
                    std::min(ground.width, within_turn(angle_of(arriving.from - arriving.to) - ground.first));
            }
            wedges_.push_back(ground);
        }
    }

    /// Each has the ground on its left.
    const std::vector<stretch>& walls() const { return walls_; }
    const std::vector<wedge>& wedges() const { return wedges_; }

    const patch* patch_at(spot at) const {
        const auto holds = [at](const ring& outline) { return encloses(outline, at); };
        const auto top = std::find_if(patches_.rbegin(), patches_.rend(), [&](const patch& each) {
            return holds(each.outline) && std::none_of(each.holes.begin(), each.holes.end(), holds);
        });
        return top == patches_.rend() ? nullptr : &*top;
    }

    double cost_at(spot at) const {
        const patch* const top = patch_at(at);
        return top == nullptr ? no_way : top->cost;
    }

    /// Walls and corners count as ground.
    bool has(spot at) const {
        // The offset keeps the test off the seams between patches.
        return cost_at(at + spot{1.3e-8, 0.7e-8}) != no_way || clearance({at, at}, 2 * mesh_slack) <= mesh_slack;
    }

    /// The least distance from a stretch to a wall, up to `limit`.
    double clearance(const stretch& line, double limit) const {
        for (const stretch& wall : walls_) {
            if (!line.is_apart(wall, limit)) limit = std::min(limit, line.distance(wall));
        }
        return limit;
    }

    /// False if a line that comes from `before` and goes on to `after` changes from one wedge to another at `at`.
    bool passes(spot before, spot at, spot after) const {
        bool is_corner = false;
        for (const wedge& ground : wedges_) {
            if (gap(ground.tip, at) > mesh_slack) continue;
            if (ground.faces(before) && ground.faces(after)) return true;
            is_corner = true;
        }
        return !is_corner;
    }

    /// Whether a point can go straight along a stretch.
    bool sees(const stretch& line) const {
        for (const stretch& wall : walls_) {
            if (line.crosses(wall, mesh_slack)) return false;
        }
        for (const stretch& piece : line.pieces(walls_, mesh_slack)) {
            if (!has(piece.along(0.5))) return false;
            if (gap(piece.from, line.from) > 0 && !passes(line.from, piece.from, line.to)) return false;
        }
        return has(line.from);
    }

    /// Whether a disc can.
    bool fits(const stretch& line, double radius, double slack = 1e-9) const {
        if (radius == 0) return sees(line);
        for (const stretch& wall : walls_) {
            if (!line.is_apart(wall, radius) && line.distance(wall) < radius - slack) return false;
        }
        return has(line.from);
    }

    /// The least and the most that a stretch may be said to cost. They differ where it runs between two prices.
    std::pair<double, double> price(const stretch& line) const {
        std::pair<double, double> sum{0, 0};
        std::vector<stretch> margins;
        for (const stretch& edge : edges_) {
            if (edge.is_apart(line, mesh_slack)) continue;
            const spot aside = edge.left() * (mesh_slack / 4);
            margins.insert(margins.end(),
                           {edge, {edge.from + aside, edge.to + aside}, {edge.from - aside, edge.to - aside}});
        }
        for (const stretch& piece : line.pieces(margins, 1e-9)) {
            const double left = cost_at(piece.along(0.5) + piece.left() * mesh_slack);
            const double right = cost_at(piece.along(0.5) - piece.left() * mesh_slack);
            const double least = std::min({left, right, cost_at(piece.along(0.5))});
            const double most = std::max(left, right);
            sum.first += piece.length() * (least == no_way ? 0 : least);
            sum.second += piece.length() * (least == no_way ? 10 : most == no_way ? least : most);
        }
        return sum;
    }

private:
    void add_edges(const ring& outline) {
        spot last = outline.back();
        for (const spot next : outline) {
            if (gap(last, next) > 0) edges_.push_back({last, next});
            last = next;
        }
    }

    void add_if_wall(stretch piece) {
        const bool on_left = cost_at(piece.along(0.5) + piece.left() * 1e-10) != no_way;
        const bool on_right = cost_at(piece.along(0.5) - piece.left() * 1e-10) != no_way;
        if (on_left == on_right) return;
        if (on_right) std::swap(piece.from, piece.to);
        for (const stretch& wall : walls_) {
            if (gap(wall.from, piece.from) < 1e-9 && gap(wall.to, piece.to) < 1e-9) return;
        }
        walls_.push_back(piece);
    }

    std::vector<patch> patches_;
    std::vector<stretch> edges_;
    std::vector<stretch> walls_;
    std::vector<wedge> wedges_;
};

}  // namespace test
