// What a graph declares about itself, beyond the members that the manual names.
#pragma once

#include <lodestar/core/config.hpp>

#include <cstddef>

namespace lodestar {

/// A graph opts into each of these, and must then have the members that go with it. Nothing here is guessed from a
/// member's name. Declare them in the graph, as `static constexpr ls::graph_traits lodestar_traits{...};`.
struct graph_traits {
    /// Searches call `successors(from, visit)` and not `neighbors`. `from` is an `arrival`.
    bool sees_arrival = false;

    /// A search that is given no `max_work` gives up after this much, as one of an endless graph must.
    std::size_t work_limit = unlimited;

    /// @name For the library's own worlds
    ///@{
    bool has_error = false;      ///< `error()` says why it cannot be searched.
    bool has_edge_cost = false;  ///< `edge_cost(from, to)` is quicker than looking through `neighbors`.
    bool counts_edits = false;   ///< `known_edits()` counts the edits that it knows of, which may not be all.
    bool has_journal = false;    ///< `changes_since(revision, visit)` lists its latest edits.
    bool has_numbering = false;  ///< `numbering()` can be copied, to outlast an assignment to the graph.
    bool has_base = false;       ///< It refers to another world, and `has_base()` says whether that still exists.
    bool is_continuous =
        false;                ///< Its positions are not nodes. It has no edges, but its own engine, options and paths.
    bool is_two_way = false;  ///< Every edge can be taken back.

    /// Its costs are `ticks`. It has `cheapest_step()`, a consistent `estimate`, and no edge that leaves it.
    bool costs_in_ticks = false;
    bool measures_heuristics = false;  ///< `measure<Formula>(from, to)` adapts a named heuristic to it.

    bool prunes_successors = false;    ///< `successors(expansion, visit)` leaves out edges that cannot help.
    bool prunes_predecessors = false;  ///< `useful_predecessors(expansion, visit)` does the same backwards.
    bool filters_neighbors = false;    ///< `improving_neighbors(expansion, visit)` does so whatever edges cost.
    bool has_long_edges = false;       ///< Edges skip nodes, which `trace_edge` lists. It serves only a single goal.
    node_id hint_mask = 0;             ///< The bits of a node's id in which it passes itself a hint.
    ///@}

    /// @name For tile worlds, whose members tile/detail/geometry.hpp lists
    ///@{
    bool is_tiled = false;
    bool is_square = false;        ///< Its only edges are the steps between square cells.
    bool is_hex = false;           ///< A large unit is centred on its position.
    bool has_unit_steps = false;   ///< Every edge joins adjacent cells, so a parent fits in five bits.
    bool has_kinds = false;        ///< Its cells have a `kind`.
    bool has_stored_map = false;   ///< Its cells and steps are those of `stored_map()`, a map that owns its cells.
    bool has_links = false;        ///< It has edges added and taken away.
    bool wraps = false;            ///< Its opposite edges meet.
    bool is_inflated = false;      ///< It closes the cells round each wall.
    bool is_slow_to_read = false;  ///< Reading a cell is slow, so searches cache what it costs.
    bool is_paged = false;         ///< Searches keep its nodes in pages, with what each cell costs.
    ///@}

    /// Returns a copy with some of the flags set, as in `with(&graph_traits::wraps)`.
    template <class... Flags>
    constexpr graph_traits with(Flags... flags) const {
        graph_traits more = *this;
        ((more.*flags = true), ...);
        return more;
    }
};

/// The library reads a graph's traits from here. Specialise it for a type that you cannot add a member to.
template <class Graph>
inline constexpr graph_traits traits_of{};

template <class Graph>
requires requires { Graph::lodestar_traits; }
inline constexpr graph_traits traits_of<Graph> = Graph::lodestar_traits;

}  // namespace lodestar
