// A seeded twin of each kind of world: the library's map beside the reference's model of it.
#pragma once

#include "stress.hpp"
#include "support/digraph_model.hpp"
#include "support/tile_twins.hpp"

#include <memory>
#include <vector>

namespace stress {

inline test::twin_grid grid_twin(dice& roll) {
    const ls::moves rules = roll.percent(40) ? ls::moves{} : test::nth_moves(roll.below(8));
    return {roll, 2 + roll.below(50), 2 + roll.below(50), rules, roll.percent(50)};
}

inline auto hex_twin(dice& roll) {
    const test::lattice_model model{.size = {1 + roll.below(14), 1 + roll.below(14), 1}, .hex_layout = roll.below(6)};
    const auto layout = static_cast<ls::hex_layout>(model.hex_layout);
    return test::tile_twin<ls::hex_grid>{roll, model, ls::hex_grid{model.size[0], model.size[1], layout}, test::itself,
                                         [&](auto p) { return ls::to_hex(test::as_cell(p), layout); }};
}

inline auto voxel_twin(dice& roll) {
    const test::lattice_model model{.size = {1 + roll.below(9), 1 + roll.below(9), 1 + roll.below(9)},
                                    .axes = 1 + roll.below(3),
                                    .cut_corners = roll.percent(25),
                                    .vertical = roll.percent(90)};
    const ls::voxel_grid cells{model.size[0], model.size[1], model.size[2],
                               ls::voxel_moves{model.axes, model.cut_corners, model.vertical}};
    return test::tile_twin<ls::voxel_grid>{roll, model, cells, test::itself, test::as_voxel};
}

inline test::lattice_model plane_model(dice& roll) {
    return {.size = {1 + roll.below(22), 1 + roll.below(22), 1}, .axes = 1 + roll.below(2)};
}

inline ls::moves plane_moves(const test::lattice_model& model) {
    return model.axes == 1 ? ls::moves::four : ls::moves::eight;
}

inline auto endless_twin(dice& roll) {
    using table = test::tile_table<ls::cell>;
    const test::lattice_model model = plane_model(roll);
    const auto view = [&](const table& tiles) {
        return ls::endless_grid(table::reader{&tiles}, 0.125, plane_moves(model));
    };
    const auto node_at = [](auto p) { return test::as_cell(p) - ls::cell{7, 100}; };
    return test::tile_twin<table, decltype(view({}))>{roll, model, {}, view, node_at};
}

/// Links and forbidden steps over a grid that may wrap.
inline auto linked_twin(dice& roll) {
    const auto wrapped_twin = [](dice& own) {
        test::lattice_model model = plane_model(own);
        const int axes = 1 + own.below(3);
        model.wraps = {axes != 2, axes != 1, false};
        const ls::grid cells{model.size[0], model.size[1], plane_moves(model)};
        const auto view = [&](const ls::grid& map) { return ls::wrapped{map, static_cast<ls::wrap>(axes)}; };
        return test::tile_twin<ls::grid, ls::wrapped<ls::grid>>{own, model, cells, view, test::as_cell};
    };
    return test::linked_twin<decltype(wrapped_twin(roll))>{roll, wrapped_twin};
}

/// A user's own graph, with no node count, so that its nodes are hashed.
struct hashed_graph {
    using node_type = int;
    using cost_type = int;

    const test::network* arcs;

    template <class Visit>
    void neighbors(int node, Visit visit) const {
        for (const test::arc& out : at(*arcs, node)) visit(out.to, static_cast<int>(out.cost));
    }

    template <class Visit>
    void predecessors(int node, Visit visit) const {
        for (int from = 0; from < static_cast<int>(arcs->size()); ++from) {
            neighbors(from, [&](int to, int cost) {
                if (to == node) visit(from, cost);
            });
        }
    }
};

/// A directed graph. An `adjacency_graph` is edited by assigning to it.
template <class Graph>
struct digraph_twin : test::digraph_model {
    Graph map;

    explicit digraph_twin(dice& roll) : digraph_model(roll, 1 + roll.below(150), 6), map(build()) {}

    Graph build() const {
        if constexpr (ls::indexed_graph<Graph>) {
            return test::to_adjacency<int>(*model);
        } else {
            return {model.get()};
        }
    }

    std::vector<int> edit(dice& roll) {
        std::vector<int> ends = digraph_model::edit(roll);
        map = build();
        return ends;
    }
};

inline auto adjacency_twin(dice& roll) { return digraph_twin<ls::adjacency_graph<int>>{roll}; }
inline auto hashed_twin(dice& roll) { return digraph_twin<hashed_graph>{roll}; }

template <class Twin>
using world_of = std::remove_cvref_t<decltype(Twin::map)>;

}  // namespace stress
