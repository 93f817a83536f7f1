// The engines of a map index: a search through its portals, one by its landmarks, and the ordinary search.
#pragma once

#include <lodestar/index/detail/live/portal_search.hpp>
#include <lodestar/index/detail/live/reach_filter.hpp>
#include <lodestar/index/detail/plain_map_engine.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

/// Whether a pathfinder would jump on a map, which is faster than either of the index's searches over short distances.
template <class Map>
bool jumps_on(const Map& map) {
    if constexpr (std::is_same_v<Map, grid>) return jump_grid::pays_on(map);
    return false;
}

/// A* by the landmarks of the cells. They still bound a unit that has callbacks as well, since those only add to costs.
template <class Map>
class guided_engine
    : public on_plain_map<
          map_index<Map>,
          std::conditional_t<std::is_same_v<Map, grid>, sized_engine<landmark_searches<Map>>, landmark_searches<Map>>> {
    using search = typename guided_engine::on_plain_map;
    using node = node_t<Map>;
    using index_type = map_index<Map>;

public:
    static bool serves(const index_type& /*index*/, const query_kind& kind) {
        return !kind.may_stop_short && !kind.is_observed;
    }
    static bool find_once(const index_type& index, node from, node to, path_for<Map>& path) {
        return guided_engine{}.find(index, from, to, path);
    }

    bool prepare(const index_type& index) { return search::prepare(index), false; }

    bool find(const index_type& index, node from, node to, path_for<Map>& path) {
        aim_.goals[0] = to;
        aim_.goal_count = 1;
        aim_.trusts_map = true;
        aim_.takes_stale_columns = false;
        return is_far(index, from) && aims(index, index_access::plain_unit(index)) &&
               search::find(index, from, to, path);
    }

    verdict start(const index_type& index, query_for<Map>& asked) {
        if (asked.range || asked.test || asked.goals.size() > aim_.most_goals) return {status::idle};
        aim_.goal_count = asked.goals.size();
        for (std::size_t i = 0; i < aim_.goal_count; ++i) aim_.goals[i] = asked.goals[i];
        const auto& rules = asked.options;
        aim_.trusts_map =
            rules.prices.empty() && rules.wall_prices.empty() && (!traits_of<Map>.has_links || rules.unit_size == 1);
        unit_ = {rules.unit_size, rules.prices, rules.wall_prices};
        aim_.takes_stale_columns = false;
        revision_ = index.map().revision();
        const bool is_guided = is_far(index, asked.starts.front()) && aims(index, index_access::unit_for(index, unit_));
        return is_guided ? search::start(index, asked) : verdict{status::idle};
    }

    /// The index may have changed since the last slice. A heuristic that weakened in mid-search would reopen most
    /// nodes many times, so the search keeps landmarks that an edit has outdated, and its path may be a little longer.
    verdict run(const index_type& index, query_for<Map>& asked, std::size_t budget) {
        const unit_index<Map>* const unit = index_access::unit_for(index, unit_);
        if (unit != nullptr && revision_ != index.map().revision())
            aim_.takes_stale_columns |= unit->cell_landmarks().has_repairs() || !unit->trust(index.map()).has_landmarks;
        aims(index, unit);
        return search::run(index, asked, budget);
    }

    void write(const index_type& index, const query_for<Map>& asked, status outcome, path_for<Map>& path) {
        search::write(index, asked, outcome, path);
        if (aim_.takes_stale_columns) path_writer::doubt(path);
    }

private:
    bool is_far(const index_type& index, node from) const {
        return longest_gap(from, aim_.goals[0]) > (jumps_on(index.map()) ? 16 : 4);
    }

    bool aims(const index_type& index, const unit_index<Map>* unit) {
        aim_.map = &index.map();
        const bool is_usable = unit != nullptr && (aim_.takes_stale_columns ? unit->cell_landmarks().has_columns()
                                                                            : unit->trust(index.map()).has_landmarks);
        aim_.table = is_usable ? &unit->cell_landmarks() : nullptr;
        this->set_heuristic(aim_);
        return aim_.table != nullptr;
    }

    landmark_goals<Map> aim_;
    unit_type unit_;
    std::uint64_t revision_ = 0;
};

/// Serves a query that accepts a longer path. Near ends are joined by an exact search, since a detour to a portal would
/// be a large share of their path. It passes on any query whose way through the portals is no longer there.
template <class Map>
class portal_engine {
    using node = node_t<Map>;
    using index_type = map_index<Map>;

public:
    static bool serves(const index_type& /*index*/, const query_kind& kind) {
        return kind.accepts_longer && kind.has_one_start && kind.has_one_goal && !kind.may_stop_short &&
               !kind.is_observed && !kind.has_cost_limit;
    }

    static bool find_once(const index_type& /*index*/, node /*from*/, node /*to*/, path_for<Map>& /*path*/) {
        return false;
    }
    static bool find(const index_type& /*index*/, node /*from*/, node /*to*/, path_for<Map>& /*path*/) { return false; }
    static void forget_map() {}
    static bool prepare(const index_type& /*index*/) { return false; }

    verdict start(const index_type& index, query_for<Map>& asked) {
        const unit_index<Map>* const unit = usable_unit(index, asked);
        if (unit == nullptr || bars_nodes(asked.options) || asked.options.extra_cost) return {status::idle};
        // On plain ground, jumping is faster as well as exact.
        if constexpr (std::is_same_v<Map, grid>) {
            const bool is_plain = index.map().is_uniform() && !has_own_terrain(asked.options) && jumps_on(index.map());
            if (is_plain &&
                (!unit->cell_landmarks().empty() || longest_gap(asked.starts.front(), asked.goals.front()) < 256))
                return {status::idle};
        }
        earlier_work_ = {};
        spelling_ = {};
        revision_ = index.map().revision();
        path_writer::fail(answer_, status::idle);
        has_restarted_ = false;
        is_near_ = longest_gap(asked.starts.front(), asked.goals.front()) <= near_gap;
        return is_near_ ? near_.start(index.map(), asked) : begin(index, *unit, asked);
    }

    verdict run(const index_type& index, query_for<Map>& asked, std::size_t budget) {
        for (;;) {
            if (spelling_.owed > 0) return {spelling_.settle(budget) ? status::found : status::in_progress};
            const std::size_t before = stats().work;
            const unit_index<Map>* const unit = usable_unit(index, asked);
            if (is_near_) {
                // Past this much work the way is a long one after all.
                constexpr std::size_t patience = 3 * near_gap * near_gap;
                const verdict result = near_.run(index.map(), asked, smaller(budget, patience - before));
                if (result.outcome != status::in_progress || stats().work < patience) return result;
            } else {
                if (unit == nullptr || !search_.fits(unit->graph())) return {status::idle};
                const status outcome = search_.run(unit->graph(), {index.map(), asked.options}, budget);
                if (outcome == status::in_progress) return {outcome};
                if (outcome == status::found && spell_out(index, *unit, asked)) {
                    draw_work(budget, stats().work - before);
                    spelling_.owed = answer_.size() / 2 + 1;
                    continue;
                }
                // A way that the index lost while it was being searched is worth one more try.
                if (unit->graph().version() == version_ || std::exchange(has_restarted_, true)) return {status::idle};
            }
            if (unit == nullptr) return {status::idle};
            budget -= stats().work - before;
            earlier_work_ = stats();
            is_near_ = false;
            begin(index, *unit, asked);
        }
    }

    void write(const index_type& index, const query_for<Map>& asked, status outcome, path_for<Map>& path) {
        if (is_near_) return near_.write(index.map(), asked, outcome, path);
        if (outcome == status::found) return void(path = answer_);
        // No cells are known until the whole way is.
        path_writer::write(path, outcome, [&](route<node>& out) { return out.add(asked.starts.front()), 0.0; });
    }

    search_stats stats() const {
        search_stats all = earlier_work_;
        all.work += spelling_.paid;
        return all += is_near_ ? near_.stats() : search_.stats();
    }
    std::size_t memory_bytes() const { return near_.memory_bytes() + search_.memory_bytes(); }

private:
    static constexpr int near_gap = 48;

    static const unit_index<Map>* usable_unit(const index_type& index, const query_for<Map>& asked) {
        const unit_index<Map>* const unit = index_access::unit_for(index, asked.options);
        return unit != nullptr && unit->trust(index.map()).has_portals ? unit : nullptr;
    }

    verdict begin(const index_type& index, const unit_index<Map>& unit, const query_for<Map>& asked) {
        version_ = unit.graph().version();
        search_.start(unit.graph(), {index.map(), asked.options}, asked.starts.front(), asked.goals.front());
        return {};
    }

    bool spell_out(const index_type& index, const unit_index<Map>& unit, const query_for<Map>& asked) {
        // After an edit in mid-search the searcher checks the path itself, and mends it where it has to.
        const bool is_checked_later = asked.is_sliced && revision_ != index.map().revision();
        const bool needs_check = !is_checked_later && (traits_of<Map>.has_links || !unit.trust(index.map()).is_current);
        ticks cost = 0;
        path_writer::write(answer_, status::found, [&](route<node>& out) {
            with_rules(index.map(), asked.options, [&](const auto& edges) {
                cost = search_.trace(unit.graph(), index.map(), edges, out);
                if (cost != unreached<ticks> && needs_check) cost = walk_cost(edges, out);
            });
            return to_length<Map>(cost);
        });
        path_writer::doubt(answer_);
        return cost != unreached<ticks>;
    }

    portal_search<Map> search_;
    astar_engine<Map, default_heuristic, bucket_queue> near_;
    path_for<Map> answer_;
    search_stats earlier_work_;
    work_debt spelling_;
    std::uint64_t version_ = 0;
    std::uint64_t revision_ = 0;
    bool is_near_ = false;
    bool has_restarted_ = false;
};

template <class Map>
struct engines_for<map_index<Map>> {
    using ordinary = on_plain_map<map_index<Map>, typename engines_for<Map>::kept>;
    using kept = reach_filter<Map, engine_list<map_index<Map>, portal_engine<Map>, guided_engine<Map>, ordinary>>;
    using exact = kept;  // the portals serve only a query that accepts a longer path
};

}  // namespace lodestar::detail
