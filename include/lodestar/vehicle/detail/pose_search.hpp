// Hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2008) as a graph for the library's search loop. A node is a bin of
// positions and headings, which keeps the exact pose of the cheapest way into it. A curve leads on to the exact target.
#pragma once

#include <lodestar/search/astar.hpp>
#include <lodestar/vehicle/detail/core_guide.hpp>
#include <lodestar/vehicle/detail/driver.hpp>
#include <lodestar/vehicle/detail/pose_lattice.hpp>

#include <algorithm>
#include <cstddef>

namespace lodestar::detail::driving {

/// Searches from the start to the goal, or from the goal back in time to the start. Each time that it stalls or runs
/// out of poses, it begins another round on a finer lattice.
class pose_search {
public:
    /// No path is found that costs more than `max_cost`.
    void begin(driver& car, const stance& start, const stance& goal, bool from_goal, double max_cost) {
        max_cost_ = max_cost;
        from_goal_ = from_goal;
        origin_ = from_goal ? goal : start;
        target_ = from_goal ? start : goal;
        refinements_ = 0;
        coarse_ = {car, 0};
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
        const bool goes_on = outcome == status::in_progress && !is_stalled();
        if (goes_on || outcome == status::found || is_last_round()) return outcome;
        ++refinements_;
        earlier_ += loop_.stats();
        begin_round(car);
        return status::in_progress;
    }

    /// Gives the motions of the path that was found, from the start to the goal.
    void write(buffer<leg>& legs) const {
        legs.clear();
        const node_id last = loop_.nodes().parent_id(loop_.found_goal());
        if (from_goal_) curve_.add_legs(target_, legs);
        for (node_id id = last; id != origin_id; id = loop_.nodes().parent_id(id))
            legs.push_back({arrivals_[from_goal_ ? id : loop_.nodes().parent_id(id)].at, arrivals_[id].by});
        if (from_goal_) return;
        std::reverse(legs.begin(), legs.end());
        curve_.add_legs(arrivals_[last].at, legs);
    }

    /// Returns the work so far, in poses. A block of the guide is far quicker than a pose. From the goal it counts for
    /// more, because that guide seldom adds anything but a quick proof that the start is sealed in.
    std::size_t effort() const {
        return earlier_.work + (is_driving_ ? loop_.stats().work : 0) + guide_.stats().work / (from_goal_ ? 8 : 64);
    }

    search_stats stats() const {
        search_stats all = guide_.stats();
        all += earlier_;
        return is_driving_ ? all += loop_.stats() : all;
    }

    std::size_t memory_bytes() const { return guide_.memory_bytes() + loop_.memory_bytes() + bytes_of(arrivals_); }

private:
    /// A round that has tried this many poses has a large space to fill.
    static constexpr std::size_t many_poses = 30'000;
    static constexpr node_id origin_id = 0;
    static constexpr pose_bin origin_bin{.heading = -1};
    static constexpr pose_bin target_bin{.heading = -2};

    struct arrival_pose {
        stance at;
        motion by;  // as the vehicle drives it, whichever way the search runs
        int gear = 0;
        float by_core = 0;  // the guide's cost from here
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

    /// Further rounds are affordable in a tight spot, which is where they help.
    bool is_last_round() const { return refinements_ >= (loop_.stats().work < many_poses / 4 ? 6 : 2); }

    /// Whether the search has come no nearer for so long that a finer lattice is likelier to help than more of this
    /// one.
    bool is_stalled() const {
        return loop_.stats().work > progress_at_ + many_poses / 4 && !loop_.has_reached({}, target_bin);
    }

    /// Filling a large space finely would take minutes. So in the end only the poses near the search's closest approach
    /// to the target are refined, since that is where it is stuck.
    const pose_lattice& lattice_at(driver& car, const arrival_pose& from) {
        const auto by_core = static_cast<double>(from.by_core);
        if (loop_.stats().work < many_poses) return fine_;
        const double room = (1.5 * car.body.reach() + car.radius) * guide_.terrain_at(car, from.at);
        return by_core <= closest_ + room ? fine_ : coarse_;
    }

    void begin_round(driver& car) {
        fine_ = {car, refinements_};
        closest_ = unreached<double>;
        progress_at_ = 0;
        until_curve_ = 0;
        is_over_limit_ = false;
        is_driving_ = true;
        arrivals_.clear();
        arrivals_.push_back({origin_, {}, 0});
        loop_.begin({}, {.bucket_width = fine_.step_length()});
        steering edges{{}, *this, car};
        loop_.add_start({}, origin_bin, edges);
    }

    gears gears_at(int gear) const { return from_goal_ ? gears{0, gear} : gears{gear, 0}; }

    template <class Search>
    void expand(driver& car, const Search& search) {
        // Close the node: with a cost of 0, no later edge can replace the pose that its successors start from.
        search.nodes.set(search.id, search.at, 0, search.nodes.parent_id(search.id), search.at);
        const arrival_pose from = arrivals_[search.id];
        const pose_lattice& lattice = lattice_at(car, from);
        try_curve(car, search, from, lattice);
        lattice.each_step(car, from.at.angle, from_goal_,
                          [&](motion move) { try_motion(car, search, from, lattice, move); });
    }

    template <class Search>
    void try_motion(driver& car, const Search& search, const arrival_pose& from, const pose_lattice& lattice,
                    motion move) {
        arrival_pose next{from.at.after(from_goal_ ? move * -1 : move), move, move.gear(from.gear)};
        pose_bin bin = lattice.bin_of(next.at, car.gear_change_cost > 0 ? next.gear : 0);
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
        const double by_core = guide_.cost_from(car, next.at);
        const node_id id = search.nodes.id_of({}, bin);
        if (by_core == unreached<double> || id == no_node) return;
        if (by_core < closest_) closest_ = by_core, progress_at_ = loop_.stats().work;
        next.by_core = static_cast<float>(by_core);
        bin.estimate = smaller(larger(by_core, cost_by_curve(car, next)) * car.weight, 1e100);
        if (id >= arrivals_.size()) arrivals_.resize(std::size_t{id} + 1);
        arrivals_[id] = next;
        search.offer(id, bin, step);
    }

    /// A curve takes time in proportion to its length, so fewer are tried far from the target.
    template <class Search>
    void try_curve(driver& car, const Search& search, const arrival_pose& from, const pose_lattice& lattice) {
        const double steps_away = norm(target_.at - from.at.at) / larger(lattice.step_length(), car.radius / 2);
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

    /// The guide knows walls but not headings. This heuristic knows headings but not walls.
    double cost_by_curve(driver& car, const arrival_pose& from) {
        const double apart = norm(target_.at - from.at.at);
        // Far from the target a curve adds little to a straight line, and is not worth solving.
        if (apart > (car.reverses ? 4 : 8) * larger(car.radius, car.spin_cost)) return 0;
        const double terrain = smaller(guide_.terrain_at(car, from.at), guide_.terrain_at(car, target_));
        const priced_manoeuvre curve = from_goal_ ? car.best_curve(target_, from.at, gears_at(from.gear), car.reverses)
                                                  : car.best_curve(from.at, target_, gears_at(from.gear), car.reverses);
        return curve.cost * terrain;
    }

    core_guide guide_;
    search_loop<pose_graph, binary_heap> loop_;
    buffer<arrival_pose> arrivals_;  // by node id
    manoeuvre curve_;                // the cheapest so far that reaches the target
    pose_lattice coarse_;
    pose_lattice fine_;  // of this round
    stance origin_;
    stance target_;
    search_stats earlier_;  // of coarser rounds
    double max_cost_ = 0;
    double closest_ = 0;           // the least cost by the guide of any pose in this round
    std::size_t progress_at_ = 0;  // the work when that last fell
    int refinements_ = 0;
    int until_curve_ = 0;
    bool from_goal_ = false;
    bool is_driving_ = false;  // whether the guide has reached the origin
    bool is_over_limit_ = false;
};

}  // namespace lodestar::detail::driving
