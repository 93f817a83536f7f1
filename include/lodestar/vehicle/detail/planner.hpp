// One vehicle's query from its checks to its path, a slice at a time. It knows nothing of the map's type.
#pragma once

#include <lodestar/search/detail/query.hpp>
#include <lodestar/vehicle/detail/frame.hpp>
#include <lodestar/vehicle/detail/near_miss.hpp>
#include <lodestar/vehicle/detail/pose_search.hpp>
#include <lodestar/vehicle/detail/shortener.hpp>

#include <array>
#include <cstddef>

namespace lodestar::detail::driving {

/// It is far easier to find the way out of a tight spot than into one. So if the search from the start does not finish
/// soon, one from the goal takes turns with it, and the first to end decides.
class planner {
public:
    status outcome() const { return state_->outcome; }

    status stop(verdict why) {
        state_ = why;
        return why.outcome;
    }

    /// Takes a query, which `restart` then begins.
    void assign(const query_frame& frame, const vehicle_options& options) {
        stop({status::idle});
        frame_ = frame;
        max_work_ = options.max_work.value_or(unlimited);
        cancel_ = options.cancel;
        searching_ = 0;
        earlier_ = {};
        paid_ = 0;
        next_poll_ = 0;
        options_error_ = frame.space.error() ? error{} : car_.assign(options, frame.scale());
    }

    /// Begins the query on the map as it is now. Work that was done before still counts.
    status restart(const map_reader& map) {
        stop({status::idle});
        search_afresh(first_limit());
        is_optimistic_ = false;
        if (const error fault = frame_.space.error()) return stop({status::invalid_map, fault});
        if (options_error_) return stop({status::invalid_option, options_error_});
        car_.land.reset(map);
        if (const error fault = end_error(frame_.from)) return stop({status::invalid_start, fault});
        if (const error fault = end_error(frame_.to)) return stop({status::invalid_goal, fault});
        const stance given = frame_.in_cells(frame_.from);
        start_ = near_miss{car_, given, frame_.in_cells(frame_.to)}.best_start();
        if ((start_.at != given.at || start_.facing != given.facing) && !car_.fits(start_)) start_ = given;
        return stop({status::in_progress});
    }

    /// A step that does more than the budget allows is paid for by later slices.
    status advance(std::size_t budget) {
        paid_ += smaller(budget, unlimited - paid_);
        while (outcome() == status::in_progress) {
            const std::size_t work = stats().work;
            if (work >= max_work_) return stop({status::work_limit});
            if (work >= paid_) return outcome();
            if (cancel_ && work >= next_poll_) {
                next_poll_ = work + 1024;
                if (cancel_()) return stop({status::cancelled});
            }
            // Should memory run out in the step, the search is left idle.
            stop({status::idle});
            stop({step()});
            if (const errc fault = car_.land.fault(); fault != errc::none) stop({status::invalid_cost, fault});
        }
        paid_ = smaller(paid_, stats().work);
        return outcome();
    }

    /// Whether a path was found among cells that were not all open at the same time, so that it needs a `review`.
    bool is_unconfirmed() const { return is_optimistic_ && outcome() == status::found; }

    /// Checks a path or a failure against the map as it is now, and searches again if it may no longer hold.
    status review(const map_reader& map) {
        const status answer = outcome();
        // Should memory run out, the search is left idle.
        stop({status::idle});
        if (answer == status::found) return path_survives(map) ? stop({answer}) : restart(map);
        if (map.size != car_.land.size()) return restart(map);
        const improvement gained = car_.land.keep_best(map);
        if (car_.land.fault() != errc::none) return restart(map);
        if (!gained.has_opened && !(gained.is_cheaper && answer == status::cost_limit)) return stop({answer});
        // A search of the map as it is now would be out of date again by its end, if a wall moves in every frame. So
        // this one takes each cell at the best that it has been, and its failure holds wherever those walls go next.
        search_afresh(first_limit());
        is_optimistic_ = true;
        return stop({status::in_progress});
    }

    status write(vehicle_path& path) const {
        if (outcome() != status::found) return path_writer::fail(path, outcome(), state_->cause), outcome();
        path_writer::write(path, status::found, [&](route<vehicle_pose>& out) {
            frame_.write(legs_, out);
            return cost_ * frame_.space.cell_size;
        });
        path_writer::doubt(path);
        return status::found;
    }

    search_stats stats() const {
        search_stats all = earlier_;
        for (std::size_t i = 0; i < searching_; ++i) all += searches_[i].stats();
        return all;
    }

    std::size_t memory_bytes() const {
        return car_.memory_bytes() + searches_[0].memory_bytes() + searches_[1].memory_bytes() +
               shortener_.memory_bytes() + bytes_of(legs_);
    }

private:
    /// The search from the start runs alone for this many poses.
    static constexpr std::size_t head_start = 1000;

    error end_error(const pose& given) {
        if (const error fault = query_frame::error_of(given)) return fault;
        const stance at = frame_.in_cells(given);
        if (position_error(at.at) || !car_.land.contains({at.at, at.at})) return errc::outside_map;
        return car_.fits(at) ? errc::none : errc::unit_does_not_fit;
    }

    /// Whether the path still holds on the map as it is now. It is priced again.
    bool path_survives(const map_reader& map) {
        car_.land.reset(map);
        is_optimistic_ = false;
        for (const leg& part : legs_) {
            if (!car_.is_clear(part.from, part.move)) return false;
        }
        price();
        return !end_error(frame_.to) && car_.land.fault() == errc::none && cost_ <= car_.max_cost;
    }

    /// Shortening may bring a path under `max_cost`, so at first the search may go somewhat past it.
    double first_limit() const { return smaller(car_.max_cost, 1e300) * 1.25; }

    void search_afresh(double limit) {
        earlier_ = stats();
        searching_ = 0;
        search_limit_ = limit;
        is_shortening_ = false;
    }

    /// No search is needed if the best curve on open ground is clear, and crosses only the cheapest terrain.
    bool drives_directly() {
        const stance to = frame_.in_cells(frame_.to);
        const double least = car_.best_curve(start_, to, {}, car_.reverses).cost * car_.land.cheapest();
        const auto found = car_.connect(start_, to, {}, smaller(least * (1 + 1e-6), car_.max_cost));
        if (!found) return false;
        legs_.clear();
        found->moves.add_legs(start_, legs_);
        cost_ = found->cost;
        return true;
    }

    status step() {
        if (is_shortening_) {
            ++earlier_.work;
            if (!shortener_.step(car_, legs_)) return status::in_progress;
            price();
            if (cost_ <= car_.max_cost || search_limit_ == car_.max_cost) return status::found;
            search_afresh(car_.max_cost);
            return status::in_progress;
        }
        if (searching_ == 0 && drives_directly()) return status::found;
        const std::size_t effort_from_goal = searching_ == 2 ? searches_[1].effort() : 0;
        const std::size_t turn = searching_ > 0 && searches_[0].effort() > head_start + effort_from_goal ? 1 : 0;
        pose_search& search = searches_[turn];
        if (turn == searching_) {
            search.begin(car_, start_, frame_.in_cells(frame_.to), turn == 1, search_limit_);
            ++searching_;
        }
        const status ending = search.step(car_);
        if (ending != status::found) return ending;
        search.write(legs_);
        shortener_.begin();
        is_shortening_ = true;
        return status::in_progress;
    }

    void price() { cost_ = car_.cost(legs_, 0, legs_.size(), {}); }

    driver car_;
    std::array<pose_search, 2> searches_;  // from the start, and from the goal
    shortener shortener_;
    buffer<leg> legs_;
    query_frame frame_;
    stance start_;
    callback<bool()> cancel_;
    kept_verdict state_;
    error options_error_;
    search_stats earlier_;       // all the work that the searches do not count themselves
    std::size_t searching_ = 0;  // how many of them have begun
    std::size_t max_work_ = unlimited;
    std::size_t paid_ = 0;  // the sum of the budgets
    std::size_t next_poll_ = 0;
    double search_limit_ = 0;
    double cost_ = 0;
    bool is_shortening_ = false;
    bool is_optimistic_ = false;  // whether the search takes each cell at the best that it has been
};

}  // namespace lodestar::detail::driving
