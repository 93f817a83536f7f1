// Answers from a map index's regions what would otherwise take a flood: a goal that is cut off, and the nearest cell to
// it.
#pragma once

#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/index/detail/live/unit_index.hpp>
#include <lodestar/search/detail/query.hpp>

#include <cstddef>

namespace lodestar {

template <class Map>
class map_index;

namespace detail {

struct index_access {
    /// Returns what an index keeps for the unit of a query, or null.
    template <class Map, class Rules>
    static const unit_index<Map>* unit_for(const map_index<Map>& index, const Rules& rules) {
        const std::size_t found =
            first_where(index.units_, [&](const unit_index<Map>& each) { return each.is_for(rules); });
        return index.is_whole_ && found < index.units_.size() ? &index.units_[found] : nullptr;
    }

    template <class Map>
    static const unit_index<Map>* plain_unit(const map_index<Map>& index) {
        static constexpr unit_type plain{};
        return unit_for(index, plain);
    }
};

template <class Map, class Engine>
class reach_filter : public Engine {
    using node = node_t<Map>;
    using index_type = map_index<Map>;

public:
    static bool find_once(const index_type& index, node from, node to, path_for<Map>& path) {
        reached_regions regions;
        if (!separates(index, from, to, regions)) return Engine::find_once(index, from, to, path);
        return path_writer::fail(path, status::unreachable), true;
    }

    bool find(const index_type& index, node from, node to, path_for<Map>& path) {
        scanning_ = {};
        has_refused_ = separates(index, from, to, regions_);
        if (has_refused_) return path_writer::fail(path, status::unreachable), true;
        return Engine::find(index, from, to, path);
    }

    verdict start(const index_type& index, query_for<Map>& asked) {
        has_refused_ = is_redirected_ = false;
        scanning_ = {};
        const auto& options = asked.options;
        const unit_index<Map>* const unit = index_access::unit_for(index, options);
        const index_trust trusted = unit != nullptr ? unit->trust(index.map()) : index_trust{};
        // A search with a cost limit says that it met the limit, and stops there anyway.
        if (!trusted.knows_cut_off || asked.test || options.max_cost || asked.ends.goals_may_move())
            return Engine::start(index, asked);
        const survey reach{index.map(), unit->graph(), options, regions_, scanning_.owed};
        reach.spread_from(asked.starts);
        if (!options.closest) {
            has_refused_ = asked.range ? *asked.range <= 64 && !reach.has_any_within(asked.goals.front(), *asked.range)
                                       : first_where(asked.goals, [&](node goal) { return reach.has(goal); }) ==
                                             asked.goals.size();
            return has_refused_ ? verdict{status::unreachable} : Engine::start(index, asked);
        }
        if (asked.range || bars_nodes(options) || options.max_work || options.snap_within > 0)
            return Engine::start(index, asked);
        // Unless a new wall is in the way, the path is now sure to get to where it is sent, so any engine can find it.
        redirected_ = asked;
        redirected_.options.closest = false;
        is_partial_ = !reach.keep_nearest(asked.goals, redirected_.goals);
        if (!options.shortest && is_partial_) redirected_.goals.resize(1);
        is_redirected_ = true;
        return Engine::start(index, redirected_);
    }

    verdict run(const index_type& index, query_for<Map>& asked, std::size_t budget) {
        if (!scanning_.settle(budget)) return {};
        const verdict result = Engine::run(index, is_redirected_ ? redirected_ : asked, budget);
        if (!is_redirected_) return result;
        if (result.outcome != status::unreachable)
            return result.outcome == status::found && is_partial_ ? verdict{status::partial} : result;
        // An edit has cut the new goal off too.
        is_redirected_ = false;
        return Engine::start(index, asked);
    }

    void write(const index_type& index, const query_for<Map>& asked, status outcome, path_for<Map>& path) {
        const bool is_renamed = is_redirected_ && outcome == status::partial;
        Engine::write(index, is_redirected_ ? redirected_ : asked, is_renamed ? status::found : outcome, path);
        if (is_renamed) path_writer::rename(path, outcome);
    }

    search_stats stats() const {
        return has_refused_ ? search_stats{} : search_stats{.work = scanning_.paid} += Engine::stats();
    }

private:
    /// The regions that some starts can reach.
    struct survey {
        const Map& map;
        const portal_graph<Map>& graph;
        const options_for<Map>& options;
        reached_regions& regions;
        std::size_t& work;

        void spread_from(const vector<node>& starts) const {
            regions.clear();
            for (const node each : starts) regions.add(graph.region_of(graph.layout().locate(each)));
        }

        bool has(node at) const {
            return unit_view<Map>{map, options}.is_open(at) &&
                   regions.has(graph.regions(), graph.region_of(graph.layout().locate(at)));
        }

        bool has_any_within(node centre, double range) const {
            each_position_near(map, centre, options.unit_size, range,
                               [&](node at, double /*away*/) { range = has(at) ? -1 : range; });
            return range < 0;
        }

        /// Lists the goals that can be reached, and returns true; or else the cells that are nearest to any goal.
        bool keep_nearest(const vector<node>& goals, vector<node>& nearest) const {
            nearest.clear();
            for (const node goal : goals) {
                if (has(goal)) nearest.push_back(goal);
            }
            if (!nearest.empty()) return true;
            ticks least = unreached<ticks>;
            for (const node goal : goals) scan_outwards(goal, least, nearest);
            return false;
        }

        /// Goes through the clusters in rings round a goal, until a ring is too far out to hold a nearer cell.
        void scan_outwards(node goal, ticks& least, vector<node>& nearest) const {
            const cluster_layout<Map>& layout = graph.layout();
            using position = typename cluster_layout<Map>::position;
            const position centre = layout.index_of(layout.position_of(goal));
            const int side = layout.side(node::dimensions == 3 && !has_floors(map) ? 2 : 0);
            for (int ring = 0;
                 ring < layout.span() && ((ring - 1) * side - options.unit_size) * map.cheapest_step() <= least;
                 ++ring) {
                const auto scan = [&](position offset) {
                    if (const node_id index = layout.cluster_at(centre + offset); index != no_node)
                        scan_cluster(index, goal, least, nearest);
                    return true;
                };
                each_offset<position>(-ring, ring, ring > 0, scan);
            }
        }

        void scan_cluster(node_id index, node goal, ticks& least, vector<node>& nearest) const {
            const auto distance = [&](node at) { return distance_to_goal(map, at, options.unit_size, goal); };
            bool is_reached = false;
            for (unsigned component = 0; component < graph.cluster_at(index).components; ++component)
                is_reached = is_reached || regions.has(graph.regions(), graph.regions().region_of(index, component));
            // No two cells of a cluster are over 32 steps apart.
            if (!is_reached || distance(graph.layout().node_of({index, 0})) - 32 * map.cheapest_step() > least) return;
            work += cluster_cells / 16;
            const auto corner = graph.layout().corner_of(index);
            for (unsigned place = 0; place < cluster_cells; ++place) {
                const node at = graph.layout().node_at(corner + graph.layout().offset_of(place));
                const ticks away = distance(at);
                if (away > least || !has(at)) continue;
                if (std::exchange(least, away) > away) nearest.clear();
                if (!includes(nearest, at)) nearest.push_back(at);
            }
        }
    };

    static bool separates(const index_type& index, node from, node to, reached_regions& regions) {
        const unit_index<Map>* const unit = index_access::plain_unit(index);
        if (unit == nullptr || !unit->trust(index.map()).knows_cut_off) return false;
        const portal_graph<Map>& graph = unit->graph();
        const node_id first = graph.region_of(graph.layout().locate(from));
        const node_id last = graph.region_of(graph.layout().locate(to));
        if (first == last) return false;
        regions.clear();
        regions.add(first);
        return !regions.has(graph.regions(), last);
    }

    query_for<Map> redirected_;
    reached_regions regions_;
    work_debt scanning_;
    bool has_refused_ = false;
    bool is_redirected_ = false;
    bool is_partial_ = false;
};

}  // namespace detail
}  // namespace lodestar
