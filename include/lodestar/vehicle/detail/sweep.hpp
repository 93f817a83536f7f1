// Proves that all the ground which a body passes over is clear.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/vehicle/detail/footprint.hpp>
#include <lodestar/vehicle/detail/ground.hpp>
#include <lodestar/vehicle/detail/motion.hpp>

#include <cmath>
#include <cstddef>

namespace lodestar::detail::driving {

/// On an arc of less than half a turn, each point of the body stays within the arc's sagitta of its own chord. So the
/// body stays within the convex hull of where it starts and ends, grown by the largest sagitta. A motion is clear if an
/// axis separates that shape from each solid cell. Otherwise it is halved, which tightens the shape.
class sweeper {
public:
    bool fits(ground& land, const footprint& body, const stance& at) { return !hull_is_hit(land, body, at, at, {}); }

    /// A straight motion is judged exactly. A turn may be refused if it comes within `precision` of a wall.
    bool is_clear(ground& land, const footprint& body, stance from, motion move) {
        // Short pieces keep the bounding boxes small, and find a wall without reading the map beyond it.
        const double longest = larger(2 * body.reach(), 8.0);
        const double count = std::ceil(larger(std::abs(move.distance) / longest, std::abs(move.turn) / 0.6));
        const motion piece = move * (1 / larger(count, 1.0));
        for (auto left = static_cast<std::int64_t>(count); left > 0; --left) {
            const stance to = from.after(piece);
            if (!piece_is_clear(land, body, from, to, piece, false)) return false;
            from = to;
        }
        return true;
    }

    std::size_t memory_bytes() const { return bytes_of(corners_) + bytes_of(sides_); }

private:
    static constexpr double precision = 0.02;

    struct half_plane {
        point normal;
        double limit;
    };

    static double furthest_travel(const footprint& body, motion move) {
        return std::abs(move.distance) + body.reach() * std::abs(move.turn);
    }

    bool piece_is_clear(ground& land, const footprint& body, const stance& from, const stance& to, motion move,
                        bool end_fits) {
        if (!hull_is_hit(land, body, from, to, move)) return true;
        if (move.turn == 0 || furthest_travel(body, move) < precision) return false;
        if (!end_fits && !fits(land, body, to)) return false;
        const motion half = move * 0.5;
        const stance middle = from.after(half);
        return piece_is_clear(land, body, from, middle, half, false) &&
               piece_is_clear(land, body, middle, to, half, true);
    }

    bool hull_is_hit(ground& land, const footprint& body, const stance& from, const stance& to, motion move) {
        // A sagitta is r (1 - cos(turn / 2)), which is at most r turn^2 / 8.
        const double bulge = furthest_travel(body, move) * std::abs(move.turn) / 8;
        corners_.resize(2 * body.corners().size());
        point* next = corners_.data();
        for (const point corner : body.corners()) *next++ = from.placed(corner), *next++ = to.placed(corner);
        bounding_box box{corners_[0], corners_[0]};
        for (const point corner : corners_) {
            box.low = {smaller(box.low.x, corner.x), smaller(box.low.y, corner.y)};
            box.high = {larger(box.high.x, corner.x), larger(box.high.y, corner.y)};
        }
        box = {box.low - point{bulge, bulge}, box.high + point{bulge, bulge}};

        sides_.clear();
        return land.is_hit(box, [&](point centre, double half_side) {
            // Most boxes hold no wall, so the sides are worked out only when one does.
            if (sides_.empty()) bound_hull(body, from.facing + to.facing, bulge);
            for (const half_plane& side : sides_) {
                const double extent = half_side * (std::abs(side.normal.x) + std::abs(side.normal.y));
                if (dot(side.normal, centre) - extent >= side.limit) return false;
            }
            return true;
        });
    }

    /// The axes are the normals of the body half way through the motion, and those of its direction of travel.
    void bound_hull(const footprint& body, point midway, double bulge) {
        const point facing = midway * (1 / norm(midway));
        const auto add = [&](point own_normal) {
            const point normal = rotated(own_normal, facing);
            double limit = dot(normal, corners_[0]);
            for (const point corner : corners_) limit = larger(limit, dot(normal, corner));
            sides_.push_back({normal, limit + bulge - touching});
        };
        add({0, 1});
        add({0, -1});
        for (const point normal : body.normals()) {
            if (normal.x != 0) add(normal);
        }
    }

    buffer<point> corners_;
    buffer<half_plane> sides_;
};

}  // namespace lodestar::detail::driving
