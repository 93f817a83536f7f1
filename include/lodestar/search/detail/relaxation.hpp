// Two ways to relax edges: each at once, or a bucket's worth together.
#pragma once

#include <lodestar/search/concepts.hpp>

#include <cstddef>
#include <type_traits>

namespace lodestar::detail {

struct immediate_relaxation {
    template <class Search, class Candidate, class... Data>
    LODESTAR_INLINE static void relax(const Search& search, const Candidate& next, const Data&... data) {
        if (!search.loop.is_better(next.id, next.g)) return;
        search.loop.reach(next, search.id, search.at, search.goal);
        (search.nodes.keep(next.id, data), ...);
    }

    LODESTAR_INLINE static void flush(const auto&... /*search*/) {}
    static void clear() {}
    static std::size_t memory_bytes() { return 0; }
};

/// On a graph scattered in memory each edge misses the cache, and whether it improves its end cannot be predicted.
/// Relaxing the edges of a whole bucket together overlaps the misses and saves most of the mispredictions.
template <class Cost>
class batched_relaxation {
public:
    template <class Search, class Candidate>
    LODESTAR_INLINE void relax(const Search& search, const Candidate& next) {
        if (LODESTAR_RARELY(count_ == edges_.size())) grow();
        edges_[count_++] = {next.g, next.id, search.id};
    }

    /// Relaxes the waiting edges once the open set is about to need their ends.
    template <class Loop, class Queue, class Graph, class Goal>
    LODESTAR_INLINE void flush(Loop& loop, const Queue& open, const Graph& world, Goal& goal) {
        if (!open.bucket_is_drained()) return;
        const auto& nodes = loop.nodes();
        edge* const first = edges_.data();
        edge* kept = first;
        for (const edge *each = first, *end = first + count_; each != end; ++each) {
            const edge item = *each;
            *kept = item;
            kept += nodes.improves(item.to, item.g);
        }
        clear();
        for (const edge* each = first; each != kept; ++each) {
            if (LODESTAR_RARELY(!nodes.improves(each->to, each->g))) continue;
            loop.reach({each->to, nodes.node_of(world, each->to), each->g}, each->from,
                       nodes.node_of(world, each->from), goal);
        }
    }

    void clear() { count_ = 0; }
    std::size_t memory_bytes() const { return bytes_of(edges_); }

private:
    struct edge {
        Cost g;
        node_id to;
        node_id from;
    };

    LODESTAR_COLD void grow() { edges_.resize(2 * edges_.size() + 64); }

    vector<edge> edges_;
    std::size_t count_ = 0;
};

/// Graphs in ticks keep their neighbors close together, and gain nothing by waiting.
template <class Graph, class Queue>
using relaxation_for = std::conditional_t<Queue::order == expansion_order::by_bucket && indexed_graph<Graph> &&
                                              !ticks_graph<Graph> && !traits_of<Graph>.sees_arrival,
                                          batched_relaxation<cost_t<Graph>>, immediate_relaxation>;

}  // namespace lodestar::detail
