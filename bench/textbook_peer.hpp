// The yardstick's design on a prebuilt graph, for jobs that the fixed yardsticks cannot do: a binary heap, ties to the
// deeper node, and a stamp on each node so that nothing is reset between queries. Its members match boost_peer's.
#pragma once

#include "prebuilt_graph.hpp"

#include <algorithm>
#include <cstdint>
#include <queue>
#include <unordered_map>
#include <vector>

namespace bench {

template <class Graph>
class textbook_peer {
    using node = lodestar::node_t<Graph>;
    using length = lodestar::length_t<Graph>;

public:
    explicit textbook_peer(const prebuilt_graph<Graph>& graph) : graph_(&graph), records_(graph.size()) {}

    /// Whether an expanded node stays closed, as it does in Lodestar's weighted search.
    bool closes = false;

    template <class IsGoal, class Heuristic>
    length astar(const node& from, IsGoal is_goal, Heuristic heuristic) {
        return search(records_, from, is_goal, [&](vertex at) { return heuristic(graph_->node_at(at)); });
    }

    template <class IsGoal>
    length dijkstra(const node& from, IsGoal is_goal) {
        return search(records_, from, is_goal, [](vertex) { return length{}; });
    }

    length hashed_dijkstra(const node& from, const node& to) {
        std::unordered_map<vertex, record> records;
        return search(records, from, graph_->is(to), [](vertex) { return length{}; });
    }

    void flood(const node& from) {
        dijkstra(from, [](vertex, length) { return false; });
    }

    std::size_t bfs(const node& from, const node& to) {
        ++stamp_;
        path_.clear();
        if (spread(graph_->index(from), graph_->index(to))) trace(records_, graph_->index(to));
        return path_.size() - 1;
    }

    /// Labels the connected parts of a graph whose edges go both ways.
    std::size_t components() {
        ++stamp_;
        labels_.resize(records_.size());
        vertex count = 0;
        for (vertex at = 0; at < records_.size(); ++at) {
            if (records_[at].stamp == stamp_) continue;
            spread(at, none);
            for (const vertex reached : fifo_) labels_[reached] = count;
            ++count;
        }
        return count;
    }

private:
    static constexpr vertex none = ~vertex{};
    static constexpr auto rounding = static_cast<length>(1e-9);

    struct record {
        length g{};
        vertex parent = none;
        std::uint32_t stamp = 0;
    };

    struct entry {
        length f;
        length g;
        vertex at;
        bool operator<(const entry& other) const { return f != other.f ? f > other.f : g < other.g; }
    };

    template <class Records, class IsGoal, class Heuristic>
    length search(Records& records, const node& from, IsGoal is_goal, Heuristic heuristic) {
        const auto& rows = graph_->rows();
        path_.clear();
        records[graph_->index(from)] = {{}, none, ++stamp_};
        std::priority_queue<entry> open;
        open.push({{}, {}, graph_->index(from)});
        while (!open.empty()) {
            const entry top = open.top();
            open.pop();
            if (top.g > records[top.at].g) continue;
            if (is_goal(top.at, top.g)) {
                trace(records, top.at);
                return top.g;
            }
            if (closes) records[top.at].g = {};
            for (auto [edge, end] = out_edges(top.at, rows); edge != end; ++edge) {
                const vertex next = target(*edge, rows);
                const length g = top.g + rows[*edge].cost;
                record& known = records[next];
                if (known.stamp == stamp_ && g >= known.g - rounding) continue;
                known = {g, top.at, stamp_};
                open.push({g + heuristic(next), g, next});
            }
        }
        return -1;
    }

    /// Breadth-first search over the nodes that lack the current stamp.
    bool spread(vertex from, vertex goal) {
        records_[from] = {{}, none, stamp_};
        fifo_.assign(1, from);
        for (std::size_t head = 0; head < fifo_.size();) {
            const vertex at = fifo_[head++];
            if (at == goal) return true;
            for (auto [next, end] = adjacent_vertices(at, graph_->rows()); next != end; ++next) {
                if (records_[*next].stamp == stamp_) continue;
                records_[*next] = {{}, at, stamp_};
                fifo_.push_back(*next);
            }
        }
        return false;
    }

    template <class Records>
    void trace(Records& records, vertex goal) {
        for (vertex at = goal; at != none; at = records[at].parent) path_.push_back(at);
        std::reverse(path_.begin(), path_.end());
    }

    const prebuilt_graph<Graph>* graph_;
    std::vector<record> records_;
    std::vector<vertex> fifo_;
    std::vector<vertex> labels_;
    std::vector<vertex> path_;
    std::uint32_t stamp_ = 0;
};

}  // namespace bench
