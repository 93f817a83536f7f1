// Carries a sliced search through edits to its map, over any engine.
#pragma once

#include <lodestar/core/detail/lists.hpp>
#include <lodestar/search/detail/live/draft_path.hpp>
#include <lodestar/search/detail/live/edit_distance.hpp>
#include <lodestar/search/detail/live/map_state.hpp>
#include <lodestar/search/detail/live/reach_flood.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace lodestar::detail {

/// An engine may name a `cut_off_proof` with these calls, which is tried before the flood.
struct no_proof {
    /// Forgets the last proof. A search has failed after this much work.
    static void begin(std::size_t /*search_work*/) {}

    /// A guess at its work, from the world and the query.
    static std::size_t least_work(const auto&... /*query*/) { return 0; }

    /// Draws on a budget, and follows edits by itself. Gives `unreachable` if the query's ends lie apart, `found` if
    /// they may not, and `idle` if it cannot tell.
    static status run(const auto&... /*query*/) { return status::idle; }
    static std::size_t memory_bytes() { return 0; }
};

template <class Engine>
struct proof_of : std::type_identity<no_proof> {};

template <class Engine>
requires requires { typename Engine::cut_off_proof; }
struct proof_of<Engine> : std::type_identity<typename Engine::cut_off_proof> {};

/// The engine searches on as if nothing had happened. If the map was edited meanwhile, its result is only a claim. A
/// path is then checked, and each broken stretch is patched by a small search of the same engine. A failure is proved
/// again by a method that follows edits. The search starts afresh only where neither will do.
template <class Graph, class Engine>
class live_search {
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;

public:
    /// What the searcher lends to each call.
    struct parts {
        const Graph& world;
        Engine& engine;
        query_for<Graph>& query;  ///< What the engine is working on.
    };

    /// Keeps a query as it was given, before its ends are placed.
    void remember(const query_for<Graph>& asked) { asked_ = asked; }

    /// The engine has started on that query, and said `begun`.
    void begin(const Graph& world, verdict begun) {
        other_work_ = {};
        restarts_ = 0;
        spare_.clear();
        searched(world, begun);
    }

    const options_for<Graph>& options() const { return asked_.options; }

    /// All the work but that of the engine's latest search.
    const search_stats& other_work() const { return other_work_; }

    /// Takes note of the edits between two states of the map. Gives `in_progress`, unless the query is now refused.
    verdict follow(parts with, const map_state& before, const map_state& now) {
        placed_ = asked_;
        if (const verdict placed = placed_.place(with.world); placed.refused()) return placed;
        if (now.replaces(before)) spare_.clear();
        if (now.replaces(before) || (stage_ == stage::searching && !has_run_)) return search_again(with);
        is_edited_ = has_new_edits_ = is_patch_edited_ = true;
        edits_.follow(with.world, placed_, before);
        draft_.note_edit();
        if constexpr (can_mend) {
            if (is_flooding_) flood_.follow(with.world, placed_, before);
            revive_spare(with.world);
        }
        if (stage_ == stage::settled) stage_ = stage::checking;
        return {};
    }

    verdict run(parts with, std::size_t budget) {
        verdict result = proceed(with, budget);
        const bool is_behind = result.outcome == status::in_progress && stage_ != stage::searching;
        if (budget > 0 && std::exchange(has_new_edits_, false) && is_behind) {
            const std::size_t counted = other_work_.work + with.engine.stats().work;
            result = proceed(with, work_for_edits);
            other_work_.work = counted - with.engine.stats().work;  // if this wraps round, so does the sum
        }
        return result;
    }

    /// Short of a result, gives as much of the best path so far as can be walked.
    void write(parts with, status outcome, path_for<Graph>& path) {
        if (stage_ == stage::settled && outcome == claim_.outcome) {
            draft_.write(outcome, cost_, path);
            if (!is_shortest_) path_writer::doubt(path);
        } else if (stage_ == stage::searching && !is_edited_) {
            with.engine.write(with.world, with.query, outcome, path);
        } else {
            if (stage_ == stage::searching) with.engine.write(with.world, with.query, outcome, path);
            stage_ == stage::searching ? so_far_.assign(path) : so_far_.assign(draft_.nodes());
            so_far_.keep_walkable_part(with.world, options());
            so_far_.write(outcome, so_far_.price(with.world, options(), outcome), path);
        }
        path_writer::note_range(path, asked_.range.has_value());
    }

    std::size_t memory_bytes() const {
        return draft_.memory_bytes() + spare_.memory_bytes() + so_far_.memory_bytes() + flood_.memory_bytes() +
               proof_.memory_bytes();
    }

private:
    enum class stage : std::uint8_t { searching, checking, patching, settled };

    /// Where edges depend on the way that a node was reached, no search can begin in the middle.
    static constexpr bool can_mend = !traits_of<Graph>.sees_arrival;
    static constexpr int restarts_without_mending = 3;

    /// A search this small is simply repeated, if it fits in what is left of the slice.
    static constexpr std::size_t small_search = 4096;

    /// A patch first replaces this many steps on each side of a break.
    static constexpr std::size_t first_margin = 4;

    /// A patch that fails after no more work than this began in a pocket, which a longer one may get round.
    static constexpr std::size_t largest_pocket = 64;

    /// A slice that follows edits may do this much mending beyond its budget, uncounted. With a tiny budget, edits
    /// would otherwise break a path faster than it is mended.
    static constexpr std::size_t work_for_edits = 128;

    verdict proceed(parts with, std::size_t budget) {
        for (bool goes_on = true; goes_on;) {
            switch (stage_) {
            case stage::searching:
                if (!run_engine(with, budget) || !is_edited_) return engine_state_;
                adopt_result(with);
                break;
            case stage::checking: goes_on = check_result(with, budget); break;
            case stage::patching: goes_on = run_patch(with, budget); break;
            case stage::settled: return claim_;
            }
        }
        return {};
    }

    verdict start_engine(parts with) {
        if (const verdict placed = with.query.place(with.world); placed.refused()) return placed;
        other_work_ += with.engine.stats();
        return with.engine.start(with.world, with.query);
    }

    /// Starts the engine between two nodes, under the unit's rules alone.
    verdict start_between(parts with, const node& from, const node& to) {
        with.query.assign(from, to, options());
        with.query.is_sliced = true;
        options_for<Graph>& plain = with.query.options;
        plain.max_cost.reset();
        plain.max_work.reset();
        plain.snap_within = 0;
        plain.closest = false;
        plain.observer = {};
        plain.start_heading = plain.goal_heading = std::nullopt;
        return start_engine(with);
    }

    /// Returns whether the engine has ended.
    bool run_engine(parts with, std::size_t& budget) {
        if (engine_state_.outcome != status::in_progress) return true;
        const std::size_t before = with.engine.stats().work;
        has_run_ = has_run_ || budget > 0;
        engine_state_ = with.engine.run(with.world, with.query, budget);
        const bool has_ended = engine_state_.outcome != status::in_progress;
        draw_work(budget, has_ended ? with.engine.stats().work - smaller(before, with.engine.stats().work) : budget);
        return has_ended;
    }

    void searched(const Graph& world, verdict begun) {
        stage_ = stage::searching;
        engine_state_ = begun;
        is_edited_ = has_run_ = is_flooding_ = false;
        edits_.begin(world);
    }

    verdict search_again(parts with) {
        with.query = asked_;
        searched(with.world, start_engine(with));
        return engine_state_.refused() ? engine_state_ : verdict{};
    }

    /// This and the other steps return whether the slice goes on.
    bool restart(parts with) {
        if (!can_mend && restarts_ >= restarts_without_mending) return settle({status::map_changed});
        restarts_ = smaller(restarts_ + 1, 8);
        search_again(with);
        return true;
    }

    bool settle(verdict result) {
        claim_ = result;
        stage_ = stage::settled;
        return true;
    }

    void adopt_result(parts with) {
        claim_ = engine_state_;
        search_work_ = with.engine.stats().work;
        has_snapped_further_ = with.query.ends.goals_moved_again() &&
                               (claim_.outcome == status::found || claim_.outcome == status::cost_limit);
        path_writer::fail(path_, claim_.outcome);
        if (has_way(claim_.outcome, options())) with.engine.write(with.world, with.query, claim_.outcome, path_);
        adopt_path();
        forget_proofs();
    }

    void forget_proofs() {
        proof_.begin(search_work_);
        flood_work_ = 0;
        has_proof_failed_ = is_flooding_ = false;
    }

    void adopt_path() {
        draft_.assign(path_);
        is_shortest_ = path_.is_shortest();
        margin_ = first_margin;
        stage_ = stage::checking;
    }

    bool check_result(parts with, std::size_t& budget) {
        if (claim_.refused() || claim_.outcome == status::map_changed) return settle(claim_);
        const bool is_cheap = search_work_ <= smaller(budget, small_search);
        if (claim_.outcome != status::found || has_snapped_further_) {
            if (is_cheap || !can_mend) return restart(with);
            if constexpr (can_mend) {
                const status proved = prove(with, budget);
                if (proved == status::in_progress) return false;
                if (proved == status::idle) return restart(with);
            }
        }
        if (draft_.empty()) return settle(claim_);
        if (!has_right_ends(with.world, draft_, claim_.outcome == status::found && !has_snapped_further_))
            return restart(with);
        if (!draft_.is_whole(with.world, options())) {
            if (claim_.outcome == status::found && !has_snapped_further_ && !draft_.is_mended()) spare_ = draft_;
            return (is_cheap && !draft_.is_mended()) || !can_mend ? restart(with) : start_patch(with);
        }
        draft_.drop_loops(with.world);
        cost_ = draft_.price(with.world, options(), claim_.outcome);
        if (cost_ == unreached<cost> || cost_ > cost_limit_of(with.world, options())) return restart(with);
        is_shortest_ = is_shortest_ && !draft_.is_mended() && edits_.is_beyond(cost_) && !placed_.needs_sight;
        return settle(claim_);
    }

    bool has_right_ends(const Graph& world, const draft_path<Graph>& path, bool must_arrive) const {
        const node& last = path.nodes().back();
        return detail::includes(placed_.starts, path.nodes().front()) && !standing_error(world, options(), last) &&
               (!must_arrive || (placed_.range  ? goal_region<Graph>::is_in_sight(world, placed_, last)
                                 : placed_.test ? placed_.test(last)
                                                : detail::includes(placed_.goals, last)));
    }

    /// Tests the claim that the goal is out of reach, and puts it right if it can. Gives `idle` if only a new search
    /// can.
    status prove(parts with, std::size_t& budget) {
        const auto is_open = [&](const node& at) { return !standing_error(with.world, options(), at); };
        const bool is_over_limit = claim_.outcome == status::cost_limit;
        if (has_snapped_further_ && !placed_.ends.goals_may_move()) return status::idle;
        if (!placed_.range && !placed_.test && first_where(placed_.goals, is_open) == placed_.goals.size())
            return draft_.empty() ? status::idle : claim_.outcome;
        if (is_over_limit && !placed_.needs_sight && edits_.is_beyond(cost_limit_of(with.world, options())))
            return claim_.outcome;
        if (is_known_cut_off(with)) return status::unreachable;
        // Whichever way is likely to be the cheapest goes first: a start in a small pocket is soon flooded.
        has_proof_failed_ = has_proof_failed_ || (placed_.ends.goals_may_move() && !has_snapped_further_);
        const bool is_proof_slow = !has_proof_failed_ && proof_.least_work(with.world, placed_) > search_work_;
        if (is_proof_slow && flood_work_ < search_work_ + 8) {
            std::size_t share = smaller(budget, search_work_ + 8 - flood_work_);
            const std::size_t before = share;
            const status proved = run_flood(with.world, share);
            flood_work_ += draw_work(budget, before - share);
            if (proved != status::in_progress || flood_work_ < search_work_ + 8) return proved;
        }
        if (is_proof_slow && !is_over_limit && restarts_ == 0) return status::idle;
        if (!has_proof_failed_) {
            const std::size_t before = budget;
            const status proved = proof_.run(with.world, placed_, budget);
            other_work_.work += before - budget;
            if (proved == status::in_progress || proved == status::unreachable) return proved;
            // The engine finds a path sooner than the flood, and a better one, but it can miss one time after time.
            if (proved == status::found && !is_over_limit && restarts_ < 2) return status::idle;
            has_proof_failed_ = true;
        }
        return run_flood(with.world, budget);
    }

    /// An engine with an index knows at once.
    bool is_known_cut_off(parts with) {
        const query_kind kind = placed_.kind();
        return kind.has_one_start && kind.has_one_goal && !placed_.ends.goals_may_move() &&
               start_between(with, placed_.starts.front(), placed_.goals.front()).outcome == status::unreachable;
    }

    status run_flood(const Graph& world, std::size_t& budget) {
        if (!is_flooding_) flood_.begin(world, placed_, cost_limit_of(world, options()));
        is_flooding_ = true;
        const search_stats before = flood_.stats();
        const verdict result = flood_.run(world, budget);
        const search_stats& after = flood_.stats();
        other_work_ += {after.expanded - before.expanded, after.queued - before.queued,
                        (after.work - before.work) / flood_.nodes_per_unit};
        if (result.outcome == status::found) {
            flood_.trace(world, path_);
            path_writer::doubt(path_);
            adopt_path();
            claim_ = result;
            restarts_ = larger(restarts_, 1);
            has_snapped_further_ = is_flooding_ = false;
        } else if (result.refused()) {
            claim_ = result;
            draft_.clear();
        } else if (result.outcome != status::in_progress && !has_snapped_further_) {
            // The goal may be out of reach for another reason now, or be able to snap elsewhere.
            const auto is_reached = [&](const node& at) { return flood_.has_reached(world, at); };
            if (result.outcome == status::cost_limit) claim_ = result;
            if (result.outcome == status::unreachable &&
                placed_.ends.need_another_pass(world, placed_.goals, result.outcome, is_reached))
                return status::idle;
        }
        return result.outcome;
    }

    /// A door that opens and shuts may be open whenever a failure is to be proved, and shut whenever a path is checked.
    /// So the last broken path is kept, and is the result if its break heals.
    void revive_spare(const Graph& world) {
        if (spare_.empty() || stage_ == stage::settled || !spare_.can_step(world, options(), spare_.first_break()))
            return;
        spare_.note_edit();
        const bool is_valid = has_right_ends(world, spare_, true);
        if (is_valid && !spare_.is_whole(world, options())) return;
        if (is_valid && spare_.price(world, options(), status::found) <= cost_limit_of(world, options())) {
            std::swap(draft_, spare_);
            claim_ = {status::found};
            stage_ = stage::checking;
            margin_ = first_margin;
            is_shortest_ = has_snapped_further_ = is_flooding_ = false;
        }
        spare_.clear();
    }

    /// The most that one patch may take before a new search is the better bet. It grows, so that restarts come to an
    /// end.
    std::size_t patch_allowance() const {
        const std::uint64_t share = larger<std::size_t>(256, search_work_ - search_work_ / 4);
        return static_cast<std::size_t>(smaller<std::uint64_t>(share << 2 * restarts_, 1 << 30));
    }

    bool start_patch(parts with) {
        const vector<node>& nodes = draft_.nodes();
        first_ = draft_.first_break() - smaller(draft_.first_break(), margin_);
        last_ = smaller(draft_.first_break() + 1 + margin_, nodes.size() - 1);
        while (standing_error(with.world, options(), nodes[last_])) ++last_;
        patch_limit_ = 16 * margin_ <= patch_allowance() / margin_ ? 16 * margin_ * margin_ : patch_allowance();
        patch_left_ = patch_limit_;
        engine_state_ = start_between(with, nodes[first_], nodes[last_]);
        is_patch_edited_ = false;
        stage_ = stage::patching;
        return true;
    }

    /// A patch that fails, as when one of its ends has been walled in, is tried again over a longer stretch.
    bool run_patch(parts with, std::size_t& budget) {
        const std::size_t slice = smaller(budget, patch_left_);
        std::size_t left = slice;
        const bool has_ended = run_engine(with, left);
        patch_left_ -= draw_work(budget, slice - left);
        if (!has_ended && patch_left_ > 0) return false;
        stage_ = stage::checking;
        if (engine_state_.outcome == status::found) {
            with.engine.write(with.world, with.query, status::found, path_);
            draft_.splice(first_, last_, path_, !is_patch_edited_);
            margin_ = first_margin;
            return true;
        }
        // If more than a pocket is sealed off, the goal is likely to be out of reach.
        const bool is_sealed =
            engine_state_.outcome == status::unreachable && with.engine.stats().work > largest_pocket;
        if (is_sealed && claim_.outcome == status::found && !options().closest && !has_snapped_further_ &&
            restarts_ == 0) {
            claim_ = engine_state_;
            draft_.clear();
            forget_proofs();
            return true;
        }
        const bool was_whole_path = first_ == 0 && last_ + 1 == draft_.nodes().size();
        if (was_whole_path || is_sealed || (!has_ended && margin_ > first_margin && patch_limit_ == patch_allowance()))
            return restart(with);
        margin_ *= 4;
        return true;
    }

    query_for<Graph> asked_;
    query_for<Graph> placed_;  // on the map as it is, once that has been edited
    stage stage_ = stage::searching;
    verdict engine_state_;
    verdict claim_;  // the result, but for what has yet to be checked
    search_stats other_work_;
    std::size_t search_work_ = 0;
    int restarts_ = 0;
    bool has_run_ = false;
    bool is_edited_ = false;            // since the search began
    bool has_new_edits_ = false;        // since the last slice
    bool has_snapped_further_ = false;  // past nearer places, because they seemed to be cut off
    edit_distance<Graph> edits_;

    path_for<Graph> path_;  // whatever an engine or the flood wrote last
    draft_path<Graph> draft_;
    draft_path<Graph> spare_;
    draft_path<Graph> so_far_;
    cost cost_{};
    bool is_shortest_ = false;

    std::size_t first_ = 0;  // the stretch of the draft that is being patched
    std::size_t last_ = 0;
    std::size_t margin_ = first_margin;
    std::size_t patch_limit_ = 0;
    std::size_t patch_left_ = 0;
    bool is_patch_edited_ = false;

    typename proof_of<Engine>::type proof_;
    reach_flood<Graph> flood_;
    std::size_t flood_work_ = 0;  // before the engine's own proof was tried
    bool has_proof_failed_ = false;
    bool is_flooding_ = false;
};

}  // namespace lodestar::detail
