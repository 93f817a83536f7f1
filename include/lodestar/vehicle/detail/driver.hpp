// One vehicle on one map: which motions it can make, and what they cost.
#pragma once

#include <lodestar/vehicle/detail/curves.hpp>
#include <lodestar/vehicle/detail/footprint.hpp>
#include <lodestar/vehicle/detail/ground.hpp>
#include <lodestar/vehicle/detail/sweep.hpp>
#include <lodestar/vehicle/options.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace lodestar::detail::driving {

struct priced_manoeuvre {
    manoeuvre moves;
    double cost = unreached<double>;
};

/// The gears that a vehicle is in before and after a manoeuvre; 0 for none.
struct gears {
    int before = 0;
    int after = 0;
};

/// Everything here is measured in cells.
class driver {
public:
    ground land;
    footprint body;
    double radius = 0;
    bool reverses = false;
    double reverse_cost = 1;
    double gear_change_cost = 0;
    double spin_cost = 0;
    double weight = 1;
    double max_cost = unreached<double>;

    /// `scale` converts each axis of the options to cells.
    error assign(const vehicle_options& options, point scale) {
        if (const error fault = body.assign(options, scale)) return fault;
        radius = options.turning_radius * scale.x;
        if (cost_error(radius) != errc::none || radius > 1e6) return errc::bad_radius;
        // Curves are solved in units of the radius, so a smaller one would overflow. A wider turn is always allowed.
        if (radius > 0) radius = larger(radius, 1e-6);
        reverses = options.reverses;
        reverse_cost = options.reverse_cost;
        gear_change_cost = options.gear_change_cost * scale.x;
        spin_cost = options.spin_cost ? *options.spin_cost * scale.x : body.reach();
        for (const double price : {reverse_cost - 1, gear_change_cost, spin_cost}) {
            if (cost_error(price) != errc::none || price > 1e12) return errc::bad_driving_cost;
        }
        weight = options.weight;
        if (cost_error(weight) != errc::none) return errc::bad_weight;
        const errc limit = cost_error(options.max_cost.value_or(0));
        if (limit == errc::nan_cost || limit == errc::negative_cost) return errc::bad_limit;
        max_cost =
            options.max_cost && limit == errc::none ? *options.max_cost * scale.x * (1 + 1e-9) : unreached<double>;
        return {};
    }

    bool fits(const stance& at) { return sweeper_.fits(land, body, at); }
    bool is_clear(const stance& from, motion move) { return sweeper_.is_clear(land, body, from, move); }

    double shift_cost(int gear, int next_gear) const { return gear * next_gear < 0 ? gear_change_cost : 0; }

    /// Returns the cost of a motion on plain ground.
    double plain_cost(motion move) const {
        if (move.distance == 0) return std::abs(move.turn) * spin_cost;
        return move.distance > 0 ? move.distance : -move.distance * reverse_cost;
    }

    /// Returns the cost of a motion over the terrain under the pose, which is sampled at least once a cell.
    double cost(const stance& from, motion move) {
        const double count = larger(std::ceil(std::abs(move.distance)), 1.0);
        const motion piece = move * (1 / count);
        const stance step = stance{}.after(piece);
        stance sample = from.after(piece * 0.5);
        double sum = 0;
        for (auto left = static_cast<std::int64_t>(count); left > 0; --left) {
            sum += land.cost(land.cell_under(sample.at));
            sample.at = sample.placed(step.at);
            sample.facing = rotated(sample.facing, step.facing);
        }
        return plain_cost(move) * sum / count;
    }

    /// Returns the cost of the legs from `first` up to `end`, with their changes of gear.
    double cost(const buffer<leg>& legs, std::size_t first, std::size_t end, gears ends) {
        double sum = 0;
        int gear = ends.before;
        for (std::size_t i = first; i < end; ++i) {
            sum += cost(legs[i].from, legs[i].move) + shift_cost(gear, legs[i].move.gear());
            gear = legs[i].move.gear(gear);
        }
        return sum + shift_cost(gear, ends.after);
    }

    /// Returns the curve between two poses that is cheapest on plain ground with no walls. Of two that differ only by
    /// rounding, it is the one with fewer motions and changes of gear.
    priced_manoeuvre best_curve(const stance& from, const stance& to, gears ends, bool may_reverse) const {
        priced_manoeuvre best;
        double best_rank = unreached<double>;
        each_curve(from, to, radius, may_reverse, [&](const manoeuvre& moves) {
            double sum = 0;
            double handicap = 0;
            int gear = ends.before;
            for (const motion move : moves) {
                handicap += gear * move.gear() < 0 ? 2 * negligible_miss : negligible_miss;
                sum += plain_cost(move) + shift_cost(gear, move.gear());
                gear = move.gear(gear);
            }
            sum += shift_cost(gear, ends.after);
            if (sum + handicap >= best_rank) return;
            best = {moves, sum};
            best_rank = sum + handicap;
        });
        return best;
    }

    /// Returns a clear curve between two poses that costs less than `limit`, if one of the likeliest does. The best
    /// curve of a vehicle that pays for reversing may be a longer one that only goes forwards.
    std::optional<priced_manoeuvre> connect(const stance& from, const stance& to, gears ends, double limit) {
        const priced_manoeuvre forwards = best_curve(from, to, ends, false);
        const priced_manoeuvre either = reverses ? best_curve(from, to, ends, true) : forwards;
        const bool forwards_first = forwards.cost <= either.cost;
        if (auto found = drive(from, forwards_first ? forwards : either, ends, limit)) return found;
        if (std::abs(forwards.cost - either.cost) < 1e-9) return std::nullopt;
        return drive(from, forwards_first ? either : forwards, ends, limit);
    }

    std::size_t memory_bytes() const { return land.memory_bytes() + sweeper_.memory_bytes(); }

private:
    std::optional<priced_manoeuvre> drive(const stance& from, const priced_manoeuvre& curve, gears ends, double limit) {
        if (curve.cost * smaller(land.cheapest(), 1.0) >= limit) return std::nullopt;
        double sum = 0;
        stance at = from;
        int gear = ends.before;
        for (const motion move : curve.moves) {
            if (!is_clear(at, move)) return std::nullopt;
            sum += cost(at, move) + shift_cost(gear, move.gear());
            if (sum >= limit) return std::nullopt;
            gear = move.gear(gear);
            at = at.after(move);
        }
        sum += shift_cost(gear, ends.after);
        if (sum >= limit) return std::nullopt;
        return priced_manoeuvre{curve.moves, sum};
    }

    sweeper sweeper_;
};

}  // namespace lodestar::detail::driving
