// Where square cells and hexes lie in the plane that lines are drawn in, in which a straight step is 1 long.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/grid/hex/hex_space.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/shape/polyline.hpp>

#include <array>

namespace lodestar::detail {

/// Calls `visit(cell)` for each cell that a line passes through, with how much of it lies there, until that returns
/// false. Through an exact corner it goes diagonally.
template <class Visit>
bool walk_line(point from, point to, Visit visit) {
    const point way = to - from;
    const cell last = cell_at(to);
    cell at = cell_at(from);
    const cell step{last.x > at.x ? 1 : -1, last.y > at.y ? 1 : -1};
    for (double done = 0;;) {
        if (at == last) return visit(at, 1 - done);
        const double across = at.x == last.x ? 2 : (at.x + 0.5 * step.x - from.x) / way.x;
        const double down = at.y == last.y ? 2 : (at.y + 0.5 * step.y - from.y) / way.y;
        const double next = smaller(smaller(across, down), 1.0);
        if (!visit(at, next - done)) return false;
        done = next;
        // Only an axis that has not arrived moves, and one always does, however the divisions were rounded.
        const bool moves_across = at.x != last.x && (at.y == last.y || across <= down);
        const bool moves_down = at.y != last.y && (!moves_across || across == down);
        at = at + cell{moves_across ? step.x : 0, moves_down ? step.y : 0};
    }
}

template <bool IsHex>
struct tiling {
    static constexpr std::array<cell, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    static constexpr double half_side = 0.5;

    static point centre(cell at) { return centre_of(at); }
    static cell at(point place) { return cell_at(place); }

    template <class Visit>
    static bool walk(point from, point to, Visit visit) {
        return walk_line(from, to, visit);
    }
};

/// A cell holds a hex's q and r. Tops are pointy here, whatever the map's layout.
template <>
struct tiling<true> {
    static constexpr std::array<cell, 6> sides{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    static constexpr double row_height = 0.8660254037844386;
    static constexpr double half_side = row_height / 3;

    /// Points count as lying this much further on, so that rounding never decides which hex a line along a side is in.
    static constexpr point bias{1e-10, 0};

    static point centre(cell at) { return {at.x + at.y / 2.0, at.y * row_height}; }
    static cell at(point place) {
        const hex found = hex_space{.radius = 2 * half_side}.hex_at(place + bias);
        return {found.q, found.r};
    }

    /// As `walk_line`. Every step is to a neighbor that lies further along the line.
    template <class Visit>
    static bool walk(point from, point to, Visit visit) {
        const point way = to - from;
        cell here = at(from);
        for (double done = 0;;) {
            const point offset = from - centre(here) + bias;
            double next = 1;
            cell exit{};
            for (const cell side : sides) {
                const double speed = dot(way, centre(side));
                const double left = 0.5 - dot(offset, centre(side));
                if (speed > 1e-12 && left < next * speed) next = left / speed, exit = side;
            }
            next = larger(next, done);
            if (!visit(here, next - done)) return false;
            if (exit == cell{}) return true;
            done = next;
            here = here + exit;
        }
    }
};

}  // namespace lodestar::detail
