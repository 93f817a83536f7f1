// The shortest lines over a ground model, and a checker for any line on it. Nothing here uses the library.
#pragma once

#include "ground_model.hpp"
#include "reference.hpp"

#include <string>

namespace test {

/// A visibility graph for a point, or a graph of tangents and arcs for a disc, with Dijkstra's algorithm over it.
class mesh_reference {
public:
    mesh_reference(const ground_model& ground, double radius) : ground_(ground), radius_(radius) {
        for (const auto& wedge : ground.wedges()) {
            if (wedge.width > full_turn / 2 + 1e-9) corners_.push_back({wedge, blocked_angles(wedge.tip)});
        }
        fixed_.arcs.resize(2 + (radius == 0 ? corners_.size() : 0));
        fixed_.stops.resize(corners_.size());
        for (int a = 0; a < corner_count(); ++a) {
            for (int b = 0; b < a; ++b) join_corners(a, b);
        }
    }

    /// The length of the shortest line, or `no_way`. Arcs count `arc_factor` times.
    double length(spot from, spot to, double arc_factor = 1) const {
        if (!ground_.fits({from, from}, radius_) || !ground_.fits({to, to}, radius_)) return no_way;
        if (ground_.fits({from, to}, radius_)) return gap(from, to);
        graph all = fixed_;
        for (int i = 0; i < corner_count(); ++i) {
            join_end(all, 0, from, i);
            join_end(all, 1, to, i);
            join_stops(all, i, arc_factor);
        }
        return distances(all.arcs, {0})[1];
    }

    /// For a point: how near it can get to a goal that it cannot reach.
    double nearest_approach(spot from, spot goal) const {
        double least = gap(from, goal);
        for (const stretch& wall : ground_.walls()) {
            if (wall.distance(goal) < least && length(from, wall.along(0.5)) != no_way) least = wall.distance(goal);
        }
        return least;
    }

private:
    struct corner {
        ground_model::wedge ground;
        std::vector<double> blocked;
    };

    /// Nodes 0 and 1 are the ends. A stop is a node on the circle round a corner, with its angle.
    struct graph {
        network arcs;
        std::vector<std::vector<std::pair<double, int>>> stops;

        void join(int a, int b, double cost) {
            at(arcs, a).push_back({b, cost});
            at(arcs, b).push_back({a, cost});
        }
        int add_stop(int corner, double angle) {
            at(stops, corner).emplace_back(within_turn(angle), static_cast<int>(arcs.size()));
            arcs.emplace_back();
            return static_cast<int>(arcs.size()) - 1;
        }
    };

    int corner_count() const { return static_cast<int>(corners_.size()); }
    spot tip(int i) const { return at(corners_, i).ground.tip; }
    spot on_circle(int i, double angle) const { return tip(i) + heading(angle) * radius_; }

    /// An arc with clear ends comes nearest to a wall where it faces one of the wall's ends or its nearest point.
    std::vector<double> blocked_angles(spot centre) const {
        std::vector<double> blocked;
        for (const stretch& wall : ground_.walls()) {
            if (wall.distance(centre) >= 2 * radius_) continue;
            for (const spot faced : {wall.from, wall.to, wall.nearest(centre)}) {
                const double angle = angle_of(faced - centre);
                if (wall.distance(centre + heading(angle) * radius_) < radius_ - 1e-9) blocked.push_back(angle);
            }
        }
        return blocked;
    }

    /// Whether the disc can touch a corner from this side without being in the corner's own walls.
    bool may_touch(int i, double angle) const {
        const auto& ground = at(corners_, i).ground;
        return within_turn(angle - ground.first - full_turn / 4 + 1e-6) <= ground.width - full_turn / 2 + 2e-6;
    }

    void join_corners(int a, int b) {
        const double apart = gap(tip(a), tip(b));
        if (radius_ == 0) {
            if (at(corners_, a).ground.faces(tip(b)) && at(corners_, b).ground.faces(tip(a)) &&
                ground_.sees({tip(a), tip(b)}))
                fixed_.join(2 + a, 2 + b, apart);
            return;
        }
        const auto tangent = [&](double leaves, double arrives) {
            if (!may_touch(a, leaves) || !may_touch(b, arrives)) return;
            const stretch line{on_circle(a, leaves), on_circle(b, arrives)};
            if (!ground_.fits(line, radius_)) return;
            const int first = fixed_.add_stop(a, leaves);
            fixed_.join(first, fixed_.add_stop(b, arrives), line.length());
        };
        const double way = angle_of(tip(b) - tip(a));
        for (const double side : {-1.0, 1.0}) {
            tangent(way + side * full_turn / 4, way + side * full_turn / 4);
            if (apart < 2 * radius_ - 1e-9) continue;
            const double across = way + side * std::acos(std::min(1.0, 2 * radius_ / apart));
            tangent(across, across + full_turn / 2);
        }
    }

    void join_end(graph& all, int node, spot end, int i) const {
        if (radius_ == 0) {
            if (at(corners_, i).ground.faces(end) && ground_.sees({end, tip(i)}))
                all.join(node, 2 + i, gap(end, tip(i)));
            return;
        }
        for (const double side : {-1.0, 1.0}) {
            const double angle = angle_of(end - tip(i)) + side * std::acos(std::min(1.0, radius_ / gap(end, tip(i))));
            const stretch line{end, on_circle(i, angle)};
            if (may_touch(i, angle) && ground_.fits(line, radius_))
                all.join(node, all.add_stop(i, angle), line.length());
        }
    }

    void join_stops(graph& all, int i, double arc_factor) const {
        auto& stops = at(all.stops, i);
        std::sort(stops.begin(), stops.end());
        for (std::size_t k = 0; k < stops.size(); ++k) {
            const auto first = stops[k];
            const auto second = stops[(k + 1) % stops.size()];
            const double turn = within_turn(second.first - first.first);
            const auto& blocked = at(corners_, i).blocked;
            const auto is_passed = [&](double angle) { return within_turn(angle - first.first) < turn; };
            if (std::none_of(blocked.begin(), blocked.end(), is_passed))
                all.join(first.second, second.second, turn * radius_ * arc_factor);
        }
    }

    const ground_model& ground_;
    double radius_;
    std::vector<corner> corners_;
    graph fixed_;
};

/// A pushed end regains the radius by one straight piece. Out of a gap that the disc does not fit, that may be this
/// many radii long.
inline constexpr double escape_radii = 12;

/// What is wrong with a line for a unit of this radius; empty if nothing is.
inline std::string line_fault(const ground_model& ground, const ring& line, double radius) {
    double total = 0;
    for (std::size_t i = 1; i < line.size(); ++i) total += gap(line[i - 1], line[i]);
    const double at_start = ground.clearance({line.front(), line.front()}, radius);
    const double at_goal = ground.clearance({line.back(), line.back()}, radius);
    const std::size_t last = line.size() - 1;
    const double leaving = last == 0 ? 0 : std::min(gap(line[0], line[1]), escape_radii * radius);
    const double arriving = last == 0 ? 0 : std::min(gap(line[last - 1], line[last]), escape_radii * radius);
    if (!ground.has(line.front())) return "it starts off the ground";

    double done = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const stretch piece{line[i - 1], line[i]};
        const std::string where = " before point " + std::to_string(i);
        if (piece.length() == 0) return "a point is repeated" + where;
        if (!ground.sees(piece)) return "it leaves the ground" + where;
        if (i > 1 && !ground.passes(line[i - 2], piece.from, piece.to)) return "it turns through a point" + where;

        const auto share = [&](double along) { return std::clamp((along - done) / piece.length(), 0.0, 1.0); };
        std::vector<double> cuts{0, share(leaving), share(total - arriving), 1};
        std::sort(cuts.begin(), cuts.end());
        for (std::size_t k = 1; radius > 0 && k < cuts.size(); ++k) {
            if (cuts[k] - cuts[k - 1] < 1e-9) continue;
            const double along = done + piece.length() * (cuts[k - 1] + cuts[k]) / 2;
            const double needed =
                std::min(along < leaving ? at_start : radius, total - along < arriving ? at_goal : radius);
            const double kept = ground.clearance({piece.along(cuts[k - 1]), piece.along(cuts[k])}, radius);
            if (kept < needed - mesh_slack)
                return "it keeps " + std::to_string(kept) + " of " + std::to_string(needed) + where;
        }
        done += piece.length();
    }
    return {};
}

}  // namespace test
