// Builds and repairs a flow field's tree in slices.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lifetime.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/field/detail/field_edges.hpp>
#include <lodestar/field/detail/further_goals.hpp>
#include <lodestar/field/detail/goal_tree.hpp>
#include <lodestar/field/detail/seeds.hpp>
#include <lodestar/field/detail/tree_repair.hpp>
#include <lodestar/field/detail/unit_tables.hpp>
#include <lodestar/field/detail/waiting_seeds.hpp>
#include <lodestar/field/goal_costs.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace lodestar::detail {

/// Works in passes: one that builds the tree, and then one for each batch of edits. Edits that come once a pass has
/// begun to find paths wait for the next, so that every pass ends however the map changes.
template <class Graph>
class field_builder : public goal_tree<Graph>, public watchable {
    using base = goal_tree<Graph>;
    using world_type = typename base::world_type;
    using node = node_t<Graph>;
    using cost = cost_t<Graph>;
    using base::edited_, base::goals_, base::placed_, base::reversible_, base::revision_, base::tree_;

public:
    using base::map, base::world;

    void rebind(const Graph& other) {
        base::rebind(other);
        if (base::has_map()) revision_ = revision_of(other);
        tables_.clear();
    }

    void set_options(const options_for<Graph>& options) {
        tree_.invalidate();
        tree_.options = options;
    }

    template <class Goals>
    void set_goals(const Goals& goals) {
        base::set_goals(goals);
        forget_costs();
    }

    template <class Pairs>
    void set_goals(const goals_with_costs<Pairs>& goals) {
        vector<node> nodes;
        vector<cost> costs;
        error fault;
        for (const auto& [at, length] : goals.pairs) {
            require_edge_cost<length_t<Graph>, std::remove_cvref_t<decltype(length)>>();
            if (cost_error(length) != errc::none) fault = cost_error(length);
            nodes.push_back(as_node<node>(at));
            costs.push_back(nearest_cost<Graph>(length));
            if (!fault && costs.back() > seeds<world_type>::cost_limit) fault = errc::cost_overflow;
        }
        forget_costs();
        goals_.swap(nodes);
        costs_.swap(costs);
        if (fault) refusal_ = {status::invalid_cost, fault};
    }

    void flee_from(const field_builder& threats, double factor) {
        const auto handle = watched(threats);
        forget_costs();
        goals_.clear();
        if (&threats == this) {
            refusal_ = {status::invalid_goal, errc::empty_set};
        } else if (!fixed_factor::is_within(factor, 1000)) {
            refusal_ = {status::invalid_option, errc::bad_factor};
        } else {
            seeds_.reset(fixed_factor{factor});
            threats_ = handle;
            is_gathering_ = true;
            gathered_roots_ = gathered_ = 0;
        }
    }

    bool flees() const { return seeds_.flee(); }
    bool is_seed(const node& at) const { return seeds_.contains(world(), at); }

    /// Returns the root that every path ends at, if there is only one.
    const node* only_root() const { return seeds_.size() == 1 && further_.roots.empty() ? &seeds_[0].at : nullptr; }

    /// Makes the next `advance` begin a build.
    void restart() { tree_.invalidate(); }

    template <class Nodes>
    void note_named_edits(const Nodes& changed) {
        const verdict before = tree_.state;
        tree_.invalidate();
        for (const node& at : changed) base::note_edit(at);
        tree_.state = before;
    }

    /// With `are_named`, whatever changed on a map that keeps no revision has been noted.
    void advance(std::size_t units, bool are_named) {
        const verdict before = tree_.state;
        tree_.invalidate();
        const bool are_known = note_edits(are_named);
        const bool has_failed = before.outcome != status::found && before.outcome != status::in_progress;
        // A table that an exception or a move has left behind may be half made.
        if (!are_known || !is_sound_) tables_.clear();
        is_sound_ = false;
        verdict now = before;
        if (!are_known || before.outcome == status::idle || (has_failed && !edited_.empty())) {
            now = begin_build();
        } else if (before.outcome == status::found && !edited_.empty()) {
            now = begin_repair();
        }
        for (work_budget budget{units}; now.outcome == status::in_progress;) {
            const stage was = stage_;
            if (units > 0) now = carry_on(budget);
            if (stage_ == was) break;
        }
        tree_.state = now;
        is_sound_ = true;
    }

    std::size_t memory_bytes() const {
        return base::memory_bytes() + seeds_.memory_bytes() + broken_.memory_bytes() + tables_.memory_bytes() +
               waiting_.memory_bytes();
    }

private:
    /// A build goes from `preparing` to `seeding`, and a repair from `dropping` to `mending`. Both then spread.
    enum class stage : std::uint8_t { preparing, listing, seeding, dropping, mending, spreading, snapping };

    static constexpr verdict unfinished{status::in_progress};

    verdict enter(stage next) {
        stage_ = next;
        cursor_ = 0;
        return unfinished;
    }

    void forget_costs() {
        tree_.invalidate();
        costs_.clear();
        seeds_.reset();
        refusal_ = {};
        is_gathering_ = false;
    }

    std::size_t node_count() const {
        if constexpr (indexed_graph<Graph>) return error_of(map()) ? 0 : static_cast<std::size_t>(map().node_count());
        return error_of(map()) ? 0 : 1;
    }

    /// Returns false if the tree must be built afresh.
    bool note_edits(bool are_named) {
        const bool are_known = (are_named && !has_revision<Graph>) || revision_ == revision_of(map()) ||
                               (traits_of<Graph>.has_journal && base::note_journalled_edits());
        revision_ = revision_of(map());
        return std::exchange(node_count_, node_count()) == node_count_ && are_known && tables_.suits(world());
    }

    /// Calls `action` with the graph as the unit sees it.
    template <class Action>
    auto with_view(Action action) const {
        return tables_.with_view(world(), tree_.options, action);
    }

    verdict carry_on(work_budget& budget) {
        switch (stage_) {
        case stage::preparing: return prepare(budget);
        case stage::listing: return list_seeds(budget);
        case stage::snapping: return snap_further(budget);
        case stage::seeding: return queue_seeds(budget);
        case stage::dropping: return with_view([&](const auto& view) { return drop_broken_paths(view, budget); });
        case stage::mending: return with_view([&](const auto& view) { return mend(view, budget); });
        case stage::spreading: break;
        }
        const verdict result = with_view([&](const auto& view) { return spread(view, budget); });
        if (result.outcome != status::found) return result;
        return tree_.options.snap_within > 0 ? enter(stage::snapping) : end_pass();
    }

    verdict end_pass() { return edited_.empty() ? verdict{status::found} : begin_repair(true); }

    verdict begin_build() {
        tree_.is_readable = false;
        verdict checked = check_world(map(), tree_.options);
        if (!checked.refused()) checked = refusal_;
        if (checked.refused()) tables_.clear();
        if (checked.refused() || !tables_.begin(world(), tree_.options)) forget_edits();
        if (checked.refused()) return checked;
        if constexpr (!has_predecessors<Graph>) reversible_.begin(map());
        seeds_.begin_table();
        return enter(stage::preparing);
    }

    void forget_edits() {
        edited_.clear();
        taken_ = 0;
    }

    /// Brings the tables up to date with each edit, and passes it to `visit`. Returns false if the budget ran out.
    template <class Visit>
    bool take_edits(work_budget& budget, Visit visit) {
        for (; taken_ < edited_.size(); ++taken_) {
            if (!budget.spend()) return false;
            const node at = edited_[taken_];
            if (!detail::contains(map(), at)) continue;
            if constexpr (!has_predecessors<Graph>) reversible_.relist(at);
            tables_.refresh(world(), tree_.options, at, budget);
            visit(at);
        }
        forget_edits();
        return true;
    }

    verdict prepare(work_budget& budget) {
        if constexpr (!has_predecessors<Graph>) {
            if (!reversible_.extend(budget)) return unfinished;
        }
        if (!tables_.extend(world(), tree_.options, budget) || !take_edits(budget, [](const node& /*at*/) {}))
            return unfinished;
        if (const error fault = error_of(world())) return {status::invalid_map, fault};
        if (!flatten_store(budget)) return unfinished;
        if (!flees()) {
            seeds_.reset();
            if (const error fault = place_goals([&](const seed<world_type>& each) { seeds_.add(each); }))
                return {status::invalid_goal, fault};
        }
        return enter(stage::listing);
    }

    /// Only a flat store can forget a node.
    bool flatten_store([[maybe_unused]] work_budget& budget) {
        auto& nodes = tree_.loop.nodes();
        if constexpr (requires { nodes.flatten_within(budget.left); }) {
            if (!nodes.covers(world())) nodes = {};
            nodes.begin(world());
            return nodes.flatten_within(budget.left);
        }
        return true;
    }

    /// Calls `visit(seed)` for each position that the goals now stand for. Returns why there is none, if so.
    template <class Visit>
    error place_goals(Visit visit) {
        error last = errc::empty_set;
        bool any = false;
        for (std::size_t i = 0; i < goals_.size(); ++i) {
            placed_.assign(1, goals_[i]);
            last = tree_.snaps.place_goals(world(), tree_.options, placed_);
            for (const node& at : placed_) visit(seed<world_type>{at, cost_of_goal(i)});
            any = any || !last;
        }
        return any ? error{} : last;
    }

    cost cost_of_goal(std::size_t index) const { return costs_.empty() ? cost{} : costs_[index]; }

    bool keeps_seeds() {
        if (flees()) return true;
        std::size_t count = 0;
        bool same = true;
        place_goals([&](const seed<world_type>& each) {
            same = same && count < seeds_.size() && seeds_[count].at == each.at && seeds_[count].cost == each.cost;
            ++count;
        });
        return same && count == seeds_.size();
    }

    verdict list_seeds(work_budget& budget) {
        if (!seeds_.fill_table(world(), budget)) return unfinished;
        if (is_gathering_) {
            const verdict gathered = gather(budget);
            if (gathered.outcome != status::found) return gathered;
            is_gathering_ = false;
        }
        if (seeds_.size() == 0) return {status::invalid_goal, errc::empty_set};
        further_.reset(world());
        tree_.begin(world());
        tree_.is_readable = true;
        waiting_.reset(flees() ? seeds_.size() : 0, seeds_.highest_cost());
        round_left_ = 0;
        return enter(stage::seeding);
    }

    /// Copies the distances of the threats' field, by a flood from its roots that costs only what that field covers.
    verdict gather(work_budget& budget) {
        if (!threats_ || !threats_->has_map()) return {status::invalid_goal, errc::empty_set};
        const field_builder& source = *threats_;
        const verdict theirs = source.tree_.state;
        if (theirs.outcome == status::in_progress) return unfinished;
        if (theirs.outcome != status::found)
            return {status::invalid_goal, theirs.cause ? theirs.cause : errc::empty_set};
        auto copy = [&](const node& at, auto... /*step*/) {
            if (!detail::contains(world(), at) || is_seed(at)) return;
            const node_id id = source.tree_.find(source.world(), at);
            if (id == no_node) return;
            seeds_.add({at, source.tree_.loop.nodes().cost(id)});
            seeds_.enter_next(world());
        };
        const std::size_t nearest = source.seeds_.size();
        for (std::size_t& i = gathered_roots_; i < nearest + source.further_.roots.size(); ++i) {
            if (!budget.spend()) return unfinished;
            copy(i < nearest ? source.seeds_[i].at : source.further_.roots[i - nearest]);
        }
        return source.with_view([&](const auto& view) {
            for (; gathered_ < seeds_.size(); ++gathered_) {
                if (!budget.spend()) return unfinished;
                const node at = seeds_[gathered_].at;
                if (detail::contains(view, at)) view.predecessors(at, visit_with<node>(copy));
            }
            return verdict{status::found};
        });
    }

    verdict queue_seeds(work_budget& budget) {
        for (; cursor_ < seeds_.size(); ++cursor_) {
            if (!budget.spend()) return unfinished;
            const cost own = seeds_.starting_cost(seeds_[cursor_]);
            flees() ? waiting_.add(own) : tree_.add_root(world(), seeds_[cursor_].at, own);
        }
        return enter(stage::spreading);
    }

    /// Runs the search, in short rounds for as long as seeds are waiting to be let in.
    template <class View>
    verdict spread(const View& view, work_budget& budget) {
        const field_edges<View, world_type> edges{view, flees() ? &seeds_ : nullptr, waiting_.frontier};
        const auto let_in = [&](node_id number) {
            const seed<world_type>& each = seeds_[number];
            if (!end_error(view, each.at)) tree_.add_root(world(), each.at, seeds_.starting_cost(each));
        };
        while (!waiting_.empty()) {
            if (round_left_ == 0 && !waiting_.release(budget, let_in)) return unfinished;
            if (round_left_ == 0) round_left_ = 64;
            const std::size_t allowed = smaller(budget.left, round_left_);
            work_budget round{allowed};
            const verdict result = tree_.advance(world(), edges, everywhere_, round);
            budget.spend(allowed - round.left);
            round_left_ -= allowed - round.left;
            if (result.outcome == status::found) {
                waiting_.hurry();
                round_left_ = 0;
            } else if (result.outcome != status::in_progress || budget.left == 0) {
                return result;
            }
        }
        return tree_.advance(world(), edges, everywhere_, budget);
    }

    verdict begin_repair(bool was_disturbed = false) {
        if constexpr (!has_predecessors<Graph>) {
            if (reversible_.is_worn()) return begin_build();
        }
        broken_.clear();
        broken_.distrusts_pruning = was_disturbed && !tables_.is_snapshot() && !flees();
        tree_.resume(tree_.bounds(world()));
        return enter(stage::dropping);
    }

    /// New edits are taken at once here, so that the paths that are left are all sound on one and the same map.
    template <class View>
    verdict drop_broken_paths(const View& view, work_budget& budget) {
        if (!edited_.empty()) {
            const auto suspect = [&](const node& at) {
                budget.spend();
                broken_.suspect(world(), tree_, at);
            };
            const unit_view<world_type> unit{world(), tree_.options};
            if (!take_edits(budget, [&](const node& edited) { unit.each_affected(edited, suspect); }))
                return unfinished;
            if (error_of(world()) || !keeps_seeds()) return begin_build();
        }
        // Which further positions a goal snaps to depends on the whole map, so they are chosen again.
        for (vector<node>& roots = further_.roots; !roots.empty(); roots.pop_back()) {
            if (!budget.spend()) return unfinished;
            broken_.drop(world(), tree_, view, roots.back());
        }
        while (!broken_.are_dropped()) {
            if (!budget.spend()) return unfinished;
            broken_.check_next(world(), tree_, view);
        }
        further_.reset(world());
        return enter(stage::mending);
    }

    template <class View>
    verdict mend(const View& view, work_budget& budget) {
        for (; cursor_ < broken_.affected.size(); ++cursor_) {
            if (!budget.spend()) return unfinished;
            const node& at = broken_.affected[cursor_];
            if (end_error(view, at)) continue;
            const cost own = seeds_.starting_cost(world(), at);
            if (own != unreached<cost> || !flees()) relax_edges_of(world(), tree_, view, at, everywhere_);
            if (own != unreached<cost>) tree_.add_root(world(), at, own);
        }
        return enter(stage::spreading);
    }

    verdict snap_further([[maybe_unused]] work_budget& budget) {
        if constexpr (tile_graph<Graph>) {
            for (; cursor_ < goals_.size(); ++cursor_) {
                if (!budget.spend()) return unfinished;
                further_.consider(world(), tree_, {goals_[cursor_], cost_of_goal(cursor_)}, budget);
            }
            const verdict result = further_.advance(world(), tree_, budget);
            if (result.outcome != status::found) return result;
        }
        return end_pass();
    }

    vector<cost> costs_;  // of `goals_`, or empty
    verdict refusal_;     // of the goals as given
    seeds<world_type> seeds_;
    graph_handle<field_builder> threats_;
    std::size_t gathered_roots_ = 0;
    std::size_t gathered_ = 0;
    bool is_gathering_ = false;
    waiting_seeds<cost> waiting_;
    std::size_t round_left_ = 0;

    unit_tables<world_type> tables_;
    broken_paths<world_type> broken_;
    further_goals<world_type> further_;
    no_goal<Graph> everywhere_;
    std::size_t node_count_ = 0;
    std::size_t taken_ = 0;   // of `edited_`
    std::size_t cursor_ = 0;  // in the list that the stage goes through
    stage stage_ = stage::preparing;
    reset_on_move<bool, false> is_sound_;
};

}  // namespace lodestar::detail
