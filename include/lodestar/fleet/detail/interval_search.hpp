// Routes one unit round others whose routes are known, by A* over safe intervals (Phillips and Likhachev, "SIPP",
// 2011).
#pragma once

#include <lodestar/fleet/detail/distances.hpp>
#include <lodestar/fleet/detail/random_stream.hpp>
#include <lodestar/fleet/detail/reservations.hpp>
#include <lodestar/search/astar.hpp>

#include <cstddef>
#include <cstdint>

namespace lodestar::detail::fleets {

/// A node is one safe interval of one vertex, and its cost the ticks from the start to the earliest arrival in it.
struct safe_interval {
    vertex at;
    node_id index;
    tick distance;  ///< To the goal, with nobody in the way.
    tick estimate;  ///< The same, or the wait until the goal is free for good if that is longer.

    friend bool operator==(const safe_interval& a, const safe_interval& b) {
        return a.at == b.at && a.index == b.index;
    }
};

struct interval_nodes {
    using node_type = safe_interval;
    using cost_type = tick;

    static std::uint64_t hash(const safe_interval& node) { return std::uint64_t{node.index} * 0x9E3779B1 + node.at; }
};

/// An open set that goes depth first among the entries with the least f, of which a grid has very many.
struct plateau_stack {
    template <class Cost>
    class queue {
    public:
        static constexpr expansion_order order = expansion_order::exact;

        void reset(Cost /*bucket_width*/) { least_.clear(), later_.clear(), f_ = -1; }
        bool empty() const { return least_.empty() && later_.empty(); }
        bool none_below(Cost /*f*/) const { return true; }  // f never falls along an edge
        void push(open_entry<Cost> entry) { entry.f == f_ ? least_.push_back(entry) : later_.push(entry); }

        open_entry<Cost> pop() {
            if (least_.empty()) least_.push_back(later_.pop());
            const open_entry<Cost> top = least_.back();
            least_.pop_back();
            f_ = top.f;
            return top;
        }

        std::size_t memory_bytes() const { return bytes_of(least_) + later_.memory_bytes(); }

    private:
        buffer<open_entry<Cost>> least_;
        min_heap<open_entry<Cost>, lower_f_then_h> later_;
        Cost f_ = -1;
    };
};

class interval_search {
public:
    struct trip {
        vertex from = no_node;
        vertex to = no_node;
        table_id table = no_node;
        tick distance = 0;
        tick first = 0;            ///< The unit is at `from` at this tick.
        tick longest = last_tick;  ///< It may take no more ticks than this.
        bool stays = true;         ///< Whether it must be able to stay at the goal for ever.
    };

    /// No other unit may be at the start at the first tick.
    void begin(const reservations& others, const trip& asked) {
        const std::span<const stay> at_goal = others.stays_at(asked.to);
        goal_ = {{}, asked, asked.stays ? static_cast<node_id>(at_goal.size()) : no_node, 0};
        if (asked.stays && !at_goal.empty()) goal_.earliest = larger(0, at_goal.back().busy_until + 1 - asked.first);
        loop_.begin({}, {});
        const auto index = static_cast<node_id>(reservations::begun_by(others.stays_at(asked.from), asked.first));
        const safe_interval start{asked.from, index, asked.distance, larger(asked.distance, goal_.earliest)};
        if (start.estimate <= asked.longest) loop_.add_start({}, start, goal_);
    }

    /// Takes at most `budget` nodes from the open set.
    status run(distances& tables, const reservations& others, random_stream& random, std::size_t budget) {
        return loop_.run({}, edges{tables, others, goal_, random, ways_}, goal_, budget);
    }

    /// Returns how many ticks the route that was found takes.
    tick duration() const { return loop_.nodes().cost(loop_.found_goal()); }

    /// Writes the route that was found. Between two arrivals the unit waits where it is.
    void write(route& out) const {
        const auto& nodes = loop_.nodes();
        node_id id = loop_.found_goal();
        out.resize(static_cast<std::size_t>(nodes.cost(id)) + 1);
        for (std::size_t end = out.size(); end > 0; id = nodes.parent_id(id)) {
            while (end > static_cast<std::size_t>(nodes.cost(id))) out[--end] = nodes.node_of({}, id).at;
        }
    }

    const search_stats& stats() const { return loop_.stats(); }
    std::size_t memory_bytes() const { return loop_.memory_bytes() + bytes_of(ways_); }

private:
    struct arrival_goal : no_goal<interval_nodes> {
        trip asked;
        node_id index = no_node;  // of the goal's last interval, if only that will do
        tick earliest = 0;

        static tick estimate(const safe_interval& node) { return node.estimate; }
        bool is_goal(const safe_interval& node) const {
            return node.at == asked.to && (index == no_node || node.index == index);
        }
    };

    struct ranked_step {
        step way;
        tick distance;
        std::uint32_t luck;
    };

    struct edges {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        distances& tables;
        const reservations& others;
        const arrival_goal& goal;
        random_stream& random;
        buffer<ranked_step>& ways;

        /// The open set takes the last successor first, so the steps towards the goal come last.
        template <class Search, class Visit>
        LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
            const safe_interval& here = search.at;
            ways.clear();
            tables.roads.each_step(here.at, [&](step way) LODESTAR_INLINE {
                const tick change = tables.change(goal.asked.table, here.at, way.to);
                if (change >= goal.asked.longest - search.g - here.distance) return;
                ways.push_back({way, here.distance + change, random.next()});
                for (ranked_step* each = &ways.back(); each != ways.begin() && is_before(each[0], each[-1]); --each)
                    std::swap(each[0], each[-1]);
            });
            const std::span<const stay> stays = others.stays_at(here.at);
            const tick deadline = here.index < stays.size() ? stays[here.index].first : forever;
            for (const ranked_step& each : ways) each_interval(here.at, search.g, deadline, each, visit);
        }

        static bool is_before(const ranked_step& a, const ranked_step& b) {
            return a.distance != b.distance ? a.distance > b.distance : a.luck < b.luck;
        }

        /// Visits each safe interval at the end of a step that the unit can arrive in by `deadline`, the latest first.
        template <class Visit>
        LODESTAR_INLINE void each_interval(vertex from, tick g, tick deadline, const ranked_step& next,
                                           Visit visit) const {
            const tick now = goal.asked.first + g;
            const tick latest = smaller(deadline, goal.asked.first + goal.asked.longest - next.distance);
            const std::span<const stay> stays = others.stays_at(next.way.to);
            for (std::size_t index = reservations::begun_by(stays, latest);; --index) {
                const tick end = index < stays.size() ? smaller(latest, stays[index].first - 1) : latest;
                if (end <= now) return;
                tick arrival = larger(now, index == 0 ? 0 : stays[index - 1].busy_until) + 1;
                while (arrival <= end && others.crosser(next.way.crossing, arrival) != no_node) ++arrival;
                if (arrival <= end && (arrival != deadline || !is_swap(stays.first(index), from, arrival))) {
                    const tick estimate = larger(next.distance, goal.earliest - (arrival - goal.asked.first));
                    visit({next.way.to, static_cast<node_id>(index), next.distance, estimate}, arrival - now);
                }
                if (index == 0) return;
            }
        }

        /// Whether the unit of one of these stays goes to `from` just as ours comes from there.
        static bool is_swap(std::span<const stay> stays, vertex from, tick arrival) {
            for (std::size_t i = stays.size(); i-- > 0 && stays[i].busy_until == arrival - 1;) {
                if (stays[i].last == arrival - 1 && stays[i].next == from) return true;
            }
            return false;
        }
    };

    search_loop<interval_nodes, plateau_stack> loop_;
    arrival_goal goal_;
    buffer<ranked_step> ways_;
};

}  // namespace lodestar::detail::fleets
