// Units get pushed, so the end of a line may be too near a wall. This is how a line leaves such an end.
#pragma once

#include <lodestar/shape/detail/clearance.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// Whether the unit's centre enters no wall along a line. It may touch one.
template <class World>
bool stays_out_of_walls(const ground<World>& land, point from, point to) {
    const point shift = land.to_centre();
    const double length = distance(from, to);
    if (!land.world().contains(cell_at(from + shift)) || !land.world().contains(cell_at(to + shift))) return false;
    return walk_line(from + shift, to + shift,
                     [&](cell at, double share) { return share * length < 1e-9 || land.part_entry(at) != 0; });
}

/// One end of a line, and as much of the body as fits there.
template <class World>
class line_end {
public:
    line_end(const ground<World>& land, point at, body shape)
        : land_(land), at_(at), shape_(shape), room_(room_at(land, at, shape)), disc_{0, room_.extent} {
        if (land.unit_size() == 1 || !is_pushed()) return;
        disc_.rounding = room_at(land, at, {0, shape.extent()}).extent;
        square_.half_side = room_at(land, at, {smaller(shape.extent(), land.unit_size() / 2.0), 0}).extent;
    }

    point position() const { return at_; }
    bool is_pushed() const { return room_.extent < shape_.extent(); }

    /// Whether a line comes no nearer to any wall than this end is.
    bool allows(point from, point to) const {
        if (!is_pushed()) return body_fits(land_, from, to, shape_);
        if (room_.extent <= 2 * tolerance_at(at_)) return stays_out_of_walls(land_, from, to);
        return body_fits(land_, from, to, disc_) && (square_.half_side == 0 || body_fits(land_, from, to, square_));
    }

    /// Whether the body can go straight to a point, regaining its room at least half as fast as it moves.
    bool leads_to(point to) const {
        const double escape = 2 * (shape_.extent() - room_.extent);
        const double length = distance(at_, to);
        if (!is_pushed() || length <= escape) return allows(at_, to) && body_fits(land_, to, to, shape_);
        const point clear = at_ + (to - at_) * (escape / length);
        return allows(at_, clear) && body_fits(land_, clear, to, shape_);
    }

    /// The place nearby where the walls push the body to, if it fits there and can go there straight.
    std::optional<point> pushed_out() const {
        point at = at_;
        room left = room_;
        for (int pushes = 0; pushes < 6 && left.extent < shape_.extent(); ++pushes) {
            at = at + left.push * (shape_.extent() - left.extent);
            left = room_at(land_, at, shape_);
        }
        if (left.extent < shape_.extent() || distance(at_, at) > shape_.longest_escape()) return std::nullopt;
        return at == at_ || allows(at_, at) ? std::optional{at} : std::nullopt;
    }

    /// Where the body has regained its room on the straight way to `clear`, at which it fits.
    point regained_towards(point clear) const {
        if (!is_pushed()) return at_;
        point tight = at_;
        point roomy = clear;
        while (distance(tight, roomy) > 1.0 / 64) {
            const point middle = (tight + roomy) * 0.5;
            (body_fits(land_, middle, clear, shape_) ? roomy : tight) = middle;
        }
        return roomy;
    }

private:
    const ground<World>& land_;
    point at_;
    body shape_;
    room room_;
    body disc_;    // as much of the unit's disc as fits here
    body square_;  // and of its square
};

/// The whole line, given the part of it in which the body fits. Two ends that are no further apart than one of them is
/// from that part are joined directly, or a unit that plans again on its last stretch would back off and never arrive.
template <class World>
vector<point> joined(const line_end<World>& start, vector<point> middle, const line_end<World>& goal, body shape) {
    const point from = start.position();
    const point to = goal.position();
    if (start.is_pushed() && goal.is_pushed()) {
        const double escape = larger(distance(from, middle.front()), distance(to, middle.back()));
        const bool near_enough = distance(from, to) <= smaller(escape + 0.25, shape.longest_escape());
        if (near_enough && (start.allows(from, to) || goal.allows(from, to))) middle.assign(1, from);
    }
    if (middle.front() != from) middle.insert(middle.begin(), from);
    add_point(middle, to);
    return middle;
}

/// Whether a body can follow a line from its point number `first` on. Within `longest_escape` of an end that is too
/// near a wall, the line need only come no nearer than that end is.
template <class World>
bool can_follow(const ground<World>& land, const vector<point>& line, body shape, std::size_t first = 0) {
    const double length = length_of(line);
    const double escape = shape.longest_escape();
    const auto is_escaping = [&](point from, point to, double begin, double end) {
        // Even a point may have an end that touches a wall.
        const body probe = shape.extent() > 0 ? shape : body{0, 1e-7};
        const line_end start{land, line.front(), probe};
        const line_end goal{land, line.back(), probe};
        const std::array cuts{begin, larger(begin, smaller(smaller(escape, length - escape), end)),
                              larger(begin, smaller(larger(escape, length - escape), end)), end};
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            if (cuts[i] == cuts[i - 1]) continue;
            const point a = from + (to - from) * ((cuts[i - 1] - begin) / (end - begin));
            const point b = from + (to - from) * ((cuts[i] - begin) / (end - begin));
            const double middle = (cuts[i - 1] + cuts[i]) / 2;
            if (!(middle < escape && start.is_pushed() && start.allows(a, b)) &&
                !(middle > length - escape && goal.is_pushed() && goal.allows(a, b)) && !body_fits(land, a, b, shape))
                return false;
        }
        return true;
    };
    double along = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const double begin = std::exchange(along, along + (i > 0 ? distance(line[i - 1], line[i]) : 0));
        if (i >= first && land.part_entry(cell_at(line[i] + land.to_centre())) == 0) return false;
        if (i <= first || body_fits(land, line[i - 1], line[i], shape)) continue;
        if (!is_escaping(line[i - 1], line[i], begin, along)) return false;
    }
    return true;
}

}  // namespace lodestar::detail
