// Answers a query of a mesh by one search or, if that fails, by the few more that say why or get nearest.
#pragma once

#include <lodestar/navmesh/detail/searching/pocket_search.hpp>
#include <lodestar/navmesh/detail/searching/search_repair.hpp>
#include <lodestar/navmesh/detail/searching/sliding.hpp>
#include <lodestar/navmesh/detail/searching/trail_maker.hpp>
#include <lodestar/navmesh/detail/searching/trail_refiner.hpp>
#include <lodestar/navmesh/detail/searching/write_line.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail::exact {

/// Its verdict is `idle` if edits have spoiled the answer, so that it must begin again.
class mesh_passes {
public:
    void forget_work() { earlier_work_ = {}, has_searched_ = false; }

    verdict begin(const mesh_task& now) {
        stamp_ = now.plan.stamp();
        is_edited_ = ends_.is_partial = false;
        if (const verdict placed = ends_.place_starts(now, state_.walls, now.radius); placed.refused()) return placed;
        if (const verdict placed = ends_.place_goals(now, state_, now.radius); placed.outcome != status::in_progress)
            return placed;
        const bool is_hasty = !now.options.shortest && !now.options.max_cost;
        if (!now.ground.is_uneven())
            return begin_pass(now, pass::first, {now.radius, is_hasty ? haste : 0, now.cost_limit});
        // Such a line is never known to be the cheapest, and estimates at the lowest price are far too low.
        return begin_pass(now, pass::first, {now.radius, now.options.max_cost ? 0 : priced_haste(now)});
    }

    verdict run(const mesh_task& now, std::size_t& budget) {
        for (;;) {
            const std::size_t before = state_.loop.stats().work;
            verdict result;
            if (before >= pocket_.due_at()) {
                if (budget == 0) return {};
                if (pocket_.run(now, ends_, budget)) result = after_no_way(now);
            } else {
                const status outcome = cone_search{state_, now.ground}.run(smaller(budget, pocket_.due_at() - before));
                draw_work(budget, state_.loop.stats().work - before);
                if (outcome == status::in_progress && state_.loop.stats().work < pocket_.due_at()) return {};
                if (outcome != status::in_progress)
                    result = outcome == status::found ? after_success(now) : after_failure(now, outcome);
            }
            if (result.outcome != status::in_progress) return result;
        }
    }

    /// Returns whether a search that is under way can go on after edits.
    bool repair(const mesh_task& now) {
        is_edited_ = true;
        pocket_.give_up();
        return repair_search(state_, now.ground, std::exchange(stamp_, now.plan.stamp()), ends_.starts, ends_.goals);
    }

    /// Returns whether its line is still good on a mesh that has been edited, and prices it again.
    bool holds_on(const mesh_task& edited) {
        cost_ = price_trail(edited.ground, state_.walls, trail_);
        return cost_ >= 0 && cost_ <= edited.cost_limit &&
               !wastes_room(edited.ground, state_.walls, trail_, edited.radius);
    }

    /// `live` is the mesh as it is, which differs from `now` if a copy has been searched.
    void write(const mesh_task& now, const mesh_task& live, status outcome, mesh_path& path) {
        const bool is_whole = outcome == status::found || outcome == status::partial;
        if (!is_whole) make_trail(now, nearest_turn(now));
        if (!is_whole && now.plan.stamp() != live.plan.stamp() && !holds_on(live)) cost_ = 0, trail_.resize(1);
        const auto given = [](const placed_end& end, const vector<mesh_point>& all) {
            return end.is_moved ? nullptr : &all[end.given];
        };
        write_line(live.plan, trail_, first_.ground.ground, given(first_, now.asked.starts),
                   is_whole ? given(last_, now.asked.goals) : nullptr, outcome, cost_, now.options.radius, path);
        if (is_edited_ || stamp_ != live.plan.stamp() || now.ground.is_uneven() || state_.rules.excess != 0)
            path_writer::doubt(path);
    }

    search_stats stats() const {
        search_stats sum = earlier_work_;
        if (has_searched_) sum += state_.loop.stats(), sum.work += pocket_.work();
        return sum;
    }

    std::size_t memory_bytes() const {
        return state_.memory_bytes() + ends_.memory_bytes() + pocket_.memory_bytes() + bytes_of(trail_) +
               bytes_of(chain_) + bytes_of(pieces_);
    }

private:
    /// The share, in 256ths, by which a query raises its estimates if it accepts a longer line or prices differ.
    static constexpr number haste = 40;
    static constexpr verdict spoiled{status::idle};

    enum class pass : std::uint8_t {
        first,       ///< It goes for the goals as they were placed.
        thorough,    ///< It does the same with no haste and no gates, either of which may miss a way.
        exploring,   ///< It finds the nearest place in reach.
        to_nearest,  ///< It goes there.
        as_point,    ///< It tells whether only the radius is in the way.
    };

    static number priced_haste(const mesh_task& now) { return now.options.shortest ? haste : 3 * haste; }

    static search_rules thorough_rules(const mesh_task& now) { return {.radius = now.radius, .ignores_prices = true}; }

    verdict begin_pass(const mesh_task& now, pass kind, search_rules rules) {
        earlier_work_ = stats();
        has_searched_ = true;
        pass_ = kind;
        pocket_.reset(kind == pass::first && !is_edited_);
        state_.rules = rules;
        if (rules.purpose == search_purpose::exploring) ends_.goals.clear(), state_.nearest.forget();
        state_.goals = ends_.goals.bodies;
        cone_search{state_, now.ground}.begin(ends_.starts.bodies);
        return rules.purpose == search_purpose::exploring || !ends_.goals.ends.empty()
                   ? verdict{}
                   : after_failure(now, status::unreachable);
    }

    verdict after_success(const mesh_task& now) {
        if (pass_ == pass::as_point) return is_edited_ ? spoiled : verdict{status::too_narrow, errc::too_narrow};
        make_trail(now, sight::index_of(state_.loop.found_goal()));
        if (cost_ < 0 || (is_edited_ && wastes_room(now.ground, state_.walls, trail_, now.radius))) return spoiled;
        // Where prices differ, a hasty search may happen on a cheaper line. A limit must not refuse the line that the
        // same query finds without one.
        if (cost_ > now.cost_limit && now.ground.is_uneven() && pass_ == pass::first && state_.rules.excess == 0)
            return is_edited_ ? spoiled : begin_pass(now, pass::first, {now.radius, priced_haste(now)});
        return {cost_ > now.cost_limit ? status::cost_limit : ends_.is_partial ? status::partial : status::found};
    }

    verdict after_failure(const mesh_task& now, status outcome) {
        if (is_edited_) return spoiled;
        if (outcome != status::unreachable || pass_ == pass::as_point) return {outcome};
        const bool may_have_missed =
            state_.rules.excess != 0 || (now.ground.is_uneven() && !state_.rules.ignores_prices);
        if (may_have_missed && !ends_.goals.ends.empty())
            return begin_pass(now, pass_ == pass::first ? pass::thorough : pass_, thorough_rules(now));
        return after_no_way(now);
    }

    verdict after_no_way(const mesh_task& now) {
        if (pass_ <= pass::thorough && !state_.nearest.goals.empty())
            return begin_pass(now, pass::exploring,
                              {.radius = now.radius, .ignores_prices = true, .purpose = search_purpose::exploring});
        if (pass_ == pass::exploring && aim_at_nearest(now))
            return begin_pass(now, pass::to_nearest, {.radius = now.radius});
        if (pass_ == pass::to_nearest && now.options.closest && sure_stop_.face != no_node) {
            ends_.goals.clear();
            ends_.add_body(now, sure_stop_, now.radius);
            sure_stop_.face = no_node;
            ends_.is_partial = true;
            return begin_pass(now, pass::to_nearest, thorough_rules(now));
        }
        if (now.radius == 0) return {status::unreachable};
        ends_.place_starts(now, state_.walls, 0);
        ends_.place_goals(now, state_, 0);
        return begin_pass(now, pass::as_point, {.ignores_prices = true});
    }

    bool aim_at_nearest(const mesh_task& now) {
        nearest_reach& nearest = state_.nearest;
        sure_stop_ = nearest.best;
        if (now.radius > 0) {
            // The search tried only one place in each face, and a disc may get nearer by rolling into a gap.
            const cast_end end = slide(now.ground, state_.walls, nearest.best.face, nearest.best.at,
                                       nearest.goals[nearest.goal].nearest_site(), now.radius);
            nearest.offer(now.plan, {end.at, end.face, now.radius});
        }
        ends_.is_partial = !ends_.counts_as_goal(nearest);
        ends_.add_stop(now, state_.walls, nearest.best.face, nearest.best.at, now.radius);
        return !ends_.is_partial || now.options.closest;
    }

    node_id nearest_turn(const mesh_task& now) const {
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
    void make_trail(const mesh_task& now, node_id last) {
        node_id first = last;
        while (state_.turns[first].parent != no_node) first = state_.turns[first].parent;
        const node_id start = state_.turns[first].tag;
        first_ = ends_.starts.ends[start];
        trail_.clear();
        trail_maker maker{state_, now.ground, trail_};
        maker.add(first_.ground.at(), first_.ground.face, 0);
        maker.add(ends_.starts.bodies[start].at, ends_.starts.bodies[start].face, ends_.starts.bodies[start].room);
        const bool is_whole = state_.turns[last].role == turn_role::goal;
        if (!maker.add_way_to(last, chain_)) return cost_ = is_whole ? -1 : 0, trail_.resize(1);
        if (is_whole) {
            last_ = ends_.goals.ends[state_.turns[last].tag];
            maker.add(last_.ground.at(), last_.ground.face, ends_.goals.bodies[state_.turns[last].tag].room);
        }
        if (now.ground.is_uneven() && !is_edited_) trail_refiner{now.ground, state_.walls, pieces_}.refine(trail_);
        cost_ = is_edited_ || now.ground.is_uneven() ? price_trail(now.ground, state_.walls, trail_) : -1;
        if (cost_ < 0 && !is_edited_) cost_ = price_evenly(now.ground, trail_);
        if (cost_ < 0 && !is_whole) cost_ = 0, trail_.resize(1);
        if (is_whole && now.radius > 0)
            go_straight_if_near(now, ends_.starts.bodies[start], ends_.goals.bodies[state_.turns[last].tag]);
    }

    /// A unit that has been pushed against a wall beside its goal need not step out and back.
    void go_straight_if_near(const mesh_task& now, body_spot start, body_spot goal) {
        const site from = first_.ground.at();
        const site to = last_.ground.at();
        const number pushes = length(start.at - from) + length(goal.at - to);
        if (pushes == 0 || length(to - from) > larger(pushes, now.radius)) return;
        const trail_point wanted{
            {to, now.ground.faces.face(last_.ground.face).sheet}, last_.ground.face, smaller(start.room, goal.room)};
        trail_point end = wanted;
        end.face = trail_[0].face;
        const number cost = from == to ? 0 : price_piece(now.ground, state_.walls, trail_[0], end);
        if (cost < 0 || cost >= cost_) return;
        now.ground.faces.list_faces_at(end.face, to, state_.around,
                                       [&](node_id edge) { return now.ground.is_wall(edge); });
        if (!state_.around.has(wanted.face)) return;
        cost_ = cost;
        trail_.resize(1);
        if (from != to) trail_.push_back(wanted);
    }

    search_state state_;
    query_ends ends_;
    pocket_search pocket_;
    trail trail_;
    buffer<node_id> chain_;
    buffer<trail_refiner::piece> pieces_;
    placed_end first_{};
    placed_end last_{};
    body_spot sure_stop_{};  // It is known to be in reach, should the disc have rolled too deep into a gap.
    number cost_ = 0;
    search_stats earlier_work_;
    std::uint32_t stamp_ = 0;
    pass pass_ = pass::first;
    bool has_searched_ = false;
    bool is_edited_ = false;  // since the ends were placed
};

}  // namespace lodestar::detail::exact
