// Whether a path can still be walked, without a search.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/query.hpp>
#include <lodestar/search/detail/unit_view.hpp>

#include <cstddef>

namespace lodestar {

/// Returns whether every step of `path` from its node number `from` on can still be taken; false if no node is left. It
/// takes time in proportion to the path.
template <graph Graph>
[[nodiscard]] bool is_walkable(const Graph& world, const path_for<Graph>& path, std::size_t from = 0,
                               const options_for<Graph>& options = {}) {
    if (from >= path.size() || detail::check_query(world, options).refused()) return false;
    options_for<Graph> rules = options;
    if (rules.is_occupied)
        rules.is_occupied.spare({path[from]}, {detail::path_writer::ends_on_goal(path) ? path.back() : path[from]});
    return detail::with_rules(world, rules, [&](const auto& view) {
        auto at = path.begin();
        while (from-- > 0) ++at;
        if (detail::end_error(view, *at)) return false;
        for (auto to = at; ++to != path.end(); at = to) {
            if (detail::edge_cost(view, *at, *to) == detail::unreached<cost_t<Graph>>) return false;
        }
        return true;
    });
}

}  // namespace lodestar
