// Completes a tree built from snapped goals, for the nodes that cannot reach the nearest open positions.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/field/detail/seeds.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/min_heap.hpp>
#include <lodestar/search/detail/unit_view.hpp>

#include <optional>

namespace lodestar::detail {

/// Tells which nodes have no path, at any cost, to the goals that the tree had when `begin` was last called.
template <class World>
class unserved_nodes {
    using node = node_t<World>;

public:
    void reset(const World& world) { beyond_limit_.begin(world); }

    void begin(const World& world, const search_tree<World>& tree) {
        unserved_.begin(world);
        met_cost_limit_ = tree.met_cost_limit;
        is_exploring_ = false;
    }

    /// This must be asked before the tree reaches `at`. If the budget runs out there is no answer, and the next
    /// question must be about the same node.
    std::optional<deferred<bool, World>> contains(const World& world, const search_tree<World>& tree, node at,
                                                  work_budget& budget) {
        if (!is_exploring_) {
            if (unserved_.find(world, at) != no_node) return true;
            if (is_served(world, tree, at)) return false;
            if (!met_cost_limit_) return unserved_.id_of(world, at), true;
            seen_.begin(world);
            last_ = seen_.id_of(world, at);
            next_ = marked_ = 0;
        }
        const std::optional<deferred<bool, World>> answer = explore(world, tree, at, budget);
        is_exploring_ = !answer;
        return answer;
    }

private:
    bool is_served(const World& world, const search_tree<World>& tree, node at) const {
        return tree.loop.has_reached(world, at) || beyond_limit_.find(world, at) != no_node;
    }

    /// A node may be missing from the tree only because its path costs too much, so looks for one breadth first.
    std::optional<deferred<bool, World>> explore(const World& world, const search_tree<World>& tree, node from,
                                                 work_budget& budget) {
        const unit_view<World> view{world, tree.options};
        for (; next_ <= last_ && next_ < traits_of<World>.work_limit; ++next_) {
            if (!budget.spend()) return std::nullopt;
            const node at = seen_.node_of(world, next_);
            if (unserved_.find(world, at) != no_node) continue;
            if (is_served(world, tree, at)) {
                beyond_limit_.id_of(world, from);
                return false;
            }
            view.neighbors(at, [&](node to, ticks /*step*/) { last_ = larger(last_, seen_.id_of(world, to)); });
        }
        for (; marked_ <= last_; ++marked_) {
            if (!budget.spend()) return std::nullopt;
            const node at = seen_.node_of(world, marked_);
            if (!is_served(world, tree, at)) unserved_.id_of(world, at);
        }
        return true;
    }

    hashed_store<World> unserved_;
    hashed_store<World> beyond_limit_;
    hashed_store<World> seen_;
    node_id next_ = 0;  // these three are of `seen_`
    node_id last_ = 0;
    node_id marked_ = 0;
    bool met_cost_limit_ = false;
    bool is_exploring_ = false;
};

/// A unit's edges followed backwards, but only into nodes that had no path yet. A node that can reach a nearer goal
/// keeps that path, even if a one-way edge leads more cheaply to a further one.
template <class World>
struct into_unserved {
    using node_type = node_t<World>;
    using cost_type = ticks;

    const World& world;
    const search_tree<World>& tree;
    unserved_nodes<World>& unserved;

    template <class Visit>
    void neighbors(node_type at, Visit visit) const {
        unit_view<World>{world, tree.options}.predecessors(at, [&](node_type from, ticks step) {
            work_budget whole;
            if (*unserved.contains(world, tree, from, whole)) visit(from, step);
        });
    }
};

/// Goes outwards through the positions that the goals could snap to, and extends the tree from each that has no path to
/// a nearer one.
template <class World>
class further_goals {
    using node = node_t<World>;

public:
    /// The positions that the tree was extended from.
    vector<node> roots;

    void reset(const World& world) {
        roots.clear();
        candidates_.clear();
        by_distance_.clear();
        unserved_.reset(world);
        distance_.reset();
        is_spreading_ = false;
    }

    /// Adds the positions that a goal could snap to, if it has to.
    void consider(const World& world, const search_tree<World>& tree, const seed<World>& goal, work_budget& budget) {
        const unit_view<World> view{world, tree.options};
        if (view.is_open(goal.at)) return;
        each_position_near(world, goal.at, tree.options.unit_size, tree.options.snap_within, [&](node at, double away) {
            budget.spend();
            if (tree.loop.has_reached(world, at) || !view.is_open(at)) return;
            by_distance_.push({rounded_ticks(away), {}, static_cast<node_id>(candidates_.size())});
            candidates_.push_back({at, goal.cost});
        });
    }

    verdict advance(const World& world, search_tree<World>& tree, work_budget& budget) {
        no_goal<World> everywhere;
        while (is_spreading_ || distance_ || !by_distance_.empty()) {
            if (!is_spreading_ && !choose_roots(world, tree, budget)) return {status::in_progress};
            if (!is_spreading_) continue;
            const verdict result =
                tree.advance(world, into_unserved<World>{world, tree, unserved_}, everywhere, budget);
            if (result.outcome != status::found) return result;
            is_spreading_ = false;
        }
        return {status::found};
    }

private:
    /// Queues those of the nearest candidates left that have no path. Returns false if the budget ran out.
    bool choose_roots(const World& world, search_tree<World>& tree, work_budget& budget) {
        if (!distance_) {
            distance_ = by_distance_.top().f;
            chosen_.clear();
            unserved_.begin(world, tree);
        }
        for (; !by_distance_.empty() && by_distance_.top().f == *distance_; by_distance_.pop()) {
            if (budget.left == 0) return false;
            const seed<World> each = candidates_[by_distance_.top().id];
            const std::optional<deferred<bool, World>> is_unserved = unserved_.contains(world, tree, each.at, budget);
            if (!is_unserved) return false;
            budget.spend();
            if (*is_unserved) chosen_.push_back(each);
        }
        distance_.reset();
        if (chosen_.empty()) return true;
        tree.earlier_work = tree.stats();
        tree.loop.resume(tree.bounds(world));
        for (const seed<World>& each : chosen_) {
            tree.add_root(world, each.at, each.cost);
            roots.push_back(each.at);
        }
        return is_spreading_ = true;
    }

    vector<seed<World>> candidates_;
    min_heap<open_entry<ticks>> by_distance_;
    unserved_nodes<World> unserved_;
    vector<seed<World>> chosen_;
    std::optional<deferred<ticks, World>> distance_;  // of the candidates being judged
    bool is_spreading_ = false;
};

/// Only the goals of tile worlds snap.
template <class World>
requires(!tile_graph<World>) class further_goals<World> {
public:
    vector<node_t<World>> roots;

    static void reset(const World& /*world*/) {}
};

}  // namespace lodestar::detail
