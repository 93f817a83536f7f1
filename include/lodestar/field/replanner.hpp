// Plans again and again for one moving unit, reusing its first search.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/field/detail/goal_tree.hpp>
#include <lodestar/field/route_choice.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>

namespace lodestar {

/// One search from the goal gives every node near the route its cost to go. New walls only make those costs too low,
/// so they remain a heuristic, and nearly a perfect one: each plan is an A* that visits little but its own path.
/// So unlike D* Lite, it never repairs the ground that the unit has left behind.
template <class Graph>
class replanner {
    static_assert(detail::require_graph<Graph>());
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    /// This replanner has no map until `rebind`, and no goals until `set_goals`.
    replanner() = default;

    /// `goals` is a node or `any_of`. Every option applies to each plan.
    template <class Goals = node_t<Graph>>
    replanner(const Graph& world, const Goals& goals, const options_for<Graph>& options = {})
        : paths_(world, goals, without_cost_limit(options)), search_(world), options_(options) {}

    template <class Goals = node_t<Graph>>
    replanner(const Graph&&, const Goals&, const options_for<Graph>& = {}) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(replanner)

    /// Plans on another map from now on, with the same goals and options.
    void rebind(const Graph& world) {
        paths_.rebind(world);
        search_.rebind(world);
    }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every plan then gives `errc::no_map`.
    bool has_map() const { return paths_.has_map(); }

    /// `goals` is a node or `any_of`. The next plan searches afresh.
    template <class Goals = node_t<Graph>>
    void set_goals(const Goals& goals) {
        paths_.set_goals(goals);
    }

    /// From now on, a plan keeps what is left of the path that it is handed unless the shortest saves more than `share`
    /// of its cost, as `choose_route` does. That path must pass through the unit's node and end at a goal. No share
    /// turns this off again. Refuses one outside 0 to 1.
    lodestar::error keep_route_within(std::optional<double> share) {
        if (share && !detail::fixed_factor::is_within(*share, 1)) return errc::bad_factor;
        share_ = share;
        return {};
    }

    /// Refills `path` with the shortest path from `from` on the map as it is now, or with the route that it keeps.
    /// On a map that keeps no journal this searches afresh; use the overload that lists the changes.
    status plan(const node& from, path_for<Graph>& path) {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        return plan_after(paths_.note_journalled_edits(), from, path);
    }

    /// Does the same after changes that the map cannot report, listed as for `flow_field::update`.
    template <class Nodes = std::initializer_list<node>>
    status plan(const node& from, path_for<Graph>& path, const Nodes& changed) {
        if (!has_map()) return detail::path_writer::fail_without_map(path);
        for (const node& at : changed) paths_.note_edit(at);
        return plan_after(!has_revision<Graph> || paths_.note_journalled_edits(), from, path);
    }

    /// Returns the work of the last plan.
    search_stats stats() const { return stats_; }

private:
    struct towards_unit : no_goal<Graph> {
        const Graph& map;
        const std::optional<node>& aimed_at;
        const node* stops_at = nullptr;

        cost estimate(const node& at) const {
            if constexpr (tile_graph<Graph>) {
                if (aimed_at) return map.estimate(*aimed_at, at);
            }
            return {};
        }
        bool is_goal(const node& at) const { return stops_at != nullptr && at == *stops_at; }
    };

    static options_for<Graph> without_cost_limit(options_for<Graph> options) {
        options.max_cost.reset();
        return options;
    }

    /// What the map's estimate is scaled by; the tree's bound holds only while this stays the same.
    std::uint64_t estimate_version() const {
        if constexpr (tile_graph<Graph> && traits_of<Graph>.has_links) return paths_.map().estimate_version();
        if constexpr (tile_graph<Graph>) return static_cast<std::uint64_t>(paths_.map().cheapest_step());
        return 0;
    }

    status plan_after(bool changes_known, const node& from, path_for<Graph>& path) {
        if (!share_ || !path) return plan_shortest(changes_known, from, path);
        const node start = from;  // which may refer into `path`
        std::swap(path, route_);
        detail::path_writer::fail(path, status::idle);
        const status outcome = plan_shortest(changes_known, start, path);
        std::size_t walked = 0;
        for (auto at = route_.begin(); at != route_.end() && !(*at == start); ++at) ++walked;
        const bool has_run = outcome == status::found || outcome == status::work_limit || outcome == status::cancelled;
        const bool arrives = (path && path.back() == route_.back()) ||
                             detail::includes(paths_.goals(), route_.back()) ||
                             (outcome == status::found && detail::includes(paths_.roots(), route_.back()));
        if (!has_run || !arrives) return outcome;
        std::swap(path, shortest_);
        detail::choose_between(paths_.map(), {route_, walked}, shortest_, *share_, options_, path);
        return path.status();
    }

    status plan_shortest(bool changes_known, const node& from, path_for<Graph>& path) {
        detail::tree_bound<Graph>& bound = detail::searcher_access::engine(search_).heuristic();
        bound.source = nullptr;
        starts_.assign(1, from);
        const detail::verdict checked = detail::check_world(paths_.map(), options_);
        if (checked.refused())
            return stats_ = {}, detail::path_writer::fail(path, checked.outcome, checked.cause), checked.outcome;
        if (snaps_.place_starts(paths_.map(), options_, starts_)) {
            stats_ = {};
            return search_.find(from, any_of(paths_.goals()), path, options_);  // which names the error
        }
        towards_unit aim{{}, paths_.map(), bound.aimed_at};
        // Once detours have cost as much as the first search did, a new one pays for itself.
        const bool reusable = changes_known && version_ == estimate_version() && detour_work_ <= tree_work_;
        if (!reusable || !paths_.lower_costs(aim, bound.frontier)) rebuild(starts_.front(), bound);

        const bool usable = paths_.tree().is_complete();
        bound.source = usable ? &paths_ : nullptr;
        stats_ = paths_.tree().loop.stats();
        const auto is_in_tree = [&](const node& at) {
            return paths_.tree().find(paths_.world(), at) != detail::no_node;
        };
        bool cut_off = usable && bound.is_complete();
        for (const node& start : starts_) cut_off = cut_off && !is_in_tree(start);
        search_.start(from, any_of(paths_.goals()), options_);
        auto& engine = detail::searcher_access::engine(search_);
        if (cut_off && !engine.move_goals_past(paths_.map(), detail::searcher_access::query(search_), is_in_tree) &&
            !options_.closest)
            detail::searcher_access::end_as(search_, status::unreachable);
        search_.advance(unlimited);
        search_.take(path);
        stats_ += search_.stats();
        if (!cut_off) detour_work_ += search_.stats().work - detail::smaller(search_.stats().work, 2 * path.size());
        return path.status();
    }

    void rebuild(const node& from, detail::tree_bound<Graph>& bound) {
        const Graph& map = paths_.map();
        bound.aimed_at.reset();
        if constexpr (tile_graph<Graph>) {
            const detail::unit_view<Graph> view{map, options_};
            const bool admissible = view.cheapest_step() == map.cheapest_step() && view.heuristic_excess() == 0;
            if (admissible) bound.aimed_at = from;
        }
        towards_unit aim{{}, map, bound.aimed_at, &from};
        paths_.build(aim);
        const node_id id = paths_.tree().find(paths_.world(), from);
        bound.frontier = id != detail::no_node ? paths_.tree().loop.nodes().cost(id) : detail::unreached<cost>;
        version_ = estimate_version();
        tree_work_ = paths_.tree().loop.stats().work;
        detour_work_ = 0;
    }

    detail::goal_tree<Graph> paths_;
    astar<Graph, detail::tree_bound<Graph>, bucket_queue> search_;
    options_for<Graph> options_;
    typename detail::ends_for<Graph>::type snaps_;
    detail::vector<node> starts_;
    std::optional<double> share_;
    path_for<Graph> route_;  // these two keep their memory from plan to plan
    path_for<Graph> shortest_;
    search_stats stats_;
    std::uint64_t version_ = 0;
    std::size_t tree_work_ = 0;
    std::size_t detour_work_ = 0;
};

}  // namespace lodestar
