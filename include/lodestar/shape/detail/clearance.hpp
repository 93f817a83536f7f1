// Exact distances between straight lines and walls: whether a body fits along a line, and how much room a point has.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/body.hpp>
#include <lodestar/shape/detail/ground.hpp>
#include <lodestar/shape/detail/sides.hpp>

#include <bit>
#include <cstdint>

namespace lodestar::detail {

/// An upright rectangle: a run of walls in one row, or a thin wall.
struct box {
    point low;
    point high;

    bool is_thin() const { return low.x == high.x || low.y == high.y; }
    box grown(double by) const { return {low - point{by, by}, high + point{by, by}}; }
    point centre() const { return (low + high) * 0.5; }
    point nearest_to(point at) const {
        return {larger(low.x, smaller(at.x, high.x)), larger(low.y, smaller(at.y, high.y))};
    }

    point corner_towards(point direction) const {
        return {direction.x > 0 ? high.x : low.x, direction.y > 0 ? high.y : low.y};
    }
    bool overlaps_bounds_of(point a, point b) const {
        return smaller(a.x, b.x) <= high.x && larger(a.x, b.x) >= low.x && smaller(a.y, b.y) <= high.y &&
               larger(a.y, b.y) >= low.y;
    }
};

/// The square of the least distance between a line and a box; 0 if they touch.
inline double squared_gap(point from, point to, const box& wall) {
    const point way = to - from;
    const point left = left_of(way);
    // Only the corner that faces the line can be nearer to it than its two ends are to the box.
    const point facing = wall.corner_towards(dot(left, wall.centre() - from) > 0 ? left * -1 : left);
    const double beside = dot(left, facing - from);
    const bool straddles = beside * dot(left, wall.centre() - from) <= 0;
    if (straddles && wall.overlaps_bounds_of(from, to)) return 0;
    const double at_ends =
        smaller(squared_distance(from, wall.nearest_to(from)), squared_distance(to, wall.nearest_to(to)));
    const double along = dot(way, facing - from);
    // A box that lies along the line has two facing corners, and may overlap it anywhere between them.
    const bool is_level = (way.x == 0) != (way.y == 0);
    const bool abreast = is_level ? dot(way, wall.corner_towards(way) - from) > 0 &&
                                        dot(way, wall.corner_towards(way * -1) - from) < dot(way, way)
                                  : along > 0 && along < dot(way, way);
    return !straddles && abreast ? smaller(at_ends, beside * beside / dot(way, way)) : at_ends;
}

/// How far a body may overlap a wall and still fit, which allows for rounding and lets it through a door of its width.
inline double tolerance_at(point at) { return 2e-9 + 2e-15 * (std::abs(at.x) + std::abs(at.y)); }

LODESTAR_INLINE inline int floor_of(double value) {
    const int whole = static_cast<int>(value);
    return whole - (value < whole);
}

/// Calls `visit(first, last)`, until it returns false, for each run of walls between two columns of a row.
template <class World, class Visit>
LODESTAR_INLINE inline bool each_wall_run(const ground<World>& land, int y, int first, int last, Visit visit) {
    for (; first <= last; first += 64) {
        for (std::uint64_t walls = land.wall_bits({first, y}, smaller(64, last - first + 1)); walls != 0;) {
            const int begin = std::countr_zero(walls);
            const int length = std::countr_one(walls >> begin);
            if (!visit(first + begin, first + begin + length - 1)) return false;
            walls &= walls + (walls & (0 - walls));
        }
    }
    return true;
}

/// Calls `visit(box)`, until it returns false, for at least the walls that a body touches along a line, row by row
/// from `from`. A grid's rows are read a word at a time, so this takes time in proportion to the length plus the
/// extent.
template <class World, class Visit>
bool each_wall_near(const ground<World>& land, point from, point to, body shape, Visit visit) {
    const point shift = land.to_centre();
    const point a = from + shift;
    const point b = to + shift;
    const point way = b - a;
    const double reach = shape.extent() + 0.5;
    const double leftmost = smaller(a.x, b.x) - reach;
    const double rightmost = larger(a.x, b.x) + reach;
    // The centres of those walls lie in a band along the line, which crosses each row in one span.
    const double band =
        (shape.half_side + 0.5) * (std::abs(way.x) + std::abs(way.y)) + shape.rounding * math::sqrt(dot(way, way));
    const bool is_level = std::abs(way.y) <= 1e-6 * std::abs(way.x);
    const double slope = is_level ? 0 : way.x / way.y;
    const double half_span = is_level ? rightmost - leftmost : band / std::abs(way.y);

    const int top = -floor_of(reach - smaller(a.y, b.y));
    const int bottom = floor_of(larger(a.y, b.y) + reach);
    const int step = way.y < 0 ? -1 : 1;
    for (int y = step > 0 ? top : bottom, rows = bottom - top + 1; rows > 0; y += step, --rows) {
        const double middle = a.x + (y - a.y) * slope;
        const int first = -floor_of(-smaller(rightmost + 1, larger(leftmost, middle - half_span)));
        const int last = floor_of(larger(leftmost - 1, smaller(rightmost, middle + half_span)));
        const auto as_box = [&](int begin, int end) {
            return visit(box{point{begin - 0.5, y - 0.5} - shift, point{end + 0.5, y + 0.5} - shift});
        };
        if (!each_wall_run(land, y, first, last, as_box)) return false;
        if constexpr (is_sheet<World>) {
            for (cell at{first, y}; at.x <= last && land.world().has_barriers(); ++at.x) {
                const point corner = centre_of(at) + point{0.5, 0.5} - shift;
                for (const cell out : {cell{1, 0}, cell{0, 1}}) {
                    if (land.world().is_walled(at, at + out) && !visit(box{corner - centre_of({out.y, out.x}), corner}))
                        return false;
                }
            }
        }
    }
    return true;
}

template <class Wall>
bool touches(point from, point to, body shape, const Wall& wall) {
    return squared_gap(from, to, wall.grown(shape.half_side)) <= shape.rounding * shape.rounding;
}

/// Whether a line touches no wall, but for a corner that a diagonal step may graze too. It may cut that by `slack`.
template <class World>
bool only_grazes(const ground<World>& land, point from, point to, double slack) {
    return each_wall_near(land, from, to, {0, 1e-6}, [&](const box& wall) {
        if (!touches(from, to, {}, wall)) return true;
        const point left = left_of(to - from);
        if (left.x == 0 || left.y == 0 || wall.is_thin()) return false;
        const point outwards = dot(left, wall.centre() - from) > 0 ? left * -1 : left;
        const point corner = wall.corner_towards(outwards);
        const cell opposite = cell_at(corner + point{outwards.x > 0 ? 0.5 : -0.5, outwards.y > 0 ? 0.5 : -0.5});
        return std::abs(dot(left, corner - from)) <= slack * distance(from, to) &&
               land.may_graze(false, land.is_open(opposite));
    });
}

/// No step between hexes grazes a corner, so no line may.
template <hex_world World>
bool only_grazes(const ground<World>& land, point from, point to, double slack) {
    const body speck{0, slack > 0 ? slack : 1e-6};
    return land.is_open(cell_under(land, from)) && each_wall_near(land, from, to, speck, [&](const tile_side& wall) {
               return !touches(from, to, speck, wall);
           });
}

template <class World>
bool sees(const ground<World>& land, point from, point to) {
    return land.is_open(cell_under(land, from)) && land.is_open(cell_under(land, to)) && only_grazes(land, from, to, 0);
}

/// Whether a body can go along a line. Outside the map counts as wall.
template <class World>
bool body_fits(const ground<World>& land, point from, point to, body shape) {
    if (shape.extent() == 0 && land.unit_size() == 1) return sees(land, from, to);
    for (const point end : {from, to}) {
        const cell under = cell_under(land, end + land.to_centre());
        // Only the sides of hexes are measured, and a small body could lie between those of a wall.
        if (!land.world().contains(under) || (hex_world<World> && land.part_entry(under) == 0)) return false;
    }
    const body snug = shape.shrunk_to(shape.extent() - tolerance_at(from));
    return each_wall_near(land, from, to, snug, [&](const auto& wall) { return !touches(from, to, snug, wall); });
}

template <class World>
double clearance(const ground<World>& land, const vector<point>& line, double limit) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const point from = line[i - (i > 0)];
        each_wall_near(land, from, line[i], {0, limit}, [&](const auto& wall) {
            return (limit = smaller(limit, math::sqrt(squared_gap(from, line[i], wall)))) > 0;
        });
    }
    return limit;
}

/// Calls `visit(cell)` for each wall that the unit may pay to enter, and that its body overlaps along a short line.
template <class World, class Visit>
void each_priced_wall(const ground<World>& land, point from, point to, body shape, Visit visit) {
    const body snug = shape.shrunk_to(shape.extent() - tolerance_at(from));
    const int reach = (static_cast<int>(shape.extent() + distance(from, to)) + 1) * (hex_world<World> ? 2 : 1);
    each_offset<cell>(-reach, reach, false, [&](cell offset) {
        const cell part = cell_under(land, from + land.to_centre()) + offset;
        if (!land.is_priced_wall(part)) return true;
        if constexpr (hex_world<World>) {
            const auto misses = [&](const tile_side& wall) { return !touches(from, to, snug, wall); };
            if (offset == cell{} || !each_side<true>(part, misses)) visit(part);
        } else {
            const point centre = centre_of(part) - land.to_centre();
            if (touches(from, to, snug, box{centre, centre}.grown(0.5))) visit(part);
        }
        return true;
    });
}

/// How much of a body fits at a point, and which way the wall that limits it pushes.
struct room {
    double extent;
    point push{};  ///< A unit vector, or zero if the body fits.
};

/// Where the body's square itself overlaps a wall, it leaves it soonest along one axis.
inline room room_within(const box& wall, point at) {
    const point off = at - wall.centre();
    const point gap = point{std::abs(off.x), std::abs(off.y)} - (wall.high - wall.low) * 0.5;
    return {larger(0.0, larger(gap.x, gap.y)),
            gap.x > gap.y ? point{off.x > 0 ? 1.0 : -1.0, 0} : point{0, off.y > 0 ? 1.0 : -1.0}};
}

inline room room_within(const tile_side& wall, point /*at*/) { return {0, wall.outwards}; }

template <class World>
room room_at(const ground<World>& land, point at, body shape) {
    room least{shape.extent() - tolerance_at(at)};
    each_wall_near(land, at, at, shape, [&](const auto& wall) {
        const point away = at - wall.grown(shape.half_side).nearest_to(at);
        const double apart = math::sqrt(dot(away, away));
        const room left = apart == 0 ? room_within(wall, at) : room{shape.half_side + apart, away * (1 / apart)};
        if (left.extent < least.extent) least = left;
        return true;
    });
    return least.push == point{} ? room{shape.extent()} : least;
}

}  // namespace lodestar::detail
