// Whether the edits to a map have all been too far away to matter to a query.
#pragma once

#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/search/detail/query.hpp>

namespace lodestar::detail {

/// Keeps a lower bound on the cost of any path that comes near an edit. It can tell only on a tile map with a journal.
template <class Graph>
class edit_distance {
    using cost = cost_t<Graph>;
    static constexpr bool can_tell =
        traits_of<Graph>.is_tiled && traits_of<Graph>.has_journal && !traits_of<Graph>.has_links;

public:
    void begin(const Graph& world) {
        least_ = can_tell ? unreached<cost> : cost{};
        if constexpr (can_tell) step_ = world.cheapest_step();
    }

    void follow(const Graph& world, const query_for<Graph>& asked, const map_state& before) {
        if constexpr (can_tell) {
            const options_for<Graph>& options = asked.options;
            const bool is_plain = asked.kind().has_one_start && asked.kind().has_one_goal && options.snap_within == 0 &&
                                  options.prices.empty() && options.wall_prices.empty();
            // An edit changes the steps of each position whose body, or a neighbor's, covers it.
            const cost margin = 2 * node_t<Graph>::dimensions * (options.unit_size + 2) * step_;
            const auto measure = [&](const node_t<Graph>& at) {
                const cost through = world.estimate(asked.starts.front(), at) + world.estimate(at, asked.goals.front());
                least_ = smaller(least_, through - margin);
            };
            if (!is_plain || step_ != world.cheapest_step() || !each_edit(world, before, measure)) least_ = {};
        }
    }

    /// Whether no edit can have changed a path that costs this or less.
    bool is_beyond(cost limit) const { return limit < least_; }

private:
    cost least_{};
    cost step_{};
};

}  // namespace lodestar::detail
