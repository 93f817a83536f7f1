// Twins of worlds that say when they have been edited, but not where.
#pragma once

#include "digraph_model.hpp"
#include "worlds.hpp"

#include <memory>
#include <vector>

namespace test {

template <bool Endless>
auto view_of(auto reader, int width, int height) {
    if constexpr (Endless) {
        return ls::endless_grid(reader, 0.125);
    } else {
        return ls::view(width, height, reader, {.cheapest = 0.125});
    }
}

/// An endless plane has walls all round its cells.
template <bool Endless>
struct touched_twin : twin_grid {
    struct reader {
        const grid_model* cells;
        double operator()(ls::cell c) const { return cells->cost(c.x, c.y) == 0 ? ls::wall : cells->cost(c.x, c.y); }
    };

    std::unique_ptr<grid_model> cells = std::make_unique<grid_model>(model);
    decltype(view_of<Endless>(reader{}, 1, 1)) map = view_of<Endless>(reader{cells.get()}, model.width, model.height);

    using twin_grid::twin_grid;

    static touched_twin make(dice& roll) {
        return {roll, 2 + roll.below(24), 2 + roll.below(24), {}, roll.percent(50)};
    }

    void set_kind() = delete;

    std::vector<ls::cell> edit(dice& roll) {
        std::vector<ls::cell> changed = twin_grid::edit(roll);
        at(cells->costs, index(changed[0])) = at(model.costs, index(changed[0]));
        map.touch();
        return changed;
    }
};

/// A user's own directed graph.
struct revised_graph {
    using node_type = int;
    using cost_type = int;

    const network* arcs;
    int edits = 0;

    std::size_t node_count() const { return arcs->size(); }
    std::uint64_t revision() const { return static_cast<std::uint64_t>(edits); }

    template <class Visit>
    void neighbors(int node, Visit visit) const {
        for (const arc& out : at(*arcs, node)) visit(out.to, static_cast<int>(out.cost));
    }
};

struct revised_graph_twin : digraph_model {
    revised_graph map{model.get()};

    using digraph_model::digraph_model;

    static revised_graph_twin make(dice& roll) { return {roll, 1 + roll.below(100), 6}; }

    std::vector<int> edit(dice& roll) {
        ++map.edits;
        return digraph_model::edit(roll);
    }
};

}  // namespace test
