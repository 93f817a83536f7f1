// Makes a trail over ground of several prices cheaper, by dropping points and by sliding them along borders.
#pragma once

#include <lodestar/navmesh/detail/plan/spots.hpp>
#include <lodestar/navmesh/detail/searching/trail.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

class trail_refiner {
public:
    trail_refiner(const unit_ground& ground, clearance& walls) : ground_(ground), walls_(walls) {}

    void refine(trail& points) {
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            if (points[i].gate != no_node && points[i + 1].entrance == no_node)
                step_to_cheaper_side(points[i - 1], points[i], points[i + 1]);
        }
        for (int round = 0; round < 6 && improve(points); ++round) {
        }
    }

private:
    void step_to_cheaper_side(trail_point before, trail_point& own, trail_point after) {
        trail_point moved = own;
        moved.where.at = ground_.faces.settled_in(cheaper_side(ground_, own.gate), own.where.at);
        if (moved.where.at != own.where.at && price_piece(ground_, walls_, before, moved) >= 0 &&
            price_piece(ground_, walls_, moved, after) >= 0)
            own = moved;
    }

    /// Returns whether it gained enough to be worth another round.
    bool improve(trail& points) {
        bool has_gained = false;
        std::size_t kept = 1;
        for (std::size_t i = 1; i < points.size(); ++i) {
            trail_point own = points[i];
            const trail_point& before = points[kept - 1];
            // Walking the piece also finds the face that the next one sets out from.
            const number first =
                own.entrance == no_node ? price_piece(ground_, walls_, before, own, 2 * clearance_tolerance) : -1;
            if (first >= 0 && i + 1 < points.size() && points[i + 1].entrance == no_node &&
                points[i + 1].room == own.room) {
                trail_point after = points[i + 1];
                const number second = price_piece(ground_, walls_, own, after, 2 * clearance_tolerance);
                const number straight = second < 0 ? -1 : price_piece(ground_, walls_, before, after);
                if (straight >= 0 && straight <= first + second + 2 &&
                    ground_.plan.is_same_floor(after.face, after.where)) {
                    has_gained = true;
                    continue;
                }
                if (second >= 0 && own.gate != no_node) has_gained |= slide(before, own, points[i + 1], first + second);
            }
            points[kept++] = own;
        }
        points.resize(smaller(kept, points.size()));
        return has_gained;
    }

    /// The cheapest crossing obeys Snell's law. If the way to it is not clear, one less far along is tried.
    bool slide(const trail_point& before, trail_point& own, const trail_point& after, number cost) {
        const node_id beyond = face_of(plain_id(ground_.faces[own.gate].across));
        const site a = ground_.faces[own.gate].at;
        const site b = ground_.faces[next(own.gate)].at;
        const offset way = unit_of(b - a);
        const auto pull = [&](site at, const trail_point& end, node_id face) {
            return unscaled(dot(way, unit_of(at - end.where.at))) * ground_.price(face);
        };
        constexpr number whole = 1 << 14;
        number share = whole / 2;
        for (number step = whole / 4; step > 0; step /= 2) {
            const site at = between(a, b, share, whole);
            share += pull(at, before, face_of(own.gate)) + pull(at, after, beyond) > 0 ? -step : step;
        }
        site target = between(a, b, share, whole);
        for (int attempt = 0; attempt < 4; ++attempt, target = between(own.where.at, target, 1, 2)) {
            trail_point moved = own;
            trail_point end = after;
            moved.where.at = ground_.faces.settled_in(cheaper_side(ground_, own.gate), target);
            const number first = price_piece(ground_, walls_, before, moved);
            const number second = first < 0 ? -1 : price_piece(ground_, walls_, moved, end);
            if (second < 0 || first + second >= cost || !ground_.plan.is_same_floor(end.face, after.where)) continue;
            own = moved;
            return cost - first - second > cost / 4096;
        }
        return false;
    }

    const unit_ground& ground_;
    clearance& walls_;
};

}  // namespace lodestar::detail::exact
