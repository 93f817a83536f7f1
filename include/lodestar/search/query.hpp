// One query's ends and options, checked and kept for as long as its search runs.
#pragma once

#include <lodestar/core/callback.hpp>
#include <lodestar/core/config.hpp>
#include <lodestar/core/graph.hpp>
#include <lodestar/core/status.hpp>
#include <lodestar/core/tiles.hpp>
#include <lodestar/search/goals.hpp>
#include <lodestar/search/options.hpp>
#include <lodestar/search/unit_view.hpp>

#include <cstddef>
#include <optional>
#include <utility>

namespace lodestar::detail {

/// A status and, if it is a refusal, its cause.
struct verdict {
    status outcome = status::in_progress;
    error cause{};

    bool refused() const { return static_cast<bool>(cause); }
};

/// The verdict on a search whose nodes are kept. It is idle once they have been moved away.
struct kept_verdict : verdict {
    kept_verdict(status now = status::in_progress, error why = {}) : verdict{now, why} {}
    kept_verdict(verdict given) : verdict(given) {}
    ~kept_verdict() = default;
    kept_verdict(const kept_verdict&) = default;
    kept_verdict& operator=(const kept_verdict&) = default;
    kept_verdict(kept_verdict&& other) noexcept : verdict(other.release()) {}
    kept_verdict& operator=(kept_verdict&& other) noexcept {
        verdict::operator=(other);
        other.release();
        return *this;
    }

private:
    verdict release() { return std::exchange<verdict>(*this, {status::idle}); }
};

template <class Graph>
verdict check_world(const Graph& world, const options_for<Graph>& options) {
    if (const error fault = error_of(world)) return {status::invalid_map, fault};
    if (const error fault = options_error<Graph>(options)) return {status::invalid_option, fault};
    return {};
}

/// Why this unit cannot stand at `at`, if it cannot even after snapping, which moves `at`.
template <class Graph>
error place_end(const Graph& world, const options_for<Graph>& options, node_t<Graph>& at) {
    const unit_view<Graph> view{world, options};
    const error fault = end_error(view, at);
    if constexpr (tile_graph<Graph>) {
        if (fault && options.snap_within > 0) {
            const auto open = nearest_cell(world, at, options.snap_within, [&](auto c) { return view.is_open(c); });
            if (open) at = *open;
            if (open) return {};
        }
    }
    return fault && options.unit_size > 1 && !end_error(world, at) ? errc::unit_does_not_fit : fault;
}

/// Places each of `ends`, dropping those that cannot be used. Fails if none is left.
template <class Graph>
error place_ends(const Graph& world, const options_for<Graph>& options, vector<node_t<Graph>>& ends,
                 bool keep_blocked = false) {
    error last = errc::empty_set;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        node_t<Graph> at = ends[i];
        last = place_end(world, options, at);
        if (!last || (keep_blocked && last != errc::outside_map)) ends[kept++] = std::move(at);
    }
    ends.erase(ends.begin() + static_cast<std::ptrdiff_t>(kept), ends.end());
    return kept == 0 ? last : error{};
}

/// Runs a loop for up to `budget`, within a query's limit on work and heeding its `cancel`.
template <class Loop, class Options, class Run>
status run_within_limits(const Loop& loop, const Options& options, std::size_t default_limit, std::size_t budget,
                         Run run) {
    const std::size_t limit = options.max_work.value_or(default_limit);
    for (;;) {
        if (options.cancel && options.cancel()) return status::cancelled;
        const std::size_t slice =
            smaller(smaller(budget, limit - loop.stats().work), options.cancel ? 1000 : unlimited);
        const status outcome = run(slice);
        if (outcome != status::in_progress) return outcome;
        if (loop.stats().work == limit) return status::work_limit;
        if ((budget -= slice) == 0) return outcome;
    }
}

template <class Node, class Length>
struct query {
    vector<Node> starts;
    vector<Node> goals;  ///< With a `range`, its one centre; with a `test`, none.
    std::optional<double> range;
    callback<bool(const Node&)> test;
    basic_options<Node, Length> options;

    template <class From, class To>
    void assign(const From& from, const To& to, const basic_options<Node, Length>& given) {
        options = given;
        range.reset();
        test = {};
        goals.clear();
        list_nodes(from, starts);
        if constexpr (requires { to.centre, to.range; } && !single_node<To, Node>) {
            list_nodes(to.centre, goals);
            range = to.range;
        } else if constexpr (requires { to.test; } && !single_node<To, Node>) {
            test = to.test;
        } else {
            list_nodes(to, goals);
        }
    }

    bool has_one_goal() const { return goals.size() == 1 && !range; }

    template <class Graph>
    verdict place(const Graph& world) {
        if (const verdict checked = check_world(world, options); checked.refused()) return checked;
        if (range && cost_error(*range) != errc::none) return {status::invalid_option, errc::bad_radius};
        if (const error fault = place_ends(world, options, starts)) return {status::invalid_start, fault};
        if (range) {
            if (!contains(world, goals.front())) return {status::invalid_goal, errc::outside_map};
        } else if (!test) {
            if (const error fault = place_ends(world, options, goals, options.closest)) {
                return {status::invalid_goal, fault};
            }
        }
        return {};
    }
};

template <class Graph>
using query_for = query<node_t<Graph>, length_t<Graph>>;

}  // namespace lodestar::detail
