// The searcher that picks the fastest exact engine for its map.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/core/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/engine/cut_off_filter.hpp>
#include <lodestar/engine/engines.hpp>
#include <lodestar/search/searcher_calls.hpp>

#include <cstddef>
#include <utility>

namespace lodestar {

/// Shortest paths by the fastest exact method for the map as it is at each query. Its calls are those of `astar`.
/// It keeps its memory between queries, so use one for each thread. The map must outlive it.
template <class Graph>
class pathfinder : public detail::searcher_calls<pathfinder<Graph>, Graph> {
    using node = node_t<Graph>;

public:
    explicit pathfinder(const Graph& world) : pathfinder(detail::on_demand{}, world) {
        engines_.prepare();
        keep_what_it_learns();
    }

    explicit pathfinder(const Graph&&) = delete;  // a temporary would dangle

    LODESTAR_ASSIGNED_WHOLE(pathfinder)

    /// Begins a search for `advance` to carry out, dropping any earlier one. The ends and options are copied.
    template <class From = node, class To = node>
    status start(const From& from, const To& to, const options_for<Graph>& options = {}) {
        engines_.stop({status::idle});
        auto& asked = engines_.query();
        asked.assign(from, to, options);
        // With a limit, the status must not depend on what earlier queries have taught the filter.
        filtered_ = asked.starts.size() == 1 && asked.has_one_goal() && !detail::has_rules(options) &&
                    !options.closest && !options.max_cost && !options.max_work && !options.observer;
        const status outcome = engines_.start_query();
        if (outcome != status::in_progress || !filtered_) return outcome;
        return is_cut_off(asked.starts.front(), asked.goals.front()) ? engines_.stop({status::unreachable}) : outcome;
    }

    /// Does at most `budget` units of work. Slices end in the very path that `find` gives.
    status advance(std::size_t budget) {
        const status outcome = engines_.advance(budget);
        // Labelling the map would not fit in a slice.
        if (budget == unlimited && std::exchange(filtered_, false)) learn_from(outcome);
        return outcome;
    }

    /// Refills `path` with the result. While a search is in progress, that is the way to the nearest node so far.
    status take(path_for<Graph>& path) { return engines_.take(path); }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() { engines_.cancel(); }

    const Graph& map() const { return *world_; }

    /// The work of the latest search.
    search_stats stats() const { return engines_.stats(); }

    /// The heap memory held.
    std::size_t memory_bytes() const { return engines_.memory_bytes() + cut_off_.memory_bytes(); }

    /// @cond For the library's own use.
    pathfinder(detail::on_demand /*tag*/, const Graph& world) : world_(&world), engines_(world) {}

    void keep_what_it_learns() {
        if constexpr (requires { engines_.keep_clearance_maps(); }) engines_.keep_clearance_maps();
        cut_off_.enable();
    }

    status stop(detail::verdict why) { return engines_.stop(why); }

    status find_between(const node& from, const node& to, path_for<Graph>& path) {
        filtered_ = false;
        if (is_cut_off(from, to)) {
            detail::path_writer::fail(path, status::unreachable);
            engines_.stop({status::idle});
        } else {
            learn_from(engines_.find_between(from, to, path));
        }
        return path.status();
    }
    /// @endcond

private:
    bool is_cut_off(const node& from, const node& to) {
        return cut_off_.separates(from, to) && !detail::end_error(*world_, from) && !detail::end_error(*world_, to);
    }

    void learn_from(status outcome) {
        if (outcome == status::unreachable) cut_off_.note_failure(*world_, stats().work);
    }

    const Graph* world_;
    detail::engines<Graph> engines_;
    detail::cut_off_filter<Graph> cut_off_;
    bool filtered_ = false;
};

}  // namespace lodestar
