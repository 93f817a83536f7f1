// Ground with storeys, as triangles that join where they share two corners. Nothing here uses the library.
#pragma once

#include "ground_model.hpp"
#include "reference.hpp"

#include <array>
#include <map>
#include <string>

namespace test {

struct raised {
    double x;
    double y;
    double z;

    spot plan() const { return {x, y}; }
};

/// A place is the triangles of one floor that hold a position. Obstacles cut every floor, and must not just touch a
/// wall.
class floor_model {
public:
    floor_model(std::vector<raised> vertices, std::vector<int> corners)
        : vertices_(std::move(vertices)), corners_(std::move(corners)), across_(corners_.size(), -1) {
        std::map<std::pair<int, int>, int> seen;
        for (int edge = 0; edge < static_cast<int>(corners_.size()); ++edge) {
            const auto [known, is_new] = seen.emplace(std::minmax(at(corners_, edge), at(corners_, next(edge))), edge);
            if (is_new) continue;
            at(across_, edge) = known->second / 3;
            at(across_, known->second) = edge / 3;
        }
        set_obstacles({});
    }

    void set_obstacles(const std::vector<ring>& obstacles) {
        open_ = ground_model{{{box(-99, -99, 99, 99), obstacles}}};
        bends_.clear();
        for (int edge = 0; edge < static_cast<int>(corners_.size()); ++edge) {
            if (at(across_, edge) >= 0) continue;
            for (const int end : {edge, next(edge)}) add_bend(corner(end).plan(), edge / 3);
        }
        for (const stretch& wall : open_.walls()) {
            for (int face = 0; face < faces(); ++face) {
                if (holds(face, wall.from)) add_bend(wall.from, face);
            }
        }
    }

    int faces() const { return static_cast<int>(corners_.size()) / 3; }
    bool is_open(spot where) const { return open_.has(where); }

    raised inside(int face, double u, double v) const {
        const spot first = corner(3 * face).plan();
        const spot where =
            first + (corner(3 * face + 1).plan() - first) * u + (corner(3 * face + 2).plan() - first) * v;
        return {where.x, where.y, height(face, where)};
    }

    /// The length of the shortest line for a point, or `no_way`.
    double length(raised from, raised to) const {
        std::vector<bend> nodes{{from.plan(), faces_at(from)}, {to.plan(), faces_at(to)}};
        nodes.insert(nodes.end(), bends_.begin(), bends_.end());
        std::vector<double> best(nodes.size(), no_way);
        std::vector<bool> settled(nodes.size());
        best[0] = 0;
        for (std::size_t now = 0; now != 1;) {
            settled[now] = true;
            for (std::size_t i = 1; i < nodes.size(); ++i) {
                const stretch line{nodes[now].where, nodes[i].where};
                if (settled[i] || best[now] + line.length() >= best[i]) continue;
                if (overlap(follow(nodes[now].faces, line), nodes[i].faces) && open_.sees(line))
                    best[i] = best[now] + line.length();
            }
            const auto promise = [&](std::size_t i) { return best[i] + gap(nodes[i].where, to.plan()); };
            now = 1;
            for (std::size_t i = 2; i < nodes.size(); ++i) {
                if (!settled[i] && promise(i) < promise(now)) now = i;
            }
        }
        return best[1];
    }

    /// The distance to the nearest wall of its own floor, up to `limit`.
    double clearance(raised from, spot to, double limit) const {
        const stretch line{from.plan(), to};
        // Past a corner that the disc only touches, there may be another floor.
        for (const int face : spread(faces_at(from), line, limit - mesh_slack)) {
            for (int edge = 3 * face; edge < 3 * face + 3; ++edge) {
                if (at(across_, edge) < 0) limit = std::min(limit, line.distance(side(edge)));
            }
        }
        return open_.clearance(line, limit);
    }

    /// What is wrong with a line whose ends have room for the radius; empty if nothing is.
    std::string fault(const std::vector<raised>& line, double radius) const {
        std::vector<int> place = faces_at(line.front());
        if (place.empty()) return "it starts off the ground";
        for (std::size_t i = 1; i < line.size(); ++i) {
            const std::string where = " before point " + std::to_string(i);
            const stretch piece{line[i - 1].plan(), line[i].plan()};
            const std::vector<int> passed = follow(place, piece);
            place.clear();
            std::vector<stretch> sides;
            for (const int face : passed) {
                if (is_on(face, line[i])) place.push_back(face);
                for (int edge = 3 * face; edge < 3 * face + 3; ++edge) sides.push_back(side(edge));
            }
            if (place.empty() || !open_.sees(piece)) return "it leaves the ground" + where;
            if (clearance(line[i - 1], piece.to, radius) < radius - mesh_slack) return "it loses its radius" + where;
            for (const stretch& part : piece.pieces(sides, mesh_slack)) {
                const raised cut{part.to.x, part.to.y,
                                 std::lerp(line[i - 1].z, line[i].z, piece.share_nearest(part.to))};
                if (std::none_of(passed.begin(), passed.end(), [&](int face) { return is_on(face, cut); }))
                    return "it is above or below the ground" + where;
            }
        }
        return {};
    }

private:
    struct bend {
        spot where;
        std::vector<int> faces;
    };

    static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static bool overlap(const std::vector<int>& a, const std::vector<int>& b) {
        return std::find_first_of(a.begin(), a.end(), b.begin(), b.end()) != a.end();
    }

    const raised& corner(int edge) const { return at(vertices_, at(corners_, edge)); }
    stretch side(int edge) const { return {corner(edge).plan(), corner(next(edge)).plan()}; }

    bool holds(int face, spot where) const {
        int lefts = 0;
        for (int edge = 3 * face; edge < 3 * face + 3; ++edge) {
            if (side(edge).distance(where) <= 2 * mesh_slack) return true;
            lefts += side(edge).side_of(where) > 0 ? 1 : 0;
        }
        return lefts % 3 == 0;
    }

    double height(int face, spot where) const {
        double sum = 0;
        for (int edge = 3 * face; edge < 3 * face + 3; ++edge) {
            const raised& opposite = corner(next(next(edge)));
            sum += opposite.z * side(edge).side_of(where) / side(edge).side_of(opposite.plan());
        }
        return sum;
    }

    bool is_on(int face, raised where) const {
        return holds(face, where.plan()) && std::abs(height(face, where.plan()) - where.z) < 1e-4;
    }

    std::vector<int> faces_at(raised where) const {
        std::vector<int> found;
        for (int face = 0; face < faces(); ++face) {
            if (is_on(face, where)) found.push_back(face);
        }
        return found;
    }

    /// Adds every triangle that is reached across sides within `reach` of a stretch.
    std::vector<int> spread(std::vector<int> found, const stretch& line, double reach) const {
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (int edge = 3 * found[i]; edge < 3 * found[i] + 3; ++edge) {
                const int other = at(across_, edge);
                if (other < 0 || std::find(found.begin(), found.end(), other) != found.end()) continue;
                if (line.distance(side(edge)) < reach) found.push_back(other);
            }
        }
        return found;
    }

    /// Adds every triangle that a line passes through or touches. It may not turn back along the side of a ramp.
    std::vector<int> follow(std::vector<int> found, const stretch& line) const {
        std::vector<double> entered(found.size(), 0);
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (int edge = 3 * found[i]; edge < 3 * found[i] + 3; ++edge) {
                const int other = at(across_, edge);
                if (other < 0 || std::find(found.begin(), found.end(), other) != found.end()) continue;
                const stretch door = side(edge);
                if (door.is_apart(line, mesh_slack) || line.distance(door) >= mesh_slack) continue;
                double first = no_way;
                const auto meet = [&](spot where) {
                    const double along = gap(line.from, where);
                    if (along > entered[i] - 1e-4 && line.distance(where) + door.distance(where) < 2 * mesh_slack)
                        first = std::min(first, along);
                };
                for (const spot end : {door.from, door.to, line.from, line.to}) meet(end);
                if (line.crosses(door, 0))
                    meet(door.along(line.side_of(door.from) / (line.side_of(door.from) - line.side_of(door.to))));
                if (first != no_way) found.push_back(other), entered.push_back(first);
            }
        }
        return found;
    }

    void add_bend(spot where, int face) {
        for (const bend& known : bends_) {
            if (gap(known.where, where) == 0 && overlap(known.faces, {face})) return;
        }
        bends_.push_back({where, spread({face}, {where, where}, mesh_slack)});
    }

    std::vector<raised> vertices_;
    std::vector<int> corners_;
    std::vector<int> across_;
    ground_model open_{{}};
    std::vector<bend> bends_;
};

}  // namespace test
