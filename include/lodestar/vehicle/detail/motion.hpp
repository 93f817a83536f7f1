// Where a vehicle stands, and the arcs, straight lines and turns on the spot that move it.
#pragma once

#include <lodestar/core/coordinates.hpp>
#include <lodestar/grid/positions.hpp>
#include <lodestar/shape/polyline.hpp>

#include <cmath>

namespace lodestar::detail::driving {

inline constexpr double half_turn = 3.14159265358979323846;
inline constexpr double full_turn = 2 * half_turn;

inline double dot(point a, point b) { return a.x * b.x + a.y * b.y; }
inline double cross(point a, point b) { return a.x * b.y - a.y * b.x; }
inline double norm(point a) { return std::sqrt(dot(a, a)); }
inline point direction_of(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// Turns `a` by the angle of the unit vector `by`.
inline point rotated(point a, point by) { return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x}; }

/// Returns the same angle, from minus to plus half a turn.
inline double wrapped_angle(double angle) { return angle - full_turn * std::floor(angle / full_turn + 0.5); }

/// Moves a vehicle at constant curvature.
struct motion {
    double distance = 0;  ///< Negative backwards, and 0 on the spot.
    double turn = 0;      ///< The change of heading, in radians.

    motion operator*(double share) const { return {distance * share, turn * share}; }

    /// Returns 1 forwards and -1 backwards. On the spot the gear stays as it was `before`.
    int gear(int before = 0) const { return distance > 0 ? 1 : distance < 0 ? -1 : before; }
};

/// A pose in cells.
struct stance {
    point at;
    double angle = 0;
    point facing{1, 0};  ///< The direction of `angle`.

    /// Converts a point of the vehicle's own frame to the map's.
    point placed(point own) const { return at + rotated(own, facing); }

    stance after(motion move) const {
        if (move.turn == 0) return {at + facing * move.distance, angle, facing};
        // The chord of an arc points half way between its headings. This form stays precise for slight turns.
        const point half = direction_of(move.turn / 2);
        const point chord = rotated(facing, half);
        return {at + chord * (2 * move.distance * half.y / move.turn), angle + move.turn, rotated(chord, half)};
    }
};

/// One motion of a path.
struct leg {
    stance from;
    motion move;
};

}  // namespace lodestar::detail::driving
