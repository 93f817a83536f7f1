// The calls that every searcher offers, written once over any engine.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Asks a searcher to set nothing up before a search needs it, and not to watch its map. It is for a single query.
struct on_demand {};

struct searcher_access {
    static auto& engine(auto& searcher) { return searcher.engine_; }
    static auto& query(auto& searcher) { return searcher.query_; }

    static void end_as(auto& searcher, status outcome) { searcher.state_ = verdict{outcome}; }
};

/// Checks each query, keeps its state and enforces its limits. `Engine` does the searching, by the calls that
/// docs/architecture.md lists. `from` is a node or `any_of`; `to` is a node, `any_of`, `within` or `where`.
template <class Graph, class Engine>
class searcher {
    static_assert(require_graph<Graph>());

public:
    using node_type = node_t<Graph>;
    using path_type = path_for<Graph>;
    using options_type = options_for<Graph>;

    searcher() = default;
    LODESTAR_ASSIGNED_WHOLE(searcher)

    template <class... Arguments>
    searcher(on_demand /*tag*/, const Graph& world, Arguments... arguments)
        : world_(world), engine_(std::move(arguments)...) {}
    template <class Argument>
    searcher(std::in_place_t /*tag*/, Argument argument) : engine_(std::move(argument)) {}

    /// Drops any search and all that was learned of the old map, and searches `world` from now on.
    void rebind(const Graph& world) {
        world_ = watched(world);
        stop({status::idle});
        engine_.forget_map();
        if (has_map() && !error_of(world)) engine_.prepare(world);
    }
    void rebind(const Graph&&) = delete;  // a temporary would dangle

    /// Returns false if it was given no map, or the map has been destroyed. Every search then gives `errc::no_map`.
    bool has_map() const { return static_cast<bool>(world_); }

    /// Returns the map. `has_map()` must be true.
    const Graph& map() const {
        LODESTAR_ASSERT(has_map());
        return *world_;
    }

    /// Refills `path` with the shortest path, and returns its status. Once warm it allocates nothing.
    template <class From = node_type, class To = node_type>
    status find(const From& from, const To& to, path_type& path) {
        if constexpr (single_node<From, node_type> && single_node<To, node_type>) {
            return find_between(as_node<node_type>(from), as_node<node_type>(to), path);
        } else {
            return find(from, to, path, {});
        }
    }

    template <class From = node_type, class To = node_type>
    status find(const From& from, const To& to, path_type& path, const options_type& options) {
        start(from, to, options);
        advance(unlimited);
        return take(path);
    }

    /// These do the same, and return a new path.
    template <class From = node_type, class To = node_type>
    [[nodiscard]] path_type find(const From& from, const To& to) {
        path_type path;
        find(from, to, path);
        return path;
    }

    template <class From = node_type, class To = node_type>
    [[nodiscard]] path_type find(const From& from, const To& to, const options_type& options) {
        path_type path;
        find(from, to, path, options);
        return path;
    }

    /// Begins a search for `advance` to carry out, dropping any earlier one. The ends and options are copied.
    template <class From = node_type, class To = node_type>
    status start(const From& from, const To& to, const options_type& options = {}) {
        if (!has_map()) return status::invalid_map;
        stop({status::idle});
        query_.assign(from, to, options);
        if (const verdict placed = query_.place(*world_); placed.refused()) return stop(placed);
        revision_ = revision_of(*world_);
        state_ = engine_.start(*world_, query_);
        has_started_ = !state_->refused();
        return state_->outcome;
    }

    /// Does at most `budget` units of work. Slices end in the very path that `find` gives.
    status advance(std::size_t budget) {
        if (!has_map()) return status::invalid_map;
        notice_edits();
        if (state_->outcome != status::in_progress) return state_->outcome;
        state_ = verdict{status::idle};  // it stays so if a callback or the allocator throws
        state_ = run_within_limits(engine_, query_.options, traits_of<Graph>.work_limit, budget,
                                   [&](std::size_t slice) { return engine_.run(*world_, query_, slice); });
        return state_->outcome;
    }

    /// Refills `path` with the result. While a search is in progress, that is the path to the nearest node so far.
    status take(path_type& path) {
        if (!has_map()) return path_writer::fail_without_map(path);
        notice_edits();
        const status outcome = state_->outcome;
        const bool is_limited = outcome == status::cost_limit || outcome == status::work_limit;
        const bool has_way = outcome == status::found || outcome == status::partial || outcome == status::in_progress ||
                             (is_limited && query_.options.closest);
        has_way ? engine_.write(*world_, query_, outcome, path) : path_writer::fail(path, outcome, state_->cause);
        return outcome;
    }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() {
        if (state_->outcome == status::in_progress) state_ = verdict{status::cancelled};
    }

    /// Returns the work of the latest search.
    search_stats stats() const { return has_started_ && has_map() ? engine_.stats() : search_stats{}; }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const { return engine_.memory_bytes(); }

private:
    friend searcher_access;

    status stop(verdict why) {
        has_started_ = false;
        state_ = why;
        return why.outcome;
    }

    /// A query with no options compiles none of their code.
    status find_between(const node_type& from, const node_type& to, path_type& path) {
        if (!has_map()) return path_writer::fail_without_map(path);
        stop({status::idle});
        if (refuses_ends(*world_, from, to, path)) return path.status();
        engine_.find(*world_, from, to, path);
        has_started_ = path.status() != status::invalid_option;
        return path.status();
    }

    void notice_edits() {
        if (!has_started_ || state_->outcome == status::idle || state_->outcome == status::cancelled) return;
        if (revision_ != revision_of(*world_)) state_ = verdict{status::map_changed};
    }

    graph_handle<Graph> world_;
    Engine engine_;
    query_for<Graph> query_;
    std::uint64_t revision_ = 0;
    kept_verdict state_;
    bool has_started_ = false;
};

}  // namespace lodestar::detail
