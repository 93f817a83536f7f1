// The two halves of repairing a tree of paths to goals: dropping the paths that edits broke, and finding better ones.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <cstddef>

namespace lodestar::detail {

/// Gives `at` the best path that any of its neighbors offers, and queues it if that is a gain.
template <class World, class View, class Goal>
void relax_edges_of(const World& world, search_tree<World>& tree, const View& view, const node_t<World>& at,
                    Goal& goal) {
    using cost = cost_t<World>;
    auto& loop = tree.loop;
    node_id best_id = no_node;
    cost best = unreached<cost>;
    auto edge = [&](const node_t<World>& to, auto step) {
        const node_id to_id = loop.reached_id(world, to);
        if (to_id == no_node || !loop.admits(loop.nodes().cost(to_id), step)) return;
        const auto g = static_cast<cost>(loop.nodes().cost(to_id) + static_cast<cost>(step));
        if (g < best) best = g, best_id = to_id;
    };
    detail::each_neighbor(view, at, edge);
    if (best_id == no_node) return;
    const node_id id = loop.nodes().id_of(world, at);
    if (!loop.nodes().improves(id, best)) return;
    const node_t<World> by = loop.nodes().node_of(world, best_id);
    loop.reach({id, at, best}, best_id, by, goal);
}

/// Forgets each node that can no longer keep its cost. Going in order of cost lets a node switch to an equally good
/// neighbor, which spares all behind it (Ramalingam and Reps, 1996).
template <class World>
class broken_paths {
    using node = node_t<World>;
    using cost = cost_t<World>;

public:
    /// The nodes whose edges must be relaxed once every broken path has been dropped.
    block_list<node> affected;

    /// Whether the map changed under a search that prunes. It may then have left out an edge for the sake of a way
    /// that was not there, so each node that is looked at has the edges into it checked too.
    bool distrusts_pruning = false;

    void clear() {
        affected.clear();
        suspects_.clear();
    }

    bool are_dropped() const { return suspects_.empty(); }

    void suspect(const World& world, const search_tree<World>& tree, const node& at) {
        affected.push_back(at);
        if (const node_id id = tree.loop.reached_id(world, at); id != no_node) queue(tree, id);
    }

    template <class View>
    void check_next(const World& world, search_tree<World>& tree, const View& view) {
        const node_id id = suspects_.pop().id;
        if (!tree.loop.nodes().is_reached(id)) return;
        const node at = tree.loop.nodes().node_of(world, id);
        if (distrusts_pruning) note_missed_edges(world, tree, view, id, at);
        if (detail::end_error(view, at) || !keeps_cost(world, tree, view, id, at)) drop(world, tree, view, at);
    }

    template <class View>
    void drop(const World& world, search_tree<World>& tree, const View& view, const node& at) {
        auto& nodes = tree.loop.nodes();
        const node_id id = tree.loop.reached_id(world, at);
        if (id == no_node) return;
        nodes.forget(id);
        affected.push_back(at);
        auto behind = [&](const node& from, auto /*step*/) {
            const node_id from_id = tree.loop.reached_id(world, from);
            if (from_id != no_node && nodes.parent(world, from_id, from) == at) queue(tree, from_id);
        };
        // What lay behind a new wall was touched by its edit.
        if (!detail::end_error(view, at)) view.predecessors(at, visit_with<node>(behind));
    }

    std::size_t memory_bytes() const { return affected.memory_bytes() + suspects_.memory_bytes(); }

private:
    void queue(const search_tree<World>& tree, node_id id) { suspects_.push({tree.loop.nodes().cost(id), {}, id}); }

    template <class View>
    void note_missed_edges(const World& world, const search_tree<World>& tree, const View& view, node_id id,
                           const node& at) {
        if constexpr (traits_of<View>.prunes_predecessors) {
            const auto& nodes = tree.loop.nodes();
            view.predecessors(at, [&](const node& from, ticks step) {
                if (nodes.improves(nodes.find(world, from), nodes.cost(id) + step)) affected.push_back(from);
            });
        }
    }

    template <class View>
    static bool keeps_cost(const World& world, search_tree<World>& tree, const View& view, node_id id, const node& at) {
        auto& nodes = tree.loop.nodes();
        const node parent = nodes.parent(world, id, at);
        const cost g = nodes.cost(id);
        bool kept = parent == at;
        auto edge = [&](const node& to, auto step) {
            const node_id to_id = kept ? no_node : tree.loop.reached_id(world, to);
            if (to_id == no_node) return;
            // Over a free edge only the old parent will do: any other node might lead back here.
            const cost rest = nodes.cost(to_id);
            kept = (rest < g || to == parent) && fits(step, static_cast<cost>(unreached<cost> - rest)) &&
                   static_cast<cost>(rest + static_cast<cost>(step)) <= g;
            if (kept) nodes.set(id, at, g, to_id, to);
        };
        detail::each_neighbor(view, at, edge);
        return kept;
    }

    min_heap<open_entry<cost>> suspects_;
};

}  // namespace lodestar::detail
