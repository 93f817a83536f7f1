// Checks a finished path against a map that has been edited since.
#pragma once

#include <lodestar/search/detail/live/draft_path.hpp>
#include <lodestar/search/detail/query.hpp>

namespace lodestar::detail {

template <class Graph>
class path_checker {
public:
    /// Returns whether it can still be walked within its limit. If so, it is given its cost as it is now.
    bool still_holds(const Graph& world, const options_for<Graph>& options, path_for<Graph>& path) {
        if (check_query(world, options).refused()) return false;
        draft_.assign(path);
        draft_.keep_walkable_part(world, options);
        const cost_t<Graph> cost = draft_.price(world, options, path.status());
        if (draft_.nodes().size() != path.size() || cost == unreached<cost_t<Graph>> ||
            cost > cost_limit_of(world, options))
            return false;
        const bool ends_on_goal = path_writer::ends_on_goal(path);
        draft_.write(path.status(), cost, path);
        path_writer::note_range(path, !ends_on_goal);
        path_writer::doubt(path);
        return true;
    }

private:
    draft_path<Graph> draft_;
};

}  // namespace lodestar::detail
