// Every node's next step and cost to the nearest goal, for any number of units.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/field/detail/field_builder.hpp>
#include <lodestar/field/goal_costs.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/goals.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>

namespace lodestar {

/// Searches once from the goals, after which each look-up takes constant time. It answers for the map as it was at the
/// last `update` or `advance`. Any number of threads may read it while none changes it.
template <class Graph>
class flow_field {
    static_assert(detail::require_graph<Graph>());
    using node = node_t<Graph>;

public:
    /// This field has no map until `start`, or `rebind` and `set_goals`.
    flow_field() = default;

    /// `goals` is a node, `any_of`, `with_costs` or `away_from`. All options apply but `closest` and `observer`;
    /// `max_cost` bounds the field. A snapped goal is, for each node, the nearest position that it can reach.
    template <class Goals = node_t<Graph>>
    flow_field(const Graph& world, const Goals& goals, const options_for<Graph>& options = {}) {
        start(world, goals, options);
        advance(unlimited);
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

    /// Returns the map. `has_map()` must be true.
    const Graph& map() const {
        LODESTAR_ASSERT(has_map());
        return paths_.map();
    }

    const options_for<Graph>& options() const { return paths_.tree().options; }

    /// Returns `found`, `in_progress`, or why the field is empty: `invalid_goal` while every goal is blocked.
    lodestar::status status() const { return has_map() ? paths_.tree().state->outcome : lodestar::status::invalid_map; }
    lodestar::error error() const { return has_map() ? paths_.tree().state->cause : errc::no_map; }

    /// Returns the cost from `at` to the nearest goal, that goal's starting cost included, if there is a path.
    std::optional<length_t<Graph>> distance(const node& at) const {
        return has_map() ? paths_.tree().distance(paths_.world(), at) : std::nullopt;
    }

    /// Returns the next step from `at`, if there is a path. Where the path ends it is `at` itself.
    std::optional<node> next(const node& at) const {
        if (!has_map()) return std::nullopt;
        const auto& tree = paths_.tree();
        const node_id id = tree.find(paths_.world(), at);
        if (id == detail::no_node) return std::nullopt;
        return tree.loop.nodes().parent(tree.numbers.of(paths_.world()), id, at);
    }

    /// Returns the goal that the steps from `at` lead to. With several goals it follows them there. It is empty while
    /// the field is in progress.
    std::optional<node> goal_of(const node& at) const {
        std::optional<node> step = status() == lodestar::status::found ? next(at) : std::nullopt;
        if (step && paths_.only_root() != nullptr) return *paths_.only_root();
        for (node last = at; step && !(*step == last); step = next(last)) last = *step;
        return step;
    }

    /// Refills `path` with all the steps from `at`, at the cost of those steps. It is empty while the field is in
    /// progress.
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
    lodestar::status update() { return has_revision<Graph> && is_live() ? advance(unlimited) : rebuild(); }

    /// Repairs after changes that the map cannot report: a view's tiles, or the answers of a unit's callbacks.
    /// On a graph that is not a tile world, list both ends of each changed edge.
    template <class Nodes = std::initializer_list<node>>
    lodestar::status update(const Nodes& changed) {
        return is_live() ? advance(unlimited, changed) : rebuild();
    }

    /// Builds the whole field afresh, reusing its memory.
    lodestar::status rebuild() {
        paths_.restart();
        return advance(unlimited);
    }

    template <class Goals = node_t<Graph>>
    lodestar::status set_goals(const Goals& goals) {
        take_goals(goals);
        return advance(unlimited);
    }

    /// Begins a field as the constructor would build it, for `advance` to carry out. It takes time only for copying the
    /// goals, and returns `in_progress` unless the map or the options are refused.
    template <class Goals = node_t<Graph>>
    lodestar::status start(const Graph& world, const Goals& goals, const options_for<Graph>& options = {}) {
        paths_.rebind(world);
        paths_.set_options(options);
        return start(goals);
    }

    template <class Goals = node_t<Graph>>
    void start(const Graph&&, const Goals&, const options_for<Graph>& = {}) = delete;  // a temporary would dangle

    /// Does the same for new goals, with the map and the options that it has.
    template <class Goals = node_t<Graph>>
    lodestar::status start(const Goals& goals) {
        take_goals(goals);
        return advance(0);
    }

    /// Spends about `budget` units of work on building the field or on the map's edits. Returns `found` once the field
    /// is right for the map as it is, and `in_progress` until then. Meanwhile `next` and `distance` give the best found
    /// so far, which may not yet heed an edit, and are empty where there is none. The steps never form a circle.
    lodestar::status advance(std::size_t budget) {
        if (has_map()) paths_.advance(budget, false);
        return status();
    }

    /// Does the same after changes that the map cannot report, listed as for `update`.
    template <class Nodes = std::initializer_list<node>>
    lodestar::status advance(std::size_t budget, const Nodes& changed) {
        if (!has_map()) return status();
        paths_.note_named_edits(changed);
        paths_.advance(budget, true);
        return status();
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
            paths_.flees() ? search.start(spawn, where([&](const node& at) { return paths_.is_seed(at); }), options)
                           : search.start(spawn, any_of(paths_.goals()), options);
            if (search.advance(unlimited) != status::found) return true;
        }
        return false;
    }

    /// Returns the work of the last build or repair.
    search_stats stats() const { return paths_.tree().stats(); }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return paths_.memory_bytes(); }

private:
    /// Whether there is a tree, or a part of one, to carry on with.
    bool is_live() const { return status() == lodestar::status::found || status() == lodestar::status::in_progress; }

    template <class Goals>
    void take_goals(const Goals& goals) {
        if constexpr (detail::is_instance_of<goals_away_from, Goals>) {
            paths_.flee_from(goals.threats.paths_, goals.factor);
        } else {
            paths_.set_goals(goals);
        }
    }

    bool could_enter_wall(const node& at) const {
        if constexpr (tile_graph<Graph>) {
            return paths_.tree().options.wall_prices.entry(detail::kind_of(paths_.map(), at), 0) != 0;
        } else {
            return false;
        }
    }

    detail::field_builder<Graph> paths_;
};

}  // namespace lodestar
