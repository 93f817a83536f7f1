// The curves that join two poses on open ground: those of Dubins (1957), which only go forwards, those of Reeds and
// Shepp ("Optimal paths for a car that goes both forwards and backwards", 1990), and turns on the spot.
#pragma once

#include <lodestar/core/detail/buffer.hpp>
#include <lodestar/vehicle/detail/motion.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>

namespace lodestar::detail::driving {

/// A curve may miss its goal by this many cells. Otherwise the rounding of a position could cost a whole loop.
inline constexpr double negligible_miss = 1e-6;

class manoeuvre {
public:
    const motion* begin() const { return parts_.data(); }
    const motion* end() const { return parts_.data() + count_; }

    /// Leaves out a motion that is only rounding, since it would count as a change of gear.
    void add(motion move) {
        if (std::abs(move.distance) > 1e-10 || std::abs(move.turn) > 1e-11) parts_[count_++] = move;
    }

    /// Appends the legs that drive it from `at`.
    void add_legs(stance at, buffer<leg>& legs) const {
        for (const motion move : *this) {
            legs.push_back({at, move});
            at = at.after(move);
        }
    }

private:
    std::array<motion, 5> parts_{};
    std::size_t count_ = 0;
};

/// Lists candidates, among which is the shortest curve. Each formula solves one word, such as left-straight-right, for
/// a radius of 1 and a start at the origin. The paper's symmetries give the other words.
template <class Visit>
class curve_solver {
public:
    curve_solver(double radius, bool reverses, double miss, Visit& visit)
        : radius_(radius), miss_(miss), reverses_(reverses), visit_(visit) {}

    void solve(const stance& from, const stance& to) {
        const point back{from.facing.x, -from.facing.y};
        const point goal = rotated(to.at - from.at, back) * (1 / radius_);
        const point facing = rotated(to.facing, back);
        const point swapped{dot(goal, facing), cross(goal, facing)};
        for (int symmetry = 0; symmetry < (reverses_ ? 8 : 2); ++symmetry) {
            side_ = (symmetry & 1) != 0 ? -1 : 1;
            gear_ = (symmetry & 2) != 0 ? -1 : 1;
            last_first_ = (symmetry & 4) != 0;
            const point end = last_first_ ? swapped : goal;
            const double sine = facing.y * side_ * gear_;
            const double angle = (to.angle - from.angle) * side_ * gear_;
            end_on_left_circle({end.x * gear_ - sine, end.y * side_ - 1 + facing.x}, angle);
            end_on_right_circle({end.x * gear_ + sine, end.y * side_ - 1 - facing.x}, angle);
        }
    }

private:
    struct letter {
        double steering;
        double length;
    };

    static constexpr double left = 1, straight = 0, right = -1;
    static constexpr double quarter = half_turn / 2;

    /// Returns a distance, in radii, that is too short to matter.
    double slack() const { return miss_ / larger(radius_, 1.0); }

    /// `gap` leads from the centre of the start's left circle to that of the goal's. Formulas 8.1, 8.3 and 8.9.
    void end_on_left_circle(point gap, double angle) {
        const double span = norm(gap) < slack() ? 0 : norm(gap);
        const double bearing = span == 0 ? 0 : std::atan2(gap.y, gap.x);
        if (!last_first_) offer({{left, bearing}, {straight, span}, {left, angle - bearing}});
        if (span <= 4) {
            const double middle = -2 * std::asin(span / 4);
            const double first = bearing + middle / 2 + half_turn;
            offer({{left, first}, {right, middle}, {left, angle - first + middle}});
        }
        if (reverses_ && span >= 2) {
            const double tangent = std::sqrt(span * span - 4);
            const double first = bearing + std::atan2(tangent, -2.0);
            offer({{left, first}, {right, -quarter}, {straight, 2 - tangent}, {left, angle - quarter - first}});
        }
    }

    /// Here `gap` leads to the centre of the goal's right circle. Formulas 8.2, 8.7, 8.8, 8.10 and 8.11.
    void end_on_right_circle(point gap, double angle) {
        const double span = norm(gap);
        const double bearing = std::atan2(gap.y, gap.x);
        if (span >= 2 - slack()) {
            const double tangent = std::sqrt(larger(0.0, span * span - 4));
            const double lean = last_first_ ? 0 : std::atan2(2.0, tangent);
            if (!last_first_) offer({{left, bearing + lean}, {straight, tangent}, {right, bearing + lean - angle}});
            if (!reverses_) return;
            const double square = bearing + quarter;
            offer({{left, square}, {right, -quarter}, {straight, 2 - span}, {right, square + quarter - angle}});
            if (!last_first_ && tangent >= 4) {
                const double first = square + lean;
                offer({{left, first},
                       {right, -quarter},
                       {straight, 4 - tangent},
                       {left, -quarter},
                       {right, first - angle}});
            }
        }
        if (!reverses_ || last_first_) return;
        if (span <= 2) {
            const double middle = std::acos((2 + span) / 4);
            const double first = bearing + quarter + middle;
            offer({{left, first}, {right, middle}, {left, -middle}, {right, first - 2 * middle - angle}});
        }
        if (const double cosine = (20 - span * span) / 16; cosine >= 0 && cosine <= 1) {
            const double middle = std::acos(cosine);
            const double first = bearing + quarter + std::atan2(std::sin(middle), 2 - cosine);
            offer({{left, first}, {right, -middle}, {left, -middle}, {right, first - angle}});
        }
    }

    /// An arc ends in the same place after any number of full turns, so it is driven the shortest way that is allowed.
    void offer(std::initializer_list<letter> word) {
        manoeuvre made;
        for (std::size_t i = 0; i < word.size(); ++i) {
            const letter part = word.begin()[last_first_ ? word.size() - 1 - i : i];
            double length = part.steering == straight ? part.length : wrapped_angle(part.length);
            if (!reverses_ && length < 0) length = length < -1e-11 ? length + full_turn : 0;
            made.add({length * gear_ * radius_, length * gear_ * side_ * part.steering});
        }
        visit_(made);
    }

    double radius_;
    double miss_;
    bool reverses_;
    Visit& visit_;
    double side_ = 1;          // -1 swaps left and right
    double gear_ = 1;          // -1 swaps forwards and backwards
    bool last_first_ = false;  // whether the word is driven in the opposite order
};

/// Calls `visit(manoeuvre)` for ways from one pose to the other, the shortest among them. A radius of 0 turns on the
/// spot. A curve may miss its goal by about `miss` cells.
template <class Visit>
void each_curve(const stance& from, const stance& to, double radius, bool reverses, Visit visit,
                double miss = negligible_miss) {
    const point way = to.at - from.at;
    // The formulas would add slight arcs to a straight line, or lose it altogether if it is far shorter than the
    // radius.
    if (std::abs(cross(from.facing, way)) < negligible_miss && norm(to.facing - from.facing) < 1e-11) {
        const double ahead = norm(way) < negligible_miss ? 0 : dot(from.facing, way);
        manoeuvre line;
        line.add({ahead, 0});
        if (ahead >= 0 || reverses) visit(line);
        if (ahead >= 0) return;
    }
    if (radius > 0) return curve_solver<Visit>{radius, reverses, miss, visit}.solve(from, to);
    const double length = norm(way) < negligible_miss ? 0 : norm(way);
    const double bearing = length > 0 ? std::atan2(way.y, way.x) : from.angle;
    for (int backwards = 0; backwards <= int{reverses}; ++backwards) {
        const double heading = bearing + backwards * half_turn;
        manoeuvre made;
        made.add({0, wrapped_angle(heading - from.angle)});
        made.add({backwards != 0 ? -length : length, 0});
        made.add({0, wrapped_angle(to.angle - heading)});
        visit(made);
    }
}

}  // namespace lodestar::detail::driving
