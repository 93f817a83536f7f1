// The edges that a flow field spreads along.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/core/detail/work_budget.hpp>
#include <lodestar/field/detail/seeds.hpp>
#include <lodestar/graph/detail/reversed.hpp>

#include <cstddef>

namespace lodestar::detail {

/// A view's edges followed backwards; with `confines`, only into those seeds.
template <class View, class World>
struct field_edges {
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    const View& view;
    const seeds<World>* confines;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if (LODESTAR_USUALLY(confines == nullptr)) return reversed{view, true}.successors(search, visit);
        confined(search.world, search.at, visit);
    }

private:
    template <class Visit>
    LODESTAR_NOINLINE void confined(const World& world, const node_t<World>& at, Visit visit) const {
        auto edge = [&](const node_t<World>& from, auto step) {
            if (confines->contains(world, from)) visit(from, step);
        };
        view.predecessors(at, visit_with<node_t<World>>(edge));
    }
};

template <class View, class World>
field_edges(const View&, const seeds<World>*) -> field_edges<View, World>;

/// Whether a world offers a table of a large unit's steps, which is quicker to search than a `unit_view`.
template <class Graph>
concept has_body_table = traits_of<Graph>
.prunes_predecessors&& requires { typename Graph::body_table; };

struct no_body_table {
    static void clear() {}
    static bool is_used() { return false; }
    static bool suits(const auto& /*map*/) { return true; }
    static bool begin(const auto& /*map*/, int /*size*/) { return false; }
    static bool extend(const auto& /*map*/, work_budget& /*budget*/) { return true; }
    static void refresh(const auto& /*map*/, const auto& /*edited*/, work_budget& /*budget*/) {}
    static std::size_t memory_bytes() { return 0; }
};

template <class Graph>
struct body_table_of : std::type_identity<no_body_table> {};

template <has_body_table Graph>
struct body_table_of<Graph> : std::type_identity<typename Graph::body_table> {};

template <class Graph>
using body_table_for = typename body_table_of<Graph>::type;

}  // namespace lodestar::detail
