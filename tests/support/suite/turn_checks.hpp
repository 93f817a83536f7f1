// Checks the rules for ties and the costs of turning.
#pragma once

#include "../turn_model.hpp"
#include "live_checks.hpp"

namespace test {

template <class Twin>
class turn_checks : public live_checks<Twin> {
    using base = live_checks<Twin>;

protected:
    using base::twin_, base::roll_, base::arcs_, base::journalled, base::count, base::indices, base::open_only,
        base::derive, base::any_live_query, base::with_goal, base::edit, base::require_true_now;
    using typename base::node, typename base::path_type, typename base::live_query;

public:
    using base::base;

    /// Ties keep the cost, and a turn cost is exact. After edits in mid-search a path is still truly priced.
    template <class Searcher>
    void run_with_turns(Searcher& finder, int rounds) {
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            derive();
            live_query asked = any_live_query();
            asked.options.shortest = true;
            const auto search = [&](path_type& path, int most_edits) {
                with_goal(asked,
                          [&](const auto& to) { return finder.start(twin_.node(asked.from), to, asked.options); });
                while (finder.advance(7) == ls::status::in_progress) edit(roll_.below(most_edits + 1));
                finder.take(path);
            };
            std::array<path_type, 3> paths;
            for (const ls::ties rule : {ls::ties::fewest_turns, ls::ties::straightest, ls::ties::any}) {
                asked.options.ties = rule;
                search(paths[static_cast<std::size_t>(rule)], 0);
                require_true_now(asked, paths[static_cast<std::size_t>(rule)]);
            }
            turn_model turns = flat_model();
            if (turns.places.empty()) continue;
            turns.each = 1;
            REQUIRE(turns.turns_along(indices(paths[2]), false) <= turns.turns_along(indices(paths[0]), false));

            asked.options.snap_within = 0;
            asked.options.turn_cost = turns.each = roll_.below(12) / 4.0;
            asked.options.turn_cost_per_degree = turns.per_degree = turns.each == 0 || roll_.percent(40) ? 1 / 30.0 : 0;
            if (roll_.percent(40)) asked.options.start_heading = node{-1, 1}, turns.first = turns.facing(-1, 1);
            if (roll_.percent(40)) asked.options.goal_heading = node{0, -1}, turns.last = turns.facing(0, -1);
            search(paths[0], journalled && round % 2 == 1 ? 2 : 0);
            derive();
            if (!paths[0].error()) require_turns_priced(asked, turns, paths[0]);
        }
    }

private:
    /// It is empty where a wrapped map makes the direction of a step hard to tell.
    turn_model flat_model() const {
        turn_model turns{.places = {}, .is_hex = std::is_same_v<node, ls::hex>};
        if constexpr (requires { twin_.model.wraps; }) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                if (!twin_.model.wraps[axis]) continue;
                if (turns.is_hex || twin_.model.size[axis] < 3) return turns;
                turns.periods[axis] = twin_.model.size[axis];
            }
        }
        for (int i = 0; i < count(); ++i) turns.places.push_back({twin_.node(i)[0], twin_.node(i)[1]});
        return turns;
    }

    void require_turns_priced(const live_query& asked, const turn_model& turns, const path_type& path) const {
        const double least = turns.cheapest(arcs_, asked.from, open_only(asked.goals));
        const double limit = asked.options.max_cost.value_or(no_way);
        CAPTURE(asked.from, asked.goals, least, limit, path.cost(), ls::to_string(path.status()));
        if (!path.empty()) {
            const std::vector<int> walked = indices(path);
            REQUIRE(walked.front() == asked.from);
            REQUIRE(close(path.cost(), walk(arcs_, walked) + turns.turns_along(walked, static_cast<bool>(path))));
            REQUIRE(path.cost() <= limit * 1.0001);
        }
        if (path) REQUIRE(std::ranges::count(asked.goals, twin_.index(path.back())) > 0);
        if (path.is_shortest()) REQUIRE(close(path.cost(), least));
        if (!path) REQUIRE((path.status() == ls::status::cost_limit ? least > limit : least == no_way));
    }
};

}  // namespace test
