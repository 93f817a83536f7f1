// Edges that a search has listed and not yet tried.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>

namespace lodestar::detail {

/// On a graph scattered in memory each edge misses the cache, and whether it improves its end cannot be predicted.
/// Trying the edges of many nodes together overlaps the misses and saves most of the wrong guesses.
template <class Cost>
class waiting_edges {
public:
    struct edge {
        Cost g;
        node_id to;
        node_id from;
    };

    void clear() { count_ = 0; }
    std::size_t memory_bytes() const { return bytes_of(edges_); }

    LODESTAR_INLINE void add(edge item) {
        if (!LODESTAR_USUALLY(count_ < edges_.size())) grow();
        edges_[count_++] = item;
    }

    /// Calls `reach(edge)` for each that `improves(edge)`, and forgets them all.
    template <class Improves, class Reach>
    LODESTAR_INLINE void try_all(Improves improves, Reach reach) {
        edge* const first = edges_.data();
        edge* kept = first;
        for (const edge *each = first, *end = first + count_; each != end; ++each) {
            const edge item = *each;
            *kept = item;
            kept += improves(item);
        }
        clear();
        for (const edge* each = first; each != kept; ++each) {
            if (LODESTAR_USUALLY(improves(*each))) reach(*each);
        }
    }

private:
    LODESTAR_COLD void grow() { edges_.resize(2 * edges_.size() + 64); }

    vector<edge> edges_;
    std::size_t count_ = 0;
};

}  // namespace lodestar::detail
