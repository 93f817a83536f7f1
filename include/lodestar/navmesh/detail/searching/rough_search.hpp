// Works out rough costs for a search over several prices, once that search has proved long enough to gain by them.
#pragma once

#include <lodestar/navmesh/detail/searching/cone_search.hpp>
#include <lodestar/navmesh/detail/searching/query_ends.hpp>

#include <cstddef>

namespace lodestar::detail::exact {

/// Rough costs are least accurate over a few faces, so a short search is also better without them.
class rough_search {
public:
    /// A search that may not raise its estimates gets none. Beginning takes time for each link.
    void reset(const mesh_task& now, const search_rules& rules) {
        const std::size_t patience = now.options.shortest ? 512 : 64;
        due_at_ = now.ground.is_uneven() && rules.excess != 0 ? patience + now.plan.links().size() : unlimited;
        work_ = 0;
    }

    void give_up() { due_at_ = unlimited; }

    /// Returns the work of the main search at which it waits for this one.
    std::size_t due_at() const { return due_at_; }
    std::size_t work() const { return work_; }

    void run(const mesh_task& now, search_state& state, const query_ends& ends, std::size_t& budget) {
        rough_costs& costs = state.rough.empty() ? state.rough.emplace_back() : state.rough[0];
        if (work_ == 0) costs.begin(now.ground, ends.starts.bodies, ends.goals.bodies);
        const status outcome = costs.run(now.ground, budget);
        work_ += draw_work(budget, costs.work() - work_);
        if (outcome != status::in_progress) give_up();
        if (outcome == status::found) cone_search{state, now.ground}.follow_rough_costs();
    }

private:
    std::size_t due_at_ = unlimited;
    std::size_t work_ = 0;
};

}  // namespace lodestar::detail::exact
