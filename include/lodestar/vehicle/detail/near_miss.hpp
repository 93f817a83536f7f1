// Forgives a start that is off its last arcs by no more than the rounding of a `float`.
#pragma once

#include <lodestar/vehicle/detail/driver.hpp>

#include <cmath>

namespace lodestar::detail::driving {

/// On an arc of the tightest turn a vehicle has no steering to spare, so the exact way from beside that arc is a whole
/// loop or a shunt. The start is then moved onto the arc.
class near_miss {
public:
    near_miss(const driver& car, const stance& from, const stance& to)
        : car_(car), from_(from), to_(to),
          miss_(car.radius > 0 ? smaller(forgiven_miss, car.radius / 100) : forgiven_miss),
          turn_(car.radius > 0 ? miss_ / car.radius : forgiven_miss) {}

    /// Returns the start, or one very near it from which the goal is far easier to get to.
    stance best_start() const {
        stance best = from_;
        double least = rank(car_.best_curve(from_, to_, {}, car_.reverses).moves) - 8 * miss_;
        const auto consider = [&](const manoeuvre& moves) {
            const manoeuvre plain = without_slight_motions(moves);
            const double own = rank(plain);
            if (own >= least) return;
            const stance start = start_of(plain);
            if (norm(start.at - from_.at) > miss_ || norm(start.facing - from_.facing) > turn_) return;
            best = start;
            least = own;
        };
        each_curve(from_, to_, car_.radius, car_.reverses, consider, miss_);
        consider(straight_on());
        return best;
    }

private:
    /// In cells. A `float` rounds every place on the largest map by less than this.
    static constexpr double forgiven_miss = 2e-3;

    /// A change of gear is worth avoiding even where it has no price.
    double rank(const manoeuvre& moves) const {
        double sum = 0;
        int gear = 0;
        for (const motion move : moves) {
            sum += car_.plain_cost(move) + (gear * move.gear() < 0 ? car_.gear_change_cost + 16 * miss_ : 0);
            gear = move.gear(gear);
        }
        return sum;
    }

    /// An arc that is nearly a whole loop is a slight one the other way.
    manoeuvre without_slight_motions(const manoeuvre& moves) const {
        manoeuvre kept;
        for (const motion move : moves) {
            const double turn = std::abs(wrapped_angle(move.turn));
            if (move.turn == 0 ? std::abs(move.distance) >= miss_ : turn >= turn_) kept.add(move);
        }
        return kept;
    }

    manoeuvre straight_on() const {
        manoeuvre made;
        const double ahead = dot(from_.facing, to_.at - from_.at);
        if (ahead > 0 || car_.reverses) made.add({ahead, 0});
        if (car_.radius == 0) made.add({0, wrapped_angle(to_.angle - from_.angle)});
        return made;
    }

    stance start_of(const manoeuvre& moves) const {
        stance at = to_;
        for (const motion* move = moves.end(); move != moves.begin();) at = at.after(*--move * -1);
        return at;
    }

    const driver& car_;
    stance from_;
    stance to_;
    double miss_;  // in cells
    double turn_;  // in radians
};

}  // namespace lodestar::detail::driving
