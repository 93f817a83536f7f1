// The stages of planning for a fleet, once its map has been read: distances, a first plan, and then cheaper ones.
#pragma once

#include <lodestar/fleet/detail/configuration_search.hpp>
#include <lodestar/fleet/detail/refiner.hpp>
#include <lodestar/fleet/options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

/// How planning stands, and which units are to blame if it has failed.
struct verdict {
    status outcome = status::idle;
    error fault{};
    std::size_t unit = no_unit;
    std::size_t other = no_unit;
};

class solver {
public:
    distances tables;
    schedule plan;  ///< The caller lists each unit's start and goal here.

    solver() = default;
    explicit solver(const fleet_options& options) : options_(options), random_(options.seed) {}

    bool has_plan() const { return stage_ == stage::refining; }

    /// Does about `budget` units of work, and returns the status: `in_progress` until there is no more to do.
    verdict advance(std::size_t& budget) {
        while (debt_.settle(budget) && budget != 0 && !is_finished()) {
            if (memory_bytes() > options_.memory_limit) {
                if (has_plan()) return {status::found};
                return {status::work_limit, errc::fleet_over_memory};
            }
            if (!has_plan() && debt_.owed >= options_.max_work) return {status::work_limit};
            const std::size_t searched = tables.work();
            const verdict now = work_on();
            debt_.owed += tables.work() - searched;
            if (now.outcome != status::in_progress) return now;
        }
        return {is_finished() ? status::found : status::in_progress};
    }

    /// Counts work that the caller has done, and returns how much more there may be before a first plan.
    std::size_t charge(std::size_t work) {
        debt_ = {debt_.owed + work, debt_.paid + work};
        return options_.max_work - smaller(options_.max_work, debt_.owed);
    }

    std::size_t work() const { return debt_.owed; }

    std::size_t memory_bytes() const {
        return tables.memory_bytes() + plan.memory_bytes() + board_.memory_bytes() + search_.memory_bytes() +
               bytes_of(ticks_) + refiner_.memory_bytes();
    }

private:
    enum class stage : std::uint8_t { measuring, searching, tracing, refining };

    /// Work that can stop anywhere is done in pieces of this size, so that how a caller slices it changes nothing.
    static constexpr std::size_t piece = 256;

    bool is_finished() const {
        return has_plan() &&
               (plan.cost == plan.lower_bound || debt_.owed - first_plan_work_ >= options_.improvement_work);
    }

    verdict work_on() {
        switch (stage_) {
        case stage::measuring: return measure();
        case stage::searching: return search();
        case stage::tracing: trace(); break;
        case stage::refining: debt_.owed += refiner_.advance(tables, plan, random_, piece); break;
        }
        return {status::in_progress};
    }

    verdict measure() {
        std::size_t budget = piece;
        if (!board_.fit(tables.roads, budget)) return debt_.owed += piece, verdict{status::in_progress};
        if (next_ == plan.units.size()) return begin_search();
        schedule::unit& own = plan.units[next_];
        if (own.table == no_node) own.table = tables.add(own.goal), ++debt_.owed;
        if (!tables.reach(own.table, own.start, budget)) return {status::in_progress};
        own.distance = tables.distance(own.table, own.start);
        if (own.distance == no_way) return {status::unreachable, errc::cut_off, next_};
        plan.lower_bound += own.distance;
        board_.pieces.push_back({own.start, {}, own.goal, own.table});
        ++next_;
        return {status::in_progress};
    }

    /// The first attempt gives the longest trips priority. An early move can be fatal, as into a one-way street, and a
    /// depth-first search is slow to take it back. So later attempts, each longer than the last, vary who goes first.
    verdict begin_search() {
        buffer<unit_id> order(plan.units.size());
        for (unit_id unit = 0; unit < order.size(); ++unit)
            order[unit] = unit, board_.pieces[unit].at = plan.units[unit].start;
        std::sort(order.begin(), order.end(), [&](unit_id a, unit_id b) {
            return std::pair{plan.units[a].distance, a} > std::pair{plan.units[b].distance, b};
        });
        const std::size_t longest = order.empty() ? 0 : static_cast<std::size_t>(plan.units[order[0]].distance);
        configuration_search::pace how{.steady_ticks = 3 * longest};
        if (stage_ == stage::searching) {
            random_.shuffle(order);
            how.late_units = random_.below(order.size());
            how.head_start = 2 * longest;
            attempt_length_ += smaller(attempt_length_ / 4, unlimited - attempt_length_);
        } else {
            attempt_length_ = 16 * (order.size() + longest + 1);
        }
        tries_left_ = attempt_length_;
        search_.begin(board_, order, how);
        stage_ = stage::searching;
        return {status::in_progress};
    }

    verdict search() {
        debt_.owed += plan.units.size() + 1;
        if (tries_left_-- == 0) return begin_search();
        const status outcome = search_.advance(tables, board_, random_);
        if (outcome == status::unreachable) return {outcome, errc::no_plan};
        if (outcome == status::found) {
            search_.trace(ticks_);
            next_ = 0;
            stage_ = stage::tracing;
        }
        return {status::in_progress};
    }

    /// Copies one unit's route out of the configurations.
    void trace() {
        if (next_ == plan.units.size()) {
            search_ = {};
            first_plan_work_ = debt_.owed;
            stage_ = stage::refining;
            return;
        }
        std::size_t length = ticks_.size();
        while (length > 1 && search_.place(ticks_[length - 2], next_) == plan.units[next_].goal) --length;
        route way(length);
        for (std::size_t i = 0; i < length; ++i) way[i] = search_.place(ticks_[i], next_);
        plan.replace(next_++, way);
        debt_.owed += ticks_.size() / 8 + 1;
    }

    fleet_options options_;
    random_stream random_;
    board board_;
    configuration_search search_;
    buffer<node_id> ticks_;  // the configurations of the first plan
    refiner refiner_;
    work_debt debt_;
    std::size_t first_plan_work_ = 0;
    std::size_t attempt_length_ = 0;  // in successors tried
    std::size_t tries_left_ = 0;
    unit_id next_ = 0;
    stage stage_ = stage::measuring;
};

}  // namespace lodestar::detail::fleets
