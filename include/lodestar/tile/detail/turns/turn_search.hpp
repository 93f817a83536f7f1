// Finds the cheapest path for a unit that pays to turn, by running the search loop over cells and headings.
#pragma once

#include <lodestar/search/astar.hpp>
#include <lodestar/tile/detail/turns/heading_store.hpp>
#include <lodestar/tile/detail/turns/turn_prices.hpp>

#include <bit>
#include <cstddef>
#include <optional>

namespace lodestar::detail {

/// A node is skipped when the cheapest node of its cell could turn to its heading for no more. So most cells are
/// expanded in full only once, and their other nodes only go straight on.
template <class Cell>
class turn_search {
    using graph = heading_graph<Cell>;
    using store = heading_store<Cell>;

public:
    using place = typename store::place;

    struct link {
        Cell to;
        ticks cost;
    };

    /// The map and the query are behind these calls, so that the search is compiled once for all kinds of map.
    struct ground {
        callback<void(place&)> describe;                   ///< Sets `estimate` and `is_goal`.
        callback<void(place&, buffer<link>&)> list_edges;  ///< Sets `steps`, and lists the other edges.
        callback<Cell(Cell)> wrapped{};                    ///< It is set if the map's edges meet.
        callback<ticks(Cell)> distance_to_goal{};          ///< It is set if the path may stop short.
        callback<void(event, Cell, ticks)> observer{};
    };

    /// `target` is the goal, if there is only one and the map has no links or wrapping. It sharpens the heuristic.
    void begin(const turn_prices& prices, std::optional<Cell> target, search_bounds<ticks> bounds) {
        prices_ = prices;
        target_ = target;
        nearest_ = {};
        loop_.begin({}, bounds);
    }

    void add_start(const ground& map, Cell at) {
        aim goal{*this, map};
        const node_id number = loop_.nodes().number_of(at, 0, map.describe);
        for (unsigned heading = 0; heading < 8; ++heading) {
            if (prices_.first == no_direction || prices_.first == heading)
                loop_.add_start({}, 8 * number + heading, goal);
        }
    }

    verdict run(const ground& map, std::size_t budget) {
        aim goal{*this, map};
        const status outcome = loop_.run({}, edges{*this, map}, goal, budget);
        if (loop_.nodes().size() >= store::most_places) return {status::invalid_map, errc::too_large};
        return {outcome, loop_.fault(outcome)};
    }

    /// Calls `visit` for each cell from the goal, or else from the nearest so far, back to the start.
    template <class Visit>
    void trace(Visit visit) const {
        const store& nodes = loop_.nodes();
        node_id id = loop_.found_goal() != no_node ? nodes.parent({}, 0, 0) : nearest_.id;
        for (node_id before = no_node; id != before && id != no_node; id = nodes.parent({}, before = id, id))
            visit(nodes[id / 8].at);
    }

    bool has_reached(Cell at) const { return loop_.nodes().has_reached(at); }
    const search_stats& stats() const { return loop_.stats(); }
    std::size_t memory_bytes() const { return loop_.memory_bytes() + bytes_of(links_); }

private:
    struct aim {
        turn_search& search;
        const ground& map;

        /// A unit that is not heading straight for the target has at least one turn to come.
        LODESTAR_INLINE ticks estimate(node_id id) const {
            const place& own = search.loop_.nodes()[id / 8];
            if (!search.target_ || id == 0) return own.estimate;
            const Cell way = *search.target_ - own.at;
            const bool is_in_line = way == directions[id % 8] * larger(larger(way.x, -way.x), larger(way.y, -way.y));
            return own.estimate + (is_in_line ? 0 : search.prices_.least);
        }

        static bool is_goal(node_id id) { return id == 0; }

        void on_reach(node_id id, ticks g) const {
            if (LODESTAR_RARELY(map.observer) && id != 0)
                map.observer(event::reached, search.loop_.nodes()[id / 8].at, g);
        }

        LODESTAR_INLINE void on_expand(node_id id, const open_entry<ticks>& entry) const {
            const place& own = search.loop_.nodes()[id / 8];
            search.nearest_.consider(entry, map.distance_to_goal ? map.distance_to_goal(own.at) : own.estimate);
            if (LODESTAR_RARELY(map.observer)) map.observer(event::expanded, own.at, entry.g);
        }
    };

    struct edges {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        turn_search& search;
        const ground& map;

        template <class Expansion, class Visit>
        LODESTAR_INLINE void successors(const Expansion& from, Visit visit) const {
            search.expand(map, from.id, from.g, visit);
        }
    };

    LODESTAR_INLINE bool is_outdone(const place& own, unsigned heading, ticks g) const {
        return own.best() + prices_.between[own.best_heading][heading] <= g;
    }

    template <class Visit>
    LODESTAR_INLINE void expand(const ground& map, node_id id, ticks g, Visit& visit) {
        store& nodes = loop_.nodes();
        const node_id number = id / 8;
        const unsigned heading = id % 8;
        place& own = nodes[number];
        const bool is_best = own.best_heading == heading;
        if ((!is_best && is_outdone(own, heading, g)) || nodes.size() >= store::most_places) return;
        if (!own.has_steps || (own.has_links && is_best)) {
            links_.clear();
            map.list_edges(own, links_);
            own.has_steps = true, own.has_links = !links_.empty();
        }
        const auto& turns = prices_.between[heading];
        unsigned useful = 0;
        for (unsigned next = 0; next < 8; ++next) useful |= unsigned{own.steps[next] != 0} << next;
        for (unsigned rest = is_best ? 0 : useful; rest != 0; rest &= rest - 1) {
            const auto next = static_cast<unsigned>(std::countr_zero(rest));
            useful &= ~(unsigned{is_outdone(own, next, g + turns[next])} << next);
        }
        const Cell at = own.at;
        const bool takes_links = own.has_links && is_best;
        if (LODESTAR_RARELY(own.is_goal)) visit(node_id{0}, turns[prices_.last]);
        for (; useful != 0; useful &= useful - 1) {
            const auto next = static_cast<unsigned>(std::countr_zero(useful));
            const Cell to = LODESTAR_RARELY(map.wrapped) ? map.wrapped(at + directions[next]) : at + directions[next];
            const node_id beside = nodes.number_of(to, number, map.describe);
            // A negative step is a fault, which the loop reports.
            const ticks step = nodes[number].steps[next];
            if (step < 0 || !is_outdone(nodes[beside], next, g + turns[next] + smaller(step, store::cost_limit / 2)))
                visit(8 * beside + next, step < 0 || step > store::cost_limit ? step : step + turns[next]);
        }
        for (std::size_t i = 0; LODESTAR_RARELY(takes_links) && i < links_.size(); ++i) {
            const node_id landing = nodes.number_of(links_[i].to, 0, map.describe);
            for (unsigned next = 0; next < 8 && landing != number; ++next) visit(8 * landing + next, links_[i].cost);
        }
    }

    search_loop<graph, bucket_queue> loop_;
    turn_prices prices_;
    std::optional<Cell> target_;
    nearest_node<ticks> nearest_;
    buffer<link> links_;
};

}  // namespace lodestar::detail
