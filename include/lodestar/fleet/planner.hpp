// Plans every tick of many units' trips at once: in one call, or by a planner that works in slices.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/fleet/detail/map_reader.hpp>
#include <lodestar/fleet/detail/solver.hpp>
#include <lodestar/fleet/options.hpp>
#include <lodestar/fleet/plan.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace lodestar {

/// Plans for a fleet in slices, on any graph with a node count. It refers to the map and does not copy it.
template <class Map>
class fleet_planner {
    using node = node_t<Map>;
    using verdict = detail::fleets::verdict;

public:
    using plan_type = fleet_plan<node>;

    explicit fleet_planner(const Map& map) : map_(detail::watched(map)) {}
    explicit fleet_planner(const Map&&) = delete;  // a temporary would dangle
    LODESTAR_ASSIGNED_WHOLE(fleet_planner)

    /// Begins planning for `advance` to carry out, dropping any earlier work. Unit `i` goes from `starts[i]` to
    /// `goals[i]`. Both lists are copied.
    template <class Starts = std::initializer_list<node>, class Goals = std::initializer_list<node>>
    status start(const Starts& starts, const Goals& goals, const fleet_options& options = {}) {
        verdict_ = verdict{};
        solver_ = detail::fleets::solver{options};
        is_read_ = false;
        is_sliced_ = false;
        verdict_ = take_in(starts, goals, options);
        return verdict_->outcome;
    }

    /// Does `budget` units of work, on average. It returns `in_progress` until it has found a plan and spent its
    /// `improvement_work`. With no edits, slices end in the very plan that `plan_fleet` gives.
    status advance(std::size_t budget) {
        if (verdict_->outcome != status::in_progress) return verdict_->outcome;
        if (const verdict loss = map_loss(); loss.outcome != status::idle) return end(loss);
        verdict_ = verdict{};  // it stays idle if the map or the allocator throws
        is_sliced_ = is_sliced_ || budget != unlimited;
        if (!is_read_) {
            const std::size_t given = detail::smaller(detail::smaller(budget, unlimited - 1), solver_.charge(0));
            std::size_t left = given;
            is_read_ = reader_.read_on(*map_, solver_.tables.roads, left);
            if (reader_.fault()) return end(map_fault(reader_.fault()));
            if (solver_.charge(detail::draw_work(budget, given - left)) == 0) return end({status::work_limit});
            if (!is_read_) return end({status::in_progress});
        }
        const verdict now = solver_.advance(budget);
        if (now.outcome == status::unreachable && !reader_.is_current(*map_)) return end({status::map_changed});
        return end(now);
    }

    /// Returns whether `take` would give a plan now, although more work may make it cheaper.
    bool has_plan() const {
        return solver_.has_plan() && (verdict_->outcome == status::in_progress || verdict_->outcome == status::found);
    }

    /// Returns the cost of the best plan so far, or 0 if there is none.
    std::int64_t cost() const { return has_plan() ? solver_.plan.cost : 0; }

    /// Returns a cost that no plan is below. It rises until the search for a first plan begins.
    std::int64_t lower_bound() const { return solver_.plan.lower_bound; }

    /// Returns the best plan so far, or one that says why there is none. Planning can go on afterwards. If an edit
    /// since `start` has taken away one of its steps, the status is `map_changed`.
    [[nodiscard]] plan_type take() const {
        if (!has_plan()) return failed(verdict_);
        if (const verdict loss = map_loss(); loss.outcome != status::idle) return failed(loss);
        plan_type plan;
        const detail::fleets::schedule& best = solver_.plan;
        plan.places_.reserve(static_cast<std::size_t>(best.cost) + best.units.size());
        plan.ends_.reserve(best.units.size());
        for (const auto& unit : best.units) {
            for (const node_id at : unit.way) plan.places_.push_back(reader_.node_of(*map_, solver_.tables.roads, at));
            plan.ends_.push_back(plan.places_.size());
            plan.makespan_ = detail::larger(plan.makespan_, unit.arrival());
        }
        const bool may_be_edited = !reader_.is_current(*map_) || (is_sliced_ && !reader_.sees_edits);
        if (may_be_edited && !is_walkable(plan)) return failed({status::map_changed});
        plan.lower_bound_ = best.lower_bound;
        plan.status_ = status::found;
        return plan;
    }

    /// Stops planning. The status becomes `found` if it has a plan by now, and otherwise `cancelled`.
    void cancel() {
        if (verdict_->outcome == status::in_progress) end({has_plan() ? status::found : status::cancelled});
    }

    /// Returns the work done since `start`.
    std::size_t work() const { return solver_.work(); }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return solver_.memory_bytes(); }

private:
    status end(const verdict& now) {
        verdict_ = now;
        return now.outcome;
    }

    static verdict map_fault(error fault) { return {detail::fleets::status_of_map(fault), fault}; }

    verdict map_loss() const {
        if (!map_) return {status::invalid_map, errc::no_map};
        return {reader_.has_same_shape(*map_) ? status::idle : status::map_changed};
    }

    template <class Starts, class Goals>
    verdict take_in(const Starts& starts, const Goals& goals, const fleet_options& options) {
        if (!map_) return {status::invalid_map, errc::no_map};
        if (const error fault = reader_.begin(*map_, solver_.tables.roads, options.memory_limit))
            return map_fault(fault);
        detail::vector<node_id> from;
        detail::vector<node_id> to;
        if (const verdict bad = list_ends(starts, status::invalid_start, errc::shared_start, from); bad.fault)
            return bad;
        if (const verdict bad = list_ends(goals, status::invalid_goal, errc::shared_goal, to); bad.fault) return bad;
        if (from.size() != to.size()) {
            return {from.size() < to.size() ? status::invalid_start : status::invalid_goal, errc::unequal_lists,
                    detail::smaller(from.size(), to.size())};
        }
        solver_.plan.units.reserve(from.size());
        for (std::size_t unit = 0; unit < from.size(); ++unit) solver_.plan.units.push_back({from[unit], to[unit]});
        return {status::in_progress};
    }

    template <class Ends>
    verdict list_ends(const Ends& ends, status if_bad, errc if_shared, detail::vector<node_id>& vertices) const {
        detail::vector<std::pair<node_id, std::size_t>> sorted;
        for (const node& end : ends) {
            if (const error fault = detail::end_error(*map_, end)) return {if_bad, fault, vertices.size()};
            sorted.emplace_back(reader_.vertex_of(*map_, end), vertices.size());
            vertices.push_back(sorted.back().first);
        }
        std::sort(sorted.begin(), sorted.end());
        for (std::size_t i = 1; i < sorted.size(); ++i) {
            if (sorted[i].first == sorted[i - 1].first)
                return {if_bad, if_shared, sorted[i].second, sorted[i - 1].second};
        }
        return {};
    }

    bool is_walkable(const plan_type& plan) const {
        for (std::size_t unit = 0; unit < plan.size(); ++unit) {
            const std::span<const node> route = plan.route(unit);
            for (std::size_t i = 0; i < route.size(); ++i) {
                if (detail::end_error(*map_, route[i])) return false;
                if (i == 0 || route[i] == route[i - 1]) continue;
                if (detail::edge_cost(*map_, route[i - 1], route[i]) == detail::unreached<cost_t<Map>>) return false;
            }
        }
        return true;
    }

    static plan_type failed(const verdict& why) {
        plan_type plan;
        plan.status_ = why.outcome;
        plan.error_ = why.fault;
        plan.faulty_unit_ = why.unit;
        plan.other_unit_ = why.other;
        return plan;
    }

    detail::graph_handle<Map> map_;
    detail::fleets::map_reader<Map> reader_;
    detail::fleets::solver solver_;
    detail::reset_on_move<verdict, status::idle> verdict_;
    bool is_read_ = false;
    bool is_sliced_ = false;
};

/// Returns a place for each unit at each tick, such that no two share a place, swap, or cross on a diagonal. A step or
/// a wait takes one tick, whatever the edge costs. If there is a plan it finds one, unless `max_work` or `memory_limit`
/// runs out first.
template <class Map, class Starts = std::initializer_list<node_t<Map>>,
          class Goals = std::initializer_list<node_t<Map>>>
[[nodiscard]] fleet_plan<node_t<Map>> plan_fleet(const Map& map, const Starts& starts, const Goals& goals,
                                                 const fleet_options& options = {}) {
    fleet_planner<Map> planner{map};
    planner.start(starts, goals, options);
    planner.advance(unlimited);
    return planner.take();
}

}  // namespace lodestar
