// Every node's next step and cost to the nearest goal, for any number of units.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/field/detail/goal_tree.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/goals.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>

namespace lodestar {

/// Searches once from the goals, after which each look-up takes constant time. It answers for the map as it was at the
/// last `update`. Any number of threads may read it.
template <class Graph>
class flow_field {
    static_assert(detail::require_graph<Graph>());
    using node = node_t<Graph>;

public:
    /// This field has no map until `rebind`, and no goals until `set_goals`.
    flow_field() = default;

    /// `goals` is a node or `any_of`. All options apply but `closest` and `observer`; `max_cost` bounds the field.
    /// A snapped goal is, for each node, the nearest position that it can reach.
    template <class Goals = node_t<Graph>>
    flow_field(const Graph& world, const Goals& goals, const options_for<Graph>& options = {})
        : paths_(world, goals, options) {
        rebuild();
    }

    template <class Goals = node_t<Graph>>
    flow_field(const Graph&&, const Goals&, const options_for<Graph>& = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(flow_field)

    /// Rebuilds the field on another map, with the same goals and options.
    lodestar::status rebind(const Graph& world) {
        paths_.rebind(world);
        return rebuild();
    }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. The field is then empty.
    bool has_map() const { return paths_.has_map(); }

    /// Returns `found`, or why the field is empty: `invalid_goal` while every goal is blocked.
    lodestar::status status() const { return has_map() ? paths_.tree().state->outcome : lodestar::status::invalid_map; }
    lodestar::error error() const { return has_map() ? paths_.tree().state->cause : errc::no_map; }

    /// Returns the cost from `at` to the nearest goal, if there is a path.
    std::optional<length_t<Graph>> distance(const node& at) const {
        return has_map() ? paths_.tree().distance(paths_.world(), at) : std::nullopt;
    }

    /// Returns the next step from `at`, if there is a path. At a goal it is the goal itself.
    std::optional<node> next(const node& at) const {
        if (!has_map()) return std::nullopt;
        const auto& tree = paths_.tree();
        const node_id id = tree.find(paths_.world(), at);
        if (id == detail::no_node) return std::nullopt;
        return tree.loop.nodes().parent(tree.numbers.of(paths_.world()), id, at);
    }

    /// Refills `path` with all the steps from `at`.
    lodestar::status path_from(const node& at, path_for<Graph>& path) const {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        return paths_.tree().trace(paths_.world(), at, false, path);
    }

    [[nodiscard]] path_for<Graph> path_from(const node& at) const {
        path_for<Graph> path;
        path_from(at, path);
        return path;
    }

    /// Returns whether the map may have changed since the last `update`. One that keeps no revision always may have.
    bool stale() const { return paths_.is_stale(); }

    /// Repairs what the map's edits changed. It rebuilds if the map keeps no journal, or the journal has overflowed.
    lodestar::status update() { return has_map() && paths_.note_journalled_edits() ? repair() : rebuild(); }

    /// Repairs after changes that the map cannot report: a view's tiles, or the answers of a unit's callbacks.
    /// On a graph that is not a tile world, list both ends of each changed edge.
    template <class Nodes = std::initializer_list<node>>
    lodestar::status update(const Nodes& changed) {
        if (!has_map()) return status();
        for (const node& at : changed) paths_.note_edit(at);
        return has_revision<Graph> ? update() : repair();
    }

    /// Builds the whole field afresh, reusing its memory.
    lodestar::status rebuild() {
        if (!has_map()) return status();
        paths_.build(everywhere_, true);
        paths_.add_further_goals();
        return status();
    }

    template <class Goals = node_t<Graph>>
    lodestar::status set_goals(const Goals& goals) {
        paths_.set_goals(goals);
        return rebuild();
    }

    /// Returns whether any of `spawns` would have no path to a goal if `cells` were walls, each of its present kind.
    /// The map is read as it is now, and not changed. An up-to-date field guides the search, which then visits little
    /// but the detours.
    template <class Cells = std::initializer_list<node>, class Spawns = std::initializer_list<node>>
    [[nodiscard]] bool would_cut_off(const Cells& cells, const Spawns& spawns) const {
        if (!has_map()) return std::begin(spawns) != std::end(spawns);
        const Graph& map = paths_.map();
        detail::hashed_store<Graph> walls;
        for (const node& at : cells) detail::each_closed_by(map, at, [&](const node& part) { walls.id_of(map, part); });
        const options_for<Graph>& own = paths_.tree().options;
        options_for<Graph> options = own;
        options.max_cost.reset();
        options.closest = false;
        options.observer = {};
        options.can_enter = [&](const node& at) {
            return (walls.find(map, at) == detail::no_node || could_enter_wall(at)) &&
                   (!own.can_enter || own.can_enter(at));
        };
        const bool guides = status() == status::found && !stale() && !own.max_cost;
        detail::searcher<Graph, detail::astar_engine<Graph, detail::tree_bound<Graph>, binary_heap>> search{
            detail::on_demand{}, map, detail::tree_bound<Graph>{{}, guides ? &paths_ : nullptr}};
        if (detail::check_world(map, options).refused()) return std::begin(spawns) != std::end(spawns);
        for (const node& spawn : spawns) {
            if (detail::standing_error(map, options, spawn)) return true;
            search.start(spawn, any_of(paths_.goals()), options);
            if (search.advance(unlimited) != status::found) return true;
        }
        return false;
    }

    /// Returns the work of the last build or repair.
    search_stats stats() const { return paths_.tree().stats(); }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return paths_.memory_bytes(); }

private:
    lodestar::status repair() {
        if (!paths_.repair(everywhere_, true)) return rebuild();
        paths_.add_further_goals();
        return status();
    }

    bool could_enter_wall(const node& at) const {
        if constexpr (tile_graph<Graph>) {
            return paths_.tree().options.wall_prices.entry(detail::kind_of(paths_.map(), at), 0) != 0;
        } else {
            return false;
        }
    }

    detail::goal_tree<Graph> paths_;
    no_goal<Graph> everywhere_;
};

}  // namespace lodestar
