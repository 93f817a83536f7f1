// Units get pushed, so the end of a line may be too near a wall. A line leaves such an end by one straight stretch,
// no nearer to a wall than the end is, to a place where the whole body fits, not much further than the nearest such
// place. The only exception is a short hop between two such ends.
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
    if (!land.world().contains(cell_under(land, from + shift)) || !land.world().contains(cell_under(land, to + shift)))
        return false;
    if (crosses_thin_wall(land, from + shift, to + shift)) return false;
    return ground<World>::tiles::walk(from + shift, to + shift, [&](cell at, double share) {
        return share * length < tolerance_at(from) || land.part_entry(at) != 0;
    });
}

inline bool is_straight(point from, point to, double length) {
    return length <= distance(from, to) + tolerance_at(from);
}

/// Whether a line comes no nearer to any wall than a pushed end is.
template <class World>
bool keeps_room(const ground<World>& land, const escape& end, point from, point to) {
    if (end.disc.rounding <= 2 * tolerance_at(from)) return stays_out_of_walls(land, from, to);
    return body_fits(land, from, to, end.disc) && (end.square.half_side == 0 || body_fits(land, from, to, end.square));
}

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

    bool allows(point from, point to) const {
        return is_pushed() ? keeps_room(land_, escape_of(0), from, to) : body_fits(land_, from, to, shape_);
    }

    escape escape_of(double length) const { return {length, disc_, square_}; }

    /// The longest escape, if the nearest place where the body fits is so far. A half cell may be 0.71 beyond that.
    double reach(double nearest) const { return smaller(nearest + 0.75, shape_.longest_escape()); }

    /// The same without a search for that place. It is where the walls push the body, and at least the missing room
    /// away.
    double reach() const {
        const std::optional<point> pushed = pushed_out();
        return reach(pushed ? distance(at_, *pushed) : shape_.extent() - room_.extent);
    }

    /// The rule for leaving an end: the place within `limit` on the straight way to `to` at which the body has its
    /// room.
    std::optional<point> exit_towards(point to, double limit) const {
        const double length = distance(at_, to);
        const point place = length <= limit ? to : at_ + (to - at_) * (limit / length);
        return body_fits(land_, place, place, shape_) && allows(at_, place) ? std::optional{place} : std::nullopt;
    }

    bool leads_to(point to) const {
        if (!is_pushed()) return allows(at_, to);
        const std::optional<point> place = exit_towards(to, reach());
        return place && body_fits(land_, *place, to, shape_);
    }

    /// The escape of a line whose points, from this end on, are given. Its length is 0 if it makes none within `limit`.
    template <class Iterator>
    escape escape_along(Iterator next, Iterator end, double limit) const {
        for (point last = *next++; next != end && distance(at_, last) < limit; last = *next++) {
            if (!is_straight(at_, *next, distance(at_, last) + distance(last, *next))) break;
            if (const auto place = exit_towards(*next, limit))
                return escape_of(distance(at_, regained_towards(*place)));
        }
        return {};
    }

    /// Whether two pushed ends may be joined directly, given the longer of their escapes. Otherwise a unit that plans
    /// again on its last stretch would back off and never arrive.
    bool hops_to(const line_end& goal, double longer_escape) const {
        return is_pushed() && goal.is_pushed() &&
               distance(at_, goal.at_) <= smaller(longer_escape + 0.25, shape_.longest_escape()) &&
               (allows(at_, goal.at_) || goal.allows(at_, goal.at_));
    }

    /// The place nearby where the walls push the body to, if it fits there and can go there straight.
    std::optional<point> pushed_out() const {
        point at = at_;
        room left = room_;
        for (int pushes = 0; pushes < 6 && left.extent < shape_.extent(); ++pushes) {
            at = at + left.push * (shape_.extent() - left.extent);
            // A rounding must not decide which of two cells a line along their border pays for.
            at = {snapped_to_half(at.x, 1e-12), snapped_to_half(at.y, 1e-12)};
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

    /// Where the body first has its room, on the way to an entrance.
    point exit_to(point entrance) const {
        const std::optional<point> pushed = pushed_out();
        return pushed && body_fits(land_, *pushed, entrance, shape_) ? *pushed : regained_towards(entrance);
    }

    /// The nodes of a lattice that the body can go straight to, up to a little further than the nearest. Rings of nodes
    /// round `centre` are `pitch` apart, and `place(node)` is where a node is, or nothing if it is closed.
    template <class Place>
    vector<cell> entrances(cell centre, double pitch, Place place) const {
        vector<deferred<cell, World>> found;
        double limit = shape_.longest_escape();
        for (int ring = 0; (ring - 0.5) * pitch <= limit; ++ring) {
            each_offset<cell>(-ring, ring, true, [&](cell offset) {
                const std::optional<point> there = place(centre + offset);
                if (there && distance(at_, *there) <= limit && exit_towards(*there, limit)) {
                    found.push_back(centre + offset);
                    limit = smaller(limit, reach(distance(at_, *there)));
                }
                return true;
            });
        }
        std::erase_if(found, [&](cell node) { return distance(at_, place(node).value_or(at_)) > limit; });
        return found;
    }

private:
    const ground<World>& land_;
    point at_;
    body shape_;
    room room_;
    body disc_;    // as much of the unit's disc as fits here
    body square_;  // and of its square
};

template <class World>
vector<point> joined(const line_end<World>& start, vector<point> middle, const line_end<World>& goal) {
    const point from = start.position();
    const point to = goal.position();
    if (start.hops_to(goal, larger(distance(from, middle.front()), distance(to, middle.back()))))
        middle.assign(1, from);
    if (middle.front() != from) middle.insert(middle.begin(), from);
    add_point(middle, to);
    return middle;
}

/// Whether a line was drawn for its body, by a search that may know of places that `line_end::reach` does not.
enum class drawn : bool { otherwise, for_body };

/// The escapes that a line makes within the rule, on the map as it is now.
template <class World>
escape_pair escapes_of(const ground<World>& land, const vector<point>& line, body shape, drawn how) {
    // Even a point may have an end that touches a wall.
    if (shape.extent() == 0) shape.rounding = least_radius;
    const line_end start{land, line.front(), shape};
    const line_end goal{land, line.back(), shape};
    if (start.is_pushed() && goal.is_pushed() && is_straight(line.front(), line.back(), length_of(line))) {
        const std::optional<point> one = start.pushed_out();
        const std::optional<point> other = goal.pushed_out();
        const bool hops =
            (how == drawn::for_body && line.size() == 2 && start.hops_to(goal, shape.longest_escape())) ||
            (one && other && start.hops_to(goal, larger(distance(line.front(), *one), distance(line.back(), *other))));
        if (hops) return {start.escape_of(length_of(line)), goal.escape_of(length_of(line))};
    }
    const auto leaving = [&](const line_end<World>& end, auto first, auto last) {
        if (!end.is_pushed()) return escape{};
        const escape longest =
            how == drawn::for_body ? end.escape_along(first, last, shape.longest_escape()) : escape{};
        return longest.length > 0 ? longest : end.escape_along(first, last, end.reach());
    };
    const vector<deferred<point, World>>& points = line;
    return {leaving(start, points.begin(), points.end()), leaving(goal, points.rbegin(), points.rend())};
}

/// Whether a body can follow a line from its point number `first` on. Along an escape it needs only that end's room.
template <class World>
bool can_follow(const ground<World>& land, const vector<point>& line, body shape, const escape_pair& escapes,
                std::size_t first = 0) {
    const auto is_in_wall = [&](point at) { return land.part_entry(cell_under(land, at + land.to_centre())) == 0; };
    if (is_in_wall(line.back()) || (first == 0 && is_in_wall(line.front()))) return false;
    if (!heeds_barriers(land, line, first)) return false;
    const auto fits = [&](point a, point b) {
        if (shape.extent() > 0) return body_fits(land, a, b, shape);
        // Dividing a line that grazes a corner leaves its points a rounding to either side.
        return land.world().contains(cell_under(land, a)) && land.world().contains(cell_under(land, b)) &&
               only_grazes(land, a, b, tolerance_at(a));
    };
    const double left_start = escapes[0].length;
    const double nears_goal = length_of(line) - escapes[1].length;
    double end = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double begin = std::exchange(end, end + distance(line[i - 1], line[i]));
        if (i <= first || fits(line[i - 1], line[i])) continue;
        if (begin >= left_start && end <= nears_goal) return false;
        const auto place = [&](double along) {
            return along == end ? line[i] : line[i - 1] + (line[i] - line[i - 1]) * ((along - begin) / (end - begin));
        };
        const std::array cuts{begin, larger(begin, smaller(smaller(left_start, nears_goal), end)),
                              larger(begin, smaller(larger(left_start, nears_goal), end)), end};
        for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
            if (cuts[cut] - cuts[cut - 1] <= tolerance_at(line[i]) / 4) continue;
            const point a = place(cuts[cut - 1]);
            const point b = place(cuts[cut]);
            const double middle = (cuts[cut - 1] + cuts[cut]) / 2;
            if (!(middle < left_start && keeps_room(land, escapes[0], a, b)) &&
                !(middle > nears_goal && keeps_room(land, escapes[1], a, b)) && !fits(a, b))
                return false;
        }
    }
    return true;
}

/// The same for a line that was not drawn for this body.
template <class World>
bool can_follow(const ground<World>& land, const vector<point>& line, body shape) {
    return can_follow(land, line, shape, escapes_of(land, line, shape, drawn::otherwise));
}

}  // namespace lodestar::detail
