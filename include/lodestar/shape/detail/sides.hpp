// The sides of tiles as lines meet them: those of wall hexes, thin walls, and those that may be crossed only one way.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/ground.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace lodestar::detail {

template <class World>
concept hex_world = (traits_of<World>.is_hex);

/// A flat world whose lines are a `piecewise_line`.
template <class World>
concept pieced_world = traits_of<World>
.is_tiled &&
    (hex_world<World> || traits_of<World>.has_links || traits_of<World>.wraps) && node_t<World>::dimensions == 2;

template <class World>
cell cell_under(const ground<World>& /*land*/, point at) {
    return ground<World>::tiles::at(at);
}

/// One side of a tile, with the calls of a `box`. Bodies on hexes are discs, so it is never grown.
struct tile_side {
    point one;
    point other;
    point outwards;

    template <bool IsHex>
    static tile_side of(cell at, cell towards) {
        const point out = tiling<IsHex>::centre(towards);
        const point middle = tiling<IsHex>::centre(at) + out * 0.5;
        const point along = left_of(out) * tiling<IsHex>::half_side;
        return {middle - along, middle + along, out};
    }

    tile_side grown(double /*by*/) const { return *this; }
    point centre() const { return (one + other) * 0.5; }
    point corner_towards(point direction) const { return dot(direction, other - one) > 0 ? other : one; }
    point nearest_to(point at) const {
        const double along = dot(at - one, other - one);
        const double whole = squared_distance(one, other);
        return along <= 0 ? one : along >= whole ? other : one + (other - one) * (along / whole);
    }
};

/// The square of the least distance between a line and a side; 0 if they touch.
inline double squared_gap(point from, point to, const tile_side& wall) {
    const tile_side line{from, to, {}};
    // Ends that are a rounding away from the other's line are left to the distances below.
    const auto divides = [](const tile_side& a, const tile_side& b) {
        const double one = cross(a.other - a.one, b.one - a.one);
        const double other = cross(a.other - a.one, b.other - a.one);
        const double noise = 1e-11 * (std::abs(a.other.x - a.one.x) + std::abs(a.other.y - a.one.y));
        return smaller(one, other) < -noise && larger(one, other) > noise;
    };
    if (divides(line, wall) && divides(wall, line)) return 0;
    const auto gap_to = [](const tile_side& a, point at) { return squared_distance(at, a.nearest_to(at)); };
    return smaller(smaller(gap_to(wall, from), gap_to(wall, to)),
                   smaller(gap_to(line, wall.one), gap_to(line, wall.other)));
}

template <bool IsHex, class Visit>
bool each_side(cell at, Visit visit) {
    for (const cell towards : tiling<IsHex>::sides) {
        if (!visit(tile_side::of<IsHex>(at, towards))) return false;
    }
    return true;
}

/// Whether the world has thin walls or forbidden steps.
template <class World>
bool has_barriers(const ground<World>& land) {
    if constexpr (is_sheet<World>) return land.world().has_barriers();
    return false;
}

/// Whether no barrier stops the step between two positions, in either direction.
template <class World>
bool is_joined(const ground<World>& land, cell a, cell b) {
    if constexpr (is_sheet<World>) return land.world().may_step(a, b) && land.world().may_step(b, a);
    return true;
}

/// Calls `visit(side)`, until it returns false, for at least the sides of walls, and the thin walls, that a disc
/// touches along a line.
template <hex_world World, class Visit>
bool each_wall_near(const ground<World>& land, point from, point to, body shape, Visit visit) {
    using hexes = tiling<true>;
    const double reach = shape.extent() + 2 * hexes::half_side + 1e-6;
    const point way = to - from;
    const auto top = static_cast<int>(math::ceil((smaller(from.y, to.y) - reach) / hexes::row_height));
    for (int r = top; r * hexes::row_height <= larger(from.y, to.y) + reach; ++r) {
        const auto x_at = [&](double offset, double if_level) {
            const double share = std::abs(way.y) < 1e-9 ? if_level : (r * hexes::row_height + offset - from.y) / way.y;
            return from.x + way.x * larger(0.0, smaller(share, 1.0)) - r / 2.0;
        };
        const double one = x_at(-reach, 0);
        const double other = x_at(reach, 1);
        for (cell at{static_cast<int>(math::ceil(smaller(one, other) - reach)), r}; at.x <= larger(one, other) + reach;
             ++at.x) {
            if (land.part_entry(at) == 0 && !each_side<true>(at, visit)) return false;
            for (std::size_t i = 0; i < 3 && has_barriers(land); ++i) {
                const cell out = hexes::sides[i];
                if (land.world().is_walled(at, at + out) && !visit(tile_side::of<true>(at, out))) return false;
            }
        }
    }
    return true;
}

/// Calls `visit(from, to, place, index)`, until it returns false, wherever a line passes from one tile to another on
/// its way to its point number `index`. A tile that it only touches does not count, unless the line ends there.
template <bool IsHex, class Points, class Visit>
bool each_crossing(const Points& line, std::size_t first, Visit visit) {
    cell last = tiling<IsHex>::at(line[first]);
    for (std::size_t i = first + 1; i < line.size(); ++i) {
        const double length = distance(line[i - 1], line[i]);
        double done = 0;
        const bool passes = tiling<IsHex>::walk(line[i - 1], line[i], [&](cell at, double share) {
            const point place = line[i - 1] + (line[i] - line[i - 1]) * done;
            done += share;
            return at == last || share * length < 1e-7 || visit(std::exchange(last, at), at, place, i);
        });
        if (!passes) return false;
    }
    const cell end = tiling<IsHex>::at(line.back());
    return end == last || visit(last, end, line.back(), line.size() - 1);
}

/// Whether a line, from its point number `first` on, takes no step that a barrier stops.
template <class World, class Points>
bool heeds_barriers(const ground<World>& land, const Points& line, std::size_t first = 0) {
    if constexpr (is_sheet<World>) {
        const auto may_step = [&](cell from, cell to, point, std::size_t) { return land.world().may_step(from, to); };
        return !has_barriers(land) || each_crossing<hex_world<World>>(line, first, may_step);
    }
    return true;
}

template <class World>
bool crosses_thin_wall(const ground<World>& land, point from, point to) {
    if constexpr (is_sheet<World>) {
        const auto is_open = [&](cell a, cell b, point, std::size_t) { return !land.world().is_walled(a, b); };
        return has_barriers(land) && !each_crossing<hex_world<World>>(std::array{from, to}, 0, is_open);
    }
    return false;
}

}  // namespace lodestar::detail
