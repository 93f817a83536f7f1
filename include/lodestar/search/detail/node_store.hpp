// Which store keeps a search's nodes, for each kind of graph.
#pragma once

#include <lodestar/core/graph.hpp>
#include <lodestar/search/detail/hashed_store.hpp>
#include <lodestar/search/detail/indexed_store.hpp>
#include <lodestar/tile/detail/paged_store.hpp>

namespace lodestar::detail {

template <class Graph>
struct store_for {
    using type = hashed_store<Graph>;
};

template <class Graph>
requires(indexed_graph<Graph> && !paged_graph<Graph>) struct store_for<Graph> {
    using type = indexed_store<Graph>;
};

template <paged_graph Graph>
struct store_for<Graph> {
    using type = paged_store<Graph>;
};

}  // namespace lodestar::detail
