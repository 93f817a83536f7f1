// Boost.Graph on a compressed sparse row copy of any indexed graph, used as its documentation advises.
#pragma once

#include <lodestar/lodestar.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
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
    using vertex = std::uint32_t;

public:
    explicit boost_peer(const Graph& world)
        : world_(&world), rows_(copy(world)), parent_(world.node_count()), cost_(world.node_count()),
          rank_(world.node_count()), colour_(world.node_count()) {}

    /// A goal for the searches below, from `test(node, cost)`.
    template <class Test>
    static auto where(Test test) {
        return [test](const boost_peer& peer, vertex at) { return test(peer.node_at(at), peer.cost_[at]); };
    }

    /// A* with the path. `guess(node)` is in steps. Gives -1 if there is no way.
    template <class IsGoal, class Guess>
    length astar_until(const node& from, IsGoal is_goal, Guess guess) {
        return with_path([&] {
            boost::astar_search(
                rows_, index(from), [&](vertex at) { return guess(node_at(at)); },
                maps()
                    .rank_map(over(rank_))
                    .color_map(over(colour_))
                    .visitor(stop<boost::default_astar_visitor>(is_goal)));
        });
    }

    template <class Guess>
    length astar(const node& from, const node& to, Guess guess) {
        return astar_until(from, is(to), [&](const node& at) { return guess(at, to); });
    }

    /// The same with the world's own estimate.
    length astar(const node& from, const node& to) {
        return astar(from, to, [&](const node& a, const node& b) {
            return lodestar::detail::to_length<Graph>(world_->estimate(a, b));
        });
    }

    template <class IsGoal>
    length dijkstra_until(const node& from, IsGoal is_goal) {
        return with_path([&] {
            boost::dijkstra_shortest_paths(rows_, index(from),
                                           maps().visitor(stop<boost::default_dijkstra_visitor>(is_goal)));
        });
    }

    length dijkstra(const node& from, const node& to) { return dijkstra_until(from, is(to)); }

    /// The same where nodes have no numbers, so that what is known of them lives in a hash table.
    length hashed_dijkstra(const node& from, const node& to) {
        struct known {
            length cost = std::numeric_limits<length>::max();
            vertex parent = 0;
        };
        std::unordered_map<vertex, known> seen{{index(from), {0, index(from)}}};
        const auto is_goal = is(to);
        try {
            boost::dijkstra_shortest_paths_no_color_map_no_init(
                rows_, index(from),
                boost::make_function_property_map<vertex>([&](vertex at) -> vertex& { return seen[at].parent; }),
                boost::make_function_property_map<vertex>([&](vertex at) -> length& { return seen[at].cost; }),
                get(&arc::cost, rows_), get(boost::vertex_index, rows_), std::less<>{}, std::plus<>{}, known{}.cost,
                length{}, stop<boost::default_dijkstra_visitor>(is_goal));
        } catch (const arrived& end) {
            return seen[end.at].cost;
        }
        return -1;
    }

    /// The steps of the way with the fewest.
    std::size_t bfs(const node& from, const node& to) {
        const auto is_goal = is(to);
        with_path([&] {
            parent_[index(from)] = index(from);
            auto visitor = boost::make_bfs_visitor(boost::record_predecessors(over(parent_), boost::on_tree_edge{}));
            boost::breadth_first_search(rows_, index(from),
                                        boost::visitor(stop(is_goal, visitor)).color_map(over(colour_)));
        });
        return path_.size() - 1;
    }

    /// Labels the connected parts.
    std::size_t components() { return boost::strong_components(rows_, over(parent_)); }

    /// Dijkstra's algorithm over the whole graph.
    void flood(const node& from) { boost::dijkstra_shortest_paths(rows_, index(from), maps()); }

private:
    struct arc {
        length cost;
    };
    using rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, arc, boost::no_property,
                                                    vertex, vertex>;

    struct arrived {
        vertex at;
    };

    template <class Visitor, class IsGoal>
    struct stop_at : Visitor {
        const boost_peer* peer;
        const IsGoal* is_goal;
        void examine_vertex(vertex at, const rows& /*graph*/) const {
            if ((*is_goal)(*peer, at)) throw arrived{at};
        }
    };

    template <class Visitor, class IsGoal>
    stop_at<Visitor, IsGoal> stop(const IsGoal& is_goal, Visitor visitor = {}) const {
        return {visitor, this, &is_goal};
    }

    auto is(const node& goal) const {
        return [goal = index(goal)](const boost_peer& /*peer*/, vertex at) { return at == goal; };
    }

    static rows copy(const Graph& world) {
        std::vector<std::pair<vertex, vertex>> ends;
        std::vector<arc> arcs;
        for (vertex from = 0; from < world.node_count(); ++from) {
            world.neighbors(lodestar::detail::node_at(world, from), [&](const node& to, auto cost) {
                ends.emplace_back(from, static_cast<vertex>(lodestar::detail::index_of(world, to)));
                arcs.push_back({lodestar::detail::to_length<Graph>(cost)});
            });
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                static_cast<vertex>(world.node_count())};
    }

    node node_at(vertex at) const { return lodestar::detail::node_at(*world_, at); }
    vertex index(const node& at) const { return static_cast<vertex>(lodestar::detail::index_of(*world_, at)); }

    template <class T>
    auto over(std::vector<T>& values) const {
        return boost::make_iterator_property_map(values.data(), get(boost::vertex_index, rows_));
    }

    auto maps() {
        return boost::weight_map(get(&arc::cost, rows_)).predecessor_map(over(parent_)).distance_map(over(cost_));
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

    const Graph* world_;
    rows rows_;
    std::vector<vertex> parent_;
    std::vector<length> cost_;
    std::vector<length> rank_;
    std::vector<boost::default_color_type> colour_;
    std::vector<vertex> path_;
};

}  // namespace bench
