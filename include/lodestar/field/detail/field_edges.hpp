// The edges that a flow field spreads along.
#pragma once

#include <lodestar/core/config.hpp>
#include <lodestar/field/detail/seeds.hpp>
#include <lodestar/graph/detail/reversed.hpp>

namespace lodestar::detail {

/// A view's edges followed backwards; with `confines`, only into those seeds, and noting in `frontier` how far the
/// search has come.
template <class View, class World>
struct field_edges {
    static constexpr graph_traits lodestar_traits{.prunes_successors = true};

    const View& view;
    const seeds<World>* confines;
    cost_t<World>& frontier;

    template <class Search, class Visit>
    LODESTAR_INLINE void successors(const Search& search, Visit visit) const {
        if (LODESTAR_USUALLY(confines == nullptr)) return reversed{view, true}.successors(search, visit);
        frontier = search.g;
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

}  // namespace lodestar::detail
