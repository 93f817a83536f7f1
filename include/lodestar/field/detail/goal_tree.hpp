// A search tree built backwards from goals and repaired after edits. Flow fields and the replanner rest on it.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/field/detail/search_tree.hpp>
#include <lodestar/field/detail/tree_repair.hpp>
#include <lodestar/graph/detail/reversed.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace lodestar::detail {

template <class Graph>
class goal_tree {
protected:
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
               tree_.state->outcome == status::idle || tree_.state->outcome == status::in_progress;
    }

    /// Searches from the goals until `goal` is found.
    template <class Goal>
    void build(Goal& goal) {
        tree_.invalidate();
        if constexpr (!has_predecessors<Graph>) reversible_.refresh(*map_);
        revision_ = revision_of(*map_);
        edited_.clear();
        roots_ = goals_;
        if (!tree_.add_roots(world(), roots_, status::invalid_goal, goal)) return;
        with_rules(world(), tree_.options, [&](const auto& view) { tree_.run(world(), reversed{view, true}, goal); });
    }

    void note_edit(const node& edited) { edited_.push_back(edited); }

    /// Notes the edits in the map's journal. False if they are not all known, when the tree must be built afresh.
    bool note_journalled_edits() {
        if constexpr (traits_of<Graph>.has_journal) {
            return map_->changes_since(revision_, [&](const node& edited) { note_edit(edited); });
        }
        return !is_stale();
    }

    /// Lowers every cost that the noted edits allow, for nodes with an f up to `f_limit`. Costs that should rise stay
    /// as lower bounds. Returns false if the tree must be built afresh.
    template <class Goal>
    bool lower_costs(Goal& goal, cost f_limit) {
        if (!tree_.is_complete() || !keeps_roots()) return false;
        tree_.invalidate();
        search_bounds<cost> bounds = tree_.bounds(world());
        bounds.f = f_limit;
        tree_.resume(bounds);
        with_rules(world(), tree_.options, [&](const auto& view) {
            const auto relax = [&](const node& at) {
                if (!end_error(view, at)) relax_edges_of(world(), tree_, view, at, goal);
            };
            for (std::size_t i = 0; i < edited_.size(); ++i) {
                if (contains(*map_, edited_[i]))
                    unit_view<world_type>{world(), tree_.options}.each_affected(edited_[i], relax);
            }
            tree_.run(world(), reversed{view, false}, goal);
        });
        revision_ = revision_of(*map_);
        edited_.clear();
        return true;
    }

    std::size_t memory_bytes() const { return tree_.loop.memory_bytes() + edited_.memory_bytes(); }

protected:
    graph_handle<Graph> map_;
    std::conditional_t<has_predecessors<Graph>, std::false_type, world_type> reversible_{};
    search_tree<world_type> tree_;
    vector<node> goals_;   // as given
    vector<node> placed_;  // as they would be placed now
    block_list<node> edited_;
    std::uint64_t revision_ = 0;

private:
    bool keeps_roots() {
        if (edited_.empty()) return true;
        if constexpr (!has_predecessors<Graph>) reversible_.refresh(*map_);
        if (error_of(world()) || !tree_.loop.nodes().covers(world())) return false;
        placed_ = goals_;
        return !tree_.snaps.place_goals(world(), tree_.options, placed_) && placed_ == roots_;
    }

    vector<node> roots_;  // the goals as placed by `build`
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
