// Finds a nearly shortest path through the portals of a map index, and follows their fields to spell it out.
#pragma once

#include <lodestar/core/path.hpp>
#include <lodestar/index/detail/live/portal_graph.hpp>
#include <lodestar/index/detail/live/shortcutter.hpp>

#include <cstddef>

namespace lodestar::detail {

/// Its nodes are the portals by which clusters are entered, and then the start and the goal. One edge crosses a cluster
/// and steps out of it.
template <class Map>
class portal_search {
    using node = node_t<Map>;
    using graph_type = portal_graph<Map>;
    using layout_type = cluster_layout<Map>;
    using numbers_type = deferred<portal_numbers, Map>;
    using table_type = typename graph_type::table_type;

public:
    void start(const graph_type& graph, const unit_view<Map>& view, node from, node to) {
        from_ = {graph.layout().locate(from), from};
        to_ = {graph.layout().locate(to), to};
        numbers_.count = graph.portal_count() + 2;
        loop_.begin(numbers_, {view.cheapest_step()});
        guide goal = aim(graph, view);
        loop_.add_start(numbers_, start_id(), goal);
    }

    /// Whether the search can go on in a graph, which may have been built afresh since it began.
    bool fits(const graph_type& graph) const {
        const auto has_end = [&](const end& each, const buffer<ticks>& costs) {
            return graph.layout().count() > each.at.cluster && graph.layout().node_of(each.at) == each.cell &&
                   (each.version != graph.version() ||
                    costs.size() == graph.cluster_at(each.at.cluster).portals.size());
        };
        return graph.portal_count() >= start_id() && has_end(from_, from_costs_) && has_end(to_, to_costs_);
    }

    status run(const graph_type& graph, const unit_view<Map>& view, std::size_t budget) {
        guide goal = aim(graph, view);
        const edges ways{*this, graph};
        return loop_.run(numbers_, closing_edges<edges>{ways, true}, goal, budget);
    }

    /// Writes the cells of the way that was found, and returns their cost as if every step were allowed and none were
    /// a link. Returns `unreached` if the clusters no longer have that way.
    template <class Edges>
    ticks trace(const graph_type& graph, const Map& map, const Edges& ground, route<node>& out) {
        stops_.clear();
        for (node_id id = goal_id(); id != start_id(); id = loop_.nodes().parent(numbers_, id, id))
            stops_.push_back(id);
        cells_.clear();
        cells_.push_back(from_.cell);
        const auto step_to = [&](node next) { cells_.push_back(next); };
        cluster_cell at = from_.at;
        for (std::size_t i = stops_.size(); i-- > 1;) {
            const crossing* const exit =
                best_exit(graph, i + 1 < stops_.size() ? stops_[i + 1] : start_id(), stops_[i], at.cluster);
            if (exit == nullptr || !follow(graph, at, exit->slot, step_to)) return unreached<ticks>;
            at = {exit->cluster, exit->place};
            step_to(graph.layout().node_of(at));
        }
        // The goal has no field of its own, so its way to the last portal is walked backwards.
        if (stops_.size() < 2 || at.cluster != to_.at.cluster || graph.address_of(stops_[1]).cluster != at.cluster)
            return unreached<ticks>;
        tail_.clear();
        tail_.push_back(to_.cell);
        if (!follow(graph, to_.at, graph.address_of(stops_[1]).slot, [&](node next) { tail_.push_back(next); }) ||
            tail_.back() != cells_.back())
            return unreached<ticks>;
        for (std::size_t i = tail_.size() - 1; i-- > 0;) step_to(tail_[i]);
        return shortcutter_.write(map, ground, cells_, out);
    }

    const search_stats& stats() const { return loop_.stats(); }
    std::size_t memory_bytes() const {
        return loop_.memory_bytes() + bytes_of(from_costs_) + bytes_of(to_costs_) + bytes_of(stops_) + bytes_of(tail_) +
               bytes_of(cells_) + shortcutter_.memory_bytes();
    }

private:
    struct end {
        cluster_cell at{};
        node cell{};
        std::uint64_t version = ~std::uint64_t{0};  // Its costs are for this version of the graph.
    };

    struct edges {
        using node_type = node_id;
        using cost_type = ticks;

        const portal_search& search;
        const graph_type& graph;

        template <class Visit>
        LODESTAR_INLINE void neighbors(node_id id, Visit visit) const {
            search.each_exit(graph, id, [&](const crossing& exit, ticks cost) LODESTAR_INLINE {
                if (exit.portal < search.start_id()) visit(exit.portal, cost);
            });
            if (id == search.start_id()) return;
            const auto [index, slot] = graph.address_of(id);
            if (index == search.to_.at.cluster && search.to_costs_[slot] >= 0)
                visit(search.goal_id(), search.to_costs_[slot]);
        }
    };

    /// The estimate is a little too high, which saves most of the search and adds next to nothing to the path.
    struct guide : no_goal<numbers_type> {
        const portal_search& search;
        const graph_type& graph;
        const unit_view<Map>& view;

        bool is_goal(node_id id) const { return id == search.goal_id(); }

        LODESTAR_INLINE void on_reach(node_id id, ticks /*g*/) const {
            if (id < search.start_id()) graph.expect(id);
        }

        LODESTAR_INLINE ticks estimate(node_id id) const {
            if (id >= search.start_id()) return 0;
            if (!search.has_landmarks_) return unaided(id);
            const ticks bound =
                larger<ticks>(0, graph.landmarks().bound(graph.landmarks().row_of(id), search.goal_row_));
            return bound + bound / 32;
        }

        ticks unaided(node_id id) const {
            const auto [index, slot] = graph.address_of(id);
            if (index == no_node) return 0;
            const node at = graph.layout().node_of({index, graph.cluster_at(index).portals[slot].place});
            return view.world().estimate(at, search.to_.cell);
        }
    };

    node_id start_id() const { return static_cast<node_id>(numbers_.count - 2); }
    node_id goal_id() const { return static_cast<node_id>(numbers_.count - 1); }

    LODESTAR_INLINE static ticks step_cost(const unit_view<Map>& view, node from, node to) {
        return plain_step_cost(view.world(), from, to, view.entry(to));
    }

    /// Calls `visit(cell)` for each step from `at` to a portal of its cluster. Returns false if its field leads
    /// elsewhere.
    template <class Visit>
    static bool follow(const graph_type& graph, cluster_cell at, unsigned slot, const Visit& visit) {
        const auto& own = graph.cluster_at(at.cluster);
        const portal goal = own.portals[slot];
        auto position = graph.layout().corner_of(at.cluster) + graph.layout().offset_of(at.place);
        for (unsigned place = at.place, left = cluster_cells; place != goal.place; --left) {
            const unsigned code = own.step(goal.field, place);
            if (code == layout_type::no_step || left == 0) return false;
            place = graph.layout().after(place, code);
            position = position + layout_type::steps::steps[code];
            visit(graph.layout().node_at(position));
        }
        return true;
    }

    /// Prices the way between an end and each portal of its cluster, or gives -1 where there is none.
    template <bool IsGoal>
    static void price_end(const graph_type& graph, const unit_view<Map>& view, end& which, buffer<ticks>& costs) {
        if (std::exchange(which.version, graph.version()) == graph.version()) return;
        const auto& own = graph.cluster_at(which.at.cluster);
        costs.clear();
        for (unsigned slot = 0; slot < own.portals.size(); ++slot) {
            ticks sum = 0;
            node last = which.cell;
            const auto add = [&](node next) {
                sum += IsGoal ? step_cost(view, next, last) : step_cost(view, last, next), last = next;
            };
            const bool is_joined =
                own.portals[slot].component == own.component_of(which.at.place) && follow(graph, which.at, slot, add);
            costs.push_back(is_joined ? sum : -1);
        }
    }

    guide aim(const graph_type& graph, const unit_view<Map>& view) {
        price_end<false>(graph, view, from_, from_costs_);
        price_end<true>(graph, view, to_, to_costs_);
        const table_type& table = graph.landmarks();
        has_landmarks_ = table.usable_columns() > 0;
        goal_row_ = table_type::blank;
        for (std::size_t slot = 0; has_landmarks_ && slot < to_costs_.size(); ++slot) {
            const node_id id = graph.cluster_at(to_.at.cluster).portals[slot].id;
            if (to_costs_[slot] >= 0) table.relax(goal_row_, table.row_of(id), to_costs_[slot]);
        }
        return {{}, *this, graph, view};
    }

    /// Calls `visit(crossing, cost)` for each way out of the cluster of a portal, or of the start.
    template <class Visit>
    LODESTAR_INLINE void each_exit(const graph_type& graph, node_id id, const Visit& visit) const {
        if (id == start_id()) {
            for (const crossing& each : graph.cluster_at(from_.at.cluster).crossings) {
                if (!each.is_inward && from_costs_[each.slot] >= 0)
                    visit(each, from_costs_[each.slot] + each.ticks_cost());
            }
            return;
        }
        const auto [index, slot] = graph.address_of(id);
        if (index == no_node) return;
        const auto& own = graph.cluster_at(index);
        for (const crossing& each : own.crossings) {
            if (!each.is_inward && own.joins(slot, each.slot))
                visit(each, own.cost(slot, each.slot) + each.ticks_cost());
        }
    }

    const crossing* best_exit(const graph_type& graph, node_id from, node_id to, node_id index) const {
        const crossing* best = nullptr;
        ticks least = unreached<ticks>;
        if (from != start_id() && graph.address_of(from).cluster != index) return best;
        each_exit(graph, from, [&](const crossing& each, ticks cost) {
            if (each.portal == to && cost < least) best = &each, least = cost;
        });
        return best;
    }

    typename table_type::row goal_row_ = table_type::blank;
    search_loop<numbers_type, binary_heap> loop_;
    portal_numbers numbers_;
    end from_;
    end to_;
    buffer<ticks> from_costs_;
    buffer<ticks> to_costs_;
    buffer<node_id> stops_;
    buffer<node> tail_;
    buffer<node> cells_;
    shortcutter<Map> shortcutter_;
    bool has_landmarks_ = false;
};

}  // namespace lodestar::detail
