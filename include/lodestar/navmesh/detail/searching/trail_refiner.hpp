// Makes a trail over ground of several prices cheaper, by dropping points and by sliding them along borders.
#pragma once

#include <lodestar/navmesh/detail/plan/spots.hpp>
#include <lodestar/navmesh/detail/searching/trail.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

class trail_refiner {
public:
    /// What is known of the piece that ends at a point.
    struct piece {
        number cost;  ///< It is -1 for a link, or for a piece that cannot be walked.
        bool is_due;  ///< Whether the point or a neighbor has moved since the point was last tried.
    };

    trail_refiner(const unit_ground& ground, clearance& walls, buffer<piece>& scratch)
        : ground_(ground), walls_(walls), pieces_(scratch) {}

    void refine(trail& points) {
        pieces_.clear();
        pieces_.push_back({-1, false});
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (i + 1 < points.size() && points[i].gate != no_node && points[i + 1].entrance == no_node)
                step_to_cheaper_side(points[i - 1], points[i], points[i + 1]);
            // Walking the piece also finds the face that the next one sets out from.
            pieces_.push_back({points[i].entrance == no_node
                                   ? price_piece(ground_, walls_, points[i - 1], points[i], 2 * clearance_tolerance)
                                   : -1,
                               true});
        }
        for (int round = 0; round < most_rounds && improve(points); ++round) {
        }
    }

private:
    static constexpr int most_rounds = 6;
    /// A gain of less than one part in this many is not pursued.
    static constexpr number negligible = 4096;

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
            number cost = pieces_[i].cost;
            if (pieces_[i].is_due && cost >= 0 && i + 1 < points.size() && pieces_[i + 1].cost >= 0 &&
                points[i + 1].room == own.room) {
                const trail_point& before = points[kept - 1];
                number& onward = pieces_[i + 1].cost;
                const number old = cost + onward;
                const bool is_dropped = cut_short(before, points[i + 1], old, onward);
                if (!is_dropped && own.gate != no_node) slide(before, own, points[i + 1], cost, onward);
                if (is_dropped || old - cost - onward > old / negligible)
                    has_gained = pieces_[kept - 1].is_due = pieces_[i + 1].is_due = true;
                if (is_dropped) continue;
            }
            pieces_[kept] = {cost, false};
            points[kept++] = own;
        }
        points.resize(smaller(kept, points.size()));
        return has_gained;
    }

    /// Joins two points directly, if that costs no more than the way between them does now.
    bool cut_short(const trail_point& before, trail_point& after, number now, number& cost) {
        trail_point end = after;
        const number straight = price_piece(ground_, walls_, before, end);
        if (straight < 0 || straight > now + 2 || !ground_.plan.is_same_floor(end.face, end.where)) return false;
        after = end;
        cost = straight;
        return true;
    }

    /// Moves a gate along its edge, and updates the costs of its two pieces. If the way to the cheapest crossing is not
    /// clear, one less far along is tried.
    void slide(const trail_point& before, trail_point& own, trail_point& after, number& cost, number& onward) {
        site target = cheapest_crossing(before.where.at, own.gate, after.where.at);
        for (int attempt = 0; attempt < 4; ++attempt, target = between(own.where.at, target, 1, 2)) {
            // So short a move could gain next to nothing.
            if (priced(length(target - own.where.at), ground_.cheapest()) <= (cost + onward) / negligible) return;
            trail_point moved = own;
            trail_point end = after;
            moved.where.at = ground_.faces.settled_in(cheaper_side(ground_, own.gate), target);
            const number first = price_piece(ground_, walls_, before, moved);
            const number second = first < 0 ? -1 : price_piece(ground_, walls_, moved, end);
            if (second < 0 || first + second >= cost + onward || !ground_.plan.is_same_floor(end.face, after.where))
                continue;
            own = moved;
            after = end;
            cost = first;
            onward = second;
            return;
        }
    }

    /// The cheapest crossing of an edge obeys Snell's law, and is found by bisection.
    site cheapest_crossing(site from, node_id edge, site to) const {
        const site a = ground_.faces[edge].at;
        const offset way = ground_.faces[next(edge)].at - a;
        const capsule line = capsule::between(a, a + way);
        const offset first = line.local(from);
        const offset second = line.local(to);
        const number first_price = ground_.price(face_of(edge));
        const number second_price = ground_.price(face_of(plain_id(ground_.faces[edge].across)));
        constexpr number whole = 1 << 14;
        number share = whole / 2;
        for (number step = whole / 4; step > 0; step /= 2) {
            const offset at{line.length * share / whole, 0};
            const bool is_past = product((second.x - at.x) * second_price, length(at - first)) <
                                 product((at.x - first.x) * first_price, length(second - at));
            share += is_past ? -step : step;
        }
        return between(a, a + way, share, whole);
    }

    const unit_ground& ground_;
    clearance& walls_;
    buffer<piece>& pieces_;
};

}  // namespace lodestar::detail::exact
