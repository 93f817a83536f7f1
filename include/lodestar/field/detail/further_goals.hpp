// Completes a tree built from snapped goals, for the nodes that cannot reach the nearest open positions.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/min_heap.hpp>
#include <lodestar/search/detail/unit_view.hpp>

namespace lodestar::detail {

/// Tells which nodes have no path, at any cost, to the goals that the tree had when `begin` was last called.
template <class World>
class unserved_nodes {
    using node = node_t<World>;

public:
    unserved_nodes(const unit_view<World>& view, const search_tree<World>& tree) : view_(view), tree_(tree) {}

    void begin() {
        unserved_.begin(view_.world());
        met_cost_limit_ = tree_.met_cost_limit;
    }

    /// This must be asked before the tree reaches `at`.
    bool contains(node at) {
        const World& world = view_.world();
        if (unserved_.find(world, at) != no_node) return true;
        if (is_served(at)) return false;
        if (met_cost_limit_) return explore(at);
        unserved_.id_of(world, at);
        return true;
    }

private:
    bool is_served(node at) const {
        return tree_.loop.has_reached(view_.world(), at) || beyond_limit_.find(view_.world(), at) != no_node;
    }

    /// A node may be missing from the tree only because its path costs too much, so looks for one breadth first.
    bool explore(node from) {
        const World& world = view_.world();
        seen_.begin(world);
        node_id last = seen_.id_of(world, from);
        for (node_id next = 0; next <= last && next < traits_of<World>.work_limit; ++next) {
            const node at = seen_.node_of(world, next);
            if (unserved_.find(world, at) != no_node) continue;
            if (is_served(at)) {
                beyond_limit_.id_of(world, from);
                return false;
            }
            view_.neighbors(at, [&](node to, ticks /*step*/) { last = larger(last, seen_.id_of(world, to)); });
        }
        for (node_id id = 0; id <= last; ++id) {
            if (!is_served(seen_.node_of(world, id))) unserved_.id_of(world, seen_.node_of(world, id));
        }
        return true;
    }

    const unit_view<World>& view_;
    const search_tree<World>& tree_;
    hashed_store<World> unserved_;
    hashed_store<World> beyond_limit_;
    hashed_store<World> seen_;
    bool met_cost_limit_ = false;
};

/// A unit's edges followed backwards, but only into nodes that had no path yet. A node that can reach a nearer goal
/// keeps that path, even if a one-path edge leads more cheaply to a further one.
template <class World>
struct into_unserved {
    using node_type = node_t<World>;
    using cost_type = ticks;

    const unit_view<World>& view;
    unserved_nodes<World>& unserved;

    template <class Visit>
    void neighbors(node_type at, Visit visit) const {
        view.predecessors(at, [&](node_type from, ticks step) {
            if (unserved.contains(from)) visit(from, step);
        });
    }
};

/// Goes outwards through the positions that the goals could snap to, and extends the tree from each that has no path to
/// a nearer one. Returns false if there was none.
template <tile_graph World>
bool add_further_goals(const World& world, search_tree<World>& tree) {
    using node = node_t<World>;
    if (!tree.is_complete() || !tree.snaps.has_moved_goals()) return false;
    const unit_view<World> view{world, tree.options};
    vector<node> candidates;
    min_heap<open_entry<ticks>> by_distance;
    tree.snaps.each_candidate(world, [&](node at, double away) {
        if (tree.loop.has_reached(world, at) || !view.is_open(at)) return;
        by_distance.push({rounded_ticks(away), {}, static_cast<node_id>(candidates.size())});
        candidates.push_back(at);
    });

    unserved_nodes<World> unserved{view, tree};
    vector<node> roots;
    no_goal<World> everywhere;
    bool has_added = false;
    while (!by_distance.empty() && tree.is_complete()) {
        roots.clear();
        unserved.begin();
        for (const ticks distance = by_distance.top().f; !by_distance.empty() && by_distance.top().f == distance;) {
            const node at = candidates[by_distance.pop().id];
            if (unserved.contains(at)) roots.push_back(at);
        }
        if (roots.empty()) continue;
        has_added = true;
        tree.invalidate();
        tree.earlier_work = tree.stats();
        tree.loop.resume(tree.bounds(world));
        for (const node root : roots) tree.loop.add_start(world, root, everywhere);
        tree.run(world, into_unserved<World>{view, unserved}, everywhere);
    }
    return has_added;
}

}  // namespace lodestar::detail
