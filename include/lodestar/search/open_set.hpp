// The choice of open set for a search whose caller names none.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/search/binary_heap.hpp>
#include <lodestar/search/bucket_queue.hpp>

#include <type_traits>

namespace lodestar::detail {

template <class Graph>
concept has_grain = requires(const Graph& world) {
    world.grain();
};

/// Buckets need integer costs, and a width for which `grain_of` has an answer.
template <class Graph>
using best_open_set = std::conditional_t<true,
                                         bucket_queue, binary_heap>;

}  // namespace lodestar::detail
