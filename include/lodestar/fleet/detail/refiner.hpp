// Makes a plan cheaper by large neighborhood search (Li and others, "Anytime Multi-Agent Path Finding via Large
// Neighborhood Search", 2021): it routes some units again round all the rest, and keeps the result if it is no worse.
#pragma once

#include <lodestar/fleet/detail/interval_search.hpp>
#include <lodestar/fleet/detail/neighborhoods.hpp>
#include <lodestar/fleet/detail/schedule.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::fleets {

/// The first round takes the whole fleet, shortest trip first. Most delay comes from a unit that has to keep off its
/// goal until the last of the others has crossed it, and in that order the others go round instead.
class refiner {
public:
    /// Does the next piece of work, and returns how much that was. The plan is whole between any two calls.
    std::size_t advance(distances& tables, schedule& plan, random_stream& random, std::size_t budget) {
        std::size_t left = budget;
        if (!taken_.fit(tables.roads.size(), tables.roads.crossing_count(), left)) return budget;
        std::size_t work = 0;
        switch (phase_) {
        case phase::starting: work = choose_all(plan); break;
        case phase::choosing: work = choose(tables, plan, random); break;
        case phase::routing: work = route_on(tables, plan, random, budget); break;
        case phase::dropping: work = drop_draft(tables.roads); break;
        case phase::restoring: work = restore_route(tables.roads, plan); break;
        }
        round_work_ += work;
        return work + 1;
    }

    std::size_t memory_bytes() const {
        return taken_.memory_bytes() + search_.memory_bytes() + picker_.memory_bytes() + bytes_of(chosen_) +
               bytes_of(pending_) + bytes_of(drafts_);
    }

private:
    enum class phase : std::uint8_t { starting, choosing, routing, dropping, restoring };

    /// Expanding a safe interval takes about as long as this many steps of PIBT.
    static constexpr std::size_t work_for_node = 2;

    std::size_t mark(const roadmap& roads, bool present, unit_id unit, const route& way) {
        taken_.mark(present, unit, way, 0, true, [&](vertex from, vertex to) {
            return roads.crossing_count() == 0 ? no_node : roads.step_between(from, to).crossing;
        });
        return way.size() / 2;
    }

    std::size_t choose_all(const schedule& plan) {
        drafts_.resize(plan.units.size());
        for (unit_id unit = 0; unit < plan.units.size(); ++unit) chosen_.push_back(unit);
        std::sort(chosen_.begin(), chosen_.end(), [&](unit_id a, unit_id b) {
            return std::pair{plan.units[a].distance, a} < std::pair{plan.units[b].distance, b};
        });
        retries_ = plan.units.size() / 4 + 4;
        begin_round(plan);
        return plan.units.size();
    }

    std::size_t choose(distances& tables, const schedule& plan, random_stream& random) {
        if (!is_first_round_) picker_.report(larger<std::int64_t>(slack_, 0), round_work_);
        is_first_round_ = false;
        round_work_ = retries_ = 0;
        chosen_.clear();
        std::size_t work = picker_.pick(tables, plan, taken_, random, chosen_);
        for (const unit_id unit : chosen_) work += mark(tables.roads, false, unit, plan.units[unit].way);
        begin_round(plan);
        return work;
    }

    /// The new routes together may be delayed no more than the old ones were.
    void begin_round(const schedule& plan) {
        slack_ = 0;
        for (const unit_id unit : chosen_) slack_ += plan.units[unit].delay();
        pending_ = chosen_;
        reverse_items(pending_);
        begin_route(plan);
        phase_ = phase::routing;
    }

    void begin_route(const schedule& plan) {
        const schedule::unit& own = plan.units[pending_.back()];
        const auto longest = static_cast<tick>(smaller<std::int64_t>(own.distance + slack_, last_tick));
        search_.begin(taken_, {own.start, own.goal, own.table, own.distance, 0, longest});
    }

    std::size_t route_on(distances& tables, schedule& plan, random_stream& random, std::size_t budget) {
        const std::size_t before = search_.stats().work;
        const status outcome = search_.run(tables, taken_, random, budget / work_for_node);
        const std::size_t work = work_for_node * (search_.stats().work - before);
        if (outcome == status::in_progress) return work;
        return work + (outcome == status::found ? keep_draft(tables.roads, plan) : make_way(tables, plan, random));
    }

    tick delay_of_draft(const schedule& plan, unit_id unit) const {
        return static_cast<tick>(drafts_[unit].size()) - 1 - plan.units[unit].distance;
    }

    std::size_t keep_draft(const roadmap& roads, schedule& plan) {
        const unit_id unit = pending_.back();
        pending_.pop_back();
        search_.write(drafts_[unit]);
        slack_ -= delay_of_draft(plan, unit);
        const std::size_t work = mark(roads, true, unit, drafts_[unit]);
        if (!pending_.empty()) return begin_route(plan), work;
        for (const unit_id each : chosen_) plan.replace(each, drafts_[each]), drafts_[each].clear();
        phase_ = phase::choosing;
        return work;
    }

    /// A unit has found no route. If retries are left, those in its way give up theirs and are routed after it.
    std::size_t make_way(distances& tables, const schedule& plan, random_stream& random) {
        const unit_id stuck = pending_.back();
        buffer<unit_id> blockers;
        std::size_t work = 0;
        if (retries_ != 0) {
            work =
                each_blocker(tables, taken_, random, plan.units[stuck], plan.units[stuck].start, 0, [&](unit_id other) {
                    if (!includes(blockers, other)) blockers.push_back(other);
                });
        }
        if (blockers.empty() || blockers.size() > retries_) {
            slack_ = 0;
            next_ = 0;
            phase_ = phase::dropping;
            return work;
        }
        retries_ -= blockers.size();
        pending_.pop_back();
        for (const unit_id other : blockers) {
            slack_ += delay_of_draft(plan, other);
            work += mark(tables.roads, false, other, drafts_[other]);
            drafts_[other].clear();
            pending_.push_back(other);
        }
        pending_.push_back(stuck);
        begin_route(plan);
        return work;
    }

    std::size_t drop_draft(const roadmap& roads) {
        const unit_id unit = chosen_[next_++];
        const std::size_t work = mark(roads, false, unit, drafts_[unit]);
        drafts_[unit].clear();
        if (next_ == chosen_.size()) phase_ = phase::restoring;
        return work;
    }

    std::size_t restore_route(const roadmap& roads, const schedule& plan) {
        const unit_id unit = chosen_[--next_];
        if (next_ == 0) phase_ = phase::choosing;
        return mark(roads, true, unit, plan.units[unit].way);
    }

    reservations taken_;
    interval_search search_;
    neighborhoods picker_;
    buffer<unit_id> chosen_;   // the units of this round
    buffer<unit_id> pending_;  // those that have no draft yet, the next one last
    vector<route> drafts_;     // by unit
    std::int64_t slack_ = 0;
    std::size_t retries_ = 0;
    std::size_t next_ = 0;
    std::size_t round_work_ = 0;
    phase phase_ = phase::starting;
    bool is_first_round_ = true;
};

}  // namespace lodestar::detail::fleets
