// Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008) as a graph for the library's search loop. A node is a bin of
// positions and headings, which keeps the exact pose of the cheapest way into it. A curve leads on to the exact target.
#pragma once

#include <lodestar/search/astar.hpp>
#include <lodestar/vehicle/detail/core_guide.hpp>
#include <lodestar/vehicle/detail/driver.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace lodestar::detail::driving {

struct pose_bin {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    int heading = 0;
    int gear = 0;
    double estimate = 0;  ///< Of the pose that is being offered to the bin. It is no part of the bin's identity.

    friend bool operator==(const pose_bin& a, const pose_bin& b) {
        return a.x == b.x && a.y == b.y && a.heading == b.heading && a.gear == b.gear;
    }
};

struct pose_graph : nodes_of_type<pose_bin, double> {
    static std::size_t hash(const pose_bin& bin) {
        const auto rest = static_cast<std::uint32_t>(bin.heading * 3 + bin.gear);
        return static_cast<std::size_t>(mix_hash(mix_hash(0, std::uint64_t{bin.x} << 32 | bin.y), rest));
    }
};

/// Searches from the start to the goal, or from the goal back in time to the start. Each time that it runs out of
/// poses, it begins again with bins and steps of half the size.
class pose_search {
public:
    /// No path is found that costs more than `max_cost`.
    void begin(driver& car, const stance& start, const stance& goal, bool from_goal, double max_cost) {
        max_cost_ = max_cost;
        from_goal_ = from_goal;
        origin_ = from_goal ? goal : start;
        target_ = from_goal ? start : goal;
        refinements_ = 0;
        is_driving_ = false;
        earlier_ = {};
        guide_.begin(car, origin_, target_);
    }

    /// Does one unit of work, and whatever more the guide then needs.
    status step(driver& car) {
        if (!is_driving_) {
            const status guided = guide_.advance(car, 1);
            if (guided != status::found) return guided;
            begin_round(car);
        }
        steering edges{{}, *this, car};
        status outcome = loop_.run({}, edges, edges, 1);
        if (outcome == status::unreachable && is_over_limit_) outcome = status::cost_limit;
        if (outcome == status::in_progress || outcome == status::found || refinements_ == max_refinements)
            return outcome;
        ++refinements_;
        earlier_ += loop_.stats();
        begin_round(car);
        return status::in_progress;
    }

    /// Gives the motions of the path that was found, from the start to the goal.
    void write(buffer<leg>& legs) const {
        legs.clear();
        const node_id last = loop_.nodes().parent_id(loop_.found_goal());
        const auto add_curve = [&](stance at) {
            for (const motion move : curve_) {
                legs.push_back({at, move});
                at = at.after(move);
            }
        };
        if (from_goal_) add_curve(target_);
        for (node_id id = last; id != origin_id; id = loop_.nodes().parent_id(id))
            legs.push_back({arrivals_[from_goal_ ? id : loop_.nodes().parent_id(id)].at, arrivals_[id].by});
        if (from_goal_) return;
        std::reverse(legs.begin(), legs.end());
        add_curve(arrivals_[last].at);
    }

    /// Returns how many poses have been taken from the open set.
    std::size_t poses_tried() const { return earlier_.work + (is_driving_ ? loop_.stats().work : 0); }

    search_stats stats() const {
        search_stats all = guide_.stats();
        all += earlier_;
        return is_driving_ ? all += loop_.stats() : all;
    }

    std::size_t memory_bytes() const { return guide_.memory_bytes() + loop_.memory_bytes() + bytes_of(arrivals_); }

private:
    static constexpr int max_refinements = 2;
    static constexpr node_id origin_id = 0;
    static constexpr pose_bin origin_bin{.heading = -1};
    static constexpr pose_bin target_bin{.heading = -2};

    struct arrival_pose {
        stance at;
        motion by;  // as the vehicle drives it, whichever way the search runs
        int gear = 0;
    };

    /// This is both the edges and the goal of the search.
    struct steering : no_goal<pose_graph> {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        pose_search& owner;
        driver& car;

        static double estimate(const pose_bin& bin) { return bin.estimate; }
        static bool is_goal(const pose_bin& bin) { return bin == target_bin; }

        template <class Search, class Visit>
        void successors(const Search& search, Visit /*visit*/) const {
            owner.expand(car, search);
        }
    };

    void begin_round(driver& car) {
        const double scale = 1.0 / (1 << refinements_);
        const double reach = car.body.reach();
        const double coarse = larger(larger(car.body.core_radius() / 2, 0.7), smaller(car.radius / 12, reach + 2));
        bin_side_ = coarse * scale;
        // A multiple of eight, so that the vehicle can line up with corridors along the map's axes and diagonals.
        const double per_turn = full_turn * larger(car.radius, reach) / (step_length() / scale);
        headings_ = 8 * static_cast<int>(std::clamp(std::ceil(per_turn / 8), 2.0, 4096.0)) << refinements_;
        until_curve_ = 0;
        is_over_limit_ = false;
        is_driving_ = true;
        arrivals_.clear();
        arrivals_.push_back({origin_, {}, 0});
        loop_.begin({}, {.bucket_width = step_length()});
        steering edges{{}, *this, car};
        loop_.add_start({}, origin_bin, edges);
    }

    /// A straight step is longer than a bin's diagonal, so it always leaves the bin.
    double step_length() const { return 1.5 * bin_side_; }
    double notch() const { return full_turn / headings_; }
    gears gears_at(int gear) const { return from_goal_ ? gears{0, gear} : gears{gear, 0}; }

    template <class Search>
    void expand(driver& car, const Search& search) {
        // Close the node: with a cost of 0, no later edge can replace the pose that its successors start from.
        search.nodes.set(search.id, search.at, 0, search.nodes.parent_id(search.id), search.at);
        const arrival_pose from = arrivals_[search.id];
        try_curve(car, search, from);

        // Turns end on whole notches, whatever heading the search began with.
        const double notches = from.at.angle / notch();
        const double onwards = from_goal_ ? -1 : 1;
        const std::array turns{onwards * ((std::floor(notches + 0.01) + 1) * notch() - from.at.angle),
                               onwards * ((std::ceil(notches - 0.01) - 1) * notch() - from.at.angle)};
        for (int gear = 1; gear >= (car.reverses ? -1 : 1); gear -= 2) {
            try_motion(car, search, from, {gear * step_length(), 0});
            if (car.radius == 0 && gear < 0) break;
            for (const double turn : turns) try_motion(car, search, from, {gear * car.radius * std::abs(turn), turn});
        }
    }

    template <class Search>
    void try_motion(driver& car, const Search& search, const arrival_pose& from, motion move) {
        const arrival_pose next{from.at.after(from_goal_ ? move * -1 : move), move, move.gear(from.gear)};
        pose_bin bin = bin_of(car, next);
        const node_id known = search.nodes.find({}, bin);
        if (known != no_node && !search.nodes.improves(known, search.g)) return;
        const stance& first = from_goal_ ? next.at : from.at;
        const double step = car.cost(first, move) + car.shift_cost(from.gear, next.gear);
        if (known != no_node && !search.nodes.improves(known, search.g + step)) return;
        if (!car.is_clear(first, move)) return;
        if (search.g + step + norm(target_.at - next.at.at) * car.land.cheapest() > max_cost_) {
            is_over_limit_ = true;
            return;
        }
        const double rest = estimate(car, next);
        const node_id id = search.nodes.id_of({}, bin);
        if (rest == unreached<double> || id == no_node) return;
        bin.estimate = smaller(rest * car.weight, 1e100);
        if (id >= arrivals_.size()) arrivals_.resize(std::size_t{id} + 1);
        arrivals_[id] = next;
        search.offer(id, bin, step);
    }

    /// A curve takes time in proportion to its length, so fewer are tried far from the target.
    template <class Search>
    void try_curve(driver& car, const Search& search, const arrival_pose& from) {
        const double steps_away = norm(target_.at - from.at.at) / larger(step_length(), car.radius / 2);
        if (search.id != origin_id && ++until_curve_ < steps_away / 2) return;
        until_curve_ = 0;
        const node_id id = search.nodes.id_of({}, target_bin);
        if (id == no_node) return;
        const double limit = search.nodes.cost(id) - search.g;
        const auto found = from_goal_ ? car.connect(target_, from.at, gears_at(from.gear), limit)
                                      : car.connect(from.at, target_, gears_at(from.gear), limit);
        if (!found || !search.nodes.improves(id, search.g + found->cost)) return;
        if (search.g + found->cost > max_cost_) {
            is_over_limit_ = true;
            return;
        }
        curve_ = found->moves;
        search.offer(id, target_bin, found->cost);
    }

    /// Returns the greater of two costs: one that knows walls but not headings, and one that knows only headings.
    double estimate(driver& car, const arrival_pose& from) {
        const double by_core = guide_.cost_from(car, from.at);
        const double apart = norm(target_.at - from.at.at);
        // Far from the target a curve adds little to a straight line, and is not worth solving.
        if (by_core == unreached<double> || apart > (car.reverses ? 4 : 8) * larger(car.radius, car.spin_cost))
            return by_core;
        const double terrain = smaller(guide_.terrain_at(car, from.at), guide_.terrain_at(car, target_));
        const priced_manoeuvre curve = from_goal_ ? car.best_curve(target_, from.at, gears_at(from.gear), car.reverses)
                                                  : car.best_curve(from.at, target_, gears_at(from.gear), car.reverses);
        return larger(by_core, curve.cost * terrain);
    }

    pose_bin bin_of(const driver& car, const arrival_pose& pose) const {
        const auto whole = [](double value) { return static_cast<std::int64_t>(std::floor(value + 0.5)); };
        const auto heading = static_cast<int>(whole(pose.at.angle / notch()) % headings_);
        return {static_cast<std::uint32_t>(whole(pose.at.at.x / bin_side_)),
                static_cast<std::uint32_t>(whole(pose.at.at.y / bin_side_)),
                heading < 0 ? heading + headings_ : heading, car.gear_change_cost > 0 ? pose.gear : 0};
    }

    core_guide guide_;
    search_loop<pose_graph, binary_heap> loop_;
    buffer<arrival_pose> arrivals_;  // by node id
    manoeuvre curve_;                // the cheapest so far that reaches the target
    stance origin_;
    stance target_;
    search_stats earlier_;  // of coarser rounds
    double max_cost_ = 0;
    double bin_side_ = 1;
    int headings_ = 16;
    int refinements_ = 0;
    int until_curve_ = 0;
    bool from_goal_ = false;
    bool is_driving_ = false;  // whether the guide has reached the origin
    bool is_over_limit_ = false;
};

}  // namespace lodestar::detail::driving
