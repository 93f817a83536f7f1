// Answers a query of a mesh by one search or, if that fails, by the few more that say why or get nearest.
#pragma once

#include <lodestar/navmesh/detail/searching/mesh_query.hpp>
#include <lodestar/navmesh/detail/searching/search_repair.hpp>
#include <lodestar/navmesh/detail/searching/sliding.hpp>
#include <lodestar/navmesh/detail/searching/trail_maker.hpp>
#include <lodestar/navmesh/detail/searching/trail_refiner.hpp>
#include <lodestar/navmesh/detail/searching/write_line.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::exact {

class mesh_engine {
public:
    static void forget_map() {}
    static bool prepare(const navmesh& /*mesh*/) { return true; }

    verdict start(const navmesh& mesh, const mesh_query& asked) {
        earlier_work_ = {};
        has_searched_ = false;
        return begin({mesh, asked});
    }

    verdict run(const navmesh& mesh, const mesh_query& asked, std::size_t budget) {
        const task now{mesh, asked};
        for (;;) {
            const std::size_t before = state_.loop.stats().work;
            const status outcome = cone_search{state_, now.ground}.run(budget);
            if (outcome == status::in_progress) return {};
            draw_work(budget, state_.loop.stats().work - before);
            const verdict result = outcome == status::found ? after_success(now) : after_failure(now, outcome);
            if (result.outcome != status::in_progress) return result;
        }
    }

    /// Carries on after edits. A path that they have spoiled, or a failure, is searched for afresh.
    verdict follow_edits(const navmesh& mesh, const mesh_query& asked, status outcome, bool is_replaced) {
        if (const verdict placed = asked.place(mesh); placed.refused()) return placed;
        const task now{mesh, asked};
        if (is_replaced) return begin(now);
        is_edited_ = true;
        if (outcome == status::found && !is_partial_)
            return (cost_ = price_trail(now.ground, state_.walls, trail_)) >= 0 && cost_ <= now.cost_limit
                       ? verdict{outcome}
                       : begin(now);
        if (outcome != status::in_progress || !repair_search(state_, now.ground, stamp_, starts_, goals_))
            return begin(now);
        stamp_ = now.plan.stamp();
        return {};
    }

    void write(const navmesh& mesh, const mesh_query& asked, status outcome, mesh_path& path) {
        const task now{mesh, asked};
        const bool is_whole = outcome == status::found || outcome == status::partial;
        if (!is_whole) make_trail(now, nearest_turn(now));
        const auto given = [](const placed_end& end, const vector<mesh_point>& all) {
            return end.is_moved ? nullptr : &all[end.given];
        };
        write_line(now.plan, trail_, first_.ground.ground, given(first_, asked.starts),
                   is_whole ? given(last_, asked.goals) : nullptr, outcome, cost_, asked.options.radius, path);
        if (is_edited_ || now.ground.is_uneven() || state_.rules.excess != 0) path_writer::doubt(path);
    }

    search_stats stats() const {
        return has_searched_ ? search_stats{earlier_work_} += state_.loop.stats() : earlier_work_;
    }
    std::size_t memory_bytes() const {
        return state_.memory_bytes() + finder_.memory_bytes() + bytes_of(trail_) + bytes_of(chain_);
    }

private:
    /// The share, in 256ths, by which a query raises its estimates if it accepts a longer line or prices differ.
    static constexpr number haste = 40;

    enum class pass : std::uint8_t {
        first,       ///< It goes for the goals as they were placed.
        thorough,    ///< It does the same with no haste and no gates, either of which may miss a way.
        exploring,   ///< It finds the nearest place in reach.
        to_nearest,  ///< It goes there.
        as_point,    ///< It tells whether only the radius is in the way.
    };

    struct task {
        task(const navmesh& mesh, const mesh_query& query)
            : plan(mesh_access::plan(mesh)), asked(query), options(query.options), ground(plan, options.prices),
              radius(radius_of(plan.frame(), options.radius)), snap(reach_of(plan.frame(), options.snap_within)),
              cost_limit(options.max_cost ? plan.frame().units(*options.max_cost) + ground_tolerance
                                          : unreached<number>) {}

        const floor_plan& plan;
        const mesh_query& asked;
        const mesh_options& options;
        unit_ground ground;
        number radius;
        number snap;
        number cost_limit;
    };

    bool may_reach(const task& now, node_id face) const {
        const auto is_joined = [&](const placed_end& start) {
            return now.plan.part_of(start.ground.face) == now.plan.part_of(face);
        };
        return !now.plan.links().empty() || first_where(starts_.ends, is_joined) < starts_.ends.size();
    }

    verdict begin(const task& now) {
        stamp_ = now.plan.stamp();
        is_edited_ = is_partial_ = false;
        if (const verdict placed = place_starts(now, now.radius); placed.refused()) return placed;
        if (const verdict placed = place_goals(now, now.radius); placed.outcome != status::in_progress) return placed;
        const bool is_hasty = !now.options.shortest && !now.options.max_cost;
        if (!now.ground.is_uneven())
            return begin_pass(now, pass::first, {now.radius, is_hasty ? haste : 0, now.cost_limit});
        // Such a line is never known to be the cheapest, and estimates at the lowest price are far too low.
        return begin_pass(now, pass::first, {now.radius, is_hasty ? 3 * haste : now.options.max_cost ? 0 : haste});
    }

    verdict place_starts(const task& now, number radius) {
        starts_.clear();
        error fault = errc::empty_set;
        for (node_id i = 0; i < now.asked.starts.size(); ++i) {
            placed_end end{{}, i, false};
            fault = place_end(
                now.ground, finder_, now.asked.starts[i], now.snap, [](node_id /*face*/) { return true; }, end);
            if (fault) continue;
            each_side(now.ground, end,
                      [&](const placed_end& side) { starts_.add(now.ground, state_.walls, side, radius); });
        }
        if (!starts_.ends.empty()) return {};
        return fault ? verdict{status::invalid_start, fault} : verdict{status::too_narrow, errc::too_narrow};
    }

    /// Goals that are cut off are left out. If none is left, `closest` goes for the nearest ground that may be in
    /// reach.
    verdict place_goals(const task& now, number radius) {
        goals_.clear();
        state_.nearest.goals.clear();
        error fault = errc::empty_set;
        bool is_any_placed = false;
        has_moved_goal_ = false;
        const auto accepts = [&](node_id face) { return may_reach(now, face); };
        for (node_id i = 0; i < now.asked.goals.size(); ++i) {
            placed_end end{{}, i, false};
            fault = place_end(now.ground, finder_, now.asked.goals[i], now.snap, accepts, end);
            if (fault && fault != errc::off_mesh) continue;
            if (now.options.closest || now.snap > 0)
                state_.nearest.goals.push_back(position::of(now.asked.goals[i], now.plan));
            if (fault) {
                is_any_placed |= now.snap > 0 && !place_end(
                                                     now.ground, finder_, now.asked.goals[i], now.snap,
                                                     [](node_id /*face*/) { return true; }, end);
                continue;
            }
            is_any_placed = true;
            has_moved_goal_ |= end.is_moved;
            each_side(now.ground, end, [&](const placed_end& side) {
                if (accepts(side.ground.face)) goals_.add(now.ground, state_.walls, side, radius);
            });
        }
        if (goals_.ends.empty() && now.options.closest && state_.nearest.goals.size() == 1) {
            const spot nearest =
                finder_.find_nearest(now.plan, state_.nearest.goals[0], number{1} << 61,
                                     [&](node_id face) { return now.ground.price(face) != 0 && accepts(face); });
            if (nearest) add_stop(now, nearest.face, nearest.at(), radius);
            // A disc is known to be as near as it can get only if it stands straight back from the nearest ground.
            const auto is_aside = [&](const body_spot& body) {
                return length(nearest.at() - body.at) > radius + ground_tolerance;
            };
            if (first_where(goals_.bodies, is_aside) < goals_.bodies.size()) goals_.clear();
            is_partial_ = true;
        }
        return is_any_placed || (now.options.closest && !state_.nearest.goals.empty())
                   ? verdict{}
                   : verdict{status::invalid_goal, fault};
    }

    /// Adds a goal of the search's own choosing, which is where the whole disc fits.
    void add_stop(const task& now, node_id face, site at, number radius) {
        state_.walls.each_body(now.ground, face, at, radius, [&](body_spot body) { add_body(now, body, radius); });
    }

    void add_body(const task& now, body_spot body, number radius) {
        goals_.bodies.push_back({body.at, body.face, radius});
        goals_.ends.push_back({spot_finder::spot_in(now.plan, body.face, body.at), 0, true});
    }

    verdict begin_pass(const task& now, pass kind, search_rules rules) {
        earlier_work_ = stats();
        has_searched_ = true;
        pass_ = kind;
        state_.rules = rules;
        if (rules.purpose == search_purpose::exploring) goals_.clear(), state_.nearest.forget();
        state_.goals = goals_.bodies;
        cone_search{state_, now.ground}.begin(starts_.bodies);
        return rules.purpose == search_purpose::exploring || !goals_.ends.empty()
                   ? verdict{}
                   : after_failure(now, status::unreachable);
    }

    verdict after_success(const task& now) {
        if (pass_ == pass::as_point) return is_edited_ ? begin(now) : verdict{status::too_narrow, errc::too_narrow};
        make_trail(now, sight::index_of(state_.loop.found_goal()));
        if (cost_ < 0) return begin(now);
        return {cost_ > now.cost_limit ? status::cost_limit : is_partial_ ? status::partial : status::found};
    }

    verdict after_failure(const task& now, status outcome) {
        if (is_edited_) return begin(now);
        if (outcome != status::unreachable || pass_ == pass::as_point) return {outcome};
        const search_rules thorough{.radius = now.radius, .ignores_prices = true};
        const bool may_have_missed =
            state_.rules.excess != 0 || (now.ground.is_uneven() && !state_.rules.ignores_prices);
        if (may_have_missed && !goals_.ends.empty())
            return begin_pass(now, pass_ == pass::first ? pass::thorough : pass_, thorough);
        const bool may_snap = now.snap > 0 && (has_moved_goal_ || now.radius > 0);
        if (pass_ <= pass::thorough && (now.options.closest || may_snap))
            return begin_pass(now, pass::exploring,
                              {.radius = now.radius, .ignores_prices = true, .purpose = search_purpose::exploring});
        if (pass_ == pass::exploring && aim_at_nearest(now))
            return begin_pass(now, pass::to_nearest, {.radius = now.radius});
        if (pass_ == pass::to_nearest && now.options.closest && sure_stop_.face != no_node) {
            goals_.clear();
            add_body(now, sure_stop_, now.radius);
            sure_stop_.face = no_node;
            is_partial_ = true;
            return begin_pass(now, pass::to_nearest, thorough);
        }
        if (now.radius == 0) return {status::unreachable};
        place_starts(now, 0);
        place_goals(now, 0);
        return begin_pass(now, pass::as_point, {.ignores_prices = true});
    }

    bool aim_at_nearest(const task& now) {
        nearest_reach& nearest = state_.nearest;
        sure_stop_ = nearest.best;
        if (now.radius > 0) {
            // The search tried only one place in each face, and a disc may get nearer by rolling into a gap.
            const cast_end end = slide(now.ground, state_.walls, nearest.best.face, nearest.best.at,
                                       nearest.goals[nearest.goal].nearest_site(), now.radius);
            nearest.offer(now.plan, {end.at, end.face, now.radius});
        }
        const number reach = now.snap + now.radius + ground_tolerance;
        is_partial_ = now.snap == 0 || product(reach, reach) < nearest.least ||
                      (!has_moved_goal_ && product(now.snap, now.snap) < nearest.least);
        add_stop(now, nearest.best.face, nearest.best.at, now.radius);
        return !is_partial_ || now.options.closest;
    }

    node_id nearest_turn(const task& now) const {
        node_id best = 0;
        wide least{0};
        for (const mesh_point& goal : now.asked.goals) {
            if (position_error(goal, now.plan.source().ground)) continue;
            const position wanted = position::of(goal, now.plan);
            if (best == 0) least = wanted.squared_distance(state_.turns[0].at);
            for (node_id i = 0; i < state_.turns.size() && pass_ != pass::as_point; ++i) {
                const turn& each = state_.turns[i];
                const bool is_valid = each.is_settled && each.role != turn_role::goal && each.g <= now.cost_limit;
                if (is_valid && wanted.squared_distance(each.at) < least)
                    least = wanted.squared_distance(each.at), best = i;
            }
        }
        return best;
    }

    /// Its cost is -1 if an edit has spoiled it. A way that has not got to a goal is then only the start.
    void make_trail(const task& now, node_id last) {
        node_id first = last;
        while (state_.turns[first].parent != no_node) first = state_.turns[first].parent;
        const node_id start = state_.turns[first].tag;
        first_ = starts_.ends[start];
        trail_.clear();
        trail_maker maker{state_, now.ground, trail_};
        maker.add(first_.ground.at(), first_.ground.face, 0);
        maker.add(starts_.bodies[start].at, starts_.bodies[start].face, starts_.bodies[start].room);
        const bool is_whole = state_.turns[last].role == turn_role::goal;
        if (!maker.add_way_to(last, chain_)) return cost_ = is_whole ? -1 : 0, trail_.resize(1);
        if (is_whole) {
            last_ = goals_.ends[state_.turns[last].tag];
            maker.add(last_.ground.at(), last_.ground.face, goals_.bodies[state_.turns[last].tag].room);
        }
        if (now.ground.is_uneven() && !is_edited_) trail_refiner{now.ground, state_.walls}.refine(trail_);
        cost_ = is_edited_ || now.ground.is_uneven() ? price_trail(now.ground, state_.walls, trail_) : -1;
        if (cost_ < 0 && !is_edited_) cost_ = price_evenly(now.ground, trail_);
        if (cost_ < 0 && !is_whole) cost_ = 0, trail_.resize(1);
    }

    search_state state_;
    spot_finder finder_;
    placed_ends starts_;
    placed_ends goals_;
    trail trail_;
    buffer<node_id> chain_;
    placed_end first_{};
    placed_end last_{};
    body_spot sure_stop_{};  // It is known to be in reach, should the disc have rolled too deep into a gap.
    number cost_ = 0;
    search_stats earlier_work_;
    std::uint32_t stamp_ = 0;
    pass pass_ = pass::first;
    bool has_searched_ = false;
    bool has_moved_goal_ = false;
    bool is_partial_ = false;
    bool is_edited_ = false;  // since the ends were placed
};

}  // namespace lodestar::detail::exact
