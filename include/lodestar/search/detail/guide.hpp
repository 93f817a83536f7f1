// The hook by which a kind of world sharpens its default heuristic for the goal of one query.
#pragma once

#include <lodestar/core/graph.hpp>

#include <cstddef>

namespace lodestar::detail {

/// A guide is aimed before each search. Its estimates never overestimate, but need not be consistent.
/// This one leaves the heuristic as it is.
struct no_guide {
    /// Aims at one goal on the world as it is.
    static void aim(const auto& /*world*/, const auto& /*goal*/) {}

    /// Aims at the goals of a query, under its rules. Unless `measures_each`, it cannot tell where they are.
    static void aim(const auto& /*world*/, const auto& /*asked*/, bool /*measures_each*/) {}

    /// Leaves the heuristic as it is until the next `aim`.
    static void stand_down() {}
    static bool is_active() { return false; }

    /// The width for the open set's buckets, where the cheapest step would make it `least`.
    static auto bucket_width(auto least) { return least; }

    /// Returns the same goal, with the guide's estimates.
    static auto guided(auto goal) { return goal; }

    static std::size_t memory_bytes() { return 0; }
};

template <class Graph, class Heuristic>
struct guide_for {
    using type = no_guide;
};

}  // namespace lodestar::detail
