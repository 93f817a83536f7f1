// Moves a taut line out from the walls until a round body fits along it, like a band round pulleys at their corners.
#pragma once

#include <lodestar/core/detail/math.hpp>
#include <lodestar/shape/detail/pulling/taut_line.hpp>
#include <lodestar/shape/detail/pushed_ends.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail {

enum class fit : std::uint8_t {
    found,
    too_narrow,  ///< The path passes between two walls that are too close together.
    undecided,
};

/// The shortest way for a disc runs along tangents and arcs of circles round the corners of walls.
/// This starts with a circle at each corner that the guide, a point's taut line, bends round. It adds one wherever a
/// tangent comes too near a wall, and drops any that the band lifts off. Every piece of the result has been checked
/// against the walls, so the worst that it can do is give up.
template <class World>
class disc_band {
public:
    disc_band(const ground<World>& land, const vector<point>& guide, body shape)
        : land_(land), guide_(guide), shape_(shape), slack_(tolerance_at(guide.front())),
          snug_(shape.shrunk_to(shape.extent() - slack_)), start_(land, guide.front(), shape),
          goal_(land, guide.back(), shape) {}

    fit pull(vector<point>& line) {
        if (!place_pulleys() || !tighten() || !draw(line)) return failure_;
        line = joined(start_, std::move(line), goal_);
        return fit::found;
    }

private:
    /// A circle that the band goes round, or with no side a point that it goes through.
    struct pulley {
        point at;
        double side = 0;      // 1 if it lies to the left of the band, -1 if to the right
        std::size_t leg = 0;  // the stretch of the guide that it lies beside
        point wall{};         // a point inside the wall that it belongs to
        point arrival{};      // the band's direction as it comes to it
    };

    bool place_pulleys() {
        const std::optional<point> from = start_.pushed_out();
        const std::optional<point> to = goal_.pushed_out();
        if (!from || !to) return false;
        ahead_.reserve(guide_.size() + 16);
        behind_.reserve(2 * guide_.size() + 16);
        ahead_.push_back({*to, 0, guide_.size() - 1});
        for (std::size_t i = guide_.size() - 1; i-- > 1;) place_pulley(i);
        behind_.push_back({*from});
        return true;
    }

    /// A bend at a wall's corner gets a pulley. One that terrain has caused stays, pushed away from any walls.
    void place_pulley(std::size_t bend) {
        const point at = guide_[bend];
        const point corner{floor_of(at.x) + 0.5, floor_of(at.y) + 0.5};
        const point inwards{corner.x > at.x ? 1.0 : -1.0, corner.y > at.y ? 1.0 : -1.0};
        if (!hex_world<World> && squared_distance(at, corner) < 4 * least_margin * least_margin &&
            !land_.is_open(cell_at(corner + inwards * 0.5))) {
            const point true_corner = corner + inwards * land_.to_centre().x;
            const point centre = true_corner - inwards * shape_.half_side;
            const double side = cross(guide_[bend + 1] - at, inwards) > 0 ? 1 : -1;
            if (centre != ahead_.back().at) ahead_.push_back({centre, side, bend, true_corner + inwards * 0.5});
        } else if (!place_at_side(bend) && (!land_.is_uniform() || has_barriers(land_))) {
            if (const auto clear = line_end{land_, at, shape_}.pushed_out()) ahead_.push_back({*clear, 0, bend});
        }
    }

    /// Puts a pulley at the corner of a hex, or the end of a thin wall, if the guide bends round one.
    bool place_at_side(std::size_t bend) {
        if constexpr (is_sheet<World>) {
            const point at = guide_[bend];
            const double side = cross(at - guide_[bend - 1], guide_[bend + 1] - at) > 0 ? 1 : -1;
            return land_.unit_size() == 1 &&
                   !each_wall_near(land_, at, at, {0, 2 * least_margin}, [&](const auto& wall) {
                       const point corner = wall.corner_towards(at - wall.centre());
                       if (distance(at, corner) >= 2 * least_margin) return true;
                       if (distance(corner, ahead_.back().at) > least_margin)
                           ahead_.push_back({corner, side, bend, wall.centre()});
                       return false;
                   });
        }
        return false;
    }

    /// The direction of the tangent from one pulley to the next; zero if they are in one place, or overlap.
    point tangent(const pulley& from, const pulley& to) const {
        const point way = to.at - from.at;
        const double across = (to.side - from.side) * shape_.rounding;
        const double squared = dot(way, way);
        const double least = std::abs(across) - 2 * slack_;
        if (squared == 0 || (least > 0 && squared < least * least)) return {};
        const point along = way * math::sqrt(larger(0.0, squared - across * across)) - left_of(way) * across;
        return along * (1 / math::sqrt(dot(along, along)));
    }

    point touching(const pulley& circle, point direction) const {
        return circle.at - left_of(direction) * (circle.side * shape_.rounding);
    }

    static bool lifts_off(const pulley& circle, point arrival, point departure) {
        return circle.side * cross(arrival, departure) < -1e-12;
    }

    /// Moves pulleys from `ahead_` to `behind_` as the tangents to them prove clear.
    bool tighten() {
        for (auto tries = 32 + 8 * ahead_.size() + static_cast<std::size_t>(length_of(guide_)); !ahead_.empty();) {
            if (tries-- == 0) return false;
            const pulley& from = behind_.back();
            pulley& to = ahead_.back();
            if (from.at == to.at && from.side * to.side >= 0) {
                if (ahead_.size() == 1 && behind_.size() > 1) return false;
                ahead_.pop_back();
                continue;
            }
            to.arrival = tangent(from, to);
            if (to.arrival == point{}) {
                if (to.side != 0) note_gap(from, box{to.wall, to.wall}, to.at);
                return false;
            }
            if (lifts_off(from, from.arrival, to.arrival)) {
                behind_.pop_back();
            } else if (ahead_.size() > 1 && lifts_off(to, to.arrival, tangent(to, ahead_[ahead_.size() - 2]))) {
                ahead_.pop_back();
            } else if (!check_tangent()) {
                return false;
            }
        }
        return true;
    }

    /// Accepts the tangent to the next pulley, or puts a new one at the wall that reaches furthest into it.
    bool check_tangent() {
        const pulley from = behind_.back();
        const pulley to = ahead_.back();
        const point begin = touching(from, to.arrival);
        const point end = touching(to, to.arrival);
        const point left = left_of(to.arrival);
        pulley deepest{};
        double least = 0;
        const bool has_room = each_wall_near(land_, begin, end, snug_, [&](const auto& wall) {
            if (!touches(begin, end, snug_, wall)) return true;
            pulley added = beside_guide(wall.centre(), from.leg, to.leg);
            for (const pulley* const other : {&from, &to}) {
                if (other->side == -added.side && is_too_near(*other, wall)) {
                    note_gap(*other, wall, wall.grown(shape_.half_side).nearest_to(other->at));
                    return false;
                }
            }
            added.at = wall.grown(shape_.half_side).corner_towards(left * -added.side);
            const double clear_by = added.side * dot(left, added.at - begin);
            if (deepest.side == 0 || clear_by < least) deepest = added, least = clear_by;
            return true;
        });
        if (!has_room) return false;
        if (deepest.side != 0) {
            ahead_.push_back(deepest);
            return deepest.at != from.at && deepest.at != to.at;
        }
        behind_.push_back(to);
        ahead_.pop_back();
        return true;
    }

    /// A pulley for a wall, on its side of the nearest of some legs of the guide.
    pulley beside_guide(point wall, std::size_t first, std::size_t last) const {
        pulley found{{}, 1, first, wall};
        double least = unreached<double>;
        for (std::size_t leg = first - (first > 0); leg <= last && leg + 1 < guide_.size(); ++leg) {
            const point way = guide_[leg + 1] - guide_[leg];
            const double share = larger(0.0, smaller(dot(wall - guide_[leg], way) / dot(way, way), 1.0));
            const double away = squared_distance(wall, guide_[leg] + way * share);
            if (away >= least) continue;
            least = away;
            found.side = cross(way, wall - guide_[leg]) > 0 ? 1 : -1;
            found.leg = larger(first, leg);
        }
        return found;
    }

    bool is_too_near(const pulley& circle, const auto& wall) const {
        return distance(circle.at, wall.grown(shape_.half_side).nearest_to(circle.at)) < 2 * snug_.rounding;
    }

    /// Makes the failure `too_narrow` if the guide goes through a gap between this pulley and wall that the body cannot
    /// pass, unless an end is too near the gap to say on which side it begins.
    void note_gap(const pulley& circle, const auto& wall, point nearest) {
        if (circle.side == 0 || distance(circle.at, nearest) >= 2 * snug_.rounding) return;
        const point a = circle.wall;
        const point b = wall.nearest_to(a);
        for (const line_end<World>* const end : {&start_, &goal_}) {
            if (end->is_pushed() && distance(end->position(), (a + b) * 0.5) < 2 * shape_.extent() + 1) return;
        }
        bool passes = false;
        for (std::size_t i = 1; i < guide_.size(); ++i) {
            const point p = guide_[i - 1];
            const point q = guide_[i];
            passes ^= (cross(b - a, p - a) > 0) != (cross(b - a, q - a) > 0) &&
                      (cross(q - p, a - p) > 0) != (cross(q - p, b - p) > 0);
        }
        if (passes) failure_ = fit::too_narrow;
    }

    bool draw(vector<point>& line) {
        line.clear();
        line.reserve(2 * behind_.size() + 2);
        for (std::size_t i = 0; i < behind_.size(); ++i) {
            if (behind_[i].side == 0) {
                add_point(line, behind_[i].at);
            } else if (!draw_arc(behind_[i], behind_[i + 1].arrival, line)) {
                return false;
            }
        }
        return true;
    }

    bool draw_arc(const pulley& circle, point departure, vector<point>& line) {
        constexpr double widest_overshoot = 1.0 / 16;
        if (dot(circle.arrival, departure) < -0.5) return false;
        if (circle.side * cross(circle.arrival, departure) < 1e-12) return true;
        // Halving the turn needs no trigonometry. The pieces of a turn overshoot by about a quarter of its 1 - cosine.
        point turn{dot(circle.arrival, departure), cross(circle.arrival, departure)};
        int pieces = 1;
        for (; (1 - turn.x) * shape_.rounding > 4 * widest_overshoot || turn.x < 0.5; pieces *= 2) turn = halved(turn);

        // In a gap with little room to spare, the pieces must keep closer to the arc.
        const std::size_t first = line.size();
        for (int halvings = 0; halvings < 4 && failure_ != fit::too_narrow; ++halvings) {
            if (draw_pieces(circle, departure, turn, pieces << halvings, line)) return true;
            line.resize(first);
            turn = halved(turn);
        }
        return false;
    }

    static point halved(point turn) { return point{1 + turn.x, turn.y} * (1 / math::sqrt(2 + 2 * turn.x)); }

    /// Returns whether the pieces are clear of the walls.
    bool draw_pieces(const pulley& circle, point departure, point turn, int pieces, vector<point>& line) {
        const std::size_t first = line.size();
        point direction = circle.arrival;
        for (int piece = 1; piece <= pieces; ++piece) {
            const point next = piece == pieces ? departure : direction * turn.x + left_of(direction) * turn.y;
            add_point(line, touching(circle, (direction + next) * (1 / (1 + dot(direction, next)))));
            direction = next;
        }
        return is_arc_clear(circle, touching(circle, circle.arrival), line, first, touching(circle, departure));
    }

    /// Walls behind the pulley are further from the arc than it is, so only the few in front of it need measuring.
    bool is_arc_clear(const pulley& circle, point begin, const vector<point>& line, std::size_t first, point end) {
        const point middle = (begin + end) * 0.5;
        double spread = distance(middle, begin);
        for (std::size_t i = first; i < line.size(); ++i) spread = larger(spread, distance(middle, line[i]));
        const body around{shape_.half_side, shape_.rounding + spread};
        return each_wall_near(land_, middle, middle, around, [&](const auto& wall) {
            const auto grown = wall.grown(shape_.half_side);
            const auto is_behind = [&](point out) { return dot(out, grown.corner_towards(out) - circle.at) <= slack_; };
            if (is_behind(begin - circle.at) && is_behind(end - circle.at)) return true;
            for (std::size_t i = first; i <= line.size(); ++i) {
                if (touches(i == first ? begin : line[i - 1], i == line.size() ? end : line[i], snug_, wall)) {
                    note_gap(circle, wall, grown.nearest_to(circle.at));
                    return false;
                }
            }
            return true;
        });
    }

    const ground<World>& land_;
    const vector<point>& guide_;
    body shape_;
    double slack_;
    body snug_;  // the body less the slack
    line_end<World> start_;
    line_end<World> goal_;
    vector<pulley> behind_;  // from the start, with clear tangents between them
    vector<pulley> ahead_;   // from the goal
    fit failure_ = fit::undecided;
};

}  // namespace lodestar::detail
