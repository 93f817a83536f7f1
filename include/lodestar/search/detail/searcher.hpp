// The calls that every searcher offers, written once over any engine.
#pragma once

#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/ownership.hpp>
#include <lodestar/core/path.hpp>
#include <lodestar/search/detail/live/live_search.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <utility>

namespace lodestar::detail {

/// Asks a searcher to set nothing up before a search needs it, and not to watch its map. It is for a single query.
struct on_demand {};

struct searcher_access {
    static auto& engine(auto& searcher) { return searcher.engine_; }
    static auto& query(auto& searcher) { return searcher.query_; }

    static void end_as(auto& searcher, status outcome) { searcher.state_ = verdict{outcome}; }

    /// Does what `start` does, for a query that has been assigned and not yet placed.
    static status start(auto& searcher, const auto& asked) {
        searcher.stop({status::idle});
        searcher.query_ = asked;
        return searcher.begin_sliced();
    }
};

/// A kind of world that has options which no engine knows of specialises this, to wrap every engine.
template <class Graph, class Engine>
struct whole_engine_for : std::type_identity<Engine> {};

/// Checks each query, keeps its state and enforces its limits. `Engine` does the searching, by the calls that
/// docs/architecture.md lists. `from` is a node or `any_of`; `to` is a node, `any_of`, `within` or `where`.
template <class Graph, class Engine>
class searcher {
    static_assert(require_searchable<Graph>());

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
        if constexpr (!traits_of<Graph>.is_continuous && single_node<From, node_type> && single_node<To, node_type>) {
            return find_between(as_node<node_type>(from), as_node<node_type>(to), path);
        } else {
            return find(from, to, path, {});
        }
    }

    template <class From = node_type, class To = node_type>
    status find(const From& from, const To& to, path_type& path, const options_type& options) {
        if (!has_map()) return path_writer::fail_without_map(path);
        stop({status::idle});
        query_.assign(from, to, options);
        if (begin() == status::in_progress)
            run(engine_, query_.options, unlimited,
                [&](std::size_t slice) { return engine_.run(*world_, query_, slice); });
        return write_result(path);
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
        stop({status::idle});
        query_.assign(from, to, options);
        return begin_sliced();
    }

    /// Does at most `budget` units of work. With no edits, slices end in the very path that `find` gives. After edits
    /// the search carries on, and its result is checked against the map and mended.
    status advance(std::size_t budget) {
        if (!has_map()) return status::invalid_map;
        notice_edits();
        if (state_->outcome == status::in_progress) {
            live_type& live = live_.front();
            run(*this, live.options(), budget, [&](std::size_t slice) { return live.run(parts(), slice); });
        }
        return state_->outcome;
    }

    /// Refills `path` with the result, which holds for the map as it is now: one that an edit has spoiled since the
    /// last `advance` is mended here, whatever that takes. While a search is in progress, the result is the path to the
    /// nearest node so far.
    status take(path_type& path) {
        if (!has_map()) return path_writer::fail_without_map(path);
        state_->outcome == status::in_progress ? notice_edits() : void(advance(unlimited));
        if (!is_sliced_) return write_result(path);
        if (has_way(state_->outcome, live_.front().options())) {
            live_.front().write(parts(), state_->outcome, path);
        } else {
            path_writer::fail(path, state_->outcome, state_->cause);
        }
        return state_->outcome;
    }

    /// Ends a search in progress with `status::cancelled`.
    void cancel() {
        if (state_->outcome == status::in_progress) state_ = verdict{status::cancelled};
    }

    /// Returns the work of the latest search.
    search_stats stats() const {
        if (!has_started_ || !has_map()) return {};
        search_stats all = engine_.stats();
        return is_sliced_ ? all += live_.front().other_work() : all;
    }

    /// Returns how much heap memory it holds.
    std::size_t memory_bytes() const {
        return engine_.memory_bytes() + (live_.empty() ? 0 : live_.front().memory_bytes());
    }

private:
    friend searcher_access;

    using engine_type = typename whole_engine_for<Graph, Engine>::type;
    using live_type = live_search<Graph, engine_type>;

    typename live_type::parts parts() { return {*world_, engine_, query_}; }

    status stop(verdict why) {
        has_started_ = false;
        is_sliced_ = false;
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

    status begin() {
        if (const verdict placed = query_.place(*world_); placed.refused()) return stop(placed);
        seen_ = map_state::of(*world_);
        state_ = engine_.start(*world_, query_);
        has_started_ = !state_->refused();
        return state_->outcome;
    }

    status begin_sliced() {
        if (!has_map()) return status::invalid_map;
        if (live_.empty()) live_.emplace_back();
        query_.is_sliced = true;
        live_.front().remember(query_);
        begin();
        is_sliced_ = has_started_;
        if (is_sliced_) live_.front().begin(*world_, state_);
        return state_->outcome;
    }

    template <class Counted, class Slice>
    void run(const Counted& counted, const options_type& options, std::size_t budget, Slice slice) {
        state_ = verdict{status::idle};  // it stays so if a callback or the allocator throws
        state_ = run_within_limits(counted, options, traits_of<Graph>.work_limit, budget, slice);
    }

    status write_result(path_type& path) {
        const status outcome = state_->outcome;
        has_way(outcome, query_.options) ? engine_.write(*world_, query_, outcome, path)
                                         : path_writer::fail(path, outcome, state_->cause);
        if constexpr (!traits_of<Graph>.is_continuous) path_writer::note_range(path, query_.range.has_value());
        return outcome;
    }

    void notice_edits() {
        const verdict before = state_;
        if (!has_started_ || before.outcome == status::idle || before.outcome == status::cancelled || before.refused())
            return;
        const map_state now = map_state::of(*world_);
        if (now == seen_) return;
        state_ = verdict{status::idle};
        state_ = is_sliced_ ? live_.front().follow(parts(), seen_, now) : verdict{status::map_changed};
        seen_ = now;
    }

    graph_handle<Graph> world_;
    engine_type engine_;
    query_for<Graph> query_;
    vector<live_type> live_;  // one, from the first `start` on
    map_state seen_;
    kept_verdict state_;
    reset_on_move<bool, false> is_sliced_;
    bool has_started_ = false;
};

}  // namespace lodestar::detail
