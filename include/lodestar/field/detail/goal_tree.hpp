// A search tree built backwards from goals and repaired after edits. Flow fields and the replanner rest on it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/further_goals.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/graph/detail/reversed.hpp>
#include <lodestar/search/detail/min_heap.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace lodestar::detail {

template <class Graph>
class goal_tree {
    using world_type = std::conditional_t<has_predecessors<Graph>, Graph, with_predecessors<Graph>>;
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    goal_tree() = default;

    template <class Goals>
    goal_tree(const Graph& map, const Goals& goals, const options_for<Graph>& options) : map_(watched(map)) {
        tree_.options = options;
        set_goals(goals);
    }

    template <class Goals>
    void set_goals(const Goals& goals) {
        list_nodes(goals, placed_);
        goals_.swap(placed_);
        tree_.invalidate();
    }

    void rebind(const Graph& map) {
        map_ = watched(map);
        tree_.invalidate();
    }

    /// Without a map, only `set_goals`, `rebind` and `is_stale` may be called.
    bool has_map() const { return static_cast<bool>(map_); }

    const Graph& map() const { return *map_; }
    const world_type& world() const {
        if constexpr (has_predecessors<Graph>) {
            return *map_;
        } else {
            return reversible_;
        }
    }
    const search_tree<world_type>& tree() const { return tree_; }
    const vector<node>& goals() const { return goals_; }
    const vector<node>& roots() const { return roots_; }

    /// A graph with no `revision` may always have changed. An idle tree was moved from, or its search threw.
    bool is_stale() const {
        return !has_map() || !has_revision<Graph> || revision_ != revision_of(*map_) ||
               tree_.state->outcome == status::idle;
    }

    template <class Goal>
    void build(Goal& goal, bool flat) {
        tree_.invalidate();
        if constexpr (!has_predecessors<Graph>) reversible_.refresh(*map_);
        revision_ = revision_of(*map_);
        affected_.clear();
        if (flat && !error_of(world())) tree_.loop.nodes().flatten(world());
        roots_ = goals_;
        has_further_roots_ = false;
        if (!tree_.add_roots(world(), roots_, status::invalid_goal, goal)) return;
        with_rules(world(), tree_.options, [&](const auto& view) { tree_.run(world(), reversed{view, true}, goal); });
    }

    /// After a whole tree has been built or repaired: gives a path to the nodes for which a snapped goal lies further
    /// off.
    void add_further_goals() {
        if constexpr (tile_graph<Graph>) has_further_roots_ |= detail::add_further_goals(world(), tree_);
    }

    /// Notes an edit for `repair`. A tree that is not complete cannot be repaired, and its options may be unsound.
    void note_edit(const node& edited) {
        if (!tree_.is_complete() || !contains(*map_, edited)) return;
        unit_view<world_type>{world(), tree_.options}.each_affected(edited,
                                                                    [&](const node& at) { affected_.push_back(at); });
    }

    /// Notes the edits in the map's journal. False if they are not all known, when the tree must be built afresh.
    bool note_journalled_edits() {
        if constexpr (traits_of<Graph>.has_journal) {
            return map_->changes_since(revision_, [&](const node& edited) { note_edit(edited); });
        }
        return !is_stale();
    }

    /// Lowers every cost that the noted edits allow, for nodes with an f up to `f_limit`. With `exact`, it first drops
    /// the paths that they broke; without, costs stay as lower bounds. Returns false if the tree must be built afresh.
    template <class Goal>
    bool repair(Goal& goal, bool exact, cost f_limit = unreached<cost>) {
        if (!tree_.is_complete() || !keeps_roots()) return false;
        tree_.invalidate();
        search_bounds<cost> bounds = tree_.bounds(world());
        bounds.f = f_limit;
        tree_.loop.resume(bounds);
        tree_.earlier_work = {};
        // The limit may have turned a node away without the loop seeing it.
        tree_.met_cost_limit = tree_.options.max_cost.has_value();
        with_rules(world(), tree_.options, [&](const auto& view) {
            if (exact) drop_broken_paths(view);
            for (const node& at : affected_) relax_edges_of(view, at, goal);
            tree_.run(world(), reversed{view, exact}, goal);
        });
        revision_ = revision_of(*map_);
        affected_.clear();
        return true;
    }

    std::size_t memory_bytes() const { return tree_.loop.memory_bytes() + bytes_of(affected_); }

private:
    bool keeps_roots() {
        if (affected_.empty()) return true;
        if (has_further_roots_) return false;
        if constexpr (!has_predecessors<Graph>) reversible_.refresh(*map_);
        if (error_of(world()) || !tree_.loop.nodes().covers(world())) return false;
        placed_ = goals_;
        return !tree_.snaps.place_goals(world(), tree_.options, placed_) && placed_ == roots_;
    }

    node_id reached_id(const node& at) const { return tree_.loop.reached_id(world(), at); }

    /// Forgets each node that can no longer keep its cost, and adds it to `affected_`. Going in order of cost lets a
    /// node switch to an equally good neighbor, which spares all behind it (Ramalingam and Reps, 1996).
    template <class View>
    void drop_broken_paths(const View& view) {
        auto& nodes = tree_.loop.nodes();
        const auto suspect = [&](node_id id) { suspects_.push({nodes.cost(id), {}, id}); };
        suspects_.clear();
        for (const node& at : affected_) {
            if (const node_id id = reached_id(at); id != no_node) suspect(id);
        }
        while (!suspects_.empty()) {
            const node_id id = suspects_.pop().id;
            if (!nodes.is_reached(id)) continue;
            const node at = nodes.node_of(world(), id);
            const bool open = !end_error(view, at);
            if (open && keeps_cost(view, id, at)) continue;
            nodes.forget(id);
            affected_.push_back(at);
            auto behind = [&](const node& from, auto /*step*/) {
                const node_id from_id = reached_id(from);
                if (from_id != no_node && nodes.parent(world(), from_id, from) == at) suspect(from_id);
            };
            // What lay behind a new wall was touched by its edit.
            if (open) view.predecessors(at, visit_with<node>(behind));
        }
    }

    template <class View>
    bool keeps_cost(const View& view, node_id id, const node& at) {
        auto& nodes = tree_.loop.nodes();
        const node parent = nodes.parent(world(), id, at);
        const cost g = nodes.cost(id);
        bool kept = parent == at;
        auto edge = [&](const node& to, auto step) {
            const node_id to_id = kept ? no_node : reached_id(to);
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

    template <class View, class Goal>
    void relax_edges_of(const View& view, const node& at, Goal& goal) {
        if (end_error(view, at)) return;
        auto& loop = tree_.loop;
        node_id best_id = no_node;
        cost best = unreached<cost>;
        auto edge = [&](const node& to, auto step) {
            const node_id to_id = reached_id(to);
            if (to_id == no_node || !loop.admits(loop.nodes().cost(to_id), step)) return;
            const auto g = static_cast<cost>(loop.nodes().cost(to_id) + static_cast<cost>(step));
            if (g < best) best = g, best_id = to_id;
        };
        detail::each_neighbor(view, at, edge);
        if (best_id == no_node) return;
        const node_id id = loop.nodes().id_of(world(), at);
        if (!loop.nodes().improves(id, best)) return;
        const node by = loop.nodes().node_of(world(), best_id);
        loop.reach({id, at, best}, best_id, by, goal);
    }

    graph_handle<Graph> map_;
    std::conditional_t<has_predecessors<Graph>, std::false_type, world_type> reversible_{};
    search_tree<world_type> tree_;
    vector<node> goals_;   // as given
    vector<node> roots_;   // as placed when the tree was built
    vector<node> placed_;  // as they would be placed now
    vector<node> affected_;
    min_heap<open_entry<cost>> suspects_;
    std::uint64_t revision_ = 0;
    bool has_further_roots_ = false;
};

/// A heuristic that reads a goal tree whose costs are true or too low.
template <class Graph>
struct tree_bound : cost_bound {
    const goal_tree<Graph>* source = nullptr;
    cost_t<Graph> frontier = unreached<cost_t<Graph>>;  ///< The tree is complete up to this f,
    std::optional<node_t<Graph>> aimed_at{};            ///< measured towards this node.

    LODESTAR_INLINE cost_t<Graph> operator()(const node_t<Graph>& at, const node_t<Graph>& /*goal*/) const {
        if (source == nullptr) return {};
        const node_id id = source->tree().find(source->world(), at);
        // Outside a complete tree no goal can be reached. A huge bound would make every f equal, and lose all order.
        if (is_complete()) return id == no_node ? cost_t<Graph>{} : source->tree().loop.nodes().cost(id);
        cost_t<Graph> bound = frontier;
        if constexpr (tile_graph<Graph>) {
            if (aimed_at) bound = larger(bound - source->map().estimate(*aimed_at, at), to_nearest_root(at));
        }
        return id == no_node ? bound : smaller(bound, source->tree().loop.nodes().cost(id));
    }

    bool is_complete() const { return frontier == unreached<cost_t<Graph>>; }

    /// Without this, every node straight out from the unit would tie with those on its path.
    ticks to_nearest_root(const node_t<Graph>& at) const requires tile_graph<Graph> {
        if (source->roots().size() > 16) return 0;
        ticks nearest = unreached<ticks>;
        for (const auto root : source->roots()) nearest = smaller(nearest, source->map().estimate(at, root));
        return nearest;
    }
};

}  // namespace lodestar::detail
