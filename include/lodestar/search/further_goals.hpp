// Completes a tree grown from snapped goals, for the nodes that cannot reach the nearest open positions.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/search/hashed_store.hpp>
#include <lodestar/search/open_entry.hpp>
#include <lodestar/search/search_tree.hpp>
#include <lodestar/search/unit_view.hpp>

#include <cstddef>

namespace lodestar::detail {

/// A unit's edges followed backwards, but only into nodes that had no way yet. A node that can reach a nearer goal
/// keeps that way, even if a one-way edge leads more cheaply to a further one.
template <class World>
struct into_new_ground {
    using node_type = node_t<World>;
    using cost_type = ticks;

    const unit_view<World>& view;
    const search_tree<World>& tree;
    hashed_store<World>& added;

    template <class Visit>
    void neighbours(node_type at, Visit visit) const {
        const World& world = view.world();
        view.predecessors(at, [&](node_type from, ticks step) {
            if (!tree.has_reached(world, from)) added.id_of(world, from);
            if (added.find(world, from) != no_node) visit(from, step);
        });
    }
};

/// Whether the unit can get from `from` to a node that passes `is_end`, at any cost. `seen` is scratch memory.
template <class World, class End>
bool leads_to(const unit_view<World>& view, node_t<World> from, End is_end, hashed_store<World>& seen) {
    const World& world = view.world();
    seen.begin(world);
    node_id last = seen.id_of(world, from);
    for (node_id next = 0; next <= last && next < default_work_limit<World>(); ++next) {
        const node_t<World> at = seen.node_of(world, next);
        if (is_end(at)) return true;
        view.neighbours(at, [&](node_t<World> to, ticks /*step*/) { last = larger(last, seen.id_of(world, to)); });
    }
    return false;
}

/// Goes outwards through the positions that the goals could snap to, and grows the tree from each that has no way to a
/// nearer one. False if there was none.
template <tile_graph World>
bool grow_from_further_goals(const World& world, search_tree<World>& tree) {
    using node = node_t<World>;
    if (tree.state.outcome != status::found || tree.snaps.moved_goals().empty()) return false;
    const unit_view<World> view{world, tree.options};
    vector<node> candidates;
    min_heap<open_entry<ticks>> by_distance;
    tree.snaps.each_candidate(world, [&](node at, double away) {
        if (tree.has_reached(world, at) || !view.is_open(at)) return;
        by_distance.push({rounded_ticks(away), {}, static_cast<node_id>(candidates.size())});
        candidates.push_back(at);
    });

    hashed_store<World> beyond_limit;  // candidates that lead to the tree, but cost too much to be in it
    hashed_store<World> scratch;
    const auto is_served = [&](node at) {
        return tree.has_reached(world, at) || beyond_limit.find(world, at) != no_node;
    };
    vector<node> roots;
    no_target<World> everywhere;
    bool grown = false;
    while (!by_distance.empty() && tree.state.outcome == status::found) {
        roots.clear();
        for (const ticks distance = by_distance.top().f; !by_distance.empty() && by_distance.top().f == distance;) {
            const node at = candidates[by_distance.pop().id];
            if (tree.has_reached(world, at)) continue;
            if (tree.met_cost_limit && leads_to(view, at, is_served, scratch)) {
                beyond_limit.id_of(world, at);
            } else {
                roots.push_back(at);
            }
        }
        if (roots.empty()) continue;
        grown = true;
        tree.state = {status::idle};
        tree.earlier_growth = tree.stats();
        tree.loop.resume(tree.bounds(world));
        for (const node root : roots) tree.loop.add_start(world, root, everywhere);
        scratch.begin(world);
        tree.grow(world, into_new_ground<World>{view, tree, scratch}, everywhere);
    }
    return grown;
}

}  // namespace lodestar::detail
