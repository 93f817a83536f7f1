// Boost.Graph on a compressed sparse row copy of any indexed graph, used as its documentation advises.
#pragma once

#include <lodestar/lodestar.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <cstdint>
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

    /// A* with the path. `guess(from, to)` is in steps. Gives -1 if there is no way.
    template <class Guess>
    length astar(const node& from, const node& to, Guess guess) {
        const auto estimate = [&](vertex at) { return guess(lodestar::detail::node_at(*world_, at), to); };
        return until(index(to), [&] {
            boost::astar_search(rows_, index(from), estimate,
                                maps()
                                    .rank_map(over(rank_))
                                    .color_map(over(colour_))
                                    .visitor(stop_at<boost::default_astar_visitor>{{}, index(to)}));
        });
    }

    /// The same with the world's own estimate.
    length astar(const node& from, const node& to) {
        return astar(from, to, [&](const node& a, const node& b) {
            return lodestar::detail::to_length<Graph>(world_->estimate(a, b));
        });
    }

    length dijkstra(const node& from, const node& to) {
        return until(index(to), [&] {
            boost::dijkstra_shortest_paths(rows_, index(from),
                                           maps().visitor(stop_at<boost::default_dijkstra_visitor>{{}, index(to)}));
        });
    }

    /// Dijkstra's algorithm over the whole graph.
    void flood(const node& from) { boost::dijkstra_shortest_paths(rows_, index(from), maps()); }

private:
    struct arc {
        length cost;
    };
    using rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, arc, boost::no_property,
                                                    vertex, vertex>;

    struct arrived {};

    template <class Visitor>
    struct stop_at : Visitor {
        vertex goal;
        void examine_vertex(vertex at, const rows& /*graph*/) const {
            if (at == goal) throw arrived{};
        }
    };

    static rows copy(const Graph& world) {
        std::vector<std::pair<vertex, vertex>> ends;
        std::vector<arc> arcs;
        for (vertex from = 0; from < world.node_count(); ++from) {
            world.neighbours(lodestar::detail::node_at(world, from), [&](const node& to, auto cost) {
                ends.emplace_back(from, static_cast<vertex>(lodestar::detail::index_of(world, to)));
                arcs.push_back({lodestar::detail::to_length<Graph>(cost)});
            });
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                static_cast<vertex>(world.node_count())};
    }

    vertex index(const node& at) const { return static_cast<vertex>(lodestar::detail::index_of(*world_, at)); }

    template <class T>
    auto over(std::vector<T>& values) const {
        return boost::make_iterator_property_map(values.data(), get(boost::vertex_index, rows_));
    }

    auto maps() {
        return boost::weight_map(get(&arc::cost, rows_)).predecessor_map(over(parent_)).distance_map(over(cost_));
    }

    template <class Search>
    length until(vertex goal, Search search) {
        path_.clear();
        try {
            search();
        } catch (const arrived&) {
            for (vertex at = goal; path_.empty() || path_.back() != at; at = parent_[at]) path_.push_back(at);
            std::reverse(path_.begin(), path_.end());
            return cost_[goal];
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
