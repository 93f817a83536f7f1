// Measures a piecewise line against plain polygons. It shares no geometry with the library.
#pragma once

#include "test.hpp"

#include <lodestar/lodestar.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace test {

/// A map of squares, or of hexes as `hex_space` lays them out. Tiles are columns and rows.
struct polygon_map {
    using tile = std::pair<int, int>;
    using step = std::pair<tile, tile>;

    int width = 1;
    int height = 1;
    bool has_hexes = false;
    bool is_flat_topped = false;
    bool wraps = false;
    std::vector<double> costs{};  // 0 is a wall
    std::set<step> thin_walls{};  // listed both ways
    std::set<step> forbidden{};
    std::map<step, double> links{};

    static double length(ls::point a, ls::point b) { return std::hypot(a.x - b.x, a.y - b.y); }
    double step_length() const { return has_hexes ? std::sqrt(3.0) : 1; }

    tile on_map(tile at) const {
        return wraps ? tile{(at.first % width + width) % width, (at.second % height + height) % height} : at;
    }
    double cost(tile at) const {
        const auto [x, y] = on_map(at);
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : costs[static_cast<unsigned>(y * width + x)];
    }

    ls::point centre(tile at) const {
        const auto [x, y] = at;
        if (!has_hexes) return {1.0 * x, 1.0 * y};
        return is_flat_topped ? ls::point{1.5 * x, step_length() * (y + (x & 1) / 2.0)}
                              : ls::point{step_length() * (x + (y & 1) / 2.0), 1.5 * y};
    }

    template <class Visit>
    void each_around(ls::point at, int reach, Visit visit) const {
        const ls::point pitch = centre({2, 2});
        const auto x = static_cast<int>(std::lround(2 * at.x / pitch.x));
        const auto y = static_cast<int>(std::lround(2 * at.y / pitch.y));
        for (int dy = -reach; dy <= reach; ++dy) {
            for (int dx = -reach; dx <= reach; ++dx) visit(tile{x + dx, y + dy});
        }
    }

    /// A point belongs to the nearest centre. On a side, that is the one towards higher coordinates.
    tile under(ls::point at) const {
        at = {at.x + 3e-11, at.y + 1e-11};
        tile best{};
        double least = 1e9;
        each_around(at, 1, [&](tile each) {
            if (length(centre(each), at) < least) least = length(centre(each), at), best = each;
        });
        return best;
    }

    static double gap_to_segment(ls::point at, ls::point a, ls::point b) {
        const double along = ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / std::pow(length(a, b), 2);
        const double share = std::clamp(along, 0.0, 1.0);
        return length(at, {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share});
    }

    /// The sides between open tiles and walls, and the thin walls.
    std::vector<std::pair<ls::point, ls::point>> outline() const {
        std::vector<std::pair<ls::point, ls::point>> sides;
        const int beyond = wraps ? 3 : 0;
        for (int y = -beyond; y < height + beyond; ++y) {
            for (int x = -beyond; x < width + beyond; ++x) {
                const ls::point a = centre({x, y});
                each_around(a, 2, [&](tile other) {
                    const ls::point b = centre(other);
                    if (cost({x, y}) == 0 || std::abs(length(a, b) - step_length()) > 1e-6) return;
                    if (cost(other) != 0 && !thin_walls.contains({on_map({x, y}), on_map(other)})) return;
                    const ls::point half{(a.y - b.y) / 2 / step_length(), (b.x - a.x) / 2 / step_length()};
                    sides.push_back({{(a.x + b.x) / 2 + half.x, (a.y + b.y) / 2 + half.y},
                                     {(a.x + b.x) / 2 - half.x, (a.y + b.y) / 2 - half.y}});
                });
            }
        }
        return sides;
    }

    double clearance(ls::point a, ls::point b, const std::vector<std::pair<ls::point, ls::point>>& sides) const {
        const auto turn = [](ls::point p, ls::point q, ls::point r) {
            return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
        };
        double least = 1e9;
        for (const auto& [p, q] : sides) {
            if (turn(a, b, p) * turn(a, b, q) < -1e-18 && turn(p, q, a) * turn(p, q, b) < -1e-18) return -1;
            least = std::min({least, gap_to_segment(a, p, q), gap_to_segment(b, p, q)});
            if (a != b) least = std::min({least, gap_to_segment(p, a, b), gap_to_segment(q, a, b)});
        }
        return least;
    }

    /// Calls `visit(tile, length)` along a line. Tiles are convex, so halving finds each side.
    template <class Visit>
    void trace(ls::point a, ls::point b, Visit& visit) const {
        if (under(a) == under(b)) return visit(under(a), length(a, b));
        if (length(a, b) < 1e-5) return;
        const ls::point middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
        trace(a, middle, visit);
        trace(middle, b, visit);
    }
};

/// Whether a disc can get between the centres of two tiles of a wrapped map. It floods a fine raster, and takes the
/// links at whose ends the disc fits, so it may miss a way but never invents one.
inline bool disc_gets_across(const polygon_map& map, polygon_map::tile from, polygon_map::tile to, double radius) {
    using pixel = std::pair<int, int>;
    constexpr int per_tile = 6;
    const ls::point lap = map.centre({map.width, map.height});
    const ls::point pitch{lap.x / map.width / per_tile, lap.y / map.height / per_tile};
    const auto wrapped = [&](int x, int y) {
        return pixel{(x + map.width * per_tile) % (map.width * per_tile),
                     (y + map.height * per_tile) % (map.height * per_tile)};
    };
    const auto pixel_of = [&](polygon_map::tile at) {
        const ls::point centre = map.centre(at);
        return wrapped(static_cast<int>(std::lround(centre.x / pitch.x)),
                       static_cast<int>(std::lround(centre.y / pitch.y)));
    };
    const auto place = [&](pixel at) { return ls::point{at.first * pitch.x, at.second * pitch.y}; };
    const auto tile_of = [&](pixel at) { return map.on_map(map.under(place(at))); };
    // With this much room at two neighboring pixels, the disc fits all the way between them.
    const double room = std::hypot(radius, std::max(pitch.x, pitch.y) / 2);
    const auto sides = map.outline();
    const auto fits = [&](ls::point at) {
        return std::none_of(sides.begin(), sides.end(), [&](const auto& side) {
            return std::abs(side.first.y - at.y) < room + 1 && std::abs(side.first.x - at.x) < room + 1 &&
                   polygon_map::gap_to_segment(at, side.first, side.second) < room;
        });
    };

    std::set<pixel> seen;
    std::vector<pixel> reached;
    const auto enter = [&](pixel at) {
        if (seen.insert(at).second && map.cost(tile_of(at)) != 0 && fits(place(at))) reached.push_back(at);
    };
    enter(pixel_of(from));
    while (!reached.empty()) {
        const pixel at = reached.back();
        reached.pop_back();
        if (at == pixel_of(to)) return true;
        const polygon_map::tile here = tile_of(at);
        for (const auto& [dx, dy] : {pixel{1, 0}, pixel{0, 1}, pixel{-1, 0}, pixel{0, -1}}) {
            const pixel next = wrapped(at.first + dx, at.second + dy);
            if (!seen.contains(next) && !map.forbidden.contains({here, tile_of(next)})) enter(next);
        }
        for (const auto& link : map.links) {
            if (pixel_of(link.first.first) == at) enter(pixel_of(link.first.second));
        }
    }
    return false;
}

/// Requires that a line's pieces join up and are what they say, and that it costs what it says. Away from the ends of
/// its walks it must keep `radius` from walls.
template <class Line>
void require_sound_pieces(const polygon_map& map, const Line& line, double radius) {
    using tile = polygon_map::tile;
    const auto sides = map.outline();
    std::vector<ls::point> stops{line.front(), line.back()};
    for (const ls::line_piece& piece : line.pieces()) {
        if (piece.kind == ls::piece_kind::link) stops.insert(stops.end(), {line[piece.first], line[piece.last]});
    }
    for (const ls::point stop : stops) {
        if (map.clearance(stop, stop, sides) < radius) radius = map.clearance(stop, stop, sides);
    }

    std::size_t reached = 0;
    double total = 0;
    tile last = map.on_map(map.under(line.front()));
    for (const ls::line_piece& piece : line.pieces()) {
        REQUIRE(piece.first == std::exchange(reached, piece.last));
        total += piece.cost;
        const tile from = map.under(line[piece.first]);
        const tile to = map.under(line[piece.last]);
        REQUIRE((from == map.on_map(from) && to == map.on_map(to)));
        if (piece.kind == ls::piece_kind::link) {
            REQUIRE(piece.cost == map.links.at({from, last = to}));
        } else if (piece.kind == ls::piece_kind::wrap) {
            const ls::point lap = map.centre({map.width, map.height});
            REQUIRE(std::abs(std::remainder(line[piece.last].x - line[piece.first].x, lap.x)) < 1e-5);
            REQUIRE(std::abs(std::remainder(line[piece.last].y - line[piece.first].y, lap.y)) < 1e-5);
        } else {
            double cost = 0;
            double least = 1e9;
            bool is_legal = true;
            auto pay = [&](tile at, double length) {
                if (length < 1e-5) return;
                cost += map.cost(at) * length / map.step_length();
                is_legal = is_legal && map.cost(at) != 0 && !map.forbidden.contains({last, map.on_map(at)});
                last = map.on_map(at);
            };
            for (std::size_t i = piece.first; i < piece.last; ++i) {
                map.trace(line[i], line[i + 1], pay);
                least = std::min(least, map.clearance(line[i], line[i + 1], sides));
            }
            REQUIRE(is_legal);
            REQUIRE(least >= radius - 1e-5);
            if (std::all_of(map.costs.begin(), map.costs.end(), [](double each) { return each <= 1; }) || radius == 0)
                REQUIRE(piece.cost == Approx(cost).margin(0.01));
        }
    }
    REQUIRE(reached + 1 == line.size());
    REQUIRE(line.cost() == Approx(total));
}

}  // namespace test
