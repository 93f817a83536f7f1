// Boost.Graph on a prebuilt graph, used as its documentation advises.
#pragma once

#include "prebuilt_graph.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace bench {

template <class Graph>
class boost_peer {
    using node = lodestar::node_t<Graph>;
    using length = lodestar::length_t<Graph>;
    using arc = typename prebuilt_graph<Graph>::arc;
    using rows = typename prebuilt_graph<Graph>::rows_type;

public:
    explicit boost_peer(const prebuilt_graph<Graph>& graph)
        : graph_(&graph), parent_(graph.size()), cost_(graph.size()), rank_(graph.size()), colour_(graph.size()) {}

    /// A* with the path. `heuristic(node)` is in steps. Gives -1 if there is no path.
    template <class IsGoal, class Heuristic>
    length astar(const node& from, IsGoal is_goal, Heuristic heuristic) {
        return with_path([&] {
            boost::astar_search(
                graph_->rows(), index(from), [&](vertex at) { return heuristic(graph_->node_at(at)); },
                maps()
                    .rank_map(over(rank_))
                    .color_map(over(colour_))
                    .visitor(stop<boost::default_astar_visitor>(is_goal)));
        });
    }

    template <class IsGoal>
    length dijkstra(const node& from, IsGoal is_goal) {
        return with_path([&] {
            boost::dijkstra_shortest_paths(graph_->rows(), index(from),
                                           maps().visitor(stop<boost::default_dijkstra_visitor>(is_goal)));
        });
    }

    /// The same where nodes have no numbers, so that what is known of them lives in a hash table.
    length hashed_dijkstra(const node& from, const node& to) {
        struct known {
            length cost = std::numeric_limits<length>::max();
            vertex parent = 0;
        };
        std::unordered_map<vertex, known> seen{{index(from), {0, index(from)}}};
        const auto is_goal = graph_->is(to);
        try {
            boost::dijkstra_shortest_paths_no_color_map_no_init(
                graph_->rows(), index(from),
                boost::make_function_property_map<vertex>([&](vertex at) -> vertex& { return seen[at].parent; }),
                boost::make_function_property_map<vertex>([&](vertex at) -> length& { return seen[at].cost; }),
                get(&arc::cost, graph_->rows()), get(boost::vertex_index, graph_->rows()), std::less<>{}, std::plus<>{},
                known{}.cost, length{}, stop<boost::default_dijkstra_visitor>(is_goal));
        } catch (const arrived& end) {
            return seen[end.at].cost;
        }
        return -1;
    }

    /// The steps of the way with the fewest.
    std::size_t bfs(const node& from, const node& to) {
        const auto is_goal = graph_->is(to);
        with_path([&] {
            parent_[index(from)] = index(from);
            auto visitor = boost::make_bfs_visitor(boost::record_predecessors(over(parent_), boost::on_tree_edge{}));
            boost::breadth_first_search(graph_->rows(), index(from),
                                        boost::visitor(stop(is_goal, visitor)).color_map(over(colour_)));
        });
        return path_.size() - 1;
    }

    /// Labels the connected parts.
    std::size_t components() { return boost::strong_components(graph_->rows(), over(parent_)); }

    /// Dijkstra's algorithm over the whole graph.
    void flood(const node& from) { boost::dijkstra_shortest_paths(graph_->rows(), index(from), maps()); }

private:
    struct arrived {
        vertex at;
    };

    template <class Visitor, class IsGoal>
    struct stop_at : Visitor {
        const boost_peer* peer;
        const IsGoal* is_goal;
        void examine_vertex(vertex at, const rows& /*graph*/) const {
            if ((*is_goal)(at, peer->cost_[at])) throw arrived{at};
        }
    };

    template <class Visitor, class IsGoal>
    stop_at<Visitor, IsGoal> stop(const IsGoal& is_goal, Visitor visitor = {}) const {
        return {visitor, this, &is_goal};
    }

    vertex index(const node& at) const { return graph_->index(at); }

    template <class T>
    auto over(std::vector<T>& values) const {
        return boost::make_iterator_property_map(values.data(), get(boost::vertex_index, graph_->rows()));
    }

    auto maps() {
        return boost::weight_map(get(&arc::cost, graph_->rows()))
            .predecessor_map(over(parent_))
            .distance_map(over(cost_));
    }

    template <class Search>
    length with_path(Search search) {
        path_.clear();
        try {
            search();
        } catch (const arrived& end) {
            for (vertex at = end.at; path_.empty() || path_.back() != at; at = parent_[at]) path_.push_back(at);
            std::reverse(path_.begin(), path_.end());
            return cost_[end.at];
        }
        return -1;
    }

    const prebuilt_graph<Graph>* graph_;
    std::vector<vertex> parent_;
    std::vector<length> cost_;
    std::vector<length> rank_;
    std::vector<boost::default_color_type> colour_;
    std::vector<vertex> path_;
};

}  // namespace bench
