// Shortest paths in a hierarchy: climb from both ends to the labelled nodes, then compare labels.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/lists.hpp>
#include <lodestar/index/detail/hierarchy/hierarchy.hpp>
#include <lodestar/search/astar.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/detail/hashed_store.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lodestar::detail {

/// One thread's scratch memory. Call `climb` for each side, then `meet`, then perhaps `trace`.
template <class Cost>
class hierarchy_query {
    using places = buffer<node_cost<Cost>>;

public:
    /// Sets aside tables as large as the hierarchy. Without them a query is slower, but costs only what it visits.
    void prepare(const hierarchy<Cost>& graph) {
        if (marks_.size() < graph.size()) marks_ = {graph.size(), no_path};
        for (climber& each : climbers_) {
            if (graph.first_labelled > 0) each.made_loop().nodes().prepare({graph.size()});
        }
    }

    /// Begins one side at the graph's own nodes `ends`, each at a cost.
    void climb(const hierarchy<Cost>& graph, side of, const places& ends) {
        climber& own = climbers_[static_cast<std::size_t>(of)];
        own.lower.clear();
        own.entrances.clear();
        own.searched = false;
        upward climbing{{}, graph, of, own};
        const numbered_nodes<Cost> numbers{graph.size()};
        for (const node_cost<Cost>& end : ends) {
            const node_id rank = graph.rank_of[end.node];
            if (!graph.is_labelled(rank) && !std::exchange(own.searched, true))
                own.made_loop().begin(numbers, {.g = hierarchy_cost_limit<Cost>});
        }
        for (const node_cost<Cost>& end : ends) {
            const node_id rank = graph.rank_of[end.node];
            if (!own.searched) {
                (end.alone ? own.lower : own.entrances).push_back({rank, end.cost});
            } else if (own.loop->nodes().improves(rank, end.cost)) {
                own.loop->reach({rank, rank, end.cost}, rank, rank, climbing);
            }
        }
        if (own.searched) own.loop->run(numbers, climbing, climbing, unlimited);
    }

    /// Asks the cache for the labels that one side has climbed to, so that they arrive during other work.
    void expect_labels(const hierarchy<Cost>& graph, side of) const {
        for (const node_cost<Cost>& each : climbers_[static_cast<std::size_t>(of)].entrances) {
            const std::size_t row = graph.label_row(each.node, of);
            for (std::uint32_t entry = graph.first_entry[row]; entry < graph.first_entry[row + 1]; entry += 16) {
                prefetch(graph.hub.data(), entry);
                prefetch(graph.hub_cost.data(), entry), prefetch(graph.hub_cost.data(), entry + 8);
            }
        }
    }

    /// Calls `visit(rank, cost)` for each node at which one side can meet the other; for some more than once.
    template <class Visit>
    LODESTAR_INLINE void each_meeting_place(const hierarchy<Cost>& graph, side of, Visit visit) const {
        const climber& own = climbers_[static_cast<std::size_t>(of)];
        for (const node_cost<Cost>& each : own.lower) visit(each.node, each.cost);
        for (const node_cost<Cost>& each : own.entrances) each_hub(graph, of, each, visit);
    }

    /// After `prepare`: notes the start side's costs, for `cost_through`. Undo it with `unmark`.
    void mark(const hierarchy<Cost>& graph) { mark(graph, flat_marks{marks_.data()}); }

    void unmark(const hierarchy<Cost>& graph) {
        each_meeting_place(graph, side::start,
                           [marks = marks_.data()](node_id rank, Cost /*cost*/) { marks[rank] = no_path; });
    }

    /// At least `no_path` if the marked side does not reach `rank`.
    LODESTAR_INLINE Cost cost_through(node_id rank, Cost onward) const { return marks_[rank] + onward; }

    static constexpr Cost no_path = unreached<Cost> / 2;

    /// The cost of the shortest path, or `no_path`.
    Cost meet(const hierarchy<Cost>& graph) {
        if (marks_.size() < graph.size()) {
            if (!is_table_worthwhile(graph)) return meet_by_hashing(graph);
            marks_ = {graph.size(), no_path};
        }
        const Cost best = meet(graph, flat_marks{marks_.data()});
        unmark(graph);
        return best;
    }

    /// Calls `visit(node)` for the graph's own nodes on the path that `meet` found, in order; not at all if it has
    /// only one, whose rank is then `top()`. False if there would be more than `most`.
    template <class Visit>
    bool trace(const hierarchy<Cost>& graph, std::size_t most, Visit visit) {
        // The stack holds the arcs still to walk, the next on top: twice the arc, plus one to walk it downwards.
        stack_.clear();
        push_arcs(graph, side::goal);
        const std::size_t descent = stack_.size();
        push_arcs(graph, side::start);
        reverse_items(stack_, descent);
        const std::uint32_t* const halves = graph.halves.data();
        constexpr std::uint32_t plain = hierarchy<Cost>::plain_edge;
        for (bool first = true; !stack_.empty(); first = false) {
            std::uint32_t step = stack_.back();
            stack_.pop_back();
            // A shortcut is walked down one half, which is the one `step` indexes, and up the other.
            for (; (halves[step | 1] & plain) == 0; step = 2 * halves[step] + 1) {
                stack_.push_back(2 * halves[step ^ 1]);
                prefetch(halves, stack_.back());
            }
            if (most-- == 0) return false;
            if (first) visit(halves[step] & ~plain);
            visit(halves[step ^ 1] & ~plain);
        }
        return true;
    }

    /// What the latest `meet` took, in the units of `effort_of`.
    std::size_t effort(const hierarchy<Cost>& graph) const {
        std::size_t sum = 0;
        for (const side of : {side::start, side::goal}) {
            const climber& own = climbers_[static_cast<std::size_t>(of)];
            each_meeting_place(graph, of, [&](node_id /*rank*/, Cost /*cost*/) { ++sum; });
            sum += 60 * own.entrances.size() + (own.searched ? 260 * own.loop->stats().work : 0);
        }
        return sum;
    }

    node_id top() const { return top_; }

    std::size_t memory_bytes() const {
        std::size_t bytes = bytes_of(marks_) + hashed_.memory_bytes() + bytes_of(stack_);
        for (const climber& each : climbers_) bytes += each.loop ? each.loop->memory_bytes() : 0;
        return bytes;
    }

private:
    struct flat_marks {
        Cost* costs;

        LODESTAR_INLINE Cost operator[](node_id rank) const { return costs[rank]; }
        LODESTAR_INLINE void operator()(node_id rank, Cost cost) const { costs[rank] = smaller(costs[rank], cost); }
    };

    struct hashed_marks {
        hashed_store<numbered_nodes<Cost>>& known;

        Cost operator[](node_id rank) const {
            const node_id id = known.find({}, rank);
            return id == no_node ? no_path : known.cost(id);
        }
        void operator()(node_id rank, Cost cost) const {
            const node_id id = known.id_of({}, rank);
            if (known.improves(id, cost)) known.set(id, rank, cost, id, rank);
        }
    };

    struct climber {
        std::optional<search_loop<numbered_nodes<Cost>, binary_heap>> loop;  // made by the first climb that searches
        places lower;      // the nodes reached that have no label, or none that is needed
        places entrances;  // the others
        bool searched = false;

        auto& made_loop() { return loop ? *loop : loop.emplace(); }
    };

    /// Both the edges and the goal of a climb.
    struct upward : no_goal<numbered_nodes<Cost>> {
        static constexpr graph_traits lodestar_traits{.prunes_successors = true};

        const hierarchy<Cost>& graph;
        side of;
        climber& own;

        template <class Search, class Visit>
        LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
            // A node that is cheaper to come down to is on no shortest upward path ("stall on demand").
            const std::size_t down = graph.arc_row(search.at, opposite(of));
            for (std::uint32_t arc = graph.first_arc[down]; arc < graph.first_arc[down + 1]; ++arc) {
                const node_id above = graph.arc_head[arc];
                if (search.nodes.is_reached(above) && search.nodes.cost(above) + graph.arc_cost[arc] < search.g) return;
            }
            if (graph.is_labelled(search.at)) return own.entrances.push_back({search.at, search.g});
            own.lower.push_back({search.at, search.g});
            const std::size_t up = graph.arc_row(search.at, of);
            for (std::uint32_t arc = graph.first_arc[up]; arc < graph.first_arc[up + 1]; ++arc)
                visit(graph.arc_head[arc], graph.arc_cost[arc]);
        }
    };

    template <class Visit>
    LODESTAR_INLINE static void each_hub(const hierarchy<Cost>& graph, side of, node_cost<Cost> from, Visit& visit) {
        const std::size_t row = graph.label_row(from.node, of);
        const node_id* const hubs = graph.hub.data();
        const Cost* const costs = graph.hub_cost.data();
        for (std::size_t entry = graph.first_entry[row], last = graph.first_entry[row + 1]; entry < last; ++entry) {
            visit(hubs[entry], from.cost + costs[entry]);
        }
    }

    template <class Marks>
    void mark(const hierarchy<Cost>& graph, Marks marks) {
        climber& own = climbers_[0];
        for (const node_cost<Cost>& each : own.lower) marks(each.node, each.cost);
        // An entrance that an earlier one leads to as cheaply has nothing to add.
        std::size_t kept = 0;
        for (const node_cost<Cost> each : own.entrances) {
            if (marks[each.node] <= each.cost) continue;
            each_hub(graph, side::start, each, marks);
            own.entrances[kept++] = each;
        }
        own.entrances.resize(kept);
    }

    template <class Marks>
    Cost meet(const hierarchy<Cost>& graph, Marks marks) {
        mark(graph, marks);
        Cost best = no_path;
        each_meeting_place(graph, side::goal, [&, marks](node_id rank, Cost cost) {
            if (LODESTAR_USUALLY(marks[rank] + cost >= best)) return;
            best = marks[rank] + cost;
            top_ = rank;
            top_costs_ = {marks[rank], cost};
        });
        return best;
    }

    /// Filling a table takes about as long for 64 ranks as hashing does for one meeting place.
    LODESTAR_NOINLINE bool is_table_worthwhile(const hierarchy<Cost>& graph) const {
        std::size_t count = 128;  // for setting up a hash table
        for (const side of : {side::start, side::goal})
            each_meeting_place(graph, of, [&](node_id /*rank*/, Cost /*cost*/) { ++count; });
        return graph.size() / 64 <= count;
    }

    LODESTAR_NOINLINE Cost meet_by_hashing(const hierarchy<Cost>& graph) {
        hashed_.begin({});
        return meet(graph, hashed_marks{hashed_});
    }

    /// Pushes the arcs from one side's end up to the top, lowest first.
    void push_arcs(const hierarchy<Cost>& graph, side of) {
        const climber& own = climbers_[static_cast<std::size_t>(of)];
        const auto push = [&](std::uint32_t arc) {
            stack_.push_back(2 * arc + static_cast<std::uint32_t>(of));
            prefetch(graph.halves.data(), 2 * arc);
        };
        node_id entrance = top_;
        std::uint32_t entry = 0;
        Cost least = unreached<Cost>;
        for (const node_cost<Cost>& each : own.lower) least = each.node == top_ ? smaller(least, each.cost) : least;
        const Cost wanted = top_costs_[static_cast<std::size_t>(of)];
        for (std::size_t i = 0; graph.is_labelled(top_) && least > wanted && i < own.entrances.size(); ++i) {
            if (own.entrances[i].cost > wanted || own.entrances[i].node > top_) continue;
            const std::size_t row = graph.label_row(own.entrances[i].node, of);
            std::uint32_t place = graph.first_entry[row];
            for (std::uint32_t count = graph.first_entry[row + 1] - place; count > 1; count -= count / 2) {
                place += graph.hub[place + count / 2] <= top_ ? count / 2 : 0;
            }
            if (graph.hub[place] != top_ || own.entrances[i].cost + graph.hub_cost[place] >= least) continue;
            least = own.entrances[i].cost + graph.hub_cost[place];
            entrance = own.entrances[i].node;
            entry = place;
        }

        const std::size_t lowest = stack_.size();
        for (node_id at = entrance; own.searched;) {
            const node_id below = own.loop->nodes().parent(numbered_nodes<Cost>{}, at, at);
            if (below == at) break;
            std::uint32_t arc = graph.first_arc[graph.arc_row(below, of)];
            while (graph.arc_head[arc] != at) ++arc;
            push(arc);
            at = below;
        }
        reverse_items(stack_, lowest);

        for (node_id at = entrance; at != top_;) {
            const std::uint32_t arc = graph.first_arc[graph.arc_row(at, of)] + (graph.hub_step[entry] & 0xFFFF);
            push(arc);
            at = graph.arc_head[arc];
            entry = graph.first_entry[graph.label_row(at, of)] + (graph.hub_step[entry] >> 16);
        }
    }

    std::array<climber, 2> climbers_;
    buffer<Cost> marks_;  // `no_path` between queries
    hashed_store<numbered_nodes<Cost>> hashed_;
    buffer<std::uint32_t> stack_;
    std::array<Cost, 2> top_costs_{};  // from each side
    node_id top_ = 0;
};

}  // namespace lodestar::detail
