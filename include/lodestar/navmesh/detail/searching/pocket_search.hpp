// A short search from the goals, which shows that they are shut in long before one from the starts could.
#pragma once

#include <lodestar/navmesh/detail/searching/cone_search.hpp>
#include <lodestar/navmesh/detail/searching/query_ends.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// It takes turns with the main search. Each time that one's work doubles, it gets a small share of that work.
class pocket_search {
public:
    void reset(bool is_wanted) {
        due_at_ = is_wanted ? first_turn : unlimited;
        work_ = 0;
    }

    void give_up() { due_at_ = unlimited; }

    /// Returns the work of the main search at which this one has its next turn.
    std::size_t due_at() const { return due_at_; }
    std::size_t work() const { return work_; }

    /// Returns whether it has shown that no start gets to a goal.
    bool run(const mesh_task& now, const query_ends& ends, std::size_t& budget) {
        if (work_ == 0) begin(now, ends);
        search_state& state = states_[0];
        const status outcome = cone_search{state, now.ground}.run(smaller(budget, due_at_ / share - work_));
        work_ += draw_work(budget, state.loop.stats().work - work_);
        if (outcome != status::in_progress) {
            give_up();
        } else if (work_ >= due_at_ / share) {
            due_at_ *= 2;
        }
        return outcome == status::unreachable;
    }

    std::size_t memory_bytes() const { return states_.empty() ? 0 : states_[0].memory_bytes(); }

private:
    static constexpr std::size_t first_turn = 4096;
    static constexpr std::size_t share = 32;

    /// It cannot go back along a one-way link, so it also ends where one lands.
    void begin(const mesh_task& now, const query_ends& ends) {
        search_state& state = states_.empty() ? states_.emplace_back() : states_[0];
        state.rules = {.radius = now.radius, .ignores_prices = true};
        state.goals = ends.starts.bodies;
        const mesh_links& links = now.plan.links();
        for (node_id link = 0; link < links.size(); ++link) {
            if (links[link].serial == 0 || links[link].both_ways) continue;
            const place landing = links.end_of(2 * link);
            if (const node_id face = now.ground.face_at(landing); face != no_node)
                state.walls.each_body(now.ground, face, landing.at, now.radius,
                                      [&](body_spot body) { state.goals.push_back(body); });
        }
        cone_search{state, now.ground}.begin(ends.goals.bodies);
    }

    vector<search_state> states_;  // There is one, once a search has been long enough to need it.
    std::size_t due_at_ = unlimited;
    std::size_t work_ = 0;
};

}  // namespace lodestar::detail::exact
